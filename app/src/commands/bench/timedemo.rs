//! A replay played as fast as possible, with one frame for each tic.

use std::time::Instant;

use engine_core::render::{Renderer, Stage};

use super::counts::{self, Counts};
use super::timings::Timings;
use super::turn;
use crate::commands::viewer::Viewer;

/// Times the tics that follow the present one. There is at least one, or else an error.
pub fn time(
    viewer: &mut Viewer,
    renderer: &mut dyn Renderer,
    most_frames: u32,
) -> anyhow::Result<Timings> {
    viewer.playback.ensure_reaches(viewer.playback.tic() + 1)?;
    let (scene, view) = viewer.picture();
    turn::warm_up(renderer, &scene, view, 1)?;

    let mut timings = Timings::default();
    let last = viewer.playback.tic().saturating_add(most_frames);
    while viewer.playback.tic() < last && !viewer.playback.is_over() {
        let start = Instant::now();
        viewer.playback.tick();
        let tic = Stage::since(start, "tic", 0);
        let (scene, view) = viewer.picture();
        let listing = Stage::since(tic.end(), "scene", 0);
        timings.draw(renderer, &scene, &view, &[tic, listing])?;
    }
    Ok(timings)
}

/// Plays the replay again, and counts some of the `frames` that follow `first_tic`.
pub fn count(
    viewer: &mut Viewer,
    renderer: &mut dyn Renderer,
    first_tic: u32,
    frames: u32,
) -> anyhow::Result<Counts> {
    viewer.rewind()?;
    let mut counts = Counts::default();
    for tic in counts::sample(frames).map(|frame| first_tic + frame + 1) {
        // This frame takes the uploads for the level itself and for the tics that were skipped.
        viewer.seek(tic - 1)?;
        let (scene, view) = viewer.picture();
        renderer.draw(&scene, &view)?;
        renderer.finish()?;

        viewer.seek(tic)?;
        let (scene, view) = viewer.picture();
        counts.add(renderer.count(&scene, &view)?);
    }
    Ok(counts)
}
