//! The triggers that wait for a moment of NiGHTS flight.

use engine_core::level::{LevelType, Line, LineFlags};
use engine_core::world::PlayerId;

use super::fire;
use crate::specials::special::Source;
use crate::state::thinkers::executors::Cause;
use crate::state::{Player, Threshold};
use crate::{Game, progress};

const TAKE_OFF: i16 = 323;
const FALL: i16 = 325;
const LAP: i16 = 327;
const CAPSULE: i16 = 329;

/// The options in a trigger's last argument.
const BONUS_LAPS: i32 = 1;
const AT_THE_END: i32 = 4;
const ON_ENTERING: i32 = 4;

#[derive(Clone, Copy)]
pub(crate) enum FlightEvent {
    /// Flight has begun, or gone on to another mare.
    TakeOff,
    Fall,
    Lap,
    Capsule {
        is_entering: bool,
        has_enough: bool,
    },
}

impl FlightEvent {
    fn concerns(self, line: &Line) -> bool {
        let (number, args) = (line.special.number, &line.special.args);
        match self {
            Self::TakeOff => number == TAKE_OFF,
            Self::Fall => number == FALL,
            Self::Lap => number == LAP,
            Self::Capsule { is_entering, has_enough } => {
                let refused_for = if has_enough { 1 } else { 0 };
                number == CAPSULE
                    && (args[7] & ON_ENTERING != 0) == is_entering
                    && args[6] != refused_for
            }
        }
    }
}

pub(crate) fn run_flight_triggers(game: &mut Game, player: PlayerId, event: FlightEvent) {
    let lines = game.specials.executors.triggers.keys().copied();
    let mut lines = Vec::from_iter(lines.filter(|&id| event.concerns(&game.world.level.lines[id])));
    lines.sort_unstable();
    for line in lines {
        fire(game, line, Cause { object: Some(game[player].object), sector: None });
    }
}

pub(super) fn is_flight_trigger(source: &Source) -> bool {
    [TAKE_OFF, FALL, LAP, CAPSULE].contains(&source.number)
}

/// Whether the players have got as far as a trigger asks.
#[doc(alias = "P_CheckNightsTriggerLine")]
pub(super) fn has_progress(game: &Game, line: &Line, player: Option<&Player>) -> bool {
    let (number, args) = (line.special.number, &line.special.args);
    let is_for_the_end = number == TAKE_OFF && args[7] & AT_THE_END != 0;
    let counts_bonus_laps = match number {
        FALL => args[7] != 0,
        LAP => args[6] != 0,
        _ => args[7] & BONUS_LAPS != 0,
    };
    let anyone_flies = || game.players_in_game().any(Player::is_in_nights);
    let is_its_turn = match (number, args[6]) {
        (TAKE_OFF, _) if progress::lowest_mare(game).is_none() != is_for_the_end => false,
        (TAKE_OFF, wanted @ (1 | 2)) => player.is_some_and(|it| it.is_in_nights() == (wanted == 2)),
        (FALL, wanted @ (1 | 2)) => anyone_flies() == (wanted == 2),
        _ => true,
    };
    let place = |player: &Player| {
        let mare = &player.nights.mare;
        [mare.number, if counts_bonus_laps { mare.bonus_lap } else { mare.lap }].map(i32::from)
    };
    let places = game.players_in_game().map(place);
    let judged = match args[5] {
        0 => places.max(),
        1 => places.min(),
        2 if number != FALL || args[6] == 0 => player.map(place),
        _ => Some([u8::MAX.into(); 2]),
    };
    let Some([mare, lap]) = judged.filter(|_| is_its_turn) else { return false };
    let passes = |value: i32, test: i32, found| {
        !(0..=2).contains(&test) || Threshold::new(value.clamp(0, 255), test).passes(found)
    };
    !(counts_bonus_laps && lap == 0)
        && (is_for_the_end || passes(args[1], args[3], mare) && passes(args[2], args[4], lap))
}

pub(super) fn is_at_mare(game: &Game, threshold: Threshold) -> bool {
    let mare = || progress::lowest_mare(game).unwrap_or(u8::MAX);
    game.level_is(LevelType::NIGHTS) && threshold.passes(mare().into())
}

/// The test of a binary sector that is kept for a mare, whose number is the trigger's length.
pub(super) fn mare_by_length(line: &Line) -> Threshold {
    let flags = [LineFlags::NO_CLIMB, LineFlags::BLOCK_ENEMIES];
    let comparison =
        flags.iter().position(|&flag| line.flags.contains(flag)).map_or(0, |it| it + 1);
    Threshold::new(line.delta.approx_length().to_int(), comparison as i32)
}
