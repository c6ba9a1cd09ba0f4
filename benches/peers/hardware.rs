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

/// What a frame asks of the processor.
pub struct Cost {
    pub ms: f64,
    /// The part of that which comes before the renderer is called.
    scene_ms: f64,
    pub draw_calls: u32,
}

impl Cost {
    /// Up to submission, with a tic before each frame so that the movers move. The picture is
    /// small, since its size changes nothing here and a software adapter is slow.
    pub fn of(tour: Tour) -> Result<Self> {
        let mut tour = tour.at_size(Size::new(320, 180));
        let (mut renderer, mut draw_calls) = (HardwareRenderer::offscreen()?, 0);
        let (mut in_scenes, mut in_all) = (0.0, 0.0);
        let turn = Turn::fastest(TURNS, tour.views.len(), |frame| {
            tour.tick();
            let start = ThreadTime::now();
            let (scene, view) = tour.scene(frame);
            let scene_ms = 1000.0 * start.elapsed().as_secs_f64();
            let ms = scene_ms + Clock::Thread.time(|| Ok(renderer.draw(&scene, &view)?))?;
            // The first frame uploads the level.
            if draw_calls > 0 {
                (in_scenes, in_all) = (in_scenes + scene_ms, in_all + ms);
            }
            renderer.finish()?;
            draw_calls = draw_calls.max(renderer.draw_calls());
            Ok(ms)
        })?;
        Ok(Self { ms: turn.mean(), scene_ms: turn.mean() * in_scenes / in_all, draw_calls })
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
    let real = |name| Cost::of(Tour::around_start(name, outside::corpus_game(name)?));
    let town = |scale| {
        Cost::of(Tour::around_start("town", benches::start_built(&generated::town(scale))?))
    };
    let (largest, smallest) = (real(LARGEST)?, real(SMALLEST)?.ms);
    let [many, few] = [town(100)?, town(1)?].map(|cost| f64::from(cost.draw_calls));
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
        Target::new("hw, draw calls in the town at 100 times", many, Goal::Within(1.0))
            .beside("at 1", few)
            .in_unit(Unit::Count),
        Target::new("hw, built-in level at 640×400", built_in_frame()?, Goal::AtMost(one_tic)),
        Target::new("hw on a real GPU, 1080p, baked, 32 shadows", None, Goal::AtMost(1.0)),
    ])
}
