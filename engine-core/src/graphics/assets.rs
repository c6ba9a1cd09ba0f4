//! The front door to every picture and colour table.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use rayon::prelude::*;

use super::budget::PixelBudget;
use super::font::Fonts;
use super::patches::{DecodeContext, Patches};
use super::remap::Remaps;
use super::roll::RolledPatches;
use super::sprite::Sprites;
use super::stand_in::{Figure, Surface};
use super::texture::Textures;
use super::translation::{self, Translation};
use super::warnings::Warnings;
use super::{
    AssetError, Colormap, Colours, PatchId, Picture, Skin, SpriteFrame, SpriteId, TextureId,
};
use crate::archive::{File, Files, Lump};
use crate::frame::Frame;

/// The graphic of drop shadows.
const SHADOW: &str = "DSHADOW";

/// The textures, sprites, skins and colours of a set of files.
///
/// Ids stay valid for as long as the value lives, and the picture behind one never changes.
/// Names match in any letter case.
#[derive(Debug)]
pub struct Assets {
    files: Files,
    is_doom: bool,
    colours: Colours,
    level_colours: HashMap<u16, OnceLock<Option<Box<Colours>>>>,
    textures: Textures,
    pub(super) patches: Patches,
    pub(super) fonts: Fonts,
    pub(super) rolled: Mutex<RolledPatches>,
    pub(super) remaps: Remaps,
    pub(super) translations: Vec<Translation>,
    sprites: Sprites,
    shadow: PatchId,
    pub(super) warnings: Warnings,
    budget: PixelBudget,
    identity: u64,
}

impl Assets {
    /// Reads the files' definitions and colour tables. No picture is decoded yet.
    pub fn new(files: Files) -> Result<Self, AssetError> {
        static MADE: AtomicU64 = AtomicU64::new(1);
        let (warnings, patches) = (Warnings::default(), Patches::new(&files));
        for lump in files.iter().filter_map(|file| file.unread_archives().next()) {
            warnings.add(format!("{lump} is not read: only maps are, as Maps/MAPxx.wad"));
        }
        let palettes = files.iter().flat_map(File::lumps).filter_map(level_palette_number);
        let shadow = files.find(SHADOW).map(|lump| patches.id(lump.id()));
        let colours = Colours::load(&files, &warnings);
        Ok(Self {
            is_doom: files.has_doom_iwad(),
            translations: translation::load(&files, &colours, &warnings),
            colours,
            level_colours: palettes.map(|number| (number, OnceLock::new())).collect(),
            textures: Textures::load(&files, &warnings)?,
            sprites: Sprites::load(&files, &patches, &warnings)?,
            shadow: shadow.unwrap_or_else(|| patches.figure_id(Figure::Shadow)),
            identity: MADE.fetch_add(1, Ordering::Relaxed),
            budget: PixelBudget::default(),
            fonts: Fonts::default(),
            rolled: Mutex::default(),
            remaps: Remaps::default(),
            patches,
            warnings,
            files,
        })
    }

    /// The files that they come from.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// A number that no other `Assets` has, by which a renderer can tell that its caches are stale.
    pub fn identity(&self) -> u64 {
        self.identity
    }

    /// The warnings since the last call: one for each damaged lump that has been met, and one
    /// summary of the art that is missing.
    pub fn take_warnings(&self) -> Vec<String> {
        [self.files.take_warnings(), self.warnings.take()].concat()
    }

    /// What is wrong with the pictures met so far that are damaged or too large, up to 50 of them.
    pub fn damage(&self) -> Vec<String> {
        self.warnings.damage()
    }

    /// The texture for a wall, or a stand-in. `-` gives [`TextureId::NONE`].
    pub fn wall_texture(&mut self, name: &str) -> TextureId {
        self.textures.request(name, Surface::Wall, &self.warnings)
    }

    /// The same for the middle of a two-sided line, where a stand-in has holes to see through.
    pub fn middle_texture(&mut self, name: &str) -> TextureId {
        self.textures.request(name, Surface::Middle, &self.warnings)
    }

    /// The texture for a floor or ceiling, or a stand-in. A flat wins over a wall texture.
    pub fn flat(&mut self, name: &str) -> TextureId {
        self.textures.request(name, Surface::Plane, &self.warnings)
    }

    /// Whether any file defines a texture or flat of this name.
    pub fn has_texture(&self, name: &str) -> bool {
        self.textures.find(&name.to_ascii_uppercase(), false).is_some()
    }

    /// The number of textures. It grows as stand-ins are made.
    pub fn texture_count(&self) -> usize {
        self.textures.count()
    }

    /// A texture's name, in upper case.
    pub fn texture_name(&self, id: TextureId) -> &str {
        self.textures.name(id)
    }

    /// Whether a texture has been made up, because no file has it.
    pub fn is_stand_in(&self, id: TextureId) -> bool {
        self.textures.is_stand_in(id)
    }

