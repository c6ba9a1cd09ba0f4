//! `overhang bake`.

mod meter;
mod overrides;
mod progress;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use clap::{Args, Command, value_parser};
use engine_core::archive::MapName;
use engine_core::load;
use game_sim::script::ScriptOptions;
use game_sim::{Game, Options};
use glam::Vec3;
use render_gl::lightmap::{Companion, Lightmap, Lights, Rig, Survey};
use serde::Serialize;
use serde_json::{Value, json};

use self::overrides::Overrides;
use crate::cli::Content;
use crate::lighting::Subject;
use crate::lighting::sources::{Found, Sources};
use crate::output::{Destination, Kind, Outputs};
use crate::terminal;
use crate::terminal::BadUsage;
use crate::variables::Settings;

const RIG_HEADING: &str = "// The automatic rig's choices for this map, and then any lights that it had already.\n\
    // For a sun, a dome or minlight that takes the place of sector light, set _autolight to 0.\n";

/// Compiles a map's lightmap, or with `--map all` every map's. Long options may have one dash, as in Quake's light tool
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
    /// Also writes the rig as a new .ent file to start from [default: the map's sidecar]
    #[arg(long, value_name = "OUT.ent", num_args = 0..=1, require_equals = true)]
    write_lights: Option<Option<PathBuf>>,
    /// The threads to bake on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Reads the finished light on the surface with this point and normal
    #[arg(long = "at", value_name = "X,Y,Z,NX,NY,NZ", allow_hyphen_values = true, value_parser = meter::parse)]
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

/// What one map's bake came to.
#[derive(Serialize)]
struct Report {
    map: String,
    output: String,
    bytes: usize,
    numsurfs: usize,
    numpoints: usize,
    lights: usize,
    automatic: bool,
    seconds: f64,
    warnings: Vec<String>,
    probes: Vec<Value>,
}

