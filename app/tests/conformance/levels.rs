//! Real maps: what is in them after loading, and how their machinery moves.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use engine_core::archive::Files;
use engine_core::graphics::Assets;
use engine_core::level::{Game as Rules, Level, LineId, SectorId};
use engine_core::load;
use engine_core::math::FixedVec2;
use game_sim::{Game, Options};

use crate::suite::{self, Shared, same};

/// A row of answers, by column.
type Row = HashMap<String, String>;

/// The columns of a row that the engine must match, and the engine's values for them.
type Columns = Vec<(String, String)>;

macro_rules! columns {
    ($($name:ident: $value:expr),+ $(,)?) => {
        vec![$((stringify!($name).to_owned(), $value.to_string())),+]
    };
}

fn compare(row: &Row, key: &[&str], found: Columns) -> Result<()> {
    let key =
        Vec::from_iter(key.iter().map(|&column| format!("{column} {}", row[column]))).join(", ");
    found.iter().try_for_each(|(column, value)| same((&key, column), value, &row[column]))
}

/// A file of answers, grouped by the map that they are about.
fn answers(shared: &Shared, name: &str) -> BTreeMap<(String, String), Vec<Row>> {
    let mut maps = BTreeMap::<_, Vec<_>>::new();
    for row in shared.rows::<Row>(&format!("conformance/levels/{name}.csv")) {
        maps.entry((row["file"].clone(), row["map"].clone())).or_default().push(row);
    }
    maps
}

/// A game in which the level's load triggers have fired, and nothing has moved.
fn after_load(shared: &Shared, file: &str, map: &str) -> Result<Game> {
    let mut game = Game::new(shared.assets(&[file])?, &Options::default())?;
    let level = load::level(game.assets_mut(), map.parse()?)?.level;
    game.set_up_level(level);
    Ok(game)
}

/// Runs one case for each map in a file of answers. A row with a `tic` is checked after that many
/// passes of the thinkers, of which the first three have the clock at 0.
fn each_map(subject: &'static str, folder: &str, check: fn(&Level, &Row) -> Result<()>) {
    suite::run(subject, |shared, suite| {
        for ((file, map), mut rows) in answers(shared, subject.trim_start_matches("levels/")) {
            suite.case(&format!("{file}/{map}"), || {
                let mut game = after_load(shared, &format!("{folder}/{file}"), &map)?;
                let tic_of = |row: &Row| {
                    row.get("tic").map_or(0, |tic| tic.parse().expect("a tic is a number"))
                };
                rows.sort_by_key(tic_of);
                let mut passes = 0_u32;
                rows.iter().try_for_each(|row| {
                    while passes < tic_of(row) {
                        passes += 1;
                        game.world.time = passes.saturating_sub(3);
                        game.run_thinkers();
                    }
                    check(&game.world.level, row)
                })
            });
        }
    });
}

fn counts(level: &Level, row: &Row) -> Result<()> {
    let planes = level.sectors.iter().flat_map(|sector| [&sector.floor, &sector.ceiling]);
    let found = columns! {
        vertices: level.map_vertex_count,
        lines: level.lines.len(),
        sides: level.sides.len(),
        sectors: level.sectors.len(),
        mapthings: level.things.len(),
        fofs: level.fofs.len(),
        sloped_planes: planes.filter(|plane| plane.slope.is_some()).count(),
        polyobjects: level.polyobjects.len(),
    };
    compare(row, &[], found)
}

fn point_of(row: &Row) -> Result<FixedVec2> {
    Ok(FixedVec2::from_int(row["x"].parse()?, row["y"].parse()?))
}

fn probe(level: &Level, row: &Row) -> Result<()> {
    let point = point_of(row)?;
    let sector = level.sector_at(point);
    let fofs = level.fofs_in(sector).map(|(_, fof)| {
        let planes = [level.fof_bottom(fof), level.fof_top(fof)];
        let [bottom, top] = planes.map(|plane| level.height_at(plane, point).raw());
        format!("{bottom}:{top}:{}", fof.flags.bits())
    });
    let found = columns! {
        sector: sector,
        floor_z: level.floor_at(sector, point).raw(),
        ceiling_z: level.ceiling_at(sector, point).raw(),
        light: level.sectors[sector].light,
        fofs: Vec::from_iter(fofs).join(";"),
    };
    compare(row, &["x", "y"], found)
}

