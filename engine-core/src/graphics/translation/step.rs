//! One quoted part of a translation, such as `"96:111=32:47"`.

use std::ops::RangeInclusive;

use glam::{DVec3, Vec3};

use crate::graphics::{Colours, Remap};

/// A change to a range of palette indices.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Step {
    /// The first index may be the higher.
    pub range: [u8; 2],
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    /// Spreads the range over other indices.
    Indices([f64; 2]),
    /// Spreads it over a gradient.
    Gradient([DVec3; 2]),
    /// Picks from a gradient by brightness. Full strength is 1.
    Desaturate([DVec3; 2]),
    /// Multiplies a colour by each one's brightness.
    Colourise(DVec3),
    /// Mixes in a percentage of a colour.
    Tint(f32, Vec3),
    Invert,
}

impl Step {
    pub fn parse(text: &str) -> Option<Self> {
        let (range, change) = text.split_once('=')?;
        let (first, last) = range.split_once(':')?;
        let range = [first.trim().parse().ok()?, last.trim().parse().ok()?];
        let words = change.split(|c: char| c.is_whitespace() || "[]:,%#@".contains(c));
        let numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok());
        let numbers: Vec<f64> = numbers.collect::<Option<_>>()?;
        let colour = |place: usize| DVec3::from_slice(&numbers[place..]);
        let change = match (change.trim_start().chars().next()?, numbers.len()) {
            ('[', 6) => Change::Gradient([colour(0), colour(3)]),
            ('%', 6) => Change::Desaturate([colour(0), colour(3)]),
            ('#', 3) => Change::Colourise(colour(0)),
            ('@', 4) => Change::Tint(numbers[0] as f32, colour(1).as_vec3()),
            ('0'..='9' | '-', 2) => Change::Indices([numbers[0], numbers[1]]),
            _ => return None,
        };
        Some(Self { range, change })
    }

    #[doc(alias = "PaletteRemap_Apply")]
    pub fn apply(&self, table: &mut Remap, colours: &Colours) {
        let nearest = |rgb: DVec3| colours.nearest(rgb.to_array().map(|it| it as i32 as u8));
        let rgb = |index: u8| DVec3::from(colours.palette(0)[usize::from(index)].map(f64::from));
        match self.change {
            Change::Indices(ends) if ends.iter().all(|end| (0.0..=255.0).contains(end)) => {
                self.spread(table, ends.map(DVec3::splat), |index| index.x.round() as u8);
            }
            Change::Indices(_) => {}
            Change::Gradient(ends) => self.spread(table, ends, nearest),
            Change::Desaturate(ends) => {
                let ends = ends.map(|end| end.clamp(DVec3::ZERO, DVec3::splat(2.0)));
                let (indices, [dark, light]) = self.ascending(ends);
                for entry in &mut table[indices] {
                    let brightness = rgb(*entry).dot(DVec3::new(77.0, 143.0, 37.0)) / 255.0;
                    let shade = dark * 255.0 + brightness * (light - dark);
                    *entry = nearest(shade.clamp(DVec3::ZERO, DVec3::splat(255.0)));
                }
            }
            Change::Colourise(colour) => self.each_but_last(table, |index| {
                let brightness = rgb(index).dot(DVec3::new(0.299, 0.587, 0.114)) / 255.0;
                nearest(colour * brightness.min(1.0))
            }),
            Change::Tint(percent, colour) => self.each_but_last(table, |index| {
                let share = percent * 0.01;
                nearest((rgb(index).as_vec3() * (1.0 - share) + colour * share).as_dvec3())
            }),
            Change::Invert => self.each_but_last(table, |index| nearest(255.0 - rgb(index))),
        }
    }

    /// The range from low to high, and the values at its ends in that order.
    fn ascending(&self, [from, to]: [DVec3; 2]) -> (RangeInclusive<usize>, [DVec3; 2]) {
        let [first, last] = self.range.map(usize::from);
        if first <= last { (first..=last, [from, to]) } else { (last..=first, [to, from]) }
    }

    /// Steps are added up, since their rounding decides some entries.
    fn spread(&self, table: &mut Remap, ends: [DVec3; 2], entry_for: impl Fn(DVec3) -> u8) {
        let (indices, [mut value, last]) = self.ascending(ends);
        let step = (last - value) / (indices.end() - indices.start()) as f64;
        for entry in &mut table[indices] {
            *entry = entry_for(value);
            value += step;
        }
    }

    /// In SRB2 these changes stop one short of the range's end.
    fn each_but_last(&self, table: &mut Remap, change: impl Fn(u8) -> u8) {
        for index in self.range[0]..self.range[1] {
            table[usize::from(index)] = change(table[usize::from(index)]);
        }
    }
}
