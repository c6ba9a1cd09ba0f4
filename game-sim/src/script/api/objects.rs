//! Functions on objects.

use engine_core::level::SectorEffects;
use engine_core::tick::{Blow, Harm};
use engine_core::world::{self, Ledges};

use super::definitions::state_number;
use super::mobj::{SPRITE_SLOPE, SlopeOf};
use super::prelude::*;
use crate::objects::Height;

pub(super) const QUERIES: &[Binding] = functions! { |cx| Reads;
    P_IsObjectOnGround(mobj: ObjectId) => cx[mobj].is_grounded();
    P_IsObjectInGoop(mobj: ObjectId) => cx[mobj].is_in_goo();
    P_MobjFlip(mobj: ObjectId) => if cx[mobj].is_flipped() { -1 } else { 1 };
    P_CheckSight(viewer: ObjectId, target: ObjectId) => cx.world.can_see(viewer, target);
    P_CheckDeathPitCollide(mobj: ObjectId) => cx.is_in_death_pit(mobj);
    P_InSpaceSector(mobj: ObjectId) => cx.feels(mobj, SectorEffects::OUTER_SPACE);
    P_InQuicksand(mobj: ObjectId) => cx[mobj].player.is_some_and(|player| cx.is_in_quicksand(player));
    P_CheckMeleeRange(mobj: ObjectId) =>
        cx.target_of(mobj).is_some_and(|prey| cx.can_strike(mobj, prey));
};

pub(super) const LIFE: &[Binding] = functions! { |cx| Changes;
    P_SpawnMobj(x: Fixed, y: Fixed, z: Fixed, kind: TypeId) =>
        roomy(cx)?.spawn_at(kind, FixedVec2::new(x, y), match z {
            Fixed::MIN => Height::OnFloor,
            Fixed::MAX => Height::OnCeiling,
            z => Height::At(z),
        });
    P_SpawnMobjFromMobj(mobj: ObjectId, x: Fixed, y: Fixed, z: Fixed, kind: TypeId) =>
        roomy(cx)?.spawn_from(mobj, FixedVec3::new(x, y, z), kind);
    P_SpawnGhostMobj(mobj: ObjectId) => roomy(cx)?.spawn_ghost(mobj);
    P_RemoveMobj(mobj: ObjectId) => match cx[mobj].player {
        Some(_) => return fail("a player's object cannot be removed"),
        None => cx.remove_object(mobj),
    };
    P_SetMobjStateNF(mobj: ObjectId, state: Value) => {
        match state_number(cx, &state)? {
            StateId(0) => cx.remove_object(mobj),
            state => cx.show_state(mobj, state),
        }
        cx.world.contains(mobj)
    };
    P_TouchSpecialThing(special: ObjectId, toucher: ObjectId) => if let Some(player) = cx[toucher].player {
        cx.touch_special(player, special);
    };
    P_CreateFloorSpriteSlope(mobj: ObjectId) => {
        cx.sprite_slopes.entry(mobj).or_default();
        SlopeOf(mobj)
    };
    P_RemoveFloorSpriteSlope(mobj: ObjectId) => {
        cx.sprite_slopes.remove(&mobj);
        cx.runtime.drop_handle(&SPRITE_SLOPE, mobj.key());
    };
    P_SetScale(mobj: ObjectId, scale: Fixed, instant: bool) => {
        cx.set_scale(mobj, scale);
        if instant {
            cx[mobj].goal_scale = cx[mobj].scale;
        }
    };
};

pub(super) const MOVEMENT: &[Binding] = functions! { |cx| Changes;
    P_InstaThrust(mobj: ObjectId, angle: Angle, speed: Fixed) => cx[mobj].launch(angle, speed);
    P_Thrust(mobj: ObjectId, angle: Angle, speed: Fixed) => cx[mobj].thrust(angle, speed);
    P_SetObjectMomZ(mobj: ObjectId, speed: Fixed, relative: bool) => {
        let before = if relative { cx[mobj].momentum.z } else { Fixed::ZERO };
        cx[mobj].set_rise(speed);
        cx[mobj].momentum.z += before;
    };
    P_GetMobjGravity(mobj: ObjectId) => world::gravity(cx.game, mobj);
    P_MoveOrigin(mobj: ObjectId, x: Fixed, y: Fixed, z: Fixed) => {
        world::teleport(cx.game, mobj, FixedVec3::new(x, y, z));
        true
    };
    P_SetOrigin(mobj: ObjectId, x: Fixed, y: Fixed, z: Fixed) =>
        place(cx, mobj, FixedVec3::new(x, y, z));
    P_TeleportMove(mobj: ObjectId, x: Fixed, y: Fixed, z: Fixed) =>
        place(cx, mobj, FixedVec3::new(x, y, z));
    P_CheckPosition(mobj: ObjectId, x: Fixed, y: Fixed) =>
        (world::check_position(cx.game, mobj, FixedVec2::new(x, y)), mobj);
    P_TryMove(mobj: ObjectId, x: Fixed, y: Fixed, dropoff: bool) => {
        let ledges = if dropoff { Ledges::Cross } else { Ledges::Avoid };
        (world::try_move(cx.game, mobj, FixedVec2::new(x, y), ledges), mobj)
    };
    P_XYMovement(mobj: ObjectId) => world::move_sideways(cx.game, mobj);
    P_ZMovement(mobj: ObjectId) => {
        let goes_on = cx.rise_or_fall(mobj).is_continue();
        if goes_on {
            world::check_in_place(cx.game, mobj);
        }
        goes_on
    };
    P_SlideMove(mobj: ObjectId) => world::slide(cx.game, mobj);
    P_BounceMove(mobj: ObjectId) => world::bounce(cx.game, mobj);
    P_RailThinker(mobj: ObjectId) => cx.fly_one_step(mobj);
    P_Move(mobj: ObjectId, speed: i32) => {
        let direction = cx[mobj].move_direction;
        (cx.step_at(mobj, direction, speed), mobj)
    };
    P_NewChaseDir(mobj: ObjectId) => if let Some(prey) = cx.target_of(mobj) {
        cx.choose_direction(mobj, prey);
    };
    P_DoSpring(spring: ObjectId, mobj: ObjectId) => {
        cx.fire_spring(spring, mobj);
        true
    };
};

