//! `.replay` files: how one level was started, and the input of each tic.

mod fingerprint;
mod recorder;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use engine_core::archive::MapName;
use engine_core::math::Angle;
use game_sim::script::LocalInput;
use game_sim::{Buttons, Game, Input};
use serde::{Deserialize, Serialize};

use self::fingerprint::Fingerprint;
pub use self::recorder::Recorder;
use crate::game::Setup;

const FORMAT: &str = "overhang replay";
/// Version 1 is the same without `commands`.
const VERSION: u32 = 2;
/// Ten hours.
const MAX_TICS: u32 = 1_260_000;
/// Enough for that many tics that all differ.
const MAX_BYTES: u64 = 64 << 20;

/// A recording of one level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    format: String,
    version: u32,
    pub setup: Setup,
    files: Fingerprint,
    tics: u32,
    /// [`Game::hash`] after the last tic.
    outcome: String,
    /// Each change of input, in order of tic. With none the player stands idle.
    inputs: Vec<(u32, Option<Stored>)>,
    /// What `PlayerCmd` and HUD hooks did before a tic, in order of tic.
    #[serde(default)]
    commands: Vec<(u32, Command)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Command {
    Text(String),
    /// A variable's name and value, and whether its callback was called.
    Set(String, String, bool),
}

impl From<LocalInput> for Command {
    fn from(input: LocalInput) -> Self {
        match input {
            LocalInput::Command(text) => Self::Text(text),
            LocalInput::Variable { name, value, is_announced } => {
                Self::Set(name, value, is_announced)
            }
        }
    }
}

impl From<Command> for LocalInput {
    fn from(command: Command) -> Self {
        match command {
            Command::Text(text) => Self::Command(text),
            Command::Set(name, value, is_announced) => Self::Variable { name, value, is_announced },
        }
    }
}

/// Forward, side, angle, pitch and buttons.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Stored(i8, i8, u16, u16, u16);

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

impl Replay {
    /// An empty recording of a game that has just been started with `setup`.
    fn begin(setup: Setup, game: &Game) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            files: Fingerprint::of(game.assets().files(), setup.map),
            setup,
            tics: 0,
            outcome: outcome(game),
            inputs: Vec::new(),
            commands: Vec::new(),
        }
    }

    fn push(&mut self, input: Option<Input>, local: Vec<LocalInput>) -> Option<Input> {
        let stored = input.map(Stored::from);
        self.tics += 1;
        if self.inputs.last().and_then(|&(_, last)| last) != stored {
            self.inputs.push((self.tics, stored));
        }
        self.commands.extend(local.into_iter().map(|input| (self.tics, input.into())));
        stored.map(Input::from)
    }

    fn set_outcome(&mut self, game: &Game) {
        self.outcome = outcome(game);
    }

    pub fn open(path: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
            Self::parse(&bytes)
        };
        read().with_context(|| path.display().to_string())
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Label {
            version: u32,
        }
        ensure!(bytes.len() as u64 <= MAX_BYTES, "a replay has at most {} MiB", MAX_BYTES >> 20);
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}');
        ensure!(text.contains(FORMAT), "this is not an Overhang replay");
        let Label { version } = serde_json::from_str(text).context("the replay is damaged")?;
        if !(1..=VERSION).contains(&version) {
            bail!("the replay has version {version}, and this program reads up to {VERSION}");
        }
        let replay: Self = serde_json::from_str(text).context("the replay is damaged")?;
        replay.check().map(|()| replay)
    }

    fn check(&self) -> Result<()> {
        ensure!(self.tics <= MAX_TICS, "a replay has at most {MAX_TICS} tics, which is ten hours");
        let tics = self.inputs.iter().map(|&(tic, _)| tic);
        let is_in_order = tics.chain([self.tics + 1]).is_sorted_by(|a, b| a < b)
            && self.commands.is_sorted_by_key(|&(tic, _)| tic);
        ensure!(is_in_order, "the replay is damaged: its input is out of order");
        Ok(())
    }

    /// How to start playback. `wanted` is a map that the user named as well.
    pub fn setup_for(&self, wanted: Option<MapName>) -> Result<Setup> {
        let map = self.setup.map;
        match wanted {
            Some(wanted) if wanted != map => bail!("the replay is of {map}, and not {wanted}"),
            _ => Ok(self.setup.clone()),
        }
    }

    /// The length.
    pub fn tics(&self) -> u32 {
        self.tics
    }

    /// The input for a tic, counted from 1.
    pub fn at(&self, tic: u32) -> Option<Input> {
        let begun = self.inputs.partition_point(|&(start, _)| start <= tic);
        self.inputs[..begun].last()?.1.map(Input::from)
    }

    /// Prepares `game` for a tic as the recording's hooks did, and gives the input for it.
    pub fn play(&self, game: &mut Game, tic: u32) -> Option<Input> {
        if let Some(scripts) = game.scripts() {
            scripts.play_local_input(game, self.local_input_at(tic));
        }
        self.at(tic)
    }

    fn local_input_at(&self, tic: u32) -> Vec<LocalInput> {
        let from = &self.commands[self.commands.partition_point(|&(at, _)| at < tic)..];
        from.iter().take_while(|&&(at, _)| at == tic).map(|(_, it)| it.clone().into()).collect()
    }

    /// A warning, if `game` has other files than the recording had.
    pub fn compare_files(&self, game: &Game) -> Option<String> {
        let now = Fingerprint::of(game.assets().files(), self.setup.map);
        let difference = self.files.difference(&now)?;
        Some(format!("the loaded files differ from the replay's: {difference}"))
    }

    /// A warning, if playback has not left `game` as the recording did.
    pub fn compare_outcome(&self, game: &Game) -> Option<&'static str> {
        (self.outcome != outcome(game)).then_some("the replay did not end as it was recorded")
    }
}

