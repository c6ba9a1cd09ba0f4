//! Rays that are traced together, four to a vector instruction.

use glam::{BVec4A, Vec3A, Vec4, Vec4Swizzles};

use super::blocker::{Blocker, Kinds};
use super::mask::Mask;
use crate::geometry::Bounds;

/// The most rays in a [`Rays`].
pub const PACKET_SIZE: usize = 64;
const GROUPS: usize = PACKET_SIZE / 4;

/// Four vectors, by coordinate.
#[derive(Clone, Copy, Default)]
struct Lanes([Vec4; 3]);

impl Lanes {
    fn splat(vector: Vec3A) -> Self {
        Self(vector.to_array().map(Vec4::splat))
    }

    /// Spare lanes repeat the last vector.
    fn of(vectors: &[Vec3A]) -> Self {
        let [a, b, c, d] = [0, 1, 2, 3].map(|lane| vectors[lane.min(vectors.len() - 1)]);
        Self([0, 1, 2].map(|axis| Vec4::new(a[axis], b[axis], c[axis], d[axis])))
    }

    #[inline]
    fn dot(self, other: Vec4) -> Vec4 {
        let [x, y, z] = self.0;
        x * other.xxxx() + y * other.yyyy() + z * other.zzzz()
    }

    /// These vectors, plus `times` as much as `step`.
    #[inline]
    fn plus(self, step: Self, times: Vec4) -> Self {
        let ([x, y, z], [dx, dy, dz]) = (self.0, step.0);
        Self([x + dx * times, y + dy * times, z + dz * times])
    }
}

/// The volume that a box sweeps as it turns into another. It holds every ray between the two.
#[derive(Clone, Copy)]
struct Beam {
    start: Bounds,
    /// One over how far the low and the high corner travel.
    slowness: [Vec3A; 2],
}

impl Beam {
    fn new(start: Bounds, end: Bounds) -> Self {
        let travel = [end.low - start.low, end.high - start.high];
        let slowness =
            travel.map(|travel| travel.recip().clamp(Vec3A::splat(-1e9), Vec3A::splat(1e9)));
        Self { start, slowness }
    }

    /// How far along it first touches `bounds`, if that is within `reach`.
    #[inline]
    fn entry(&self, bounds: Bounds, reach: f32) -> Option<f32> {
        let low_crosses = (bounds.high - self.start.low) * self.slowness[0];
        let high_crosses = (bounds.low - self.start.high) * self.slowness[1];
        let (low_rises, high_rises) =
            (self.slowness[0].cmpgt(Vec3A::ZERO), self.slowness[1].cmpgt(Vec3A::ZERO));
        let (start, end) = (Vec3A::ZERO, Vec3A::splat(reach));
        let enters = Vec3A::select(low_rises, start, low_crosses).max(Vec3A::select(
            high_rises,
            high_crosses,
            start,
        ));
        let leaves = Vec3A::select(low_rises, low_crosses, end).min(Vec3A::select(
            high_rises,
            end,
            high_crosses,
        ));
        let entry = enters.max(start).max_element();
        (entry <= leaves.min(end).min_element()).then_some(entry)
    }
}

/// What a ray met first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hit {
    Nothing,
    Sky,
    /// Something solid, after this share of the ray's length.
    Solid(f32),
}

/// Rays from nearby origins. They can be aimed and traced any number of times.
pub struct Rays {
    groups: usize,
    origins: [Lanes; GROUPS],
    paths: [Lanes; GROUPS],
    /// The share of each path that is known to be clear.
    reach: [Vec4; GROUPS],
    at_sky: [BVec4A; GROUPS],
    /// The number of the blocker that each has stopped at.
    met: [Vec4; GROUPS],
    /// The share of its light that has come through holes.
    transmittance: [Vec4; GROUPS],
    /// The greatest reach.
    furthest: f32,
    beam: Beam,
}

impl Rays {
    /// A ray stops just short of its end, so that a lamp may touch a wall.
    const WHOLE: f32 = 0.9999;

    /// There must be from one to [`PACKET_SIZE`] origins.
    pub fn new(points: &[Vec3A]) -> Self {
        let mut origins = [Lanes::default(); GROUPS];
        origins.iter_mut().zip(points.chunks(4)).for_each(|(lanes, four)| *lanes = Lanes::of(four));
        let bounds = Bounds::around(points.iter().copied());
        Self {
            groups: points.len().div_ceil(4),
            origins,
            paths: [Lanes::default(); GROUPS],
            reach: [Vec4::ZERO; GROUPS],
            at_sky: [BVec4A::FALSE; GROUPS],
            met: [Vec4::ZERO; GROUPS],
            transmittance: [Vec4::ONE; GROUPS],
            furthest: 0.0,
            beam: Beam::new(bounds, bounds),
        }
    }

    /// The box around the origins.
    pub fn start(&self) -> Bounds {
        self.beam.start
    }

    pub fn aim_at(&mut self, end: Vec3A) {
        let ends = Lanes::splat(end);
        self.aim(Bounds::around([end]), |_, origins| ends.plus(origins, Vec4::NEG_ONE));
    }

