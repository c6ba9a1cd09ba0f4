//! Blocks that float on water.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::{Fof, FofFlags, FofId, Level, PlaneKind, SectorId};
use engine_core::math::Fixed;
use engine_core::world::ObjectId;

use super::ground_under;
use crate::specials::planes::{plane_height, plane_heights, set_heights, step_plane};
use crate::specials::thinkers::{Think, until};
use crate::state::thinkers::Claim;
use crate::state::thinkers::blocks::{Bob, Float};
use crate::state::thinkers::planes::{Squeeze, Step};
use crate::{Game, physics};

/// With no water to float on, a block heads for this far under the floor.
const DRY_DEPTH: Fixed = Fixed::from_int(512);
/// The most that a block sinks in one step.
const DEEPEST_STEP: Fixed = Fixed::from_int(70);

/// The surface of the highest water in `sector` that could carry a block at these heights.
fn water_level(level: &Level, sector: SectorId, [bottom, top]: [Fixed; 2]) -> Fixed {
    let floor = level.sectors[sector].floor.height;
    let carries = |fof: &&Fof| {
        fof.flags.contains(FofFlags::EXISTS | FofFlags::SWIMMABLE)
            && !fof.flags.intersects(FofFlags::SOLID)
            && level.fof_bottom(fof).height <= (top + bottom) >> 1
            && level.fof_top(fof).height >= floor + ((top - bottom) >> 1).abs()
    };
    let waters = level.fofs_in(sector).map(|(_, fof)| fof).filter(carries);
    waters.map(|fof| level.fof_top(fof).height).fold(floor - DRY_DEPTH, Fixed::max)
}

pub(super) fn start_floating(game: &mut Game, fof: FofId) {
    if game.world.level.fofs[fof].flags.contains(FofFlags::FLOAT_BOB) {
        game.specials.thinkers.start(&[], Float(fof));
    }
}

/// A player's object is about to come down on a floating FOF, in a sector with water.
pub(crate) fn bob_under(game: &mut Game, fof: FofId, player: ObjectId) {
    bob(game, fof, -game[player].momentum.z);
}

fn bob(game: &mut Game, id: FofId, impact: Fixed) {
    let fof = &game.world.level.fofs[id];
    let claim = Claim::Plane(fof.control, PlaneKind::Ceiling);
    // A crumbling block floats only once it has fallen.
    let is_free =
        !fof.flags.contains(FofFlags::CRUMBLE) || game.specials.fallen.contains(&fof.control);
    if is_free && !game.specials.thinkers.is_held(claim) {
        let targets =
            game.world.level.fofs_made_by(fof.line).map(|id| game.world.level.fofs[id].target);
        let (control, targets) = (fof.control, targets.collect());
        let bob = Bob { control, targets, sinking: impact / 2, buoyancy: Fixed::ONE, is_low: true };
        game.specials.thinkers.start(&[claim], bob);
    }
}

impl Think for Float {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let Fof { control, target, .. } = game.world.level.fofs[self.0];
        let (heights @ [bottom, top], [floor, ceiling]) =
            (plane_heights(game, control), plane_heights(game, target));
        let lift = water_level(&game.world.level, target, heights) - ((top + bottom) >> 1);
        if lift.is_positive() && top != ceiling || lift.is_negative() && bottom != floor {
            bob(game, self.0, Fixed::ONE);
        }
        Continue(())
    }
}

impl Bob {
    /// Where it stops if it has met the ceiling or the ground on its way to the water.
    fn stranded(&self, game: &Game, target: SectorId, water: Fixed) -> Option<[Fixed; 2]> {
        let (level, [bottom, top]) = (&game.world.level, plane_heights(game, self.control));
        let (thickness, ceiling) =
            ((top - bottom).abs(), plane_height(game, target, PlaneKind::Ceiling));
        if water > top - thickness / 2 && top >= ceiling {
            return Some([ceiling - thickness, ceiling]);
        }
        let ground =
            ground_under(level, level.sectors[target].centre, [bottom, bottom + thickness]);
        (water < bottom + thickness / 2 && bottom <= ground).then_some([ground, ground + thickness])
    }

    /// Moves one step about the heights at which it would rest, and says whether it now does.
    fn swing(&mut self, game: &mut Game, rest: [Fixed; 2]) -> bool {
        let leading =
            if self.sinking.is_negative() { PlaneKind::Ceiling } else { PlaneKind::Floor };
        for plane in [leading, leading.opposite()] {
            let goal = plane_height(game, self.control, plane) - DEEPEST_STEP;
            step_plane(game, self.control, plane, Step::new(self.sinking / 2, goal, false));
        }
        let above = plane_height(game, self.control, PlaneKind::Ceiling) - rest[1];
        if !above.is_zero() && above.is_positive() == self.is_low {
            self.sinking -=
                self.sinking / if self.sinking.abs() < Fixed::from_int(6) { 3 } else { 2 };
            self.is_low = !self.is_low;
        }
        if above.is_negative() {
            self.sinking -= self.buoyancy;
        } else if above.is_positive() {
            self.sinking += game.world.gravity;
        }
        self.buoyancy = (self.buoyancy - Fixed::EPSILON).max(Fixed::ZERO);
        self.sinking.abs() < Fixed::from_int(2) && above.abs() < Fixed::ONE / 4
    }

    fn settle(&self, game: &mut Game, heights: [Fixed; 2]) {
        set_heights(game, self.control, heights);
        physics::refit_sector(game, self.control, Squeeze::Harmless);
    }
}

impl Think for Bob {
    /// It takes a step for each sector that it stands in.
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let mut has_settled = false;
        for index in 0..self.targets.len() {
            let (target, heights @ [bottom, top]) =
                (self.targets[index], plane_heights(game, self.control));
            let water = water_level(&game.world.level, target, heights);
            if let Some(heights) = self.stranded(game, target, water) {
                self.settle(game, heights);
                return Break(());
            }
            let half = (top - bottom).abs() / 2;
            let rest = [water - half, water + half];
            if self.swing(game, rest) {
                self.settle(game, rest);
                has_settled = true;
            }
        }
        until(has_settled)
    }
}
