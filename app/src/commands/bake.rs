//! `overhang bake`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use clap::{Args, Command, value_parser};
use engine_core::load;
use glam::Vec3;
use indicatif::{ProgressBar, ProgressStyle};
use render_gl::lightmap::{Companion, Lightmap, Lights, Progress, Rig, Survey};
use serde_json::{Value, json};

use crate::cli::Content;
use crate::lighting::sources::{Found, Sources};
use crate::output::{Destination, Kind, Outputs};
use crate::terminal::BadUsage;
use crate::variables::{self, Settings};
use crate::{files, terminal};

/// Compiles a map's lightmap. Long options may have one dash, as in Quake's light tool
#[derive(Debug, Args)]
pub struct Bake {
    #[command(flatten)]
    content: Content,
    /// A .ent file of lights, in place of the map's own sidecar
    #[arg(long, value_name = "FILE")]
    lights: Option<PathBuf>,
    /// Where to write the lightmap [default: beside the map's file, where play looks for it]
    #[arg(short, long, value_name = "OUT.lit2")]
    output: Option<PathBuf>,
    /// The threads to bake on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Reads the finished light on the surface with this point and normal
    #[arg(long = "at", value_name = "X,Y,Z,NX,NY,NZ", allow_hyphen_values = true, value_parser = meter)]
    meters: Vec<[Vec3; 2]>,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
    /// Writes a .lit2, as happens anyway
    #[arg(long)]
    lit2: bool,
    /// Accepted with a warning: a version 1 .lit can only go with a Quake map
    #[arg(long)]
    lit: bool,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Overriding the map's keys")]
struct Overrides {
    /// The size of every luxel, from 0.0625 to 16, where 1 is 16 units
    #[arg(long, visible_alias = "lmscale", value_name = "N", value_parser = scale)]
    lightmapscale: Option<f64>,
    /// Takes 2 by 2 samples for each luxel
    #[arg(long)]
    extra: bool,
    /// Takes 4 by 4 samples for each luxel
    #[arg(long)]
    extra4: bool,
    /// Blurs over R samples each way [default: 0, or 1 with --extra and 2 with --extra4]
    #[arg(long, value_name = "R", num_args = 0..=1, require_equals = true, default_missing_value = "-1")]
    soft: Option<i8>,
    /// Darkens corners (ambient occlusion)
    #[arg(long)]
    dirt: bool,
    /// How far dirt reaches
    #[arg(long, value_name = "UNITS")]
    dirtdepth: Option<f64>,
    /// Multiplies dirt
    #[arg(long, value_name = "N")]
    dirtscale: Option<f64>,
    /// The power that dirt is raised to
    #[arg(long, value_name = "N")]
    dirtgain: Option<f64>,
    /// Bakes dirt and nothing else
    #[arg(long)]
    dirtdebug: bool,
    /// Multiplies the result
    #[arg(long, value_name = "N")]
    range: Option<f64>,
    /// Multiplies the distance to every lamp
    #[arg(long, value_name = "N")]
    dist: Option<f64>,
    /// The least light anywhere (minlight)
    #[arg(long, value_name = "N")]
    light: Option<f64>,
    /// Adds minlight to all other light
    #[arg(long)]
    addmin: bool,
    /// Skips a lamp where it gives less than this
    #[arg(long, value_name = "N")]
    gate: Option<f64>,
    /// Lets light bounce N times [default: 1]
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    bounce: Option<u8>,
    /// Multiplies bounced light
    #[arg(long, value_name = "N")]
    bouncescale: Option<f64>,
    /// Raises the result to the power of one over this
    #[arg(long, value_name = "N")]
    gamma: Option<f64>,
}

impl Overrides {
    fn apply(&self, lights: &mut Lights) {
        let on = |flag: bool, value: f64| flag.then_some(value);
        for (option, key, value) in [
            ("lightmapscale", "_forcedscale", self.lightmapscale),
            ("extra", "_extra", on(self.extra, 2.0)),
            ("extra4", "_extra", on(self.extra4, 4.0)),
            ("soft", "_soft", self.soft.map(f64::from)),
            ("dirt", "_dirt", on(self.dirt, 1.0)),
            ("dirtdepth", "_dirtdepth", self.dirtdepth),
            ("dirtscale", "_dirtscale", self.dirtscale),
            ("dirtgain", "_dirtgain", self.dirtgain),
            ("dirtdebug", "_dirtdebug", on(self.dirtdebug, 1.0)),
            ("range", "_range", self.range),
            ("dist", "_dist", self.dist),
            ("light", "light", self.light),
            ("addmin", "_addmin", on(self.addmin, 1.0)),
            ("gate", "_gate", self.gate),
            ("bounce", "_bounce", self.bounce.map(f64::from)),
            ("bouncescale", "_bouncescale", self.bouncescale),
            ("gamma", "_gamma", self.gamma),
        ] {
            if let Some(value) = value {
                lights.set(&format!("--{option}"), key, &value.to_string());
            }
        }
    }

