//! The sign at the goal. Its tracer is the board, and the board's tracer is the face on it.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectId, TypeId};

use crate::behaviours::PLAIN;
use crate::content::skins;
use crate::definitions::{animations, colours, states, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, audio, objects};

/// Set from its leap until it lands.
const AIRBORNE: Modes = Modes::BOSS_FLEE;

/// It stops once it is this near the way that its thing faces.
const NEAR_ENOUGH: Angle = Angle::degrees(2);

/// The first argument of `A_SignPlayer`, if that is not a skin's number.
const OWN_FACE: i32 = -1;
const RANDOM_FACE: i32 = -2;
const EGGMAN_FACE: i32 = -3;

const SIGN: Behaviour = Behaviour { spawn: add_board, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::SIGN], &SIGN);
    rules.action("A_SignSpin", spin);
    rules.action("A_SignPlayer", show_face);
}

fn add_board(game: &mut Game, id: ObjectId) {
    let Some(board) = objects::spawn_on(game, id, types::OVERLAY) else { return };
    (game[id].tracer, game[board].target) = (Some(board), Some(id));
    objects::set_state(game, board, states::SIGNBOARD);
    game[board].move_direction = Angle::DEG_90.signed();
}

/// It turns at full speed in the air, and slows on the ground. `move_direction` is that speed.
fn spin(game: &mut Game, id: ObjectId, [degrees, _]: [i32; 2]) {
    let is_airborne = !game[id].is_grounded() || game[id].rise().is_positive();
    if is_airborne != game[id].modes.contains(AIRBORNE) {
        game[id].modes.toggle(AIRBORNE);
        let kind = game.type_of(id);
        audio::play_sound(
            game,
            if is_airborne { kind.pain_sound } else { kind.death_sound },
            Some(id),
        );
    }
    if is_airborne {
        game[id].move_direction = Angle::from_degrees(Fixed::from_int(degrees)).signed();
    } else if !slow_down(game, id) {
        objects::set_state(game, id, game.type_of(id).death_state);
        return;
    }
    let sign = &mut game[id];
    sign.angle += Angle::from_raw(sign.move_direction as u32);
    sparkle(game, id);
}

/// Says whether it still has some way to turn.
fn slow_down(game: &mut Game, id: ObjectId) -> bool {
    let goal = objects::thing_of(game, id).map_or(game[id].angle, |thing| thing.facing());
    if goal - game[id].angle < NEAR_ENOUGH {
        game[id].angle = goal;
        return false;
    }
    if game[id].state != game.type_of(id).pain_state {
        objects::set_state(game, id, game.type_of(id).pain_state);
    }
    let sign = &mut game[id];
    sign.move_direction = ((goal - sign.angle).raw() / 4).min(sign.move_direction as u32) as i32;
    true
}

/// Leaves a spark at each upper corner of the board.
fn sparkle(game: &mut Game, id: ObjectId) {
    let Some(board) = objects::tracer_of(game, id) else { return };
    let kind = TypeId(game.type_of(id).pain_chance as u32);
    for side in [-1, 1] {
        let sign = &game[id];
        let height = if sign.is_flipped() { Fixed::ZERO } else { sign.height };
        let corner = FixedVec2::polar(game[board].angle, sign.radius * side).extend(height);
        if let Some(spark) = objects::spawn_from(game, id, corner, kind) {
            game[spark].goal_scale = game[spark].goal_scale >> 1;
        }
    }
}

/// The second argument is the board's colour, or 0 for one that suits the face.
fn show_face(game: &mut Game, id: ObjectId, [choice, board_colour]: [i32; 2]) {
    let (skin_count, board_colour) = (game.skin_count() as i32, board_colour as u16);
    let Some(board) = objects::tracer_of(game, id) else { return };
    if !(EGGMAN_FACE..skin_count).contains(&choice)
        || usize::from(board_colour) >= game.definitions.colours.entries().len()
    {
        return;
    }
    let Some(face) = objects::tracer_of(game, board).or_else(|| add_face(game, id, board)) else {
        return;
    };
    let wearer = match choice {
        EGGMAN_FACE => None,
        OWN_FACE => {
            let Some(player) = objects::target_player(game, id) else { return };
            Some((game[player].skin, game[player].colour))
        }
        _ => {
            let skin =
                if choice == RANDOM_FACE { game.world.random.below(skin_count) } else { choice };
            Some((skin as u8, preferred_colours(game, skin as u8).0))
        }
    };
    let suited = paint_face(game, id, face, wearer);
    let board_colour = if board_colour == 0 { suited } else { board_colour };
    let face_colour = wearer.map_or(board_colour, |(_, colour)| colour);
    let shade = game.definitions.colours[face_colour].opposite_shade;
    let frame = game.definitions.states[game.type_of(id).raise_state].frame.bits();
    let look = &mut game[board].look;
    look.colour = board_colour;
    look.frame =
        frame.wrapping_add(if board_colour == 0 { 0 } else { 15u8.saturating_sub(shade).into() });
}

fn add_face(game: &mut Game, id: ObjectId, board: ObjectId) -> Option<ObjectId> {
    let face = objects::spawn(game, types::OVERLAY, game[id].position)?;
    (game[face].target, game[board].tracer) = (Some(board), Some(face));
    Some(face)
}

/// Shows a skin in a colour, or else Eggman, and returns the board's colour to go with that.
fn paint_face(game: &mut Game, id: ObjectId, face: ObjectId, wearer: Option<(u8, u16)>) -> u16 {
    let kind = game.type_of(id);
    let portrait = wearer.filter(|&(skin, _)| objects::has_animation(game, skin, animations::SIGN));
    let (state, board_colour) = match (portrait, wearer) {
        (Some((skin, colour)), _) => (kind.see_state, opposite_colour(game, skin, colour)),
        (None, Some((_, colour))) => (kind.missile_state, colour),
        (None, None) => (kind.melee_state, colours::CARBON),
    };
    let look = &mut game[face].look;
    (look.skin, look.colour) = (portrait.map(|it| it.0), portrait.map_or(0, |it| it.1));
    if game[face].state != state {
        objects::set_state(game, face, state);
    }
    board_colour
}

/// A skin's own colour, and the one that it asks for behind that.
fn preferred_colours(game: &Game, skin: u8) -> (u16, Option<u16>) {
    let Some(skin) = game.assets().skins().get(usize::from(skin)) else { return (0, None) };
    let behind =
        skins::setting(skin, "prefoppositecolor").and_then(|name| game.definitions.colour(name));
    (game.definitions.colour(&skin.preferred_colour).unwrap_or(0), behind)
}

fn opposite_colour(game: &Game, skin: u8, colour: u16) -> u16 {
    match preferred_colours(game, skin) {
        (own, Some(behind)) if own == colour => behind,
        _ => game.definitions.colours[colour].opposite,
    }
}
