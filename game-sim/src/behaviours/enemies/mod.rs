//! The enemies, each with its parts, its shots and the actions that were written for it.
//!
//! The Crawlas, and a few others, are nothing but their states.

mod big_mine;
mod buggle;
mod bumblebore;
mod buzz;
mod cacolantern;
mod canarivore;
mod crawla_commander;
mod critters;
mod crush_claw;
mod crushstacean;
mod deton;
mod dragonbomber;
mod egg_guard;
mod facestabber;
mod fish;
mod hangster;
mod hive;
mod jet_jaw;
mod jetty_syn;
mod minus;
mod parts;
mod penguinator;
mod pointy;
mod pterabyte;
mod pyre_fly;
mod robo_hood;
mod skim;
mod smashing_spikeball;
mod snailer;
mod snapper;
mod spinbobert;
mod spincushion;
mod spring_shell;
mod turret;
mod unidus;
mod vulture;

use crate::game::Rules;

pub(crate) use self::facestabber::can_stab;
pub(crate) use self::jetty_syn::is_over_prey;
pub(crate) use self::skim::can_mine;

pub(super) fn register(rules: &mut Rules) {
    big_mine::register(rules);
    buggle::register(rules);
    bumblebore::register(rules);
    buzz::register(rules);
    cacolantern::register(rules);
    canarivore::register(rules);
    crawla_commander::register(rules);
    critters::register(rules);
    crush_claw::register(rules);
    crushstacean::register(rules);
    deton::register(rules);
    dragonbomber::register(rules);
    egg_guard::register(rules);
    facestabber::register(rules);
    fish::register(rules);
    hangster::register(rules);
    hive::register(rules);
    jet_jaw::register(rules);
    jetty_syn::register(rules);
    minus::register(rules);
    penguinator::register(rules);
    pointy::register(rules);
    pterabyte::register(rules);
    pyre_fly::register(rules);
    robo_hood::register(rules);
    skim::register(rules);
    smashing_spikeball::register(rules);
    snailer::register(rules);
    snapper::register(rules);
    spinbobert::register(rules);
    spincushion::register(rules);
    spring_shell::register(rules);
    turret::register(rules);
    unidus::register(rules);
    vulture::register(rules);
}
