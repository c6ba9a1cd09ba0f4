//! The rows of the menus that start a game: saved games, characters and levels.

use engine_core::archive::MapName;
use engine_core::level::LevelType;
use engine_core::load::soc;
use game_sim::pack::{Character, UnlockableKind};
use game_sim::{Game, SavedGame};

use super::row::{Details, Kind, Row};
use super::{Context, Team, UiCommand};
use crate::play::pack::{self, figure, level_name, skin_name};
use crate::play::ui::exact_clock;

/// The saved games whose map and skins are loaded.
pub fn saved(context: &Context) -> Vec<Row> {
    let game = context.game;
    let row = |(number, saved): (usize, &SavedGame)| {
        let map = pack::find_map(game, saved.map)?;
        let mut skins = [&saved.skin].into_iter().chain(&saved.bot);
        skins.try_for_each(|name| pack::find_skin(game, name).map(drop))?;
        let team = team_name(game, &saved.skin, saved.bot.as_deref());
        let mut figures = vec![("Character", team.clone()), ("Score", saved.score.to_string())];
        figures.extend((saved.lives > 0).then(|| ("Lives", saved.lives.to_string())));
        figures.push(("Emeralds", saved.emeralds.count_ones().to_string()));
        figures.extend(saved.is_complete.then(|| ("Finished", "yes".to_owned())));
        let row = Row::button(level_name(game, saved.map), UiCommand::Continue(number));
        Some(row.with_value(team).with_details(Details { figures, ..level_details(game, map) }))
    };
    context.saved_games.iter().enumerate().filter_map(row).collect()
}

fn team_name(game: &Game, skin: &str, bot: Option<&str>) -> String {
    Vec::from_iter([skin].into_iter().chain(bot).map(|name| skin_name(game, name))).join(" & ")
}

/// The choices for a game that starts at `map`. Without `Character` blocks they are the skins.
pub fn teams(game: &Game, map: MapName) -> Vec<Character> {
    let header = game.pack().headers.get(&map.number());
    if header.is_some_and(|header| pack::find_skin(game, &header.forced_skin).is_some()) {
        return Vec::new();
    }
    let is_flight = header.is_some_and(|header| header.kind.contains(LevelType::NIGHTS));
    let suits = |it: &&Character| it.bot_skin.is_none() || !is_flight;
    let mut teams = Vec::from_iter(game.characters().filter(suits).cloned());

    // The built-in hero, who is the last skin, stands in for SRB2's own cast.
    let skins = game.assets().skins();
    let has_cast = teams.iter().any(|team| team.skin.eq_ignore_ascii_case("sonic"));
    let first = if teams.is_empty() { 0 } else { skins.len() - usize::from(!has_cast) };
    for (skin, number) in skins.iter().zip(0..=u8::MAX).skip(first) {
        let is_listed = teams.iter().any(|team| team.skin.eq_ignore_ascii_case(&skin.name));
        if game.skin_is_usable(number) && !is_listed {
            teams.push_mut(Character::default()).skin.clone_from(&skin.name);
        }
    }
    teams
}

pub fn characters(context: &Context, map: Option<MapName>) -> Vec<Row> {
    let game = context.game;
    let row = |character: Character| {
        let heading = match character.display_name.replace(['#', '\n'], " ").trim() {
            "" => team_name(game, &character.skin, character.bot_skin.as_deref()),
            name => name.to_owned(),
        };
        let own = game.assets().graphic(&character.picture).map(|patch| (patch, None));
        let (picture, remap) = own.or_else(|| figure::portrait(game, &character.skin)).unzip();
        let (remap, text) = (remap.flatten(), soc::encode(&character.text));
        let name_tag = game
            .assets()
            .graphic(&character.name_tag)
            .filter(|_| character.display_name.is_empty());
        let details = Details { picture, remap, heading, name_tag, text, figures: Vec::new() };
        let command = UiCommand::PlayAs(Team::from(character), map);
        Row::button(details.heading.clone(), command).with_details(details)
    };
    teams(game, map.unwrap_or(context.first_map)).into_iter().map(row).collect()
}

/// Every map, or in a pack those that are open.
pub fn levels(context: &Context) -> Vec<Row> {
    let (game, mut rows, mut last_heading) = (context.game, Vec::new(), "");
    let maps = game.assets().files().maps().into_iter();
    for map in maps.filter(|map| !context.is_pack || is_open(game, map.number())) {
        let (name, header) =
            (level_name(game, map.number()), game.pack().headers.get(&map.number()));
        let heading = header.filter(|_| context.is_pack).map_or("", |it| it.select_heading.trim());
        if heading != std::mem::replace(&mut last_heading, heading) {
            rows.push(Row::new(heading, Kind::Heading));
        }
        let label = match header {
            Some(it) if it.act > 0 && it.title.trim() == heading && context.is_pack => {
                format!("Act {}", it.act)
            }
            _ if context.is_pack || name == map.to_string() => name,
            _ => format!("{map}   {name}"),
        };
        let record = game.progress.maps.get(&map.number()).and_then(|done| done.record);
        let row = Row::button(label, UiCommand::ChooseCharacter(Some(map)));
        let best = record.map(|record| exact_clock(record.tics)).unwrap_or_default();
        rows.push(row.with_value(best).with_details(level_details(game, map)));
    }
    rows
}

/// A map is open once it has been reached, or a level select that lists it has been unlocked.
/// A pack with nothing to unlock holds none back.
fn is_open(game: &Game, map: u16) -> bool {
    let Some(header) = game.pack().headers.get(&map) else { return false };
    let mut selects = game.unlocked().filter(|(_, it)| it.kind == UnlockableKind::LevelSelect);
    let is_listed = selects.any(|(_, select)| select.value as u8 & header.level_selects != 0);
    let is_earned = is_listed && !game.map_is_locked(map);
    let is_free = game.pack().unlockables.is_empty() || game.map_is_reached(map);
    let is_level = !header.title.is_empty() && game.config().title_map != map as i16;
    let is_single = header.kind.contains(LevelType::SINGLE_PLAYER);
    is_level && (is_earned || is_free && is_single)
}

fn level_details(game: &Game, map: MapName) -> Details {
    let (number, mut figures) = (map.number(), Vec::new());
    if let Some(record) = game.progress.maps.get(&number).and_then(|done| done.record) {
        figures.push(("Best time", exact_clock(record.tics)));
        figures.push(("Best score", record.score.to_string()));
        figures.push(("Most rings", record.rings.to_string()));
    }
    let emblems = game.pack().emblems.iter().filter(|(_, emblem)| emblem.map == number);
    let found = emblems.clone().filter(|(it, _)| game.progress.emblems.contains(it)).count();
    let count = emblems.count();
    figures.extend((count > 0).then(|| ("Emblems", format!("{found} of {count}"))));
    let header = game.pack().headers.get(&number);
    Details {
        picture: ["P", "W"].iter().find_map(|end| game.assets().graphic(&format!("{map}{end}"))),
        heading: level_name(game, number),
        text: header.map(|header| soc::encode(&header.subtitle)).unwrap_or_default(),
        figures,
        ..Details::default()
    }
}
