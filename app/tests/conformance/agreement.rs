//! The two renderers against each other, from seeded random places in every real map.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use engine_core::archive::{Files, MapName};
use engine_core::graphics::Assets;
use engine_core::level::Level;
use engine_core::load;
use engine_core::math::FixedVec2;
use engine_core::render::{Comparison, Renderer, Scene, Size, View};
use engine_core::world::Random;
use game_sim::{Game, Options, Stage, Viewpoint};
use render_gl::{Api, HardwareRenderer};
use render_soft::SoftRenderer;

use crate::frames::Scores;
use crate::suite::{self, Shared, Suite};

const FREEDOOM: &str = "/usr/share/games/doom";
const VIEWS_PER_MAP: usize = 2;
/// An eye keeps this many units from the floor and the ceiling.
const CLEARANCE: f64 = 8.0;

struct Panel {
    soft: SoftRenderer,
    hardware: [(HardwareRenderer, Scores); 2],
}

impl Panel {
    fn new() -> Self {
        let hardware =
            [(Api::Vulkan, "random-vulkan"), (Api::Gl, "random-gl")].map(|(api, name)| {
                (HardwareRenderer::offscreen_on(api).unwrap(), Scores::new(name, 99.75, 99.99))
            });
        Self { soft: SoftRenderer::new(None).unwrap(), hardware }
    }

    /// Runs a case for each map that the last of `paths` has.
    fn visit(&mut self, suite: &mut Suite, paths: &[&Path]) {
        let mut files = Files::new();
        paths.iter().for_each(|path| files.open(path).unwrap());
        let file = paths.last().unwrap().file_stem().unwrap().to_string_lossy();
        let maps = files.maps();
        assert!(!maps.is_empty(), "{file} has no map");
        let mut assets = Assets::new(files).unwrap();
        for map in maps {
            let name = format!("{file}-{map}");
            suite.case(&name, || self.compare(&name, &mut assets, map));
        }
    }

    fn compare(&mut self, name: &str, assets: &mut Assets, map: MapName) -> Result<()> {
        let level = load::level(assets, map)?.level;
        let seed = name.bytes().fold(1, |seed: u32, byte| seed.wrapping_mul(31) ^ u32::from(byte));
        let mut random = Random::new(seed);
        let (mut outcome, mut shows_something) = (Ok(()), false);
        for number in 0..VIEWS_PER_MAP {
            let view = (0..100).find_map(|_| random_view(&level, &mut random));
            let view = view.context("no thing has room for an eye")?.with_size(Size::new(640, 400));
            let mut scene = Scene::new(&level, assets);
            scene.time = random.byte().into();
            println!("{name}-{number}: {view:?} at tic {}", scene.time);

            let soft = self.soft.capture(&scene, &view)?;
            shows_something |= soft.pixels().iter().any(|&pixel| pixel != soft.pixel(0, 0));
            for (renderer, scores) in &mut self.hardware {
                let ours = renderer.capture(&scene, &view)?;
                outcome = outcome.and(scores.add(&format!("{name}-{number}"), &soft, &ours));
            }
        }
        ensure!(shows_something, "every picture is one colour");
        outcome
    }
}

/// A view from somewhere over one of the map's things, since those are where a player can go.
fn random_view(level: &Level, random: &mut Random) -> Option<View> {
    let place = level.things.get(random.below(level.things.len() as i32) as usize)?.position;
    // Many things stand exactly on a line, and the eye must not be in a wall of either side.
    let steps = [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(x, y)| FixedVec2::from_int(x, y));
    let around = steps.map(|step| level.sector_at(place + step));
    let lowest = around.map(|id| level.floor_at(id, place)).iter().max()?.to_f64() + CLEARANCE;
    let highest = around.map(|id| level.ceiling_at(id, place)).iter().min()?.to_f64() - CLEARANCE;
    let mut between = |low: f64, high: f64| low + (high - low) * random.fraction().to_f64();
    let eye = place.to_f64().extend(between(lowest, highest.min(lowest + 1024.0)));
    let view = View::new(eye, between(0.0, 360.0)).with_pitch(between(-25.0, 25.0));
    (lowest < highest).then_some(view)
}

fn corpus(shared: &Shared) -> Vec<PathBuf> {
    let folders = ["corpus/maps", "corpus/variants"].map(|folder| shared.path(folder));
    let entries = folders.iter().flat_map(|folder| folder.read_dir().unwrap());
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.extend(["corpus/mm-sample.pk3", "corpus/tp-sample.pk3"].map(|file| shared.path(file)));
    paths.sort();
    paths
}

#[test]
fn every_real_map_looks_the_same_in_both_renderers() {
    const SUBJECT: &str = "agreement";

    suite::run(SUBJECT, |shared, suite| {
        let mut panel = Panel::new();
        let base = shared.path("conformance/base.pk3");
        for path in corpus(shared) {
            panel.visit(suite, &[&base, &path]);
        }
        if suite::is_present(SUBJECT, Path::new(FREEDOOM)) {
            for file in ["freedoom1.wad", "freedoom2.wad"] {
                panel.visit(suite, &[&Path::new(FREEDOOM).join(file)]);
            }
        }
        for (_, scores) in &panel.hardware {
            scores.check_mean(suite);
        }
    });
}

/// Renderers put off whatever they cannot see. One that has drawn nothing yet has put off nothing.
#[test]
#[ignore = "takes minutes"]
fn renderers_keep_up_with_every_real_map() {
    const VIEWS: usize = 12;

    let pair = || -> [Box<dyn Renderer>; 2] {
        [
            Box::new(SoftRenderer::new(None).unwrap()),
            Box::new(HardwareRenderer::offscreen().unwrap()),
        ]
    };
    suite::run("keeping-up", |shared, suite| {
        let (mut followers, mut newcomers) = (pair(), pair());
        for entry in shared.path("corpus/maps").read_dir().unwrap() {
            let file = entry.unwrap().file_name().into_string().unwrap();
            suite.case(&file, || {
                let assets = shared.assets(&[&format!("corpus/maps/{file}")])?;
                let map = assets.files().maps()[0];
                let (mut game, _) = Game::start(assets, map, &Options::default())?;
                let (mut stage, mut random) = (Stage::default(), Random::new(1));
                let start = game.snapshot();
                for number in 1..=VIEWS {
                    (0..7).for_each(|_| game.tick(&[]));
                    if number % 5 == 0 {
                        game.restore(&start);
                    }
                    let Some(view) = random_view(&game.world.level, &mut random) else { continue };
                    let viewpoint = Viewpoint::Free(view.with_size(Size::new(320, 200)));
                    let mut new_stage = Stage::default();
                    let (new_scene, _) = new_stage.present(&game, viewpoint, 0.5);
                    let (scene, view) = stage.present(&game, viewpoint, 0.5);
                    for (follower, newcomer) in followers.iter_mut().zip(&mut newcomers) {
                        let score = Comparison::new(
                            &follower.capture(&scene, &view)?,
                            &newcomer.capture(&new_scene, &view)?,
                        )
                        .percent();
                        ensure!(score == 100.0, "{score}% on {} from {view:?}", follower.adapter());
                    }
                }
                Ok(())
            });
        }
    });
}
