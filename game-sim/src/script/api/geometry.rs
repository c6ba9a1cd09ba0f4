//! Functions on the level.

use std::collections::BTreeSet;

use engine_core::level::{Face, FofId, LineId, SectorId, SlopeId, Tag, Weather};
use engine_core::math::Bounds;
use engine_core::world::Slab;

use super::level::WallTexture;
use super::prelude::*;
use crate::script::calls;
use crate::specials;
use crate::state::Quake;

pub(super) const QUERIES: &[Binding] = functions! { |game| Reads;
    R_PointInSubsector(x: Fixed, y: Fixed) => game.world.level.subsector_at(FixedVec2::new(x, y));
    R_PointInSubsectorOrNil(x: Fixed, y: Fixed) => {
        let (level, point) = (&game.world.level, FixedVec2::new(x, y));
        level.sector_contains(level.sector_at(point), point).then(|| level.subsector_at(point))
    };
    P_PointOnLineSide(x: Fixed, y: Fixed, line: LineId) =>
        i32::from(game.world.level.face_towards(line, FixedVec2::new(x, y)) == Face::Back);
    P_ClosestPointOnLine(x: Fixed, y: Fixed, line: LineId) => {
        let foot = game.world.level.foot_on_line(line, FixedVec2::new(x, y));
        (foot.x, foot.y)
    };
    P_GetZAt(slope: Option<SlopeId>, x: Fixed, y: Fixed, z: Option<Fixed>) =>
        slope.map(|slope| game.world.level.slopes[slope].height_at(FixedVec2::new(x, y))).or(z);
    P_FloorzAtPos(x: Fixed, y: Fixed, z: Fixed, height: Fixed) =>
        game.world.level.gap_at(FixedVec2::new(x, y), Slab { bottom: z, top: z + height }).bottom;
    P_CeilingzAtPos(x: Fixed, y: Fixed, z: Fixed, height: Fixed) =>
        game.world.level.gap_at(FixedVec2::new(x, y), Slab { bottom: z, top: z + height }).top;
    P_FindSpecialLineFromTag(special: i16, tag: Tag, after: Option<i32>) => {
        let mut lines = game.world.level.tagged_specials(tag, special).map(|line| line.0 as i32);
        lines.find(|&line| line > after.unwrap_or(-1)).unwrap_or(-1)
    };
    R_TextureNumForName(name: String) => match game.assets().has_texture(&name) {
        true => WallTexture(Some(game.assets_mut().wall_texture(&name))),
        false => WallTexture(None),
    };
    R_CheckTextureNumForName(name: String) => match game.assets().has_texture(&name) {
        true => WallTexture(Some(game.assets_mut().wall_texture(&name))).into_script(game),
        false => Value::from(-1),
    };
    R_TextureNameForNum(number: WallTexture) =>
        number.0.map_or("-", |id| game.assets().texture_name(id)).to_ascii_uppercase();
    searchBlockmap(
        what: String, callback: Function, mobj: ObjectId,
        x1: Option<Fixed>, x2: Option<Fixed>, y1: Option<Fixed>, y2: Option<Fixed>
    ) => {
        let mut bounds = game[mobj].bounds();
        if let (Some(x1), Some(x2), Some(y1), Some(y2)) = (x1, x2, y1, y2) {
            bounds = Bounds { min: FixedVec2::new(x1, y1), max: FixedVec2::new(x2, y2) };
        }
        search(game, &what, callback, mobj, bounds)?
    };
};

pub(super) const CHANGES: &[Binding] = functions! { |game| Changes;
    P_LinedefExecute(tag: Tag, mobj: Option<ObjectId>, sector: Option<SectorId>) =>
        specials::run_executor(game, tag, mobj, sector);
    P_FadeLight(tag: Tag, level: i16, speed: i32, by_tics: bool) =>
        specials::fade_tagged_lights(game, tag, level, speed, by_tics);
    EV_CrumbleChain(sector_and_fof: Vec<Value>) => {
        let fof: FofId = read(game, sector_and_fof.last().copied().into())?;
        specials::shatter(game, fof);
    };
    P_StartQuake(strength: Fixed, tics: u16, epicentre: Option<TableId>, range: Option<Fixed>) => {
        let centre = epicentre.map(|table| point_in(game, table)).transpose()?;
        let epicentre = centre.map(|centre| (centre, range.unwrap_or(Quake::USUAL_RANGE)));
        game.quake = Quake { tics: tics.into(), strength, epicentre };
    };
    P_SpawnLightningFlash(sector: SectorId) => specials::flash_light(game, sector);
    P_SwitchWeather(weather: i32) => game.weather = Weather::from_number(weather);
    P_SetupLevelSky(number: u16) =>
        game.world.level.sky = game.assets_mut().wall_texture(&format!("SKY{number}"));
};

/// Calls back once for each object or line in the cells under a box.
fn search(
    game: &mut Game,
    what: &str,
    callback: Function,
    from: ObjectId,
    bounds: Bounds,
) -> Result<bool> {
    let cells = game.world.cells_under(bounds).by_column();
    match what {
        "objects" => {
            let objects = cells.flat_map(|cell| game.world.objects_in(cell));
            let objects = once_each(objects.filter(|&id| id != from));
            visit(game, callback, from, objects)
        }
        "lines" => {
            let lines = once_each(cells.flat_map(|cell| game.world.lines_in(cell)));
            visit(game, callback, from, lines)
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
    game: &mut Game,
    callback: Function,
    from: ObjectId,
    found: Vec<impl IntoScript>,
) -> Result<bool> {
    let mut is_undisturbed = true;
    for item in found {
        let item = item.into_script(game);
        if !game.world.contains(from) {
            return Ok(false);
        }
        if item.is_nil() {
            continue;
        }
        let arguments = [from.into_script(game), item];
        let result = calls::call_once(game, callback.0, &arguments);
        is_undisturbed &= result.is_nil();
        if result.is_true() {
            break;
        }
    }
    Ok(is_undisturbed)
}

/// A table with `x`, `y` and `z`, or with three numbers in a row. What it lacks is zero.
fn point_in(game: &Game, table: TableId) -> Result<FixedVec3> {
    let heap = &game.scripts.lua.heap;
    let [x, y, z] = [("x", 1), ("y", 2), ("z", 3)].map(|(name, place)| {
        let keys = heap.existing_string(name).into_iter().chain([Value::from(place)]);
        let mut values = keys.map(|key| heap[table].get(key));
        values.find(|value| !value.is_nil()).map_or(Ok(Fixed::ZERO), |value| read(game, value))
    });
    Ok(FixedVec3::new(x?, y?, z?))
}
