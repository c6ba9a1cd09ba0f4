//! `overhang run`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use clap::Args;
use game_sim::Game;
use game_sim::script::{self, Message, Request, ScriptOptions};
use serde_json::json;

use crate::cli::{Content, Start};
use crate::game::{self, Setup};
use crate::output::{Kind, Outputs};
use crate::play::hud;
use crate::replay::{Command, Replay, Timeline};
use crate::scripts::{self, Lines, TraceOptions};
use crate::storage::{Storage, StorageWriter};
use crate::trace::{Script, TraceWriter};
use crate::variables::Settings;
use crate::{signals, terminal};

/// Simulates a map with no renderer, as fast as possible
#[derive(Debug, Args)]
pub struct Run {
    #[command(flatten)]
    content: Content,
    /// How many tics to run, at 35 a second; without a replay, it stops if the level ends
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
    watch: TraceOptions,
    /// Goes back once, after tic AT, to the state after tic TO, and runs those tics again
    #[arg(long, value_name = "AT:TO", value_parser = rewind)]
    rewind: Option<Rewind>,
    /// The folder of the files that scripts read and write [default: an empty one, which is not kept]
    #[arg(long, value_name = "DIR", conflicts_with = "replay")]
    lua_files: Option<PathBuf>,
    /// Writes the run as a replay
    #[arg(long, value_name = "OUT.replay")]
    record: Option<PathBuf>,
    /// Calls scripts' HUD hooks after each tic, so that their errors count
    #[arg(long)]
    hud: bool,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug)]
struct Rewind {
    at: u32,
    to: u32,
}

fn rewind(text: &str) -> Result<Rewind, &'static str> {
    let tics = text.split_once(':').and_then(|(at, to)| at.parse().ok().zip(to.parse().ok()));
    let (at, to) = tics.ok_or("write it as two tics, such as 200:150")?;
    if to <= at { Ok(Rewind { at, to }) } else { Err("TO must not be after AT") }
}

impl Run {
    pub fn run(self) -> anyhow::Result<()> {
        let mut settings = Settings::new(&self.content.assignments)?;
        let inputs = self.inputs.as_deref().map(Script::read).transpose()?.unwrap_or_default();
        let replay = self.start.open_replay()?;

        let assets = self.content.open()?;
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
                storage: self.lua_files.clone().map_or(Storage::Empty, Storage::Files),
                ..self.start.setup(self.content.choose_map(&assets)?)
            },
        };
        let mut game = Game::new(assets, &setup.options())?;
        terminal::warn(replay.as_ref().and_then(|replay| replay.compare_files(&game)));
        let printed = Lines::default();
        let _batch = self
            .watch
            .load(&mut game, setup.storage.serve(printing(self.json.then(|| printed.clone()))))?;
        let given = settings.offer_to_scripts(&mut game)?;
        settings.configure(&mut [])?;
        setup.variables.extend(given);
        terminal::warn(setup.start(&mut game)?);
        terminal::warn(game.assets().files().take_warnings());

        let mut storage_writer = StorageWriter::new(&setup.storage, &game);
        let mut trace = trace.map(TraceWriter::new).transpose()?;
        let mut timeline = Timeline::new(replay.as_ref());
        record.into_iter().for_each(|output| timeline.record(setup.clone(), &game, output));
        signals::defer(|| {})?;
        let length = self.tics.into_iter().chain(replay.as_ref().map(Replay::tics)).min();
        let (mut rewind, mut saved) = (self.rewind, None);
        while !signals::is_interrupted() {
            if rewind.is_some_and(|rewind| rewind.to == timeline.now()) {
                saved = Some(timeline.save(&game));
            }
            if let Some((_, saved)) =
                rewind.take_if(|it| it.at == timeline.now()).zip(saved.as_ref())
            {
                timeline.load(&mut game, saved);
            }
            timeline.checkpoint(&game);
            if replay.is_none() && run_script_requests(&mut game, &mut timeline)?.is_break() {
                break;
            }
            match replay {
                _ if Some(timeline.now()) >= length => break,
                Some(_) => terminal::warn(timeline.play(&mut game)),
                None if game.has_exited() => break,
                None => {
                    let input = script::edit_any_input(&mut game, inputs.at(timeline.now() + 1));
                    timeline.tick(&mut game, input);
                }
            }
            if self.hud {
                hud::call_hooks(&mut game);
            }
            trace.iter_mut().for_each(|trace| trace.add(&game, timeline.now()));
        }
        storage_writer.finish(&mut game);
        let (tics, recorded) = (timeline.now(), timeline.stop_recording(&game));
        if signals::is_interrupted() {
            // Part of a run is a replay too, but it is not the trace that was asked for.
            return recorded;
        }
        recorded.and(trace.map_or(Ok(()), TraceWriter::finish))?;
        let played_out = replay.filter(|replay| tics == replay.tics());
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
        self.watch.report(&game);
        let errors = script::error_count(&game);
        ensure!(errors == 0, "errors in scripts: {errors}");
        if let Some(Rewind { at, .. }) = rewind {
            bail!("the run ended at tic {tics}, so there was no tic {at} to rewind from");
        }
        game::ensure_nothing_was_skipped(&game)
    }
}

/// Goes to a map that a script has asked for. Breaks if one has asked for the game to end.
fn run_script_requests(
    game: &mut Game,
    timeline: &mut Timeline,
) -> anyhow::Result<ControlFlow<()>> {
    for request in script::take_requests(game) {
        match request {
            Request::Quit | Request::Title => return Ok(ControlFlow::Break(())),
            Request::Map(map) => {
                terminal::warn(timeline.perform(game, Command::Map(map))?.warnings)
            }
            Request::AddOn(name) => terminal::warn([format!(
                "a script adds {name}: only a window can, so name it among the files"
            )]),
            _ => {}
        }
    }
    Ok(ControlFlow::Continue(()))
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
