//! A line special as a typed value, and what it is read from.

use std::ops::Deref;
use std::rc::Rc;

use engine_core::level::{Level, Line, LineId, LineSpecial, Moved, PlaneKind, SectorId, Tag};
use engine_core::math::{Fixed, FixedVec2};
use engine_core::table::Id;

use crate::definitions::{Definitions, Registry, SoundId};
use crate::game::Special;
use crate::{Game, audio};

/// What a family's parser gives: nothing if the special is not one of its own.
pub(super) type Parsed = Option<Rc<dyn Special>>;

pub(super) fn parsed(special: impl Special + 'static) -> Parsed {
    Some(Rc::new(special))
}

/// A line whose special is being read. It derefs to that special.
pub(crate) struct Source<'a> {
    pub level: &'a Level,
    pub definitions: &'a Definitions,
    pub id: LineId,
    pub line: &'a Line,
}

impl<'a> Source<'a> {
    pub fn new(level: &'a Level, definitions: &'a Definitions, id: LineId) -> Self {
        Self { level, definitions, id, line: &level.lines[id] }
    }

    /// The line's front sector, whose heights, light and flats most specials go by.
    pub fn control(&self) -> SectorId {
        self.line.front_sector
    }

    /// The tag of the sectors that the special moves, and which of their planes.
    pub fn moved(&self) -> (Tag, &'static [PlaneKind]) {
        match self.line.movement() {
            Some((Moved::Tagged(tag), planes)) => (tag, planes),
            _ => unreachable!("special {} is missing from `Line::movement`", self.number),
        }
    }

    /// An argument in whole units.
    pub fn units(&self, arg: usize) -> Fixed {
        Fixed::from_int(self.args[arg])
    }

    /// A speed in quarters of a unit per tic.
    pub fn quarters(&self, arg: usize) -> Fixed {
        Fixed::from_raw(self.args[arg] << 14)
    }

    /// A speed in eighths of a unit per tic.
    pub fn eighths(&self, arg: usize) -> Fixed {
        Fixed::from_raw(self.args[arg] << 13)
    }

    /// A vector along the line, as long as an argument says, divided by 2 to the power `shift`.
    pub fn vector(&self, arg: usize, shift: u32) -> FixedVec2 {
        let FixedVec2 { x, y } = self.line.unit_direction() * self.units(arg);
        FixedVec2::new(x >> shift, y >> shift)
    }

    /// The entry that a string argument names: by number, or by name with or without a prefix.
    pub fn named<I: Id, T: Clone + Default>(
        &self,
        arg: usize,
        registry: &Registry<I, T>,
        prefixes: &[&str],
    ) -> Option<I> {
        let text = self.strings[arg].as_deref()?.trim().to_ascii_uppercase();
        let number = text.parse().ok().filter(|&number| number < registry.entries().len());
        let names = prefixes.iter().filter_map(|prefix| text.strip_prefix(prefix));
        number
            .map(I::from_index)
            .or_else(|| names.chain([&*text]).find_map(|name| registry.find(name)))
    }

    /// The sound that the first string names.
    pub fn sound(&self) -> Option<SoundId> {
        self.named(0, &self.definitions.sounds, &["SFX_", "DS"])
    }
}

impl Deref for Source<'_> {
    type Target = LineSpecial;

    fn deref(&self) -> &LineSpecial {
        &self.line.special
    }
}

/// The sectors that `tag` names at present.
pub(super) fn sectors_tagged(game: &Game, tag: Tag) -> Vec<SectorId> {
    game.world.level.tagged_sectors(tag).collect()
}

/// Plays a sound from the middle of a sector.
pub(super) fn play_in(game: &mut Game, sound: Option<SoundId>, sector: SectorId) {
    if let Some(sound) = sound {
        audio::play_from(game, sound, crate::Origin::Sector(sector), u8::MAX);
    }
}
