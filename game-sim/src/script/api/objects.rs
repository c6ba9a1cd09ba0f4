//! Functions on objects.

use engine_core::tick::{Damage, DamageType};
use engine_core::world::{self};

use super::mobj::{KnownState, MaybeObject, SMALLEST_SCALE, SlopeOf, SpawnType, slope};
use super::prelude::*;
use crate::definitions::damage_types;
use crate::objects::Height;
use crate::{actions, combat, objects, physics, player};

pub(super) const QUERIES: &[Binding] = functions! { |game| Reads;
    P_IsObjectOnGround(mobj: ObjectId) => game[mobj].is_grounded();
    P_IsObjectInGoop(mobj: ObjectId) => game[mobj].is_in_goo();
    P_MobjFlip(mobj: ObjectId) => if game[mobj].is_flipped() { -1 } else { 1 };
    P_CheckSight(viewer: ObjectId, target: ObjectId) => game.world.can_see(viewer, target);
    P_CheckDeathPitCollide(mobj: ObjectId) => physics::is_in_death_pit(game, mobj);
    P_InSpaceSector(mobj: ObjectId) => player::is_in_space(game, mobj);
    P_InQuicksand(mobj: ObjectId) => player::is_in_quicksand(game, mobj);
    P_GetClosestAxis(mobj: ObjectId) => player::nights::nearest_axis(game, game[mobj].xy(), |_| true);
    P_CheckMeleeRange(mobj: ObjectId) => actions::can_strike(game, mobj);
};

pub(super) const LIFE: &[Binding] = functions! { |game| Changes;
    P_SpawnMobj(x: Fixed, y: Fixed, z: Fixed, kind: SpawnType) =>
        objects::spawn_at(with_room(game)?, kind.0, FixedVec2::new(x, y), match z {
            Fixed::MIN => Height::OnFloor,
            Fixed::MAX => Height::OnCeiling,
            z => Height::At(z),
        });
    P_SpawnMobjFromMobj(mobj: ObjectId, x: Fixed, y: Fixed, z: Fixed, kind: SpawnType) =>
        objects::spawn_from(with_room(game)?, mobj, FixedVec3::new(x, y, z), kind.0);
    P_SpawnGhostMobj(mobj: ObjectId) => objects::spawn_ghost(with_room(game)?, mobj);
    P_RemoveMobj(mobj: ObjectId) => match game[mobj].player {
        Some(_) => return fail("a player's object cannot be removed"),
        None => objects::remove_object(game, mobj),
    };
    P_SetMobjStateNF(mobj: ObjectId, state: KnownState) => match game[mobj].player {
        Some(_) if state.0.0 == 0 => return fail("a player's object cannot be removed"),
        _ => objects::set_state_silently(game, mobj, state.0),
    };
    P_CheckHoopPosition(hoop: ObjectId, x: Fixed, y: Fixed, z: Fixed, _radius: Fixed) =>
        touch_hoop(game, hoop, FixedVec3::new(x, y, z));
    P_TouchSpecialThing(special: ObjectId, toucher: ObjectId, checks_height: bool) => {
        if game[toucher].player.is_none() {
            return fail("only a player's object can touch one");
        } else if !checks_height || objects::is_within_reach(game, special, toucher) {
            objects::touch_special(game, special, toucher);
        }
    };
    P_CreateFloorSpriteSlope(mobj: ObjectId) => {
        slope(game, mobj);
        SlopeOf(mobj)
    };
    P_MaceRotate(center: ObjectId, turn: i32, last_turn: i32) =>
        crate::behaviours::swing_mace(game, center, turn, last_turn);
    P_RemoveFloorSpriteSlope(mobj: ObjectId) => game.overrides.entry(mobj).or_default().floor_slope = None;
    P_SetScale(mobj: ObjectId, scale: Fixed, instant: bool) => {
        objects::set_scale(game, mobj, scale.max(SMALLEST_SCALE));
        if instant {
            game[mobj].goal_scale = game[mobj].scale;
        }
    };
};

pub(super) const MOVEMENT: &[Binding] = functions! { |game| Changes;
    P_InstaThrust(mobj: ObjectId, angle: Angle, speed: Fixed) =>
        physics::launch(game, mobj, angle, speed);
    P_Thrust(mobj: ObjectId, angle: Angle, speed: Fixed) => physics::thrust(game, mobj, angle, speed);
    P_SetObjectMomZ(mobj: ObjectId, speed: Fixed, relative: bool) => {
        let before = if relative { game[mobj].momentum.z } else { Fixed::ZERO };
        game[mobj].set_rise(speed);
        game[mobj].momentum.z += before;
    };
    P_VectorInstaThrust(
        x1: Fixed, x2: Fixed, x3: Fixed, y1: Fixed, y2: Fixed, y3: Fixed, z1: Fixed, z2: Fixed, z3: Fixed,
        speed: Fixed, mobj: ObjectId
    ) => {
        // It is meant to be the normal of three points, but SRB2's last term is not.
        let (e, f) = (FixedVec3::new(x2 - x1, y2 - y1, z2 - z1), FixedVec3::new(x2 - x3, y2 - y3, z2 - z3));
        let [x, y, z] = [e.y * f.z - e.z * f.y, e.z * f.x - e.x * f.z, e.x * f.y - e.x * f.z].map(|it| it * speed);
        game[mobj].momentum = FixedVec3::new(x, y, z);
    };
    P_RailThinker(mobj: ObjectId) =>
        physics::keeping_mover(game, |game| combat::fly_one_step(game, mobj));
    P_Move(mobj: ObjectId, speed: i32) =>
        (physics::keeping_mover(game, |game| actions::step(game, mobj, speed)), mobj);
    P_NewChaseDir(mobj: ObjectId) => actions::choose_direction(game, mobj);
};

