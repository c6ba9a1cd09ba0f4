//! How the controls change a flier's speed and heading.
//!
//! The heading is in whole degrees within the upright plane of the track: 0 is forwards along it,
//! and 90 is up. The speed is a plain number, kept as the raw value of the player's.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::PlayerId;

use crate::Game;
use crate::definitions::sounds;
use crate::player::sound;
use crate::state::{Buttons, Input, Player, PlayerFlags};

const TOP_SPEED: i32 = 6250;
const TOP_DRILLING_SPEED: i32 = 14_000;
/// What drilling adds in a tic, and what steering adds to that.
const DRILL_THRUST: i32 = 150;
const STEERED_DRILL_THRUST: i32 = 100;
/// Turning above this speed without drilling loses a little of it.
const TURNING_LIMIT: i32 = 12_000;
const DRAG: i32 = 60;
/// In degrees a tic.
const TURN: i32 = 8;
const DRILLING_TURN: i32 = 2;

/// The drill meter counts tics.
pub(crate) const FULL_METER: i32 = 1920;
/// An empty meter gets this much back.
const RESERVE: i32 = 3;
/// A drill that is let go early costs this much more.
const DEPOSIT: i32 = 17;
const EXHAUSTED_TICS: u8 = 2 * TICS_PER_SECOND as u8;
/// The drill's timer starts here, repays the deposit here, and then repeats its sound this often.
const DRILL_START: u32 = 32;
const DRILL_REPAID: u32 = 11;
const DRILL_PERIOD: u32 = 10;

const HOLDS_DRILL: PlayerFlags = PlayerFlags::RISING_JUMP;
const BRAKES: PlayerFlags = PlayerFlags::CHARGING;
/// Both camera buttons.
const OTHER_BRAKE: Buttons = Buttons::from_bits_retain(0x300);

pub(super) fn rest_drill(player: &mut Player) {
    player.flags.remove(PlayerFlags::DRILLING);
    let flight = &mut player.nights;
    flight.drill_meter = flight.drill_meter.min(FULL_METER);
    flight.drill_delay = flight.drill_delay.saturating_sub(1);
    if !player.input.holds(Buttons::JUMP) && flight.drill_meter <= 0 {
        flight.drill_meter = RESERVE;
    }
}

/// Applies a tic's input, and says whether the flier is at a standstill.
pub(super) fn handle(game: &mut Game, id: PlayerId) -> bool {
    // SRB2 steered a little differently before this version of its demos.
    let is_old = game.plays_demo_before(17);
    let player = &mut game[id];
    let is_bumped = player.nights.bumper_tics != 0;
    let has_drill = player.nights.drill_meter != 0 && player.nights.drill_delay == 0;
    let drills = is_bumped || player.input.holds(Buttons::JUMP) && has_drill;
    let was_drilling = player.is(HOLDS_DRILL);
    player.flags.set(HOLDS_DRILL | PlayerFlags::DRILLING, drills);
    if !drills {
        player.nights.drill_meter =
            player.nights.drill_meter.wrapping_add(player.nights.drill_meter & 1);
    }
    let Input { forward, side, buttons, .. } = player.input;
    if !is_bumped {
        // Pushing sideways alone does not steer a drill.
        let is_steered = forward != 0 || side != 0 && !drills;
        accelerate(player, is_steered);
        if is_steered {
            turn(player, wanted_heading(player, is_old));
        }
    }
    let is_idle = player.speed.is_zero() && forward == 0 && (side == 0 || is_old);
    let brakes = !is_bumped && (buttons.contains(Buttons::SPIN) || buttons.contains(OTHER_BRAKE));
    let has_stopped = brakes && brake(game, id);
    game[id].flags.set(BRAKES, brakes);
    if drills && !is_bumped {
        time_drill(game, id, was_drilling);
    }
    is_idle || has_stopped
}

fn stick(input: Input) -> FixedVec2 {
    FixedVec2::from_int(input.side.into(), input.forward.into())
}

fn accelerate(player: &mut Player, is_steered: bool) {
    let (mut speed, drills) = (player.speed.raw(), player.is(PlayerFlags::DRILLING));
    if is_steered && drills && speed < TOP_DRILLING_SPEED {
        speed += STEERED_DRILL_THRUST;
    } else if is_steered && speed < TOP_SPEED {
        let push = stick(player.input).hypot().min(Fixed::from_int(Input::FULL.into()));
        speed += (push * Fixed::ratio(5, 2)).to_int();
    }
    if drills {
        speed += if speed < TOP_DRILLING_SPEED { DRILL_THRUST } else { 0 };
        player.nights.drill_meter = player.nights.drill_meter.wrapping_sub(1);
        if player.nights.drill_meter == 0 {
            player.nights.drill_delay = EXHAUSTED_TICS;
        }
    }
    player.speed = Fixed::from_raw(speed.max(0));
}

fn wanted_heading(player: &Player, is_old: bool) -> i32 {
    let degrees = match (player.input.side, player.input.forward) {
        (1.., 0) => 0,
        (0, 1..) => 90,
        (_, 0) => 180,
        (0, _) => 270,
        // The keys' diagonal falls just short of this.
        (35, -36) if !is_old => 315,
        _ => stick(player.input).angle().to_fixed_degrees().to_int(),
    };
    let rolled = degrees - (player.view.roll.raw() / Angle::degrees(1).raw()) as i32;
    if rolled < 0 { rolled + 360 } else { rolled }
}

fn turn(player: &mut Player, wanted: i32) {
    let heading = player.nights.fly_angle;
    if heading == wanted {
        return;
    }
    let drills = player.is(PlayerFlags::DRILLING);
    if !drills && player.speed.raw() > TURNING_LIMIT {
        player.speed -= Fixed::from_raw(DRAG);
    }
    let step = if drills { DRILLING_TURN } else { TURN };
    let turned = match (wanted + 360).wrapping_sub(heading) % 360 {
        error if error <= step || error >= 360 - step => wanted,
        ..=180 => heading.wrapping_add(step),
        _ => heading.wrapping_sub(step),
    };
    player.nights.fly_angle = turned.wrapping_add(360) % 360;
}

/// Says whether that has brought the flier to a stop.
fn brake(game: &mut Game, id: PlayerId) -> bool {
    if !game[id].is(BRAKES) {
        sound(game, id, sounds::NGSKID);
    }
    let slowed = match game[id].speed.raw() {
        speed @ 8001.. => speed - 2000,
        speed @ 1001.. => speed - speed / 4,
        speed => speed.saturating_sub(DRAG),
    };
    game[id].speed = Fixed::from_raw(slowed.max(0));
    slowed < 0
}

fn time_drill(game: &mut Game, id: PlayerId, was_drilling: bool) {
    let flight = &mut game[id].nights;
    let before = flight.drill_tics;
    flight.drill_tics = before.wrapping_sub(1);
    if !was_drilling {
        flight.drill_tics = DRILL_START;
        sound(game, id, sounds::DRILL1);
    } else if before == DRILL_START {
        let left = flight.drill_meter.saturating_sub(DEPOSIT);
        flight.drill_meter = if left > 0 { left } else { RESERVE };
    } else if flight.drill_tics == DRILL_REPAID {
        flight.drill_meter = flight.drill_meter.saturating_add(DEPOSIT);
    } else if flight.drill_tics == 0 {
        flight.drill_tics = DRILL_PERIOD;
        sound(game, id, sounds::DRILL2);
    }
}
