//! What a tic or a frame works with. None of it affects a later tic, so no snapshot has it.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use engine_core::render::{Overlay, Size};
use engine_core::world::ObjectId;

use super::events::Event;
use crate::definitions::CallbackId;
use crate::lua::Value;
use crate::motion::Motion;

#[derive(Default)]
pub(crate) struct Scratch {
    pub events: Vec<Event>,
    pub motion: Motion,
    pub chain: Chain,
    /// How many objects this tic's searches have looked at.
    pub searched: Cell<usize>,
    /// The objects whose removal hooks are running.
    pub being_removed: Vec<ObjectId>,
    pub calls: Calls,
    /// What HUD hooks are drawing on, while they are.
    pub canvas: Option<Canvas>,
    /// What they drew last on each screen, and in which tic.
    pub drawn: HashMap<&'static str, (Canvas, u64)>,
}

impl Scratch {
    /// A tic has its own limits on work, and so has all that is done between two.
    pub fn reset_counts(&mut self) {
        (self.searched, self.calls.refused_spawns) = Default::default();
    }
}

/// The actions that one action has set off.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chain {
    pub depth: u32,
    pub length: u32,
}

impl Chain {
    pub fn is_running(self) -> bool {
        self.depth > 0
    }
}

/// The calls of scripts that are in progress, and what is noted about them.
#[derive(Default)]
pub(crate) struct Calls {
    pub nesting: u32,
    /// The place in the load order of the file whose scripts are loading.
    pub loading: Option<usize>,
    /// Set while hooks run that depend on the machine, and so must not change the game.
    pub are_local: bool,
    /// The actions in progress that scripts have defined, innermost last.
    pub actions: Vec<CallbackId>,
    /// The arguments of the hooks in progress, which must not be collected.
    pub held: Vec<Value>,
    /// How many objects scripts have asked for in this tic, although the level is full.
    pub refused_spawns: u32,
    /// The errors of functions that are not kept, so that each is reported once.
    pub reported: HashSet<String>,
    /// The tic that the trace last gave a heading.
    pub traced_tic: Option<u64>,
    /// For each callback: its calls, and their time without that of the hooks that they set off.
    pub profile: Vec<(u64, Duration)>,
    /// The time taken by the calls inside the one being profiled.
    pub inner_time: Duration,
}

pub(crate) struct Canvas {
    pub size: Size,
    pub overlay: Overlay,
}
