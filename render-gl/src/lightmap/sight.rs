//! How much of the light of a lamp or a sun gets to each of some points.

use glam::{Affine3A, Vec3A};

use super::blocker::Kinds;
use super::rays::{Hit, PACKET_SIZE, Rays};
use super::rig::Lamp;
use super::tracer::Tracer;
use crate::geometry::Bounds;

/// Sunlight is followed through this many portals.
const MAX_PORTALS: usize = 2;
/// A ray starts again this many units past a portal, so that it does not meet the way back.
const PAST_PORTAL: f32 = 1.0;

/// From 0 to 1 for each ray of a packet.
pub type Shares = [f32; PACKET_SIZE];

/// Where a portal leads.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    /// From a point on this side to the matching point on the other.
    pub transform: Affine3A,
    /// A box round the opening, on the other side.
    pub exit: Bounds,
}

/// Some points, and what can come between them and a light.
pub struct Observers<'a> {
    pub points: &'a [Vec3A],
    pub rays: Rays,
    tracer: &'a Tracer,
    kinds: Kinds,
}

impl<'a> Observers<'a> {
    pub fn new(tracer: &'a Tracer, points: &'a [Vec3A], kinds: Kinds) -> Self {
        Self { points, rays: Rays::new(points), tracer, kinds }
    }

    /// Their shares of a lamp, unless all are hidden. `last_blocker` is as for [`Tracer::occlude`].
    #[inline]
    pub fn see_lamp(&mut self, lamp: &Lamp, last_blocker: &mut Option<u32>) -> Option<Shares> {
        match lamp.passage {
            None => self.see_point(lamp.position, last_blocker),
            Some(passage) => self.see_through(passage, lamp.position),
        }
    }

    #[inline]
    pub fn see_point(&mut self, point: Vec3A, last_blocker: &mut Option<u32>) -> Option<Shares> {
        self.rays.aim_at(point);
        self.tracer.occlude(&mut self.rays, self.kinds - Kinds::SKY, last_blocker);
        (self.rays.furthest() > 0.0).then(|| self.rays.clear_shares())
    }

    /// `image` is where a lamp on the far side of a portal seems to be.
    fn see_through(&mut self, passage: u32, image: Vec3A) -> Option<Shares> {
        self.rays.aim_at(image);
        self.tracer.trace(&mut self.rays, self.kinds - Kinds::SKY);
        let mut shares = None;
        for (ray, &point) in self.points.iter().enumerate() {
            let Some((met, start)) = self.portal_on(ray, image - point) else { continue };
            if met == passage {
                let lamp = self.tracer.passages[met as usize].transform.transform_point3a(image);
                let starts = [start];
                let beyond =
                    Observers::new(self.tracer, &starts, self.kinds).see_point(lamp, &mut None);
                let share = beyond.map_or(0.0, |shares| shares[0]) * self.rays.transmittance(ray);
                shares.get_or_insert([0.0; PACKET_SIZE])[ray] = share;
            }
        }
        shares
    }

    /// Their shares of the sky in a unit direction. A ray that meets nothing has left the level,
    /// which counts as sky for points that are `outdoors`.
    pub fn see_sky(&mut self, towards: Vec3A, outdoors: bool) -> Shares {
        self.see_sky_within(towards, outdoors, MAX_PORTALS)
    }

    fn see_sky_within(&mut self, towards: Vec3A, outdoors: bool, portals: usize) -> Shares {
        let path = towards * self.tracer.span();
        self.rays.aim_along(path);
        self.tracer.trace(&mut self.rays, self.kinds);
        let mut shares = [0.0; PACKET_SIZE];
        for (ray, share) in shares.iter_mut().enumerate().take(self.points.len()) {
            let open = match self.rays.hit(ray) {
                Hit::Sky => 1.0,
                Hit::Nothing => f32::from(outdoors),
                Hit::Solid(_) if portals == 0 || self.tracer.passages.is_empty() => 0.0,
                Hit::Solid(_) => self.portal_on(ray, path).map_or(0.0, |(passage, start)| {
                    let transform = self.tracer.passages[passage as usize].transform;
                    let towards = transform.transform_vector3a(towards);
                    Observers::new(self.tracer, &[start], self.kinds).see_sky_within(
                        towards,
                        false,
                        portals - 1,
                    )[0]
                }),
            };
            *share = open * self.rays.transmittance(ray);
        }
        shares
    }

    /// If a traced ray has stopped at a portal, that passage and where the ray goes on from.
    fn portal_on(&self, ray: usize, path: Vec3A) -> Option<(u32, Vec3A)> {
        let (blocker, share) = self.tracer.met_by(&self.rays, ray)?;
        (blocker.kind == Kinds::PORTAL && blocker.normal().dot(path) < 0.0).then(|| {
            let past = self.points[ray] + path * share + path.normalize() * PAST_PORTAL;
            let transform = self.tracer.passages[blocker.passage as usize].transform;
            (blocker.passage, transform.transform_point3a(past))
        })
    }
}
