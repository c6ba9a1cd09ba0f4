//! `.replay` files: how a game was started, and all that was put into it.

mod command;
mod demo;
mod fingerprint;
mod log;
mod recorder;
mod timeline;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use engine_core::archive::MapName;
use game_sim::{Game, script};
use serde::{Deserialize, Serialize};

pub use self::command::Command;
use self::fingerprint::Fingerprint;
use self::log::{InputLog, Stored};
pub use self::timeline::{QuickSave, Timeline};
use crate::game::Setup;
use crate::storage::{FilesRead, Storage};

const FORMAT: &str = "overhang replay";
const VERSION: u32 = 4;
/// Earlier versions have the same fields or fewer, but a hash that was taken in another way.
const FIRST_CHECKED_VERSION: u32 = 4;
/// Ten hours.
const MAX_TICS: u32 = 1_260_000;
/// Enough for that many tics that all differ, and for the most that scripts can read from files.
const MAX_BYTES: u64 = 256 << 20;

/// A recording of a game. `tics`, `inputs` and `commands` are those of an [`InputLog`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    format: String,
    version: u32,
    pub setup: Setup,
    files: Fingerprint,
    tics: u32,
    /// [`Game::hash_of_play`] at the end.
    outcome: String,
    /// [`Game::hash`] at the end, unless that depended on the frames that were drawn.
    #[serde(default)]
    whole_outcome: Option<String>,
    inputs: Vec<(u32, Option<Stored>)>,
    #[serde(default)]
    commands: Vec<(u32, Command)>,
    #[serde(default, skip_serializing_if = "FilesRead::is_empty")]
    files_read: FilesRead,
}

impl Replay {
    /// An empty recording of a game that has just been started with `setup`.
    fn begin(setup: Setup, game: &Game) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            files: Fingerprint::of(game.assets().files(), setup.map),
            setup: Setup { storage: Storage::Empty, ..setup },
            tics: 0,
            outcome: String::new(),
            whole_outcome: None,
            inputs: Vec::new(),
            commands: Vec::new(),
            files_read: FilesRead::default(),
        }
    }

    fn set_log(&mut self, log: InputLog) {
        InputLog { tics: self.tics, inputs: self.inputs, commands: self.commands } = log;
    }

    fn log(&self) -> InputLog {
        InputLog { tics: self.tics, inputs: self.inputs.clone(), commands: self.commands.clone() }
    }

    fn set_outcome(&mut self, game: &Game) {
        (self.outcome, self.whole_outcome) = (hex(game.hash_of_play()), whole_outcome(game));
        self.files_read.update(game);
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
        if game_sim::Demo::is_one(bytes) {
            return Self::from_demo(bytes);
        }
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
            && self.commands.iter().map(|&(tic, _)| tic).chain([self.tics + 1]).is_sorted();
        ensure!(is_in_order, "the replay is damaged: its input is out of order");
        Ok(())
    }

    /// How to start playback. `wanted` is a map that the user named as well.
    pub fn setup_for(&self, wanted: Option<MapName>) -> Result<Setup> {
        let map = self.setup.map;
        match wanted {
            Some(wanted) if wanted != map => bail!("the replay is of {map}, and not {wanted}"),
            _ => Ok(Setup {
                storage: Storage::Recorded(self.files_read.clone().into()),
                ..self.setup.clone()
            }),
        }
    }

    /// The length.
    pub fn tics(&self) -> u32 {
        self.tics
    }

    /// A warning, if `game` has other files than the recording had.
    pub fn compare_files(&self, game: &Game) -> Option<String> {
        if let Some(demo) = self.demo() {
            return demo::compare_files(&demo, game);
        }
        let now = Fingerprint::of(game.assets().files(), self.setup.map);
        let difference = self.files.difference(&now)?;
        Some(format!("the loaded files differ from the replay's: {difference}"))
    }

    /// A warning, if playback has not left `game` as the recording did.
    pub fn compare_outcome(&self, game: &Game) -> Option<&'static str> {
        if self.demo().is_some() {
            return game.demo_departure().map(|_| "the demo did not keep to its recorded path");
        } else if self.version < FIRST_CHECKED_VERSION {
            return Some("the replay is from an earlier version, so its hash cannot be checked");
        }
        let wholes = self.whole_outcome.clone().zip(whole_outcome(game));
        (self.outcome != hex(game.hash_of_play()) || wholes.is_some_and(|(then, now)| then != now))
            .then_some("the replay did not end as it was recorded")
    }
}

