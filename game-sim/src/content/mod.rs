//! What the files and the engine define: object types and states, SOC, and SRB2's names.

pub mod definitions;
pub(crate) mod demo;
pub(crate) mod ghost;
pub(crate) mod hooks;
pub mod pack;
pub(crate) mod recording;
pub(crate) mod skins;
pub(crate) mod soc;
pub(crate) mod sound_format;
pub(crate) mod support;
