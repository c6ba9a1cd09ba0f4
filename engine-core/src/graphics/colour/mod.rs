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
    pub(super) fn load(files: &Files) -> Result<Self, AssetError> {
        Self::from_lumps(files, files.find("PLAYPAL"), files.find("COLORMAP"))
    }

    /// Another palette of the same game, as a level header may ask for.
    pub(super) fn variant(
        &self,
        files: &Files,
        palette: Lump,
        colormap: Option<Lump>,
    ) -> Result<Self, AssetError> {
        let lump_tables = self.lump_tables.clone();
        Ok(Self { lump_tables, ..Self::from_lumps(files, Some(palette), colormap)? })
    }

    fn from_lumps(
        files: &Files,
        palette: Option<Lump>,
        colormap: Option<Lump>,
    ) -> Result<Self, AssetError> {
        let palettes = palette.map_or_else(|| Ok(palette::built_in()), read_palettes)?;
        let mut colours = Self {
            search: NearestSearch::new(&palettes[0]),
            palettes,
            colormap: OnceLock::new(),
            recent_tables: Mutex::default(),
            lump_tables: Arc::default(),
            blend_tables: array::from_fn(|_| OnceLock::new()),
            blend_cells: OnceLock::new(),
        };
        if let Some(lump) = colormap {
            colours.colormap = Arc::<LightTable>::from(read_rows(lump)?).into();
        }
        for level in 1..Blend::INVISIBLE {
            if let Some(lump) = files.find(&format!("TRANS{level}0")) {
                let blend = Blend { mode: BlendMode::Translucent, level };
                colours.blend_tables[blend_table::table_number(blend)] = read_rows(lump)?.into();
            }
        }
        Ok(colours)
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
