//! What the engine's side of a call works on, and how it fails.

use std::ops::{Deref, DerefMut};

use mlua::Result;

use super::runtime::Runtime;
use crate::Game;

/// What a binding works on. It dereferences to the game.
pub(super) struct Context<'a> {
    pub game: &'a mut Game,
    pub runtime: &'a Runtime,
}

impl Deref for Context<'_> {
    type Target = Game;

    fn deref(&self) -> &Game {
        self.game
    }
}

impl DerefMut for Context<'_> {
    fn deref_mut(&mut self) -> &mut Game {
        self.game
    }
}

pub(super) fn fail<T>(message: impl Into<String>) -> Result<T> {
    Err(mlua::Error::RuntimeError(message.into()))
}
