//! The pages of text prompts, which SOC defines.

use std::hash::Hash;

use super::SoundId;
use crate::content::pack::{Picture, Song};

/// A prompt's number and a page's, both from 1.
pub(crate) type PageId = (i32, i32);

/// Where text is along one axis of its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Alignment {
    #[default]
    Start,
    End,
    Middle,
}

/// How much of the HUD a page hides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum HiddenHud {
    Nothing,
    /// The items that the box would cover.
    #[default]
    Covered,
    All,
}

/// What is behind a page's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Backdrop {
    /// One of the console's tints, from 0 for white to 18 for lavender.
    Tint(u8),
    /// A palette index.
    Solid(u8),
    /// The tint that the player has chosen for the console.
    Console,
}

impl Default for Backdrop {
    fn default() -> Self {
        Self::Tint(1)
    }
}

/// What one page can take from another with `MetaPage`.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct PageStyle {
    pub speaker: String,
    /// The name of the speaker's picture, unless this is empty.
    pub icon: String,
    pub is_icon_on_right: bool,
    pub is_icon_flipped: bool,
    /// The height of the box; 0 is the usual four lines.
    pub lines: u8,
    pub backdrop: Backdrop,
    /// Across and down.
    pub alignment: [Alignment; 2],
    /// The tics for each letter; 0 is the usual pace.
    pub letter_tics: u8,
    pub letter_sound: SoundId,
    pub hidden_hud: HiddenHud,
}

/// What follows a page's last picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum AfterPictures {
    #[default]
    Stay,
    Loop,
    Vanish,
}

/// What one page can take from another with `PicsMetaPage`.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Slides {
    pub pictures: [Picture; 8],
    pub count: u8,
    pub after: AfterPictures,
    /// The picture to start with, from 0, and the one to loop to, from 1.
    pub first: u8,
    pub loop_to: u8,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Page {
    /// What a line or another page can call it.
    pub name: String,
    pub style: PageStyle,
    pub slides: Slides,
    pub song: Song,
    /// Bytes from 0x80 change its colour.
    pub text: Vec<u8>,
    /// How long it stays; 0 is until it is turned.
    pub tics: usize,
    pub next_name: Option<String>,
    /// Either is 0 if it is not given.
    pub next: PageId,
}

impl Page {
    /// The page after this one, which is numbered `own`.
    pub fn following(&self, own: PageId) -> PageId {
        match self.next {
            (0, 0) => (own.0, own.1.saturating_add(1)),
            (0, page) => (own.0, page),
            (prompt, page) => (prompt, page.max(1)),
        }
    }
}
