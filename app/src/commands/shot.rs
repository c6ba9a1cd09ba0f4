//! `overhang shot`.

use std::path::PathBuf;

use clap::Args;

use super::viewer::{ViewOptions, Viewer};
use crate::backend::Backend;
use crate::output::Kind;

/// Draws one frame to a PNG, with no display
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
        let mut viewer = Viewer::new(self.view)?;
        let output = viewer.outputs().claim(&self.output, Kind::Picture)?;
        let mut renderer = self.renderer.unwrap_or(viewer.settings.renderer).offscreen(None)?;
        viewer.prepare(&mut [&mut *renderer])?;
        viewer.seek_still()?;
        let (scene, view) = viewer.picture();
        let frame = renderer.capture(&scene, &view)?;
        viewer.report();
        output.save_picture(&frame)
    }
}
