//! Music and jingles. What scripts read follows from tics alone, and not from the audio device.

use engine_core::tick::MusicRequest;

use super::players::LOCAL;
use super::prelude::*;
use super::sound::Audience;
use crate::audio::{self, Format, Jingle};
use crate::game::Event;

impl FromScript for Jingle {
    fn lua_type() -> String {
        "integer".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        let number: i32 = read(game, value)?;
        let kind = usize::try_from(number).ok().and_then(Self::from_repr);
        kind.map_or_else(|| fail(format!("there is no jingle type {number}")), Ok)
    }
}

pub(super) const PLAYING: &[Binding] = functions! { |game| Always;
    S_ChangeMusic(
        name: String, loops: Option<bool>, player: Audience, flags: Option<u16>,
        position: Option<u32>, fade_out: Option<u32>, fade_in: Option<u32>
    ) => if player.is_here() {
        let [position, fade_out, fade_in] = [position, fade_out, fade_in].map(Option::unwrap_or_default);
        let piece = MusicRequest::new(&name, loops.unwrap_or(true));
        let flags = flags.unwrap_or(0);
        audio::change_music(game, MusicRequest { flags, position, fade_out, fade_in, ..piece });
    };
    S_StopMusic(player: Audience) => if player.is_here() { audio::stop_music(game) };
    S_SpeedMusic(speed: Fixed, player: Audience) =>
        if player.is_here() { audio::set_music_speed(game, speed); };
    S_SetMusicPosition(milliseconds: u32) => audio::seek_music(game, milliseconds);
    S_GetMusicPosition() => audio::music_position(game);
    // 0 is SRB2's answer for music whose length is not known.
    S_GetMusicLength() => audio::music_facts(game, &game.music.name).milliseconds.unwrap_or(0);
    // As in SRB2 with its captions switched off, which is its default.
    S_StartMusicCaption(_caption: String, _tics: u16, _player: Audience) => ();

    S_SetInternalMusicVolume(volume: i32, player: Audience) =>
        done(player, || audio::set_music_volume(game, volume));
    S_GetInternalMusicVolume(player: Audience) => player.then(|| game.music.volume);
    S_FadeMusic(volume: u8, source_or_time: i32, time_or_player: Value, player: Audience) =>
        fade(game, volume, source_or_time, time_or_player, player)?;
    S_FadeOutStopMusic(milliseconds: u32, player: Audience) =>
        done(player, || audio::fade_music(game, 0, milliseconds, Some(MusicRequest::default())));
    S_StopFadingMusic(player: Audience) => done(player, || game.music.fade = None);

    P_PlayJingle(player: Audience, kind: Jingle) =>
        if player.is_here() { audio::play_jingle(game, LOCAL, kind); };
    P_PlayJingleMusic(
        player: Audience, name: String, flags: Option<u16>, loops: Option<bool>, kind: Option<Jingle>
    ) => if player.is_here() {
        let piece = MusicRequest::new(&name.to_ascii_lowercase(), loops.unwrap_or(true));
        let request = MusicRequest { flags: flags.unwrap_or(0), ..piece };
        audio::play_jingle_music(game, kind.unwrap_or(Jingle::Other), request);
    };
    P_RestoreMusic(player: PlayerId) => audio::restore_music(game, player);
};

/// SRB2 keeps these from HUD hooks, though most only read.
pub(super) const STATUS: &[Binding] = functions! { |game| Defines;
    S_MusicName(player: Audience) => player.then(|| game.music.name.clone());
    S_MusicType(player: Audience) => player.then(|| music_type(game));
    S_MusicPlaying(player: Audience) => player.then(|| !game.music.name.is_empty());
    S_MusicPaused(player: Audience) => player.then(|| game.music.is_paused);
    S_PauseMusic(player: Audience) => done(player, || set_paused(game, true));
    S_ResumeMusic(player: Audience) => done(player, || set_paused(game, false));
    S_GetMusicLoopPoint(player: Audience) => player.then(|| audio::music_loop_point(game));
    S_SetMusicLoopPoint(milliseconds: u32, player: Audience) =>
        player.then(|| audio::set_loop_point(game, milliseconds));
    S_MusicExists(name: String, as_midi: Option<bool>, as_recording: Option<bool>) => {
        let has = |prefix: &str| game.assets().files().find(&format!("{prefix}{name:.6}")).is_some();
        as_midi != Some(false) && has("D_") || as_recording != Some(false) && has("O_")
    };
};

fn done(player: Audience, act: impl FnOnce()) -> Option<bool> {
    player.then(act).map(|()| true)
}

/// Takes `(volume, time, player?)` or `(volume, source, time, player?)`.
fn fade(
    game: &mut Game,
    to: u8,
    second: i32,
    third: Value,
    last: Audience,
) -> Result<Option<bool>> {
    let (from, time, player) = match third.is_nil() || third.as_handle().is_some() {
        true => (-1, second, read(game, third)?),
        false => (second, read(game, third)?, last),
    };
    Ok(done(player, || {
        if from >= 0 {
            audio::set_music_volume(game, from);
        }
        audio::fade_music(game, to, time as u32, None);
    }))
}

fn set_paused(game: &mut Game, is_paused: bool) {
    game.music.is_paused = is_paused && !game.music.name.is_empty();
    game.announce(Event::MusicChanged);
}

/// The `MU_` constant. Music that no file has is taken for one of SRB2's own pieces, which are Oggs.
fn music_type(game: &Game) -> i32 {
    match audio::music_facts(game, &game.music.name).format {
        _ if game.music.name.is_empty() => 0,
        Some(Format::Doom | Format::Wave) => 1,
        Some(Format::Midi | Format::Mus) => 3,
        Some(Format::Ogg | Format::Opus) | None => 4,
        Some(Format::Mp3) => 5,
        Some(Format::Flac) => 6,
        Some(Format::Chip) => 7,
        Some(Format::Module) => 8,
    }
}

/// Sets `mapmusname`, which is heard when the music is next restored.
pub(super) fn name_level_music(game: &mut Game, name: String) -> Result<()> {
    if name.len() > MusicRequest::LONGEST_NAME || name.contains('\0') {
        return fail("the name of a piece of music has at most 6 characters, and no zeros");
    }
    game.music_stack.level.name = name;
    Ok(())
}
