//! Angles from the degrees that arguments give.

use engine_core::math::{Angle, Fixed};

use crate::Game;

pub(super) fn degrees(whole: i32) -> Angle {
    Angle::from_degrees(Fixed::from_int(whole))
}

pub(super) fn random_degrees(game: &mut Game, range: [i32; 2]) -> Angle {
    let [least, most] = range.map(|whole| Fixed::from_int(whole).raw());
    Angle::from_degrees(Fixed::from_raw(game.world.random.between(least, most)))
}
