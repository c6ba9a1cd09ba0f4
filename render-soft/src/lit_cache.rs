//! Copies of textures with one row of a light table applied, which save a look-up for each pixel.
//!
//! Threads only read them. A run that finds no copy lights its own texels, to the same bytes, and
//! leaves a wish that is granted once the picture is done.

use std::collections::HashMap;

use engine_core::graphics::{LightTable, Picture};
use engine_core::level::ColormapId;
use foldhash::fast::FixedState;

use crate::kernels::{WINDOW, translate_plain};
use crate::surface::LitKey;

/// The bytes of all the copies together. When they run out, every copy is forgotten.
const CAPACITY: usize = 1 << 24;
/// The same for keys.
const MAX_KEYS: usize = 800;
/// The most bytes that are lit for one picture, so that a new view does not stall.
const FRAME_BUDGET: usize = 1 << 19;
/// The most wishes that a thread keeps. The rest are made again in a later picture.
const MAX_MISSES: usize = 256;

/// A bit for each row of a light table.
type RowSet = u32;

pub struct LitCache {
    texels: Vec<u8>,
    copies: HashMap<LitKey, Copies, FixedState>,
}

/// Where the copies of one key start.
struct Copies {
    /// The rows that have one.
    rows: RowSet,
    /// Those that have a start. A fading colormap's copies are made again in the same places.
    placed: RowSet,
    starts: [u32; RowSet::BITS as usize],
}

const NO_COPIES: Copies = Copies { rows: 0, placed: 0, starts: [0; _] };

impl Default for LitCache {
    fn default() -> Self {
        Self {
            texels: Vec::with_capacity(CAPACITY),
            copies: HashMap::with_capacity_and_hasher(MAX_KEYS, FixedState::default()),
        }
    }
}

impl LitCache {
    /// The copies of a key, unless its picture is too large to have any.
    pub fn find(&self, key: LitKey, picture: &Picture) -> Option<LitCopies<'_>> {
        (size(picture) <= FRAME_BUDGET).then(|| LitCopies {
            texels: &self.texels,
            stride: stride(picture),
            copies: self.copies.get(&key).unwrap_or(&NO_COPIES),
            missed: (key, 0),
        })
    }

    pub fn clear(&mut self) {
        self.texels.clear();
        self.copies.clear();
    }

    pub fn invalidate(&mut self, colormap: ColormapId) {
        let stale = self.copies.iter_mut().filter(|((_, own), _)| *own == Some(colormap));
        stale.for_each(|(_, copies)| copies.rows = 0);
    }

    /// Makes as many of the copies as the ration allows, and empties the lists.
    pub fn fill<'a, 'w>(
        &mut self,
        misses: impl Iterator<Item = &'w mut CacheMisses>,
        source: impl Fn(LitKey) -> (&'a Picture, &'a LightTable),
    ) {
        let mut budget = FRAME_BUDGET;
        for (key, rows) in misses.flat_map(|misses| misses.0.drain(..)) {
            let (picture, table) = source(key);
            for (row, light) in table.iter().enumerate().filter(|(row, _)| rows >> row & 1 == 1) {
                if budget >= size(picture) {
                    budget -= self.add(key, row, picture, light);
                }
            }
        }
    }

    /// Makes a copy unless there is one, and returns the bytes that it wrote.
    fn add(&mut self, key: LitKey, row: usize, picture: &Picture, light: &[u8; 256]) -> usize {
        let (known, bit) = (self.copies.get(&key).unwrap_or(&NO_COPIES), 1 << row);
        if known.rows & bit != 0 {
            return 0;
        }
        let lacks_room = known.placed & bit == 0 && self.texels.len() + size(picture) > CAPACITY;
        if lacks_room || (known.placed == 0 && self.copies.len() == MAX_KEYS) {
            self.clear();
        }
        let copies = self.copies.entry(key).or_insert(NO_COPIES);
        if copies.placed & bit == 0 {
            copies.starts[row] = self.texels.len() as u32;
            self.texels.resize(self.texels.len() + size(picture), 0);
        }
        (copies.rows, copies.placed) = (copies.rows | bit, copies.placed | bit);
        let copy = &mut self.texels[copies.starts[row] as usize..][..size(picture)];
        for (x, column) in (0..).zip(copy.chunks_mut(stride(picture))) {
            for repeat in column.chunks_mut(picture.height().into()) {
                translate_plain(repeat, picture.column(x), light);
            }
        }
        copy.len()
    }
}

/// A column of a copy goes on past its bottom, so that a window onto it never has to wrap.
fn stride(picture: &Picture) -> usize {
    usize::from(picture.height()) + WINDOW
}

fn size(picture: &Picture) -> usize {
    usize::from(picture.width()) * stride(picture)
}

