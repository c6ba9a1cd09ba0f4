//! Missiles, blasts and homing.

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::tick::Blow;
use engine_core::world::{self, Modes, ObjectFlags, ObjectId, TypeId};

use crate::Game;

/// How far beyond its prey's edge a blow reaches, in units.
pub(crate) const MELEE_RANGE: i32 = 44;

/// The speed of a missile whose type has none.
const DEFAULT_MISSILE_SPEED: Fixed = Fixed::from_int(20);

impl Game {
    /// Whether an object is near enough to hit its prey.
    pub(crate) fn can_strike(&self, id: ObjectId, prey: ObjectId) -> bool {
        let (hunter, prey) = (&self[id], &self[prey]);
        (prey.xy() - hunter.xy()).approx_length() < hunter.scaled(MELEE_RANGE) + prey.radius
            && hunter.is_level_with(prey)
    }

    /// Whether an object is awake and has a clear shot at its prey.
    pub(crate) fn can_shoot(&self, id: ObjectId, prey: ObjectId) -> bool {
        self[id].reaction_time == 0 && self.world.can_see(id, prey)
    }

    /// Fires a missile at the middle of a target, from the shooter's middle unless told otherwise.
    pub(crate) fn shoot_at(
        &mut self,
        source: ObjectId,
        target: ObjectId,
        kind: TypeId,
        from: Option<FixedVec3>,
    ) -> Option<ObjectId> {
        self.shoot(source, kind, from.unwrap_or(self.middle(source)), self.middle(target))
    }

    /// Fires a missile from one point towards another. Its type's speed is its speed over the ground.
    pub(crate) fn shoot(
        &mut self,
        source: ObjectId,
        kind: TypeId,
        from: FixedVec3,
        to: FixedVec3,
    ) -> Option<ObjectId> {
        let offset = to - from;
        let (id, speed) = self.spawn_missile(source, kind, from, offset.xy().angle())?;
        let tics = (offset.xy().approx_length() / speed).to_int().max(1);
        self[id].momentum.z = offset.z / tics;
        self.clear_muzzle(id)
    }

    /// Fires a missile along an angle, as high or low as the shooter's player is looking.
    pub(crate) fn shoot_along(
        &mut self,
        source: ObjectId,
        kind: TypeId,
        angle: Angle,
        modes: Modes,
    ) -> Option<ObjectId> {
        let pitch = self[source].player.map_or(Angle::ZERO, |player| self[player].input.pitch);
        let from = self[source].xy().extend(self[source].position.z + self[source].height / 3);
        let (id, speed) = self.spawn_missile(source, kind, from, angle)?;
        let missile = &mut self[id];
        missile.modes.insert(modes);
        missile.launch(angle, speed * pitch.cos());
        missile.momentum.z = speed * pitch.sin();
        self.clear_muzzle(id)
    }

    pub(crate) fn middle(&self, id: ObjectId) -> FixedVec3 {
        self[id].xy().extend(self[id].position.z + self[id].height / 2)
    }

    fn spawn_missile(
        &mut self,
        source: ObjectId,
        kind: TypeId,
        from: FixedVec3,
        angle: Angle,
    ) -> Option<(ObjectId, Fixed)> {
        let id = self.spawn(kind, from)?;
        self.set_scale(id, self[source].scale);
        if self[source].is_flipped() {
            self.turn_over(id);
        }
        self.play(self.type_of(id).see_sound, Some(source));
        let own = Some(Fixed::from_raw(self.type_of(id).speed)).filter(|speed| !speed.is_zero());
        let missile = &mut self[id];
        let speed = own.unwrap_or(DEFAULT_MISSILE_SPEED) * missile.scale;
        (missile.target, missile.angle, missile.goal_scale) = (Some(source), angle, missile.scale);
        missile.launch(angle, speed);
        Some((id, speed))
    }

    /// Moves a new missile half a step, so that one fired into a wall explodes at once.
    fn clear_muzzle(&mut self, id: ObjectId) -> Option<ObjectId> {
        if self[id].flags.contains(ObjectFlags::MISSILE) {
            let step = self[id].momentum * Fixed::HALF;
            self[id].position.z += step.z;
            if !world::try_move_by(self, id, step.xy()) && self.world.contains(id) {
                self.explode_missile(id);
                return None;
            }
        }
        self.world.contains(id).then_some(id)
    }

    /// Moves a missile by one tic's momentum now, and says whether it has stopped.
    pub(crate) fn fly_one_step(&mut self, id: ObjectId) -> bool {
        let start = self[id].position;
        if !self[id].momentum.xy().is_zero() {
            world::move_sideways(self, id);
        }
        if self.world.contains(id) && !self[id].momentum.z.is_zero() {
            _ = self.rise_or_fall(id);
        }
        self.world.get(id).is_none_or(|missile| missile.position == start)
    }

    /// Deals a blow to everything within `range` of an object, other than to the one to blame.
    pub(crate) fn blast(&mut self, spot: ObjectId, range: Fixed, blow: Blow, needs_sight: bool) {
        let (centre, range) = (self[spot].position, range * self[spot].scale);
        let victims = self.objects_where(|game, id| {
            game[id].flags.contains(ObjectFlags::SHOOTABLE)
                && ![Some(spot), blow.source].contains(&Some(id))
                && (Fixed::ZERO..range + game[id].radius)
                    .contains(&(game[id].position - centre).approx_length())
                && (!needs_sight || game.world.can_see(id, spot))
        });
        victims.into_iter().for_each(|victim| _ = self.damage(victim, blow));
    }

    /// Sends an object straight at a living target, at its player's or its type's speed.
    pub(crate) fn home_in(&mut self, id: ObjectId, target: ObjectId) -> bool {
        if !self[target].is_alive() {
            return false;
        }
        let speed = match self[id].player {
            Some(player) => self[player].stats.action_speed * 2 / 3,
            None => Fixed::from_raw(self.type_of(id).speed),
        };
        let offset = self[target].position - self[id].position;
        let object = &mut self[id];
        object.momentum = offset * (speed * object.scale / offset.approx_length().max(Fixed::ONE));
        match object.player {
            Some(player) => self.turn_player(player, offset.xy().angle()),
            None => object.angle = offset.xy().angle(),
        }
        true
    }
}
