//! Jingles, which interrupt the level's music and each other, and the stack that they wait on.

use engine_core::level::{LevelFlags, LevelType};
use engine_core::math::Fixed;
use engine_core::tick::{MusicRequest, TICS_PER_SECOND};
use engine_core::world::PlayerId;

use super::{
    change_music, fade_music, has_music, music_facts, music_position, origin_of, play_sound,
    seek_music, set_music_speed, set_music_volume, stop_music, stop_sound,
};
use crate::Game;
use crate::definitions::sounds;
use crate::state::{Jingle, Music, StackedMusic, milliseconds_in};

/// The player whose jingles are heard.
const LISTENER: PlayerId = PlayerId(0);

/// How fast speed shoes make the music, in a level that has no jingle for them.
const SHOES_SPEED: Fixed = Fixed::from_raw(0x1_6666);

/// The countdowns last this many tics.
const LAST_AIR: u16 = 11 * TICS_PER_SECOND as u16 + 1;
const LAST_TIME: u32 = 10 * TICS_PER_SECOND;

/// In milliseconds.
const FADE_IN: u32 = 1000;
const FADE_OUT: u32 = 500;

/// How the music comes back after a jingle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Resume {
    /// It fades in, at the point that it would have reached.
    FadingIn,
    /// The same with no fade.
    AtOnce,
    /// The jingle fades out, and the music starts from its beginning.
    FromStart,
}

fn level_has(game: &Game, flag: LevelFlags) -> bool {
    game.world.level.header.flags.contains(flag)
}

fn stock_music(kind: Jingle) -> MusicRequest {
    let name = match kind {
        Jingle::None | Jingle::Other | Jingle::Level => "",
        Jingle::ExtraLife => "_1up",
        Jingle::Shoes => "_shoes",
        Jingle::Invincibility => "_inv",
        Jingle::MarioInvincibility => "_minv",
        Jingle::Drowning | Jingle::SpecialStageTimeOut => "_drown",
        Jingle::Super => "_super",
        Jingle::GameOver => "_gover",
        Jingle::MareTimeOut => "_ntime",
    };
    MusicRequest::new(name, matches!(kind, Jingle::Shoes | Jingle::Super))
}

/// Plays a stock jingle. Where the files lack it the music goes on, and the result is false.
#[doc(alias = "P_PlayJingle")]
pub(crate) fn play_jingle(game: &mut Game, id: PlayerId, kind: Jingle) -> bool {
    let request = stock_music(kind);
    let exists = request.name.is_empty() || has_music(game, &request.name);
    if exists && id == LISTENER {
        play_jingle_music(game, kind, request);
    }
    exists
}

/// Plays the jingle of speed shoes or invincibility in the level's own manner.
pub(crate) fn play_power_jingle(game: &mut Game, id: PlayerId, kind: Jingle) {
    let speeds_up = kind == Jingle::Shoes && level_has(game, LevelFlags::SPEED_MUSIC);
    if !(id == LISTENER && speeds_up && set_music_speed(game, SHOES_SPEED)) {
        play_jingle(game, id, in_level_style(game, kind));
    }
}

fn in_level_style(game: &Game, kind: Jingle) -> Jingle {
    let is_mario = kind == Jingle::Invincibility && game.level_is(LevelType::MARIO);
    if is_mario { Jingle::MarioInvincibility } else { kind }
}

/// Plays any piece as a jingle, in place of the last of its kind.
#[doc(alias = "P_PlayJingleMusic")]
pub(crate) fn play_jingle_music(game: &mut Game, kind: Jingle, request: MusicRequest) {
    let is_second_level = kind == Jingle::Level && !game.music_stack.pieces.is_empty();
    if kind != Jingle::None && !is_second_level {
        if kind != Jingle::Level {
            stack_level_music(game);
        }
        let pieces = &mut game.music_stack.pieces;
        pieces.retain(|piece| piece.kind != kind);
        pieces.push(StackedMusic { kind, request: request.clone(), tics: 0 });
    }
    stop_music(game);
    change_music(game, MusicRequest { flags: 0, ..request });
}

/// Notes how far the music has come, unless a jingle has interrupted it already.
fn stack_level_music(game: &mut Game) {
    if game.music_stack.pieces.is_empty() {
        let is_changing = game.music.fade.as_ref().is_some_and(|fade| fade.next.is_some());
        let position = if is_changing { 0 } else { music_position(game) };
        let request = MusicRequest { position, ..game.music_stack.level.clone() };
        game.music_stack.pieces.push(StackedMusic { kind: Jingle::Level, request, tics: 0 });
    }
}

/// Plays the jingle of the strongest power that is left, or else the latest piece that is still due.
#[doc(alias = "P_RestoreMusic")]
pub(crate) fn restore_music(game: &mut Game, id: PlayerId) {
    restore_music_by(game, id, Resume::FadingIn);
}

