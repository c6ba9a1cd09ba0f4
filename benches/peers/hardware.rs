//! The hardware renderer's targets.

use anyhow::Result;
use benches::{Tour, generated, outside};
use cpu_time::ThreadTime;
use engine_core::render::{Renderer, Size};
use engine_core::tick::TICS_PER_SECOND;
use render_gl::HardwareRenderer;

use crate::clock::{Clock, Turn};
use crate::target::{Goal, Target, Unit};

/// The maps of the corpus with the most lines and the fewest.
const LARGEST: &str = "tp-MAPE8";
const SMALLEST: &str = "tp-MAPA2";
const TURNS: usize = 2;
const ROUNDS: usize = 8;

/// What a frame asks of the processor.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub ms: f64,
    /// The part of that which comes before the renderer is called.
    scene_ms: f64,
    pub draw_calls: u32,
}

/// Whether there is a tic before each frame, so that the movers move.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Running,
    Paused,
}

impl Cost {
    /// The fastest turn of each tour. They take turns, so that a busy moment slows them all. The
    /// picture is small, since its size changes nothing here and a software adapter is slow.
    pub fn of_each<const N: usize>(tours: [(Tour, Pace); N]) -> Result<[Self; N]> {
        let mut sides = Vec::new();
        for (tour, pace) in tours {
            let mut tour = tour.at_size(Size::new(320, 180));
            let mut renderer = HardwareRenderer::offscreen()?;
            // The first turn uploads the level.
            Self::of_turn(&mut tour, &mut renderer, pace)?;
            sides.push((tour, renderer, pace));
        }
        let mut fastest = [Self { ms: f64::INFINITY, ..Self::default() }; N];
        for _ in 0..ROUNDS {
            for ((tour, renderer, pace), fastest) in sides.iter_mut().zip(&mut fastest) {
                let cost = Self::of_turn(tour, renderer, *pace)?;
                *fastest = std::cmp::min_by(*fastest, cost, |a, b| a.ms.total_cmp(&b.ms));
            }
        }
        Ok(fastest)
    }

    /// The mean frame, up to submission.
    fn of_turn(tour: &mut Tour, renderer: &mut HardwareRenderer, pace: Pace) -> Result<Self> {
        let (mut cost, frames) = (Self::default(), tour.views.len());
        for frame in 0..frames {
            if pace == Pace::Running {
                tour.tick();
            }
            let start = ThreadTime::now();
            let share = || 1000.0 * start.elapsed().as_secs_f64() / frames as f64;
            let (scene, view) = tour.scene(frame);
            cost.scene_ms += share();
            renderer.draw(&scene, &view)?;
            cost.ms += share();
            renderer.finish()?;
            cost.draw_calls = cost.draw_calls.max(renderer.draw_calls());
        }
        Ok(cost)
    }
}

fn built_in_frame() -> Result<f64> {
    let mut tour = Tour::built_in()?.at_size(Size::new(640, 400));
    let mut renderer = HardwareRenderer::offscreen()?;
    let frames = tour.views.len();
    let turn = Turn::fastest(TURNS, frames, |n| Clock::Wall.time(|| tour.draw(&mut renderer, n)));
    Ok(turn?.mean())
}

pub fn targets() -> Result<Vec<Target>> {
    let real = |name| outside::corpus_game(name).map(|game| Tour::around_start(name, game));
    let town = |scale| {
        let game = benches::start_built(&generated::town(scale));
        game.map(|game| (Tour::around_start("town", game), Pace::Running))
    };
    let [largest, paused, Cost { ms: smallest, .. }] = Cost::of_each([
        (real(LARGEST)?, Pace::Running),
        (real(LARGEST)?, Pace::Paused),
        (real(SMALLEST)?, Pace::Running),
    ])?;
    let [many, few] = Cost::of_each([town(100)?, town(1)?])?.map(|it| f64::from(it.draw_calls));
    let one_tic = 1000.0 / f64::from(TICS_PER_SECOND);

    Ok(vec![
        Target::new(
            "hw, CPU time on the largest map, movers running",
            largest.ms,
            Goal::Within(3.0),
        )
        .beside("the smallest", smallest),
        Target::new("the part of that before hw is called", largest.scene_ms, Goal::None)
            .beside("all of the smallest's", smallest),
        Target::new("the largest map, paused", paused.ms, Goal::None)
            .beside("the smallest", smallest),
        Target::new("hw, draw calls in the town at 100 times", many, Goal::Within(1.0))
            .beside("at 1", few)
            .in_unit(Unit::Count),
        Target::new("hw, built-in level at 640×400", built_in_frame()?, Goal::AtMost(one_tic)),
        Target::new("hw on a real GPU, 1080p, baked, 32 shadows", None, Goal::AtMost(1.0)),
    ])
}
