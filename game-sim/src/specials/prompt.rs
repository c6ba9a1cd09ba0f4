//! Text prompts: the pages of a message that a level shows the player.

use engine_core::world::PlayerId;

use super::executors::run_executor;
use crate::Game;
use crate::definitions::{Page, PageId};
use crate::state::{Buttons, PlayerFlags, Prompt};

/// The page that is being shown.
pub(crate) fn page(game: &Game) -> Option<&Page> {
    game.definitions.pages.get(&game.prompt?.page?)
}

/// The first page with this name.
pub(crate) fn page_named(game: &Game, name: &str) -> Option<PageId> {
    let mut pages = game.definitions.pages.iter();
    pages.find(|(_, page)| page.name.eq_ignore_ascii_case(name)).map(|(&id, _)| id)
}

/// Shows a prompt. If its page does not exist, it closes at once.
pub(crate) fn show_prompt(game: &mut Game, prompt: Prompt) {
    game.prompt = Some(prompt);
    if page(game).is_none() {
        close_prompt(game);
    }
}

pub(crate) fn close_prompt(game: &mut Game) {
    if let Some(Prompt { afterwards: Some(tag), opener, .. }) = game.prompt.take() {
        run_executor(game, tag, opener.filter(|&id| game.world.contains(id)), None);
    }
}

/// Turns the page on a press of jump or spin, or when its time is up.
pub(crate) fn read_prompt(game: &mut Game) {
    let (Some(prompt), Some(page)) = (game.prompt, page(game)) else { return };
    // The time starts when the text would have been typed out, at a letter a tic.
    let mut turns = page.tics > 0 && prompt.tics_shown >= page.tics + page.text.len();
    let next = match (&page.next_name, prompt.page) {
        (Some(name), _) => page_named(game, name),
        (None, now) => now.map(|now| page.following(now)),
    };
    for player in game.player_ids().filter(|_| prompt.takes_controls) {
        turns |= take_controls(game, player);
    }
    match turns {
        true => show_prompt(game, Prompt { page: next, tics_shown: 0, ..prompt }),
        false => game.prompt = Some(Prompt { tics_shown: prompt.tics_shown + 1, ..prompt }),
    }
}

/// Holds a player still, and says whether it has just pressed a button.
fn take_controls(game: &mut Game, id: PlayerId) -> bool {
    let player = &mut game[id];
    let is_pressed =
        [(Buttons::JUMP, PlayerFlags::JUMP_HELD), (Buttons::SPIN, PlayerFlags::SPIN_HELD)]
            .into_iter()
            .any(|(button, held)| player.input.holds(button) && !player.is(held));
    player.flags |= PlayerFlags::NO_STEERING | PlayerFlags::JUMP_HELD | PlayerFlags::SPIN_HELD;
    is_pressed
}
