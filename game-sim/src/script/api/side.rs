//! The fields of a side, and the numbers of its textures.

use std::hash::Hasher;

use engine_core::graphics::TextureId;
use engine_core::level::{LineId, SideId};
use fnv::FnvHasher;

use super::level::owned;
use super::prelude::*;

/// A texture by its number, where 0 is none.
pub(super) struct WallTexture(pub Option<TextureId>);

/// A stand-in's number comes from its name, since its id depends on which others have been made.
fn texture_number(game: &Game, id: TextureId) -> i32 {
    if id == TextureId::NONE || !game.assets().is_stand_in(id) {
        return id.0 as i32 + 1;
    }
    let mut hasher = FnvHasher::default();
    hasher.write(game.assets().texture_name(id).as_bytes());
    1 << 30 | hasher.finish() as i32 & i32::MAX
}

impl FromScript for WallTexture {
    fn lua_type() -> String {
        "integer".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        let (number, count) = (read::<i32>(game, value)?, game.assets().texture_count() as u32);
        let likely = Some((number as u32).wrapping_sub(1)).filter(|&id| id < count);
        let mut ids = likely.into_iter().chain((0..count).rev()).map(TextureId);
        match number {
            0 => Ok(Self(None)),
            _ => match ids.find(|&id| texture_number(game, id) == number) {
                None => fail(format!("no texture has the number {number}")),
                found => Ok(Self(found)),
            },
        }
    }
}

impl IntoScript for WallTexture {
    fn lua_type() -> String {
        "integer".into()
    }

    fn into_script(self, game: &mut Game) -> Value {
        self.0.map_or(0, |id| texture_number(game, id)).into()
    }
}

pub(super) static SIDE: Class = Class {
    name: "side_t",
    fields: fields! { |game, id: SideId|
        "#" => id.0;
        "textureoffset" = game.world.level.sides[id].offset.x;
        "rowoffset" = game.world.level.sides[id].offset.y;
        "repeatcnt" = game.world.level.sides[id].repeats;
        "toptexture" => WallTexture(game.world.level.sides[id].upper.texture),
            |new: WallTexture| game.world.level.sides[id].upper.texture = new.0;
        "midtexture" => WallTexture(game.world.level.sides[id].middle.texture),
            |new: WallTexture| game.world.level.sides[id].middle.texture = new.0;
        "bottomtexture" => WallTexture(game.world.level.sides[id].lower.texture),
            |new: WallTexture| game.world.level.sides[id].lower.texture = new.0;
        "sector" => game.world.level.sides[id].sector;
        "light" = game.world.level.sides[id].light;
        "lightabsolute" => game.world.level.sides[id].light_is_absolute,
            |on: Boolean| game.world.level.sides[id].light_is_absolute = on.0;
        "offsetx_top" = game.world.level.sides[id].upper.offset.x;
        "offsety_top" = game.world.level.sides[id].upper.offset.y;
        "scalex_top" = game.world.level.sides[id].upper.scale.x;
        "scaley_top" = game.world.level.sides[id].upper.scale.y;
        "light_top" = game.world.level.sides[id].upper.light;
        "lightabsolute_top" => game.world.level.sides[id].upper.light_is_absolute,
            |on: Boolean| game.world.level.sides[id].upper.light_is_absolute = on.0;
        "offsetx_mid" = game.world.level.sides[id].middle.offset.x;
        "offsety_mid" = game.world.level.sides[id].middle.offset.y;
        "scalex_mid" = game.world.level.sides[id].middle.scale.x;
        "scaley_mid" = game.world.level.sides[id].middle.scale.y;
        "light_mid" = game.world.level.sides[id].middle.light;
        "lightabsolute_mid" => game.world.level.sides[id].middle.light_is_absolute,
            |on: Boolean| game.world.level.sides[id].middle.light_is_absolute = on.0;
        "offsetx_bottom offsetx_bot" = game.world.level.sides[id].lower.offset.x;
        "offsety_bottom offsety_bot" = game.world.level.sides[id].lower.offset.y;
        "scalex_bottom" = game.world.level.sides[id].lower.scale.x;
        "scaley_bottom" = game.world.level.sides[id].lower.scale.y;
        "light_bottom" = game.world.level.sides[id].lower.light;
        "lightabsolute_bottom" => game.world.level.sides[id].lower.light_is_absolute,
            |on: Boolean| game.world.level.sides[id].lower.light_is_absolute = on.0;
        "line" => line_of(game, id);
        "special" => line_of(game, id).map_or(0, |line| game.world.level.lines[line].special.number);
        "text" => line_of(game, id).filter(|_| game.world.level.binary).and_then(|line| {
            let line = &game.world.level.lines[line];
            owned(&line.special.strings[usize::from(line.front != id)])
        });
    },
    ..Class::PLAIN
};

fn line_of(game: &Game, id: SideId) -> Option<LineId> {
    let level = &game.world.level;
    let owns = |&line: &LineId| level.lines[line].front == id || level.lines[line].back == Some(id);
    level.sectors[level.sides[id].sector].lines.iter().copied().find(owns)
}
