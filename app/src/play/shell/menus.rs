//! Opening and closing menus.

use std::fs;
use std::path::{self, PathBuf};

use super::{Screen, Shell};
use crate::play::menu::{Context, Menu, Page};

impl Shell {
    pub(super) fn open(&mut self, page: Page) {
        self.release_keys();
        if page == Page::AddOns {
            self.browsed = self.add_ons_folder();
        }
        self.menus.push(Menu::new(page, &self.context()).into());
    }

    /// Only a pack's title has anything to show without its menu.
    pub(super) fn go_back(&mut self) {
        self.menus.pop_if(|menu| menu.it.page != Page::Title || self.campaign.is_pack);
    }

    pub(super) fn refresh_menus(&mut self) {
        let mut menus = std::mem::take(&mut self.menus);
        menus.iter_mut().for_each(|menu| menu.it.refresh(&self.context()));
        self.menus = menus;
    }

    pub(super) fn browse(&mut self, folder: PathBuf) {
        self.browsed = folder;
        self.menus.pop();
        self.menus.push(Menu::new(Page::AddOns, &self.context()).into());
    }

    /// Nothing is drawn over a menu, so what has gone wrong in one gets a page of its own.
    pub(super) fn explain_problem(&mut self) {
        self.refresh_menus();
        if self.menus.last().is_some_and(|menu| menu.it.page != Page::Warnings) {
            self.open(Page::Warnings);
        }
    }

    pub(super) fn dismiss_problem(&mut self) {
        self.problem = None;
        self.menus.pop();
        self.refresh_menus();
    }

    /// The usual one is made, so that there is somewhere to put add-ons.
    pub(super) fn add_ons_folder(&self) -> PathBuf {
        let usual = self.data_folder.as_ref().map(|data| data.join("addons"));
        let usual = || usual.filter(|folder| fs::create_dir_all(folder).is_ok());
        let folder = self.settings.addons_folder.clone().or_else(usual);
        folder.or_else(|| path::absolute(".").ok()).unwrap_or_default()
    }

    fn context(&self) -> Context<'_> {
        Context {
            game: &self.session.game,
            is_pack: self.campaign.is_pack,
            is_in_level: !matches!(self.screen.it, Screen::Title),
            is_saved: self.campaign.saves.has_own_game(),
            first_map: self.campaign.first_map,
            saved_games: self.campaign.saves.games(),
            library: &self.library,
            folder: &self.browsed,
            problem: self.problem.as_ref(),
        }
    }
}
