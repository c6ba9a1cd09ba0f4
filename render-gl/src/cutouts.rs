//! Sprites and the overlay as shaders read them.

use bytemuck::{Pod, Zeroable};
use engine_core::graphics::Blend;
use engine_core::render::{self, Camera, Gradient, Ink, Quad, Scene, Stencil, TEXEL_BIAS};
use glam::{DVec2, Vec3};

use crate::art::{Art, Picture, UNCHANGED};
use crate::baked::Baked;
use crate::mesh::Style;

/// A rectangle of the screen with a picture somewhere in it.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Cutout {
    /// The left, top, right and bottom, in pixels.
    rectangle: [f32; 4],
    nearness: Vec3,
    light_row: u32,
    u: Vec3,
    /// The table row that texels go through before they are lit.
    recolouring: u32,
    v: Vec3,
    blend_table: u32,
    precedence: Vec3,
    /// Of cutouts at one depth, the highest rank is in front.
    rank: u32,
    picture: Picture,
    style: Style,
    /// An object's baked light, where 128 is neutral, and then one more than its table's row.
    light: [u8; 4],
}

impl Cutout {
    pub fn new(
        art: &mut Art,
        scene: &Scene,
        camera: &Camera,
        cutout: &render::Cutout,
        rank: u32,
    ) -> Self {
        let render::Cutout { columns, rows, .. } = cutout;
        Self {
            rectangle: [columns.start, rows.start, columns.end, rows.end].map(|edge| edge as f32),
            nearness: centred(camera, cutout.nearness),
            u: centred(camera, cutout.u),
            v: centred(camera, cutout.v),
            precedence: centred(camera, cutout.precedence),
            light_row: art.light_row(scene, cutout.colormap, cutout.light_row),
            rank,
            ..Self::inked(art, scene, cutout.stencil, cutout.blend)
        }
    }

    /// The same cutout in baked lighting. It was placed on a larger screen, whose middle is
    /// `offset` from the real one's.
    pub fn baked(mut self, source: &render::Cutout, baked: &Baked, offset: DVec2) -> Self {
        if let Some(sprite) = source.sprite {
            let [red, green, blue] = (baked.light_on(sprite) * 127.5 + 0.5).as_u8vec3().to_array();
            self.light = [red, green, blue, source.light_row + 1];
        }
        self.rectangle = std::array::from_fn(|edge| self.rectangle[edge] - offset[edge % 2] as f32);
        self
    }

    /// The quad that is painted after `rank` others.
    pub fn of_quad(art: &mut Art, scene: &Scene, camera: &Camera, quad: &Quad, rank: u32) -> Self {
        let mut inked = |stencil| Self::inked(art, scene, stencil, quad.blend);
        let inked = match quad.ink {
            Ink::Colour(colour) => inked(Stencil::Solid(colour)),
            Ink::Patch(patch) => inked(Stencil::Picture(patch, None)),
            Ink::Glyph { rows, colour } => {
                let solid = inked(Stencil::Solid(colour));
                Self { picture: art.glyph(rows), ..solid }
            }
            _ => return Self::default(),
        };
        let (corner, size) = (quad.corner.as_dvec2(), quad.size.as_dvec2());
        let step = DVec2::from(inked.picture.size.map(f64::from)) / size;
        // Texel edges fall on multiples of one over the size, so half of that clears rounding.
        let base = 0.5 / size - corner * step - TEXEL_BIAS;
        let screen = DVec2::new(camera.size.width().into(), camera.size.height().into());
        let [start, end] = [corner, corner + size].map(|edge| edge.clamp(DVec2::ZERO, screen));
        Self {
            rectangle: [start.x, start.y, end.x, end.y].map(|edge| edge as f32),
            nearness: Vec3::Z,
            u: centred(camera, Gradient { per_x: step.x, per_y: 0.0, base: base.x }),
            v: centred(camera, Gradient { per_x: 0.0, per_y: step.y, base: base.y }),
            precedence: Vec3::Z,
            light_row: UNCHANGED,
            rank,
            ..inked
        }
    }

    fn inked(art: &mut Art, scene: &Scene, stencil: Stencil, blend: Blend) -> Self {
        let (picture, recolouring) = match stencil {
            Stencil::Picture(patch, recolour) => (
                art.patch(scene, patch),
                recolour.map_or(UNCHANGED, |with| art.recolouring(scene, with)),
            ),
            Stencil::Silhouette(patch, colour) => (art.patch(scene, patch), art.flood_fill(colour)),
            Stencil::Solid(colour) => (Picture::DOT, art.flood_fill(colour)),
        };
        let blend_table = art.blend_table(scene.colours(), blend);
        Self { picture, recolouring, blend_table, style: Style::of(blend), ..Self::default() }
    }
}

/// A gradient as shaders take it: counted from the camera's centre.
pub fn centred(camera: &Camera, gradient: Gradient) -> Vec3 {
    let base = gradient.at(camera.centre.x, camera.centre.y);
    Vec3::new(gradient.per_x as f32, gradient.per_y as f32, base as f32)
}
