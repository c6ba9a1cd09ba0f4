//! The tics of the real maps' conformance cases, beside SRB2 playing the same input.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use benches::outside;
use engine_core::archive::Files;
use engine_core::graphics::Assets;
use game_sim::script::ScriptOptions;
use game_sim::{Game, Input, Options};
use serde::Deserialize;

use crate::clock::{Clock, geometric_mean};
use crate::process;
use crate::target::{Goal, Target};

const STOPWATCH: &str = include_str!("map_tics.lua");

const RUNS: usize = 3;

#[derive(Deserialize)]
struct Case {
    id: String,
    group: String,
    files: String,
    map: String,
    skin: String,
    case: String,
}

impl Case {
    /// The least milliseconds of a mean tic, here and in SRB2, which take turns.
    fn least_times(&self, launcher: &Path) -> Result<[f64; 2]> {
        (0..RUNS).try_fold([f64::INFINITY; 2], |least, _| {
            let [ours, theirs] = self.time(launcher)?;
            Ok([least[0].min(ours), least[1].min(theirs)])
        })
    }

    fn time(&self, launcher: &Path) -> Result<[f64; 2]> {
        let home = tempfile::tempdir()?;
        let script = home.path().join("case.lua");
        fs::write(&script, format!("rawset(_G, 'CASE', {})\n{STOPWATCH}", self.case))?;
        let probe = outside::shared("conformance/world/probe.lua");
        let files = self.files.split(' ').map(outside::shared).chain([script, probe]);
        let files: Vec<_> = files.map(path::absolute).collect::<Result<_, _>>()?;

        let mut command = Command::new(launcher);
        command.arg(home.path()).arg("-file").args(&files[1..]);
        let printed = process::output(command.args(["-warp", &self.map, "+skin", &self.skin]))?;
        let (microseconds, tics) =
            printed.lines().find_map(read_time).context("SRB2 gave no time")?;
        let ours = self.play(&files, tics)?;
        Ok([ours, microseconds / 1000.0].map(|ms| ms / f64::from(tics)))
    }

    fn play(&self, paths: &[PathBuf], tics: u32) -> Result<f64> {
        let (mut files, mut options) = (Files::new(), Options::default());
        paths.iter().try_for_each(|path| files.open(path))?;
        options.skin = Some(self.skin.clone());
        let mut game = Game::new(Assets::new(files)?, &options)?;
        game.load_scripts(ScriptOptions::new(|_| {}));
        game.start_map(self.map.parse()?)?;
        Clock::Thread.time(|| {
            (0..tics).for_each(|_| game.tick(&[Input::default()]));
            Ok(())
        })
    }
}

fn read_time(line: &str) -> Option<(f64, u32)> {
    let (microseconds, tics) = line.strip_prefix("@TIME ")?.split_once(' ')?;
    microseconds.parse().ok().zip(tics.parse().ok())
}

pub fn targets(launcher: Option<&Path>) -> Result<Vec<Target>> {
    let Some(launcher) = launcher else { return Ok(Vec::new()) };
    let mut times = Vec::new();
    for case in outside::rows::<Case>("conformance/world/cases.csv")? {
        if case.group == "map" {
            let [ours, theirs] = case.least_times(launcher).with_context(|| case.id.clone())?;
            eprintln!("{}: {ours:.3} ms, and {theirs:.3} in SRB2", case.id);
            times.push((case.id, ours, theirs));
        }
    }
    let worst = times.iter().max_by(|a, b| (a.1 / a.2).total_cmp(&(b.1 / b.2)));
    let (name, ours, theirs) = worst.context("there are no map cases")?;
    let mean = geometric_mean(times.iter().map(|it| it.1));
    Ok(vec![
        Target::new("a tic of the real maps' cases", mean, Goal::Within(1.0))
            .beside("SRB2", geometric_mean(times.iter().map(|it| it.2))),
        Target::new(format!("the same, at worst (`{name}`)"), *ours, Goal::Within(1.0))
            .beside("SRB2", *theirs),
    ])
}
