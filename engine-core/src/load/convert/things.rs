//! The tags and arguments that binary things keep in their angle and options.
//!
//! Those that follow from a type's flags, and not from its number, are left to the game.

use super::line::when;
use crate::level::{Level, Thing, ThingFlags};

/// How much each step of a boss's parameter changes the tags of its executors.
const PARAMETER_STRIDE: i32 = -100;

type Args = [i32; 10];

/// What a binary thing has in place of arguments. The flags are 0 or 1.
#[derive(Clone, Copy)]
struct Options {
    kind: u16,
    angle: i32,
    parameter: i32,
    /// All four flags, which some things read as a number.
    bits: i32,
    /// The flags with the height above them, as the file has it.
    word: i32,
    extra: i32,
    special: i32,
    ambush: i32,
}

pub(super) fn convert(level: &mut Level) {
    for id in level.things.ids() {
        let thing = &mut level.things[id];
        match thing.kind {
            291 | 322 | 750 | 760..=762 => thing.tags = thing.angle.into(),
            290 | 292 | 294 | 780 => thing.tags = i16::from(thing.parameter).into(),
            _ => {}
        }
        let options = Options::of(thing);
        let tables = [enemies, bosses, items, gadgets, scenery, nights];
        thing.args = tables.iter().find_map(|table| table(options)).unwrap_or_default();
        name_ambience(thing);
        aim(thing, options);
    }
}

impl Options {
    fn of(thing: &Thing) -> Self {
        let [extra, special, ambush] = [ThingFlags::EXTRA, ThingFlags::SPECIAL, ThingFlags::AMBUSH]
            .map(|flag| i32::from(thing.flags.contains(flag)));
        let (angle, parameter) = (thing.angle.into(), thing.parameter.into());
        let bits = i32::from(thing.flags.bits()) & 0xF;
        let word = i32::from(thing.height) << 4 | bits;
        Self { kind: thing.kind, angle, parameter, bits, word, extra, special, ambush }
    }
}

