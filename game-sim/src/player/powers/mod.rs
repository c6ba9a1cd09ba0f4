//! Shields, timed powers and air.

use engine_core::level::SectorEffects;
use engine_core::math::{Fixed, FixedVec3};
use engine_core::tick::{Damage, TICS_PER_SECOND};
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use crate::definitions::{damage_types, sounds, states, types};
use crate::state::{FLASHING_TICS, Powers, Shield};
use crate::{Game, audio, objects, physics};

/// How long a breath lasts, in tics.
const AIR_IN_WATER: u16 = 1051;
const AIR_IN_SPACE: u16 = 403;

/// How far an armageddon shield's blast reaches, in units.
const BLAST_RANGE: i32 = 1536;

/// The palette that the blast shows, and for how many tics.
const BLAST_FLASH: (u16, u16) = (4, 10);

pub(super) fn run_down_powers(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    let Powers { invincibility, speed_shoes, flight, gravity_boots, flashing, .. } =
        &mut player.powers;
    let sparkles = *invincibility % 4 == 1;
    for timer in [invincibility, speed_shoes, flight, gravity_boots] {
        // Scripts give a power for good by setting its timer to the top.
        if *timer != u16::MAX {
            *timer = timer.saturating_sub(1);
        }
    }
    if (1..FLASHING_TICS).contains(flashing) {
        *flashing -= 1;
        body.modes.set(Modes::HIDDEN, *flashing % 2 == 1);
    }
    if *flashing == 0 {
        player.loss_time = (player.loss_time - 1).max(0);
    }
    player.flash.1 = player.flash.1.saturating_sub(1);
    if sparkles {
        objects::spawn_from(game, game[id].object, FixedVec3::ZERO, types::IVSP);
    }
    use_air(game, id);
}

fn use_air(game: &mut Game, id: PlayerId) {
    let in_space = game[id].powers.space_air > 0
        && physics::feels(game, game[id].object, SectorEffects::OUTER_SPACE);
    let (player, body) = game.parts(id);
    let (powers, body_id) = (&mut player.powers, player.object);
    let needs_air = !player.shield.wards_off(damage_types::WATER);
    powers.air = match powers.air {
        _ if !(needs_air && body.is_underwater()) => 0,
        0 => AIR_IN_WATER,
        air => air - u16::from(player.exiting == 0),
    };
    powers.space_air = if needs_air && in_space { powers.space_air - 1 } else { 0 };

    let left = u32::from(powers.air.max(powers.space_air));
    if left == 1 {
        let damage_type =
            if powers.air == 1 { damage_types::DROWNED } else { damage_types::SUFFOCATED };
        objects::damage_object(game, body_id, Damage::of(damage_type));
    } else if left % (2 * TICS_PER_SECOND) == TICS_PER_SECOND + 1 && left < 12 * TICS_PER_SECOND {
        audio::play_sound(game, sounds::WTRDNG, Some(body_id));
    }
}

pub(super) fn hold_breath_in_space(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    if player.powers.space_air == 0 && !player.shield.wards_off(damage_types::WATER) {
        player.powers.space_air = AIR_IN_SPACE;
    }
}

/// Takes the air from a full-grown bubble, and says whether it did.
pub(crate) fn breathe(game: &mut Game, id: PlayerId, bubble: ObjectId) -> bool {
    if game[id].powers.air == 0 || game[bubble].state != game.type_of(bubble).raise_state {
        return false;
    }
    let (player, body) = game.parts(id);
    player.reset();
    (player.powers.air, body.momentum) = (AIR_IN_WATER, FixedVec3::ZERO);
    objects::set_pose(game, id, states::PLAY_GASP);
    audio::play_sound(game, sounds::GASP, Some(game[id].object));
    true
}

#[doc(alias = "P_BlackOw")]
pub(crate) fn detonate_shield(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    (game[id].shield, game[id].flash) = (Shield::NONE, BLAST_FLASH);
    audio::play_sound(game, sounds::BKPOOF, Some(body));
    let (centre, range) = (game[body].position, game[body].scaled(BLAST_RANGE));
    let victims = game.objects_where(|game, other| {
        let offset = game[other].position - centre;
        let distance = offset.approx_length();
        game[other].flags.intersects(ObjectFlags::HOSTILE)
            && (Fixed::ZERO..range).contains(&distance)
    });
    for victim in victims {
        objects::damage_object(
            game,
            victim,
            Damage { kind: damage_types::NUKE, ..Damage::by(body) },
        );
    }
}
pub(crate) fn think(_: &mut Game, _: PlayerId) {}
pub(crate) fn fire(_: &mut Game, _: PlayerId) {}
pub(crate) fn elemental_fire(_: &mut Game, _: PlayerId, _: bool) {}
pub(crate) fn shield_think(
    _: &mut Game,
    _: PlayerId,
    _: Option<ObjectId>,
    _: Option<ObjectId>,
) -> bool {
    false
}
pub(crate) fn is_super_ready(_: &mut Game, _: PlayerId) -> bool {
    false
}
pub(crate) fn transform(_: &mut Game, _: PlayerId, _: bool) {}
pub(crate) fn shield_jump(_: &mut Game, _: PlayerId) {}
pub(crate) fn whirlwind_jump(_: &mut Game, _: PlayerId) {}
pub(crate) fn land_with_shield(_: &mut Game, _: PlayerId) -> bool {
    false
}
pub(crate) fn home_with_shield(_: &mut Game, _: PlayerId) -> bool {
    false
}
pub(crate) fn bubble_bounce(_: &mut Game, _: PlayerId) {}
pub(crate) fn is_in_space(_: &mut Game, _: ObjectId) -> bool {
    false
}
pub(crate) fn nuke_enemies(_: &mut Game, _: ObjectId, _: Option<ObjectId>, _: Fixed) {}
pub(crate) fn remove_shield(_: &mut Game, _: PlayerId) {}
pub(crate) fn set_power(_: &mut Game, _: PlayerId, _: usize, _: u16) {}
pub(crate) fn spawn_shield_orb(_: &mut Game, _: PlayerId) {}
pub(crate) fn switch_shield(_: &mut Game, _: PlayerId, _: Shield) {}
