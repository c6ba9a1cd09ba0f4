//! The views that the debugging switches turn on.

use crate::batch::Stroke;
use crate::canvas::Strip;
use crate::job::Job;
use crate::paint::Look;

/// Colours that are told apart at a glance, from cool to hot.
const SCALE: [[u8; 3]; 6] =
    [[0, 0, 160], [0, 190, 0], [255, 255, 0], [255, 140, 0], [255, 0, 0], [255; 3]];

pub fn start_strip(job: &Job, strip: &mut Strip) {
    if job.switches.overdraw {
        (0..strip.width()).for_each(|x| strip.column(x).fill(0));
    }
}

#[cold]
pub fn draw(job: &Job, strip: &mut Strip, look: &Look, stroke: &Stroke) {
    let (x, pixels) = (stroke.screen_x(strip), stroke.pixels(strip));
    match look {
        Look::Outside | Look::Portal(_) => {}
        _ if job.switches.overdraw => {
            pixels.iter_mut().for_each(|count| *count = count.saturating_add(1))
        }
        Look::Void | Look::Sky => pixels.fill(job.colours.nearest(SCALE[0])),
        Look::Textured(texturing) => {
            let white = usize::from(job.colours.nearest([255; 3]));
            for (y, pixel) in (stroke.rows.top..).zip(pixels) {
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
