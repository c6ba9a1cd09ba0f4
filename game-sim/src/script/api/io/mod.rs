//! The `io` library. Files are read through the program once, live in the game's state, and are
//! handed back to the program when they change, so nothing here touches a disk.

pub(super) mod file;
mod names;

use std::collections::BTreeMap;
use std::rc::Rc;

use self::file::{FileId, open_file};
use super::prelude::*;
use crate::game::StoredFile;
use crate::script::calls;
use crate::state::OpenFile;

/// How much the files that one game uses can hold in all. A replay has to hold as much.
pub const MAX_BYTES: usize = 16 << 20;
/// How many names one game can ask for.
const MAX_NAMES: usize = 4096;
/// Past this, the file that has gone unused the longest is closed, as SRB2's collector would have.
const MAX_OPEN: usize = 256;
/// They have the first handles.
const STANDARD_FILES: [&str; 3] = ["stdin", "stdout", "stderr"];

/// Why an operation has failed, in C's words and number.
struct Refusal(&'static str, i32);

impl Refusal {
    const MISSING: Self = Self("No such file or directory", 2);
    const WRONG_MODE: Self = Self("Bad file descriptor", 9);
    const DENIED: Self = Self("Permission denied", 13);
    const INVALID: Self = Self("Invalid argument", 22);
}

/// A value, or else nil, a message and a number.
fn outcome<T: IntoScript>(
    game: &mut Game,
    result: std::result::Result<T, Refusal>,
) -> Result<Vec<Value>> {
    Ok(match result {
        Ok(value) => vec![value.into_script(game)],
        Err(Refusal(message, number)) => vec![Value::NIL, message.into_script(game), number.into()],
    })
}

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    openlocal(name: String, mode: Option<String>) => {
        let path = names::checked(&name).or_else(fail)?;
        match open(game, &path, mode.as_deref().unwrap_or("r"))? {
            Ok(file) => (Some(file), None, None),
            Err(Refusal(message, number)) => (None, Some(format!("{name}: {message}")), Some(number)),
        }
    };
    open(name: String, mode: Option<String>, callback: Function) => {
        let (name, mode) = (names::checked(&name).or_else(fail)?, mode.unwrap_or_else(|| "r".into()));
        if !mode.contains(['r', '+']) {
            return fail("this is for reading: write with io.openlocal");
        } else if game.scripts.files.waiting.len() >= MAX_OPEN {
            return fail(format!("{MAX_OPEN} files are waiting already"));
        }
        require(game, Access::Defines)?;
        game.scripts.files.waiting.push((name, mode, callback.0));
    };
    tmpfile() => {
        let name = temporary_name(game.scripts.files.uses);
        add_handle(game, name, "w+")
    };
    close(file: FileId) => close(game, file).and_then(|done| outcome(game, done))?;
    "type"(value: Value) => read::<FileId>(game, value).ok().map(|file| {
        if game.scripts.files.open.contains_key(&file.0) { "file" } else { "closed file" }
    });
};

fn temporary_name(number: u32) -> String {
    format!("/{number}")
}

fn is_temporary(name: &str) -> bool {
    name.starts_with('/')
}

pub(super) fn install(game: &mut Game) {
    for (number, (name, mode)) in (0..).zip(STANDARD_FILES.into_iter().zip(["r", "w", "w"])) {
        let file = add_handle(game, temporary_name(number), mode).into_script(game);
        let lua = &mut game.scripts.lua;
        let table = lua.heap.inner_table(lua.globals, "io");
        lua.heap.set_field(table, name, file);
    }
}

/// A file as it was before the game touched it. One that does not fit counts as unreadable.
fn stored<'a>(game: &'a mut Game, name: &str) -> Result<&'a StoredFile> {
    let found = &mut game.scratch.files_found;
    if !found.contains_key(name) {
        if found.len() >= MAX_NAMES {
            return fail(format!("one game can use {MAX_NAMES} files"));
        }
        let size =
            |file: &StoredFile| if let StoredFile::Found(bytes) = file { bytes.len() } else { 0 };
        let file = (game.log.options.read_file)(name);
        let fits = found.values().chain([&file]).map(size).sum::<usize>() <= MAX_BYTES;
        if !fits {
            game.log.warn(&format!(
                "{name} is not read: one game's files can hold {} MiB",
                MAX_BYTES >> 20
            ));
        }
        found.insert(name.to_owned(), if fits { file } else { StoredFile::Unreadable });
    }
    Ok(&found[name])
}

