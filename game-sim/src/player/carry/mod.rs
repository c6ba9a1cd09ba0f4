//! Things that take hold of a player.

use engine_core::level::SectorId;
use engine_core::world::PlayerId;

use crate::Game;

pub(crate) fn ride(_: &mut Game, _: PlayerId) -> bool {
    false
}
pub(crate) fn after_think(_: &mut Game, _: PlayerId) {}
pub(crate) fn enter_tube(_: &mut Game, _: PlayerId, _: SectorId, _: bool) {}
pub(crate) fn catch_rope(_: &mut Game, _: PlayerId, _: SectorId) {}
pub(crate) fn ride_sector_fan(_: &mut Game, _: PlayerId) {}
pub(crate) fn carry_player(_: &mut Game, _: PlayerId, _: PlayerId) {}