    /// The picture `Normals/NAME.png` for a texture, in its own colours, if a file has one.
    pub fn normal_map(&self, id: TextureId) -> Option<Frame> {
        let (name, path) =
            (self.texture_name(id), format!("Normals/{}.png", self.texture_name(id)));
        let mut namesakes = self.files.iter().rev().flat_map(|file| file.named(name));
        let lump = namesakes.find(|lump| lump.path().eq_ignore_ascii_case(&path))?;
        let decoded = lump.read().map_err(|error| error.to_string()).and_then(|png| {
            self.context().decoder().true_colour(&png).map_err(|damage| format!("{lump}: {damage}"))
        });
        decoded.map_err(|error| self.warnings.add(error)).ok()
    }

    /// A texture's picture.
    #[inline]
    pub fn texture(&self, id: TextureId) -> &Picture {
        self.textures.picture(id, self.context())
    }

    /// Whether a plane with this flat shows the sky.
    #[inline]
    pub fn is_sky(&self, id: TextureId) -> bool {
        self.textures.is_sky(id)
    }

    /// The texture that shows in the place of `id` in a picture taken at `level_time`.
    #[inline]
    pub fn animated(&self, id: TextureId, level_time: u32) -> TextureId {
        self.textures.animated(id, level_time)
    }

    /// Every texture that [`Assets::animated`] can give for `id`.
    pub fn animation_frames(&self, id: TextureId) -> impl Iterator<Item = TextureId> + use<> {
        self.textures.frames(id).map(TextureId)
    }

    /// Decodes every texture that has been asked for by name, with all frames of its animation,
    /// so that any damage is among the warnings now and drawing never has to wait.
    pub fn decode_used_textures(&self) {
        self.textures.used().into_par_iter().for_each(|id| {
            self.texture(id);
        });
    }

    /// A patch's picture. Its origin is as in the file: the 4 units by which SRB2 raises every
    /// sprite are not included.
    pub fn patch(&self, id: PatchId) -> &Picture {
        self.context().picture(id)
    }

    /// The lump called `name`, as a picture. `DSHADOW` always exists.
    pub fn graphic(&self, name: &str) -> Option<PatchId> {
        let lump = self.files.find(name).map(|lump| self.patches.id(lump.id()));
        lump.or(name.eq_ignore_ascii_case(SHADOW).then_some(self.shadow))
    }

    /// The picture of a drop shadow, without a look-up by name.
    pub(crate) fn shadow(&self) -> PatchId {
        self.shadow
    }

    /// The sprite called `name`, such as `RING`, if any file has a frame of it.
    pub fn sprite(&self, name: &str) -> Option<SpriteId> {
        self.sprites.find(name)
    }

    /// The sprite called `name`, or else a stand-in whose shape and colour go by the name.
    pub fn sprite_or_stand_in(&self, name: &str) -> SpriteId {
        self.sprite(name).unwrap_or_else(|| {
            self.warnings.missing(name);
            Sprites::stand_in(name)
        })
    }

    /// A frame of a sprite. One that is missing gives `UNKNA0`, or else a stand-in.
    #[inline]
    pub fn sprite_frame(&self, id: SpriteId, frame: u8) -> &SpriteFrame {
        self.sprites.frame(id, frame)
    }

    /// One more than the number of a sprite's last frame.
    pub fn frame_count(&self, id: SpriteId) -> usize {
        self.sprites.frame_count(id)
    }

    /// The playable characters in load order, with those of fallback files last.
    pub fn skins(&self) -> &[Skin] {
        &self.sprites.skins
    }

    /// The colours of a level whose header asks for the lumps `PAL` and `CLM` of this number, or
    /// the game's own. A palette that is missing or damaged gives those too, and a warning.
    pub fn colours(&self, palette: Option<u16>) -> &Colours {
        palette.and_then(|number| self.level_colours(number)).unwrap_or(&self.colours)
    }

    /// A colormap whose light table is the lump called `name`, if there is one.
    pub fn colormap_from_lump(&self, name: &str) -> Result<Option<Colormap>, AssetError> {
        self.files.find(name).map(|lump| self.colours.colormap_from_lump(lump)).transpose()
    }

    fn level_colours(&self, number: u16) -> Option<&Colours> {
        let Some(slot) = self.level_colours.get(&number) else {
            let lack = format!("no loaded file has the palette PAL{number:04}");
            self.warnings.add(format!("{lack}; the usual colours are used"));
            return None;
        };
        let load = || self.colours.variant(&self.files, number, &self.warnings).map(Box::new);
        slot.get_or_init(load).as_deref()
    }

    #[inline]
    fn context(&self) -> DecodeContext<'_> {
        let Self { files, colours, patches, warnings, budget, .. } = self;
        DecodeContext { files, colours, patches, warnings, budget, is_doom: self.is_doom }
    }
}

fn level_palette_number(lump: Lump) -> Option<u16> {
    let (kind, digits) = lump.name().split_at_checked(3)?;
    digits.parse().ok().filter(|_| kind.eq_ignore_ascii_case("PAL") && digits.len() == 4)
}
