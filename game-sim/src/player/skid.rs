//! Skidding, on the feet or on the belly, and the dust that it raises.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Object, ObjectId, PlayerId, Status};

use super::abilities::glide;
use super::sound;
use crate::definitions::{sounds, states, types};
use crate::objects::ControlDirection;
use crate::state::{Player, PlayerFlags, Shield, SkinFlags};
use crate::{Game, audio, objects};

/// How long a skid lasts on usual ground.
pub(super) const SKID_TICS: u32 = 17;

/// A skid raises a puff of dust once in this many tics.
pub(super) const DUST_PERIOD: u32 = 3;
const DUST_TICS: i32 = 10;

/// A push further than this from the way that a player moves starts a skid.
const AGAINST: Angle = Angle::from_raw(0x7000_0000);

pub(super) fn can_skid(player: &Player, body: &Object) -> bool {
    let off_feet = PlayerFlags::JUMPED | PlayerFlags::SPINNING | PlayerFlags::SLIDING;
    !player.flags.intersects(off_feet)
        && !player.stats.has(SkinFlags::NO_SKID)
        && !body.status.contains(Status::GOO)
}

/// How long it takes to stop: the less grip, the longer.
pub(super) fn stopping_tics(body: &Object) -> i32 {
    if body.move_factor == Fixed::ONE {
        SKID_TICS as i32
    } else {
        (Fixed::ratio(35, 2) / body.move_factor.sqrt()).to_int()
    }
}

pub(super) fn start_skid(game: &mut Game, id: PlayerId) {
    objects::set_pose(game, id, states::PLAY_SKID);
    let (player, body) = game.parts(id);
    body.tics = stopping_tics(body);
    player.moves.skid_tics = body.tics as u32;
    sound(game, id, sounds::SKID);
}

#[doc(alias = "P_SkidStuff")]
pub(super) fn skid(game: &mut Game, id: PlayerId) {
    let (player, body) = (&game[id], game.body(id));
    let tics = player.moves.skid_tics;
    if player.slides_on_belly() {
        glide::slide_on_belly(game, id);
    } else if !player.on_ground || !can_skid(player, body) {
        if tics > 0 {
            game[id].moves.skid_tics = 0;
            audio::stop_sound(game, None, audio::origin_of(game, Some(game[id].object)));
        }
    } else if tics == 0 {
        if pushes_against_run(game, id) {
            start_skid(game, id);
        }
    } else if tics % DUST_PERIOD == 0 {
        let is_prone = body.state == states::PLAY_GLIDE_LANDING;
        raise_skid_dust(game, id, if is_prone { body.radius } else { Fixed::ZERO }, is_prone);
    }
}

fn pushes_against_run(game: &Game, id: PlayerId) -> bool {
    let (player, body) = (&game[id], game.body(id));
    let before = player.own_momentum + player.conveyed;
    let push = body.momentum.xy() - before;
    before.approx_length() >= player.stats.run_speed / 2 * body.scale
        && !push.is_zero()
        && objects::control_direction(game, id) == ControlDirection::Backwards
        && (before.angle() - push.angle()).abs() > AGAINST
}

/// Raises one puff, up to `spread` from the player along each axis.
#[doc(alias = "P_SpawnSkidDust")]
pub(crate) fn raise_skid_dust(game: &mut Game, id: PlayerId, spread: Fixed, is_heard: bool) {
    let body = game[id].object;
    let Some(dust) = objects::spawn_from(game, body, FixedVec3::ZERO, types::SPINDUST) else {
        return;
    };
    let reach = spread.to_int();
    if reach != 0 {
        let [x, y] = [(); 2].map(|()| game.world.random.between(-reach, reach));
        let point = game[dust].xy() + FixedVec2::from_int(x, y);
        game.world.place(dust, point);
    }
    game[dust].tics = DUST_TICS;
    shrink_dust(game, id, dust);
    game[dust].set_rise(Fixed::ONE);
    suit_dust(game, id, dust);
    if is_heard {
        sound(game, id, sounds::S3K7E);
    }
}

pub(super) fn shrink_dust(game: &mut Game, id: PlayerId, dust: ObjectId) {
    objects::set_scale_and_goal(game, dust, game.body(id).scale * 2 / 3);
}

/// Makes bubbles of the dust in water, and flames of it with an elemental shield.
pub(super) fn suit_dust(game: &mut Game, id: PlayerId, dust: ObjectId) -> bool {
    if game.body(id).status.intersects(Status::TOUCHING_WATER | Status::UNDERWATER) {
        objects::set_state(game, dust, states::SPINDUST_BUBBLE1)
    } else {
        game[id].shield != Shield::ELEMENTAL
            || objects::set_state(game, dust, states::SPINDUST_FIRE1)
    }
}
