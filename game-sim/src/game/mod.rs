//! A game in progress.

mod hash;
mod levels;
mod music;
mod prompt;
mod rules;
mod sounds;

use std::cell::Cell;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use engine_core::archive::MapName;
use engine_core::graphics::Assets;
use engine_core::level::{Level, SectorId, ThingId, Weather};
use engine_core::load::LoadError;
use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::tick::{self, Hooks};
use engine_core::world::{Object, ObjectId, PlayerId, Random, World};

pub use self::music::Music;
pub(crate) use self::prompt::Prompt;
use crate::definitions::{Definitions, ObjectType, SoundId};
use crate::looks::{Guise, SpriteSlope};
use crate::motion::Motion;
use crate::objects::Chain;
use crate::player::{Input, Player};
use crate::script::Scripts;
use crate::specials::Specials;

/// The rules of a single-player game, as SRB2's `GTR_` bits.
pub(crate) const SINGLE_PLAYER_RULES: u32 = 0xB000_0F09;

/// The bits of all seven emeralds.
pub(crate) const ALL_EMERALDS: u8 = 0x7F;

/// The choices made when a game starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The start of the random numbers.
    pub seed: u32,
    /// The name of the players' skin, if it is not the first.
    pub skin: Option<String>,
    /// Whether a player who stops steering is braked.
    pub auto_brake: bool,
    /// How many players there are.
    pub players: u8,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 0, skin: None, auto_brake: false, players: 1 }
    }
}

/// Why a game or a level could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The map could not be loaded.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// No file has the skin that was asked for.
    #[error("there is no skin called {wanted:?}; the skins are: {}", available.join(", "))]
    NoSuchSkin {
        /// The name that was asked for.
        wanted: String,
        /// The names that there are.
        available: Vec<String>,
    },
}

/// Something that happened in a tic, for the app to act on. None of it feeds back into the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A sound starts, with a volume out of 255.
    Sound(SoundId, Origin, u8),
    /// One sound stops, or all do: those from one origin.
    StopSound(Option<SoundId>, Origin),
    /// [`Game::music`] has changed.
    MusicChanged,
    /// The game has turned a player. Input gives an absolute facing, so it should follow suit.
    Turned(PlayerId, Angle),
    /// A level has begun, or begun again.
    LevelStarted,
    /// The last life is gone, and the level starts again as a new game.
    GameOver,
}

/// Where a sound comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// It is as loud in one place as in another.
    Everywhere,
    /// An object, and where it was at the time: it may be gone by the end of the tic.
    Object(ObjectId, FixedVec3),
    /// The middle of a sector.
    Sector(SectorId),
}

/// A shaking of the view.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quake {
    pub(crate) tics: u32,
    pub(crate) strength: Fixed,
}

/// The assets, the definitions, a world and its players: all that the rules and scripts act on.
///
/// It can be indexed by [`ObjectId`], as its world can, and by [`PlayerId`].
pub struct Game {
    /// The level and its objects.
    pub world: World,
    /// Object types, states and actions.
    pub definitions: Definitions,
    /// What falls from the sky.
    pub weather: Weather,
    /// One bit for each emerald collected.
    pub emeralds: u8,
    /// What should be playing.
    pub music: Music,

    pub(crate) assets: Assets,
    pub(crate) players: Vec<Player>,
    pub(crate) specials: Specials,
    pub(crate) quake: Quake,
    pub(crate) motion: Motion,
    /// The map that an exit has chosen in place of the header's.
    pub(crate) next_map: Option<u16>,
    pub(crate) finished: bool,
    /// Objects whose spawn actions wait for the players to appear, while a level loads.
    pub(crate) waiting_spawn_actions: Option<Vec<ObjectId>>,
    /// Objects that stay where their targets are.
    pub(crate) overlays: Vec<ObjectId>,
    /// The actions that are running inside each other.
    pub(crate) chain: Chain,
    /// How many objects this tic's searches have looked at.
    pub(crate) searched: Cell<usize>,
    /// The numbers of the unlockables that the player has.
    pub(crate) unlocked: BTreeSet<i32>,
    pub(crate) prompt: Option<Prompt>,
    /// The slopes that scripts have given to floor sprites.
    pub(crate) sprite_slopes: HashMap<ObjectId, SpriteSlope>,
    pub(crate) guises: HashMap<ObjectId, Guise>,
    /// The objects whose removal hooks are running.
    pub(crate) being_removed: Vec<ObjectId>,
    /// The object that each thing has spawned.
    pub(crate) thing_objects: HashMap<ThingId, ObjectId>,
    pub(crate) scripts: Option<Scripts>,

    has_looped: bool,
    is_over_budget: bool,
    /// The level as it was loaded, for starting it again.
    pristine: Level,
    hooks: Option<Rc<dyn Hooks<Self>>>,
    events: Vec<Event>,
    /// When each sound last started, by where it came from.
    sounding: HashMap<(SoundId, Origin), u32>,
    /// The milliseconds of each lump that has been asked about.
    sound_lengths: RefCell<HashMap<String, Option<u32>>>,
}

