//! What SRB2 makes of keys and sticks before they become a player's input.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::PlayerId;

use crate::state::{Input, PlayerFlags};
use crate::{Game, objects};

pub(crate) fn turning_strafes(game: &Game, id: PlayerId) -> bool {
    takes_full_input(game, id) || game[id].is_in_nights() || game[id].is(PlayerFlags::FORCE_STRAFE)
}

fn takes_full_input(game: &Game, id: PlayerId) -> bool {
    game[id].is(PlayerFlags::SLIDING) || objects::is_two_d(game, id)
}

pub(crate) fn limit_diagonal(game: &Game, id: PlayerId, input: Input) -> Input {
    if input.forward == 0 || input.side == 0 || takes_full_input(game, id) {
        return input;
    }
    let angle = FixedVec2::from_int(input.side.into(), input.forward.into()).angle();
    let most = FixedVec2::polar(angle, Fixed::from_raw(Input::FULL.into()));
    let limited =
        |part: i8, most: Fixed| Fixed::from_raw(part.into()).limited(most.abs()).raw() as i8;
    Input { side: limited(input.side, most.x), forward: limited(input.forward, most.y), ..input }
}
