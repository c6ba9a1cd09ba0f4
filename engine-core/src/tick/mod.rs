//! The order in which things happen in a tic.
//!
//! This module decides when; the game's [`Rules`] decide what, and [`Hooks`] may overrule them.

mod turn;

use std::ops::ControlFlow;

use crate::math::Fixed;
pub use crate::world::hooks::{Blow, Harm, Hooks};
use crate::world::{Host, ObjectId, PlayerId};

/// Tics in a second.
pub const TICS_PER_SECOND: u32 = 35;

/// Tics that run before the clock starts, so that everything has settled when play begins.
const WARM_UP_TICS: u32 = 2;

/// A list of the level's machinery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Machinery {
    /// Polyobject movers, which run first.
    Polyobjects,
    /// Plane movers, carriers, lights and the like, which run before the objects.
    Sectors,
    /// Dynamic slopes, which run after the objects.
    Slopes,
}

/// The behaviour that the tick puts in order.
pub trait Rules: Host {
    /// How many players there are.
    fn player_count(&self) -> u32;

    /// Does what has been waiting for the end of the last tic.
    fn start_tic(&mut self);

    /// Turns a player's input into momentum and moves such as jumps.
    fn control_player(&mut self, player: PlayerId);

    /// Moves a player's object, as its turn.
    fn move_player(&mut self, player: PlayerId);

    /// Applies what a player has ended the tic in, and moves the camera.
    fn after_think(&mut self, player: PlayerId);

    /// Runs one list of machinery, in the order in which it was started.
    fn run_machinery(&mut self, list: Machinery);

    /// Tests an object against the triggers of a sector that any object can set off.
    fn run_object_triggers(&mut self, id: ObjectId);

    /// Gives an object a new scale, and the size that goes with it.
    fn resize(&mut self, id: ObjectId, scale: Fixed);

    /// Does what is particular to an object's type. Breaking ends its turn.
    fn behave(&mut self, id: ObjectId) -> ControlFlow<()>;

    /// Ends an object whose fuse has run out.
    fn expire(&mut self, id: ObjectId);

    /// Removes an object.
    fn remove(&mut self, id: ObjectId);

    /// Moves an object other than a player up or down. Breaking ends its turn.
    fn move_vertically(&mut self, id: ObjectId) -> ControlFlow<()>;

    /// Applies what an object other than a player or scenery has ended its move in.
    fn finish_move(&mut self, id: ObjectId);

    /// Counts an object's state down, and enters the next.
    fn animate(&mut self, id: ObjectId);

    /// Moves what follows other objects, such as shields, and counts the game's timers.
    fn finish_tic(&mut self);
}

/// Runs one tic. The players' input has been latched.
pub fn run<G: Rules>(game: &mut G) {
    run_tic(game, 1);
}

/// Runs the tics that end the loading of a level. They do not advance the clock.
pub fn warm_up<G: Rules>(game: &mut G) {
    for _ in 0..WARM_UP_TICS {
        run_tic(game, 0);
    }
    game.hook(|hooks, game| hooks.map_load(game));
}

/// Runs the machinery and the objects once, without the rest of a tic.
pub fn run_thinkers<G: Rules>(game: &mut G) {
    game.run_machinery(Machinery::Polyobjects);
    game.run_machinery(Machinery::Sectors);
    // An object spawned during this loop takes its first turn in it.
    let mut next = 0;
    while let Some(&id) = game.world().thinkers().get(next) {
        if !game.world().is_stuck(id) {
            let _ = turn::take(game, id);
        }
        next += 1;
    }
    game.run_machinery(Machinery::Slopes);
}

fn run_tic<G: Rules>(game: &mut G, elapsed: u32) {
    let players = (0..game.player_count()).map(PlayerId);
    game.world_mut().begin_tic();
    game.start_tic();
    game.hook(|hooks, game| hooks.pre_think_frame(game));
    for player in players.clone() {
        game.control_player(player);
        game.hook(|hooks, game| hooks.player_think(game, player));
    }
    run_thinkers(game);
    players.for_each(|player| game.after_think(player));
    game.hook(|hooks, game| hooks.think_frame(game));
    game.finish_tic();
    game.world_mut().time += elapsed;
    game.hook(|hooks, game| hooks.post_think_frame(game));
}
