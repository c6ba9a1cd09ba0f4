//! Which version of an action runs, when scripts have replaced it.

use engine_core::table::Id;

use super::Game;
use crate::definitions::{Action, ActionId};

impl Game {
    /// An action's code. From inside the replacement of a stock one, that is the version before.
    #[inline]
    pub(crate) fn action_code(&self, action: ActionId) -> Option<Action> {
        let is_stock = || action.index() < self.scripts.tables.stock_actions;
        match self.running_replacement() {
            Some((running, before)) if running == action && is_stock() => before,
            _ => self.definitions.actions[action],
        }
    }

    /// The innermost running action that a script has defined, and what that has replaced.
    #[inline]
    pub(crate) fn running_replacement(&self) -> Option<(ActionId, Option<Action>)> {
        self.scripts.callbacks[self.scratch.calls.actions.last()?.index()].action
    }
}
