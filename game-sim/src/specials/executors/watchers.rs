//! Triggers that look for their own moment.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::{LineId, Sector, SectorFlags, SectorId, Triggerer};
use engine_core::world::{ObjectFlags, PlayerId};

use super::fire;
use crate::specials::planes::plane_heights;
use crate::specials::thinkers::Think;
use crate::state::thinkers::executors::{Cause, CrossingWatch, EnemyWatch};
use crate::{Game, physics};

impl CrossingWatch {
    pub fn new(line: LineId, both_ways: bool) -> Self {
        Self { line, both_ways, inside: Vec::new() }
    }

    fn find(&self, game: &Game, player: PlayerId) -> Option<SectorId> {
        let (level, tags) = (&game.world.level, &game.world.level.lines[self.line].tags);
        let holds_tag = |sector: &Sector| {
            sector.trigger_tag != 0
                && sector.triggerer != Triggerer::Object
                && tags.contains(sector.trigger_tag)
        };
        let mut contacts = physics::contacts(game, game[player].object, holds_tag).into_iter();
        let reached = contacts.find(|contact| {
            contact.touching
                || !level.sectors[contact.sector].flags.contains(SectorFlags::TRIGGER_ON_PLANE)
        });
        reached.filter(|_| game.body(player).is_alive()).map(|contact| contact.sector)
    }
}

impl Think for CrossingWatch {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        self.inside.resize(game.players.len(), None);
        for player in game.player_ids() {
            let now = self.find(game, player);
            let sector = match (std::mem::replace(&mut self.inside[player.0 as usize], now), now) {
                (None, Some(sector)) => sector,
                (Some(sector), None) if self.both_ways && game.body(player).is_alive() => sector,
                _ => continue,
            };
            let needs_all = now.is_some()
                && game.world.level.sectors[sector].triggerer == Triggerer::AllPlayers;
            if !needs_all || game.player_ids().all(|other| self.find(game, other).is_some()) {
                fire(
                    game,
                    self.line,
                    Cause { object: Some(game[player].object), sector: Some(sector) },
                );
            }
        }
        Continue(())
    }
}

fn has_enemy(game: &Game, sector: SectorId) -> bool {
    let (level, [floor, ceiling]) = (&game.world.level, plane_heights(game, sector));
    let fofs = &level.sectors[sector].controlled_fofs;
    let places =
        fofs.iter().map(|&id| level.fofs[id].target).chain(fofs.is_empty().then_some(sector));
    places.flat_map(|place| game.world.objects_centred_in(place)).map(|id| &game[id]).any(
        |object| {
            object.flags.intersects(ObjectFlags::ENEMY | ObjectFlags::BOSS)
                && object.is_alive()
                && object.position.z < ceiling
                && object.top() > floor
        },
    )
}

impl Think for EnemyWatch {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        if game.world.level.tagged_sectors(self.tag).any(|sector| has_enemy(game, sector)) {
            return Continue(());
        }
        fire(game, self.line, Cause::default());
        Break(())
    }
}
