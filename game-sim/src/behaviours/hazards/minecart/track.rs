//! Finding the track. A sector is track if a line of special 16 names it, and that line gives the
//! number of the axis that the rails follow: a straight line, or a circle.

use engine_core::level::{FofFlags, Level, LineId, SectorId};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, Object, ObjectId};

use crate::definitions::types;
use crate::{Game, objects};

const TRACK_SPECIAL: i16 = 16;
const LEAST_HEADROOM: Fixed = Fixed::from_int(64);
/// A surface this near in height counts as the one under the cart.
const HEIGHT_TOLERANCE: Fixed = Fixed::from_int(56);

/// Each look for a neighbouring track goes a further multiple of this many units to the side.
const LOOK_SPACING: i32 = 16;
const PARALLEL_TOLERANCE: Angle = Angle::degrees(10);

/// A piece of track.
#[derive(Clone, Copy)]
pub(super) struct Track {
    axis_number: i32,
    height: Fixed,
}

/// The point on the rails that is nearest to another.
#[derive(Clone, Copy)]
pub(super) struct Rails {
    pub point: FixedVec2,
    /// One of the two ways along them.
    pub heading: Angle,
    /// On a bend, the way from its centre.
    pub outwards: Option<Angle>,
}

impl Track {
    pub fn at(level: &Level, position: FixedVec3) -> Option<Self> {
        let (sector, height) = surface_near(level, position)?;
        let line = track_line(level, sector)?;
        Some(Self { axis_number: level.lines[line].special.args[0], height })
    }

    /// There are none if the map lacks the axis. Axes are spawned before all else.
    pub fn rails(self, game: &Game, near: FixedVec2) -> Option<Rails> {
        let thinkers = objects::thinkers(game).map(|(_, object)| object);
        let mut axes = thinkers.take_while(|object| object.modes.contains(Modes::AXIS));
        let Some(axis) = axes.find(|axis| axis.health == self.axis_number) else {
            game.warn(format!("a minecart's track has no axis number {}", self.axis_number));
            return None;
        };
        let is_straight = axis.kind == types::AXISTRANSFERLINE;
        Some(if is_straight { straight(axis, near) } else { bend(axis, near) })
    }
}

/// The sector that owns the FOF top or the floor at about this height, and that surface's height.
fn surface_near(level: &Level, position: FixedVec3) -> Option<(SectorId, Fixed)> {
    let (point, id) = (position.xy(), level.sector_at(position.xy()));
    let sector = &level.sectors[id];
    if sector.ceiling.height - sector.floor.height < LEAST_HEADROOM {
        return None;
    }
    let fofs = level.fofs_in(id).map(|(_, fof)| fof);
    fofs.filter(|fof| fof.flags.intersects(FofFlags::EXISTS | FofFlags::BLOCK_OTHERS))
        .map(|fof| (fof.control, level.height_at(level.fof_top(fof), point)))
        .chain([(id, level.floor_at(id, point))])
        .find(|&(_, height)| (position.z - height).abs() <= HEIGHT_TOLERANCE)
}

/// An untagged line of the sector's own that faces it, or else one with the sector's last tag.
fn track_line(level: &Level, id: SectorId) -> Option<LineId> {
    let sector = &level.sectors[id];
    let own = sector.lines.iter().copied().rfind(|&line| {
        let line = &level.lines[line];
        line.special.number == TRACK_SPECIAL && line.front_sector == id && line.tags.contains(0)
    });
    let tag = || sector.tags.iter().filter(|&tag| tag != 0).last();
    own.or_else(|| level.tagged_specials(tag()?, TRACK_SPECIAL).next())
}

fn straight(axis: &Object, near: FixedVec2) -> Rails {
    let (origin, heading) = (axis.xy(), axis.angle);
    // The sine table would pull these off true.
    let point = match heading {
        Angle::DEG_90 | Angle::DEG_270 => FixedVec2::new(origin.x, near.y),
        Angle::ZERO | Angle::DEG_180 => FixedVec2::new(near.x, origin.y),
        _ => {
            let offset = near - origin;
            origin + FixedVec2::polar(heading, offset.length() * (offset.angle() - heading).cos())
        }
    };
    Rails { point, heading, outwards: None }
}

fn bend(axis: &Object, near: FixedVec2) -> Rails {
    let offset = near - axis.xy();
    let (point, outwards) = (axis.xy() + offset * (axis.radius / offset.length()), offset.angle());
    Rails { point, heading: outwards + Angle::DEG_90, outwards: Some(outwards) }
}

/// Where a cart could land on a parallel track. `side` is 1 for its left and -1 for its right.
pub(super) fn neighbour(
    game: &Game,
    cart: ObjectId,
    heading: Angle,
    side: i32,
) -> Option<FixedVec3> {
    let cart = &game[cart];
    let ahead = FixedVec2::polar(cart.angle, Fixed::ONE);
    let aside = FixedVec2::new(-ahead.y, ahead.x) * side;
    let stride = aside * LOOK_SPACING + ahead * cart.momentum.xy().hypot().to_int();
    let mut point = cart.xy();
    for strides in 4..=10 {
        point += stride * strides;
        let Some(track) = Track::at(&game.world.level, point.extend(cart.position.z)) else {
            continue;
        };
        let rails = track.rails(game, point)?;
        let skew = rails.heading - heading + PARALLEL_TOLERANCE / 2;
        if skew.min(skew + Angle::DEG_180) < PARALLEL_TOLERANCE {
            return Some(rails.point.extend(track.height));
        }
    }
    None
}
