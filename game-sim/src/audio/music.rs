//! Changing, fading and moving through the music. Its time is counted in tics, so that scripts get
//! the same answers in every run.

use engine_core::math::Fixed;
use engine_core::tick::MusicRequest;

use super::{Format, music_facts};
use crate::Game;
use crate::game::Event;
use crate::state::{Fade, Music};

/// Asking for the music that is playing brings it back to full volume in this many milliseconds.
const RECOVERY: u32 = 500;

const FASTEST: Fixed = Fixed::from_int(4);

/// Plays a piece, unless a hook objects. One that is playing goes on, unless it is to restart.
#[doc(alias = "S_ChangeMusic", alias = "S_ChangeMusicEx")]
pub(crate) fn change_music(game: &mut Game, mut request: MusicRequest) {
    if game.hook(|hooks, game| hooks.music_request(game, &mut request)) {
        return;
    }
    let is_new = !request.is_for(&game.music.name) || request.flags & MusicRequest::RESTARTS != 0;
    if request.fade_out > 0 {
        let milliseconds = std::mem::take(&mut request.fade_out);
        fade_music(game, 0, milliseconds, Some(request));
    } else if request.name.is_empty() {
        stop_music(game);
    } else if is_new {
        start(game, request);
    } else if request.fade_in > 0 {
        seek_music(game, request.position);
        fade_music(game, Music::FULL_VOLUME, request.fade_in, None);
    } else {
        fade_music(game, Music::FULL_VOLUME, RECOVERY, None);
    }
}

fn start(game: &mut Game, request: MusicRequest) {
    let MusicRequest { name, flags, loops, position, fade_in, .. } = request;
    let (track, starts) = (flags & MusicRequest::TRACK, game.music.starts);
    game.music = Music { name, track, loops, starts, ..Music::default() };
    seek_music(game, position);
    if fade_in > 0 {
        game.music.volume = 0;
        fade_music(game, Music::FULL_VOLUME, fade_in, None);
    }
}

#[doc(alias = "S_StopMusic")]
pub(crate) fn stop_music(game: &mut Game) {
    if !game.music.name.is_empty() {
        game.music = Music { starts: game.music.starts, ..Music::default() };
        game.announce(Event::MusicChanged);
    }
}

/// Fades from the present volume, in place of any other fade, and then plays `next`.
#[doc(alias = "S_FadeMusic", alias = "S_FadeOutStopMusic")]
pub(crate) fn fade_music(game: &mut Game, to: u8, milliseconds: u32, next: Option<MusicRequest>) {
    let (from, to) = (game.music.volume, to.min(Music::FULL_VOLUME));
    game.music.fade = Some(Fade { from, to, milliseconds, tics: 0, next });
    follow_fade(game);
}

fn follow_fade(game: &mut Game) {
    let music = &mut game.music;
    if let Some(volume) = music.fade.as_ref().and_then(Fade::volume) {
        music.volume = volume;
    } else if let Some(Fade { to, next, .. }) = music.fade.take() {
        music.volume = to;
        match next {
            Some(next) if next.name.is_empty() => stop_music(game),
            Some(next) => change_music(game, next),
            None => {}
        }
    }
}

/// Lets a tic of the music go by.
pub(crate) fn advance_music(game: &mut Game) {
    if game.music.is_paused {
        return;
    }
    let clocks = game.state.music_stack.pieces.iter_mut().map(|piece| &mut piece.tics);
    let Music { tics, fade, .. } = &mut game.state.music;
    for tics in clocks.chain([tics]).chain(fade.as_mut().map(|fade| &mut fade.tics)) {
        *tics = tics.saturating_add(1);
    }
    follow_fade(game);
}

/// The volume is in percent.
#[doc(alias = "S_SetInternalMusicVolume")]
pub(crate) fn set_music_volume(game: &mut Game, volume: i32) {
    game.music.volume = volume.clamp(0, Music::FULL_VOLUME.into()) as u8;
    game.announce(Event::MusicChanged);
}

/// Says whether the music is of a kind whose speed can change.
#[doc(alias = "S_SpeedMusic")]
pub(crate) fn set_music_speed(game: &mut Game, speed: Fixed) -> bool {
    let format = music_facts(game, &game.music.name).format;
    let can_change = matches!(format, Some(Format::Module | Format::Chip));
    if can_change && speed > Fixed::ZERO {
        game.music.speed = speed.min(FASTEST);
        game.announce(Event::MusicChanged);
    }
    can_change
}

/// Says whether there is music to move.
#[doc(alias = "S_SetMusicPosition")]
pub(crate) fn seek_music(game: &mut Game, milliseconds: u32) -> bool {
    let is_playing = !game.music.name.is_empty();
    if is_playing {
        game.music.move_to(milliseconds);
        game.announce(Event::MusicChanged);
    }
    is_playing
}

/// The millisecond of the piece that is heard. It is 0 for one that has ended.
#[doc(alias = "S_GetMusicPosition")]
pub(crate) fn music_position(game: &Game) -> u32 {
    let (music, loop_point) = (&game.music, music_loop_point(game));
    let played = if music.name.is_empty() { 0 } else { music.milliseconds() };
    match music_facts(game, &music.name).milliseconds {
        Some(length) if played >= length && music.loops => {
            loop_point + (played - length) % (length - loop_point)
        }
        Some(length) if played >= length => 0,
        _ => played,
    }
}

/// In milliseconds. It is before the music's end.
#[doc(alias = "S_GetMusicLoopPoint")]
pub(crate) fn music_loop_point(game: &Game) -> u32 {
    let facts = music_facts(game, &game.music.name);
    let loop_point = game.music.loop_point.unwrap_or(facts.loop_point);
    if facts.milliseconds.is_some_and(|length| loop_point < length) { loop_point } else { 0 }
}

/// Says whether it did: only a recording that loops has a loop point.
#[doc(alias = "S_SetMusicLoopPoint")]
pub(crate) fn set_loop_point(game: &mut Game, milliseconds: u32) -> bool {
    let length = music_facts(game, &game.music.name).milliseconds;
    let Some(length) = length.filter(|_| game.music.loops) else { return false };
    // The laps so far went back to the old point. What is heard does not move.
    let (position, starts) = (music_position(game), game.music.starts);
    game.music.move_to(position);
    (game.music.loop_point, game.music.starts) = (Some(milliseconds % length), starts);
    game.announce(Event::MusicChanged);
    true
}
