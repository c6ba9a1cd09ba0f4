//! The light that has reached a tile's samples so far.

use glam::Vec3A;

use crate::lightmap::rig::Tinted;

/// The light that has reached one sample, in one style.
#[derive(Clone, Copy, Default)]
pub struct Light {
    /// Its strength, whatever its colour.
    pub grey: f32,
    pub rgb: Vec3A,
    /// The sum of the directions towards the lights, each times its strength.
    pub direction: Vec3A,
}

impl Light {
    #[inline]
    pub fn add(&mut self, strength: f32, colour: Vec3A, towards: Vec3A) {
        self.grey += strength;
        self.rgb += colour * strength;
        self.direction += towards * strength.max(0.0);
    }

    #[inline]
    pub fn add_colour(&mut self, rgb: Vec3A, towards: Vec3A) {
        let strength = rgb.max_element().max(1e-6);
        self.add(strength, rgb / strength, towards);
    }

    pub fn add_share(&mut self, other: Self, share: f32) {
        self.grey += other.grey * share;
        self.rgb += other.rgb * share;
        self.direction += other.direction * share;
    }

    pub fn raise_to(&mut self, Tinted { intensity, colour }: Tinted, by_adding: bool) {
        if by_adding {
            self.add(intensity, colour, Vec3A::ZERO);
        } else if self.grey < intensity {
            (self.grey, self.rgb) = (intensity, self.rgb.max(colour * intensity));
        }
    }
}

/// The light at every sample of a grid, for each style that has any.
pub struct Layers {
    samples: usize,
    pub styles: Vec<(u8, Vec<Light>)>,
}

impl Layers {
    pub fn new(samples: usize) -> Self {
        Self { samples, styles: Vec::new() }
    }

    pub fn of(&mut self, style: u8) -> &mut [Light] {
        let index = self.styles.iter().position(|layer| layer.0 == style).unwrap_or_else(|| {
            self.styles.push((style, vec![Light::default(); self.samples]));
            self.styles.len() - 1
        });
        &mut self.styles[index].1
    }
}
