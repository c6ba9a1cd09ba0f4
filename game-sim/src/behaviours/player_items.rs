//! What players leave behind or throw: trails, dust, corks and hearts, and the arrow over prey.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::Fixed;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, Object, ObjectId, Status};

use super::PLAIN;
use crate::definitions::{states, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, objects, physics};

/// The share of its speed that dust keeps each tic.
const DUST_DRAG: Fixed = Fixed::ratio(3, 4);

/// A bubble of dust is gone this far under the surface, in units.
const BURST_DEPTH: i32 = 5;

/// Out of water, an object's water level is this far under the floor, in units.
const DRY_DEPTH: i32 = 1000;

/// The least height of an arrow over its object, in units.
const ARROW_GAP: i32 = 16;

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::THOK], &THOK);
    rules.behaviour(&[types::SPINDUST], &DUST);
    rules.behaviour(&[types::CORK], &CORK);
    rules.behaviour(&[types::LHRT], &HEART);
    rules.behaviour(&[types::LOCKON], &ARROW);
    rules.behaviour(&[types::LOCKONINF], &FIXED_ARROW);
}

const THOK: Behaviour = Behaviour { fades_on_fuse: true, ..PLAIN };

const DUST: Behaviour = Behaviour { think: drift, ..PLAIN };

const CORK: Behaviour =
    Behaviour { spawn: |game, id| game[id].modes.insert(Modes::SUPER_FIRE), ..PLAIN };

/// Its second extra number is the share of its speed that it keeps each tic.
const HEART: Behaviour = Behaviour {
    think: |game, id| {
        let drag = Fixed::from_raw(game[id].extra[1]);
        slow(&mut game[id], drag);
        Continue(())
    },
    fuse: |game, id| {
        objects::destroy(game, id);
        Continue(())
    },
    ..PLAIN
};

const ARROW: Behaviour = Behaviour { scenery_think: hang_over_target, ..PLAIN };

/// It bobs over where it was put, which it keeps as its threshold.
const FIXED_ARROW: Behaviour = Behaviour {
    spawn: |game, id| objects::set_scale_and_goal(game, id, game[id].scale * 3),
    scenery_think: |game, id| {
        let lift = bob(game, game[id].scale);
        let arrow = &mut game[id];
        if !arrow.modes.contains(Modes::STRONG_BOX) {
            arrow.threshold = arrow.position.z.raw();
            arrow.modes.insert(Modes::STRONG_BOX);
        }
        arrow.position.z = Fixed::from_raw(arrow.threshold) + arrow.upwards(lift);
        Continue(())
    },
    ..PLAIN
};

fn slow(object: &mut Object, drag: Fixed) {
    object.momentum.set_xy(object.momentum.xy() * drag);
}

fn drift(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    slow(&mut game[id], DUST_DRAG);
    if (states::SPINDUST_BUBBLE1.0..=states::SPINDUST_BUBBLE4.0).contains(&game[id].state.0) {
        physics::check_water(game, id);
        let (level, bubble) = game.world.level_and(id);
        let dry = level.sectors[bubble.sector()].floor.height - Fixed::from_int(DRY_DEPTH);
        if bubble.water_top != dry
            && bubble.top() >= bubble.water_top - Fixed::from_int(BURST_DEPTH)
        {
            bubble.modes.insert(Modes::HIDDEN);
        }
    }
    Continue(())
}

/// How far an arrow is from its place. It goes down and up again once a second.
fn bob(game: &Game, scale: Fixed) -> Fixed {
    scale * (ARROW_GAP + (game.world.time % TICS_PER_SECOND).abs_diff(TICS_PER_SECOND / 2) as i32)
}

fn hang_over_target(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let Some(prey) = objects::target_of(game, id) else {
        objects::remove_object(game, id);
        return Break(());
    };
    let Object { position, height, scale, goal_scale, status, .. } = game[prey];
    objects::set_scale(game, id, scale);
    game.world.place(id, position.xy());
    let gap = bob(game, scale);
    let arrow = &mut game[id];
    arrow.modes.remove(Modes::HIDDEN);
    arrow.status |= status & Status::FLIPPED;
    arrow.goal_scale = goal_scale;
    arrow.position.z = if arrow.is_flipped() {
        position.z - gap - arrow.height
    } else {
        position.z + height + gap
    };
    arrow.skip_interpolation();
    Continue(())
}
