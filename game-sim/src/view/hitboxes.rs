//! The boxes by which objects touch each other, for showing to a modder.

use engine_core::world::{Object, ObjectFlags};
use glam::DVec3;

use super::pose_between;
use crate::Game;

/// The space that an object takes up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hitbox {
    /// Its lowest corner, and its highest.
    pub corners: [DVec3; 2],
    /// The red, green and blue that tell what kind of object it is, as in SRB2.
    pub colour: [u8; 3],
}

const PLAYER_COLOUR: [u8; 3] = [0, 255, 255];

/// An object has the first colour for which it has a flag. With none it touches nothing.
const COLOURS: [(ObjectFlags, [u8; 3]); 6] = [
    (ObjectFlags::HOSTILE, [255, 0, 0]),
    (ObjectFlags::MISSILE.union(ObjectFlags::PAIN), [255, 127, 0]),
    (ObjectFlags::SPECIAL.union(ObjectFlags::MONITOR), [255, 255, 0]),
    (ObjectFlags::PUSHABLE, [0, 255, 0]),
    (ObjectFlags::SPRING, [255, 0, 255]),
    (ObjectFlags::SOLID.union(ObjectFlags::SHOOTABLE), [255; 3]),
];

/// The box of each object that can touch or be touched, at a `fraction` of the last tic.
pub fn hitboxes(game: &Game, fraction: f64) -> impl Iterator<Item = Hitbox> {
    game.world.objects().filter_map(move |(_, object)| {
        let (colour, foot) = (colour(object)?, pose_between(object, fraction).0);
        let reach = DVec3::new(1.0, 1.0, 0.0) * object.radius.to_f64();
        let corners = [foot - reach, foot + reach + DVec3::Z * object.height.to_f64()];
        Some(Hitbox { corners, colour })
    })
}

fn colour(object: &Object) -> Option<[u8; 3]> {
    let row = COLOURS.iter().find(|(flags, _)| object.flags.intersects(*flags));
    let row = row.filter(|_| !object.flags.contains(ObjectFlags::NO_CLIP_THING));
    object.player.map(|_| PLAYER_COLOUR).or(row.map(|row| row.1))
}
