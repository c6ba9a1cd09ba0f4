//! What a level's specials have set going. It starts afresh with each level.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::rc::Rc;

use engine_core::level::{ColormapId, LineId, PlaneKind, PolyobjectId, SectorId, Tag, Weather};
use engine_core::math::{Fixed, FixedVec3};
use engine_core::world::ObjectId;

use super::thinkers::Thinkers;
use super::trigger::Trigger;
use crate::content::ghost::Ghost;
use crate::definitions::PageId;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Specials {
    pub thinkers: Thinkers,
    pub executors: Executors,
    /// The control sectors of the crumbling blocks that have given way.
    pub fallen: BTreeSet<SectorId>,
    /// The light and colormap that each fading block's control sector had before its first fade.
    pub full_shades: BTreeMap<SectorId, (i16, Option<ColormapId>)>,
    /// Whether an executor has marked the stage as failed, for scripts to read.
    pub stage_failed: bool,
    /// Whether one has stopped the level's clock.
    pub is_clock_stopped: bool,
    /// The weather that all players share. Only its storms draw on the game's random numbers.
    pub shared_weather: Weather,
    /// How many times a polyobject has slid, and how many it has turned.
    pub polyobject_moves: [i32; 2],
    /// The planes that are on their way somewhere, with their upward speeds in the latest tic.
    pub moving_planes: Vec<(SectorId, PlaneKind, Fixed)>,
    pub race: Option<Race>,
    /// The viewpoint that an executor has given a title map, and how far up it looks.
    pub title_camera: Option<(ObjectId, engine_core::math::Angle)>,
    /// The number of the sky that is shown, and of the one that all players share, once they have changed.
    pub skies: [Option<i32>; 2],
    /// The objects that a script has made the skybox's viewpoint and its centre.
    pub skybox_objects: [Option<ObjectId>; 2],
    /// How hard each polyobject last pushed what was in its way.
    pub polyobject_thrusts: BTreeMap<PolyobjectId, Fixed>,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Executors {
    /// They change only when a line's arguments do, so snapshots share them.
    pub triggers: Rc<BTreeMap<LineId, Rc<Trigger>>>,
    /// The calls that each counting trigger still waits for.
    pub calls_left: BTreeMap<LineId, i32>,
    pub nesting: u32,
    pub fired_this_tic: u32,
}

/// A shaking of the view.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Quake {
    pub tics: u32,
    pub strength: Fixed,
    /// Where it is strongest, and how far from there it is felt. Without one it is felt everywhere.
    pub epicentre: Option<(FixedVec3, Fixed)>,
}

impl Quake {
    pub const USUAL_RANGE: Fixed = Fixed::from_int(512);

    pub const fn new(tics: u32, strength: Fixed) -> Self {
        Self { tics, strength, epicentre: None }
    }

    pub fn around(self, centre: FixedVec3, range: Fixed) -> Self {
        Self { epicentre: Some((centre, range)), ..self }
    }
}

/// Metal Sonic, on his way through a recording.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Race {
    pub racer: ObjectId,
    pub ghost: Rc<Ghost>,
    /// The recording's next tic.
    pub tic: usize,
    /// Where the recording has him, whatever has stopped or pushed him.
    pub position: FixedVec3,
}

/// A prompt that is on the screen.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Prompt {
    pub page: Option<PageId>,
    /// The executor that closing it runs, and the object that opened it.
    pub afterwards: Option<Tag>,
    pub opener: Option<ObjectId>,
    /// Whether the buttons turn its pages, in place of moving the player.
    pub takes_controls: bool,
    pub reading: Reading,
}

/// How far a prompt's page has got.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Reading {
    pub typewriter: super::Typewriter,
    /// The page can turn when this is 0.
    pub wait: usize,
    /// Whether jump or spin was down in the last tic.
    pub is_held: bool,
    /// The place of the picture that shows, and the tics that it has left.
    pub picture: Option<(u8, u16)>,
    /// Since the prompt opened.
    pub tics: u32,
}
