//! How costs grow with the size of a map.

use std::{fmt, fs};

use anyhow::Result;
use benches::{Tour, generated};
use engine_core::render::Size;
use render_gl::HardwareRenderer;

use crate::target::Unit;
use crate::{hardware, loading, process, software};

/// The generated town at one scale.
pub struct Growth {
    scale: i32,
    lines: usize,
    fofs: usize,
    soft_ms: f64,
    hw_ms: f64,
    visit: process::Cost,
}

pub fn measure() -> Result<Vec<Growth>> {
    generated::SCALES.into_iter().map(Growth::at).collect()
}

impl Growth {
    pub const HEADER: &str = "| scale | lines | FOFs | soft frame | hw CPU time | load | peak memory |\n\
                              |--:|--:|--:|--:|--:|--:|--:|";

    fn at(scale: i32) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let files = [folder.path().join("town.wad")];
        fs::write(&files[0], generated::town(scale).wad())?;
        let mut tour = Tour::around_start("town", benches::start(&files, None)?);
        Ok(Self {
            scale,
            lines: tour.game.world.level.lines.len(),
            fofs: tour.game.world.level.fofs.len(),
            soft_ms: software::fastest_turn(&mut tour, 1)?.mean(),
            hw_ms: hardware::cpu::mean_frame(
                &mut tour.at_size(Size::new(320, 180)),
                &mut HardwareRenderer::offscreen()?,
                true,
            )?,
            visit: loading::visit(&files)?,
        })
    }
}

/// A row of the table.
impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scale, lines, fofs, soft_ms, hw_ms, visit } = self;
        let [soft, hw, load] = [*soft_ms, *hw_ms, visit.ms].map(|ms| Unit::Milliseconds.show(ms));
        let memory = Unit::Megabytes.show(visit.peak_megabytes);
        write!(f, "| {scale}× | {lines} | {fofs} | {soft} | {hw} | {load} | {memory} |")
    }
}
