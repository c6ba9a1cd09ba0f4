//! Finds each file's Lua and SOC, and runs them in order.

use std::path::Path;
use std::rc::Rc;

use engine_core::archive::{File, Files, Lump, LumpId, Section};
use engine_core::graphics::Skin;
use engine_core::load::soc::decode;
use engine_core::tally::Tally;

use super::hooks::{ScriptHooks, fire_addon_loaded};
use super::{api, calls};
use crate::content::soc::{self, Author};
use crate::game::{Log, Message, ScriptOptions, Warnings};
use crate::lua::{self, Limits, Lua, Result, Value, Values, fail};
use crate::state::GameState;
use crate::{Game, specials};

/// How many different faults in one file's SOC are listed.
const MAX_SOC_FAULTS: usize = 1000;

/// The files of SRB2's own data that have SOC.
const MAIN_FILES: [&str; 5] =
    ["srb2.pk3", "zones.pk3", "characters.pk3", "patch.pk3", "player.dta"];

/// A script's name in messages: its file, and its path in there.
fn script_name(file: File, lump: Lump) -> String {
    let file_name = Path::new(file.name()).file_name().unwrap_or_default().to_string_lossy();
    if file_name == lump.path() { file_name.into() } else { format!("{file_name}/{}", lump.path()) }
}

fn init_script(file: File) -> Option<Lump> {
    file.lumps().find(|lump| lump.path().eq_ignore_ascii_case("init.lua"))
}

/// Every script in every file, whether or not it would run, with its name.
pub(super) fn all_scripts(files: &Files) -> impl Iterator<Item = (String, Lump<'_>)> {
    files.iter().flat_map(|file| {
        let scripts = init_script(file).into_iter().chain(file.section(Section::Lua));
        scripts.map(move |lump| (script_name(file, lump), lump))
    })
}

/// A script as a function, or else why it is none.
pub(super) fn compile(lua: &mut Lua, name: &str, lump: Lump) -> std::result::Result<Value, String> {
    let source = lump.read().map_err(|error| error.to_string())?;
    lua.load(name, &source).map_err(|error| format!("{name}:{error}"))
}

pub(crate) fn load(game: &mut Game, options: ScriptOptions) -> Warnings {
    game.scripts.lua.heap.limits =
        Limits { steps: options.step_limit, bytes: options.memory_limit };
    game.log = Log::new(options);
    api::console::built_in::install(game);
    if all_scripts(game.assets().files()).next().is_some() {
        api::install(game);
        game.hooks = Some(Rc::new(ScriptHooks));
    }
    game.definitions.translations =
        game.assets().translations().iter().map(|it| it.name().to_owned()).collect();
    Rc::make_mut(&mut game.definitions.pack).headers.clear();
    // A game starts from its seed, whatever numbers the scripts draw as they load.
    let seeded = game.world.random.clone();
    for index in 0..game.assets().files().iter().count() {
        game.scratch.calls.loading = Some(index);
        for (name, id) in lumps(game, entry_scripts) {
            run_script(game, &name, id);
        }
        let author = game.assets().files().iter().nth(index).map_or(Author::Mod, author_of);
        run_soc(game, lumps(game, |file| file.section(Section::Soc).collect()), author);
        fire_addon_loaded(game);
    }
    (game.scratch.calls.loading, game.world.random) = (None, seeded);
    check_skin_colours(game);
    apply_skin_colours(game);
    game.log.warnings.clone()
}

/// `init.lua` if there is one, and otherwise all of them.
fn entry_scripts(file: File) -> Vec<Lump> {
    init_script(file).map_or_else(|| file.section(Section::Lua).collect(), |init| vec![init])
}

/// Some lumps of the file that is loading, with their names.
fn lumps(game: &Game, choose: impl Fn(File) -> Vec<Lump>) -> Vec<(String, LumpId)> {
    let index = game.scratch.calls.loading;
    let Some(file) = index.and_then(|index| game.assets().files().iter().nth(index)) else {
        return Vec::new();
    };
    choose(file).into_iter().map(|lump| (script_name(file, lump), lump.id())).collect()
}

/// The script that `dofile` or `loadfile` means: the first whose path begins with `path`.
pub(super) fn find_script(game: &Game, path: &str) -> Result<(String, LumpId)> {
    let wanted = format!("Lua/{path}");
    let is_wanted = |lump: &Lump| {
        lump.path().get(..wanted.len()).is_some_and(|start| start.eq_ignore_ascii_case(&wanted))
    };
    let found = lumps(game, |file| file.section(Section::Lua).filter(is_wanted).collect());
    found.into_iter().next().map_or_else(|| fail(format!("this file has no {wanted}")), Ok)
}

/// A script as a function, or nothing if it does not compile.
pub(super) fn open_script(game: &mut Game, name: &str, id: LumpId) -> Option<Value> {
    let script = compile(&mut game.state.scripts.lua, name, game.content.assets.files().lump(id));
    script.map_err(|fault| calls::report(game, name, &fault.into(), true)).ok()
}

/// Runs a script, and returns its results unless it fails.
pub(super) fn run_script(game: &mut Game, name: &str, id: LumpId) -> Values {
    let Some(script) = open_script(game, name, id) else { return Values::new() };
    let outcome = calls::guarded(game, |game| lua::call(game, script, &[]));
    outcome.map_err(|failure| calls::report(game, name, &failure, true)).unwrap_or_default()
}

fn author_of(file: File) -> Author {
    let name = Path::new(file.name()).file_name().unwrap_or_default();
    let is_main = MAIN_FILES.iter().any(|main| name.eq_ignore_ascii_case(main));
    if is_main || file.is_fallback() { Author::Game } else { Author::Mod }
}

/// Reads the SOC that a level's header names.
#[doc(alias = "P_RunSOC")]
pub(crate) fn run_soc_lump(game: &mut Game, name: &str) {
    match game.assets().files().find(name).map(Lump::id) {
        Some(id) => run_soc(game, vec![(name.to_owned(), id)], Author::Mod),
        None => game.warn(format!("no file has the lump {name}, which RunSOC names")),
    }
}

fn run_soc(game: &mut Game, lumps: Vec<(String, LumpId)>, author: Author) {
    let mut faults = Tally::new(MAX_SOC_FAULTS);
    for (name, id) in lumps {
        let text = match game.assets().files().lump(id).read().map(|bytes| decode(&bytes)) {
            Ok(text) => text,
            Err(error) => {
                calls::report(game, &name, &error.to_string().into(), true);
                continue;
            }
        };
        let short_name = name.rsplit('/').next().unwrap_or(&name);
        let scripts = soc::apply(&mut game.definitions, &text, author, &mut |line, fault| {
            let place = format!("{short_name}:{line}");
            faults.add_at(&fault, &place, format_args!("{name}:{line}: {fault}"));
        });
        scripts.iter().for_each(|script| specials::run_console_script(game, script));
    }
    faults.take().iter().for_each(|fault| game.log.tell(Message::Warning(fault)));
}

fn check_skin_colours(game: &Game) {
    for Skin { name, preferred_colour, .. } in game.assets().skins() {
        if game.definitions.colour(preferred_colour).is_none() {
            game.warn(format!("skin {name}: prefcolor {preferred_colour:?} is no known colour"));
        }
    }
}

/// A mod's colours were not there when the players joined.
fn apply_skin_colours(game: &mut Game) {
    let GameState { players, definitions, .. } = &mut game.state;
    for player in players {
        if let Some(skin) = game.content.assets.skins().get(usize::from(player.skin)) {
            player.colour = definitions.colour(&skin.preferred_colour).unwrap_or_default();
        }
    }
}
