//! Draws a map to a PNG, from where its player starts.
//!
//! ```sh
//! cargo run -p render-soft --example draw_map -- app/game view.png
//! ```

use anyhow::{Context, bail};
use engine_core::archive::Files;
use engine_core::graphics::Assets;
use engine_core::load;
use engine_core::render::{Renderer, Scene, View};
use render_soft::SoftRenderer;

const PLAYER_START: u16 = 1;
const EYE_HEIGHT: f64 = 41.0;

fn main() -> anyhow::Result<()> {
    let [_, input, output] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: draw_map FILE OUT.png");
    };

    let mut files = Files::new();
    files.open(input)?;
    let map = files.default_map().context("the file has no map")?;
    let mut assets = Assets::new(files)?;
    let level = load::level(&mut assets, map)?.level;

    let start = level.things.iter().find(|thing| thing.kind == PLAYER_START);
    let start = start.context("the map has no player start")?;
    let floor = level.floor_at(level.sector_at(start.position), start.position).to_f64();
    let eye = start.position.to_f64().extend(floor + f64::from(start.height) + EYE_HEIGHT);
    let view = View::new(eye, start.angle.into());

    // A bare scene has no objects. `game_sim::Stage` makes the scene of a running game.
    let frame = SoftRenderer::new(None)?.capture(&Scene::new(&level, &assets), &view)?;
    Ok(frame.save(output)?)
}
