//! The tint and fog of a sector.

use engine_core::graphics::Colormap;
use engine_core::level::SectorId;

use super::prelude::*;

parts! {
    /// A change to it leaves alone the other sectors that look the same.
    ColormapOf(SectorId) => SectorColormap;
}

fn recipe(game: &Game, id: SectorId) -> Colormap {
    game.world.level.sectors[id]
        .colormap
        .map(|id| game.world.level.colormaps[id])
        .unwrap_or_default()
}

fn edit(game: &mut Game, id: SectorId, change: impl FnOnce(&mut Colormap)) {
    let (mut colormap, level) = (recipe(game, id), &mut game.world.level);
    change(&mut colormap);
    level.sectors[id].colormap = level.colormap_id(colormap);
}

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
        "fade_start" => recipe(game, id).fade_start,
            |row: u8| edit(game, id, |it| it.fade_start = row.min(30));
        "fade_end" => recipe(game, id).fade_end,
            |row: u8| edit(game, id, |it| it.fade_end = row.clamp(1, 31));
    },
    ..Class::PLAIN
};
