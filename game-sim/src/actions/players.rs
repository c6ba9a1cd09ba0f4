//! Actions that give to players, take from them, or end their level.

use engine_core::world::ObjectId;

use crate::definitions::sounds;
use crate::game::Rules;
use crate::state::Powers;
use crate::{Game, audio, objects, player, progress};

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_CustomPower", give_power);
    rules.action("A_RingDrain", |game, id, [count, _]| {
        if let Some(player) = objects::target_player(game, id) {
            progress::give_rings(game, player, count.min(game[player].rings).wrapping_neg());
        }
    });
    rules.action("A_ForceWin", win);
    // These two swap places and powers between the players of a multiplayer game.
    rules.action("A_MixUp", |_, _, _| {});
    rules.action("A_RecyclePowers", |game, id, _| audio::play_sound(game, sounds::LOSE, Some(id)));
}

fn give_power(game: &mut Game, id: ObjectId, [power, value]: [i32; 2]) {
    let Some(player) =
        objects::target_player(game, id).filter(|_| (power as usize) < Powers::COUNT)
    else {
        return;
    };
    let sound = game.type_of(id).see_sound;
    player::set_power(game, player, power as usize, value as u16);
    audio::play_sound(game, sound, Some(game[player].object));
}

fn win(game: &mut Game, _: ObjectId, _: [i32; 2]) {
    if game.player_ids().any(|player| game.body(player).health != 0) {
        game.player_ids().for_each(|player| progress::start_exit(game, player, true));
    }
}