fn first<const N: usize>(args: [i32; N]) -> Args {
    std::array::from_fn(|place| args.get(place).copied().unwrap_or(0))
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

/// NiGHTS bumpers keep their pitch in their flags, and hoops theirs in their angle.
fn aim(thing: &mut Thing, Options { angle, parameter, bits, .. }: Options) {
    let packed = angle & 0xFFFF;
    let (yaw, pitch) = match thing.kind {
        1704 => (angle, 30 * ((bits + 9) % 12)),
        1705 | 1713 if parameter == 1 => (packed - 90, packed / 360),
        1705 | 1713 => ((packed >> 8) * 360 / 256, (packed & 0xFF) * 360 / 256),
        _ => return,
    };
    (thing.angle, thing.pitch, thing.flags) = (yaw as i16, pitch as i16, ThingFlags::empty());
    if thing.kind == 1705 {
        thing.kind = 1713;
    }
}

fn enemies(
    Options { kind, angle, parameter, extra, special, ambush, .. }: Options,
) -> Option<Args> {
    Some(match kind {
        // Those that leap, pop up or swim as far as their angle says.
        102 | 111 | 1805 | 2000 => first([angle]),
        // The turret's executor.
        110 => first([32000]),
        // Those that can stay put, wait in ambush or turn the other way.
        103..=106 | 117 | 126 | 128 | 132 | 136 | 138 | 1602 => first([ambush]),
        // The guard, which turns back, right or left.
        119 => first([when(extra != special, extra + 2 * special), ambush]),
        // The hive's bees, and the pterabytes of a flock.
        127 => first([parameter]),
        135 => first([parameter + 1]),
        // Flickies. The fish has a colour.
        2200..=2217 => {
            first([angle, extra | special << 1 | ambush << 2, when(kind == 2207, parameter)])
        }
        _ => return None,
    })
}

/// What some bosses have beyond the arguments of all.
fn bosses(options: Options) -> Option<Args> {
    let Options { kind, angle, parameter, bits, extra, ambush, .. } = options;
    let tag = |base: i32| base + parameter * PARAMETER_STRIDE;
    Some(match kind {
        201 => first([0, 0, 0, 0, 0, 1 - ambush]),
        203 => first([0, 0, 0, 0, 0, tag(-5)]),
        204 => first([0, 0, 0, 0, tag(-5), extra | ambush << 1]),
        206 => first([0, 0, 0, 0, 0, tag(4200)]),
        207 | 2104 => first([extra]),
        208 => first([0, 0, 0, 0, 0, extra]),
        209 => first([0, 0, 0, 0, 0, tag(-6), extra | ambush << 1]),
        // Their waypoints.
        292 => first([angle, bits & 7]),
        294 => first([ambush]),
        // The executors of the Mario boss and its axe.
        1806 => first([650]),
        1807 => first([649]),
        _ => return None,
    })
}

fn items(Options { kind, angle, parameter, special, ambush, .. }: Options) -> Option<Args> {
    Some(match kind {
        // Player starts and the bubble patch.
        1..=35 | 500 => first([ambush]),
        // Pickups, which float when the ambush flag is set.
        300..=309 | 312 | 320 | 321 | 330..=335 | 520 | 521 | 1706 | 1800 => first([1 - ambush]),
        322 => first([0, 1 - ambush]),
        // The extra life monitor, which can be worth points.
        409 => first([0, 0, 1 - (ambush | special)]),
        // The star post.
        502 if parameter != 0 => first([parameter + 15 * (angle / 360), special]),
        502 => first([angle / 360, special]),
        _ => return None,
    })
}

fn gadgets(Options { kind, angle, parameter, special, ambush, .. }: Options) -> Option<Args> {
    Some(match kind {
        // The fan, the gas jet and the balloon.
        540 => first([angle, special | ambush << 1]),
        541 | 543 => first([ambush]),
        // Diagonal and horizontal springs.
        555..=557 => first([special | ambush << 1]),
        558..=560 => first([1 - ambush]),
        // A slope's point, a waypoint, a blast's executor and a skybox's point.
        750 => first([parameter]),
        753 => first([angle >> 8, angle & 0xFF]),
        756 => first([angle]),
        780 => first([special]),
        _ => return None,
    })
}

/// Hazards, rides and ornaments.
fn scenery(
    Options { kind, angle, parameter, extra, special, ambush, .. }: Options,
) -> Option<Args> {
    Some(match kind {
        // Wall spikes and spikes, which can retract.
        522 | 523 if special == 1 => {
            let period = 70 + if kind == 522 { angle / 360 } else { angle };
            first([period, (16 - parameter) * period / 16, extra | ambush << 1])
        }
        522 | 523 => first([0, 0, ambush << 1]),
        // The tutorial's plant.
        799 => first([parameter]),
        // Dripping water.
        1002 => first([angle]),
        // Kelp and stalagmites, which can be twice the size.
        1007 | 1008 | 1011 => first([special]),
        // Torches, candles and lanterns.
        1101 | 1119 | 1120 | 2006..=2008 => first([extra]),
        1121 => first([special | extra << 1]),
        // The statue that can be gold, and the guard that hides as one.
        1102 => first([0, extra]),
        1127 => first([if ambush == 1 { 2 } else { special }]),
        // Tumbleweeds, the saloon door, the track's switch and the rolling rock.
        1200 | 1201 | 1221 | 1229 | 1305 => first([ambush]),
        // Flame jets, which count in half seconds.
        1300 | 1301 => {
            first([(angle >> 13) * 35 / 2, (angle >> 10 & 7) * 35 / 2, 80 - 5 * parameter, ambush])
        }
        // The lavafall.
        1304 => first([angle, ambush]),
        // Gargoyle traps, which wait longer for each whole turn.
        1500..=1503 => first([0, when(angle >= 360, 7 * (angle / 360) + 1)]),
        _ => return None,
    })
}

fn nights(
    Options { kind, angle, parameter, bits, word, extra, special, ambush }: Options,
) -> Option<Args> {
    Some(match kind {
        // An axis, and the transfers between axes.
        1700 => first([parameter, word, angle & 0x3FFF, angle >> 14 & 1]),
        1701 | 1702 => first([parameter, word]),
        // The drone: its time limit, its size, and where in its box it is drawn.
        1703 => {
            let place = [1, 4, 8, 2][(extra | special << 1) as usize];
            first([angle & 0xFFF, parameter * 32, (angle >> 12 & 0xF) * 32, place, ambush])
        }
        // A hoop's radius.
        1705 => first([96]),
        1713 => first([bits * 16 + 32]),
        // The capsule, and the anchor of an ideya.
        1710 => first([parameter, angle]),
        1714 => first([parameter]),
        _ => return None,
    })
}
