//! Sends up a turning ring of particles that shrink as they rise, as from a fan.
//!
//! | field              | meaning                                                    |
//! |--------------------|------------------------------------------------------------|
//! | `threshold`        | the particles' type                                        |
//! | `last_look`        | how many there are in a ring                               |
//! | `friction`         | the ring's radius                                          |
//! | `move_direction`   | the angle between them                                     |
//! | `move_count`       | the further angle between rings                            |
//! | `reaction_time`    | the tics between rings, which the fuse counts              |
//! | `move_factor`      | their vertical speed                                       |
//! | `extra[0]`         | how far they rise                                          |
//! | `custom_values[1]` | a line whose front sector gives their span instead, or -1  |
//! | `health`           | their lifetime, which follows from those                   |

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::{Thing, ThingFlags};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectId, TypeId};

use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

const SETTINGS_SPECIAL: i16 = 15;
const USUAL_PERIOD: i32 = 3;
const MAX_IN_A_RING: i32 = 1024;

const GENERATOR: Behaviour = Behaviour { set_up, scenery_think: generate, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::PARTICLEGEN], &GENERATOR);
}

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    let [count, radius, speed, spin, period, rise, tag, ..] = thing.args;
    let line = game.world.level.tagged_specials(tag as i16, SETTINGS_SPECIAL).next();
    let kind = thing.strings[0]
        .as_deref()
        .map_or(types::PARTICLE, |name| game.definitions.object_type(name).unwrap_or(types::NULL));
    let degrees = |count: i32| (Angle::degrees(1) * count).signed();
    let (count, radius, apart, spin) = match count {
        0 => (1, 0, 0, 0),
        _ => (count, radius, 360 / count, spin % 360),
    };
    let speed = Fixed::from_int(speed.wrapping_abs());

    let generator = &mut game[id];
    (generator.threshold, generator.last_look) = (kind.0 as i32, count);
    (generator.move_direction, generator.move_count) = (degrees(apart), degrees(spin));
    generator.friction = Fixed::from_int(radius);
    generator.reaction_time = if period < 1 { USUAL_PERIOD } else { period };
    generator.move_factor = if thing.flags.contains(ThingFlags::FLIP) { -speed } else { speed };
    generator.extra[0] = Fixed::from_int(rise.wrapping_abs()).raw();
    generator.custom_values[1] = line.filter(|_| tag != 0).map_or(-1, |line| line.0 as i32);
    (generator.water_top, generator.water_bottom) = (Fixed::ZERO, Fixed::ZERO);
}

fn generate(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let generator = &mut game[id];
    if generator.last_look == 0 || generator.threshold == 0 {
        return Break(());
    }
    generator.fuse = generator.fuse.wrapping_sub(1);
    if generator.fuse > 0 {
        return Continue(());
    }
    generator.fuse = generator.reaction_time;
    let kind = TypeId(generator.threshold as u32);
    measure_span(game, id, kind);
    if game[id].health == 0 {
        return Break(());
    }
    let turn = |game: &mut Game, by: i32| game[id].angle += Angle::from_raw(by as u32);
    for _ in 0..game.limit_pieces("a ring of particles", game[id].last_look, MAX_IN_A_RING) {
        emit(game, id, kind);
        turn(game, game[id].move_direction);
    }
    turn(game, game[id].move_count);
    Continue(())
}

/// Works out how long the particles last, and follows the control sector if there is one.
fn measure_span(game: &mut Game, id: ObjectId, kind: TypeId) {
    let (level, generator) = (&game.world.level, &game[id]);
    let line = usize::try_from(generator.custom_values[1]).ok().and_then(|it| level.lines.id(it));
    let (z, rise) = (generator.position.z, Fixed::from_raw(generator.extra[0]));
    let falls = generator.modes.contains(Modes::FLIP);
    let (bottom, top) = match line.map(|line| &level.sectors[level.lines[line].front_sector]) {
        Some(sector) => (sector.floor.height, sector.ceiling.height),
        None if falls => (z - rise, z),
        None => (z, z + rise),
    };
    let top = top - game.definitions.types[kind].height;

    let generator = &mut game[id];
    if (bottom, top) == (generator.water_bottom, generator.water_top) {
        return;
    }
    let speed = generator.move_factor.abs();
    let has_room = top > bottom && !speed.is_zero();
    generator.health = if has_room { ((top - bottom) / speed).to_int() } else { 0 };
    if line.is_some() {
        generator.position.z = if falls { top } else { bottom };
    }
}

fn emit(game: &mut Game, id: ObjectId, kind: TypeId) {
    let generator = &game[id];
    let (scale, lifetime, speed) = (generator.scale, generator.health, generator.move_factor);
    let offset = FixedVec2::polar(generator.angle, generator.friction * scale).extend(Fixed::ZERO);
    let (place, flip) = (generator.position + offset, generator.modes & Modes::FLIP);
    let Some(new) = objects::spawn_scaled(game, kind, place, scale) else { return };
    let facing = Angle::degrees(10) * game.world.random.below(36);
    let particle = &mut game[new];
    particle.goal_scale = scale / 100;
    particle.scale_speed = Fixed::from_raw(scale.raw().checked_div(lifetime).unwrap_or(0));
    (particle.momentum.z, particle.tics) = (speed * scale, lifetime);
    particle.modes |= flip;
    particle.angle += facing;
}