    pub fn aim_along(&mut self, path: Vec3A) {
        let Bounds { low, high } = self.start();
        self.aim(Bounds { low: low + path, high: high + path }, |_, _| Lanes::splat(path));
    }

    /// Gives each ray an end of its own.
    pub fn aim_each(&mut self, ends: &[Vec3A]) {
        let path =
            |group: usize, origins| Lanes::of(&ends[4 * group..]).plus(origins, Vec4::NEG_ONE);
        self.aim(Bounds::around(ends.iter().copied()), path);
    }

    fn aim(&mut self, end: Bounds, path: impl Fn(usize, Lanes) -> Lanes) {
        for group in 0..self.groups {
            self.paths[group] = path(group, self.origins[group]);
            (self.reach[group], self.at_sky[group]) = (Vec4::splat(Self::WHOLE), BVec4A::FALSE);
            self.transmittance[group] = Vec4::ONE;
        }
        (self.beam, self.furthest) = (Beam::new(self.start(), end), Self::WHOLE);
    }

    /// How far along the rays the first of them may enter `bounds`.
    #[inline]
    pub fn entry(&self, bounds: Bounds) -> Option<f32> {
        self.beam.entry(bounds, self.furthest)
    }

    /// The share of their length beyond which every ray has been stopped.
    pub fn furthest(&self) -> f32 {
        self.furthest
    }

    /// Stops the rays that meet `blocker`, or dims them if it has holes. With `ANY_HIT` they lose
    /// all their length, which is quicker when it does not matter what they meet first. Returns
    /// whether any was stopped.
    #[inline]
    pub fn intersect<const ANY_HIT: bool>(&mut self, blocker: &Blocker) -> bool {
        let (mut furthest, mut stopped) = (Vec4::ZERO, false);
        for group in 0..self.groups.min(GROUPS) {
            let (origins, paths, reach) =
                (self.origins[group], self.paths[group], self.reach[group]);
            if ANY_HIT && reach == Vec4::ZERO {
                continue;
            }
            let share =
                -(origins.dot(blocker.plane) + blocker.plane.wwww()) / paths.dot(blocker.plane);
            let mut hits = share.cmpgt(Vec4::ZERO) & share.cmplt(reach);
            if hits.any() {
                let points = origins.plus(paths, share);
                for edge in blocker.edges {
                    hits &= points.dot(edge).cmpge(-edge.wwww());
                }
                if let Some(mask) = &blocker.mask {
                    self.dim(group, hits, points, mask);
                } else if ANY_HIT {
                    stopped |= hits.any();
                    self.reach[group] = Vec4::select(hits, Vec4::ZERO, reach);
                } else {
                    stopped |= hits.any();
                    self.stop(group, hits, share, blocker);
                }
            }
            furthest = furthest.max(self.reach[group]);
        }
        self.furthest = furthest.max_element();
        stopped
    }

    #[inline]
    fn stop(&mut self, group: usize, hits: BVec4A, share: Vec4, blocker: &Blocker) {
        self.reach[group] = Vec4::select(hits, share, self.reach[group]);
        self.met[group] =
            Vec4::select(hits, Vec4::splat(f32::from_bits(blocker.number)), self.met[group]);
        let at_sky = self.at_sky[group];
        self.at_sky[group] =
            if blocker.kind == Kinds::SKY { at_sky | hits } else { at_sky & !hits };
    }

    /// The densest picture on a ray counts, so the two faces of one fence count once.
    #[inline(never)]
    fn dim(&mut self, group: usize, hits: BVec4A, Lanes([x, y, z]): Lanes, mask: &Mask) {
        for lane in (0..4).filter(|&lane| hits.test(lane)) {
            let share = &mut self.transmittance[group][lane];
            *share = share.min(mask.at(Vec3A::new(x[lane], y[lane], z[lane])));
        }
    }

    /// The share of a ray's light that has come through holes.
    #[inline]
    pub fn transmittance(&self, ray: usize) -> f32 {
        self.transmittance[ray / 4][ray % 4]
    }

    /// The share of each ray's light that gets to its end.
    #[inline]
    pub fn clear_shares(&self) -> [f32; PACKET_SIZE] {
        let mut shares = [0.0; PACKET_SIZE];
        for (group, four) in shares.chunks_exact_mut(4).enumerate().take(self.groups) {
            let is_clear = self.reach[group].cmpeq(Vec4::splat(Self::WHOLE));
            Vec4::select(is_clear, self.transmittance[group], Vec4::ZERO).write_to_slice(four);
        }
        shares
    }

    /// The number of the blocker that a ray has stopped at, if it has stopped.
    #[inline]
    pub fn met(&self, ray: usize) -> u32 {
        self.met[ray / 4][ray % 4].to_bits()
    }

    #[inline]
    pub fn hit(&self, ray: usize) -> Hit {
        match self.reach[ray / 4][ray % 4] {
            Self::WHOLE => Hit::Nothing,
            _ if self.at_sky[ray / 4].test(ray % 4) => Hit::Sky,
            share => Hit::Solid(share),
        }
    }
}
