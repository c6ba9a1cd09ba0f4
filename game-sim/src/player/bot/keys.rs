//! The keys that a bot holds, and the input that they make.

use bitflags::bitflags;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::PlayerId;

use crate::state::{Buttons, Carrier, Input, PlayerFlags};
use crate::{Game, objects};

/// How far a turning key turns in a tic.
const TURN: Angle = Angle::from_raw(1280 << 16);

bitflags! {
    /// In the order of a `BotAI` hook's results.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Keys: u8 {
        const FORWARD = 1;
        const BACKWARD = 1 << 1;
        const LEFT = 1 << 2;
        const RIGHT = 1 << 3;
        const STRAFE_LEFT = 1 << 4;
        const STRAFE_RIGHT = 1 << 5;
        const JUMP = 1 << 6;
        const SPIN = 1 << 7;
    }
}

impl Keys {
    /// 1, 0 or -1, for any of `more` against any of `less`.
    fn axis(self, more: Self, less: Self) -> i8 {
        i8::from(self.intersects(more)) - i8::from(self.intersects(less))
    }

    /// In 2D, going forwards is a key to the side that the bot faces, and turning is going back.
    fn seen_from_side(self, facing: Angle) -> Self {
        let is_east = facing.abs() < Angle::DEG_90;
        let [ahead, back] =
            if is_east { [Self::RIGHT, Self::LEFT] } else { [Self::LEFT, Self::RIGHT] };
        let turning = Self::BACKWARD | Self::LEFT | Self::RIGHT;
        let way = match self {
            _ if self.contains(Self::FORWARD) => ahead,
            _ if self.intersects(turning) => back,
            _ => Self::empty(),
        };
        (self - turning - Self::FORWARD) | way
    }
}

/// Adds keys to a bot's input. It presses none while anything but a player carries its leader.
#[doc(alias = "B_KeysToTiccmd")]
pub(super) fn press(game: &mut Game, id: PlayerId, leader: PlayerId, mut keys: Keys) {
    if game[leader].carrier.is_some_and(|carrier| carrier != Carrier::Player) {
        return;
    }
    let is_two_d = objects::is_two_d(game, id);
    if is_two_d && game[leader].climbing == 0 && !game[id].is(PlayerFlags::GLIDING) {
        keys = keys.seen_from_side(game.body(id).angle);
    }
    let sideways = if is_two_d { [Keys::RIGHT, Keys::LEFT] } else { [Keys::empty(); 2] };
    let side = keys.axis(Keys::STRAFE_RIGHT | sideways[0], Keys::STRAFE_LEFT | sideways[1]);
    let input = &mut game[id].input;
    input.forward =
        input.forward.wrapping_add(Input::FULL * keys.axis(Keys::FORWARD, Keys::BACKWARD));
    input.side = input.side.wrapping_add(Input::FULL * side);
    if !is_two_d {
        input.angle += TURN * i32::from(keys.axis(Keys::LEFT, Keys::RIGHT));
        limit_diagonal(input);
    }
    for (key, button) in [(Keys::JUMP, Buttons::JUMP), (Keys::SPIN, Buttons::SPIN)] {
        if keys.contains(key) {
            input.buttons.insert(button);
        }
    }
}

/// Two directions at once are no stronger than one.
fn limit_diagonal(input: &mut Input) {
    let direction = FixedVec2::from_int(input.side.into(), input.forward.into()).angle();
    let most = FixedVec2::polar(direction, Fixed::from_raw(Input::FULL.into()));
    let limit =
        |amount: i8, most: Fixed| amount.clamp(-most.abs().raw() as i8, most.abs().raw() as i8);
    (input.side, input.forward) = (limit(input.side, most.x), limit(input.forward, most.y));
}
