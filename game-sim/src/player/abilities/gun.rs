//! The gunslinger: a shot at the nearest enemy ahead, or else a short lob.

use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Object, ObjectFlags, ObjectId, PlayerId};

use super::homing::{Aim, nearest_enemy};
use crate::definitions::states;
use crate::state::PlayerFlags;
use crate::{Game, combat, objects};

/// A player who is faster than this cannot aim, in units per tic.
const AIMING_SPEED: i32 = 10;

const RELOAD_TICS: i32 = 17;

pub(super) fn aim(game: &mut Game, id: PlayerId) {
    if game[id].weapons.delay != 0 || game[id].speed > game.body(id).scaled(AIMING_SPEED) {
        return;
    }
    let prey = nearest_enemy(game, id, Aim::BULLET);
    if let Some(prey) = prey {
        combat::spawn_lock_on(game, id, prey);
    }
    if !game[id].presses_spin() {
        return;
    }
    objects::set_player_state(game, id, states::PLAY_FIRE);
    match prey.filter(|&prey| game.world.contains(prey)) {
        Some(prey) => shoot_at(game, id, prey),
        None => lob(game, id),
    }
    let (player, body) = game.parts(id);
    player.draw_angle = body.angle;
    body.momentum.set_xy(body.momentum.xy() >> 1);
    player.flags.insert(PlayerFlags::SPIN_HELD);
    player.set_weapon_delay(RELOAD_TICS);
}

/// Where a bullet is when its middle is at an object's middle.
fn middle(game: &Game, id: PlayerId, object: &Object) -> FixedVec3 {
    let height = game.definitions.types[game[id].stats.rev_item].height;
    object.xy().extend(object.position.z + (object.height - height) / 2)
}

fn fire(game: &mut Game, id: PlayerId, goal: FixedVec3) -> Option<ObjectId> {
    let start = middle(game, id, game.body(id));
    combat::shoot(game, game[id].object, game[id].stats.rev_item, start, goal)
}

fn shoot_at(game: &mut Game, id: PlayerId, prey: ObjectId) {
    objects::turn_player(game, id, (game[prey].xy() - game.body(id).xy()).angle());
    fire(game, id, middle(game, id, &game[prey]));
}

fn lob(game: &mut Game, id: PlayerId) {
    let body = game.body(id);
    let ahead = FixedVec2::polar(body.angle, Fixed::ONE).extend(Fixed::ZERO);
    if let Some(bullet) = fire(game, id, middle(game, id, body) + ahead) {
        let bullet = &mut game[bullet];
        bullet.flags.remove(ObjectFlags::NO_GRAVITY);
        bullet.momentum.set_xy(bullet.momentum.xy() >> 1);
    }
}
