//! The one numbered list of textures and flats.

mod animation;
mod compose;
mod definition;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::OnceLock;

use animation::Animation;
use definition::Definition;

use super::decode::Decoder;
use super::patches::DecodeContext;
use super::stand_in::{self, Surface};
use super::warnings::Warnings;
use super::{AssetError, Picture, TextureId, parser};
use crate::archive::{File, Files, LumpId, Section};

/// The flat that makes a plane show the sky.
const SKY_FLAT: &str = "F_SKY1";
/// What SRB2 puts in the place of a missing texture.
const MISSING_WALL: &str = "REDWALL";

#[derive(Clone, Debug)]
enum Source {
    Flat(LumpId),
    Patch(LumpId),
    /// A definition, and the lump that it is in.
    Composed(Definition, LumpId),
    StandIn(Surface),
}

#[derive(Debug)]
struct Texture {
    name: String,
    source: Source,
    is_sky: bool,
    is_used: bool,
    animation: Option<Animation>,
    picture: OnceLock<Picture>,
}

#[derive(Debug, Default)]
pub(super) struct Textures {
    list: Vec<Texture>,
    /// The last entry of any kind, by upper-case name.
    latest: HashMap<String, TextureId>,
    latest_flat: HashMap<String, TextureId>,
    stand_ins: HashMap<(String, Surface), TextureId>,
}

impl Textures {
    pub fn load(files: &Files, warnings: &Warnings) -> Result<Self, AssetError> {
        let mut textures = Self::default();
        textures.push("-", Source::StandIn(Surface::Wall));
        let is_doom = files.has_doom_iwad();
        let (mut patch_names, mut first_own) = (None, None);
        for file in files.iter() {
            if !file.is_fallback() {
                first_own.get_or_insert(textures.list.len());
            }
            textures.add_pictures(file, Section::Flats, Source::Flat);
            patch_names = file.find("PNAMES").or(patch_names).filter(|_| is_doom);
            if let Some(names) = patch_names {
                for lump in ["TEXTURE1", "TEXTURE2"].into_iter().filter_map(|name| file.find(name))
                {
                    textures.add_definitions(definition::parse_doom(lump, names)?, lump.id());
                }
            }
            let lumps = file.named("TEXTURES").filter(|lump| lump.is_definition("TEXTURES"));
            for lump in lumps.take(if file.is_wad() { 1 } else { usize::MAX }) {
                let definitions = parser::definitions(lump, definition::parse_text, warnings)?;
                textures.add_definitions(definitions, lump.id());
            }
            textures.add_pictures(file, Section::Textures, Source::Patch);
        }
        if let Some(first) = first_own.and_then(|first| textures.list.get(first)) {
            textures.list[0].source = first.source.clone();
        }
        textures.animate(files, warnings)?;
        Ok(textures)
    }

    fn add_pictures(&mut self, file: File, section: Section, source: fn(LumpId) -> Source) {
        for lump in file.section(section) {
            self.define(&lump.name().to_ascii_uppercase(), source(lump.id()));
        }
    }

    fn add_definitions(&mut self, definitions: Vec<Definition>, lump: LumpId) {
        for definition in definitions {
            self.define(&definition.name.clone(), Source::Composed(definition, lump));
        }
    }

    fn define(&mut self, name: &str, source: Source) {
        let is_flat = matches!(source, Source::Flat(_));
        let id = self.push(name, source);
        self.latest.insert(name.to_owned(), id);
        if is_flat {
            self.latest_flat.insert(name.to_owned(), id);
        }
    }

    fn push(&mut self, name: &str, source: Source) -> TextureId {
        self.list.push(Texture {
            name: name.to_owned(),
            source,
            is_sky: name == SKY_FLAT,
            is_used: false,
            animation: None,
            picture: OnceLock::new(),
        });
        TextureId(self.list.len() as u32 - 1)
    }

    /// Newer files are read first, and the first range to start at a name is the one that counts.
    fn animate(&mut self, files: &Files, warnings: &Warnings) -> Result<(), AssetError> {
        let mut ranges = Vec::new();
        let lumps = files.iter().rev().flat_map(|file| file.named("ANIMDEFS"));
        for lump in lumps.filter(|lump| lump.is_definition("ANIMDEFS")) {
            ranges.extend(parser::definitions(lump, animation::parse, warnings)?);
        }
        if files.has_doom_iwad() {
            ranges.extend(animation::doom_ranges());
        }
        let (mut seen, mut animations) = (HashSet::new(), Vec::new());
        for range in ranges.iter().filter(|range| seen.insert((range.is_flat, &range.first))) {
            let find = |name| self.find(name, range.is_flat).map(|id| id.0);
            let Some(first) = find(&range.first) else { continue };
            let Some(last) = find(&range.last).filter(|&last| last > first) else {
                let animation::Range { place, first, last, .. } = range;
                warnings.add(format!("{place}: {first} stays still, as no {last} comes after it"));
                continue;
            };
            if range.tics_per_frame == 0 {
                warnings
                    .add(format!("{}: {} stays still, as it has 0 tics", range.place, range.first));
                continue;
            }
            let (frames, tics_per_frame) = (last - first + 1, range.tics_per_frame);
            animations.push(Animation { first, frames, tics_per_frame });
        }
        // Where ranges overlap the later one wins. Going backwards visits each texture only once.
        let mut still = BTreeSet::from_iter(0..self.list.len() as u32);
        for animation in animations.into_iter().rev() {
            for id in still.extract_if(animation.ids(), |_| true) {
                self.list[id as usize].animation = Some(animation);
            }
        }
        Ok(())
    }

