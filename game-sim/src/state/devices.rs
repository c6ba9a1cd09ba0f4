//! The keyboard, mouse and pad, as scripts see them.

use std::collections::BTreeSet;

use super::Input;

/// How many controls (`GC_`) there are.
pub(crate) const CONTROL_COUNT: usize = 43;

/// Where the mouse and the sticks are in a tic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Motion {
    /// How far the mouse has moved, right and up.
    pub mouse: [i32; 2],
    /// The pointer's place, in pixels from the top left corner.
    pub pointer: [i32; 2],
    /// The sticks, from -1023 to 1023, right and down: turning, moving, looking and strafing.
    pub sticks: [i32; 4],
}

#[derive(Clone, Hash)]
pub(crate) struct Devices {
    /// The keys that are held, by SRB2's numbers.
    pub keys: BTreeSet<i32>,
    /// The two keys of each control.
    pub controls: [[u16; 2]; CONTROL_COUNT],
    pub motion: Motion,
    /// This tic's input, before any script has changed it.
    pub input: Input,
    /// Whether a script has asked for a free pointer.
    pub frees_mouse: bool,
}

impl Default for Devices {
    fn default() -> Self {
        let (keys, motion, input) = Default::default();
        Self { keys, controls: [[0; 2]; CONTROL_COUNT], motion, input, frees_mouse: false }
    }
}
