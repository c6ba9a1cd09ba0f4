//! Blocks that float on water.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::{Fof, FofFlags, FofId, Level, PlaneKind, SectorId};
use engine_core::math::Fixed;
use engine_core::world::{self, ObjectId, Squeeze};

use super::ground_under;
use crate::Game;
use crate::specials::planes::step::Step;
use crate::specials::thinkers::until;
use crate::specials::{Claim, Thinker};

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

impl Game {
    pub(super) fn start_floating(&mut self, fof: FofId) {
        if self.world.level.fofs[fof].flags.contains(FofFlags::FLOAT_BOB) {
            self.specials.thinkers.start(&[], Float(fof));
        }
    }

    /// A player's object is about to come down on a floating FOF, in a sector with water.
    pub(crate) fn bob_under(&mut self, fof: FofId, player: ObjectId) {
        self.bob(fof, -self[player].momentum.z);
    }

    fn bob(&mut self, id: FofId, impact: Fixed) {
        let fof = &self.world.level.fofs[id];
        let claim = Claim::Plane(fof.control, PlaneKind::Ceiling);
        // A crumbling block floats only once it has fallen.
        let is_free =
            !fof.flags.contains(FofFlags::CRUMBLE) || self.specials.fallen.contains(&fof.control);
        if is_free && !self.specials.thinkers.is_held(claim) {
            let targets =
                self.world.level.fofs_made_by(fof.line).map(|id| self.world.level.fofs[id].target);
            let (control, targets) = (fof.control, targets.collect());
            let bob =
                Bob { control, targets, sinking: impact / 2, buoyancy: Fixed::ONE, is_low: true };
            self.specials.thinkers.start(&[claim], bob);
        }
    }
}

/// Sets a block bobbing whenever it is not where the water would have it.
#[derive(Debug)]
struct Float(FofId);

impl Thinker for Float {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let Fof { control, target, .. } = game.world.level.fofs[self.0];
        let (heights @ [bottom, top], [floor, ceiling]) =
            (game.heights(control), game.heights(target));
        let lift = water_level(&game.world.level, target, heights) - ((top + bottom) >> 1);
        if lift.is_positive() && top != ceiling || lift.is_negative() && bottom != floor {
            game.bob(self.0, Fixed::ONE);
        }
        Continue(())
    }
}

#[derive(Debug)]
struct Bob {
    control: SectorId,
    targets: Vec<SectorId>,
    /// Twice its speed downwards.
    sinking: Fixed,
    buoyancy: Fixed,
    /// Whether it was last seen under its resting height.
    is_low: bool,
}

impl Bob {
    /// Where it stops if it has met the ceiling or the ground on its way to the water.
    fn stranded(&self, game: &Game, target: SectorId, water: Fixed) -> Option<[Fixed; 2]> {
        let (level, [bottom, top]) = (&game.world.level, game.heights(self.control));
        let (thickness, ceiling) = ((top - bottom).abs(), game.height(target, PlaneKind::Ceiling));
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
            let goal = game.height(self.control, plane) - DEEPEST_STEP;
            game.step_plane(self.control, plane, Step::new(self.sinking / 2, goal, false));
        }
        let above = game.height(self.control, PlaneKind::Ceiling) - rest[1];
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
        game.set_heights(self.control, heights);
        world::refit_sector(game, self.control, Squeeze::Harmless);
    }
}

impl Thinker for Bob {
    /// It takes a step for each sector that it stands in.
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let mut has_settled = false;
        for index in 0..self.targets.len() {
            let (target, heights @ [bottom, top]) =
                (self.targets[index], game.heights(self.control));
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
