//! Which of SRB2's specials the engine lacks.

use std::collections::BTreeSet;

use engine_core::level::{Line, LineId, SectorEffects};

use crate::Game;

const LACKING_EFFECTS: [(SectorEffects, &str); 3] = [
    (SectorEffects::RED_BASE, "red team's base"),
    (SectorEffects::BLUE_BASE, "blue team's base"),
    (SectorEffects::FINISH_LINE, "race finish line"),
];

/// Specials that the loader carries out, or that hold the settings of something else.
fn is_read_elsewhere(number: i16) -> bool {
    matches!(number, 2..=8 | 10 | 11 | 14 | 16 | 20 | 40 | 41 | 63 | 74..=76 | 100..=259)
        || matches!(number, 600 | 606 | 700 | 704 | 720 | 799)
}

/// Whether a line of the present level has a special that the engine has understood.
pub(crate) fn acts_on(game: &Game, line: LineId) -> bool {
    game.content.specials.contains_key(&line)
        || game.specials.executors.triggers.contains_key(&line)
        || is_read_elsewhere(game.world.level.lines[line].special.number)
}

/// The specials of the present level that the engine does not carry out, in words.
/// Numbers that mean nothing in SRB2 either are left out.
pub(crate) fn unsupported_specials(game: &Game) -> Vec<String> {
    let level = &game.world.level;
    let lines = level
        .lines
        .entries()
        .filter_map(|(id, line)| Some((line.special.number, lack_of(game, id, line)?)));
    let lines = BTreeSet::from_iter(lines)
        .into_iter()
        .map(|(number, lack)| format!("line special {number}: {lack}"));
    let used: SectorEffects = level.sectors.iter().map(|sector| sector.effects).collect();
    let effects = LACKING_EFFECTS.iter().filter(|(effect, _)| used.contains(*effect));
    lines.chain(effects.map(|(_, purpose)| format!("sector effect: {purpose}"))).collect()
}

/// The names in a special that takes some, if they have kept it from being understood.
fn lack_of(game: &Game, id: LineId, line: &Line) -> Option<String> {
    let takes_names = matches!(line.special.number, 414 | 425 | 434 | 442 | 461);
    let names =
        Vec::from_iter(line.special.strings.iter().flatten().map(|name| format!("{name:?}")));
    (takes_names && !names.is_empty() && !game.content.specials.contains_key(&id))
        .then(|| format!("{} is not defined", names.join(" or ")))
}
