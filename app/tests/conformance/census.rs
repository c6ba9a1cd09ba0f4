//! What real maps and mods use most must be supported.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Result, ensure};
use engine_core::archive::{Files, write_wad};
use engine_core::graphics::Assets;
use engine_core::level::{LineId, SectorFlags, SectorId};
use engine_core::load::{self, MapBuilder};
use engine_core::render::{Overlay, Size};
use game_sim::definitions::Definitions;
use game_sim::script::{self, Message, ScriptOptions};
use game_sim::{Game, Options};
use serde::Deserialize;

use crate::suite::{self, Shared, same};

/// A row of the census of maps. A line special has no section.
#[derive(Deserialize)]
struct Special {
    #[serde(default)]
    section: i32,
    #[serde(alias = "value")]
    special: i32,
    percent: f64,
    name: String,
}

/// The specials that 1% of maps use, less the numbers that mean nothing in SRB2.
fn common(shared: &Shared, file: &str) -> impl Iterator<Item = Special> {
    let rows = shared.rows::<Special>(&format!("corpus/census/{file}.csv"));
    rows.into_iter().filter(|row| row.percent >= 1.0 && row.name != "(none)")
}

/// Binary specials that the loader turns into a property of a sector, a line, a slope, a
/// polyobject or a thing, which `levels` holds against SRB2's.
const USED_UP_IN_LOADING: [i32; 9] = [1, 8, 9, 12, 22, 97, 540, 720, 904];

/// Markers that SRB2 itself ignores, and the sectors of other game types.
const SECTORS_OUT_OF_SCOPE: [(i32, i32); 5] = [(3, 2), (3, 4), (4, 3), (4, 4), (4, 10)];

/// The one sector special that is read from its number as the game runs.
const CAPSULE_BUTTON: (i32, i32) = (2, 9);

/// The names that a special needs, if any.
fn names_for(special: i32) -> [&'static str; 2] {
    match special {
        259 => ["-", "1F"],
        414 => ["POP", "-"],
        434 => ["PW_SUPER", "1"],
        442 | 461 => ["MT_RING", "S_RING"],
        415 => ["SCRIPT", "-"],
        _ => ["-", "-"],
    }
}

/// A triangular room with a special, and a control line with another. Both have tag 7.
fn binary_map(sector_special: i32, line_special: i32) -> Vec<u8> {
    let words =
        |values: &[i32]| Vec::from_iter(values.iter().flat_map(|&n| (n as u16).to_le_bytes()));
    let names = |names: &[&str]| {
        Vec::from_iter(names.iter().flat_map(|name| name.bytes().chain([0; 8]).take(8)))
    };
    let wall = |start, end| words(&[start, end, 1, 0, 0, 0, -1]);
    let control = words(&[3, 4, 4, line_special, 7, 1, 2]);
    let side = |text, sector| [words(&[8, 8]), names(&[text, "-", "-"]), words(&[sector])].concat();
    let sector = |ceiling, special, tag| {
        [words(&[0, ceiling]), names(&["FLOOR", "CEILING"]), words(&[255, special, tag])].concat()
    };
    let [front, back] = names_for(line_special);
    write_wad([
        ("MAP01", Vec::new()),
        ("THINGS", words(&[32, 32, 0, 1, 0])),
        ("LINEDEFS", [wall(0, 1), wall(1, 2), wall(2, 0), control].concat()),
        ("SIDEDEFS", [side("-", 0), side(front, 1), side(back, 2)].concat()),
        ("VERTEXES", words(&[0, 0, 0, 256, 256, 0, 512, 0, 576, 0])),
        ("SECTORS", [sector(256, sector_special, 7), sector(64, 0, 0), sector(96, 0, 0)].concat()),
    ])
}

fn set_up(wad: Vec<u8>) -> Result<Game> {
    let mut files = Files::new();
    files.add_bytes("map.wad", wad)?;
    let mut game = Game::new(Assets::new(files)?, &Options::default())?;
    let level = load::level(game.assets_mut(), "MAP01".parse()?)?.level;
    game.set_up_level(level);
    same("unsupported", game.unsupported_specials(), Vec::new())?;
    Ok(game)
}

fn check_udmf_special(special: i32) -> Result<()> {
    let mut map = MapBuilder::room(512);
    for corner in [[0, 0], [64, 0], [0, 64]] {
        map.thing(750, corner).tag(1);
    }
    let (control, [first, second]) = (map.control().id(), names_for(special));
    let line = map.special(control, special, &[0, 1, 1, 1]).back(MapBuilder::ROOM);
    let line = line.set("stringarg0", first).set("stringarg1", second).id();
    ensure!(set_up(map.wad())?.acts_on(line) || special == 720, "nothing reads it");
    Ok(())
}

