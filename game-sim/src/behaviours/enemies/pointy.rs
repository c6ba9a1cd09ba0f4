//! Pointy, which mirrors a player's approach inside an upright wheel of spiked balls.
//!
//! The balls follow from it by their tracers. Its last look is the wheel's turn, in table steps.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::ObjectId;

use super::parts::{self, MAX_PARTS, type_named};
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::objects::{distance_to, follow_links, offset_to, tracer_of};
use crate::{Game, objects, physics};

/// The table steps from one ball to the next.
const SPACING: i32 = Angle::DEG_90.step() as i32;

const POINTY: Behaviour = Behaviour { spawn: add_balls, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::POINTY], &POINTY);
    rules.action("A_PointyThink", think);
    rules.action("A_CheckBuddy", |game, id, [by_tracer, _]| {
        if !objects::linked(game, id, by_tracer != 0).is_some_and(|it| game[it].is_alive()) {
            objects::remove_object(game, id);
        }
    });
}

/// Its type's pain chance is their number, and its mass their type.
fn add_balls(game: &mut Game, id: ObjectId) {
    let (count, kind) = (game.type_of(id).pain_chance, type_named(game.type_of(id).mass));
    let (height, mut last) = (parts::spawn_height(&game[id]), id);
    for _ in 0..game.limit_pieces("an enemy", count, MAX_PARTS) {
        if let Some(ball) = parts::spawn_part(game, id, kind, height) {
            game[last].tracer = Some(ball);
            last = ball;
        }
    }
}

fn think(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    game[id].momentum = FixedVec3::ZERO;
    let Some(prey) = nearest_player(game, id) else { return };
    game[id].target = Some(prey);
    if !parts::face_target(game, id) {
        return;
    }
    if !game[prey].momentum.xy().is_zero() {
        mirror(game, id, prey);
    }
    if game[id].last_look >= 0 {
        place_balls(game, id);
    }
}

fn nearest_player(game: &Game, id: ObjectId) -> Option<ObjectId> {
    let bodies = game.player_ids().map(|player| game[player].object);
    bodies
        .filter(|&it| !game[it].is_spectator && game[it].health != 0 && game.world.can_see(id, it))
        .min_by_key(|&body| distance_to(game, id, body))
}

/// It comes nearer as its prey does, and backs off as that does. The wheel turns meanwhile.
fn mirror(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let way = offset_to(game, id, prey).xy();
    let retreats = way.approx_length() < (way + game[prey].momentum.xy()).approx_length();
    let (speed, turn) = (Fixed::from_raw(game.type_of(id).speed), game.type_of(id).damage);
    let speed = if retreats { -speed } else { speed } * game[id].scale;
    physics::launch(game, id, way.angle(), speed);
    game[id].last_look = game[id].last_look.wrapping_add(turn) % SPACING;
}

/// The type's reaction time is the wheel's radius, in its own radii.
fn place_balls(game: &mut Game, id: ObjectId) {
    let (kind, pointy) = (game.type_of(id), &game[id]);
    let radius = kind.radius * kind.reaction_time * pointy.scale;
    let centre = pointy.xy().extend(pointy.position.z + (pointy.height >> 1));
    let (back, mut step) = (pointy.angle + Angle::DEG_180, pointy.last_look);
    for ball in follow_links(game, id, tracer_of) {
        let spoke = FixedVec2::polar(Angle::from_step(step as u32), radius);
        // The steps are read as fixed-point degrees too, which leans the wheel very slightly.
        let lean = Angle::from_degrees(Fixed::from_raw(step));
        let aside = spoke.y * -lean.sin();
        let x = spoke.x * back.cos() + aside * -back.sin();
        let y = spoke.x * back.sin() + aside * back.cos();
        objects::move_to(game, ball, centre + FixedVec3::new(x, y, spoke.y * lean.cos()));
        step = step.wrapping_add(SPACING);
    }
}
