//! What a HUD shows of NiGHTS flight, or of a special stage.

use engine_core::level::LevelType;
use engine_core::world::PlayerId;

use crate::Game;
use crate::player::nights::FULL_METER;

/// How a player stands in a race against the clock for spheres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SphereRace {
    /// The time that is left.
    pub tics: u32,
    /// The spheres that open the capsule or win the stage; 0 once a capsule is open.
    pub spheres_wanted: i32,
    /// The points of this mare.
    pub score: u32,
    /// How many items have been taken in a row after the first.
    pub link: i32,
    /// How full the drill's meter is, from 0 to 1, if the player is flying.
    pub drill: Option<f32>,
}

pub(crate) fn sphere_race(game: &Game, id: PlayerId) -> Option<SphereRace> {
    let (player, flight) = (&game[id], &game[id].nights);
    let capsule = flight.capsule.and_then(|capsule| game.world.get(capsule));
    let (spheres_wanted, score) = if game.level_is(LevelType::NIGHTS) {
        (capsule.map_or(0, |capsule| capsule.health.max(0)), flight.mare.score)
    } else {
        (game.is_special_stage().then_some(game.census.spheres_wanted)?, player.score)
    };
    let meter = (flight.drill_meter as f32 / FULL_METER as f32).clamp(0.0, 1.0);
    Some(SphereRace {
        tics: flight.tics_left,
        spheres_wanted,
        score,
        link: flight.link.saturating_sub(1).max(0),
        drill: player.is_in_nights().then_some(meter),
    })
}
