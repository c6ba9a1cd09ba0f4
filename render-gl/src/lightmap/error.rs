//! What can go wrong with lights and lightmaps.

use engine_core::lit2::EntityError;

/// A map is refused if the scales that it asks for need more luxels than this.
pub const MAX_LUXELS: usize = 64_000_000;

/// Why a map could not be baked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// A file of entities is malformed.
    #[error("{file}: {fault}")]
    Syntax {
        /// The name of the file.
        file: String,
        /// What is wrong, and where.
        fault: EntityError,
    },
    /// A key has a value that cannot be used.
    #[error("{place}: `{key}` is {value:?}, but must be {expected}")]
    BadValue {
        /// The entity or thing.
        place: String,
        /// The key.
        key: &'static str,
        /// What it says.
        value: String,
        /// What it may say.
        expected: String,
    },
    /// A light makes no sense as a whole.
    #[error("{place}: {problem}")]
    BadLight {
        /// The entity or thing.
        place: String,
        /// What is wrong with it.
        problem: String,
    },
    /// The lightmap would be too big.
    #[error(
        "the lightmap would have {luxels} luxels or more, and the limit is {MAX_LUXELS}: \
         raise the lightmap scale"
    )]
    TooFine {
        /// The least that it would need.
        luxels: usize,
    },
    /// The caller stopped the bake.
    #[error("the bake was stopped")]
    Stopped,
}

/// Why a lightmap cannot be used with a map. The cure is always to bake it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stale {
    /// It has this many surfaces, and the map has not.
    #[error("its {0} surfaces are not those of the map")]
    SurfaceCount(usize),
    /// This surface has another size in the map.
    #[error("its surface {0} is not the size of the map's")]
    Extents(usize),
    /// The map's geometry or sector light has changed.
    #[error("the map's shape or sector light has changed since it was baked")]
    Shape,
    /// The map's lights have changed.
    #[error("the map's lights have changed since it was baked")]
    Lights,
    /// The things of this editor number, whose shadows or lights are baked in, have changed.
    #[error("the map's things of type {0} have changed since it was baked")]
    Things(u16),
}
