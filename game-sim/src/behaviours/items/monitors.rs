//! Monitors, and the icons that rise from them. A monitor's `damage` is the type of its icon.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{ObjectFlags, ObjectId, PlayerId, TypeId};

use crate::behaviours::{PLAIN, attacks};
use crate::definitions::{animations, sprites, types};
use crate::game::{Behaviour, CollisionResult, Rules};
use crate::state::Shield;
use crate::{Game, audio, objects, specials};

/// What a mystery monitor may hold.
const MYSTERY_ICONS: [TypeId; 10] = [
    types::RING_ICON,
    types::SNEAKERS_ICON,
    types::INVULN_ICON,
    types::WHIRLWIND_ICON,
    types::ELEMENTAL_ICON,
    types::ATTRACT_ICON,
    types::FORCE_ICON,
    types::ARMAGEDDON_ICON,
    types::_1UP_ICON,
    types::EGGMAN_ICON,
];

/// The heights at which icons start, in units.
const ICON_HEIGHT: i32 = 13;
const GOLD_ICON_HEIGHT: i32 = 14;

/// How fast the sparks go round a gold monitor.
const SPARK_DEGREES_PER_TIC: u32 = 21;

const RING_BOX: Behaviour = Behaviour { set_up: |game, _, _| game.census.count_rings(10), ..PLAIN };

/// A single player has no team.
const TEAM_BOX: Behaviour =
    Behaviour { place: |_, _, _| Some(types::RING_BOX), is_immune: |_, _, _| true, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::RING_BOX], &RING_BOX);
    rules.behaviour(&[types::RING_REDBOX, types::RING_BLUEBOX], &TEAM_BOX);
    rules.action("A_MonitorPop", pop);
    rules.action("A_GoldMonitorPop", pop_gold);
    rules.action("A_GoldMonitorRestore", restore_gold);
    rules.action("A_GoldMonitorSparkle", sparkle);
    rules.action("A_1upThinker", show_nearest_player);
}

/// An attacking player runs into a monitor.
pub(crate) fn attack_monitor(game: &mut Game, player: PlayerId, id: ObjectId) -> CollisionResult {
    let (body, monitor) = (game.body(player), &game[id]);
    if body.position.z > monitor.top() + monitor.scale
        || body.top() < monitor.position.z - monitor.scale
    {
        return CollisionResult::Pass;
    }
    let is_stomping = attacks::is_diving_with(game, player, Shield::ELEMENTAL);
    if objects::damage_object(game, id, Damage::by(game[player].object))
        && game[id].upwards(game.body(player).momentum.z).is_negative()
        && !attacks::pierces(game, player)
    {
        attacks::rebound(game, player);
        attacks::renew_twin_spin(game, player);
    }
    // A gold monitor stays solid, so a stomp must not carry the player into it.
    if is_stomping && game[id].flags.contains(ObjectFlags::GRENADE_BOUNCE) {
        let body = game.parts(player).1;
        body.position.z -= body.momentum.z;
        return CollisionResult::Pass;
    }
    attacks::keep_bouncing(game, player);
    CollisionResult::Refuse
}

fn pop(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    audio::play_sound(game, game.type_of(id).death_sound, Some(id));
    objects::spawn_from(game, id, FixedVec2::ZERO.extend(game[id].height / 4), types::EXPLODE);
    let monitor = &mut game[id];
    monitor.health = 0;
    monitor.flags = (monitor.flags - ObjectFlags::SOLID) | ObjectFlags::NO_CLIP;
    game.world.relink(id);
    release_icon(game, id, ICON_HEIGHT);
}

/// A gold monitor stays whole, and does not count as broken.
fn pop_gold(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    audio::play_sound(game, game.type_of(id).death_sound, Some(id));
    game[id].flags.remove(ObjectFlags::MONITOR | ObjectFlags::SHOOTABLE);
    game[id].fuse = 0;
    game.world.relink(id);
    if let Some(player) = objects::target_player(game, id) {
        game[player].records.monitors_broken = game[player].records.monitors_broken.wrapping_sub(1);
    }
    release_icon(game, id, GOLD_ICON_HEIGHT);
}

fn restore_gold(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    game[id].flags.insert(ObjectFlags::MONITOR | ObjectFlags::SHOOTABLE);
    game[id].health = 1;
}

