//! The button that centres the view. With automatic control it also holds the camera behind the
//! player, who then strafes, and keeps it turned to a target.

use engine_core::math::{Angle, Fixed};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId};

use super::heading::is_automatic;
use crate::definitions::types;
use crate::game::Event;
use crate::state::{Carrier, CentreButton, ControlStyle, Life, LockTargets, PlayerFlags};
use crate::{Game, combat, objects};

/// A target is within this many units, and this far to either side.
const RANGE: i32 = 2560;
const SPAN: Angle = Angle::DEG_45;

/// The camera does not follow a target that is within this many units.
const TOO_NEAR: i32 = 50;
const FASTEST_TURN: Angle = Angle::from_raw(Angle::degrees(10).raw() / 2);

/// A turn by hand of more than this in a tic picks the next target.
const FLICK: Angle = Angle::from_raw(640 << 16);

/// Whether the keys that move sideways turn the camera instead.
pub(crate) fn strafing_turns(game: &Game, id: PlayerId) -> bool {
    let (player, lock) = (&game[id], &game[id].camera.lock);
    let is_free = game.scripts.console.camera.lock.strafing_turns && lock.target.is_none();
    lock.is_on
        && (is_free || player.is(PlayerFlags::CHARGING))
        && player.climbing == 0
        && !player.is_carried_by(Carrier::Minecart)
}

/// Runs a tic in which the player has turned the camera by `turn`.
pub(super) fn update(game: &mut Game, id: PlayerId, turn: Angle) {
    let can_lock = is_automatic(game, id) && !game[id].camera.is_first_person;
    let mode = if can_lock { game.scripts.console.camera.lock.button } else { CentreButton::Hold };
    let is_centring =
        game[id].camera.lock.read_button(mode) && game.world.contains(game[id].object);
    if is_centring {
        (game[id].input.pitch, game[id].camera.look_pitch) = (Angle::ZERO, Angle::ZERO);
        game.announce(Event::Aimed(id, Angle::ZERO));
    }
    match (game[id].camera.lock.is_on, is_centring && can_lock) {
        (false, true) => engage(game, id),
        (true, true) => follow_target(game, id, turn),
        (_, false) => release(game, id),
    }
}

fn engage(game: &mut Game, id: PlayerId) {
    game[id].camera.lock.is_on = true;
    if !game.throws_rings() {
        game[id].flags.remove(ControlStyle::Automatic.flags());
        look_towards(game, id, game.body(id).angle);
        game[id].camera.lock.target = find_target(game, id, None);
    }
}

pub(super) fn release(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    player.camera.lock.target = None;
    if std::mem::take(&mut player.camera.lock.is_on) {
        player.flags.insert(player.camera.style.flags());
    }
}

fn follow_target(game: &mut Game, id: PlayerId, turn: Angle) {
    let is_playing = game[id].life == Life::Alive && game[id].exiting == 0;
    let target = game[id].camera.lock.target.take();
    let Some(mut target) =
        target.filter(|&it| is_playing && game.world.get(it).is_some_and(can_be_followed))
    else {
        return;
    };
    let is_flick = turn.abs() > FLICK;
    if !std::mem::replace(&mut game[id].camera.lock.is_flicking, is_flick) && is_flick {
        target = find_target(game, id, Some((target, turn))).unwrap_or(target);
    }
    game[id].camera.lock.target = Some(target);

    let (body, heading) = (game.body(id), game[id].camera.heading);
    let offset = game[target].xy() - body.xy();
    if offset.hypot() > body.scaled(TOO_NEAR) {
        let most = FASTEST_TURN.signed();
        let step = ((offset.angle() - heading).signed() / 4).clamp(-most, most);
        look_towards(game, id, heading + Angle::from_raw(step as u32));
    }
    combat::spawn_lock_on(game, id, target);
}

/// The third boss cannot be followed while it is under the floor.
fn can_be_followed(target: &Object) -> bool {
    target.health != 0 && !(target.kind == types::EGGMOBILE3 && target.move_count == 0)
}

fn look_towards(game: &mut Game, id: PlayerId, angle: Angle) {
    game[id].input.angle = angle;
    let heading = game[id].input.heading();
    game[id].camera.heading = heading;
    game.announce(Event::Swung(id, heading));
}

fn is_wanted(object: &Object, wanted: LockTargets) -> bool {
    let is_enemy = object.flags.contains(ObjectFlags::ENEMY | ObjectFlags::SHOOTABLE)
        != object.modes.contains(Modes::INVERT_AIMABLE);
    let is_interesting = object.flags.intersects(ObjectFlags::PUSHABLE | ObjectFlags::MONITOR);
    match object.kind {
        _ if !object.is_alive() || object.flags.contains(ObjectFlags::NO_CLIP_THING) => false,
        types::PLAYER | types::DETON => false,
        types::FAKEMOBILE => wanted.contains(LockTargets::BOSSES),
        types::EGGSHIELD => wanted.contains(LockTargets::ENEMIES),
        _ => {
            wanted.contains(LockTargets::BOSSES) && object.flags.contains(ObjectFlags::BOSS)
                || wanted.contains(LockTargets::ENEMIES) && is_enemy
                || wanted.contains(LockTargets::INTERESTS) && is_interesting
        }
    }
}

/// What is nearest straight ahead, or else next to a `present` target on the side of a turn.
#[doc(alias = "P_LookForFocusTarget")]
fn find_target(game: &Game, id: PlayerId, present: Option<(ObjectId, Angle)>) -> Option<ObjectId> {
    let (me, body, wanted) =
        (game[id].object, game.body(id), game.scripts.console.camera.lock.targets);
    let ahead = present.map_or(body.angle, |(target, _)| objects::angle_to(game, me, target));
    let rank = |other: ObjectId| {
        let offset = objects::middle(game, other) - objects::middle(game, me);
        let (distance, aside) = (offset.approx_length(), offset.xy().angle() - ahead);
        let is_in_view = offset.z.abs() <= offset.xy().approx_length()
            && (Fixed::ZERO..=body.scaled(RANGE)).contains(&distance)
            && aside.abs() <= SPAN
            && (!objects::is_two_d(game, id) || offset.y.abs() <= body.radius);
        let rank = match present {
            None => i64::from((distance / aside.abs().cos()).raw()),
            Some((target, turn))
                if target != other && (turn.signed() > 0) == (aside.signed() > 0) =>
            {
                aside.abs().raw().into()
            }
            Some(_) => return None,
        };
        (is_in_view && game.world.can_see(me, other)).then_some((rank, other))
    };
    let candidates = objects::thinkers(game).filter(|(_, object)| is_wanted(object, wanted));
    candidates.filter_map(|(other, _)| rank(other)).min_by_key(|it| it.0).map(|it| it.1)
}
