//! All that has been put into a game since it started.

use engine_core::math::Angle;
use game_sim::{Buttons, Input};
use serde::{Deserialize, Serialize};

use super::Command;

/// Tics count from 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputLog {
    pub tics: u32,
    /// Each change of input, in order of tic. With none the player stands idle.
    pub(super) inputs: Vec<(u32, Option<Stored>)>,
    /// What was done before a tic, in order. The tic may be the one after the last.
    pub(super) commands: Vec<(u32, Command)>,
}

impl InputLog {
    /// Adds a tic, and gives back its input as it has been stored.
    pub(super) fn push(&mut self, input: Option<Input>) -> Option<Input> {
        let stored = input.map(Stored::from);
        self.tics += 1;
        if self.inputs.last().and_then(|&(_, last)| last) != stored {
            self.inputs.push((self.tics, stored));
        }
        stored.map(Input::from)
    }

    pub fn at(&self, tic: u32) -> Option<Input> {
        let begun = self.inputs.partition_point(|&(start, _)| start <= tic);
        self.inputs[..begun].last()?.1.map(Input::from)
    }

    /// How many commands have been run by the end of a tic.
    pub(super) fn commands_up_to(&self, tic: u32) -> usize {
        self.commands.partition_point(|&(at, _)| at <= tic)
    }

    pub(super) fn starts_with(&self, other: &Self) -> bool {
        self.shared_tics(other) == other.tics && self.commands.starts_with(&other.commands)
    }

    /// The last tic after which both logs have left a game in the same state.
    pub(super) fn shared_tics(&self, other: &Self) -> u32 {
        fn first_difference<T: PartialEq>(a: &[(u32, T)], b: &[(u32, T)]) -> Option<u32> {
            let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
            [a, b].into_iter().filter_map(|list| Some(list.get(same)?.0)).min()
        }
        let differences = [
            first_difference(&self.inputs, &other.inputs),
            first_difference(&self.commands, &other.commands),
        ];
        let before = differences.into_iter().flatten().map(|tic| tic.saturating_sub(1));
        before.fold(self.tics.min(other.tics), u32::min)
    }

    /// Keeps only so many tics and commands.
    pub(super) fn truncate(&mut self, tics: u32, commands: usize) {
        self.tics = tics;
        self.inputs.truncate(self.inputs.partition_point(|&(start, _)| start <= tics));
        self.commands.truncate(commands);
    }
}

/// Forward, side, angle, pitch and buttons.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stored(i8, i8, u16, u16, u16);

impl From<Input> for Stored {
    fn from(input: Input) -> Self {
        let [angle, pitch] = [input.angle, input.pitch].map(|angle| (angle.raw() >> 16) as u16);
        Self(input.forward, input.side, angle, pitch, input.buttons.bits())
    }
}

impl From<Stored> for Input {
    fn from(Stored(forward, side, angle, pitch, buttons): Stored) -> Self {
        let [angle, pitch] = [angle, pitch].map(|top| Angle::from_raw(u32::from(top) << 16));
        Self { forward, side, angle, pitch, buttons: Buttons::from_bits_retain(buttons) }
    }
}
