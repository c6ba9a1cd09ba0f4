//! `overhang shot`.

use std::path::PathBuf;

use clap::Args;

use super::still::{Still, ViewOptions};
use crate::backend::Backend;
use crate::output::Kind;

/// Draws one frame to a PNG, with no display and no HUD
#[derive(Debug, Args)]
pub struct Shot {
    #[command(flatten)]
    view: ViewOptions,
    /// The renderer [default: soft]
    #[arg(long, value_enum)]
    renderer: Option<Backend>,
    /// Where to write the picture
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

impl Shot {
    pub fn run(self) -> anyhow::Result<()> {
        let mut still = Still::new(self.view)?;
        let output = still.outputs().claim(&self.output, Kind::Picture)?;
        let mut renderer = self.renderer.unwrap_or(still.settings.renderer).start(None, None)?;
        still.settings.configure(&mut [&mut *renderer])?;
        still.light(Some(&*renderer))?;
        let (scene, view) = still.picture();
        let frame = renderer.capture(&scene, &view)?;
        still.report_art();
        output.save_picture(&frame)
    }
}
