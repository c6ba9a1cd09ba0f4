//! The scripts' heap, and what they have registered with the engine.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::rc::Rc;

use engine_core::table::Id;
use engine_core::world::{ObjectId, PlayerId, TypeId};
use strum::EnumCount;

use super::console::Console;
use super::devices::Devices;
use super::files::ScriptFiles;
use super::hud::Hud;
use crate::content::hooks::Hook;
use crate::definitions::{Action, ActionId, CallbackId};
use crate::lua::{Handle, Lua, TableId, Value};

#[derive(Clone, Default, Hash)]
pub(crate) struct ScriptState {
    pub lua: Lua,
    pub tables: ApiTables,
    /// The fields that scripts have added to objects, players and types.
    pub added_fields: BTreeMap<Handle, TableId>,
    /// These change only while files load, or nearly, so snapshots share them.
    pub callbacks: Rc<Vec<Callback>>,
    pub hooks: Rc<HookTable>,
    /// The files that have run away, whose functions are never called again.
    pub stopped: BTreeSet<Rc<str>>,
    pub errors: u64,
    pub console: Console,
    pub hud: Hud,
    pub devices: Devices,
    pub files: ScriptFiles,
    pub teams: Teams,
    /// The skin colours in the order of a menu, if a script has changed that.
    pub colour_order: Rc<Vec<u16>>,
    /// The player whose view is shown.
    pub display_player: PlayerId,
    /// How many levels have started.
    pub levels: u32,
    /// Whether a game has begun. Its players are there for the first `MapChange`, before any level.
    pub has_players: bool,
    /// Whether a HUD or `PlayerCmd` hook has run. When those run depends on the machine.
    pub has_run_local_hooks: bool,
}

impl ScriptState {
    #[inline]
    pub fn has_level(&self) -> bool {
        self.levels > 0
    }

    /// Whether the heap has the API. It gets that only once there is a script to run.
    pub fn is_installed(&self) -> bool {
        !self.tables.members.is_empty()
    }
}

/// What scripts have done for the red team, and for the blue.
#[derive(Clone, Default, Hash)]
pub(crate) struct Teams {
    pub scores: [i32; 2],
    /// The flag that was dropped last.
    pub flags: [Option<ObjectId>; 2],
}

/// The engine's own tables in the heap.
#[derive(Clone, Default, Hash)]
pub(crate) struct ApiTables {
    /// For each class of handle: the number of each field, or else a method, by name.
    pub members: Vec<TableId>,
    /// The functions that HUD hooks draw with.
    pub drawer: TableId,
    /// The action that each function has been made.
    pub actions: TableId,
    /// Actions with lower numbers are SRB2's own. Scripts see them as handles, even once replaced.
    pub stock_actions: usize,
}

/// A function that a script has given to the engine.
#[derive(Clone, Hash)]
pub(crate) struct Callback {
    /// It is nil once its file has been stopped.
    pub function: Value,
    /// The hook, action or command that it is for.
    pub purpose: Rc<str>,
    pub file: Rc<str>,
    pub line: u32,
    /// Only its first error is reported.
    pub has_failed: bool,
    /// If it is an action: which, and what that was before.
    pub action: Option<(ActionId, Option<Action>)>,
}

#[derive(Clone, Hash)]
pub(crate) struct HookTable {
    lists: [HookList; Hook::COUNT],
    /// The `LinedefExecute` hooks, by their names in upper case.
    pub executors: BTreeMap<String, Vec<CallbackId>>,
    /// The `BotAI` hooks, by the name of their skin. Those for every skin have an empty one.
    pub bots: BTreeMap<String, Vec<CallbackId>>,
    /// The `ShouldJingleContinue` hooks, by the name of their music. Those for all have an empty one.
    pub jingles: BTreeMap<String, Vec<CallbackId>>,
    /// The `HUD` hooks, by the name of their screen.
    pub screens: BTreeMap<String, Vec<CallbackId>>,
}

#[derive(Clone, Default, Hash)]
struct HookList {
    for_all: Vec<CallbackId>,
    by_type: Vec<Vec<CallbackId>>,
}

impl Default for HookTable {
    fn default() -> Self {
        let lists = std::array::from_fn(|_| HookList::default());
        let (executors, bots, jingles, screens) = Default::default();
        Self { lists, executors, bots, jingles, screens }
    }
}

impl HookTable {
    pub fn add(&mut self, hook: Hook, kind: Option<TypeId>, callback: CallbackId) {
        let list = &mut self.lists[hook as usize];
        let Some(kind) = kind else { return list.for_all.push(callback) };
        list.by_type.resize_with(list.by_type.len().max(kind.index() + 1), Vec::new);
        list.by_type[kind.index()].push(callback);
    }

    /// Whether a hook has a function, for any type.
    pub fn has(&self, hook: Hook) -> bool {
        let list = &self.lists[hook as usize];
        !list.for_all.is_empty() || !list.by_type.is_empty()
    }

    /// Those for every type, and those for one.
    #[inline]
    pub fn callbacks(&self, hook: Hook, kind: Option<TypeId>) -> [&[CallbackId]; 2] {
        let list = &self.lists[hook as usize];
        let typed = kind.and_then(|kind| list.by_type.get(kind.index()));
        [&list.for_all, typed.map_or(&[], Vec::as_slice)]
    }
}
