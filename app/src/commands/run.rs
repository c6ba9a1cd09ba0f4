//! `overhang run`.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use atomic_write_file::AtomicWriteFile;
use clap::Args;
use game_sim::Game;
use game_sim::script::{Message, ScriptOptions};
use glam::DVec3;
use serde_json::json;

use crate::cli::{self, Content};
use crate::game::Setup;
use crate::replay::Replay;
use crate::scripts::{self, Lines, Watch};
use crate::trace::{Row, Script};
use crate::variables::Settings;
use crate::{files, terminal};

/// Simulates a map with no renderer, as fast as possible
#[derive(Debug, Args)]
pub struct Run {
    #[command(flatten)]
    content: Content,
    /// How many tics to run, at 35 a second; it stops early if the level ends
    #[arg(long, value_name = "N", required_unless_present = "replay")]
    tics: Option<u32>,
    /// The player's input, as rows of tic,forward,side,angle,buttons [default: none]
    #[arg(long, value_name = "IN.csv")]
    inputs: Option<PathBuf>,
    /// Writes the player's position, momentum and rings after each tic
    #[arg(long, value_name = "OUT.csv")]
    trace: Option<PathBuf>,
    /// The start of the random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// The character to play [default: the first that the files have]
    #[arg(long, value_name = "NAME")]
    skin: Option<String>,
    /// Brakes a player who stops steering, as the window does
    #[arg(long)]
    auto_brake: bool,
    /// Starts the player's feet there
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = cli::point)]
    warp: Option<DVec3>,
    #[command(flatten)]
    watch: Watch,
    /// Takes the map, the input and the length from a recording
    #[arg(long, value_name = "FILE.replay")]
    #[arg(conflicts_with_all = ["inputs", "seed", "skin", "auto_brake", "warp"])]
    replay: Option<PathBuf>,
    /// Writes the run as a replay
    #[arg(long, value_name = "OUT.replay")]
    record: Option<PathBuf>,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn run(self) -> anyhow::Result<()> {
        let mut settings = Settings::new(&self.content.assignments)?;
        let script = self.inputs.as_deref().map(Script::read).transpose()?.unwrap_or_default();
        let replay = self.replay.as_deref().map(Replay::open).transpose()?;
        let mut trace = self.trace.as_deref().map(start_trace).transpose()?;

        let assets = files::open(&self.content.files)?;
        let mut setup = match &replay {
            Some(replay) => replay.setup_for(self.content.wanted_map(assets.files())?)?,
            None => Setup {
                seed: self.seed,
                auto_brake: self.auto_brake,
                skin: self.skin,
                warp: self.warp.map(Into::into),
                ..Setup::new(self.content.choose_map(&assets)?)
            },
        };
        let mut game = Game::new(assets, &setup.options())?;
        terminal::warn(replay.as_ref().and_then(|replay| replay.compare_files(&game)));
        let printed = Lines::default();
        let scripts = self.watch.load(&mut game, printing(self.json.then(|| printed.clone())))?;
        let given = settings.offer_to_scripts(&mut game)?;
        settings.configure(&mut [])?;
        setup.variables.extend(given);
        terminal::warn(setup.start(&mut game)?);

        let mut recording = self.record.is_some().then(|| Replay::begin(setup.clone(), &game));
        let length = self.tics.into_iter().chain(replay.as_ref().map(Replay::tics)).min();
        let mut tics = 0;
        while Some(tics) < length && !game.has_exited() {
            tics += 1;
            let input = replay.as_ref().map_or(script.at(tics), |replay| replay.at(tics));
            let input = recording.as_mut().map_or(input, |recording| recording.push(input));
            game.tick(input.as_slice());
            trace.iter_mut().try_for_each(|trace| trace.serialize(Row::of(&game, tics)))?;
        }
        let played_out = replay.filter(|replay| tics == replay.tics() || game.has_exited());
        terminal::warn(played_out.and_then(|replay| replay.compare_outcome(&game)));
        if let Some((recording, path)) = recording.zip(self.record) {
            recording.save(&game, &path)?;
        }
        if let Some((trace, path)) = trace.zip(self.trace) {
            trace
                .into_inner()?
                .commit()
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        if self.json {
            terminal::print(json!({
                "map": setup.map.to_string(),
                "tics": tics,
                "exited": game.has_exited(),
                "printed": printed.take(),
                "hash": format!("{:016x}", game.hash()),
            }))?;
        }
        self.watch.report(&scripts);
        ensure!(scripts.error_count() == 0, "scripts failed {} times", scripts.error_count());
        ensure!(!game.has_looped(), "an endless loop was cut short");
        Ok(())
    }
}

/// What scripts print is this command's result: it goes to standard output, or is kept.
fn printing(kept: Option<Lines>) -> ScriptOptions {
    ScriptOptions::new(move |message| match (message, &kept) {
        (Message::Printed(line), Some(kept)) => {
            kept.borrow_mut().push(String::from_utf8_lossy(line).into_owned());
        }
        (Message::Printed(line), None) => {
            terminal::warn(terminal::print(String::from_utf8_lossy(line)).err());
        }
        _ => scripts::show(message),
    })
}

fn start_trace(path: &Path) -> anyhow::Result<csv::Writer<AtomicWriteFile>> {
    let file =
        AtomicWriteFile::open(path).with_context(|| format!("cannot write {}", path.display()))?;
    let mut trace = csv::WriterBuilder::new().has_headers(false).from_writer(file);
    trace.write_record(Row::COLUMNS)?;
    Ok(trace)
}
