//! `searchBlockmap`.

use std::collections::HashSet;
use std::hash::Hash;

use engine_core::level::Cell;
use engine_core::math::Bounds;
use engine_core::world::World;
use fnv::FnvBuildHasher;

use super::prelude::*;
use crate::script::calls;

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Reads;
    searchBlockmap(
        what: String, callback: Function, mobj: ObjectId,
        x1: Option<Fixed>, x2: Option<Fixed>, y1: Option<Fixed>, y2: Option<Fixed>
    ) => {
        let mut bounds = game[mobj].bounds();
        if let (Some(x1), Some(x2), Some(y1), Some(y2)) = (x1, x2, y1, y2) {
            bounds = Bounds { min: FixedVec2::new(x1, y1), max: FixedVec2::new(x2, y2) };
        }
        let (cells, search) = (game.world.cells_under(bounds), Search { callback, from: mobj });
        match what.as_str() {
            "objects" => search.run(game, cells.by_row(), |world, cell, found| {
                found.extend(world.objects_in(cell).filter(|&id| id != mobj))
            }),
            "lines" => search.run(game, cells.by_column(), |world, cell, found| found.extend(world.lines_in(cell))),
            "polyobjs" => search.run(game, cells.by_column(), |world, cell, found| found.extend(world.polyobjects_in(cell))),
            _ => return fail(format!("'{what}' cannot be searched for: use objects, lines or polyobjs")),
        }
    };
};

struct Search {
    callback: Function,
    from: ObjectId,
}

impl Search {
    /// Calls back once for each item in the cells, as they are when the search gets there. A true
    /// result stops it. Says whether every result was nil.
    fn run<T: Copy + Eq + Hash + IntoScript>(
        &self,
        game: &mut Game,
        cells: impl Iterator<Item = Cell>,
        list: impl Fn(&World, Cell, &mut Vec<T>),
    ) -> bool {
        let (mut seen, mut found) = (HashSet::with_hasher(FnvBuildHasher::default()), Vec::new());
        let mut is_undisturbed = true;
        for cell in cells {
            game.scripts.lua.heap.steps += 1;
            list(&game.world, cell, &mut found);
            for item in found.drain(..).filter(|&item| seen.insert(item)) {
                let arguments = [self.from.into_script(game), item.into_script(game)];
                if arguments[1].is_nil() {
                    continue;
                }
                let result = calls::call_once(game, self.callback.0, &arguments);
                is_undisturbed &= result.is_nil();
                if result.is_true() || !game.world.contains(self.from) {
                    return false;
                }
            }
        }
        is_undisturbed
    }
}
