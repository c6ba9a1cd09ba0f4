//! Jumping, and what else the jump button does.

use engine_core::level::{Fof, LevelType, SectorEffects};
use engine_core::math::{Angle, Fixed};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId, Status};

use super::abilities::{self, drill, float, homing};
use super::blocks::is_in_quicksand;
use super::{powers, sound};
use crate::definitions::{sounds, states};
use crate::state::{Ability, Buttons, Carrier, Player, PlayerFlags, SkinFlags};
use crate::{Game, objects, physics};

/// Take-off speeds, in units per tic.
const JUMP_SPEED: Fixed = Fixed::ratio(39, 4);
const SUPER_JUMP_SPEED: Fixed = Fixed::from_int(13);
const NIGHTS_JUMP_SPEED: Fixed = Fixed::from_int(18);
const GOO_JUMP_SPEED: Fixed = Fixed::from_int(7);
const ROPE_JUMP_SPEED: Fixed = Fixed::from_int(12);
const DISMOUNT_SPEED: Fixed = Fixed::from_int(9);
const QUICKSAND_JUMP_LIMIT: Fixed = Fixed::from_int(6);

/// The factor on a jump made underwater, where gravity is weaker too.
const WATER_JUMP_FACTOR: Fixed = Fixed::ratio(117, 200);

/// How fast a climber kicks away from its wall, in units per tic.
const WALL_KICK: i32 = 6;

/// A player who lets go of a chain cannot catch one for this many tics.
const CHAIN_RELEASE_TICS: u16 = 8;

/// What comes with a jump, besides the speed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    /// The jumping sound and state.
    pub is_shown: bool,
    /// Turning over, in a sector where jumps reverse gravity.
    pub may_flip: bool,
}

impl Jump {
    pub const FULL: Self = Self { is_shown: true, may_flip: true };
    pub const SILENT: Self = Self { is_shown: false, may_flip: true };
    pub const REBOUND: Self = Self { is_shown: false, may_flip: false };
}

/// Jumps, wherever the player is. One that has jumped already only has its speed scaled.
#[doc(alias = "P_DoJump")]
pub(crate) fn take_off(game: &mut Game, id: PlayerId, jump: Jump) {
    if game[id].is(PlayerFlags::NO_JUMPING) || game[id].stats.jump_factor.is_zero() {
        return;
    }
    let Some(speed) = push_off(game, id) else { return };
    let factor = jump_factor(&game[id], objects::is_two_d(game, id));
    let (player, body) = game.parts(id);
    body.set_rise(factor * speed);
    body.position.z += body.upwards(Fixed::EPSILON);
    let lift = std::mem::take(&mut body.platform_speed);
    if body.upwards(lift).is_positive() {
        body.momentum.z += lift;
    }
    body.status.remove(Status::CARRIED_UP);
    player.flags |= player.jump_flags();
    if player.stats.has(SkinFlags::NO_JUMP_DAMAGE) {
        player.flags.remove(PlayerFlags::SPINNING);
    }
    if jump.may_flip && is_in_jump_flip_sector(game, game[id].object) {
        game.parts(id).1.modes.toggle(Modes::FLIP);
        sound(game, id, sounds::S3K73);
    }
    if jump.is_shown {
        sound(game, id, sounds::JUMP);
        objects::set_player_state(game, id, states::PLAY_JUMP);
    }
}

/// Leaves whatever the player is on, and gives the jump's speed, unless it cannot.
fn push_off(game: &mut Game, id: PlayerId) -> Option<Fixed> {
    let (player, body) = (&game[id], game.body(id));
    let has_room = body.ceiling - body.floor >= body.height;
    if player.climbing > 0 {
        return Some(kick_off_wall(game, id));
    }
    if is_in_quicksand(game, player.object) {
        let speed = body.momentum.z + JUMP_SPEED / 2;
        let speed = if speed.is_negative() { JUMP_SPEED / 2 } else { speed };
        return has_room.then_some(speed.min(QUICKSAND_JUMP_LIMIT));
    }
    if player.is(PlayerFlags::JUMPED) {
        return Some(body.momentum.z);
    }
    if !has_room {
        return None;
    }
    if let Some(struggle) = game.ride_of(id).jump {
        struggle(game, id, body.tracer.filter(|&holder| game.world.contains(holder))?);
        return None;
    }
    let speed = dismount(game, id).unwrap_or_else(|| ground_speed(game, id));
    game[id].flags.insert(PlayerFlags::RISING_JUMP);
    Some(if game.body(id).is_underwater() { speed * WATER_JUMP_FACTOR } else { speed })
}

fn kick_off_wall(game: &mut Game, id: PlayerId) -> Fixed {
    let away = game.body(id).angle + Angle::DEG_180;
    objects::turn_player(game, id, away);
    (game[id].draw_angle, game[id].climbing) = (away, 0);
    physics::launch(game, game[id].object, away, game.body(id).scaled(WALL_KICK));
    match (game[id].is_super(), game.body(id).is_underwater()) {
        (true, _) => Fixed::from_int(5),
        (false, true) => Fixed::from_int(2),
        (false, false) => Fixed::ratio(15, 4),
    }
}

