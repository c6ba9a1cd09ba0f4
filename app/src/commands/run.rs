//! `overhang run`.

use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use game_sim::Game;
use game_sim::script::{Message, ScriptOptions};
use serde_json::json;

use crate::cli::{Content, Start};
use crate::game::{self, Setup};
use crate::output::{Kind, Outputs};
use crate::replay::{Recorder, Replay};
use crate::scripts::{self, Lines, Watch};
use crate::trace::{Script, TraceWriter};
use crate::variables::Settings;
use crate::{files, signals, terminal};

/// Simulates a map with no renderer, as fast as possible
#[derive(Debug, Args)]
pub struct Run {
    #[command(flatten)]
    content: Content,
    /// How many tics to run, at 35 a second; it stops early if the level ends
    #[arg(long, value_name = "N", required_unless_present = "replay")]
    tics: Option<u32>,
    /// The player's input, as rows of tic,forward,side,angle,buttons [default: none]
    #[arg(long, value_name = "IN.csv", conflicts_with = "replay")]
    inputs: Option<PathBuf>,
    /// Writes the player's position, momentum and rings after each tic
    #[arg(long, value_name = "OUT.csv")]
    trace: Option<PathBuf>,
    /// The start of the random numbers
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "replay")]
    seed: u32,
    /// Brakes a player who stops steering, as the window does
    #[arg(long, conflicts_with = "replay")]
    auto_brake: bool,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    watch: Watch,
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
        let replay = self.start.open_replay()?;

        let assets = files::open(&self.content.files)?;
        let mut outputs = Outputs::beside(assets.files())
            .reading(self.inputs.as_deref())
            .reading(self.start.replay.as_deref());
        let trace = outputs.claim_any(self.trace.as_deref(), Kind::Trace)?;
        let record = outputs.claim_any(self.record.as_deref(), Kind::Replay)?;
        let mut setup = match &replay {
            Some(replay) => replay.setup_for(self.content.wanted_map(assets.files())?)?,
            None => Setup {
                seed: self.seed,
                auto_brake: self.auto_brake,
                ..self.start.setup(self.content.choose_map(&assets)?)
            },
        };
        let mut game = Game::new(assets, &setup.options())?;
        terminal::warn(replay.as_ref().and_then(|replay| replay.compare_files(&game)));
        let printed = Lines::default();
        let batch = self.watch.load(&mut game, printing(self.json.then(|| printed.clone())))?;
        let scripts = &batch.0;
        let given = settings.offer_to_scripts(&mut game)?;
        settings.configure(&mut [])?;
        setup.variables.extend(given);
        terminal::warn(setup.start(&mut game)?);
        terminal::warn(game.assets().files().take_warnings());

        let mut trace = trace.map(TraceWriter::new).transpose()?;
        let mut recorder = record.map(|output| Recorder::new(setup.clone(), &game, output));
        signals::defer(|| {})?;
        let length = self.tics.into_iter().chain(replay.as_ref().map(Replay::tics)).min();
        let mut tics = 0;
        while Some(tics) < length && !game.has_exited() && !signals::is_interrupted() {
            tics += 1;
            let mut input = replay.as_ref().map_or(script.at(tics), |it| it.play(&mut game, tics));
            if let Some(recorder) = &mut recorder {
                recorder.checkpoint(&game);
                input = recorder.push(&game, input);
            }
            game.tick(input.as_slice());
            trace.iter_mut().for_each(|trace| trace.add(&game, tics));
        }
        let recorded = recorder.map_or(Ok(()), |recorder| recorder.finish(&game));
        if signals::is_interrupted() {
            // Part of a run is a replay too, but it is not the trace that was asked for.
            return recorded;
        }
        recorded.and(trace.map_or(Ok(()), TraceWriter::finish))?;
        let played_out = replay.filter(|replay| tics == replay.tics() || game.has_exited());
        terminal::warn(played_out.and_then(|replay| replay.compare_outcome(&game)));
        if self.json {
            terminal::print(json!({
                "map": setup.map.to_string(),
                "tics": tics,
                "exited": game.has_exited(),
                "printed": printed.take(),
                "hash": format!("{:016x}", game.hash()),
            }))?;
        }
        self.watch.report(scripts);
        ensure!(scripts.error_count() == 0, "scripts failed {} times", scripts.error_count());
        game::ensure_nothing_was_skipped(&game)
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
