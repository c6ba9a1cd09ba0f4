//! What a shield does for a press of spin in mid-air, and how that move ends.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectId, PlayerId, Status};

use super::{detonate_shield, elemental_fire};
use crate::combat::spawn_lock_on;
use crate::definitions::{sounds, states, types};
use crate::player::{Aim, Jump, nearest_enemy, sound, take_off};
use crate::state::{Buttons, Player, PlayerFlags, Shield, SkinFlags};
use crate::{Game, combat, objects, physics};

const STOMP_SPEED: Fixed = Fixed::from_int(24);
const BURST_SPEED: Fixed = Fixed::from_int(30);

/// How fast an elemental stomp rebounds, in air and in water.
const STOMP_REBOUND: Fixed = Fixed::ratio(5, 2);
const WATER_STOMP_REBOUND: Fixed = Fixed::ratio(6, 5);

/// A bubble bounces at this many times the speed of a jump.
const BOUNCE_BOOST: Fixed = Fixed::ratio(11, 8);

/// How long an attraction shield's dash lasts, with and without something to fly at.
const HOMING_TICS: u8 = 105;
const MISS_TICS: u8 = 2;
const HOMING_REBOUND: Fixed = Fixed::from_int(6);

const SPARKS: u32 = 6;
const SPARK_SPEED: Fixed = Fixed::from_int(4);
const SPARK_TICS: i32 = 18;

/// How many degrees either way the ring of sparks may be turned.
const SPARK_TWIST: i32 = 60;

/// The `second_jump` of a player whose bounce or dash has ended, and may be made again.
const MAY_REPEAT: u8 = u8::MAX;

const IN_USE: PlayerFlags = PlayerFlags::THOKKED.union(PlayerFlags::SHIELD_ABILITY);

/// Curls a player into a ball that hurts, whatever its own jump is like.
fn curl_up(game: &mut Game, id: PlayerId) {
    game[id].flags.remove(PlayerFlags::NO_JUMP_DAMAGE);
    objects::set_player_state(game, id, states::PLAY_ROLL);
}

fn begin_move(player: &mut Player) {
    player.flags.insert(IN_USE);
    player.flags.remove(PlayerFlags::SPINNING);
}

fn is_ready(player: &Player) -> bool {
    let shield = player.shield.outer();
    let may_repeat = matches!(shield, Shield::BUBBLE | Shield::ATTRACTION)
        && player.moves.second_jump == MAY_REPEAT;
    shield != Shield::NONE
        && !player.is_super()
        && !player.is(PlayerFlags::SPIN_HELD)
        && (may_repeat || !player.is(PlayerFlags::THOKKED))
}

/// Aims a jumping player's shield and uses it, and says whether its move is under way.
/// `own_prey` is what the player's own ability is aimed at, and `own_marker` shows that.
#[doc(alias = "P_PlayerShieldThink")]
pub(crate) fn shield_think(
    game: &mut Game,
    id: PlayerId,
    own_prey: Option<ObjectId>,
    own_marker: Option<ObjectId>,
) -> bool {
    if !is_ready(&game[id]) {
        return false;
    }
    if !game[id].stats.has(SkinFlags::NO_SHIELD_ABILITY) {
        let is_homing = game[id].shield.outer() == Shield::ATTRACTION;
        let prey = is_homing.then(|| nearest_enemy(game, id, Aim::SHIELD)).flatten();
        if let Some(prey) = prey {
            mark_prey(game, id, prey, own_prey, own_marker);
        }
        if game[id].input.holds(Buttons::SPIN) && !is_overruled(game, id) {
            use_shield(game, id, prey);
        }
    }
    game[id].is(PlayerFlags::SHIELD_ABILITY)
}

fn is_overruled(game: &mut Game, id: PlayerId) -> bool {
    game.hook(|hooks, game| hooks.shield_special(game, id))
}

