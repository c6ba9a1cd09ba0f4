//! Generated pictures for art that no file has, so that any map can be explored alone.
//!
//! The name picks the material and its variety, so a name always looks the same.

mod figure;
mod material;
mod noise;
mod pattern;

use std::array;

pub(super) use figure::{Figure, figure};
use glam::{Vec2, Vec3};
use noise::Noise;
use pattern::{BRIGHTEST, TILE};

use super::colour::palette::{blend_keys, to_bytes};
use super::{Colours, HOLE, Picture};

/// What a texture is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Surface {
    Wall,
    /// The middle of a two-sided line: a fence or grating, to be seen through.
    Middle,
    Plane,
}

/// Tall enough that the view can tilt a long way before the sky repeats.
const SKY_SIZE: [u16; 2] = [512, 768];

pub(super) fn is_sky(name: &str) -> bool {
    name.strip_prefix("SKY").is_some_and(|number| number.parse::<u16>().is_ok())
}

/// The pixels that it takes to make such a texture. Those of a sky are slow, and count for more.
pub(super) fn cost(name: &str, size: Option<[u16; 2]>) -> usize {
    let area = |[width, height]: [u16; 2]| usize::from(width) * usize::from(height);
    size.map_or(0, area) + if is_sky(name) { 16 * area(SKY_SIZE) } else { area([TILE as u16; 2]) }
}

/// A texture for an upper-case name, in `size` if that matters.
pub(super) fn texture(
    name: &str,
    surface: Surface,
    size: Option<[u16; 2]>,
    colours: &Colours,
) -> Picture {
    let tile = tile(name, surface, colours);
    let other_size = size.filter(|&size| size != [tile.width(), tile.height()]);
    let Some([width, height]) = other_size else { return tile };
    // Whole tiles, stretched a little if need be, so that the picture wraps without a seam.
    let sources = |length: u16, period: u16| {
        let (length, period) = (u32::from(length), u32::from(period));
        let span = ((length + period / 2) / period).max(1) * period;
        Vec::from_iter((0..length).map(|at| (at * span / length % period) as u16))
    };
    let (columns, rows) = (sources(width, tile.width()), sources(height, tile.height()));
    Picture::from_fn(width, height, |x, y| {
        tile.column(columns[usize::from(x)])[usize::from(rows[usize::from(y)])]
    })
}

fn tile(name: &str, surface: Surface, colours: &Colours) -> Picture {
    let noise = Noise::of_name(name);
    if is_sky(name) {
        return sky(noise, colours);
    }
    // SRB2 has a plain texture of each palette index, named like `~031`.
    if let Some(plain) = name.strip_prefix('~').and_then(|number| number.parse().ok()) {
        return Picture::from_fn(TILE as u16, TILE as u16, |_, _| plain);
    }
    let (pattern, ramp) = material::guess(name, surface, noise);
    let relief = pattern::relief(pattern, noise.branch(-2), surface == Surface::Middle);
    // Many names share a relief, and this tells them apart.
    let tone = 0.12 * (noise.branch(-4).fraction() - 0.5);
    let shades: [u8; 256] = array::from_fn(|level| match level as u8 {
        HOLE => HOLE,
        level => {
            colours.nearest_solid(to_bytes(blend_keys(ramp, f32::from(level) / BRIGHTEST + tone)))
        }
    });
    let pixels = relief.pixels().iter().map(|&level| shades[usize::from(level)]);
    Picture::from_columns(relief.width(), relief.height(), pixels.collect())
}

/// Daylight that pales towards the horizon, with a band of clouds above it.
fn sky(noise: Noise, colours: &Colours) -> Picture {
    const BLUES: &[u32] = &[0xD0FAFF, 0x80E8FF, 0x52CCFF, 0x44B4FF, 0x38A4FF, 0x228CE2];
    const CLOUD_BAND: f32 = 200.0;
    /// The steps from the palest blue to the deepest, and from clear sky to cloud.
    const DEPTHS: usize = 64;
    const VEILS: usize = 8;

    let shade = |depth: usize, veil: usize| {
        let clear = blend_keys(BLUES, depth as f32 / DEPTHS as f32);
        colours.nearest_solid(to_bytes(clear.lerp(Vec3::splat(255.0), veil as f32 / VEILS as f32)))
    };
    let shades: [[u8; VEILS + 1]; DEPTHS + 1] =
        array::from_fn(|depth| array::from_fn(|veil| shade(depth, veil)));

    let [width, height] = SKY_SIZE;
    Picture::from_fn(width, height, |x, y| {
        let above_horizon = (f32::from(height / 2) - f32::from(y)) / CLOUD_BAND;
        let point = Vec2::new(f32::from(x) / f32::from(width), above_horizon);
        let grain = noise.branch(x.into()).branch(y.into()).fraction();
        let depth = (point.y.abs() / 1.3).sqrt() + 0.08 * grain;
        let thickness = match point.y {
            0.0..1.0 => noise.rough(point, [6, 9]) - 0.52 - 1.2 * (point.y - 0.45).powi(2),
            _ => 0.0,
        };
        let step = |share: f32, steps: usize| (share.min(1.0) * steps as f32 + 0.5) as usize;
        shades[step(depth, DEPTHS)][step(8.0 * thickness, VEILS)]
    })
}
