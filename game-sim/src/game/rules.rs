//! The built-in actions, and the behaviour of each stock type.

use engine_core::level::ThingId;
use engine_core::table::Id;
use engine_core::world::{ObjectId, TypeId};

use super::rides::Rides;
use super::{Behaviour, Game};
use crate::content::support::{self, Kind, Status};

/// What an action does to an object, given its state's two arguments.
pub(crate) type ActionFn = fn(&mut Game, ObjectId, [i32; 2]);

/// What spawns all that one thing stands for.
pub(crate) type ThingFn = fn(&mut Game, ThingId);

/// Each file of `actions` and `behaviours` registers its part of this.
pub(crate) struct Rules {
    /// The behaviour of a player's object, whatever its type.
    pub player: &'static Behaviour,
    pub rides: Rides,
    /// Moves a player's follower that has no rule of its own.
    pub follow: fn(&mut Game, ObjectId),
    plain: &'static Behaviour,
    /// By type.
    behaviours: Vec<Option<&'static Behaviour>>,
    /// In the support list's order, which [`Action::BuiltIn`](crate::definitions::Action) follows.
    actions: Vec<(&'static str, Option<ActionFn>)>,
    /// By editor number.
    things: Vec<(u16, ThingFn)>,
}

impl Rules {
    pub fn new(plain: &'static Behaviour, player: &'static Behaviour) -> Self {
        let actions = support::names(Kind::Action, Status::Supported).map(|name| (name, None));
        Self {
            player,
            rides: Rides::default(),
            follow: |_, _| {},
            plain,
            behaviours: Vec::new(),
            actions: actions.collect(),
            things: Vec::new(),
        }
    }

    /// Gives an action, such as `A_Chase`, its function.
    pub fn action(&mut self, name: &str, run: ActionFn) {
        let entry = self.actions.iter_mut().find(|entry| entry.0.eq_ignore_ascii_case(name));
        let entry = entry.unwrap_or_else(|| panic!("SRB2 has no {name}"));
        assert!(entry.1.replace(run).is_none(), "{name} has two functions");
    }

    /// Gives some stock types their behaviour.
    pub fn behaviour(&mut self, kinds: &[TypeId], behaviour: &'static Behaviour) {
        for kind in kinds {
            self.behaviours.resize(self.behaviours.len().max(kind.index() + 1), None);
            let earlier = self.behaviours[kind.index()].replace(behaviour);
            assert!(earlier.is_none(), "{kind:?} has two behaviours");
        }
    }

    /// Has the things with an editor number spawned by a function, in place of one object each.
    pub fn thing(&mut self, number: u16, spawn: ThingFn) {
        self.things.push((number, spawn));
    }

    pub fn thing_spawner(&self, number: u16) -> Option<ThingFn> {
        self.things.iter().find(|entry| entry.0 == number).map(|entry| entry.1)
    }

    #[inline]
    pub fn behaviour_of(&self, kind: TypeId) -> &'static Behaviour {
        self.behaviours.get(kind.index()).copied().flatten().unwrap_or(self.plain)
    }

    pub fn action_at(&self, place: u32) -> ActionFn {
        self.actions[place as usize].1.unwrap_or(|_, _, _| {})
    }

    #[cfg(test)]
    pub fn actions_without_functions(&self) -> Vec<&'static str> {
        self.actions.iter().filter(|entry| entry.1.is_none()).map(|entry| entry.0).collect()
    }
}
