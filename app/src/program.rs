//! The program's entry: which command to run, and the status that it ends with.

use std::env;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::commands::{Bake, Bench, Check, Compare, Describe, LuaDefs, Map, Run, Shot};
use crate::play::Play;
use crate::terminal::{self, BadUsage};
use crate::{desktop, signals, variables};

const EXAMPLES: &str = "\
Examples:
  overhang                                        Play the built-in game
  overhang mod.pk3 --map G8 --renderer hw         Play a map of a mod
  overhang my-mod/ --watch --warp 512,-64,0       Test a map while you edit it
  overhang --record best.replay                   Record a game; --replay plays it back
  overhang shot mod.pk3 --eye 0,0,41 -o view.png  Draw one frame, with no display
  overhang bench --replay best.replay             Time the frames of a recorded run
  overhang map mod.pk3 -o plan.png                Draw a map from above
  overhang check mod.pk3                          List what is broken or unsupported
  overhang run mod.pk3 test.lua --tics 350        Run scripts for ten seconds of game time
  overhang bake map.wad                           Compile a lightmap";

/// Plays, draws and checks Sonic Robo Blast 2 levels. With no command, it plays in a window.
#[derive(Debug, Parser)]
#[command(name = "overhang", version, args_conflicts_with_subcommands = true)]
#[command(after_help = EXAMPLES, after_long_help = format!("{EXAMPLES}\n\n{}", variables::help()))]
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
    Map(Map),
    LuaDefs(LuaDefs),
    /// Prints a script that makes a shell complete these commands and options
    Completions {
        /// The shell
        shell: Shell,
    },
}

/// Runs the program. The status is 0 when done, 1 for bad input or a failed check, and 2 for
/// bad usage.
pub fn main() -> ExitCode {
    desktop::join_terminal();
    let is_baking = env::args_os().nth(1).is_some_and(|command| command == "bake");
    let parsed = match is_baking {
        true => Cli::try_parse_from(Bake::respell(env::args_os())),
        false => Cli::try_parse(),
    };
    let cli = parsed.unwrap_or_else(|error| {
        if error.use_stderr() {
            desktop::alert(&error.to_string());
        }
        error.exit()
    });
    let outcome = match cli.command {
        None => cli.play.run(),
        Some(Command::Shot(shot)) => shot.run(),
        Some(Command::Compare(compare)) => compare.run(),
        Some(Command::Bench(bench)) => bench.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Run(run)) => run.run(),
        Some(Command::Bake(bake)) => bake.run(),
        Some(Command::Lit2(describe)) => describe.run(),
        Some(Command::Map(map)) => map.run(),
        Some(Command::LuaDefs(definitions)) => definitions.run(),
        Some(Command::Completions { shell }) => print_completions(shell),
    };
    let status = outcome.map_or_else(report, |()| ExitCode::SUCCESS);
    signals::resume();
    status
}

fn report(error: anyhow::Error) -> ExitCode {
    terminal::note(format_args!("error: {error:#}"));
    desktop::alert(&format!("{error:#}"));
    ExitCode::from(if error.is::<BadUsage>() { 2 } else { 1 })
}

fn print_completions(shell: Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "overhang", &mut script);
    Ok(terminal::print(String::from_utf8_lossy(&script))?)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_options_are_consistent() {
        super::Cli::command().debug_assert();
    }
}
