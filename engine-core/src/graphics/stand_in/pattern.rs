//! The brightness of each material, from 0 to 1, at a point of its tile.

use std::sync::{LazyLock, OnceLock};

use glam::{IVec2, Vec2};
use strum::EnumCount;

use super::material::Pattern;
use super::noise::Noise;
use crate::graphics::{HOLE, Picture};

/// The pixels along each side of a tile.
pub(super) const TILE: f32 = 128.0;

/// The value in a relief that stands for a brightness of 1.
pub(super) const BRIGHTEST: f32 = (HOLE - 1) as f32;

/// The varieties of each pattern. A big map lacks hundreds of textures, and working out a tile
/// for each would take longer than the rest of loading it.
const VARIETIES: usize = 2;

/// A tile whose pixels are brightnesses, in the variety that `choice` picks.
pub(super) fn relief(pattern: Pattern, choice: Noise, with_holes: bool) -> &'static Picture {
    static RELIEFS: [[[OnceLock<Picture>; 2]; VARIETIES]; Pattern::COUNT] =
        [const { [const { [const { OnceLock::new() }; _] }; _] }; _];

    let variety = choice.below(VARIETIES);
    let [solid, pierced] = &RELIEFS[pattern as usize][variety];
    let noise = Noise::of_name("").branch(pattern as i32).branch(variety as i32);
    let solid = solid.get_or_init(|| {
        Picture::from_fn(TILE as u16, TILE as u16, |x, y| {
            let brightness = brightness(pattern, noise, point(x, y), weathering(x, y));
            (brightness.min(1.0) * BRIGHTEST) as u8
        })
    });
    let pierce = |x, y| match is_filled(pattern, noise, point(x, y)) {
        true => solid.column(x)[usize::from(y)],
        false => HOLE,
    };
    match with_holes {
        true => pierced.get_or_init(|| Picture::from_fn(solid.width(), solid.height(), pierce)),
        false => solid,
    }
}

fn point(x: u16, y: u16) -> Vec2 {
    (Vec2::new(x.into(), y.into()) + 0.5) / TILE
}

/// The speckle and the blotches at a pixel, from -0.5 to 0.5. Every pattern has the same.
fn weathering(x: u16, y: u16) -> [f32; 2] {
    const SIDE: u16 = TILE as u16;
    static WEATHERING: LazyLock<Vec<[f32; 2]>> = LazyLock::new(|| {
        let noise = Noise::of_name("WEATHERING");
        let at = |point| [noise.smooth(point, [64, 64]) - 0.5, noise.rough(point, [4, 4]) - 0.5];
        (0..SIDE * SIDE).map(|pixel| at(point(pixel / SIDE, pixel % SIDE))).collect()
    });
    WEATHERING[usize::from(x * SIDE + y)]
}

fn brightness(pattern: Pattern, noise: Noise, point: Vec2, [speckle, blotches]: [f32; 2]) -> f32 {
    let variety = |choices: &[i32]| noise.branch(-3).pick(choices);
    match pattern {
        Pattern::Grass => 0.55 + 0.3 * blotches + 0.45 * (noise.smooth(point, [64, 32]) - 0.5),
        Pattern::Grains => 0.62 + 0.35 * blotches + 0.2 * speckle,
        Pattern::Rock => {
            let cell = noise.cell(point, [variety(&[3, 4]), variety(&[4, 5, 6])]);
            let face = 0.5 + 0.2 * cell.shade - 0.2 * cell.offset.element_sum();
            face * (0.4 + 5.0 * cell.edge).min(1.0) + 0.2 * blotches + 0.1 * speckle
        }
        Pattern::Bricks => {
            let brick = Block::at(noise, point, [variety(&[2, 4]), 8], 0.5);
            0.45 + 0.2 * brick.shade + brick.bevel() + 0.2 * blotches + 0.12 * speckle
        }
        Pattern::Tiles => {
            let tile = Block::at(noise, point, [variety(&[2, 4]); 2], 0.0);
            let chequer = (tile.square.element_sum() % 2) as f32;
            0.45 + 0.18 * chequer + tile.bevel() + 0.15 * blotches + 0.08 * speckle
        }
        Pattern::Planks => {
            let plank = Block::at(noise, point, [1, variety(&[4, 8])], 0.375);
            let grain = noise.rough(point + plank.shade, [2, 32]);
            0.25 + 0.15 * plank.shade + 0.4 * grain + plank.bevel()
        }
        Pattern::Panels => {
            let panel = Block::at(noise, point, [2, variety(&[2, 4])], 0.0);
            let rivet = panel.before.min(panel.after).distance(Vec2::splat(6.0)) < 2.0;
            let brushed = 0.15 * noise.smooth(point, [4, 64]) + 0.1 * panel.shade;
            0.42 + brushed + panel.bevel() + if rivet { 0.3 } else { 0.0 }
        }
        Pattern::Liquid => {
            let ripple = noise.cell(point + 0.15 * blotches, [4, 5]).edge;
            0.42 + 0.3 * blotches + 0.45 * (1.0 - 4.0 * ripple).max(0.0).powi(2)
        }
    }
}

/// Whether a two-sided middle texture has matter at this point, and not a hole.
fn is_filled(pattern: Pattern, noise: Noise, point: Vec2) -> bool {
    let pixel = (point * TILE).as_ivec2();
    match pattern {
        Pattern::Grass => noise.rough(point, [16, 8]) > 0.75 - 0.35 * point.y,
        Pattern::Liquid => noise.smooth(point, [32, 2]) > 0.5,
        Pattern::Planks => pixel.x % 32 < 10 || (pixel.y + 16) % 64 >= 54,
        Pattern::Panels => (pixel.x + pixel.y) % 32 < 4 || (pixel.x - pixel.y).rem_euclid(32) < 4,
        _ => pixel.x % 32 < 5 || pixel.y % 64 < 5,
    }
}

/// Where a point lies in courses of rectangles.
struct Block {
    square: IVec2,
    shade: f32,
    /// Pixels from the left and top edges.
    before: Vec2,
    /// Pixels from the right and bottom edges.
    after: Vec2,
}

impl Block {
    /// Each course is shifted by `stagger` of a block from the one above.
    fn at(noise: Noise, point: Vec2, counts: [i32; 2], stagger: f32) -> Self {
        let counts = IVec2::from(counts);
        let mut scaled = point * counts.as_vec2();
        scaled.x += stagger * scaled.y.floor();
        let (square, size) = (scaled.as_ivec2(), TILE / counts.as_vec2());
        let before = scaled.fract() * size;
        Self {
            square,
            shade: noise.square(square, counts).fraction(),
            before,
            after: size - before,
        }
    }

    /// A dark joint, with edges that are lit from the top left.
    fn bevel(&self) -> f32 {
        match (self.before.min_element(), self.after.min_element()) {
            (_, ..1.0) => -0.35,
            (..1.0, _) => 0.16,
            (_, ..2.0) => -0.14,
            _ => 0.0,
        }
    }
}
