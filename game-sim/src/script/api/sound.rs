//! Sound and music. Calls become events for the app, and what they read follows from tics alone.

use super::lists::sound_number;
use super::players::LOCAL;
use super::prelude::*;
use crate::audio;
use crate::content::hooks::Hook;
use crate::definitions::SoundId;
use crate::definitions::sounds;
use crate::game::{Event, Origin};
use crate::script::hooks::fire;
use crate::state::Music;

/// A call that names a player is for that player's machine only.
fn is_heard(player: Option<PlayerId>) -> bool {
    player.is_none_or(|player| player == LOCAL)
}

fn origin(game: &Game, value: Value) -> Result<Origin> {
    match value.as_handle().map(ClassId::of) {
        Some(ClassId::Sector) => read(game, value).map(Origin::Sector),
        _ => Ok(audio::origin_of(game, read(game, value)?)),
    }
}

fn start(
    game: &mut Game,
    from: Value,
    sound: Value,
    volume: u8,
    player: Option<PlayerId>,
) -> Result<()> {
    let (from, sound) = (origin(game, from)?, sound_number(game, sound)?);
    if is_heard(player) {
        audio::play_from(game, sound, from, volume);
    }
    Ok(())
}

pub(super) const SOUNDS: &[Binding] = functions! { |game| Always;
    S_StartSound(mobj: Value, sound: Value, player: Option<PlayerId>) =>
        start(game, mobj, sound, u8::MAX, player)?;
    S_StartSoundAtVolume(mobj: Value, sound: Value, volume: i32, player: Option<PlayerId>) =>
        start(game, mobj, sound, volume.clamp(0, 255) as u8, player)?;
    S_StopSound(mobj: Value) => {
        let from = origin(game, mobj)?;
        audio::stop_sound(game, None, from);
    };
    S_StopSoundByID(mobj: Value, sound: SoundId) => {
        let from = origin(game, mobj)?;
        audio::stop_sound(game, Some(sound), from);
    };
    S_SoundPlaying(mobj: Value, sound: SoundId) => {
        let from = origin(game, mobj)?;
        audio::is_sounding(game, |playing, place| playing == sound && place == from.source())
    };
    S_OriginPlaying(mobj: Value) => {
        let from = origin(game, mobj)?;
        audio::is_sounding(game, |_, place| place == from.source())
    };
    S_IdPlaying(sound: SoundId) => audio::is_sounding(game, |playing, _| playing == sound);
    P_PlayRinglossSound(mobj: ObjectId) => {
        let sound = crate::player::ring_loss_sound(game);
        audio::play_sound(game, sound, Some(mobj));
    };
    P_PlayDeathSound(mobj: ObjectId) => {
        let sound = crate::player::one_of_four(game, sounds::ALTDI1);
        audio::play_sound(game, sound, Some(mobj));
    };
    P_PlayLivesJingle(_player: Option<PlayerId>) => audio::play_sound(game, sounds::ONEUP, None);
};

fn change(game: &mut Game, player: Option<PlayerId>, edit: impl FnOnce(&mut Music)) -> bool {
    if is_heard(player) {
        edit(&mut game.music);
        game.announce(Event::MusicChanged);
    }
    is_heard(player)
}

fn play(game: &mut Game, name: String, loops: bool, player: Option<PlayerId>) {
    if is_heard(player) {
        audio::change_music(game, &name, loops, false);
    }
}

fn music_length(game: &Game) -> Option<u32> {
    audio::milliseconds_of(game, &format!("O_{}", game.music.name))
}

/// Only this many of the latest jingles are remembered.
const MOST_JINGLES: usize = 16;

fn play_jingle(game: &mut Game, name: String, loops: bool) {
    audio::change_music(game, &name, loops, false);
    let jingles = &mut game.scripts.jingles;
    jingles.retain(|(other, _)| !other.eq_ignore_ascii_case(&name));
    jingles.insert(0, (name, loops));
    jingles.truncate(MOST_JINGLES);
}

/// Plays the latest jingle that a hook still wants, or else the level's music.
fn restore(game: &mut Game) {
    for (name, loops) in std::mem::take(&mut game.scripts.jingles) {
        let arguments = (LOCAL, name.as_str());
        if fire(game, Hook::ShouldJingleContinue, None, arguments).any {
            game.scripts.jingles.push((name, loops));
        }
    }
    let wanted = game.scripts.jingles.first().cloned();
    let (name, loops) =
        wanted.unwrap_or_else(|| (game.world.level.header.music(&game.world.level.name), true));
    audio::change_music(game, &name, loops, false);
}

/// Gives the music back if a jingle that plays once has come to its end.
pub(in crate::script) fn end_jingle(game: &mut Game) {
    let plays_once = |(name, loops): &(String, bool)| !loops && *name == game.music.name;
    let is_playing = game.scripts.jingles.first().is_some_and(plays_once);
    if is_playing && music_length(game).is_none_or(|length| game.music.milliseconds() >= length) {
        game.scripts.jingles.remove(0);
        restore(game);
    }
}

pub(super) const MUSIC: &[Binding] = functions! { |game| Always;
    S_ChangeMusic(name: String, loops: Option<bool>, player: Option<PlayerId>) =>
        play(game, name, loops.unwrap_or(true), player);
    P_PlayJingleMusic(player: Option<PlayerId>, name: String, _flags: Value, loops: Option<bool>) =>
        if is_heard(player) { play_jingle(game, name, loops.unwrap_or(true)) };
    P_RestoreMusic(player: Option<PlayerId>) => if is_heard(player) { restore(game) };
    S_StopMusic(player: Option<PlayerId>) => change(game, player, |music| *music = Music::default());
    S_FadeOutStopMusic(_milliseconds: i32, player: Option<PlayerId>) =>
        change(game, player, |music| *music = Music::default());
    S_PauseMusic(player: Option<PlayerId>) => change(game, player, |music| music.is_paused = true);
    S_ResumeMusic(player: Option<PlayerId>) => change(game, player, |music| music.is_paused = false);
    S_FadeMusic(volume: i32) => change(game, None, |music| music.volume = volume.clamp(0, 100) as u8);
    S_SetInternalMusicVolume(volume: i32, player: Option<PlayerId>) =>
        change(game, player, |music| music.volume = volume.clamp(0, 100) as u8);
    S_GetInternalMusicVolume() => game.music.volume;
    S_SetMusicPosition(milliseconds: u32) =>
        change(game, None, |music| music.tics = Music::tics_in(milliseconds));
    S_GetMusicPosition() => {
        let played = game.music.milliseconds();
        music_length(game).filter(|_| game.music.loops).and_then(|all| played.checked_rem(all)).unwrap_or(played)
    };
    // 0 is SRB2's answer for music whose length is not known.
    S_GetMusicLength() => music_length(game).unwrap_or(0);
    S_MusicName() => Some(game.music.name.clone()).filter(|name| !name.is_empty());
    S_MusicPlaying() => !game.music.name.is_empty();
    S_MusicPaused() => game.music.is_paused;
    S_MusicExists(name: String) => audio::has_music(game, &name);
};
