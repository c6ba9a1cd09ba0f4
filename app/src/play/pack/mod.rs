//! What a pack says about the game round its levels: where it starts, its title and its cutscenes.

pub mod cutscene;
pub mod figure;
pub mod goals;
pub mod menus;
pub mod title;

use engine_core::archive::{File, Files, MapName, Section};
use engine_core::level::LevelHeader;
use engine_core::load::soc::{self, SocReader};
use game_sim::Game;

use crate::files;

/// The file that has SRB2's own levels.
const OWN_LEVELS: &str = "zones";

/// Whether the files are a whole game, and not levels that are loaded over one: the last file with
/// maps, or a later one, has a `MainCfg`.
pub fn is_pack(files: &Files) -> bool {
    for file in files.iter().rev() {
        if has_main_config(file) {
            return true;
        } else if file.map_names().next().is_some() {
            return files::stem(file).eq_ignore_ascii_case(OWN_LEVELS);
        }
    }
    false
}

fn has_main_config(file: File) -> bool {
    let mut texts = file.section(Section::Soc).filter_map(|lump| lump.read().ok());
    texts.any(|text| SocReader::new(&soc::decode(&text)).any(|line| line.heading().0 == "MAINCFG"))
}

/// The map with this number, if the files have it.
pub fn find_map(game: &Game, number: impl TryInto<u16>) -> Option<MapName> {
    let number = number.try_into().ok()?;
    game.assets().files().maps().into_iter().find(|map| map.number() == number)
}

/// A map's title and act, or else its name.
pub fn level_name(game: &Game, map: u16) -> String {
    match game.pack().headers.get(&map).filter(|header| !header.title.trim().is_empty()) {
        Some(LevelHeader { title, act: 0, .. }) => title.trim().to_owned(),
        Some(LevelHeader { title, act, .. }) => format!("{} {act}", title.trim()),
        None => find_map(game, map).map_or(format!("Map {map}"), |map| map.to_string()),
    }
}

/// The number of the skin with this name.
pub fn find_skin(game: &Game, name: &str) -> Option<usize> {
    game.assets().skins().iter().position(|skin| skin.name.eq_ignore_ascii_case(name))
}

/// The name that a skin is shown by.
pub fn skin_name(game: &Game, name: &str) -> String {
    let skin = find_skin(game, name).map(|number| &game.assets().skins()[number]);
    skin.map_or(name, |skin| &skin.real_name).replace('_', " ")
}