    fn check(&self) -> Result<(), BadUsage> {
        let mut alone = Lights::default();
        self.apply(&mut alone);
        Rig::new(&alone).map(drop).map_err(|error| BadUsage(error.to_string()))
    }
}

impl Bake {
    /// Gives the light tool's spellings of this command's options their second dash, and joins
    /// a number to an option that may or may not have one.
    pub fn respell(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
        let command = Self::augment_args(Command::new("bake"));
        let names =
            command.get_arguments().filter_map(|option| option.get_long_and_visible_aliases());
        let names = Vec::from_iter(names.flatten());
        let (mut arguments, mut respelt) = (arguments.peekable(), Vec::new());
        while let Some(argument) = arguments.next() {
            let name = argument.to_str().and_then(|text| text.strip_prefix('-'));
            let name =
                name.map(|name| name.trim_start_matches('-')).filter(|name| names.contains(name));
            let is_number =
                |next: &OsString| next.to_str().is_some_and(|text| text.parse::<u32>().is_ok());
            let number = arguments
                .next_if(|next| matches!(name, Some("soft" | "bounce")) && is_number(next));
            respelt.push(match (name, number) {
                (Some(name), Some(number)) => format!("--{name}={}", number.display()).into(),
                (Some(name), None) => format!("--{name}").into(),
                (None, _) => argument,
            });
        }
        respelt
    }

    pub fn run(self) -> anyhow::Result<()> {
        Settings::new(&self.content.assignments)?;
        self.overrides.check()?;
        terminal::warn(
            self.lit.then_some("a version 1 .lit needs a Quake map, so a .lit2 is written"),
        );
        let threads = self.threads.map_or(0, usize::from);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| self.bake())
    }

    fn bake(&self) -> anyhow::Result<()> {
        let started = Instant::now();
        let mut assets = files::open(&self.content.files)?;
        let map = self.content.choose_map(&assets)?;
        let load::Loaded { level, warnings, .. } = load::level(&mut assets, map)?;
        terminal::warn(warnings);
        let sources = Sources { files: assets.files(), map };
        let (output, companion_output) = self.destinations(sources)?;

        let own_lights = sources.lights(&level)?;
        let mut lights = own_lights.clone();
        if let Some(path) = &self.lights {
            let Found { name, bytes } = Found::read(path)?;
            lights = Lights::of_level(&level);
            lights.add_file(&name, &bytes)?;
        }
        self.overrides.apply(&mut lights);
        let rig = Rig::new(&lights)?;
        let (lamps, automatic) = (rig.lamp_count(), rig.is_automatic());

        let survey = Arc::new(Survey::new(&level, &assets));
        let (lightmap, warnings) =
            with_progress_bar(|progress| Lightmap::bake(survey, rig, progress))?;
        terminal::warn(&warnings);
        let (lit2, bytes) = (lightmap.lit2(), lightmap.lit2().to_bytes());
        output.save(&bytes)?;
        if let Some(output) = companion_output {
            output.save(Companion::new(&lightmap, &own_lights, lights).to_string().as_bytes())?;
        }

        let probes = self.meters.iter().map(|&meter| probe(&lightmap, meter));
        let probes = probes.collect::<anyhow::Result<Vec<_>>>()?;
        let (surfaces, points) = (lit2.surfaces().len(), lit2.points().len());
        let (seconds, output) =
            (started.elapsed().as_secs_f64(), output.path().display().to_string());
        if self.json {
            return Ok(terminal::print(json!({
                "map": map.to_string(), "output": output, "bytes": bytes.len(), "numsurfs": surfaces,
                "numpoints": points, "lights": lamps, "automatic": automatic, "seconds": seconds,
                "warnings": warnings, "probes": probes,
            }))?);
        }
        let rig = if automatic { "the automatic rig".into() } else { format!("{lamps} lamps") };
        terminal::print(format_args!(
            "{map}: {surfaces} surfaces and {points} luxels, lit by {rig} in {seconds:.1} s"
        ))?;
        terminal::print(format_args!("wrote {output} ({} kB)", bytes.len().div_ceil(1000)))?;
        Ok(probes.iter().try_for_each(terminal::print)?)
    }

