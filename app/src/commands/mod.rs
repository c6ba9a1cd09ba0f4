//! The commands that need no window.

mod bench;
mod check;
mod compare;
mod run;
mod shot;
mod still;

pub use bench::Bench;
pub use check::Check;
pub use compare::Compare;
pub use run::Run;
pub use shot::Shot;
