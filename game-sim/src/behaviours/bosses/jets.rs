//! The flames that drive the bosses' craft. Each follows its target.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, TypeId};

use super::metal_sonic;
use super::parts::{LEFT, RIGHT, above_feet, beside, is_in_pinch, spawn_like};
use crate::behaviours::PLAIN;
use crate::definitions::{colours, states, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, actions, objects};

/// `A_BossJetFume`'s first argument.
#[derive(Clone, Copy)]
pub(super) enum Jets {
    EggMobile = 0,
    MetalSonic = 2,
    Colosseum = 3,
    Spectator = 4,
}

/// A fume's fuse never burns down, and says which nozzle it is on.
const TOP_NOZZLE: i32 = 56;
const RIGHT_NOZZLE: i32 = 57;
const LEFT_NOZZLE: i32 = 58;
const METAL_SONIC_NOZZLE: i32 = 59;

/// In units.
const TAIL_LENGTH: i32 = 64;
const FLAME_DEPTH: i32 = 50;
const BACKPACK_DEPTH: i32 = 19;
const BACKPACK_HALF_WIDTH: i32 = 12;

/// At this speed Metal Sonic's flame is twice the size that it has at rest.
const DOUBLING_SPEED: i32 = 36;

const FUME: Behaviour = Behaviour { think: follow_nozzle, ..PLAIN };
const FLAME: Behaviour = Behaviour { think: follow_underside, ..PLAIN };
const BACKPACK_JET: Behaviour = Behaviour { think: follow_backpack, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::JETFUME1], &FUME);
    rules.behaviour(&[types::JETFLAME], &FLAME);
    rules.behaviour(&[types::EGGROBO1JET], &BACKPACK_JET);
    rules.action("A_BossJetFume", |game, id, [jets, _]| match jets {
        0 => light_tail(game, id),
        2 => light_metal_sonic(game, id),
        3 => light_underside(game, id),
        4 => light_backpack(game, id),
        _ => {}
    });
}

impl Jets {
    pub fn light(self, game: &mut Game, id: ObjectId) {
        actions::call(game, "A_BossJetFume", id, [self as i32, 0]);
    }
}

fn light(game: &mut Game, id: ObjectId, kind: TypeId, position: FixedVec3) -> Option<ObjectId> {
    let jet = spawn_like(game, id, kind, position)?;
    game[jet].target = Some(id);
    Some(jet)
}

fn height_on(game: &Game, id: ObjectId, kind: TypeId) -> Fixed {
    game.definitions.types[kind].height * game[id].scale
}

fn light_tail(game: &mut Game, id: ObjectId) {
    let (height, craft) = (height_on(game, id, types::JETFUME1), &game[id]);
    let tail = beside(craft, Angle::ZERO, -craft.scaled(TAIL_LENGTH));
    for nozzle in [TOP_NOZZLE, RIGHT_NOZZLE, LEFT_NOZZLE] {
        let fume = light(game, id, types::JETFUME1, on_tail(&game[id], tail, nozzle, height));
        game[id].tracer = fume;
        if let Some(fume) = fume {
            game[fume].fuse = nozzle;
        }
    }
}

fn on_tail(craft: &Object, tail: FixedVec2, nozzle: i32, height: Fixed) -> FixedVec3 {
    let (side, out, up) = match nozzle {
        TOP_NOZZLE => (Angle::ZERO, 0, 38),
        RIGHT_NOZZLE => (RIGHT, 24, 12),
        _ => (LEFT, 24, 12),
    };
    let point = tail + FixedVec2::polar(craft.angle + side, craft.scaled(out));
    point.extend(above_feet(craft, craft.scaled(up), height))
}

fn light_metal_sonic(game: &mut Game, id: ObjectId) {
    let Some(fume) = light(game, id, types::JETFUME1, game[id].position) else { return };
    objects::set_scale_and_goal(game, fume, game[id].scale / 3);
    objects::dye(game, fume, colours::ICY);
    (game[fume].fuse, game[id].tracer) = (METAL_SONIC_NOZZLE, Some(fume));
}

