//! The middle of the capsule. Its button kills it, and it then lets out flickies while its fuse
//! burns.

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::ObjectId;

use super::parts::SECOND;
use crate::behaviours::{PLAIN, flickies};
use crate::definitions::{states, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, audio, objects};

const FLICKIES_PER_TIC: usize = 3;
const RADIUS: Fixed = Fixed::from_int(64);
/// In whole units.
const HEIGHT: i32 = 64;
const OUTWARD_SPEED: Fixed = Fixed::from_int(4);
const HOP: Fixed = Fixed::from_int(8);

const CAPSULE: Behaviour =
    Behaviour { death: |game, id, _| game[id].fuse = SECOND, dead_think: burst, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::EGGTRAP], &CAPSULE);
}

fn burst(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].fuse <= 0 {
        return Continue(());
    }
    let floor = game.world.level.sectors[game[id].sector()].floor.height;
    let z = floor + Fixed::from_int(1 + game.world.random.below(HEIGHT));
    for index in 0..FLICKIES_PER_TIC {
        let Some(puff) = puff_out(game, id, z) else { continue };
        if index == 0 && game[id].fuse & 2 == 0 {
            audio::play_sound(game, game.type_of(id).death_sound, Some(puff));
        }
        let Some(flicky) = flickies::release(game, puff, None, HOP, false, -1) else { break };
        let course = game[puff].momentum.xy();
        game[flicky].target = Some(puff);
        game[flicky].momentum.set_xy(course);
    }
    game[id].fuse -= 1;
    Continue(())
}

fn puff_out(game: &mut Game, id: ObjectId, z: Fixed) -> Option<ObjectId> {
    // A bearing, clockwise from north.
    let bearing = Angle::from_step(game.world.random.below(8192) as u32);
    let outwards = FixedVec2::new(bearing.sin(), bearing.cos());
    let puff = objects::spawn(game, types::EXPLODE, (game[id].xy() + outwards * RADIUS).extend(z))?;
    objects::set_state_silently(game, puff, states::XPLD_EGGTRAP);
    game[puff].momentum.set_xy(outwards * OUTWARD_SPEED);
    game[puff].angle = bearing;
    Some(puff)
}
