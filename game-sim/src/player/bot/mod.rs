//! A character that the game plays. It follows the nearest human, who is its leader.

mod follow;
mod keys;
mod respawn;

use engine_core::math::FixedVec3;
use engine_core::world::{ObjectId, PlayerId};

use self::keys::Keys;
use self::respawn::should_respawn;
use crate::definitions::{states, types};
use crate::game::PLAYER_SLOTS;
use crate::state::{Buttons, Input, Life, Plan, Player};
use crate::{Game, objects};

pub(crate) use self::respawn::respawn_sidekick;

/// Puts a bot in the first empty slot but the first, if there is one. It spawns before the next tic.
#[doc(alias = "G_AddPlayer")]
pub(crate) fn add_bot(game: &mut Game, skin: usize, kind: u8) -> Option<PlayerId> {
    let is_empty = |slot: &usize| game.players.get(*slot).is_none_or(|it| !it.is_in_game);
    let slot = (1..PLAYER_SLOTS).find(is_empty)?;
    let mut bot = Player::new(game.assets(), &game.definitions, skin, false);
    (bot.session.bot, bot.life) = (kind, Life::Reborn);
    let (id, count) = (PlayerId(slot as u32), game.players.len().max(slot + 1));
    game.players.resize_with(count, Player::default);
    game[id] = bot;
    if game[id].is_sidekick() {
        choose_leader(game, id);
    }
    Some(id)
}

/// Sends a sidekick back to its leader if it is lost, and says whether it is on its way.
pub(crate) fn think(game: &mut Game, id: PlayerId) -> bool {
    if game[id].is_sidekick() && game[id].life != Life::Reborn {
        if should_respawn(game, id) {
            game[id].life = Life::Reborn;
        } else {
            show_offer(game, id);
        }
    }
    game[id].is_sidekick() && game[id].life == Life::Reborn
}

/// Makes a bot's input for a tic. It sees its leader's input from the tic before.
#[doc(alias = "B_BuildTiccmd")]
pub(crate) fn build_bot_input(game: &mut Game, id: PlayerId) {
    game[id].input = Input::default();
    if !game.world.contains(game[id].object) {
        return;
    }
    if game[id].life == Life::Dead {
        if should_respawn(game, id) {
            game[id].input.buttons.insert(Buttons::JUMP);
        }
        return;
    }
    if game.hook(|hooks, game| hooks.bot_input(game, id)) {
        return;
    }
    choose_leader(game, id);
    let Some(leader) = leader_of(game, id) else { return };
    let bodies = [leader, id].map(|player| game[player].object);
    let keys = match game.hook(|hooks, game| hooks.bot_ai(game, bodies[0], bodies[1])) {
        Some(bits) => Some(Keys::from_bits_retain(bits)),
        None => follow::follow(game, id, leader),
    };
    if let Some(keys) = keys {
        keys::press(game, id, leader, keys);
    }
}

fn leader_of(game: &Game, id: PlayerId) -> Option<PlayerId> {
    game[id].session.bot_leader.filter(|&leader| game.world.contains(game[leader].object))
}

/// A bot that has a leader and a body goes over to the nearest living human.
#[doc(alias = "B_UpdateBotleader")]
fn choose_leader(game: &mut Game, id: PlayerId) {
    let mut humans =
        game.player_ids().filter(|&it| !game[it].is_bot() && game[it].life == Life::Alive);
    game[id].session.bot_leader =
        match (game[id].session.bot_leader, game.world.get(game[id].object)) {
            (None, _) => humans.next(),
            (leader, None) => humans.next().and(leader),
            (_, Some(body)) => humans.min_by_key(|&it| (game.body(it).xy() - body.xy()).length()),
        };
}

/// A sidekick that offers a lift has a sign over it, which is next in its object's chain.
#[doc(alias = "B_HandleFlightIndicator")]
fn show_offer(game: &mut Game, id: PlayerId) {
    let (player, body) = (&game[id], game[id].object);
    let is_offering = player.bot.plan == Plan::OfferLift
        && player.session.bot_leader.is_some()
        && player.session.bot == Player::SIDEKICK_BOT
        && player.life == Life::Alive;
    let is_sign =
        |it: ObjectId| (game[it].kind, game[it].state) == (types::OVERLAY, states::FLIGHTINDICATOR);
    match objects::next_in_chain(game, body) {
        Some(sign) if !is_offering && is_sign(sign) => objects::remove_object(game, sign),
        None if is_offering => {
            if let Some(sign) = objects::spawn_from(game, body, FixedVec3::ZERO, types::OVERLAY) {
                game[sign].target = Some(body);
                objects::join_chain(game, body, sign);
                objects::set_state(game, sign, states::FLIGHTINDICATOR);
            }
        }
        _ => {}
    }
}
