//! The views that the debugging switches turn on.

use crate::batch::ColumnRun;
use crate::canvas::Strip;
use crate::frame_context::FrameContext;
use crate::surface::Material;

/// Colours that are told apart at a glance, from cool to hot.
const SCALE: [[u8; 3]; 6] =
    [[0, 0, 160], [0, 190, 0], [255, 255, 0], [255, 140, 0], [255, 0, 0], [255; 3]];

pub fn start_strip(frame: &FrameContext, strip: &mut Strip) {
    if frame.switches.overdraw {
        (0..strip.width()).for_each(|x| strip.column(x).fill(0));
    }
}

#[cold]
pub fn draw(frame: &FrameContext, strip: &mut Strip, material: &Material, run: &ColumnRun) {
    let (x, pixels) = (run.screen_x(strip), run.pixels(strip));
    match material {
        Material::Outside | Material::Portal(_) => {}
        _ if frame.switches.overdraw => {
            pixels.iter_mut().for_each(|count| *count = count.saturating_add(1))
        }
        Material::Void | Material::Sky => pixels.fill(frame.colours.nearest(SCALE[0])),
        Material::Textured(texturing) => {
            let white = usize::from(frame.colours.nearest([255; 3]));
            for (y, pixel) in (run.rows.top..).zip(pixels) {
                let row =
                    texturing.light.row(texturing.mapping.inverse_depth.at(x, y.into()) as f32);
                *pixel = texturing.table[usize::from(row)][white];
            }
        }
    }
}

pub fn finish_strip(frame: &FrameContext, strip: &mut Strip, thread: usize) {
    if !(frame.switches.overdraw || frame.switches.strips) {
        return;
    }
    let scale = SCALE.map(|colour| frame.colours.nearest(colour));
    for x in 0..strip.width() {
        let is_edge = x == 0 || x == strip.width() - 1;
        let column = strip.column(x);
        if frame.switches.strips && is_edge {
            column.fill(scale[(thread + 1) % scale.len()]);
        } else if frame.switches.overdraw {
            for count in column {
                *count = scale[usize::from(*count).clamp(1, scale.len()) - 1];
            }
        }
    }
}