/// Sends the icon up, and runs the executor that the thing's first argument names.
fn release_icon(game: &mut Game, id: ObjectId, height: i32) {
    let kind = match TypeId(game.type_of(id).damage as u32) {
        types::NULL => return,
        types::UNKNOWN => {
            MYSTERY_ICONS[game.world.random.below(MYSTERY_ICONS.len() as i32) as usize]
        }
        kind => kind,
    };
    if kind == types::_1UP_ICON {
        remove_portrait(game, id);
    }
    if let Some(icon) = objects::spawn_from(game, id, FixedVec3::from_int(0, 0, height), kind) {
        game[icon].target = game[id].target;
        let player =
            objects::target_player(game, icon).filter(|&player| has_portrait(game, player));
        if let Some(player) = player.filter(|_| kind == types::_1UP_ICON) {
            let portrait = objects::spawn_on(game, icon, types::OVERLAY);
            hang_portrait(game, icon, portrait, player);
        }
    }
    if let Some(tag) = objects::thing_arg(game, id, 0).filter(|&tag| tag != 0) {
        specials::run_executor(game, tag as _, objects::target_of(game, id), None);
    }
}

fn sparkle(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let degrees = game.world.time.wrapping_mul(SPARK_DEGREES_PER_TIC) % 360;
    let angle = Angle::from_degrees(Fixed::from_int(degrees as i32));
    let offset = FixedVec2::new(angle.sin(), angle.cos()) * game[id].radius.to_int();
    for halves in 4..=6 {
        if let Some(spark) =
            objects::spawn_from(game, id, offset.extend(Fixed::ZERO), types::BOXSPARKLE)
        {
            game[spark].set_rise(Fixed::HALF * halves);
        }
    }
}

/// An extra life shows the face of the nearest player, as an overlay that is its tracer.
fn show_nearest_player(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let players = game.player_ids().filter(|&player| !game[player].is_sidekick());
    let nearest = players.min_by_key(|&player| objects::distance_to(game, id, game[player].object));
    let Some(player) = nearest.filter(|&player| has_portrait(game, player)) else {
        return remove_portrait(game, id);
    };
    if let Some(portrait) = objects::tracer_of(game, id) {
        return paint_portrait(game, id, portrait, player);
    }
    let portrait = objects::spawn(game, types::OVERLAY, game[id].position);
    hang_portrait(game, id, portrait, player);
    // It has its first turn in this tic, and must stay in step with the monitor.
    if let Some(portrait) = portrait {
        game[portrait].tics = game[portrait].tics.wrapping_add(1);
    }
}

fn has_portrait(game: &Game, player: PlayerId) -> bool {
    objects::has_animation(game, game[player].skin, animations::LIFE)
}

fn hang_portrait(game: &mut Game, id: ObjectId, portrait: Option<ObjectId>, player: PlayerId) {
    let Some(portrait) = portrait else { return };
    (game[id].tracer, game[portrait].target) = (Some(portrait), Some(id));
    paint_portrait(game, id, portrait, player);
    objects::set_state(game, portrait, game.type_of(id).see_state);
}

fn paint_portrait(game: &mut Game, id: ObjectId, portrait: ObjectId, player: PlayerId) {
    game[id].look.sprite = sprites::TV1P;
    game[portrait].look.skin = Some(game[player].skin);
    game[portrait].look.colour = game.body(player).look.colour;
}

fn remove_portrait(game: &mut Game, id: ObjectId) {
    if let Some(portrait) = game[id].tracer.take() {
        objects::remove_object(game, portrait);
    }
}

/// An icon's type holds its speed, and as its damage the height at which it stops.
pub(crate) fn raise_icon(game: &mut Game, id: ObjectId) {
    let kind = game.type_of(id);
    let (speed, goal, height) =
        (Fixed::from_raw(kind.speed), Fixed::from_raw(kind.damage), kind.height);
    let icon = &mut game[id];
    let altitude = match icon.is_flipped() {
        true => icon.ceiling - icon.position.z - height * icon.scale,
        false => icon.position.z - icon.floor,
    };
    icon.momentum.z =
        if altitude < goal * icon.scale { icon.upwards(speed * icon.scale) } else { Fixed::ZERO };
}

/// Puts a new monitor in the place of a broken one.
#[doc(alias = "P_MonitorFuseThink")]
pub(crate) fn respawn_monitor(game: &mut Game, id: ObjectId) {
    if let Some(new) = objects::spawn(game, game[id].kind, game[id].position) {
        game[new].modes = game[id].modes;
    }
    objects::remove_object(game, id);
}