#[test]
fn common_specials_are_supported() {
    suite::run("census/specials", |shared, suite| {
        for Special { special, .. } in common(shared, "line_specials_binary") {
            suite.case(&format!("binary {special}"), || {
                let is_read = set_up(binary_map(0, special))?.acts_on(LineId(3));
                ensure!(is_read || USED_UP_IN_LOADING.contains(&special), "nothing reads it");
                Ok(())
            });
        }
        for Special { special, .. } in common(shared, "line_specials_udmf") {
            suite.case(&format!("udmf {special}"), || check_udmf_special(special));
        }
        let sectors =
            common(shared, "sector_specials_binary").map(|row| (row.section, row.special));
        for (section, value) in sectors.filter(|which| !SECTORS_OUT_OF_SCOPE.contains(which)) {
            suite.case(&format!("sector {section}:{value}"), || {
                let game = set_up(binary_map(value << (4 * (section - 1)), 0))?;
                let room = &game.world.level.sectors[SectorId(0)];
                let acts = room.damage.is_some()
                    || !room.effects.is_empty()
                    || room.trigger_tag != 0
                    || room.flags.contains(SectorFlags::NO_CLIP_CAMERA);
                ensure!(acts || (section, value) == CAPSULE_BUTTON, "it has no effect");
                Ok(())
            });
        }
    });
}

/// A row of the census of mods.
#[derive(Deserialize)]
struct Name {
    name: String,
    files: u32,
    /// The types that may have it, if it is a field.
    #[serde(default)]
    types: String,
}

/// How many functions must be there. Everything else that is used as often must be too.
const FUNCTIONS: usize = 160;

/// The type of an expression as a HUD hook sees it, which is where every name is in reach.
fn type_of(expression: &str) -> Result<String> {
    let mut files = Files::new();
    files.add_bytes("probe.lua", format!("hud.add(function(v) print(type({expression})) end)"))?;
    let (assets, loaded) = MapBuilder::room(256).load(files)?;
    let (mut game, said) = (Game::new(assets, &Options::default())?, Rc::new(RefCell::default()));
    let heard = said.clone();
    game.load_scripts(ScriptOptions::new(move |message| match message {
        Message::Printed(line) => *heard.borrow_mut() = String::from_utf8_lossy(line).into_owned(),
        other => panic!("{other:?}"),
    }));
    same("unsupported", script::find_unsupported(&game), Vec::new())?;
    game.start_level(loaded.level);
    script::draw_hud(&mut game, Size::new(320, 200), &mut Overlay::default());
    Ok(said.take())
}

#[test]
fn the_common_api_is_supported() {
    suite::run("census/api", |shared, suite| {
        let rows = |subject| shared.rows::<Name>(&format!("corpus/census/lua-{subject}.csv"));
        let functions = &rows("functions")[..FUNCTIONS];
        let least = functions[FUNCTIONS - 1].files;
        let as_common = |subject| rows(subject).into_iter().filter(|row| row.files >= least);

        let functions = Vec::from_iter(functions.iter().map(|row| &row.name));
        suite.case("functions", || {
            let absent = format!(
                "(do for name, f in pairs{{{}}} assert(f, name) end return true end)()",
                String::from_iter(
                    functions.iter().map(|name| format!("['{name}'] = {name} or false,"))
                )
            );
            same("all there", type_of(&absent)?.as_str(), "boolean")
        });
        let (stock, reference) = (Definitions::stock(), script::reference());
        for Name { name, .. } in as_common("actions") {
            suite.case(&name, || {
                let action = stock.actions.find(&name["A_".len()..]);
                ensure!(action.is_some_and(|id| stock.actions[id].is_some()), "it is missing");
                Ok(())
            });
        }
        for Name { name, .. } in as_common("variables") {
            suite.case(&name, || {
                let (_, variables) = reference.split_once("## Variables").unwrap();
                ensure!(lists(variables, &name) || type_of(&name)? != "nil", "it is nil");
                Ok(())
            });
        }
        for Name { name, types, .. } in as_common("fields").filter(|row| row.types != "all") {
            suite.case(&format!("field {name}"), || {
                let is_of =
                    |row: &&str| types.split(' ').any(|kind| row.starts_with(&row_of(kind)));
                let mut rows = reference.lines().filter(is_of);
                ensure!(rows.any(|row| lists(row, &name)), "{types}: none has it");
                Ok(())
            });
        }
    });
}

/// Whether `name` is in one of the reference's groups, which read `a, b: type`.
fn lists(text: &str, name: &str) -> bool {
    let mut groups = text.split('`').filter_map(|group| group.split_once(": "));
    groups.any(|(names, _)| names.split(", ").any(|listed| listed == name))
}

/// How the reference's row for one of the census's types starts.
fn row_of(kind: &str) -> String {
    let name = match kind {
        "cvar" => "consvar",
        "sprites" => return "| `skin_t.skinsprites[]`".into(),
        "cmd" => "ticcmd",
        "vector" => "vector3",
        other => other,
    };
    format!("| `{name}_t`")
}
