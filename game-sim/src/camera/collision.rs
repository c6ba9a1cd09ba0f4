//! A camera against walls.

use engine_core::level::{Face, LineId, PolyobjectFlags};
use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Hit, Slab, World};

use super::room::{Probe, lets_through, overlap};
use crate::physics;
use crate::state::Camera;

/// A long move is tried in parts of this length.
const STRIDE: Fixed = Fixed::from_int(32);
const HIGHEST_STEP: Fixed = Fixed::from_int(24);

/// The share of a move by which it stops short of a wall.
const WALL_MARGIN: Fixed = Fixed::from_raw(0x800);

/// The room that a camera would have at `point`. If a wall is there, the error is the room that
/// was found before that.
#[doc(alias = "P_CheckCameraPosition")]
pub(super) fn check_position(
    world: &World,
    camera: &Camera,
    point: FixedVec2,
) -> Result<Slab, Slab> {
    let (level, probe) = (&world.level, Probe::new(world, camera, point, camera.now.eye.z));
    let (sector, bounds, origin) = (level.sector_at(point), probe.bounds(), camera.now.eye.xy());
    if lets_through(level, sector) {
        return Ok(probe.body);
    }
    let mut room = probe.less_polyobjects(probe.room_in(sector), bounds, point);
    let is_solid = |&line: &LineId| {
        let polyobject = level.lines[line].polyobject.map(|id| &level.polyobjects[id]);
        polyobject.is_none_or(|polyobject| polyobject.flags.intersects(PolyobjectFlags::SOLID))
    };
    let cells = world.cells_under(bounds).by_column();
    for line in cells.flat_map(|cell| world.lines_crossing(cell, bounds)).filter(is_solid) {
        match probe.room_through(line, origin) {
            Some(opening) => room = overlap(room, opening),
            None if level.face_towards(line, origin) == Face::Front => return Err(room),
            None => {}
        }
    }
    Ok(room)
}

/// Puts a camera at a point whatever is there, and finds its floor and ceiling.
#[doc(alias = "P_TeleportCameraMove")]
pub(crate) fn teleport(world: &World, camera: &mut Camera, eye: FixedVec3) {
    camera.now.eye = eye;
    let (Ok(room) | Err(room)) = check_position(world, camera, eye.xy());
    (camera.floor, camera.ceiling) = (room.bottom, room.top);
}

/// Moves a camera across the map, if nothing is in the way.
#[doc(alias = "P_TryCameraMove")]
pub(crate) fn try_move(world: &World, camera: &mut Camera, goal: FixedVec2) -> bool {
    travel(world, camera, goal).is_ok()
}

/// [`try_move`], where the error is the point at which the camera did not fit.
pub(super) fn travel(world: &World, camera: &mut Camera, goal: FixedVec2) -> Result<(), FixedVec2> {
    let (mut point, z) = (camera.now.eye.xy(), camera.now.eye.z);
    loop {
        point += (goal - point).limited(STRIDE);
        let room = check_position(world, camera, point).ok();
        let Some(room) = room.filter(|room| room.top - room.bottom >= camera.height) else {
            return Err(point);
        };
        // It may squeeze under a ceiling, but only within its own subsector.
        let is_squeezed = room.top - z < camera.height;
        let subsector_at = |point| world.level.subsector_at(point);
        let is_barred = match is_squeezed {
            true => room.top < z || subsector_at(goal) != subsector_at(camera.now.eye.xy()),
            false => room.bottom - z > HIGHEST_STEP,
        };
        if is_barred {
            return Err(point);
        }
        if is_squeezed || point == goal {
            camera.floor = room.bottom;
            camera.ceiling = if is_squeezed { room.bottom + camera.height } else { room.top };
            camera.now.eye.set_xy(goal);
            return Ok(());
        }
    }
}

fn try_move_by(world: &World, camera: &mut Camera, step: FixedVec2) -> bool {
    try_move(world, camera, camera.now.eye.xy() + step)
}

/// Uses up a blocked move by sliding along the wall, or else along one axis.
#[doc(alias = "P_SlideCameraMove")]
pub(super) fn slide(world: &World, camera: &mut Camera, mut blocked_at: FixedVec2) {
    for _ in 0..2 {
        let momentum = camera.momentum.xy();
        let Some(Hit { fraction, line }) = nearest_wall(world, camera, blocked_at) else {
            if try_move_by(world, camera, FixedVec2::new(Fixed::ZERO, momentum.y)) {
                return;
            }
            break;
        };
        let approach = fraction - WALL_MARGIN;
        if approach.is_positive() && !try_move_by(world, camera, momentum * approach) {
            break;
        }
        if fraction >= Fixed::ONE {
            return;
        }
        let rest = momentum * (Fixed::ONE - fraction);
        let along = physics::along_line(&world.level, line, camera.now.eye.xy(), rest);
        camera.momentum.set_xy(along);
        let Err(point) = travel(world, camera, camera.now.eye.xy() + along) else { return };
        blocked_at = point;
    }
    try_move_by(world, camera, FixedVec2::new(camera.momentum.x, Fixed::ZERO));
}

/// Casts the camera's move from its three leading corners. Slopes count as they are at `blocked_at`.
fn nearest_wall(world: &World, camera: &Camera, blocked_at: FixedVec2) -> Option<Hit> {
    let (origin, momentum) = (camera.now.eye.xy(), camera.momentum.xy());
    let probe = Probe::new(world, camera, blocked_at, camera.now.eye.z);
    let stops = |hit: &Hit| match probe.room_through(hit.line, origin) {
        Some(room) => room.bottom > probe.body.bottom || room.top < probe.body.top,
        None => world.level.face_towards(hit.line, origin) == Face::Front,
    };
    let leading = |speed: Fixed| if speed.is_positive() { camera.radius } else { -camera.radius };
    let (x, y) = (leading(momentum.x), leading(momentum.y));
    let corners = [(x, y), (-x, y), (x, -y)].map(|(x, y)| origin + FixedVec2::new(x, y));
    (corners.into_iter())
        .filter_map(|corner| world.cast(corner, corner + momentum).into_iter().find(stops))
        .min_by_key(|hit| hit.fraction)
}
