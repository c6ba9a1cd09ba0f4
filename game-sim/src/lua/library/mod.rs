//! The standard library. Nothing in it reaches files, processes or bytecode.

mod arguments;
mod base;
mod coroutines;
mod format;
mod matcher;
mod patterns;
mod sort;
mod strings;
mod tables;

use self::Function::{Calling, Plain};
use super::error::Result;
use super::heap::Heap;
use super::value::{Native, TableId, Value, Values};
use super::{Host, Lua};

#[derive(Clone, Copy)]
enum Function {
    Plain(fn(&mut Lua) -> Result<Values>),
    /// One that may call scripts or the host.
    Calling(fn(&mut dyn Host) -> Result<Values>),
}

/// A name in brackets is no global. Such a function is handed out by another.
const FUNCTIONS: &[(&str, Function)] = &[
    ("next", Plain(base::next)),
    ("(ipairs)", Plain(base::next_element)),
    ("(gmatch)", Plain(patterns::next_match)),
    ("(wrap)", Calling(coroutines::resume_wrapped)),
    ("(+)", Calling(strings::add)),
    ("assert", Plain(base::assert)),
    ("collectgarbage", Calling(base::collect_garbage)),
    ("error", Plain(base::error)),
    ("gcinfo", Plain(base::kilobytes)),
    ("getfenv", Plain(base::get_environment)),
    ("getmetatable", Plain(base::get_metatable)),
    ("ipairs", Plain(base::ipairs)),
    ("newproxy", Plain(base::new_proxy)),
    ("pairs", Plain(base::pairs)),
    ("pcall", Calling(base::pcall)),
    ("print", Calling(base::print)),
    ("rawequal", Plain(base::raw_equal)),
    ("rawget", Plain(base::raw_get)),
    ("rawset", Plain(base::raw_set)),
    ("select", Plain(base::select)),
    ("setfenv", Plain(base::set_environment)),
    ("setmetatable", Plain(base::set_metatable)),
    ("tonumber", Plain(base::to_number)),
    ("tostring", Calling(base::to_string)),
    ("type", Plain(base::type_name)),
    ("unpack", Plain(tables::unpack)),
    ("xpcall", Calling(base::xpcall)),
    ("coroutine.create", Plain(coroutines::create)),
    ("coroutine.resume", Calling(coroutines::resume)),
    ("coroutine.running", Plain(coroutines::running)),
    ("coroutine.status", Plain(coroutines::status)),
    ("coroutine.wrap", Plain(coroutines::wrap)),
    ("coroutine.yield", Plain(coroutines::suspend)),
    ("string.byte", Plain(strings::byte)),
    ("string.char", Plain(strings::char)),
    ("string.find", Plain(patterns::find)),
    ("string.format", Plain(format::format)),
    ("string.gfind", Plain(patterns::gmatch)),
    ("string.gmatch", Plain(patterns::gmatch)),
    ("string.gsub", Calling(patterns::gsub)),
    ("string.len", Plain(strings::len)),
    ("string.lower", Plain(strings::lower)),
    ("string.match", Plain(patterns::first_match)),
    ("string.rep", Plain(strings::rep)),
    ("string.reverse", Plain(strings::reverse)),
    ("string.sub", Plain(strings::sub)),
    ("string.upper", Plain(strings::upper)),
    ("table.concat", Plain(tables::concat)),
    ("table.foreach", Calling(tables::for_each)),
    ("table.foreachi", Calling(tables::for_each_element)),
    ("table.getn", Plain(tables::length)),
    ("table.insert", Plain(tables::insert)),
    ("table.maxn", Plain(tables::greatest_key)),
    ("table.remove", Plain(tables::remove)),
    ("table.sort", Calling(sort::sort)),
];

const NEXT: Native = Native::Library(0);
const NEXT_ELEMENT: Native = Native::Library(1);
const NEXT_MATCH: Native = Native::Library(2);
const RESUME_WRAPPED: Native = Native::Library(3);
const ADD_STRINGS: Native = Native::Library(4);

pub(super) fn install(Lua { heap, globals, string_metatable, .. }: &mut Lua) {
    heap.set_field(*globals, "_G", *globals);
    let version = heap.name("Lua 5.1");
    heap.set_field(*globals, "_VERSION", version);
    for (number, (path, _)) in (0..).zip(FUNCTIONS).filter(|(_, it)| !it.0.starts_with('(')) {
        let (table, name) = match path.split_once('.') {
            Some((library, name)) => (heap.inner_table(*globals, library), name),
            None => (*globals, *path),
        };
        heap.set_field(table, name, Native::Library(number));
    }
    let methods = heap.inner_table(*globals, "string");
    heap.set_field(*string_metatable, "__index", methods);
    heap.set_field(*string_metatable, "__add", ADD_STRINGS);
}

#[inline]
pub(super) fn call(host: &mut dyn Host, number: u32) -> Result<Values> {
    match FUNCTIONS[number as usize].1 {
        Plain(function) => function(host.lua()),
        Calling(function) => function(host),
    }
}

/// The key and value that the iterator of `pairs` or `ipairs` gives, without a call. They are nil
/// at the end. There are none for any other `iterator`, or if it would fail.
#[inline]
pub(super) fn iterate(
    heap: &mut Heap,
    iterator: Value,
    table: TableId,
    key: Value,
) -> Option<(Value, Value)> {
    if iterator == NEXT.into() {
        let (entry, passed) = heap.search(table).next(key)?;
        heap.count_bytes(passed * size_of::<Value>());
        return Some(entry.unwrap_or_default());
    }
    let key = Value::from(key.as_number()?.wrapping_add(1));
    let entry = Some((key, heap[table].get(key))).filter(|(_, value)| !value.is_nil());
    (iterator == NEXT_ELEMENT.into()).then_some(entry.unwrap_or_default())
}

/// A single result.
#[inline]
fn one(value: impl Into<Value>) -> Result<Values> {
    Ok(Values::from_buf_and_len([value.into(); 4], 1))
}
