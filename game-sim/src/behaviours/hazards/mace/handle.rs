//! The end of a chain, which a falling player grabs. Its tracer is the pivot.

use engine_core::math::{Angle, Fixed};
use engine_core::world::{Object, ObjectId, PlayerId};

use super::SWINGS;
use crate::behaviours::PLAIN;
use crate::definitions::{sounds, states, types};
use crate::game::{Behaviour, Rules};
use crate::state::{Carrier, PlayerFlags};
use crate::{Game, audio, objects};

const HANDLE: Behaviour = Behaviour { shadow: Some(Fixed::ONE), touch: grab, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::SMALLGRABCHAIN, types::BIGGRABCHAIN], &HANDLE);
}

fn grab(game: &mut Game, id: ObjectId, player: PlayerId) {
    let (body, pivot) = (game[player].object, objects::tracer_of(game, id).map(|id| &game[id]));
    let goes_round = pivot.is_some_and(|pivot| !pivot.modes.contains(SWINGS));
    let powers = &game[player].powers;
    let is_free = game[player].carrier.is_none()
        && powers.flashing == 0
        && if goes_round { powers.can_latch() } else { powers.ignore_latch == 0 };
    if !is_free
        || !is_in_reach(&game[id], &game[body])
        || pivot.is_some_and(|pivot| is_off_the_bar(&game[id], pivot, &game[body]))
    {
        return;
    }

    objects::reset_player(game, player);
    game[body].tracer = Some(id);
    game[player].carrier = Some(if goes_round { Carrier::Chain } else { Carrier::Generic });
    if goes_round {
        audio::play_sound(game, sounds::SPIN, Some(body));
        objects::set_player_state(game, player, states::PLAY_ROLL);
    }
    game[player].flags.insert(PlayerFlags::NO_JUMPING);
}

fn is_in_reach(handle: &Object, body: &Object) -> bool {
    let rise = body.position.z - handle.position.z;
    !body.rise().is_positive() && (-(body.height / 2)..=handle.height / 2).contains(&rise)
}

/// Of a bar of handles, each is grabbed from one side only, so that the nearest is the one taken.
fn is_off_the_bar(handle: &Object, pivot: &Object, body: &Object) -> bool {
    if handle.move_factor.is_zero() || pivot.angle.abs() == Angle::DEG_90 {
        return false;
    }
    let is_on_the_left = (body.xy() - handle.xy()).angle() - pivot.angle < Angle::DEG_180;
    let faces_west = pivot.angle.abs() > Angle::DEG_90;
    is_on_the_left == (handle.move_factor.is_positive() != faces_west)
}
