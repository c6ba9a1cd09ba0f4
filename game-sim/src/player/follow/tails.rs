//! Tails' tails, which trail behind him at the angle of his movement.
//!
//! Their `threshold` is his height a tic ago, and their `move_count` is his pose then.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, Object, ObjectId, PlayerId, StateId};

use super::place;
use crate::content::skins::Animation;
use crate::definitions::states::*;
use crate::definitions::{Frame, animations, sprites};
use crate::state::{Player, Pose, SkinFlags};
use crate::{Game, objects};

/// How far from his middle they are while he rolls, and how high that middle is, in units.
const ROLL_RADIUS: i32 = 12;
const ROLL_CENTRE: Fixed = Fixed::from_int(3);

/// From this vertical speed up, they flap on every tic.
const FAST_FALL: Fixed = Fixed::from_int(20);

#[doc(alias = "P_DoTailsOverlay")]
pub(crate) fn move_tails(game: &mut Game, id: PlayerId, tails: ObjectId) {
    if game[tails].look.skin.is_none() {
        (game[tails].look.skin, game[tails].move_count) = (game.body(id).look.skin, -1);
        if !objects::set_state(game, tails, TAILSOVERLAY_STAND) {
            return;
        }
    }
    let (player, body) = (&game[id], game.body(id));
    let tilt = tilt(player, body, Fixed::from_raw(game[tails].threshold));
    let state = tilt.map_or_else(|| state_for_pose(player, body), state_for_tilt);
    let offset = offset(player, body, tilt);
    if show(game, id, tails, state) {
        pace(game, id, tails);
        attach(game, id, tails, offset);
    }
}

fn is_swimming(player: &Player, body: &Object) -> bool {
    player.pose == Pose::Ability && body.is_underwater()
}

fn shows(body: &Object, animation: u8) -> bool {
    body.look.animation == animation && !body.look.is_super
}

/// How far up they point, if he rolls or swims: away from where he is going.
fn tilt(player: &Player, body: &Object, last_z: Fixed) -> Option<Angle> {
    let is_curled = player.pose == Pose::Roll
        || player.pose == Pose::Jump && !player.stats.has(SkinFlags::NO_JUMP_SPIN);
    let climb = match is_curled {
        _ if is_swimming(player, body) => body.momentum.z * 2,
        true if body.is_grounded() && body.reaction_time == 0 => body.position.z - last_z,
        true => body.momentum.z,
        false => return None,
    };
    let forwards =
        player.speed.max(Fixed::ZERO) * (player.draw_angle - player.own_momentum.angle()).cos();
    Some(FixedVec2::new(forwards.max(Fixed::ONE), -body.upwards(climb)).angle())
}

fn state_for_tilt(tilt: Angle) -> StateId {
    let (is_down, rounded) = (tilt > Angle::DEG_180, tilt.abs() + Angle::degrees(15));
    let [slight, steep] = match is_down {
        true => [TAILSOVERLAY_MINUS30DEGREES, TAILSOVERLAY_MINUS60DEGREES],
        false => [TAILSOVERLAY_PLUS30DEGREES, TAILSOVERLAY_PLUS60DEGREES],
    };
    match rounded {
        _ if rounded > Angle::degrees(60) => steep,
        _ if rounded > Angle::degrees(30) => slight,
        _ => TAILSOVERLAY_0DEGREES,
    }
}

fn state_for_pose(player: &Player, body: &Object) -> StateId {
    let is_brisk = player.speed >= player.stats.run_speed / 2 * body.scale;
    match (player.pose, body.state) {
        (Pose::Spring | Pose::Jump, _) => TAILSOVERLAY_MINUS60DEGREES,
        (Pose::Fall, _) | (_, PLAY_RIDE) => TAILSOVERLAY_PLUS60DEGREES,
        (Pose::Pain, _) => TAILSOVERLAY_PAIN,
        (_, PLAY_GASP) => TAILSOVERLAY_GASP,
        (_, PLAY_EDGE) => TAILSOVERLAY_EDGE,
        (Pose::Dash, _) => TAILSOVERLAY_DASH,
        (Pose::Run, _) => TAILSOVERLAY_RUN,
        (Pose::Walk, state) if state == PLAY_SKID || !body.is_grounded() => {
            TAILSOVERLAY_PLUS30DEGREES
        }
        (Pose::Walk, _) if is_brisk => TAILSOVERLAY_0DEGREES,
        (Pose::Walk, _) => TAILSOVERLAY_MINUS30DEGREES,
        _ if shows(body, animations::FLY_) || shows(body, animations::SWIM) => TAILSOVERLAY_FLY,
        _ if shows(body, animations::TIRE) => TAILSOVERLAY_TIRE,
        (Pose::SpinAbility, _) => TAILSOVERLAY_PLUS30DEGREES,
        (Pose::Idle, _) => TAILSOVERLAY_STAND,
        _ => INVISIBLE,
    }
}

