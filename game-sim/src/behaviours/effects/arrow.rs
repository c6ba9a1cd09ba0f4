//! An arrow, which points along its path, trails dust, and bounces off what it hits.

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectFlags, ObjectId};

use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, audio, objects, physics};

/// On a path steeper than this it is drawn pointing up or down.
const STEEP: Angle = Angle::degrees(20);

const DUST_TICS: i32 = 18;

const ARROW: Behaviour = Behaviour { think, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::ARROW], &ARROW);
    rules.action("A_ArrowBonks", bounce_off);
}

/// `extra[0]` says that it has whistled, which it does as it starts to fall.
fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let arrow = &mut game[id];
    if !arrow.flags.contains(ObjectFlags::MISSILE) {
        arrow.modes.toggle(Modes::HIDDEN);
        return Continue(());
    }
    let pitch =
        FixedVec2::new(arrow.momentum.xy().approx_length(), arrow.momentum.z).angle().signed();
    arrow.look.frame = 1 + u32::from(pitch > STEEP.signed()) - u32::from(pitch < -STEEP.signed());
    if arrow.extra[0] == 0 && arrow.momentum.z.is_negative() {
        arrow.extra[0] = 1;
        audio::play_sound(game, game.type_of(id).active_sound, Some(id));
    }
    if game.world.time % 2 == 1
        && let Some(dust) = objects::spawn_on(game, id, types::PARTICLE)
    {
        let dust = &mut game[dust];
        (dust.tics, dust.goal_scale, dust.scale_speed) =
            (DUST_TICS, Fixed::ONE / 32, Fixed::ONE / 16);
    }
    Continue(())
}

/// It flies back from a wall, and on from the ground.
fn bounce_off(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let arrow = &mut game[id];
    if arrow.reaches_ground() {
        arrow.angle += Angle::DEG_180;
    }
    arrow.set_rise(arrow.scaled(8));
    arrow.flags = (arrow.flags | ObjectFlags::NO_CLIP_HEIGHT) - ObjectFlags::NO_GRAVITY;
    arrow.position.z += arrow.upwards(Fixed::EPSILON);
    physics::launch(game, id, game[id].angle, game[id].scaled(-6));
}
