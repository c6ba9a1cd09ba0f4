//! What sectors do to a player, and the rest of what follows a player's move.

use engine_core::level::{Damage, Line, Sector, SectorEffects, SectorFlags, SectorId, Triggerer};
use engine_core::math::{Fixed, FixedVec3};
use engine_core::tick::{Blow, Harm};
use engine_core::world::{Host, ObjectId, PlayerId};

use super::contact::Contact;
use super::spin::{FORCED_ROLL_SPEED, ROLL_SPEED};
use super::{Conveyance, PlayerFlags};
use crate::Game;
use crate::definitions::{Role, sounds, states, types};

/// The line specials that hold the settings of sector effects.
const EXIT_LINE: i16 = 2;
const SPEED_PAD_LINE: i16 = 4;

/// A speed pad sets the flashing timer to this, and ignores a player whose timer is running
/// below the second figure.
const PAD_TICS: u16 = 11;
const PAD_REST_TICS: u16 = 17;

/// A draining sector takes a ring once in this many tics.
const DRAIN_PERIOD: u32 = 17;

/// Effects that only a binary map can ask for, by the hexadecimal digit of the special.
const DRAIN_ON_FLOOR: u16 = 0x9;
const DRAIN_ANYWHERE: u16 = 0xA;
const CAPSULE_BUTTON: u16 = 0x90;

type Effect = fn(&mut Game, PlayerId, Contact);

/// In the order in which they act.
const EFFECTS: [(SectorEffects, Effect); 11] = [
    (SectorEffects::OUTER_SPACE, |game, id, _| game.hold_breath_in_space(id)),
    (SectorEffects::WIND_OR_CURRENT, |game, id, _| game[id].conveyance = Conveyance::Pusher),
    (SectorEffects::CONVEYOR, |game, id, _| game[id].conveyance = Conveyance::Belt),
    (SectorEffects::SPEED_PAD, Game::use_speed_pad),
    (SectorEffects::STAR_POST, Game::use_star_post),
    (SectorEffects::EXIT, Game::use_exit),
    (SectorEffects::FAN, |game, id, _| game.blow_upwards(id, None)),
    (SectorEffects::FORCE_SPIN, Game::force_spin),
    (SectorEffects::ZOOM_TUBE_START, |game, id, at| game.enter_tube(id, at.sector, false)),
    (SectorEffects::ZOOM_TUBE_END, |game, id, at| game.enter_tube(id, at.sector, true)),
    (SectorEffects::ROPE_HANG, Game::catch_rope),
];

fn has_effects(sector: &Sector) -> bool {
    !sector.effects.is_empty()
        || sector.damage.is_some()
        || sector.trigger_tag != 0
        || sector.binary_special != 0
}

impl Game {
    pub(crate) fn finish_player(&mut self, id: PlayerId) {
        let time = self.world.time;
        let (player, body) = self.parts(id);
        if player.conveyance != Conveyance::Polyobject || !body.is_grounded() {
            player.conveyance = Conveyance::None;
        }
        if player.exiting == 0 && body.is_alive() {
            player.time = time;
        }
        self.move_follower(id);
        self.apply_sector_effects(id);
        self.ride_fan(id);
        self.move_camera(id);
    }

    fn move_follower(&mut self, id: PlayerId) {
        let (body, wanted) = (self[id].object, self[id].follower_type);
        let mut follower = self[id].follower.filter(|&follower| self.world.contains(follower));
        if let Some(stale) = follower.take_if(|follower| Some(self[*follower].kind) != wanted) {
            self.remove_object(stale);
        }
        follower = follower.or_else(|| self.spawn_from(body, FixedVec3::ZERO, wanted?));
        self[id].follower = follower;
        if let Some(follower) = follower {
            self[follower].tracer = Some(body);
            if !self.hook(|hooks, game| hooks.follow(game, id, follower)) {
                self.stick_to(follower, body);
            }
        }
    }

    fn apply_sector_effects(&mut self, id: PlayerId) {
        let (body, home) = (self[id].object, self.body(id).sector());
        for contact in self.contacts(body, has_effects) {
            if !self[body].is_alive() || self[body].sector() != home {
                break;
            }
            let effects = self.world.level.sectors[contact.sector].effects;
            for (_, apply) in EFFECTS.iter().filter(|(effect, _)| effects.contains(*effect)) {
                apply(self, id, contact);
            }
            self.apply_sector_damage(id, contact);
            self.trigger_by_player(id, contact);
            self.apply_binary_effects(id, contact);
        }
    }

    fn apply_sector_damage(&mut self, id: PlayerId, contact: Contact) {
        let harm = match self.world.level.sectors[contact.sector].damage {
            Some(Damage::Instakill) => Harm::INSTANT_DEATH,
            _ if !contact.touching => return,
            Some(Damage::Generic | Damage::SpecialStage) => Harm::PLAIN,
            Some(Damage::Water) if self[id].powers.air > 0 => Harm::WATER,
            Some(Damage::Fire | Damage::Lava) => Harm::FIRE,
            Some(Damage::Electric) => Harm::ELECTRIC,
            Some(Damage::Spike) => Harm::SPIKE,
            Some(Damage::DeathPit | Damage::DeathPitTilt) => Harm::PIT,
            _ => return,
        };
        self.damage(self[id].object, Blow::of(harm));
    }

    fn apply_binary_effects(&mut self, id: PlayerId, contact: Contact) {
        let special = self.world.level.sectors[contact.sector].binary_special;
        let drains =
            special & 0xF == DRAIN_ANYWHERE || special & 0xF == DRAIN_ON_FLOOR && contact.touching;
        if drains && self.world.time.is_multiple_of(DRAIN_PERIOD) {
            self.give_rings(id, -1);
        }
        if special & 0xF0 == CAPSULE_BUTTON
            && contact.sector != contact.place
            && !self[id].is(PlayerFlags::FINISHED)
        {
            let body = self[id].object;
            for capsule in self.objects_where(|game, id| game[id].kind == types::EGGTRAP) {
                self.kill(capsule, Blow::by(body));
            }
            self.open_capsule();
            self.player_ids().for_each(|player| self.finish_level(player));
        }
    }

