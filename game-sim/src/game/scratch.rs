//! What a tic or a frame works with. None of it affects a later tic, so no snapshot has it.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::time::Duration;

use engine_core::graphics::{RemapId, TranslationId};
use engine_core::render::{Overlay, Size};
use engine_core::world::ObjectId;

use super::events::{Event, Request};
use super::log::StoredFile;
use crate::definitions::CallbackId;
use crate::lua::Value;
use crate::motion::Motion;

#[derive(Default)]
pub(crate) struct Scratch {
    pub events: Vec<Event>,
    /// The sounds of HUD and input hooks, which run between tics. They are the next tic's first events.
    pub early_sounds: Vec<Event>,
    pub motion: Motion,
    pub chain: Chain,
    /// How many objects this tic's searches have looked at.
    pub searched: Cell<usize>,
    /// How many spawns have been refused in this tic, for want of room.
    pub failed_spawns: u32,
    /// How many strides this tic's moves have taken before their last.
    pub strides: u32,
    /// The objects whose removal hooks are running.
    pub being_removed: Vec<ObjectId>,
    pub calls: Calls,
    /// What scripts have asked of the program, and it has not yet taken.
    pub requests: Vec<Request>,
    /// Each file that a script has asked for, as it was when it first did.
    pub files_found: BTreeMap<String, StoredFile>,
    /// The names of the files that have changed since the program last took them.
    pub files_written: BTreeSet<String>,
    /// Whether a script has looked at the mouse or a stick.
    pub has_read_motion: bool,
    /// What HUD hooks are drawing on, while they are.
    pub canvas: Option<Drawing>,
    /// What they drew last on each screen.
    pub drawn: HashMap<&'static str, DrawnScreen>,
    pub recolourings: RefCell<HashMap<RecolouringKey, RemapId, foldhash::fast::FixedState>>,
}

impl Scratch {
    /// A tic has its own limits on work, and so has all that is done between two.
    pub fn reset_counts(&mut self) {
        (self.searched, self.failed_spawns, self.strides) = Default::default();
        self.calls.refused_spawns = 0;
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

/// The assets' identity and the palette; a skin or `TC_` number; a ramp; and a translation.
type RecolouringKey = ((u64, Option<u16>), i32, Option<[u8; 16]>, Option<TranslationId>);

pub(crate) struct DrawnScreen {
    /// The size, the tic, and a hash of what the hooks were told.
    pub made_for: (Size, u64, u64),
    pub overlay: Overlay,
    /// Whether a hook returned true.
    pub is_replaced: bool,
}

pub(crate) struct Drawing {
    /// In tenths.
    pub hud_opacity: u8,
    /// The pixels of the quads, added up.
    pub painted: i64,
    pub size: Size,
    pub overlay: Overlay,
}
