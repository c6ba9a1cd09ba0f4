//! The music that a level's header names, and what takes its place.

use engine_core::level::Level;
use engine_core::math::Fixed;
use engine_core::tick::MusicRequest;

use super::{change_music, fade_music, has_music, set_music_speed, stop_music};
use crate::Game;

/// The level's music fades out for this many milliseconds.
const BOSS_FADE: u32 = 1500;
const GAME_OVER_FADE: u32 = 1960;

/// A piece that loops.
fn looping(name: &str, track: u16, position: u32) -> MusicRequest {
    MusicRequest { flags: track & MusicRequest::TRACK, position, ..MusicRequest::new(name, true) }
}

fn own_music(level: &Level) -> MusicRequest {
    let songs = &level.header.songs;
    looping(&level.header.music(&level.name), songs.track, songs.position)
}

/// Makes the next level that starts play the music of its header.
pub(crate) fn forget_level_music(game: &mut Game) {
    game.music_stack.level.flags |= MusicRequest::ENDS_WITH_LIFE;
}

/// Starts the music of a level that is loading. The same piece goes on, unless the header forbids it.
#[doc(alias = "S_Start")]
pub(crate) fn start_level_music(game: &mut Game, level: &Level) {
    if level.header.songs.restarts == Some(true) {
        stop_music(game);
    }
    play_or_reset(game, own_music(level));
}

/// Goes back to the level's music for a new life.
pub(crate) fn play_level_music(game: &mut Game) {
    play_or_reset(game, own_music(&game.world.level));
}

fn play_or_reset(game: &mut Game, own: MusicRequest) {
    if game.music_stack.level.flags & MusicRequest::ENDS_WITH_LIFE != 0 {
        game.music_stack.level = own;
    }
    change_music(game, game.music_stack.level.clone());
    game.music_stack.pieces.clear();
}

/// Follows the level's own music with the piece for a beaten boss, after any jingle.
pub(crate) fn play_post_boss_music(game: &mut Game) {
    let songs = &game.world.level.header.songs;
    if songs.after_boss.is_empty() || !has_music(game, &songs.after_boss) {
        return;
    }
    let mut next = looping(&songs.after_boss, songs.after_boss_track, songs.after_boss_position);
    let own = own_music(&game.world.level);
    if own.is_for(&game.music_stack.level.name) {
        next.flags |= MusicRequest::ENDS_WITH_LIFE;
        game.music_stack.level = next;
    }
    if own.is_for(&game.music.name) {
        let fade_in = game.world.level.header.songs.after_boss_fade_in;
        let next = game.music_stack.level.clone();
        change_music(game, MusicRequest { fade_out: BOSS_FADE, fade_in, ..next });
    }
}

pub(crate) fn play_game_over_music(game: &mut Game) {
    change_music(
        game,
        MusicRequest { fade_out: GAME_OVER_FADE, ..MusicRequest::new("_gover", false) },
    );
}

/// Plays the music of the tally, or fades the level's out if the header says so.
pub(crate) fn play_results_music(game: &mut Game) {
    if game.campaign.skips_results {
        return;
    }
    let fade = game.world.level.header.songs.results_fade_out;
    if fade > 0 {
        return fade_music(game, 0, fade, Some(MusicRequest::default()));
    }
    let special = if game.specials.stage_failed { "CHFAIL" } else { "CHPASS" };
    let is_special = game.is_special_stage() && has_music(game, special);
    let stock = if is_special { special } else { "_clear" };
    let name = Some(game.world.level.header.songs.results.clone());
    let name = name.filter(|it| !it.is_empty() && has_music(game, it)).unwrap_or(stock.into());
    change_music(game, MusicRequest::new(&name, false));
}

/// The console's `tunes NAME [TRACK] [SPEED] [POSITION]`. It gives any text to print.
pub(crate) fn tunes(game: &mut Game, words: &[String]) -> Option<String> {
    const USAGE: &str = "tunes NAME [TRACK] [SPEED] [POSITION], or tunes -show, -default or -none";
    let Some(name) = words.first() else { return Some(USAGE.into()) };
    let number = |place: usize| words.get(place)?.parse::<f64>().ok();
    let mut request = match name.to_ascii_lowercase().as_str() {
        "-show" => {
            let MusicRequest { name, flags, .. } = &game.music_stack.level;
            let track = flags & MusicRequest::TRACK;
            return Some(format!("The current tune is: {name} [track {track}]"));
        }
        "-none" => {
            stop_music(game);
            return None;
        }
        "-default" => own_music(&game.world.level),
        _ => MusicRequest::new(name, true),
    };
    if let Some(track) = number(1) {
        request.flags = (track as u16).saturating_sub(1) & MusicRequest::TRACK;
    }
    request.position = number(3).unwrap_or_default() as u32;
    game.music_stack.level = request.clone();
    change_music(game, request);
    if let Some(speed) = number(2) {
        set_music_speed(game, Fixed::from_f64(speed));
    }
    None
}
