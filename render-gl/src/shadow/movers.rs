//! The FOFs and polyobjects that can move or break, and so cast no baked shadow.

use engine_core::level::{
    Face, Fof, FofFlags, FofId, Level, PolyobjectFlags, PolyobjectId, SectorId,
};
use engine_core::render::surfaces::Height;
use engine_core::table::Id;
use glam::{Vec2, Vec3, Vec3A};
use smallvec::SmallVec;

use super::Projector;
use super::atlas::Shape;
use crate::QuickMap;
use crate::context::FrameContext;
use crate::geometry::Bounds;
use crate::lightmap::survey::{is_matter, stays_put};
use crate::outline::Outline;

/// One that is wider than this many units is a part of the scene, such as a rising floor.
const WIDEST: f32 = 2048.0;
/// One that is this many times its own width away has no shadow.
pub const FURTHEST: f32 = 14.0;
/// A see-through one casts a shadow if its alpha is at least this.
const LEAST_ALPHA: u8 = 192;

/// The bottom corners of an upright prism, and then those over them.
pub type Prism = [Vec3A; 6];

pub struct Mover {
    kind: Kind,
    /// A circle on the map that holds it. A polyobject's is about where it began.
    centre: Vec2,
    radius: f32,
    /// Its last shadow, which stays right for as long as it and its light do not move.
    cast: Option<Box<CastShadow>>,
}

struct CastShadow {
    prisms: Vec<Prism>,
    direction: Vec3,
    shadow: (Projector, Shape),
}

enum Kind {
    /// The FOFs of one control line, in sectors that touch, and their control sector.
    Fofs(SmallVec<[FofId; 4]>, SectorId),
    /// With its triangles, before it is turned and moved to its pivot.
    Polyobject(PolyobjectId, Vec<[Vec2; 3]>),
}

impl Mover {
    pub fn all(FrameContext { scene, surfaces, .. }: FrameContext) -> Vec<Self> {
        let level = scene.level;
        let mut movers = fof_groups(level);
        for (id, polyobject) in level.polyobjects.entries().filter(|(_, it)| it.movable) {
            let mut walls =
                polyobject.lines.iter().flat_map(|&line| &surfaces.side(line, Face::Front).walls);
            let has_top = polyobject.flags.contains(PolyobjectFlags::RENDER_TOP)
                && !polyobject.flags.contains(PolyobjectFlags::SPLAT);
            if has_top || walls.any(|wall| !scene.assets.texture(wall.texture).has_holes()) {
                let (centre, back) =
                    (polyobject.pivot.to_f64().as_vec2(), -polyobject.angle.to_radians() as f32);
                let local = |corner: Vec2| Vec2::from_angle(back).rotate(corner - centre);
                let triangles = Outline::of_polyobject(level, polyobject).triangles;
                let triangles = Vec::from_iter(triangles.into_iter().map(|it| it.map(local)));
                let radius = triangles.iter().flatten().map(|it| it.length()).fold(0.0, f32::max);
                movers.push(Self {
                    kind: Kind::Polyobject(id, triangles),
                    centre,
                    radius,
                    cast: None,
                });
            }
        }
        movers.retain(|mover| (1.0..WIDEST / 2.0).contains(&mover.radius));
        movers
    }

    /// How far it is from `eye`, in its own widths, as seen from above.
    #[inline]
    pub fn distance(&self, level: &Level, eye: Vec3A) -> f32 {
        self.centre(level).distance(eye.truncate()) / (2.0 * self.radius).clamp(96.0, 256.0)
    }

    /// A box round it at any height.
    pub fn column(&self, level: &Level) -> Bounds {
        let (centre, half) = (self.centre(level).extend(0.0), Vec2::splat(self.radius));
        Bounds::around([-1.0, 1.0].map(|side| (centre + side * half.extend(65536.0)).into()))
    }

    /// A box round it, if it is there and is opaque.
    pub fn bounds(&self, level: &Level) -> Option<Bounds> {
        let ([bottom, top], centre) = (self.planes(level)?, self.centre(level));
        let at = |plane: Height, sign: f64| {
            (plane.at(centre.as_dvec2()) + sign * plane.slope.length() * f64::from(self.radius))
                as f32
        };
        let (low, high) = (
            (centre - self.radius).extend(at(bottom, -1.0)),
            (centre + self.radius).extend(at(top, 1.0)),
        );
        Some(Bounds { low: low.into(), high: high.into() })
    }

