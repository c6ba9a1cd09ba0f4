//! What a frame of the hardware renderer asks of the processor.

use anyhow::{Context, Result};
use benches::{Tour, full_hd, generated, outside};
use engine_core::render::{Renderer, Size};
use engine_core::tick::TICS_PER_SECOND;
use render_gl::HardwareRenderer;

use super::bare;
use crate::clock::{Clock, Turn};
use crate::peer::Peer;
use crate::target::{Goal, Target, Unit};

const TURNS: usize = 2;
/// A software adapter is slow, so all the maps are drawn small, and only this many at full size.
const FINALISTS: usize = 3;

/// The milliseconds of a mean frame up to its submission, in the fastest turn. If the world
/// `is_running`, an untimed tic comes before each frame.
pub fn mean_frame(
    tour: &mut Tour,
    renderer: &mut HardwareRenderer,
    is_running: bool,
) -> Result<f64> {
    let frames = tour.views.len();
    let turn = Turn::fastest(TURNS, frames, |frame| {
        if is_running {
            tour.tick();
        }
        let ms = Clock::Thread.time(|| tour.submit(renderer, frame))?;
        renderer.finish()?;
        Ok(ms)
    });
    Ok(turn?.mean())
}

/// The times of some maps of the corpus, from the longest.
fn ranked(
    names: Vec<String>,
    size: Size,
    is_baked: bool,
    is_running: bool,
) -> Result<Vec<(String, f64)>> {
    let (mut maps, mut renderer) = (Vec::new(), HardwareRenderer::offscreen()?);
    for name in names {
        let tour = Tour::around_start(&name, outside::corpus_game(&name)?).at_size(size);
        let mut tour = if is_baked { tour.baked()? } else { tour };
        // By then the player has landed, and the first objects have been thrown.
        (0..TICS_PER_SECOND).for_each(|_| tour.tick());
        maps.push((name, mean_frame(&mut tour, &mut renderer, is_running)?));
    }
    maps.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(maps)
}

fn worst_map(work: &str, is_baked: bool, is_running: bool, goal: Goal) -> Result<Target> {
    let all = ranked(outside::corpus_names()?, Size::new(160, 90), is_baked, is_running)?;
    let finalists = all.into_iter().take(FINALISTS).map(|(name, _)| name).collect();
    let finalists = ranked(finalists, full_hd(), is_baked, is_running)?;
    let (name, ms) = finalists.first().context("the corpus has no maps")?;
    Ok(Target::new(format!("{work} (`{name}`)"), *ms, goal))
}

fn most_draw_calls_in_town(scale: i32) -> Result<f64> {
    let game = benches::start_built(&generated::town(scale))?;
    let mut tour = Tour::around_start("town", game).at_size(Size::new(320, 180));
    let mut renderer = HardwareRenderer::offscreen()?;
    (0..tour.views.len()).try_fold(0.0, |most: f64, frame| {
        tour.draw(&mut renderer, frame)?;
        Ok(most.max(renderer.draw_calls().into()))
    })
}

pub fn targets(peer: &mut Peer) -> Result<Vec<Target>> {
    let [many, few] = [most_draw_calls_in_town(100)?, most_draw_calls_in_town(1)?];
    let (peer, goal) = (peer.ms()?, Goal::Within(0.35));
    let row = |work, is_baked, is_running, goal| -> Result<_> {
        Ok(worst_map(work, is_baked, is_running, goal)?.beside("dsda-doom", peer))
    };
    Ok(vec![
        row("hw, CPU time on the worst real map, classic", false, false, goal)?,
        row("the same, baked", true, false, goal)?,
        row("the same, classic, just after a tic", false, true, Goal::None)?,
        Target::new("a bare wgpu frame", bare::mean_frame(TURNS)?, Goal::None)
            .beside("dsda-doom", peer),
        Target::new("hw, draw calls in the town at 100 times", many, Goal::Within(1.0))
            .beside("at 1", few)
            .in_unit(Unit::Count),
    ])
}
