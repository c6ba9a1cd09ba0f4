//! Hurting and killing.

use engine_core::math::FixedVec3;
use engine_core::tick::Blow;
use engine_core::world::{Host, Modes, ObjectFlags, ObjectId, PlayerId, StateId};

use crate::Game;
use crate::definitions::{states, types};

impl Game {
    /// Deals a blow, and says whether it landed.
    pub fn damage(&mut self, id: ObjectId, blow: Blow) -> bool {
        if !self.world.get(id).is_some_and(|victim| victim.is_alive()) {
            return false;
        }
        let verdict = self.hook(|hooks, game| hooks.should_damage(game, id, blow));
        let Some(victim) = self.world.get(id) else { return verdict == Some(true) };
        if !verdict.unwrap_or_else(|| self.is_vulnerable(id, blow)) {
            return false;
        }
        let (player, is_hostile) = (victim.player, victim.flags.intersects(ObjectFlags::HOSTILE));
        // A fatal blow to a player is past arguing with.
        let is_open = if player.is_some() { !blow.harm.is_fatal() } else { is_hostile };
        if is_open && self.hook(|hooks, game| hooks.damage(game, id, blow))
            || !self.world.contains(id)
        {
            return true;
        }
        match player {
            Some(player) => self.hurt_player(player, blow),
            None => self.wound(id, blow),
        }
        true
    }

    fn is_vulnerable(&self, id: ObjectId, blow: Blow) -> bool {
        let victim = &self[id];
        let by_player = blow.source.is_some_and(|source| self[source].player.is_some());
        victim.flags.contains(ObjectFlags::SHOOTABLE)
            && match victim.player {
                Some(player) => !victim.is_spectator && !self[player].is_immune_to(blow.harm),
                None if victim.flags.contains(ObjectFlags::MONITOR) => by_player,
                None => {
                    !(victim.flags.intersects(ObjectFlags::HOSTILE)
                        && victim.modes.contains(Modes::FRET))
                }
            }
    }

    fn wound(&mut self, id: ObjectId, blow: Blow) {
        let victim = &mut self[id];
        if victim.flags.intersects(ObjectFlags::HOSTILE) && victim.health > 1 {
            victim.modes.insert(Modes::FRET);
        }
        victim.health =
            if blow.harm.is_fatal() { 0 } else { victim.health.saturating_sub(blow.amount) };
        if !victim.is_alive() {
            return self.kill(id, blow);
        }
        victim.target = blow.source.or(victim.target);
        let pain = self.type_of(id).pain_state;
        if pain != states::NULL {
            self.set_state(id, pain);
        }
    }

    /// Kills an object, whatever protects it.
    pub fn kill(&mut self, id: ObjectId, blow: Blow) {
        let victim = &mut self[id];
        victim.health = 0;
        victim.flags.remove(ObjectFlags::SHOOTABLE | ObjectFlags::SPECIAL | ObjectFlags::FLOAT);
        victim.modes.remove(Modes::SKULL_FLY);
        if self.hook(|hooks, game| hooks.death(game, id, blow)) || !self.world.contains(id) {
            return;
        }
        if let Some(player) = self[id].player {
            return self.kill_player(player, blow.harm);
        }

        let killer = blow.source.and_then(|source| self.world.get(source)?.player);
        let victim = &mut self[id];
        victim.fuse = 0;
        victim.modes.remove(Modes::HIDDEN | Modes::FRET);
        if victim.flags.contains(ObjectFlags::MONITOR) {
            victim.target = blow.source;
        } else {
            victim.momentum = FixedVec3::ZERO;
            victim.flags |=
                ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP | ObjectFlags::NO_CLIP_HEIGHT;
            victim.look.shadow_scale = Default::default();
        }
        if let Some(killer) = killer.filter(|_| self[id].flags.contains(ObjectFlags::ENEMY)) {
            self.score_kill(killer, id);
        }
        self.set_state(id, self.type_of(id).death_state);
    }

    /// Each kill without touching the ground is worth more than the last.
    fn score_kill(&mut self, player: PlayerId, enemy: ObjectId) {
        self[player].kill_chain += 1;
        let (points, picture) = match self[player].kill_chain {
            1 => (100, 0),
            2 => (200, 1),
            3 => (500, 2),
            4..15 => (1000, 3),
            _ => (10_000, 4),
        };
        self.give_score(player, points);
        if let Some(label) = self.spawn(types::SCORE, self.middle(enemy)) {
            self.set_state(label, StateId(states::SCRA.0 + picture));
        }
    }

    /// Stops a missile and shows its explosion.
    pub(crate) fn explode_missile(&mut self, id: ObjectId) {
        let missile = &mut self[id];
        missile.momentum = FixedVec3::ZERO;
        missile.flags.remove(ObjectFlags::MISSILE | ObjectFlags::SHOOTABLE);
        missile.flags.insert(ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP_THING);
        self.play(self.type_of(id).death_sound, Some(id));
        self.set_state(id, self.type_of(id).death_state);
    }
}
