//! Passes the engine's hook points on to the functions that scripts have added.

use engine_core::level::{LineId, SectorId, ThingId};
use engine_core::math::Fixed;
use engine_core::tick::{Damage, Hooks, MusicRequest};
use engine_core::world::{ObjectId, PlayerId, TypeId};

use super::api::{ClassId, Command};
use super::convert::{IntoResults, map_number};
use super::handles::{Keyed, handle};
use super::{bot_keys, calls, music_hooks, watch};
use crate::Game;
use crate::content::hooks::Hook;
use crate::definitions::CallbackId;
use crate::lua::{Handle, Value};

const MAX_ADDON_HOOKS: usize = 10_000;

/// The listener that a game with Lua has.
pub(super) struct ScriptHooks;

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

/// Calls the functions of a hook, with those for the type of `object`. It costs a few loads when
/// there are none.
#[inline]
pub(super) fn fire(
    game: &mut Game,
    hook: Hook,
    object: Option<ObjectId>,
    arguments: impl IntoResults,
) -> Verdict {
    let kind = object.map(|id| game[id].kind);
    if let [[], []] = game.scripts.hooks.callbacks(hook, kind) {
        return Verdict::default();
    }
    let (table, arguments) = (game.scripts.hooks.clone(), arguments.into_results(game));
    call_all(game, hook, kind, table.callbacks(hook, kind), &arguments)
}

/// Calls the `AddonLoaded` hooks. They may add hooks, and more of their own kind run too.
pub(super) fn fire_addon_loaded(game: &mut Game) {
    let hook = Hook::AddonLoaded;
    for index in 0..MAX_ADDON_HOOKS {
        let [for_all, _] = game.scripts.hooks.callbacks(hook, None);
        let Some(&callback) = for_all.get(index) else { return };
        call_all(game, hook, None, [&[callback], &[]], &[]);
    }
    game.report_loop("AddonLoaded hooks add each other without end".to_owned());
}

/// Calls the `HUD` hooks of one screen.
pub(super) fn fire_hud(game: &mut Game, screen: &str, arguments: impl IntoResults) -> bool {
    game.scripts.hooks.clone().screens.get(screen).is_some_and(|callbacks| {
        let arguments = arguments.into_results(game);
        call_all(game, Hook::Hud, None, [callbacks, &[]], &arguments).any
    })
}

fn call_all(
    game: &mut Game,
    hook: Hook,
    kind: Option<TypeId>,
    callbacks: [&[CallbackId]; 2],
    arguments: &[Value],
) -> Verdict {
    let (mut verdict, held) = (Verdict::default(), game.scratch.calls.held.len());
    game.scratch.calls.held.extend(arguments.iter().filter(|it| it.as_handle().is_none()));
    for &callback in callbacks.into_iter().flatten() {
        let is_traced = watch::trace_call(game, hook, kind, callback, arguments);
        let result = calls::call(game, callback, arguments);
        if is_traced {
            watch::trace_result(game, result);
        }
        if !result.is_nil() {
            verdict = Verdict {
                any: verdict.any || result.is_true(),
                last: Some(result.is_true()),
                number: result.as_number().or(verdict.number),
            };
        }
    }
    game.scratch.calls.held.truncate(held);
    verdict
}

#[inline]
fn fire_for(game: &mut Game, hook: Hook, object: ObjectId) -> bool {
    fire(game, hook, Some(object), object).any
}

fn fire_damage(game: &mut Game, hook: Hook, victim: ObjectId, damage: Damage) -> Verdict {
    fire(
        game,
        hook,
        Some(victim),
        (victim, damage.inflictor, damage.source, damage.amount, damage.kind.0),
    )
}

fn forget_added_fields(game: &mut Game, class: ClassId, id: impl Keyed) {
    let handle = handle(game, class, id.key());
    game.scripts.added_fields.remove(&handle);
}

