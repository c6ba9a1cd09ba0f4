//! Metal Sonic's jet flame, which grows with his speed and changes colour towards dash mode.
//!
//! Its spawn state is invisible and its see state lights it. Its `move_count` is his count towards
//! dash mode a tic ago, and its `threshold` is set while water makes it flicker. Under water,
//! `move_direction` is the angle of a spiral of bubbles and `move_factor` the way since the last.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectId, PlayerId};

use super::place;
use crate::definitions::colours::*;
use crate::definitions::{Frame, ObjectType, types};
use crate::state::{Moves, Pose};
use crate::{Game, objects};

/// From rest to dash mode.
const COLOURS: [u16; 15] = [
    ICY, SKY, CYAN, WAVE, TEAL, AQUA, SEAFOAM, MINT, PERIDOT, LIME, YELLOW, SANDY, GOLD, APRICOT,
    SUNSET,
];

/// The highest count towards dash mode.
const FULL_CHARGE: u32 = Moves::DASH_MODE + 3;

const SPIRAL_RADIUS: Fixed = Fixed::from_int(4);

#[doc(alias = "P_DoMetalJetFume")]
pub(crate) fn move_jet_fume(game: &mut Game, id: PlayerId, fume: ObjectId) {
    let ObjectType { spawn_state: unlit, see_state: lighting, .. } = *game.type_of(fume);
    let (pose, is_underwater) = (game[id].pose, game.body(id).is_underwater());
    let is_moving = matches!(pose, Pose::Walk | Pose::Run | Pose::Dash);
    if is_moving && is_underwater {
        churn_water(game, id, fume);
    }
    if !game.world.contains(fume) {
        return;
    }
    let was_lit = game[fume].state != unlit;
    if !is_moving || is_underwater && pose == Pose::Walk {
        if was_lit && objects::set_state(game, fume, unlit) && is_moving {
            game[fume].threshold = 0;
        }
        return;
    }

    if !was_lit && objects::set_state(game, fume, lighting) {
        objects::set_scale(game, fume, game.body(id).scale);
    }
    if game.world.contains(fume) && burn(game, id, fume) {
        attach(game, id, fume);
        if !was_lit {
            game[fume].skip_interpolation();
        }
        leave_trail(game, id, fume);
    }
}

/// He skids sideways.
fn heading(game: &Game, id: PlayerId) -> Angle {
    game[id].draw_angle + if game[id].moves.skid_tics != 0 { Angle::DEG_90 } else { Angle::ZERO }
}

fn nozzle_z(game: &Game, id: PlayerId) -> Fixed {
    let (body, half) = (game.body(id), objects::standing_height(game, id) >> 1);
    if body.is_flipped() { body.top() - half } else { body.position.z + half }
}

/// Sets its size and colour, and says whether it is still there.
fn burn(game: &mut Game, id: PlayerId, fume: ObjectId) -> bool {
    let (charge, scale) = (game[id].moves.dash_mode.min(FULL_CHARGE), game.body(id).scale);
    let (lighting, is_hidden) =
        (game.type_of(fume).see_state, game.body(id).modes.contains(Modes::HIDDEN));
    let last_charge = std::mem::replace(&mut game[fume].move_count, charge as i32) as u32;
    if charge > Moves::DASH_MODE && game[fume].state != lighting {
        let fume = &mut game[fume];
        fume.goal_scale = scale;
        fume.modes.set(Modes::HIDDEN, is_hidden || !fume.modes.contains(Modes::HIDDEN));
        return true;
    }

    if charge == Moves::DASH_MODE && charge > last_charge {
        if !objects::set_state(game, fume, lighting) {
            return false;
        }
        objects::set_scale_and_goal(game, fume, scale * 2);
    }
    let is_underwater = game.body(id).is_underwater();
    let size = scale + game[id].speed / game[id].stats.normal_speed;
    let object = &mut game[fume];
    object.goal_scale = size / if is_underwater { 6 } else { 3 };
    object.modes.set(Modes::HIDDEN, is_hidden);
    object.look.colour = COLOURS[charge as usize * COLOURS.len() / (FULL_CHARGE as usize + 1)];
    flicker(game, fume, is_underwater);
    true
}

fn flicker(game: &mut Game, fume: ObjectId, is_underwater: bool) {
    let options = if is_underwater {
        Frame::ANIMATE.with_field(Frame::TRANSPARENCY, game.world.random.between(0, 9) as u32)
    } else if game[fume].threshold != 0 {
        game.definitions.states[game[fume].state].frame
    } else {
        return;
    };
    let fume = &mut game[fume];
    fume.look.frame = (fume.look.frame & Frame::NUMBER.bits()) | options.bits();
    fume.threshold = is_underwater.into();
}

fn attach(game: &mut Game, id: PlayerId, fume: ObjectId) {
    let body = game.body(id);
    let behind = body.radius + game.type_of(fume).radius * (game[fume].goal_scale - body.scale / 3);
    let point = body.xy() + FixedVec2::polar(heading(game, id), -behind);
    let position = point.extend(nozzle_z(game, id) - (game[fume].height >> 1));
    let (falls_up, is_flipped) = (body.modes.contains(Modes::FLIP), body.is_flipped());
    game[fume].modes.set(Modes::FLIP, falls_up);
    place(game, fume, position, is_flipped);
}

/// At the top speed of dash mode, it leaves afterimages.
fn leave_trail(game: &mut Game, id: PlayerId, fume: ObjectId) {
    let skin = game.assets().skins().get(usize::from(game[id].skin));
    if skin.is_some_and(|skin| game[id].stats.normal_speed >= skin.normal_speed * 2)
        && let Some(ghost) = objects::spawn_ghost(game, fume)
    {
        objects::hide_from(game, ghost, game[id].object);
    }
}

fn churn_water(game: &mut Game, id: PlayerId, fume: ObjectId) {
    let (speed, scale) = (game[id].speed, game.body(id).scale);
    let two_thirds = |speed: Fixed| speed * 2 / (scale * 3);
    let spacing = two_thirds(game[id].stats.normal_speed);
    let object = &mut game[fume];
    let phase =
        Angle::from_raw(object.move_direction as u32) + Angle::from_degrees(two_thirds(speed));
    object.move_direction = phase.signed();
    object.move_factor += speed;
    if object.move_factor > spacing {
        object.move_factor = Fixed::ZERO;
        let arm = FixedVec2::polar(phase, SPIRAL_RADIUS);
        blow_bubble(game, id, -arm);
        blow_bubble(game, id, arm);
    }
}

/// Puts a growing bubble behind him: `arm` is how far to his left, and how far up.
fn blow_bubble(game: &mut Game, id: PlayerId, arm: FixedVec2) {
    let (body, heading) = (game.body(id), heading(game, id));
    let back = -body.radius >> u32::from(game[id].pose == Pose::Walk);
    let left = FixedVec2::polar(heading + Angle::DEG_90, body.scale) * arm.x;
    let position =
        (body.xy() + FixedVec2::polar(heading, back) + left).extend(nozzle_z(game, id) + arm.y);
    let scale = body.scale;
    if let Some(bubble) = objects::spawn_scaled(game, types::SMALLBUBBLE, position, scale / 2) {
        game[bubble].goal_scale = scale;
        game[bubble].scale_speed = game[bubble].scale_speed * scale;
        objects::hide_from(game, bubble, game[id].object);
    }
}
