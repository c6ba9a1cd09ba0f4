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
        reached.filter(|_| can_trigger(game, player)).map(|contact| contact.sector)
    }
}

impl Think for CrossingWatch {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        self.inside.resize(game.players.len(), None);
        for player in game.player_ids() {
            let now = self.find(game, player);
            let was_inside = std::mem::replace(&mut self.inside[player.0 as usize], now).is_some();
            let has_left =
                was_inside && now.is_none() && self.both_ways && can_trigger(game, player);
            let has_entered = now.is_some_and(|sector| {
                let is_in = |other| !can_trigger(game, other) || self.find(game, other).is_some();
                !was_inside
                    && (game.world.level.sectors[sector].triggerer != Triggerer::AllPlayers
                        || game.player_ids().all(is_in))
            });
            if has_entered || has_left {
                fire(game, self.line, Cause { object: Some(game[player].object), sector: now });
            }
        }
        Continue(())
    }
}

fn can_trigger(game: &Game, player: PlayerId) -> bool {
    game.body(player).is_alive() && game[player].session.bot == 0
}

/// A control sector stands for the whole of each sector that its FOFs are in.
fn has_enemy(game: &Game, sector: SectorId) -> bool {
    let level = &game.world.level;
    let fofs = &level.sectors[sector].controlled_fofs;
    let mut places =
        fofs.iter().map(|&id| level.fofs[id].target).chain(fofs.is_empty().then_some(sector));
    places.any(|place| {
        let [floor, ceiling] = plane_heights(game, place);
        game.world.objects_touching(place).map(|id| &game[id]).any(|object| {
            object.flags.intersects(ObjectFlags::HOSTILE)
                && object.is_alive()
                && object.position.z < ceiling
                && object.top() > floor
        })
    })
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