/// Two markers over one prey take turns.
fn mark_prey(
    game: &mut Game,
    id: PlayerId,
    prey: ObjectId,
    own_prey: Option<ObjectId>,
    own_marker: Option<ObjectId>,
) {
    if own_prey == Some(prey) {
        if game.world.time & 2 != 0 {
            return;
        }
        own_marker.into_iter().for_each(|marker| objects::remove_object(game, marker));
    }
    if let Some(marker) = spawn_lock_on(game, id, prey) {
        let state = objects::state_after(game.type_of(marker).spawn_state, 1);
        objects::set_state_silently(game, marker, state);
    }
}

fn use_shield(game: &mut Game, id: PlayerId, prey: Option<ObjectId>) {
    match game[id].shield.outer() {
        Shield::WHIRLWIND | Shield::THUNDER => shield_jump(game, id),
        Shield::ARMAGEDDON => {
            begin_move(&mut game[id]);
            detonate_shield(game, id);
        }
        Shield::ATTRACTION => dash_at(game, id, prey.filter(|&prey| game.world.contains(prey))),
        Shield::ELEMENTAL => {
            stomp(game, id, FixedVec2::ZERO);
            sound(game, id, sounds::S3K43);
        }
        Shield::BUBBLE => {
            let momentum = game.body(id).momentum.xy();
            stomp(game, id, momentum - momentum / 3);
            curl_up(game, id);
            sound(game, id, sounds::S3K44);
        }
        Shield::FLAME => burst(game, id),
        force if force.0 - force.spare_hits() == Shield::FORCE.0 => {
            let (player, body) = game.parts(id);
            begin_move(player);
            body.momentum = FixedVec3::ZERO;
            sound(game, id, sounds::NGSKID);
        }
        _ => {}
    }
}

fn stomp(game: &mut Game, id: PlayerId, drift: FixedVec2) {
    let (player, body) = game.parts(id);
    begin_move(player);
    player.moves.second_jump = 0;
    body.momentum.set_xy(drift);
    body.set_rise(-STOMP_SPEED);
}

/// The faster the player is already, the less it gains.
fn burst(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    begin_move(player);
    let (angle, boost) =
        (body.angle, (BURST_SPEED - (player.speed / body.scale).sqrt()) * body.scale);
    player.draw_angle = angle;
    physics::thrust(game, game[id].object, angle, boost);
    curl_up(game, id);
    sound(game, id, sounds::S3K43);
}

fn dash_at(game: &mut Game, id: PlayerId, prey: Option<ObjectId>) {
    let (player, body) = game.parts(id);
    begin_move(player);
    (body.target, body.tracer) = (prey, prey);
    player.moves.homing = if prey.is_some() { HOMING_TICS } else { MISS_TICS };
    let Some(prey) = prey else { return sound(game, id, sounds::S3KA6) };
    objects::face(game, game[id].object, prey);
    curl_up(game, id);
    sound(game, id, sounds::S3K40);
}

/// Keeps an attraction shield's dash on its prey, and says whether the player is making one.
pub(crate) fn home_with_shield(game: &mut Game, id: PlayerId) -> bool {
    let Player { shield, object: body, .. } = game[id];
    if shield.outer() != Shield::ATTRACTION || !game[id].is(PlayerFlags::SHIELD_ABILITY) {
        return false;
    }
    if let Some(prey) = game[body].tracer.filter(|_| game[id].moves.homing != 0)
        && !combat::home_in(game, body, prey)
    {
        let (player, body) = game.parts(id);
        player.flags.remove(PlayerFlags::SHIELD_ABILITY);
        (player.moves.second_jump, player.moves.homing) = (MAY_REPEAT, 0);
        body.set_rise(HOMING_REBOUND);
        if body.is_underwater() {
            body.momentum.z = body.momentum.z * Fixed::ratio(1, 3);
        }
    }
    if !game[id].is(PlayerFlags::JUMPED) {
        game[id].moves.homing = 0;
    }
    true
}

