//! Thinkers: the parts of a level that take a turn every tic. Their rules are in `specials`.

pub(crate) mod blocks;
pub(crate) mod executors;
pub(crate) mod lights;
pub(crate) mod planes;
pub(crate) mod polyobjects;
pub(crate) mod surfaces;

use std::collections::BTreeMap;
use std::hash::Hash;

use engine_core::level::{FofId, PlaneKind, PolyobjectId, SectorId};
use engine_core::tick::ThinkerList;
use smallvec::SmallVec;

use self::blocks::{
    Blinker, Bob, Crumbler, Float, FofFader, Laser, MarioFace, MarioHop, Riser, Thwomp,
};
use self::executors::{CrossingWatch, Delayed, EnemyWatch};
use self::lights::{ColormapFade, LightFade, Pulse};
use self::planes::{Cascade, Crusher, Follower, PlaneMover, Platform, Shuttle};
use self::polyobjects::{Displacer, Flag, PolyobjectFader, PolyobjectMover, WaypointMover};
use self::surfaces::{Friction, Pusher, Scroller};

macro_rules! thinkers {
    ($($kind:ident),+ $(,)?) => {
        #[derive(Clone, Debug, Hash)]
        #[doc(alias = "thinker_t")]
        pub(crate) enum Thinker {
            $($kind($kind),)+
        }

        $(impl From<$kind> for Thinker {
            fn from(thinker: $kind) -> Self {
                Self::$kind(thinker)
            }
        })+
    };
}

thinkers! {
    Pulse, LightFade, ColormapFade,
    WaypointMover, Displacer, Flag, PolyobjectFader, PolyobjectMover,
    CrossingWatch, EnemyWatch, Delayed,
    Friction, Pusher, Scroller,
    Float, Bob, Riser, MarioFace, MarioHop, Thwomp, FofFader, Blinker, Laser, Crumbler,
    PlaneMover, Shuttle, Crusher, Follower, Cascade, Platform,
}

/// Something that only one thinker should work on at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Claim {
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

#[derive(Clone, Debug, Hash)]
pub(crate) struct Entry {
    /// Entries are in the order of this number.
    pub serial: u64,
    /// Taken out during its own turn.
    pub thinker: Option<Thinker>,
    pub claims: SmallVec<[Claim; 2]>,
    pub stopped: bool,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Thinkers {
    pub polyobjects: Vec<Entry>,
    pub sectors: Vec<Entry>,
    pub holders: BTreeMap<Claim, u64>,
    pub started: u64,
}

impl Thinkers {
    /// Adds a thinker, which takes over any of its claims that are already held.
    pub fn start(&mut self, claims: &[Claim], thinker: impl Into<Thinker>) {
        self.started += 1;
        self.holders.extend(claims.iter().map(|&claim| (claim, self.started)));
        let is_polyobject = matches!(claims, [Claim::Polyobject(_)]);
        let list = if is_polyobject { &mut self.polyobjects } else { &mut self.sectors };
        let thinker = Some(thinker.into());
        list.push(Entry { serial: self.started, thinker, claims: claims.into(), stopped: false });
    }

    /// Adds a thinker in place of whichever holds the claim.
    pub fn replace(&mut self, claim: Claim, thinker: impl Into<Thinker>) {
        self.stop(claim);
        self.start(&[claim], thinker);
    }

    pub fn is_held(&self, claim: Claim) -> bool {
        self.holders.contains_key(&claim)
    }

    /// The holder of a claim on a sector or a FOF.
    pub fn holder(&self, claim: Claim) -> Option<&Thinker> {
        self.sectors[self.position(claim)?].thinker.as_ref()
    }

    /// Ends the holder of a claim on a sector or a FOF.
    pub fn stop(&mut self, claim: Claim) {
        if let Some(index) = self.position(claim) {
            self.finish(ThinkerList::Sectors, index);
        }
    }

    /// Every thinker that is at work on sectors.
    pub fn all(&mut self) -> impl Iterator<Item = &mut Thinker> {
        self.sectors.iter_mut().filter_map(|entry| entry.thinker.as_mut())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.polyobjects) + size_of_val(&*self.sectors)
    }

    fn position(&self, claim: Claim) -> Option<usize> {
        self.sectors.binary_search_by_key(self.holders.get(&claim)?, |entry| entry.serial).ok()
    }

    pub fn list(&mut self, list: ThinkerList) -> &mut Vec<Entry> {
        if list == ThinkerList::Polyobjects { &mut self.polyobjects } else { &mut self.sectors }
    }

    pub fn finish(&mut self, list: ThinkerList, index: usize) {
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
