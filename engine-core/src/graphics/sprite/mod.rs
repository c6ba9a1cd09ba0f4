//! Gathers lumps into sprites and skins.

mod frame;
mod name;
mod pivot;
mod skin;

use std::collections::{BTreeMap, HashMap};

use frame::FrameBuilder;
pub use frame::SpriteFrame;
use name::SpriteName;
pub use name::frame_number;
pub use skin::Skin;

use super::patches::Patches;
use super::stand_in::Figure;
use super::warnings::Warnings;
use super::{AssetError, SpriteId, parser};
use crate::archive::{File, Files, Lump, Section};

/// The sprite whose first frame SRB2 shows in the place of a missing one.
const UNKNOWN: &str = "UNKN";
const MAX_SKINS: usize = 255;

/// Sprite ids count the stand-in figures first, and then the sprites of the files.
#[derive(Debug)]
pub(super) struct Sprites {
    figures: Vec<SpriteFrame>,
    frames: Vec<Vec<Option<Box<SpriteFrame>>>>,
    by_name: HashMap<String, SpriteId>,
    unknown: SpriteFrame,
    pub skins: Vec<Skin>,
}

impl Sprites {
    pub fn load(files: &Files, patches: &Patches, warnings: &Warnings) -> Result<Self, AssetError> {
        let mut loader = Loader {
            patches,
            warnings,
            sprites: Vec::new(),
            by_name: HashMap::new(),
            skins: Vec::new(),
        };
        let (fallbacks, own): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.is_fallback());
        own.into_iter().try_for_each(|file| loader.add_file(file))?;
        // Fallbacks start sprites of their own, and keep only the names that are still free.
        let own_names = std::mem::take(&mut loader.by_name);
        fallbacks.into_iter().try_for_each(|file| loader.add_file(file))?;
        loader.by_name.extend(own_names);

        let mut sprites = loader.finish();
        for Skin { name, .. } in
            sprites.skins.iter().filter(|skin| skin.animation("STND").is_none())
        {
            warnings.add(format!("skin {name} has no STND sprites after its S_SKIN in file order"));
        }
        for lump in files.iter().flat_map(File::lumps) {
            if lump.is_definition("SPRTINFO")
                || lump.section() == Section::Other && lump.is_definition("SPR_")
            {
                let pivots = parser::definitions(lump, pivot::parse, warnings)?;
                pivots.iter().for_each(|pivots| sprites.set_pivots(pivots));
            }
        }
        Ok(sprites)
    }

    pub fn find(&self, name: &str) -> Option<SpriteId> {
        self.by_name.get(&name.to_ascii_uppercase()).copied()
    }

    pub fn stand_in(name: &str) -> SpriteId {
        SpriteId(Figure::for_name(name).number() as u32)
    }

    #[inline]
    pub fn frame(&self, id: SpriteId, frame: u8) -> &SpriteFrame {
        let Some(index) = index_of(id) else { return &self.figures[id.0 as usize] };
        self.frames[index]
            .get(usize::from(frame))
            .and_then(Option::as_deref)
            .unwrap_or(&self.unknown)
    }

    pub fn frame_count(&self, id: SpriteId) -> usize {
        index_of(id).map_or(1, |index| self.frames[index].len())
    }

    fn set_pivots(&mut self, pivots: &pivot::Pivots) {
        let is_named =
            |skin: &&Skin| pivots.skins.iter().any(|name| name.eq_ignore_ascii_case(&skin.name));
        let of_skins =
            self.skins.iter().filter(is_named).map(|skin| skin.animation(&pivots.sprite));
        let plain = self.find(&pivots.sprite).filter(|_| pivots.skins.is_empty());
        for index in of_skins.chain([plain]).flatten().filter_map(index_of) {
            // Once a sprite has any pivot, its other frames roll about their top left.
            for (frame, number) in self.frames[index].iter_mut().zip(0..=u8::MAX) {
                let given = pivots.frames.iter().rfind(|(known, _)| *known == number);
                if let Some(frame) = frame {
                    frame.pivot = Some(given.map_or([0; 2], |&(_, pivot)| pivot));
                }
            }
        }
    }
}

/// A sprite's position among those of the files, unless it is a stand-in.
fn index_of(id: SpriteId) -> Option<usize> {
    (id.0 as usize).checked_sub(Figure::COUNT)
}

