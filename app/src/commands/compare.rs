//! `overhang compare`.

use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use engine_core::render::{Comparison, Frame, Overlay, Size};
use serde_json::json;

use super::still::{Still, ViewOptions};
use crate::backend::Backend;
use crate::output::Kind;
use crate::{terminal, variables};

/// Draws one frame with both renderers, and says how well they agree
#[derive(Debug, Args)]
pub struct Compare {
    #[command(flatten)]
    view: ViewOptions,
    /// Writes a sheet with both pictures and their difference
    #[arg(short, long, value_name = "SHEET.png")]
    output: Option<PathBuf>,
    /// Fails if less than this percentage of the pixels match
    #[arg(long, value_name = "P", default_value_t = 0.0)]
    #[arg(value_parser = |text: &str| variables::number(text, 0.0..=f64::INFINITY))]
    min_match: f64,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
}

impl Compare {
    pub fn run(self) -> anyhow::Result<()> {
        let mut still = Still::new(self.view)?;
        let output = still.outputs().claim_any(self.output.as_deref(), Kind::Picture)?;
        let names = [Backend::default(), Backend::default().other()];
        let (mut first, mut second) = (names[0].start(None, None)?, names[1].start(None, None)?);
        still.settings.configure(&mut [&mut *first, &mut *second])?;
        still.light(None)?;
        let (scene, view) = still.picture();
        let (first, second) = (first.capture(&scene, &view)?, second.capture(&scene, &view)?);
        still.report_art();

        let comparison = Comparison::new(&first, &second);
        let percent = comparison.percent();
        let verdict = format!("{percent:.2}% match");
        if let Some(output) = output {
            let panels = [
                (names[0].to_string(), &first),
                (names[1].to_string(), &second),
                (format!("difference: {verdict}"), &comparison.difference()),
            ];
            output.save_picture(&sheet(&panels))?;
        }
        terminal::print(if self.json { json!({ "match": percent }).to_string() } else { verdict })?;
        ensure!(percent >= self.min_match, "the match is below --min-match {}", self.min_match);
        Ok(())
    }
}

/// Pictures of one size side by side, each under its caption.
fn sheet(panels: &[(String, &Frame)]) -> Frame {
    const PAPER: [u8; 3] = [24; 3];
    const INK: [u8; 3] = [240; 3];

    let size = panels[0].1.size();
    let scale = (size.width() / 400).max(1);
    let letter = Overlay::GLYPH_SIZE * scale;
    let (margin, pitch) = (letter / 2, size.width() + letter / 2);
    let top = letter + 2 * margin;
    let is_ink = |caption: &str, x: u32, y: u32| {
        let rows = Overlay::glyph(caption.chars().nth((x / letter) as usize)?);
        let row = rows.get((y.checked_sub(margin)? / scale) as usize)?;
        Some(row >> (x % letter / scale) & 1 == 1)
    };
    let whole = Size::new(pitch * panels.len() as u32 - margin, top + size.height());
    Frame::from_fn(whole, |x, y| {
        let ((caption, frame), x) = (&panels[(x / pitch) as usize], x % pitch);
        match y.checked_sub(top) {
            Some(y) if x < size.width() => frame.pixel(x, y),
            None if is_ink(caption, x, y) == Some(true) => INK,
            _ => PAPER,
        }
    })
}