fn outcome(game: &Game) -> String {
    format!("{:016x}", game.hash())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const VERSION_1: &str = include_str!("../../tests/fixtures/version-1.replay");

    #[test]
    fn version_1_is_read_however_it_was_saved() {
        let replay = Replay::parse(VERSION_1.as_bytes()).unwrap();
        assert_eq!((replay.setup.map.number(), replay.setup.seed, replay.tics()), (1, 7, 40));
        assert!(replay.setup.auto_brake);
        assert_eq!(replay.at(2), None);
        let leap = replay.at(25).unwrap();
        assert_eq!((leap.forward, leap.angle, leap.buttons), (50, Angle::DEG_90, Buttons::JUMP));

        let resaved = format!("\u{feff}{}", VERSION_1.replace(",\"", ",\r\n\""));
        assert_eq!(Replay::parse(resaved.as_bytes()).unwrap(), replay);
    }

    #[test]
    fn version_2_has_the_commands_of_each_tic() {
        let replay =
            Replay::parse(include_bytes!("../../tests/fixtures/version-2.replay")).unwrap();
        assert_eq!(replay.at(25).unwrap().buttons, Buttons::JUMP);
        let set =
            LocalInput::Variable { name: "pace".into(), value: "4".into(), is_announced: true };
        assert_eq!(replay.local_input_at(10), [LocalInput::Command("give 5".into()), set]);
        assert_eq!([9, 11, 12].map(|tic| replay.local_input_at(tic).len()), [0, 0, 1]);
    }

    #[test]
    fn a_bad_replay_is_refused_with_its_cause() {
        for (text, cause) in [
            ("PWAD".to_owned(), "not an Overhang replay"),
            (VERSION_1[..VERSION_1.len() / 2].to_owned(), "damaged"),
            (VERSION_1.replace("\"version\":1", "\"version\":3"), "has version 3"),
            (VERSION_1.replace("\"tics\":40", "\"tics\":4000000000"), "ten hours"),
            (VERSION_1.replace("\"tics\":40", "\"tics\":4"), "out of order"),
            (VERSION_1.replace("MAP01", "../x"), "not a map name"),
        ] {
            let message = format!("{:#}", Replay::parse(text.as_bytes()).unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::with_cases(64)
        })]

        #[test]
        fn playback_gives_each_tic_what_recording_gave_it(
            tics in prop::collection::vec(prop::option::of((-1..=1i8, 0..3u32)), 0..60)
        ) {
            let empty = Replay::parse(VERSION_1.as_bytes()).unwrap();
            let mut replay = Replay { tics: 0, inputs: Vec::new(), ..empty };
            let input = |(forward, turn): (i8, u32)| {
                Input { forward, ..Input::facing(Angle::from_raw(turn * 0x4321_8765)) }
            };
            let given = Vec::from_iter(tics.into_iter().map(|tic| replay.push(tic.map(input), vec![])));

            let read = Replay::parse(&serde_json::to_vec(&replay).unwrap()).unwrap();
            prop_assert_eq!(Vec::from_iter((1..=read.tics()).map(|tic| read.at(tic))), given);
        }
    }
}
