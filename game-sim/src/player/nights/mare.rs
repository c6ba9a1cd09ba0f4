//! The start of a mare, and its two ends: at the drone, or out of time.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::{Damage, TICS_PER_SECOND};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId};

use super::{notify, track};
use crate::content::skins;
use crate::definitions::{animations, damage_types, states, types};
use crate::specials::FlightEvent;
use crate::state::{Carrier, Notice, Player, PlayerFlags, Shield};
use crate::{Game, audio, objects, physics, progress, specials};

/// The drill meter has at least this much as a mare begins.
const STARTING_METER: i32 = 800;
const POINTS_PER_SPHERE: i32 = 50;
const OPENING_NOTICE_TICS: u8 = 40;
const CLOSING_NOTICE_TICS: u8 = 95;
/// The skin of a flier whose own has no pictures for it.
const FALLBACK_SKIN: u8 = 0;

/// What both taking off and falling put an end to.
const MOVES: PlayerFlags = PlayerFlags::SPIN_HELD
    .union(PlayerFlags::JUMP_HELD)
    .union(PlayerFlags::ATTACK_HELD)
    .union(PlayerFlags::CHARGING)
    .union(PlayerFlags::GLIDING)
    .union(PlayerFlags::JUMPED)
    .union(PlayerFlags::NO_JUMP_DAMAGE)
    .union(PlayerFlags::THOKKED)
    .union(PlayerFlags::SPINNING)
    .union(PlayerFlags::DRILLING);

/// Where in a drone's box its figure stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DronePerch {
    Bottom,
    /// A little above the bottom.
    Raised,
    Middle,
    Top,
}

impl DronePerch {
    /// The drone keeps it in these two flags.
    pub const FLAGS: ObjectFlags = ObjectFlags::SLIDE.union(ObjectFlags::GRENADE_BOUNCE);
    pub const RAISED_UNITS: i32 = 24;

    pub fn of(drone: &Object) -> Self {
        match drone.flags & Self::FLAGS {
            ObjectFlags::SLIDE => Self::Top,
            ObjectFlags::GRENADE_BOUNCE => Self::Middle,
            Self::FLAGS => Self::Bottom,
            _ => Self::Raised,
        }
    }

    /// How far above the drone's underside a figure of some height is.
    pub fn offset(self, drone: &Object, height: Fixed) -> Fixed {
        let room = (drone.height - height).max(Fixed::ZERO);
        let upright = match self {
            Self::Bottom => Fixed::ZERO,
            Self::Raised => drone.scaled(Self::RAISED_UNITS),
            Self::Middle => return room / 2,
            Self::Top => room,
        };
        if drone.modes.contains(Modes::FLIP) { room - upright } else { upright }
    }
}

pub(super) fn enter_drone(game: &mut Game, id: PlayerId, drone: ObjectId) {
    let (body, drone) = (game[id].object, &game[drone]);
    let offset = DronePerch::of(drone).offset(drone, game[body].height);
    let position = drone.position + FixedVec2::ZERO.extend(offset);
    game[body].momentum = FixedVec3::ZERO;
    physics::teleport(game, body, position);
}

fn stop_moves(game: &mut Game, id: PlayerId, further: PlayerFlags) {
    let (player, body) = game.parts(id);
    player.flags.remove(MOVES | further);
    (player.moves.homing, player.moves.second_jump, player.climbing) = (0, 0, 0);
    (player.speed, player.nights.fly_angle, player.nights.second_fly_angle) = (Fixed::ZERO, 0, 0);
    (body.fuse, body.look.roll) = (0, Angle::ZERO);
}

fn wear_skin(game: &mut Game, id: PlayerId, number: u8) {
    let skin = game.assets().skins().get(usize::from(number));
    game[id].follower_type = skin.and_then(|skin| skins::follow_item(skin, &game.definitions));
    game.parts(id).1.look.skin = Some(number);
}

/// Starts the first mare that is not yet done, or else ends the level.
#[doc(alias = "P_NightserizePlayer")]
pub(crate) fn begin_mare(game: &mut Game, id: PlayerId, seconds: i32) {
    if game[id].is_bot() {
        return;
    }
    if !game[id].is_in_nights() {
        dress_for_flight(game, id);
    }
    stop_moves(game, id, PlayerFlags::SHIELD_ABILITY);
    let next = progress::lowest_mare(game);
    let seconds = next.and_then(|mare| seconds_in_header(game, mare)).unwrap_or(seconds);
    let (player, body) = game.parts(id);
    body.flags.insert(ObjectFlags::NO_GRAVITY);
    (player.shield, player.powers.super_form) = (Shield::NONE, 0);
    let (flight, tics) = (&mut player.nights, (seconds as u32).wrapping_mul(TICS_PER_SECOND));
    (flight.tics_left, flight.starting_tics, flight.lap_starting_tics) = (tics, tics, tics);
    (flight.is_bonus_time, flight.drill_meter) = (false, flight.drill_meter.max(STARTING_METER));
    audio::end_countdown(game, id);

    enter_mare(game, id, next);
    face_along_track(game, id);
    specials::run_flight_triggers(game, id, FlightEvent::TakeOff);
    game[id].carrier = Some(Carrier::Nights);
    objects::set_player_state(game, id, states::PLAY_NIGHTS_TRANS1);
}

