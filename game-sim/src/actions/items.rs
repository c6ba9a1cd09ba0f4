//! The actions of monitors, their rewards, and the level's furniture.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId, TypeId};

use super::{Entry, portraits};
use crate::definitions::{sounds, types};
use crate::state::Shield;
use crate::{Game, audio, objects, physics, progress, specials};

pub(super) const ACTIONS: &[Entry] = &[
    ("MONITORPOP", pop_monitor),
    ("GOLDMONITORPOP", pop_monitor),
    ("GOLDMONITORRESTORE", restore_monitor),
    ("GOLDMONITORSPARKLE", sparkle),
    ("RECYCLEPOWERS", pass_powers_on),
    ("MIXUP", pass_places_on),
    ("ATTRACTCHASE", drift_to_magnet),
    ("RINGBOX", |game, id, _| reward(game, id, progress::give_rings)),
    ("AWARDSCORE", |game, id, _| reward(game, id, progress::give_score)),
    ("EXTRALIFE", |game, id, _| {
        reward(game, id, |game, player, _| progress::give_lives(game, player, 1))
    }),
    ("GIVESHIELD", give_shield),
    ("SUPERSNEAKERS", give_speed_shoes),
    ("INVINCIBILITY", give_invincibility),
    ("GRAVITYBOX", give_gravity_boots),
    ("EGGMANBOX", hurt_opener),
    ("SCORERISE", rise),
    ("SPIKERETRACT", retract_spike),
    ("TOGGLEFLAMEJET", toggle_flame_jet),
    ("SETSOLIDSTEAM", |game, id, _| {
        audio::play_sound(game, game.type_of(id).death_sound, Some(id))
    }),
    ("UNSETSOLIDSTEAM", |game, id, _| game[id].flags.remove(ObjectFlags::SOLID)),
    ("BUBBLESPAWN", release_bubble),
    ("BUBBLECHECK", |game, id, _| _ = show_only_underwater(game, id)),
    ("FANBUBBLESPAWN", stir_bubbles),
    ("BUBBLERISE", wobble_upwards),
    ("ROCKSPAWN", throw_rock),
];

/// How long speed shoes and invincibility last, after the tic that gives them.
pub(crate) const POWER_TICS: u16 = 700;

/// A patch gives air for the first eight tics of each period of this length.
const AIR_PERIOD: u32 = 105;

fn pop_monitor(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    audio::play_sound(game, game.type_of(id).death_sound, Some(id));
    game[id].flags.remove(ObjectFlags::SOLID | ObjectFlags::SHOOTABLE);
    portraits::drop_portrait(game, id);
    objects::spawn_from(game, id, FixedVec3::from_int(0, 0, 10), types::EXPLODE);
    let icon = TypeId(game.type_of(id).damage as u32);
    if let Some(icon) = objects::spawn_from(game, id, FixedVec3::from_int(0, 0, 13), icon) {
        (game[icon].target, game[icon].extra[0]) = (game[id].target, game[id].position.z.raw());
    }
    let tag = game[id].thing.map_or(0, |thing| game.world.level.things[thing].args[0]);
    if tag != 0 {
        specials::run_executor(game, tag as i16, objects::target_of(game, id), None);
    }
}

fn restore_monitor(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    game[id].flags.insert(ObjectFlags::SOLID | ObjectFlags::SHOOTABLE);
    game[id].health = 1;
}

/// Sends up three sparks from a point that goes round the monitor.
fn sparkle(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let angle = Angle::from_degrees(Fixed::from_int((game.world.time % 360 * 21 % 360) as i32));
    let offset = FixedVec2::polar(Angle::DEG_90 - angle, game.type_of(id).radius);
    for halves in 4..=6 {
        if let Some(spark) =
            objects::spawn_from(game, id, offset.extend(Fixed::ZERO), types::BOXSPARKLE)
        {
            game[spark].set_rise(Fixed::HALF * halves);
        }
    }
}

/// Each player's shield and rings go to the next. A lone player only hears that it has failed.
fn pass_powers_on(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let mut held = Vec::from_iter(game.players.iter().map(|player| (player.shield, player.rings)));
    if held.len() < 2 {
        return audio::play_sound(game, sounds::LOSE, Some(id));
    }
    held.rotate_right(1);
    for (player, held) in game.players.iter_mut().zip(held) {
        (player.shield, player.rings) = held;
    }
}

/// Each player goes to where the next was. A lone player only hears that it has failed.
fn pass_places_on(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let mut places = Vec::from_iter(game.player_ids().map(|player| game.body(player).position));
    if places.len() < 2 {
        return audio::play_sound(game, sounds::LOSE, Some(id));
    }
    places.rotate_left(1);
    for (player, place) in game.player_ids().zip(places) {
        let body = game[player].object;
        game[body].position.z = place.z;
        game.world.place(body, place.xy());
        game[body].skip_interpolation();
        physics::refresh_opening(game, body);
    }
}

fn drift_to_magnet(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    if let Some(pull) = magnetic_pull(game, id) {
        game[id].momentum = pull;
    }
}

/// Calls `give` with the player who opened the monitor and the amount in the icon's type.
fn reward(game: &mut Game, icon: ObjectId, give: impl FnOnce(&mut Game, PlayerId, i32)) {
    if let Some(player) = objects::target_of(game, icon).and_then(|body| game[body].player) {
        audio::play_sound(game, game.type_of(icon).see_sound, Some(game[player].object));
        give(game, player, game.type_of(icon).reaction_time);
    }
}

