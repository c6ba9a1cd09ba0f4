//! Running the lists of thinkers.

use std::ops::ControlFlow;

use engine_core::tick::ThinkerList;

use crate::Game;
use crate::state::thinkers::Thinker;

/// The rule of one kind of thinker.
pub(super) trait Think {
    /// Takes one turn. Breaking ends the thinker and frees its claims.
    fn think(&mut self, game: &mut Game) -> ControlFlow<()>;
}

/// Breaks if the thinker's work is done.
pub(super) fn until(done: bool) -> ControlFlow<()> {
    if done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Counts a wait down, and says whether this tic is still part of it.
pub(super) fn waits(tics: &mut i32) -> bool {
    let waiting = *tics > 0;
    *tics -= i32::from(waiting);
    waiting
}

/// A thinker that starts during this loop takes its first turn in it.
pub(super) fn run_thinker_list(game: &mut Game, list: ThinkerList) {
    let (mut index, mut has_gaps) = (0, false);
    while let Some(entry) = game.specials.thinkers.list(list).get_mut(index) {
        has_gaps |= entry.stopped;
        match entry.thinker {
            // A big map has thousands of these. They never change or end, so they can stay in place.
            Some(Thinker::Pusher(mut it)) => _ = it.think(game),
            Some(Thinker::Friction(mut it)) => _ = it.think(game),
            _ => take_turn(game, list, index),
        }
        index += 1;
    }
    if has_gaps {
        game.specials.thinkers.list(list).retain(|entry| !entry.stopped);
    }
}

/// The thinker is out of its entry meanwhile. A hook may stop it, or change the whole level.
fn take_turn(game: &mut Game, list: ThinkerList, index: usize) {
    let Some(mut thinker) = game.specials.thinkers.list(list)[index].thinker.take() else { return };
    let is_done = think(game, &mut thinker).is_break();
    match game.specials.thinkers.list(list).get_mut(index) {
        Some(entry) if !is_done && !entry.stopped => entry.thinker = Some(thinker),
        Some(_) => game.specials.thinkers.finish(list, index),
        None => {}
    }
}

fn think(game: &mut Game, thinker: &mut Thinker) -> ControlFlow<()> {
    match thinker {
        Thinker::Pulse(it) => it.think(game),
        Thinker::LightFade(it) => it.think(game),
        Thinker::ColormapFade(it) => it.think(game),
        Thinker::WaypointMover(it) => it.think(game),
        Thinker::Displacer(it) => it.think(game),
        Thinker::Flag(it) => it.think(game),
        Thinker::PolyobjectFader(it) => it.think(game),
        Thinker::PolyobjectMover(it) => it.think(game),
        Thinker::CrossingWatch(it) => it.think(game),
        Thinker::EnemyWatch(it) => it.think(game),
        Thinker::Delayed(it) => it.think(game),
        Thinker::Friction(it) => it.think(game),
        Thinker::Pusher(it) => it.think(game),
        Thinker::Scroller(it) => it.think(game),
        Thinker::Float(it) => it.think(game),
        Thinker::Bob(it) => it.think(game),
        Thinker::Riser(it) => it.think(game),
        Thinker::MarioFace(it) => it.think(game),
        Thinker::MarioHop(it) => it.think(game),
        Thinker::Thwomp(it) => it.think(game),
        Thinker::FofFader(it) => it.think(game),
        Thinker::Blinker(it) => it.think(game),
        Thinker::Laser(it) => it.think(game),
        Thinker::Crumbler(it) => it.think(game),
        Thinker::PlaneMover(it) => it.think(game),
        Thinker::Shuttle(it) => it.think(game),
        Thinker::Crusher(it) => it.think(game),
        Thinker::Follower(it) => it.think(game),
        Thinker::Cascade(it) => it.think(game),
        Thinker::Platform(it) => it.think(game),
    }
}
