//! Actions that change an object's colour, roll, size and flags.

use engine_core::graphics::TranslationId;
use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectFlags, ObjectId};

use super::angles::{degrees, random_degrees};
use super::{halves, self_or_link};
use crate::game::Rules;
use crate::{Game, objects};

const DEFAULT_SCALE_TICS: i32 = 12;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_ChangeColorAbsolute", |game, id, args| {
        game[id].look.colour = chosen_colour(game, id, args).unwrap_or(game[id].look.colour);
    });
    rules.action("A_ChangeColorRelative", |game, id, args| {
        let step = chosen_colour(game, id, args).unwrap_or(0);
        game[id].look.colour = game[id].look.colour.wrapping_add(step);
    });
    rules.action("A_Dye", dye);
    rules.action("A_SetTranslation", translate);

    rules.action("A_RollAngle", |game, id, [whole, is_absolute]| {
        let roll = &mut game[id].look.roll;
        *roll = if is_absolute != 0 { degrees(whole) } else { *roll + degrees(whole) };
    });
    rules.action("A_ChangeRollAngleAbsolute", |game, id, range| {
        game[id].look.roll = random_degrees(game, range);
    });
    rules.action("A_ChangeRollAngleRelative", |game, id, range| {
        let turn = random_degrees(game, range);
        game[id].look.roll += turn;
    });

    rules.action("A_SetScale", set_scale);
    rules.action("A_FireShrink", shrink);
    rules.action("A_ChangeHeight", change_height);
    rules.action("A_SetObjectFlags", |game, id, args| {
        let bits = edited(game[id].flags.bits(), args);
        objects::set_flags(game, id, ObjectFlags::from_bits_retain(bits));
    });
    rules.action("A_SetObjectFlags2", |game, id, args| {
        game[id].modes = Modes::from_bits_retain(edited(game[id].modes.bits(), args));
    });
}

fn chosen_colour(game: &Game, id: ObjectId, [from_target, colour]: [i32; 2]) -> Option<u16> {
    match from_target {
        0 => Some(colour as u16),
        _ => objects::target_of(game, id).map(|target| game[target].look.colour),
    }
}

/// Colours the whole of the object or its target. Colour 0 washes the dye out.
fn dye(game: &mut Game, id: ObjectId, [dyes_target, colour]: [i32; 2]) {
    let subject = objects::target_of(game, id).filter(|_| dyes_target != 0).unwrap_or(id);
    let (colour, player) = (colour as u16, game[subject].player);
    if usize::from(colour) >= game.definitions.colours.entries().len() {
        return;
    }
    // A player's turn applies its dye.
    if let Some(player) = player {
        game[player].powers.dye = colour;
    }
    if colour == 0 || player.is_none() {
        objects::dye(game, subject, colour);
    }
}

fn translate(game: &mut Game, id: ObjectId, [number, _]: [i32; 2]) {
    let is_known = (1..game.assets().translations().len() as i32).contains(&number);
    if is_known || game.overrides.contains_key(&id) {
        let translation = is_known.then_some(TranslationId(number as u32));
        game.overrides.entry(id).or_default().translation = translation;
    }
}

/// The second argument's halves say whose scale it is, and whether it changes gradually.
fn set_scale(game: &mut Game, id: ObjectId, [scale, options]: [i32; 2]) {
    let ((whose, is_gradual), scale) = (halves(options), Fixed::from_raw(scale));
    match self_or_link(game, id, whose).filter(|_| scale.is_positive()) {
        Some(subject) if is_gradual != 0 => game[subject].goal_scale = scale,
        Some(subject) => objects::set_scale_and_goal(game, subject, scale),
        None => {}
    }
}

/// The second argument is the tics for a change of 1, or 0 for at once.
fn shrink(game: &mut Game, id: ObjectId, [scale, tics]: [i32; 2]) {
    if tics == 0 {
        objects::set_scale_and_goal(game, id, Fixed::from_raw(scale));
    }
    game[id].goal_scale = Fixed::from_raw(scale);
    game[id].scale_speed = Fixed::ONE / if tics == 0 { DEFAULT_SCALE_TICS } else { tics };
}

/// Adds to the height, or with option 1 sets it. As in SRB2, the option to scale it does nothing.
fn change_height(game: &mut Game, id: ObjectId, [height, options]: [i32; 2]) {
    let (object, height) = (&mut game[id], Fixed::from_raw(height));
    let growth = if options & 1 != 0 { height - object.height } else { height };
    object.height += growth;
    if object.is_flipped() || object.modes.contains(Modes::FLIP) {
        object.position.z -= growth;
    }
    game.world.relink(id);
}

fn edited(bits: u32, [mask, operation]: [i32; 2]) -> u32 {
    match operation {
        1 => bits & !mask as u32,
        2 => bits | mask as u32,
        _ => mask as u32,
    }
}
