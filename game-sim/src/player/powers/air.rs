//! Holding breath under water and in space, and drowning.

use engine_core::level::{LevelType, SectorEffects, SectorId};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::{Damage, TICS_PER_SECOND};
use engine_core::world::{ObjectId, PlayerId, StateId, Status};

use crate::audio::Jingle;
use crate::definitions::{damage_types, sounds, types};
use crate::state::{Ability, Player, PlayerFlags, SkinFlags};
use crate::{Game, audio, objects};

const SECOND: u16 = TICS_PER_SECOND as u16;

/// From this much air down, getting more brings the level's music back.
const LOW_AIR: u16 = 12 * SECOND + 1;

/// The seconds of air left at which a chime sounds, and at which the countdown starts.
const CHIMES: [u16; 3] = [25, 20, 15];
const COUNTDOWN: u16 = 11;

/// A machine's numbers follow the six usual ones.
const MACHINE_NUMBERS: u32 = 6;

/// Where a number's cycle of blinking starts.
const NUMBER_BLINK: i32 = 40;

/// The `threshold` of a bubble that pops in silence.
pub(crate) const SILENT_BUBBLE: i32 = 42;

/// The palette that an electric shield shows when it shorts, and for how many tics.
const SHORT_FLASH: (u16, u16) = (1, 1);

fn has_water_shield(player: &Player) -> bool {
    player.shield.wards_off(damage_types::WATER)
}

#[doc(alias = "P_InSpaceSector")]
pub(crate) fn is_in_space(game: &Game, id: ObjectId) -> bool {
    let (level, object) = (&game.world.level, &game[id]);
    let is_space = |id: SectorId| level.sectors[id].effects.contains(SectorEffects::OUTER_SPACE);
    let middle = object.position.z + object.height / 2;
    is_space(object.sector())
        || level.fofs_in(object.sector()).any(|(_, fof)| {
            fof.exists() && is_space(fof.control) && {
                let slab = level.fof_slab_at(fof, object.xy());
                (slab.bottom..=slab.top).contains(&middle)
            }
        })
}

pub(crate) fn hold_breath_in_space(game: &mut Game, id: PlayerId) {
    let (breath, player) = (full(game.config().timers.space_air), &mut game[id]);
    if player.powers.space_air == 0 && !has_water_shield(player) {
        player.powers.space_air = breath;
    }
}

/// Water takes the shields that it does not suit, and starts a player holding its breath.
pub(crate) fn submerge(game: &mut Game, id: PlayerId) {
    let is_breathable = game.level_is(LevelType::NIGHTS) || game.level_is(LevelType::MARIO);
    let (player, body) = game.parts(id);
    let is_doused = player.shield.wards_off(damage_types::FIRE)
        && !has_water_shield(player)
        && !body.status.contains(Status::LAVA);
    let is_shorted = player.shield.attracts();
    if (is_doused || is_shorted) && !player.is_super() && player.powers.invincibility == 0 {
        player.shield = player.shield.inner();
        if is_shorted {
            player.flash = SHORT_FLASH;
        }
    }
    let is_done = player.exiting != 0 || player.is(PlayerFlags::FINISHED);
    if is_breathable || is_done || has_water_shield(player) {
        player.powers.air = 0;
    } else if player.powers.air == 0 {
        game[id].powers.air = full(game.config().timers.air);
    }
}

/// The timers run out at 1, since 0 means that the player is breathing.
fn full(breath: u16) -> u16 {
    breath.wrapping_add(1)
}

/// Gives a player under water a full breath.
pub(crate) fn refill_air(game: &mut Game, id: PlayerId) {
    set_air(game, id, game[id].powers.air.max(full(game.config().timers.air)));
}

/// Changes the air that a player has under water, which ends any drowning music.
pub(super) fn set_air(game: &mut Game, id: PlayerId, air: u16) {
    if (1..=LOW_AIR).contains(&std::mem::replace(&mut game[id].powers.air, air)) {
        audio::restore_music(game, id);
    }
}

pub(super) fn use_air(game: &mut Game, id: PlayerId) {
    if game[id].is(PlayerFlags::GOD_MODE) || has_water_shield(&game[id]) {
        game[id].powers.space_air = 0;
        set_air(game, id, 0);
    } else if !game.level_is(LevelType::NIGHTS) {
        let powers = &mut game[id].powers;
        powers.air = powers.air.saturating_sub(1);
        powers.space_air = powers.space_air.saturating_sub(1);
    }
}

