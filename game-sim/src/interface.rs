//! What a program that uses the library can do to a game. Each method hands on to a rule.

use std::rc::Rc;

use engine_core::archive::MapName;
use engine_core::graphics::Assets;
use engine_core::level::{Level, LineId, SectorId};
use engine_core::math::{Angle, FixedVec2, FixedVec3};
use engine_core::render::View;
use engine_core::tick::{Damage, Hooks};
use engine_core::world::{ObjectId, PlayerId, Random, StateId, TypeId};

use crate::definitions::{Definitions, SoundId};
use crate::game::{Event, GameError, Options, ScriptOptions, Tables, Warnings};
use crate::physics::Ledges;
use crate::state::thinkers::planes::Squeeze;
use crate::state::{Destination, GamePhase, GameState, Input, LevelResults, Progress, SavedGame};
use crate::view::Viewpoint;
use crate::{
    Game, audio, behaviours, camera, campaign, objects, physics, progress, script, specials, tic,
    view,
};

impl Game {
    /// A game with no level yet. Hooks and definitions can be added before one is started.
    pub fn new(assets: Assets, options: &Options) -> Result<Self, GameError> {
        let tables = Tables {
            rules: behaviours::rules(),
            set_power: crate::player::set_power,
            touch_sector: |game, player, sector| {
                let place = game.body(player).sector();
                crate::player::apply_sector(
                    game,
                    player,
                    physics::Contact { sector, place, touching: true },
                );
            },
            script_action: script::run_action,
        };
        let mut state = GameState { definitions: Definitions::stock(), ..GameState::default() };
        state.world.random = Random::new(options.seed);
        let mut game = Self::with(assets, tables, state);
        campaign::begin(&mut game, options)?;
        Ok(game)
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

    /// Runs the Lua and SOC of every file, in load order. Call it once, before the first level.
    /// A faulty script is reported to the listener, and the rest still load.
    pub fn load_scripts(&mut self, options: ScriptOptions) -> Warnings {
        campaign::load_scripts(self, options)
    }

    /// Sets who listens to the hook points.
    pub fn set_hooks(&mut self, hooks: Rc<dyn Hooks<Self>>) {
        self.hooks = Some(hooks);
    }

    /// Silences scripts and warnings, or lets them be heard again.
    pub fn set_muted(&mut self, is_muted: bool) {
        self.log.is_muted = is_muted;
    }

    /// Loads a map and starts it, and returns the warnings from loading.
    pub fn start_map(&mut self, map: MapName) -> Result<Vec<String>, GameError> {
        campaign::start_map(self, map)
    }

    /// Starts the map of one of SRB2's demos as that began it, in a new game with its skin. While
    /// the game is given the demo's inputs, it holds the player to the demo's path, and warns of the
    /// first [departure](GameState::demo_departure). Returns the warnings from loading.
    pub fn start_demo(&mut self, demo: crate::Demo) -> Result<Vec<String>, GameError> {
        campaign::start_demo(self, demo)
    }

    /// Starts a level that was loaded with this game's assets. It is then ready for its first tic.
    pub fn start_level(&mut self, level: Level) {
        campaign::start_level(self, level.into());
    }

    /// Spawns a level's things and starts its specials, but adds no player and runs nothing.
    /// [`Game::run_thinkers`] steps it from there.
    pub fn set_up_level(&mut self, level: Level) {
        campaign::set_up_level(self, level.into());
    }

    /// Runs the thinkers and the objects once, without the rest of a tic or the clock.
    pub fn run_thinkers(&mut self) {
        objects::run_waiting_spawn_actions(self);
        tic::run_thinkers(self);
    }

    /// Runs one tic with an input for each player in turn. A player without one stands idle.
    pub fn tick(&mut self, inputs: &[Input]) {
        campaign::tick(self, inputs);
    }

    /// Adds a player with the skin and the brake of `options`, unless all 32 slots are taken.
    /// Call it between tics.
    pub fn join(&mut self, options: &Options) -> Result<Option<PlayerId>, GameError> {
        campaign::join(self, options)
    }

    /// Takes a player out of the game. Call it between tics.
    pub fn leave(&mut self, player: PlayerId) {
        campaign::leave(self, player);
    }

    /// What happened in the latest tic, or while the level started.
    pub fn events(&self) -> &[Event] {
        &self.scratch.events
    }

    /// How a player stands in a NiGHTS level or a special stage. Other levels have no such race.
    pub fn sphere_race(&self, player: PlayerId) -> Option<view::SphereRace> {
        view::sphere_race(self, player)
    }

    /// What the game is showing.
    pub fn phase(&self) -> GamePhase {
        self.campaign.phase
    }

    /// Whether the players have left by an exit. The game then waits for a map to be started.
    pub fn has_exited(&self) -> bool {
        self.campaign.has_exited
    }

    /// The first player's results in each level since the game began.
    pub fn results(&self) -> &[LevelResults] {
        &self.campaign.results
    }

    /// Tics since the level last began, which it does again after a death.
    pub fn level_tics(&self) -> u32 {
        self.campaign.level_tics
    }

    /// The map that follows this one, if the files have it.
    pub fn next_map(&self) -> Option<MapName> {
        campaign::next_map(self)
    }

    /// Where the game goes after this level. Tokens count once its results have begun.
    pub fn destination(&self) -> Destination {
        campaign::destination(self)
    }

    /// The game as [`Options::saved_game`] would take it up: at this map, or at the next once this
    /// one is finished or if it is a special stage.
    pub fn saved_game(&self) -> Option<SavedGame> {
        campaign::saved_game(self)
    }

    /// Replaces what the player has earned, and adds what that has made due. Call it between tics.
    pub fn set_progress(&mut self, earned: Progress) {
        self.progress = earned;
        progress::catch_up(self);
    }

    /// Takes the players out of the game, and starts a map as the title's backdrop.
    pub fn start_title_map(&mut self, map: MapName) -> Result<Vec<String>, GameError> {
        campaign::start_title_map(self, map)
    }

    /// The view of a title map, at a `fraction` of the last tic.
    pub fn title_view(&self, fraction: f64) -> View {
        view::title_view(self, fraction.clamp(0.0, 1.0))
    }

    /// Runs the title map's executors for one of a [`Menu`](crate::pack::Menu)'s tags.
    pub fn run_menu_tag(&mut self, tag: i16) {
        campaign::run_menu_tag(self, tag);
    }

    /// The present level as it was before anything in it moved.
    pub fn level_as_loaded(&self) -> &Level {
        self.world.level_as_loaded()
    }

    /// Whether an endless loop of states, actions or executors has had to be cut short.
    pub fn has_looped(&self) -> bool {
        self.campaign.has_looped
    }

    /// Whether a limit on work has skipped an action, an object's turn or a spawn, so that the
    /// game has not gone as its rules say.
    pub fn is_over_budget(&self) -> bool {
        self.campaign.is_over_budget
    }

    /// Whether a line of the present level has a special that the engine has understood.
    pub fn acts_on(&self, line: LineId) -> bool {
        specials::acts_on(self, line)
    }

    /// The specials of the present level that the engine does not carry out, in words.
    pub fn unsupported_specials(&self) -> Vec<String> {
        specials::unsupported_specials(self)
    }

    /// The fields for things' own lights and shadows that have no effect in this level, in words.
    pub fn faults_in_light_fields(&self) -> Vec<String> {
        view::faults_in_fields(&self.world.level)
    }

    /// The view that [`Stage::present`](crate::Stage::present) gives, without the scene.
    pub fn view(&self, viewpoint: Viewpoint, fraction: f64) -> View {
        view::view_from(self, viewpoint, fraction.clamp(0.0, 1.0))
    }

    /// Spawns an object, and returns it unless the level is full or it has been removed at once.
    pub fn spawn(&mut self, kind: TypeId, position: FixedVec3) -> Option<ObjectId> {
        objects::spawn(self, kind, position)
    }

    /// Spawns an object at an offset from another, at its scale and the same way up.
    pub fn spawn_from(
        &mut self,
        parent: ObjectId,
        offset: FixedVec3,
        kind: TypeId,
    ) -> Option<ObjectId> {
        objects::spawn_from(self, parent, offset, kind)
    }

    /// Removes an object, unless it is a player's or is gone already.
    pub fn remove_object(&mut self, id: ObjectId) {
        objects::remove_object(self, id);
    }

    /// Enters a state and runs its action, and says whether the object is still there.
    pub fn set_state(&mut self, id: ObjectId, state: StateId) -> bool {
        objects::set_state(self, id, state)
    }

    /// Damages an object, and says whether that had any effect.
    pub fn damage(&mut self, id: ObjectId, damage: Damage) -> bool {
        objects::damage_object(self, id, damage)
    }

    /// Kills an object, whatever protects it.
    pub fn kill(&mut self, id: ObjectId, damage: Damage) {
        objects::kill_object(self, id, damage);
    }

    /// Moves an object to a point, if it fits all the way there.
    pub fn try_move(&mut self, id: ObjectId, goal: FixedVec2) -> bool {
        physics::try_move(self, id, goal, Ledges::Cross)
    }

    /// Puts an object at a point whatever is there, and finds its floor and ceiling.
    pub fn teleport(&mut self, id: ObjectId, position: FixedVec3) {
        physics::teleport(self, id, position);
    }

    /// Carries or crushes objects once a plane of a sector has been moved, and says whether
    /// nothing blocks it.
    pub fn refit_sector(&mut self, sector: SectorId) -> bool {
        physics::refit_sector(self, sector, Squeeze::Harmless)
    }

    /// Plays a sound, from an object or from everywhere.
    pub fn play(&mut self, sound: SoundId, origin: Option<ObjectId>) {
        audio::play_sound(self, sound, origin);
    }

    /// Turns a player, and tells the app to turn its input too.
    pub fn turn_player(&mut self, id: PlayerId, angle: Angle) {
        objects::turn_player(self, id, angle);
    }

    /// Whether the keys that turn a player should move it sideways, as they do in 2D and in NiGHTS.
    pub fn turning_strafes(&self, id: PlayerId) -> bool {
        crate::player::turning_strafes(self, id)
    }

    /// Whether the keys that move a player sideways should turn it, as they may while its view is centred.
    pub fn strafing_turns(&self, id: PlayerId) -> bool {
        crate::camera::strafing_turns(self, id)
    }

    /// The pack's `Menu` block for one of SRB2's menus, by its name without `MN_`.
    pub fn menu_block(&self, name: &str) -> Option<&crate::pack::Menu> {
        self.pack().menus.get(&(self.definitions.constant(&format!("MN_{name}"))? as u8))
    }

    /// Makes a diagonal of keys no stronger than one key, where SRB2 does. [`Game::tick`] does not.
    pub fn limit_diagonal(&self, id: PlayerId, input: Input) -> Input {
        crate::player::limit_diagonal(self, id, input)
    }

    /// Puts a player's camera behind it at once.
    pub fn reset_camera(&mut self, id: PlayerId) {
        camera::reset_camera(self, id);
    }

    /// Gives a player rings, or takes them, with any extra life that they earn.
    pub fn give_rings(&mut self, id: PlayerId, count: i32) {
        progress::give_rings(self, id, count);
    }

    /// Gives a player points, with any extra life that they earn.
    pub fn give_score(&mut self, id: PlayerId, points: i32) {
        progress::give_score(self, id, points);
    }
}
