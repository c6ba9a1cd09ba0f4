//! Everything that stands or moves in a level: players, enemies, rings and scenery.

use super::links::Links;
use super::{Modes, ObjectFlags, ObjectId, Status};
use crate::level::{FofId, Sector, SectorId, SlopeId, SubsectorId, ThingId};
use crate::math::{Angle, Bounds, Fixed, FixedVec2, FixedVec3};
use crate::table::ids;

ids! {
    /// An object type (`MT_`).
    TypeId;
    /// A step of an animation (`S_`). Entering state 0 removes the object.
    StateId;
    /// A sprite's name (`SPR_`).
    SpriteNumber;
    /// One of the game's players.
    PlayerId;
}

/// How an object is drawn. Nothing here affects movement.
#[derive(Clone, Debug, Hash)]
#[non_exhaustive]
pub struct Look {
    /// The sprite. Number 0 is invisible.
    pub sprite: SpriteNumber,
    /// The frame in the low byte, and the `FF_` options above it.
    pub frame: u32,
    /// Tics until a self-animating frame steps.
    pub frame_timer: u16,
    /// The skin that replaces the player sprite.
    pub skin: Option<u8>,
    /// Which of the skin's animations is shown (`SPR2_`).
    pub animation: u8,
    /// Whether that animation is the one of the skin's super form.
    pub is_super: bool,
    /// The skin colour; 0 is none.
    pub colour: u16,
    /// Whether that colour replaces all the sprite's colours, and not just the usual sixteen.
    pub is_colourised: bool,
    /// Opacity, from 0 to 1.
    pub alpha: Fixed,
    /// The sprite's scale on top of the object's.
    pub scale: FixedVec2,
    /// The drop shadow's size relative to the object; 0 is none.
    pub shadow_scale: Fixed,
    /// Texels added to the picture's origin.
    pub offset: FixedVec2,
    /// How far the picture is turned.
    pub roll: Angle,
    /// The pitch and roll of a model. No sprite shows them.
    pub model_tilt: [Angle; 2],
    /// Whether it is drawn as its mirror image.
    pub is_mirrored: bool,
    /// How it mixes with the background if its frame does not say (`AST_`).
    pub blend_style: u8,
    /// Options that add to its frame's (`RF_`).
    pub render_flags: u32,
    /// Of sprites at one depth, the higher priority is drawn in front.
    pub priority: i32,
}

/// A box that is square from above.
#[doc(alias = "mobj_t")]
#[derive(Clone, Debug, Hash)]
// The fields stay in this order, so that those of an idle turn share a few cache lines.
#[repr(C)]
#[non_exhaustive]
pub struct Object {
    /// The object type, such as `MT_RING`.
    pub kind: TypeId,
    /// What it is.
    pub flags: ObjectFlags,
    /// Options that a map, an action or a script has given the object.
    pub modes: Modes,
    /// What movement has found out about it.
    pub status: Status,

    /// The middle of its underside. Change x and y only through [`super::World::place`].
    pub position: FixedVec3,
    /// The movement in one tic, in map units.
    pub momentum: FixedVec3,
    /// The direction that the object faces.
    pub angle: Angle,
    /// Half its width.
    pub radius: Fixed,
    /// The height of its box, at its present scale.
    pub height: Fixed,
    /// The factor on its size, speeds and gravity.
    pub scale: Fixed,
    /// The scale that it grows or shrinks to.
    pub goal_scale: Fixed,
    /// How fast it does so, per tic.
    pub scale_speed: Fixed,
    /// Its position and facing when this tic began, for drawing between tics.
    pub previous: (FixedVec3, Angle),

