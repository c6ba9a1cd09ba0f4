//! How far the playback of one of SRB2's demos has come.

use std::fmt;
use std::hash::Hash;
use std::rc::Rc;

use engine_core::math::FixedVec3;

use super::{Buttons, GameState, Input};
use crate::content::demo::{Command, Demo};

#[derive(Clone, Debug, Hash)]
pub(crate) struct DemoPlayback {
    pub demo: Rc<Demo>,
    /// How many of its tics have begun. There is none once the game has had other input.
    pub tics: Option<usize>,
    /// Where the recorded player is.
    pub ghost: FixedVec3,
    pub departure: Option<Departure>,
}

/// The first tic at whose end the player was not where a demo says, to the whole unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Departure {
    /// Tics count from 1.
    pub tic: u32,
    /// Where the player was in SRB2.
    pub recorded: FixedVec3,
    /// Where the player is here.
    pub actual: FixedVec3,
}

impl fmt::Display for Departure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [actual, recorded] = [self.actual, self.recorded].map(|point| {
            let [x, y, z] = point.to_f64().to_array();
            format!("{x:.2},{y:.2},{z:.2}")
        });
        let tic = self.tic;
        write!(
            out,
            "at tic {tic} the player left the demo's path: it is at {actual}, and was at {recorded} in SRB2"
        )
    }
}

impl From<Command> for Input {
    fn from(Command { forward, side, angle, pitch, buttons }: Command) -> Self {
        Self { forward, side, angle, pitch, buttons: Buttons::from_bits_retain(buttons) }
    }
}

impl Demo {
    /// The input of each tic, to give to [`Game::tick`](crate::Game::tick).
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = Input> {
        self.tics.iter().map(|tic| tic.command.into())
    }
}

impl GameState {
    /// Whether the level is run against the clock, with no lives to win or lose and no star posts.
    #[doc(alias = "modeattacking")]
    pub fn is_record_attack(&self) -> bool {
        self.demo.as_ref().is_some_and(|playback| playback.demo.is_record_attack)
    }

    /// Where the player first left the path of a demo, if that has happened.
    pub fn demo_departure(&self) -> Option<Departure> {
        self.demo.as_ref()?.departure
    }

    /// Whether a demo needs a rule as it was before this version of the format.
    pub(crate) fn plays_demo_before(&self, version: u16) -> bool {
        self.demo.as_ref().is_some_and(|playback| playback.demo.version < version)
    }
}
