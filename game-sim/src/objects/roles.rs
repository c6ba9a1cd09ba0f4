//! What each kind of object does in its turn, beyond its states' actions.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{self, Host, Modes, ObjectFlags, ObjectId, PlayerId, Status, TypeId};

use crate::Game;
use crate::definitions::{Frame, Role, SoundId, states, types};
use crate::player::Shield;

/// A spilled ring blinks for this many tics before it goes.
const BLINK_TICS: i32 = 70;

/// How far an attraction shield draws rings from, in units.
const MAGNET_RANGE: i32 = 512;

impl Game {
    #[inline]
    pub(crate) fn play_role(&mut self, id: ObjectId) -> ControlFlow<()> {
        let role = self.type_of(id).role;
        match role {
            Role::Ring | Role::Sphere => {
                self.drift_to_magnet(id, role);
                if self.world.contains(id) {
                    self.advance_state(id);
                }
                return Break(());
            }
            Role::SpilledRing => {
                let ring = &mut self[id];
                let blinks = (1..BLINK_TICS).contains(&ring.fuse) && ring.fuse % 2 == 0;
                ring.modes.set(Modes::HIDDEN, blinks);
            }
            Role::Air | Role::Bubble => self.burst_out_of_water(id),
            Role::Drop => self.splash_on_landing(id),
            Role::FlameJet => self.breathe_fire(id),
            Role::Ambient => self.hum(id),
            Role::Animal => self.hop(id),
            Role::Rock => self.wear_rock_away(id),
            Role::Tumbleweed => self.rest_tumbleweed(id),
            _ if self[id].flags.contains(ObjectFlags::BOX_ICON) => self.raise_icon(id),
            _ if self[id].flags.contains(ObjectFlags::SCENERY) => {}
            _ => self.behave_plainly(id),
        }
        Continue(())
    }

    fn behave_plainly(&mut self, id: ObjectId) {
        self.world.check_water(id, self[id].height);
        // An enemy gets over a hit as it returns to its first state.
        let recovers = self[id].tics == 1
            && self.definitions.states[self[id].state].next == self.type_of(id).spawn_state;
        let object = &mut self[id];
        if recovers && object.flags.contains(ObjectFlags::ENEMY) {
            object.modes.remove(Modes::FRET);
        }
        if object.flags.contains(ObjectFlags::PUSHABLE) {
            // The try in place is how it notices that its floor has gone.
            if object.momentum.xy().is_zero() {
                world::try_move_by(self, id, FixedVec2::ZERO);
            } else {
                self.carry_riders(id);
                self.bust_with_pushable(id);
            }
            self.trigger_by_pushable(id);
        }
    }

    /// Moves the players who stand on a pushable as far as it is about to move.
    fn carry_riders(&mut self, id: ObjectId) {
        for player in self.player_ids() {
            let (rider, mount) = (self.body(player), &self[id]);
            let gap = match rider.is_flipped() {
                true => mount.position.z - rider.top(),
                false => rider.position.z - mount.top(),
            };
            if gap.abs() <= mount.scale && rider.bounds().overlaps(mount.bounds()) {
                let (rider, step) = (self[player].object, mount.momentum.xy());
                world::try_move_by(self, rider, step);
            }
        }
    }

    pub(crate) fn end_fuse(&mut self, id: ObjectId) {
        if self.type_of(id).role == Role::Spike {
            self[id].fuse = self[id].threshold;
            self.set_state(id, self.definitions.states[self[id].state].next);
        } else {
            self.set_state(id, self.type_of(id).expiry_state);
        }
    }

    /// The step that takes an object towards an attraction shield, if one is in range.
    #[inline]
    pub(crate) fn magnetic_pull(&self, id: ObjectId) -> Option<FixedVec3> {
        let mut magnets = self.players.iter().filter(|player| player.shield.attracts());
        magnets.find_map(|player| {
            let (ring, body) = (&self[id], self.world.get(player.object)?);
            let offset = body.position - ring.position;
            let distance = offset.approx_length();
            let speed = (body.momentum.xy().approx_length() + ring.scaled(16)).min(distance);
            ring.is_alive()
                .then(|| offset * (speed / distance))
                .filter(|_| distance.is_positive() && distance < body.scaled(MAGNET_RANGE))
        })
    }

    #[inline]
    fn drift_to_magnet(&mut self, id: ObjectId, role: Role) {
        let pull = self.magnetic_pull(id).filter(|_| role == Role::Ring);
        let step = pull.unwrap_or(self[id].momentum);
        if step != FixedVec3::ZERO {
            let goal = self[id].position + step;
            self[id].position.z = goal.z;
            self.world.place(id, goal.xy());
        }
    }

    fn burst_out_of_water(&mut self, id: ObjectId) {
        self.world.check_water(id, self[id].height);
        if !self[id].is_underwater() || self[id].top() >= self[id].ceiling {
            self.remove_object(id);
        }
    }

    fn splash_on_landing(&mut self, id: ObjectId) {
        self.world.check_water(id, self[id].height);
        let drop = &mut self[id];
        if drop.is_alive() && (drop.is_grounded() || drop.is_underwater()) {
            (drop.health, drop.momentum.z) = (0, Fixed::ZERO);
            self.set_state(id, self.type_of(id).death_state);
        }
    }

