//! The hardware renderer's targets.

mod bare;
pub mod card;
pub mod cpu;

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use benches::{Tour, outside};
use engine_core::render::Size;
use engine_core::tick::TICS_PER_SECOND;
use render_gl::HardwareRenderer;
use serde::Deserialize;

use crate::clock::{Clock, Turn, geometric_mean};
use crate::peer::Peer;
use crate::target::{Goal, Target};

/// The timed turns that each engine gets at each spot.
const TURNS: usize = 2;
const ACTS: [&str; 3] = ["MAP01", "MAP02", "MAP03"];

pub fn targets(peer: &mut Peer) -> Result<Vec<Target>> {
    let parts = [pans()?, acts()?, cpu::targets(peer)?];
    Ok(parts.into_iter().flatten().collect())
}

fn pans() -> Result<Vec<Target>> {
    let (size, mut spots) = (Size::new(1280, 720), Vec::new());
    let peer = dsda_doom_gl(size)?;
    for tour in outside::pans()? {
        let mut tour = tour.at_size(size);
        spots.push([mean_frame(&mut tour)?, mean_frame(&mut tour.baked()?)?]);
    }
    let [classic, baked] =
        std::array::from_fn(|figure| geometric_mean(spots.iter().map(|spot| spot[figure])));
    let row = |name, ours, most| {
        Target::new(name, ours, Goal::Within(most)).beside("dsda-doom's GL", peer)
    };
    Ok(vec![
        row("hw, pans at 720p, classic", classic, 1.5),
        row("hw, pans at 720p, baked", baked, 3.0),
    ])
}

fn mean_frame(tour: &mut Tour) -> Result<f64> {
    let (mut renderer, frames) = (HardwareRenderer::offscreen()?, tour.views.len());
    let turn = Turn::fastest(TURNS, frames, |n| Clock::Wall.time(|| tour.draw(&mut renderer, n)));
    Ok(turn?.mean())
}

/// The milliseconds that dsda-doom's OpenGL renderer takes for a frame of the pans.
fn dsda_doom_gl(size: Size) -> Result<f64> {
    #[derive(Deserialize)]
    struct Answer {
        geomean_ms: f64,
    }

    let tool = outside::shared("tools/doom-peers");
    let mut command = Command::new("xvfb-run");
    command.args(["-a", "-s", "-screen 0 1920x1200x24", "python3"]).arg(&tool).arg("--gl");
    command.arg(format!("--size={size}")).arg(format!("--turns={TURNS}"));
    let output = command.stderr(Stdio::inherit()).output().context("cannot run xvfb-run")?;
    ensure!(output.status.success(), "{} failed", tool.display());
    Ok(serde_json::from_slice::<Answer>(&output.stdout)?.geomean_ms)
}

/// What `overhang bench` reports of a replay.
#[derive(Deserialize)]
struct Timedemo {
    frames: f64,
    render_ms: Spread,
    fps: f64,
}

#[derive(Deserialize)]
struct Spread {
    mean: f64,
}

impl Timedemo {
    fn of(act: &str, lighting: &str) -> Result<Self> {
        let replay = format!("{}/../app/game/Replays/{act}.replay", env!("CARGO_MANIFEST_DIR"));
        let options = [
            "--renderer=hw",
            "--size=640x400",
            "--hud",
            "--lighting",
            lighting,
            "--replay",
            &replay,
        ];
        Ok(serde_json::from_value(app::bench(&options)?)?)
    }
}

fn acts() -> Result<Vec<Target>> {
    let play = |act| Ok([Timedemo::of(act, "classic")?, Timedemo::of(act, "baked")?]);
    let acts: Vec<_> = ACTS.into_iter().map(play).collect::<Result<_>>()?;
    let [classic, baked] = std::array::from_fn(|lighting| {
        geometric_mean(acts.iter().map(|act| act[lighting].render_ms.mean))
    });
    let slowest = acts.iter().map(|[_, baked]| 1000.0 / baked.fps).fold(0.0, f64::max);
    let total =
        |figure: fn(&Timedemo) -> f64| acts.iter().map(|[_, baked]| figure(baked)).sum::<f64>();
    let whole_game = 1000.0 * total(|act| act.frames / act.fps) / total(|act| act.frames);
    let one_tic = Goal::AtMost(1000.0 / f64::from(TICS_PER_SECOND));
    Ok(vec![
        Target::new("hw, the three acts at 640×400, baked", baked, Goal::Within(2.5))
            .beside("classic", classic),
        Target::new("a tic and a baked frame, over all three", whole_game, one_tic),
        Target::new("the same, in the slowest act", slowest, one_tic),
    ])
}
