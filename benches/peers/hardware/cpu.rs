//! What a frame of the hardware renderer asks of the processor.

use anyhow::{Context, Result};
use benches::{Tour, full_hd, generated, outside};
use engine_core::render::{Renderer, Size};
use render_gl::HardwareRenderer;

use crate::clock::Clock;
use crate::peer::Peer;
use crate::target::{Goal, Target, Unit};

const TURNS: usize = 2;
/// A software adapter is slow, so all the maps are drawn small, and only this many at full size.
const FINALISTS: usize = 4;

/// The milliseconds of a mean frame.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// From calling the renderer until it has submitted its work.
    pub renderer: f64,
    /// Turning the tic into a scene, which is the same for any renderer.
    scene: f64,
}

impl Cost {
    /// That of the fastest turn, with an untimed tic before each frame.
    pub fn of(tour: &mut Tour) -> Result<Self> {
        let (mut renderer, frames) = (HardwareRenderer::offscreen()?, tour.views.len());
        tour.draw_all(&mut renderer)?;
        let mut fastest = Self { renderer: f64::INFINITY, scene: 0.0 };
        for _ in 0..TURNS {
            let mut turn = Self::default();
            for frame in 0..frames {
                tour.tick();
                let mut own = 0.0;
                let whole = Clock::Thread.time(|| {
                    let (scene, view) = tour.scene(frame);
                    own = Clock::Thread.time(|| Ok(renderer.draw(&scene, &view)?))?;
                    Ok(())
                })?;
                renderer.finish()?;
                turn.renderer += own / frames as f64;
                turn.scene += (whole - own) / frames as f64;
            }
            fastest = std::cmp::min_by(fastest, turn, |a, b| a.renderer.total_cmp(&b.renderer));
        }
        Ok(fastest)
    }
}

/// Some maps of the corpus, from the one that takes the renderer longest.
fn ranked(names: Vec<String>, size: Size, is_baked: bool) -> Result<Vec<(String, Cost)>> {
    let mut maps = Vec::new();
    for name in names {
        let tour = Tour::around_start(&name, outside::corpus_game(&name)?).at_size(size);
        maps.push((name, Cost::of(&mut if is_baked { tour.baked()? } else { tour })?));
    }
    maps.sort_by(|a, b| b.1.renderer.total_cmp(&a.1.renderer));
    Ok(maps)
}

fn worst_map(is_baked: bool) -> Result<(String, Cost)> {
    let all = ranked(outside::corpus_names()?, Size::new(320, 180), is_baked)?;
    let finalists = all.into_iter().take(FINALISTS).map(|(name, _)| name).collect();
    ranked(finalists, full_hd(), is_baked)?.into_iter().next().context("the corpus has no maps")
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
    let (classic, baked, peer) = (worst_map(false)?, worst_map(true)?, peer.ms()?);
    let row = |lighting, (name, cost): &(String, Cost)| {
        let work = format!("hw, CPU time on the worst real map, {lighting} (`{name}`)");
        Target::new(work, cost.renderer, Goal::Within(0.35)).beside("dsda-doom", peer)
    };
    Ok(vec![
        row("classic", &classic),
        row("baked", &baked),
        Target::new("making that map's scene, once a tic", baked.1.scene, Goal::None)
            .beside("dsda-doom", peer),
        Target::new("hw, draw calls in the town at 100 times", many, Goal::Within(1.0))
            .beside("at 1", few)
            .in_unit(Unit::Count),
    ])
}
