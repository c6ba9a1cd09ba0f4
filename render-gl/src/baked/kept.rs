//! The decals of shadows that are at rest, which are slow to cut out.

use engine_core::level::{Level, PolyobjectId};

use super::pieces::Piece;
use crate::context::FrameContext;
use crate::geometry::Bounds;
use crate::shadow::Projector;

/// When this many are kept, the oldest gives way.
const MOST: usize = 64;

#[derive(Default)]
pub struct KeptShadows {
    shadows: Vec<Kept>,
    /// The shadows of the last frame.
    previous: Vec<Projector>,
    /// How many of the mesh's newly built sides have been allowed for.
    sides_seen: usize,
}

struct Kept {
    projector: Projector,
    bounds: Bounds,
    /// Those that were within its bounds.
    polyobjects: Vec<PolyobjectId>,
    pieces: Vec<Piece>,
}

impl KeptShadows {
    /// Forgets each shadow that may fall on something that has changed since the last frame.
    pub fn update(&mut self, FrameContext { scene, surfaces, mesh, .. }: FrameContext) {
        let (level, changes) = (scene.level, surfaces.changes());
        self.sides_seen = mesh.built_sides.len();
        self.shadows.retain(|Kept { bounds, polyobjects, .. }| {
            let sectors = changes.sectors.iter().map(|&id| level.sectors[id].bounds);
            let sides = mesh.built_sides.iter().map(|&(id, _)| level.lines[id].bounds);
            let mut moved = changes.polyobjects.iter();
            !sectors.chain(sides).any(|plan| overlap(plan, *bounds))
                && !moved.any(|&id| polyobjects.contains(&id) || is_within(level, id, *bounds))
        });
    }

    /// Whether a shadow is where it was in the last frame.
    pub fn is_at_rest(&self, projector: &Projector) -> bool {
        self.previous.contains(projector)
    }

    pub fn remember(&mut self, projectors: &[Projector]) {
        projectors.clone_into(&mut self.previous);
    }

    /// Call it last in a frame, since a portal's view may have built more sides.
    pub fn end_frame(&mut self, built_sides: usize) {
        if built_sides != self.sides_seen {
            self.shadows.clear();
        }
    }

    pub fn pieces(
        &mut self,
        level: &Level,
        projector: &Projector,
        cut: impl FnOnce() -> Vec<Piece>,
    ) -> &[Piece] {
        if let Some(known) = self.shadows.iter().position(|it| it.projector == *projector) {
            return &self.shadows[known].pieces;
        }
        if self.shadows.len() == MOST {
            self.shadows.remove(0);
        }
        let bounds = projector.bounds();
        let polyobjects = level.polyobjects.ids().filter(|&id| is_within(level, id, bounds));
        let (projector, polyobjects) = (projector.clone(), polyobjects.collect());
        &self.shadows.push_mut(Kept { projector, bounds, polyobjects, pieces: cut() }).pieces
    }
}

fn is_within(level: &Level, id: PolyobjectId, bounds: Bounds) -> bool {
    let lines = level.polyobjects[id].lines.iter().map(|&line| level.lines[line].bounds);
    let corners = lines.flat_map(|plan| [plan.min, plan.max]);
    let corners = corners.flat_map(|it| [f64::MIN, f64::MAX].map(|z| it.to_f64().extend(z)));
    Bounds::around(corners.map(|it| it.as_vec3a())).overlaps(bounds)
}

/// Whether a box on the map is over or under part of `bounds`.
fn overlap(plan: engine_core::math::Bounds, bounds: Bounds) -> bool {
    let [low, high] = [plan.min, plan.max].map(|it| it.to_f64().as_vec2());
    low.cmple(bounds.high.truncate()).all() && high.cmpge(bounds.low.truncate()).all()
}
