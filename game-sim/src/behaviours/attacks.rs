//! How a player rebounds from the enemies and monitors that it hits.

use engine_core::tick::Damage;
use engine_core::world::{ObjectId, PlayerId};

use crate::definitions::states;
use crate::state::{Ability, PlayerFlags, Pose, Shield, Strong};
use crate::{Game, objects, player};

/// Whether a player is diving with this shield's move.
pub(super) fn is_diving_with(game: &Game, id: PlayerId, shield: Shield) -> bool {
    game[id].shield.outer() == shield && game[id].is(PlayerFlags::SHIELD_ABILITY)
}

/// Whether a player falls on through what it hits.
pub(super) fn pierces(game: &Game, id: PlayerId) -> bool {
    is_diving_with(game, id, Shield::ELEMENTAL) || game[id].powers.strong.contains(Strong::HEAVY)
}

/// Reverses a player's fall. A bubble shield's dive is ready again, and does not rise as far.
pub(super) fn rebound(game: &mut Game, id: PlayerId) {
    let mut speed = -game.body(id).momentum.z;
    if is_diving_with(game, id, Shield::BUBBLE) {
        player::bubble_bounce(game, id);
        speed = if game.body(id).is_underwater() {
            speed / 2 - speed / 2 / 8
        } else {
            speed - speed / 4
        };
    }
    game.parts(id).1.momentum.z = speed;
}

/// A hit lets a player twin-spin again.
pub(super) fn renew_twin_spin(game: &mut Game, id: PlayerId) {
    if game[id].stats.ability == Ability::TwinSpin && game[id].pose == Pose::Ability {
        player::twin_spin_burst(game, id, game[id].stats.thok_item);
    }
}

pub(super) fn keep_bouncing(game: &mut Game, id: PlayerId) {
    if game[id].is(PlayerFlags::BOUNCING) {
        player::bounce(game, id, false);
    }
}

pub(super) fn touch_enemy(game: &mut Game, id: ObjectId, player: PlayerId) {
    if objects::can_damage(game, player, id) {
        strike_enemy(game, id, player);
    } else {
        objects::damage_object(game, game[player].object, Damage::by(id));
    }
}

/// An attacking player hits an enemy.
pub(super) fn strike_enemy(game: &mut Game, id: ObjectId, player: PlayerId) {
    if game.body(player).rise().is_negative() && !pierces(game, player) {
        rebound(game, player);
    }
    keep_bouncing(game, player);
    if game.type_of(id).health > 1 {
        recoil(game, player, id);
    }
    objects::damage_object(game, id, Damage::by(game[player].object));
    renew_twin_spin(game, player);
}

/// An enemy that takes several hits throws a player back.
fn recoil(game: &mut Game, id: PlayerId, enemy: ObjectId) {
    let (player, body) = game.parts(id);
    body.momentum.set_xy(-body.momentum.xy());
    let is_dashing = player.powers.strong.contains(Strong::DASH) && player.pose == Pose::Dash;
    if player.stats.ability == Ability::Fly && player.pose == Pose::Ability {
        body.momentum.z = -body.momentum.z / 2;
    } else if !break_glide(game, id) && is_dashing {
        player::knock_back(game, id, Some(enemy), Some(enemy));
    }
}

/// Knocks a player who is gliding through the air out of the glide, and says whether it was.
pub(super) fn break_glide(game: &mut Game, id: PlayerId) -> bool {
    if !game[id].is(PlayerFlags::GLIDING) || game.body(id).is_grounded() {
        return false;
    }
    game[id].flags.remove(PlayerFlags::GLIDING | PlayerFlags::JUMPED | PlayerFlags::NO_JUMP_DAMAGE);
    objects::set_player_state(game, id, states::PLAY_FALL);
    let (player, body) = game.parts(id);
    body.momentum.z += body.upwards(player.speed >> 3);
    body.momentum.set_xy((body.momentum.xy() * 7) >> 3);
    true
}
