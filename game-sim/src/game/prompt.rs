//! Text prompts: the pages of a message that a level shows the player.

use engine_core::level::Tag;
use engine_core::world::{ObjectId, PlayerId};

use super::Game;
use crate::definitions::{Page, PageId};
use crate::player::{Buttons, PlayerFlags};

/// A prompt that is on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prompt {
    pub page: Option<PageId>,
    /// The executor that closing it runs, and the object that opened it.
    pub afterwards: Option<Tag>,
    pub opener: Option<ObjectId>,
    /// Whether the buttons turn its pages, in place of moving the player.
    pub takes_controls: bool,
    pub tics_shown: usize,
}

impl Game {
    /// The page that is being shown.
    pub(crate) fn page(&self) -> Option<&Page> {
        self.definitions.pages.get(&self.prompt?.page?)
    }

    /// The first page with this name.
    pub(crate) fn page_named(&self, name: &str) -> Option<PageId> {
        let mut pages = self.definitions.pages.iter();
        pages.find(|(_, page)| page.name.eq_ignore_ascii_case(name)).map(|(&id, _)| id)
    }

    /// Shows a prompt. If its page does not exist, it closes at once.
    pub(crate) fn show_prompt(&mut self, prompt: Prompt) {
        self.prompt = Some(prompt);
        if self.page().is_none() {
            self.close_prompt();
        }
    }

    pub(crate) fn close_prompt(&mut self) {
        if let Some(Prompt { afterwards: Some(tag), opener, .. }) = self.prompt.take() {
            self.run_executor(tag, opener.filter(|&id| self.world.contains(id)), None);
        }
    }

    /// Turns the page on a press of jump or spin, or when its time is up.
    pub(super) fn read_prompt(&mut self) {
        let (Some(prompt), Some(page)) = (self.prompt, self.page()) else { return };
        // The time starts when the text would have been typed out, at a letter a tic.
        let mut turns = page.tics > 0 && prompt.tics_shown >= page.tics + page.text.len();
        let next = match (&page.next_name, prompt.page) {
            (Some(name), _) => self.page_named(name),
            (None, now) => now.map(|now| page.following(now)),
        };
        for player in self.player_ids().filter(|_| prompt.takes_controls) {
            turns |= self.take_controls(player);
        }
        match turns {
            true => self.show_prompt(Prompt { page: next, tics_shown: 0, ..prompt }),
            false => self.prompt = Some(Prompt { tics_shown: prompt.tics_shown + 1, ..prompt }),
        }
    }

    /// Holds a player still, and says whether it has just pressed a button.
    fn take_controls(&mut self, id: PlayerId) -> bool {
        let player = &mut self[id];
        let is_pressed =
            [(Buttons::JUMP, PlayerFlags::JUMP_HELD), (Buttons::SPIN, PlayerFlags::SPIN_HELD)]
                .into_iter()
                .any(|(button, held)| player.input.holds(button) && !player.is(held));
        player.flags |= PlayerFlags::NO_STEERING | PlayerFlags::JUMP_HELD | PlayerFlags::SPIN_HELD;
        is_pressed
    }
}
