//! One step of a plane towards its goal.

use engine_core::level::{PlaneKind, SectorId};
use engine_core::math::Fixed;
use engine_core::world::{self, Squeeze};

use crate::Game;

/// A speed that reaches any goal in one step.
pub const INSTANT: Fixed = Fixed::from_raw(i32::MAX / 2);

/// How a plane is to move.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub speed: Fixed,
    pub goal: Fixed,
    /// A goal that lies the other way is reached at once.
    pub up: bool,
    pub squeeze: Squeeze,
}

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

impl Game {
    pub(in crate::specials) fn height(&self, sector: SectorId, plane: PlaneKind) -> Fixed {
        self.world.level.sectors[sector].plane(plane).height
    }

    /// A sector's floor and ceiling heights.
    pub(in crate::specials) fn heights(&self, sector: SectorId) -> [Fixed; 2] {
        PlaneKind::BOTH.map(|plane| self.height(sector, plane))
    }

    /// Puts both planes somewhere without regard to objects.
    pub(in crate::specials) fn set_heights(&mut self, sector: SectorId, heights: [Fixed; 2]) {
        if self.heights(sector) != heights {
            let sector = &mut self.world.level.sectors[sector];
            [sector.floor.height, sector.ceiling.height] = heights;
        }
    }

    pub(in crate::specials) fn step_plane(
        &mut self,
        id: SectorId,
        plane: PlaneKind,
        step: Step,
    ) -> Progress {
        let (sector, from) = (&self.world.level.sectors[id], self.height(id, plane));
        let (goal, closes) = match (plane, step.up) {
            (PlaneKind::Floor, true) => (step.goal.min(sector.ceiling.height), true),
            (PlaneKind::Ceiling, false) => (step.goal.max(sector.floor.height), true),
            _ => (step.goal, false),
        };
        let next = if step.up { from + step.speed } else { from - step.speed };
        let arrives = if step.up { next > goal } else { next < goal };
        // Opening a sector closes the space above or below any FOF that it controls.
        let can_be_blocked = closes || !sector.controlled_fofs.is_empty();

        let fits = self.put_plane(id, plane, if arrives { goal } else { next }, step.squeeze);
        let is_blocked = !fits && can_be_blocked;
        if is_blocked {
            self.put_plane(id, plane, from, step.squeeze);
        }
        match (arrives, is_blocked) {
            (true, _) => Progress::Arrived,
            (_, true) => Progress::Blocked,
            _ => Progress::Moving,
        }
    }

    /// Moves both planes at one speed: `first`, and then the other unless that was blocked.
    pub(in crate::specials) fn step_block(
        &mut self,
        sector: SectorId,
        first: PlaneKind,
        step: Step,
    ) -> Progress {
        let apart = self.height(sector, first.opposite()) - self.height(sector, first);
        let progress = self.step_plane(sector, first, step);
        if progress != Progress::Blocked {
            self.step_plane(sector, first.opposite(), Step { goal: step.goal + apart, ..step });
        }
        progress
    }

    fn put_plane(
        &mut self,
        id: SectorId,
        plane: PlaneKind,
        height: Fixed,
        squeeze: Squeeze,
    ) -> bool {
        self.world.level.sectors[id].plane_mut(plane).height = height;
        world::refit_sector(self, id, squeeze)
    }
}
