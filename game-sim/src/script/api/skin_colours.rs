//! Skin colours.

use std::rc::Rc;

use super::definitions::claimed;
use super::prelude::*;
use crate::definitions::Colour;

parts! {
    ColourEntry(u16) => Colour;
    RampOf(u16) => Ramp;
}

/// A skin colour that exists.
#[derive(Clone, Copy)]
pub(super) struct KnownColour(pub u16);

impl FromScript for KnownColour {
    fn lua_type() -> String {
        "skincolornum_t".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        within(game, value, game.definitions.colours.named_count()).map(|it| Self(it as u16))
    }
}

fn colour(game: &mut Game, id: u16) -> Result<&mut Colour> {
    claimed(&mut game.definitions.colours, id)
}

pub(super) static COLOUR: Class = Class {
    name: "skincolor_t",
    fields: fields! { |game, id: u16|
        "name" => game.definitions.colour_title(id), |name: String| colour(game, id)?.title = Some(name);
        "ramp" => RampOf(id), |ramp: Value| colour(game, id)?.ramp = read_ramp(game, ramp)?;
        "invcolor" => game.definitions.colours[id].opposite, |new: KnownColour| colour(game, id)?.opposite = new.0;
        "invshade" => game.definitions.colours[id].opposite_shade,
            |new: u8| colour(game, id)?.opposite_shade = new % 16;
        "chatcolor" => game.definitions.colours[id].chat_colour, |new: _| colour(game, id)?.chat_colour = new;
        "accessible" => !game.definitions.colours[id].is_hidden, |on: bool| colour(game, id)?.is_hidden = !on;
        "#" => id;
    },
    ..Class::LASTING
};

fn read_ramp(game: &Game, ramp: Value) -> Result<[u8; 16]> {
    if ramp.as_handle().is_some() {
        return Ok(game.definitions.colours[read::<RampOf>(game, ramp)?.0].ramp);
    }
    read::<Vec<u8>>(game, ramp)?.try_into().or_else(|_| fail("a ramp has 16 palette indices"))
}

pub(super) static RAMP: Class = Class {
    name: "skincolor_t.ramp",
    fields: fields! { |game, id: u16, index|
        "#" => 16;
        "[]" => game.definitions.colours[id].ramp[within(game, index, 16)?], |new: u8| {
            let shade = within(game, index, 16)?;
            colour(game, id)?.ramp[shade] = new;
        };
    },
    ..Class::LASTING
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    ColorOpposite(color: KnownColour) => {
        let colour = &game.definitions.colours[color.0];
        (colour.opposite, colour.opposite_shade)
    };
    R_GetColorByName(name: String) => game.definitions.colour_called(&name).unwrap_or_default();
    R_GetSuperColorByName(name: String) => game.definitions.colour_called(&format!("Super {name} 1")).unwrap_or_default();
    R_GetNameByColor(color: KnownColour) => game.definitions.colour_title(color.0);
    M_GetColorBefore(color: u16) => neighbour(game, color, -1);
    M_GetColorAfter(color: u16) => neighbour(game, color, 1);
};

pub(super) const CHANGES: &[Binding] = functions! { |game| Defines;
    M_MoveColorBefore(color: u16, target: u16) => move_beside(game, color, target, 0);
    M_MoveColorAfter(color: u16, target: u16) => move_beside(game, color, target, 1);
};

/// All the colours, as a menu goes round them. New ones come last.
fn menu_order(game: &Game) -> Vec<u16> {
    let moved = &game.scripts.colour_order;
    let later = moved.len() as u16..game.definitions.colours.named_count() as u16;
    moved.iter().copied().chain(later).collect()
}

fn neighbour(game: &Game, colour: u16, step: isize) -> u16 {
    let order = menu_order(game);
    let place = order.iter().position(|&other| other == colour);
    place
        .map_or(0, |place| order[(place as isize + step).rem_euclid(order.len() as isize) as usize])
}

fn move_beside(game: &mut Game, colour: u16, target: u16, offset: usize) {
    let mut order = menu_order(game);
    let exists = order.extract_if(.., |other| *other == colour).count() > 0;
    if let Some(place) = order.iter().position(|&other| other == target).filter(|_| exists) {
        order.insert(place + offset, colour);
        game.scripts.colour_order = Rc::new(order);
    }
}
