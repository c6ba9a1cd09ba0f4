//! Fang's entrance. He is taking a robot apart when he is found, whereas a double of him is projected.

use std::ops::ControlFlow;

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::{ObjectFlags, ObjectId};

use super::IS_DOUBLE;
use crate::actions::go_to;
use crate::behaviours::PLAIN;
use crate::behaviours::bosses::parts::{SECOND, random_heading, set_transparency};
use crate::definitions::{Frame, sounds, states, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, audio, objects, physics};

/// `A_Boss5MakeJunk`'s second argument: a tic of the projection, or else some bits.
const PROJECTING: i32 = -1;
const BURST: i32 = 1;
const STARTLED: i32 = 2;

const PIECES_IN_BURST: usize = 8;

/// The projection's tics are counted down in `extra[1]`. Each turns him by 45°.
const PROJECTION_TICS: i32 = 49;
const TICS_WITHOUT_HOOPS: i32 = 10;
const HOOP_SPEED: Fixed = Fixed::from_int(4);

const HOOP: Behaviour = Behaviour { scenery_think: fade_hoop, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::VWREF, types::VWREB], &HOOP);
    // A positive state is that of the pieces. A negative one is, negated, where a double goes.
    rules.action("A_Boss5MakeJunk", |game, id, [state, manner]| {
        if state < 0 && game[id].modes.contains(IS_DOUBLE) {
            start_projection(game, id, state.wrapping_neg());
        } else if manner == PROJECTING {
            project(game, id);
        } else {
            scatter_junk(game, id, state, manner);
        }
    });
}

fn start_projection(game: &mut Game, id: ObjectId, state: i32) {
    objects::spawn_on(game, id, types::PROJECTORLIGHT);
    audio::play_sound(game, sounds::VWRE, Some(id));
    let fang = &mut game[id];
    fang.position.z += fang.upwards(fang.height);
    fang.flags.insert(ObjectFlags::NO_GRAVITY);
    let repeats = std::mem::replace(&mut fang.extra[1], PROJECTION_TICS);
    go_to(game, id, state);
    game[id].extra[1] = repeats;
    game[id].angle -= Angle::from_degrees(Fixed::from_int(45 * PROJECTION_TICS));
}

/// He spins, flickers and fades in, while hoops run up him.
fn project(game: &mut Game, id: ObjectId) {
    let tics_left = game[id].extra[1];
    if tics_left % 2 == 0 {
        if tics_left > TICS_WITHOUT_HOOPS {
            send_hoop(game, id);
        }
        let look = &mut game[id].look;
        look.is_colourised = !look.is_colourised;
        if !look.is_colourised {
            look.frame |= Frame::BRIGHT.bits();
        }
    }
    game[id].angle += Angle::DEG_45;
    set_transparency(&mut game[id], (tics_left / 5).clamp(0, 9));
}

/// A hoop has a front and a back half, and lasts until it has passed over him.
fn send_hoop(game: &mut Game, id: ObjectId) -> Option<()> {
    let front = objects::spawn_on(game, id, types::VWREF)?;
    game[front].set_rise(HOOP_SPEED);
    let back = objects::spawn_on(game, front, types::VWREB)?;
    let (z, climb) = (game[front].position.z - game[back].height, game[front].momentum.z);
    let tics = (game[id].height + game[front].height * 2).raw().checked_div(climb.raw())?;
    for half in [front, back] {
        let half = &mut game[half];
        (half.position.z, half.momentum.z, half.fuse) = (z, climb, tics);
    }
    Some(())
}

/// It fades in and out. `move_direction` is its age.
fn fade_hoop(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let hoop = &mut game[id];
    hoop.move_direction = hoop.move_direction.wrapping_add(1);
    set_transparency(hoop, (10 - 3 * hoop.fuse.min(hoop.move_direction).clamp(0, 4)).max(0));
    (PLAIN.scenery_think)(game, id)
}

fn scatter_junk(game: &mut Game, id: ObjectId, state: i32, manner: i32) {
    let (mut heading, mut last) = (random_heading(game), None);
    for _ in 0..if manner & BURST != 0 { PIECES_IN_BURST } else { 1 } {
        last = throw_piece(game, id, heading, state, manner);
        heading += Angle::DEG_45;
    }
    if manner & STARTLED != 0 {
        show_alarm(game, id);
    } else if manner & BURST != 0 {
        if let Some(piece) = last.map(|piece| &mut game[piece]) {
            piece.position.z += piece.momentum.z;
        }
        audio::play_sound(game, sounds::S3KCCS, Some(id));
        game[id].flags.remove(ObjectFlags::NO_CLIP_THING);
    } else {
        audio::play_sound(game, sounds::S3KD3S, Some(id));
    }
}

fn throw_piece(
    game: &mut Game,
    id: ObjectId,
    heading: Angle,
    state: i32,
    manner: i32,
) -> Option<ObjectId> {
    let (fuse, speed) = match (manner & STARTLED, manner & BURST) {
        (STARTLED, _) => (SECOND, 8),
        (_, BURST) => (4 * SECOND / 3, 5),
        _ => (2 * SECOND / 3, 5),
    };
    let piece = objects::spawn_from(game, id, FixedVec3::from_int(0, 0, 1), types::BROKENROBOT)?;
    let rise = game.world.random.between(2, 5) + if manner == 0 { 0 } else { 4 };
    (game[piece].fuse, game[piece].angle) = (fuse, heading);
    physics::launch(game, piece, heading, game[id].scaled(speed));
    game[piece].set_rise(Fixed::from_int(rise));
    if state > 0 {
        go_to(game, piece, state);
    }
    let thrown = game.world.get(piece)?;
    physics::teleport(game, piece, (thrown.xy() + thrown.momentum.xy()).extend(thrown.position.z));
    Some(piece)
}

/// An exclamation mark hangs over him for a little longer than he stares.
fn show_alarm(game: &mut Game, id: ObjectId) {
    if let Some(mark) = objects::spawn_from(game, id, FixedVec3::from_int(0, 0, 64), types::GHOST) {
        audio::play_sound(game, sounds::ALART, Some(mark));
        game[mark].fuse = game.definitions.states[states::FANG_INTRO12].tics.wrapping_add(10);
        objects::set_state(game, mark, states::ALART1);
    }
}
