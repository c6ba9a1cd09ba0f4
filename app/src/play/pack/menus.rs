//! Which of a pack's `Menu` blocks go with each of our pages.

use game_sim::Game;
use game_sim::pack::{Menu, MenuChange};

use crate::play::menu::Page;

/// The names of SRB2's menus, from a top one down to the one that a page stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MenuPath(&'static [&'static str]);

impl Default for MenuPath {
    fn default() -> Self {
        Self(&["MAIN"])
    }
}

impl MenuPath {
    pub fn of(page: Option<Page>) -> Self {
        Self(match page {
            Some(Page::SavedGames) => &["SP_MAIN", "SP_LOAD"],
            Some(Page::Characters(_)) => &["SP_MAIN", "SP_LOAD", "SP_PLAYER"],
            Some(Page::Levels) => &["SP_MAIN", "SP_LOAD", "SP_PLAYER", "SP_LEVELSELECT"],
            Some(Page::Extras) => &["SR_MAIN", "SR_UNLOCKCHECKLIST"],
            Some(Page::AddOns) => &["AD_MAIN"],
            Some(Page::Options) => &["OP_MAIN"],
            Some(Page::Controls) => &["OP_MAIN", "OP_P1CONTROLS", "OP_CHANGECONTROLS"],
            _ => return Self::default(),
        })
    }

    /// The blocks that the pack has for them, from the lowest up.
    pub fn blocks(self, game: &Game) -> impl Iterator<Item = &Menu> {
        self.0.iter().rev().filter_map(|name| game.menu_block(name))
    }

    /// The title map's executors that run on the way to another page, in order.
    #[doc(alias = "M_HandleMenuPresState")]
    pub fn tags_to(self, next: Self, game: &Game) -> Vec<i16> {
        let shared = self.0.iter().zip(next.0).take_while(|(a, b)| a == b).count();
        let passed = |path: Self, change: fn(&Menu) -> MenuChange| {
            let is_only = path.own_block(game).is_some_and(|menu| change(menu).is_only_tag);
            let names = path.0[shared..].iter().rev().take(if is_only { 1 } else { usize::MAX });
            Vec::from_iter(names.filter_map(|name| game.menu_block(name)).map(|it| change(it).tag))
        };
        let (left, entered) = (passed(self, |menu| menu.exit), passed(next, |menu| menu.entry));
        left.into_iter().chain(entered.into_iter().rev()).collect()
    }

    /// The masks with which this page is left and the next entered. One stands in for the other.
    pub fn wipes_to(self, next: Self, game: &Game) -> Option<[u8; 2]> {
        let exit = self.own_block(game).and_then(|menu| menu.exit.wipe);
        let entry = next.own_block(game).and_then(|menu| menu.entry.wipe);
        Some([exit.or(entry)?, entry.or(exit)?])
    }

    fn own_block(self, game: &Game) -> Option<&Menu> {
        game.menu_block(self.0.last()?)
    }
}