impl Bake {
    /// Gives the light tool's spellings of this command's options their second dash, and joins
    /// a value to an option that may or may not have one.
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
            let is_value = |next: &OsString| match name {
                Some("soft" | "bounce") => {
                    next.to_str().is_some_and(|it| it.parse::<u32>().is_ok())
                }
                Some("write-lights") => {
                    Path::new(next).extension().is_some_and(|it| it.eq_ignore_ascii_case("ent"))
                }
                _ => false,
            };
            respelt.push(match (name, arguments.next_if(is_value)) {
                (Some(name), Some(value)) => {
                    OsString::from_iter([format!("--{name}=").into(), value])
                }
                (Some(name), None) => format!("--{name}").into(),
                (None, _) => argument,
            });
        }
        respelt
    }

    pub fn run(self) -> anyhow::Result<()> {
        self.overrides.check()?;
        terminal::warn(
            self.lit.then_some("a version 1 .lit needs a Quake map, so a .lit2 is written"),
        );
        let threads = self.threads.map_or(0, usize::from);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| self.bake())
    }

    fn bake(&self) -> anyhow::Result<()> {
        let started = Instant::now();
        let mut settings = Settings::new(&self.content.assignments)?;
        let mut game = Game::new(self.content.open()?, &Options::default())?;
        // Scripts may define scenery. What they say is for `check` to report.
        game.load_scripts(ScriptOptions::new(|_| {}));
        settings.offer_to_scripts(&mut game)?;
        settings.configure(&mut [])?;
        if self.is_for_all_maps() {
            return self.bake_all(&mut game);
        }
        let map = self.content.choose_map(game.assets())?;
        let report = self.bake_map(&mut game, map, &map.to_string(), started)?;
        Ok(if self.json { terminal::print(json!(report)) } else { report.print() }?)
    }

    fn is_for_all_maps(&self) -> bool {
        self.content.map.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("all"))
    }

    /// Goes on past a map that fails.
    fn bake_all(&self, game: &mut Game) -> anyhow::Result<()> {
        if self.output.is_some()
            || !self.meters.is_empty()
            || matches!(self.write_lights, Some(Some(_)))
        {
            bail!(BadUsage(
                "-o, --at and a name after --write-lights are for one map, not all".into()
            ));
        }
        let (maps, mut reports, mut errors) =
            (game.assets().files().maps(), Vec::new(), Vec::new());
        for (number, &map) in (1..).zip(&maps) {
            let title = format!("{map} ({number} of {})", maps.len());
            terminal::note(format_args!("baking {title}"));
            match self.bake_map(game, map, &title, Instant::now()) {
                Ok(report) if self.json => reports.push(report),
                Ok(report) => report.print()?,
                Err(error) if error.is::<BadUsage>() => return Err(error),
                Err(error) => {
                    terminal::note(format_args!("error: {}", errors.push_mut(format!("{error:#}"))))
                }
            }
        }
        if self.json {
            terminal::print(json!({ "maps": reports, "errors": errors }))?;
        }
        ensure!(errors.is_empty(), "{} of {} maps cannot be baked", errors.len(), maps.len());
        Ok(())
    }

    fn bake_map(
        &self,
        game: &mut Game,
        map: MapName,
        title: &str,
        started: Instant,
    ) -> anyhow::Result<Report> {
        let load::Loaded { level, warnings, .. } = load::level(game.assets_mut(), map)?;
        terminal::warn(warnings);
        let subject = Subject::new(game, map, &level);
        let (output, companion_output) = self.destinations(subject.sources())?;
        let mut rig = Rig::new(&self.lights(subject)?)?;
        let survey = Arc::new(subject.survey());
        // The sky, holes and glows come from the art.
        terminal::warn(game.assets().take_warnings());
        if let Some(path) = &self.write_lights {
            self.write_rig(subject, &survey, &rig, path.as_deref())?;
            rig = Rig::new(&self.lights(subject)?)?;
        }

        let (lights, lamps, automatic) =
            (self.lights(subject)?, rig.lamp_count(), rig.is_automatic());
        terminal::warn(lights.warnings());
        let (lightmap, warnings) = progress::shown(title, |it| Lightmap::bake(survey, rig, it))?;
        terminal::warn(&warnings);
        let (warnings, bytes) =
            ([lights.warnings(), &warnings].concat(), lightmap.lit2().to_bytes());
        let companion = Companion::new(&lightmap, &subject.lights()?, lights);
        output.save(&bytes)?;
        companion_output.map(|it| it.save(companion.to_string().as_bytes())).transpose()?;
        Ok(Report {
            map: map.to_string(),
            output: output.path().display().to_string(),
            bytes: bytes.len(),
            numsurfs: lightmap.lit2().surfaces().len(),
            numpoints: lightmap.lit2().points().len(),
            lights: lamps,
            automatic,
            probes: self
                .meters
                .iter()
                .map(|&at| meter::read(&lightmap, at))
                .collect::<Result<_, _>>()?,
            seconds: started.elapsed().as_secs_f64(),
            warnings,
        })
    }

    /// The `.ent` file to bake with.
    fn sidecar(&self, sources: Sources) -> anyhow::Result<Option<Found>> {
        self.lights.as_ref().map_or_else(|| sources.find("ent"), |path| Found::read(path).map(Some))
    }

    fn lights(&self, subject: Subject) -> anyhow::Result<Lights> {
        let mut lights = Lights::of_level(subject.level);
        if let Some(Found { name, bytes }) = self.sidecar(subject.sources())? {
            lights.add_file(&name, &bytes)?;
        }
        self.overrides.apply(&mut lights);
        Ok(lights)
    }

    /// A `.ent` is a mapper's own work, so none is ever replaced.
    fn write_rig(
        &self,
        subject: Subject,
        survey: &Survey,
        rig: &Rig,
        path: Option<&Path>,
    ) -> anyhow::Result<()> {
        let usual = || subject.sources().beside("ent");
        let nowhere = || {
            BadUsage("the built-in level has no sidecar: name a file after --write-lights".into())
        };
        let path = match path {
            Some(path) => path.to_owned(),
            None => with_folder(usual().ok_or_else(nowhere)?)?,
        };
        let is_taken = path.is_file() || (!path.exists() && Found::at(&path)?.is_some());
        if is_taken && self.is_for_all_maps() {
            terminal::note(format_args!("{} exists, and is kept", path.display()));
            return Ok(());
        }
        ensure!(!is_taken, "{} exists: name a new file after --write-lights", path.display());
        let output = Outputs::beside(subject.sources().files).claim_implied(&path, Kind::Lights)?;

        let old = self.sidecar(subject.sources())?.map(|it| it.bytes).unwrap_or_default();
        let old = old.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&old);
        let automatic = format!("{RIG_HEADING}{}", rig.automatic_lights(survey));
        output.save(&[automatic.as_bytes(), old].concat())?;
        terminal::note(format_args!("wrote {}", path.display()));
        Ok(())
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
            (None, Some(path)) => outputs.claim_implied(&with_folder(path)?, Kind::Lightmap)?,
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

impl Report {
    fn print(&self) -> std::io::Result<()> {
        let Self { map, numsurfs, numpoints, seconds, output, .. } = self;
        let rig = match (self.automatic, self.lights) {
            (true, 0) => "the automatic rig".into(),
            (true, lamps) => format!("the automatic rig and {lamps} lamps"),
            (false, lamps) => format!("{lamps} lamps"),
        };
        terminal::print(format_args!(
            "{map}: {numsurfs} surfaces and {numpoints} luxels, lit by {rig} in {seconds:.1} s"
        ))?;
        terminal::print(format_args!("wrote {output} ({} kB)", self.bytes.div_ceil(1000)))?;
        self.probes.iter().try_for_each(terminal::print)
    }
}

/// Makes the folder of a file that goes with a map. A mod may have no `Lightmaps` yet.
fn with_folder(path: PathBuf) -> anyhow::Result<PathBuf> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.with_context(|| path.display().to_string()).map(|()| path)
}
