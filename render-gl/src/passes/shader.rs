//! The shaders' source, with the constants that they share with Rust.

use bitflags::{Flags, bitflags};
use engine_core::graphics::HOLE;
use engine_core::render::{Falloff, Ripple, TEXEL_BIAS};
use wgpu::Features;

use crate::art::{ART_WIDTH, UNCHANGED};
use crate::mesh::{Shape, Style};
use crate::portals::SKY_MARK;

/// The pieces that one group of threads culls.
pub const CULL_GROUP_SIZE: u32 = 64;

/// Of the rippling layers over one pixel, this many displace what is behind them.
pub const REFRACTIONS: u32 = 4;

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
        const FIRST_SORTED = 1 << 16;
        const SORTED = 1 << 17;
        const BACKDROP = 1 << 18;
        const BACKDROP_DEPTH = 1 << 19;
        const OUTER_BACKDROP = 1 << 20;
        const INNER_VIEWS = 1 << 21;
    }
}

impl Bindings {
    /// The binding number of a single variable.
    pub fn number(self) -> u32 {
        self.bits().trailing_zeros()
    }
}

pub fn source(features: Features) -> String {
    let integers = [
        ("ART_WIDTH", ART_WIDTH as u32),
        ("CULL_GROUP_SIZE", CULL_GROUP_SIZE),
        ("HOLE", HOLE.into()),
        ("REFRACTIONS", REFRACTIONS),
        ("SKY_MARK", SKY_MARK),
        ("UNCHANGED", UNCHANGED),
    ];
    let floats = [
        ("TEXEL_BIAS", TEXEL_BIAS as f32),
        ("SMOOTH_LIMIT", Falloff::SMOOTH_LIMIT),
        ("STEP_DEPTH", Falloff::STEP_DEPTH),
        ("FIRST_STEP_BOOST", Falloff::FIRST_STEP_BOOST),
        ("WAVE_TURNS_PER_TIC", Ripple::TURNS_PER_TIC as f32),
        ("WAVE_TURNS_PER_UNIT", Ripple::TURNS_PER_UNIT as f32),
        ("WAVE_SIZE", Ripple::SIZE as f32),
        ("WAVE_DAMPING", Ripple::DAMPING as f32),
    ];
    let bindings = Bindings::all().iter_names().map(|(name, binding)| (name, binding.number()));
    let integers =
        integers.into_iter().chain(bindings).chain(bits::<Shape>()).chain(bits::<Style>());
    let integers = integers.map(|(name, value)| format!("const {name} = {value}u;\n"));
    let floats = floats.map(|(name, value)| format!("const {name} = {value:?};\n"));
    let source: String = integers.chain(floats).chain(FILES.map(String::from)).collect();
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
mod tests {
    use wgpu::naga::front::wgsl;
    use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};

    use super::*;
    use crate::art::Picture;
    use crate::cutouts::Cutout;
    use crate::mesh::{Band, Piece, Surface};
    use crate::passes::targets::LAYER_BYTES;
    use crate::plan::SkyColumn;

    fn module() -> wgpu::naga::Module {
        let source = source(Features::empty());
        wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
    }

    #[test]
    fn the_shaders_need_no_optional_feature() {
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        if let Err(error) = validator.validate(&module()) {
            panic!("{}", error.emit_to_string(&source(Features::empty())));
        }
    }

    #[test]
    fn records_are_the_same_size_in_both_languages() {
        let module = module();
        for (name, size) in [
            ("Band", size_of::<Band>()),
            ("Cutout", size_of::<Cutout>()),
            ("Layer", LAYER_BYTES),
            ("Picture", size_of::<Picture>()),
            ("Piece", size_of::<Piece>()),
            ("SkyColumn", size_of::<SkyColumn>()),
            ("Surface", size_of::<Surface>()),
        ] {
            let mut types = module.types.iter().map(|(_, found)| found);
            let twin = types.find(|found| found.name.as_deref() == Some(name)).unwrap();
            assert_eq!(twin.inner.size(module.to_ctx()) as usize, size, "{name}");
        }
    }
}
