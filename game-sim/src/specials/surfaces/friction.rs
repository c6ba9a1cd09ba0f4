//! Ice and sludge.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{FofId, Sector, SectorId};
use engine_core::math::Fixed;
use engine_core::world::{Footprint, ObjectFlags};
use smallvec::SmallVec;

use crate::Game;
use crate::specials::thinkers::Think;
use crate::state::thinkers::surfaces::Friction;

pub(in crate::specials) fn start_friction(game: &mut Game) {
    game.world.level.sectors.ids().for_each(|sector| add_friction(game, sector, None));
}

pub(super) fn add_friction(game: &mut Game, source: SectorId, fof: Option<FofId>) {
    let level = &game.world.level;
    let friction = level.sectors[source].friction.clamp(Fixed::ZERO, Fixed::ONE);
    if friction != Sector::DEFAULT_FRICTION {
        let ratio = (Sector::DEFAULT_FRICTION / friction).min(Fixed::ONE);
        let sector = fof.map_or(source, |id| level.fofs[id].target);
        let grip = ratio * 8 - Fixed::from_int(7);
        game.specials.thinkers.start(&[], Friction { sector, fof, friction, grip });
    }
}

impl Think for Friction {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let level = &game.world.level;
        let resting = game.world.objects_touching(self.sector).filter(|&id| {
            let (object, footprint) = (&game[id], Footprint::for_effects(level, &game[id]));
            let surface = || {
                self.fof.map_or_else(
                    || footprint.floor(self.sector),
                    |id| footprint.fof(&level.fofs[id]).top,
                )
            };
            !object.flags.intersects(ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP)
                && object.position.z == object.floor
                && (object.friction == Sector::DEFAULT_FRICTION || object.friction > self.friction)
                && object.floor == surface()
        });
        for id in SmallVec::<[_; 8]>::from_iter(resting) {
            game[id].friction = self.friction;
            if game[id].player.is_some() {
                game[id].move_factor = self.grip;
            }
        }
        Continue(())
    }
}
