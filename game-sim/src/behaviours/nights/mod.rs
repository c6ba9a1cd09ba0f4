//! The objects of NiGHTS levels.

mod axis;
mod bumper;
mod capsule;
mod drone;
mod goal;
mod hoop;
mod laps;
mod orbit;
mod paraloop;
mod power_ups;
mod sparkle;

use crate::game::Rules;

pub(super) fn register(rules: &mut Rules) {
    axis::register(rules);
    bumper::register(rules);
    capsule::register(rules);
    drone::register(rules);
    hoop::register(rules);
    orbit::register(rules);
    paraloop::register(rules);
    power_ups::register(rules);
    sparkle::register(rules);
}
