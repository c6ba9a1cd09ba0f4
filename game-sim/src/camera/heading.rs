//! Where a player's controls look, which is where the camera does.

use engine_core::level::LevelType;
use engine_core::math::{Angle, Fixed};
use engine_core::world::PlayerId;

use crate::Game;
use crate::game::Event;
use crate::state::{CameraStyle, Carrier, Input, PlayerFlags};

/// The share of the way to the player's facing that an automatic camera turns in a tic.
const SWING: Fixed = Fixed::ratio(1, 32);
const CHARGING_SWING: Fixed = Fixed::ratio(1, 16);

/// It turns at the full rate at rest, and from this many units per tic.
const FULL_SWING_SPEED: i32 = 18;

/// A 2D level has no use for an automatic camera.
pub(super) fn is_automatic(game: &Game, id: PlayerId) -> bool {
    game[id].camera.style == CameraStyle::Automatic && !game.level_is(LevelType::TWO_D)
}

/// Takes a tic's input, if anyone gives one. Controls that do not turn stay where the game has
/// turned them.
pub(crate) fn steer_camera(game: &mut Game, id: PlayerId, input: Option<Input>) {
    let camera = &mut game[id].camera;
    let input = input.unwrap_or(Input::facing(camera.last_input));
    camera.look_pitch = input.pitch;
    let last = std::mem::replace(&mut camera.last_input, input.angle);
    if input.angle != last && input.heading() != camera.heading {
        camera.heading = input.heading();
    } else if !input.steers() && is_automatic(game, id) {
        swing_behind(game, id);
    }
}

/// Left alone, an automatic camera comes round behind its player, and the controls with it.
fn swing_behind(game: &mut Game, id: PlayerId) {
    let player = &game[id];
    if player.camera.is_first_person || player.is_carried_by(Carrier::Minecart) {
        return;
    }
    let about = if player.is_carried_by(Carrier::Rollout) { Angle::DEG_180 } else { Angle::ZERO };
    let gap = player.draw_angle + about - player.camera.heading;
    let (rate, share) = match player.flags {
        flags if flags.contains(PlayerFlags::GLIDING) => (SWING, Fixed::ONE),
        flags if flags.contains(PlayerFlags::CHARGING) => (CHARGING_SWING, Fixed::ONE),
        _ => (SWING, sideways_share(gap)),
    };
    let pace = (Fixed::ONE - player.speed).max((player.speed / FULL_SWING_SPEED).min(Fixed::ONE));
    let turn = Fixed::from_raw(gap.signed()) * share * (rate * pace);
    if turn.to_int() != 0 {
        let heading =
            player.camera.heading + Angle::from_raw(Fixed::from_int(turn.to_int()).raw() as u32);
        game[id].camera.heading = heading;
        game.announce(Event::Turned(id, heading));
    }
}

/// It follows a player who goes across the view, but not one who comes towards it.
fn sideways_share(gap: Angle) -> Fixed {
    let across = gap.sin().abs();
    if gap.abs() > Angle::DEG_90 {
        (across * 3 - Fixed::from_int(2)).max(Fixed::ZERO)
    } else {
        across
    }
}
