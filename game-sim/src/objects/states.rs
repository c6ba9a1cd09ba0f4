//! Entering states, and counting them down.

use engine_core::world::{ObjectId, StateId};
use smallvec::SmallVec;

use super::spawn::remove_object;
use crate::Game;
use crate::definitions::{Frame, State};
use crate::definitions::{sprites, states};
use crate::game::Chain;
use crate::state::GameState;

/// How deep actions may set states whose actions set states, and how many one may set off in all.
const MOST_NESTED_ACTIONS: u32 = 64;
const MOST_CHAINED_ACTIONS: u32 = 100_000;
/// How many objects the searches of one tic may look at. A crowd that all search costs its square.
const MOST_SEARCHED: usize = 2_000_000;

/// A skin's frames are counted modulo this, which most animations' lengths divide.
const SKIN_FRAME_CYCLE: u32 = 240;

/// Enters a state and runs its action, and says whether the object is still there. A cycle of
/// states with no duration stops before it comes round again.
#[doc(alias = "P_SetMobjState")]
pub(crate) fn set_state(game: &mut Game, id: ObjectId, mut state: StateId) -> bool {
    let mut passed = SmallVec::<[StateId; 4]>::new();
    loop {
        if state == states::NULL {
            remove_object(game, id);
            break;
        }
        (game.behaviour(id).enter_state)(game, id, state);
        show_state(game, id, state);
        run_state_action(game, id, state);
        if game.world.get(id).is_none_or(|object| object.tics != 0) {
            break;
        }
        passed.push(state);
        state = game.definitions.states[state].next;
        if passed.contains(&state) {
            let name = game.definitions.states.name(state);
            game.report_loop(format!("S_{name} is in a cycle of states with no duration"));
            break;
        }
    }
    game.world.contains(id)
}

/// Takes a state's picture and duration without running its action.
pub(crate) fn show_state(game: &mut Game, id: ObjectId, state_id: StateId) {
    let GameState { world, definitions, .. } = &mut game.state;
    let (state, time) = (&definitions.states[state_id], world.time);
    let [further, period] = state.args;
    let (mut frame, mut timer) = (state.frame, period);
    let mut number = u32::from(frame.field(Frame::NUMBER));
    if state.sprite == sprites::PLAY {
        let look = &mut world[id].look;
        let carries_on = look.sprite == sprites::PLAY && u32::from(look.animation) == number;
        look.animation = number as u8;
        number = if carries_on { ((look.frame & 0xFF) + 1) % SKIN_FRAME_CYCLE } else { 0 };
    } else if further <= 0 || period <= 0 {
        frame.remove(Frame::ANIMATE);
    } else if frame.contains(Frame::ANIMATE | Frame::IN_STEP) {
        number += time / period as u32 % (further as u32 + 1);
        timer -= (time % period as u32) as i32;
    } else if frame.contains(Frame::ANIMATE | Frame::RANDOM_START) {
        number += world.random.between(0, further) as u32;
        timer -= world.random.below(period);
    }

    let object = &mut world[id];
    (object.state, object.tics) = (state_id, state.tics);
    object.look.sprite = state.sprite;
    object.look.frame = frame.with_field(Frame::NUMBER, number).bits();
    object.look.frame_timer = timer as u16;
}

/// Runs a state's action on an object. One that the engine lacks does nothing.
pub(crate) fn run_state_action(game: &mut Game, id: ObjectId, state: StateId) {
    let State { action: Some(action), args, .. } = game.definitions.states[state] else {
        return;
    };
    let Some(action) = game.definitions.actions[action] else { return };
    let Chain { depth, length } = game.scratch.chain;
    let length = if depth == 0 { 0 } else { length };
    if depth == MOST_NESTED_ACTIONS || length == MOST_CHAINED_ACTIONS {
        let name = game.definitions.states.name(state);
        return game
            .report_loop(format!("actions set each other off without end, through S_{name}"));
    }
    if game.scratch.searched.get() > MOST_SEARCHED {
        let name = game.definitions.states.name(state);
        return game.report_over_budget(format!(
            "too many objects search the level, so S_{name} does nothing"
        ));
    }
    game.scratch.chain = Chain { depth: depth + 1, length: length + 1 };
    game.run_action(action, id, args);
    game.scratch.chain.depth = depth;
}

pub(crate) fn advance_state(game: &mut Game, id: ObjectId) {
    let object = &mut game.state.world[id];
    let state = &game.state.definitions.states[object.state];
    let frame = Frame::from_bits_retain(object.look.frame);
    if frame.contains(Frame::ANIMATE) {
        let look = &mut object.look;
        look.frame_timer = look.frame_timer.wrapping_sub(1);
        if look.frame_timer == 0 {
            let (first, count) = if look.sprite == sprites::PLAY {
                (0, SKIN_FRAME_CYCLE)
            } else {
                (state.frame.field(Frame::NUMBER), state.args[0].max(0) as u32 + 1)
            };
            let step = u32::from(frame.field(Frame::NUMBER).wrapping_sub(first)) + 1;
            let number = u32::from(first) + if step < count { step } else { 0 };
            look.frame = frame.with_field(Frame::NUMBER, number).bits();
            look.frame_timer = state.args[1] as u16;
        }
    }
    if object.tics != -1 {
        object.tics = object.tics.wrapping_sub(1);
        if object.tics == 0 {
            let next = state.next;
            set_state(game, id, next);
        }
    }
}
