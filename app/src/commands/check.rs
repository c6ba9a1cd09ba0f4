//! `overhang check`.

use std::time::Instant;

use anyhow::{bail, ensure};
use clap::Args;
use engine_core::archive::MapName;
use engine_core::level::Level;
use engine_core::load::{self, LoadError};
use engine_core::math::{Fixed, FixedVec2};
use game_sim::script::{self, Finding, Message, ScriptOptions};
use game_sim::{Game, Options};
use serde::Serialize;
use serde_json::json;

use crate::cli::Content;
use crate::lighting::Subject;
use crate::scripts::{self, Batch, Lines};
use crate::variables::{self, Settings};
use crate::{game, signals, terminal};

const PLAYER_START: u16 = 1;

/// Loads the scripts and every map, or just --map, and reports their problems
#[derive(Debug, Args)]
pub struct Check {
    #[command(flatten)]
    content: Content,
    /// Also reports the sector, heights, light and FOFs at a point
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point)]
    at: Vec<FixedVec2>,
    /// Only compiles the scripts, and loads no map
    #[arg(long)]
    syntax_only: bool,
    /// Also fails if the files use something of SRB2's that this engine lacks
    #[arg(long)]
    strict: bool,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
}

fn point(text: &str) -> Result<FixedVec2, String> {
    let (x, y) = text.split_once(',').ok_or("write it as X,Y")?;
    let [x, y] =
        [x, y].map(|part| variables::number(part.trim(), -32768.0..=32767.0).map(Fixed::from_f64));
    Ok(FixedVec2::new(x?, y?))
}

impl Check {
    pub fn run(self) -> anyhow::Result<()> {
        let mut settings = Settings::new(&self.content.assignments)?;
        let mut game = Game::new(self.content.open()?, &Options::default())?;
        let files = game.assets().files();
        let mut maps =
            self.content.wanted_map(files)?.map_or_else(|| files.maps(), |map| vec![map]);
        terminal::warn(game.assets().take_warnings());
        let script_errors = Lines::new(script::check_syntax(files).into());
        let _scripts = (!self.syntax_only)
            .then(|| Batch::load(&mut game, keeping_errors(script_errors.clone())));
        if self.syntax_only {
            maps.clear();
        }
        settings.offer_to_scripts(&mut game)?;
        settings.configure(&mut [])?;

        let (mut reports, mut errors, mut unlit, mut gaps) = (Vec::new(), Vec::new(), 0, 0);
        signals::defer(|| {})?;
        for &map in &maps {
            if signals::is_interrupted() {
                return Ok(());
            }
            let report = Report::new(&mut game, map, &self.at);
            unlit += usize::from(report.as_ref().is_ok_and(|it| it.lighting_error.is_some()));
            gaps += report.as_ref().map_or(0, |report| report.unsupported.len());
            match report {
                Ok(report) if self.json => reports.push_mut(report).note_lighting_error(),
                Ok(report) => report.print()?,
                Err(error) => errors.push(error.to_string()),
            }
        }
        let (lacks, script_errors) = (script::find_unsupported(&game), script_errors.take());
        gaps += lacks.len();
        if self.json {
            let lacks =
                lacks.iter().map(|it| json!({ "name": it.name, "at": it.place, "uses": it.uses }));
            let scripts = json!({ "errors": script_errors, "unsupported": Vec::from_iter(lacks) });
            terminal::print(json!({ "maps": reports, "errors": errors, "scripts": scripts }))?;
        } else {
            for Finding { name, place, uses, .. } in lacks {
                terminal::print(format_args!("{place}: unsupported {name} (uses: {uses})"))?;
            }
        }
        script_errors.iter().for_each(|error| terminal::note(format_args!("error: {error}")));
        if let ([error], [_]) = (&errors[..], &maps[..]) {
            bail!("{error}");
        }
        errors.iter().for_each(|error| terminal::note(format_args!("error: {error}")));
        ensure!(errors.is_empty(), "{} of {} maps cannot be loaded", errors.len(), maps.len());
        ensure!(script_errors.is_empty(), "script errors: {}", script_errors.len());
        ensure!(
            unlit == 0,
            "{unlit} of {} maps have lights or a lightmap that cannot be used",
            maps.len()
        );
        game::ensure_nothing_was_skipped(&game)?;
        let damage = game.assets().damage();
        ensure!(damage.is_empty(), "these pictures cannot be used: {}", damage.join("; "));
        ensure!(!self.strict || gaps == 0, "the files use what this engine lacks: {gaps} in all");
        Ok(())
    }
}

/// Adds scripts' errors to a list, unless they are in it.
fn keeping_errors(errors: Lines) -> ScriptOptions {
    ScriptOptions::new(move |message| match message {
        Message::Error(error) if errors.borrow().iter().any(|known| known == error) => {}
        Message::Error(error) => errors.borrow_mut().push(error.to_owned()),
        _ => scripts::show(message),
    })
}