pub(crate) fn restore_music_by(game: &mut Game, id: PlayerId, manner: Resume) {
    if id != LISTENER {
        return;
    }
    game.music.speed = Fixed::ONE;
    if game[id].powers.extra_life > 1 {
        return;
    }
    stack_level_music(game);
    let is_handled = match strongest_power(game) {
        Some(Jingle::Shoes) if level_has(game, LevelFlags::SPEED_MUSIC) => {
            resume(game, Some(Jingle::Level), manner);
            set_music_speed(game, SHOES_SPEED);
            true
        }
        Some(kind) => resume(game, Some(kind), manner) || play_jingle(game, id, kind),
        None => false,
    };
    if !is_handled && !resume(game, None, manner) {
        change_music(game, game.music_stack.level.clone());
    }
}

fn strongest_power(game: &mut Game) -> Option<Jingle> {
    let kinds = match game[LISTENER].is_super() {
        true => vec![Jingle::Super],
        false => vec![in_level_style(game, Jingle::Invincibility), Jingle::Shoes],
    };
    kinds.into_iter().find(|&kind| is_due(game, kind, ""))
}

/// Whether the reason for a piece still holds.
#[doc(alias = "P_EvaluateMusicStatus")]
fn is_due(game: &mut Game, kind: Jingle, name: &str) -> bool {
    let player = &game[LISTENER];
    match kind {
        Jingle::None | Jingle::Level => true,
        Jingle::Other => {
            game.hook(|hooks, game| hooks.should_jingle_continue(game, LISTENER, name))
        }
        Jingle::ExtraLife => player.powers.extra_life > 1,
        Jingle::Shoes => player.powers.speed_shoes > 1 && !player.is_super(),
        Jingle::Invincibility | Jingle::MarioInvincibility => player.powers.invincibility > 1,
        Jingle::Drowning => (1..=LAST_AIR).contains(&player.powers.air),
        Jingle::Super => player.is_super() && !level_has(game, LevelFlags::NO_SS_MUSIC),
        Jingle::GameOver => player.lives <= 0,
        Jingle::MareTimeOut | Jingle::SpecialStageTimeOut => {
            (1..=LAST_TIME).contains(&player.nights.tics_left)
        }
    }
}

/// Goes back to the latest piece that is due, of one kind or of any, and says whether there was one.
/// Those that are found not to be due leave the stack.
#[doc(alias = "S_RecallMusic")]
fn resume(game: &mut Game, wanted: Option<Jingle>, manner: Resume) -> bool {
    let pieces = game.music_stack.pieces.clone().into_iter().rev();
    for piece in pieces.filter(|piece| wanted.is_none_or(|kind| kind == piece.kind)) {
        let StackedMusic { kind, request, .. } = &piece;
        if *kind == Jingle::Level {
            resume_level_music(game, piece, manner);
            return true;
        } else if is_due(game, *kind, &request.name) && has_music(game, &request.name) {
            resume_piece(game, piece, manner);
            return true;
        }
        game.music_stack.pieces.retain(|other| other.kind != *kind);
    }
    false
}

fn resume_level_music(game: &mut Game, piece: StackedMusic, manner: Resume) {
    game.music_stack.pieces.clear();
    let level = &game.music_stack.level;
    if level.is_for(&piece.request.name) {
        resume_piece(game, piece, manner);
    } else {
        // It has been changed during the jingle, so the old position means nothing.
        let request = MusicRequest { position: 0, ..level.clone() };
        resume_piece(game, StackedMusic { request, tics: 0, ..piece }, manner);
    }
}

fn resume_piece(game: &mut Game, StackedMusic { request, tics, .. }: StackedMusic, manner: Resume) {
    if request.is_for(&game.music.name) {
        return;
    }
    let has_length = music_facts(game, &request.name).milliseconds.is_some();
    let position =
        request.position.saturating_add(if has_length { milliseconds_in(tics) } else { 0 });
    let (fade_out, fade_in) = match manner {
        Resume::FadingIn if position > 0 => (0, FADE_IN),
        Resume::FadingIn | Resume::AtOnce => (0, 0),
        Resume::FromStart => (FADE_OUT, 0),
    };
    change_music(game, MusicRequest { position: 0, fade_out, fade_in, ..request });
    if manner != Resume::FromStart && position > 0 {
        seek_music(game, position);
    }
}

/// Warns of the last ten seconds of a mare or a special stage.
pub(crate) fn start_countdown(game: &mut Game, id: PlayerId) {
    if !level_has(game, LevelFlags::MIX_NIGHTS_COUNTDOWN) {
        let is_stage = game.is_special_stage();
        play_jingle(
            game,
            id,
            if is_stage { Jingle::SpecialStageTimeOut } else { Jingle::MareTimeOut },
        );
    } else if id == LISTENER {
        fade_music(game, 0, milliseconds_in(LAST_TIME), None);
        play_sound(game, sounds::TIMEUP, None);
    }
}

pub(crate) fn end_countdown(game: &mut Game, id: PlayerId) {
    if level_has(game, LevelFlags::MIX_NIGHTS_COUNTDOWN) {
        stop_sound(game, Some(sounds::TIMEUP), origin_of(game, None));
        game.music.fade = None;
        set_music_volume(game, Music::FULL_VOLUME.into());
    } else {
        restore_music_by(game, id, Resume::AtOnce);
    }
}
