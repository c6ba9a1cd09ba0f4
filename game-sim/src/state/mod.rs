//! All that a tic can change, as one value. It holds data and ids, and no rule.

mod campaign;
mod console;
mod demo;
mod devices;
mod files;
mod hud;
mod items;
mod music;
mod overrides;
mod placing;
mod player;
mod probe;
mod progress;
mod scripts;
mod specials;
pub(crate) mod thinkers;
mod trigger;
mod typewriter;
mod variable;

use std::collections::BTreeMap;
use std::hash::Hash;

use engine_core::level::{SectorId, Weather};
use engine_core::world::{ObjectId, World};

use self::campaign::Campaign;
use self::specials::Specials;
use crate::definitions::{Definitions, SoundId};

pub(crate) use self::console::{
    CameraTuning, CentreButton, LockTargets, TurnRates, split_commands,
};
pub(crate) use self::demo::DemoPlayback;
pub(crate) use self::devices::CONTROL_COUNT;
pub(crate) use self::files::OpenFile;
pub(crate) use self::items::Census;
pub(crate) use self::music::{Fade, Jingle, MusicStack, StackedMusic, milliseconds_in};
pub(crate) use self::overrides::{RenderOverrides, SpriteSlope};
pub(crate) use self::placing::Placing;
pub(crate) use self::player::carrier::Conveyance;
pub(crate) use self::player::modes::{Mare, Nights, Notice};
pub(crate) use self::player::moves::Moves;
pub(crate) use self::probe::PositionCheck;
pub(crate) use self::scripts::{ApiTables, Callback, ScriptState};
pub(crate) use self::specials::{Prompt, Quake, Race, Reading};
pub(crate) use self::trigger::{Condition, Mode, SetTest, Threshold, Trigger};
pub(crate) use self::variable::{Variable, VariableFlags, VariableKind};

pub use self::campaign::{Bonus, Destination, GamePhase, LevelResults};
pub use self::console::LocalInput;
pub use self::demo::Departure;
pub use self::devices::Motion;
pub use self::music::Music;
pub use self::player::Player;
pub(crate) use self::player::bot::Plan;
pub use self::player::camera::{Camera, ControlStyle};
pub use self::player::carrier::Carrier;
pub use self::player::flags::PlayerFlags;
pub use self::player::input::{Buttons, Input};
pub use self::player::life::{Checkpoint, Life};
pub use self::player::pose::Pose;
pub(crate) use self::player::powers::Strong;
pub use self::player::powers::{Powers, Shield};
pub use self::player::stats::{Ability, SkinFlags, SpinAbility, Stats};
pub use self::progress::{Award, MapProgress, Progress, Record, SavedGame, Visit};
pub use self::typewriter::Typewriter;

/// The state of a game. A [`Game`](crate::Game) dereferences to it.
#[derive(Default, Hash)]
pub struct GameState {
    /// The level and its objects.
    pub world: World,
    /// Object types, states and actions.
    pub definitions: Definitions,
    /// What falls from the sky.
    pub weather: Weather,
    /// One bit for each emerald collected.
    pub emeralds: u8,
    /// What the player has earned, in this game and before it.
    pub progress: Progress,
    /// What should be playing.
    pub music: Music,

    /// By slot. One that a player has left stays, empty.
    pub(crate) players: Vec<Player>,
    pub(crate) campaign: Campaign,
    pub(crate) census: Census,
    /// One bit for each token found in this level. They stay found when it starts again.
    pub(crate) tokens_found: u32,
    pub(crate) probe: PositionCheck,
    pub(crate) specials: Specials,
    pub(crate) quake: Quake,
    pub(crate) prompt: Option<Prompt>,
    pub(crate) placing: Option<Placing>,
    /// Objects whose spawn actions wait for the players to appear, while a level loads.
    pub(crate) waiting_spawn_actions: Option<Vec<ObjectId>>,
    /// The overlays that have had their turn in this tic, and have yet to catch up with their targets.
    pub(crate) overlays: Vec<ObjectId>,
    pub(crate) overrides: BTreeMap<ObjectId, RenderOverrides>,
    /// The object that each thing has spawned.
    pub(crate) thing_objects: Vec<Option<ObjectId>>,
    /// The demo of SRB2's that the game began as.
    pub(crate) demo: Option<DemoPlayback>,
    pub(crate) music_stack: MusicStack,
    /// When each sound last started, by where it came from.
    pub(crate) sounding: BTreeMap<(SoundId, SoundSource), u32>,
    pub(crate) scripts: ScriptState,
}

impl GameState {
    /// Whether the attack buttons throw rings.
    #[doc(alias = "G_RingSlingerGametype")]
    pub(crate) fn throws_rings(&self) -> bool {
        self.scripts.console.throws_rings
    }

    /// A copy with these in place of its two large parts.
    pub(crate) fn with_parts(&self, world: World, scripts: ScriptState) -> Self {
        Self {
            world,
            definitions: self.definitions.clone(),
            weather: self.weather,
            placing: self.placing.clone(),
            emeralds: self.emeralds,
            music: self.music.clone(),
            players: self.players.clone(),
            campaign: self.campaign.clone(),
            census: self.census.clone(),
            tokens_found: self.tokens_found,
            progress: self.progress.clone(),
            probe: self.probe.clone(),
            specials: self.specials.clone(),
            quake: self.quake,
            prompt: self.prompt,
            waiting_spawn_actions: self.waiting_spawn_actions.clone(),
            overlays: self.overlays.clone(),
            overrides: self.overrides.clone(),
            thing_objects: self.thing_objects.clone(),
            demo: self.demo.clone(),
            music_stack: self.music_stack.clone(),
            sounding: self.sounding.clone(),
            scripts,
        }
    }

    /// About how much memory such a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        // The allocator and the vectors' spare room come on top of what the heap counts.
        let scripts = 2 * self.scripts.lua.size()
            + 32 * self.scripts.added_fields.len()
            + self.scripts.files.bytes();
        let lists = self.specials.thinkers.bytes() + size_of_val(&*self.thing_objects);
        size_of::<Self>()
            + scripts
            + lists
            + 32 * self.sounding.len()
            + 64 * self.progress.maps.len()
    }
}

/// Where a sound comes from, without the place, which changes while it plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum SoundSource {
    Everywhere,
    Object(ObjectId),
    Sector(SectorId),
}