/// A map as it is after loading: its load triggers have fired, and nothing has moved.
#[derive(Serialize)]
struct Report {
    map: String,
    vertices: usize,
    lines: usize,
    sides: usize,
    sectors: usize,
    mapthings: usize,
    fofs: usize,
    sloped_planes: usize,
    polyobjects: usize,
    load_ms: f64,
    warnings: Vec<String>,
    unsupported: Vec<String>,
    /// Why its lights or its lightmap cannot be used.
    lighting_error: Option<String>,
    probes: Vec<Probe>,
}

impl Report {
    fn new(game: &mut Game, map: MapName, points: &[FixedVec2]) -> Result<Self, LoadError> {
        let start = Instant::now();
        let load::Loaded { level, mut warnings, .. } = load::level(game.assets_mut(), map)?;
        let loading = start.elapsed();
        let lighting = Subject::new(game, map, &level).check(&mut warnings);
        let start = Instant::now();
        game.set_up_level(level);
        let load_ms = (loading + start.elapsed()).as_secs_f64() * 1000.0;

        let level = &game.world.level;
        if level.things.iter().all(|thing| thing.kind != PLAYER_START) {
            warnings.push("there is no start for player 1".to_owned());
        }
        warnings.extend(game.faults_in_light_fields());
        // Pictures and palettes give their warnings when they are first read.
        game.assets().decode_used_textures();
        game.assets().colours(level.header.palette);
        warnings.extend(game.assets().take_warnings());
        let specials = game.unsupported_specials().into_iter();
        let things = game.definitions.unsupported_things(level).into_iter();
        let things = things.map(|(number, lack)| format!("thing type {number}: {lack}"));
        let planes = level.sectors.iter().flat_map(|sector| [&sector.floor, &sector.ceiling]);
        Ok(Self {
            map: map.to_string(),
            vertices: level.map_vertex_count,
            lines: level.lines.len(),
            sides: level.sides.len(),
            sectors: level.sectors.len(),
            mapthings: level.things.len(),
            fofs: level.fofs.len(),
            sloped_planes: planes.filter(|plane| plane.slope.is_some()).count(),
            polyobjects: level.polyobjects.len(),
            load_ms,
            warnings,
            unsupported: specials.chain(things).collect(),
            lighting_error: lighting.err().map(|error| format!("{error:#}")),
            probes: points.iter().map(|&point| Probe::new(level, point)).collect(),
        })
    }

    fn note_lighting_error(&self) {
        self.lighting_error
            .iter()
            .for_each(|it| terminal::note(format_args!("error: {}: {it}", self.map)));
    }

    fn print(&self) -> std::io::Result<()> {
        let Self {
            map, lines, sectors, mapthings, fofs, sloped_planes, polyobjects, load_ms, ..
        } = self;
        terminal::print(format_args!(
            "{map}: {lines} lines, {sectors} sectors, {mapthings} things, {fofs} FOFs, \
             {sloped_planes} sloped planes, {polyobjects} polyobjects; loaded in {load_ms:.1} ms"
        ))?;
        terminal::warn(self.warnings.iter().map(|warning| format!("{map}: {warning}")));
        self.note_lighting_error();
        let lacks = self.unsupported.iter().map(|lack| format!("  unsupported {lack}"));
        lacks
            .chain(self.probes.iter().map(|probe| probe.words.clone()))
            .try_for_each(terminal::print)
    }
}

/// What is at one point. Heights are raw 16.16.
#[derive(Serialize)]
struct Probe {
    x: serde_json::Value,
    y: serde_json::Value,
    sector: u32,
    floor_z: i32,
    ceiling_z: i32,
    light: i16,
    /// Each FOF as `bottom:top:flags`, joined by `;`.
    fofs: String,
    /// The same for people, in map units.
    #[serde(skip)]
    words: String,
}

impl Probe {
    fn new(level: &Level, point @ FixedVec2 { x, y }: FixedVec2) -> Self {
        let sector = level.sector_at(point);
        let (floor, ceiling) = (level.floor_at(sector, point), level.ceiling_at(sector, point));
        let light = level.sectors[sector].light;
        let mut words =
            format!("  at {x},{y}: sector {sector}, from {floor} to {ceiling}, light {light}");
        let mut fofs = Vec::new();
        for (_, fof) in level.fofs_in(sector) {
            let (slab, flags) = (level.fof_slab_at(fof, point), fof.flags.bits());
            fofs.push(format!("{}:{}:{flags}", slab.bottom.raw(), slab.top.raw()));
            words += &format!(
                "\n    FOF of linedef {}, from {} to {}, flags {flags:#X}",
                fof.line, slab.bottom, slab.top
            );
        }
        let [x, y] = [x, y]
            .map(|n| if n == n.to_int().into() { json!(n.to_int()) } else { json!(n.to_f64()) });
        Self {
            x,
            y,
            sector: sector.0,
            floor_z: floor.raw(),
            ceiling_z: ceiling.raw(),
            light,
            fofs: fofs.join(";"),
            words,
        }
    }
}
