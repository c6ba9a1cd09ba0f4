//! Rings and blue spheres.

use std::ops::ControlFlow;
use std::ops::ControlFlow::{Break, Continue};

use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, ObjectId, PlayerId};

use super::plain::{PLAIN, pick_up};
use crate::game::Behaviour;
use crate::{Game, actions, objects, physics, progress};

/// A spilled ring blinks for this many tics before it goes.
const BLINK_TICS: i32 = 70;

/// The share of its fall with which a spilled ring comes back up.
pub(super) const RING_BOUNCE: Fixed = Fixed::from_raw(55_705);

const SHADOW: Option<Fixed> = Some(Fixed::from_raw(43_690));

pub(crate) const RING: Behaviour = Behaviour {
    think: |game, id| drift(game, id, actions::magnetic_pull(game, id)),
    touch: collect_ring,
    shadow: SHADOW,
    floats_unless: Some(0),
    ..PLAIN
};

pub(super) const SPHERE: Behaviour =
    Behaviour { think: |game, id| drift(game, id, None), touch: collect_sphere, ..RING };

pub(super) const SPILLED_RING: Behaviour = Behaviour {
    think: blink,
    touch: collect_ring,
    after_move: |game, id| {
        physics::try_move_by(game, id, FixedVec2::ZERO);
        physics::pull_downhill(game, id);
    },
    rebound: Some(|fall| -(fall * RING_BOUNCE)),
    comes_to_rest: true,
    shadow: SHADOW,
    ..PLAIN
};

/// It goes through everything, towards a magnet or else by its momentum.
#[inline]
fn drift(game: &mut Game, id: ObjectId, pull: Option<FixedVec3>) -> ControlFlow<()> {
    let step = pull.unwrap_or(game[id].momentum);
    if step != FixedVec3::ZERO {
        let goal = game[id].position + step;
        game[id].position.z = goal.z;
        game.world.place(id, goal.xy());
    }
    objects::advance_state(game, id);
    Break(())
}

fn blink(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let ring = &mut game[id];
    ring.modes.set(Modes::HIDDEN, (1..BLINK_TICS).contains(&ring.fuse) && ring.fuse % 2 == 0);
    Continue(())
}

fn collect_ring(game: &mut Game, id: ObjectId, player: PlayerId) {
    if game[player].can_collect() {
        progress::give_rings(game, player, 1);
        pick_up(game, id, player);
    }
}

fn collect_sphere(game: &mut Game, id: ObjectId, player: PlayerId) {
    if game[player].can_collect() {
        game[player].spheres = game[player].spheres.saturating_add(1);
        pick_up(game, id, player);
    }
}
