//! Playing in a window.

mod clock;
mod controls;
mod hud;
mod session;
mod timings;
mod window;

use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use engine_core::render::Size;
use engine_core::tick::TICS_PER_SECOND;
use session::Session;
use winit::event_loop::EventLoop;

use crate::backend::Backend;
use crate::cli::{self, Content};
use crate::lighting::LightingOptions;
use crate::terminal;

#[derive(Debug, Args)]
pub struct Play {
    #[command(flatten)]
    content: Content,
    /// The renderer to start with; Tab swaps them
    #[arg(long, value_enum, default_value_t)]
    renderer: Backend,
    #[command(flatten)]
    lighting: LightingOptions,
    /// The size that the window opens with
    #[arg(long, value_name = "WxH", default_value = "1280x800", value_parser = cli::picture_size)]
    size: Size,
    /// Records a replay (not supported yet)
    #[arg(long, value_name = "FILE.replay")]
    record: Option<PathBuf>,
    /// Plays a replay back (not supported yet)
    #[arg(long, value_name = "FILE.replay")]
    replay: Option<PathBuf>,
}

impl Play {
    pub fn run(self) -> anyhow::Result<()> {
        ensure!(self.record.is_none() && self.replay.is_none(), "replays are not supported yet");
        let session = Session::new(&self.content, self.lighting.clone())?;
        match EventLoop::new() {
            Ok(events) => window::run(events, session, self.renderer, self.size),
            Err(error) => {
                // winit begins its messages with a place in its own source.
                let error = error.to_string();
                let cause = error.rsplit(": ").next().unwrap_or_default();
                terminal::note(format_args!("There is no display to open a window on: {cause}"));
                self.draw_headless(session)
            }
        }
    }

    fn draw_headless(&self, mut session: Session) -> anyhow::Result<()> {
        let mut renderer = self.renderer.start(None, None)?;
        session.settings.configure(&mut [&mut *renderer])?;
        session.settings.show_hud = false;
        // The camera takes a moment to settle.
        (0..2 * TICS_PER_SECOND).try_for_each(|_| session.tick())?;
        session.light(&*renderer)?.wait();
        session.draw(&mut *renderer, self.size, 1.0, "")?;
        let file = tempfile::Builder::new().prefix("overhang-").suffix(".png").tempfile()?;
        renderer.read_frame()?.save(file.path())?;
        terminal::note("The first view of the level has been drawn to a file instead:");
        Ok(terminal::print(file.keep()?.1.display())?)
    }
}