    /// Its shadow in light that goes this way, if any of it is there.
    pub fn shadow(&mut self, context: FrameContext, direction: Vec3) -> Option<(Projector, Shape)> {
        let prisms = Some(self.prisms(context)).filter(|prisms| !prisms.is_empty())?;
        self.cast.take_if(|last| last.direction != direction || last.prisms != prisms);
        let cast = self.cast.get_or_insert_with(|| {
            let shadow = Projector::of_prisms(&prisms, direction);
            Box::new(CastShadow { prisms, direction, shadow })
        });
        Some(cast.shadow.clone())
    }

    fn prisms(&self, FrameContext { scene, mesh, .. }: FrameContext) -> Vec<Prism> {
        let (level, planes) = (scene.level, self.planes(scene.level).unwrap_or_default());
        let prism = |corners: [Vec2; 3]| -> Prism {
            std::array::from_fn(|index| {
                let place = corners[index % 3];
                place.extend(planes[index / 3].at(place.as_dvec2()) as f32).into()
            })
        };
        match &self.kind {
            Kind::Fofs(ids, _) => {
                let present = ids.iter().map(|&id| &level.fofs[id]).filter(|fof| is_opaque(fof));
                present
                    .flat_map(|fof| &mesh.outline(fof.target).triangles)
                    .map(|&it| prism(it))
                    .collect()
            }
            Kind::Polyobject(id, triangles) => {
                let (turn, centre) = (
                    Vec2::from_angle(level.polyobjects[*id].angle.to_radians() as f32),
                    self.centre(level),
                );
                triangles
                    .iter()
                    .map(|it| prism(it.map(|corner| centre + turn.rotate(corner))))
                    .collect()
            }
        }
    }

    #[inline]
    fn centre(&self, level: &Level) -> Vec2 {
        match self.kind {
            Kind::Fofs(..) => self.centre,
            Kind::Polyobject(id, _) => level.polyobjects[id].pivot.to_f64().as_vec2(),
        }
    }

    /// Its bottom and its top, if it is there and is opaque.
    fn planes(&self, level: &Level) -> Option<[Height; 2]> {
        let sector = match &self.kind {
            Kind::Fofs(ids, control) => {
                ids.iter().any(|&id| is_opaque(&level.fofs[id])).then_some(*control)?
            }
            Kind::Polyobject(id, _) => {
                let is_drawn =
                    |flags: PolyobjectFlags| flags.intersects(PolyobjectFlags::RENDER_ALL);
                Some(&level.polyobjects[*id])
                    .filter(|it| it.translucency <= 2 && is_drawn(it.flags))?
                    .inner_sector
            }
        };
        let sector = &level.sectors[sector];
        Some([&sector.floor, &sector.ceiling].map(|plane| Height::of(plane, level)))
    }
}

fn is_opaque(fof: &Fof) -> bool {
    is_matter(fof)
        && fof.flags.intersects(FofFlags::RENDER_ALL)
        && (!fof.flags.contains(FofFlags::TRANSLUCENT) || fof.alpha >= LEAST_ALPHA)
}

fn fof_groups(level: &Level) -> Vec<Mover> {
    /// A FOF is tried against this many of its line's latest groups.
    const NEIGHBOURS: usize = 64;

    let (mut groups, mut by_line) =
        (Vec::<(Bounds, Vec<FofId>)>::new(), QuickMap::<usize, Vec<usize>>::default());
    for (id, fof) in level.fofs.entries().filter(|(_, fof)| !stays_put(level, fof)) {
        let plan = level.sectors[fof.target].bounds;
        let bounds =
            Bounds::around([plan.min, plan.max].map(|it| it.to_f64().extend(0.0).as_vec3a()));
        let siblings = by_line.entry(fof.line.index()).or_default();
        match siblings
            .iter()
            .rev()
            .take(NEIGHBOURS)
            .find(|&&group| groups[group].0.overlaps(bounds))
        {
            Some(&group) => {
                groups[group].0 = groups[group].0.with(bounds);
                groups[group].1.push(id);
            }
            None => {
                siblings.push(groups.len());
                groups.push((bounds, vec![id]));
            }
        }
    }
    let mover = |(bounds, ids): (Bounds, Vec<FofId>)| {
        let kind = Kind::Fofs(ids[..].into(), level.fofs[ids[0]].control);
        let centre = bounds.low.midpoint(bounds.high).truncate();
        Mover { kind, centre, radius: bounds.size().max_element() / 2.0, cast: None }
    };
    groups.into_iter().map(mover).collect()
}
