//! `overhang run`.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use atomic_write_file::AtomicWriteFile;
use clap::Args;
use game_sim::script::{Message, ScriptOptions};
use game_sim::{Game, Options};
use serde_json::json;

use crate::cli::Content;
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
    #[arg(long, value_name = "N")]
    tics: u32,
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
    #[command(flatten)]
    watch: Watch,
    /// Takes the map, the input and the length from a recording (not supported yet)
    #[arg(long, value_name = "FILE.replay")]
    replay: Option<PathBuf>,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn run(self) -> anyhow::Result<()> {
        ensure!(self.replay.is_none(), "replays are not supported yet");
        let mut settings = Settings::new(&self.content.assignments)?;
        let script = self.inputs.as_deref().map(Script::read).transpose()?.unwrap_or_default();
        let mut trace = self.trace.as_deref().map(start_trace).transpose()?;

        let assets = files::open(&self.content.files)?;
        let map = files::choose_map(&assets, self.content.map)?;
        let mut options = Options::default();
        (options.seed, options.skin) = (self.seed, self.skin);
        let mut game = Game::new(assets, &options)?;
        let printed = Lines::default();
        let scripts = self.watch.load(&mut game, printing(self.json.then(|| printed.clone())))?;
        settings.offer_to_scripts(&mut game)?;
        settings.configure(&mut [])?;
        terminal::warn(game.start_map(map)?);

        let mut tics = 0;
        while tics < self.tics && !game.has_exited() {
            tics += 1;
            let row = script.play(&mut game, tics);
            trace.iter_mut().try_for_each(|trace| trace.serialize(row))?;
        }
        if let Some((trace, path)) = trace.zip(self.trace) {
            trace
                .into_inner()?
                .commit()
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        if self.json {
            terminal::print(json!({
                "map": map.to_string(),
                "tics": tics,
                "exited": game.has_exited(),
                "printed": printed.take(),
                "hash": format!("{:016x}", game.hash()),
            }))?;
        }
        self.watch.report(&scripts);
        ensure!(scripts.error_count() == 0, "scripts failed {} times", scripts.error_count());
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
