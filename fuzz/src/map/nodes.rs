//! A level's nodes and a blockmap, in each format that is read.

use engine_core::level::{Child, Level, Node, Seg};
use engine_core::math::FixedVec2;

use crate::bundle::Lump;
use crate::{longs, words};

/// The lumps for a format from 0 to 7. Some leave the nodes to be built.
pub fn write(level: &Level, format: u8, is_binary: bool) -> Vec<Lump> {
    let place = if is_binary { "NODES" } else { "ZNODES" };
    match format {
        0 if is_binary => doom(level),
        1..=4 => {
            let magic = ["XNOD", "XGLN", "XGL2", "XGL3"][usize::from(format) - 1];
            vec![(place.into(), extended(level, magic))]
        }
        5 => vec![("BLOCKMAP".into(), blockmap(level))],
        _ => Vec::new(),
    }
}

fn doom(level: &Level) -> Vec<Lump> {
    // This format has nowhere to put the vertices that split lines.
    let last = level.map_vertex_count as i32 - 1;
    let segs = level.segs.iter().flat_map(|seg| {
        let [start, end, line, face] = fields(seg);
        words(&[start.min(last), end.min(last), 0, line, face, 0])
    });
    let leaves = level.subsectors.iter();
    let leaves = leaves.flat_map(|leaf| words(&[leaf.segs.len() as i32, leaf.segs.start as i32]));
    let nodes = level.nodes.iter().flat_map(|it| node(it, whole, words(&children(it, 1 << 15))));
    let lumps =
        [("SEGS", segs.collect()), ("SSECTORS", leaves.collect()), ("NODES", nodes.collect())];
    lumps.map(|(name, bytes)| (name.into(), bytes)).into()
}

fn extended(level: &Level, magic: &str) -> Vec<u8> {
    let counted =
        |records: Vec<Vec<u8>>| [longs(&[records.len() as i32]), records.concat()].concat();
    let vertices = level.vertices.iter().skip(level.map_vertex_count);
    let segs = level.segs.iter().map(|seg| {
        let [start, end, line, face] = fields(seg);
        let line = if matches!(magic, "XNOD" | "XGLN") { words(&[line]) } else { longs(&[line]) };
        [longs(&[start, end]), line, vec![face as u8]].concat()
    });
    let point = if magic == "XGL3" { exact } else { whole };
    let nodes = level.nodes.iter().map(|it| node(it, point, longs(&children(it, i32::MIN))));
    [
        magic.into(),
        longs(&[level.map_vertex_count as i32]),
        counted(vertices.map(|vertex| exact(vertex.position)).collect()),
        counted(level.subsectors.iter().map(|leaf| longs(&[leaf.segs.len() as i32])).collect()),
        counted(segs.collect()),
        counted(nodes.collect()),
    ]
    .concat()
}

/// Four cells that share one list of every line.
fn blockmap(level: &Level) -> Vec<u8> {
    let lines = Vec::from_iter(0..level.lines.len() as i32);
    words(&[&[-128, -128, 2, 2, 8, 8, 8, 8, 0], &lines[..], &[-1]].concat())
}

fn fields(seg: &Seg) -> [i32; 4] {
    [seg.start.0 as i32, seg.end.0 as i32, seg.line.map_or(-1, |id| id.0 as i32), seg.face as i32]
}

fn node(node: &Node, point: fn(FixedVec2) -> Vec<u8>, children: Vec<u8>) -> Vec<u8> {
    let edges =
        node.bounds.map(|it| [it.max.y, it.min.y, it.min.x, it.max.x].map(|at| at.to_int()));
    [point(node.origin), point(node.delta), words(edges.as_flattened()), children].concat()
}

fn children(node: &Node, leaf_bit: i32) -> [i32; 2] {
    node.children.map(|child| match child {
        Child::Node(id) => id.0 as i32,
        Child::Subsector(id) => id.0 as i32 | leaf_bit,
    })
}

fn whole(point: FixedVec2) -> Vec<u8> {
    words(&[point.x.to_int(), point.y.to_int()])
}

fn exact(point: FixedVec2) -> Vec<u8> {
    longs(&[point.x.raw(), point.y.raw()])
}
