//! What sectors do to a player.

use engine_core::level::{Damage as SectorDamage, Sector, SectorEffects, SectorFlags, Triggerer};
use engine_core::level::{LevelType, LineId, PolyobjectFlags};
use engine_core::tick::Damage;
use engine_core::world::{ObjectId, PlayerId};

use super::abilities::roll::force_roll;
use super::speed_pad::use_speed_pad;
use super::{carry, hurt, powers, sound};
use crate::definitions::{damage_types, sounds, types};
use crate::physics::Contact;
use crate::state::thinkers::Claim;
use crate::state::{Conveyance, Life, Shield, SkinFlags};
use crate::{Game, objects, physics, progress, specials};

/// The line special that holds the settings of an exit.
const EXIT_LINE: i16 = 2;

/// A draining sector takes a ring once in this many tics.
const DRAIN_PERIOD: u32 = 17;

/// Effects that only a binary map can ask for, by the hexadecimal digit of the special.
const DRAIN_ON_FLOOR: u16 = 0x9;
const DRAIN_ANYWHERE: u16 = 0xA;
const CAPSULE_BUTTON: u16 = 0x90;

type Effect = fn(&mut Game, PlayerId, Contact);

/// In the order in which they act.
const EFFECTS: [(SectorEffects, Effect); 13] = [
    (SectorEffects::OUTER_SPACE, |game, id, _| powers::hold_breath_in_space(game, id)),
    (SectorEffects::WIND_OR_CURRENT, |game, id, _| game[id].conveyance = Conveyance::Pusher),
    (SectorEffects::CONVEYOR, |game, id, _| game[id].conveyance = Conveyance::Belt),
    (SectorEffects::SPEED_PAD, use_speed_pad),
    (SectorEffects::STAR_POST, use_star_post),
    (SectorEffects::EXIT, use_exit),
    (SectorEffects::SPECIAL_STAGE_PIT, fail_special_stage),
    (SectorEffects::FAN, |game, id, _| carry::ride_sector_fan(game, id)),
    (SectorEffects::SUPER_TRANSFORM, turn_super),
    (SectorEffects::FORCE_SPIN, |game, id, _| force_roll(game, id)),
    (SectorEffects::ZOOM_TUBE_START, |game, id, at| carry::enter_tube(game, id, at.sector, false)),
    (SectorEffects::ZOOM_TUBE_END, |game, id, at| carry::enter_tube(game, id, at.sector, true)),
    (SectorEffects::ROPE_HANG, |game, id, at| carry::catch_rope(game, id, at.sector)),
];

/// Those that do not reach a player who is only in the sector's air.
const NEED_TOUCH: SectorEffects = SectorEffects::SPEED_PAD
    .union(SectorEffects::SPECIAL_STAGE_PIT)
    .union(SectorEffects::FORCE_SPIN)
    .union(SectorEffects::ROPE_HANG);

fn has_effects(sector: &Sector) -> bool {
    !sector.effects.is_empty()
        || sector.damage.is_some()
        || sector.trigger_tag != 0
        || sector.binary_special != 0
}

#[doc(alias = "P_PlayerInSpecialSector")]
pub(super) fn apply_sectors(game: &mut Game, id: PlayerId) {
    let home = game.body(id).sector();
    for contact in physics::contacts(game, game[id].object, has_effects) {
        if game.body(id).sector() != home {
            break;
        }
        apply_sector(game, id, contact);
    }
}

/// Running into a polyobject's side counts as touching it, if its effects reach its edge.
pub(super) fn touch_polyobject(game: &mut Game, id: PlayerId, line: LineId) {
    let (level, home) = (&game.world.level, game.body(id).sector());
    let Some(polyobject) = level.lines[line].polyobject.map(|it| &level.polyobjects[it]) else {
        return;
    };
    if level.sectors[polyobject.inner_sector].flags.contains(SectorFlags::EFFECTS_ON_EDGE)
        && !polyobject.flags.contains(PolyobjectFlags::NO_EFFECTS)
    {
        // As in SRB2, the effects are those of the player's own sector.
        apply_sector(
            game,
            id,
            Contact { sector: home, place: polyobject.inner_sector, touching: true },
        );
    }
}

#[doc(alias = "P_ProcessSpecialSector")]
pub(crate) fn apply_sector(game: &mut Game, id: PlayerId, contact: Contact) {
    if game[id].life != Life::Alive || game.body(id).is_spectator {
        return;
    }
    let effects = game.world.level.sectors[contact.sector].effects;
    let effects = if contact.touching { effects } else { effects - NEED_TOUCH };
    for (_, apply) in EFFECTS.iter().filter(|(effect, _)| effects.contains(*effect)) {
        apply(game, id, contact);
    }
    apply_sector_damage(game, id, contact);
    trigger_by_player(game, id, contact);
    if game.world.level.binary {
        apply_binary_effects(game, id, contact);
    }
}

