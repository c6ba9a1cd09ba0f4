//! Every pipeline: its shaders, and how what they return is tested and blended.

use strum::{EnumCount, EnumIter, IntoStaticStr};
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, CompareFunction};

use super::layouts::PassInputs;

/// The two lightings, each of which has shaders of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumIter)]
pub enum Shading {
    Classic,
    Baked,
}

/// A pipeline of either lighting. They are listed in the order in which they tend to be needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumIter, IntoStaticStr)]
pub enum Program {
    Opaque,
    Styled,
    Masked,
    Sky,
    Blank,
    Sprite,
    PlainOverlay,
    Overlay,
    Silhouette,
    Shadow,
    Light,
    PaintedSprite,
    LevelLayer,
    LitLayer,
    SpriteLayer,
    OverlayLayer,
    ShadowLayer,
    LightLayer,
    Sort,
    Resolve,
    Corona,
    OpenPortal,
    Distort,
    Flash,
    Wireframe,
    ShadowLine,
}

/// What a fragment shader's colour does.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// There is none.
    Nothing,
    Picture(Option<BlendState>),
    Silhouettes,
}

/// The depth test, and whether what passes is written.
type Depth = Option<(CompareFunction, bool)>;

#[derive(Clone, Copy)]
pub struct ProgramState {
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub output: Output,
    pub depth: Depth,
    pub inputs: Option<PassInputs>,
}

const NEAREST: Depth = Some((CompareFunction::Greater, true));
const IN_FRONT: Depth = Some((CompareFunction::GreaterEqual, false));
/// Only where the mask of layers has more than the vertex shader's depth.
const WITHIN_MASK: Depth = Some((CompareFunction::Less, false));

const REPLACE: Output = Output::Picture(None);
const PREMULTIPLIED: Output = Output::Picture(Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING));
const DARKEST: Output = {
    let (src_factor, dst_factor) = (BlendFactor::One, BlendFactor::One);
    let least = BlendComponent { src_factor, dst_factor, operation: BlendOperation::Min };
    Output::Picture(Some(BlendState { color: least, alpha: least }))
};

impl Program {
    /// Its state, unless that lighting has no use for it.
    pub fn state(self, shading: Shading) -> Option<ProgramState> {
        use PassInputs::{Backdrop, Lists, SolidDepth, SortedLists};

        let is_baked = shading == Shading::Baked;
        let new = |vertex, fragment, output, depth, inputs| {
            Some(ProgramState { vertex, fragment, output, depth, inputs })
        };
        let solid = |vertex, fragment| new(vertex, fragment, REPLACE, NEAREST, None);
        let layer = |vertex, fragment| new(vertex, fragment, Output::Nothing, NEAREST, Some(Lists));
        let effect = |fragment| new("screen_vertex", fragment, REPLACE, None, Some(Backdrop));
        let corona = |vertex| new(vertex, "corona", PREMULTIPLIED, None, Some(SolidDepth));
        let painted = if is_baked { PREMULTIPLIED } else { REPLACE };
        match self {
            Self::Opaque => solid("level_vertex", "level_opaque"),
            Self::Masked => solid("level_vertex", "level_masked"),
            Self::Sky => solid("sky_vertex", "sky"),
            Self::Blank => solid("plain_vertex", "blank"),
            Self::Wireframe => solid("plain_vertex", "wireframe"),
            Self::Sprite => solid("sprite_vertex", "sprite"),
            Self::OpenPortal => {
                let always = Some((CompareFunction::Always, true));
                new("plain_vertex", "open_portal", REPLACE, always, Some(SolidDepth))
            }
            Self::LevelLayer => layer("level_vertex", "level_layer"),
            Self::SpriteLayer => layer("sprite_vertex", "sprite_layer"),
            Self::OverlayLayer => layer("sprite_vertex", "overlay_layer"),
            Self::Sort => new("sort_vertex", "sort", Output::Nothing, WITHIN_MASK, Some(Lists)),
            Self::Resolve => {
                new("screen_vertex", "resolve", REPLACE, WITHIN_MASK, Some(SortedLists))
            }
            Self::Distort => effect("distort"),
            Self::Flash => effect("flash"),
            Self::PlainOverlay => new("plain_overlay_vertex", "plain_overlay", painted, None, None),
            Self::Overlay => new("sprite_vertex", "overlay", painted, None, None),
            _ if !is_baked => None,
            Self::Styled => solid("level_vertex", "level_styled"),
            Self::LitLayer => layer("level_vertex", "lit_layer"),
            Self::PaintedSprite => new("sprite_vertex", "sprite", PREMULTIPLIED, IN_FRONT, None),
            Self::Silhouette => {
                new("silhouette_vertex", "silhouette", Output::Silhouettes, None, None)
            }
            Self::Shadow => new("decal_vertex", "shadow", DARKEST, IN_FRONT, None),
            Self::Light => new("decal_vertex", "light", PREMULTIPLIED, IN_FRONT, None),
            Self::ShadowLayer => layer("decal_vertex", "shadow_layer"),
            Self::LightLayer => layer("decal_vertex", "light_layer"),
            Self::Corona => corona("corona_vertex"),
            Self::ShadowLine => corona("shadow_line_vertex"),
        }
    }
}
