//! Maps stored as Doom's fixed-size records.

use super::error::{MapError, Warnings};
use super::records::{Fields, records};
use super::textures::{Name, SideNames, Textures};
use super::{doom, limits};
use crate::archive::MapLumps;
use crate::level::{
    Game, Level, Line, LineFlags, LineSpecial, Sector, SectorId, Side, SideId, Thing, ThingFlags,
    Vertex, VertexId,
};
use crate::math::Fixed;

const NO_SIDE: u16 = 0xFFFF;

/// Fills in the level's records, with their indices not yet checked.
pub(super) fn read(
    level: &mut Level,
    lumps: &MapLumps,
    textures: &mut Textures,
    warnings: &mut Warnings,
) -> Result<Vec<SideNames>, MapError> {
    if is_hexen(lumps)? {
        return Err(MapError::Hexen);
    }
    let mut reader = Reader { lumps, warnings };
    level.binary = true;
    level.vertices = reader.read("VERTEXES", 4, vertex)?.into();
    level.lines = reader.read("LINEDEFS", 14, line)?.into();
    level.sectors = reader.read("SECTORS", 26, |fields| sector(fields, textures))?.into();
    let (sides, names): (Vec<_>, _) = reader.read("SIDEDEFS", 30, side)?.into_iter().unzip();
    level.sides = sides.into();
    level.things = reader.read("THINGS", 10, thing)?.into();
    match level.game {
        Game::Srb2 => split_repeat_counts(level),
        Game::Doom => doom::adapt(level),
    }
    Ok(names)
}

/// Whether the records are Hexen's longer ones. SRB2 ignores a `BEHAVIOR` lump beside Doom's.
fn is_hexen(lumps: &MapLumps) -> Result<bool, MapError> {
    let size = |name| lumps.find(name).map_or(0, |lump| lump.size());
    if lumps.find("BEHAVIOR").is_none() || size("LINEDEFS") % 16 != 0 || size("THINGS") % 20 != 0 {
        return Ok(false);
    }
    let lines = lumps.read("LINEDEFS")?.unwrap_or_default();
    let is_sound = |line: Line| {
        u64::from(line.start.max(line.end).0) < size("VERTEXES") / 4
            && u64::from(line.front.0) < size("SIDEDEFS") / 30
    };
    Ok(lines.len() % 14 != 0 || !records(&lines, 14).map(line).all(is_sound))
}

struct Reader<'a> {
    lumps: &'a MapLumps,
    warnings: &'a mut Warnings,
}

impl Reader<'_> {
    fn read<T>(
        &mut self,
        name: &'static str,
        size: usize,
        parse: impl FnMut(Fields) -> T,
    ) -> Result<Vec<T>, MapError> {
        let lump = self.lumps.read(name)?.ok_or(MapError::MissingLump(name))?;
        limits::check(lump.len() / size, limits::RECORDS, name)?;
        if lump.len() % size != 0 {
            self.warnings.add(format_args!("{name} ends in the middle of a record"));
        }
        Ok(records(&lump, size).map(parse).collect())
    }
}

fn vertex(mut fields: Fields) -> Vertex {
    Vertex { position: fields.point(), ..Vertex::default() }
}

fn line(mut fields: Fields) -> Line {
    let side = |number: u16| (number != NO_SIDE).then_some(SideId(number.into()));
    Line {
        start: VertexId(fields.u16().into()),
        end: VertexId(fields.u16().into()),
        flags: LineFlags::from_bits_retain(fields.u16()),
        special: LineSpecial { number: fields.i16(), ..LineSpecial::default() },
        tags: fields.i16().into(),
        front: side(fields.u16()).unwrap_or(SideId(u32::MAX)),
        back: side(fields.u16()),
        ..Line::default()
    }
}

fn side(mut fields: Fields) -> (Side, SideNames) {
    let offset = fields.point();
    let [upper, lower, middle] = [(); 3].map(|()| Name::new(&fields.bytes::<8>()));
    let sector = SectorId(fields.u16().into());
    (Side { offset, sector, ..Side::default() }, SideNames([upper, middle, lower]))
}

fn sector(mut fields: Fields, textures: &mut Textures) -> Sector {
    let mut sector = Sector::default();
    sector.floor.height = fields.units();
    sector.ceiling.height = fields.units();
    sector.floor.texture = textures.flat(Name::new(&fields.bytes::<8>()));
    sector.ceiling.texture = textures.flat(Name::new(&fields.bytes::<8>()));
    sector.light = fields.i16();
    sector.binary_special = fields.u16();
    sector.tags = fields.i16().into();
    sector
}

fn thing(mut fields: Fields) -> Thing {
    let (position, angle) = (fields.point(), fields.i16());
    let (number, options) = (fields.u16(), fields.u16());
    let (kind, parameter) = (number & 0xFFF, (number >> 12) as u8);
    // A hoop, and a slope's point at an absolute height, need the whole word for that height.
    let is_all_height = kind == 1705 || (kind == 750 && parameter != 0);
    let (height, flags) = if is_all_height { (options, 0) } else { (options >> 4, options & 0xF) };
    let flags = ThingFlags::from_bits_retain(flags);
    Thing { kind, position, height: height as i16, angle, flags, parameter, ..Thing::default() }
}

/// A repeating middle texture keeps its count in the top of its x offset.
fn split_repeat_counts(level: &mut Level) {
    let repeats = |line: &&Line| {
        line.flags.contains(LineFlags::TWO_SIDED | LineFlags::WRAP_MIDDLE)
            && !(300..500).contains(&line.special.number)
    };
    for line in level.lines.iter().filter(repeats) {
        for side in [line.front].into_iter().chain(line.back) {
            if let Some(id) = level.sides.id(side.0 as usize) {
                let side = &mut level.sides[id];
                let word = side.offset.x.to_int() as u16;
                side.repeats |= (word >> 12) as i16;
                side.offset.x = Fixed::from_int((word & 2047).into());
            }
        }
    }
}
