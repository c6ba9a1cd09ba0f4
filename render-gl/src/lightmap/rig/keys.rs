//! Reading the values of an entity's keys.

use std::ops::RangeInclusive;

use engine_core::lit2::Entity;
use glam::{Vec2, Vec3A};

use super::vocabulary::{Class, Vocabulary, spellings};
use crate::lightmap::BakeError;

/// No number is further from zero than this, so that sums of light stay finite.
const HUGE: f32 = 1e7;
pub const ANY: RangeInclusive<f32> = -HUGE..=HUGE;
pub const POSITIVE: RangeInclusive<f32> = 0.0..=HUGE;

/// An entity, after the place that it came from.
pub type Entry = (String, Entity);

/// Entities of one class, read as one. The last to have a key sets it.
pub struct Keys<'a> {
    entries: Vec<&'a Entry>,
    vocabulary: Vocabulary,
}

impl<'a> Keys<'a> {
    pub fn new(entries: impl IntoIterator<Item = &'a Entry>, class: Class) -> Self {
        Self { entries: entries.into_iter().collect(), vocabulary: class.vocabulary() }
    }

    /// Where a key is, how it is spelt there, and its value.
    fn find(&self, key: &str) -> Option<(&str, &'static str, &str)> {
        self.entries.iter().rev().find_map(|(place, entity)| {
            spellings(self.vocabulary, key)
                .find_map(|spelling| Some((place.as_str(), spelling, entity.get(spelling)?)))
        })
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.find(key).map(|(.., value)| value).filter(|value| !value.is_empty())
    }

    /// Where the entity was written.
    pub fn place(&self) -> String {
        self.entries.last().map(|(place, _)| place.clone()).unwrap_or_default()
    }

    pub fn fault(&self, problem: impl Into<String>) -> BakeError {
        BakeError::BadLight { place: self.place(), problem: problem.into() }
    }

    fn numbers<const N: usize>(
        &self,
        key: &'static str,
        range: RangeInclusive<f32>,
    ) -> Result<Option<[f32; N]>, BakeError> {
        let Some((place, key, value)) = self.find(key).filter(|(.., value)| !value.is_empty())
        else {
            return Ok(None);
        };
        let numbers =
            value.split_whitespace().map(|word| word.parse().ok().filter(|n| range.contains(n)));
        let numbers = numbers.collect::<Option<Vec<f32>>>().and_then(|all| all.try_into().ok());
        numbers.map(Some).ok_or_else(|| {
            let count = if N == 1 { "a number".into() } else { format!("{N} numbers") };
            let expected = format!("{count} from {} to {}", range.start(), range.end());
            BakeError::BadValue { place: place.into(), key, value: value.into(), expected }
        })
    }

    pub fn number(
        &self,
        key: &'static str,
        range: RangeInclusive<f32>,
    ) -> Result<Option<f32>, BakeError> {
        Ok(self.numbers(key, range)?.map(|[number]| number))
    }

    /// A number for which zero, as editors write it, means that it is not set.
    pub fn non_zero(
        &self,
        key: &'static str,
        range: RangeInclusive<f32>,
    ) -> Result<Option<f32>, BakeError> {
        Ok(self.number(key, range)?.filter(|&number| number != 0.0))
    }

    pub fn switch(&self, key: &'static str) -> Result<Option<bool>, BakeError> {
        Ok(self.number(key, ANY)?.map(|number| number > 0.0))
    }

    pub fn point(&self, key: &'static str) -> Result<Option<Vec3A>, BakeError> {
        Ok(self.numbers(key, ANY)?.map(Vec3A::from))
    }

    /// A colour out of 1. It is written out of 255, or out of 1 if no part is over that.
    pub fn colour(&self, key: &'static str) -> Result<Option<Vec3A>, BakeError> {
        let colour = self.numbers(key, POSITIVE)?.map(Vec3A::from);
        Ok(colour.map(|colour| if colour.max_element() > 1.0 { colour / 255.0 } else { colour }))
    }

    /// The colour of a light, for which black means white.
    pub fn tint(&self, key: &'static str) -> Result<Vec3A, BakeError> {
        Ok(self.colour(key)?.filter(|&colour| colour != Vec3A::ZERO).unwrap_or(Vec3A::ONE))
    }

    /// A unit vector from "yaw pitch roll".
    pub fn direction(&self, key: &'static str) -> Result<Option<Vec3A>, BakeError> {
        Ok(self.point(key)?.map(|angles| direction(angles.x, angles.y)))
    }
}

/// The unit vector with a yaw and an upward pitch, in degrees.
pub fn direction(yaw: f32, pitch: f32) -> Vec3A {
    let [yaw, pitch] = [yaw, pitch].map(|degrees| Vec2::from_angle(degrees.to_radians()));
    (yaw * pitch.x).extend(pitch.y).into()
}
