//! The shaders' source, with the constants that they share with Rust.

use bitflags::{Flags, bitflags};
use engine_core::graphics::HOLE;
use engine_core::render::{Falloff, Outlook, Ripple, Sky, TEXEL_BIAS};
use wgpu::Features;

use crate::art::{ART_WIDTH, UNCHANGED};
use crate::baked::{MAX_GLOWS, RIBBON_WIDTH};
use crate::lightmap::layout::TILE_CELLS;
use crate::lightmap::survey::{FADE_ROWS, LEAST_BRIGHTNESS, USUAL_BOOST};
use crate::mesh::BORROWED;
use crate::mesh::{Shape, Style};
use crate::portals::SKY_MARK;
use crate::shadow::{ATLAS_SIDE, CELL_MARGIN, CELL_SIDE};
use crate::tilt::BINS;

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

const BAKED_FILES: [&str; 5] = [
    include_str!("../shaders/baked/bindings.wgsl"),
    include_str!("../shaders/baked/grids.wgsl"),
    include_str!("../shaders/baked/shadow.wgsl"),
    include_str!("../shaders/baked/colour.wgsl"),
    include_str!("../shaders/baked/passes.wgsl"),
];

/// The two lightings, each of which has shaders of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Classic,
    Baked,
}

impl Look {
    /// The format of backdrops and finished views.
    pub fn format(self) -> wgpu::TextureFormat {
        match self {
            Self::Classic => wgpu::TextureFormat::R16Uint,
            Self::Baked => wgpu::TextureFormat::R32Uint,
        }
    }
}

bitflags! {
    /// Some of the variables in `bindings.wgsl`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Bindings: u64 {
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
        const AMBIENCE = 1 << 22;
        const CHARTS = 1 << 23;
        const TILES = 1 << 24;
        const LUXELS = 1 << 25;
        const MATERIALS = 1 << 26;
        const TEXELS = 1 << 27;
        const SHADOWS = 1 << 28;
        const SHIELDS = 1 << 29;
        const SILHOUETTES = 1 << 30;
        const SILHOUETTE_SAMPLER = 1 << 31;
        const REDRAWN = 1 << 32;
    }
}

impl Bindings {
    /// The binding number of a single variable.
    pub fn number(self) -> u32 {
        self.bits().trailing_zeros()
    }
}

pub fn source(features: Features, look: Look) -> String {
    let integers = [
        ("ART_WIDTH", ART_WIDTH as u32),
        ("BINS", BINS as u32),
        ("BORROWED", BORROWED),
        ("MAX_GLOWS", MAX_GLOWS as u32),
        ("RIBBON_WIDTH", RIBBON_WIDTH as u32),
        ("CULL_GROUP_SIZE", CULL_GROUP_SIZE),
        ("HOLE", HOLE.into()),
        ("REFRACTIONS", REFRACTIONS),
        ("SLICES", Outlook::SLICES as u32),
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
        ("SKY_TEXELS_PER_TURN", Sky::TEXELS_PER_TURN as f32),
        ("TILE_CELLS", TILE_CELLS as f32),
        ("USUAL_BOOST", USUAL_BOOST),
        ("FADE_ROWS", FADE_ROWS),
        ("LEAST_BRIGHTNESS", LEAST_BRIGHTNESS),
        ("ATLAS_SIDE", ATLAS_SIDE as f32),
        ("CELL_SIDE", CELL_SIDE as f32),
        ("CELL_MARGIN", CELL_MARGIN as f32),
    ];
    let bindings = Bindings::all().iter_names().map(|(name, binding)| (name, binding.number()));
    let integers =
        integers.into_iter().chain(bindings).chain(bits::<Shape>()).chain(bits::<Style>());
    let integers = integers.map(|(name, value)| format!("const {name} = {value}u;\n"));
    let floats = floats.map(|(name, value)| format!("const {name} = {value:?};\n"));
    let baked = look == Look::Baked;
    let files =
        FILES.into_iter().chain(BAKED_FILES.into_iter().filter(|_| baked)).map(String::from);
    let constants = integers.chain(floats).chain([format!("const BAKED = {baked};\n")]);
    let source: String = constants.chain(files).collect();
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
    use crate::baked::{Ambience, ChartRecord, TileRecord};
    use crate::cutouts::Cutout;
    use crate::mesh::{Band, Piece, Surface};
    use crate::passes::targets::LAYER_BYTES;
    use crate::plan::SkyColumn;
    use crate::shadow::{ShadowRecord, Shield, Silhouette};

    fn module() -> wgpu::naga::Module {
        let source = source(Features::empty(), Look::Baked);
        wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
    }

    #[test]
    fn the_shaders_need_no_optional_feature() {
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        if let Err(error) = validator.validate(&module()) {
            panic!("{}", error.emit_to_string(&source(Features::empty(), Look::Baked)));
        }
    }

    #[test]
    fn records_are_the_same_size_in_both_languages() {
        let module = module();
        for (name, size) in [
            ("Band", size_of::<Band>()),
            ("Ambience", size_of::<Ambience>()),
            ("ChartRecord", size_of::<ChartRecord>()),
            ("TileRecord", size_of::<TileRecord>()),
            ("ShadowRecord", size_of::<ShadowRecord>()),
            ("Shield", size_of::<Shield>()),
            ("Silhouette", size_of::<Silhouette>()),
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
