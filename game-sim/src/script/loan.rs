//! Lends the game to the functions that Lua calls.
//!
//! A hook has `&mut Game`, calls Lua, and Lua calls a binding, which needs it again and may call
//! further hooks. The loan carries the borrow across Lua's frames, one user at a time.

#![allow(unsafe_code, reason = "a borrow cannot otherwise pass through C")]

use std::cell::Cell;
use std::ptr::NonNull;

use crate::Game;

#[derive(Default)]
pub(super) struct Loan(Cell<Option<NonNull<Game>>>);

/// Puts back what the loan held before, even on a panic.
struct Restore<'a>(&'a Loan, Option<NonNull<Game>>);

impl Drop for Restore<'_> {
    fn drop(&mut self) {
        self.0.0.set(self.1);
    }
}

impl Loan {
    /// Makes `game` available while `call` runs.
    #[inline]
    pub fn lend<R>(&self, game: &mut Game, call: impl FnOnce() -> R) -> R {
        let _restore = Restore(self, self.0.replace(Some(game.into())));
        call()
    }

    /// Uses the game, unless it is not lent or is in use.
    #[inline]
    pub fn borrow<R>(&self, call: impl FnOnce(&mut Game) -> R) -> Option<R> {
        let restore = Restore(self, self.0.take());
        // SAFETY: the pointer is only stored while `lend` holds the exclusive borrow that it came
        // from, and it has been taken out of the cell, so nothing else can reach it meanwhile.
        restore.1.map(|mut game| call(unsafe { game.as_mut() }))
    }
}
