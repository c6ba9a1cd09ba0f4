//! The industrial turret, which only water or a crusher destroys, and the pop-up turret.

use std::ops::ControlFlow;

use engine_core::level::Thing;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectId};

use super::parts::enter;
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, PLAYER_SLOTS, Rules};
use crate::objects::distance_to;
use crate::{Game, actions, objects, physics};

/// In units.
const USUAL_RANGE: i32 = 2048;
/// The tics that a pop-up turret stays down.
const USUAL_DELAY: i32 = 69;

/// A crushed turret throws out rings of explosions at these heights, each twice over, in units.
const RING_HEIGHTS: [i32; 2] = [64, 32];
const RING_RADIUS: i32 = 64;
const RING_SPEED: i32 = 16;

const TURRET: Behaviour = Behaviour { think: check_hazards, ..PLAIN };
const POP_UP: Behaviour = Behaviour { set_up: read_delay, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::TURRET], &TURRET);
    rules.behaviour(&[types::POPUPTURRET], &POP_UP);
    rules.action("A_TurretFire", |game, id, args| open_fire(game, id, args, Modes::FIRING));
    rules.action("A_SuperTurretFire", |game, id, args| {
        open_fire(game, id, args, Modes::FIRING | Modes::SUPER_FIRE);
    });
    rules.action("A_TurretStop", |game, id, [is_silent, _]| {
        game[id].modes.remove(Modes::FIRING | Modes::SUPER_FIRE);
        if is_silent == 0 && objects::target_of(game, id).is_some() {
            actions::play_own(game, id, |kind| kind.active_sound);
        }
    });
}

fn read_delay(game: &mut Game, id: ObjectId, thing: &Thing) {
    game[id].threshold = if thing.args[0] == 0 { USUAL_DELAY } else { thing.args[0] };
}

/// Picks players at random until one is in range. The arguments are the shot's type and the range.
fn open_fire(game: &mut Game, id: ObjectId, [shot, range]: [i32; 2], mode: Modes) {
    let range = Fixed::from(if range == 0 { USUAL_RANGE } else { range }) * game[id].scale;
    for _ in 0..PLAYER_SLOTS {
        if !actions::target_any_player(game, id) {
            return;
        }
        if objects::target_of(game, id).is_some_and(|prey| distance_to(game, id, prey) < range) {
            game[id].modes |= mode;
            game[id].extra[0] = if shot == 0 { types::TURRETLASER.0 as i32 } else { shot };
            return;
        }
    }
    // The last pick is not tried, but it draws a number.
    actions::target_any_player(game, id);
}

fn check_hazards(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    physics::check_water(game, id);
    physics::refresh_opening(game, id);
    let Some(turret) = game.world.get(id) else { return ControlFlow::Break(()) };
    let (is_flooded, is_crushed) = (turret.is_underwater(), turret.top() > turret.ceiling);
    if turret.is_alive() && (is_flooded || is_crushed) {
        if !is_flooded {
            burst(game, id);
        }
        enter(game, id, |kind| kind.death_state);
        game[id].health = 0;
        game[id].modes.remove(Modes::FIRING);
    }
    ControlFlow::Continue(())
}

fn burst(game: &mut Game, id: ObjectId) {
    let (centre, scale) = (game[id].xy(), game[id].scale);
    let floor = game.world.level.sectors[game[id].sector()].floor.height;
    for z in RING_HEIGHTS.map(|height| floor + scale * height) {
        for angle in (0..32).map(|index| Angle::DEG_22_5 * index) {
            let outwards = FixedVec2::new(angle.sin(), angle.cos());
            let point = centre + outwards * (scale * RING_RADIUS);
            if let Some(puff) = objects::spawn(game, types::EXPLODE, point.extend(z)) {
                game[puff].momentum.set_xy(outwards * (scale * RING_SPEED));
            }
        }
    }
}
