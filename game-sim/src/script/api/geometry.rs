//! Functions on the level.

use std::collections::BTreeSet;

use engine_core::level::{Face, FofId, LineId, SectorId, SlopeId, Tag, Weather};
use engine_core::math::Bounds;
use engine_core::world::Slab;
use mlua::Function;

use super::level::WallTexture;
use super::prelude::*;
use crate::game::Quake;
use crate::script::convert::is_true;

pub(super) const QUERIES: &[Binding] = functions! { |cx| Reads;
    R_PointInSubsector(x: Fixed, y: Fixed) => cx.level().subsector_at(FixedVec2::new(x, y));
    R_PointInSubsectorOrNil(x: Fixed, y: Fixed) => {
        let (level, point) = (cx.level(), FixedVec2::new(x, y));
        level.sector_contains(level.sector_at(point), point).then(|| level.subsector_at(point))
    };
    P_PointOnLineSide(x: Fixed, y: Fixed, line: LineId) =>
        i32::from(cx.level().face_towards(line, FixedVec2::new(x, y)) == Face::Back);
    P_ClosestPointOnLine(x: Fixed, y: Fixed, line: LineId) => {
        let foot = cx.level().foot_on_line(line, FixedVec2::new(x, y));
        (foot.x, foot.y)
    };
    P_GetZAt(slope: Option<SlopeId>, x: Fixed, y: Fixed, z: Option<Fixed>) =>
        slope.map(|slope| cx.level().slopes[slope].height_at(FixedVec2::new(x, y))).or(z);
    P_FloorzAtPos(x: Fixed, y: Fixed, z: Fixed, height: Fixed) =>
        cx.level().gap_at(FixedVec2::new(x, y), Slab { bottom: z, top: z + height }).bottom;
    P_CeilingzAtPos(x: Fixed, y: Fixed, z: Fixed, height: Fixed) =>
        cx.level().gap_at(FixedVec2::new(x, y), Slab { bottom: z, top: z + height }).top;
    P_FindSpecialLineFromTag(special: i16, tag: Tag, after: Option<i32>) => {
        let mut lines = cx.level().tagged_specials(tag, special).map(|line| line.0 as i32);
        lines.find(|&line| line > after.unwrap_or(-1)).unwrap_or(-1)
    };
    R_TextureNumForName(name: String) => match cx.assets().has_texture(&name) {
        true => WallTexture(Some(cx.assets_mut().wall_texture(&name))),
        false => WallTexture(None),
    };
    R_CheckTextureNumForName(name: String) => match cx.assets().has_texture(&name) {
        true => WallTexture(Some(cx.assets_mut().wall_texture(&name))).into_script(cx)?,
        false => Value::Integer(-1),
    };
    R_TextureNameForNum(number: WallTexture) =>
        number.0.map_or("-", |id| cx.assets().texture_name(id)).to_ascii_uppercase();
    searchBlockmap(
        what: String, callback: Function, mobj: ObjectId,
        x1: Option<Fixed>, x2: Option<Fixed>, y1: Option<Fixed>, y2: Option<Fixed>
    ) => {
        let mut bounds = cx[mobj].bounds();
        if let (Some(x1), Some(x2), Some(y1), Some(y2)) = (x1, x2, y1, y2) {
            bounds = Bounds { min: FixedVec2::new(x1, y1), max: FixedVec2::new(x2, y2) };
        }
        search(cx, &what, &callback, mobj, bounds)?
    };
};

pub(super) const CHANGES: &[Binding] = functions! { |cx| Changes;
    P_LinedefExecute(tag: Tag, mobj: Option<ObjectId>, sector: Option<SectorId>) =>
        cx.run_executor(tag, mobj, sector);
    P_FadeLight(tag: Tag, level: i16, speed: i32, by_tics: bool) =>
        cx.fade_tagged_lights(tag, level, speed, by_tics);
    EV_CrumbleChain(sector_and_fof: Vec<Value>) => {
        let fof: FofId = cx.read(sector_and_fof.last().unwrap_or(&Value::Nil))?;
        cx.shatter(fof);
    };
    P_StartQuake(strength: Fixed, tics: i32) => cx.quake = Quake { tics: tics.max(0) as u32, strength };
    P_SpawnLightningFlash(sector: SectorId) => cx.flash_light(sector);
    P_SwitchWeather(weather: i32) => cx.weather = Weather::from_number(weather);
    P_SetupLevelSky(number: u16) =>
        cx.world.level.sky = cx.assets_mut().wall_texture(&format!("SKY{number}"));
};

/// Calls back once for each object or line in the cells under a box.
fn search(
    cx: &mut Context,
    what: &str,
    callback: &Function,
    from: ObjectId,
    bounds: Bounds,
) -> Result<bool> {
    let cells = cx.world.cells_under(bounds).by_column();
    match what {
        "objects" => {
            let objects = cells.flat_map(|cell| cx.world.objects_in(cell));
            let objects = once_each(objects.filter(|&id| id != from));
            visit(cx, callback, from, objects)
        }
        "lines" => {
            let lines = once_each(cells.flat_map(|cell| cx.world.lines_in(cell)));
            visit(cx, callback, from, lines)
        }
        _ => fail(format!("'{what}' cannot be searched for: use \"objects\" or \"lines\"")),
    }
}

fn once_each<T: Copy + Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.filter(|&item| seen.insert(item)).collect()
}

/// A true result stops the search. Returns whether every result was nil.
fn visit(
    cx: &mut Context,
    callback: &Function,
    from: ObjectId,
    found: Vec<impl IntoScript>,
) -> Result<bool> {
    let mut is_undisturbed = true;
    for item in found {
        let item = item.into_script(cx)?;
        if !cx.world.contains(from) {
            return Ok(false);
        }
        if item.is_nil() {
            continue;
        }
        let arguments = (from.into_script(cx)?, item);
        let result = cx.runtime.call_once(cx.game, callback, arguments);
        is_undisturbed &= result.is_nil();
        if is_true(&result) {
            break;
        }
    }
    Ok(is_undisturbed)
}
