//! Each inner loop set to work on one column, for the benchmarks. This is not a stable interface.

use std::hint::black_box;

use engine_core::graphics::Picture;
use engine_core::render::{Falloff, Gradient, Shade};

use crate::kernels::{
    self, Kernels, Perspective, PerspectiveOptions, PlaneRay, Rows, Source, TextureColumn,
};
use crate::surface::{BlendOp, Mapping};

/// The pixels that each drill makes.
pub const ROWS: usize = 512;

/// Hands every drill to `time`, with its name.
pub fn each(mut time: impl FnMut(&str, &mut dyn FnMut())) {
    let picture = Picture::from_fn(128, 128, |x, y| (x * 37 + y * 11) as u8);
    let light = black_box([std::array::from_fn(|index| index as u8); 32]);
    let down = |base, per_y| Gradient { per_x: 0.0, per_y, base };
    let floor = Mapping::new(&picture, down(1e-3, 2e-5), down(0.7, 1e-4), down(0.6, -1e-4));
    let floor = black_box(Perspective::new(&floor, 0.0, 0, [0.0; 2]));
    let fade = (Shade { darkness: 20, colormap: None }, Falloff::Stepped);
    let (mut pixels, mut buffer, mut samples) = ([0; ROWS], [0; 2 * ROWS], [0; ROWS]);
    let ready_lit = black_box(vec![0; 1 << 16]);

    let (under_eye, per_depth) = ([5.0, -9.0], [0.6, 0.8]);
    let ray = black_box(PlaneRay {
        under_eye,
        per_depth,
        per_wave: [0.0; 2],
        size: [128; 2],
        stride: 128,
    });
    let depths: [f32; ROWS] = std::array::from_fn(|row| 3e4 / (row as f32 + 30.0));
    let rows = Rows { depths: &depths, lights: &[0; ROWS] };

    for (form, kernels) in [("plain", Kernels::Plain), ("vector", Kernels::fastest())] {
        let walls = [("near_wall", 0.25), ("middle_wall", 1.5), ("far_wall", 3.0)];
        let sources = [("", Source::Light(&light[0])), ("_ready_lit", Source::Lit(&ready_lit))];
        for (name, texels_per_pixel) in walls {
            let column =
                black_box(TextureColumn::new(&picture, 0.5, 0.0, texels_per_pixel / 128.0));
            for (suffix, source) in sources {
                time(&format!("{name}{suffix}/{form}"), &mut || {
                    kernels.column(black_box(&mut pixels), &column, source, &mut buffer);
                });
            }
        }
        time(&format!("ray/{form}"), &mut || {
            kernels.plane_texels(black_box(&mut samples), ray, rows, None)
        });
        for (name, fade) in [("locate", None), ("locate_and_light", Some(fade))] {
            time(&format!("{name}/{form}"), &mut || {
                kernels.perspective_texels(
                    black_box(&mut samples),
                    floor,
                    PerspectiveOptions { waves: None, fade },
                );
            });
        }
    }

    let blend = Box::new([light[0]; 256]);
    for (name, mixing) in [
        ("opaque", (BlendOp::Replace, false)),
        ("masked", (BlendOp::Replace, true)),
        ("blended", (BlendOp::Blend(black_box(&blend)), false)),
    ] {
        time(&format!("composite/{name}"), &mut || {
            let texel = |sample| kernels::texel_of(sample, picture.pixels());
            let lit = |sample, colour| kernels::apply_light(sample, &light, colour);
            kernels::composite(black_box(&mut pixels), &samples, mixing, texel, lit);
        });
    }
}
