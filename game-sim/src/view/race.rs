//! What a HUD shows of NiGHTS flight, or of a special stage.

use engine_core::level::LevelType;
use engine_core::world::PlayerId;

use crate::player::nights::FULL_METER;
use crate::state::{Nights, Notice};
use crate::{Game, progress};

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
    /// What the player is being told.
    pub notice: Option<RaceNotice>,
}

/// A message for a player in a NiGHTS level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RaceNotice {
    /// The capsule wants spheres, which are chips outside special stages.
    Collect {
        /// How many.
        count: i32,
        /// Whether it has had some already.
        are_more: bool,
    },
    /// The capsule is open, and the goal is next.
    BonusTime {
        /// The points for the time that was left.
        points: u32,
    },
    /// A mare is over.
    MareEnded {
        /// How long it took.
        tics: u32,
        /// The spheres held at its end.
        spheres: i32,
        /// The points scored.
        score: u32,
        /// From F up to A, and then S, if the level's header has grades for it.
        grade: Option<char>,
    },
}

const GRADES: [char; 7] = ['F', 'E', 'D', 'C', 'B', 'A', 'S'];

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
        notice: notice(game, flight, spheres_wanted).filter(|_| flight.text_tics > 0),
    })
}

fn notice(game: &Game, flight: &Nights, count: i32) -> Option<RaceNotice> {
    match flight.text {
        Notice::GET_SPHERES | Notice::MORE_SPHERES if count > 0 => {
            Some(RaceNotice::Collect { count, are_more: flight.text == Notice::MORE_SPHERES })
        }
        Notice::BONUS_TIME => Some(RaceNotice::BonusTime { points: flight.time_bonus() }),
        Notice::MARE_ENDED => Some(RaceNotice::MareEnded {
            tics: flight.last_mare_tics,
            spheres: flight.finishing_spheres.into(),
            score: flight.last_mare.score,
            grade: progress::grade(&game.world.level.header, &flight.last_mare)
                .map(|grade| GRADES[grade]),
        }),
        _ => None,
    }
}
