//! Dash mode: three seconds of running start to raise the top speed and the jump.

use engine_core::graphics::Skin;
use engine_core::level::LevelType;
use engine_core::math::Fixed;
use engine_core::world::PlayerId;

use crate::definitions::sounds;
use crate::player::sound;
use crate::state::{Moves, PlayerFlags, SkinFlags, Strong};
use crate::{Game, objects};

/// The count falls by this much in each slow tic, and stops as far past its threshold.
const DECAY: u32 = 3;

/// What each tic on the ground adds, up to twice the skin's speed and a quarter more jump.
const SPEED_GAIN: Fixed = Fixed::ratio(1, 5);
const JUMP_GAIN: Fixed = Fixed::ratio(1, 300);
const MAX_JUMP: Fixed = Fixed::ratio(5, 4);

const AFTERIMAGE_TICS: i32 = 2;

pub(in crate::player) fn update(game: &mut Game, id: PlayerId) {
    let player = &game[id];
    let is_possible = player.stats.has(SkinFlags::DASH_MODE)
        && player.carrier.is_none()
        && player.exiting == 0
        && !game.level_is(LevelType::NIGHTS);
    let was_on = player.moves.dash_mode >= Moves::DASH_MODE;
    game[id].moves.dash_mode = if is_possible { next_count(game, id) } else { 0 };
    if game[id].is_in_dash_mode() {
        if !was_on {
            let is_machine = game[id].stats.has(SkinFlags::MACHINE);
            sound(game, id, if is_machine { sounds::KC4D } else { sounds::CDFM40 });
        }
        speed_up(game, id);
    } else if was_on {
        end(game, id);
    }
    if is_possible && game[id].stats.normal_speed >= usual(game, id).0 * 2 {
        leave_afterimage(game, id);
    }
}

/// The skin's own top speed and jump factor.
fn usual(game: &Game, id: PlayerId) -> (Fixed, Fixed) {
    let of = |skin: &Skin| (skin.normal_speed, skin.jump_factor);
    game.assets().skins().get(usize::from(game[id].skin)).map_or_else(|| of(&Skin::default()), of)
}

/// Running or charging raises the count. A roll or a fast float holds it.
fn next_count(game: &Game, id: PlayerId) -> u32 {
    let player = &game[id];
    let (count, is_fast) =
        (player.moves.dash_mode, player.speed >= player.run_speed(game.body(id)));
    if is_fast && player.moves.second_jump != Moves::FLOATING || player.is(PlayerFlags::CHARGING) {
        count + u32::from(count < Moves::DASH_MODE + DECAY)
    } else if is_fast || player.is(PlayerFlags::SPINNING) {
        count
    } else {
        count.saturating_sub(DECAY)
    }
}

fn speed_up(game: &mut Game, id: PlayerId) {
    let (speed, jump) = usual(game, id);
    let (player, body) = game.parts(id);
    if !player.stands(body) {
        return;
    }
    if player.stats.normal_speed < speed * 2 {
        player.stats.normal_speed += SPEED_GAIN;
    }
    if player.stats.jump_factor < jump * MAX_JUMP {
        player.stats.jump_factor += JUMP_GAIN;
    }
    if player.stats.has(SkinFlags::MACHINE) {
        player.powers.strong = Strong::METAL;
    }
}

fn end(game: &mut Game, id: PlayerId) {
    let usual = usual(game, id);
    let player = &mut game[id];
    (player.stats.normal_speed, player.stats.jump_factor) = usual;
    if player.powers.strong.contains(Strong::DASH) {
        player.powers.strong = Strong::empty();
    }
    sound(game, id, sounds::KC65);
}

fn leave_afterimage(game: &mut Game, id: PlayerId) {
    let Some(ghost) = objects::spawn_ghost(game, game[id].object) else { return };
    game[ghost].fuse = AFTERIMAGE_TICS;
    if let Some(follower) = game[ghost].tracer.and_then(|it| game.world.get_mut(it)) {
        follower.fuse = AFTERIMAGE_TICS;
    }
}
