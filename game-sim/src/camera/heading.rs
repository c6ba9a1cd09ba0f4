//! Where a player's controls look, which is where the camera does.

use engine_core::level::LevelType;
use engine_core::math::{Angle, Fixed};
use engine_core::world::PlayerId;

use super::framing::is_side_view;
use crate::Game;
use crate::game::Event;
use crate::state::{Buttons, Carrier, ControlStyle, Input, Player, PlayerFlags, TurnRates};

/// It turns at the full rate at rest, and from this many units per tic.
const FULL_SWING_SPEED: i32 = 18;

/// A sidestep turns it no faster above this many half units per tic.
const FULL_SIDESTEP: i32 = 40;

/// After a turn by hand it waits for the player to run, and comes back by this much in a tic.
/// Once the restraint is down to the second figure it needs no more running.
const RESTRAINT_STEP: Fixed = Fixed::ratio(1, 32);
const RESTRAINT_FADES: Fixed = Fixed::ratio(2, 3);

/// A 2D level has no use for an automatic camera.
pub(super) fn is_automatic(game: &Game, id: PlayerId) -> bool {
    game[id].camera.style == ControlStyle::Automatic && !game.level_is(LevelType::TWO_D)
}

/// Takes a tic's input, if anyone gives one. Controls that do not turn stay where the game has
/// turned them.
pub(crate) fn steer_camera(game: &mut Game, id: PlayerId, input: Option<Input>) {
    let camera = &mut game[id].camera;
    let input = input.unwrap_or(Input::facing(camera.last_input));
    camera.look_pitch = input.pitch;
    let last = std::mem::replace(&mut camera.last_input, input.angle);
    let turn = if input.angle == last { Angle::ZERO } else { input.heading() - camera.heading };
    camera.heading += turn;
    super::lock_on::update(game, id, turn);
    let camera = &mut game[id].camera;
    if camera.style == ControlStyle::Analog {
        steer_by_camera(game, id, turn);
    } else if turn != Angle::ZERO || camera.lock.is_on {
        camera.restraint = Fixed::ONE;
    } else if is_automatic(game, id) && game.world.contains(game[id].object) {
        swing(game, id, input);
    }
}

/// Analog input is relative to the view, and a turn only asks the camera to go round.
fn steer_by_camera(game: &mut Game, id: PlayerId, turn: Angle) {
    let cut_away = game[id].cut_away.eye().and_then(|eye| game.world.get(eye));
    game[id].input.angle = cut_away.map_or(game[id].camera.now.angle, |eye| eye.angle);
    game[id].input.buttons |= match turn.signed() {
        0 => Buttons::empty(),
        1.. => Buttons::CAMERA_LEFT,
        _ => Buttons::CAMERA_RIGHT,
    };
}

/// Left alone, an automatic camera comes round behind its player, and the controls with it.
fn swing(game: &mut Game, id: PlayerId, input: Input) {
    let player = &game[id];
    // Input that says where to face is not relative to the camera, so it cannot steer that.
    let is_absolute = input.steers() && !player.is(PlayerFlags::ANALOG);
    if is_absolute
        || player.camera.is_first_person
        || player.is_carried_by(Carrier::Minecart)
        || player.flags.intersects(PlayerFlags::SLIDING | PlayerFlags::FORCE_STRAFE)
        || is_side_view(game, id)
    {
        return;
    }
    let rates = game.scripts.console.camera.turn_rates;
    let steps = towards_course(player, input, rates) - with_sidestep(player, input, rates);
    let camera = &mut game[id].camera;
    if input.steers() || camera.restraint <= RESTRAINT_FADES {
        camera.restraint = (camera.restraint - RESTRAINT_STEP).max(Fixed::ZERO);
    } else {
        camera.restraint = (camera.restraint + RESTRAINT_STEP).min(Fixed::ONE);
    }
    if steps != 0 {
        camera.heading += Angle::from_raw((steps << 16) as u32);
        let heading = camera.heading;
        game.announce(Event::Swung(id, heading));
    }
}

/// The turn to the left that follows where the player is steered or faces, in 65,536ths.
fn towards_course(player: &Player, input: Input, rates: TurnRates) -> i32 {
    let about = if player.is_carried_by(Carrier::Rollout) { Angle::DEG_180 } else { Angle::ZERO };
    let gap = match input.steers() && !player.is(PlayerFlags::SPINNING) {
        true => input.direction(),
        false => player.draw_angle + about - player.camera.heading,
    };
    let (rate, share) = match player.flags {
        flags if flags.contains(PlayerFlags::GLIDING) => (rates.gliding, Fixed::ONE),
        flags if flags.contains(PlayerFlags::CHARGING) => (rates.charging, Fixed::ONE),
        _ => (rates.running, sideways_share(gap)),
    };
    let pace = (Fixed::ONE - player.speed).max((player.speed / FULL_SWING_SPEED).min(Fixed::ONE));
    let rate = rate * pace * (Fixed::ONE - player.camera.restraint);
    (Fixed::from_raw(gap.signed()) * share * rate).to_int()
}

/// The turn to the right that leads a player who both steers and moves sideways, likewise.
fn with_sidestep(player: &Player, input: Input, rates: TurnRates) -> i32 {
    let leftwards = (player.own_momentum.angle() - player.camera.heading).sin();
    if player.climbing != 0 || leftwards.is_positive() == (input.side > 0) {
        return 0;
    }
    let speed = (player.speed * leftwards.abs() * 2).to_int().min(FULL_SIDESTEP);
    (rates.sidestep * (i32::from(input.side) * speed)).to_int()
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