    fn trigger_by_player(&mut self, id: PlayerId, contact: Contact) {
        let sector = &self.world.level.sectors[contact.sector];
        let tag = sector.trigger_tag;
        let sets_off = |at: &Contact| {
            at.touching
                || !self.world.level.sectors[at.sector]
                    .flags
                    .contains(SectorFlags::TRIGGER_ON_PLANE)
        };
        let is_there = |player: PlayerId| {
            let contacts = self.contacts(self[player].object, |other| other.trigger_tag == tag);
            contacts.iter().any(sets_off)
        };
        let fires = match sector.triggerer {
            Triggerer::Player => sets_off(&contact),
            Triggerer::AllPlayers => self.player_ids().all(is_there),
            _ => false,
        };
        if tag != 0 && fires {
            self.run_executor(tag, Some(self[id].object), Some(contact.sector));
        }
    }

    /// Tests any object against the triggers that are meant for objects.
    pub(crate) fn trigger_by_object(&mut self, id: ObjectId) {
        let wanted =
            |sector: &Sector| sector.trigger_tag != 0 && sector.triggerer == Triggerer::Object;
        for contact in self.contacts(id, wanted) {
            let sector = &self.world.level.sectors[contact.sector];
            if self.world.contains(id)
                && (contact.touching || !sector.flags.contains(SectorFlags::TRIGGER_ON_PLANE))
            {
                self.run_executor(sector.trigger_tag, Some(id), Some(contact.sector));
            }
        }
    }

    /// Pushables set off those triggers anywhere, and not only where a sector invites it.
    pub(crate) fn trigger_by_pushable(&mut self, id: ObjectId) {
        let sector = &self.world.level.sectors[self[id].sector()];
        if !sector.flags.contains(SectorFlags::TRIGGER_BY_OBJECTS) {
            self.trigger_by_object(id);
        }
    }

    /// The first line with this special that has the sector's tag.
    pub(super) fn settings_line(&self, sector: SectorId, special: i16) -> Option<&Line> {
        let level = &self.world.level;
        let lines = level.tagged_lines(level.sectors[sector].tags.first);
        lines.map(|line| &level.lines[line]).find(|line| line.special.number == special)
    }

    fn use_speed_pad(&mut self, id: PlayerId, contact: Contact) {
        const STAYS_PUT: i32 = 1;
        const ROLLS: i32 = 2;
        if !contact.touching || (1..PAD_REST_TICS).contains(&self[id].powers.flashing) {
            return;
        }
        let level = &self.world.level;
        let mut own_lines = level.sectors[contact.sector].lines.iter().map(|&id| &level.lines[id]);
        let own = own_lines.find(|line| {
            line.special.number == SPEED_PAD_LINE
                && line.front_sector == contact.sector
                && line.tags.first == 0
        });
        let line = own.or_else(|| self.settings_line(contact.sector, SPEED_PAD_LINE));
        let Some(line) = line.filter(|line| line.special.args[0] != 0) else { return };
        let (angle, [speed, options, ..]) = (line.delta.angle(), line.special.args);
        let sound =
            line.special.strings[0].as_deref().and_then(|name| self.definitions.sound(name));

        let body = self[id].object;
        if options & STAYS_PUT == 0 {
            self.world.place(body, level.sectors[contact.place].centre);
        }
        self.turn_player(id, angle);
        self[body].launch(angle, Fixed::from_int(speed));
        if options & ROLLS != 0 {
            self[id].flags.insert(PlayerFlags::SPINNING);
            self.set_pose(id, states::PLAY_ROLL);
        }
        self[id].powers.flashing = PAD_TICS;
        self.play(sound.unwrap_or(sounds::SPDPAD), Some(body));
    }

    fn use_star_post(&mut self, id: PlayerId, contact: Contact) {
        let is_post = |&post: &ObjectId| self.type_of(post).role == Role::StarPost;
        let post = self.world.objects_centred_in(contact.place).find(is_post);
        if let Some(post) = post {
            self.touch_star_post(id, post);
        }
    }

    fn use_exit(&mut self, id: PlayerId, contact: Contact) {
        const EMERALDS_CHOOSE: i32 = 2;
        if let Some(line) = self.settings_line(contact.sector, EXIT_LINE) {
            let [mut usual, options, mut secret, ..] = line.special.args;
            if self.world.level.binary {
                let sector = &self.world.level.sectors[line.front_sector];
                (usual, secret) = (sector.floor.height.to_int(), sector.ceiling.height.to_int());
            }
            let earned = options & EMERALDS_CHOOSE != 0 && self.has_all_emeralds();
            self.next_map = u16::try_from(if earned { secret } else { usual }).ok();
        }
        self.finish_level(id);
    }

    fn force_spin(&mut self, id: PlayerId, contact: Contact) {
        let (player, body) = self.parts(id);
        if !contact.touching || player.is(PlayerFlags::SPINNING) || !body.is_grounded() {
            return;
        }
        player.flags.insert(PlayerFlags::SPINNING);
        let own = player.own_momentum;
        if own.x.abs().max(own.y.abs()) < body.scaled(ROLL_SPEED) {
            body.launch(body.angle, body.scaled(FORCED_ROLL_SPEED));
        }
        self.set_pose(id, states::PLAY_ROLL);
        self.play(sounds::SPIN, Some(self[id].object));
    }
}
