//! Fang, of Arid Canyon. He bounces on his tail from one waypoint to the next, dropping bombs, and
//! then stops to shoot. His states hold the plan of the fight, and these actions its steps.
//!
//! His tracer is where he is going, and `extra[1]` the bounces that he has left.

mod bombs;
mod defeat;
mod entrance;
mod knock_back;
mod route;

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::Thing;
use engine_core::math::Fixed;
use engine_core::tick::Damage;
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId};

use crate::actions::{call, go_to};
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT, npc};
use crate::definitions::{states, types};
use crate::game::{Behaviour, Movement, Rules};
use crate::state::{Ability, Pose, SpinAbility};
use crate::{Game, objects};

pub(super) use self::defeat::leave;

/// The thing argument with his options, and its bits.
const OPTIONS: usize = 5;
const GREY: i32 = 1;
const SKIPS_ENTRANCE: i32 = 2;

/// He is a grey double, because a player is Fang or the map asks for one.
const IS_DOUBLE: Modes = Modes::SLIDE_PUSH;
/// He has thrown the shower of bombs that opens his pinch phase.
const HAS_SHOWERED: Modes = Modes::STRONG_BOX;

/// The most further bounces that landing on a player earns him.
const BOUNCES_FOR_STOMP: i32 = 4;

const FANG: Behaviour = Behaviour {
    spawn: |game, id| npc::wear_skin(game, id, "fang"),
    set_up,
    boss_think: think,
    fuse: defeat::end_pause,
    touch_enemy: touch,
    movement: Movement { hit: Some(defeat::hit_signpost), ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::FANG], &FANG);
    rules.action("A_Boss5Calm", |game, id, _| {
        game[id].flags.insert(ObjectFlags::SHOOTABLE);
        game[id].modes.remove(Modes::FRET);
    });
    rules.action("A_Boss5ExtraRepeat", plan_bounces);
    rules.action("A_Boss5CheckOnGround", watch_for_landing);
    rules.action("A_Boss5CheckFalling", watch_for_fall);
    bombs::register(rules);
    defeat::register(rules);
    entrance::register(rules);
    knock_back::register(rules);
    route::register(rules);
}

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    if thing.args[OPTIONS] & GREY != 0 {
        npc::make_double(game, id);
    }
    if thing.args[OPTIONS] & SKIPS_ENTRANCE != 0 {
        game[id].modes.insert(Modes::AMBUSH);
    }
}

#[doc(alias = "P_Boss5Thinker")]
fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].health != 0 {
        let is_odd_tic = game.world.time % 2 == 1;
        let fang = &mut game[id];
        let is_reeling = matches!(fang.state, states::FANG_PAIN1 | states::FANG_PAIN2);
        fang.modes
            .set(Modes::HIDDEN, fang.modes.contains(Modes::FRET) && is_odd_tic && !is_reeling);
    } else if game[id].fuse != 0 {
        defeat::fade_double(&mut game[id]);
        return Continue(());
    } else {
        defeat::fly_away(game, id);
    }
    if has_hit_wall(&game[id]) {
        fall_off_wall(game, id);
    }
    Continue(())
}

fn is_on_pinch_bounce(fang: &Object) -> bool {
    matches!(fang.state, states::FANG_PINCHBOUNCE3 | states::FANG_PINCHBOUNCE4)
}

fn is_bouncing(fang: &Object) -> bool {
    matches!(fang.state, states::FANG_BOUNCE3 | states::FANG_BOUNCE4) || is_on_pinch_bounce(fang)
}

/// Only a wall stops him on the way up.
fn has_hit_wall(fang: &Object) -> bool {
    is_bouncing(fang)
        && fang.rise().is_positive()
        && fang.momentum.x.abs().max(fang.momentum.y.abs()) < Fixed::HALF
        && !fang.is_grounded()
}

