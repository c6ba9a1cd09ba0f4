//! Whether the automatic rig keeps the look that a mapper gave each real view.

use std::sync::Arc;

use anyhow::{Result, ensure};
use engine_core::render::{Frame, Renderer, Size};
use game_sim::{Game, Options, Stage, Viewpoint};
use glam::DVec3;
use render_gl::lightmap::{Lightmap, Lights, Progress, Rig, Survey};
use render_gl::{BakedLighting, BakedSettings, HardwareRenderer};

use crate::frames::Shot;
use crate::suite::{self, Shared};

const GREY: DVec3 = DVec3::new(0.299, 0.587, 0.114);
/// Light is compared in blocks of this many pixels each way.
const BLOCK: u32 = 16;
/// This is added to greys before they are divided, so that black views are stable.
const FLOOR: f64 = 4.0;

/// A baked view beside the classic one.
#[derive(Debug)]
struct Mood {
    /// The ratios of their mean greys, and of the spreads of their greys.
    brightness: f64,
    contrast: f64,
    /// The distance between their mean colours, with greys taken out.
    cast: f64,
    /// The mean difference of their greys, over the classic mean.
    change: f64,
}

impl Mood {
    fn of(classic: &Frame, baked: &Frame) -> Self {
        let [old, new] = [classic, baked].map(blocks);
        let count = old.len() as f64;
        let [(old_grey, old_spread, old_tint), (new_grey, new_spread, new_tint)] = [&old, &new]
            .map(|blocks| {
                let mean = blocks.iter().sum::<DVec3>() / count;
                let squares = blocks.iter().map(|it| (it - mean).dot(GREY).powi(2));
                (mean.dot(GREY), (squares.sum::<f64>() / count).sqrt(), mean - mean.dot(GREY))
            });
        let brightness = (new_grey + FLOOR) / (old_grey + FLOOR);
        let differences = old.iter().zip(&new).map(|(old, new)| (new - old).dot(GREY).abs());
        Self {
            brightness,
            contrast: (new_spread + FLOOR) / (old_spread + FLOOR),
            cast: (new_tint / brightness).distance(old_tint),
            change: differences.sum::<f64>() / count / (old_grey + FLOOR),
        }
    }

    fn is_kept(&self) -> bool {
        (0.85..=1.15).contains(&self.brightness) && self.contrast >= 0.9 && self.cast <= 6.0
    }
}

fn blocks(frame: &Frame) -> Vec<DVec3> {
    let columns = frame.size().width() / BLOCK;
    let block = |number: u32| {
        let (left, top) = (number % columns * BLOCK, number / columns * BLOCK);
        let pixels = (0..BLOCK * BLOCK).map(|at| frame.pixel(left + at % BLOCK, top + at / BLOCK));
        pixels.map(|it| DVec3::from(it.map(f64::from))).sum::<DVec3>() / f64::from(BLOCK * BLOCK)
    };
    (0..columns * (frame.size().height() / BLOCK)).map(block).collect()
}

/// `shots` are all of one map.
fn moods(shared: &Shared, shots: &[Shot], renderer: &mut dyn Renderer) -> Result<Vec<Mood>> {
    let assets = shared.assets(&Vec::from_iter(shots[0].files.split(' ').skip(1)))?;
    let (mut game, mut stage) = (Game::new(assets, &Options::default())?, Stage::default());
    game.start_map(shots[0].map.parse()?)?;
    game.tick(&[]);
    let (level, assets) = (game.level_as_loaded(), game.assets());
    let survey = Survey::with_props(level, assets, &game.definitions.props(level, assets));
    let rig = Rig::new(&Lights::of_level(level))?;
    let (lightmap, _) = Lightmap::bake(Arc::new(survey), rig, &Progress::default())?;
    let lighting = BakedLighting::new(Arc::new(lightmap), BakedSettings::default());

    let mood = |shot: &Shot| {
        let view = shot.level_view().with_size(Size::new(640, 400));
        let (mut scene, view) = stage.present(&game, Viewpoint::Free(view), 1.0);
        (scene.sprites, scene.weather) = Default::default();
        let classic = renderer.capture(&scene, &view)?;
        scene.lighting = Some(&lighting);
        let mood = Mood::of(&classic, &renderer.capture(&scene, &view)?);
        println!("{}: {mood:.3?}", shot.id);
        Ok(mood)
    };
    shots.iter().map(mood).collect()
}

#[test]
#[ignore = "takes minutes"]
fn nine_real_views_in_ten_keep_their_mood() {
    suite::run("mood", |shared, suite| {
        let mut shots = shared.rows::<Shot>("conformance/frames/views.csv");
        shots.retain(Shot::is_real);
        suite.case("real views", || {
            let (mut renderer, mut all) = (HardwareRenderer::offscreen()?, Vec::new());
            for shots in shots.chunk_by(|a, b| a.files == b.files) {
                all.extend(moods(shared, shots, &mut renderer)?);
            }
            let kept = all.iter().filter(|mood| mood.is_kept()).count();
            let change = all.iter().map(|mood| mood.change).sum::<f64>() / all.len() as f64;
            let summary = format!("{kept} of {} keep it, with a change of {change:.3}", all.len());
            println!("mood: {summary}");
            ensure!(10 * kept >= 9 * all.len() && change >= 0.06, summary);
            Ok(())
        });
    });
}
