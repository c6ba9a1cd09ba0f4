//! Sprites and the overlay as shaders read them, and the way that each is drawn.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use engine_core::graphics::{Blend, BlendMode};
use engine_core::render::{
    Camera, Cutout, Cutouts, Gradient, Ink, Quad, Scene, Sighting, Stencil, TEXEL_BIAS,
};
use glam::{DVec2, Vec2, Vec3};

use super::Sources;
use super::layers::LayerBudget;
use crate::baked::keeps_drop_shadow;
use crate::buffer::SyncedBuffer;
use crate::camera::{Footprint, PitchedCamera};
use crate::geometry::Rect;
use crate::gpu::Gpu;
use crate::indexed::{IDENTITY_ROW, IndexedStore, Picture};
use crate::mesh::{RANKS, SurfaceFlags};
use crate::visibility::Culler;

/// A quad is checked for a tie in depth with this many of those before it.
const NEIGHBOURS: usize = 8;
/// Quads in one plane take ranks up to this. Any more are left to the order of drawing.
const HIGHEST_RANK: f32 = 2.0 * RANKS as f32;

/// A rectangle of a level camera's screen, with a picture somewhere in it.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct SpriteQuad {
    /// The top left corner and the bottom right, in pixels.
    rect: [Vec2; 2],
    inverse_depth: Vec3,
    light_row: u32,
    u: Vec3,
    /// The table row that texels go through before they are lit.
    translation: u32,
    v: Vec3,
    blend_table: u32,
    /// The inverse depth by which it hides and is hidden.
    sort_plane: Vec3,
    /// Of quads in one plane, the highest rank is in front.
    rank: f32,
    picture: Picture,
    flags: SurfaceFlags,
    /// An object's baked light, where 128 is neutral, and then one more than its table's row.
    light: [u8; 4],
    /// How much brighter that light is at the picture's last column, and at its last row.
    light_slope: Vec2,
    padding: Vec2,
}

/// The quads of a view, by the way that they are drawn.
#[derive(Clone, Default)]
pub struct SpriteRanges {
    /// With the depth test, from near to far.
    pub solid: Range<u32>,
    /// By the blending hardware, from far to near.
    pub painted: Range<u32>,
    /// Through the lists of layers.
    pub layered: Range<u32>,
}

/// Quads of the overlay that follow one another, and are painted by one pipeline.
pub struct OverlayRun {
    pub quads: Range<u32>,
    /// Whether each is of one colour, as most of the HUD's are.
    pub is_plain: bool,
}

/// The quads of a frame.
pub struct Sprites {
    pub quads: SyncedBuffer<SpriteQuad>,
    /// How many sprites, splats and columns of weather have been placed.
    pub objects: usize,
    placed: Cutouts,
    /// Those of the view that is being planned, from far to near.
    pending: Vec<SpriteQuad>,
}

