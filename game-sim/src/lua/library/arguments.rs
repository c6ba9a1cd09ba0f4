//! Reading and checking a library function's arguments, which count from 0 here.

use std::rc::Rc;

use super::FUNCTIONS;
use crate::lua::Lua;
use crate::lua::error::{Result, fail};
use crate::lua::heap::Body;
use crate::lua::value::{Native, TableId, Value};

/// The most results that a library function gives.
const MAX_RESULTS: i64 = 8000;

impl Lua {
    /// It is nil if it is missing.
    #[inline]
    pub(super) fn argument(&self, index: usize) -> Value {
        self.arguments().get(index).copied().into()
    }

    /// It may be nil, but not missing.
    pub(super) fn any_argument(&self, index: usize) -> Result<Value> {
        let given = self.arguments().get(index).copied();
        given.map_or_else(|| self.bad_argument(index, "value expected"), Ok)
    }

    #[inline]
    pub(super) fn table_argument(&self, index: usize) -> Result<TableId> {
        self.argument(index).as_table().map_or_else(|| self.wrong_type(index, "table"), Ok)
    }

    pub(super) fn function_argument(&self, index: usize) -> Result<Value> {
        let value = self.argument(index);
        if value.is_function() { Ok(value) } else { self.wrong_type(index, "function") }
    }

    #[inline]
    pub(super) fn number_argument(&self, index: usize) -> Result<i32> {
        self.to_number(self.argument(index)).map_or_else(|| self.wrong_type(index, "number"), Ok)
    }

    #[inline]
    pub(super) fn number_argument_or(&self, index: usize, default: i32) -> Result<i32> {
        if self.argument(index).is_nil() { Ok(default) } else { self.number_argument(index) }
    }

    /// A string, or a number spelt out.
    pub(super) fn text_argument(&self, index: usize) -> Result<Rc<[u8]>> {
        let value = self.argument(index);
        let shared = value.as_string().map(|id| self.heap.strings.shared(id));
        let text = shared.or_else(|| self.text_of(value).map(Rc::from));
        text.map_or_else(|| self.wrong_type(index, "string"), Ok)
    }

    #[cold]
    fn wrong_type<T>(&self, index: usize, expected: &str) -> Result<T> {
        let found = self.arguments().get(index).map_or("no value", |value| value.type_name());
        self.bad_argument(index, &format!("{expected} expected, got {found}"))
    }

    #[cold]
    pub(super) fn bad_argument<T>(&self, index: usize, why: &str) -> Result<T> {
        let path = match self.body_of(self.stack.frame().function) {
            Some(Body::Native(Native::Library(number))) => FUNCTIONS[number as usize].0,
            _ => "?",
        };
        let name = path.rsplit('.').next().unwrap_or(path).trim_matches(['(', ')']);
        fail(format!("bad argument #{} to '{name}' ({why})", index + 1))
    }
}

/// Refuses to give a result for each of the numbers from `first` to `last`, if they are too many.
pub(super) fn allow_results(first: i64, last: i64) -> Result<()> {
    if last - first < MAX_RESULTS {
        return Ok(());
    }
    fail(format!("too many results: the most is {MAX_RESULTS}"))
}
