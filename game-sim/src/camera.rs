//! The chase camera. It watches the simulation and never affects it.

use engine_core::level::{FofFlags, Level, SectorFlags};
use engine_core::math::{Angle, Bounds, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{PlayerId, Slab, World};

use crate::state::{Carrier, Shot};
use crate::{Game, objects, physics};

/// Lengths in units, for a player of scale 1.
const DISTANCE: i32 = 192;
const SIDE_VIEW_DISTANCE: i32 = 448;
const HEIGHT_OVER_EYE: i32 = 40;
const LOOK_AHEAD: i32 = 64;

/// The room that the camera keeps from walls, and from floors and ceilings.
const RADIUS: Fixed = Fixed::from_int(12);
const CLEARANCE: Fixed = Fixed::from_int(11);

/// The share of the way to its goal that the camera moves each tic.
const SPEED: Fixed = Fixed::from_f64(0.3);

/// How many places are tried between the player and the camera.
const BOOM_STEPS: i32 = 24;

/// The share of its height at which a player's eye is.
const EYE_LEVEL: Fixed = Fixed::from_f64(41.0 / 48.0);

/// The line special whose sector gives the camera's distance and height in the sectors it tags.
const SCANNER_LINE: i16 = 5;

/// Where the camera wants to be, from the eye of a player of scale 1.
struct Boom {
    /// The way that it looks.
    angle: Angle,
    length: Fixed,
    height: Fixed,
}

/// The heights that the camera may have at `point`, in the layer of air that holds `z`.
fn air_at(level: &Level, point: FixedVec2, z: Fixed) -> Slab {
    let sector = level.sector_at(point);
    let planes = level.sectors[sector].camera_planes.unwrap_or(sector);
    let mut air =
        Slab { bottom: level.floor_at(planes, point), top: level.ceiling_at(planes, point) };
    for (_, fof) in level.fofs_in(sector) {
        if fof.flags.contains(FofFlags::EXISTS | FofFlags::BLOCK_OTHERS | FofFlags::RENDER_PLANES)
            && !level.sectors[fof.control].flags.contains(SectorFlags::NO_CLIP_CAMERA)
        {
            let block = level.fof_slab_at(fof, point);
            if z > block.bottom + (block.top - block.bottom) / 2 {
                air.bottom = air.bottom.max(block.top);
            } else {
                air.top = air.top.min(block.bottom);
            }
        }
    }
    Slab { bottom: air.bottom + CLEARANCE, top: air.top - CLEARANCE }
}

/// Whether the camera would be in or against a wall at `position`.
fn is_against_wall(world: &World, position: FixedVec3) -> bool {
    let (level, bounds) = (&world.level, Bounds::square(position.xy(), RADIUS));
    let mut lines = world.cells_under(bounds).by_row().flat_map(|cell| world.lines_in(cell));
    lines.any(|id| {
        let line = &level.lines[id];
        let is_solid = match line.polyobject {
            Some(polyobject) => {
                let slab = level.polyobject_slab(&level.polyobjects[polyobject]);
                (slab.bottom..slab.top).contains(&position.z)
            }
            None => line.back_sector.is_none(),
        };
        is_solid && level.box_crosses(bounds, id)
    })
}

/// Goes from the player's eye towards `goal` for as long as the way is open, ducking under
/// ceilings and riding over floors, so that the player always stays in sight.
fn extend_boom(world: &World, eye: FixedVec3, goal: FixedVec3) -> FixedVec3 {
    let mut reached = eye;
    for step in 1..=BOOM_STEPS {
        let mut next = eye + (goal - eye) * (Fixed::ONE * step / BOOM_STEPS);
        let air = air_at(&world.level, next.xy(), reached.z);
        next.z = next.z.min(air.top).max(air.bottom);
        let is_sheer = (next.z - reached.z).abs() > CLEARANCE * 4 + (goal.z - eye.z).abs() / 8;
        if air.bottom > air.top || is_sheer || is_against_wall(world, next) {
            break;
        }
        reached = next;
    }
    reached
}

/// The height of a player's eye above the underside of its object.
pub(crate) fn eye_height(game: &Game, id: PlayerId) -> Fixed {
    let body = game.body(id);
    let height = objects::standing_height(game, id) * EYE_LEVEL;
    let height = height.min(body.ceiling - body.floor - body.scaled(4)).max(Fixed::ZERO);
    if body.is_flipped() { body.height - height } else { height }
}

/// Puts the camera behind a player at once, as after a teleport.
#[doc(alias = "P_ResetCamera")]
pub(crate) fn reset_camera(game: &mut Game, id: PlayerId) {
    let shot = frame_player(game, id, Fixed::ONE);
    (game[id].camera.now, game[id].camera.before) = (shot, shot);
}

pub(crate) fn move_camera(game: &mut Game, id: PlayerId) {
    let shot = frame_player(game, id, SPEED);
    let player = &mut game[id];
    player.camera.before = std::mem::replace(&mut player.camera.now, shot);
    player.cut_away.tics -= i32::from(player.cut_away.tics > 0);
}

fn boom(game: &Game, id: PlayerId) -> Boom {
    let (level, player, sector) = (&game.world.level, &game[id], game.body(id).sector());
    let plain = |angle, length| Boom {
        angle,
        length: Fixed::from_int(length),
        height: Fixed::from_int(HEIGHT_OVER_EYE),
    };
    let is_tagged = level.sectors[sector].tags.first != 0;
    if is_tagged && let Some(scanner) = physics::settings_line(game, sector, SCANNER_LINE) {
        let settings = &level.sectors[scanner.front_sector];
        let angle = player.input.angle + (-scanner.delta).angle();
        Boom { angle, length: settings.ceiling.height, height: settings.floor.height }
    } else if objects::is_two_d(game, id) {
        plain(Angle::DEG_90, SIDE_VIEW_DISTANCE)
    } else if player.climbing > 0 || player.exiting > 0 || player.is_carried_by(Carrier::Rope) {
        plain(player.input.angle, 2 * DISTANCE)
    } else {
        plain(player.input.angle, DISTANCE)
    }
}

/// The shot after the camera has gone this `share` of the way to where it wants to be.
fn frame_player(game: &Game, id: PlayerId, share: Fixed) -> Shot {
    let (player, body) = (&game[id], game.body(id));
    let last = player.camera.now;
    if !body.is_alive() {
        return last;
    }
    let Boom { angle, length, height } = boom(game, id);
    let eye = body.xy().extend(body.position.z + eye_height(game, id));
    let behind = FixedVec2::polar(angle, -length).extend(body.upwards(height));
    let goal = eye + behind * body.scale;
    // The side view looks in from outside the level, and never lags.
    let (position, share) = if objects::is_two_d(game, id) {
        (goal, Fixed::ONE)
    } else {
        (extend_boom(&game.world, eye, last.eye + (goal - last.eye) * share), share)
    };

    let focus = eye + FixedVec2::polar(angle, body.scaled(LOOK_AHEAD)).extend(Fixed::ZERO);
    let sight = focus - position;
    let look = Angle::from_raw((player.input.pitch.signed() / 2) as u32);
    let pitch = FixedVec2::new(sight.xy().length(), sight.z).angle() + look;
    let turn = Fixed::from_raw((pitch - last.pitch).signed()) * share;
    Shot {
        eye: position,
        angle: sight.xy().angle(),
        pitch: last.pitch + Angle::from_raw(turn.raw() as u32),
    }
}
