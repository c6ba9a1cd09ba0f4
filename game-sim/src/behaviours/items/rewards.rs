//! What a monitor's icon gives the player who is its target.

use engine_core::tick::Damage;
use engine_core::world::{ObjectId, PlayerId};

use crate::audio::Jingle;
use crate::definitions::{sprites, types};
use crate::game::Rules;
use crate::state::Shield;
use crate::{Game, audio, objects, player, progress};

/// The bits of the six weapon rings.
const ALL_WEAPONS: i32 = 0x3F;

/// Gives an action a function that also takes the target's player, and does nothing without one.
macro_rules! reward {
    ($rules:ident, $name:literal, $give:expr) => {
        $rules.action($name, |game, id, [arg, _]| {
            let give: fn(&mut Game, ObjectId, PlayerId, i32) = $give;
            if let Some(player) = objects::target_player(game, id) {
                give(game, id, player, arg);
            }
        })
    };
}

pub(super) fn register(rules: &mut Rules) {
    reward!(rules, "A_RingBox", give_rings);
    reward!(rules, "A_AwardScore", give_points);
    reward!(rules, "A_ExtraLife", give_life);
    reward!(rules, "A_GiveShield", give_shield);
    reward!(rules, "A_GiveWeapon", give_weapons);
    reward!(rules, "A_GravityBox", give_gravity_boots);
    reward!(rules, "A_Invincibility", give_invincibility);
    reward!(rules, "A_SuperSneakers", give_speed_shoes);
    reward!(rules, "A_EggmanBox", |game, id, player, _| {
        objects::damage_object(game, game[player].object, Damage::by(id));
    });
}

/// The size of a reward.
fn amount(game: &Game, id: ObjectId) -> i32 {
    game.type_of(id).reaction_time
}

fn announce(game: &mut Game, id: ObjectId, player: PlayerId) {
    audio::play_sound(game, game.type_of(id).see_sound, Some(game[player].object));
}

fn give_rings(game: &mut Game, id: ObjectId, player: PlayerId, _: i32) {
    progress::give_rings(game, player, amount(game, id));
    announce(game, id, player);
}

fn give_points(game: &mut Game, id: ObjectId, player: PlayerId, _: i32) {
    progress::give_score(game, player, amount(game, id));
    announce(game, id, player);
}

fn give_life(game: &mut Game, id: ObjectId, player: PlayerId, _: i32) {
    if game[id].kind == types::_1UP_ICON && objects::tracer_of(game, id).is_some() {
        game[id].look.sprite = sprites::TV1P;
    }
    progress::award_lives(game, player, 1);
}

fn give_shield(game: &mut Game, id: ObjectId, player: PlayerId, shield: i32) {
    player::switch_shield(game, player, Shield(shield as u16));
    announce(game, id, player);
}

fn give_weapons(game: &mut Game, id: ObjectId, player: PlayerId, bits: i32) {
    if bits <= ALL_WEAPONS {
        game[player].weapons.held |= bits;
        announce(game, id, player);
    }
}

fn give_gravity_boots(game: &mut Game, id: ObjectId, player: PlayerId, _: i32) {
    audio::play_sound(game, game.type_of(id).active_sound, Some(game[player].object));
    game[player].powers.gravity_boots = amount(game, id).wrapping_add(1) as u16;
}

fn give_invincibility(game: &mut Game, _: ObjectId, player: PlayerId, _: i32) {
    game[player].powers.invincibility = game.config().timers.invincibility.wrapping_add(1);
    if !game[player].is_super() {
        audio::play_power_jingle(game, player, Jingle::Invincibility);
    }
}

fn give_speed_shoes(game: &mut Game, _: ObjectId, player: PlayerId, _: i32) {
    game[player].powers.speed_shoes = game.config().timers.speed_shoes.wrapping_add(1);
    if !game[player].is_super() {
        audio::play_power_jingle(game, player, Jingle::Shoes);
    }
}
