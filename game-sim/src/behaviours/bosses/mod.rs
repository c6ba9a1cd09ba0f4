//! The bosses, what they throw, and the capsule.
//!
//! A boss's type keeps in `damage` the health at which its pinch phase begins.

mod arcs;
mod arena;
mod brak;
mod capsule;
mod colosseum;
mod defeat;
mod egg_mobile;
mod egg_slimer;
mod fang;
mod jets;
mod koopa;
mod metal_sonic;
mod old_brak;
mod parts;
mod sea_egg;
mod shockwave;
mod shots;
mod turn;

use crate::game::Rules;

pub(super) use self::defeat::flee as after_think;
pub(crate) use self::turn::find_player;
pub(super) use self::turn::think;

pub(super) fn register(rules: &mut Rules) {
    arcs::register(rules);
    arena::register(rules);
    brak::register(rules);
    capsule::register(rules);
    colosseum::register(rules);
    defeat::register(rules);
    egg_mobile::register(rules);
    egg_slimer::register(rules);
    fang::register(rules);
    jets::register(rules);
    koopa::register(rules);
    metal_sonic::register(rules);
    old_brak::register(rules);
    sea_egg::register(rules);
    shockwave::register(rules);
    shots::register(rules);
    turn::register(rules);
}
