//! What sectors do to a player, and the rest of what follows a player's move.

use engine_core::level::{Damage as SectorDamage, Sector, SectorEffects, SectorFlags, Triggerer};
use engine_core::math::{Fixed, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{ObjectId, PlayerId};

use super::powers::hold_breath_in_space;
use super::rides::{blow_upwards, catch_rope, enter_tube, ride_fan};
use super::spin::{FORCED_ROLL_SPEED, ROLL_SPEED};
use crate::definitions::{damage_types, sounds, states, types};
use crate::physics::Contact;
use crate::state::{Conveyance, PlayerFlags};
use crate::{Game, audio, camera, objects, physics, progress, specials};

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
    (SectorEffects::OUTER_SPACE, |game, id, _| hold_breath_in_space(game, id)),
    (SectorEffects::WIND_OR_CURRENT, |game, id, _| game[id].conveyance = Conveyance::Pusher),
    (SectorEffects::CONVEYOR, |game, id, _| game[id].conveyance = Conveyance::Belt),
    (SectorEffects::SPEED_PAD, use_speed_pad),
    (SectorEffects::STAR_POST, use_star_post),
    (SectorEffects::EXIT, use_exit),
    (SectorEffects::FAN, |game, id, _| blow_upwards(game, id, None)),
    (SectorEffects::FORCE_SPIN, force_spin),
    (SectorEffects::ZOOM_TUBE_START, |game, id, at| enter_tube(game, id, at.sector, false)),
    (SectorEffects::ZOOM_TUBE_END, |game, id, at| enter_tube(game, id, at.sector, true)),
    (SectorEffects::ROPE_HANG, catch_rope),
];

fn has_effects(sector: &Sector) -> bool {
    !sector.effects.is_empty()
        || sector.damage.is_some()
        || sector.trigger_tag != 0
        || sector.binary_special != 0
}

#[doc(alias = "P_PlayerAfterThink")]
pub(crate) fn finish_player(game: &mut Game, id: PlayerId) {
    let time = game.world.time;
    let (player, body) = game.parts(id);
    if player.conveyance != Conveyance::Polyobject || !body.is_grounded() {
        player.conveyance = Conveyance::None;
    }
    if player.exiting == 0 && body.is_alive() {
        player.time = time;
    }
    move_follower(game, id);
    apply_sector_effects(game, id);
    ride_fan(game, id);
    camera::move_camera(game, id);
}

fn move_follower(game: &mut Game, id: PlayerId) {
    let (body, wanted) = (game[id].object, game[id].follower_type);
    let mut follower = game[id].follower.filter(|&follower| game.world.contains(follower));
    if let Some(stale) = follower.take_if(|follower| Some(game[*follower].kind) != wanted) {
        objects::remove_object(game, stale);
    }
    follower = follower.or_else(|| objects::spawn_from(game, body, FixedVec3::ZERO, wanted?));
    game[id].follower = follower;
    if let Some(follower) = follower {
        game[follower].tracer = Some(body);
        if !game.hook(|hooks, game| hooks.follow(game, id, follower)) {
            objects::stick_to(game, follower, body);
        }
    }
}

fn apply_sector_effects(game: &mut Game, id: PlayerId) {
    let (body, home) = (game[id].object, game.body(id).sector());
    for contact in physics::contacts(game, body, has_effects) {
        if !game[body].is_alive() || game[body].sector() != home {
            break;
        }
        let effects = game.world.level.sectors[contact.sector].effects;
        for (_, apply) in EFFECTS.iter().filter(|(effect, _)| effects.contains(*effect)) {
            apply(game, id, contact);
        }
        apply_sector_damage(game, id, contact);
        trigger_by_player(game, id, contact);
        apply_binary_effects(game, id, contact);
    }
}

fn apply_sector_damage(game: &mut Game, id: PlayerId, contact: Contact) {
    let damage_type = match game.world.level.sectors[contact.sector].damage {
        Some(SectorDamage::Instakill) => damage_types::INSTANT_DEATH,
        _ if !contact.touching => return,
        Some(SectorDamage::Generic | SectorDamage::SpecialStage) => damage_types::PLAIN,
        Some(SectorDamage::Water) if game[id].powers.air > 0 => damage_types::WATER,
        Some(SectorDamage::Fire | SectorDamage::Lava) => damage_types::FIRE,
        Some(SectorDamage::Electric) => damage_types::ELECTRIC,
        Some(SectorDamage::Spike) => damage_types::SPIKE,
        Some(SectorDamage::DeathPit | SectorDamage::DeathPitTilt) => damage_types::PIT,
        _ => return,
    };
    objects::damage_object(game, game[id].object, Damage::of(damage_type));
}

