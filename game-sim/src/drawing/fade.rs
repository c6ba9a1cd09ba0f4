//! Darkening and tinting what has been drawn.

use engine_core::graphics::{Blend, BlendMode, Colormap, IDENTITY, Remap};
use engine_core::render::Ink;

use super::{BASE, Canvas, Flags};

/// The strengths of a fade with a table, and with a palette index.
const TABLE_ROWS: u8 = 32;
const TENTHS: u8 = 10;

/// How fast red, green and blue change in the fades of a wipe, in tenths.
const WIPE_RATES: [i32; 3] = [15, 15, 10];

const BLACK: u8 = 31;

impl Canvas<'_> {
    /// The strength at which [`Canvas::fade`] leaves nothing of the picture.
    pub fn full_fade(colour: u16) -> u8 {
        if colour > 0xFF { TABLE_ROWS } else { TENTHS }
    }

    /// Fades the whole picture. A palette index has a strength out of 10. `0xFF00` darkens as
    /// light does, and `0xFA00` and `0xFB00` go to black and to white as wipes do, out of 32.
    #[doc(alias = "V_DrawFadeScreen")]
    pub fn fade(&mut self, colour: u16, strength: u8) {
        let index = u8::try_from(colour).ok();
        if strength >= Self::full_fade(colour) {
            return self.fill([0; 2], BASE, index.unwrap_or(BLACK), Flags::empty());
        }
        let (ink, tenths) = match (index, colour >> 8 & 0xF) {
            _ if strength == 0 => return,
            (Some(index), _) => (Ink::Colour(index), strength),
            (None, kind) => {
                let table = match kind {
                    0xA => self.wipe_row("FADECMAP", -1, strength),
                    0xB => self.wipe_row("FADEWMAP", 1, strength),
                    _ => self.colours().light_table(&Colormap::default())[usize::from(strength)],
                };
                let colour = self.colours().nearest([if kind == 0xB { 255 } else { 0 }; 3]);
                let tenths = (u32::from(strength) * 10).div_ceil(TABLE_ROWS.into()).min(9);
                (self.fade_ink(&table, colour), tenths as u8)
            }
        };
        self.cover(ink, Blend { mode: BlendMode::Translucent, level: TENTHS - tenths });
    }

    pub(super) fn fade_ink(&self, table: &Remap, colour: u8) -> Ink {
        Ink::Fade { remap: self.game.assets().remap_id(table), colour }
    }

    /// A row of the lump of this name, or else each colour moved towards white or away from it.
    fn wipe_row(&self, name: &str, direction: i32, row: u8) -> Remap {
        let lump = self.game.assets().files().find(name).and_then(|lump| lump.read().ok());
        if let Some(bytes) = lump {
            return *bytes.as_chunks().0.get(usize::from(row)).unwrap_or(&IDENTITY);
        }
        let (colours, amount) = (self.colours(), 8 * i32::from(row));
        colours.light_table(&Colormap::default())[0].map(|index| {
            let rgb = colours.palette(0)[usize::from(index)];
            colours.nearest([0, 1, 2].map(|channel| {
                let change = direction * (WIPE_RATES[channel] * amount / 10);
                (i32::from(rgb[channel]) + change).clamp(0, 255) as u8
            }))
        })
    }
}
