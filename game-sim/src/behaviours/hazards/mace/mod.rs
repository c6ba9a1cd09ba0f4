//! Maces, chains and fire bars: an unseen pivot that swings a chain of pieces.

mod handle;
mod layout;
mod sling;
mod swing;

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{Thing, ThingFlags};
use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, Status};

use self::layout::{Layout, Piece, Style};
use self::swing::{HEARD, SWINGS};
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

pub(crate) use self::swing::swing_mace;

/// The most objects that one pivot is given.
const MAX_PIECES: usize = 4096;

/// A mace rests while no player is as near as this.
const WAKING_DISTANCE: Fixed = Fixed::from_int(4200);

/// Each unit of a thing's speed is this many steps of the sine table a tic.
const SPEED_FACTOR: i32 = 16;

const STEP_MASK: i32 = 8191;

const NEVER_RESTS: Modes = Modes::BOSS_NO_TRAP;
const RESTING: Modes = Modes::BEYOND_THE_GRAVE;

/// While a piece rests, its status holds what it did before.
const THOUGHT: Status = Status::from_bits_retain(1);
const COLLIDED: Status = Status::from_bits_retain(2);
const SHOWED: Status = Status::from_bits_retain(4);

const THROUGH_WALLS: ObjectFlags = ObjectFlags::NO_CLIP.union(ObjectFlags::NO_CLIP_HEIGHT);

const PIVOT: Behaviour = Behaviour { set_up, keeps_angle: true, scenery_think: turn, ..PLAIN };
const END: Behaviour = Behaviour { shadow: Some(Fixed::ONE), ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    use types::*;
    rules.behaviour(&[MACEPOINT, CHAINMACEPOINT, SPRINGBALLPOINT, CHAINPOINT], &PIVOT);
    rules.behaviour(&[FIREBARPOINT, CUSTOMMACEPOINT], &PIVOT);
    rules.behaviour(&[SMALLMACE, BIGMACE, BLUESPRINGBALL, YELLOWSPRINGBALL, REDSPRINGBALL], &END);
    handle::register(rules);
    sling::register(rules);
}

fn angle_of(degrees: i32) -> Angle {
    Angle::from_degrees(Fixed::from_int(degrees % 360))
}

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    let speed = thing.args[3].wrapping_mul(SPEED_FACTOR).wrapping_abs();
    let pivot = &mut game[id];
    (pivot.last_look, pivot.move_count, pivot.move_direction) = (speed, speed, 0);
    pivot.angle = angle_of(thing.angle.into());
    pivot.threshold = angle_of(thing.pitch.into()).step() as i32;
    pivot.move_factor = Fixed::from_raw(thing.args[5] % 360);

    let Some(layout) = Layout::of(game[id].kind, thing, &game.definitions) else { return };
    let (pivot, style) = (&mut game[id], Style::of(thing));
    pivot.flags.set(ObjectFlags::SLIDE, style.contains(Style::STEERABLE));
    pivot.modes.set(SWINGS, style.contains(Style::SWINGS));
    pivot.modes.set(NEVER_RESTS, style.contains(Style::NEVER_RESTS));

    let (mut pieces, mut last) = (layout.pieces(), id);
    for piece in pieces.by_ref().take(MAX_PIECES) {
        let Some(new) = objects::spawn(game, piece.kind, game[id].position) else { continue };
        game[new].tracer = Some(id);
        seat(&mut game[new], piece, thing);
        if thing.flags.contains(ThingFlags::FLIP) {
            objects::turn_over(game, new);
        }
        objects::join_chain(game, std::mem::replace(&mut last, new), new);
    }
    if pieces.next().is_some() {
        game.report_over_budget(format!("a mace gets only its first {MAX_PIECES} pieces"));
    }
}

/// Spokes that go round differ in phase, and those that swing differ in roll.
fn seat(object: &mut Object, piece: Piece, thing: &Thing) {
    let style = Style::of(thing);
    let (phase_lag, roll_lag) =
        if style.contains(Style::SWINGS) { (0, piece.lag) } else { (piece.lag, 0) };
    let behind = |degrees, lag: i32| (angle_of(degrees).step() as i32 - lag) & STEP_MASK;
    object.threshold = behind(thing.args[4], phase_lag);
    object.friction = Fixed::from_raw(behind(thing.roll.into(), roll_lag));
    (object.move_count, object.move_factor) = (piece.out, Fixed::from_raw(piece.aside));
    // SRB2 stores the degrees unconverted, so every piece faces all but east.
    object.angle = Angle::from_raw((thing.angle % 360) as u32);
    object.flags.insert(ObjectFlags::NO_GRAVITY);
    if !style.contains(Style::CLIPS) {
        object.flags.insert(THROUGH_WALLS);
    }
    if piece.is_end {
        object.modes.insert(Modes::AMBUSH);
    }
    if piece.is_heard && thing.args[3] != 0 && !style.contains(Style::SILENT) {
        object.modes.insert(HEARD);
    }
}

/// A resting mace keeps time, so that it is in step when it wakes.
fn turn(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let pivot = &mut game[id];
    let last_turn = pivot.move_direction;
    pivot.move_direction = last_turn.wrapping_add(pivot.last_look) & STEP_MASK;
    if pivot.modes.contains(NEVER_RESTS) || rest_or_wake(game, id) {
        swing_mace(game, id, game[id].move_direction, last_turn);
    }
    Continue(())
}

/// Returns whether the mace is awake.
fn rest_or_wake(game: &mut Game, id: ObjectId) -> bool {
    let distance = |player| (game[id].position - game.body(player).position).approx_length();
    let is_awake = game.player_ids().any(|player| distance(player) < WAKING_DISTANCE);
    if is_awake == game[id].modes.contains(RESTING) {
        game[id].modes.toggle(RESTING);
        for piece in objects::follow_links(game, id, objects::next_in_chain) {
            if is_awake { wake(&mut game[piece]) } else { rest(&mut game[piece]) }
        }
    }
    is_awake
}

fn rest(piece: &mut Object) {
    piece.status = Status::empty();
    piece.status.set(THOUGHT, !piece.flags.contains(ObjectFlags::NO_THINK));
    piece.status.set(COLLIDED, !piece.flags.contains(ObjectFlags::NO_CLIP_THING));
    piece.status.set(SHOWED, !piece.modes.contains(Modes::HIDDEN));
    piece.flags.insert(ObjectFlags::NO_THINK | ObjectFlags::NO_CLIP_THING);
    piece.modes.insert(Modes::HIDDEN);
    piece.momentum = FixedVec3::ZERO;
}

fn wake(piece: &mut Object) {
    let before = std::mem::take(&mut piece.status);
    if before.contains(THOUGHT) {
        piece.flags.remove(ObjectFlags::NO_THINK);
    }
    if before.contains(COLLIDED) {
        piece.flags.remove(ObjectFlags::NO_CLIP_THING);
    }
    if before.contains(SHOWED) {
        piece.modes.remove(Modes::HIDDEN);
    }
}
