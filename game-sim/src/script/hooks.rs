//! Passes the engine's hook points on to the functions that scripts have added.

use std::cell::RefMut;
use std::collections::HashMap;
use std::rc::Rc;

use engine_core::level::{LineId, SectorId, ThingId};
use engine_core::math::Fixed;
use engine_core::table::Id;
use engine_core::tick::{Blow, Hooks};
use engine_core::world::{ObjectId, PlayerId, TypeId};
use mlua::{Result, Value};
use strum::EnumCount;

use super::api::mobj::{MOBJ, SPRITE_SLOPE};
use super::context::{Context, fail};
use super::convert::{IntoResults, is_true, map_number};
use super::handles::Key;
use super::hook_names::Hook;
use super::runtime::{Callback, Runtime, root_cause};
use crate::Game;

const MOST_ADDON_HOOKS: usize = 10_000;

type Callbacks = Vec<Rc<Callback>>;

#[derive(Default)]
struct HookList {
    for_all: Callbacks,
    by_type: Vec<Callbacks>,
}

/// Scripts add to it only while files load, when no hook but `AddonLoaded` runs.
pub(super) struct HookTable {
    lists: [HookList; Hook::COUNT],
    /// The `LinedefExecute` hooks, by their names in upper case.
    pub executors: HashMap<String, Callbacks>,
    /// The `HUD` hooks, by the name of their screen.
    pub screens: HashMap<String, Callbacks>,
}

impl Default for HookTable {
    fn default() -> Self {
        let lists = std::array::from_fn(|_| HookList::default());
        Self { lists, executors: HashMap::new(), screens: HashMap::new() }
    }
}

impl HookTable {
    pub fn add(&mut self, hook: Hook, kind: Option<TypeId>, callback: Rc<Callback>) {
        let list = &mut self.lists[hook as usize];
        let Some(kind) = kind else { return list.for_all.push(callback) };
        list.by_type.resize_with(list.by_type.len().max(kind.index() + 1), Vec::new);
        list.by_type[kind.index()].push(callback);
    }

    #[inline]
    fn callbacks(&self, hook: Hook, kind: Option<TypeId>) -> [&[Rc<Callback>]; 2] {
        let list = &self.lists[hook as usize];
        let typed = kind.and_then(|kind| list.by_type.get(kind.index()));
        [&list.for_all, typed.map_or(&[], Vec::as_slice)]
    }
}

/// What the functions of one hook have answered.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    /// Whether any result was true.
    pub any: bool,
    /// The last result that was not nil.
    pub last: Option<bool>,
    /// The last result that was a number.
    pub number: Option<i32>,
}

