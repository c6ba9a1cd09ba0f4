//! What scripts have done to the HUD.

use std::collections::BTreeSet;
use std::hash::Hash;

use engine_core::world::Random;

#[derive(Clone, Default, Hash)]
pub(crate) struct Hud {
    /// The names of the built-in parts that are switched off.
    pub hidden: BTreeSet<&'static str>,
    /// Separate from the game's, since frames are not drawn in step with it.
    pub random: Random,
}
