//! `overhang compare`.

mod scores;
mod sheet;
mod side;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use engine_core::render::Frame;
use serde_json::json;

use self::scores::{Score, Scores};
use self::side::{Side, Source};
use super::viewer::{ViewOptions, Viewer};
use crate::output::{Destination, Kind, Outputs};
use crate::terminal::{self, BadUsage};
use crate::variables;

/// Draws a frame or a replay with two renderers, and says how well they agree
#[derive(Debug, Args)]
pub struct Compare {
    #[command(flatten)]
    view: ViewOptions,
    /// The two sides: soft, hw, hw:vulkan, hw:gl, or a PNG, which sets the size
    #[arg(long, value_name = "A,B", default_value = "soft,hw", value_parser = Side::pair)]
    between: [Side; 2],
    /// Compares every Nth tic of the replay, and reports the mean and the worst
    #[arg(long, value_name = "N", requires = "replay", conflicts_with_all = ["skin", "warp"])]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    every: Option<u32>,
    /// Writes a sheet with both pictures and their difference
    #[arg(short, long, value_name = "SHEET.png")]
    output: Option<PathBuf>,
    /// How many of the worst tics get a sheet: SHEET.png, SHEET-2.png and so on
    #[arg(long, value_name = "N", default_value_t = 3, requires_all = ["every", "output"])]
    #[arg(value_parser = value_parser!(u8).range(1..=100))]
    sheets: u8,
    /// Fails if less than this percentage of the pixels match, in the worst frame
    #[arg(long, value_name = "P", default_value_t = 0.0)]
    #[arg(value_parser = |text: &str| variables::number(text, 0.0..=f64::INFINITY))]
    min_match: f64,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
}

impl Compare {
    pub fn run(self) -> Result<()> {
        let Self { mut view, between, every, output, sheets, min_match, json } = self;
        let pngs = between.each_ref().map(Side::path);
        ensure!(
            every.is_none() || pngs == [None; 2],
            BadUsage("--every needs two renderers, since a PNG is only one frame".into())
        );
        let mut sources = [between[0].open()?, between[1].open()?];
        view.size = side::common_size(view.size, &sources)?;
        let first_tic = view.tic;

        let mut viewer = Viewer::new(view)?;
        let outputs = viewer.outputs().reading(pngs[0]).reading(pngs[1]);
        let count = if every.is_some() { sheets } else { 1 };
        let sheets = output.map_or(Ok(Vec::new()), |path| claim_sheets(outputs, &path, count))?;
        viewer.prepare(&mut Vec::from_iter(sources.iter_mut().filter_map(Source::renderer)))?;

        match every {
            Some(step) => viewer.seek(first_tic.unwrap_or(step))?,
            None => viewer.seek_still()?,
        }
        let first = capture(&mut viewer, &mut sources)?;
        let mut scores = Scores::new(viewer.playback.tic(), first, sheets.len());
        while every.is_some_and(|step| viewer.run_to(viewer.playback.tic().saturating_add(step))) {
            scores.add(viewer.playback.tic(), capture(&mut viewer, &mut sources)?);
        }
        viewer.report();

        for (output, (Score { tic, .. }, frames)) in sheets.iter().zip(&scores.lowest) {
            let moment = every.map(|_| format!(", tic {tic}")).unwrap_or_default();
            let captions = between.each_ref().map(|side| format!("{side}{moment}"));
            output.save_picture(&sheet::draw(captions, frames))?;
        }
        let worst = scores.worst().percent;
        terminal::print(match (every, json) {
            (None, false) => format!("{worst:.2}% match"),
            (None, true) => json!({ "match": worst }).to_string(),
            (Some(_), false) => run_as_text(&scores, &sheets),
            (Some(_), true) => run_as_json(&scores, &sheets),
        })?;
        ensure!(worst >= min_match, "the match is below --min-match {min_match}");
        Ok(())
    }
}

/// Claims `path` for the worst sheet, and numbered names beside it for the others.
fn claim_sheets(mut outputs: Outputs, path: &Path, count: u8) -> Result<Vec<Destination>> {
    let mut sheets = vec![outputs.claim(path, Kind::Picture)?];
    if !sheets[0].is_stream() {
        for rank in 2..=count {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{rank}.png"));
            sheets.push(outputs.claim_implied(&path.with_file_name(name), Kind::Picture)?);
        }
    }
    Ok(sheets)
}

fn capture(viewer: &mut Viewer, [first, second]: &mut [Source; 2]) -> Result<[Frame; 2]> {
    let (scene, view) = viewer.picture();
    Ok([first.capture(&scene, &view)?, second.capture(&scene, &view)?])
}

fn run_as_text(scores: &Scores, sheets: &[Destination]) -> String {
    let (frames, mean, Score { tic, percent }) = (scores.all.len(), scores.mean(), scores.worst());
    let mut text = format!("frames: {frames}; mean: {mean:.2}%; worst: {percent:.2}% at tic {tic}");
    for (sheet, (Score { tic, percent }, _)) in sheets.iter().zip(&scores.lowest) {
        text += &format!("\n{}: {percent:.2}% at tic {tic}", sheet.path().display());
    }
    text
}

fn run_as_json(scores: &Scores, sheets: &[Destination]) -> String {
    let sheets = sheets.iter().zip(&scores.lowest).map(|(sheet, (score, _))| {
        json!({ "file": sheet.path().to_string_lossy(), "tic": score.tic, "match": score.percent })
    });
    let (worst, sheets) = (scores.worst(), Vec::from_iter(sheets));
    json!({
        "match": worst.percent,
        "mean": scores.mean(),
        "worst": worst.percent,
        "worst_tic": worst.tic,
        "frames": scores.all,
        "sheets": sheets,
    })
    .to_string()
}