fn apply_binary_effects(game: &mut Game, id: PlayerId, contact: Contact) {
    let special = game.world.level.sectors[contact.sector].binary_special;
    let drains =
        special & 0xF == DRAIN_ANYWHERE || special & 0xF == DRAIN_ON_FLOOR && contact.touching;
    if drains && game.world.time.is_multiple_of(DRAIN_PERIOD) {
        progress::give_rings(game, id, -1);
    }
    if special & 0xF0 == CAPSULE_BUTTON
        && contact.sector != contact.place
        && !game[id].is(PlayerFlags::FINISHED)
    {
        let body = game[id].object;
        for capsule in game.objects_where(|game, id| game[id].kind == types::EGGTRAP) {
            objects::kill_object(game, capsule, Damage::by(body));
        }
        specials::open_capsule(game);
        game.player_ids().for_each(|player| progress::finish_level(game, player));
    }
}

fn trigger_by_player(game: &mut Game, id: PlayerId, contact: Contact) {
    let sector = &game.world.level.sectors[contact.sector];
    let tag = sector.trigger_tag;
    let sets_off = |at: &Contact| {
        at.touching
            || !game.world.level.sectors[at.sector].flags.contains(SectorFlags::TRIGGER_ON_PLANE)
    };
    let is_there = |player: PlayerId| {
        let contacts =
            physics::contacts(game, game[player].object, |other| other.trigger_tag == tag);
        contacts.iter().any(sets_off)
    };
    let fires = match sector.triggerer {
        Triggerer::Player => sets_off(&contact),
        Triggerer::AllPlayers => game.player_ids().all(is_there),
        _ => false,
    };
    if tag != 0 && fires {
        specials::run_executor(game, tag, Some(game[id].object), Some(contact.sector));
    }
}

fn use_speed_pad(game: &mut Game, id: PlayerId, contact: Contact) {
    const STAYS_PUT: i32 = 1;
    const ROLLS: i32 = 2;
    if !contact.touching || (1..PAD_REST_TICS).contains(&game[id].powers.flashing) {
        return;
    }
    let level = &game.world.level;
    let mut own_lines = level.sectors[contact.sector].lines.iter().map(|&id| &level.lines[id]);
    let own = own_lines.find(|line| {
        line.special.number == SPEED_PAD_LINE
            && line.front_sector == contact.sector
            && line.tags.first == 0
    });
    let line = own.or_else(|| physics::settings_line(game, contact.sector, SPEED_PAD_LINE));
    let Some(line) = line.filter(|line| line.special.args[0] != 0) else { return };
    let (angle, [speed, options, ..]) = (line.delta.angle(), line.special.args);
    let sound = line.special.strings[0].as_deref().and_then(|name| game.definitions.sound(name));

    let body = game[id].object;
    if options & STAYS_PUT == 0 {
        let centre = level.sectors[contact.place].centre;
        game.world.place(body, centre);
    }
    objects::turn_player(game, id, angle);
    game[body].launch(angle, Fixed::from_int(speed));
    if options & ROLLS != 0 {
        game[id].flags.insert(PlayerFlags::SPINNING);
        objects::set_pose(game, id, states::PLAY_ROLL);
    }
    game[id].powers.flashing = PAD_TICS;
    audio::play_sound(game, sound.unwrap_or(sounds::SPDPAD), Some(body));
}

fn use_star_post(game: &mut Game, id: PlayerId, contact: Contact) {
    let is_post = |&post: &ObjectId| game[post].kind == types::STARPOST;
    let post = game.world.objects_centred_in(contact.place).find(is_post);
    if let Some(post) = post {
        progress::touch_star_post(game, id, post, false);
    }
}

fn use_exit(game: &mut Game, id: PlayerId, contact: Contact) {
    const EMERALDS_CHOOSE: i32 = 2;
    if let Some(line) = physics::settings_line(game, contact.sector, EXIT_LINE) {
        let [mut usual, options, mut secret, ..] = line.special.args;
        if game.world.level.binary {
            let sector = &game.world.level.sectors[line.front_sector];
            (usual, secret) = (sector.floor.height.to_int(), sector.ceiling.height.to_int());
        }
        let earned = options & EMERALDS_CHOOSE != 0 && game.has_all_emeralds();
        game.campaign.next_map = u16::try_from(if earned { secret } else { usual }).ok();
    }
    progress::finish_level(game, id);
    progress::raise_signs(game, id);
}

fn force_spin(game: &mut Game, id: PlayerId, contact: Contact) {
    let (player, body) = game.parts(id);
    if !contact.touching || player.is(PlayerFlags::SPINNING) || !body.is_grounded() {
        return;
    }
    player.flags.insert(PlayerFlags::SPINNING);
    let own = player.own_momentum;
    if own.x.abs().max(own.y.abs()) < body.scaled(ROLL_SPEED) {
        body.launch(body.angle, body.scaled(FORCED_ROLL_SPEED));
    }
    objects::set_pose(game, id, states::PLAY_ROLL);
    audio::play_sound(game, sounds::SPIN, Some(game[id].object));
}
