//! Which way a flicky goes next, and the bubble in which it breathes.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Object, ObjectId};

use super::home::{AIMLESS, home_of};
use crate::definitions::{states, types};
use crate::game::Rules;
use crate::{Game, actions, objects, physics};

/// With no more fuse than this, a flicky loses interest in its target.
const PARTING_TICS: i32 = 70;

/// How far round its target a flier aims, and from how far.
const FLIER_AIM: [i32; 2] = [Angle::degrees(30).signed(), Fixed::from_int(32).raw()];

/// The turn of a wanderer that is stopped, in degrees.
const TURN_BACK: (i32, i32) = (112, 248);

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_FlickyAim", aim);
}

/// Aims as a flier does, and says whether the flicky is still there.
pub(super) fn aim_in_flight(game: &mut Game, id: ObjectId) -> bool {
    actions::call(game, "A_FlickyAim", id, FLIER_AIM)
}

pub(super) fn is_circling(flicky: &Object) -> bool {
    flicky.fuse > PARTING_TICS
}

/// Stops a flicky and turns it. The arguments are how far round its target it aims, and the radius.
fn aim(game: &mut Game, id: ObjectId, [lead, radius]: [i32; 2]) {
    let is_blocked = game[id].momentum.xy().is_zero() || has_strayed(game, id);
    update_bubble(game, id);
    if !game.world.contains(id) {
        return;
    }
    physics::launch(game, id, Angle::ZERO, Fixed::ZERO);

    let Some(target) = objects::target_of(game, id) else {
        actions::target_player(game, id, Fixed::ZERO, true);
        game[id].angle = Angle::degrees(10) * game.world.random.below(36);
        return;
    };
    let centre = game[target].xy();
    if is_circling(&game[id]) {
        let flicky = &mut game[id];
        flicky.move_direction = flicky.move_direction.wrapping_mul(if is_blocked { -1 } else { 1 });
        circle(
            flicky,
            centre,
            Angle::from_raw(lead as u32) * flicky.move_direction,
            Fixed::from_raw(radius),
        );
    } else if is_blocked {
        let heading =
            home_of(game, id).map_or(game[id].angle, |_| (game[id].xy() - centre).angle());
        let turn = Angle::degrees(1) * game.world.random.between(TURN_BACK.0, TURN_BACK.1);
        (game[id].angle, game[id].threshold) = (heading + turn, 0);
    }
}

/// Whether a wanderer has reached the edge of its home's range.
fn has_strayed(game: &Game, id: ObjectId) -> bool {
    home_of(game, id).is_some_and(|home| {
        let range = Fixed::from_raw(home.extra[0]);
        home.flags.contains(AIMLESS)
            && !range.is_zero()
            && (game[id].xy() - home.xy()).approx_length() >= range
    })
}

/// Heads for a point further round the centre, which is nearer to it than the flicky is.
fn circle(flicky: &mut Object, centre: FixedVec2, lead: Angle, radius: Fixed) {
    let outwards = flicky.xy() - centre;
    let distance = radius + (outwards.approx_length() - radius).max(Fixed::ONE).sqrt();
    let way = FixedVec2::polar(outwards.angle() + lead, distance) - outwards;
    if !way.is_zero() {
        flicky.angle = way.angle();
    }
}

/// Gives a flicky its bubble once it is well under water, and takes that away when it is out.
pub(super) fn update_bubble(game: &mut Game, id: ObjectId) {
    let Some(flicky) = game.world.get(id) else { return };
    let (position, state) = (flicky.position, game.type_of(id).raise_state);
    let is_deep = position.z + flicky.height * 3 / 2 < flicky.water_top;
    match (flicky.is_underwater(), objects::linked(game, id, true)) {
        (true, None) if is_deep && state != states::NULL => {
            let Some(bubble) = objects::spawn(game, types::OVERLAY, position) else { return };
            objects::show_state(game, bubble, state);
            game[bubble].target = Some(id);
            if let Some(flicky) = game.world.get_mut(id) {
                flicky.tracer = Some(bubble);
            }
        }
        (false, Some(bubble)) => objects::remove_object(game, bubble),
        _ => {}
    }
}
