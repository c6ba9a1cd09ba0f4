//! The rules of the game: the player, objects and specials.
//!
//! [`Game`] owns the assets and a world, and gives `engine_core`'s tick its behaviour.
//! A [`Stage`] turns a game into something that a renderer can draw.

mod actions;
pub mod definitions;
mod dialect;
mod game;
mod looks;
mod motion;
mod objects;
pub mod player;
pub mod script;
mod soc;
mod specials;
mod stage;

pub use game::{Event, Game, GameError, Music, Options, Origin};
pub use player::{Buttons, Input, Player};
pub use stage::{Stage, Viewpoint};
