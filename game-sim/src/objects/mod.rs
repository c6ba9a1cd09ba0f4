//! The life of an object: spawning, states, meetings, damage and removal.

mod attacks;
mod damage;
mod meeting;
mod patterns;
mod roles;
mod spawn;
mod springs;
mod states;
mod things;
mod touch;
mod vertical;

pub(crate) use attacks::MELEE_RANGE;
pub(crate) use spawn::Height;
pub(crate) use states::Chain;
