//! Shields, timed powers, air and the super form.

mod air;
mod fire;
mod nuke;
mod shield_moves;
mod shield_orb;
mod shields;
mod super_form;
mod timers;

use engine_core::world::PlayerId;

use crate::Game;
use crate::definitions::colours;

pub(crate) use self::air::{
    SILENT_BUBBLE, hold_breath_in_space, is_in_space, refill_air, submerge,
};
pub(crate) use self::fire::{FLAME_CREEP, elemental_fire};
pub(crate) use self::nuke::{detonate_shield, nuke_enemies};
pub(crate) use self::shield_moves::{
    bubble_bounce, home_with_shield, land_with_shield, shield_jump, shield_think, whirlwind_jump,
};
pub(crate) use self::shield_orb::{move_shields, queue_shield, spawn_shield_orb};
pub(crate) use self::shields::{remove_shield, set_power, switch_shield};
pub(crate) use self::super_form::{is_super_ready, revert, transform};

/// Shows each of a living player's powers, and then runs their timers down.
pub(crate) fn think(game: &mut Game, id: PlayerId) {
    super_form::sustain(game, id);
    timers::end_jingles(game, id);
    air::breathe_out(game, id);
    air::check_air(game, id);
    timers::sparkle(game, id);
    timers::leave_afterimage(game, id);
    air::use_air(game, id);
    timers::run_down(game, id);
}

/// Gives a player back its own colour, or a fire flower's.
fn restore_colour(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    body.look.colour = if player.shield.has_fire_flower() { colours::WHITE } else { player.colour };
}