/// A whirlwind shield also answers the jump button, in a fall that began without a jump.
pub(crate) fn whirlwind_jump(game: &mut Game, id: PlayerId) {
    let player = &game[id];
    if player.shield.outer() == Shield::WHIRLWIND
        && !player.stats.has(SkinFlags::NO_SHIELD_ABILITY)
        && !player.is_super()
        && !is_overruled(game, id)
    {
        shield_jump(game, id);
    }
}

#[doc(alias = "P_DoJumpShield")]
pub(crate) fn shield_jump(game: &mut Game, id: PlayerId) {
    if game[id].is(PlayerFlags::THOKKED) {
        return;
    }
    game[id].flags.remove(PlayerFlags::JUMPED);
    take_off(game, id, Jump::SILENT);
    let player = &mut game[id];
    begin_move(player);
    player.flags.remove(PlayerFlags::RISING_JUMP | PlayerFlags::BOUNCING);
    player.moves.second_jump = 0;
    if player.shield.attracts() {
        throw_sparks(game, game[id].object);
        curl_up(game, id);
        sound(game, id, sounds::S3K45);
    } else {
        player.flags.insert(PlayerFlags::NO_JUMP_DAMAGE);
        objects::set_player_state(game, id, states::PLAY_FALL);
        sound(game, id, sounds::WDJUMP);
    }
}

fn throw_sparks(game: &mut Game, body: ObjectId) {
    let twist = Angle::degrees(1) * game.world.random.between(-SPARK_TWIST, SPARK_TWIST);
    let first = game[body].angle + twist;
    for index in 0..SPARKS {
        let spark = objects::spawn_from(game, body, FixedVec3::ZERO, types::THUNDERCOIN_SPARK);
        let Some(spark) = spark else { continue };
        let angle = first + Angle::from_raw(u32::MAX / SPARKS * index);
        physics::launch(game, spark, angle, SPARK_SPEED * game[spark].scale);
        let spark = &mut game[spark];
        if index % 2 == 1 {
            spark.set_rise(-SPARK_SPEED);
        }
        spark.fuse = SPARK_TICS;
    }
}

/// Ends a shield's move on the ground, and says whether that throws the player up again.
pub(crate) fn land_with_shield(game: &mut Game, id: PlayerId) -> bool {
    if !game[id].is(PlayerFlags::SHIELD_ABILITY) {
        return false;
    }
    game[id].flags.remove(PlayerFlags::SHIELD_ABILITY);
    match game[id].shield.outer() {
        Shield::ELEMENTAL => land_stomp(game, id),
        Shield::BUBBLE => bubble_bounce(game, id),
        _ => return false,
    }
    true
}

fn land_stomp(game: &mut Game, id: PlayerId) {
    if game.body(id).status.intersects(Status::UNDERWATER | Status::TOUCHING_WATER) {
        sound(game, id, sounds::S3K4C);
    } else {
        sound(game, id, sounds::S3K47);
        elemental_fire(game, id, true);
    }
    let (_, body) = game.parts(id);
    body.set_rise(if body.is_underwater() { WATER_STOMP_REBOUND } else { STOMP_REBOUND });
    objects::set_player_state(game, id, states::PLAY_FALL);
    game.parts(id).1.momentum.set_xy(FixedVec2::ZERO);
}

#[doc(alias = "P_DoBubbleBounce")]
pub(crate) fn bubble_bounce(game: &mut Game, id: PlayerId) {
    game[id].flags.remove(PlayerFlags::ANY_JUMP | PlayerFlags::SHIELD_ABILITY);
    sound(game, id, sounds::S3K44);
    physics::check_water(game, game[id].object);
    take_off(game, id, Jump::REBOUND);
    let is_curled = !game[id].stats.has(SkinFlags::NO_JUMP_SPIN);
    objects::set_player_state(
        game,
        id,
        if is_curled { states::PLAY_ROLL } else { states::PLAY_FALL },
    );
    let (player, body) = game.parts(id);
    player.flags.insert(PlayerFlags::THOKKED);
    player.flags.remove(PlayerFlags::RISING_JUMP);
    player.moves.second_jump = MAY_REPEAT;
    body.momentum.z = body.momentum.z * BOUNCE_BOOST;
}