impl Sprites {
    pub fn new(gpu: &Gpu) -> Self {
        let quads = SyncedBuffer::storage(gpu, "sprites");
        Self { quads, objects: 0, placed: Cutouts::default(), pending: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.quads.clear();
        self.objects = 0;
    }

    /// Adds what `camera` may see in `rect`. `budget` has the view's other layers.
    pub fn place(
        &mut self,
        sources: &mut Sources,
        camera: &PitchedCamera,
        rect: Rect,
        culler: &Culler,
        budget: &mut LayerBudget,
    ) -> SpriteRanges {
        let Sources { scene, surfaces, .. } = *sources;
        let (widened, is_baked) = (camera.widened(), sources.baked.is_some());
        let in_sight =
            Sighting::in_groups(scene, surfaces, &widened, |it| culler.may_show_group(it))
                .filter(|sighting| culler.may_show_sprite(scene, sighting))
                .inspect(|_| self.objects += 1);
        self.placed.place_with_shadows_if(scene, surfaces, &widened, in_sight, |sprite| {
            !is_baked || keeps_drop_shadow(surfaces, sprite)
        });

        self.pending.clear();
        let offset = (widened.centre - camera.level.centre).as_vec2();
        for cutout in self.placed.iter() {
            let mut quad = SpriteQuad::new(sources.store, scene, &widened, cutout);
            quad.rect = quad.rect.map(|corner| corner - offset);
            quad.rank = quad.rank_over(&self.pending, camera.level.centre.as_vec2());
            let baked = sources.baked.as_mut();
            if let Some(light) = baked.and_then(|it| it.light_on(scene, surfaces, camera, cutout)) {
                let [red, green, blue] = (light.colour * 127.5 + 0.5).as_u8vec3().to_array();
                (quad.light, quad.light_slope) =
                    ([red, green, blue, cutout.light_row + 1], light.slope);
            }
            self.pending.push(quad);
        }

        // In classic lighting, ripples must find what is behind a sprite that stands in front.
        let is_solid = |quad: &SpriteQuad, budget: &LayerBudget| {
            !quad.is_blended() && (is_baked || !budget.is_refracted(quad.level_rect()))
        };
        let solids = self.pending.iter().rev().filter(|quad| is_solid(quad, budget));
        let solid = self.quads.extend(solids.copied());
        self.pending.retain(|quad| !is_solid(quad, budget));

        // Sprites that face the eye cannot cross, so painting them in order is right.
        let can_paint = |cutout: &Cutout| {
            let Gradient { per_x, per_y, .. } = cutout.inverse_depth;
            cutout.blend.is_opaque()
                || (is_premultipliable(cutout.blend) && per_x.abs() + per_y.abs() < 1e-12)
        };
        let rest = self.quads.extend(self.pending.iter().copied());
        if is_baked && budget.is_empty() && self.placed.iter().all(can_paint) {
            return SpriteRanges { solid, painted: rest, layered: 0..0 };
        }
        self.pending.iter().for_each(|quad| budget.add(quad.footprint(camera, rect), false));
        SpriteRanges { solid, painted: 0..0, layered: rest }
    }

    /// Adds the overlay. It is painted as far as the blending hardware can, and the rest is layers.
    pub fn place_overlay(
        &mut self,
        sources: &mut Sources,
        camera: &Camera,
        budget: &mut LayerBudget,
    ) -> (Vec<OverlayRun>, Range<u32>) {
        let (scene, is_baked) = (sources.scene, sources.baked.is_some());
        let can_paint =
            |it: &&Quad| it.blend.is_opaque() || (is_baked && is_premultipliable(it.blend));
        let (first, rest) =
            scene.overlay.split_at(scene.overlay.iter().take_while(can_paint).count());
        let mut add = |quads: &[Quad]| {
            self.quads
                .extend(quads.iter().map(|it| SpriteQuad::flat(sources.store, scene, camera, it)))
        };
        let is_plain = |quad: &Quad| matches!(quad.ink, Ink::Colour(_));
        let runs = first.chunk_by(|a, b| is_plain(a) == is_plain(b));
        let painted =
            runs.map(|run| OverlayRun { quads: add(run), is_plain: is_plain(&run[0]) }).collect();
        let layered = add(rest);
        for rect in self.quads.slice(layered.clone()).iter().map(SpriteQuad::level_rect) {
            budget.add(Footprint::filling(rect), false);
        }
        (painted, layered)
    }

    /// The pixels that a view's quads cover, added up.
    pub fn area(&self, ranges: &SpriteRanges, camera: &PitchedCamera, rect: Rect) -> f32 {
        let SpriteRanges { solid, painted, layered } = ranges.clone();
        let quads = solid.chain(painted).chain(layered).map(|number| &self.quads[number]);
        quads.filter_map(|quad| quad.footprint(camera, rect)).map(|it| it.area).sum()
    }
}

impl SpriteQuad {
    fn new(store: &mut IndexedStore, scene: &Scene, camera: &Camera, cutout: &Cutout) -> Self {
        let Cutout { columns, rows, .. } = cutout;
        Self {
            rect: [[columns.start, rows.start], [columns.end, rows.end]]
                .map(|[x, y]| Vec2::new(x as f32, y as f32)),
            inverse_depth: centred(camera, cutout.inverse_depth),
            u: centred(camera, cutout.u),
            v: centred(camera, cutout.v),
            sort_plane: centred(camera, cutout.precedence),
            light_row: store.light_row(scene, cutout.colormap, cutout.light_row),
            ..Self::textured(store, scene, cutout.stencil, cutout.blend)
        }
    }

