//! Walking the BSP tree from near to far.

use std::ops::Range;

use engine_core::level::{Child, SubsectorId};
use engine_core::render::Field;
use engine_core::table::Id;
use glam::DVec2;

use super::Pass;
use crate::bsp_tree::Branch;

/// In a view out of a line, sides within this many units of it count as behind it.
const THRESHOLD_DEPTH: f64 = 1.0 / 64.0;

impl Pass<'_, '_> {
    pub(super) fn walk_tree(&mut self) {
        let eye = self.view.camera.eye.truncate();
        self.lists.branches.clear();
        let mut child = self.frame.scene.level.root();
        loop {
            match child {
                Child::Node(node) => {
                    let [near, far] = self.frame.tree.nodes[node.index()].near_to_far(eye);
                    self.lists.branches.push(*far);
                    if self.may_see(near) {
                        child = near.child;
                        continue;
                    }
                }
                Child::Subsector(subsector) => self.visit(subsector),
            }
            let Some(next) = self.next_far_branch() else { return };
            child = next;
        }
    }

    /// The nearest branch that was put off and can still be seen.
    #[inline]
    fn next_far_branch(&mut self) -> Option<Child> {
        if self.lists.coverage.open_spans.all_closed() {
            return None;
        }
        loop {
            let branch = self.lists.branches.pop()?;
            if self.may_see(&branch) {
                return Some(branch.child);
            }
        }
    }

    /// Whether a branch's box shows in any open column.
    #[inline(always)]
    fn may_see(&self, branch: &Branch) -> bool {
        let columns = self.columns_of(branch.bounds());
        columns.is_some_and(|columns| self.lists.coverage.open_spans.any_open(columns))
    }

    /// The strip's columns whose rays meet a box. The range may be empty.
    #[inline(always)]
    pub(super) fn columns_of(&self, [min, max]: [DVec2; 2]) -> Option<Range<usize>> {
        let eye = self.view.camera.eye;
        let (west, east, south, north) =
            (eye.x < min.x, eye.x > max.x, eye.y < min.y, eye.y > max.y);
        if !(west | east | south | north) {
            return Some(0..self.width);
        }
        let pick = |high_x: bool, high_y: bool| {
            DVec2::new([min.x, max.x][usize::from(high_x)], [min.y, max.y][usize::from(high_y)])
        };
        let leftmost = pick(north | (east & !south), west | (north & !east));
        let rightmost = pick(south | (east & !north), east | (north & !west));
        self.columns_between([leftmost, rightmost])
    }

    fn visit(&mut self, subsector: SubsectorId) {
        let (sector, segs) = self.frame.tree.leaf(subsector);
        for seg in segs {
            let ends =
                self.view.camera.threshold.map_or(Some(seg.ends), |line| beyond(line, seg.ends));
            let columns = ends.and_then(|ends| self.columns_between(ends));
            if let Some(columns) =
                columns.and_then(|columns| self.lists.coverage.open_spans.trim(columns))
            {
                let side = self.frame.surfaces.side(seg.line, seg.face);
                if !side.is_invisible() {
                    self.add_side(self.frame.surfaces.sector(sector), side, columns);
                }
            }
        }
    }
}

/// The part of a seg that is in front of `threshold`.
fn beyond(threshold: Field, ends: [DVec2; 2]) -> Option<[DVec2; 2]> {
    let [left, right] = ends.map(|end| threshold.at(end.extend(0.0)));
    let cut = ends[0].lerp(ends[1], left / (left - right));
    let keep = |end: DVec2, distance: f64| if distance < 0.0 { cut } else { end };
    (left.max(right) > THRESHOLD_DEPTH).then(|| [keep(ends[0], left), keep(ends[1], right)])
}
