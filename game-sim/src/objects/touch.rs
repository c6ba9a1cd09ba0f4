//! A player touches a special object.

use engine_core::math::Fixed;
use engine_core::tick::Blow;
use engine_core::world::{Host, Modes, ObjectFlags, ObjectId, PlayerId, Status};

use crate::Game;
use crate::definitions::Role;

impl Game {
    pub(super) fn touch(&mut self, player: PlayerId, id: ObjectId) {
        let (body, special) = (self.body(player), &self[id]);
        // The player's next vertical move counts too, so that a fast fall misses nothing.
        let lowest = body.position.z + body.momentum.z.min(Fixed::ZERO);
        let highest = body.top() + body.momentum.z.max(Fixed::ZERO);
        if lowest <= special.top() && highest >= special.position.z {
            self.touch_special(player, id);
        }
    }

    /// Does what touching an object does, wherever the player is.
    pub(crate) fn touch_special(&mut self, player: PlayerId, id: ObjectId) {
        let body = self[player].object;
        if !self[body].is_alive()
            || !self[id].is_alive()
            || self.hook(|hooks, game| hooks.touch_special(game, id, body))
            || !self.world.contains(id)
        {
            return;
        }
        if self[id].flags.intersects(ObjectFlags::HOSTILE) {
            self.touch_enemy(player, id);
        } else if self.collect(player, id) {
            self.play(self.type_of(id).death_sound, Some(body));
            self.kill(id, Blow { inflictor: None, ..Blow::by(body) });
        }
    }

    /// Gives the player whatever the object holds, and says whether that uses it up.
    fn collect(&mut self, player: PlayerId, id: ObjectId) -> bool {
        match self.type_of(id).role {
            Role::Ring | Role::SpilledRing | Role::Sphere if !self[player].can_collect() => {
                return false;
            }
            Role::Ring | Role::SpilledRing => self.give_rings(player, 1),
            Role::Sphere => self[player].spheres = self[player].spheres.saturating_add(1),
            Role::Token => self[player].tokens += 1,
            Role::Emerald => self.emeralds |= self.type_of(id).speed as u8,
            Role::Air => return self.breathe(player, id),
            Role::StarPost | Role::Steam | Role::Handle | Role::Tumbleweed => {
                self.touch_fixture(player, id);
                return false;
            }
            // An object whose behaviour is missing stays where it is.
            _ => return self.type_of(id).lacks.is_none(),
        }
        true
    }

    fn touch_fixture(&mut self, player: PlayerId, id: ObjectId) {
        match self.type_of(id).role {
            Role::StarPost => self.touch_star_post(player, id),
            Role::Steam => self.blow_with_steam(player, id),
            Role::Handle => self.catch_chain(player, id),
            _ => self.kick_tumbleweed(player, id),
        }
    }

    fn kick_tumbleweed(&mut self, player: PlayerId, id: ObjectId) {
        let kick = self.body(player).momentum.xy();
        let weed = &mut self[id];
        if weed.is_grounded() && kick.approx_length() > weed.momentum.xy().approx_length() {
            weed.momentum.set_xy(kick);
            weed.set_rise(kick.approx_length() / 4);
            self.play(self.type_of(id).active_sound, Some(id));
            self.set_state(id, self.type_of(id).see_state);
        }
    }

    fn touch_enemy(&mut self, player: PlayerId, id: ObjectId) {
        let body_id = self[player].object;
        let (body, enemy) = (&self[body_id], &self[id]);
        if enemy.modes.contains(Modes::FRET) {
            return;
        }
        let on_top = enemy.upwards(body.position.z - enemy.position.z) > enemy.height / 2;
        if self.type_of(id).role == Role::SpringShell && on_top {
            if !body.status.contains(Status::SPRUNG) {
                self.fire_spring(id, body_id);
            }
        } else if self.can_damage(player, id) {
            let is_tough = self.type_of(id).health > 1;
            let body = &mut self[body_id];
            if body.rise().is_negative() {
                body.momentum.z = -body.momentum.z;
            }
            if is_tough {
                body.momentum.set_xy(-body.momentum.xy());
            }
            self.damage(id, Blow::by(body_id));
        } else {
            self.damage(body_id, Blow::by(id));
        }
    }
}
