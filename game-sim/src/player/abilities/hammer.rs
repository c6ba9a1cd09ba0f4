//! The hammer: a twirl in mid-air, a hop and a blow on the ground, and the hearts that they throw.
//!
//! A heart's second extra number is the share of its speed that it keeps each tic.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectId, PlayerId, TypeId};

use crate::definitions::{sounds, states, types};
use crate::player::skid::stopping_tics;
use crate::player::sound;
use crate::state::{Ability, Buttons, Player, PlayerFlags, Pose, SpinAbility, Strong};
use crate::{Game, audio, objects, physics};

const HEART_TICS: i32 = 17;

/// A blow throws hearts from this far ahead and up, in units, in a fan of this step.
const HEAD_REACH: i32 = 16;
const HEAD_HEIGHT: i32 = 6;
const FAN_STEP: Angle = Angle::degrees(30);

const BURST_DRAG: Fixed = Fixed::ratio(99, 100);

pub(super) fn twin_spin(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    player.use_ability(PlayerFlags::NO_JUMP_DAMAGE | PlayerFlags::SPINNING);
    player.flags |= player.jump_flags();
    body.look.frame = 0;
    sound(game, id, sounds::S3K42);
    objects::set_player_state(game, id, states::PLAY_TWINSPIN);
    game[id].powers.strong = Strong::TWIN_SPIN;
}

/// The hop's height and least speed are the skin's two dash speeds.
pub(super) fn hop(game: &mut Game, id: PlayerId) {
    if game[id].pose == Pose::SpinAbility || !game[id].presses_spin() {
        return;
    }
    objects::reset_player(game, id);
    let (player, body) = game.parts(id);
    player.flags.insert(PlayerFlags::THOKKED | PlayerFlags::SPIN_HELD);
    body.position.z += body.upwards(Fixed::EPSILON);
    body.set_rise(player.stats.min_dash);
    if !body.upwards(body.platform_speed).is_positive() {
        body.platform_speed = Fixed::ZERO;
    }
    body.momentum.z = (body.momentum.z + body.platform_speed) >> u32::from(body.is_underwater());
    let speed = player.stats.max_dash * body.scale;
    if player.speed < speed {
        if player.pose == Pose::Idle {
            player.draw_angle = body.angle;
        }
        physics::launch(game, game[id].object, game[id].draw_angle, speed);
    }
    let (player, body) = game.parts(id);
    body.momentum.set_xy(body.momentum.xy() + player.conveyed);
    objects::set_player_state(game, id, states::PLAY_MELEE);
    game[id].powers.strong = Strong::MELEE;
    sound(game, id, sounds::S3K42);
}

/// Whether a landing would be a blow: from a hop, or from a twirl with a button still held.
pub(in crate::player) fn is_swinging(player: &Player) -> bool {
    let twirls = player.stats.ability == Ability::TwinSpin
        && player.pose == Pose::Ability
        && player.input.buttons.intersects(Buttons::JUMP | Buttons::SPIN);
    player.stats.spin_ability == SpinAbility::Melee && (twirls || player.pose == Pose::SpinAbility)
}

pub(in crate::player) fn strike_ground(game: &mut Game, id: PlayerId) {
    if game.body(id).state == states::PLAY_MELEE_LANDING {
        return;
    }
    objects::set_player_state(game, id, states::PLAY_MELEE_LANDING);
    sound(game, id, sounds::S3K8B);
    let (player, body) = game.parts(id);
    body.tics = stopping_tics(body);
    player.flags.insert(PlayerFlags::STASIS);
    player.powers.strong = Strong::MELEE;
    if player.stats.rev_item != types::NULL {
        throw_fan(game, id);
    }
}

fn spawn_heart(game: &mut Game, id: PlayerId, kind: TypeId, offset: FixedVec3) -> Option<ObjectId> {
    let heart = objects::spawn_from(game, game[id].object, offset, kind)?;
    (game[heart].target, game[heart].fuse) = (Some(game[id].object), HEART_TICS);
    Some(heart)
}

/// Five hearts, of which every other one goes higher.
fn throw_fan(game: &mut Game, id: PlayerId) {
    let (player, body) = (&game[id], game.body(id));
    let (kind, facing, lift) = (player.stats.rev_item, player.draw_angle, body.platform_speed);
    let head = FixedVec2::polar(facing, body.scaled(HEAD_REACH)).extend(body.scaled(HEAD_HEIGHT));
    let spread = player.stats.max_dash * body.scale;
    let speed = body.momentum.xy().hypot().max(spread);
    let drag = (Fixed::from_int(50) - spread / 25) / 50;
    let mut last = None;
    for place in -2..=2 {
        last = spawn_heart(game, id, kind, head);
        let Some(heart) = last else { continue };
        let bearing = FAN_STEP * place;
        physics::thrust(game, heart, facing + Angle::DEG_90, spread * bearing.sin());
        physics::thrust(game, heart, facing, speed);
        let heart = &mut game[heart];
        heart.add_rise(Fixed::from_int(if place % 2 == 0 { 4 } else { 6 }));
        heart.momentum.z += lift;
        (heart.angle, heart.extra[1]) = (facing + bearing, drag.raw());
    }
    if let Some(heart) = last {
        audio::play_sound(game, game.type_of(heart).see_sound, Some(heart));
    }
}

/// A twirl that hits something can be made again, and throws a ring of eight small hearts across
/// the direction of travel.
#[doc(alias = "P_TwinSpinRejuvenate")]
pub(crate) fn twin_spin_burst(game: &mut Game, id: PlayerId, kind: TypeId) {
    if kind == types::NULL {
        return;
    }
    let body = game.body(id);
    let (speed, heading) = (game[id].stats.action_speed * body.scale, body.momentum.xy().angle());
    let from_vertical = FixedVec2::new(body.momentum.z, body.momentum.xy().hypot()).angle();
    let (tall, narrowing) = (speed * from_vertical.sin(), speed - speed * from_vertical.cos());
    let middle = FixedVec2::ZERO.extend(body.height / 2);
    for bearing in (0..8).map(|n| Angle::DEG_45 * n) {
        let level = FixedVec2::polar(heading + bearing, speed - narrowing * bearing.sin().abs());
        let momentum = level.extend(-(bearing.cos() * tall));
        let Some(heart) = spawn_heart(game, id, kind, middle + momentum) else { continue };
        objects::set_scale_and_goal(game, heart, game[heart].goal_scale / 2);
        let heart = &mut game[heart];
        (heart.angle, heart.momentum) = (heading + bearing, momentum);
        heart.extra[1] = BURST_DRAG.raw();
    }
    game[id].flags.remove(PlayerFlags::THOKKED);
}