impl Runtime {
    /// The table of hooks, to add to.
    pub fn hook_table(&self) -> Result<RefMut<'_, HookTable>> {
        self.hooks.try_borrow_mut().or_else(|_| fail("a hook cannot add hooks"))
    }

    /// Runs hooks that depend on the machine and not on the simulation, and so must not change it.
    pub fn watching<R>(&self, run: impl FnOnce() -> R) -> R {
        let before = self.is_watching.replace(true);
        let result = run();
        self.is_watching.set(before);
        result
    }

    /// Calls the functions of a hook, with those for the type of `object`. It costs a few loads
    /// when there are none.
    #[inline]
    pub fn fire(
        &self,
        game: &mut Game,
        hook: Hook,
        object: Option<ObjectId>,
        arguments: impl IntoResults,
    ) -> Verdict {
        let (table, kind) = (self.hooks.borrow(), object.map(|id| game[id].kind));
        match table.callbacks(hook, kind) {
            [[], []] => Verdict::default(),
            callbacks => self.call_all(game, hook, kind, callbacks, arguments),
        }
    }

    /// Calls the `AddonLoaded` hooks. They may add hooks, and more of their own kind run too.
    pub fn fire_addon_loaded(&self, game: &mut Game) {
        let hook = Hook::AddonLoaded;
        for index in 0..MOST_ADDON_HOOKS {
            let next = self.hooks.borrow().lists[hook as usize].for_all.get(index).cloned();
            let Some(callback) = next else { return };
            self.call_all(game, hook, None, [&[callback], &[]], ());
        }
        game.report_loop("AddonLoaded hooks add each other without end".to_owned());
    }

    /// Calls the `HUD` hooks of one screen.
    pub fn fire_hud(&self, game: &mut Game, screen: &str, arguments: impl IntoResults) {
        if let Some(callbacks) = self.hooks.borrow().screens.get(screen) {
            self.call_all(game, Hook::Hud, None, [callbacks, &[]], arguments);
        }
    }

    fn call_all(
        &self,
        game: &mut Game,
        hook: Hook,
        kind: Option<TypeId>,
        callbacks: [&[Rc<Callback>]; 2],
        arguments: impl IntoResults,
    ) -> Verdict {
        let mut verdict = Verdict::default();
        let arguments = match arguments.into_results(&Context { game, runtime: self }) {
            Ok(arguments) => arguments,
            Err(error) => {
                self.warn_once(format!("hooks cannot be called: {}", root_cause(&error)));
                return verdict;
            }
        };
        for callback in callbacks.into_iter().flatten() {
            let is_traced = self.trace_call(game, hook, kind, callback, &arguments);
            let result = self.call(game, callback, &arguments);
            if is_traced {
                self.trace_result(game, &result);
            }
            if result != Value::Nil {
                verdict = Verdict {
                    any: verdict.any || is_true(&result),
                    last: Some(is_true(&result)),
                    number: result.as_i32().or(verdict.number),
                };
            }
        }
        verdict
    }

    fn fire_for(&self, game: &mut Game, hook: Hook, object: ObjectId) -> bool {
        self.fire(game, hook, Some(object), object).any
    }

    fn fire_blow(&self, game: &mut Game, hook: Hook, victim: ObjectId, blow: Blow) -> Verdict {
        let arguments = (victim, blow.inflictor, blow.source, blow.amount, blow.harm.0);
        self.fire(game, hook, Some(victim), arguments)
    }
}

impl Hooks<Game> for Runtime {
    fn map_change(&self, game: &mut Game, map: &str) {
        self.fire(game, Hook::MapChange, None, map_number(map));
        self.drop_level_handles();
        self.is_between_levels.set(false);
        self.jingles.borrow_mut().clear();
        self.levels.set(self.levels.get() + 1);
    }

    fn map_load(&self, game: &mut Game) {
        self.fire(game, Hook::MapLoad, None, map_number(&game.world.level.name));
    }

    fn spawn(&self, game: &mut Game, object: ObjectId) -> bool {
        self.fire_for(game, Hook::MobjSpawn, object)
    }

    fn thing_spawn(&self, game: &mut Game, object: ObjectId, thing: ThingId) -> bool {
        self.fire(game, Hook::MapThingSpawn, Some(object), (object, thing)).any
    }

    fn player_spawn(&self, game: &mut Game, player: PlayerId) {
        self.fire(game, Hook::PlayerSpawn, None, player);
    }

    fn pre_think_frame(&self, game: &mut Game) {
        self.fire(game, Hook::PreThinkFrame, None, ());
    }

    fn spin_special(&self, game: &mut Game, player: PlayerId) -> bool {
        self.fire(game, Hook::SpinSpecial, None, player).any
    }

    fn jump_spin_special(&self, game: &mut Game, player: PlayerId) -> bool {
        self.fire(game, Hook::JumpSpinSpecial, None, player).any
    }

    fn jump_special(&self, game: &mut Game, player: PlayerId) -> bool {
        self.fire(game, Hook::JumpSpecial, None, player).any
    }

    fn ability_special(&self, game: &mut Game, player: PlayerId) -> bool {
        self.fire(game, Hook::AbilitySpecial, None, player).any
    }

    fn shield_special(&self, game: &mut Game, player: PlayerId) -> bool {
        self.fire(game, Hook::ShieldSpecial, None, player).any
    }

    fn shield_spawn(&self, game: &mut Game, player: PlayerId) -> bool {
        self.fire(game, Hook::ShieldSpawn, None, player).any
    }

    fn can_damage(&self, game: &mut Game, player: PlayerId, object: ObjectId) -> Option<bool> {
        self.fire(game, Hook::PlayerCanDamage, None, (player, object)).last
    }

    fn player_height(&self, game: &mut Game, player: PlayerId) -> Option<Fixed> {
        let height = self.fire(game, Hook::PlayerHeight, None, player).number;
        height.filter(|&height| height >= 0).map(Fixed::from_raw)
    }