pub(super) const COMBAT: &[Binding] = functions! { |cx| Changes;
    P_DamageMobj(
        target: ObjectId, inflictor: Option<ObjectId>, source: Option<ObjectId>,
        damage: Option<i32>, kind: Option<u8>
    ) => cx.damage(target, blow(inflictor, source, damage, kind));
    P_KillMobj(
        target: ObjectId, inflictor: Option<ObjectId>, source: Option<ObjectId>, kind: Option<u8>
    ) => cx.kill(target, blow(inflictor, source, None, kind));
    P_RadiusAttack(
        spot: ObjectId, source: Option<ObjectId>, range: Fixed, kind: Option<u8>, sight: Option<bool>
    ) => cx.blast(spot, range, blow(Some(spot), source, None, kind), sight.unwrap_or(true));
    P_LookForPlayers(mobj: ObjectId, range: Option<Fixed>, all_round: bool, tracer: bool) =>
        aim_at_player(cx, mobj, range.unwrap_or_default(), all_round, tracer);
    P_BossTargetPlayer(mobj: ObjectId, _closest: bool) =>
        aim_at_player(cx, mobj, Fixed::ZERO, true, false);
    P_SupermanLook4Players(mobj: ObjectId) => {
        let living = |&body: &ObjectId| cx[body].is_alive();
        let found = cx.player_ids().map(|player| cx[player].object).find(living);
        cx[mobj].target = found.or(cx[mobj].target);
        found.is_some()
    };
    P_CheckMissileRange(mobj: ObjectId) =>
        cx.target_of(mobj).is_some_and(|prey| cx.can_shoot(mobj, prey));
    P_SpawnMissile(source: ObjectId, target: ObjectId, kind: TypeId) =>
        roomy(cx)?.shoot_at(source, target, kind, None);
    P_SpawnXYZMissile(
        source: ObjectId, target: ObjectId, kind: TypeId, x: Fixed, y: Fixed, z: Fixed
    ) => roomy(cx)?.shoot_at(source, target, kind, Some(FixedVec3::new(x, y, z)));
    P_SpawnPointMissile(
        source: ObjectId, to_x: Fixed, to_y: Fixed, to_z: Fixed, kind: TypeId,
        x: Fixed, y: Fixed, z: Fixed
    ) => roomy(cx)?.shoot(source, kind, FixedVec3::new(x, y, z), FixedVec3::new(to_x, to_y, to_z));
    P_SpawnPlayerMissile(source: ObjectId, kind: TypeId, flags2: Option<world::Modes>) => {
        let angle = cx[source].angle;
        roomy(cx)?.shoot_along(source, kind, angle, flags2.unwrap_or_default())
    };
    P_SPMAngle(
        source: ObjectId, kind: TypeId, angle: Angle, _aim: Value, flags2: Option<world::Modes>
    ) => roomy(cx)?.shoot_along(source, kind, angle, flags2.unwrap_or_default());
    P_ExplodeMissile(mobj: ObjectId) => cx.explode_missile(mobj);
    P_HomingAttack(mobj: ObjectId, target: ObjectId) => cx.home_in(mobj, target);
};

/// The game, if it has room for another object.
fn roomy<'a>(cx: &'a mut Context) -> Result<&'a mut crate::Game> {
    if let Err(refusal) = cx.check_room() {
        cx.runtime.refused_spawns.update(|count| count.saturating_add(1));
        cx.report_over_budget(refusal.clone());
        return fail(refusal);
    }
    Ok(cx.game)
}

fn place(cx: &mut Context, id: ObjectId, position: FixedVec3) -> bool {
    world::teleport(cx.game, id, position);
    cx[id].skip_interpolation();
    true
}

fn blow(
    inflictor: Option<ObjectId>,
    source: Option<ObjectId>,
    amount: Option<i32>,
    harm: Option<u8>,
) -> Blow {
    Blow { inflictor, source, amount: amount.unwrap_or(1), harm: harm.map_or(Harm::PLAIN, Harm) }
}

fn aim_at_player(
    cx: &mut Context,
    id: ObjectId,
    range: Fixed,
    all_round: bool,
    tracer: bool,
) -> bool {
    let found = cx.look_for_player(id, range, all_round);
    let link = if tracer { &mut cx[id].tracer } else { &mut cx[id].target };
    *link = found.or(*link);
    found.is_some()
}