pub(super) const COMBAT: &[Binding] = functions! { |game| Changes;
    P_DamageMobj(
        target: ObjectId, inflictor: MaybeObject, source: MaybeObject,
        damage: Option<i32>, kind: Option<u8>
    ) => objects::damage_object(game, target, hit(inflictor.0, source.0, damage, kind));
    P_KillMobj(
        target: ObjectId, inflictor: MaybeObject, source: MaybeObject, kind: Option<u8>
    ) => objects::kill_object(game, target, hit(inflictor.0, source.0, None, kind));
    P_RadiusAttack(
        spot: ObjectId, source: Option<ObjectId>, range: Fixed, kind: Option<u8>, sight: Option<bool>
    ) => physics::radius_attack(game, spot, source, range, DamageType(kind.unwrap_or(0)), sight.unwrap_or(true));
    P_LookForPlayers(mobj: ObjectId, range: Option<Fixed>, all_round: bool, tracer: bool) =>
        aim_at_player(game, mobj, range.unwrap_or_default(), all_round, tracer);
    P_BossTargetPlayer(mobj: ObjectId, nearest: bool) =>
        crate::behaviours::find_player_for_boss(game, mobj, nearest);
    P_SupermanLook4Players(mobj: ObjectId) => actions::target_any_player(game, mobj);
    P_CheckMissileRange(mobj: ObjectId) => actions::decides_to_shoot(game, mobj);
    P_SpawnMissile(source: ObjectId, target: ObjectId, kind: SpawnType) =>
        combat::shoot_at(with_room(game)?, source, target, kind.0);
    P_SpawnXYZMissile(
        source: ObjectId, target: ObjectId, kind: SpawnType, x: Fixed, y: Fixed, z: Fixed
    ) => {
        let to = game[target].position;
        combat::shoot(with_room(game)?, source, kind.0, FixedVec3::new(x, y, z), to)
    };
    P_SpawnPointMissile(
        source: ObjectId, to_x: Fixed, to_y: Fixed, to_z: Fixed, kind: SpawnType,
        x: Fixed, y: Fixed, z: Fixed
    ) => combat::shoot(with_room(game)?, source, kind.0, FixedVec3::new(x, y, z), FixedVec3::new(to_x, to_y, to_z));
    P_SpawnPlayerMissile(source: ObjectId, kind: SpawnType, flags2: Option<world::Modes>) => {
        let aim = (game[source].angle, combat::pitch_of(game, source));
        combat::shoot_along(with_room(game)?, source, kind.0, aim, flags2.unwrap_or_default())
    };
    P_SPMAngle(
        source: ObjectId, kind: SpawnType, angle: Angle, aims: Option<i32>, flags2: Option<world::Modes>
    ) => {
        let pitch = combat::pitch_of(game, source).filter(|_| aims.unwrap_or(0) != 0);
        combat::shoot_along(with_room(game)?, source, kind.0, (angle, pitch), flags2.unwrap_or_default())
    };
    P_ExplodeMissile(mobj: ObjectId) => objects::explode_missile(game, mobj);
    P_HomingAttack(mobj: ObjectId, target: ObjectId) => combat::home_in(game, mobj, target);
};

/// The game, if it has room for another object.
pub(super) fn with_room(game: &mut Game) -> Result<&mut Game> {
    if let Err(refusal) = objects::check_room(game) {
        game.scratch.calls.refused_spawns = game.scratch.calls.refused_spawns.saturating_add(1);
        game.report_over_budget(refusal.clone());
        return fail(refusal);
    }
    Ok(game)
}

/// The first player whose middle is near a point touches a hoop.
fn touch_hoop(game: &mut Game, hoop: ObjectId, point: FixedVec3) {
    const REACH: Fixed = Fixed::from_int(24);
    const MIDDLE: FixedVec3 = FixedVec3::from_int(0, 0, 28);
    let is_near = |&body: &ObjectId| {
        let FixedVec3 { x, y, z } = game[body].position + MIDDLE - point;
        !game[body].is_spectator && [x, y, z].iter().all(|gap| gap.abs() < REACH)
    };
    if let Some(body) = game.player_ids().map(|id| game[id].object).find(is_near) {
        objects::touch_special(game, hoop, body);
    }
}

fn hit(
    inflictor: Option<ObjectId>,
    source: Option<ObjectId>,
    amount: Option<i32>,
    damage_type: Option<u8>,
) -> Damage {
    Damage {
        inflictor,
        source,
        amount: amount.unwrap_or(1),
        kind: damage_type.map_or(damage_types::PLAIN, DamageType),
    }
}

fn aim_at_player(
    game: &mut Game,
    id: ObjectId,
    range: Fixed,
    all_round: bool,
    tracer: bool,
) -> bool {
    let found = actions::look_for_player(game, id, range, all_round);
    let link = if tracer { &mut game[id].tracer } else { &mut game[id].target };
    *link = found.or(*link);
    found.is_some()
}
