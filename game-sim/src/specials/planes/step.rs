//! One step of a plane towards its goal.

use engine_core::level::{PlaneKind, SectorId};
use engine_core::math::Fixed;

use crate::state::thinkers::planes::{Squeeze, Step};
use crate::{Game, physics};

/// A speed that reaches any goal in one step.
pub const INSTANT: Fixed = Fixed::from_raw(i32::MAX / 2);

impl Step {
    pub fn new(speed: Fixed, goal: Fixed, up: bool) -> Self {
        Self { speed, goal, up, squeeze: Squeeze::Harmless }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Moving,
    /// The step would have passed the goal. Landing exactly on it does not count.
    Arrived,
    /// A pushable is in the way.
    Blocked,
}

pub(in crate::specials) fn plane_height(game: &Game, sector: SectorId, plane: PlaneKind) -> Fixed {
    game.world.level.sectors[sector].plane(plane).height
}

/// A sector's floor and ceiling heights.
pub(in crate::specials) fn plane_heights(game: &Game, sector: SectorId) -> [Fixed; 2] {
    PlaneKind::BOTH.map(|plane| plane_height(game, sector, plane))
}

/// Puts both planes somewhere without regard to objects.
pub(in crate::specials) fn set_heights(game: &mut Game, sector: SectorId, heights: [Fixed; 2]) {
    if plane_heights(game, sector) != heights {
        let sector = &mut game.world.level.sectors[sector];
        [sector.floor.height, sector.ceiling.height] = heights;
    }
}

#[doc(alias = "T_MovePlane")]
pub(in crate::specials) fn step_plane(
    game: &mut Game,
    id: SectorId,
    plane: PlaneKind,
    step: Step,
) -> Progress {
    let (sector, from) = (&game.world.level.sectors[id], plane_height(game, id, plane));
    let (goal, closes) = match (plane, step.up) {
        (PlaneKind::Floor, true) => (step.goal.min(sector.ceiling.height), true),
        (PlaneKind::Ceiling, false) => (step.goal.max(sector.floor.height), true),
        _ => (step.goal, false),
    };
    let next = if step.up { from + step.speed } else { from - step.speed };
    let arrives = if step.up { next > goal } else { next < goal };
    // Opening a sector closes the space above or below any FOF that it controls.
    let can_be_blocked = closes || !sector.controlled_fofs.is_empty();

    let fits = put_plane(game, id, plane, if arrives { goal } else { next }, step.squeeze);
    let is_blocked = !fits && can_be_blocked;
    if is_blocked {
        put_plane(game, id, plane, from, step.squeeze);
    }
    match (arrives, is_blocked) {
        (true, _) => Progress::Arrived,
        (_, true) => Progress::Blocked,
        _ => {
            note_speed(game, id, plane, next - from);
            Progress::Moving
        }
    }
}

pub(super) fn note_speed(game: &mut Game, sector: SectorId, plane: PlaneKind, speed: Fixed) {
    game.specials.moving_planes.push((sector, plane, speed));
}

/// How fast a plane is rising, for a player who climbs its edge.
pub(crate) fn plane_speed(game: &Game, sector: SectorId, plane: PlaneKind) -> Fixed {
    let mut noted = game.specials.moving_planes.iter();
    noted.rfind(|it| (it.0, it.1) == (sector, plane)).map_or(Fixed::ZERO, |it| it.2)
}

/// How fast a sector is rising as a whole.
pub(crate) fn block_speed(game: &Game, sector: SectorId) -> Fixed {
    let [floor, ceiling] = PlaneKind::BOTH.map(|plane| plane_speed(game, sector, plane));
    if floor == ceiling { floor } else { Fixed::ZERO }
}

/// Moves both planes at one speed: `first`, and then the other unless that was blocked.
pub(in crate::specials) fn step_block(
    game: &mut Game,
    sector: SectorId,
    first: PlaneKind,
    step: Step,
) -> Progress {
    let apart = plane_height(game, sector, first.opposite()) - plane_height(game, sector, first);
    let progress = step_plane(game, sector, first, step);
    if progress != Progress::Blocked {
        step_plane(game, sector, first.opposite(), Step { goal: step.goal + apart, ..step });
    }
    progress
}

fn put_plane(
    game: &mut Game,
    id: SectorId,
    plane: PlaneKind,
    height: Fixed,
    squeeze: Squeeze,
) -> bool {
    game.world.level.sectors[id].plane_mut(plane).height = height;
    physics::refit_sector(game, id, squeeze)
}