fn give_shield(game: &mut Game, id: ObjectId, [shield, _]: [i32; 2]) {
    reward(game, id, |game, player, _| game[player].shield = Shield(shield as u16));
}

fn give_speed_shoes(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    reward(game, id, |game, player, _| game[player].powers.speed_shoes = POWER_TICS + 1);
}

fn give_invincibility(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    reward(game, id, |game, player, _| game[player].powers.invincibility = POWER_TICS + 1);
}

fn give_gravity_boots(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    reward(game, id, |game, player, tics| game[player].powers.gravity_boots = tics as u16);
}

fn hurt_opener(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    reward(game, id, |game, player, _| {
        _ = objects::damage_object(game, game[player].object, Damage::by(id))
    });
}

fn rise(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let speed = Fixed::from_raw(game.type_of(id).speed);
    game[id].set_rise(speed);
}

fn retract_spike(game: &mut Game, id: ObjectId, [out, _]: [i32; 2]) {
    let flags = &mut game[id].flags;
    if !flags.contains(ObjectFlags::NO_BLOCKMAP) {
        flags.set(ObjectFlags::SOLID, out != 0);
        flags.set(ObjectFlags::NO_CLIP_THING, out == 0);
    }
}

/// The jet's thing says how long it is on and how long off.
fn toggle_flame_jet(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let jet = &mut game[id];
    jet.modes.toggle(Modes::FIRING);
    let tics = jet.extra[usize::from(!jet.modes.contains(Modes::FIRING))];
    if tics > 0 {
        jet.tics = tics;
    }
}

fn show_only_underwater(game: &mut Game, id: ObjectId) -> bool {
    physics::check_water(game, id, game[id].height);
    let wet = game[id].is_underwater();
    game[id].modes.set(Modes::HIDDEN, !wet);
    wet
}

fn has_player_near(game: &Game, id: ObjectId, range: i32) -> bool {
    let distance = |player| (game.body(player).xy() - game[id].xy()).approx_length();
    game.player_ids().any(|player| distance(player) < Fixed::from_int(range))
}

fn spawn_small_bubble(game: &mut Game, id: ObjectId) {
    match game.world.random.byte() {
        129.. => objects::spawn_from(game, id, FixedVec3::from_int(0, 0, 4), types::SMALLBUBBLE),
        97..=128 => {
            objects::spawn_from(game, id, FixedVec3::from_int(0, 0, 4), types::MEDIUMBUBBLE)
        }
        _ => None,
    };
}

fn release_bubble(game: &mut Game, id: ObjectId, [range, _]: [i32; 2]) {
    let never_rests = game[id].modes.contains(Modes::AMBUSH);
    if !(never_rests || has_player_near(game, id, range)) || !show_only_underwater(game, id) {
        return;
    }
    if game.world.time % AIR_PERIOD < 8 {
        objects::spawn_from(game, id, FixedVec3::from_int(0, 0, 4), types::EXTRALARGEBUBBLE);
    } else {
        spawn_small_bubble(game, id);
    }
}

fn stir_bubbles(game: &mut Game, id: ObjectId, [range, _]: [i32; 2]) {
    let is_due = game.world.time.is_multiple_of(8);
    if is_due && game[id].is_underwater() && has_player_near(game, id, range) {
        spawn_small_bubble(game, id);
    }
}

fn wobble_upwards(game: &mut Game, id: ObjectId, [straight, _]: [i32; 2]) {
    const SPEED: Fixed = Fixed::from_f64(1.2);
    game[id].set_rise(SPEED);
    if straight == 0 && game[id].kind != types::EXTRALARGEBUBBLE {
        let [x, y] = [(); 2].map(|()| game.world.random.fraction() - Fixed::HALF);
        physics::try_move_by(game, id, FixedVec2::new(x, y));
    }
}

/// The spawner's thing gives the speed in sixteenths, the tics between rocks, whether to add up
/// to 8 to the speed at random, and the type whose look the rocks take.
fn throw_rock(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let Some(thing) = game[id].thing.map(|thing| &game.world.level.things[thing]) else { return };
    let [sixteenths, period, varies, ..] = thing.args;
    let look = thing.strings[0].as_deref().and_then(|name| game.definitions.object_type(name));
    let mut speed = Fixed::from_int(sixteenths) / 16;
    if varies != 0 {
        speed += Fixed::from_int(game.world.random.byte().into()) / 32;
    }
    game[id].tics = period.max(1);
    let Some(rock) = objects::spawn(game, types::FALLINGROCK, game[id].position) else { return };
    let angle = game[id].angle;
    game[rock].launch(angle, speed);
    (game[rock].angle, game[rock].momentum.z) = (angle, speed);
    objects::set_state(
        game,
        rock,
        game.definitions.types[look.unwrap_or(types::ROCKCRUMBLE1)].spawn_state,
    );
}

/// How far an attraction shield draws rings from, in units.
const MAGNET_RANGE: i32 = 512;

/// The step that takes an object towards an attraction shield, if one is in range.
#[inline]
pub(crate) fn magnetic_pull(game: &Game, id: ObjectId) -> Option<FixedVec3> {
    let mut magnets = game.players.iter().filter(|player| player.shield.attracts());
    magnets.find_map(|player| {
        let (ring, body) = (&game[id], game.world.get(player.object)?);
        let offset = body.position - ring.position;
        let distance = offset.approx_length();
        let speed = (body.momentum.xy().approx_length() + ring.scaled(16)).min(distance);
        ring.is_alive()
            .then(|| offset * (speed / distance))
            .filter(|_| distance.is_positive() && distance < body.scaled(MAGNET_RANGE))
    })
}
