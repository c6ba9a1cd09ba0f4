//! Functions on the level.

use engine_core::level::{Face, FofId, LineId, SectorId, SlopeId, Tag, Weather};
use engine_core::world::Slab;

use super::mobj::MaybeObject;
use super::players::LOCAL;
use super::prelude::*;
use super::side::WallTexture;
use crate::specials::{self, Crumble};
use crate::state::Quake;

pub(super) const QUERIES: &[Binding] = functions! { |game| Reads;
    R_PointInSubsector(x: Fixed, y: Fixed) => game.world.level.subsector_at(FixedVec2::new(x, y));
    R_PointInSubsectorOrNil(x: Fixed, y: Fixed) => {
        let (level, point) = (&game.world.level, FixedVec2::new(x, y));
        level.sector_contains(level.sector_at(point), point).then(|| level.subsector_at(point))
    };
    P_PointOnLineSide(x: Fixed, y: Fixed, line: Course) =>
        i32::from(Face::of_line(line.start, line.delta, FixedVec2::new(x, y)) == Face::Back);
    P_ClosestPointOnLine(x: Fixed, y: Fixed, line: Course) => {
        let length = line.delta.length();
        let along = FixedVec2::new(line.delta.x / length, line.delta.y / length);
        let foot = line.start + along * along.dot(FixedVec2::new(x, y) - line.start);
        (foot.x, foot.y)
    };
    P_FindLowestFloorSurrounding(sector: SectorId) => floors(game, sector).fold(floor(game, sector), Fixed::min);
    P_FindHighestFloorSurrounding(sector: SectorId) => floors(game, sector).max().unwrap_or(Fixed::from_int(-500));
    P_FindNextHighestFloor(sector: SectorId, from: Option<Fixed>) => {
        let from = from.unwrap_or(floor(game, sector));
        floors(game, sector).filter(|&z| z > from).min().unwrap_or(from)
    };
    P_FindNextLowestFloor(sector: SectorId, from: Option<Fixed>) => {
        let from = from.unwrap_or(floor(game, sector));
        floors(game, sector).filter(|&z| z < from).max().unwrap_or(from)
    };
    P_FindLowestCeilingSurrounding(sector: SectorId) =>
        specials::ceilings_around(&game.world.level, sector).min().unwrap_or(Fixed::from_int(32_000));
    P_FindHighestCeilingSurrounding(sector: SectorId) =>
        specials::ceilings_around(&game.world.level, sector).max().unwrap_or_default();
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
};

pub(super) const TEXTURES: &[Binding] = functions! { |game| Always;
    R_TextureNumForName(name: String) => texture(game, &name).unwrap_or_else(|| WallTexture(Some(game.assets_mut().wall_texture(NO_TEXTURE))));
    R_CheckTextureNumForName(name: String) => texture(game, &name).map_or(Value::from(-1), |it| it.into_script(game));
    R_TextureNameForNum(number: Value) => texture_name(game, number).unwrap_or_else(|| NO_TEXTURE.to_owned());
    R_CheckTextureNameForNum(number: Value) => texture_name(game, number).unwrap_or_else(|| "-".to_owned());
};

pub(super) const CHANGES: &[Binding] = functions! { |game| Changes;
    P_LinedefExecute(tag: Tag, mobj: MaybeObject, sector: Option<SectorId>) =>
        specials::run_executor(game, tag, mobj.0, sector);
    P_FadeLight(tag: Tag, level: i16, speed: i32, ticbased: bool, force: bool, relative: bool) =>
        specials::fade_tagged_lights(game, tag, level, speed, [ticbased, force, relative]);
    EV_StartCrumble(
        _control: SectorId, fof: FofId, floats: bool, player: Option<PlayerId>, alpha: Option<i32>, returns: bool
    ) => {
        let falls_up = player.and_then(|id| game.world.get(game[id].object)).is_some_and(|it| it.is_flipped());
        let alpha = alpha.map_or(game.world.level.fofs[fof].alpha, |alpha| alpha.clamp(0, 255) as u8);
        specials::crumble(game, fof, Crumble { falls_up, returns, floats, alpha })
    };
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
    P_SwitchWeather(weather: i32, player: Option<PlayerId>) => if is_local(player) {
        specials::set_weather(game, Weather::from_number(weather), player.is_none());
    };
    P_SetupLevelSky(number: i32, player: Option<PlayerId>) => if is_local(player) {
        specials::set_sky(game, number, player.is_none());
    };
    // The player may come second, in place of whether it is the centre.
    P_SetSkyboxMobj(mobj: Option<ObjectId>, centerpoint: Value, player: Option<PlayerId>) => {
        let second = centerpoint.as_handle().map(|_| read(game, centerpoint)).transpose()?;
        if is_local(player.or(second)) {
            specials::set_skybox_object(game, mobj, second.is_none() && centerpoint.is_true());
        }
    };
};

/// What SRB2 shows in place of a texture that it lacks.
const NO_TEXTURE: &str = "REDWALL";

fn is_local(player: Option<PlayerId>) -> bool {
    player.is_none_or(|player| player == LOCAL)
}

fn floor(game: &Game, sector: SectorId) -> Fixed {
    game.world.level.sectors[sector].floor.height
}

fn floors(game: &Game, sector: SectorId) -> impl Iterator<Item = Fixed> {
    specials::floors_around(&game.world.level, sector)
}

fn texture(game: &mut Game, name: &str) -> Option<WallTexture> {
    let found = game.assets().has_texture(name).then(|| Some(game.assets_mut().wall_texture(name)));
    if name.starts_with('-') { Some(None) } else { found }.map(WallTexture)
}

fn texture_name(game: &Game, number: Value) -> Option<String> {
    Some(
        game.assets().texture_name(read::<WallTexture>(game, number).ok()?.0?).to_ascii_uppercase(),
    )
}

/// A line of the map, or else the four numbers of two points.
struct Course {
    start: FixedVec2,
    delta: FixedVec2,
}

impl FromScript for Course {
    fn lua_type() -> String {
        "line_t|fixed_t...".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        let (level, id) = (&game.world.level, read::<LineId>(game, value)?);
        Ok(Self {
            start: level.vertices[level.lines[id].start].position,
            delta: level.lines[id].delta,
        })
    }

    fn from_arguments(game: &mut Game, place: usize) -> Result<Self> {
        let first = Value::from_arguments(game, place)?;
        if first.as_handle().is_some() {
            return read(game, first);
        }
        let [x1, y1, x2, y2] = [0, 1, 2, 3].map(|it| Fixed::from_arguments(game, place + it));
        let start = FixedVec2::new(x1?, y1?);
        Ok(Self { start, delta: FixedVec2::new(x2?, y2?) - start })
    }
}

/// A table with `x`, `y` and `z`, or with three numbers in a row. What it lacks is zero.
pub(super) fn point_in(game: &Game, table: TableId) -> Result<FixedVec3> {
    let [x, y, z] = [("x", 1), ("y", 2), ("z", 3)].map(|(name, place)| {
        read::<Option<Fixed>>(game, named_or_placed(game, table, name, place))
            .map(Option::unwrap_or_default)
    });
    Ok(FixedVec3::new(x?, y?, z?))
}
