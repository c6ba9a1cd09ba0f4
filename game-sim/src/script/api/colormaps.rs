//! The tint and fog of a sector.

use engine_core::graphics::Colormap;
use engine_core::level::SectorId;

use super::prelude::*;

parts! {
    /// A change to it leaves alone the other sectors that look the same.
    ColormapOf(SectorId) => SECTOR_COLORMAP;
}

fn recipe(cx: &Context, id: SectorId) -> Colormap {
    cx.level().sectors[id].colormap.map(|id| cx.level().colormaps[id]).unwrap_or_default()
}

fn edit(cx: &mut Context, id: SectorId, change: impl FnOnce(&mut Colormap)) {
    let (mut colormap, level) = (recipe(cx, id), &mut cx.world.level);
    change(&mut colormap);
    level.sectors[id].colormap = level.colormap_id(colormap);
}

pub(super) static SECTOR_COLORMAP: Class = Class {
    name: "extracolormap_t",
    fields: fields! { |cx, id: SectorId|
        "red" => recipe(cx, id).tint[0], |new: u8| edit(cx, id, |it| it.tint[0] = new);
        "green" => recipe(cx, id).tint[1], |new: u8| edit(cx, id, |it| it.tint[1] = new);
        "blue" => recipe(cx, id).tint[2], |new: u8| edit(cx, id, |it| it.tint[2] = new);
        "alpha" => recipe(cx, id).tint[3], |new: u8| edit(cx, id, |it| it.tint[3] = new);
        "fade_red" => recipe(cx, id).fade[0], |new: u8| edit(cx, id, |it| it.fade[0] = new);
        "fade_green" => recipe(cx, id).fade[1], |new: u8| edit(cx, id, |it| it.fade[1] = new);
        "fade_blue" => recipe(cx, id).fade[2], |new: u8| edit(cx, id, |it| it.fade[2] = new);
        "fade_alpha" => recipe(cx, id).fade[3], |new: u8| edit(cx, id, |it| it.fade[3] = new);
        "fade_start" => recipe(cx, id).fade_start,
            |row: u8| edit(cx, id, |it| it.fade_start = row.min(30));
        "fade_end" => recipe(cx, id).fade_end,
            |row: u8| edit(cx, id, |it| it.fade_end = row.clamp(1, 31));
    },
    ..Class::PLAIN
};
