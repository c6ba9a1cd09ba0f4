//! The one context that every rule is given: content, state and scratch.

mod behaviour;
mod events;
mod log;
mod movement;
mod options;
mod pack;
mod replacements;
mod rides;
mod rules;
mod scratch;
mod snapshot;
mod tables;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::{ControlFlow, Deref, DerefMut, Index, IndexMut};
use std::rc::Rc;
use std::sync::Weak;

use engine_core::archive::MapName;
use engine_core::graphics::Assets;
use engine_core::level::{Level, LevelType};
use engine_core::tick::Hooks;
use engine_core::world::{Object, ObjectId, PlayerId, TypeId, World};

use self::scratch::Scratch;
use self::tables::ParsedSpecials;
use crate::content::sound_format::SoundFacts;
use crate::content::support;
use crate::definitions::{Action, ObjectType};
use crate::state::{GameState, Player};

pub(crate) use self::behaviour::Behaviour;
pub(crate) use self::log::Log;
pub(crate) use self::movement::{CollisionFn, CollisionResult, Movement};
pub(crate) use self::rides::Ride;
pub(crate) use self::rules::Rules;
pub(crate) use self::scratch::{Calls, Chain, Drawing, DrawnScreen};
pub(crate) use self::tables::{Special, Tables};

pub use self::events::{Event, Origin, Request};
pub use self::log::{Message, ScriptOptions, StoredFile, TraceFilter, Warnings};
pub use self::options::{GameError, Options};
pub use self::snapshot::Snapshot;

/// The rules of a single-player game, as SRB2's `GTR_` bits.
pub(crate) const SINGLE_PLAYER_RULES: u32 = 0xB000_0F09;

/// The bits of all seven emeralds.
pub(crate) const ALL_EMERALDS: u8 = 0x7F;

/// How many players there is room for.
pub(crate) const PLAYER_SLOTS: usize = 32;

/// A game in progress.
///
/// It dereferences to its [state](GameState). It can be indexed by [`ObjectId`], as its world can,
/// and by [`PlayerId`].
pub struct Game {
    pub(crate) content: Content,
    pub(crate) state: GameState,
    pub(crate) scratch: Scratch,
    pub(crate) log: Log,
    pub(crate) hooks: Option<Rc<dyn Hooks<Self>>>,
}

/// What has been loaded, and what has been worked out from that or from the state.
pub(crate) struct Content {
    pub assets: Assets,
    pub tables: Tables,
    /// It follows from the level's lines. A snapshot keeps it only to save parsing them again.
    pub specials: ParsedSpecials,
    /// Each map that has been loaded, by the assets' identity, with its warnings. It stays while a
    /// snapshot needs it.
    pub levels: HashMap<(u64, MapName), (Weak<Level>, Vec<String>)>,
    /// Each sound and piece of music that has been asked about, by its lump's name.
    pub sound_facts: RefCell<HashMap<String, SoundFacts>>,
}

impl Game {
    pub(crate) fn with(assets: Assets, tables: Tables, state: GameState) -> Self {
        let (specials, levels, sound_facts) = Default::default();
        Self {
            content: Content { assets, tables, specials, levels, sound_facts },
            state,
            scratch: Scratch::default(),
            log: Log::new(ScriptOptions::new(|_| {})),
            hooks: None,
        }
    }

    /// The files and pictures.
    pub fn assets(&self) -> &Assets {
        &self.content.assets
    }

    /// The files and pictures, for looking up a texture.
    pub fn assets_mut(&mut self) -> &mut Assets {
        &mut self.content.assets
    }

