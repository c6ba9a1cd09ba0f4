//! Walls and flats as shaders read them.

use bitflags::bitflags;
use bytemuck::{Pod, Zeroable};
use engine_core::graphics::{Blend, BlendMode, TextureId};
use engine_core::render::surfaces::{Edge, Facing, Flat, Wall};
use engine_core::render::{Falloff, Field, Scene, Shade};
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3A};

use crate::indexed::IndexedStore;

/// How a surface is coloured.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct SurfaceFlags(u32);

bitflags! {
    impl SurfaceFlags: u32 {
        /// It has nothing to show, from either side.
        const BLANK = 1;
        /// It shows the sky or another view, from either side.
        const PORTAL = 1 << 1;
        /// Its texture has holes, which are left out.
        const MASKED = 1 << 2;
        /// It is see-through.
        const BLENDED = 1 << 3;
        /// It lights its background again.
        const FOG = 1 << 4;
        /// It is textured as flats are, with the horizon on a whole row.
        const FLAT = 1 << 5;
        /// Its light falls off in steps.
        const STEPPED = 1 << 6;
        /// The texture ripples like water.
        const RIPPLES = 1 << 7;
        /// Its ripples displace its background.
        const REFRACTS = 1 << 8;
        /// Its chart has light styles other than the first.
        const STYLED = 1 << 9;
        /// Its chart is that of the floor below it.
        const BORROWED = 1 << 10;
    }
}

impl SurfaceFlags {
    /// The top byte has the blend's level and mode, for drawing in true colour.
    pub fn of(blend: Blend) -> Self {
        let flags = match blend {
            Blend::OPAQUE => Self::empty(),
            Blend { mode: BlendMode::Fog, .. } => Self::BLENDED | Self::FOG,
            _ => Self::BLENDED,
        };
        Self(flags.0 | u32::from(blend.level) << 28 | (blend.mode as u32) << 24)
    }

    /// Whether it has a texture that light falls on.
    pub fn is_lit(self) -> bool {
        let mode = self.0 >> 24 & 0xF;
        !self.intersects(Self::BLANK | Self::PORTAL) && mode <= BlendMode::Add as u32
    }
}

/// A plane with its texture and light.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Surface {
    /// A point on the plane. Counting from somewhere near keeps single precision enough.
    origin: Vec3,
    pub flags: SurfaceFlags,
    /// It points to the side from which the surface is seen. A flat's has a z of one or minus one.
    pub normal: Vec3,
    /// Its texture's slot, or its portal's number.
    pub texture: u32,
    /// The texel column and row: the change along x, y and z, then the value at the origin.
    u: [f32; 4],
    v: [f32; 4],
    /// The shift in texels for each unit of wave, seen looking east. Zero if it lies still.
    ripple: Vec2,
    /// From [`IndexedStore::shade`].
    shade: u32,
    /// The reach of a smooth falloff.
    reach: f32,
    blend_table: u32,
    /// One more than the number of its chart, or zero if it has only sector light.
    pub chart: u32,
    padding: [u32; 2],
}

impl Surface {
    pub fn blank() -> Self {
        Self { flags: SurfaceFlags::BLANK, ..Self::default() }
    }

    pub fn portal(number: u32) -> Self {
        Self { flags: SurfaceFlags::PORTAL, texture: number, ..Self::default() }
    }

    pub fn wall(
        store: &mut IndexedStore,
        scene: &Scene,
        ends: [DVec2; 2],
        wall: &Wall,
        shade: Shade,
    ) -> Self {
        let origin = ends[0].extend(0.0).as_vec3();
        let mut v = along_side(ends, wall.mapping.v);
        v.slope.z = -wall.mapping.v_scale;
        let mut surface = Self {
            origin,
            normal: (ends[0] - ends[1]).perp().extend(0.0).as_vec3(),
            u: counted_from(origin, along_side(ends, wall.mapping.u)),
            v: counted_from(origin, v),
            ..Self::default()
        };
        surface.flags.set(SurfaceFlags::MASKED, wall.masked);
        let surface = surface.textured(store, scene, wall.texture, wall.blend);
        surface.lit(store, scene, shade, wall.falloff)
    }

    /// The same surface on the plane of `flat`, which is drawn around `place`.
    pub fn on_flat(self, flat: &Flat, place: Vec2) -> Self {
        let upwards = flat.height.clearance().slope.as_vec3();
        Self {
            origin: place.extend(flat.height.at(place.as_dvec2()) as f32),
            normal: if flat.facing == Facing::Up { upwards } else { -upwards },
            ..self
        }
    }

    pub fn flat(
        store: &mut IndexedStore,
        scene: &Scene,
        flat: &Flat,
        place: Vec2,
        texture: TextureId,
    ) -> Self {
        let plane = Self::default().on_flat(flat, place);
        let [u, v] = flat.texel_fields().map(|field| counted_from(plane.origin, field));
        let ripple = flat.ripple.map(|ripple| ripple.direction_looking(DVec2::X).as_vec2());
        let mut flags = SurfaceFlags::FLAT;
        flags.set(SurfaceFlags::MASKED, flat.masked);
        flags.set(SurfaceFlags::RIPPLES, ripple.is_some());
        flags.set(SurfaceFlags::REFRACTS, ripple.is_some() && !flat.masked);
        Self { u, v, flags, ripple: ripple.unwrap_or_default(), ..plane }
            .textured(store, scene, texture, flat.blend)
            .lit(store, scene, flat.shade, flat.falloff())
    }

    /// Whether `point` is on the side from which it is seen.
    #[inline]
    pub fn faces(&self, point: Vec3A) -> bool {
        Vec3A::from(self.normal).dot(point - Vec3A::from(self.origin)) > 0.0
    }

    /// The height of a flat.
    #[inline]
    pub fn height_at(&self, place: Vec2) -> f32 {
        self.origin.z - self.normal.truncate().dot(place - self.origin.truncate()) * self.normal.z
    }

    fn textured(
        self,
        store: &mut IndexedStore,
        scene: &Scene,
        texture: TextureId,
        blend: Blend,
    ) -> Self {
        let (mut flags, slot) =
            (self.flags | SurfaceFlags::of(blend), store.texture(scene, texture));
        if !slot.has_holes || flags.contains(SurfaceFlags::FOG) {
            flags.remove(SurfaceFlags::MASKED);
        }
        let blend_table = store.blend_table(scene.colours(), blend);
        Self { flags, texture: slot.number, blend_table, ..self }
    }

    fn lit(self, store: &mut IndexedStore, scene: &Scene, shade: Shade, falloff: Falloff) -> Self {
        let shade = store.shade(scene, shade);
        match falloff {
            Falloff::Smooth { reach } => Self { shade, reach, ..self },
            _ => Self { shade, flags: self.flags | SurfaceFlags::STEPPED, ..self },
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
