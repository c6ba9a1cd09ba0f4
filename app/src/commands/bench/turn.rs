//! A full turn on the spot, with the world frozen.

use std::iter;

use engine_core::render::{RenderError, Renderer, Scene, View};

use super::counts::{self, Counts};
use super::timings::Timings;

pub const USUAL_FRAMES: u32 = 360;
/// The frames drawn before timing starts.
const WARM_UP_FRAMES: u32 = 24;
/// How often a single view is drawn, since one timing says little.
const REPEATS: usize = 32;

/// Draws a few frames that are spread over a turn of `frames`, so that the caches are full.
pub fn warm_up(
    renderer: &mut dyn Renderer,
    scene: &Scene,
    start: View,
    frames: u32,
) -> Result<(), RenderError> {
    let (frames, mut unused) = (frames.min(WARM_UP_FRAMES), Timings::default());
    (0..WARM_UP_FRAMES).try_for_each(|frame| {
        unused.draw(renderer, scene, &view(start, frame % frames, frames), &[])
    })
}

pub fn time(
    renderer: &mut dyn Renderer,
    scene: &Scene,
    start: View,
    frames: u32,
) -> Result<Timings, RenderError> {
    warm_up(renderer, scene, start, frames)?;
    let repeats = if frames == 1 { REPEATS } else { 1 };
    let mut timings = Timings::default();
    for frame in (0..frames).flat_map(|frame| iter::repeat_n(frame, repeats)) {
        timings.draw(renderer, scene, &view(start, frame, frames), &[])?;
    }
    Ok(timings)
}

pub fn count(
    renderer: &mut dyn Renderer,
    scene: &Scene,
    start: View,
    frames: u32,
) -> Result<Counts, RenderError> {
    let mut counts = Counts::default();
    for frame in counts::sample(frames) {
        counts.add(renderer.count(scene, &view(start, frame, frames))?);
    }
    Ok(counts)
}

fn view(mut start: View, frame: u32, frames: u32) -> View {
    start.angle += 360.0 * f64::from(frame) / f64::from(frames);
    start
}
