//! The tags and arguments that binary things keep in their angle and options.

use super::line::when;
use crate::level::{Level, Thing, ThingFlags};

pub(super) fn convert(level: &mut Level) {
    for id in level.things.ids() {
        let thing = &mut level.things[id];
        match thing.kind {
            291 | 322 | 750 | 760..=762 => thing.tags = thing.angle.into(),
            290 | 292 | 294 | 780 => thing.tags = i16::from(thing.parameter).into(),
            _ => {}
        }
        let args = args(thing);
        thing.args[..args.len()].copy_from_slice(&args);
        name_ambience(thing);
    }
}

/// Each of eleven types of thing stands for the first of them with a sound and its period in tics.
fn name_ambience(thing: &mut Thing) {
    let (sound, period) = match thing.kind {
        700..=707 => (format!("sfx_amwtr{}", thing.kind - 699), 35),
        708 => ("sfx_ambint".to_owned(), 512),
        709 => ("sfx_ambin2".to_owned(), 220),
        710 => ("sfx_ambmac".to_owned(), 24),
        _ => return,
    };
    (thing.kind, thing.args[0], thing.strings[0]) = (700, period, Some(sound.into()));
}

fn args(thing: &Thing) -> [i32; 4] {
    let [extra, special, ambush] = [ThingFlags::EXTRA, ThingFlags::SPECIAL, ThingFlags::AMBUSH]
        .map(|flag| i32::from(thing.flags.contains(flag)));
    let (angle, parameter) = (i32::from(thing.angle), i32::from(thing.parameter));
    let one = |arg| [arg, 0, 0, 0];
    match thing.kind {
        // Player starts, the buzzes and the bubble patch.
        1..=35 | 103 | 104 | 500 => one(ambush),
        // The leaping fish.
        102 => one(angle),
        // Pickups and horizontal springs, which float when the ambush flag is set.
        300..=309 | 312 | 330..=335 | 520 | 521 | 558..=560 | 1706 | 1800 => one(1 - ambush),
        // The emblem.
        322 => [0, 1 - ambush, 0, 0],
        // Monitors, whose angle can hold an executor tag.
        400..=452 => one(when(extra == 1 && angle & 0x4000 != 0, angle & 0x3FFF)),
        // The star post.
        502 if parameter != 0 => [parameter + 15 * (angle / 360), special, 0, 0],
        502 => [angle / 360, special, 0, 0],
        // The fan.
        540 => [angle, special | ambush << 1, 0, 0],
        // Diagonal springs and pushables.
        555..=557 | 1000 | 1111 => one(special | ambush << 1),
        // A slope's point, a waypoint and a skybox's point.
        750 => one(parameter),
        753 => [angle >> 8, angle & 0xFF, 0, 0],
        780 => one(special),
        _ => scenery_args(thing),
    }
}

/// Hazards, rides and ornaments.
fn scenery_args(thing: &Thing) -> [i32; 4] {
    let [extra, special, ambush] = [ThingFlags::EXTRA, ThingFlags::SPECIAL, ThingFlags::AMBUSH]
        .map(|flag| i32::from(thing.flags.contains(flag)));
    let (angle, parameter) = (i32::from(thing.angle), i32::from(thing.parameter));
    let one = |arg| [arg, 0, 0, 0];
    match thing.kind {
        // Wall spikes and spikes, which can retract.
        522 | 523 if special == 1 => {
            let period = 70 + if thing.kind == 522 { angle / 360 } else { angle };
            [period, (16 - parameter) * period / 16, extra | ambush << 1, 0]
        }
        522 | 523 => [0, 0, ambush << 1, 0],
        // The tutorial's plant.
        799 => one(parameter),
        // Dripping water.
        1002 => one(angle),
        // Kelp and stalagmites, which can be twice the size.
        1007 | 1008 | 1011 => one(special),
        // Torches, candles and lanterns.
        1101 | 1119 | 1120 | 2006..=2008 => one(extra),
        1121 => one(special | extra << 1),
        // The statue that can be gold.
        1102 => [special | ambush << 1, extra, 0, 0],
        // Tumbleweeds, the saloon door, the track's switch and the rolling rock.
        1200 | 1201 | 1221 | 1229 | 1305 => one(ambush),
        // Flame jets, which count in half seconds.
        1300 | 1301 => {
            [(angle >> 13) * 35 / 2, (angle >> 10 & 7) * 35 / 2, 80 - 5 * parameter, ambush]
        }
        // The lavafall.
        1304 => [angle, ambush, 0, 0],
        // Gargoyle traps, which are pushables that wait longer for each whole turn.
        1500..=1503 => [special | ambush << 1, when(angle >= 360, 7 * (angle / 360) + 1), 0, 0],
        _ => [0; 4],
    }
}
