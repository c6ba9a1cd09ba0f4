//! The names of a map's textures, and their ids.

use std::collections::HashMap;

use crate::graphics::{Assets, Colormap, TextureId};
use crate::level::{Level, SideId};
use crate::text::unpadded;

/// Up to 8 bytes, padded with zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Name([u8; 8]);

impl Name {
    pub const NONE: Self = Self(*b"-\0\0\0\0\0\0\0");

    pub fn new(text: &[u8]) -> Self {
        let mut name = [0; 8];
        for (kept, byte) in name.iter_mut().zip(unpadded(text)) {
            *kept = *byte;
        }
        Self(name)
    }

    fn bytes(&self) -> &[u8] {
        unpadded(&self.0)
    }

    fn is_none(self) -> bool {
        matches!(self.0[0], b'-' | 0)
    }

    fn upper_case(mut self) -> Self {
        self.0.make_ascii_uppercase();
        self
    }
}

/// A side's upper, middle and lower names.
#[derive(Clone, Copy, Debug)]
pub(super) struct SideNames(pub [Name; 3]);

impl SideNames {
    /// Each name that is not `-`.
    pub fn text(&self) -> [Option<&str>; 3] {
        self.0.each_ref().map(|name| str::from_utf8(name.bytes()).ok().filter(|_| !name.is_none()))
    }
}

/// Looks each name up once.
pub(super) struct Textures<'a> {
    assets: &'a mut Assets,
    known: HashMap<Name, TextureId>,
    colormaps: HashMap<Name, Result<Colormap, String>>,
}

impl<'a> Textures<'a> {
    pub fn new(assets: &'a mut Assets) -> Self {
        Self { assets, known: HashMap::new(), colormaps: HashMap::new() }
    }

    pub fn flat(&mut self, name: Name) -> TextureId {
        let find = || self.assets.flat(&String::from_utf8_lossy(name.bytes()));
        *self.known.entry(name.upper_case()).or_insert_with(find)
    }

    /// The colormap whose light table is in a lump, or why there is none.
    pub fn colormap(&mut self, name: Name) -> Result<Colormap, String> {
        let find = || {
            let name = String::from_utf8_lossy(name.bytes());
            let found = self.assets.colormap_from_lump(&name).map_err(|error| error.to_string())?;
            found.ok_or_else(|| format!("there is no lump called {name}"))
        };
        self.colormaps.entry(name.upper_case()).or_insert_with(find).clone()
    }

    /// Comes after every flat, because a name used on a plane gives that same picture on a wall.
    /// `names_are_text` tells the specials whose sides hold text instead of textures.
    pub fn dress_sides(
        mut self,
        level: &mut Level,
        names: &[SideNames],
        names_are_text: fn(i16) -> bool,
    ) {
        let mut uses = vec![(false, false); names.len()];
        for line in level.lines.iter() {
            let is_text = level.binary && names_are_text(line.special.number);
            let is_fence = line.back.is_some() && !line.special.is_fof();
            for SideId(side) in [line.front].into_iter().chain(line.back) {
                uses[side as usize] = (is_text, is_fence);
            }
        }
        for (id, (names, (is_text, is_fence))) in level.sides.ids().zip(names.iter().zip(uses)) {
            let [upper, middle, lower] = if is_text { [Name::NONE; 3] } else { names.0 };
            let is_number = level.binary && upper.0[0] == b'#';
            let side = &mut level.sides[id];
            side.middle.texture = if is_fence { self.fence(middle) } else { self.wall(middle) };
            if !is_number {
                side.upper.texture = self.wall(upper);
                side.lower.texture = self.wall(lower);
            }
        }
    }

    /// A texture that hangs in an opening. Its stand-in, if it needs one, can be seen through.
    fn fence(&mut self, name: Name) -> Option<TextureId> {
        let text = String::from_utf8_lossy(name.bytes());
        let is_missing = !name.is_none() && !self.assets.has_texture(&text);
        if is_missing { Some(self.assets.middle_texture(&text)) } else { self.wall(name) }
    }

    fn wall(&mut self, name: Name) -> Option<TextureId> {
        let find = || self.assets.wall_texture(&String::from_utf8_lossy(name.bytes()));
        (!name.is_none()).then(|| *self.known.entry(name.upper_case()).or_insert_with(find))
    }
}
