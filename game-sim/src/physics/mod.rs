//! How objects move and collide.
//!
//! Collision is not a pure query. A position check collects rings, fires springs and calls hooks,
//! and any of those may move or remove any object, or start another check. So these functions
//! hold no borrow across a hook or a behaviour, and look their object up again afterwards.

mod bounce;
mod check_position;
mod collide;
mod contact;
mod friction;
mod gravity;
mod missiles;
mod opening;
mod paper;
mod pushing;
mod refit;
mod search;
mod slide;
mod slopes;
mod splash;
mod try_move;
mod walls;
mod water;
mod xy_movement;
mod z_movement;

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::LevelType;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectId};

use crate::{Game, audio};

pub(crate) use self::bounce::{BOUNCE_DAMPING, bounce};
pub(crate) use self::check_position::{
    check_in_place, check_position, keeping_mover, refresh_opening, store_opening,
};
pub(crate) use self::collide::{collide_with_spring, fire_spring};
pub(crate) use self::contact::{Contact, contacts, feels, sector_felt, settings_line};
pub(crate) use self::gravity::{apply_gravity, gravity, gravity_factor, is_inside, refresh_flip};
pub(crate) use self::missiles::{
    HORIZON_LINE, has_hit_sky, is_sky_wall, missile_hits_ceiling, missile_hits_ground, strike,
};
pub(crate) use self::opening::{Mover, close_in_fofs};
pub(crate) use self::pushing::counts_as_pushable;
pub(crate) use self::refit::refit_sector;
pub(crate) use self::search::{for_each_in_cells, radius_attack};
pub(crate) use self::slide::{along_line, slide};
pub(crate) use self::slopes::{
    has_footing, land_on_slope, leave_slope, pull_downhill, slope_under,
};
pub(crate) use self::try_move::{
    Ledges, STEP_HEIGHT, could_move, set_origin, teleport, try_move, try_move_by,
};
pub(crate) use self::walls::is_blocking;
pub(crate) use self::water::{check_water, scenery_check_water};
pub(crate) use self::xy_movement::{
    ring_xy_movement, scenery_xy_movement, stop_at_wall, xy_movement,
};
pub(crate) use self::z_movement::{
    advance_vertically, fall_in_pit, float_towards_target, floor_object_speed, is_in_death_pit,
    keep_under_ceiling, rebound, ring_z_movement, scenery_z_movement, z_movement,
};

/// Adds to an object's horizontal momentum, along x only in 2D.
#[doc(alias = "P_Thrust")]
pub(crate) fn thrust(game: &mut Game, id: ObjectId, angle: Angle, speed: Fixed) {
    set_momentum(game, id, game[id].momentum.xy() + FixedVec2::polar(angle, speed));
}

/// Replaces an object's horizontal momentum, along x only in 2D.
#[doc(alias = "P_InstaThrust")]
pub(crate) fn launch(game: &mut Game, id: ObjectId, angle: Angle, speed: Fixed) {
    set_momentum(game, id, FixedVec2::polar(angle, speed));
}

fn set_momentum(game: &mut Game, id: ObjectId, momentum: FixedVec2) {
    let is_two_d = game.world.level.header.kind.contains(LevelType::TWO_D)
        || game[id].modes.contains(Modes::TWO_D);
    game[id].momentum.x = momentum.x;
    if !is_two_d {
        game[id].momentum.y = momentum.y;
    }
}

fn is_nights_level(game: &Game) -> bool {
    game.world.level.header.kind.contains(LevelType::NIGHTS)
}

fn play_active_sound(game: &mut Game, id: ObjectId) {
    audio::play_sound(game, game.type_of(id).active_sound, Some(id));
}

fn while_present(game: &Game, id: ObjectId) -> ControlFlow<()> {
    if game.world.contains(id) { Continue(()) } else { Break(()) }
}
