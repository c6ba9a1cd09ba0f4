//! The command line.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use engine_core::archive::MapName;
use engine_core::render::Size;
use glam::DVec3;

use crate::commands::{Bake, Bench, Check, Compare, Describe, Run, Shot};
use crate::play::Play;
use crate::terminal;
use crate::variables::{self, Assignment};

/// Plays, draws and checks Sonic Robo Blast 2 levels. With no command, it plays in a window.
#[derive(Debug, Parser)]
#[command(name = "overhang", version, args_conflicts_with_subcommands = true)]
#[command(after_help = variables::help())]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: Play,
}

#[derive(Debug, Subcommand)]
enum Command {
    Shot(Shot),
    Compare(Compare),
    Bench(Bench),
    Check(Check),
    Run(Run),
    Bake(Box<Bake>),
    Lit2(Describe),
}

/// What every command loads.
#[derive(Debug, Args)]
pub(crate) struct Content {
    /// WADs, PK3s, folders, .lua and .soc files in load order [default: the built-in game]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The map, as MAP01, 01, G8 or E1M1 [default: the first of the last file that has one]
    #[arg(long)]
    pub map: Option<MapName>,
    /// Sets a console variable; `overhang --help` lists them
    #[arg(long = "set", value_name = "NAME=VALUE")]
    pub assignments: Vec<Assignment>,
}

/// A mistake on the command line that only shows after parsing.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct BadUsage(pub String);

/// Parses `WxH`.
pub(crate) fn picture_size(text: &str) -> Result<Size, String> {
    const MAX_SIDE: u32 = 16384;
    let size: Size = text.parse()?;
    let fits = size.width().max(size.height()) <= MAX_SIDE;
    fits.then_some(size).ok_or_else(|| format!("the limit is {MAX_SIDE} pixels each way"))
}

/// Parses `X,Y,Z`.
pub(crate) fn point(text: &str) -> Result<DVec3, String> {
    let coordinate = |text| variables::number(text, -32768.0..=32767.0);
    match Vec::from_iter(text.split(','))[..] {
        [x, y, z] => Ok(DVec3::new(coordinate(x)?, coordinate(y)?, coordinate(z)?)),
        _ => Err("expected three numbers, as X,Y,Z".to_owned()),
    }
}

/// Runs the program. The status is 0 when done, 1 for bad input or a failed check, and 2 for
/// bad usage.
pub fn main() -> ExitCode {
    let is_baking = env::args_os().nth(1).is_some_and(|command| command == "bake");
    let cli = if is_baking { Cli::parse_from(Bake::respell(env::args_os())) } else { Cli::parse() };
    let outcome = match cli.command {
        None => cli.play.run(),
        Some(Command::Shot(shot)) => shot.run(),
        Some(Command::Compare(compare)) => compare.run(),
        Some(Command::Bench(bench)) => bench.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Run(run)) => run.run(),
        Some(Command::Bake(bake)) => bake.run(),
        Some(Command::Lit2(describe)) => describe.run(),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    terminal::note(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<BadUsage>() { 2 } else { 1 })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_options_are_consistent() {
        super::Cli::command().debug_assert();
    }
}
