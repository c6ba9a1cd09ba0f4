//! `overhang map`.

use std::path::PathBuf;

use clap::Args;
use engine_core::render::{Frame, Size};
use game_sim::Options;

use crate::cli::{self, Content};
use crate::game;
use crate::output::{Kind, Outputs};
use crate::overhead::Plan;
use crate::variables::Settings;

const OUTSIDE: [u8; 3] = [4, 6, 16];

/// Draws a map from above to a PNG
#[derive(Debug, Args)]
pub struct Map {
    #[command(flatten)]
    content: Content,
    /// The size of the picture
    #[arg(long, value_name = "WxH", default_value = "1600x1600", value_parser = cli::picture_size)]
    size: Size,
    /// Where to write the picture
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

impl Map {
    pub fn run(self) -> anyhow::Result<()> {
        let mut settings = Settings::new(&self.content.assignments)?;
        let (game, _) = game::start(&self.content, &Options::default(), &mut settings)?;
        settings.configure(&mut [])?;
        let output = Outputs::beside(game.assets().files()).claim(&self.output, Kind::Picture)?;
        let plan = Plan::whole(&game, self.size);
        output.save_picture(&Frame::from_fn(self.size, |x, y| plan.pixel(x, y).unwrap_or(OUTSIDE)))
    }
}
