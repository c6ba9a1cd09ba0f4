//! A palette, and the tables that light and blend its colours.

mod blend;
mod blend_table;
mod colormap;
mod light_table;
pub(super) mod palette;

use std::array;
use std::sync::{Arc, OnceLock};

pub use blend::{Blend, BlendMode};
pub use blend_table::BlendTable;
pub use colormap::{Colormap, ColormapFlags};
pub use light_table::LightTable;
use light_table::RecentTables;
use palette::NearestSearch;
pub use palette::Palette;
use parking_lot::Mutex;

use super::warnings::Warnings;
use super::{AssetError, HOLE};
use crate::archive::{Files, Lump};

/// A palette with its flashes, light tables and blend tables. Tables that no file supplies are
/// generated on first use.
#[derive(Debug)]
pub struct Colours {
    palettes: Vec<Palette>,
    search: NearestSearch,
    colormap: OnceLock<Arc<LightTable>>,
    recent_tables: Mutex<RecentTables>,
    /// The tables that [`Colormap::lump`] numbers, shared by every palette.
    lump_tables: Arc<Mutex<Vec<Arc<LightTable>>>>,
    blend_tables: [OnceLock<Box<BlendTable>>; blend_table::TABLE_COUNT],
    blend_cells: OnceLock<Box<[Option<u8>]>>,
}

impl Colours {
    /// The game's own colours: `PLAYPAL` and `COLORMAP`.
    pub(super) fn load(files: &Files, warnings: &Warnings) -> Self {
        let palettes = last_whole(files, "PLAYPAL", read_palettes, warnings);
        Self::new(files, palettes.unwrap_or_else(palette::built_in), "COLORMAP", warnings)
    }

    /// Another palette of the same game, as a level header may ask for by its number.
    pub(super) fn variant(&self, files: &Files, number: u16, warnings: &Warnings) -> Option<Self> {
        let palettes = last_whole(files, &format!("PAL{number:04}"), read_palettes, warnings)?;
        let colours = Self::new(files, palettes, &format!("CLM{number:04}"), warnings);
        Some(Self { lump_tables: self.lump_tables.clone(), ..colours })
    }

    fn new(files: &Files, palettes: Vec<Palette>, colormap: &str, warnings: &Warnings) -> Self {
        let mut colours = Self {
            search: NearestSearch::new(&palettes[0]),
            palettes,
            colormap: OnceLock::new(),
            recent_tables: Mutex::default(),
            lump_tables: Arc::default(),
            blend_tables: array::from_fn(|_| OnceLock::new()),
            blend_cells: OnceLock::new(),
        };
        if let Some(table) = last_whole(files, colormap, read_rows, warnings) {
            colours.colormap = Arc::<LightTable>::from(table).into();
        }
        for level in 1..Blend::INVISIBLE {
            if let Some(table) = last_whole(files, &format!("TRANS{level}0"), read_rows, warnings) {
                let blend = Blend { mode: BlendMode::Translucent, level };
                colours.blend_tables[blend_table::table_number(blend)] = table.into();
            }
        }
        colours
    }

    /// The palette shown during a flash. Flash 0, like any that does not exist, is the normal one.
    pub fn palette(&self, flash: usize) -> &Palette {
        self.palettes.get(flash).unwrap_or(&self.palettes[0])
    }

    /// The index of the nearest colour; the lowest, if several are equally near.
    pub fn nearest(&self, colour: [u8; 3]) -> u8 {
        self.search.find(colour)
    }

    /// The same, but never [`HOLE`].
    pub(super) fn nearest_solid(&self, colour: [u8; 3]) -> u8 {
        match self.nearest(colour) {
            HOLE => palette::nearest_of(self.palette(0), 0..HOLE, colour),
            index => index,
        }
    }

    /// The light table of a colormap. The default colormap gives `COLORMAP`.
    pub fn light_table(&self, colormap: &Colormap) -> Arc<LightTable> {
        let from_lump = |number: u16| self.lump_tables.lock().get(usize::from(number)).cloned();
        if let Some(table) = colormap.lump.and_then(from_lump) {
            table
        } else if *colormap == Colormap::default() {
            self.colormap.get_or_init(|| Arc::new(light_table::darkening(self))).clone()
        } else {
            self.recent_tables.lock().get(colormap, || light_table::from_recipe(self, colormap))
        }
    }

    /// The table of a blend. [`BlendMode::Fog`] has none, and gives the translucent one.
    pub fn blend_table(&self, blend: Blend) -> &BlendTable {
        let slot = &self.blend_tables[blend_table::table_number(blend)];
        slot.get_or_init(|| blend_table::generate(self, blend))
    }

    pub(super) fn colormap_from_lump(&self, lump: Lump) -> Result<Colormap, AssetError> {
        let table = Arc::from(read_rows(lump)?);
        let mut tables = self.lump_tables.lock();
        let number = tables.iter().position(|known| *known == table).unwrap_or_else(|| {
            tables.push(table);
            tables.len() - 1
        });
        Ok(Colormap { lump: number.try_into().ok(), ..Colormap::default() })
    }
}

/// The table called `name` from the last file in which it is whole. SRB2 plays on with one that is
/// cut short, and shows whatever follows it in memory.
fn last_whole<T>(
    files: &Files,
    name: &str,
    read: fn(Lump) -> Result<T, AssetError>,
    warnings: &Warnings,
) -> Option<T> {
    // Mods keep a picture of their palette under the same name.
    let is_table = |lump: &Lump| !lump.read().is_ok_and(|bytes| bytes.starts_with(b"\x89PNG"));
    let mut lumps = files.iter().rev().filter_map(|file| {
        file.named(name).filter(is_table).min_by_key(|lump| !lump.is_in_capitals())
    });
    let skip = |error| warnings.add(format!("{error}; it is skipped"));
    lumps.find_map(|lump| read(lump).map_err(skip).ok())
}

fn read_palettes(lump: Lump) -> Result<Vec<Palette>, AssetError> {
    let bytes = lump.read()?;
    match bytes.as_chunks().0.as_chunks().0 {
        [] => Err(AssetError::too_short(lump, bytes.len(), size_of::<Palette>())),
        palettes => Ok(palettes.to_vec()),
    }
}

/// The first rows of a table. Doom's `COLORMAP` has two more than are needed.
fn read_rows<const ROWS: usize>(lump: Lump) -> Result<Box<[[u8; 256]; ROWS]>, AssetError> {
    let bytes = lump.read()?;
    let rows = bytes.as_chunks().0.first_chunk().copied().map(Box::new);
    rows.ok_or_else(|| AssetError::too_short(lump, bytes.len(), ROWS * 256))
}