/// One key's copies, and a note of those that were asked for in vain.
pub struct LitCopies<'a> {
    /// Those of every key.
    pub texels: &'a [u8],
    /// The distance from one column to the next.
    pub stride: usize,
    copies: &'a Copies,
    missed: (LitKey, RowSet),
}

impl<'a> LitCopies<'a> {
    /// Whether there are copies for two rows of the light table and all between them.
    #[inline]
    pub fn has(&mut self, [first, last]: [u8; 2]) -> bool {
        let rows = (RowSet::MAX << first.min(last)) & !(RowSet::MAX << 1 << first.max(last));
        self.missed.1 |= rows & !self.copies.rows;
        rows & !self.copies.rows == 0
    }

    /// Where the copy for a row starts, if it [has](Self::has) one.
    #[inline]
    pub fn start(&self, row: u8) -> u32 {
        self.copies.starts[usize::from(row)]
    }

    /// The texels from the top of column `x` on, in the light of `row`.
    #[inline]
    pub fn column(&mut self, row: u8, x: usize) -> Option<&'a [u8]> {
        self.has([row; 2]).then(|| &self.texels[self.start(row) as usize + x * self.stride..])
    }
}

/// The copies that one thread has missed.
pub struct CacheMisses(Vec<(LitKey, RowSet)>);

impl Default for CacheMisses {
    fn default() -> Self {
        Self(Vec::with_capacity(MAX_MISSES))
    }
}

impl CacheMisses {
    pub fn add(&mut self, LitCopies { missed, .. }: LitCopies) {
        if missed.1 != 0 && self.0.len() < MAX_MISSES {
            self.0.push(missed);
        }
    }
}

#[cfg(test)]
mod tests {
    use engine_core::load::MapBuilder;

    use super::*;

    /// A table whose row `n` adds `n` to each colour.
    fn table() -> LightTable {
        std::array::from_fn(|row| std::array::from_fn(|colour| (colour + row) as u8))
    }

    fn keys<const N: usize>() -> [LitKey; N] {
        let (mut assets, _) = MapBuilder::room(64).build();
        std::array::from_fn(|number| (assets.wall_texture(&format!("T{number}")), None))
    }

    /// Asks for all the rows, as one picture would, and says how many there were.
    fn draw(textures: &mut LitCache, key: LitKey, picture: &Picture) -> usize {
        let (mut lit, mut misses) = (textures.find(key, picture).unwrap(), CacheMisses::default());
        let found = Vec::from_iter((0..32).filter_map(|row| Some((row, lit.column(row, 1)?))));
        for &(row, column) in &found {
            let expected = picture.column(1).iter().cycle().map(|texel| texel.wrapping_add(row));
            assert!(expected.take(stride(picture)).eq(column[..stride(picture)].iter().copied()));
        }
        let (count, table) = (found.len(), table());
        misses.add(lit);
        textures.fill([&mut misses].into_iter(), |_| (picture, &table));
        count
    }

    #[test]
    fn wishes_are_granted_a_ration_at_a_time() {
        let (mut textures, [key]) = (LitCache::default(), keys());
        let picture = Picture::from_fn(256, 256 - WINDOW as u16, |x, y| (x + y) as u8);

        let counts = [(); 6].map(|()| draw(&mut textures, key, &picture));

        assert_eq!(counts, [0, 8, 16, 24, 32, 32]);
    }

    #[test]
    fn copies_stay_right_when_room_or_places_run_out() {
        let mut textures = LitCache::default();
        let keys = keys::<{ MAX_KEYS + 9 }>();
        for (count, width, height) in [(keys.len(), 2, 3), (40, 100, 128)] {
            textures.clear();
            for (number, &key) in (0..).zip(&keys[..count]) {
                let picture = Picture::from_fn(width, height, |_, y| (number + y) as u8);
                let counts = [(); 3].map(|()| draw(&mut textures, key, &picture));
                assert_eq!((counts[0], counts[2]), (0, 32));
            }
            assert!(!textures.copies.contains_key(&keys[0]));
        }
    }

    #[test]
    fn a_changed_colormap_loses_its_own_copies_and_keeps_their_room() {
        let (mut textures, [plain]) = (LitCache::default(), keys());
        let (tinted, picture) = ((plain.0, Some(ColormapId(3))), Picture::from_fn(8, 8, |_, _| 9));
        let both = |textures: &mut _| [plain, tinted].map(|it| draw(textures, it, &picture));
        both(&mut textures);
        let room = textures.texels.len();

        textures.invalidate(ColormapId(3));

        assert_eq!([both(&mut textures), both(&mut textures)], [[32, 0], [32, 32]]);
        assert_eq!(textures.texels.len(), room);
    }

    #[test]
    fn a_picture_larger_than_the_ration_is_never_copied() {
        let picture = Picture::from_fn(1024, 512, |_, _| 0);
        assert!(LitCache::default().find(keys::<1>()[0], &picture).is_none());
    }
}
