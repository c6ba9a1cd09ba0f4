//! Metal Sonic draws energy from points round the arena before each attack.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{ObjectFlags, ObjectId};

use super::{pinball, volley, watch_nearest};
use crate::actions::{call, play_own};
use crate::behaviours::bosses::parts::{SECOND, is_in_pinch, silence};
use crate::definitions::{colours, states, types};
use crate::{Game, combat, objects, physics};

const CHARGING_TICS: i32 = 3 * SECOND;

/// A source's odds of being drawn on are one in its distance, counted in this many units.
const ODDS_STEP: i32 = 16;

pub(super) fn link_sources(game: &mut Game, id: ObjectId) {
    let sources = Vec::from_iter(objects::of_type(game, types::BOSS9GATHERPOINT));
    if let Some(&first) = sources.first() {
        (game[id].chain[0], game[first].chain[1]) = (Some(first), None);
    }
    sources.windows(2).for_each(|pair| objects::join_chain(game, pair[0], pair[1]));
}

/// In the pinch phase he has no shield, and curls up instead.
pub(super) fn begin(game: &mut Game, id: ObjectId) {
    if is_in_pinch(game, id) {
        objects::set_state(game, id, states::METALSONIC_BOUNCE);
    } else {
        if let Some(shield) = objects::spawn(game, types::MSSHIELD_FRONT, game[id].position) {
            (game[id].chain[1], game[shield].target) = (Some(shield), Some(id));
        }
        volley::load(&mut game[id]);
    }
    game[id].fuse = CHARGING_TICS;
    game[id].flags.insert(ObjectFlags::PAIN);
    play_own(game, id, |kind| kind.attack_sound);
    call(game, "A_FaceTarget", id, [0, 0]);
}

/// One tic of charging. Returns his prey, who may have changed.
pub(super) fn gather(game: &mut Game, id: ObjectId, prey: ObjectId) -> ObjectId {
    let (prey, turn) = watch_nearest(game, id, prey);
    if !is_in_pinch(game, id) {
        swell_shield(game, id, turn);
        volley::warn(game, id, prey);
    }
    // Sparks fly at an object's feet, and these are to reach his middle.
    let half_height = game[id].height / 2;
    game[id].position.z += half_height;
    draw_spark(game, id);
    game[id].position.z -= half_height;
    prey
}

pub(super) fn release(game: &mut Game, id: ObjectId, prey: ObjectId) {
    silence(game, id);
    drop_shield(game, id);
    if is_in_pinch(game, id) {
        pinball::begin(game, id, prey);
    } else {
        volley::choose(&mut game[id]);
    }
}

pub(super) fn drop_shield(game: &mut Game, id: ObjectId) {
    if let Some(shield) = objects::previous_in_chain(game, id) {
        objects::remove_object(game, shield);
    }
    game[id].chain[1] = None;
}

/// It grows by half his size a second, and is largest when he faces his prey.
fn swell_shield(game: &mut Game, id: ObjectId, turn: Angle) {
    let Some(shield) = objects::previous_in_chain(game, id) else { return };
    let growth = Fixed::HALF * (2 * SECOND).wrapping_sub(game[id].fuse) / SECOND;
    objects::set_scale_and_goal(game, shield, Fixed::ONE + growth + (turn.cos() >> 1));
    let position = objects::middle(game, id) - FixedVec2::ZERO.extend(game[shield].height / 2);
    physics::teleport(game, shield, position);
    game[shield].momentum = game[id].momentum;
}

/// A spark doubles in size on its way, and is not sent if it would come too late.
fn draw_spark(game: &mut Game, id: ObjectId) -> Option<()> {
    let source = objects::follow_links(game, id, objects::next_in_chain).find(|&source| {
        let odds = objects::distance_to(game, id, source).to_int() / ODDS_STEP;
        game.world.random.between(1, odds) == 1
    })?;
    let distance = Some(objects::distance_to(game, id, source)).filter(|it| !it.is_zero())?;
    let spark = combat::shoot_at(game, source, id, types::MSGATHER)?;
    let tics = distance.raw().checked_div(game[spark].momentum.xy().approx_length().raw())?.max(1);
    if tics > game[id].fuse {
        objects::remove_object(game, spark);
        return None;
    }
    let (scale, colour) = match is_in_pinch(game, id) {
        true => (Fixed::ratio(1, 5), colours::SUNSET),
        false => (Fixed::ratio(1, 3), colours::MAGENTA),
    };
    objects::set_scale(game, spark, scale);
    objects::dye(game, spark, colour);
    let spark = &mut game[spark];
    (spark.fuse, spark.goal_scale, spark.scale_speed) = (tics, scale * 2, scale / tics);
    Some(())
}
