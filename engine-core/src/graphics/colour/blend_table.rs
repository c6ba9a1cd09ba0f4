//! Blend tables: what every palette index looks like over every other.

use std::array;

use super::{Blend, BlendMode, Colours};

/// The index to show for each source index and background index.
pub type BlendTable = [[u8; 256]; 256];

/// The modes that have tables, in the order in which SRB2 generates them.
const MODES: [BlendMode; 5] = [
    BlendMode::Translucent,
    BlendMode::Add,
    BlendMode::Subtract,
    BlendMode::ReverseSubtract,
    BlendMode::Modulate,
];
const LEVELS: usize = Blend::INVISIBLE as usize + 1;
pub(super) const TABLE_COUNT: usize = MODES.len() * LEVELS;

/// A number below [`TABLE_COUNT`]. Fog has no table of its own and shares the translucent ones.
pub(super) fn table_number(blend: Blend) -> usize {
    let mode = MODES.iter().position(|&mode| mode == blend.mode).unwrap_or(0);
    mode * LEVELS + usize::from(blend.level.min(Blend::INVISIBLE))
}

pub(super) fn generate(colours: &Colours, blend: Blend) -> Box<BlendTable> {
    let palette = colours.palette(0);
    let mixed = |source: usize, behind: usize| mix(blend, palette[source], palette[behind]);
    match (blend.mode, blend.level) {
        (_, Blend::INVISIBLE..) => table(|_, behind| behind as u8),
        (BlendMode::Translucent | BlendMode::Fog, 0) => table(|source, _| source as u8),
        (BlendMode::Translucent | BlendMode::Fog, _) => {
            table(|source, behind| colours.nearest(mixed(source, behind)))
        }
        _ => {
            let cells = colours.blend_cells.get_or_init(|| first_come_cells(colours));
            table(|source, behind| {
                let colour = mixed(source, behind);
                cells[rgb565(colour)].unwrap_or_else(|| colours.nearest(colour))
            })
        }
    }
}

fn table(entry: impl Fn(usize, usize) -> u8) -> Box<BlendTable> {
    Box::new(array::from_fn(|source| array::from_fn(|behind| entry(source, behind))))
}

/// SRB2 remembers nearest colours by their RGB565 value, so the first colour to land in a cell
/// decides for the rest. The difference shows, so this replays its whole sequence of tables.
fn first_come_cells(colours: &Colours) -> Box<[Option<u8>]> {
    let opaque = &colours.palette(0)[..255];
    let mut cells = vec![None; 1 << 16];
    for &mode in &MODES[1..] {
        let levels = if mode == BlendMode::Modulate { 1 } else { Blend::INVISIBLE };
        for level in 0..levels {
            // Channels mix independently, so one table of channel values serves all three.
            let channels = table(|s, b| mix_channel(Blend { mode, level }, s as u8, b as u8));
            for source in opaque {
                let rows = source.map(|channel| &channels[usize::from(channel)]);
                for behind in opaque {
                    let colour = [0, 1, 2].map(|i| rows[i][usize::from(behind[i])]);
                    cells[rgb565(colour)].get_or_insert_with(|| colours.nearest(colour));
                }
            }
        }
    }
    cells.into()
}

fn rgb565([red, green, blue]: [u8; 3]) -> usize {
    usize::from(red >> 3) << 11 | usize::from(green >> 2) << 5 | usize::from(blue >> 3)
}

fn mix(blend: Blend, source: [u8; 3], behind: [u8; 3]) -> [u8; 3] {
    array::from_fn(|channel| mix_channel(blend, source[channel], behind[channel]))
}

#[inline]
fn mix_channel(blend: Blend, source: u8, behind: u8) -> u8 {
    let (source, behind, tenths) = (i32::from(source), i32::from(behind), i32::from(blend.level));
    let clear = 256 * tenths / 10;
    // In 256ths: the background counts for 255/256 of itself.
    let (fine_source, fine_behind) = (256 * source, 255 * behind);
    let whole = |fine: i32| (fine / 256).clamp(0, 255);
    let faded = |value: i32| (value * (255 - clear) + behind * clear) / 255;
    let mixed = match blend.mode {
        BlendMode::Translucent | BlendMode::Fog => (source * (10 - tenths) + behind * tenths) / 10,
        BlendMode::Add => faded(whole(fine_source + fine_behind)),
        BlendMode::Subtract => whole(fine_source - fine_behind) - clear,
        BlendMode::ReverseSubtract => faded(whole(fine_behind - fine_source)),
        BlendMode::Modulate => source * behind / 256,
    };
    mixed.clamp(0, 255) as u8
}
