//! Sound and music. Calls become events for the app, and what they read follows from tics alone.

use super::lists::sound_number;
use super::players::LOCAL;
use super::prelude::*;
use crate::definitions::{SoundId, sounds};
use crate::script::hook_names::Hook;
use crate::{Event, Music, Origin};

/// A call that names a player is for that player's machine only.
fn is_heard(player: Option<PlayerId>) -> bool {
    player.is_none_or(|player| player == LOCAL)
}

fn origin(cx: &Context, value: &Value) -> Result<Origin> {
    match cx.runtime.subject(value) {
        Some(subject) if subject.class.name == "sector_t" => cx.read(value).map(Origin::Sector),
        _ => Ok(cx.origin_of(cx.read(value)?)),
    }
}

fn start(
    cx: &mut Context,
    from: &Value,
    sound: &Value,
    volume: u8,
    player: Option<PlayerId>,
) -> Result<()> {
    let (from, sound) = (origin(cx, from)?, sound_number(cx, sound)?);
    if is_heard(player) {
        cx.play_from(sound, from, volume);
    }
    Ok(())
}

pub(super) const SOUNDS: &[Binding] = functions! { |cx| Always;
    S_StartSound(mobj: Value, sound: Value, player: Option<PlayerId>) =>
        start(cx, &mobj, &sound, u8::MAX, player)?;
    S_StartSoundAtVolume(mobj: Value, sound: Value, volume: i32, player: Option<PlayerId>) =>
        start(cx, &mobj, &sound, volume.clamp(0, 255) as u8, player)?;
    S_StopSound(mobj: Value) => {
        let from = origin(cx, &mobj)?;
        cx.stop_sound(None, from);
    };
    S_StopSoundByID(mobj: Value, sound: SoundId) => {
        let from = origin(cx, &mobj)?;
        cx.stop_sound(Some(sound), from);
    };
    S_SoundPlaying(mobj: Value, sound: SoundId) => {
        let from = origin(cx, &mobj)?;
        cx.is_sounding(|playing, place| playing == sound && place == from.source())
    };
    S_OriginPlaying(mobj: Value) => {
        let from = origin(cx, &mobj)?;
        cx.is_sounding(|_, place| place == from.source())
    };
    S_IdPlaying(sound: SoundId) => cx.is_sounding(|playing, _| playing == sound);
    P_PlayRinglossSound(mobj: ObjectId) => cx.play(sounds::ALTOW1, Some(mobj));
    P_PlayDeathSound(mobj: ObjectId) => cx.play(sounds::ALTDI1, Some(mobj));
    P_PlayLivesJingle(_player: Option<PlayerId>) => cx.play(sounds::ONEUP, None);
};

fn change(cx: &mut Context, player: Option<PlayerId>, edit: impl FnOnce(&mut Music)) -> bool {
    if is_heard(player) {
        edit(&mut cx.music);
        cx.announce(Event::MusicChanged);
    }
    is_heard(player)
}

fn play(cx: &mut Context, name: String, loops: bool, player: Option<PlayerId>) {
    if is_heard(player) {
        cx.change_music(&name, loops, false);
    }
}

fn has_music(cx: &Context, name: &str) -> bool {
    ["O_", "D_"].iter().any(|prefix| cx.assets().files().find(&format!("{prefix}{name}")).is_some())
}

fn music_length(cx: &Context) -> Option<u32> {
    cx.milliseconds_of(&format!("O_{}", cx.music.name))
}

/// Only this many of the latest jingles are remembered.
const MOST_JINGLES: usize = 16;

fn play_jingle(cx: &mut Context, name: String, loops: bool) {
    cx.change_music(&name, loops, false);
    let mut jingles = cx.runtime.jingles.borrow_mut();
    jingles.retain(|(other, _)| !other.eq_ignore_ascii_case(&name));
    jingles.insert(0, (name, loops));
    jingles.truncate(MOST_JINGLES);
}

/// Plays the latest jingle that a hook still wants, or else the level's music.
fn restore(cx: &mut Context) {
    for (name, loops) in cx.runtime.jingles.take() {
        let arguments = (LOCAL, name.as_str());
        if cx.runtime.fire(cx.game, Hook::ShouldJingleContinue, None, arguments).any {
            cx.runtime.jingles.borrow_mut().push((name, loops));
        }
    }
    let wanted = cx.runtime.jingles.borrow().first().cloned();
    let (name, loops) = wanted.unwrap_or_else(|| (cx.level().header.music(&cx.level().name), true));
    cx.change_music(&name, loops, false);
}

/// Gives the music back if a jingle that plays once has come to its end.
pub(in crate::script) fn end_jingle(cx: &mut Context) {
    let plays_once = |(name, loops): &(String, bool)| !loops && *name == cx.music.name;
    let is_playing = cx.runtime.jingles.borrow().first().is_some_and(plays_once);
    if is_playing && music_length(cx).is_none_or(|length| cx.music.milliseconds() >= length) {
        cx.runtime.jingles.borrow_mut().remove(0);
        restore(cx);
    }
}

pub(super) const MUSIC: &[Binding] = functions! { |cx| Always;
    S_ChangeMusic(name: String, loops: Option<bool>, player: Option<PlayerId>) =>
        play(cx, name, loops.unwrap_or(true), player);
    P_PlayJingleMusic(player: Option<PlayerId>, name: String, _flags: Value, loops: Option<bool>) =>
        if is_heard(player) { play_jingle(cx, name, loops.unwrap_or(true)) };
    P_RestoreMusic(player: Option<PlayerId>) => if is_heard(player) { restore(cx) };
    S_StopMusic(player: Option<PlayerId>) => change(cx, player, |music| *music = Music::default());
    S_FadeOutStopMusic(_milliseconds: i32, player: Option<PlayerId>) =>
        change(cx, player, |music| *music = Music::default());
    S_PauseMusic(player: Option<PlayerId>) => change(cx, player, |music| music.is_paused = true);
    S_ResumeMusic(player: Option<PlayerId>) => change(cx, player, |music| music.is_paused = false);
    S_FadeMusic(volume: i32) => change(cx, None, |music| music.volume = volume.clamp(0, 100) as u8);
    S_SetInternalMusicVolume(volume: i32, player: Option<PlayerId>) =>
        change(cx, player, |music| music.volume = volume.clamp(0, 100) as u8);
    S_GetInternalMusicVolume() => cx.music.volume;
    S_SetMusicPosition(milliseconds: u32) =>
        change(cx, None, |music| music.tics = Music::tics_in(milliseconds));
    S_GetMusicPosition() => {
        let played = cx.music.milliseconds();
        music_length(cx).filter(|_| cx.music.loops).and_then(|all| played.checked_rem(all)).unwrap_or(played)
    };
    // 0 is SRB2's answer for music whose length is not known.
    S_GetMusicLength() => music_length(cx).unwrap_or(0);
    S_MusicName() => Some(cx.music.name.as_str()).filter(|name| !name.is_empty());
    S_MusicPlaying() => !cx.music.name.is_empty();
    S_MusicPaused() => cx.music.is_paused;
    S_MusicExists(name: String) => has_music(cx, &name);
};
