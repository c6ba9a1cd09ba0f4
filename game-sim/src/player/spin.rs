//! Rolling and the spin dash.

use engine_core::level::SectorEffects;
use engine_core::math::Fixed;
use engine_core::world::PlayerId;

use crate::definitions::{sounds, states};
use crate::state::{Buttons, PlayerFlags};
use crate::{Game, audio, objects, physics};

/// A roll needs more speed than this and a spin dash less, in units per tic.
pub(super) const ROLL_SPEED: i32 = 5;

/// The speed given to a roll that is not allowed to end, in units per tic.
pub(super) const FORCED_ROLL_SPEED: i32 = 10;

pub(super) fn spin(game: &mut Game, id: PlayerId, grounded: bool) {
    if game[id].input.holds(Buttons::SPIN) && game.hook(|hooks, game| hooks.spin_special(game, id))
    {
        return;
    }
    let player = &game[id];
    if player.stats.spins()
        && player.exiting == 0
        && !player.is_in_pain()
        && !player.flags.intersects(PlayerFlags::SLIDING | PlayerFlags::GLIDING)
    {
        answer_spin_button(game, id, grounded);
    }
    if grounded {
        end_slow_roll(game, id);
    }
}

fn answer_spin_button(game: &mut Game, id: PlayerId, grounded: bool) {
    let footing = physics::has_footing(game, id);
    let (player, body) = game.parts(id);
    let (held, threshold) = (player.input.holds(Buttons::SPIN), body.scaled(ROLL_SPEED));
    let pressed = held
        && grounded
        && body.momentum.z.is_zero()
        && !player.flags.intersects(PlayerFlags::SPIN_HELD | PlayerFlags::SPINNING);
    let released = grounded
        && player.is(PlayerFlags::CHARGING | PlayerFlags::SPINNING)
        && !player.is(PlayerFlags::SPIN_HELD);

    let (state, sound) = if pressed && player.speed < threshold && footing {
        body.momentum.set_xy(player.conveyed);
        player.flags |= PlayerFlags::SPINNING | PlayerFlags::CHARGING | PlayerFlags::SPIN_HELD;
        player.charge = player.stats.min_dash;
        (states::PLAY_SPINDASH, sounds::SPNDSH)
    } else if held && player.is(PlayerFlags::CHARGING) {
        if player.speed < threshold {
            player.charge = (player.charge + Fixed::ONE).min(player.stats.max_dash);
            return;
        }
        player.flags.remove(PlayerFlags::CHARGING);
        (states::PLAY_ROLL, sounds::SPIN)
    } else if pressed && (player.speed > threshold || !footing) {
        player.flags |= PlayerFlags::SPINNING | PlayerFlags::SPIN_HELD;
        (states::PLAY_ROLL, sounds::SPIN)
    } else if released {
        player.flags.remove(PlayerFlags::CHARGING);
        player.speed = std::mem::take(&mut player.charge) * body.scale;
        body.launch(body.angle, player.speed);
        (states::PLAY_ROLL, sounds::ZOOM)
    } else {
        return;
    };
    objects::set_pose(game, id, state);
    audio::play_sound(game, sound, Some(game[id].object));
}

fn end_slow_roll(game: &mut Game, id: PlayerId) {
    let (player, body) = (&game[id], game.body(id));
    if !player.is(PlayerFlags::SPINNING)
        || player.is(PlayerFlags::CHARGING)
        || player.speed >= body.scaled(ROLL_SPEED)
        || !physics::has_footing(game, id)
    {
        return;
    }
    let must_roll = body.ceiling - body.floor < objects::standing_height(game, id)
        || physics::feels(game, player.object, SectorEffects::FORCE_SPIN);
    let (player, body) = game.parts(id);
    if must_roll {
        body.launch(body.angle, body.scaled(FORCED_ROLL_SPEED));
    } else {
        player.flags.remove(PlayerFlags::SPINNING);
        body.momentum.set_xy(player.conveyed);
        objects::set_pose(game, id, states::PLAY_STND);
    }
}
