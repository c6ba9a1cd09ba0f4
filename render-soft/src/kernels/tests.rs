//! Each vector loop gives the same bytes as its plain twin, on every instruction set here.

use engine_core::graphics::Picture;
use engine_core::render::{Falloff, Gradient, Shade, Size};
use proptest::prelude::*;

use super::*;
use crate::surface::{Light, Mapping};

fn vector_forms() -> Vec<Kernels> {
    let best = Level::new();
    let mut levels = vec![Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels.into_iter().map(Kernels::Vector).collect()
}

fn assert_twins<T: PartialEq + std::fmt::Debug>(run: impl Fn(Kernels) -> T) {
    for kernels in vector_forms() {
        assert_eq!(run(kernels), run(Kernels::Plain), "{}", kernels.name());
    }
}

fn picture(width: u16, height: u16) -> Picture {
    Picture::from_fn(width, height, |x, y| (x * 37 + y) as u8)
}

#[test]
fn a_column_wraps_in_both_directions() {
    let (picture, light) = (picture(3, 5), std::array::from_fn(|index| index as u8));
    let mut pixels = [0; 6];

    Kernels::Plain.column(
        &mut pixels,
        &TextureColumn::new(&picture, -0.9, -0.3, 0.2),
        Source::Light(&light),
        &mut [],
    );

    assert_eq!(pixels, [3, 4, 0, 1, 2, 3]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn columns_agree_wherever_their_colours_come_from(
        height in prop_oneof![1..4_u16, 1..300_u16],
        length in 1..700_usize,
        v in -9.0..9.0,
        step in prop_oneof![0.0..2.1, Just(1.0), Just(2.0), -9.0..9.0],
    ) {
        let (picture, light) = (picture(9, height), std::array::from_fn(|index| !(index as u8)));
        let column = TextureColumn::new(&picture, v * 7.0, v, step / f64::from(height));
        let texels = picture.column(column.column as u16).iter().cycle();
        let lit = Vec::from_iter(texels.take(usize::from(height) + WINDOW).map(|texel| !texel));
        let draw = |kernels: Kernels, source| {
            let (mut pixels, mut buffer) = (vec![0; length], vec![0; MAX_TEXELS_PER_PIXEL * length + PADDING]);
            kernels.column(&mut pixels, &column, source, &mut buffer);
            pixels
        };

        let sources = [Source::Unlit, Source::Light(&light), Source::Lit(&lit)];
        for source in sources {
            assert_twins(|kernels| draw(kernels, source));
        }
        let [unlit, lit_now, lit_before] = sources.map(|source| draw(Kernels::Plain, source));
        prop_assert_eq!(&lit_now, &lit_before);
        prop_assert_eq!(lit_now, Vec::from_iter(unlit.iter().map(|texel| !texel)));
    }

    #[test]
    fn perspectives_agree(
        size in (1..300_u16, 1..300_u16),
        inverse_depth in (-0.001..0.02, -1e-4..1e-4),
        [u, v] in [[-9.0..9.0, -0.01..0.01], [-9.0..9.0, -0.01..0.01]],
        ripples: bool,
        fades: bool,
        darkness in 0..63_u8,
    ) {
        let picture = picture(size.0, size.1);
        let down = |[base, per_y]: [f64; 2]| Gradient { per_x: 0.0, per_y, base };
        let mapping = Mapping::new(&picture, down(inverse_depth.into()), down(u), down(v));
        let perspective = Perspective::new(&mapping, 0.0, 0, [0.01, -0.02]);
        let waves: Vec<f32> = (0..320).map(|row| (row as f32).sin() * 9.0).collect();
        assert_twins(|kernels| {
            [Falloff::Stepped, Falloff::Smooth { reach: 1219.0 }].map(|falloff| {
                let mut samples = [0; 320];
                let fade = fades.then_some((Shade { darkness, colormap: None }, falloff));
                kernels.perspective_texels(&mut samples, perspective, PerspectiveOptions { waves: ripples.then_some(&waves), fade });
                samples
            })
        });
    }

    #[test]
    fn level_flats_agree(
        size in [0..10_u32, 0..10_u32],
        (horizon, inverse_depth_per_row) in (-300.0..600.0_f32, -1e-3..1e-3_f32),
        (under_eye, per_depth) in ([-500.0..500.0_f32, -500.0..500.0_f32], [-2.0..2.0_f32, -2.0..2.0_f32]),
        ripples: bool,
        darkness in 0..63_u8,
    ) {
        let light = Light::fading(Shade { darkness, colormap: None }, Falloff::Stepped);
        let flat = PlaneDepth { horizon, inverse_depth_per_row, light };
        let ray = PlaneRay { under_eye, per_depth, per_wave: [0.6, -0.8], size: size.map(|bits| 1 << bits), stride: 600 };
        let waves: Vec<f32> = (0..320).map(|row| (row as f32).sin() * 9.0).collect();
        assert_twins(|kernels| {
            let (mut depths, mut lights, mut samples) = ([0.0; 320], [0; 320], [0; 320]);
            kernels.plane_rows(&mut depths, &mut lights, 48, flat);
            let rows = Rows { depths: &depths, lights: &lights };
            kernels.plane_texels(&mut samples, ray, rows, ripples.then_some(&waves));
            samples
        });
    }

    #[test]
    fn conversions_agree(width in 1..2400_u32, height in 1..40_u32) {
        let mut palette = WindowPalette::default();
        palette.set(&std::array::from_fn(|index| [1, 3, 7].map(|step| (index * step) as u8)));
        let mut canvas = Canvas::default();
        canvas.resize(Size::new(width, height));
        for mut strip in canvas.strips() {
            for x in 0..strip.width() {
                let first = (strip.left + x) * 7;
                (first..).zip(strip.column(x)).for_each(|(index, pixel)| *pixel = index as u8);
            }
        }
        assert_twins(|kernels| {
            let mut rows = vec![0; canvas.size().area()];
            kernels.convert(&mut rows, 0, &canvas, &palette);
            rows
        });
    }
}
