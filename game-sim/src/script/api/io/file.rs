//! Reading and writing a file that is open.

use std::rc::Rc;

use super::super::console;
use super::super::iterators::Helper;
use super::super::prelude::*;
use super::{MAX_BYTES, Refusal, STANDARD_FILES, close, is_temporary, outcome};
use crate::state::OpenFile;

parts! {
    FileId(u32) => File;
}

pub(in crate::script) static FILE: Class = Class {
    name: "file",
    methods: functions! { |game| Always;
        close(file: FileId) => close(game, file).and_then(|done| outcome(game, done))?;
        flush(file: FileId) => open_file(game, file).map(|_| true)?;
        setvbuf(file: FileId, _mode: String, _size: Option<i32>) => open_file(game, file).map(|_| true)?;
        lines(file: FileId) => {
            open_file(game, file)?;
            Helper::NextLine.bound_to(game, file)
        };
        read(file: FileId, formats: Vec<Value>) => read_all(game, file, &formats)?;
        write(file: FileId, texts: Vec<Value>) => write(game, file, &texts).and_then(|done| outcome(game, done))?;
        seek(file: FileId, from: Option<String>, offset: Option<i32>) =>
            seek(game, file, from.as_deref().unwrap_or("cur"), offset.unwrap_or(0)).and_then(|to| outcome(game, to))?;
    },
    ..Class::LASTING
};

/// The file's state, and its bytes.
pub(super) fn open_file(game: &mut Game, id: FileId) -> Result<(&mut OpenFile, &mut Rc<Vec<u8>>)> {
    let files = &mut game.scripts.files;
    let Some(file) = files.open.get_mut(&id.0) else { return fail("attempt to use a closed file") };
    files.uses = files.uses.wrapping_add(1);
    file.last_use = files.uses;
    let contents = files.contents.entry(file.name.clone()).or_default();
    Ok((file, contents))
}

/// What `read` is asked for.
#[derive(Clone, Copy)]
enum Format {
    Line,
    Number,
    Rest,
    Count(usize),
}

impl Format {
    fn of(game: &Game, value: Value) -> Result<Self> {
        match (value.as_number(), game.scripts.lua.heap.bytes_of(value)) {
            (Some(count), _) => Ok(Self::Count(count as usize)),
            (_, Some([b'*', b'l', ..])) => Ok(Self::Line),
            (_, Some([b'*', b'n', ..])) => Ok(Self::Number),
            (_, Some([b'*', b'a', ..])) => Ok(Self::Rest),
            _ => fail("a format is \"*l\", \"*n\", \"*a\" or a count"),
        }
    }

    /// How many of the bytes it takes, and those that it gives, unless they have nothing for it.
    fn take(self, rest: &[u8]) -> Option<(usize, &[u8])> {
        let length = match self {
            Self::Rest => rest.len(),
            _ if rest.is_empty() => return None,
            Self::Count(count) => count.min(rest.len()),
            Self::Line => {
                let line = rest.split_inclusive(|&byte| byte == b'\n').next()?;
                return Some((line.len(), line.strip_suffix(b"\n").unwrap_or(line)));
            }
            Self::Number => {
                let text = rest.trim_ascii_start();
                let sign = usize::from(matches!(text, [b'-' | b'+', ..]));
                let length =
                    sign + text[sign..].iter().take_while(|it| it.is_ascii_digit()).count();
                return (length > sign)
                    .then(|| (rest.len() - text.len() + length, &text[..length]));
            }
        };
        Some((length, &rest[..length]))
    }
}

fn read_one(game: &mut Game, id: FileId, format: Format) -> Result<Value> {
    let (file, contents) = open_file(game, id)?;
    let (contents, start) = (contents.clone(), file.position);
    let rest = contents.get(start..).filter(|_| file.reads);
    let Some((length, bytes)) = format.take(rest.unwrap_or_default()) else {
        game.scripts.lua.heap.count_bytes(contents.len().saturating_sub(start));
        return Ok(Value::NIL);
    };
    file.position += length;
    game.scripts.lua.heap.count_bytes(length);
    let text = game.scripts.lua.heap.string(bytes);
    Ok(if matches!(format, Format::Number) {
        game.scripts.lua.to_number(text).map(Value::from).into()
    } else {
        text
    })
}

/// It stops at the first format that finds nothing.
fn read_all(game: &mut Game, id: FileId, formats: &[Value]) -> Result<Vec<Value>> {
    if !open_file(game, id)?.0.reads {
        return outcome::<Value>(game, Err(Refusal::WRONG_MODE));
    }
    if formats.is_empty() {
        return Ok(vec![next_line(game, id)?]);
    }
    let mut results = Vec::new();
    for &format in formats {
        if results.push_mut(read_one(game, id, Format::of(game, format)?)?).is_nil() {
            break;
        }
    }
    Ok(results)
}

pub(in crate::script) fn next_line(game: &mut Game, id: FileId) -> Result<Value> {
    read_one(game, id, Format::Line)
}

fn write(
    game: &mut Game,
    id: FileId,
    texts: &[Value],
) -> Result<std::result::Result<bool, Refusal>> {
    for &text in texts {
        let Some(bytes) = game.scripts.lua.text_of(text).map(|text| text.to_vec()) else {
            return fail(format!("string expected, got {}", text.type_name()));
        };
        game.scripts.lua.heap.count_bytes(bytes.len());
        if !open_file(game, id)?.0.writes {
            return Ok(Err(Refusal::WRONG_MODE));
        } else if id.0 < STANDARD_FILES.len() as u32 {
            console::tell(game, bytes.trim_ascii_end());
        } else {
            put(game, id, &bytes)?;
        }
    }
    Ok(Ok(true))
}

fn put(game: &mut Game, id: FileId, bytes: &[u8]) -> Result<()> {
    let room = MAX_BYTES.saturating_sub(game.scripts.files.bytes());
    let (file, contents) = open_file(game, id)?;
    let start = if file.appends { contents.len() } else { file.position };
    let end = start + bytes.len();
    if end > contents.len() + room {
        return fail(format!("the files of one game can hold {} MiB in all", MAX_BYTES >> 20));
    }
    let contents = Rc::make_mut(contents);
    let growth = end.saturating_sub(contents.len());
    contents.resize(contents.len() + growth, 0);
    contents[start..end].copy_from_slice(bytes);
    file.position = end;
    let name = Some(file.name.clone()).filter(|name| !is_temporary(name));
    game.scratch.files_written.extend(name);
    game.scripts.lua.heap.count_bytes(growth);
    Ok(())
}

fn seek(
    game: &mut Game,
    id: FileId,
    from: &str,
    offset: i32,
) -> Result<std::result::Result<usize, Refusal>> {
    let (file, contents) = open_file(game, id)?;
    let origin = match from {
        "set" => 0,
        "cur" => file.position,
        "end" => contents.len(),
        _ => return fail(format!("invalid option '{from}'")),
    };
    let goal = origin.checked_add_signed(offset as isize).filter(|&goal| goal <= i32::MAX as usize);
    Ok(goal.inspect(|&goal| file.position = goal).ok_or(Refusal::INVALID))
}
