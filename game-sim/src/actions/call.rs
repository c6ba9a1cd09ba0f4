//! Calling one action from another rule, in a way that lets a script replace it.

use std::collections::HashMap;
use std::sync::LazyLock;

use engine_core::table::Id;
use engine_core::world::ObjectId;

use crate::Game;
use crate::content::support::{self, Kind, Status};
use crate::definitions::ActionId;

/// The stock actions are numbered in the support list's order.
static STOCK: LazyLock<HashMap<&str, ActionId>> = LazyLock::new(|| {
    let names = support::names(Kind::Action, Status::Supported);
    names.zip((0..).map(ActionId::from_index)).collect()
});

/// The stock action with exactly this name, such as `A_Pain`.
pub(crate) fn stock(name: &str) -> Option<ActionId> {
    debug_assert!(STOCK.contains_key(name), "SRB2 has no {name}");
    STOCK.get(name).copied()
}

/// Runs the [`stock`] action with this name, or a script's replacement for it. Says whether the
/// object is there afterwards; if it is gone already, nothing runs.
#[doc(alias = "LUA_CallAction")]
pub(crate) fn call(game: &mut Game, name: &str, id: ObjectId, args: [i32; 2]) -> bool {
    call_stock(game, stock(name), id, args)
}

/// [`call`] with the name looked up already, for a rule that thousands of objects run in a tic.
#[inline]
pub(crate) fn call_stock(
    game: &mut Game,
    action: Option<ActionId>,
    id: ObjectId,
    args: [i32; 2],
) -> bool {
    let action = action.and_then(|action| game.action_code(action));
    if let Some(action) = action.filter(|_| game.world.contains(id)) {
        game.run_action(action, id, args);
    }
    game.world.contains(id)
}
