//! The music that a level's header names, and what takes its place.

use engine_core::level::Level;
use engine_core::math::Fixed;
use engine_core::tick::MusicRequest;

use super::{change_music, fade_music, has_music, set_music_speed, stop_music};
use crate::Game;

/// The level's music fades out for this many milliseconds.
const BOSS_FADE: u32 = 1500;
const GAME_OVER_FADE: u32 = 1960;

fn number(game: &Game, level: &Level, key: &str) -> u32 {
    let value = level.header.setting(key).map(str::to_ascii_uppercase);
    value.and_then(|value| game.definitions.evaluate(&value)).unwrap_or(0) as u32
}

/// A piece that loops, with the track and the position that the header gives under `key`.
fn from_header(game: &Game, level: &Level, key: &str, name: &str) -> MusicRequest {
    let name = if name == "NONE" { "" } else { name };
    let track = number(game, level, &format!("{key}track")).saturating_sub(1) as u16;
    MusicRequest {
        flags: track & MusicRequest::TRACK,
        position: number(game, level, &format!("{key}pos")),
        ..MusicRequest::new(name, true)
    }
}

fn own_music(game: &Game, level: &Level) -> MusicRequest {
    from_header(game, level, "music", &level.header.music(&level.name))
}

/// The piece that the header names under `key`, if a file has it.
fn named_music(game: &Game, key: &str) -> Option<MusicRequest> {
    let level = &game.world.level;
    let name = level.header.setting(key)?.to_ascii_uppercase();
    has_music(game, &name).then(|| from_header(game, level, key, &name))
}

/// Makes the next level that starts play the music of its header.
pub(crate) fn forget_level_music(game: &mut Game) {
    game.music_stack.level.flags |= MusicRequest::ENDS_WITH_LIFE;
}

/// Starts the music of a level that is loading. The same piece goes on, unless the header forbids it.
#[doc(alias = "S_Start")]
pub(crate) fn start_level_music(game: &mut Game, level: &Level) {
    let restarts = level.header.setting("forceresetmusic").map(str::to_ascii_uppercase);
    if restarts.is_some_and(|word| word == "ON" || word.starts_with(['T', 'Y'])) {
        stop_music(game);
    }
    play_or_reset(game, own_music(game, level));
}

/// Goes back to the level's music for a new life.
pub(crate) fn play_level_music(game: &mut Game) {
    play_or_reset(game, own_music(game, &game.world.level));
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
    let Some(mut next) = named_music(game, "musicpostboss") else { return };
    let own = own_music(game, &game.world.level);
    if own.is_for(&game.music_stack.level.name) {
        next.flags |= MusicRequest::ENDS_WITH_LIFE;
        game.music_stack.level = next;
    }
    if own.is_for(&game.music.name) {
        let fade_in = number(game, &game.world.level, "musicpostbossfadein");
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
    let fade = number(game, &game.world.level, "musicinterfadeout");
    if fade > 0 {
        return fade_music(game, 0, fade, Some(MusicRequest::default()));
    }
    let special = if game.specials.stage_failed { "CHFAIL" } else { "CHPASS" };
    let is_special = game.is_special_stage() && has_music(game, special);
    let stock = if is_special { special } else { "_clear" };
    let name = named_music(game, "musicinter").map_or(stock.into(), |request| request.name);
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
        "-default" => own_music(game, &game.world.level),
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
