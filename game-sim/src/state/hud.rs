//! What scripts have done to the HUD.

use std::collections::BTreeSet;
use std::hash::Hash;

use engine_core::world::Random;

pub(crate) const ITEM_COUNT: usize = 21;

const TOP_LEFT: i32 = 1 << 24 | 1 << 26;

const BOTTOM_LEFT: i32 = 1 << 25 | 1 << 26;

const BOTTOM_RIGHT: i32 = 1 << 25 | 1 << 27;

/// Where SRB2 puts each part of its HUD, by `HUD_` number: x, y and flags. Mods place their own
/// by these.
#[rustfmt::skip]
const LAYOUT: [[i32; 3]; ITEM_COUNT] = [
    [16, 176, BOTTOM_LEFT], [16, 176, BOTTOM_LEFT],
    [16, 42, TOP_LEFT], [96, 42, TOP_LEFT], [120, 42, TOP_LEFT],
    [16, 10, TOP_LEFT], [120, 10, TOP_LEFT],
    [16, 26, TOP_LEFT], [72, 26, TOP_LEFT], [72, 26, TOP_LEFT],
    [96, 26, TOP_LEFT], [96, 26, TOP_LEFT], [120, 26, TOP_LEFT],
    [0, 56, TOP_LEFT], [110, 93, 0], [160, 93, 0], [124, 160, 0], [168, 176, 0], [130, 93, 0],
    [152, 168, 0], [288, 176, BOTTOM_RIGHT],
];

#[derive(Clone, Hash)]
pub(crate) struct Hud {
    /// The names of the built-in parts that are switched off.
    pub hidden: BTreeSet<&'static str>,
    pub layout: [[i32; 3]; ITEM_COUNT],
    /// Separate from the game's, since frames are not drawn in step with it.
    pub random: Random,
}

impl Default for Hud {
    fn default() -> Self {
        Self { hidden: BTreeSet::new(), layout: LAYOUT, random: Random::default() }
    }
}
