//! The tables by which scripts recolour patches.

use engine_core::graphics::{RemapId, TranslationId};
use engine_core::level::SectorId;
use engine_core::render::surfaces::LightList;

use super::super::prelude::*;
use super::super::skins::lookup_skin;
use crate::drawing::{Dye, Flags, Recolouring, text_colours};

parts! {
    Colormap(u32) => Colormap;
}

impl Colormap {
    pub(super) fn id(self) -> RemapId {
        RemapId(self.0)
    }
}

pub(in crate::script) static COLORMAP: Class = Class {
    name: "colormap",
    fields: fields! { |game, id: u32, index|
        "[]" => game.assets().remap(RemapId(id))[within(game, index, 256)?];
    },
    ..Class::LASTING
};

/// A translation, which scripts know by its name.
#[derive(Clone, Copy)]
pub(in crate::script) struct TranslationName(pub TranslationId);

impl FromScript for TranslationName {
    fn lua_type() -> String {
        "string".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        let name: String = read(game, value)?;
        match game.assets().translations().iter().position(|known| known.name() == name) {
            Some(number @ 1..) => Ok(Self(TranslationId::from_index(number))),
            _ => fail(format!("there is no translation '{name}'")),
        }
    }
}

impl IntoScript for TranslationName {
    fn lua_type() -> String {
        "string".into()
    }

    fn into_script(self, game: &mut Game) -> Value {
        let translation = game.assets().translations().get(self.0.index());
        translation.map(|it| it.name().to_owned()).into_script(game)
    }
}

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Draws;
    getColormap(skin: Value, color: Option<u16>, translation: Option<TranslationName>) => {
        let (dye, colour) = (dye_for(game, skin)?, color.unwrap_or_default());
        Colormap(Recolouring { dye, colour, translation: translation.map(|it| it.0) }.id(game).0)
    };
    getStringColormap(flags: Flags) =>
        text_colours(game, flags.colour_number()).map(|id| Colormap(id.0));
    getSectorColormap(
        sector: Option<SectorId>, x: Fixed, y: Fixed, z: Fixed, lightlevel: Option<i32>
    ) => {
        require(game, Access::Reads)?;
        light_at(game, sector, FixedVec3::new(x, y, z), lightlevel.unwrap_or(255))
    };
};

/// A name that no skin has is the default.
fn dye_for(game: &Game, skin: Value) -> Result<Dye> {
    match skin.as_number() {
        Some(number) => Dye::from_number(number)
            .map_or_else(|| fail(format!("{number} is neither a skin nor a TC_ number")), Ok),
        None if skin.is_nil() => Ok(Dye::Default),
        None => Ok(lookup_skin(game, skin)?.map_or(Dye::Default, Dye::Skin)),
    }
}

/// The row for a light level, of the colormap that is in force at a point.
fn light_at(game: &Game, sector: Option<SectorId>, point: FixedVec3, light: i32) -> Colormap {
    let (level, assets) = (&game.world.level, game.assets());
    let sector = sector.unwrap_or_else(|| level.sector_at(point.xy()));
    let colormap = LightList::band_at(level, sector, point.to_f64()).colormap;
    let recipe = colormap.map(|id| level.colormaps[id]).unwrap_or_default();
    let row = (255 - light.clamp(0, 255)) as usize / 8;
    Colormap(assets.remap_id(&assets.colours(level.header.palette).light_table(&recipe)[row]).0)
}