    /// Every slot that a player has had, in the order of their ids.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub(crate) fn players_in_game(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.is_in_game)
    }

    /// The players who have an object in the level. The iterator does not borrow the game.
    pub(crate) fn player_ids(&self) -> impl Iterator<Item = PlayerId> + Clone + use<> {
        let has_object = |player: &Player| u32::from(self.world.contains(player.object));
        let present = self.players.iter().rfold(0, |bits, player| bits << 1 | has_object(player));
        (0..self.players.len() as u32).filter(move |slot| present >> slot & 1 == 1).map(PlayerId)
    }

    /// A player's object.
    pub fn body(&self, player: PlayerId) -> &Object {
        &self.world[self[player].object]
    }

    /// A player and its object, to change.
    pub fn parts(&mut self, player: PlayerId) -> (&mut Player, &mut Object) {
        let player = &mut self.state.players[player.0 as usize];
        let body = &mut self.state.world[player.object];
        (player, body)
    }

    /// An object's type.
    #[inline]
    pub fn type_of(&self, id: ObjectId) -> &ObjectType {
        &self.definitions.types[self[id].kind]
    }

    /// The objects that pass a test, oldest first.
    pub(crate) fn objects_where(&self, test: impl Fn(&Self, ObjectId) -> bool) -> Vec<ObjectId> {
        self.scratch.searched.update(|count| count + self.world.object_count());
        let all = self.world.objects().map(|(id, _)| id);
        let mut found = Vec::from_iter(all.filter(|&id| test(self, id)));
        found.sort_unstable();
        found
    }

    /// Breaks if an object has been removed, so that `?` ends a turn.
    #[inline]
    pub(crate) fn remains(&self, id: ObjectId) -> ControlFlow<()> {
        if self.world.contains(id) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Whether the level is of any of these types.
    #[inline]
    pub(crate) fn level_is(&self, kinds: LevelType) -> bool {
        self.world.level.header.kind.intersects(kinds)
    }

    #[doc(alias = "G_GametypeUsesLives")]
    pub(crate) fn uses_lives(&self) -> bool {
        !self.is_special_stage() && !self.level_is(LevelType::NIGHTS) && !self.is_record_attack()
    }

    /// How many skins the rules and scripts see. The built-in ones are left out if the files have their own, unless
    /// a player wears one.
    pub(crate) fn skin_count(&self) -> usize {
        let fallbacks = self.assets().files().iter().filter(|file| file.is_fallback());
        let built_in: usize = fallbacks.map(|file| file.named("S_SKIN").count()).sum();
        let all = self.assets().skins().len();
        let own = all.saturating_sub(built_in);
        if self.players().iter().all(|player| usize::from(player.skin) < own) { own } else { all }
    }

    #[doc(alias = "gamemap")]
    pub(crate) fn map_number(&self) -> Option<u16> {
        self.world.level.name.parse().map(MapName::number).ok()
    }

    pub(crate) fn has_all_emeralds(&self) -> bool {
        self.emeralds & ALL_EMERALDS == ALL_EMERALDS
    }

    #[inline]
    pub(crate) fn behaviour(&self, id: ObjectId) -> &'static Behaviour {
        let object = &self[id];
        if object.player.is_some() {
            self.content.tables.rules.player
        } else {
            self.behaviour_of(object.kind)
        }
    }

    #[inline]
    pub(crate) fn behaviour_of(&self, kind: TypeId) -> &'static Behaviour {
        self.content.tables.rules.behaviour_of(kind)
    }

    pub(crate) fn run_action(&mut self, action: Action, id: ObjectId, args: [i32; 2]) {
        let tables = &self.content.tables;
        match action {
            Action::BuiltIn(place) => tables.rules.action_at(place)(self, id, args),
            Action::Script(callback) => (tables.script_action)(self, callback, id, args),
        }
    }

    #[inline]
    pub(crate) fn has_hooks(&self) -> bool {
        self.hooks.is_some()
    }

    /// Calls a hook point, handing it the whole game. With no listener the result is the default.
    #[inline]
    pub(crate) fn hook<R: Default>(
        &mut self,
        call: impl FnOnce(&dyn Hooks<Self>, &mut Self) -> R,
    ) -> R {
        self.hooks.clone().map_or_else(R::default, |hooks| call(&*hooks, self))
    }

    pub(crate) fn announce(&mut self, event: Event) {
        self.scratch.events.push(event);
    }

    /// Queues console commands, to run between tics.
    pub(crate) fn queue_commands(&mut self, text: &str) {
        if let Err(refusal) = self.scripts.console.queue(text) {
            self.warn(refusal);
        }
    }

    /// Gives a warning to whoever listens to the scripts, unless it has been given before.
    pub(crate) fn warn(&self, warning: String) {
        self.log.warn(&warning);
    }

    /// Warns that something of SRB2's is missing.
    pub(crate) fn report_gap(&self, name: &str) {
        self.warn(support::gap(name));
    }

    pub(crate) fn report_loop(&mut self, description: String) {
        self.campaign.has_looped = true;
        self.warn(description);
    }

    pub(crate) fn report_over_budget(&mut self, description: String) {
        self.campaign.is_over_budget = true;
        self.warn(description);
    }

    /// How many pieces `whole` gets, of those that it asks for.
    pub(crate) fn limit_pieces(&mut self, whole: &str, wanted: i32, most: i32) -> i32 {
        if wanted > most {
            self.report_over_budget(format!("{whole} gets only {most} of its {wanted} pieces"));
        }
        wanted.min(most)
    }
}

impl Deref for Game {
    type Target = GameState;

    #[inline]
    fn deref(&self) -> &GameState {
        &self.state
    }
}

impl DerefMut for Game {
    #[inline]
    fn deref_mut(&mut self) -> &mut GameState {
        &mut self.state
    }
}

impl AsMut<World> for Game {
    #[inline]
    fn as_mut(&mut self) -> &mut World {
        &mut self.state.world
    }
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
