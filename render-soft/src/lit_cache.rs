//! Copies of textures with one row of a light table applied, which save a look-up for each pixel.
//!
//! Threads only read them. A run that finds no copy lights its own texels, to the same bytes, and
//! records a miss, which is filled once the picture is done.

use std::collections::HashMap;

use engine_core::graphics::{LightTable, Picture};
use engine_core::level::ColormapId;
use foldhash::fast::FixedState;

use crate::kernels::{LitTexels, PaddedColumn, WRAP_ROWS, fill};
use crate::surface::LitKey;

/// The bytes of all the copies together. When they run out, every copy is dropped.
const CAPACITY: usize = LitTexels::CAPACITY;
/// The same for keys.
const MAX_KEYS: usize = 800;
/// The most bytes that are lit for one picture, so that a new view does not stall.
const FRAME_BUDGET: usize = 1 << 19;
/// The most misses that a thread records. The rest happen again in a later picture.
const MAX_MISSES: usize = 256;

/// Stands for a row of a light table, in a copy that has the picture's own colours.
pub const UNLIT: u8 = 32;

/// A bit for each row of a light table, and one for [`UNLIT`].
type RowSet = u64;

pub struct LitCache {
    /// Room for the copies, and for a [`PaddedColumn`] to start anywhere in them.
    texels: Vec<u8>,
    /// The bytes that copies take up.
    used: usize,
    copies: HashMap<LitKey, Copies, FixedState>,
}

/// Where the copies of one key start.
struct Copies {
    /// The rows that have one.
    rows: RowSet,
    /// Those that have a start. A fading colormap's copies are made again in the same places.
    placed: RowSet,
    starts: [u32; UNLIT as usize + 1],
}

const NO_COPIES: Copies = Copies { rows: 0, placed: 0, starts: [0; _] };

impl Default for LitCache {
    fn default() -> Self {
        Self {
            texels: vec![0; CAPACITY + size_of::<PaddedColumn>()],
            used: 0,
            copies: HashMap::with_capacity_and_hasher(MAX_KEYS, FixedState::default()),
        }
    }
}

impl LitCache {
    /// The copies of a key, unless its picture is too large to have any.
    pub fn find(&self, key: LitKey, picture: &Picture) -> Option<LitCopies<'_>> {
        (size(picture) <= FRAME_BUDGET).then(|| LitCopies {
            texels: &self.texels,
            stride: stride(picture) as u32,
            copies: self.copies.get(&key).unwrap_or(&NO_COPIES),
            missed: (key, 0),
        })
    }

    /// The bytes that copies take up.
    pub fn memory_bytes(&self) -> usize {
        self.used
    }

    pub fn clear(&mut self) {
        self.used = 0;
        self.copies.clear();
    }

    pub fn invalidate(&mut self, colormap: ColormapId) {
        let stale = self.copies.iter_mut().filter(|((_, own), _)| *own == Some(colormap));
        stale.for_each(|(_, copies)| copies.rows = 0);
    }

    /// Makes as many of the copies as [`FRAME_BUDGET`] allows, and empties the lists.
    pub fn fill<'a, 'w>(
        &mut self,
        misses: impl Iterator<Item = &'w mut CacheMisses>,
        source: impl Fn(LitKey) -> (&'a Picture, &'a LightTable),
    ) {
        let mut budget = FRAME_BUDGET;
        for (key, rows) in misses.flat_map(|misses| misses.0.drain(..)) {
            let (picture, table) = source(key);
            for row in (0..=usize::from(UNLIT)).filter(|row| rows >> row & 1 == 1) {
                if budget >= size(picture) {
                    budget -= self.add(key, row, picture, table.get(row));
                }
            }
        }
    }

    /// Makes a copy unless there is one, and returns the bytes that it wrote.
    fn add(
        &mut self,
        key: LitKey,
        row: usize,
        picture: &Picture,
        light: Option<&[u8; 256]>,
    ) -> usize {
        let (known, bit) = (self.copies.get(&key).unwrap_or(&NO_COPIES), 1 << row);
        if known.rows & bit != 0 {
            return 0;
        }
        let lacks_room = known.placed & bit == 0 && self.used + size(picture) > CAPACITY;
        if lacks_room || (known.placed == 0 && self.copies.len() == MAX_KEYS) {
            self.clear();
        }
        let copies = self.copies.entry(key).or_insert(NO_COPIES);
        if copies.placed & bit == 0 {
            copies.starts[row] = self.used as u32;
            self.used += size(picture);
        }
        (copies.rows, copies.placed) = (copies.rows | bit, copies.placed | bit);
        let copy = &mut self.texels[copies.starts[row] as usize..][..size(picture)];
        for (x, column) in (0..picture.width()).cycle().zip(copy.chunks_mut(stride(picture))) {
            copy_column(column, picture.column(x), light);
        }
        copy.len()
    }
}

