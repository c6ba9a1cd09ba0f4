//! Every lump that might be asked for as a picture, each decoded at most once.

use std::sync::OnceLock;

use super::budget::PixelBudget;
use super::decode::{Damage, Decoder};
use super::stand_in::{self, Figure};
use super::warnings::Warnings;
use super::{Colours, PatchId, Picture};
use crate::archive::{File, Files, Lump, LumpId};

/// What it takes to make a picture.
#[derive(Clone, Copy)]
pub(super) struct DecodeContext<'a> {
    pub files: &'a Files,
    pub colours: &'a Colours,
    pub patches: &'a Patches,
    pub warnings: &'a Warnings,
    pub budget: &'a PixelBudget,
    pub is_doom: bool,
}

impl<'a> DecodeContext<'a> {
    pub fn decoder(self) -> Decoder<'a> {
        Decoder::new(self.colours, self.budget, self.is_doom)
    }

    /// A lump as a patch, or `None` and a warning if it is damaged.
    pub fn patch(self, lump: LumpId) -> Option<&'a Picture> {
        self.decoded(&self.patches.lumps[self.patches.id(lump).0 as usize])
    }

    fn decoded(
        self,
        (lump, picture): &'a (LumpId, OnceLock<Option<Picture>>),
    ) -> Option<&'a Picture> {
        picture.get_or_init(|| self.decode(*lump, Decoder::patch)).as_ref()
    }

    /// Decodes a lump afresh, with a warning if it is damaged.
    pub fn decode(
        self,
        lump: LumpId,
        format: impl Fn(Decoder<'a>, &[u8]) -> Result<Picture, Damage>,
    ) -> Option<Picture> {
        let (lump, decoder) = (self.files.lump(lump), self.decoder());
        let bytes = lump.read().map_err(|error| error.to_string());
        bytes
            .and_then(|bytes| format(decoder, &bytes).map_err(|damage| format!("{lump}: {damage}")))
            .map_err(|cause| self.warnings.damaged(cause))
            .ok()
    }

    pub fn picture(self, id: PatchId) -> &'a Picture {
        let figure = match self.patches.lumps.get(id.0 as usize) {
            Some(entry @ &(lump, _)) => match self.decoded(entry) {
                Some(picture) => return picture,
                None => Figure::for_name(self.files.lump(lump).name()),
            },
            None => {
                let number = id.0 as usize - self.patches.lumps.len();
                match number.checked_sub(Figure::COUNT).and_then(|it| self.patches.made.get(it)) {
                    Some(picture) => return picture,
                    None => Figure::from_number(number % Figure::COUNT),
                }
            }
        };
        self.patches.figures[figure.number()].get_or_init(|| stand_in::figure(figure, self.colours))
    }
}

/// Patch ids count the lumps in load order, the stand-in figures, and then the pictures that
/// have been made from others.
#[derive(Debug)]
pub(super) struct Patches {
    lumps: Vec<(LumpId, OnceLock<Option<Picture>>)>,
    figures: Vec<OnceLock<Picture>>,
    made: boxcar::Vec<Picture>,
}

impl Patches {
    pub fn new(files: &Files) -> Self {
        let ids = files.iter().flat_map(File::lumps).map(Lump::id);
        let lumps = ids.map(|id| (id, OnceLock::new())).collect();
        Self { lumps, figures: vec![OnceLock::new(); Figure::COUNT], made: boxcar::Vec::new() }
    }

    pub fn id(&self, lump: LumpId) -> PatchId {
        PatchId(self.lumps.partition_point(|(other, _)| *other < lump) as u32)
    }

    pub fn add(&self, picture: Picture) -> PatchId {
        PatchId((self.lumps.len() + Figure::COUNT + self.made.push(picture)) as u32)
    }

    pub fn figure_id(&self, figure: Figure) -> PatchId {
        PatchId((self.lumps.len() + figure.number()) as u32)
    }
}