struct Loader<'a> {
    patches: &'a Patches,
    warnings: &'a Warnings,
    sprites: Vec<BTreeMap<u8, FrameBuilder>>,
    by_name: HashMap<String, SpriteId>,
    skins: Vec<Skin>,
}

impl Loader<'_> {
    fn add_file(&mut self, file: File) -> Result<(), AssetError> {
        // The skin that the lumps now passing belong to, and whether they are its super form.
        let mut wearer = None;
        for lump in file.lumps() {
            if lump.is_definition("S_SKIN") {
                wearer = self.add_skin(lump, file.is_fallback())?.map(|skin| (skin, false));
            } else if lump.is_definition("P_SKIN") {
                wearer = self.amend_skin(lump)?.map(|skin| (skin, false));
            } else if lump.is_definition("S_SUPER") {
                wearer = wearer.map(|(skin, _)| (skin, true));
            } else if lump.is_definition("S_START") || lump.is_definition("S_END") {
                wearer = None;
            } else {
                self.add_picture(lump, wearer);
            }
        }
        Ok(())
    }

    /// A name that is taken gets the skin's number after it.
    fn add_skin(&mut self, lump: Lump, is_fallback: bool) -> Result<Option<usize>, AssetError> {
        if self.skins.len() == MAX_SKINS {
            self.warnings
                .add(format!("{lump} is left out, as there can be only {MAX_SKINS} skins"));
            return Ok(None);
        }
        let mut skin = Skin::default();
        skin.read(lump, self.warnings)?;
        if !is_fallback && self.skins.iter().any(|other| other.name == skin.name) {
            skin.name += &self.skins.len().to_string();
        }
        self.skins.push(skin);
        Ok(Some(self.skins.len() - 1))
    }

    fn amend_skin(&mut self, lump: Lump) -> Result<Option<usize>, AssetError> {
        let mut changes = Skin::default();
        changes.read(lump, self.warnings)?;
        let skin = self.skins.iter().position(|skin| skin.name == changes.name);
        skin.map(|skin| self.skins[skin].read(lump, self.warnings).map(|()| skin)).transpose()
    }

    fn add_picture(&mut self, lump: Lump, wearer: Option<(usize, bool)>) {
        let is_sprite = matches!(lump.section(), Section::Sprites | Section::LongSprites);
        let wearer = wearer.filter(|_| matches!(lump.section(), Section::Sprites | Section::Other));
        if !is_sprite && wearer.is_none() {
            return;
        }
        let Some(name) = SpriteName::of(lump) else { return };
        let mut new_sprite = || {
            self.sprites.push(BTreeMap::new());
            SpriteId((Figure::COUNT + self.sprites.len() - 1) as u32)
        };
        let plain = is_sprite
            .then(|| *self.by_name.entry(name.sprite.clone()).or_insert_with(&mut new_sprite));
        let worn = wearer.map(|(skin, is_super)| {
            *self.skins[skin].animations.entry((name.sprite, is_super)).or_insert_with(new_sprite)
        });
        let patch = self.patches.id(lump.id());
        for index in [plain, worn].into_iter().flatten().filter_map(index_of) {
            for (&(frame, rotation), mirrored) in name.places.iter().zip([false, true]) {
                self.sprites[index].entry(frame).or_default().set(rotation, (patch, mirrored));
            }
        }
    }

    fn finish(self) -> Sprites {
        let build = |frames: &BTreeMap<u8, FrameBuilder>| {
            let last = frames.keys().next_back().copied().unwrap_or(0);
            Vec::from_iter((0..=last).map(|number| frames.get(&number)?.build().map(Box::new)))
        };
        let frames = Vec::from_iter(self.sprites.iter().map(build));
        let figure = |figure| SpriteFrame::single(self.patches.figure_id(figure));
        let unknown =
            self.by_name.get(UNKNOWN).and_then(|&id| frames[index_of(id)?][0].as_deref().cloned());
        Sprites {
            figures: (0..Figure::COUNT).map(Figure::from_number).map(figure).collect(),
            unknown: unknown.unwrap_or_else(|| figure(Figure::for_name(UNKNOWN))),
            frames,
            by_name: self.by_name,
            skins: self.skins,
        }
    }
}
