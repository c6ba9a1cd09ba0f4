//! Each vector loop gives the same bytes as its plain twin, on every instruction set here.

use std::sync::LazyLock;

use engine_core::graphics::{HOLE, Picture};
use engine_core::render::{Falloff, Gradient, Shade, Size};
use proptest::collection::vec;
use proptest::prelude::*;

use super::convert::{Method, convert_by};
use super::*;
use crate::canvas::STRIP_WIDTH;
use crate::lit_cache::copy_column;
use crate::surface::{Light, Mapping, SurfaceId};

const HEIGHT: usize = 320;
const METHODS: [Method; 3] = [Method::Pairs, Method::StreamedPairs, Method::Shuffles];
const FALLOFFS: [Falloff; 2] = [Falloff::Stepped, Falloff::Smooth { reach: 1219.0 }];

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let between = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let between = [None];
    between.into_iter().flatten().chain([Level::baseline(), best]).collect()
}

fn assert_twins<T: PartialEq>(run: impl Fn(Kernels) -> T) {
    let expected = run(Kernels::Plain);
    for kernels in levels().into_iter().map(Kernels::Vector) {
        assert!(run(kernels) == expected, "{} differs", kernels.name());
    }
}

/// Bytes with no pattern that a wrong index would match.
fn noise(length: usize) -> Vec<u8> {
    let hash = |index: u32| {
        (index.wrapping_mul(0x9E37_79B9).rotate_left(15).wrapping_mul(0x85EB_CA6B) >> 24) as u8
    };
    (0..length as u32).map(hash).collect()
}

fn picture(width: u16, height: u16) -> Picture {
    let texels = noise(usize::from(width) * usize::from(height));
    Picture::from_fn(width, height, |x, y| texels[x as usize * usize::from(height) + y as usize])
}

/// What `draw` leaves of a run of noise, and of the pixels after it.
fn drawn(length: usize, draw: impl FnOnce(RunPixels)) -> Vec<u8> {
    let mut pixels = noise(length + BLOCK);
    draw(RunPixels::new(&mut pixels, length));
    pixels
}

fn noisy_canvas(width: usize, height: usize) -> Canvas {
    let (mut canvas, pixels) = (Canvas::default(), noise(width * height));
    canvas.resize(Size::new(width as u32, height as u32));
    for mut strip in canvas.strips() {
        for (x, column) in pixels.chunks(height).skip(strip.left).take(strip.width()).enumerate() {
            strip.column(x).copy_from_slice(column);
        }
    }
    canvas
}

/// What `draw` leaves of a strip of one colour.
fn drawn_strip(draw: impl FnOnce(&mut Strip)) -> Vec<u8> {
    let mut canvas = Canvas::default();
    canvas.resize(Size::new(STRIP_WIDTH as u32, HEIGHT as u32));
    draw(&mut canvas.strips().next().unwrap());
    (0..STRIP_WIDTH).flat_map(|x| canvas.column(x)).copied().collect()
}

fn padded(texels: &[u8]) -> Box<PaddedColumn> {
    let mut column: Box<PaddedColumn> = bytemuck::zeroed_box();
    copy_column(&mut *column, texels, None);
    column
}

fn span() -> impl Strategy<Value = Span> {
    [0..HEIGHT as i32, 0..HEIGHT as i32].prop_map(|[a, b]| Span::new(a.min(b), a.max(b) + 1))
}

fn runs() -> impl Strategy<Value = Vec<ColumnRun>> {
    let run = |(x, rows)| ColumnRun { x, rows, surface: SurfaceId(0) };
    vec((0..STRIP_WIDTH as u32, span()).prop_map(run), 1..40)
}

fn gradient(per_x: f64, per_y: f64, base: f64) -> impl Strategy<Value = Gradient> {
    [-per_x..=per_x, -per_y..=per_y, -base..=base].prop_map(|[per_x, per_y, base]| Gradient {
        per_x,
        per_y,
        base,
    })
}

static WAVES: LazyLock<Vec<f32>> =
    LazyLock::new(|| (0..HEIGHT + 2 * BLOCK).map(|row| (row as f32).sin() * 9.0).collect());

