//! Snapshots of a game's past, within a budget of memory.
//!
//! Any tic is reached by restoring a snapshot and running the same input again. Snapshots are
//! thinned out with their distance from the present, so that recent tics are quick to reach.

use std::sync::Arc;

use crate::Game;
use crate::game::Snapshot;

/// Tics between snapshots, before they are thinned.
const INTERVAL: u32 = 8;
const MAX_SNAPSHOTS: usize = 512;
const MAX_BYTES: usize = 160 << 20;
/// Each level that a snapshot is in stays loaded.
const MAX_LEVELS: usize = 3;

/// Snapshots by tic. The first is never dropped, so every tic after it can be reached.
pub struct History {
    /// In order of tic.
    kept: Vec<Kept>,
}

struct Kept {
    tic: u32,
    snapshot: Snapshot,
    bytes: usize,
}

impl History {
    /// Starts with the game as it is, as tic 0.
    pub fn new(game: &Game) -> Self {
        let mut history = Self { kept: Vec::new() };
        history.record(0, game);
        history
    }

    /// Takes a snapshot, if one is due. Call it after each tic.
    pub fn record(&mut self, tic: u32, game: &Game) {
        let Err(place) = self.kept.binary_search_by_key(&tic, |kept| kept.tic) else { return };
        if tic.is_multiple_of(INTERVAL) {
            let snapshot = game.snapshot();
            self.kept.insert(place, Kept { tic, bytes: snapshot.bytes(), snapshot });
            self.drop_far_levels(tic);
            self.thin(tic);
        }
    }

    /// The latest snapshot that is not after `tic`, with its own tic.
    pub fn at_or_before(&self, tic: u32) -> (u32, &Snapshot) {
        let kept = &self.kept[self.kept.partition_point(|kept| kept.tic <= tic) - 1];
        (kept.tic, &kept.snapshot)
    }

    /// Drops what is later than `tic`, since the input after it has changed.
    pub fn forget_after(&mut self, tic: u32) {
        self.kept.retain(|kept| kept.tic <= tic);
    }

    /// About how much memory the snapshots take.
    pub fn bytes(&self) -> usize {
        self.kept.iter().map(|kept| kept.bytes).sum()
    }

    /// Drops the snapshots that leave the shortest gaps for their distance from `now`.
    fn thin(&mut self, now: u32) {
        while self.kept.len() > MAX_SNAPSHOTS || self.bytes() > MAX_BYTES {
            let loss = |&place: &usize| {
                let tic = self.kept[place].tic;
                let next = self.kept.get(place + 1).map_or(tic + INTERVAL, |next| next.tic);
                let gap = u64::from(next - self.kept[place - 1].tic);
                (gap << 32) / (u64::from(tic.abs_diff(now)) + 1)
            };
            let Some(place) = (1..self.kept.len()).min_by_key(loss) else { return };
            self.kept.remove(place);
        }
    }

    fn drop_far_levels(&mut self, now: u32) {
        let level = |kept: &Kept| Arc::as_ptr(kept.snapshot.level_as_loaded());
        let mut nearest = Vec::from_iter(&self.kept);
        nearest.sort_by_key(|kept| (kept.tic != 0, kept.tic.abs_diff(now)));
        let mut levels = Vec::new();
        for level in nearest.into_iter().map(level) {
            if levels.len() < MAX_LEVELS && !levels.contains(&level) {
                levels.push(level);
            }
        }
        self.kept.retain(|kept| levels.contains(&level(kept)));
    }
}
