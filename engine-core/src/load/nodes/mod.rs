//! The BSP tree: read from the map in any of its formats, or built.

mod build;
mod stored;

pub(super) use build::build;

use super::error::{MapError, Warnings};
use crate::archive::MapLumps;
use crate::level::{Child, Face, Level, NodeId, Seg, SubsectorId};

/// The most nodes between the root and a leaf, so that a walk may recurse.
const MAX_DEPTH: usize = 1000;

/// What is wrong with some nodes, so that SRB2 could not play them either.
type Problem = String;
/// Something that SRB2 gets by with and the renderers do not, so that the nodes are built again.
type Oddity = Option<String>;

/// Reads the map's own nodes, and says whether it has any that can be used.
pub(super) fn read(
    level: &mut Level,
    lumps: &MapLumps,
    warnings: &mut Warnings,
) -> Result<bool, MapError> {
    let content = |name| lumps.read(name).map(Option::unwrap_or_default);
    let in_lump = |lump| move |problem| MapError::Nodes { lump, problem };
    let has = |name| lumps.find(name).is_some_and(|lump| lump.size() > 0);

    let lump = if level.binary && has("SEGS") {
        let [segs, subsectors, nodes] = [content("SEGS")?, content("SSECTORS")?, content("NODES")?];
        stored::read_doom(level, &segs, &subsectors, &nodes).map_err(in_lump("SEGS"))?;
        "NODES"
    } else {
        let places: &[_] = if level.binary { &["SSECTORS", "NODES"] } else { &["ZNODES"] };
        let Some(lump) = places.iter().copied().find(|&name| has(name)) else { return Ok(false) };
        let bytes = content(lump)?;
        if bytes.starts_with(b"Z") {
            warnings.add(format_args!(
                "{lump} is compressed, which SRB2 refuses; new nodes were built"
            ));
            return Ok(false);
        }
        stored::read_extended(level, &bytes).map_err(in_lump(lump))?;
        lump
    };
    let oddity = check_segs(level).and_then(|segs| Ok(check_tree(level)?.or(segs)));
    let Some(oddity) = oddity.map_err(in_lump(lump))? else { return Ok(true) };
    warnings.add(format_args!("{lump}: {oddity}; new nodes were built"));
    level.vertices = level.vertices.iter().take(level.map_vertex_count).cloned().collect();
    (level.segs, level.subsectors, level.nodes) = Default::default();
    Ok(false)
}

fn in_range(owner: (&str, u32), (kind, index): (&str, u32), count: usize) -> Result<(), Problem> {
    match (index as usize) < count {
        true => Ok(()),
        false => {
            Err(format!("{} {} names {kind} {index}, but there are {count}", owner.0, owner.1))
        }
    }
}

/// Also gives each subsector its sector.
fn check_segs(level: &mut Level) -> Result<Oddity, Problem> {
    for id in level.segs.ids() {
        let Seg { start, end, line, face } = level.segs[id];
        in_range(("seg", id.0), ("vertex", start.max(end).0), level.vertices.len())?;
        if let Some(line) = line {
            in_range(("seg", id.0), ("linedef", line.0), level.lines.len())?;
            if face == Face::Back && level.lines[line].back.is_none() {
                level.segs[id].line = None;
            }
        }
    }
    // Shared segs would let a small file ask for billions of them in each picture.
    let (held, count) =
        (level.subsectors.iter().map(|leaf| leaf.segs.len()).sum::<usize>(), level.segs.len());
    if held > count {
        return Ok(Some(format!("the subsectors hold {held} segs, but there are {count}")));
    }
    for id in level.subsectors.ids() {
        let subsector = &mut level.subsectors[id];
        in_range(("subsector", id.0), ("seg", subsector.segs.end.max(1) - 1), level.segs.len())?;
        let sector = subsector.seg_ids().find_map(|seg| {
            let seg = level.segs[seg];
            level.lines[seg.line?].sector(seg.face)
        });
        let Some(sector) = sector else {
            return Ok(Some(format!("subsector {id} has no seg on a linedef")));
        };
        subsector.sector = sector;
    }
    Ok(None)
}

/// Every walk from the root must come to a leaf, and should meet no node that another has met.
fn check_tree(level: &Level) -> Result<Oddity, Problem> {
    // A tree has one more leaf than nodes. With fewer nodes, the last is not the root.
    let (leaves, nodes) = (level.subsectors.len(), level.nodes.len());
    if !(1..=nodes + 1).contains(&leaves) {
        return Ok(Some(format!("there are {nodes} nodes for {leaves} subsectors")));
    }
    let check_children = |id: NodeId| {
        level.nodes[id].children.into_iter().try_for_each(|child| match child {
            Child::Node(child) => in_range(("node", id.0), ("node", child.0), level.nodes.len()),
            Child::Subsector(SubsectorId(leaf)) => {
                in_range(("node", id.0), ("subsector", leaf), level.subsectors.len())
            }
        })
    };
    let mut oddity = None;
    // The nodes above the present one, and the place in that path of each node that has been met.
    let (mut path, mut depths) = (Vec::new(), vec![None; level.nodes.len()]);
    let mut waiting = vec![(level.root(), 0)];
    while let Some((child, depth)) = waiting.pop() {
        let Child::Node(id) = child else { continue };
        path.truncate(depth);
        if let Some(earlier) = depths[id.0 as usize] {
            if path.get(earlier) == Some(&id) {
                return Err(format!("node {id} is inside itself"));
            }
            oddity.get_or_insert_with(|| format!("node {id} is reached twice"));
            continue;
        }
        if depth == MAX_DEPTH {
            oddity.get_or_insert_with(|| format!("the tree is more than {MAX_DEPTH} nodes deep"));
        }
        check_children(id)?;
        depths[id.0 as usize] = Some(depth);
        path.push(id);
        waiting.extend(level.nodes[id].children.map(|child| (child, depth + 1)));
    }
    Ok(oddity.or_else(|| level.nodes.ids().try_for_each(check_children).err()))
}
