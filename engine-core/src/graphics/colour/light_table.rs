//! Light tables: each palette index at each of 32 levels of darkness.

use std::array;
use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use glam::DVec3;

use super::palette::{to_bytes, to_vector};
use super::{Colormap, Colours};

const ROWS: usize = 32;

/// The index to show for each row (0 is brightest) and palette index.
pub type LightTable = [[u8; 256]; ROWS];

/// The table for when no file has a `COLORMAP`: an even fade towards black.
pub(super) fn darkening(colours: &Colours) -> LightTable {
    array::from_fn(|row| {
        let brightness = 1.0 - row as f32 / ROWS as f32;
        array::from_fn(|index| match row {
            0 => index as u8,
            _ => colours.nearest(to_bytes(to_vector(colours.palette(0)[index]) * brightness)),
        })
    })
}

/// Tints every colour, then fades it to the fade colour over the recipe's rows.
pub(super) fn from_recipe(colours: &Colours, recipe: &Colormap) -> LightTable {
    let rgb = |[red, green, blue, _]: [u8; 4]| to_vector([red, green, blue]).as_dvec3();
    let (tint, fade) = (rgb(recipe.tint) / 255.0, rgb(recipe.fade));
    let strength = f64::from(recipe.tint[3]) / 255.0;
    let tinted = colours.palette(0).map(|colour| {
        let colour = to_vector(colour).as_dvec3();
        (colour.length() * tint * strength + colour * (1.0 - strength)).min(DVec3::splat(255.0))
    });
    let fade_rows = f64::from(recipe.fade_end.wrapping_sub(recipe.fade_start));
    array::from_fn(|row| {
        let faded = match row.saturating_sub(recipe.fade_start.into()) {
            0 => 0.0,
            rows => (rows as f64 / fade_rows).min(1.0),
        };
        let rounded = |colour: DVec3| colour.to_array().map(|channel| (channel + 0.5) as u8);
        tinted.map(|colour| colours.nearest(rounded(colour + (fade - colour) * faded)))
    })
}

/// The tables in recent use. A fade makes a new one every tic, so old ones have to go: when the
/// newer generation is full, whatever was not asked for during it is dropped.
#[derive(Debug, Default)]
pub(super) struct RecentTables {
    newer: HashMap<Colormap, Arc<LightTable>>,
    older: HashMap<Colormap, Arc<LightTable>>,
}

impl RecentTables {
    /// Tables per generation, of 8 KiB each.
    const GENERATION: usize = 1024;

    pub fn get(&mut self, recipe: &Colormap, make: impl FnOnce() -> LightTable) -> Arc<LightTable> {
        if let Some(table) = self.newer.get(recipe) {
            return table.clone();
        }
        let table = self.older.remove(recipe).unwrap_or_else(|| Arc::new(make()));
        if self.newer.len() == Self::GENERATION {
            self.older = mem::take(&mut self.newer);
        }
        self.newer.insert(*recipe, table.clone());
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_fade_does_not_push_out_a_table_in_use() {
        let mut recent = RecentTables::default();
        let mut table = |tint: u32| {
            recent.get(&Colormap { tint: tint.to_le_bytes(), ..Default::default() }, || [[0; _]; _])
        };
        let (in_use, forgotten) = (table(0), Arc::downgrade(&table(1)));
        for tic in 2..3000 {
            table(tic);
            assert!(Arc::ptr_eq(&table(0), &in_use));
        }
        assert_eq!(forgotten.strong_count(), 0);
    }
}
