//! Items that are drawn to a player, who is their tracer: by an electric shield or a NiGHTS loop.
//!
//! A type's `reaction_time` names its spilled form, and its `pain_chance` its placed one.

use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId, TypeId};

use crate::definitions::types;
use crate::game::Rules;
use crate::{Game, actions, objects, physics};

/// How far a shield reaches, in units.
const SHIELD_RANGE: i32 = 512;

/// How much faster than the player an item follows a loop, in units per tic.
const LOOP_SPEED: i32 = 8;

/// A spilled item blinks for its last tics.
const BLINK_TICS: i32 = 2 * TICS_PER_SECOND as i32;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_AttractChase", |game, id, _| chase_shield(game, id));
}

/// What the players' shields do to an item in this tic.
enum Pull {
    None,
    /// That which was drawing it in is gone.
    Broken,
    Towards(ObjectId),
}

fn chase_shield(game: &mut Game, id: ObjectId) {
    if game[id].health == 0 || game[id].modes.contains(Modes::NIGHTS_PULL) {
        return;
    }
    blink(game, id);
    match find_pull(game, id) {
        Pull::None => release(game, id),
        Pull::Broken => spill(game, id),
        Pull::Towards(_) if is_spilled(game, id) => take_placed_form(game, id),
        Pull::Towards(body) => fly_to(game, id, body),
    }
}

fn spilled_form(game: &Game, id: ObjectId) -> TypeId {
    TypeId(game.type_of(id).reaction_time as u32)
}

fn is_spilled(game: &Game, id: ObjectId) -> bool {
    game[id].kind == spilled_form(game, id)
}

fn blink(game: &mut Game, id: ObjectId) {
    let fuse = game[id].fuse;
    let is_off = fuse != 0 && fuse < BLINK_TICS && game.world.time % 2 == 1 && is_spilled(game, id);
    game[id].modes.set(Modes::HIDDEN, is_off);
}

/// A shield in range takes hold of an item, which then follows it for as long as it is in sight.
fn find_pull(game: &mut Game, id: ObjectId) -> Pull {
    let can_spill = || ![types::NULL, game[id].kind].contains(&spilled_form(game, id));
    if puller(game, id).is_some_and(|player| !game[player].shield.attracts() && can_spill()) {
        return Pull::Broken;
    }
    if let Some(player) = actions::scan_players(game, id, |game, it| attracts(game, it, id)) {
        game[id].tracer = Some(game[player].object);
        objects::bypass_in_chain(game, id);
    }
    let body = puller(game, id).map(|player| game[player].object);
    body.filter(|&body| game[body].health != 0 && game.world.can_see(id, body))
        .map_or(Pull::None, Pull::Towards)
}

fn release(game: &mut Game, id: ObjectId) {
    let item = &mut game[id];
    (item.flags, item.tracer) = (item.flags - ObjectFlags::NO_CLIP, None);
}

/// It passes through walls, but not through floors.
fn fly_to(game: &mut Game, id: ObjectId, body: ObjectId) {
    game[id].flags = (game[id].flags - ObjectFlags::NO_CLIP_HEIGHT) | ObjectFlags::NO_CLIP;
    let lead = Fixed::from_raw(game.type_of(id).speed) * game[id].scale;
    attract(game, id, body, |game, goal| outrun(game, id, body, goal, lead));
}

fn puller(game: &Game, id: ObjectId) -> Option<PlayerId> {
    game[objects::tracer_of(game, id)?].player
}

fn attracts(game: &Game, player: PlayerId, id: ObjectId) -> bool {
    game[player].shield.attracts()
        && !matches!(game[id].kind, types::REDTEAMRING | types::BLUETEAMRING)
        && game.world.get(game[player].object).is_some_and(|body| {
            let offset = game[id].position - body.position;
            body.is_alive()
                && FixedVec2::new(offset.xy().length(), offset.z).length()
                    < body.scaled(SHIELD_RANGE)
        })
}

fn spill(game: &mut Game, id: ObjectId) {
    if let Some(spilled) = objects::spawn(game, spilled_form(game, id), game[id].position) {
        game[spilled].momentum = game[id].momentum;
    }
    objects::remove_object(game, id);
}

fn take_placed_form(game: &mut Game, id: ObjectId) {
    let (kind, state) = (TypeId(game.type_of(id).pain_chance as u32), game.type_of(id).spawn_state);
    (game[id].kind, game[id].flags) = (kind, game.definitions.types[kind].flags);
    objects::set_state(game, id, state);
}

/// With a `move_factor`, that is the item's speed, and it rises.
#[doc(alias = "P_NightsItemChase")]
pub(super) fn follow_loop(game: &mut Game, id: ObjectId) {
    let Some(body) = objects::tracer_of(game, id) else {
        let item = &mut game[id];
        item.modes.remove(Modes::NIGHTS_PULL);
        (item.tracer, item.move_factor) = (None, Fixed::ZERO);
        return;
    };
    attract(game, id, body, |game, goal| match game[id].move_factor {
        Fixed::ZERO => outrun(game, id, body, goal, game[id].scaled(LOOP_SPEED)),
        _ => accelerate(game, id, goal),
    });
}

/// Sends an item at a living player's middle, or puts it there if it would overshoot.
#[doc(alias = "P_Attract")]
fn attract(
    game: &mut Game,
    id: ObjectId,
    body: ObjectId,
    steer: impl FnOnce(&mut Game, FixedVec3),
) {
    if !game[body].is_alive() || game[body].player.is_none() {
        return;
    }
    let goal = objects::middle(game, body);
    let distance = distance(game, id, goal);
    objects::face(game, id, body);
    steer(game, goal);
    if (goal - game[id].position - game[id].momentum).approx_length() > distance {
        game[id].momentum = FixedVec3::ZERO;
        objects::move_to(game, id, goal);
    }
}

fn distance(game: &Game, id: ObjectId, goal: FixedVec3) -> Fixed {
    (goal - game[id].position).approx_length().max(Fixed::EPSILON)
}

fn outrun(game: &mut Game, id: ObjectId, body: ObjectId, goal: FixedVec3, lead: Fixed) {
    let speed = game[body].momentum.xy().approx_length() + lead;
    game[id].momentum = (goal - game[id].position) / distance(game, id, goal) * speed;
}

fn accelerate(game: &mut Game, id: ObjectId, goal: FixedVec3) {
    game[id].move_factor += Fixed::HALF;
    let (speed, offset) = (game[id].move_factor, goal - game[id].position);
    if distance(game, id, goal) < speed {
        game[id].momentum = FixedVec3::ZERO;
        physics::teleport(game, id, goal);
    } else {
        let from_vertical = FixedVec2::new(offset.z, offset.xy().approx_length()).angle();
        let level = FixedVec2::polar(game[id].angle, speed) * from_vertical.sin();
        game[id].momentum = level.extend(speed * from_vertical.cos());
    }
}