    /// The highest floor under it.
    pub floor: Fixed,
    /// The lowest ceiling over it.
    pub ceiling: Fixed,
    /// The FOF whose top is that floor.
    pub floor_fof: Option<FofId>,
    /// The FOF whose bottom is that ceiling.
    pub ceiling_fof: Option<FofId>,
    /// The slope that it stands on.
    pub slope: Option<SlopeId>,
    /// How far the plane that it stands on last lifted it.
    pub platform_speed: Fixed,
    /// The share of its speed that it keeps each tic on the ground.
    pub friction: Fixed,
    /// The factor on a player's acceleration.
    pub move_factor: Fixed,
    /// The top of the water that it is in. [`Fixed::MAX`] until the first water check.
    pub water_top: Fixed,
    /// The bottom of that water.
    pub water_bottom: Fixed,

    /// The current state of the object's animation.
    pub state: StateId,
    /// Tics left in that state; -1 is for ever.
    pub tics: i32,
    /// It is alive while this is above 0.
    pub health: i32,
    /// Tics until it expires; 0 is never.
    pub fuse: i32,
    /// The player that controls it.
    pub player: Option<PlayerId>,
    /// Whether that player only watches, and meets no other object.
    pub is_spectator: bool,
    /// The thing that it was spawned from.
    pub thing: Option<ThingId>,
    pub(super) links: Links,
    /// How it is drawn.
    pub look: Look,
    /// What it chases, or what made it. It may have been removed since.
    pub target: Option<ObjectId>,
    /// A second such object.
    pub tracer: Option<ObjectId>,
    /// The objects after and before it in a chain.
    pub chain: [Option<ObjectId>; 2],
    /// Tics before it reacts.
    pub reaction_time: i32,
    /// A number whose meaning depends on the type.
    pub threshold: i32,
    /// The eighth of a turn along which it walks.
    pub move_direction: i32,
    /// Steps until it picks another direction.
    pub move_count: i32,
    /// Two more numbers for its actions.
    pub extra: [i32; 2],
    /// The player that it last looked for, or -1.
    pub last_look: i32,
    /// A number for the custom-value actions, and the one that they remember.
    pub custom_values: [i32; 2],
}

impl Object {
    /// An object of no size at scale 1, which is not yet in a world.
    pub fn new(kind: TypeId, position: FixedVec3) -> Self {
        Self {
            kind,
            flags: ObjectFlags::empty(),
            modes: Modes::empty(),
            status: Status::empty(),
            position,
            momentum: FixedVec3::ZERO,
            angle: Angle::ZERO,
            radius: Fixed::ZERO,
            height: Fixed::ZERO,
            scale: Fixed::ONE,
            goal_scale: Fixed::ONE,
            scale_speed: Fixed::ONE / 12,
            previous: (position, Angle::ZERO),
            floor: Fixed::ZERO,
            ceiling: Fixed::ZERO,
            floor_fof: None,
            ceiling_fof: None,
            slope: None,
            platform_speed: Fixed::ZERO,
            friction: Sector::DEFAULT_FRICTION,
            move_factor: Fixed::ONE,
            water_top: Fixed::MAX,
            water_bottom: Fixed::ZERO,
            state: StateId(0),
            tics: -1,
            look: Look {
                sprite: SpriteNumber(0),
                frame: 0,
                frame_timer: 0,
                skin: None,
                animation: 0,
                is_super: false,
                colour: 0,
                is_colourised: false,
                alpha: Fixed::ONE,
                scale: FixedVec2::from_int(1, 1),
                shadow_scale: Fixed::ZERO,
                offset: FixedVec2::ZERO,
                roll: Angle::ZERO,
                model_tilt: [Angle::ZERO; 2],
                is_mirrored: false,
                blend_style: 1,
                render_flags: 0,
                priority: 0,
            },
            health: 1,
            fuse: 0,
            player: None,
            is_spectator: false,
            thing: None,
            target: None,
            tracer: None,
            chain: [None; 2],
            reaction_time: 0,
            threshold: 0,
            move_direction: 0,
            move_count: 0,
            extra: [0; 2],
            last_look: -1,
            custom_values: [0; 2],
            links: Links::default(),
        }
    }

    /// The sector under its centre.
    pub fn sector(&self) -> SectorId {
        self.links.sector
    }