/// Lets go of a carrier that can be jumped from, and gives the jump's speed.
fn dismount(game: &mut Game, id: PlayerId) -> Option<Fixed> {
    let (carrier, holder) = (game[id].carrier?, game.body(id).tracer);
    let holder = holder.and_then(|holder| game.world.get_mut(holder));
    let speed = match (carrier, holder) {
        (Carrier::Rope, _) => ROPE_JUMP_SPEED,
        (Carrier::Generic, Some(handle)) if !handle.flags.contains(ObjectFlags::MISSILE) => {
            handle.target = None;
            DISMOUNT_SPEED
        }
        (Carrier::Rollout, Some(rock)) => {
            let speed = kick_rock(rock);
            objects::leave_rock(game, id);
            speed
        }
        (Carrier::Generic | Carrier::Player | Carrier::Rollout, _) => DISMOUNT_SPEED,
        _ => return None,
    };
    let (player, body) = game.parts(id);
    (player.carrier, body.tracer) = (None, None);
    Some(speed)
}

/// A rising rock adds to the jump, and one in the air is pushed down by it.
fn kick_rock(rock: &mut Object) -> Fixed {
    let lift = if rock.rise().is_positive() { rock.momentum.z } else { Fixed::ZERO };
    if !rock.is_grounded() {
        rock.momentum.z += rock.upwards(-DISMOUNT_SPEED) * rock.scale;
    }
    DISMOUNT_SPEED + lift
}

fn ground_speed(game: &Game, id: PlayerId) -> Fixed {
    let (player, body) = (&game[id], game.body(id));
    let (speed, has_run_up) = if body.status.contains(Status::GOO) {
        (GOO_JUMP_SPEED, player.on_ground)
    } else if game.level_is(LevelType::NIGHTS) {
        (NIGHTS_JUMP_SPEED, false)
    } else if player.is_super() && !player.stats.has(SkinFlags::NO_SUPER_JUMP_BOOST) {
        (SUPER_JUMP_SPEED, true)
    } else {
        (JUMP_SPEED, player.on_ground)
    };
    if !has_run_up || player.stats.ability != Ability::JumpBoost {
        return speed;
    }
    let run_up = player.speed / body.scale * player.stats.action_speed / 20;
    speed + (run_up >> if player.repeats_ability() { 2 } else { 3 })
}

/// A 2D jump is a tenth higher, and each of a series of double jumps is lower than the last.
fn jump_factor(player: &Player, is_two_d: bool) -> Fixed {
    let own = player.stats.jump_factor;
    let factor = if is_two_d { own + own / 10 } else { own };
    let jumps = player.stats.action_speed.to_int() + 1;
    if player.stats.ability == Ability::DoubleJump && player.repeats_ability() && jumps != 0 {
        factor - (own * i32::from(player.moves.second_jump) / jumps).max(Fixed::ZERO)
    } else {
        factor
    }
}

#[doc(alias = "P_InJumpFlipSector")]
pub(crate) fn is_in_jump_flip_sector(game: &Game, id: ObjectId) -> bool {
    let (level, object) = (&game.world.level, &game[id]);
    let flips = |sector| level.sectors[sector].effects.contains(SectorEffects::JUMP_FLIP);
    let holds_middle = |fof: &Fof| {
        let slab = level.fof_slab_at(fof, object.xy());
        (slab.bottom..=slab.top).contains(&(object.position.z + object.height / 2))
    };
    let mut fofs = level.fofs_in(object.sector());
    flips(object.sector())
        || fofs.any(|(_, fof)| fof.exists() && flips(fof.control) && holds_middle(fof))
}

/// Everything that the jump button does, and that the spin button does in mid-air.
#[doc(alias = "P_DoJumpStuff")]
pub(crate) fn answer_jump_button(game: &mut Game, id: PlayerId) {
    if game[id].is(PlayerFlags::NO_JUMPING) {
        return;
    }
    let is_free = |game: &Game| game[id].exiting == 0 && !objects::is_in_pain(game, id);
    let lock_on = homing::lock_on(game, id);
    if is_free(game) {
        abilities::answer_spin_in_air(game, id, lock_on);
    }
    drill::drill(game, id);
    if game[id].input.holds(Buttons::JUMP)
        && is_free(game)
        && !game.hook(|hooks, game| hooks.jump_special(game, id))
        && !game[id].is(PlayerFlags::JUMP_HELD)
    {
        press_jump(game, id, lock_on.prey);
    }
    if !powers::home_with_shield(game, id) {
        homing::pursue(game, id);
    }

    let is_held = game[id].input.holds(Buttons::JUMP);
    game[id].flags.set(PlayerFlags::JUMP_HELD, is_held);
    if is_held {
        return float::hold_up(game, id);
    }
    float::stop(game, id);
    let (player, body) = game.parts(id);
    if player.is(PlayerFlags::JUMPED | PlayerFlags::RISING_JUMP) && body.rise().is_positive() {
        body.momentum.z = body.momentum.z >> 1;
        player.flags.remove(PlayerFlags::RISING_JUMP);
    }
}

fn press_jump(game: &mut Game, id: PlayerId, prey: Option<ObjectId>) {
    let is_sunk = is_in_quicksand(game, game[id].object);
    let (player, body) = game.parts(id);
    if !is_sunk && player.is_carried_by(Carrier::Chain) && body.tracer.is_some() {
        (player.carrier, body.tracer) = (None, None);
        player.powers.flashing = CHAIN_RELEASE_TICS;
    } else if is_sunk || player.is_supported() {
        take_off(game, id, Jump { may_flip: !is_sunk, ..Jump::FULL });
        game[id].moves.second_jump = 0;
        game[id].flags.remove(PlayerFlags::THOKKED);
    } else if !player.flags.intersects(PlayerFlags::SLIDING | PlayerFlags::SHIELD_ABILITY) {
        abilities::answer_jump_in_air(game, id, prey);
    }
}
