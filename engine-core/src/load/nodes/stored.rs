//! The formats in which node builders store their work. Indices are checked afterwards.

use super::Problem;
use crate::level::{
    Child, Face, Level, LineId, Node, NodeId, SectorId, Seg, SegId, Subsector, SubsectorId, Vertex,
    VertexId,
};
use crate::load::limits::RECORDS;
use crate::load::records::{Fields, records};
use crate::math::{Bounds, FixedVec2};

/// Doom's three lumps, with 16-bit indices.
pub(super) fn read_doom(
    level: &mut Level,
    segs: &[u8],
    subsectors: &[u8],
    nodes: &[u8],
) -> Result<(), Problem> {
    if [segs, subsectors, nodes].iter().any(|lump| lump.len() / 4 > RECORDS) {
        return Err("the lumps are too large for Doom's format".to_owned());
    }
    let seg = |mut fields: Fields| {
        let [start, end, _angle, line, face] = [(); 5].map(|()| u32::from(fields.u16()));
        let (line, face) = (Some(LineId(line)), Face::back_if(face != 0));
        Seg { start: VertexId(start), end: VertexId(end), line, face }
    };
    let subsector = |mut fields: Fields| {
        let [count, first] = [(); 2].map(|()| u32::from(fields.u16()));
        Subsector { sector: SectorId(0), segs: first..first + count }
    };
    let node = |fields| node(fields, Fields::point, |fields| child(fields.u16().into(), 1 << 15));
    level.segs = records(segs, 12).map(seg).collect();
    level.subsectors = records(subsectors, 4).map(subsector).collect();
    level.nodes = records(nodes, 28).map(node).collect();
    Ok(())
}

/// The extended formats, in the order that they grew.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Format {
    /// `XNOD`: 32-bit indices and fractional vertices.
    Plain,
    /// `XGLN`: the segs close each subsector.
    Closed,
    /// `XGL2`: 32-bit line numbers.
    WideLines,
    /// `XGL3`: fractional partitions.
    FinePartitions,
}

/// One lump that holds everything.
pub(super) fn read_extended(level: &mut Level, lump: &[u8]) -> Result<(), Problem> {
    let mut rest = Fields(lump);
    let format = match &rest.bytes() {
        b"XNOD" => Format::Plain,
        b"XGLN" => Format::Closed,
        b"XGL2" => Format::WideLines,
        b"XGL3" => Format::FinePartitions,
        other => return Err(format!("\"{}\" is no known format", other.escape_ascii())),
    };
    let (expected, count) = (rest.u32(), level.vertices.len());
    if expected as usize != count {
        return Err(format!("the nodes are for {expected} vertices, but the map has {count}"));
    }
    for mut fields in counted(&mut rest, "vertices", 8)? {
        level.vertices.push(Vertex { position: fields.exact_point(), ..Vertex::default() });
    }

    let mut end = 0_u32;
    for mut fields in counted(&mut rest, "subsectors", 4)? {
        let start = end;
        end = start.saturating_add(fields.u32());
        level.subsectors.push(Subsector { sector: SectorId(0), segs: start..end });
    }
    let seg_size = if format >= Format::WideLines { 13 } else { 11 };
    level.segs = counted(&mut rest, "segs", seg_size)?.map(|fields| seg(fields, format)).collect();
    if end as usize != level.segs.len() {
        return Err(format!("the subsectors hold {end} segs, but there are {}", level.segs.len()));
    }
    if format >= Format::Closed {
        close_subsectors(level);
    }

    let is_fine = format == Format::FinePartitions;
    let point = if is_fine { Fields::exact_point } else { Fields::point };
    let nodes = counted(&mut rest, "nodes", if is_fine { 40 } else { 32 })?;
    level.nodes = nodes.map(|fields| node(fields, point, |f| child(f.u32(), 1 << 31))).collect();
    Ok(())
}

/// Takes a count, and that many records.
fn counted<'a>(
    rest: &mut Fields<'a>,
    kind: &str,
    size: usize,
) -> Result<impl Iterator<Item = Fields<'a>> + use<'a>, Problem> {
    let has_count = rest.0.len() >= 4;
    let count = rest.u32() as usize;
    let split = rest.0.split_at_checked(count.saturating_mul(size)).filter(|_| has_count);
    let (taken, after) = split.ok_or_else(|| format!("the lump ends before its {kind} do"))?;
    if count > RECORDS {
        return Err(format!("there are {count} {kind}, but the limit is {RECORDS}"));
    }
    rest.0 = after;
    Ok(records(taken, size))
}

fn seg(mut fields: Fields, format: Format) -> Seg {
    let [start, end] = [(); 2].map(|()| VertexId(fields.u32()));
    let line = match format >= Format::WideLines {
        true => Some(fields.u32()).filter(|&line| line != u32::MAX),
        false => Some(fields.u16()).filter(|&line| line != u16::MAX).map(u32::from),
    };
    Seg { start, end, line: line.map(LineId), face: Face::back_if(fields.bytes() != [0]) }
}

/// A closed subsector does not store its segs' ends: each is where the next one starts.
fn close_subsectors(level: &mut Level) {
    for subsector in level.subsectors.iter() {
        let followers = subsector.seg_ids().skip(1).chain([SegId(subsector.segs.start)]);
        for (seg, next) in subsector.seg_ids().zip(followers) {
            level.segs[seg].end = level.segs[next].start;
        }
    }
}

fn node<'a>(
    mut fields: Fields<'a>,
    point: fn(&mut Fields<'a>) -> FixedVec2,
    child: impl Fn(&mut Fields) -> Child,
) -> Node {
    let [origin, delta] = [(); 2].map(|()| point(&mut fields));
    let bounds = [(); 2].map(|()| {
        let [top, bottom, left, right] = [(); 4].map(|()| fields.units());
        Bounds { min: FixedVec2::new(left, bottom), max: FixedVec2::new(right, top) }
    });
    Node { origin, delta, bounds, children: [(); 2].map(|()| child(&mut fields)) }
}

fn child(number: u32, leaf_bit: u32) -> Child {
    match number & leaf_bit {
        0 => Child::Node(NodeId(number)),
        _ => Child::Subsector(SubsectorId(number & !leaf_bit)),
    }
}
