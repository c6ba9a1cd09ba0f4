//! The software renderer's targets.

use std::path::Path;

use anyhow::Result;
use benches::{Tour, generated, outside};
use engine_core::render::{Renderer, Size};

use crate::clock::{Turn, geometric_mean, least, soft};
use crate::peer::Peer;
use crate::srb2;
use crate::target::{Goal, Target};

/// As many timed turns as the peer gets.
const TURNS: usize = 5;
/// The least time that a bare loop takes to transpose and colour a 1080p frame, in milliseconds.
const BARE_CONVERSION: f64 = 0.98;

pub fn fastest_turn(tour: &mut Tour, threads: usize) -> Result<Turn> {
    let (mut renderer, clock) = soft(threads)?;
    Turn::fastest(TURNS, tour.views.len(), |frame| clock.time(|| tour.draw(&mut renderer, frame)))
}

/// Converts each frame straight after drawing it, so that the caches are as in play.
fn conversion(tour: &mut Tour, threads: usize) -> Result<Turn> {
    const FRAMES: usize = 32;
    let (mut renderer, clock) = soft(threads)?;
    Turn::fastest(TURNS, FRAMES, |frame| {
        tour.draw(&mut renderer, frame)?;
        clock.time(|| Ok(renderer.present()?))
    })
}

pub fn pans(peer: &mut Peer) -> Result<Vec<Target>> {
    let mut spots = Vec::new();
    let (tours, peer) = (outside::pans()?, peer.ms()?);
    for mut tour in tours {
        let [one, two] = [fastest_turn(&mut tour, 1)?, fastest_turn(&mut tour, 2)?];
        let converted = [conversion(&mut tour, 1)?, conversion(&mut tour, 2)?];
        let large = fastest_turn(&mut tour.at_size(Size::new(3840, 2160)), 1)?;
        let [converted, shared] = converted.map(|turn| turn.mean());
        let [median, slow] = [50, 99].map(|percent| one.percentile(percent));
        spots.push([one.mean(), two.mean(), large.mean(), median, slow, converted, shared]);
    }
    let [one, two, large, median, slow, converted, shared] =
        std::array::from_fn(|figure| geometric_mean(spots.iter().map(|spot| spot[figure])));

    Ok(vec![
        Target::new("Freedoom pans, 1 thread", one, Goal::Faster(2.75)).beside("dsda-doom", peer),
        Target::new("Freedoom pans, 2 threads", two, Goal::Faster(5.0)).beside("dsda-doom", peer),
        Target::new("pans at 4K", large, Goal::Within(4.2)).beside("1080p", one),
        Target::new("p99 frame of a pan", slow, Goal::Within(2.0)).beside("its median", median),
        Target::new("conversion to the window, 1 thread", converted, Goal::Within(1.2))
            .beside("a bare loop as recorded", BARE_CONVERSION),
        Target::new("conversion to the window, 2 threads", shared, Goal::Within(1.0))
            .beside("1 thread", converted),
    ])
}

/// A view's time is the least of this many runs, of this many frames each, in both engines.
const VIEW_RUNS: usize = 3;
const VIEW_FRAMES: usize = 13;

fn least_times(tour: &mut Tour, threads: usize) -> Result<Vec<f64>> {
    let (mut renderer, clock) = soft(threads)?;
    let mut best = vec![f64::INFINITY; tour.views.len()];
    for _ in 0..VIEW_RUNS {
        for (view, best) in best.iter_mut().enumerate() {
            *best = best.min(least(VIEW_FRAMES, || clock.time(|| tour.draw(&mut renderer, view)))?);
        }
    }
    Ok(best)
}

/// With a `launcher`, SRB2 takes turns with us, map by map. Otherwise its times are recorded ones.
pub fn real_views(peer: &mut Peer, launcher: Option<&Path>) -> Result<Vec<Target>> {
    let (mut one, mut two, mut theirs) = (Vec::new(), Vec::new(), Vec::new());
    for (mut tour, recorded) in outside::real_views()? {
        theirs.extend(match launcher {
            Some(launcher) => srb2::least_times(launcher, &tour, VIEW_RUNS, VIEW_FRAMES)?,
            None => recorded.into_iter().map(|ms| peer.scaled(ms)).collect::<Result<_>>()?,
        });
        one.extend(least_times(&mut tour, 1)?);
        two.extend(least_times(&mut tour, 2)?);
    }
    let name = if launcher.is_some() { "SRB2" } else { "SRB2 as recorded" };
    let [one, two, theirs] = [one, two, theirs].map(geometric_mean);
    Ok(vec![
        Target::new("60 SRB2 views, 1 thread", one, Goal::Faster(3.25)).beside(name, theirs),
        Target::new("60 SRB2 views, 2 threads", two, Goal::Faster(6.2)).beside(name, theirs),
    ])
}

pub fn hidden_rings() -> Result<Target> {
    const ROUNDS: usize = 200;
    const FRAMES: usize = 5;

    let side = |rings| -> Result<_> {
        let game = benches::start_built(&generated::rings_behind_a_wall(rings))?;
        Ok((Tour::around_start("rings", game), soft(1)?, f64::INFINITY))
    };
    // The two take turns, so that a busy moment slows both.
    let mut sides = [side(5000)?, side(0)?];
    for _ in 0..ROUNDS {
        for (tour, (renderer, clock), best) in &mut sides {
            *best = best.min(least(FRAMES, || clock.time(|| tour.draw(renderer, 0)))?);
        }
    }
    let [with, without] = sides.map(|(_, _, best)| best);
    Ok(Target::new("5,000 rings behind a wall", with, Goal::Within(1.15)).beside("none", without))
}