fn open(game: &mut Game, name: &str, mode: &str) -> Result<std::result::Result<FileId, Refusal>> {
    if !mode.starts_with(['r', 'w', 'a']) {
        return Ok(Err(Refusal::INVALID));
    }
    let name = &known_spelling(game, name);
    let before = match game.scripts.files.contents.get(name).cloned() {
        None => match stored(game, name)? {
            StoredFile::Unreadable => return Ok(Err(Refusal::DENIED)),
            StoredFile::Missing if mode.starts_with('r') => return Ok(Err(Refusal::MISSING)),
            StoredFile::Missing => None,
            StoredFile::Found(bytes) => Some(Rc::new(bytes.clone())),
        },
        known => known,
    };
    let kept = before.filter(|_| !mode.starts_with('w'));
    if kept.is_none() {
        game.scratch.files_written.insert(name.to_owned());
    }
    game.scripts.files.contents.insert(name.to_owned(), kept.unwrap_or_default());
    Ok(Ok(add_handle(game, name.to_owned(), mode)))
}

/// Names that differ only in letter case are one file, as on Windows.
fn known_spelling(game: &Game, name: &str) -> String {
    let mut known = game.scripts.files.contents.keys().map(String::as_str);
    known.find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(name).to_owned()
}

/// Replaces a file, as a script could.
pub(super) fn write_whole(
    game: &mut Game,
    name: &str,
    bytes: Vec<u8>,
) -> std::result::Result<(), String> {
    let name = known_spelling(game, &names::checked(name)?);
    if game.scripts.files.bytes() + bytes.len() > MAX_BYTES {
        return Err(format!("one game's files can hold {} MiB", MAX_BYTES >> 20));
    }
    let file = open(game, &name, "w").ok().and_then(|file| file.ok());
    _ = close(game, file.ok_or_else(|| format!("{name} cannot be written"))?);
    game.scripts.files.contents.insert(name, Rc::new(bytes));
    Ok(())
}

fn add_handle(game: &mut Game, name: String, mode: &str) -> FileId {
    let open = &game.scripts.files.open;
    let stalest = open.iter().skip(STANDARD_FILES.len()).min_by_key(|(_, file)| file.last_use);
    if let Some((&id, _)) = stalest.filter(|_| open.len() >= MAX_OPEN) {
        _ = close(game, FileId(id));
    }
    let files = &mut game.scripts.files;
    let (id, does_both) = (files.uses, mode.contains('+'));
    let (reads, appends) = (mode.starts_with('r'), mode.starts_with('a'));
    let (reads, writes) = (reads || does_both, !reads || does_both);
    files.open.insert(id, OpenFile { name, position: 0, reads, writes, appends, last_use: id });
    files.uses = id.wrapping_add(1);
    FileId(id)
}

fn close(game: &mut Game, id: FileId) -> Result<std::result::Result<bool, Refusal>> {
    let name = open_file(game, id)?.0.name.clone();
    if id.0 < STANDARD_FILES.len() as u32 {
        return Ok(Err(Refusal::WRONG_MODE));
    }
    game.scripts.files.open.remove(&id.0);
    if is_temporary(&name) {
        game.scripts.files.contents.remove(&name);
    }
    Ok(Ok(true))
}

/// Hands each file that `io.open` has asked for to its function, and then closes it.
pub(in crate::script) fn open_waiting(game: &mut Game) {
    for _ in 0..game.scripts.files.waiting.len() {
        let (name, mode, callback) = game.scripts.files.waiting.remove(0);
        let file = open(game, &name, &mode).ok().and_then(|file| file.ok());
        let arguments = (file, name).into_results(game);
        calls::call_once(game, callback, &arguments);
        file.map(|file| close(game, file));
    }
}

/// Each file that scripts have asked for, as it was before they touched it.
pub fn files_found(game: &Game) -> &BTreeMap<String, StoredFile> {
    &game.scratch.files_found
}

/// The names and bytes of the files that scripts have written since the last call.
pub fn take_written_files(game: &mut Game) -> Vec<(String, Rc<Vec<u8>>)> {
    let names = std::mem::take(&mut game.scratch.files_written).into_iter();
    names
        .filter_map(|name| {
            game.scripts.files.contents.get(&name).cloned().map(|bytes| (name, bytes))
        })
        .collect()
}
