//! The order in which things happen in a tic.
//!
//! This module decides when, and the game decides what. [`Hooks`] may overrule the game.

mod hooks;
mod music;

pub use self::hooks::{Damage, DamageType, Hooks};
pub use self::music::MusicRequest;
use crate::world::{ObjectId, PlayerId, World};

/// Tics in a second.
pub const TICS_PER_SECOND: u32 = 35;

/// Tics that run before the clock starts, so that everything has settled when play begins.
const WARM_UP_TICS: u32 = 2;

/// A list of the thinkers that move and change a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThinkerList {
    /// Polyobject movers, which run first.
    Polyobjects,
    /// Plane movers, carriers, lights and the like, which run before the objects.
    Sectors,
    /// Dynamic slopes, which run after the objects.
    Slopes,
}

/// One part of a tic, in the order in which they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// What has been waiting for the end of the last tic, and then `PreThinkFrame`.
    Start,
    /// A player's input becomes momentum and moves, and then comes `PlayerThink`.
    PlayerThink(PlayerId),
    /// One list runs, in the order in which its thinkers started.
    Thinkers(ThinkerList),
    /// An object takes its turn.
    Object(ObjectId),
    /// A player feels what it has ended the tic in.
    PlayerAfterThink(PlayerId),
    /// `ThinkFrame`, and then whatever follows other objects. The clock advances after it.
    Finish,
    /// `PostThinkFrame`.
    End,
}

/// Runs one tic of a game that has a world, by calling `phase` for each part of it.
#[doc(alias = "P_Ticker")]
pub fn run<G: AsMut<World>>(
    game: &mut G,
    players: impl Iterator<Item = PlayerId> + Clone,
    phase: impl Fn(&mut G, Phase),
) {
    run_for(1, game, players, phase);
}

/// Runs the tics that end the loading of a level. They do not advance the clock.
#[doc(alias = "P_PreTicker")]
pub fn warm_up<G: AsMut<World>>(
    game: &mut G,
    players: impl Iterator<Item = PlayerId> + Clone,
    phase: impl Fn(&mut G, Phase) + Copy,
) {
    (0..WARM_UP_TICS).for_each(|_| run_for(0, game, players.clone(), phase));
}

/// Runs the thinkers and the objects once, without the rest of a tic.
#[doc(alias = "P_RunThinkers")]
pub fn run_thinkers<G: AsMut<World>>(game: &mut G, phase: impl Fn(&mut G, Phase)) {
    phase(game, Phase::Thinkers(ThinkerList::Polyobjects));
    phase(game, Phase::Thinkers(ThinkerList::Sectors));
    // An object spawned during this loop takes its first turn in it.
    let mut next = 0;
    while let Some(&id) = game.as_mut().thinkers().get(next) {
        if !game.as_mut().is_stuck(id) {
            phase(game, Phase::Object(id));
        }
        next += 1;
    }
    phase(game, Phase::Thinkers(ThinkerList::Slopes));
}

fn run_for<G: AsMut<World>>(
    elapsed: u32,
    game: &mut G,
    players: impl Iterator<Item = PlayerId> + Clone,
    phase: impl Fn(&mut G, Phase),
) {
    game.as_mut().begin_tic();
    phase(game, Phase::Start);
    players.clone().for_each(|player| phase(game, Phase::PlayerThink(player)));
    run_thinkers(game, &phase);
    players.for_each(|player| phase(game, Phase::PlayerAfterThink(player)));
    phase(game, Phase::Finish);
    game.as_mut().time += elapsed;
    phase(game, Phase::End);
}
