//! The pages of text prompts, which SOC defines.

use std::hash::Hash;

/// A prompt's number and a page's, both from 1.
pub(crate) type PageId = (i32, i32);

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Page {
    /// What a line or another page can call it.
    pub name: String,
    pub speaker: String,
    /// Bytes from 0x80 change its colour.
    pub text: Vec<u8>,
    /// How long it stays once it is written; 0 is until it is turned.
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
