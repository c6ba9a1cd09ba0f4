//! What a renderer says that it drew, over a sample of the frames.

use std::collections::BTreeMap;

use engine_core::render::Counter;

const MAX_FRAMES: u32 = 36;

/// Which of `frames` to count, from 0: the middle one of each equal part of the run.
pub fn sample(frames: u32) -> impl Iterator<Item = u32> {
    let parts = u64::from(frames.min(MAX_FRAMES));
    (0..parts).map(move |part| ((2 * part + 1) * u64::from(frames) / (2 * parts)) as u32)
}

#[derive(Default)]
pub struct Counts {
    pub frames: u32,
    totals: BTreeMap<&'static str, f64>,
}

impl Counts {
    /// Adds one frame's counters.
    pub fn add(&mut self, counters: Vec<Counter>) {
        self.frames += 1;
        for Counter { name, value } in counters {
            *self.totals.entry(name).or_default() += value;
        }
    }

    pub fn means(mut self) -> BTreeMap<&'static str, f64> {
        self.totals.values_mut().for_each(|total| *total /= f64::from(self.frames));
        self.totals
    }
}
