//! The fields of a slope.

use engine_core::level::{Slope, SlopeId};

use super::geometry::point_in;
use super::prelude::*;

parts! {
    /// A slope's number, doubled for its origin, and 1 more for its normal.
    VectorOf(u32) => Vector;
    DirectionOf(SlopeId) => Direction;
}

pub(super) static SLOPE: Class = Class {
    name: "slope_t",
    fields: fields! { |game, id: SlopeId|
        "o" => VectorOf(id.0 * 2), |point: TableId| {
            let origin = point_in(game, point)?;
            change(game, id, |slope| slope.origin = origin)
        };
        "d" => DirectionOf(id);
        "normal" => VectorOf(id.0 * 2 + 1);
        "zdelta" => game.world.level.slopes[id].gradient, |gradient: Fixed| change(game, id, |slope| {
            (slope.gradient, slope.pitch) = (gradient, FixedVec2::new(Fixed::ONE, -gradient).angle());
        });
        "zangle" => game.world.level.slopes[id].pitch, |pitch: Angle| match pitch {
            _ if pitch == Angle::DEG_90 || pitch == -Angle::DEG_90 => return fail("a slope cannot be upright"),
            _ => change(game, id, |slope| (slope.pitch, slope.gradient) = (pitch, -pitch.tan())),
        };
        "xydirection" => game.world.level.slopes[id].heading, |heading: Angle| change(game, id, |slope| {
            (slope.heading, slope.direction) = (heading, -FixedVec2::new(heading.cos(), heading.sin()));
        });
        "flags" => game.world.level.slopes[id].flags;
    },
    ..Class::PLAIN
};

fn change(game: &mut Game, id: SlopeId, edit: impl FnOnce(&mut Slope)) {
    let slope = &mut game.world.level.slopes[id];
    edit(slope);
    slope.refresh();
}

pub(super) static VECTOR: Class = Class {
    name: "vector3_t",
    fields: fields! { |game, which: u32|
        "x" => vector(game, which).x;
        "y" => vector(game, which).y;
        "z" => vector(game, which).z;
    },
    ..Class::PLAIN
};

fn vector(game: &Game, which: u32) -> FixedVec3 {
    let slope = &game.world.level.slopes[SlopeId(which / 2)];
    [slope.origin, slope.normal][which as usize % 2]
}

pub(super) static DIRECTION: Class = Class {
    name: "vector2_t",
    fields: fields! { |game, id: SlopeId|
        "x" => game.world.level.slopes[id].direction.x;
        "y" => game.world.level.slopes[id].direction.y;
    },
    ..Class::PLAIN
};