impl Hooks<Game> for ScriptHooks {
    fn map_change(&self, game: &mut Game, map: &str) {
        if !std::mem::replace(&mut game.scripts.has_players, true) {
            for player in (0..game.players.len() as u32).map(PlayerId) {
                if game[player].is_in_game {
                    self.player_join(game, player);
                }
            }
        }
        fire(game, Hook::MapChange, None, map_number(map));
        let is_of_object = |handle: &Handle| handle.class == ClassId::Mobj as u8;
        game.scripts.added_fields.retain(|handle, _| !is_of_object(handle));
        game.scripts.levels += 1;
    }

    fn player_join(&self, game: &mut Game, player: PlayerId) {
        // Those who are there before the first level are announced as it starts.
        if game.scripts.has_players {
            fire(game, Hook::PlayerJoin, None, player.0);
        }
    }

    fn player_quit(&self, game: &mut Game, player: PlayerId) {
        // SRB2's reason for a player who has chosen to go.
        const LEFT: i32 = 6;
        fire(game, Hook::PlayerQuit, None, (player, LEFT));
        forget_added_fields(game, ClassId::Player, player);
    }

    fn intermission_think(&self, game: &mut Game) {
        let has_failed = game.specials.stage_failed;
        fire(game, Hook::IntermissionThinker, None, has_failed);
    }

    fn map_load(&self, game: &mut Game) {
        let map = map_number(&game.world.level.name);
        fire(game, Hook::MapLoad, None, map);
    }

    fn spawn(&self, game: &mut Game, object: ObjectId) -> bool {
        fire_for(game, Hook::MobjSpawn, object)
    }

    fn thing_spawn(&self, game: &mut Game, object: ObjectId, thing: ThingId) -> bool {
        fire(game, Hook::MapThingSpawn, Some(object), (object, thing)).any
    }

    fn player_spawn(&self, game: &mut Game, player: PlayerId) {
        fire(game, Hook::PlayerSpawn, None, player);
    }

    fn bot_input(&self, game: &mut Game, player: PlayerId) -> bool {
        fire(game, Hook::BotTiccmd, None, (player, Command(player))).any
    }

    fn bot_ai(&self, game: &mut Game, leader: ObjectId, bot: ObjectId) -> Option<u8> {
        bot_keys::ask(game, leader, bot)
    }

    fn bot_respawn(&self, game: &mut Game, leader: ObjectId, bot: ObjectId) -> Option<bool> {
        fire(game, Hook::BotRespawn, None, (leader, bot)).last
    }

    fn pre_think_frame(&self, game: &mut Game) {
        fire(game, Hook::PreThinkFrame, None, ());
    }

    fn spin_special(&self, game: &mut Game, player: PlayerId) -> bool {
        fire(game, Hook::SpinSpecial, None, player).any
    }

    fn jump_spin_special(&self, game: &mut Game, player: PlayerId) -> bool {
        fire(game, Hook::JumpSpinSpecial, None, player).any
    }

    fn jump_special(&self, game: &mut Game, player: PlayerId) -> bool {
        fire(game, Hook::JumpSpecial, None, player).any
    }

    fn ability_special(&self, game: &mut Game, player: PlayerId) -> bool {
        fire(game, Hook::AbilitySpecial, None, player).any
    }

    fn shield_special(&self, game: &mut Game, player: PlayerId) -> bool {
        fire(game, Hook::ShieldSpecial, None, player).any
    }

    fn shield_spawn(&self, game: &mut Game, player: PlayerId) -> bool {
        fire(game, Hook::ShieldSpawn, None, player).any
    }

    fn can_damage(&self, game: &mut Game, player: PlayerId, object: ObjectId) -> Option<bool> {
        fire(game, Hook::PlayerCanDamage, None, (player, object)).last
    }

    fn player_height(&self, game: &mut Game, player: PlayerId) -> Option<Fixed> {
        let height = fire(game, Hook::PlayerHeight, None, player).number;
        height.filter(|&height| height >= 0).map(Fixed::from_raw)
    }

    fn can_enter_spin_gaps(&self, game: &mut Game, player: PlayerId) -> Option<bool> {
        fire(game, Hook::PlayerCanEnterSpinGaps, None, player).last
    }

    fn music_request(&self, game: &mut Game, request: &mut MusicRequest) -> bool {
        music_hooks::edit_request(game, request)
    }

