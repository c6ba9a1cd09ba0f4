//! Which planes each special moves. The special itself goes by this, and so does baked light.

use super::{Line, PlaneKind, SectorId, Tag};

/// The ways in which a special names the sectors that it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moved {
    /// Its own control sector.
    Sector(SectorId),
    /// Those with a tag.
    Tagged(Tag),
    /// The front sectors of the lines with a tag.
    Controls(Tag),
    /// The insides of the polyobject with a number, and of its descendants.
    Family(i32),
}

/// Some sectors, and which of their planes move.
pub type Movement = (Moved, &'static [PlaneKind]);

impl Line {
    /// What its special moves, if that is any plane.
    pub fn movement(&self) -> Option<Movement> {
        const BOTH: &[PlaneKind] = &PlaneKind::BOTH;
        let special = &self.special;
        let tagged = |arg| Moved::Tagged(special.tag(arg));
        Some(match special.number {
            50 => (tagged(0), &[PlaneKind::Floor]),
            51 | 61 => (tagged(0), &[PlaneKind::Ceiling]),
            53 | 56 | 66 | 400 | 403 | 405 | 429 => (tagged(0), special.planes(1)),
            60 | 428 => (tagged(0), BOTH),
            52 | 150 | 190 | 251 => (Moved::Sector(self.front_sector), BOTH),
            70..=72 => (Moved::Controls(special.tag(0)), BOTH),
            446 => (tagged(1), BOTH),
            488 => (Moved::Family(special.args[0]), BOTH),
            _ => return None,
        })
    }
}
