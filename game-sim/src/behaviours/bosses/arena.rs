//! What ties a boss to its map: the executors that its thing names, and its waypoints.

use std::ops::ControlFlow::Break;

use engine_core::level::{Tag, Thing};
use engine_core::world::{ObjectId, TypeId};

use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects, specials};

/// The thing arguments that hold the tag of an executor.
#[derive(Clone, Copy)]
pub(super) enum Cue {
    Defeat = 2,
    /// No boss is left.
    Victory = 3,
    Pinch = 4,
}

const FLY_POINT: Behaviour = Behaviour { think: |_, _| Break(()), ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::BOSSFLYPOINT], &FLY_POINT);
    rules.action("A_LinedefExecuteFromArg", |game, id, [arg, _]| {
        let thing = objects::thing_of(game, id);
        if let Some(&tag) = thing.and_then(|thing| thing.args.get(arg as usize)) {
            specials::run_executor(game, tag as Tag, Some(id), Some(game[id].sector()));
        }
    });
}

impl Cue {
    pub fn tag(self, game: &Game, id: ObjectId) -> Option<Tag> {
        objects::thing_arg(game, id, self as usize).map(|tag| tag as Tag)
    }

    /// Runs the executor, even if its tag is 0.
    pub fn run(self, game: &mut Game, id: ObjectId) {
        if let Some(tag) = self.tag(game, id) {
            specials::run_executor(game, tag, Some(id), None);
        }
    }

    pub fn run_if_set(self, game: &mut Game, id: ObjectId) {
        if self.tag(game, id) != Some(0) {
            self.run(game, id);
        }
    }
}

/// The number that tells the bosses of one map apart. Their waypoints have it as a tag.
pub(super) fn boss_number(game: &Game, id: ObjectId) -> i32 {
    objects::thing_arg(game, id, 0).unwrap_or(0)
}

/// The objects of one type whose things have a tag, in the map's order.
pub(super) fn waypoints(
    game: &Game,
    tag: i32,
    kind: TypeId,
) -> impl Iterator<Item = (ObjectId, &Thing)> {
    let level = &game.world.level;
    level.tagged_things(tag as Tag).filter_map(move |thing| {
        let id = objects::object_of_thing(game, thing)?;
        (game[id].kind == kind).then_some((id, &level.things[thing]))
    })
}

/// The nearest point to which a beaten boss may escape; of equals, the last.
#[doc(alias = "P_FindBossFlyPoint")]
pub(super) fn escape_point(game: &Game, id: ObjectId) -> Option<ObjectId> {
    let points = waypoints(game, boss_number(game, id), types::BOSSFLYPOINT).map(|(it, _)| it);
    points.max_by_key(|&point| -objects::offset_to(game, id, point).approx_length())
}
