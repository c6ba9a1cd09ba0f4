//! Playing in a window.
//!
//! [`window`] owns the window and its renderer, and passes events to the [`Shell`], which knows
//! neither. The shell has the screens, the menus and the console, round one [`session`] at a time.

mod clock;
mod console;
mod controls;
mod devices;
mod display;
pub mod hitboxes;
mod inspector;
mod key_codes;
mod lamps;
mod library;
mod menu;
mod movie;
mod pacing;
mod pack;
mod pad;
mod placement;
mod projection;
mod session;
mod shell;
mod ui;
mod watch;
mod window;

use std::path::PathBuf;

use clap::Args;
use engine_core::render::Size;
use winit::event_loop::EventLoop;

pub use self::lamps::{LampEditor, markers};
use self::library::UserDirs;
use self::placement::USUAL_SIZE;
use self::shell::Shell;
pub use self::ui::{Font, Pen, hud};
use crate::backend::Backend;
use crate::cli::{self, Content, Start};
use crate::lighting::LightingOptions;
use crate::terminal;

#[derive(Debug, Args)]
pub struct Play {
    #[command(flatten)]
    content: Content,
    /// The renderer to start with; Tab swaps them [default: the one in the settings]
    #[arg(long, value_enum)]
    renderer: Option<Backend>,
    #[command(flatten)]
    lighting: LightingOptions,
    /// The size that the window opens with [default: 1280x800, or less on a small screen]
    #[arg(long, value_name = "WxH", value_parser = cli::picture_size)]
    size: Option<Size>,
    #[command(flatten)]
    start: Start,
    /// Reloads the files whenever one is saved, and keeps the player in place
    #[arg(long, requires = "files")]
    watch: bool,
    /// Takes up the latest saved game at once
    #[arg(long = "continue", conflicts_with_all = ["map", "skin", "bot", "warp", "replay", "watch"])]
    continues: bool,
    /// Leaves out the SRB2 that --srb2 has named before
    #[arg(long, conflicts_with = "srb2")]
    no_srb2: bool,
    /// Records the game as a replay
    #[arg(long, value_name = "FILE.replay", conflicts_with = "replay")]
    record: Option<PathBuf>,
}

impl Play {
    pub fn run(self) -> anyhow::Result<()> {
        match EventLoop::new() {
            Ok(events) => {
                let (size, insists) = (self.size, self.renderer.is_some());
                window::run(events, Shell::new(self, UserDirs::usual())?, size, insists)
            }
            Err(error) => {
                // winit begins its messages with a place in its own source.
                let error = error.to_string();
                let cause = error.rsplit(": ").next().unwrap_or_default();
                terminal::note(format_args!("There is no display to open a window on: {cause}"));
                self.draw_headless()
            }
        }
    }

    /// Whether the options ask for one level, whatever the files are.
    fn wants_level(&self) -> bool {
        let has_replay = self.record.is_some() || self.start.replay.is_some();
        self.content.map.is_some() || self.start.warp.is_some() || self.watch || has_replay
    }

    fn draw_headless(self) -> anyhow::Result<()> {
        let size = self.size.unwrap_or(Size::new(USUAL_SIZE.width, USUAL_SIZE.height));
        let frame = Shell::new(self, None)?.render_offscreen(size)?;
        let file = tempfile::Builder::new().prefix("overhang-").suffix(".png").tempfile()?;
        let path = file.into_temp_path();
        frame.save(&path)?;
        terminal::note("The first view has been drawn to a file instead:");
        Ok(terminal::print(path.keep()?.display())?)
    }
}
