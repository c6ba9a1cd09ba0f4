//! The map behind the title, which has a camera and no player.

use engine_core::archive::MapName;
use engine_core::world::PlayerId;

use super::{leave, start_map};
use crate::content::pack::Menu;
use crate::game::GameError;
use crate::{Game, specials};

#[doc(alias = "F_StartTitleScreen")]
pub(crate) fn start_title_map(game: &mut Game, map: MapName) -> Result<Vec<String>, GameError> {
    (0..game.players.len() as u32).for_each(|slot| leave(game, PlayerId(slot)));
    game.campaign.is_title = true;
    let warnings = start_map(game, map)?;
    run_menu_tag(game, game.pack().menus.get(&Menu::MAIN).map_or(0, |menu| menu.entry.tag));
    Ok(warnings)
}

pub(crate) fn run_menu_tag(game: &mut Game, tag: i16) {
    if tag != 0 && game.campaign.is_title {
        specials::run_executor(game, tag, None, None);
    }
}
