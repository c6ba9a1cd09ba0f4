//! What only a graphics card can say.

use anyhow::Result;
use benches::{Tour, generated};
use engine_core::render::Renderer;
use render_gl::HardwareRenderer;

use crate::clock::{self, Clock, Turn};
use crate::target::{Goal, Target};

const TURNS: usize = 10;
const SHADOWS: i32 = 32;

pub fn targets() -> Result<Vec<Target>> {
    let game = benches::start_built(&generated::town_with_enemies(SHADOWS))?;
    let mut tour = Tour::around_start("town", game).baked()?;
    tour.views.truncate(1);
    let (frames, mut renderer) = (Tour::FRAMES as usize, HardwareRenderer::offscreen()?);

    let passes = Turn::fastest(TURNS, frames, |frame| {
        tour.draw(&mut renderer, frame)?;
        Ok(renderer.stages().iter().map(|stage| 1000.0 * stage.time.as_secs_f64()).sum())
    })?;
    let mut in_play = |renderer: &mut dyn Renderer, clock: Clock| {
        Turn::fastest(TURNS, frames, |frame| clock.time(|| tour.submit(renderer, frame)))
    };
    let hw = in_play(&mut renderer, Clock::Wall)?;
    let (mut soft, clock) = clock::soft(1)?;
    let soft = in_play(&mut soft, clock)?;
    Ok(vec![
        Target::new("hw's passes, 1080p, baked, 32 shadows", passes.mean(), Goal::AtMost(1.0)),
        Target::new("a whole frame of that, with two in flight", hw.mean(), Goal::None)
            .beside("soft on 1 thread", soft.mean()),
    ])
}
