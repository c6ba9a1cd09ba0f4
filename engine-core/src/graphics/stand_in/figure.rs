//! Stand-ins for sprites: a few simple shapes in a few colours.

use glam::{Vec2, Vec3};

use super::material::{EARTH, GREY, LEAF, Ramp};
use super::noise::Noise;
use crate::graphics::colour::palette::{blend_keys, to_bytes};
use crate::graphics::{Colours, HOLE, Picture};

/// None is green, which an object's own colour would replace.
const HUES: [Ramp; 8] = [
    &[0x500000, 0xD00202, 0xFF4040, 0xFFE4DA],
    &[0x761800, 0xDC5E02, 0xFF9838, 0xFFDCBC],
    &[0x584806, 0xC8BC10, 0xFCF808, 0xFFFFD0],
    &[0x025640, 0x04B080, 0x20F2B4, 0xB6FCE6],
    &[0x0E3456, 0x228CE2, 0x52CCFF, 0xD0FAFF],
    &[0x000050, 0x0202E0, 0x7272FF, 0xE8E8FF],
    &[0x240050, 0x6A04EC, 0xA456FF, 0xD8B8FF],
    &[0x86284C, 0xD24A80, 0xF676AA, 0xFFC6E0],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::graphics) enum Shape {
    Gem,
    Orb,
    Crate,
    Flower,
    Bush,
    Tree,
}

const SHAPES: [Shape; 6] =
    [Shape::Gem, Shape::Orb, Shape::Crate, Shape::Flower, Shape::Bush, Shape::Tree];

/// How the names of stock sprites begin.
const CLUES: [(&str, Shape); 4] = [
    ("TV MSTV", Shape::Crate),
    ("FWR THZP CORL", Shape::Flower),
    ("BUS MUS BTBL STBL", Shape::Bush),
    ("TRE SNTT", Shape::Tree),
];

/// One of the fixed set of stand-in pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::graphics) enum Figure {
    Object { shape: Shape, hue: usize },
    Shadow,
}

impl Figure {
    pub const COUNT: usize = SHAPES.len() * HUES.len() + 1;

    pub fn for_name(name: &str) -> Self {
        let (noise, name) = (Noise::of_name(name), name.to_ascii_uppercase());
        let clue = CLUES.iter().find(|(starts, _)| starts.split(' ').any(|s| name.starts_with(s)));
        let shape = clue.map_or(noise.branch(0).pick(&[Shape::Gem, Shape::Orb]), |clue| clue.1);
        Self::Object { shape, hue: noise.below(HUES.len()) }
    }

    pub fn from_number(number: usize) -> Self {
        let object = |&shape| Self::Object { shape, hue: number % HUES.len() };
        SHAPES.get(number / HUES.len()).map_or(Self::Shadow, object)
    }

    pub fn number(self) -> usize {
        match self {
            Self::Object { shape, hue } => shape as usize * HUES.len() + hue,
            Self::Shadow => Self::COUNT - 1,
        }
    }
}

/// The figure, standing on its origin.
pub(in crate::graphics) fn figure(figure: Figure, colours: &Colours) -> Picture {
    let (width, height) = match figure {
        Figure::Object { shape: Shape::Tree, .. } => (96, 144),
        Figure::Object { shape: Shape::Bush, .. } | Figure::Shadow => (64, 64),
        Figure::Object { .. } => (40, 44),
    };
    let picture = Picture::from_fn(width, height, |x, y| {
        let point = Vec2::new(f32::from(x) - f32::from(width / 2), f32::from(height - 1 - y)) + 0.5;
        let colour = match figure {
            Figure::Object { shape, hue } => paint(shape, HUES[hue], point),
            Figure::Shadow => ball(point, [0.0, 32.0], 32.0).map(|_| Vec3::ZERO),
        };
        colour.map_or(HOLE, |colour| colours.nearest_solid(to_bytes(colour)))
    });
    // Sprites are drawn 4 units higher than their offsets say.
    picture.with_origin(width as i16 / 2, height as i16 - 4)
}

/// The colour at `point`, in pixels to the right of and above the figure's foot.
fn paint(shape: Shape, hue: Ramp, point: Vec2) -> Option<Vec3> {
    let tinted = |ramp: Ramp, light: Option<f32>| light.map(|light| blend_keys(ramp, light));
    let leaves = |clumps: &[([f32; 2], f32)]| {
        let rustle = Noise::of_name("leaves").smooth(point / 128.0, [40, 40]) - 0.5;
        let clump = |&(centre, radius): &_| ball(point, centre, radius + 4.0 * rustle);
        tinted(LEAF, clumps.iter().find_map(clump).map(|light| 0.8 * light + 0.3 * rustle))
    };
    let stem = |radius: f32, top: f32| {
        (point.x.abs() < radius && point.y < top).then_some(0.4 - 0.25 * point.x / radius)
    };
    match shape {
        Shape::Gem => tinted(hue, gem(point - Vec2::new(0.0, 18.0))),
        Shape::Orb => tinted(hue, ball(point, [0.0, 14.0], 14.0)),
        Shape::Crate => {
            let reach = (point - Vec2::new(0.0, 18.0)).abs().max_element();
            let frame = if reach < 13.0 { 0.1 } else { 0.55 + (point.y - point.x - 18.0) / 90.0 };
            tinted(hue, ball(point, [0.0, 18.0], 9.0))
                .or(tinted(GREY, (reach < 18.0).then_some(frame)))
        }
        Shape::Flower => {
            let petals = [[0.0, 37.0], [7.0, 32.0], [-7.0, 32.0], [4.5, 24.0], [-4.5, 24.0]];
            tinted(HUES[2], ball(point, [0.0, 30.0], 4.0))
                .or(tinted(hue, petals.into_iter().find_map(|centre| ball(point, centre, 5.5))))
                .or(tinted(LEAF, stem(1.5, 30.0).or(ball(point, [4.0, 9.0], 4.0))))
        }
        Shape::Bush => {
            let berries = [[-15.0, 14.0], [2.0, 24.0], [16.0, 10.0]];
            tinted(hue, berries.into_iter().find_map(|centre| ball(point, centre, 2.5)))
                .or(leaves(&[([-16.0, 9.0], 14.0), ([16.0, 8.0], 14.0), ([0.0, 15.0], 18.0)]))
        }
        Shape::Tree => leaves(&[([-20.0, 84.0], 26.0), ([20.0, 86.0], 26.0), ([0.0, 110.0], 32.0)])
            .or(tinted(EARTH, stem(7.0, 90.0))),
    }
}

/// The light on a sphere, from the top left.
fn ball(point: Vec2, centre: [f32; 2], radius: f32) -> Option<f32> {
    let offset = (point - Vec2::from(centre)) / radius;
    let depth_squared = 1.0 - offset.length_squared();
    (depth_squared > 0.0)
        .then(|| 0.25 + 0.65 * offset.extend(depth_squared.sqrt()).dot(Vec3::new(-0.4, 0.6, 0.7)))
}

/// The light on the facets of a cut stone around the origin.
fn gem(point: Vec2) -> Option<f32> {
    let half_width = 13.0 * (1.0 - point.y.abs() / 18.0);
    let facet = (1.5 * point.x / half_width).round();
    (point.x.abs() < half_width).then_some(0.55 - 0.18 * facet + 0.14 * point.y.signum())
}
