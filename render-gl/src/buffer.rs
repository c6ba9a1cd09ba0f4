//! Arrays that are kept on both the processor and the graphics adapter.

use std::ops::{Deref, Index, Range};

use bytemuck::Pod;
use engine_core::render::RenderError;
use wgpu::BufferUsages;

use crate::gpu::Gpu;

/// Changes this many bytes apart or less go in one write, which is cheaper than two.
const MERGE_DISTANCE: usize = 4096;

/// An array that remembers which parts of it have changed.
struct Tracked<T> {
    items: Vec<T>,
    changed: Vec<Range<usize>>,
}

impl<T: Pod> Tracked<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), changed: Vec::new() }
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Overwrites items from `start` on, growing with zeros as far as needed.
    pub fn write(&mut self, start: usize, items: &[T]) {
        let range = start..start + items.len();
        self.grow_to(range.end);
        let old = &mut self.items[range.clone()];
        if bytemuck::cast_slice::<T, u8>(old) != bytemuck::cast_slice::<T, u8>(items) {
            old.copy_from_slice(items);
            self.note_change(range);
        }
    }

    /// Adds zeros until there are `len` items.
    pub fn grow_to(&mut self, len: usize) {
        if len > self.items.len() {
            self.note_change(self.items.len()..len);
            self.items.resize(len, T::zeroed());
        }
    }

    /// The ranges that have changed since the last call, in order.
    pub fn take_changes(&mut self) -> Vec<Range<usize>> {
        let mut changed = std::mem::take(&mut self.changed);
        changed.sort_unstable_by_key(|range| range.start);
        changed.dedup_by(|next, range| Self::merge(range, next));
        changed
    }

    fn note_change(&mut self, range: Range<usize>) {
        if !self.changed.last_mut().is_some_and(|last| Self::merge(last, &range)) {
            self.changed.push(range);
        }
    }

    /// Stretches `range` over `next`, if that starts in it or soon after.
    fn merge(range: &mut Range<usize>, next: &Range<usize>) -> bool {
        let near =
            (range.start..=range.end + MERGE_DISTANCE / size_of::<T>()).contains(&next.start);
        if near {
            range.end = range.end.max(next.end);
        }
        near
    }
}

/// The room that one owner has in a [`SyncedBuffer`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    start: u32,
    capacity: u32,
}

/// An array of records that shaders read. Only what changes is sent to them.
pub struct SyncedBuffer<T> {
    label: &'static str,
    records: Tracked<T>,
    buffer: wgpu::Buffer,
}

impl<T: Pod> SyncedBuffer<T> {
    pub fn new(gpu: &Gpu, label: &'static str, usage: BufferUsages) -> Self {
        let buffer = gpu.buffer(label, size_of::<T>(), usage | BufferUsages::COPY_DST);
        Self { label, records: Tracked::new(), buffer }
    }

    pub fn storage(gpu: &Gpu, label: &'static str) -> Self {
        Self::new(gpu, label, BufferUsages::STORAGE)
    }

    pub fn uniform(gpu: &Gpu, label: &'static str) -> Self {
        Self::new(gpu, label, BufferUsages::UNIFORM)
    }

    #[inline]
    pub fn slice(&self, range: Range<u32>) -> &[T] {
        &self.records.items[range.start as usize..range.end as usize]
    }

    pub fn buffer(&self) -> &wgpu::Buffer {
        &self.buffer
    }

    pub fn write(&mut self, start: usize, records: &[T]) {
        self.records.write(start, records);
    }

    /// Adds a record, and returns its number.
    pub fn push(&mut self, record: T) -> u32 {
        self.extend([record]).start
    }

    /// Adds records, and returns their numbers.
    pub fn extend(&mut self, records: impl IntoIterator<Item = T>) -> Range<u32> {
        self.append(|items| items.extend(records))
    }

    /// The same for the records that `add` puts at the end of the array.
    pub fn append(&mut self, add: impl FnOnce(&mut Vec<T>)) -> Range<u32> {
        let start = self.len();
        add(&mut self.records.items);
        if self.len() > start {
            self.records.note_change(start..self.len());
        }
        start as u32..self.len() as u32
    }

    pub fn clear(&mut self) {
        self.records.items.clear();
        self.records.changed.clear();
    }

    /// Puts `records` in `slot`, which moves to the end if it is too small, and returns where they
    /// start. All room that is not in use holds zeros.
    pub fn store(&mut self, slot: &mut Slot, records: &[T]) -> u32 {
        let (old, count) = (*slot, records.len() as u32);
        if count > old.capacity {
            // Doubling keeps the abandoned room smaller than the room in use.
            *slot = Slot { start: self.len() as u32, capacity: count.max(2 * old.capacity) };
            self.records.grow_to((slot.start + slot.capacity) as usize);
        }
        let kept = if count > old.capacity { 0 } else { count };
        for unused in old.start + kept..old.start + old.capacity {
            self.write(unused as usize, &[T::zeroed()]);
        }
        self.write(slot.start as usize, records);
        slot.start
    }

    /// The bytes that are waiting to be sent.
    #[cfg(test)]
    pub fn unsent(&self) -> usize {
        self.records.changed.iter().map(|range| range.len() * size_of::<T>()).sum()
    }

    /// Sends the changes.
    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), RenderError> {
        let mut changes = self.records.take_changes();
        let needed = size_of_val(self.records.items());
        if needed as u64 > self.buffer.size() {
            Gpu::check_room(self.label, needed, gpu.largest_buffer)?;
            let roomy = (needed + needed / 4).min(gpu.largest_buffer);
            self.buffer =
                gpu.buffer(self.label, roomy - roomy % size_of::<T>(), self.buffer.usage());
            changes.splice(.., std::iter::once(0..self.len()));
        }
        for range in changes {
            let offset = (range.start * size_of::<T>()) as u64;
            let bytes = bytemuck::cast_slice(&self.records.items[range]);
            gpu.write_buffer(&self.buffer, offset, bytes);
        }
        Ok(())
    }
}

impl<T> Deref for SyncedBuffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.records.items
    }
}

impl<T> Index<u32> for SyncedBuffer<T> {
    type Output = T;

    #[inline]
    fn index(&self, number: u32) -> &T {
        &self.records.items[number as usize]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn writing_what_is_already_there_changes_nothing() {
        let mut array = Tracked::new();
        array.write(0, &[1_u32, 2, 3]);
        array.take_changes();

        array.write(1, &[2, 3]);

        assert_eq!(array.take_changes(), []);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_changes_bring_a_copy_up_to_date(
            rounds in prop::collection::vec(prop::collection::vec((0..9000_usize, 0..40_usize, any::<u32>()), 0..6), 1..6),
        ) {
            let (mut array, mut copy) = (Tracked::new(), Vec::new());
            for writes in rounds {
                for (start, count, value) in writes {
                    array.write(start, &vec![value; count]);
                }
                copy.resize(array.items().len(), u32::MAX);
                for range in array.take_changes() {
                    copy[range.clone()].copy_from_slice(&array.items()[range]);
                }
                prop_assert_eq!(&copy, array.items());
            }
        }
    }
}
