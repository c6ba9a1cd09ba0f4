//! Brak Eggman as he was in version 2.0. Players cannot hurt him: he has to be made to punch his
//! own head, or be hit by his own missile. What he does in a tic depends on his state.
//!
//! `move_count` counts the tics that a volley has left.

mod jump;
mod shots;
mod walk;

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::{Fixed, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectFlags, ObjectId};

use super::arena::Cue;
use super::parts::{enter, is_in, is_in_pinch, laugh, living_players};
use super::turn::find_player;
use crate::actions::{self, call};
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{sounds, states, types};
use crate::game::{Behaviour, CollisionResult, Movement, Rules};
use crate::{Game, audio, objects, progress};

const REWARD: i32 = 1000;

/// His punch reaches this far over his head.
const PUNCH_REACH: Fixed = Fixed::from_int(128);

const BRAK: Behaviour = Behaviour {
    spawn: add_platform,
    boss_think: think,
    touch_enemy: |game, id, player| {
        objects::damage_object(game, game[player].object, Damage::by(id));
    },
    is_immune: |_, _, _| true,
    ..PLAIN
};

/// What players stand on when they are on his head.
const PLATFORM: Behaviour = Behaviour {
    movement: Movement { be_shot: Some(|_, _, _| Some(CollisionResult::Pass)), ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::BLACKEGGMAN], &BRAK);
    rules.behaviour(&[types::BLACKEGGMAN_HELPER], &PLATFORM);
    shots::register(rules);
    walk::register(rules);
}

/// It starts with his z for its y, as in SRB2, and then finds him.
fn add_platform(game: &mut Game, id: ObjectId) {
    let brak = &game[id];
    let start = FixedVec3::new(brak.position.x, brak.position.z, brak.top() - Fixed::from_int(16));
    if let Some(platform) =
        objects::spawn_scaled(game, types::BLACKEGGMAN_HELPER, start, brak.scale)
    {
        game[platform].target = Some(id);
    }
}

#[doc(alias = "P_Boss7Thinker")]
fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let Some(prey) = actions::prey_of(game, id) else {
        if !find_player(game, id, false) {
            objects::set_state_silently(game, id, game.type_of(id).spawn_state);
        }
        return Continue(());
    };
    if game[id].health >= game.type_of(id).health && game.world.time & 14 == 0 {
        puff_smoke(game, id);
    }
    let brak = &game[id];
    let (starts, ends) = (brak.tics == game.definitions.states[brak.state].tics, brak.tics == 1);
    match brak.state {
        states::BLACKEGG_STND if starts => rest(game, id),
        states::BLACKEGG_DIE4 if starts => _ = call(game, "A_BossDeath", id, [0, 0]),
        state if (states::BLACKEGG_WALK1..=states::BLACKEGG_WALK6).contains(&state) => {
            call(game, "A_Boss7Chase", id, [0, 0]);
        }
        states::BLACKEGG_PAIN1 if starts => take_hit(game, id),
        states::BLACKEGG_PAIN35 if ends => recover(game, id),
        states::BLACKEGG_HITFACE4 if starts => punch_head(game, id),
        states::BLACKEGG_GOOP => shots::lob_cannonballs(game, id),
        states::BLACKEGG_SHOOT2 => shots::spray_goop(game, id, prey),
        states::BLACKEGG_JUMP1 if ends => jump::take_off(game, id),
        states::BLACKEGG_JUMP2 if brak.position.z <= brak.floor => jump::land(game, id),
        _ if starts && is_in(game, id, |kind| kind.death_state) => {
            let is_second = game.world.random.fraction().raw() % 2 == 1;
            audio::play_sound(game, if is_second { sounds::BEDIE2 } else { sounds::BEDIE1 }, None);
        }
        _ => {}
    }
    Continue(())
}

fn puff_smoke(game: &mut Game, id: ObjectId) {
    let (chimney, scale) = (game[id].xy().extend(game[id].top()), game[id].goal_scale);
    if let Some(smoke) = objects::spawn_scaled(game, types::SMOKE, chimney, scale) {
        game[smoke].momentum.z = scale;
    }
}

/// Puts off his next attack.
fn rest(game: &mut Game, id: ObjectId) {
    let wait = game[id].reaction_time.wrapping_add(game.world.random.byte().into());
    game[id].reaction_time = if is_in_pinch(game, id) { wait / 4 } else { wait };
}

fn take_hit(game: &mut Game, id: ObjectId) {
    let brak = &mut game[id];
    brak.health -= i32::from(brak.is_alive());
    brak.reaction_time /= 3;
    if brak.is_alive() {
        return audio::play_sound(game, sounds::BEHURT, None);
    }
    audio::play_sound(game, sounds::BEDIE2, None);
    objects::destroy(game, id);
    game.player_ids().for_each(|player| progress::give_score(game, player, REWARD));
}

/// As the pinch phase begins he jumps away. `FRET` has him then destroy the middle platform.
fn recover(game: &mut Game, id: ObjectId) {
    if game[id].health == game.type_of(id).damage {
        game[id].modes.insert(Modes::FRET);
        enter(game, id, |kind| kind.raise_state);
        Cue::Pinch.run(game, id);
    }
}

/// He hurts whoever is still up there, or else himself. The outcome is the state's next.
fn punch_head(game: &mut Game, id: ObjectId) {
    audio::play_sound(game, sounds::BEDEEN, None);
    let mut outcome = game.type_of(id).pain_state;
    for body in living_players(game) {
        let over_head = game[body].position.z - game[id].top();
        if objects::distance_to(game, id, body) <= game[id].radius + game[body].radius
            && over_head > -Fixed::ONE
            && over_head < PUNCH_REACH
        {
            hurt(game, id, body);
            outcome = game.type_of(id).spawn_state;
        }
    }
    game.definitions.states[states::BLACKEGG_HITFACE4].next = outcome;
}

fn hurt(game: &mut Game, id: ObjectId, body: ObjectId) {
    objects::damage_object(game, body, Damage::by(id));
    laugh(game);
}

pub(super) fn collapse(game: &mut Game, id: ObjectId) {
    game[id].flags = (game[id].flags | ObjectFlags::NO_CLIP) - ObjectFlags::SPECIAL;
    audio::play_sound(game, sounds::BEFALL, None);
}