fn dress_for_flight(game: &mut Game, id: PlayerId) {
    let height = objects::standing_height(game, id);
    let (player, body) = game.parts(id);
    (body.height, player.nights.old_scale) = (height, body.scale);
    if !objects::has_animation(game, game[id].skin, animations::NFLY) {
        wear_skin(game, id, FALLBACK_SKIN);
        let skin = game.assets().skins().get(usize::from(FALLBACK_SKIN));
        if let Some(colour) = skin.and_then(|it| game.definitions.colour(&it.preferred_colour)) {
            game.parts(id).1.look.colour = colour;
        }
    }
}

fn seconds_in_header(game: &Game, mare: u8) -> Option<i32> {
    game.world.level.header.mare_seconds.get(usize::from(mare)).copied().filter(|&it| it > 0)
}

fn enter_mare(game: &mut Game, id: PlayerId, next: Option<u8>) {
    let (body, flown) = (game[id].object, game[id].nights.mare.clone());
    if let Some(number) = next {
        let mare = &mut game[id].nights.mare;
        (mare.number, mare.lap, mare.bonus_lap) = (number, 0, 0);
    }
    game[body].target = next.and_then(|mare| track::opening_axis(game, game[body].xy(), mare));
    if game[body].target.is_none() {
        for player in game.player_ids() {
            game[player].nights.last_mare = game[player].nights.mare.clone();
            score_mare(game, player);
            game[player].nights.text_tics = CLOSING_NOTICE_TICS;
            progress::start_exit(game, player, true);
        }
    } else if Some(flown.number) != next {
        game[id].nights.last_mare = flown;
        score_mare(game, id);
        let time = game.world.time;
        (game[id].nights.mare_began_at, game[id].nights.lap_began_at) = (time, time);
    } else {
        (game[id].nights.text, game[id].nights.text_tics) = (Notice::NONE, OPENING_NOTICE_TICS);
    }
}

fn score_mare(game: &mut Game, id: PlayerId) {
    progress::give_score(game, id, game[id].spheres.wrapping_mul(POINTS_PER_SPHERE));
    notify(game, id, Notice::MARE_ENDED);
    let time = game.world.time;
    let player = &mut game[id];
    let flight = &mut player.nights;
    (flight.finishing_spheres, flight.finishing_rings) =
        (player.spheres as i16, player.rings as i16);
    flight.last_mare_tics = time.wrapping_sub(flight.mare_began_at);
    flight.last_mare.score = flight.mare.score;
    flight.total.score = flight.total.score.wrapping_add(flight.mare.score);
    forfeit(player);
    progress::note_mare(game, id);
}

/// Takes away all that a player has gathered in this mare.
pub(super) fn forfeit(player: &mut Player) {
    (player.nights.mare.score, player.spheres, player.rings) = (0, 0, 0);
}

fn face_along_track(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    let drone_scale = game[id].nights.drone.and_then(|it| Some(game.world.get(it)?.scale));
    if let Some(scale) = drone_scale.filter(|&scale| scale != game[body].scale) {
        game[body].goal_scale = scale;
    }
    if let Some(axis) = objects::target_of(game, body) {
        let place = objects::angle_to(game, axis, body);
        let turn = if track::is_inverted(&game[axis]) { Angle::DEG_270 } else { Angle::DEG_90 };
        (game[id].nights.angle[0], game[id].draw_angle) = (place, place + turn);
    }
}

/// The time is up. That loses a special stage, and a drone can make it fatal.
#[doc(alias = "P_DeNightserizePlayer")]
pub(super) fn fall(game: &mut Game, id: PlayerId) {
    stop_moves(game, id, PlayerFlags::RISING_JUMP | PlayerFlags::TRANSFER_TO_CLOSEST);
    wear_skin(game, id, game[id].skin);
    let (player, body) = game.parts(id);
    (player.carrier, player.powers.air) = (Some(Carrier::NightsFall), 0);
    (player.nights.mare.lap, player.nights.mare.bonus_lap, player.nights.axes) = (0, 0, [None; 2]);
    (body.target, body.look.colour) = (None, player.colour);
    body.flags.remove(ObjectFlags::NO_GRAVITY);
    objects::set_player_state(game, id, states::PLAY_FALL);
    if game.is_special_stage() {
        let fliers = game.players.iter_mut().filter(|player| player.is_in_nights());
        fliers.for_each(|flier| flier.nights.tics_left = 1);
        game[id].exiting = 3 * TICS_PER_SECOND;
        forfeit(&mut game[id]);
    }
    let drone = objects::of_type(game, types::NIGHTSDRONE).next();
    if drone.is_some_and(|drone| game[drone].modes.contains(Modes::AMBUSH)) {
        forfeit(&mut game[id]);
        objects::damage_object(game, game[id].object, Damage::of(damage_types::INSTANT_DEATH));
    }
    let (player, body) = game.parts(id);
    let old_scale = std::mem::take(&mut player.nights.old_scale);
    if body.scale != old_scale {
        body.goal_scale = old_scale;
    }
    audio::end_countdown(game, id);
    specials::run_flight_triggers(game, id, FlightEvent::Fall);
}