fn apply_sector_damage(game: &mut Game, id: PlayerId, contact: Contact) {
    let damage_type = match game.world.level.sectors[contact.sector].damage {
        Some(SectorDamage::Instakill) => damage_types::INSTANT_DEATH,
        _ if !contact.touching => return,
        Some(SectorDamage::Generic) => damage_types::PLAIN,
        Some(SectorDamage::SpecialStage) => return knock_spheres_out(game, id),
        Some(SectorDamage::Water) if game[id].powers.air > 0 || game[id].is_in_nights() => {
            damage_types::WATER
        }
        Some(SectorDamage::Fire | SectorDamage::Lava) => damage_types::FIRE,
        Some(SectorDamage::Electric) => damage_types::ELECTRIC,
        Some(SectorDamage::Spike) => damage_types::SPIKE,
        Some(SectorDamage::DeathPit | SectorDamage::DeathPitTilt) => damage_types::PIT,
        _ => return,
    };
    objects::damage_object(game, game[id].object, Damage::of(damage_type));
}

fn knock_spheres_out(game: &mut Game, id: PlayerId) {
    let player = &game[id];
    let has_something = player.shield != Shield::NONE || player.spheres > 0;
    if has_something && player.exiting == 0 && !player.is_bot() {
        hurt::special_stage_damage(game, id, Damage::of(damage_types::PLAIN));
    }
}

fn apply_binary_effects(game: &mut Game, id: PlayerId, contact: Contact) {
    let special = game.world.level.sectors[contact.sector].binary_special;
    let drains =
        special & 0xF == DRAIN_ANYWHERE || special & 0xF == DRAIN_ON_FLOOR && contact.touching;
    if drains && game.world.time.is_multiple_of(DRAIN_PERIOD) && game[id].rings > 0 {
        game[id].rings -= 1;
        sound(game, id, sounds::ANTIRI);
    }
    if special & 0xF0 == CAPSULE_BUTTON && contact.sector != contact.place && !game[id].is_bot() {
        press_capsule_button(game, id, contact);
    }
}

#[doc(alias = "P_ProcessEggCapsule")]
fn press_capsule_button(game: &mut Game, id: PlayerId, contact: Contact) {
    if Claim::both_planes(contact.sector).into_iter().any(|it| game.specials.thinkers.is_held(it)) {
        return;
    }
    let damage = Damage { source: Some(game[id].object), ..Damage::of(damage_types::PLAIN) };
    for capsule in game.objects_where(|game, id| game[id].kind == types::EGGTRAP) {
        objects::kill_object(game, capsule, damage);
    }
    game.world.level.sectors[contact.sector].binary_special = 0;
    specials::open_capsule(game);
    game.player_ids().for_each(|player| progress::start_exit(game, player, true));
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
    let counts = |&player: &PlayerId| game.body(player).is_alive() && !game[player].is_bot();
    let has_everyone = match sector.triggerer {
        Triggerer::Object => false,
        Triggerer::AllPlayers => game.player_ids().filter(counts).all(is_there),
        _ => true,
    };
    if tag != 0 && has_everyone && sets_off(&contact) && !game[id].is_bot() {
        specials::run_executor(game, tag, Some(game[id].object), Some(contact.sector));
    }
}

fn use_star_post(game: &mut Game, id: PlayerId, contact: Contact) {
    let is_post = |&post: &ObjectId| game[post].kind == types::STARPOST;
    let post = game.world.objects_centred_in(contact.sector).find(is_post);
    if let Some(post) = post {
        progress::touch_star_post(game, id, post, false);
    }
}

fn use_exit(game: &mut Game, id: PlayerId, contact: Contact) {
    const SKIPS_RESULTS: i32 = 1;
    const EMERALDS_CHOOSE: i32 = 2;
    if game[id].is_bot() || is_old_special_stage(game) {
        return;
    }
    if let Some(line) = physics::settings_line(game, contact.sector, EXIT_LINE) {
        let [mut usual, options, mut secret, ..] = line.special.args;
        if game.world.level.binary {
            let sector = &game.world.level.sectors[line.front_sector];
            (usual, secret) = (sector.floor.height.to_int(), sector.ceiling.height.to_int());
        }
        let earned = options & EMERALDS_CHOOSE != 0 && game.has_all_emeralds();
        game.campaign.next_map =
            u16::try_from(if earned { secret } else { usual }).ok().filter(|&map| map != 0);
        game.campaign.skips_results |= options & SKIPS_RESULTS != 0;
    }
    progress::finish_level(game, id);
    progress::raise_signs(game, id);
}

/// A special stage that is played on foot.
fn is_old_special_stage(game: &Game) -> bool {
    game.is_special_stage() && !game.level_is(LevelType::NIGHTS)
}

/// Leaves the player a moment of the stage's time.
fn fail_special_stage(game: &mut Game, id: PlayerId, _: Contact) {
    const LAST_TICS: u32 = 6;
    if is_old_special_stage(game) && !game[id].is_bot() {
        game[id].nights.tics_left = game[id].nights.tics_left.min(LAST_TICS);
    }
}

fn turn_super(game: &mut Game, id: PlayerId, _: Contact) {
    let is_able =
        game[id].stats.has(SkinFlags::SUPER) && !game[id].is_super() && !game[id].is_bot();
    if is_able && game.body(id).is_alive() && game.has_all_emeralds() {
        powers::transform(game, id, true);
    }
}
