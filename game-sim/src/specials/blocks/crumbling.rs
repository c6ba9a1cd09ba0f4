//! Blocks that fall once they have been stood on.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::{Fof, FofFlags, FofId, PlaneKind};
use engine_core::math::Fixed;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::ObjectId;

use crate::definitions::types;
use crate::specials::planes::{plane_height, plane_heights, set_heights, step_plane};
use crate::specials::special::sectors_tagged;
use crate::specials::thinkers::Think;
use crate::state::thinkers::Claim;
use crate::state::thinkers::blocks::Crumbler;
use crate::state::thinkers::planes::Step;
use crate::{Game, objects};

/// Tics after it is stood on.
const FALLS_AT: u32 = TICS_PER_SECOND;
const STOPS_AT: u32 = FALLS_AT + 15 * TICS_PER_SECOND;
/// A floating block blinks for this long before it returns.
const WARNING_TICS: u32 = 224;
/// It falls no further than this from height 0.
const ABYSS: Fixed = Fixed::from_int(16384);

/// A player's object is standing or climbing on a crumbling FOF.
pub(crate) fn crumble_under(game: &mut Game, fof: FofId, player: ObjectId) {
    let usual = Crumble::of(&game.world.level.fofs[fof]);
    crumble(game, fof, Crumble { falls_up: game[player].is_flipped(), ..usual });
}

/// How a FOF is to fall.
#[derive(Clone, Copy)]
pub(crate) struct Crumble {
    pub falls_up: bool,
    pub returns: bool,
    /// Whether it bobs on water.
    pub floats: bool,
    /// What it has again when it returns.
    pub alpha: u8,
}

impl Crumble {
    pub fn of(fof: &Fof) -> Self {
        let (returns, floats) =
            (!fof.flags.contains(FofFlags::NO_RETURN), fof.flags.contains(FofFlags::FLOAT_BOB));
        Self { falls_up: false, returns, floats, alpha: fof.alpha }
    }
}

/// Says whether it has started, which it does not while it is moving or has fallen.
#[doc(alias = "EV_StartCrumble")]
pub(crate) fn crumble(game: &mut Game, id: FofId, way: Crumble) -> bool {
    let (Fof { line, control, .. }, Crumble { falls_up, returns, floats, alpha }) =
        (&game.world.level.fofs[id], way);
    let (line, control) = (*line, *control);
    let claim = Claim::Plane(control, PlaneKind::Floor);
    if game.specials.thinkers.is_held(claim) || game.specials.fallen.contains(&control) {
        return false;
    }
    let home = plane_heights(game, control);
    let speed = Fixed::ZERO;
    let crumbler =
        Crumbler { line, control, home, alpha, falls_up, floats, returns, speed, age: 0 };
    game.specials.thinkers.start(&[claim], crumbler);
    // An unseen object makes the sound, in each sector that the block stands in.
    let z = if falls_up { home[0] } else { home[1] };
    for sector in sectors_tagged(game, game.world.level.lines[line].special.tag(0)) {
        objects::spawn(game, types::CRUMBLEOBJ, game.world.level.sectors[sector].centre.extend(z));
    }
    true
}

impl Crumbler {
    fn fall(&mut self, game: &mut Game) {
        self.speed += game.world.gravity;
        let top = plane_height(game, self.control, PlaneKind::Ceiling);
        if if self.falls_up { top > ABYSS } else { top < -ABYSS } {
            return;
        }
        for plane in [PlaneKind::Ceiling, PlaneKind::Floor] {
            let beyond = self.speed * if self.falls_up { 2 } else { -2 };
            let goal = plane_height(game, self.control, plane) + beyond;
            step_plane(game, self.control, plane, Step::new(self.speed, goal, self.falls_up));
        }
    }

    fn blink(&self, game: &mut Game, tics_left: u32) {
        if tics_left >= WARNING_TICS || !game.world.time.is_multiple_of(tics_left / 8 + 1) {
            return;
        }
        for id in Vec::from_iter(game.world.level.fofs_made_by(self.line)) {
            let fof = &mut game.world.level.fofs[id];
            fof.alpha = if fof.alpha == self.alpha && tics_left > 0 { 0 } else { self.alpha };
            fof.flags.set(FofFlags::TRANSLUCENT, fof.alpha < 255);
        }
    }
}

impl Think for Crumbler {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        self.age = self.age.saturating_add(1);
        if self.floats && self.returns && self.age <= STOPS_AT {
            self.blink(game, STOPS_AT - self.age);
        }
        if (FALLS_AT..STOPS_AT).contains(&self.age) {
            game.specials.fallen.insert(self.control);
            if !self.floats {
                self.fall(game);
            }
        } else if self.age > STOPS_AT && self.returns {
            game.specials.fallen.remove(&self.control);
            game.specials.thinkers.stop(Claim::Plane(self.control, PlaneKind::Ceiling));
            set_heights(game, self.control, self.home);
            return Break(());
        }
        Continue(())
    }
}
