//! Specials that move floors and ceilings.

mod crusher;
pub(super) mod fixtures;
mod follower;
mod platform;
mod shuttle;
pub(super) mod step;
pub(super) mod trip;

pub(super) use self::step::{plane_height, plane_heights, set_heights, step_block, step_plane};
use engine_core::level::{Level, SectorId, Tag};
use engine_core::math::Fixed;

use self::platform::StartPlatforms;
use self::trip::Move;
use super::special::{Parsed, Source, parsed, sectors_tagged};
use crate::Game;
use crate::game::Special;
use crate::state::thinkers::Claim;
use crate::state::thinkers::executors::Cause;
use crate::state::thinkers::planes::{Cascade, Crush, Follow, StartShuttles};

pub(super) fn parse(source: &Source) -> Parsed {
    match source.number {
        50 | 51 | 400 | 403 | 405 => parsed(Move::read(source)),
        52 => parsed(Cascade::read(source)),
        53 | 56 => parsed(StartShuttles::read(source)?),
        60 | 428 => parsed(StartPlatforms::read(source)),
        61 | 429 => parsed(Crush::read(source)),
        66 => parsed(Follow::read(source)),
        411 => parsed(Stop(source.tag(0))),
        _ => None,
    }
}

/// Stops the planes of the sectors with a tag.
#[derive(Debug)]
struct Stop(Tag);

impl Special for Stop {
    fn run(&self, game: &mut Game, _: Cause) {
        for claim in sectors_tagged(game, self.0).into_iter().flat_map(Claim::both_planes) {
            game.specials.thinkers.stop(claim);
        }
    }
}

/// The sectors across a sector's lines.
fn neighbours(level: &Level, sector: SectorId) -> impl Iterator<Item = SectorId> {
    let lines = level.sectors[sector].lines.iter().map(|&id| &level.lines[id]);
    let sides = lines.filter_map(|line| Some([line.front_sector, line.back_sector?]));
    sides.flatten().filter(move |&other| other != sector)
}

pub(crate) fn floors_around(level: &Level, sector: SectorId) -> impl Iterator<Item = Fixed> {
    neighbours(level, sector).map(|other| level.sectors[other].floor.height)
}

pub(crate) fn ceilings_around(level: &Level, sector: SectorId) -> impl Iterator<Item = Fixed> {
    neighbours(level, sector).map(|other| level.sectors[other].ceiling.height)
}

/// The nearest neighbouring floor above or below a sector's, or else its own.
pub(super) fn next_floor(level: &Level, sector: SectorId, up: bool) -> Fixed {
    let (own, floors) = (level.sectors[sector].floor.height, floors_around(level, sector));
    let next =
        if up { floors.filter(|&z| z > own).min() } else { floors.filter(|&z| z < own).max() };
    next.unwrap_or(own)
}

/// A speed that tapers off as a plane nears either end of its way.
pub(super) fn tapered(distance_to_end: Fixed) -> Fixed {
    distance_to_end / Fixed::from_int(25) + Fixed::ONE / 4
}
