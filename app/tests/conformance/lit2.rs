//! Lightmap files, the light compiler and shadow directions.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use engine_core::lit2::{self, Lit2, LitFile, Luxel};
use engine_core::load;
use glam::Vec3;
use render_gl::lightmap::{Lightmap, Lights, Progress, Rig, Survey};
use render_gl::{ShadowSettings, ShadowSwing};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::suite::{self, Shared, same};

const FOLDER: &str = "conformance/lit2";

/// The files of a folder that have this extension, by their stems.
fn files(shared: &Shared, folder: &str, extension: &str) -> BTreeMap<String, PathBuf> {
    let paths = fs::read_dir(shared.path(folder)).unwrap().map(|entry| entry.unwrap().path());
    let wanted = paths.filter(|path| path.extension().is_some_and(|own| own == extension));
    wanted.map(|path| (path.file_stem().unwrap().to_string_lossy().into(), path)).collect()
}

fn sum(colours: impl IntoIterator<Item = [u8; 3]>) -> Value {
    let add = |sum: [u64; 3], colour: [u8; 3]| [0, 1, 2].map(|at| sum[at] + u64::from(colour[at]));
    json!(colours.into_iter().fold([0; 3], add))
}

#[test]
fn lightmap_files_are_read_and_written_exactly() {
    suite::run("lit2-files", |shared, suite| {
        for (name, path) in files(shared, &format!("{FOLDER}/files"), "lit2") {
            suite.case(&name, || {
                let answers: Value =
                    serde_json::from_slice(&fs::read(path.with_extension("json"))?)?;
                let bytes = fs::read(&path)?;
                let lit2 = Lit2::from_bytes(&bytes)?;
                ensure!(lit2.to_bytes() == bytes, "it is written back differently");
                same(
                    "faces",
                    lit2::bsp_face_count(&fs::read(path.with_extension("bsp"))?)?,
                    lit2.surfaces().len(),
                )?;
                check_surfaces(&lit2, &answers)?;

                let Some(answers) = answers.get("lit_v1") else { return Ok(()) };
                let bytes = fs::read(path.with_extension("lit"))?;
                let file = LitFile::from_bytes(&bytes)?;
                ensure!(file.to_bytes() == bytes, "the .lit is written back differently");
                let LitFile::Lit(colours) = file else {
                    anyhow::bail!("the .lit is not version 1")
                };
                same("version 1", &sum(colours), &answers["rgb_sum"])
            });
        }
        for (name, path) in files(shared, &format!("{FOLDER}/bad"), "lit2") {
            suite.case(&format!("bad/{name}"), || {
                same("refused", LitFile::from_bytes(&fs::read(path)?).is_err(), true)
            });
        }
    });
}

fn check_surfaces(lit2: &Lit2, answers: &Value) -> Result<()> {
    same("numsurfs", &json!(lit2.surfaces().len()), &answers["numsurfs"])?;
    same("numpoints", &json!(lit2.points().len()), &answers["numpoints"])?;
    for (index, surface) in lit2.surfaces().iter().enumerate() {
        let answer = &answers["surfaces"][index];
        let found = json!([surface.extents, surface.styles, surface.shift]);
        same(index, found, json!([answer["extents"], answer["styles"], answer["shift"]]))?;
        for (slot, (_, points)) in surface.slots().enumerate() {
            let (points, probe) = (&lit2.points()[points], &answer["probe"]);
            same(index, &json!(surface.offset), &answer["offset"])?;
            same(index, &sum(points.iter().map(|point| point.rgb)), &answer["rgb_sums"][slot])?;
            same(index, &sum(points.iter().map(|point| point.lux)), &answer["lux_sums"][slot])?;
            let (i, j) = probe["i"].as_u64().zip(probe["j"].as_u64()).context("no probe")?;
            let Luxel { rgb, lux } = points[(j * u64::from(surface.extents[0]) + i) as usize];
            same(index, json!([rgb, lux]), json!([probe["rgb"][slot], probe["lux"][slot]]))?;
        }
    }
    Ok(())
}

fn bake(shared: &Shared, map: &str, sidecar: Option<&str>, is_automatic: bool) -> Result<Lightmap> {
    let mut assets = shared.assets(&[map])?;
    let name = assets.files().default_map().context("no map")?;
    let level = load::level(&mut assets, name)?.level;
    let mut lights = Lights::of_level(&level);
    lights.set("the test", "_autolight", &u8::from(is_automatic).to_string());
    if let Some(name) = sidecar {
        lights.add_file(name, &fs::read(shared.path(name))?)?;
    }
    let survey = Arc::new(Survey::new(&level, &assets));
    let (lightmap, _) = Lightmap::bake(survey.clone(), Rig::new(&lights)?, &Progress::default())?;
    Ok(Lightmap::load(survey, Rig::new(&lights)?, Lit2::from_bytes(&lightmap.lit2().to_bytes())?)?)
}

#[derive(Debug, Deserialize)]
struct Sample {
    case: String,
    x: f32,
    y: f32,
    z: f32,
    nx: f32,
    ny: f32,
    nz: f32,
    style: u8,
    r: f32,
    g: f32,
    b: f32,
    dx: Option<f32>,
    dy: Option<f32>,
    dz: Option<f32>,
}