/// Copies `texels`, through a row of the light table if there is one.
#[inline]
pub fn copy_texels(copy: &mut [u8], texels: &[u8], light: Option<&[u8; 256]>) {
    match light {
        Some(light) => fill(copy, texels, |texel, _| light[usize::from(texel)]),
        None => copy.copy_from_slice(texels),
    }
}

/// The same for a whole column, which is then repeated for [`WRAP_ROWS`] more.
pub fn copy_column(copy: &mut [u8], texels: &[u8], light: Option<&[u8; 256]>) {
    copy_texels(&mut copy[..texels.len()], texels, light);
    let end = texels.len() + WRAP_ROWS;
    let mut done = texels.len();
    while done < end {
        copy.copy_within(..done.min(end - done), done);
        done *= 2;
    }
}

fn stride(picture: &Picture) -> usize {
    usize::from(picture.height()) + WRAP_ROWS
}

/// A copy repeats its first column after its last, so that every texel has a right neighbour.
fn size(picture: &Picture) -> usize {
    (usize::from(picture.width()) + 1) * stride(picture)
}

/// One key's copies, and a record of those that were missing.
pub struct LitCopies<'a> {
    /// Those of every key.
    pub texels: &'a [u8],
    /// The distance from one column to the next.
    pub stride: u32,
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

    /// Where the copy for each row starts, if it [has](Self::has) one.
    #[inline]
    pub fn starts(&self) -> &'a [u32] {
        &self.copies.starts
    }

    /// Where the copy for `row` starts, if there is one.
    #[inline]
    pub fn start(&mut self, row: u8) -> Option<u32> {
        if self.copies.rows >> row & 1 == 0 {
            self.missed.1 |= 1 << row;
            return None;
        }
        Some(self.copies.starts[usize::from(row)])
    }

    /// Column `x` in the light of `row`.
    #[inline]
    pub fn column(&mut self, row: u8, x: u16) -> Option<&'a PaddedColumn> {
        self.texels[(self.start(row)? + u32::from(x) * self.stride) as usize..].first_chunk()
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
    fn misses_are_filled_within_each_frames_budget() {
        let (mut textures, [key]) = (LitCache::default(), keys());
        let picture = Picture::from_fn(255, 256 - WRAP_ROWS as u16, |x, y| (x + y) as u8);

        let counts = [(); 6].map(|()| draw(&mut textures, key, &picture));

        assert_eq!(counts, [0, 8, 16, 24, 32, 32]);
    }

    #[test]
    fn copies_stay_right_when_bytes_or_keys_run_out() {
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
        let room = textures.used;

        textures.invalidate(ColormapId(3));

        assert_eq!([both(&mut textures), both(&mut textures)], [[32, 0], [32, 32]]);
        assert_eq!(textures.used, room);
    }

    #[test]
    fn a_picture_larger_than_the_budget_is_never_copied() {
        let picture = Picture::from_fn(1024, 512, |_, _| 0);
        assert!(LitCache::default().find(keys::<1>()[0], &picture).is_none());
    }
}