fn conversion(level: &Level, row: &Row) -> Result<()> {
    let line = &level.lines[LineId(row["line"].parse()?)];
    let special = &line.special;
    let mut found = columns! {
        special: special.number,
        alpha: line.alpha.raw(),
        executordelay: special.delay,
        stringarg0: special.strings[0].as_deref().unwrap_or_default(),
        stringarg1: special.strings[1].as_deref().unwrap_or_default(),
    };
    found.extend((0..).zip(special.args).map(|(n, arg)| (format!("arg{n}"), arg.to_string())));
    compare(row, &["line", "binary_special"], found)
}

fn mover(level: &Level, row: &Row) -> Result<()> {
    let sector = &level.sectors[SectorId(row["sector"].parse()?)];
    let found = columns! {
        floor_z: sector.floor.height.raw(),
        ceiling_z: sector.ceiling.height.raw(),
        light: sector.light,
    };
    compare(row, &["tic", "sector"], found)
}

fn polyobject(level: &Level, row: &Row) -> Result<()> {
    let polyobject = &level.polyobjects
        [level.polyobject_numbered(row["id"].parse()?).context("no such polyobject")?];
    let line = *polyobject.lines.first().context("the polyobject has no lines")?;
    let [start, _] = level.line_ends(&level.lines[line]);
    let found =
        columns! { line: line, x: start.x.raw(), y: start.y.raw(), angle: polyobject.angle.raw() };
    compare(row, &["tic", "id"], found)
}

#[test]
fn planes_and_lights_move_as_in_the_reference() {
    each_map("levels/movers", "corpus/maps", mover);
}

#[test]
fn polyobjects_move_as_in_the_reference() {
    each_map("levels/polyobjects", "corpus/maps", polyobject);
}

#[test]
fn maps_have_the_reference_counts() {
    each_map("levels/expected", "corpus/maps", counts);
}

#[test]
fn every_container_and_node_format_gives_the_reference_counts() {
    each_map("levels/containers", "corpus", counts);
}

#[test]
fn points_have_the_reference_heights_light_and_fofs() {
    each_map("levels/probes", "corpus/maps", probe);
}

#[test]
fn binary_specials_convert_as_in_the_reference() {
    each_map("levels/converted", "corpus/maps", conversion);
}

#[test]
fn re_encoded_maps_have_the_probes_of_their_original() {
    suite::run("levels/variants", |shared, suite| {
        let probes = answers(shared, "probes");
        for (file, map) in answers(shared, "containers").into_keys() {
            let Some((original, _)) = file.trim_start_matches("variants/").rsplit_once('-') else {
                continue;
            };
            let Some(rows) = probes.get(&(format!("{original}.wad"), map.clone())) else {
                continue;
            };
            suite.case(&file, || {
                let game = after_load(shared, &format!("corpus/{file}"), &map)?;
                rows.iter().try_for_each(|row| probe(&game.world.level, row))
            });
        }
    });
}

#[test]
fn our_own_nodes_find_the_same_sectors() {
    suite::run("levels/nodes", |shared, suite| {
        for ((file, map), rows) in answers(shared, "probes") {
            suite.case(&file, || {
                let mut assets = shared.assets(&[&format!("corpus/maps/{file}")])?;
                let level = load::level_with_new_nodes(&mut assets, map.parse()?)?.level;
                rows.iter().try_for_each(|row| {
                    compare(row, &["x", "y"], columns! { sector: level.sector_at(point_of(row)?) })
                })
            });
        }
    });
}

#[test]
fn every_freedoom_map_loads_as_a_doom_map() {
    const FOLDER: &str = "/usr/share/games/doom";
    const SUBJECT: &str = "levels/freedoom";

    if !suite::is_present(SUBJECT, Path::new(FOLDER)) {
        return;
    }
    suite::run(SUBJECT, |_, suite| {
        for (file, count) in [("freedoom1.wad", 36), ("freedoom2.wad", 32)] {
            let mut files = Files::new();
            files.open(Path::new(FOLDER).join(file)).expect("Freedoom is installed");
            let maps = files.maps();
            assert_eq!(maps.len(), count);
            let mut assets = Assets::new(files).expect("Freedoom's graphics are sound");
            for map in maps {
                suite.case(&format!("{file}/{map}"), || {
                    let load::Loaded { level, warnings, .. } = load::level(&mut assets, map)?;
                    ensure!(level.game == Rules::Doom && level.fofs.is_empty());
                    ensure!(level.things.iter().any(|thing| thing.kind == 1), "no player start");
                    same("warnings", warnings, Vec::new())
                });
            }
        }
    });
}
