//! Each inner loop on its own, for the benchmarks. This is not a stable interface.

use std::hint::black_box;

use engine_core::graphics::Picture;
use engine_core::render::{Falloff, Gradient, Shade, Size};

use crate::batch::ColumnRun;
use crate::canvas::{Canvas, STRIP_WIDTH};
use crate::clip::Span;
use crate::kernels::{
    BLOCK, Kernels, LitTexels, PaddedColumn, Perspective, Plane, PlaneRows, RunPixels, SampleLight,
    TexelQuads, TextureColumn,
};
use crate::shade::draw_lit;
use crate::surface::{BlendOp, Light, Mapping, SurfaceId};

/// The pixels that each loop makes.
pub const ROWS: usize = 512;

/// Hands every loop to `time`, with its name.
pub fn each(mut time: impl FnMut(&str, &mut dyn FnMut())) {
    let picture = Picture::from_fn(128, 128, |x, y| (x * 37 + y * 11) as u8);
    let texels = black_box(vec![1; LitTexels::CAPACITY + size_of::<PaddedColumn>()]);
    let (mut pixels, mut samples) = ([0; ROWS + BLOCK], [0; ROWS + BLOCK]);

    let down = |base, per_y| Gradient { per_x: 0.0, per_y, base };
    let u = Gradient { per_x: 1e-3, ..down(0.7, 1e-4) };
    let floor = black_box(Mapping::new(&picture, down(4e-3, 2e-5), u, down(0.6, -1e-4)));
    let (shade, span) = (Shade { darkness: 20, colormap: None }, Span::new(0, ROWS as i32));
    let plane = Plane::new(&floor, Light::Row(0), (0, span), None);
    let runs = [ColumnRun { x: 0, rows: span, surface: SurfaceId(0) }];
    let (mut rows, mut quads) = (PlaneRows::default(), TexelQuads::default());
    let mut canvas = Canvas::default();
    canvas.resize(Size::new(STRIP_WIDTH as u32, BLOCK as u32));
    let mut strip = canvas.strips().next().expect("it is one strip wide");

    for (form, kernels) in [("plain", Kernels::Plain), ("vector", Kernels::fastest())] {
        let mut time = |name, kernel: &mut dyn FnMut()| time(&format!("{name}/{form}"), kernel);
        for (name, step) in [("near_wall", 0.25), ("middle_wall", 1.5), ("far_wall", 5.0)] {
            let column = black_box(TextureColumn::new(&picture, 0.5, 0.0, step / 128.0));
            let texels = texels.first_chunk().expect("it is padded");
            time(name, &mut || {
                kernels.column(RunPixels::new(black_box(&mut pixels), ROWS), column, texels);
            });
        }

        kernels.plane_rows(&mut rows, &plane);
        time("plane_rows", &mut || kernels.plane_rows(black_box(&mut rows), &plane));
        time("far_plane", &mut || {
            kernels.plane_samples((&runs, span), &rows, &mut samples, |_, samples| {
                draw_lit(black_box(&mut pixels[..ROWS]), samples, &texels, BlendOp::Replace);
            });
        });
        time("magnified_plane", &mut || {
            let area = (0..(ROWS / BLOCK) as u32, 0);
            kernels.magnify(black_box(&mut strip), area, (&rows, &texels), &mut quads);
        });

        let mut slope = Perspective::new(&floor, [0.0; 2], None);
        let fading = SampleLight::Rows(shade, Falloff::Stepped);
        for (name, light) in [("slope", SampleLight::Constant(0)), ("fading_slope", fading)] {
            slope.light = light;
            time(name, &mut || {
                kernels.perspective_samples(black_box(&mut samples[..ROWS]), &slope)
            });
        }
        time("refraction", &mut || {
            kernels.refract(RunPixels::new(black_box(&mut pixels), ROWS), &texels, &texels);
        });
    }
}