    /// Looks up an upper-case name. A plane prefers a flat; a wall takes the last of any kind.
    pub fn find(&self, name: &str, prefer_flat: bool) -> Option<TextureId> {
        let flat = if prefer_flat { self.latest_flat.get(name) } else { None };
        flat.or_else(|| self.latest.get(name)).copied()
    }

    /// The texture that a map means by `name`, which is made up if there is none.
    pub fn request(&mut self, name: &str, surface: Surface, warnings: &Warnings) -> TextureId {
        if name.is_empty() || name.starts_with('-') {
            return TextureId::NONE;
        }
        let name = name[..name.floor_char_boundary(8)].to_ascii_uppercase();
        let id = self.find(&name, surface == Surface::Plane);
        let id = id.unwrap_or_else(|| self.stand_in(name, surface, warnings));
        self.list[id.0 as usize].is_used = true;
        id
    }

    fn stand_in(&mut self, name: String, surface: Surface, warnings: &Warnings) -> TextureId {
        let key = (name, surface);
        if let Some(&id) = self.stand_ins.get(&key) {
            return id;
        }
        if key.0 != SKY_FLAT {
            warnings.missing(&key.0);
        }
        let id = self.push(&key.0, Source::StandIn(surface));
        self.stand_ins.insert(key, id);
        id
    }

    pub fn is_stand_in(&self, id: TextureId) -> bool {
        matches!(self.list[id.0 as usize].source, Source::StandIn(_))
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn name(&self, id: TextureId) -> &str {
        &self.list[id.0 as usize].name
    }

    #[inline]
    pub fn is_sky(&self, id: TextureId) -> bool {
        self.list[id.0 as usize].is_sky
    }

    #[inline]
    pub fn animated(&self, id: TextureId, level_time: u32) -> TextureId {
        self.list[id.0 as usize].animation.map_or(id, |animation| animation.frame(id, level_time))
    }

    pub fn frames(&self, id: TextureId) -> std::ops::Range<u32> {
        self.list[id.0 as usize].animation.map_or(id.0..id.0 + 1, Animation::ids)
    }

    /// Every texture that has been requested, with every frame of its animation.
    pub fn used(&self) -> Vec<TextureId> {
        let mut others = BTreeSet::from_iter(0..self.list.len() as u32);
        let mut used = Vec::new();
        for (_, id) in self.list.iter().zip(0..).filter(|(texture, _)| texture.is_used) {
            let frames = self.frames(TextureId(id));
            used.extend(others.extract_if(frames, |_| true).map(TextureId));
        }
        used
    }

    #[inline]
    pub fn picture(&self, id: TextureId, context: DecodeContext) -> &Picture {
        let texture = &self.list[id.0 as usize];
        texture.picture.get_or_init(|| self.make_picture(texture, context))
    }

    fn make_picture(&self, texture: &Texture, context: DecodeContext) -> Picture {
        let name = &texture.name;
        let (picture, surface) = match &texture.source {
            Source::Flat(lump) => (context.decode(*lump, Decoder::flat), Surface::Plane),
            Source::Patch(lump) => (context.decode(*lump, Decoder::patch), Surface::Wall),
            Source::Composed(definition, lump) => {
                let lump = context.files.lump(*lump);
                let warn = |cause| context.warnings.damaged(format!("{lump}: {name}: {cause}"));
                let picture = compose::compose(definition, context);
                (picture.map_err(warn).ok(), Surface::Wall)
            }
            Source::StandIn(surface) => (None, *surface),
        };
        picture.unwrap_or_else(|| {
            let is_missing_wall = matches!(texture.source, Source::StandIn(_))
                && surface != Surface::Plane
                && !stand_in::is_sky(name);
            // A solid middle texture is as tall as its picture, so the size is part of the game.
            let model = self.find(MISSING_WALL, false).filter(|_| is_missing_wall);
            let size = model.map(|id| self.picture(id, context)).map(|p| [p.width(), p.height()]);
            match context.budget.spend(stand_in::cost(name, size)) {
                Ok(()) => stand_in::texture(name, surface, size, context.colours),
                Err(spent) => {
                    context.warnings.add(format!("{spent}; the rest are plain grey"));
                    Picture::from_fn(1, 1, |_, _| context.colours.nearest_solid([128; 3]))
                }
            }
        })
    }
}
