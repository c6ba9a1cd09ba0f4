//! Which of a pack's `Menu` blocks go with each of our pages.

use game_sim::Game;
use game_sim::pack::Menu;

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
        let passed = |path: Self, way: usize| {
            let lowest = path.0.last().and_then(|name| game.menu_block(name));
            let count =
                if lowest.is_some_and(|it| it.has_own_tags_only[way]) { 1 } else { path.0.len() };
            let names = path.0[shared..].iter().rev().take(count);
            names.filter_map(|name| game.menu_block(name)).map(move |menu| menu.tags[way])
        };
        let mut entered = Vec::from_iter(passed(next, 0));
        entered.reverse();
        passed(self, 1).chain(entered).collect()
    }

    /// The masks with which this page is left and the next entered. One stands in for the other.
    pub fn wipes_to(self, next: Self, game: &Game) -> Option<[u8; 2]> {
        let mask = |path: Self, way: usize| game.menu_block(path.0.last()?)?.wipes[way];
        let (exit, entry) = (mask(self, 1), mask(next, 0));
        Some([exit.or(entry)?, entry.or(exit)?])
    }
}
