//! How objects move and collide.
//!
//! Collision is not a pure query. A position check collects rings, fires springs and calls hooks,
//! and any of those may move or remove any object, or start another check. So these functions
//! hold no borrow across a hook or a behaviour, and look their object up again afterwards.

mod check_position;
mod collide;
mod contact;
mod gravity;
mod refit;
mod slide;
mod slopes;
mod springs;
mod touch;
mod try_move;
mod water;
mod xy_movement;
mod z_movement;

pub(crate) use self::check_position::{check_in_place, check_position, refresh_opening};
pub(crate) use self::collide::collide_with_spring;
pub(crate) use self::contact::{Contact, contacts, feels, sector_felt, settings_line};
pub(crate) use self::gravity::{apply_gravity, gravity, refresh_flip};
pub(crate) use self::refit::refit_sector;
pub(crate) use self::slide::{bounce, slide};
pub(crate) use self::slopes::{
    has_footing, land_on_slope, leave_slope, pull_downhill, slope_under,
};
pub(crate) use self::springs::fire_spring;
pub(crate) use self::touch::touch_special;
pub(crate) use self::try_move::{Ledges, teleport, try_move, try_move_by};
pub(crate) use self::water::check_water;
pub(crate) use self::xy_movement::{scenery_xy_movement, xy_movement};
pub(crate) use self::z_movement::{
    advance_vertically, bump_head, floor_object_speed, is_in_death_pit, z_movement,
};
