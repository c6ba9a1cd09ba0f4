//! Plants, ornaments and other things that set the scene.

mod ambient;
mod amy;
mod column;
mod flag;
mod light_beam;
mod ornaments;
mod particle_generator;
mod plants;
mod saloon_door;
mod torches;
mod train;
mod tumbleweed;
mod water_drip;

use engine_core::world::ObjectId;

use crate::definitions::SoundId;
use crate::game::Rules;
use crate::{Game, audio};

pub(super) use self::tumbleweed::has_stopped_bouncing;

pub(super) fn register(rules: &mut Rules) {
    ambient::register(rules);
    amy::register(rules);
    column::register(rules);
    flag::register(rules);
    light_beam::register(rules);
    ornaments::register(rules);
    particle_generator::register(rules);
    plants::register(rules);
    saloon_door::register(rules);
    torches::register(rules);
    train::register(rules);
    tumbleweed::register(rules);
    water_drip::register(rules);
}

/// Plays any of `count` sounds that follow each other in the table.
pub(super) fn play_one_of(game: &mut Game, id: ObjectId, first: SoundId, count: i32) {
    let sound = SoundId(first.0.wrapping_add_signed(game.world.random.below(count)));
    audio::play_sound(game, sound, Some(id));
}