/// Counts down to drowning, and lets a player breathe again once it is out.
#[doc(alias = "P_CheckUnderwaterAndSpaceTimer")]
pub(super) fn check_air(game: &mut Game, id: PlayerId) {
    let Player { powers, exiting, flags, object: body, .. } = &mut game[id];
    let left = if powers.space_air != 0 { powers.space_air } else { powers.air }.wrapping_sub(1);
    if *exiting != 0 || flags.contains(PlayerFlags::FINISHED) {
        (powers.air, powers.space_air) = (0, 0);
    }
    let body = *body;
    if left <= COUNTDOWN * SECOND && left % (2 * SECOND) == SECOND {
        show_number(game, id, (left / (2 * SECOND)).into());
    } else if left == 1 {
        objects::damage_object(game, body, Damage::of(damage_types::DROWNED));
    }

    if !game[body].is_underwater() {
        set_air(game, id, 0);
    }
    if game[id].powers.space_air > 1 && !is_in_space(game, body) {
        game[id].powers.space_air = 0;
    }
    if !game[id].is_bot() {
        warn_of_drowning(game, id);
    }
}

fn warn_of_drowning(game: &mut Game, id: PlayerId) {
    let air = game[id].powers.air;
    let has_left = |seconds: u16| air == seconds * SECOND + 1;
    if CHIMES.into_iter().any(has_left) {
        audio::play_sound(game, sounds::WTRDNG, None);
    } else if has_left(COUNTDOWN) {
        audio::play_jingle(game, id, Jingle::Drowning);
    }
}

fn show_number(game: &mut Game, id: PlayerId, digit: u32) {
    let (player, body) = (&game[id], game.body(id));
    let (gap, size) = (Fixed::from_int(8), body.scale * player.stats.shield_scale);
    let z = match body.is_flipped() {
        true => body.position.z - (gap + game.definitions.types[types::DROWNNUMBERS].height) * size,
        false => body.top() + gap * size,
    };
    let (is_machine, point, body) =
        (player.stats.has(SkinFlags::MACHINE), body.xy(), player.object);
    let Some(number) = objects::spawn(game, types::DROWNNUMBERS, point.extend(z)) else { return };
    audio::play_sound(game, if is_machine { sounds::BUZZ1 } else { sounds::DWNIND }, Some(body));
    let place = digit + if is_machine { MACHINE_NUMBERS } else { 0 };
    let state = StateId(game.type_of(number).spawn_state.0.wrapping_add(place));
    if place == 0 || objects::set_state(game, number, state) {
        (game[number].target, game[number].threshold) = (Some(body), NUMBER_BLINK);
        objects::set_scale_and_goal(game, number, game[body].scale);
    }
}

/// A player under water lets bubbles out, or if it is a machine throws sparks.
#[doc(alias = "P_DoBubbleBreath")]
pub(super) fn breathe_out(game: &mut Game, id: PlayerId) {
    let player = &game[id];
    if !game.body(id).is_underwater() || has_water_shield(player) && !player.is_in_nights() {
        return;
    }
    let breath = if player.stats.has(SkinFlags::MACHINE) {
        short_circuit(game, id)
    } else {
        exhale(game, id)
    };
    if let Some(breath) = breath {
        game[breath].threshold = SILENT_BUBBLE;
    }
    let player = &game[id];
    if player.powers.flight != 0
        && player.stats.ability != Ability::Swim
        && game.world.time % 2 == 1
    {
        stir_water(game, id);
    }
}

fn exhale(game: &mut Game, id: PlayerId) -> Option<ObjectId> {
    let chances = [(types::SMALLBUBBLE, 16), (types::MEDIUMBUBBLE, 3)];
    let random = &mut game.world.random;
    let (kind, _) =
        chances.into_iter().find(|&(_, share)| random.chance(Fixed::ratio(share, 256)))?;
    let body = game.body(id);
    let mouth = body.height / Fixed::ratio(5, 4);
    let z = body.position.z + if body.is_flipped() { body.height - mouth } else { mouth };
    objects::spawn_scaled(game, kind, body.xy().extend(z), body.scale)
}

/// The sparks come more often as the air runs out.
fn short_circuit(game: &mut Game, id: PlayerId) -> Option<ObjectId> {
    let air = i32::from(game[id].powers.air);
    if air == 0 || !game.world.random.chance(Fixed::ratio(128 - air / 4, 256)) {
        return None;
    }
    let body = game.body(id);
    let (centre, scale) = (body.position, body.scale);
    let (radius, height) = (body.radius.to_int(), body.height.to_int());
    let random = &mut game.world.random;
    let (x, y) = (random.between(radius, -radius), random.between(radius, -radius));
    let offset = FixedVec3::from_int(x, y, random.below(height));
    let spark = objects::spawn_scaled(game, types::WATERZAP, centre + offset, scale)?;
    audio::play_sound(game, sounds::BEELEC, Some(spark));
    Some(spark)
}

/// Whirling tails leave a bubble on either side.
fn stir_water(game: &mut Game, id: PlayerId) {
    let (body, lift) = (game.body(id), Fixed::from_int(4));
    let arm = FixedVec2::polar(Angle::DEG_45 * (game.world.time % 45) as i32, body.radius);
    let z = if body.is_flipped() { body.top() - lift } else { body.position.z + lift };
    let (centre, scale) = (body.xy(), body.scale);
    for point in [centre + arm, centre - arm] {
        objects::spawn_scaled(game, types::SMALLBUBBLE, point.extend(z), scale);
    }
}
