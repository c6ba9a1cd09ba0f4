//! Generated pictures for art that no file has, so that any map can be explored alone.
//!
//! The name picks the material and seeds the pattern, so a name always looks the same.

mod figure;
mod material;
mod noise;
mod pattern;

pub(super) use figure::{Figure, figure};
use glam::{Vec2, Vec3};
use noise::Noise;
use pattern::TILE;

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

/// A texture for an upper-case name, in `size` if that matters.
pub(super) fn texture(
    name: &str,
    surface: Surface,
    size: Option<[u16; 2]>,
    colours: &Colours,
) -> Picture {
    let tile = tile(name, surface, colours);
    let Some([width, height]) = size else { return tile };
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
    let index = |colour: Vec3| colours.nearest_solid(to_bytes(colour));
    if is_sky(name) {
        let [width, height] = SKY_SIZE;
        return Picture::from_fn(width, height, |x, y| {
            let above_horizon = f32::from(height / 2) - f32::from(y);
            index(sky(noise, f32::from(x) / f32::from(width), above_horizon))
        });
    }
    // SRB2 has a plain texture of each palette index, named like `~031`.
    if let Some(plain) = name.strip_prefix('~').and_then(|number| number.parse().ok()) {
        return Picture::from_fn(TILE as u16, TILE as u16, |_, _| plain);
    }
    let (pattern, ramp) = material::guess(name, surface, noise);
    Picture::from_fn(TILE as u16, TILE as u16, |x, y| {
        let point = (Vec2::new(x.into(), y.into()) + 0.5) / TILE;
        if surface == Surface::Middle && !pattern::is_filled(pattern, noise, point) {
            return HOLE;
        }
        index(blend_keys(ramp, pattern::brightness(pattern, noise, point)))
    })
}

/// Daylight that pales towards the horizon, with a band of clouds above it.
fn sky(noise: Noise, across: f32, above_horizon: f32) -> Vec3 {
    const BLUES: &[u32] = &[0xD0FAFF, 0x80E8FF, 0x52CCFF, 0x44B4FF, 0x38A4FF, 0x228CE2];
    const CLOUD_BAND: f32 = 200.0;

    let point = Vec2::new(across, above_horizon / CLOUD_BAND);
    let grain = noise.branch((across * 4096.0) as i32).branch(above_horizon as i32).fraction();
    let clear = blend_keys(BLUES, (point.y.abs() / 1.3).sqrt() + 0.08 * grain);
    if !(0.0..1.0).contains(&point.y) {
        return clear;
    }
    let thickness = noise.rough(point, [6, 9]) - 0.52 - 1.2 * (point.y - 0.45).powi(2);
    clear.lerp(Vec3::splat(255.0), (8.0 * thickness).clamp(0.0, 1.0))
}
