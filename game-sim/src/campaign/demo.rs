//! Starting a level as one of SRB2's demos began it.

use std::rc::Rc;

use engine_core::math::FixedVec3;
use engine_core::world::{Random, TypeId};

use super::start_map;
use crate::Game;
use crate::content::demo::{Character, Demo};
use crate::game::GameError;
use crate::player::DEMO_PLAYER;
use crate::state::{Ability, ControlStyle, DemoPlayback, PlayerFlags, SpinAbility};

/// Returns the warnings from loading.
#[doc(alias = "G_DoPlayDemo")]
pub(crate) fn start_demo(game: &mut Game, demo: Demo) -> Result<Vec<String>, GameError> {
    let demo = Rc::new(demo);
    let mut playback =
        DemoPlayback { demo: demo.clone(), tics: Some(0), ghost: FixedVec3::ZERO, departure: None };
    game.world.random = Random::new(demo.seed);
    // The level's things depend on whether it is a record attack.
    game.demo = Some(playback.clone());
    let warnings = start_map(game, demo.map)?;
    if game.player_ids().any(|id| id == DEMO_PLAYER) {
        playback.ghost = game.body(DEMO_PLAYER).position;
        take_character(game, &demo.character);
        if let Some(colour) = game.definitions.colour(&demo.colour) {
            let (player, body) = game.parts(DEMO_PLAYER);
            (player.colour, body.look.colour) = (colour, colour);
        }
    }
    game.demo = Some(playback);
    Ok(warnings)
}

fn take_character(game: &mut Game, character: &Character) {
    let followers = 1..game.definitions.types.entries().len() as u32;
    let player = &mut game[DEMO_PLAYER];
    let stats = &mut player.stats;
    stats.ability = Ability::from_number(character.abilities[0]);
    stats.spin_ability = SpinAbility::from_number(character.abilities[1]);
    [stats.action_speed, stats.min_dash, stats.max_dash, stats.normal_speed, stats.run_speed] =
        character.speeds;
    [stats.thrust_factor, stats.accel_start, stats.acceleration] = character.thrust;
    [stats.height, stats.spin_height] = character.heights;
    [stats.camera_scale, stats.shield_scale] = character.scales;
    stats.jump_factor = character.jump_factor;
    player.follower_type =
        followers.contains(&character.follower).then_some(TypeId(character.follower));
    player.flags = PlayerFlags::from_bits_retain(character.controls.into());
    // The recorded angles already have all that a camera added to them.
    player.camera.style = ControlStyle::Manual;
}