fn ripple(ripples: bool) -> Option<(&'static [f32], [f32; 2])> {
    ripples.then(|| (&WAVES[..], [0.01, -0.02]))
}

/// Where the copy for each row of the light table starts.
static STARTS: LazyLock<Vec<u32>> = LazyLock::new(|| (0..32).map(|row| row * 7919).collect());

#[test]
fn a_column_wraps_in_both_directions() {
    let texels = padded(&[0, 1, 2, 3, 4]);
    let draw = |step| {
        let column = TextureColumn::new(&picture(3, 5), -0.9, -0.3, step);
        drawn(6, |run| Kernels::Plain.column(run, column, &texels))
    };

    assert_eq!(draw(0.2)[..6], [3, 4, 0, 1, 2, 3]);
    assert_eq!(draw(-0.2)[..6], [3, 2, 1, 0, 4, 3]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn columns_agree(
        height in prop_oneof![1..4_u16, 1..300_u16, Just(u16::MAX)],
        runs in runs(),
        v in prop_oneof![-9.0..9.0, -1e-3..0.0],
        step in prop_oneof![0.0..4.5, Just(1.0), Just(2.0), -9.0..9.0],
    ) {
        let picture = picture(1, height);
        let texels = padded(picture.column(0));
        let column = |x: u32| {
            TextureColumn::new(&picture, 0.0, v * f64::from(x), step / f64::from(height))
        };
        let source = |x| (x > 9).then(|| (column(x), &*texels));
        let length = runs[0].rows.rows().len();
        assert_twins(|kernels| {
            let one = drawn(length, |run| kernels.column(run, column(1), &texels));
            (one, drawn_strip(|strip| kernels.columns(strip, &runs, |_, run| source(run.x))))
        });
    }

    #[test]
    fn copies_agree(runs in runs(), span in span(), holes in vec(any::<bool>(), HEIGHT + BLOCK)) {
        let (from, length) = (noisy_canvas(STRIP_WIDTH, HEIGHT), span.rows().len());
        let texels = Vec::from_iter(holes.iter().map(|&hole| if hole { HOLE } else { 0 }));
        assert_twins(|kernels| {
            let copy = |texels| drawn(length, |run| kernels.copy(run, from.column(1), texels));
            let strip = drawn_strip(|strip| kernels.copy_runs(strip, &runs, span, &from));
            [copy(None), copy(Some(&texels)), strip]
        });
    }

    #[test]
    fn translations_agree(length in 1..HEIGHT, table: [u8; 256]) {
        let expected = drawn(length, |run| Kernels::Plain.translate(run, &table));
        for level in levels() {
            let usual = drawn(length, |run| Kernels::Vector(level).translate(run, &table));
            let in_registers = drawn(length, |run| {
                dispatch!(level, simd => table::translate_in_registers(simd, run, &table));
            });
            prop_assert_eq!([&usual, &in_registers], [&expected; 2]);
        }
    }

    #[test]
    fn refractions_agree(
        length in 1..HEIGHT,
        shifts in vec(0..2 * MAX_WAVE_HEIGHT as u8, HEIGHT + BLOCK),
    ) {
        let source = noise(length + 2 * MAX_WAVE_HEIGHT + BLOCK);
        assert_twins(|kernels| drawn(length, |run| kernels.refract(run, &source, &shifts)));
    }

    #[test]
    fn perspectives_agree(
        [width, height] in prop_oneof![[1..300_u16, 1..300_u16], Just([64, 128])],
        inverse_depth in gradient(1e-5, 1e-4, 0.02),
        [u, v] in [gradient(0.01, 0.01, 9.0), gradient(0.01, 0.01, 9.0)],
        ripples: bool,
        darkness in 0..63_u8,
    ) {
        let (picture, shade) = (picture(width, height), Shade { darkness, colormap: None });
        let mapping = Mapping::new(&picture, inverse_depth, u, v);
        let mut run = Perspective::new(&mapping, [7.0, 3.0], ripple(ripples));
        let fading = |it| [SampleLight::Rows(shade, it), SampleLight::Copies(shade, it, &STARTS)];
        for light in FALLOFFS.into_iter().flat_map(fading).chain([SampleLight::Constant(5)]) {
            run.light = light;
            assert_twins(|kernels| {
                let mut samples = [0; HEIGHT];
                kernels.perspective_samples(&mut samples, &run);
                samples
            });
        }
    }

    #[test]
    fn level_planes_agree(
        bits in [0..9_u32, 0..9_u32],
        (runs, span) in (runs(), span()),
        inverse_depth in gradient(0.0, 1e-4, 0.02),
        [u, v] in [gradient(0.01, 0.01, 9.0), gradient(0.01, 0.01, 9.0)],
        (ripples, has_copies) in any::<(bool, bool)>(),
        darkness in 0..63_u8,
    ) {
        let picture = picture(1 << bits[0], 1 << bits[1]);
        let light = Light::fading(Shade { darkness, colormap: None }, Falloff::Stepped);
        let mapping = Mapping::new(&picture, inverse_depth, u, v);
        let mut plane = Plane::new(&mapping, light, (256, span), ripple(ripples));
        plane.starts = has_copies.then_some(&STARTS[..]);
        assert_twins(|kernels| {
            let (mut rows, mut found) = (PlaneRows::default(), Vec::new());
            kernels.plane_rows(&mut rows, &plane);
            kernels.plane_samples((&runs, span), &rows, &mut [0; HEIGHT + BLOCK], |run, samples| {
                found.push((run.x, run.rows, samples.to_vec()));
            });
            found
        });
    }

    #[test]
    fn magnified_planes_agree(
        bits in [0..8_u32, 0..8_u32],
        span in span(),
        [a, b] in [0..STRIP_WIDTH as u32, 0..STRIP_WIDTH as u32],
        [u, v] in [gradient(4.9e-3, 0.01, 9.0), gradient(4.9e-3, 0.01, 9.0)],
        ripples: bool,
    ) {
        let picture = picture(1 << bits[0], 1 << bits[1]);
        let inverse_depth = Gradient { per_x: 0.0, per_y: 1e-4, base: 0.01 };
        let mapping = Mapping::new(&picture, inverse_depth, u, v);
        let mut plane = Plane::new(&mapping, Light::Row(0), (256, span), ripple(ripples));
        plane.stride += WRAP_ROWS as u32;
        let mut texels = vec![0; LitTexels::CAPACITY + size_of::<PaddedColumn>()];
        for (x, copy) in (0..=picture.width()).zip(texels.chunks_mut(plane.stride as usize)) {
            copy_column(copy, picture.column(x % picture.width()), None);
        }
        let (mut rows, columns) = (PlaneRows::default(), a.min(b)..a.max(b) + 1);
        Kernels::Plain.plane_rows(&mut rows, &plane);

        prop_assert!(span.blocks().all(|top| rows.is_magnified(top)));
        assert_twins(|kernels| drawn_strip(|strip| {
            for top in span.blocks() {
                let area = (columns.clone(), top);
                kernels.magnify(strip, area, (&rows, &texels), &mut TexelQuads::default());
            }
        }));
    }

    #[test]
    fn conversions_agree(width in 1..2400_usize, height in 1..40_usize, offset in 0..16_usize) {
        let (canvas, mut palette) = (noisy_canvas(width, height), WindowPalette::default());
        palette.set(&std::array::from_fn(|index| [1, 3, 7].map(|step| (index * step) as u8)));
        let converted = |convert: &dyn Fn(&mut [u32])| {
            let mut pixels = vec![0; offset + width * height];
            convert(&mut pixels[offset..]);
            pixels
        };

        let expected = converted(&|rows| Kernels::Plain.convert(rows, 0, &canvas, &palette));
        for (level, method) in levels().into_iter().flat_map(|it| METHODS.map(|how| (it, how))) {
            let found = converted(&|rows| {
                dispatch!(level, simd => convert_by(simd, method, rows, 0, &canvas, &palette));
            });
            prop_assert!(found == expected, "{:?} differs on {:?}", method, level);
        }
    }
}