impl Sample {
    const BYTES: f32 = 3.0;
    const DEGREES: f32 = 3.0;

    fn check(&self, lightmap: &Lightmap) -> Result<()> {
        let readings = lightmap
            .measure(Vec3::new(self.x, self.y, self.z), Vec3::new(self.nx, self.ny, self.nz));
        let readings = readings.with_context(|| format!("no surface for {self:?}"))?;
        let found = readings.iter().find(|reading| reading.style == self.style);
        let error = found.map_or(Vec3::ZERO, |found| found.rgb) - Vec3::new(self.r, self.g, self.b);
        ensure!(error.abs().max_element() <= Self::BYTES, "found {found:?} for {self:?}");
        if let Some(expected) = vector(self.dx, self.dy, self.dz) {
            let off =
                found.map_or(180.0, |found| found.direction.angle_between(expected).to_degrees());
            ensure!(off <= Self::DEGREES, "found {found:?} for {self:?}");
        }
        Ok(())
    }
}

fn vector(x: Option<f32>, y: Option<f32>, z: Option<f32>) -> Option<Vec3> {
    Some(Vec3::new(x?, y?, z?))
}

#[test]
fn the_baker_agrees_with_the_original_tool() {
    suite::run_own("lit2-bake", |shared, suite| {
        let samples: Vec<Sample> = shared.rows(&format!("{FOLDER}/samples.csv"));
        let file = |name: &str| format!("{FOLDER}/bake/{name}");
        for samples in samples.chunk_by(|a, b| a.case == b.case) {
            let case = &samples[0].case;
            suite.case(case, || {
                let lightmap = bake(shared, &file(&format!("{case}.wad")), None, false)?;
                let by_sidecar =
                    bake(shared, &file("room.wad"), Some(&file(&format!("{case}.ent"))), false)?;
                ensure!(lightmap.lit2() == by_sidecar.lit2(), "the sidecar gives other bytes");
                samples.iter().try_for_each(|sample| sample.check(&lightmap))
            });
        }
        suite.case("mixed_type0", || {
            let [things, type_0] =
                ["mixed.wad", "mixed_type0.wad"].map(|map| bake(shared, &file(map), None, false));
            same("equal bytes", things?.lit2() == type_0?.lit2(), true)
        });
    });
}

#[test]
#[ignore = "takes minutes"]
fn every_real_map_bakes_with_the_automatic_rig() {
    suite::run("lit2-corpus", |shared, suite| {
        for name in files(shared, "corpus/maps", "wad").keys() {
            suite.case(name, || {
                let lightmap = bake(shared, &format!("corpus/maps/{name}.wad"), None, true)?;
                let surfaces = lightmap.lit2().surfaces();
                let dark = surfaces.iter().filter(|surface| surface.offset.is_none()).count();
                ensure!(
                    !surfaces.is_empty() && dark == 0,
                    "{dark} of {} surfaces are unlit",
                    surfaces.len()
                );
                Ok(())
            });
        }
    });
}

#[derive(Debug, Deserialize)]
struct Update {
    case: String,
    step: u32,
    dt: f32,
    castshadows: u8,
    lerptime: f32,
    shortenfactor: f32,
    mincastintensity: f32,
    gx: f32,
    gy: f32,
    gz: f32,
    fx: f32,
    fy: f32,
    fz: f32,
    lx: Option<f32>,
    ly: Option<f32>,
    lz: Option<f32>,
    brightness: Option<f32>,
    t: Option<f32>,
    dx: f32,
    dy: f32,
    dz: f32,
}

impl Update {
    const TOLERANCE: f32 = 1e-4;

    fn check(&self, swing: &mut ShadowSwing) -> Result<()> {
        let mut settings = ShadowSettings::default();
        settings.from_lamps = self.castshadows != 0;
        settings.swing_time = self.lerptime;
        settings.shortening = self.shortenfactor;
        settings.least_brightness = self.mincastintensity;
        let (feet, default) =
            (Vec3::new(self.fx, self.fy, self.fz), Vec3::new(self.gx, self.gy, self.gz));
        let lamp = vector(self.lx, self.ly, self.lz).zip(self.brightness);

        let found = swing.update(&settings, self.dt, feet, default.normalize(), || lamp);

        let (step, progress) = (self.step, swing.progress());
        ensure!(
            found.abs_diff_eq(Vec3::new(self.dx, self.dy, self.dz), Self::TOLERANCE),
            "step {step}: {found}"
        );
        ensure!(
            self.t.is_none_or(|t| (t - progress).abs() <= Self::TOLERANCE),
            "step {step}: t is {progress}"
        );
        Ok(())
    }
}

#[test]
fn shadows_swing_by_the_rule() {
    suite::run_own("lit2-shadows", |shared, suite| {
        let updates: Vec<Update> = shared.rows(&format!("{FOLDER}/shadow-direction.csv"));
        for updates in updates.chunk_by(|a, b| a.case == b.case) {
            let mut swing = ShadowSwing::default();
            suite.case(&updates[0].case, || {
                updates.iter().try_for_each(|update| update.check(&mut swing))
            });
        }
    });
}
