//! How objects other than players rise, fall and land.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::{Damage, SectorFlags};
use engine_core::math::{Fixed, FixedVec3};
use engine_core::tick::{Blow, Harm};
use engine_core::world::{self, ObjectFlags, ObjectId, Status};

use crate::Game;
use crate::definitions::Role;

/// The share of its fall with which a spilled ring comes back up.
const RING_BOUNCE: Fixed = Fixed::from_raw(55_705);

/// How fast a floating enemy changes height, in units per tic.
const FLOAT_SPEED: i32 = 4;

impl Game {
    pub(crate) fn rise_or_fall(&mut self, id: ObjectId) -> ControlFlow<()> {
        self.world.advance_vertically(id);
        if !self[id].is_grounded() {
            self.world.leave_slope(id);
        }
        let flags = self[id].flags;
        if flags.contains(ObjectFlags::FLOAT) {
            self.float_towards_target(id);
        }
        if flags.contains(ObjectFlags::NO_CLIP_HEIGHT) {
            if !flags.contains(ObjectFlags::NO_GRAVITY) {
                world::apply_gravity(self, id);
            }
            return Continue(());
        }
        if self.is_in_death_pit(id) {
            self.lose_to_pit(id)?;
        }
        if self.type_of(id).role == Role::SpilledRing && self[id].momentum == FixedVec3::ZERO {
            return Continue(());
        }

        if self[id].reaches_ground() {
            self[id].snap_to_ground();
            self.explode_on_plane(id)?;
            self.hit_ground(id)?;
        } else if !flags.contains(ObjectFlags::NO_GRAVITY) {
            world::apply_gravity(self, id);
        }
        if self.bump_head(id) {
            self.explode_on_plane(id)?;
        }
        Continue(())
    }

    /// A floater closes in height once its target is steeply above or below it. One that is in
    /// water stays there.
    fn float_towards_target(&mut self, id: ObjectId) {
        let Some(target) = self.target_of(id) else { return };
        let offset = self[target].position - self[id].position;
        let floater = &mut self[id];
        let speed = floater.scaled(FLOAT_SPEED);
        let step = offset.z.min(speed).max(-speed);
        let surfaces = floater.is_underwater() && floater.top() + step > floater.water_top;
        if offset.xy().approx_length() < offset.z.abs() * 3 && !(surfaces && step.is_positive()) {
            floater.position.z += step;
        }
    }

    /// Puts an object's head back under its ceiling, and says whether it was rising into it.
    pub(crate) fn bump_head(&mut self, id: ObjectId) -> bool {
        let object = &mut self[id];
        let z = if object.is_flipped() {
            object.position.z.max(object.floor)
        } else {
            object.position.z.min(object.ceiling - object.height)
        };
        let bumped = z != object.position.z && object.rise().is_positive();
        object.position.z = z;
        if bumped {
            object.momentum.z = Fixed::ZERO;
        }
        bumped
    }

    /// Whether an object is on the plane of its own sector that makes it a bottomless pit.
    pub(crate) fn is_in_death_pit(&self, id: ObjectId) -> bool {
        let object = &self[id];
        let sector = &self.world.level.sectors[object.sector()];
        let counts = |plane, as_ground| {
            sector.flags.contains(plane)
                && (as_ground || sector.flags.contains(SectorFlags::EFFECTS_ON_HEAD_BUMP))
        };
        matches!(sector.damage, Some(Damage::DeathPit | Damage::DeathPitTilt))
            && (object.position.z <= sector.floor.height
                && counts(SectorFlags::EFFECTS_ON_FLOOR, !object.is_flipped())
                || object.top() >= sector.ceiling.height
                    && counts(SectorFlags::EFFECTS_ON_CEILING, object.is_flipped()))
    }

    fn lose_to_pit(&mut self, id: ObjectId) -> ControlFlow<()> {
        if !self[id].flags.intersects(ObjectFlags::HOSTILE) {
            self.remove_object(id);
        } else if self[id].is_alive() {
            self.kill(id, Blow::of(Harm::PLAIN));
        }
        if self.world.contains(id) { Continue(()) } else { Break(()) }
    }

    fn explode_on_plane(&mut self, id: ObjectId) -> ControlFlow<()> {
        let flags = self[id].flags;
        if !flags.contains(ObjectFlags::MISSILE)
            || flags.intersects(ObjectFlags::NO_CLIP | ObjectFlags::GRENADE_BOUNCE)
        {
            return Continue(());
        }
        self.explode_missile(id);
        Break(())
    }

    fn hit_ground(&mut self, id: ObjectId) -> ControlFlow<()> {
        let object = &mut self[id];
        if object.slope.is_some() || object.flags.contains(ObjectFlags::SCENERY) {
            if object.slope.is_some() || object.rise().is_negative() {
                object.momentum.z = Fixed::ZERO;
            }
            return Continue(());
        }
        world::check_in_place(self, id);
        let Some(object) = self.world.get(id) else { return Break(()) };

        let slope_id = self.world.probe.ground(object).slope;
        let slope = slope_id.map(|slope| &self.world.level.slopes[slope]);
        let mut momentum = slope.map_or(object.momentum, |slope| slope.untilt(object.momentum));
        let falling = object.upwards(momentum.z).is_negative();
        if falling && matches!(self.type_of(id).role, Role::SpilledRing | Role::Tumbleweed) {
            momentum.z = -(momentum.z * RING_BOUNCE);
        } else if falling && self.type_of(id).role == Role::Rock {
            momentum.z = -(momentum.z * RING_BOUNCE) / 2;
        } else if falling {
            momentum.z = self.floor_object_speed().unwrap_or_default();
        }
        momentum = slope.map_or(momentum, |slope| slope.tilt(momentum));

        let object = &mut self[id];
        (object.momentum, object.slope) = (momentum, slope_id);
        object.status.set(Status::JUST_HIT_FLOOR, falling);
        Continue(())
    }

    /// The vertical speed of the object that the latest probe found underfoot.
    pub(crate) fn floor_object_speed(&self) -> Option<Fixed> {
        self.world.probe.floor_object.map(|id| self[id].momentum.z)
    }

    pub(crate) fn settle_object(&mut self, id: ObjectId) {
        let object = &self[id];
        if self.type_of(id).role == Role::SpilledRing {
            world::try_move_by(self, id, Default::default());
            self.pull_downhill(id);
        } else if object.flags.contains(ObjectFlags::ENEMY | ObjectFlags::SHOOTABLE)
            && object.is_alive()
            && !object.flags.contains(ObjectFlags::NO_CLIP_HEIGHT)
            && object.ceiling <= object.floor
        {
            self.kill(id, Blow::of(Harm::CRUSHED));
        }
    }
}
