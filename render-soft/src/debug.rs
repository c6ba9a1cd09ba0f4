//! Switches that show what the renderer decides.

use engine_core::render::Switch;

use crate::canvas::Strip;
use crate::clip::Span;
use crate::draw::Loops;
use crate::job::Job;
use crate::paint::Look;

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

/// Colours that are told apart at a glance, from cool to hot.
const SCALE: [[u8; 3]; 6] =
    [[0, 0, 160], [0, 190, 0], [255, 255, 0], [255, 140, 0], [255, 0, 0], [255; 3]];

#[derive(Clone, Copy, Default)]
pub struct Switches {
    overdraw: bool,
    bands: bool,
    strips: bool,
    plain: bool,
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

    pub fn loops(self) -> Loops {
        if self.plain { Loops::Plain } else { Loops::fastest() }
    }

    /// Whether runs go to [`draw`] instead of being textured.
    #[inline]
    pub fn replaces_colours(self) -> bool {
        self.overdraw | self.bands
    }
}

pub fn start_strip(job: &Job, strip: &mut Strip) {
    if job.switches.overdraw {
        (0..strip.width()).for_each(|x| strip.column(x).fill(0));
    }
}

#[cold]
pub fn draw(job: &Job, column: &mut [u8], x: f64, rows: Span, look: &Look) {
    let pixels = &mut column[rows.rows()];
    match look {
        Look::Outside | Look::Portal(_) => {}
        _ if job.switches.overdraw => {
            pixels.iter_mut().for_each(|count| *count = count.saturating_add(1))
        }
        Look::Void | Look::Sky => pixels.fill(job.colours.nearest(SCALE[0])),
        Look::Textured(texturing) => {
            let white = usize::from(job.colours.nearest([255; 3]));
            for (y, pixel) in (rows.top..).zip(pixels) {
                let row = texturing.light.row(texturing.mapping.nearness.at(x, y.into()) as f32);
                *pixel = texturing.table[usize::from(row)][white];
            }
        }
    }
}

pub fn finish_strip(job: &Job, strip: &mut Strip, thread: usize) {
    if !(job.switches.overdraw || job.switches.strips) {
        return;
    }
    let scale = SCALE.map(|colour| job.colours.nearest(colour));
    for x in 0..strip.width() {
        let is_edge = x == 0 || x == strip.width() - 1;
        let column = strip.column(x);
        if job.switches.strips && is_edge {
            column.fill(scale[(thread + 1) % scale.len()]);
        } else if job.switches.overdraw {
            for count in column {
                *count = scale[usize::from(*count).clamp(1, scale.len()) - 1];
            }
        }
    }
}
