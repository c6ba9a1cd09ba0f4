//! `overhang shot`.

use std::path::PathBuf;

use clap::Args;

use super::still::ViewOptions;
use crate::backend::Backend;

/// Draws one frame to a PNG, with no display and no HUD
#[derive(Debug, Args)]
pub struct Shot {
    #[command(flatten)]
    view: ViewOptions,
    /// The renderer
    #[arg(long, value_enum, default_value_t)]
    renderer: Backend,
    /// Where to write the picture
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

impl Shot {
    pub fn run(self) -> anyhow::Result<()> {
        let still = self.view.load()?;
        let mut renderer = self.renderer.start(None, None)?;
        still.settings.configure(&mut [&mut *renderer])?;
        let frame = renderer.capture(&still.scene(), &still.view)?;
        still.report_art();
        Ok(frame.save(&self.output)?)
    }
}
