//! Walls and flats as shaders read them.

use bitflags::bitflags;
use bytemuck::{Pod, Zeroable};
use engine_core::graphics::{Blend, BlendMode, TextureId};
use engine_core::render::surfaces::{Edge, Facing, Flat, Wall, WallBand};
use engine_core::render::{Falloff, Field, Scene, Shade};
use glam::{DVec2, DVec3, Vec2, Vec3};

use crate::art::Art;

/// How a surface is coloured.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct Style(u32);

bitflags! {
    impl Style: u32 {
        /// It is one unlit colour, or a portal's mark, from either side.
        const PLAIN = 1;
        /// Holes in its texture are left out.
        const MASKED = 1 << 1;
        /// It is a layer over the backdrop.
        const BLENDED = 1 << 2;
        /// It lights its background again.
        const FOG = 1 << 3;
        /// It is textured as flats are, with the horizon on a whole row.
        const FLAT = 1 << 4;
        /// Its light falls off in steps.
        const STEPPED = 1 << 5;
        /// Its ripples displace its background.
        const REFRACTS = 1 << 6;
    }
}

impl Style {
    /// The top byte has the blend's level and mode, for drawing in true colour.
    pub fn of(blend: Blend) -> Self {
        let flags = match blend {
            Blend::OPAQUE => Self::empty(),
            Blend { mode: BlendMode::Fog, .. } => Self::BLENDED | Self::FOG,
            _ => Self::BLENDED,
        };
        Self(flags.0 | u32::from(blend.level) << 28 | (blend.mode as u32) << 24)
    }
}

/// A plane with its texture and light.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Surface {
    /// A point on the plane. Counting from somewhere near keeps single precision enough.
    origin: Vec3,
    style: Style,
    /// It points to the side from which the surface is seen. A flat's has a z of one or minus one.
    normal: Vec3,
    /// Its place among the art's textures, or the colour of a plain surface.
    texture: u32,
    /// The texel column and row: the change along x, y and z, then the value at the origin.
    u: [f32; 4],
    v: [f32; 4],
    /// The shift in texels for each unit of wave, seen looking east. Zero if it lies still.
    ripple: Vec2,
    /// The range of the bands that light its upper parts.
    bands: [u32; 2],
    /// The light below those, from [`Art::shade`].
    shade: u32,
    /// The reach of a smooth falloff.
    reach: f32,
    blend_table: u32,
    /// Its baked light: see [`chart_number`](super::chart_number).
    chart: u32,
}

/// A stripe of light on a wall.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Band {
    /// The plane at which it ends: its rise east and north, and its height at the map's origin.
    slope: Vec2,
    base: f32,
    shade: u32,
}

impl Band {
    pub fn new(art: &mut Art, scene: &Scene, ends: [DVec2; 2], band: &WallBand) -> Self {
        let Field { slope, base } = along_side(ends, band.bottom);
        let shade = art.shade(scene, band.shade);
        Self { slope: slope.truncate().as_vec2(), base: base as f32, shade }
    }
}

impl Surface {
    pub fn plain(colour: u32) -> Self {
        Self { style: Style::PLAIN, texture: colour, ..Self::default() }
    }

    /// A wall in `shade`, but for the stripes in `bands`.
    pub fn wall(
        art: &mut Art,
        scene: &Scene,
        ends: [DVec2; 2],
        wall: &Wall,
        shade: Shade,
        bands: [u32; 2],
    ) -> Self {
        let origin = ends[0].extend(0.0).as_vec3();
        let mut v = along_side(ends, wall.mapping.v);
        v.slope.z = -wall.mapping.v_scale;
        let mut surface = Self {
            origin,
            normal: (ends[0] - ends[1]).perp().extend(0.0).as_vec3(),
            u: counted_from(origin, along_side(ends, wall.mapping.u)),
            v: counted_from(origin, v),
            bands,
            ..Self::default()
        };
        surface.style.set(Style::MASKED, wall.masked);
        surface.textured(art, scene, wall.texture, wall.blend).lit(art, scene, shade, wall.falloff)
    }

    /// The plane of `flat`, which is drawn around `place`, in one colour.
    pub fn plain_flat(flat: &Flat, place: Vec2, colour: u32) -> Self {
        let upwards = flat.height.clearance().slope.as_vec3();
        Self {
            origin: place.extend(flat.height.at(place.as_dvec2()) as f32),
            normal: if flat.facing == Facing::Up { upwards } else { -upwards },
            ..Self::plain(colour)
        }
    }

    pub fn flat(
        art: &mut Art,
        scene: &Scene,
        flat: &Flat,
        place: Vec2,
        texture: TextureId,
    ) -> Self {
        let plane = Self::plain_flat(flat, place, 0);
        let [u, v] = flat.texel_fields().map(|field| counted_from(plane.origin, field));
        let ripple = flat.ripple.map(|ripple| ripple.direction_looking(DVec2::X).as_vec2());
        let mut style = Style::FLAT;
        style.set(Style::MASKED, flat.masked);
        style.set(Style::REFRACTS, ripple.is_some() && !flat.masked);
        Self { u, v, style, ripple: ripple.unwrap_or_default(), ..plane }
            .textured(art, scene, texture, flat.blend)
            .lit(art, scene, flat.shade, flat.falloff())
    }

    pub fn charted(self, chart: u32) -> Self {
        Self { chart, ..self }
    }

    fn textured(self, art: &mut Art, scene: &Scene, texture: TextureId, blend: Blend) -> Self {
        let mut style = self.style | Style::of(blend);
        style.set(Style::MASKED, style.contains(Style::MASKED) && !style.contains(Style::FOG));
        let blend_table = art.blend_table(scene.colours(), blend);
        Self { style, texture: art.animation(scene, texture), blend_table, ..self }
    }

    fn lit(self, art: &mut Art, scene: &Scene, shade: Shade, falloff: Falloff) -> Self {
        let shade = art.shade(scene, shade);
        match falloff {
            Falloff::Smooth { reach } => Self { shade, reach, ..self },
            _ => Self { shade, style: self.style | Style::STEPPED, ..self },
        }
    }
}

/// The field that has the values of `edge` along the side, at any height.
fn along_side([left, right]: [DVec2; 2], edge: Edge) -> Field {
    let slope = (right - left) * ((edge.right - edge.left) / left.distance_squared(right));
    Field { slope: DVec3::from((slope, 0.0)), base: edge.left - slope.dot(left) }
}

fn counted_from(origin: Vec3, field: Field) -> [f32; 4] {
    field.slope.extend(field.at(origin.as_dvec3())).as_vec4().to_array()
}
