//! Pictures taken in SRB2's software renderer.
//!
//! Each picture that we draw is left in `target/tmp/frames`, with its difference from SRB2's.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use engine_core::level::Weather;
use engine_core::render::{Comparison, Frame, Renderer, Size, View};
use game_sim::script::ScriptOptions;
use game_sim::{Game, Options, Stage, Viewpoint};
use glam::DVec3;
use render_gl::{Api, HardwareRenderer};
use render_soft::SoftRenderer;
use serde::Deserialize;

use crate::suite::{self, Shared, Suite};

/// A row of `views.csv`.
#[derive(Deserialize)]
pub struct Shot {
    pub id: String,
    pub files: String,
    pub map: String,
    x: f64,
    y: f64,
    z: f64,
    angle: f64,
    pitch: f64,
    tic: u32,
    things: u8,
    features: String,
}

impl Shot {
    /// Whether it is of a map that people play.
    pub fn is_real(&self) -> bool {
        self.features.split(' ').any(|tag| tag == "real")
    }

    pub fn level_view(&self) -> View {
        View::new(DVec3::new(self.x, self.y, self.z), self.angle)
    }

    fn draw<const N: usize>(
        &self,
        shared: &Shared,
        renderers: [&mut dyn Renderer; N],
    ) -> Result<[Frame; N]> {
        let assets = shared.assets(&Vec::from_iter(self.files.split(' ').skip(1)))?;
        let mut game = Game::new(assets, &Options::default())?;
        game.load_scripts(ScriptOptions::new(|message| println!("{message:?}")));
        game.start_map(self.map.parse()?)?;
        (0..self.tic).for_each(|_| game.tick(&[]));

        let mut stage = Stage::default();
        let (mut scene, view) = stage.present(&game, Viewpoint::Eye(self.level_view()), 1.0);
        if self.things == 0 {
            (scene.sprites, scene.weather) = (&[], Weather::Clear);
        }
        let view = view.with_pitch(self.pitch).with_size(Size::new(640, 400));
        let frames = renderers.into_iter().map(|renderer| renderer.capture(&scene, &view));
        Ok(frames.collect::<Result<Vec<_>, _>>()?.try_into().expect("a frame from each"))
    }

    fn reference(&self, shared: &Shared) -> Result<Frame> {
        Ok(Frame::open(shared.path(&format!("conformance/frames/{}.png", self.id)))?)
    }
}

/// The scores of one renderer, and the least that each and their mean must be.
pub struct Scores {
    name: &'static str,
    least: f64,
    least_mean: f64,
    found: Vec<f64>,
}

impl Scores {
    pub fn new(name: &'static str, least: f64, least_mean: f64) -> Self {
        Self { name, least, least_mean, found: Vec::new() }
    }

    pub fn add(&mut self, id: &str, expected: &Frame, ours: &Frame) -> Result<()> {
        let comparison = Comparison::new(expected, ours);
        let score = comparison.percent();
        self.found.push(score);
        println!("{}/{id}: {score:.2}", self.name);

        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("frames").join(self.name);
        fs::create_dir_all(&folder)?;
        ours.save(folder.join(format!("{id}.png")))?;
        expected.save(folder.join(format!("{id}.expected.png")))?;
        comparison.difference().save(folder.join(format!("{id}.difference.png")))?;
        ensure!(score >= self.least, "{} scores {score:.2}, under {}", self.name, self.least);
        Ok(())
    }

    pub fn check_mean(&self, suite: &mut Suite) {
        suite.case(&format!("mean of {}", self.name), || {
            let mean = self.found.iter().sum::<f64>() / self.found.len() as f64;
            let lowest = self.found.iter().copied().fold(100.0, f64::min);
            println!("{}: mean {mean:.3}, lowest {lowest:.2}", self.name);
            ensure!(mean >= self.least_mean, "averages {mean:.3}, under {}", self.least_mean);
            Ok(())
        });
    }
}

#[test]
fn soft() {
    suite::run("frames/soft", |shared, suite| {
        let mut renderer = SoftRenderer::new(None).unwrap();
        let mut scores = Scores::new("soft", 98.0, 99.7);
        for shot in shared.rows::<Shot>("conformance/frames/views.csv") {
            suite.case(&shot.id, || {
                let [frame] = shot.draw(shared, [&mut renderer])?;
                scores.add(&shot.id, &shot.reference(shared)?, &frame)
            });
        }
        scores.check_mean(suite);
    });
}

/// A script defines the one object in these views.
#[test]
fn objects_through_the_command_line() {
    suite::run("frames/shot", |shared, suite| {
        let (folder, mut scores) = (tempfile::tempdir().unwrap(), Scores::new("shot", 98.6, 99.6));
        let shots = shared.rows::<Shot>("conformance/frames/views.csv");
        for shot in shots.iter().filter(|shot| shot.things != 0) {
            suite.case(&shot.id, || {
                let Shot { x, y, z, angle, pitch, tic, .. } = shot;
                let view = format!("--eye {x},{y},{z} --angle {angle} --pitch {pitch} --tic {tic}");
                let picture = folder.path().join(format!("{}.png", shot.id));
                let path = picture.to_string_lossy();
                let rest = ["--size", "640x400", "--renderer", "soft", "-o", &path];
                let options = Vec::from_iter(view.split(' ').chain(rest));
                let output = shared.overhang("shot", &shot.files, &shot.map, &options)?;
                ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
                scores.add(&shot.id, &shot.reference(shared)?, &Frame::open(&picture)?)
            });
        }
        scores.check_mean(suite);
    });
}

/// Scores one interface against SRB2, and against the software renderer.
fn hardware(subject: &'static str, api: Api, [name, name_against_soft]: [&'static str; 2]) {
    suite::run(subject, |shared, suite| {
        let mut soft = SoftRenderer::new(None).unwrap();
        let mut hardware = HardwareRenderer::offscreen_on(api).unwrap();
        let mut scores = Scores::new(name, 98.0, 99.7);
        let mut against_soft = Scores::new(name_against_soft, 99.75, 99.98);
        for shot in shared.rows::<Shot>("conformance/frames/views.csv") {
            suite.case(&shot.id, || {
                let [soft, ours] = shot.draw(shared, [&mut soft, &mut hardware])?;
                let agreement = against_soft.add(&shot.id, &soft, &ours);
                scores.add(&shot.id, &shot.reference(shared)?, &ours).and(agreement)
            });
        }
        scores.check_mean(suite);
        against_soft.check_mean(suite);
    });
}

#[test]
fn vulkan() {
    hardware("frames/vulkan", Api::Vulkan, ["vulkan", "vulkan-against-soft"]);
}

#[test]
fn gl() {
    hardware("frames/gl", Api::Gl, ["gl", "gl-against-soft"]);
}