/// How far ahead of him they are and how far up, at scale 1.
fn offset(player: &Player, body: &Object, tilt: Option<Angle>) -> FixedVec2 {
    let close = |up| FixedVec2::new(Fixed::ratio(-1, 16), Fixed::from_int(up));
    match (tilt, player.pose, body.state) {
        (Some(_), ..) if is_swimming(player, body) => FixedVec2::from_int(-1, 0),
        (Some(tilt), ..) => {
            FixedVec2::new(tilt.cos() * -ROLL_RADIUS, ROLL_CENTRE + tilt.sin() * ROLL_RADIUS)
        }
        (_, Pose::Run | Pose::Ability, _) => FixedVec2::from_int(-5, 0),
        (_, Pose::Spring | Pose::Jump, _) => FixedVec2::new(-Fixed::HALF, Fixed::from_int(4)),
        (_, Pose::Pain, _) => close(0),
        (.., PLAY_GASP) => close(12),
        (.., PLAY_EDGE) => close(3),
        (_, Pose::SpinAbility, _) => FixedVec2::from_int(-9, -7),
        _ => FixedVec2::from_int(-1, 0),
    }
}

/// A new pose starts their animation again, and a new state within a pose goes on from its frame.
/// Says whether they are still there.
fn show(game: &mut Game, id: PlayerId, tails: ObjectId, state: StateId) -> bool {
    if game[tails].move_count != game[id].pose.number().into() {
        game[tails].look.animation = u8::MAX;
    } else if game[tails].state == state {
        return true;
    } else if game.definitions.states[state].sprite == sprites::PLAY {
        adopt_animation(game, id, tails, state);
    }
    objects::set_state(game, tails, state)
}

fn adopt_animation(game: &mut Game, id: PlayerId, tails: ObjectId, state: StateId) {
    let skin = game[tails].look.skin.and_then(|skin| game.assets().skins().get(usize::from(skin)));
    if let Some(skin) = skin {
        let frame = game.definitions.states[state].frame;
        let wanted = Animation {
            number: frame.field(Frame::NUMBER),
            is_super: frame.contains(Frame::SUPER),
        };
        let Animation { number, is_super } =
            objects::nearest_animation(game, skin, wanted, Some(&game[id]));
        (game[tails].look.animation, game[tails].look.is_super) = (number, is_super);
    }
}

/// They move at least as fast as he does.
fn pace(game: &mut Game, id: PlayerId, tails: ObjectId) {
    let (player, body) = (&game[id], game.body(id));
    let most = match (player.pose, body.state) {
        (Pose::Spring | Pose::Fall, _) | (_, PLAY_RIDE) => {
            if body.momentum.z.abs() / body.scale < FAST_FALL { 2 } else { 1 }
        }
        (Pose::Pain, _) => 2,
        (_, PLAY_GASP) => -1,
        _ if shows(body, animations::TIRE) => {
            if is_swimming(player, body) {
                2
            } else {
                4
            }
        }
        (Pose::Idle, _) => return,
        _ if body.tics == 0 => return,
        _ => body.tics,
    };
    game[tails].tics = game[tails].tics.min(most);
}

fn attach(game: &mut Game, id: PlayerId, tails: ObjectId, offset: FixedVec2) {
    let (pose, angle, body) = (game[id].pose, game[id].draw_angle, game.body(id));
    let Object { position, scale, goal_scale, radius, height, modes, .. } = *body;
    let (colour, is_flipped) = (body.look.colour, body.is_flipped());
    let ahead = FixedVec2::polar(angle, offset.x * scale).extend(body.upwards(offset.y * scale));

    objects::set_scale(game, tails, scale);
    let object = &mut game[tails];
    (object.threshold, object.move_count) = (position.z.raw(), pose.number().into());
    (object.goal_scale, object.radius, object.height) = (goal_scale, radius, height);
    (object.angle, object.look.colour) = (angle, colour);
    object.modes.set(Modes::FLIP, is_flipped);
    object.modes.set(Modes::SHADOW, modes.contains(Modes::SHADOW));
    place(game, tails, position + ahead, is_flipped);
}
