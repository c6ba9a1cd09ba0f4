//! Which of SRB2's specials the engine lacks.

use std::collections::BTreeSet;

use engine_core::level::Level;

use crate::Game;

/// What a special is for, if it does something in SRB2 and nothing here.
fn lacking(number: i16) -> Option<&'static str> {
    Some(match number {
        9 => "mace settings",
        12 => "rock spawner settings",
        15 => "particle generator settings",
        16 => "minecart settings",
        309 => "capture the flag trigger",
        319 => "unlockable trigger",
        323..=330 | 340..=342 => "NiGHTS trigger",
        413 => "music",
        415 => "console script",
        440 => "Metal Sonic race",
        449 => "boss switch",
        457 | 458 => "facing check",
        459 => "text prompt",
        462 => "stopping the clock",
        547 => "point pusher settings",
        _ => return None,
    })
}

impl Game {
    /// The line specials in a level that the engine does not carry out, with what they are for.
    /// Numbers that mean nothing in SRB2 either are left out.
    pub fn unsupported_specials(level: &Level) -> Vec<(i16, &'static str)> {
        let numbers = BTreeSet::from_iter(level.lines.iter().map(|line| line.special.number));
        numbers.into_iter().filter_map(|number| Some((number, lacking(number)?))).collect()
    }
}
