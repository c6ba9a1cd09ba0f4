//! Gliding, and the ways in which a glide ends on the ground.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Object, PlayerId};

use super::abandon;
use crate::definitions::{sounds, states};
use crate::player::skid::{DUST_PERIOD, raise_skid_dust};
use crate::player::{earthquake, sound};
use crate::state::{Ability, Buttons, Player, PlayerFlags, SkinFlags, Strong};
use crate::{Game, objects, physics};

/// A glider's top speed grows by this much a tic, or by half as much under water.
const GAIN: Fixed = Fixed::from_raw(1500);

/// A faster fall than this, in units per tic, is slowed by the lift.
const SINK_SPEED: i32 = 2;
const LIFT: Fixed = Fixed::ratio(3, 4);

/// A belly slide's timer starts at the first figure, and then goes round from the second.
const FIRST_SLIDE_TICS: u32 = 35;
const FURTHER_SLIDE_TICS: u32 = 106;

/// A belly slide goes on for no more tics than this.
const LONGEST_SLIDE: i32 = 15;

pub(super) fn start(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    let (mut wanted, mut speed) = (player.stats.action_speed * body.scale, player.speed);
    if body.is_underwater() {
        (wanted, speed) = (wanted >> 1, speed * 2 / 3);
        if !player.is_boosted() {
            body.momentum.set_xy((body.momentum.xy() - player.conveyed) * 2 / 3 + player.conveyed);
        }
    }
    player.use_ability(PlayerFlags::JUMPED | PlayerFlags::ANY_SPIN);
    player.flags.insert(PlayerFlags::GLIDING);
    (player.tics_gliding, player.powers.strong) = (0, Strong::GLIDE);
    objects::set_player_state(game, id, states::PLAY_GLIDE);
    if speed < wanted {
        physics::thrust(game, game[id].object, game.body(id).angle, wanted - speed);
    }
}

pub(super) fn glide(game: &mut Game, id: PlayerId) {
    let is_two_d = objects::is_two_d(game, id);
    let (player, body) = game.parts(id);
    if body.rise() < body.scaled(-SINK_SPEED) {
        body.momentum.z += body.upwards(LIFT * body.scale);
    }
    if player.moves.skid_tics == 0 {
        if is_two_d {
            body.momentum.x = top_speed(player, body, body.is_underwater()) * body.angle.cos();
        } else if body.state == states::PLAY_SWIM {
            swim(player, body);
        } else {
            soar(player, body);
        }
    }
    player.tics_gliding = player.tics_gliding.wrapping_add(1);
    if !player.is(PlayerFlags::JUMP_HELD) {
        let_go(game, id);
    }
}

fn top_speed(player: &Player, body: &Object, is_in_water: bool) -> Fixed {
    let start = player.stats.action_speed * if player.is_boosted() { 2 } else { 1 };
    let halving = u32::from(is_in_water);
    ((start >> halving) + (GAIN >> halving) * player.tics_gliding) * body.scale
}

/// The push is strongest against the direction of travel, which makes turns tight.
fn push(body: &Object, heading: Angle, own: FixedVec2) -> FixedVec2 {
    let force = Fixed::from_int(4) - (heading - own.angle()).cos() * 3;
    FixedVec2::polar(heading, force * body.scale)
}

/// Left and right lean the glide, by a degree for each unit of input.
fn soar(player: &Player, body: &mut Object) {
    let lean = Angle::from_degrees(Fixed::from_int(player.input.side.into()));
    let heading = if player.is(PlayerFlags::ANALOG) { body.angle } else { body.angle - lean };
    let own = body.momentum.xy() - player.conveyed;
    body.momentum.set_xy(body.momentum.xy() + push(body, heading, own));
    player.cap_speed(body, top_speed(player, body, body.is_underwater()).max(own.length()));
}

/// A swimmer turns an eighth of the way to the direction held, and loses a little speed by it.
fn swim(player: &Player, body: &mut Object) {
    let is_turned = player.is(PlayerFlags::ANALOG);
    let heading = if is_turned { body.angle } else { body.angle + player.input.direction() };
    let own = body.momentum.xy() - player.conveyed;
    let wanted = heading - own.angle();
    let turn = if wanted > Angle::DEG_180 { -(-wanted >> 3) } else { wanted >> 3 };
    let mut speed = own.hypot() - (body.scale * turn.sin()).abs();
    if speed < top_speed(player, body, true) {
        speed = (own + push(body, heading, own)).hypot();
    }
    body.momentum.set_xy(FixedVec2::polar(own.angle() + turn, speed) + player.conveyed);
}

fn let_go(game: &mut Game, id: PlayerId) {
    objects::reset_player(game, id);
    let (player, body) = game.parts(id);
    if player.on_ground || player.repeats_ability() {
        abandon(game, id);
    } else {
        player.flags.insert(PlayerFlags::THOKKED);
        body.momentum.set_xy(body.momentum.xy() >> 1);
        objects::set_player_state(game, id, states::PLAY_FALL);
    }
}

/// A glide that meets the ground goes on as a belly slide.
pub(in crate::player) fn touch_down(game: &mut Game, id: PlayerId, from_air: bool) {
    if from_air {
        game[id].moves.skid_tics = FIRST_SLIDE_TICS;
        objects::set_player_state(game, id, states::PLAY_GLIDE);
        raise_skid_dust(game, id, game.body(id).radius, true);
        game.parts(id).1.tics = -1;
    } else if game[id].moves.skid_tics == 0 {
        game[id].flags.remove(PlayerFlags::GLIDING);
    }
}

pub(in crate::player) fn slide_on_belly(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    let tics = player.moves.skid_tics;
    if !player.on_ground {
        player.moves.skid_tics = 0;
        player.use_ability(PlayerFlags::GLIDING | PlayerFlags::ANY_JUMP);
        objects::set_player_state(game, id, states::PLAY_FALL);
    } else if player.tics_gliding > LONGEST_SLIDE || !player.input.holds(Buttons::JUMP) {
        get_up(game, id);
    } else if tics == 1 {
        player.moves.skid_tics = FURTHER_SLIDE_TICS;
    } else if tics.is_multiple_of(DUST_PERIOD) && !player.stats.has(SkinFlags::NO_SKID) {
        raise_skid_dust(game, id, game.body(id).radius, true);
    }
}

fn get_up(game: &mut Game, id: PlayerId) {
    objects::reset_player(game, id);
    objects::set_player_state(game, id, states::PLAY_GLIDE_LANDING);
    let (player, body) = game.parts(id);
    player.flags.insert(PlayerFlags::NO_STEERING);
    if player.speed > player.run_speed(body) {
        player.moves.skid_tics = body.tics as u32;
    }
    body.momentum.set_xy((body.momentum.xy() - player.conveyed) / 2 + player.conveyed);
}

/// Whether the player is falling from a glide that it let go of, on to anything but water.
pub(in crate::player) fn has_dropped(player: &Player, body: &Object) -> bool {
    player.stats.ability == Ability::Glide
        && body.state == states::PLAY_FALL
        && player.is(PlayerFlags::THOKKED)
        && !player.flags.intersects(PlayerFlags::JUMPED | PlayerFlags::SHIELD_ABILITY)
        && body.floor != body.water_top
}

pub(in crate::player) fn land_from_drop(game: &mut Game, id: PlayerId) {
    get_up(game, id);
    if game[id].is_super() {
        earthquake::thump(game, id);
    } else {
        sound(game, id, sounds::S3K4C);
    }
}
