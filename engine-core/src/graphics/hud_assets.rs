//! The part of [`Assets`] that flat drawing and recolouring use.

use super::remap::MAX_REMAPS;
use super::stand_in::Figure;
use super::{Assets, Font, Glyph, PatchId, PatchRoll, Picture, Remap, RemapId, Translation, roll};
use crate::archive::{Lump, Section};

impl Assets {
    /// The lump whose whole name is `name`, however long, as a picture. Flats are passed over.
    #[doc(alias = "W_CachePatchLongName")]
    pub fn graphic_by_long_name(&self, name: &str) -> Option<PatchId> {
        let fits = |lump: &Lump| {
            lump.section() != Section::Flats && lump.long_name().eq_ignore_ascii_case(name)
        };
        let lump = self.files().iter().rev().find_map(|file| file.named(name).find(fits))?;
        Some(self.patches.id(lump.id()))
    }

    /// What is drawn for a graphic that no file has: `MISSING`, or else a stand-in.
    pub fn missing_graphic(&self, name: &str) -> PatchId {
        self.warnings.missing(name);
        self.graphic("MISSING").unwrap_or_else(|| self.patches.figure_id(Figure::for_name(name)))
    }

    /// Whether the files have a font. If they do not, built-in letters fill its gaps.
    pub fn has_font(&self, font: Font) -> bool {
        self.fonts.letters(font, self).is_loaded
    }

    /// A letter of a font. One that the font lacks is a space.
    pub fn glyph(&self, font: Font, letter: u8) -> Option<Glyph> {
        self.fonts.letters(font, self).glyph(letter)
    }

    /// A turned copy of a patch. If there is no room for one, it is the patch itself.
    #[doc(alias = "Patch_GetRotatedSprite")]
    pub fn rolled(&self, patch: PatchId, roll: PatchRoll) -> PatchId {
        let mut rolled = self.rolled.lock();
        if let Some(&id) = rolled.ids.get(&(patch, roll)) {
            return id;
        }
        let Some(picture) = rolled.make(self.patch(patch), roll) else {
            let most = roll::MAX_PIXELS;
            self.warnings.add(format!("rolled patches have over {most} pixels; no more are made"));
            return patch;
        };
        *rolled.ids.entry((patch, roll)).or_insert(self.add_picture(picture))
    }

    pub(super) fn add_picture(&self, picture: Picture) -> PatchId {
        self.patches.add(picture)
    }

    /// The id by which sprites and quads name a table. Equal tables have the same one.
    pub fn remap_id(&self, table: &Remap) -> RemapId {
        self.remaps.id(table).unwrap_or_else(|| {
            self.warnings.add(format!("over {MAX_REMAPS} colormaps are in use; no more are made"));
            RemapId(u32::MAX)
        })
    }

    /// The table behind an id.
    #[inline]
    pub fn remap(&self, id: RemapId) -> &Remap {
        self.remaps.table(id)
    }

    /// The translations, by number: the built-in ones, and then those of `TRNSLATE` lumps.
    pub fn translations(&self) -> &[Translation] {
        &self.translations
    }
}