    /// A quad of the overlay.
    fn flat(store: &mut IndexedStore, scene: &Scene, camera: &Camera, quad: &Quad) -> Self {
        let mut textured = |stencil| Self::textured(store, scene, stencil, quad.blend);
        let textured = match quad.ink {
            Ink::Colour(colour) => textured(Stencil::Solid(colour)),
            Ink::Patch(patch) => textured(Stencil::Picture(patch, None)),
            Ink::Glyph { rows, colour } => {
                let solid = textured(Stencil::Solid(colour));
                Self { picture: store.glyph(rows), ..solid }
            }
            Ink::Stamp(stamp) => textured(Stencil::Picture(stamp.patch, stamp.remap)),
            Ink::Fade { remap, colour } => {
                let solid = textured(Stencil::Solid(colour));
                Self { blend_table: store.remap_as_blend(scene, remap, colour), ..solid }
            }
            _ => return Self::default(),
        };
        let (corner, size) = (quad.corner.as_dvec2(), quad.size.as_dvec2());
        let (base, step) = texel_mapping(quad, textured.picture);
        let screen = Rect::of(camera.size).max.as_dvec2();
        Self {
            rect: [corner, corner + size].map(|edge| edge.clamp(DVec2::ZERO, screen).as_vec2()),
            inverse_depth: Vec3::Z,
            u: centred(camera, Gradient { per_x: step.x, per_y: 0.0, base: base.x }),
            v: centred(camera, Gradient { per_x: 0.0, per_y: step.y, base: base.y }),
            sort_plane: Vec3::Z,
            light_row: IDENTITY_ROW,
            ..textured
        }
    }

    fn textured(store: &mut IndexedStore, scene: &Scene, stencil: Stencil, blend: Blend) -> Self {
        let (picture, translation) = match stencil {
            Stencil::Picture(patch, recolour) => (
                store.patch(scene, patch),
                recolour.map_or(IDENTITY_ROW, |with| store.remap(scene, with)),
            ),
            Stencil::Silhouette(patch, colour) => {
                (store.patch(scene, patch), store.constant_row(colour))
            }
            Stencil::Solid(colour) => (Picture::DOT, store.constant_row(colour)),
        };
        let blend_table = store.blend_table(scene.colours(), blend);
        Self {
            picture,
            translation,
            blend_table,
            flags: SurfaceFlags::of(blend),
            ..Self::default()
        }
    }

    fn is_blended(&self) -> bool {
        self.flags.contains(SurfaceFlags::BLENDED)
    }

    /// The rank that puts it in front of the level, and of the `earlier` quads that it ties with.
    fn rank_over(&self, earlier: &[Self], centre: Vec2) -> f32 {
        let ray = (self.rect[0].midpoint(self.rect[1]) - centre).extend(1.0);
        let depth = self.sort_plane.dot(ray);
        let ties = earlier.iter().rev().take(NEIGHBOURS).filter(|other| {
            (other.sort_plane.dot(ray) - depth).abs() < 1e-5 * depth
                && self.rect[0].max(other.rect[0]).cmplt(self.rect[1].min(other.rect[1])).all()
        });
        ties.map(|other| other.rank + 1.0).fold(RANKS.into(), f32::max).min(HIGHEST_RANK)
    }

    /// Its pixels, for a camera that is not turned.
    fn level_rect(&self) -> Rect {
        Rect { min: self.rect[0].as_uvec2(), max: self.rect[1].as_uvec2() }
    }

    fn footprint(&self, camera: &PitchedCamera, view: Rect) -> Option<Footprint> {
        if camera.is_level() {
            return Footprint::filling(self.level_rect().intersection(view));
        }
        let [low, high] = self.rect.map(|corner| corner - camera.level.centre.as_vec2());
        let corners = [low, low.with_x(high.x), high, low.with_y(high.y)];
        Footprint::of_quad(corners.map(|corner| camera.project_level_pixel(corner - 0.5)), view)
    }
}

/// The texel at the screen's first pixel for a quad of the overlay, and the texels to the pixel.
fn texel_mapping(quad: &Quad, picture: Picture) -> (DVec2, DVec2) {
    let (mut corner, size) = (quad.corner.as_dvec2(), quad.size.as_dvec2());
    let Ink::Stamp(stamp) = quad.ink else {
        let step = DVec2::from(picture.size.map(f64::from)) / size;
        // Texel edges fall on multiples of one over the size, so half of that clears rounding.
        return (0.5 / size - corner * step - TEXEL_BIAS, step);
    };
    let mut step = stamp.zoom.to_f64().max(DVec2::splat(TEXEL_BIAS)).recip();
    if stamp.is_mirrored {
        (corner.x, step.x) = (corner.x + size.x - 1.0, -step.x);
    }
    (stamp.first.to_f64() - corner * step, step)
}

/// Whether one blend state, with premultiplied colours, gives the right result.
fn is_premultipliable(blend: Blend) -> bool {
    matches!(blend.mode, BlendMode::Translucent | BlendMode::Add)
}

/// A gradient as shaders take it: counted from the camera's centre.
fn centred(camera: &Camera, gradient: Gradient) -> Vec3 {
    let base = gradient.at(camera.centre.x, camera.centre.y);
    Vec3::new(gradient.per_x as f32, gradient.per_y as f32, base as f32)
}
