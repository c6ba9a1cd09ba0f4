//! The built-in actions: what entering a state can do.

mod attacks;
mod chase;
mod enemies;
mod fliers;
mod general;
mod items;
mod portraits;

use std::rc::Rc;

use engine_core::world::ObjectId;

pub(crate) use self::items::POWER_TICS;
use crate::Game;
use crate::definitions::{Action, ActionId, Definitions, Registry, read_stock};

/// An action's name without its `A_`, and what it does.
type Entry = (&'static str, fn(&mut Game, ObjectId, [i32; 2]));

impl Definitions {
    /// The built-in definitions.
    pub fn stock() -> Self {
        read_stock(built_in())
    }
}

fn built_in() -> Registry<ActionId, Option<Action>> {
    let mut actions = Registry::<ActionId, Option<Action>>::default();
    let subjects = [
        general::ACTIONS,
        enemies::ACTIONS,
        fliers::ACTIONS,
        attacks::ACTIONS,
        items::ACTIONS,
        portraits::ACTIONS,
    ];
    for &(name, action) in subjects.into_iter().flatten() {
        let id = actions.add(name);
        actions[id] = Some(Rc::new(action));
    }
    let missing = include_str!("missing.txt").lines().filter(|line| !line.starts_with('#'));
    for name in missing.flat_map(str::split_whitespace) {
        actions.find_or_add(&name.to_ascii_uppercase());
    }
    actions
}

/// Many arguments pack two signed numbers: the high half, then the low.
fn halves(arg: i32) -> (i32, i32) {
    (arg >> 16, i32::from(arg as i16))
}

impl Game {
    /// An object's target, if that is still there.
    pub(crate) fn target_of(&self, id: ObjectId) -> Option<ObjectId> {
        self.linked(id, false)
    }

    /// An object's tracer or else its target, if that is still there.
    fn linked(&self, id: ObjectId, tracer: bool) -> Option<ObjectId> {
        let link = if tracer { self[id].tracer } else { self[id].target };
        link.filter(|&other| self.world.contains(other))
    }

    fn face(&mut self, id: ObjectId, other: ObjectId) {
        self[id].angle = (self[other].xy() - self[id].xy()).angle();
    }
}
