//! The built-in actions: what entering a state can do.

mod chase;
mod enemies;
mod general;
mod items;

use std::rc::Rc;

use engine_core::world::ObjectId;

use crate::Game;
use crate::definitions::{Action, ActionId, Registry};

/// An action's name without its `A_`, and what it does.
type Entry = (&'static str, fn(&mut Game, ObjectId, [i32; 2]));

pub(crate) fn register(actions: &mut Registry<ActionId, Option<Action>>) {
    for &(name, action) in
        [general::ACTIONS, enemies::ACTIONS, items::ACTIONS].iter().copied().flatten()
    {
        let id = actions.add(name);
        actions[id] = Some(Rc::new(action));
    }
}

/// Many arguments pack two signed numbers: the high half, then the low.
fn halves(arg: i32) -> (i32, i32) {
    (arg >> 16, i32::from(arg as i16))
}

impl Game {
    /// An object's target, if that is still there.
    pub fn target_of(&self, id: ObjectId) -> Option<ObjectId> {
        self[id].target.filter(|&target| self.world.contains(target))
    }
}
