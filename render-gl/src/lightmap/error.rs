//! What can go wrong with lights and lightmaps.

use engine_core::lit2::EntityError;

use super::layout::MAX_LUXELS;

/// Why a map could not be baked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum BakeError {
    #[error("{file}: {fault}")]
    Syntax { file: String, fault: EntityError },
    #[error("{place}: `{key}` is {value:?}, but must be {expected}")]
    BadValue { place: String, key: &'static str, value: String, expected: String },
    #[error("{place}: {problem}")]
    BadLight { place: String, problem: String },
    #[error(
        "the lightmap would have {luxels} luxels or more, and the limit is {MAX_LUXELS}: \
         raise the lightmap scale"
    )]
    TooFine { luxels: usize },
    #[error("the bake was stopped")]
    Stopped,
}

/// Why a lightmap cannot be used with a map. The cure is always to bake it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum Stale {
    #[error("its {0} surfaces are not those of the map")]
    SurfaceCount(usize),
    #[error("its surface {0} is not the size of the map's")]
    Extents(usize),
    #[error("the map's shape or sector light has changed since it was baked")]
    Shape,
    #[error("the map's lights have changed since it was baked")]
    Lights,
}