fn whole_outcome(game: &Game) -> Option<String> {
    (!script::has_run_local_hooks(game)).then(|| hex(game.hash()))
}

fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

#[cfg(test)]
mod tests {
    use engine_core::math::Angle;
    use game_sim::{Buttons, Input};
    use proptest::prelude::*;

    use super::*;

    const VERSION_1: &str = include_str!("../../tests/fixtures/version-1.replay");

    #[test]
    fn version_1_is_read_however_it_was_saved() {
        let replay = Replay::parse(VERSION_1.as_bytes()).unwrap();
        assert_eq!((replay.setup.map.number(), replay.setup.seed, replay.tics()), (1, 7, 40));
        assert!(replay.setup.auto_brake);
        assert_eq!(replay.log().at(2), None);
        let leap = replay.log().at(25).unwrap();
        assert_eq!((leap.forward, leap.angle, leap.buttons), (50, Angle::DEG_90, Buttons::JUMP));

        let resaved = format!("\u{feff}{}", VERSION_1.replace(",\"", ",\r\n\""));
        assert_eq!(Replay::parse(resaved.as_bytes()).unwrap(), replay);
    }

    #[test]
    fn version_2_has_the_commands_of_each_tic() {
        let replay =
            Replay::parse(include_bytes!("../../tests/fixtures/version-2.replay")).unwrap();
        assert_eq!(replay.log().at(25).unwrap().buttons, Buttons::JUMP);
        let text = |text: &str| Command::HookText(text.into());
        let set = Command::HookSet("pace".into(), "4".into(), true);
        assert_eq!(replay.commands, [(10, text("give 5")), (10, set), (12, text("give 1"))]);
    }

    #[test]
    fn version_4_has_devices_lua_and_the_files_that_were_read() {
        let stored = include_str!("../../tests/fixtures/version-4.replay");
        let replay = Replay::parse(stored.as_bytes()).unwrap();
        assert_eq!(replay.commands[1], (2, Command::Motion([3, -4], [160, 100], [0, -1023, 0, 0])));
        let options =
            replay.setup_for(None).unwrap().storage.serve(script::ScriptOptions::new(|_| {}));
        assert_eq!((options.read_file)("client/a.dat"), script::StoredFile::Found(b"1\xFF".into()));
        assert_eq!((options.read_file)("locked.txt"), script::StoredFile::Unreadable);
        assert_eq!(serde_json::to_string(&replay).unwrap(), stored.trim_end());
    }

    #[test]
    fn version_3_has_what_the_player_did_between_tics() {
        let stored = include_str!("../../tests/fixtures/version-3.replay");
        let replay = Replay::parse(stored.as_bytes()).unwrap();
        let commands = [
            (5, Command::Console("give 5".into())),
            (5, Command::Set("pace".into(), "4".into())),
            (9, Command::Key("space".into(), true, false)),
            (12, Command::HookText("give 1".into())),
            (20, Command::Warp([1.0, -2.5, 64.0])),
            (41, Command::Map("MAP02".parse().unwrap())),
        ];
        assert_eq!(replay.commands, commands);
        assert_eq!(serde_json::to_string(&replay).unwrap(), stored.trim_end());
    }

    #[test]
    fn a_bad_replay_is_refused_with_its_cause() {
        for (text, cause) in [
            ("PWAD".to_owned(), "not an Overhang replay"),
            (VERSION_1[..VERSION_1.len() / 2].to_owned(), "damaged"),
            (VERSION_1.replace("\"version\":1", "\"version\":99"), "has version 99"),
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
            let (mut replay, mut log) = (Replay::parse(VERSION_1.as_bytes()).unwrap(), InputLog::default());
            let input = |(forward, turn): (i8, u32)| {
                Input { forward, ..Input::facing(Angle::from_raw(turn * 0x4321_8765)) }
            };
            let given = Vec::from_iter(tics.into_iter().map(|tic| log.push(tic.map(input))));
            replay.set_log(log);

            let read = Replay::parse(&serde_json::to_vec(&replay).unwrap()).unwrap().log();
            prop_assert_eq!(Vec::from_iter((1..=read.tics).map(|tic| read.at(tic))), given);
        }
    }
}