    fn breathe_fire(&mut self, id: ObjectId) {
        if !self[id].modes.contains(Modes::FIRING) || !self.world.time.is_multiple_of(4) {
            return;
        }
        let Some(flame) = self.spawn_from(id, FixedVec3::ZERO, types::FLAMEJETFLAME) else {
            return;
        };
        let jet = &self[id];
        let strength = jet.scaled(20) - jet.scale / 20 * jet.move_count;
        let (angle, is_vertical) = (jet.angle, jet.kind == types::VERTICALFLAMEJET);
        if is_vertical {
            self[flame].set_rise(strength);
        } else {
            self[flame].launch(angle, strength);
        }
    }

    fn hum(&mut self, id: ObjectId) {
        let [sound, period] = self[id].extra.map(|number| number as u32);
        if self.world.time.is_multiple_of(if period == 0 { TICS_PER_SECOND } else { period }) {
            self.play(SoundId(sound), Some(id));
        }
    }

    fn hop(&mut self, id: ObjectId) {
        if self[id].is_grounded() {
            let turn = Angle::from_step((self.world.random.signed() * 8) as u32);
            let animal = &mut self[id];
            animal.angle += turn;
            animal.launch(animal.angle, animal.scaled(3));
            animal.set_rise(Fixed::from_int(6));
        }
    }

    fn wear_rock_away(&mut self, id: ObjectId) {
        let rock = &mut self[id];
        if rock.fuse == 0 && rock.is_grounded() && rock.momentum.xy().approx_length() < rock.scale {
            rock.fuse = TICS_PER_SECOND as i32;
        }
    }

    fn rest_tumbleweed(&mut self, id: ObjectId) {
        let (weed, kind) = (&self[id], self.type_of(id));
        let (rolls, rests) = (!weed.momentum.xy().is_zero(), weed.state == kind.spawn_state);
        if rolls == rests {
            self.set_state(id, if rolls { kind.see_state } else { kind.spawn_state });
        }
    }

    /// An icon's type holds its speed, and as its damage the height at which it stops.
    fn raise_icon(&mut self, id: ObjectId) {
        let kind = self.type_of(id);
        let (speed, goal) = (Fixed::from_raw(kind.speed), Fixed::from_raw(kind.damage));
        let icon = &mut self[id];
        let start = Fixed::from_raw(icon.extra[0]);
        let risen = icon.upwards(icon.position.z - start);
        icon.set_rise(if risen < goal * icon.scale { speed } else { Fixed::ZERO });
    }

    /// Brings each overlay and shield to its target, and removes those that have lost theirs.
    pub(crate) fn move_overlays(&mut self) {
        let mut overlays = std::mem::take(&mut self.overlays);
        overlays.retain(|&id| self.world.contains(id));
        for &id in &overlays {
            match self[id].target.filter(|&target| self.world.contains(target)) {
                Some(target) => {
                    self.stick_to(id, target);
                    self.lift_overlay(id);
                }
                None => self.remove_object(id),
            }
        }
        self.overlays.append(&mut overlays);
        self.player_ids().for_each(|player| self.move_shield(player));
    }

    /// The second argument of an overlay's state is its height, unless that times an animation.
    fn lift_overlay(&mut self, id: ObjectId) {
        let state = &self.definitions.states[self[id].state];
        let units = if state.frame.contains(Frame::ANIMATE) { 0 } else { state.args[1] };
        let overlay = &mut self[id];
        overlay.position.z += overlay.upwards(overlay.scaled(units));
    }

    /// Puts an object where another is, at its scale and the same way up.
    pub(crate) fn stick_to(&mut self, id: ObjectId, target: ObjectId) {
        self.set_scale(id, self[target].scale);
        let target = &self[target];
        let (point, angle, flipped) = (target.xy(), target.angle, target.is_flipped());
        let z = if flipped { target.top() - self[id].height } else { target.position.z };
        let object = &mut self[id];
        (object.position.z, object.angle, object.goal_scale) = (z, angle, object.scale);
        object.status.set(Status::FLIPPED, flipped);
        self.world.place(id, point);
    }

    /// Keeps the right orb around a player. An orb's type holds its shield as its speed.
    pub(crate) fn move_shield(&mut self, id: PlayerId) {
        let (shield, body) = (self[id].shield, self[id].object);
        if std::mem::replace(&mut self[id].shown_shield, shield) != shield {
            self[id].has_own_orb = self.hook(|hooks, game| hooks.shield_spawn(game, id));
        }
        let shield = if self[id].has_own_orb { Shield::NONE } else { shield };
        let orbs = types::ELEMENTAL_ORB.0..=types::THUNDERCOIN_ORB.0;
        let wanted = (orbs.map(TypeId)).find(|&kind| {
            shield != Shield::NONE && self.definitions.types[kind].speed == shield.kind().0.into()
        });
        let orb = self[id].shield_orb.filter(|&orb| self.world.contains(orb));
        if orb.map(|orb| self[orb].kind) != wanted {
            orb.into_iter().for_each(|orb| _ = self.set_state(orb, states::NULL));
            self[id].shield_orb =
                wanted.and_then(|kind| self.spawn_from(body, FixedVec3::ZERO, kind));
        } else if let Some(orb) = orb {
            self.stick_to(orb, body);
        }
    }
}
