//! Flying straight at prey.

use engine_core::math::Fixed;
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId};

use crate::definitions::types;
use crate::state::{Ability, PlayerFlags};
use crate::{Game, objects};

/// The speed of an attraction shield's attack, in units per tic.
const SHIELD_SPEED: i32 = 45;

/// An object that is not a player homes at half speed if this is its threshold.
pub(crate) const HALF_SPEED_MARK: i32 = 32000;

/// Whether it is of a kind that a player's attack homes in on.
pub(crate) fn is_aimable(prey: &Object) -> bool {
    let can_break = prey.flags.intersects(ObjectFlags::HOSTILE | ObjectFlags::MONITOR)
        && prey.flags.contains(ObjectFlags::SHOOTABLE);
    (can_break || prey.flags.contains(ObjectFlags::SPRING))
        != prey.modes.contains(Modes::INVERT_AIMABLE)
}

pub(crate) fn is_exposed(prey: &Object) -> bool {
    prey.is_alive()
        && !prey.flags.contains(ObjectFlags::NO_CLIP_THING)
        && !prey.modes.contains(Modes::FRET)
}

/// How far the prey is above the hunter, measured at the hunter's feet.
pub(crate) fn feet_gap(hunter: &Object, prey: &Object) -> Fixed {
    if hunter.is_flipped() {
        prey.top() - hunter.top()
    } else {
        prey.position.z - hunter.position.z
    }
}

/// Turns an object to its prey and sends it straight there, unless the prey is out of play.
#[doc(alias = "P_HomingAttack")]
pub(crate) fn home_in(game: &mut Game, id: ObjectId, prey: ObjectId) -> bool {
    let hunter = &game[id];
    let is_fair =
        |prey: &&Object| is_exposed(prey) && (hunter.player.is_none() || is_aimable(prey));
    let Some(prey) = game.world.get(prey).filter(is_fair) else { return false };
    let offset = (prey.xy() - hunter.xy()).extend(feet_gap(hunter, prey));
    let direction = offset / offset.approx_length().max(Fixed::EPSILON);
    let (momentum, angle) = (direction * homing_speed(game, hunter, prey), offset.xy().angle());
    (game[id].momentum, game[id].angle) = (momentum, angle);
    if let Some(player) = game[id].player {
        game[player].draw_angle = angle;
        objects::turn_controls(game, player, angle);
    }
    true
}

fn homing_speed(game: &Game, hunter: &Object, prey: &Object) -> Fixed {
    match (hunter.kind, hunter.player, prey.player) {
        (types::DETON, _, Some(runner)) => {
            game[runner].stats.normal_speed * prey.scale / Fixed::ratio(20, 17)
        }
        (types::PLAYER, None, _) => Fixed::ZERO,
        (types::PLAYER, Some(player), _) => {
            let player = &game[player];
            if player.stats.ability == Ability::HomingThok
                && !player.is(PlayerFlags::SHIELD_ABILITY)
            {
                player.stats.action_speed * hunter.scale / Fixed::ratio(3, 2)
            } else {
                hunter.scaled(SHIELD_SPEED)
            }
        }
        (kind, ..) => {
            let divisor = if hunter.threshold == HALF_SPEED_MARK { 2 } else { 1 };
            Fixed::from_raw(game.definitions.types[kind].speed / divisor) * hunter.scale
        }
    }
}

/// Shows an arrow over the prey for a tic. A bot's is not shown.
pub(crate) fn spawn_lock_on(game: &mut Game, id: PlayerId, prey: ObjectId) -> Option<ObjectId> {
    if game[id].is_bot() {
        return None;
    }
    let marker = objects::spawn(game, types::LOCKON, game.world.get(prey)?.position)?;
    game[marker].target = Some(prey);
    Some(marker)
}
