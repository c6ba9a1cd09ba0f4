//! The super form, which lasts as long as the rings do.

use engine_core::level::{LevelFlags, LevelType};
use engine_core::math::{FixedVec2, FixedVec3};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::PlayerId;

use super::{restore_colour, spawn_shield_orb};
use crate::audio::Jingle;
use crate::content::skins::super_colour;
use crate::definitions::{colours, sounds, states, types};
use crate::state::{PlayerFlags, Shield, SkinFlags};
use crate::{Game, audio, objects};

const RINGS_NEEDED: i32 = 50;

/// Each super colour has this many shades, and there are this many to go through in god mode.
const SHADES: u16 = 5;
const GOD_MODE_COLOURS: u32 = 7;

fn is_able(game: &Game, id: PlayerId) -> bool {
    game.has_all_emeralds() && game[id].stats.has(SkinFlags::SUPER)
}

/// Whether a press of spin would make a player super.
#[doc(alias = "P_SuperReady")]
pub(crate) fn is_super_ready(game: &Game, id: PlayerId) -> bool {
    let player = &game[id];
    is_able(game, id)
        && player.rings >= RINGS_NEEDED
        && player.is(PlayerFlags::JUMPED)
        && !player.is_super()
        && (player.powers.invincibility, player.powers.flight) == (0, 0)
        && player.shield.outer() == Shield::NONE
        && !game.level_is(LevelType::NIGHTS)
}

#[doc(alias = "P_DoSuperTransformation")]
pub(crate) fn transform(game: &mut Game, id: PlayerId, gives_rings: bool) {
    let has_music = !game.world.level.header.flags.contains(LevelFlags::NO_SS_MUSIC);
    game[id].powers.super_form = 1;
    if has_music {
        audio::play_jingle(game, id, Jingle::Super);
        let powers = &mut game[id].powers;
        (powers.extra_life, powers.invincibility, powers.speed_shoes) = (0, 0, 0);
    }
    audio::play_sound(game, sounds::SUPERT, None);
    let (player, body) = game.parts(id);
    body.momentum = FixedVec3::ZERO;
    (player.conveyed, player.own_momentum) = (FixedVec2::ZERO, FixedVec2::ZERO);
    if gives_rings {
        player.rings = player.rings.max(RINGS_NEEDED);
    }
    objects::set_player_state(game, id, states::PLAY_SUPER_TRANS1);
}

/// Makes a super player glow, and takes a ring each second.
#[doc(alias = "P_DoSuperStuff")]
pub(super) fn sustain(game: &mut Game, id: PlayerId) {
    let state = game.body(id).state;
    let is_transforming = (states::PLAY_SUPER_TRANS1..states::PLAY_SUPER_TRANS6).contains(&state);
    if !game[id].is_super() || is_transforming || game[id].is_in_nights() {
        return;
    }
    if !is_able(game, id) {
        game[id].powers.super_form = 0;
        objects::set_player_state(game, id, states::PLAY_STND);
        return restore_plain_form(game, id);
    }
    game.parts(id).1.look.colour = glow(game, id);
    if state == states::PLAY_SUPER_TRANS6 {
        return;
    }

    if game.world.time.is_multiple_of(TICS_PER_SECOND) {
        let (player, body) = game.parts(id);
        player.rings = player.rings.wrapping_sub((player.exiting == 0).into());
        if (player.input.steers() || player.carrier.is_some()) && !body.momentum.xy().is_zero() {
            let (position, scale) = (body.position, body.scale);
            objects::spawn_scaled(game, types::SUPERSPARK, position, scale);
        }
    }
    if game[id].rings <= 0 || game[id].exiting != 0 {
        revert(game, id);
    }
}

fn glow(game: &Game, id: PlayerId) -> u16 {
    let player = &game[id];
    if player.is(PlayerFlags::GOD_MODE) {
        return colours::SUPERSILVER1 + SHADES * (game.world.time / 2 % GOD_MODE_COLOURS) as u16;
    }
    let skin = game.assets().skins().get(usize::from(player.skin));
    let first = skin.map_or(colours::SUPERGOLD1, |skin| super_colour(skin, &game.definitions));
    let phase = player.powers.super_form / 2 % (2 * SHADES - 1);
    first.wrapping_add(phase.abs_diff(SHADES - 1))
}

#[doc(alias = "P_DoSuperDetransformation")]
pub(crate) fn revert(game: &mut Game, id: PlayerId) {
    objects::spawn_ghost(game, game[id].object);
    (game[id].powers.super_form, game[id].powers.emeralds) = (0, 0);
    if game.body(id).look.is_super {
        objects::set_player_state(game, id, game.body(id).state);
    }
    restore_plain_form(game, id);
}

fn restore_plain_form(game: &mut Game, id: PlayerId) {
    restore_colour(game, id);
    audio::restore_music_by(game, id, audio::Resume::FromStart);
    spawn_shield_orb(game, id);
}
