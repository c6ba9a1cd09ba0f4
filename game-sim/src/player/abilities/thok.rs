//! The dash through the air: plain, with a second jump, or at an enemy.

use engine_core::level::LevelType;
use engine_core::world::{ObjectId, PlayerId};

use super::homing;
use crate::player::jump::{Jump, take_off};
use crate::player::{sound, trail};
use crate::state::{Ability, PlayerFlags, SkinFlags};
use crate::{Game, physics};

pub(super) fn thok(game: &mut Game, id: PlayerId, prey: Option<ObjectId>) {
    let (player, body) = game.parts(id);
    let (ability, object) = (player.stats.ability, player.object);
    let mut speed = player.stats.action_speed;
    if player.stats.has(SkinFlags::DASH_MODE) {
        speed = speed.max(player.speed / body.scale);
    }
    let speed = (speed >> u32::from(body.is_underwater())) * body.scale;
    if ability == Ability::JumpThok && !player.is(PlayerFlags::THOKKED) {
        player.flags.remove(PlayerFlags::JUMPED);
        take_off(game, id, Jump::SILENT);
    }

    physics::launch(game, object, game[object].angle, speed);
    let halvings =
        u32::from(game.level_is(LevelType::TWO_D)) + u32::from(ability == Ability::HomingThok);
    let momentum = &mut game[object].momentum;
    momentum.set_xy(momentum.xy() / (1 << halvings));
    if ability == Ability::HomingThok {
        homing::start(game, id, prey);
    }
    game[id].draw_angle = game[object].angle;
    sound(game, id, game.type_of(object).attack_sound);
    trail::leave_thok_trail(game, id);
    game[id].use_ability(PlayerFlags::ANY_SPIN);
}
