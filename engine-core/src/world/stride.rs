//! Trying to move an object sideways, stride by stride.

use super::{Host, Object, ObjectFlags, ObjectId, Status, World, check_position, refresh_opening};
use crate::math::{Fixed, FixedVec2, FixedVec3};

/// The highest step that an object of scale 1 takes, in units.
pub const STEP_HEIGHT: i32 = 24;

/// The longest stride of an object of scale 1, in units on each axis.
const LONGEST_STRIDE: i32 = 16;

/// Bounds the work of moving a tiny object.
const SHORTEST_STRIDE: Fixed = Fixed::from_raw(655);

/// Whether a move may end with the object hanging over a drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ledges {
    /// It may.
    Cross,
    /// It fails at a drop of more than a step, as a walking enemy does.
    Avoid,
}

/// Moves an object to `goal` if it fits all the way there, stepping up and down as it goes.
///
/// A failed try leaves x and y alone, but keeps the steps that its earlier strides took.
pub fn try_move<G: Host>(game: &mut G, id: ObjectId, goal: FixedVec2, ledges: Ledges) -> bool {
    let object = &game.world()[id];
    let longest =
        object.radius.max(object.scale).min(object.scaled(LONGEST_STRIDE)).max(SHORTEST_STRIDE);
    try_strides(game, id, goal, ledges, longest)
}

/// [`try_move`], with a position check after each stride of at most `longest`.
pub(super) fn try_strides<G: Host>(
    game: &mut G,
    id: ObjectId,
    goal: FixedVec2,
    ledges: Ledges,
    longest: Fixed,
) -> bool {
    let object = &game.world()[id];
    let was_grounded = object.is_grounded();
    let mut point = object.xy();
    loop {
        let ghostly = game.world()[id].flags.contains(ObjectFlags::NO_CLIP);
        point = if ghostly { goal } else { point + limited(goal - point, longest) };
        if !check_position(game, id, point) || !(ghostly || fit(game, id, goal, ledges)) {
            return false;
        }
        if point == goal {
            break;
        }
    }

    game.world_mut().store_opening(id);
    find_footing(game, id, was_grounded);
    let world = game.world_mut();
    let on_plane = world.probe.floor_object.is_none();
    world[id].status.set(Status::ON_GROUND, on_plane);
    world.place(id, goal);
    true
}

/// [`try_move`] by an offset, over any ledge.
pub fn try_move_by<G: Host>(game: &mut G, id: ObjectId, offset: FixedVec2) -> bool {
    let goal = game.world()[id].xy() + offset;
    try_move(game, id, goal, Ledges::Cross)
}

/// Puts an object at `position` whatever is there, and finds its floor and ceiling.
pub fn teleport<G: Host>(game: &mut G, id: ObjectId, position: FixedVec3) {
    let world = game.world_mut();
    world[id].position.z = position.z;
    world.place(id, position.xy());
    refresh_opening(game, id);
}

/// Cuts each axis down to `longest`.
pub(super) fn limited(offset: FixedVec2, longest: Fixed) -> FixedVec2 {
    FixedVec2::new(offset.x.clamp(-longest, longest), offset.y.clamp(-longest, longest))
}

/// Fits the object into the opening that the latest probe found.
fn fit<G: Host>(game: &mut G, id: ObjectId, goal: FixedVec2, ledges: Ledges) -> bool {
    let (headroom, step) = (game.headroom(id), game.step_height(id, goal));
    let world = game.world_mut();
    if world.probe.opening.height() < headroom {
        world.probe.hit_object = world.probe.floor_object.or(world.probe.hit_object);
        return false;
    }
    world.take_step(id, step) && (ledges == Ledges::Cross || !world.is_at_ledge(&world[id], step))
}

fn find_footing<G: Host>(game: &mut G, id: ObjectId, was_grounded: bool) {
    let world = game.world_mut();
    if world[id].flags.contains(ObjectFlags::NO_CLIP_HEIGHT) {
        world[id].slope = None;
        return;
    }
    if !world[id].reaches_ground() {
        return;
    }
    let slope = world.probe.ground(&world[id]).slope;
    if let Some(slope) = slope.filter(|_| !was_grounded) {
        world.land_on_slope(id, slope);
    }
    let object = &mut world[id];
    if !object.rise().is_positive() {
        object.slope = slope;
        if !was_grounded && object.momentum.z.is_zero() {
            game.land(id, true);
        }
    }
}

impl World {
    fn take_step(&mut self, id: ObjectId, step: Fixed) -> bool {
        let (floor, ceiling) = (self.probe.opening.floor, self.probe.opening.ceiling);
        let object = &mut self[id];
        let (z, top) = (object.position.z, object.top());
        let (to_floor, distance) = if z < floor.height {
            (true, floor.height - z)
        } else if top > ceiling.height {
            (false, top - ceiling.height)
        } else if top == object.ceiling && ceiling.height > top && ceiling.height - top <= step {
            (false, Fixed::ZERO)
        } else if z == object.floor && floor.height < z && z - floor.height <= step {
            (true, Fixed::ZERO)
        } else {
            return true;
        };
        if distance > step {
            return false;
        }

        if to_floor {
            (object.floor, object.floor_fof) = (floor.height, floor.fof);
            object.position.z = floor.height;
        } else {
            (object.ceiling, object.ceiling_fof) = (ceiling.height, ceiling.fof);
            object.position.z = ceiling.height - object.height;
        }
        object.status.insert(Status::JUST_STEPPED);
        true
    }

    fn is_at_ledge(&self, object: &Object, step: Fixed) -> bool {
        let opening = &self.probe.opening;
        let drop = if object.is_flipped() {
            opening.ceiling_drop_off - opening.ceiling.height
        } else {
            opening.floor.height - opening.drop_off
        };
        drop > step
            && !object.flags.contains(ObjectFlags::FLOAT)
            && self.probe.floor_object.is_none()
    }
}
