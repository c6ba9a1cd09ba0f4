//! The rules of the game: physics, the player, objects, specials, SOC and Lua.
//!
//! A [`Game`] is content, which comes from the files, and a state, which a [`Snapshot`] saves whole.
//! A [`Stage`] turns a game into something that a renderer can draw.

// Each module uses only those above it, except through the tables in `game`. A test checks that.
mod lua;

mod content;

mod motion;

mod state;

mod game;

pub mod audio;

mod objects;

mod physics;

mod combat;

mod camera;

mod progress;

mod specials;

pub mod player;

mod actions;

mod behaviours;

pub mod drawing;

pub mod script;

mod tic;

mod campaign;

mod view;

mod history;

mod interface;

pub use content::definitions;
pub use content::demo::Demo;
pub use content::pack;
pub use content::recording::RecordingError;
pub use game::{Event, Game, GameError, Options, Origin, Snapshot};
pub use history::History;
pub use state::{Award, MapProgress, Progress, Record, SavedGame, Visit};
pub use state::{Bonus, Destination, Typewriter};
pub use state::{Buttons, Departure, GamePhase, GameState, Input, LevelResults, Music, Player};
pub use view::{Hitbox, RaceNotice, SphereRace, Stage, Viewpoint, hitboxes};
