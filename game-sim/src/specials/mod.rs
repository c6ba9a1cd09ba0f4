//! The level's machinery: everything that its line specials set going.

use engine_core::level::{FofId, PolyobjectId, SectorId, Tag};
use engine_core::tick::Machinery;
use engine_core::world::ObjectId;

use crate::Game;

/// The machinery that is running. It starts afresh with each level.
#[derive(Debug, Default)]
pub(crate) struct Specials {}

impl Game {
    /// Starts the machinery, once the things have spawned and before any player has.
    pub(crate) fn start_specials(&mut self) {}

    /// Runs one list of machinery for a tic.
    pub(crate) fn run_specials(&mut self, _list: Machinery) {}

    /// Runs the triggers that hold `tag`, for the object and the sector that set them off.
    pub fn run_executor(
        &mut self,
        _tag: Tag,
        _object: Option<ObjectId>,
        _sector: Option<SectorId>,
    ) {
    }

    /// A player's object is standing or climbing on a crumbling FOF.
    pub(crate) fn crumble_under(&mut self, _fof: FofId, _player: ObjectId) {}

    /// A player's object is about to come down on a floating FOF, in a sector with water.
    pub(crate) fn bob_under(&mut self, _fof: FofId, _player: ObjectId) {}

    /// A player's object has hit a Mario block from below.
    pub(crate) fn bump_block(&mut self, _fof: FofId, _player: ObjectId) {}

    /// Breaks a FOF in every sector that it stands in.
    pub fn shatter(&mut self, _fof: FofId) {}

    /// Moves the planes that open an egg capsule.
    pub(crate) fn open_capsule(&mut self) {}

    /// Whether a mover is at work on a polyobject.
    pub(crate) fn polyobject_is_moving(&self, _polyobject: PolyobjectId) -> bool {
        false
    }
}