    /// Where the lightmap goes, and its companion. A pipe or a device has no companion.
    fn destinations(&self, sources: Sources) -> anyhow::Result<(Destination, Option<Destination>)> {
        let mut outputs = Outputs::beside(sources.files).reading(self.lights.as_deref());
        let lightmap = match (&self.output, sources.beside("lit2")) {
            (Some(path), _) if path.extension() == Some(Companion::EXTENSION.as_ref()) => {
                let extension = Companion::EXTENSION;
                bail!(BadUsage(format!("-o: .{extension} is the companion file's extension")))
            }
            (Some(path), _) => outputs.claim(path, Kind::Lightmap)?,
            (None, Some(path)) => {
                let made = path.parent().map_or(Ok(()), fs::create_dir_all);
                made.with_context(|| path.display().to_string())?;
                outputs.claim_implied(&path, Kind::Lightmap)?
            }
            (None, None) => {
                bail!(BadUsage("the built-in level has no file to write beside: give -o".into()))
            }
        };
        let beside = lightmap.path().with_extension(Companion::EXTENSION);
        let companion =
            (!lightmap.is_stream()).then(|| outputs.claim_implied(&beside, Kind::Companion));
        Ok((lightmap, companion.transpose()?))
    }
}

/// Shows the bar only on a terminal.
fn with_progress_bar<T>(work: impl FnOnce(&Progress) -> T) -> T {
    const STEPS: f64 = 1000.0;
    const REFRESH: Duration = Duration::from_millis(100);

    let style = ProgressStyle::with_template("baking {wide_bar} {percent}%, {eta} left");
    let bar = ProgressBar::new(STEPS as u64).with_style(style.expect("the template is sound"));
    let (progress, (working, finished)) = (&Progress::default(), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(REFRESH) == Err(mpsc::RecvTimeoutError::Timeout) {
                bar.set_position((STEPS * progress.fraction()) as u64);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(progress)
    })
}

fn probe(lightmap: &Lightmap, [point, normal]: [Vec3; 2]) -> anyhow::Result<Value> {
    let readings = lightmap.measure(point, normal);
    let readings =
        readings.with_context(|| format!("--at: no lit surface at {point} faces {normal}"))?;
    let rounded =
        |vector: Vec3| vector.to_array().map(|part| (f64::from(part) * 1e3).round() / 1e3);
    let styles = readings.iter().map(|reading| {
        (
            reading.style,
            json!({ "rgb": rounded(reading.rgb), "direction": rounded(reading.direction) }),
        )
    });
    Ok(json!({ "at": rounded(point), "styles": BTreeMap::from_iter(styles) }))
}

fn scale(text: &str) -> Result<f64, String> {
    variables::number(text, 0.0..=1e6).map(|scale| scale.clamp(1.0 / 16.0, 16.0))
}

fn meter(text: &str) -> Result<[Vec3; 2], String> {
    let numbers = text.split(',').map(|text| variables::number(text, -1e6..=1e6).map(|n| n as f32));
    match numbers.collect::<Result<Vec<_>, _>>()?[..] {
        [x, y, z, nx, ny, nz] if [nx, ny, nz] != [0.0; 3] => {
            Ok([Vec3::new(x, y, z), Vec3::new(nx, ny, nz)])
        }
        _ => Err("expected a point and a normal, as X,Y,Z,NX,NY,NZ".into()),
    }
}