    /// The subsector under its centre.
    pub fn subsector(&self) -> SubsectorId {
        self.links.subsector
    }

    /// The sectors that its box touches, the one most recently entered first.
    pub fn touched_sectors(&self) -> impl Iterator<Item = SectorId> + Clone {
        self.links.touching.iter().rev().copied()
    }

    /// Its position on the map.
    pub fn xy(&self) -> FixedVec2 {
        self.position.xy()
    }

    /// Its box, from above.
    pub fn bounds(&self) -> Bounds {
        Bounds::square(self.xy(), self.radius)
    }

    /// The height of its upper side, whichever way up it is.
    pub fn top(&self) -> Fixed {
        self.position.z + self.height
    }

    /// Whether it has health left.
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Whether it is upside down.
    pub fn is_flipped(&self) -> bool {
        self.status.contains(Status::FLIPPED)
    }

    /// Whether its middle is under water.
    pub fn is_underwater(&self) -> bool {
        self.status.contains(Status::UNDERWATER)
    }

    /// Turns a vertical amount as the object sees it into the level's terms, or back.
    pub fn upwards(&self, amount: Fixed) -> Fixed {
        if self.is_flipped() { -amount } else { amount }
    }

    /// Its vertical speed away from the ground.
    pub fn rise(&self) -> Fixed {
        self.upwards(self.momentum.z)
    }

    /// Sets its vertical speed away from the ground, given for scale 1.
    pub fn set_rise(&mut self, speed: Fixed) {
        self.momentum.z = self.upwards(speed) * self.scale;
    }

    /// Adds to that speed, likewise.
    pub fn add_rise(&mut self, speed: Fixed) {
        self.momentum.z += self.upwards(speed) * self.scale;
    }

    /// A whole number of units at its scale.
    pub fn scaled(&self, units: i32) -> Fixed {
        self.scale * units
    }

    /// How far its feet are from the ground; negative if they are in it.
    pub fn altitude(&self) -> Fixed {
        if self.is_flipped() { self.ceiling - self.top() } else { self.position.z - self.floor }
    }

    /// Whether its feet are on or in the ground, be it in goo or not.
    pub fn reaches_ground(&self) -> bool {
        if self.is_flipped() { self.top() >= self.ceiling } else { self.position.z <= self.floor }
    }

    /// Whether goo holds it up.
    pub fn is_in_goo(&self) -> bool {
        self.status.contains(Status::UNDERWATER | Status::GOO)
            && !self.flags.contains(ObjectFlags::NO_GRAVITY)
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.reaches_ground() && !self.is_in_goo()
    }

    /// Puts its feet on the ground.
    pub fn snap_to_ground(&mut self) {
        self.position.z = if self.is_flipped() { self.ceiling - self.height } else { self.floor };
    }

    /// The FOF that is its ground.
    pub fn ground_fof(&self) -> Option<FofId> {
        if self.is_flipped() { self.ceiling_fof } else { self.floor_fof }
    }

    /// Whether the two objects' heights overlap or touch.
    pub fn is_level_with(&self, other: &Self) -> bool {
        self.position.z <= other.top() && other.position.z <= self.top()
    }

    /// Whether the two objects' heights overlap by more than an edge.
    pub fn overlaps_in_height(&self, other: &Self) -> bool {
        self.position.z < other.top() && other.position.z < self.top()
    }

    /// Adds to its horizontal momentum.
    pub fn thrust(&mut self, angle: Angle, speed: Fixed) {
        self.momentum.set_xy(self.momentum.xy() + FixedVec2::polar(angle, speed));
    }

    /// Replaces its horizontal momentum.
    pub fn launch(&mut self, angle: Angle, speed: Fixed) {
        self.momentum.set_xy(FixedVec2::polar(angle, speed));
    }

    /// Has it drawn where it is now at once, without gliding there.
    pub fn skip_interpolation(&mut self) {
        self.previous = (self.position, self.angle);
    }
}