    fn can_enter_spin_gaps(&self, game: &mut Game, player: PlayerId) -> Option<bool> {
        self.fire(game, Hook::PlayerCanEnterSpinGaps, None, player).last
    }

    fn music_change(&self, game: &mut Game, name: &str, loops: bool) -> bool {
        let arguments = (game.music.name.clone(), name, 0, loops);
        self.fire(game, Hook::MusicChange, None, arguments).any
    }

    fn player_think(&self, game: &mut Game, player: PlayerId) {
        self.fire(game, Hook::PlayerThink, None, player);
    }

    fn thinker(&self, game: &mut Game, object: ObjectId) -> bool {
        self.fire_for(game, Hook::MobjThinker, object)
    }

    fn boss_thinker(&self, game: &mut Game, object: ObjectId) -> bool {
        self.fire_for(game, Hook::BossThinker, object)
    }

    fn boss_death(&self, game: &mut Game, object: ObjectId) -> bool {
        self.fire_for(game, Hook::BossDeath, object)
    }

    fn fuse(&self, game: &mut Game, object: ObjectId) -> bool {
        self.fire_for(game, Hook::MobjFuse, object)
    }

    fn collide(&self, game: &mut Game, object: ObjectId, mover: ObjectId) -> Option<bool> {
        self.fire(game, Hook::MobjCollide, Some(object), (object, mover)).last
    }

    fn move_collide(&self, game: &mut Game, mover: ObjectId, object: ObjectId) -> Option<bool> {
        self.fire(game, Hook::MobjMoveCollide, Some(mover), (mover, object)).last
    }

    fn line_collide(&self, game: &mut Game, mover: ObjectId, line: LineId) -> Option<bool> {
        self.fire(game, Hook::MobjLineCollide, Some(mover), (mover, line)).last
    }

    fn move_blocked(
        &self,
        game: &mut Game,
        mover: ObjectId,
        obstacle: Option<ObjectId>,
        line: Option<LineId>,
    ) -> bool {
        self.fire(game, Hook::MobjMoveBlocked, Some(mover), (mover, obstacle, line)).any
    }

    fn touch_special(&self, game: &mut Game, special: ObjectId, toucher: ObjectId) -> bool {
        self.fire(game, Hook::TouchSpecial, Some(special), (special, toucher)).any
    }

    fn should_damage(&self, game: &mut Game, victim: ObjectId, blow: Blow) -> Option<bool> {
        self.fire_blow(game, Hook::ShouldDamage, victim, blow).last
    }

    fn damage(&self, game: &mut Game, victim: ObjectId, blow: Blow) -> bool {
        self.fire_blow(game, Hook::MobjDamage, victim, blow).any
    }

    fn death(&self, game: &mut Game, victim: ObjectId, blow: Blow) -> bool {
        let arguments = (victim, blow.inflictor, blow.source, blow.harm.0);
        self.fire(game, Hook::MobjDeath, Some(victim), arguments).any
    }

    fn removed(&self, game: &mut Game, object: ObjectId) {
        self.fire_for(game, Hook::MobjRemoved, object);
        self.drop_handle(&MOBJ, Key::Object(object));
        game.guises.remove(&object);
        if game.sprite_slopes.remove(&object).is_some() {
            self.drop_handle(&SPRITE_SLOPE, Key::Object(object));
        }
    }

    fn line_execute(
        &self,
        game: &mut Game,
        line: LineId,
        object: Option<ObjectId>,
        sector: Option<SectorId>,
    ) {
        let name = game.world.level.lines[line].special.strings[0].as_deref().unwrap_or_default();
        let (name, table) = (name.to_ascii_uppercase(), self.hooks.borrow());
        let Some(callbacks) = table.executors.get(&name) else {
            return self
                .warn_once(format!("line {line} calls '{name}', which no script has added"));
        };
        self.call_all(game, Hook::LinedefExecute, None, [callbacks, &[]], (line, object, sector));
    }

    fn follow(&self, game: &mut Game, player: PlayerId, follower: ObjectId) -> bool {
        self.fire(game, Hook::FollowMobj, Some(follower), (player, follower)).any
    }

    fn think_frame(&self, game: &mut Game) {
        self.fire(game, Hook::ThinkFrame, None, ());
    }

    fn post_think_frame(&self, game: &mut Game) {
        self.fire(game, Hook::PostThinkFrame, None, ());
    }
}
