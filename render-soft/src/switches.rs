//! Switches that show what the renderer decides.

use engine_core::render::Switch;

use crate::kernels::Kernels;

const OVERDRAW: &str = "soft_overdraw";
const BANDS: &str = "soft_bands";
const STRIPS: &str = "soft_strips";
const PLAIN: &str = "soft_plain";

pub const SWITCHES: &[Switch] = &[
    Switch {
        name: OVERDRAW,
        help: "Colour pixels by how often they are drawn: blue once, then green, yellow, orange, red",
    },
    Switch { name: BANDS, help: "Leave out textures, to show only the light and its bands" },
    Switch { name: STRIPS, help: "Outline each strip in the colour of the thread that drew it" },
    Switch { name: PLAIN, help: "Use the plain inner loops instead of the vector ones" },
];

#[derive(Clone, Copy, Default)]
pub struct Switches {
    pub overdraw: bool,
    bands: bool,
    pub strips: bool,
    plain: bool,
    /// Set for one picture by `Renderer::count`.
    pub counts: bool,
}

impl Switches {
    pub fn set(&mut self, name: &str, on: bool) {
        match name {
            OVERDRAW => self.overdraw = on,
            BANDS => self.bands = on,
            STRIPS => self.strips = on,
            PLAIN => self.plain = on,
            _ => {}
        }
    }

    pub fn kernels(self) -> Kernels {
        if self.plain { Kernels::Plain } else { Kernels::fastest() }
    }

    /// Whether anything but drawing is done with runs.
    #[inline]
    pub fn inspects_runs(self) -> bool {
        self.replaces_colours() | self.counts
    }

    /// Whether runs get a debugging colour instead of their texture.
    #[inline]
    pub fn replaces_colours(self) -> bool {
        self.overdraw | self.bands
    }
}
