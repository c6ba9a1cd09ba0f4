//! The tables by which a rule calls one that is built on it. With the hooks, they are the only
//! way back up.

use std::collections::HashMap;
use std::fmt::Debug;
use std::rc::Rc;

use engine_core::level::{LineId, SectorId};
use engine_core::world::{ObjectId, PlayerId};

use super::{Game, Rules};
use crate::definitions::CallbackId;
use crate::state::thinkers::executors::Cause;

pub(crate) struct Tables {
    pub rules: &'static Rules,
    pub set_power: fn(&mut Game, PlayerId, usize, u16),
    /// Gives a player the effects of a sector that they have touched.
    pub touch_sector: fn(&mut Game, PlayerId, SectorId),
    pub script_action: fn(&mut Game, CallbackId, ObjectId, [i32; 2]),
}

/// What a line does, with its arguments understood.
pub(crate) trait Special: Debug {
    fn run(&self, game: &mut Game, cause: Cause);
}

/// What each line of a level does. It is parsed as the level starts, and after that only for a
/// line whose arguments an executor edits.
pub(crate) type ParsedSpecials = Rc<HashMap<LineId, Rc<dyn Special>>>;
