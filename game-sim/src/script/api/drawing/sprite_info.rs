//! `spriteinfo`: the points that sprites roll about.

use engine_core::graphics::frame_number;
use engine_core::world::SpriteNumber;

use super::super::prelude::*;
use crate::definitions::PivotOwner;

/// How many frames a sprite can have.
const FRAMES: usize = 256;

parts! {
    SpriteInfo(u32) => SpriteInfo;
    PivotsOf(u32) => Pivots;
    /// A sprite's number, and a frame's in the low byte.
    Pivot(u32) => Pivot;
}

const WHILE_LOADING: Class =
    Class { access: Access::Loads, unknown_fields: UnknownFields::AreErrors, ..Class::LASTING };

pub(in crate::script) static SPRITE_INFOS: Class = Class {
    name: "spriteinfo",
    fields: fields! { |game, _unused: u8, index|
        "#" => game.definitions.sprites.entries().len();
        "[]" => SpriteInfo(sprite_number(game, index)?), |info: TableId| {
            let (sprite, pivots) = (sprite_number(game, index)?, named_or_placed(game, info, "pivot", 1));
            set_pivots(game, sprite, read(game, pivots)?)?;
        };
    },
    is_global: true,
    ..WHILE_LOADING
};

pub(in crate::script) static SPRITE_INFO: Class = Class {
    name: "spriteinfo_t",
    fields: fields! { |game, id: u32|
        "#" => id;
        "pivot" => PivotsOf(id), |pivots: Value| match read::<PivotsOf>(game, pivots) {
            // SRB2 copies only the first frame's.
            Ok(other) => store(game, id << 8, pivot(game, other.0 << 8)),
            Err(_) => set_pivots(game, id, pivots.as_table())?,
        };
    },
    ..WHILE_LOADING
};

pub(in crate::script) static PIVOTS: Class = Class {
    name: "spriteframepivot_t[]",
    fields: fields! { |game, id: u32, index|
        "#" => FRAMES;
        "[]" => Pivot(id << 8 | frame_by_letter(game, index)?),
            |new: Value| set_pivot(game, id << 8 | frame_by_letter(game, index)?, new)?;
    },
    ..WHILE_LOADING
};

pub(in crate::script) static PIVOT: Class = Class {
    name: "spriteframepivot_t",
    fields: fields! { |game, id: u32|
        "#" => 2;
        "x" => pivot(game, id)[0], |x: i32| store(game, id, [x, pivot(game, id)[1]]);
        "y" => pivot(game, id)[1], |y: i32| store(game, id, [pivot(game, id)[0], y]);
        // SRB2 keeps the name, and ignores it.
        "rotaxis" => 0, |_axis: Value| ();
    },
    ..WHILE_LOADING
};

fn sprite_number(game: &Game, which: Value) -> Result<u32> {
    let names = &game.definitions.sprites;
    let number = match which.as_string() {
        Some(_) => names.find(&read::<String>(game, which)?).map_or(0, Id::index),
        None => within(game, which, names.entries().len())?,
    };
    if number == 0 { fail("there is no such sprite") } else { Ok(number as u32) }
}

/// A number counts as its first digit, which is a frame's letter too.
fn frame_by_letter(game: &Game, name: Value) -> Result<u32> {
    let frame = read::<Bytes>(game, name)?.0.first().and_then(|&letter| frame_number(letter));
    frame.map_or_else(|| fail("there is no such frame"), |frame| Ok(frame.into()))
}

fn pivot(game: &Game, id: u32) -> [i32; 2] {
    let (number, frame, assets) = (id >> 8, id as u8, game.assets());
    let sprite = assets.sprite(game.definitions.sprites.name(SpriteNumber(number)));
    let art = sprite.map(|sprite| assets.sprite_frame(sprite, frame));
    game.definitions.pivots.get(&PivotOwner::Sprite(number), frame, art).unwrap_or_default()
}

fn store(game: &mut Game, id: u32, pivot: [i32; 2]) {
    game.definitions.pivots.set(PivotOwner::Sprite(id >> 8), id as u8, pivot);
}

/// Takes another pivot, or a table with either or both of `x` and `y`.
fn set_pivot(game: &mut Game, id: u32, new: Value) -> Result<()> {
    let new = match new.as_table() {
        Some(table) => {
            let [old_x, old_y] = pivot(game, id);
            let given =
                |name, at| read::<Option<i32>>(game, named_or_placed(game, table, name, at));
            [given("x", 1)?.unwrap_or(old_x), given("y", 2)?.unwrap_or(old_y)]
        }
        None => pivot(game, read::<Pivot>(game, new)?.0),
    };
    store(game, id, new);
    Ok(())
}

/// The table's keys are frames' letters or numbers.
fn set_pivots(game: &mut Game, sprite: u32, pivots: Option<TableId>) -> Result<()> {
    let entries = pivots.into_iter().flat_map(|table| game.scripts.lua.heap[table].entries());
    for (key, value) in Vec::from_iter(entries) {
        let frame = match key.as_string() {
            Some(_) => frame_by_letter(game, key)?,
            None => within(game, key, FRAMES)? as u32,
        };
        set_pivot(game, sprite << 8 | frame, value)?;
    }
    Ok(())
}
