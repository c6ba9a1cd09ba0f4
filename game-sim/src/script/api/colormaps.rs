//! The light, tint and fog of a sector.

use engine_core::graphics::Colormap;
use engine_core::level::SectorId;
use engine_core::render::surfaces::LightList;

use super::prelude::*;
use super::rgb::Rgba;

parts! {
    ColormapOf(SectorId) => SectorColormap;
}

fn recipe(game: &Game, id: SectorId) -> Colormap {
    game.world.level.sectors[id]
        .colormap
        .map(|id| game.world.level.colormaps[id])
        .unwrap_or_default()
}

/// The sectors that look the same share it, and so all change.
fn edit(game: &mut Game, id: SectorId, change: impl FnOnce(&mut Colormap)) {
    let (mut colormap, level) = (recipe(game, id), &mut game.world.level);
    change(&mut colormap);
    let (old, new) = (level.sectors[id].colormap, level.colormap_id(colormap));
    let all = (0..level.sectors.len()).map(SectorId::from_index);
    let sharing = Vec::from_iter(
        all.filter(|&it| it == id || old.is_some() && level.sectors[it].colormap == old),
    );
    sharing.into_iter().filter(|_| new != old).for_each(|it| level.sectors[it].colormap = new);
}

/// Sets a tint or a fog. Hex digits with no strength leave that as it is.
fn mix(old: &mut [u8; 4], Rgba { rgb: [r, g, b], alpha }: Rgba) {
    *old = [r, g, b, alpha.unwrap_or(old[3])];
}

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Reads;
    P_GetSectorLightLevelAt(sector: Option<SectorId>, x: Fixed, y: Fixed, z: Fixed) => {
        let (level, point) = (&game.world.level, FixedVec3::new(x, y, z));
        LightList::band_at(level, sector.unwrap_or_else(|| level.sector_at(point.xy())), point.to_f64()).light
    };
    P_GetSectorColormapAt(sector: Option<SectorId>, x: Fixed, y: Fixed, z: Fixed) => {
        let (level, point) = (&game.world.level, FixedVec3::new(x, y, z));
        let own = sector.unwrap_or_else(|| level.sector_at(point.xy()));
        let colormap = LightList::band_at(level, own, point.to_f64()).colormap;
        let mut sources = level.fofs_in(own).map(|(_, fof)| fof.control).chain([own]);
        sources.find(|&it| colormap.is_some() && level.sectors[it].colormap == colormap).map(ColormapOf)
    };
};

pub(super) static SECTOR_COLORMAP: Class = Class {
    name: "extracolormap_t",
    fields: fields! { |game, id: SectorId|
        "red" => recipe(game, id).tint[0], |new: u8| edit(game, id, |it| it.tint[0] = new);
        "green" => recipe(game, id).tint[1], |new: u8| edit(game, id, |it| it.tint[1] = new);
        "blue" => recipe(game, id).tint[2], |new: u8| edit(game, id, |it| it.tint[2] = new);
        "alpha" => recipe(game, id).tint[3], |new: u8| edit(game, id, |it| it.tint[3] = new);
        "fade_red" => recipe(game, id).fade[0], |new: u8| edit(game, id, |it| it.fade[0] = new);
        "fade_green" => recipe(game, id).fade[1], |new: u8| edit(game, id, |it| it.fade[1] = new);
        "fade_blue" => recipe(game, id).fade[2], |new: u8| edit(game, id, |it| it.fade[2] = new);
        "fade_alpha" => recipe(game, id).fade[3], |new: u8| edit(game, id, |it| it.fade[3] = new);
        // A field has one value, so reading these gives only the red.
        "color" => recipe(game, id).tint[0], |new: Rgba| edit(game, id, |it| mix(&mut it.tint, new));
        "fade_color" => recipe(game, id).fade[0], |new: Rgba| edit(game, id, |it| mix(&mut it.fade, new));
        "fade_start" => recipe(game, id).fade_start,
            |row: u8| edit(game, id, |it| it.fade_start = row.min(30));
        "fade_end" => recipe(game, id).fade_end,
            |row: u8| edit(game, id, |it| it.fade_end = row.clamp(1, 31));
    },
    ..Class::PLAIN
};
