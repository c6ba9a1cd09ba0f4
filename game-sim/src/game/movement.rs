//! How one kind of object moves and collides, where its flags do not decide that.

use std::ops::ControlFlow;

use engine_core::level::{Fof, LineId};
use engine_core::math::{FixedVec2, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{ObjectId, PlayerId};

use super::Game;

/// A rule for a collision, given the object that has the rule and then the other one. Their boxes
/// overlap from above, but not always in height. With no result, the rules after it apply.
pub(crate) type CollisionFn = fn(&mut Game, ObjectId, ObjectId) -> Option<CollisionResult>;

/// A part of a move. Breaking skips the rest of the move.
pub(crate) type MoveFn = fn(&mut Game, ObjectId) -> ControlFlow<()>;

/// Within each group, the fields are in the order in which they apply.
pub(crate) struct Movement {
    // Collisions.
    /// It moves into any object, even an intangible one, before scripts are asked.
    pub intercept: Option<CollisionFn>,
    /// Another moves into it, likewise.
    pub be_intercepted: Option<CollisionFn>,
    /// It moves into a tangible object, before the rules of flags.
    pub hit: Option<CollisionFn>,
    /// Another moves into it, likewise. That is a player, or has a `hit`, or is solid, special,
    /// painful, pushable, hostile, charging or a missile.
    pub be_hit: Option<CollisionFn>,
    /// A charge takes it through objects, and leaves its state alone when it ends.
    pub charges_through: bool,
    /// A missile that is level with it, and is not its own, moves into it.
    pub be_shot: Option<CollisionFn>,
    /// As a missile, it strikes such an object.
    pub strike: fn(&mut Game, ObjectId, ObjectId) -> CollisionResult,
    /// A living player runs into it. With no result, it blocks if it is solid.
    pub collide: fn(&mut Game, ObjectId, PlayerId) -> Option<CollisionResult>,
    /// As a spring, it launches an object, and says whether that ends the object's move.
    pub launch: fn(&mut Game, ObjectId, ObjectId) -> bool,
    /// An explosion is near, though perhaps out of range. The flag says that it needs sight.
    pub feel_blast: fn(&mut Game, ObjectId, Damage, bool),

    // The horizontal move.
    /// Whether a FOF that is not solid to it holds it up.
    pub stands_on: Option<fn(&Game, ObjectId, &Fof) -> bool>,
    /// It stands on water, takes no steps, and stops falling at the surface.
    pub skims_water: bool,
    /// It is pushable, and is about to move.
    pub bust_blocks: fn(&mut Game, ObjectId),
    /// Its move has been blocked, and scripts have not been told yet.
    pub blocked: fn(&mut Game, ObjectId),
    /// A line blocks its slide or bounce. Returning `true` keeps it from sliding along that.
    pub catch_wall: fn(&mut Game, ObjectId, LineId) -> bool,
    /// The momentum that it keeps when it bounces from a wall.
    pub wall_bounce: fn(FixedVec2) -> FixedVec2,
    /// Its flags have bounced it from a wall.
    pub bounced: fn(&mut Game, ObjectId),
    /// It is blocked, and does not bounce, stick or slide.
    pub stop: MoveFn,
    /// Its blocked move is over, but for friction.
    pub after_block: fn(&mut Game, ObjectId),
    pub has_friction: fn(&Game, ObjectId) -> bool,
    /// The ground slows it very little.
    pub rolls: bool,

    // The vertical move.
    /// It is alive, and in a bottomless pit. Scenery is always removed instead.
    pub fall_in_pit: MoveFn,
    /// It has risen or fallen, perhaps through its floor or ceiling.
    pub z_moved: MoveFn,
    /// The same, in the move of scenery.
    pub scenery_z_moved: MoveFn,
    /// The rest of its vertical move is skipped once it is still.
    pub comes_to_rest: bool,
    /// It has the flag for floating, and both it and its target are alive.
    pub float: fn(&mut Game, ObjectId),
    /// It never stands on a slope.
    pub ignores_slopes: bool,
    /// It is on the ground, with this momentum as the slope sees it.
    pub hit_ground: fn(&mut Game, ObjectId, &mut FixedVec3) -> ControlFlow<()>,
    /// That momentum is downwards, and it is not charging. With no rule, it stops falling.
    pub rebound: Option<fn(&mut Game, ObjectId, &mut FixedVec3)>,
    /// Its head has been put back under the ceiling.
    pub hit_ceiling: MoveFn,
    /// It has met the ground in a horizontal move or by a plane's: from the air, or else by
    /// being lifted where it stood.
    pub land: fn(&mut Game, ObjectId, bool),

    // Gravity and water.
    pub has_half_gravity: bool,
    /// Gravity has just turned it over.
    pub turn_over: fn(&mut Game, ObjectId),
    /// It is a living player under water, on every check.
    pub submerged: fn(&mut Game, ObjectId),
}

/// What comes of one object moving into another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CollisionResult {
    /// The mover passes through.
    Pass,
    /// The position is refused.
    Refuse,
    /// The other object is a floor or a ceiling for the mover.
    Solid,
}
