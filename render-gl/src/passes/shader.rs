//! The shaders' source, with the constants that they share with Rust.

use bitflags::Flags;
use engine_core::graphics::HOLE;
use engine_core::lit2::NO_STYLE;
use engine_core::render::{Falloff, Ripple, Sky, TEXEL_BIAS};
use wgpu::{Backend, Features};

use super::programs::Shading;
use crate::baked::{
    DECAL_LIFT, GAMUT_STEPS, LAST_STYLE, MAX_LIGHTS, Options, STEADY_STYLE, TABLE_WIDTH,
};
use crate::indexed::IDENTITY_ROW;
use crate::lightmap::BRIGHTEST;
use crate::lightmap::layout::TILE_CELLS;
use crate::lightmap::survey::{FADE_ROWS, LEAST_BRIGHTNESS, USUAL_BOOST};
use crate::mesh::{PrimitiveFlags, SurfaceFlags};
use crate::plan::REFRACTIONS;
use crate::shadow::{CELL_MARGIN, CELL_SIDE, MAX_SHADOWS, SILHOUETTE_ATLAS_SIDE};

/// The depth value of a pixel that is outside a portal's window.
pub const BLOCKED: f32 = 1.0;

/// A module of its own, since it has none of the others' bindings.
pub const PRESENT: &str = include_str!("../shaders/present.wgsl");

/// These call functions that each lighting defines in its own way.
const COMMON: &[&str] = &[
    include_str!("../shaders/bindings.wgsl"),
    include_str!("../shaders/indexed.wgsl"),
    include_str!("../shaders/camera.wgsl"),
    include_str!("../shaders/geometry.wgsl"),
    include_str!("../shaders/sprite.wgsl"),
    include_str!("../shaders/layers.wgsl"),
    include_str!("../shaders/post.wgsl"),
];

const CLASSIC: &[&str] = &[
    include_str!("../shaders/classic/level.wgsl"),
    include_str!("../shaders/classic/sky.wgsl"),
    include_str!("../shaders/classic/blend.wgsl"),
];

const BAKED: &[&str] = &[
    include_str!("../shaders/baked/bindings.wgsl"),
    include_str!("../shaders/baked/colormap.wgsl"),
    include_str!("../shaders/baked/surface.wgsl"),
    include_str!("../shaders/baked/lightmap.wgsl"),
    include_str!("../shaders/baked/level.wgsl"),
    include_str!("../shaders/baked/blend.wgsl"),
    include_str!("../shaders/baked/decal.wgsl"),
    include_str!("../shaders/baked/silhouette.wgsl"),
    include_str!("../shaders/baked/corona.wgsl"),
];

pub fn source(backend: Backend, features: Features, shading: Shading) -> String {
    let integers = [
        ("HOLE", HOLE.into()),
        ("IDENTITY_ROW", IDENTITY_ROW),
        ("LAST_STYLE", LAST_STYLE as u32),
        ("MAX_LIGHTS", MAX_LIGHTS as u32),
        ("MAX_SHADOWS", MAX_SHADOWS as u32),
        ("NO_STYLE", NO_STYLE.into()),
        ("REFRACTIONS", REFRACTIONS),
        ("ROLL_BITS", engine_core::render::Roll::BITS),
        ("TABLE_WIDTH", TABLE_WIDTH),
    ];
    let floats = [
        ("BLOCKED", BLOCKED),
        ("TEXEL_BIAS", TEXEL_BIAS as f32),
        ("SMOOTH_LIMIT", Falloff::SMOOTH_LIMIT),
        ("STEP_DEPTH", Falloff::STEP_DEPTH),
        ("FIRST_STEP_BOOST", Falloff::FIRST_STEP_BOOST),
        ("WAVE_TURNS_PER_TIC", Ripple::TURNS_PER_TIC as f32),
        ("WAVE_TURNS_PER_UNIT", Ripple::TURNS_PER_UNIT as f32),
        ("WAVE_SIZE", Ripple::SIZE as f32),
        ("WAVE_DAMPING", Ripple::DAMPING as f32),
        ("SKY_TEXELS_PER_TURN", Sky::TEXELS_PER_TURN as f32),
        ("TILE_CELLS", TILE_CELLS as f32),
        ("GAMUT_STEPS", GAMUT_STEPS as f32),
        ("STEADY_STYLE", STEADY_STYLE),
        ("BRIGHTEST_DAYLIGHT", BRIGHTEST * STEADY_STYLE),
        ("DECAL_LIFT", DECAL_LIFT),
        ("USUAL_BOOST", USUAL_BOOST),
        ("FADE_ROWS", FADE_ROWS),
        ("LEAST_BRIGHTNESS", LEAST_BRIGHTNESS),
        ("SILHOUETTE_ATLAS_SIDE", SILHOUETTE_ATLAS_SIDE as f32),
        ("CELL_SIDE", CELL_SIDE as f32),
        ("CELL_MARGIN", CELL_MARGIN as f32),
    ];
    let flags = bits::<SurfaceFlags>().chain(bits::<PrimitiveFlags>()).chain(bits::<Options>());
    let integers = integers.into_iter().chain(flags);
    let integers = integers.map(|(name, value)| format!("const {name} = {value}u;\n"));
    let floats = floats.map(|(name, value)| format!("const {name} = {value:?};\n"));
    let own = if shading == Shading::Baked { BAKED } else { CLASSIC };
    let depth = match backend {
        Backend::Gl => include_str!("../shaders/depth/shader.wgsl"),
        _ => include_str!("../shaders/depth/rasteriser.wgsl"),
    };
    let source =
        String::from_iter(integers.chain(floats)) + depth + &COMMON.concat() + &own.concat();
    if features.contains(Features::SHADER_EARLY_DEPTH_TEST) {
        source
    } else {
        source.replace("@early_depth_test(force)", "")
    }
}

fn bits<F: Flags<Bits = u32>>() -> impl Iterator<Item = (&'static str, u32)> {
    F::FLAGS.iter().map(|flag| (flag.name(), flag.value().bits()))
}

#[cfg(test)]
mod tests;
