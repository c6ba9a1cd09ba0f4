//! The pieces of machinery that take a turn every tic.

use std::any::Any;
use std::collections::HashMap;
use std::fmt::Debug;
use std::ops::ControlFlow;

use engine_core::level::{FofId, PlaneKind, PolyobjectId, SectorId};
use engine_core::tick::Machinery;
use smallvec::SmallVec;

use crate::Game;

/// A piece of machinery at work.
pub(super) trait Thinker: Any + Debug {
    /// Takes one turn. Breaking ends the thinker and frees its claims.
    fn think(&mut self, game: &mut Game) -> ControlFlow<()>;
}

/// Breaks if the thinker's work is done.
pub(super) fn until(done: bool) -> ControlFlow<()> {
    if done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Counts a wait down, and says whether this tic is still part of it.
pub(super) fn waits(tics: &mut i32) -> bool {
    let waiting = *tics > 0;
    *tics -= i32::from(waiting);
    waiting
}

/// Something that only one thinker should work on at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Claim {
    Plane(SectorId, PlaneKind),
    Light(SectorId),
    Colormap(SectorId),
    Fade(FofId),
    Polyobject(PolyobjectId),
}

impl Claim {
    pub fn both_planes(sector: SectorId) -> [Self; 2] {
        PlaneKind::BOTH.map(|plane| Self::Plane(sector, plane))
    }
}

#[derive(Debug)]
struct Entry {
    /// Entries are in the order of this number.
    serial: u64,
    /// Taken out during its own turn.
    thinker: Option<Box<dyn Thinker>>,
    claims: SmallVec<[Claim; 2]>,
    stopped: bool,
}

#[derive(Debug, Default)]
pub(super) struct Thinkers {
    polyobjects: Vec<Entry>,
    sectors: Vec<Entry>,
    holders: HashMap<Claim, u64>,
    started: u64,
}

impl Thinkers {
    /// Adds a thinker, which takes over any of its claims that are already held.
    pub fn start(&mut self, claims: &[Claim], thinker: impl Thinker) {
        self.started += 1;
        self.holders.extend(claims.iter().map(|&claim| (claim, self.started)));
        let is_polyobject = matches!(claims, [Claim::Polyobject(_)]);
        let list = if is_polyobject { &mut self.polyobjects } else { &mut self.sectors };
        let thinker = Some(Box::new(thinker) as _);
        list.push(Entry { serial: self.started, thinker, claims: claims.into(), stopped: false });
    }

    /// Adds a thinker in place of whichever holds the claim.
    pub fn replace(&mut self, claim: Claim, thinker: impl Thinker) {
        self.stop(claim);
        self.start(&[claim], thinker);
    }

    pub fn is_held(&self, claim: Claim) -> bool {
        self.holders.contains_key(&claim)
    }

    /// The holder of a claim on a sector or a FOF, if it is a `T`.
    pub fn holder<T: Thinker>(&self, claim: Claim) -> Option<&T> {
        let thinker: &dyn Any = self.sectors[self.position(claim)?].thinker.as_deref()?;
        thinker.downcast_ref()
    }

    /// Ends the holder of a claim on a sector or a FOF.
    pub fn stop(&mut self, claim: Claim) {
        if let Some(index) = self.position(claim) {
            self.finish(Machinery::Sectors, index);
        }
    }

    /// Every `T` that is at work on sectors.
    pub fn all<T: Thinker>(&mut self) -> impl Iterator<Item = &mut T> {
        let thinkers = self.sectors.iter_mut().filter_map(|entry| entry.thinker.as_deref_mut());
        thinkers.filter_map(|thinker| (thinker as &mut dyn Any).downcast_mut())
    }

    fn position(&self, claim: Claim) -> Option<usize> {
        self.sectors.binary_search_by_key(self.holders.get(&claim)?, |entry| entry.serial).ok()
    }

    fn list(&mut self, list: Machinery) -> &mut Vec<Entry> {
        if list == Machinery::Polyobjects { &mut self.polyobjects } else { &mut self.sectors }
    }

    fn finish(&mut self, list: Machinery, index: usize) {
        let entry = &mut self.list(list)[index];
        (entry.stopped, entry.thinker) = (true, None);
        let serial = entry.serial;
        for claim in std::mem::take(&mut entry.claims) {
            if self.holders.get(&claim) == Some(&serial) {
                self.holders.remove(&claim);
            }
        }
    }
}

impl Game {
    /// A thinker that starts during this loop takes its first turn in it.
    pub(super) fn run_thinker_list(&mut self, list: Machinery) {
        let mut index = 0;
        while let Some(entry) = self.specials.thinkers.list(list).get_mut(index) {
            if let Some(mut thinker) = entry.thinker.take() {
                let is_done = thinker.think(self).is_break();
                match self.specials.thinkers.list(list).get_mut(index) {
                    Some(entry) if !is_done && !entry.stopped => entry.thinker = Some(thinker),
                    Some(_) => self.specials.thinkers.finish(list, index),
                    // A hook has changed the level.
                    None => return,
                }
            }
            index += 1;
        }
        self.specials.thinkers.list(list).retain(|entry| !entry.stopped);
    }
}