/// He falls straight back, not away from his target, and the bounce does not count.
fn fall_off_wall(game: &mut Game, id: ObjectId) {
    let target = game[id].target.take();
    call(game, "A_DoNPCPain", id, [0, 0]);
    game[id].target = target;
    objects::set_state(game, id, states::FANG_WALLHIT);
    game[id].extra[1] = game[id].extra[1].wrapping_add(1);
}

/// His tail hurts even an attacking player, unless that one is swinging a hammer.
fn touch(game: &mut Game, id: ObjectId, player: PlayerId) {
    let (victim, body) = (&game[player], game[player].object);
    let has_hammer_out = victim.stats.ability == Ability::TwinSpin && victim.pose == Pose::Ability
        || victim.stats.spin_ability == SpinAbility::Melee && victim.pose == Pose::SpinAbility;
    let lead = game[id].upwards(objects::middle(game, id).z - objects::middle(game, body).z);
    let stomps = is_bouncing(&game[id]) && lead > game[body].height / 2;
    if !stomps || has_hammer_out || victim.powers.flashing != 0 {
        return (PLAIN.touch_enemy)(game, id, player);
    }
    objects::damage_object(game, body, Damage::by(id));
    game[id].tracer = Some(body);
    if is_on_pinch_bounce(&game[id]) {
        objects::set_state(game, id, states::FANG_PINCHPATHINGSTART2);
    } else {
        call(game, "A_Boss5ExtraRepeat", id, [BOUNCES_FOR_STOMP; 2]);
        objects::set_state(game, id, states::FANG_PATHINGCONT2);
    }
    let (head, fang) = (&game[body], &game[id]);
    game[id].position.z =
        if fang.is_flipped() { head.position.z - fang.height } else { head.top() };
}

/// When he has no bounces left or has been hit, plans more: the nearer the pinch phase, the nearer
/// to the first argument. In that phase the second is added.
fn plan_bounces(game: &mut Game, id: ObjectId, [most, in_pinch]: [i32; 2]) {
    if game[id].extra[1] > 0 && !game[id].modes.contains(Modes::FRET) {
        return;
    }
    let kind = game.type_of(id);
    let [all, left] = [kind.health, game[id].health].map(|health| health.wrapping_sub(kind.damage));
    let limit = if all > 0 && left > 0 { most.wrapping_mul(all - left) / all } else { most };
    let count = if limit > 2 { limit / 2 + game.world.random.below(limit / 2) } else { limit };
    game[id].extra[1] = (count + 1).wrapping_add(if left > 0 { 0 } else { in_pinch });
}

/// On the ground he enters the first state, or any second if he is beaten or his pinch phase is due.
/// He slows down over his waypoint.
fn watch_for_landing(game: &mut Game, id: ObjectId, [usual, special]: [i32; 2]) {
    let fang = &game[id];
    if fang.reaches_ground() {
        let is_pinch_due =
            fang.health == game.type_of(id).damage && !fang.modes.contains(HAS_SHOWERED);
        let is_special = special != 0 && (fang.health == 0 || is_pinch_due);
        go_to(game, id, if is_special { special } else { usual });
    }
    if is_over_waypoint(game, id) {
        let momentum = &mut game[id].momentum;
        momentum.set_xy(momentum.xy() * 4 / 5);
    }
}

fn is_over_waypoint(game: &Game, id: ObjectId) -> bool {
    objects::tracer_of(game, id)
        .is_some_and(|goal| objects::distance_to(game, id, goal) < game[id].radius * 2)
}

/// With bounces left he enters the first state on landing. Otherwise he enters the second as he
/// starts to fall.
fn watch_for_fall(game: &mut Game, id: ObjectId, [landed, falling]: [i32; 2]) {
    if game[id].health != 0 && game[id].extra[1] > 1 {
        call(game, "A_Boss5CheckOnGround", id, [landed, 0]);
    } else if !game[id].rise().is_positive() {
        go_to(game, id, falling);
    }
}
