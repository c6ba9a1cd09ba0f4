//! The stems, trunks and chains that join a placed top to the ground.

use engine_core::math::Angle;
use engine_core::world::{Modes, ObjectId, TypeId};

use crate::game::Rules;
use crate::physics::Mover;
use crate::{Game, objects, physics};

/// A column stops here, however thin its segments are.
const MAX_SEGMENTS: usize = 4096;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_ConnectToGround", connect_to_ground);
}

/// Stacks a foot and then segments up from the ground, and puts the object on the last of them.
fn connect_to_ground(game: &mut Game, id: ObjectId, [segment, foot]: [i32; 2]) {
    physics::close_in_fofs(game, id, Mover::Scenery);
    let top = &mut game[id];
    let (goal, hangs) = (top.position.z, top.modes.contains(Modes::FLIP));
    top.position.z = if hangs { top.ceiling - top.height } else { top.floor };
    if foot != 0 {
        stack(game, id, TypeId(foot as u32));
    }

    let kind = TypeId(segment as u32);
    if segment == 0 || game.definitions.types[kind].height.is_zero() {
        game[id].position.z = goal;
        return;
    }
    let mut angle = game[id].angle + Angle::DEG_45;
    for made in 0.. {
        let z = game[id].position.z;
        if z == goal || (z < goal) == hangs {
            break;
        } else if made == MAX_SEGMENTS {
            game.report_over_budget(format!("a column gets only {MAX_SEGMENTS} pieces"));
            break;
        }
        if let Some(new) = stack(game, id, kind) {
            game[new].angle = angle;
            game[new].skip_interpolation();
        }
        angle += Angle::DEG_90;
    }
    game[id].skip_interpolation();
}

/// Spawns a part where the object is, and raises the object by the part's height.
fn stack(game: &mut Game, id: ObjectId, kind: TypeId) -> Option<ObjectId> {
    game[id].skip_interpolation();
    let part = objects::spawn_on(game, id, kind);
    let rise = game[id].upwards(game.definitions.types[kind].height * game[id].scale);
    game[id].position.z += rise;
    part
}
