//! The radars that lead a player to emblems, or to the shards of an emerald hunt.

use engine_core::world::{ObjectFlags, ObjectId, PlayerId};

use super::emblem::can_take;
use crate::content::pack::UnlockableKind;
use crate::definitions::{sounds, types};
use crate::{Game, audio};

/// A signal is one stronger within each of these distances, and beeps once in so many tics.
const RANGES: [(i32, u32); 5] = [(3072, 35), (2048, 30), (1024, 20), (512, 10), (128, 5)];

const MAX_EMBLEMS: usize = 16;

/// A row of radars.
pub(crate) struct Radar {
    pub finds_emblems: bool,
    /// The strength of each one, from 0 to 5. One whose goal has been found has none.
    pub signals: Vec<Option<usize>>,
}

impl Radar {
    /// There is none if nothing is left to find. Emblems come before shards.
    pub fn of(game: &Game, player: PlayerId) -> Option<Self> {
        let emblems = hidden_emblems(game, player);
        let finds_emblems = emblems.iter().any(Option::is_some);
        let goals = if finds_emblems { &emblems[..] } else { &game.census.shards };
        goals.iter().flatten().next()?;
        let body = game.world.get(game[player].object)?;
        let strength = |goal: &Option<ObjectId>| {
            let goal = game.world.get((*goal)?).filter(|it| it.health != 0)?;
            let distance = (body.position - goal.position).approx_length().to_int();
            Some(RANGES.iter().filter(|&&(far, _)| (0..far).contains(&distance)).count())
        };
        Some(Self { finds_emblems, signals: goals.iter().map(strength).collect() })
    }
}

/// The object of each of the level's emblems that is still to be found, if that radar is on.
fn hidden_emblems(game: &Game, player: PlayerId) -> Vec<Option<ObjectId>> {
    let is_on = game.scripts.console.has_emblem_radar
        && game.unlocked().any(|(_, it)| it.kind == UnlockableKind::ItemFinder);
    let find = |number: u16| {
        let mut emblems = game.world.objects().filter(|(_, it)| {
            (it.kind, it.health) == (types::EMBLEM, number.into())
                && it.flags.contains(ObjectFlags::SPECIAL)
        });
        emblems.next().map(|(id, _)| id).filter(|&id| can_take(game, id, player))
    };
    let all = game.pack().emblems.iter().take_while(|_| is_on);
    let here = all.filter(|(_, it)| it.is_placed() && Some(it.map) == game.map_number());
    here.take(MAX_EMBLEMS).map(|(&number, _)| find(number)).collect()
}

pub(crate) fn sound_radar(game: &mut Game) {
    let radar = game.player_ids().next().and_then(|player| Radar::of(game, player));
    let Some(radar) = radar else { return };
    let strongest = radar.signals.into_iter().flatten().max().unwrap_or(0);
    let period = strongest.checked_sub(1).map(|range| RANGES[range].1);
    if period.is_some_and(|tics| game.world.time > 0 && game.world.time.is_multiple_of(tics)) {
        audio::play_sound(game, sounds::EMFIND, None);
    }
}
