//! Finds each file's Lua and SOC, and runs them in order.

use std::collections::BTreeMap;
use std::path::Path;

use engine_core::archive::{File, Files, Lump, LumpId, Section};
use engine_core::graphics::Skin;
use engine_core::level::LevelHeader;
use engine_core::load;
use engine_core::tally::Tally;
use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, Result, Table, Value};

use super::Message;
use super::context::{Context, fail};
use super::runtime::{Runtime, root_cause};
use crate::dialect::{self, Stores};
use crate::{Game, soc};

/// How many different faults in one file's SOC are listed.
const MOST_SOC_FAULTS: usize = 1000;

/// What loading has found, and how far it has got.
#[derive(Default)]
pub(super) struct Loading {
    /// The place in the load order of the file whose scripts are running.
    pub file: Option<usize>,
    /// The level headers of every file, by map number.
    pub headers: BTreeMap<u16, LevelHeader>,
    /// Whether any script speaks of `__usedindex`, which slows every assignment to a field.
    watches_stores: bool,
}

/// A script's name in messages: its file, and its path in there.
pub(super) fn script_name(file: File, lump: Lump) -> String {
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

/// Translates and compiles a script. The result still needs its helpers.
pub(super) fn compile(lua: &Lua, name: &str, lump: Lump, stores: Stores) -> Result<Function> {
    let source = lump.read().or_else(|error| fail(error.to_string()))?;
    let code =
        dialect::translate(&source, stores).or_else(|error| fail(format!("{name}:{error}")))?;
    lua.load(code).set_name(format!("@{name}")).set_mode(ChunkMode::Text).into_function()
}

pub(super) fn load(runtime: &std::rc::Rc<Runtime>, game: &mut Game) {
    let files = game.assets().files();
    let (count, has_lua) = (files.iter().count(), all_scripts(files).next().is_some());
    if has_lua {
        let mentions_hook = |text: &[u8]| text.windows(9).any(|word| word == b"usedindex");
        let watches_stores =
            all_scripts(files).any(|(_, lump)| lump.read().is_ok_and(|t| mentions_hook(&t)));
        *runtime.loading.borrow_mut() =
            Loading { file: None, headers: load::headers(files), watches_stores };
        if let Err(error) = runtime.start(game) {
            runtime.errors.set(1);
            return runtime
                .tell(Message::Error(&format!("Lua cannot start: {}", root_cause(&error))));
        }
        game.set_hooks(runtime.clone());
    }
    let mut cx = Context { game, runtime };
    for index in 0..count {
        runtime.loading.borrow_mut().file = Some(index);
        for (name, id) in cx.lumps(entry_scripts) {
            cx.run_script(&name, id);
        }
        let mut faults = Tally::new(MOST_SOC_FAULTS);
        for (name, id) in cx.lumps(|file| file.section(Section::Soc).collect()) {
            cx.run_soc(&name, id, &mut faults);
        }
        faults.take().iter().for_each(|fault| runtime.tell(Message::Warning(fault)));
        runtime.fire_addon_loaded(cx.game);
    }
    runtime.loading.borrow_mut().file = None;
    cx.check_skin_colours();
}

/// `init.lua` if there is one, and otherwise all of them.
fn entry_scripts(file: File) -> Vec<Lump> {
    init_script(file).map_or_else(|| file.section(Section::Lua).collect(), |init| vec![init])
}

impl Context<'_> {
    /// Some lumps of the file that is loading, with their names.
    fn lumps(&self, choose: impl Fn(File) -> Vec<Lump>) -> Vec<(String, LumpId)> {
        let index = self.runtime.loading.borrow().file;
        let Some(file) = index.and_then(|index| self.assets().files().iter().nth(index)) else {
            return Vec::new();
        };
        choose(file).into_iter().map(|lump| (script_name(file, lump), lump.id())).collect()
    }

    /// The script that `dofile` or `loadfile` means: the first whose path begins with `path`.
    pub fn find_script(&self, path: &str) -> Result<(String, LumpId)> {
        let wanted = format!("Lua/{path}");
        let is_wanted = |lump: &Lump| {
            lump.path().get(..wanted.len()).is_some_and(|start| start.eq_ignore_ascii_case(&wanted))
        };
        let found = self.lumps(|file| file.section(Section::Lua).filter(is_wanted).collect());
        found.into_iter().next().map_or_else(|| fail(format!("this file has no {wanted}")), Ok)
    }

    /// A script as a function, or nothing if it does not compile.
    pub fn open_script(&self, name: &str, id: LumpId) -> Option<Function> {
        let is_watched = self.runtime.loading.borrow().watches_stores;
        let stores = if is_watched { Stores::Watched } else { Stores::Direct };
        let chunk = compile(self.lua(), name, self.assets().files().lump(id), stores);
        let script = chunk.and_then(|chunk| self.runtime.bridge("instantiate", chunk));
        script.inspect_err(|error| self.runtime.failed(name, &root_cause(error).into(), true)).ok()
    }

    /// Runs a script, and returns its results unless it fails.
    pub fn run_script(&mut self, name: &str, id: LumpId) -> Vec<Value> {
        let Some(script) = self.open_script(name, id) else { return Vec::new() };
        let runtime = self.runtime;
        let outcome =
            runtime.guarded::<Option<Table>>(self.game, || runtime.bridge("run_file", script));
        let results = outcome.inspect_err(|failure| runtime.failed(name, failure, true));
        let Ok(Some(results)) = results else { return Vec::new() };
        let count = results.raw_get::<usize>("n").unwrap_or_default().min(MAX_RESULTS);
        (1..=count).map(|place| results.raw_get(place).unwrap_or_default()).collect()
    }

    fn run_soc(&mut self, name: &str, id: LumpId, faults: &mut Tally) {
        let text = match self.assets().files().lump(id).read() {
            Ok(bytes) => String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned(),
            Err(error) => return self.runtime.failed(name, &error.to_string().into(), true),
        };
        let short_name = name.rsplit('/').next().unwrap_or(name);
        soc::apply(&mut self.game.definitions, &text, &mut |line, fault| {
            let place = format!("{short_name}:{line}");
            faults.add_at(&fault, &place, format_args!("{name}:{line}: {fault}"));
        });
    }

    fn check_skin_colours(&self) {
        for Skin { name, preferred_colour, .. } in self.assets().skins() {
            if self.definitions.colour(preferred_colour).is_none() {
                self.warn(format!(
                    "skin {name}: prefcolor {preferred_colour:?} is no known colour"
                ));
            }
        }
    }
}

/// The most values that a file can return.
const MAX_RESULTS: usize = 250;
