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

#[cfg(test)]
mod tests {
    use engine_core::archive::Files;
    use engine_core::load::MapBuilder;
    use engine_core::math::Fixed;

    use super::*;
    use crate::Options;
    use crate::content::demo::tests::demo;

    fn play(tics: &[u8]) -> Game {
        let (assets, _) = MapBuilder::room(1024).load(Files::new()).unwrap();
        let mut game = Game::new(assets, &Options::default()).unwrap();
        let demo = Demo::parse(&demo(17, tics)).unwrap();
        let inputs = Vec::from_iter(demo.inputs());
        game.start_demo(demo).unwrap();
        inputs.into_iter().for_each(|input| game.tick(&[input]));
        game
    }

    #[test]
    fn a_demo_gives_the_player_its_statistics() {
        let game = play(&[0; 20]);
        assert_eq!(game[DEMO_PLAYER].stats.normal_speed, Fixed::from_int(20));
        assert!(game.is_record_attack() && game[DEMO_PLAYER].is(PlayerFlags::AUTO_BRAKE));
        assert_eq!(game.demo_departure(), None);
    }

    #[test]
    fn a_player_who_strays_is_reported_once_and_put_back() {
        // With no input, the ghost moves 3 units east in the second tic and the third.
        let game = play(&[0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0]);
        let departure = game.demo_departure().unwrap();
        assert_eq!(
            (departure.tic, departure.recorded - departure.actual),
            (2, FixedVec3::from_int(3, 0, 0))
        );
        assert_eq!(
            game.body(DEMO_PLAYER).position - departure.actual,
            FixedVec3::from_int(6, 0, 0)
        );
    }
}
