//! The commands that need no window.

mod bake;
mod bench;
mod check;
mod compare;
mod lit2;
mod lua_defs;
mod map;
mod playback;
mod run;
mod shot;
mod viewer;

pub use bake::Bake;
pub use bench::{Bench, bench};
pub use check::Check;
pub use compare::Compare;
pub use lit2::Describe;
pub use lua_defs::LuaDefs;
pub use map::Map;
pub use run::Run;
pub use shot::Shot;
