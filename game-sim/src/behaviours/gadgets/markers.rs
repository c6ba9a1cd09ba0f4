//! Unseen objects that specials look for, or that set specials off.

use engine_core::tick::Damage;
use engine_core::world::ObjectId;

use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects, specials};

pub(super) fn register(rules: &mut Rules) {
    const BLAST_EXECUTOR: Behaviour = Behaviour { death: run_executor, ..PLAIN };
    rules.behaviour(&[types::BLASTEXECUTOR], &BLAST_EXECUTOR);
}

fn run_executor(game: &mut Game, id: ObjectId, damage: Damage) {
    if let Some(tag) = objects::thing_arg(game, id, 0) {
        let culprit = damage.source.or(damage.inflictor);
        specials::run_executor(game, tag as i16, culprit, Some(game[id].sector()));
    }
}
