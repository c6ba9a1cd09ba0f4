//! The rows of the page of unlockables and emblems.

use std::collections::BTreeSet;

use engine_core::archive::MapName;
use engine_core::load::soc;
use game_sim::Game;
use game_sim::pack::{Emblem, EmblemKind, Unlockable, UnlockableKind};

use super::row::{Details, Kind, Row};
use super::{Context, Page, UiCommand};
use crate::play::pack::{self, goals, level_name};

pub fn has_any(game: &Game) -> bool {
    game.emblem_count().1 > 0 || !game.pack().unlockables.is_empty()
}

/// During a level, its own emblems come first.
pub fn rows(context: &Context) -> Vec<Row> {
    let game = context.game;
    let here = game.world.level.name.parse().ok().map(MapName::number);
    let here = here.filter(|_| context.is_in_level);
    let maps = BTreeSet::from_iter(game.pack().emblems.values().map(|emblem| emblem.map));
    let others = maps.into_iter().filter(|&map| Some(map) != here && game.map_is_reached(map));
    let mut rows = Vec::from_iter(here.into_iter().flat_map(|map| level_emblems(game, map)));
    rows.extend(section("Unlockables", unlockables(context)));
    rows.extend(section("Extra emblems", extra_emblems(game)));
    rows.extend(others.flat_map(|map| level_emblems(game, map)));
    let (found, count) = game.emblem_count();
    let total = Row::new("All emblems", Kind::Heading).with_value(format!("{found} of {count}"));
    rows.splice(0..0, (count > 0).then_some(total));
    rows
}

/// Rows, each with whether it has been earned, under a heading that counts those.
fn section(heading: &str, rows: Vec<(Row, bool)>) -> Vec<Row> {
    let count = format!("{} of {}", rows.iter().filter(|row| row.1).count(), rows.len());
    let heading = (!rows.is_empty()).then(|| Row::new(heading, Kind::Heading).with_value(count));
    heading.into_iter().chain(rows.into_iter().map(|row| row.0)).collect()
}

fn entry(name: &str, kind: Kind, state: &str, text: &str) -> Row {
    let details = Details { heading: name.into(), text: soc::encode(text), ..Details::default() };
    Row::new(name, kind).with_value(state).with_details(details)
}

fn is_revealed(game: &Game, by: u8) -> bool {
    by == 0 || game.progress.conditions_met.contains(&by)
}

fn unlockables(context: &Context) -> Vec<(Row, bool)> {
    let game = context.game;
    let row = |(number, it): (&u8, &Unlockable)| {
        let is_open = game.progress.unlocked.contains(number);
        let command = command(game, it).filter(|_| is_open && !context.is_in_level);
        let is_listed = !it.is_unlisted && it.conditions != 0 && is_revealed(game, it.shown_by);
        let mut text = it.objective.clone().unwrap_or_else(|| goals::set(game, it.conditions));
        text += if is_open { remark(it.kind) } else { "" };
        let (name, state) = if is_open { (&*it.name, "open") } else { ("???", "locked") };
        let is_shown = it.kind != UnlockableKind::Header && (is_listed || command.is_some());
        is_shown
            .then(|| (entry(name, command.map_or(Kind::Note, Kind::Button), state, &text), is_open))
    };
    game.pack().unlockables.iter().filter_map(row).collect()
}

fn command(game: &Game, unlockable: &Unlockable) -> Option<UiCommand> {
    use UnlockableKind::{Credits, LevelSelect, NightsMode, RecordAttack, Warp};
    Some(match unlockable.kind {
        Warp => UiCommand::ChooseCharacter(Some(pack::find_map(game, unlockable.value)?)),
        LevelSelect | RecordAttack | NightsMode => UiCommand::Open(Page::Levels),
        Credits => game.pack().cutscenes.get(&game.config().credits).map(|_| UiCommand::Credits)?,
        _ => return None,
    })
}

fn remark(kind: UnlockableKind) -> &'static str {
    match kind {
        UnlockableKind::ItemFinder => "\n\nType itemfinder 1 in the console to switch it on.",
        UnlockableKind::Pandora | UnlockableKind::SoundTest => "\n\nOverhang does not have this.",
        _ => "",
    }
}

fn extra_emblems(game: &Game) -> Vec<(Row, bool)> {
    let all = game.pack().extra_emblems.iter();
    let all = all.map(|(number, it)| (it, game.progress.extra_emblems.contains(number)));
    let listed = all.filter(|&(it, is_earned)| is_earned || is_revealed(game, it.shown_by));
    let rows = listed.map(|(it, is_earned)| {
        let row = entry(&it.name, Kind::Note, if is_earned { "earned" } else { "" }, &it.objective);
        (with_picture(row, game, (it.picture, it.colour), is_earned), is_earned)
    });
    rows.collect()
}

fn level_emblems(game: &Game, map: u16) -> Vec<Row> {
    let emblems = game.pack().emblems.iter().filter(|(_, emblem)| emblem.map == map);
    let rows = emblems.map(|(number, it)| {
        let is_earned = game.progress.emblems.contains(number);
        let state = if is_earned { "earned" } else { "" };
        let row = entry(&goals::emblem(game, it), Kind::Note, state, hint(game, it));
        (with_picture(row, game, (it.picture, it.colour), is_earned), is_earned)
    });
    section(&level_name(game, map), rows.collect())
}

/// A pack may make hints something to unlock.
fn hint<'a>(game: &Game, emblem: &'a Emblem) -> &'a str {
    let gives_hints = |it: &Unlockable| it.kind == UnlockableKind::EmblemHints;
    let are_locked = game.pack().unlockables.values().any(gives_hints)
        && !game.unlocked().any(|(_, it)| gives_hints(it));
    match emblem.kind {
        EmblemKind::Global | EmblemKind::Skin if are_locked => "Hints are not unlocked yet.",
        _ => &emblem.hint,
    }
}

fn with_picture(mut row: Row, game: &Game, (letter, colour): (char, u16), is_earned: bool) -> Row {
    let found = pack::figure::emblem(game, letter, colour).filter(|_| is_earned);
    (row.details.picture, row.details.remap) = found.unzip();
    row
}
