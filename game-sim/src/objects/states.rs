//! Entering states, and counting them down.

use engine_core::world::{ObjectId, StateId};
use smallvec::SmallVec;

use super::animation::{advance_animation, start_animation};
use super::player_states::{choose_player_state, time_player_state};
use super::skin_frames::show_skin_frame;
use super::spawn::remove_object;
use crate::Game;
use crate::definitions::{Frame, State};
use crate::definitions::{sprites, states};
use crate::game::Chain;

/// How deep actions may set states whose actions set states, and how many one may set off in all.
const MAX_NESTED_ACTIONS: u32 = 64;
const MAX_CHAINED_ACTIONS: u32 = 100_000;
/// How many objects the searches of one tic may look at. A crowd that all search costs its square.
const MAX_SEARCHED: usize = 2_000_000;
/// Objects that breed keep trying in a full level, and that alone can take seconds in each tic.
const MAX_FAILED_SPAWNS: u32 = 10_000;

/// Enters a state and runs its action, and says whether the object is still there. A cycle of
/// states with no duration stops before it comes round again.
#[doc(alias = "P_SetMobjState")]
pub(crate) fn set_state(game: &mut Game, id: ObjectId, mut state: StateId) -> bool {
    if !game.world.contains(id) {
        return false;
    }
    if let Some(player) = game[id].player {
        let Some(chosen) = choose_player_state(game, player, state) else { return true };
        state = chosen;
    }
    let mut passed = SmallVec::<[StateId; 4]>::new();
    loop {
        if state == states::NULL {
            remove_object(game, id);
            break;
        }
        if let Some(end_state) = begin_state(game, id, state) {
            guard(game, state, |game| _ = set_state(game, id, end_state));
            break;
        }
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

/// Takes a state's duration and picture. A skin's animation that has run out may name another state.
fn begin_state(game: &mut Game, id: ObjectId, state: StateId) -> Option<StateId> {
    let State { sprite, frame, tics, .. } = game.definitions.states[state];
    (game[id].state, game[id].tics) = (state, tics);
    if let Some(player) = game[id].player {
        time_player_state(game, player);
    }
    if sprite != sprites::PLAY {
        (game[id].look.sprite, game[id].look.frame) = (sprite, frame.bits());
    } else if let Some(end_state) = show_skin_frame(game, id, state) {
        return Some(end_state);
    }
    start_animation(game, id);
    None
}

/// Enters a state without running its action, and says whether the object is still there.
#[doc(alias = "P_SetMobjStateNF")]
pub(crate) fn set_state_silently(game: &mut Game, id: ObjectId, state: StateId) -> bool {
    match state {
        states::NULL => remove_object(game, id),
        _ => show_state(game, id, state),
    }
    game.world.contains(id)
}

/// The state that is some places after another in the table.
pub(crate) fn state_after(state: StateId, places: i32) -> StateId {
    StateId(state.0.wrapping_add_signed(places))
}

/// Takes a state's picture and duration without running its action.
pub(crate) fn show_state(game: &mut Game, id: ObjectId, state: StateId) {
    let State { sprite, frame, tics, .. } = game.definitions.states[state];
    let object = &mut game[id];
    (object.state, object.tics) = (state, tics);
    (object.look.sprite, object.look.frame) = (sprite, frame.bits());
    start_animation(game, id);
}

/// Runs a state's action on an object. One that the engine lacks does nothing.
pub(crate) fn run_state_action(game: &mut Game, id: ObjectId, state: StateId) {
    run_state_action_with(game, id, state, game.definitions.states[state].args);
}

/// [`run_state_action`], with other arguments in place of the state's.
pub(crate) fn run_state_action_with(game: &mut Game, id: ObjectId, state: StateId, args: [i32; 2]) {
    let action = game.definitions.states[state].action;
    if let Some(action) = action.and_then(|action| game.action_code(action)) {
        guard(game, state, |game| game.run_action(action, id, args));
    }
}

/// Does what a state sets off, unless that has gone on too long.
fn guard(game: &mut Game, state: StateId, run: impl FnOnce(&mut Game)) {
    let Chain { depth, length } = game.scratch.chain;
    let length = if depth == 0 { 0 } else { length };
    if depth == MAX_NESTED_ACTIONS || length == MAX_CHAINED_ACTIONS {
        let name = game.definitions.states.name(state);
        return game
            .report_loop(format!("actions set each other off without end, through S_{name}"));
    }
    if game.scratch.searched.get() > MAX_SEARCHED {
        let name = game.definitions.states.name(state);
        return game.report_over_budget(format!(
            "too many objects search the level, so S_{name} does nothing"
        ));
    }
    if game.scratch.failed_spawns > MAX_FAILED_SPAWNS {
        let warning = "too many spawns find no room, so some actions do nothing";
        return game.report_over_budget(warning.into());
    }
    game.scratch.chain = Chain { depth: depth + 1, length: length + 1 };
    run(game);
    game.scratch.chain.depth = depth;
}

#[doc(alias = "P_CycleMobjState")]
#[inline]
pub(crate) fn advance_state(game: &mut Game, id: ObjectId) {
    if game[id].look.frame & Frame::ANIMATE.bits() != 0 {
        advance_animation(game, id);
    }
    let object = &mut game[id];
    if object.tics != -1 {
        object.tics = object.tics.wrapping_sub(1);
        if object.tics == 0 {
            set_state(game, id, game.definitions.states[game[id].state].next);
        }
    }
}

/// Counts the fuse down, and says whether it has just run out.
#[inline]
pub(crate) fn burn_fuse(game: &mut Game, id: ObjectId) -> bool {
    if game[id].fuse == 0 {
        return false;
    }
    game[id].fuse = game[id].fuse.wrapping_sub(1);
    game[id].fuse == 0
}

/// Whether this is an object's last tic before it returns to its first state.
pub(crate) fn is_about_to_recover(game: &Game, id: ObjectId) -> bool {
    game[id].tics == 1
        && game.definitions.states[game[id].state].next == game.type_of(id).spawn_state
}