    fn should_jingle_continue(&self, game: &mut Game, player: PlayerId, name: &str) -> bool {
        music_hooks::wants_jingle(game, player, name)
    }

    fn player_think(&self, game: &mut Game, player: PlayerId) {
        fire(game, Hook::PlayerThink, None, player);
    }

    fn thinker(&self, game: &mut Game, object: ObjectId) -> bool {
        fire_for(game, Hook::MobjThinker, object)
    }

    fn boss_thinker(&self, game: &mut Game, object: ObjectId) -> bool {
        fire_for(game, Hook::BossThinker, object)
    }

    fn boss_death(&self, game: &mut Game, object: ObjectId) -> bool {
        fire_for(game, Hook::BossDeath, object)
    }

    fn fuse(&self, game: &mut Game, object: ObjectId) -> bool {
        fire_for(game, Hook::MobjFuse, object)
    }

    fn hears_collisions(&self, game: &Game) -> bool {
        game.scripts.hooks.has(Hook::MobjCollide) || game.scripts.hooks.has(Hook::MobjMoveCollide)
    }

    fn collide(&self, game: &mut Game, object: ObjectId, mover: ObjectId) -> Option<bool> {
        fire(game, Hook::MobjCollide, Some(object), (object, mover)).last
    }

    fn move_collide(&self, game: &mut Game, mover: ObjectId, object: ObjectId) -> Option<bool> {
        fire(game, Hook::MobjMoveCollide, Some(mover), (mover, object)).last
    }

    fn line_collide(&self, game: &mut Game, mover: ObjectId, line: LineId) -> Option<bool> {
        fire(game, Hook::MobjLineCollide, Some(mover), (mover, line)).last
    }

    fn move_blocked(
        &self,
        game: &mut Game,
        mover: ObjectId,
        obstacle: Option<ObjectId>,
        line: Option<LineId>,
    ) -> bool {
        fire(game, Hook::MobjMoveBlocked, Some(mover), (mover, obstacle, line)).any
    }

    fn touch_special(&self, game: &mut Game, special: ObjectId, toucher: ObjectId) -> bool {
        fire(game, Hook::TouchSpecial, Some(special), (special, toucher)).any
    }

    fn should_damage(&self, game: &mut Game, victim: ObjectId, damage: Damage) -> Option<bool> {
        fire_damage(game, Hook::ShouldDamage, victim, damage).last
    }

    fn damage(&self, game: &mut Game, victim: ObjectId, damage: Damage) -> bool {
        fire_damage(game, Hook::MobjDamage, victim, damage).any
    }

    fn death(&self, game: &mut Game, victim: ObjectId, damage: Damage) -> bool {
        let arguments = (victim, damage.inflictor, damage.source, damage.kind.0);
        fire(game, Hook::MobjDeath, Some(victim), arguments).any
    }

    fn removed(&self, game: &mut Game, object: ObjectId) {
        fire_for(game, Hook::MobjRemoved, object);
        forget_added_fields(game, ClassId::Mobj, object);
        game.overrides.remove(&object);
    }

    fn line_execute(
        &self,
        game: &mut Game,
        line: LineId,
        object: Option<ObjectId>,
        sector: Option<SectorId>,
    ) {
        let name = game.world.level.lines[line].special.strings[0].as_deref().unwrap_or_default();
        let (name, table) = (name.to_ascii_uppercase(), game.scripts.hooks.clone());
        let Some(callbacks) = table.executors.get(&name) else {
            return game.warn(format!("line {line} calls '{name}', which no script has added"));
        };
        let arguments = (line, object, sector).into_results(game);
        call_all(game, Hook::LinedefExecute, None, [callbacks, &[]], &arguments);
    }

    fn follow(&self, game: &mut Game, player: PlayerId, follower: ObjectId) -> bool {
        fire(game, Hook::FollowMobj, Some(follower), (player, follower)).any
    }

    fn think_frame(&self, game: &mut Game) {
        fire(game, Hook::ThinkFrame, None, ());
    }

    fn post_think_frame(&self, game: &mut Game) {
        fire(game, Hook::PostThinkFrame, None, ());
    }
}