impl Game {
    /// A game with no level yet. Hooks and definitions can be added before one is started.
    pub fn new(assets: Assets, options: &Options) -> Result<Self, GameError> {
        let definitions = Definitions::stock();
        let skin = options.skin.as_deref().map_or(Ok(0), |name| find_skin(&assets, name))?;
        let player = Player::new(&assets, &definitions, skin, options.auto_brake);
        let mut world = World::default();
        world.random = Random::new(options.seed);
        Ok(Self {
            world,
            definitions,
            weather: Weather::Clear,
            emeralds: 0,
            music: Music::default(),
            assets,
            players: vec![player; options.players.into()],
            specials: Specials::default(),
            quake: Quake::default(),
            motion: Motion::default(),
            next_map: None,
            finished: false,
            waiting_spawn_actions: None,
            overlays: Vec::new(),
            chain: Chain::default(),
            searched: Cell::new(0),
            unlocked: BTreeSet::new(),
            prompt: None,
            sprite_slopes: HashMap::new(),
            guises: HashMap::new(),
            being_removed: Vec::new(),
            thing_objects: HashMap::new(),
            scripts: None,
            has_looped: false,
            is_over_budget: false,
            pristine: Level::default(),
            hooks: None,
            events: Vec::new(),
            sounding: HashMap::new(),
            sound_lengths: RefCell::default(),
        })
    }

    /// Whether an endless loop of states, actions or executors has had to be cut short.
    pub fn has_looped(&self) -> bool {
        self.has_looped
    }

    pub(crate) fn report_loop(&mut self, description: String) {
        self.has_looped = true;
        self.warn(description);
    }

    /// Whether a limit on work has skipped an action, an object's turn or a spawn, so that the
    /// game has not gone as its rules say.
    pub fn is_over_budget(&self) -> bool {
        self.is_over_budget
    }

    pub(crate) fn report_over_budget(&mut self, description: String) {
        self.is_over_budget = true;
        self.warn(description);
    }

    /// Gives each player its skin's colour. Scripts may have defined that since the game began.
    pub(crate) fn apply_skin_colours(&mut self) {
        for player in &mut self.players {
            if let Some(skin) = self.assets.skins().get(usize::from(player.skin)) {
                player.colour = self.definitions.colour(&skin.preferred_colour).unwrap_or_default();
            }
        }
    }

    /// A game that is ready for its first tic on `map`, with the warnings from loading it.
    pub fn start(
        assets: Assets,
        map: MapName,
        options: &Options,
    ) -> Result<(Self, Vec<String>), GameError> {
        let mut game = Self::new(assets, options)?;
        let warnings = game.start_map(map)?;
        Ok((game, warnings))
    }

    /// Sets who listens to the hook points.
    pub fn set_hooks(&mut self, hooks: Rc<dyn Hooks<Self>>) {
        self.hooks = Some(hooks);
    }

    /// Runs one tic with an input for each player in turn. A player without one stands idle.
    pub fn tick(&mut self, inputs: &[Input]) {
        self.events.clear();
        self.searched.set(0);
        self.respawn_players();
        for (index, player) in self.players.iter_mut().enumerate() {
            let idle = Input::facing(player.input.angle);
            player.input = inputs.get(index).copied().unwrap_or(idle);
            player.draw_angle = None;
        }
        self.motion.note(&self.world.level);
        self.music.advance();
        tick::run(self);
    }

    /// What happened in the latest tic, or while the level started.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The files and pictures.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The files and pictures, for looking up a texture.
    pub fn assets_mut(&mut self) -> &mut Assets {
        &mut self.assets
    }

    /// Every player, in the order of their ids.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The players who have an object in the level. The iterator does not borrow the game.
    pub(crate) fn player_ids(&self) -> impl Iterator<Item = PlayerId> + Clone + use<> {
        let present = self.players.iter().take_while(|player| self.world.contains(player.object));
        (0..present.count() as u32).map(PlayerId)
    }

    /// A player's object.
    pub fn body(&self, player: PlayerId) -> &Object {
        &self.world[self[player].object]
    }

    /// A player and its object, to change.
    pub fn parts(&mut self, player: PlayerId) -> (&mut Player, &mut Object) {
        let player = &mut self.players[player.0 as usize];
        let body = &mut self.world[player.object];
        (player, body)
    }

    /// An object's type.
    pub fn type_of(&self, id: ObjectId) -> &ObjectType {
        &self.definitions.types[self[id].kind]
    }

    /// The objects that pass a test, oldest first.
    pub(crate) fn objects_where(&self, test: impl Fn(&Self, ObjectId) -> bool) -> Vec<ObjectId> {
        self.searched.update(|count| count + self.world.object_count());
        let all = self.world.objects().map(|(id, _)| id);
        let mut found = Vec::from_iter(all.filter(|&id| test(self, id)));
        found.sort_unstable();
        found
    }

    pub(crate) fn has_all_emeralds(&self) -> bool {
        self.emeralds & ALL_EMERALDS == ALL_EMERALDS
    }

    pub(crate) fn announce(&mut self, event: Event) {
        self.events.push(event);
    }
}

fn find_skin(assets: &Assets, name: &str) -> Result<usize, GameError> {
    let names = || assets.skins().iter().map(|skin| skin.name.clone());
    names().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        GameError::NoSuchSkin { wanted: name.to_owned(), available: names().collect() }
    })
}

impl Index<ObjectId> for Game {
    type Output = Object;

    #[inline]
    fn index(&self, id: ObjectId) -> &Object {
        &self.world[id]
    }
}

impl IndexMut<ObjectId> for Game {
    #[inline]
    fn index_mut(&mut self, id: ObjectId) -> &mut Object {
        &mut self.world[id]
    }
}

impl Index<PlayerId> for Game {
    type Output = Player;

    #[inline]
    fn index(&self, id: PlayerId) -> &Player {
        &self.players[id.0 as usize]
    }
}

impl IndexMut<PlayerId> for Game {
    #[inline]
    fn index_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.players[id.0 as usize]
    }
}
