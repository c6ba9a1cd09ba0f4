//! Cutting out the parts of the level that a shadow or a carried light reaches.

use glam::{Vec3A, Vec4};

use super::occluders::{Occluder, is_part_of};
use crate::context::FrameContext;
use crate::geometry::{Bounds, Winding, clipped};
use crate::mesh::{Mesh, Surface};
use crate::shadow::Projector;

/// Only this many things between a surface and a caster or a light can hide it.
const MAX_BLOCKERS: usize = 48;
/// They are chosen from this many: the largest near a shadow, or the nearest to a light.
const MAX_CANDIDATES: usize = 192;
/// What hides a surface is judged this many units over it.
pub const DECAL_LIFT: f32 = 0.25;

/// A convex part of a primitive.
pub struct Piece {
    pub surface: u32,
    pub rank: f32,
    pub corners: Winding,
    /// What may hide some of it.
    pub occluders: Vec<Occluder>,
}

/// With an `eye`, only what faces that is cut out.
pub fn pieces_of_shadow(
    context: FrameContext,
    shadow: &Projector,
    eye: Option<Vec3A>,
) -> Vec<Piece> {
    let direction = shadow.direction();
    let faces = |surface: &Surface| Vec3A::from(surface.normal).dot(direction) < 0.0;
    let mut found = receivers(context.mesh, shadow.bounds(), &shadow.planes(), eye, faces);
    found.retain(|piece| !shadow.solid().is_some_and(|solid| is_part_of(solid, &piece.corners)));
    let occluders = || {
        let blockers = shadow.blockers(context);
        blockers.iter().take(MAX_CANDIDATES).map(|it| Occluder::along(it, direction)).collect()
    };
    unhidden(context.mesh, found, occluders)
}

/// What is within a convex volume, of the surfaces that are `wanted`.
pub fn receivers(
    mesh: &Mesh,
    bounds: Bounds,
    planes: &[Vec4],
    eye: Option<Vec3A>,
    wanted: impl Fn(&Surface) -> bool,
) -> Vec<Piece> {
    let mut pieces = Vec::new();
    mesh.receivers(bounds, |primitive, surface| {
        if !wanted(surface) || eye.is_some_and(|eye| !surface.faces(eye)) {
            return;
        }
        let corners = primitive.corners(&mesh.surfaces);
        if Bounds::around(corners).overlaps(bounds) {
            let count = if primitive.is_upright() { 4 } else { 3 };
            let corners = clipped(Winding::from_slice(&corners[..count]), planes);
            let (surface, rank, occluders) = (primitive.surface, primitive.rank, Vec::new());
            pieces.extend((corners.len() >= 3).then_some(Piece {
                surface,
                rank,
                corners,
                occluders,
            }));
        }
    });
    pieces
}

/// Drops the pieces that one occluder hides altogether, and gives the rest theirs.
pub fn unhidden(
    mesh: &Mesh,
    mut pieces: Vec<Piece>,
    occluders: impl FnOnce() -> Vec<Occluder>,
) -> Vec<Piece> {
    let candidates = if pieces.is_empty() { Vec::new() } else { occluders() };
    pieces.retain_mut(|piece| {
        let lift = Vec3A::from(mesh.surfaces[piece.surface].normal).normalize() * DECAL_LIFT;
        let lifted = Winding::from_iter(piece.corners.iter().map(|corner| corner + lift));
        let near = candidates.iter().take(MAX_CANDIDATES).filter(|it| it.may_hide(&lifted));
        near.take(MAX_BLOCKERS).all(|&it| !piece.occluders.push_mut(it).hides(&lifted))
    });
    pieces
}
