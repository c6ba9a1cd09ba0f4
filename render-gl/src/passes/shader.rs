//! The shaders' source, with the constants that they share with Rust.

use bitflags::{Flags, bitflags};
use engine_core::graphics::HOLE;
use engine_core::render::{Falloff, Ripple};

use crate::art::{ART_WIDTH, UNCHANGED};
use crate::mesh::{Shape, Style};
use crate::portals::SKY_MARK;

/// The pieces that one group of threads culls.
pub const CULL_GROUP_SIZE: u32 = 64;

const FILES: [&str; 8] = [
    include_str!("../shaders/bindings.wgsl"),
    include_str!("../shaders/camera.wgsl"),
    include_str!("../shaders/art.wgsl"),
    include_str!("../shaders/cull.wgsl"),
    include_str!("../shaders/level.wgsl"),
    include_str!("../shaders/cutout.wgsl"),
    include_str!("../shaders/layers.wgsl"),
    include_str!("../shaders/screen.wgsl"),
];

bitflags! {
    /// Some of the variables in `bindings.wgsl`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Bindings: u32 {
        const VIEW = 1;
        const ART = 1 << 1;
        const TEXTURES = 1 << 2;
        const PIECES = 1 << 3;
        const SURFACES = 1 << 4;
        const BANDS = 1 << 5;
        const CUTOUTS = 1 << 6;
        const SKY_COLUMNS = 1 << 7;
        const ROW_SOURCES = 1 << 8;
        const PALETTE = 1 << 9;
        const DRAWS = 1 << 10;
        const SOLID_INDICES = 1 << 11;
        const BLENDED_INDICES = 1 << 12;
        const FIRST_LAYERS = 1 << 13;
        const LAYERS = 1 << 14;
        const LAYER_COUNT = 1 << 15;
        const BACKDROP = 1 << 16;
        const BACKDROP_DEPTH = 1 << 17;
        const OUTER_BACKDROP = 1 << 18;
        const INNER_VIEWS = 1 << 19;
    }
}

impl Bindings {
    /// The binding number of a single variable.
    pub fn number(self) -> u32 {
        self.bits().trailing_zeros()
    }
}

pub fn source() -> String {
    let integers = [
        ("ART_WIDTH", ART_WIDTH as u32),
        ("CULL_GROUP_SIZE", CULL_GROUP_SIZE),
        ("HOLE", HOLE.into()),
        ("SKY_MARK", SKY_MARK),
        ("UNCHANGED", UNCHANGED),
    ];
    let floats = [
        ("SMOOTH_LIMIT", Falloff::SMOOTH_LIMIT),
        ("STEP_DEPTH", Falloff::STEP_DEPTH),
        ("FIRST_STEP_BOOST", Falloff::FIRST_STEP_BOOST),
        ("WAVE_TURNS_PER_TIC", Ripple::TURNS_PER_TIC as f32),
        ("WAVE_TURNS_PER_UNIT", Ripple::TURNS_PER_UNIT as f32),
        ("WAVE_SIZE", Ripple::SIZE as f32),
        ("WAVE_DAMPING", Ripple::DAMPING as f32),
    ];
    let bindings = Bindings::all().iter_names().map(|(name, binding)| (name, binding.number()));
    let integers = integers.into_iter().chain(bindings).chain(bits::<Shape>()).chain(bits::<Style>());
    let integers = integers.map(|(name, value)| format!("const {name} = {value}u;\n"));
    let floats = floats.map(|(name, value)| format!("const {name} = {value:?};\n"));
    integers.chain(floats).chain(FILES.map(String::from)).collect()
}

fn bits<F: Flags<Bits = u32>>() -> impl Iterator<Item = (&'static str, u32)> {
    F::FLAGS.iter().map(|flag| (flag.name(), flag.value().bits()))
}