fn light_underside(game: &mut Game, id: ObjectId) {
    let (height, craft) = (height_on(game, id, types::JETFLAME), &game[id]);
    let z = above_feet(craft, -craft.scaled(FLAME_DEPTH), height);
    light(game, id, types::JETFLAME, craft.xy().extend(z));
}

/// Each jet keeps in `move_factor` how many whole units to the left it is.
fn light_backpack(game: &mut Game, id: ObjectId) {
    for left in [BACKPACK_HALF_WIDTH, -BACKPACK_HALF_WIDTH] {
        let position = on_backpack(&game[id], left, height_on(game, id, types::EGGROBO1JET));
        if let Some(jet) = light(game, id, types::EGGROBO1JET, position) {
            game[jet].move_factor = Fixed::from_raw(left);
        }
    }
}

fn on_backpack(robot: &Object, left: i32, height: Fixed) -> FixedVec3 {
    let ahead = FixedVec2::polar(robot.angle, robot.scaled(BACKPACK_DEPTH));
    (beside(robot, LEFT, robot.scaled(left)) - ahead).extend(above_feet(robot, Fixed::ZERO, height))
}

/// A jet goes out with its owner, though a beaten boss keeps its jets to escape with.
fn owner_of(game: &mut Game, id: ObjectId) -> ControlFlow<(), ObjectId> {
    let is_running =
        |&owner: &ObjectId| game[owner].is_alive() || game[owner].flags.contains(ObjectFlags::BOSS);
    let owner = objects::target_of(game, id).filter(is_running);
    if owner.is_none() {
        objects::remove_object(game, id);
    }
    owner.map_or(Break(()), Continue)
}

/// Puts a jet in its place, where no floor or ceiling can move it.
fn hold_at(game: &mut Game, id: ObjectId, position: FixedVec3) {
    objects::move_to(game, id, position);
    let jet = &mut game[id];
    (jet.floor, jet.ceiling) = (jet.position.z, jet.top());
}

fn follow_nozzle(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let owner = owner_of(game, id)?;
    let craft = &game[owner];
    match game[id].fuse {
        nozzle @ TOP_NOZZLE..=LEFT_NOZZLE => {
            let tail = beside(craft, Angle::ZERO, -craft.scaled(TAIL_LENGTH));
            hold_at(game, id, on_tail(craft, tail, nozzle, game[id].height));
        }
        METAL_SONIC_NOZZLE => follow_metal_sonic(game, id, owner),
        _ => {}
    }
    game[id].fuse = game[id].fuse.wrapping_add(1);
    Continue(())
}

/// His flame grows with his speed, and turns orange while he is a pinball.
fn follow_metal_sonic(game: &mut Game, id: ObjectId, owner: ObjectId) {
    let metal = &game[owner];
    let is_overloaded = metal.flags.contains(ObjectFlags::PAIN) && is_in_pinch(game, owner);
    let goal_scale = if is_overloaded && metal.state == states::METALSONIC_BOUNCE {
        metal.scale
    } else {
        (metal.scale + metal.momentum.xy().length() / metal.scaled(DOUBLING_SPEED)) / 3
    };
    let z = objects::middle(game, owner).z - metal.upwards(game[id].height / 2);
    hold_at(game, id, beside(metal, Angle::ZERO, -metal.radius).extend(z));
    game[id].goal_scale = goal_scale;
    game[id].look.colour = if is_overloaded { colours::SUNSET } else { colours::ICY };
    if is_overloaded && metal_sonic::is_dashing(&game[owner]) {
        objects::spawn_ghost(game, id);
    }
}

fn follow_underside(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let owner = owner_of(game, id)?;
    let craft = &game[owner];
    hold_at(game, id, craft.xy().extend(craft.position.z - craft.scaled(FLAME_DEPTH)));
    Continue(())
}

fn follow_backpack(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let owner = owner_of(game, id)?;
    game[id].modes.toggle(Modes::HIDDEN);
    hold_at(game, id, on_backpack(&game[owner], game[id].move_factor.raw(), game[id].height));
    Continue(())
}
