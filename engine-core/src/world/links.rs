//! Which objects and polyobjects are in which blockmap cells and sectors.

use smallvec::SmallVec;

use super::{Footprint, Object, ObjectFlags, ObjectId, Status, World};
use crate::level::{
    Blockmap, Cell, Level, LineId, Polyobject, PolyobjectId, SectorId, SubsectorId,
};
use crate::math::{Bounds, Fixed, FixedVec2};
use crate::table::Id;

/// The blockmap cells under a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cells {
    low: Cell,
    high: Cell,
}

impl Cells {
    const NONE: Self = Self { low: Cell { x: 0, y: 0 }, high: Cell { x: -1, y: -1 } };

    /// The cells that a search of `bounds` visits.
    pub(crate) fn under(blockmap: &Blockmap, bounds: Bounds) -> Self {
        let (low, high) = (blockmap.cell_at(bounds.min), blockmap.cell_at(bounds.max));
        let unwrapped = |low, high| if low > high { 0 } else { low };
        let low = Cell { x: unwrapped(low.x, high.x), y: unwrapped(low.y, high.y) };
        Self::inside(blockmap, low, high)
    }

    /// The cells that an object is linked in: none if it overhangs a low edge of the grid.
    fn linking(blockmap: &Blockmap, bounds: Bounds) -> Self {
        Self::inside(blockmap, blockmap.cell_at(bounds.min), blockmap.cell_at(bounds.max))
    }

    fn inside(blockmap: &Blockmap, low: Cell, high: Cell) -> Self {
        let high = Cell { x: high.x.min(blockmap.width - 1), y: high.y.min(blockmap.height - 1) };
        Self { low, high }
    }

    /// Column by column from the south-west, which is the order of collision.
    pub fn by_column(self) -> impl Iterator<Item = Cell> {
        let Self { low, high } = self;
        (low.x..high.x + 1).flat_map(move |x| (low.y..high.y + 1).map(move |y| Cell { x, y }))
    }

    /// Row by row from the south-west.
    pub fn by_row(self) -> impl Iterator<Item = Cell> {
        let Self { low, high } = self;
        (low.y..high.y + 1).flat_map(move |y| (low.x..high.x + 1).map(move |x| Cell { x, y }))
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::NONE
    }
}

/// A list for each blockmap cell, oldest link first. Most cells never need one.
#[derive(Clone, Debug, Hash)]
struct Grid<T> {
    /// One more than each cell's place in `lists`, or 0.
    places: Vec<u32>,
    lists: Vec<List<T>>,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { places: Vec::new(), lists: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Grid<T> {
    #[inline]
    fn list(&self, blockmap: &Blockmap, cell: Cell) -> &[T] {
        match blockmap.index(cell).and_then(|index| self.places.get(index)) {
            None | Some(0) => &[],
            Some(&place) => &self.lists[place as usize - 1],
        }
    }

    fn list_mut(&mut self, blockmap: &Blockmap, cell: Cell) -> &mut List<T> {
        self.places.resize((blockmap.width * blockmap.height) as usize, 0);
        let place = &mut self.places[(cell.y * blockmap.width + cell.x) as usize];
        if *place == 0 {
            self.lists.push(List::new());
            *place = self.lists.len() as u32;
        }
        &mut self.lists[*place as usize - 1]
    }

    fn restore(&mut self, saved: &Self) {
        self.places.clone_from(&saved.places);
        self.lists.clone_from(&saved.lists);
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.places) + list_bytes(&self.lists)
    }

    fn relink(&mut self, blockmap: &Blockmap, item: T, from: Cells, to: Cells) {
        from.by_row().for_each(|cell| remove(self.list_mut(blockmap, cell), item));
        to.by_row().for_each(|cell| self.list_mut(blockmap, cell).push(item));
    }
}

/// Searches from the end, where whatever moves often is.
fn remove<T: PartialEq>(list: &mut List<T>, item: T) {
    if let Some(index) = list.iter().rposition(|other| *other == item) {
        list.remove(index);
    }
}

type Touching = SmallVec<[SectorId; 4]>;

/// Where one object is linked.
#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Links {
    pub(super) subsector: SubsectorId,
    pub(super) sector: SectorId,
    pub(super) touching: Touching,
    cells: Cells,
    /// How many links had been made before this one. It is 0 until the object has been linked.
    serial: u64,
    /// Where the object was then.
    point: FixedVec2,
    /// The radius for which `touching` was found, if it was.
    radius: Option<Fixed>,
    /// Whether no line of the blockmap can run through that box.
    is_clear: bool,
}

impl Links {
    fn are_at(&self, point: FixedVec2) -> bool {
        self.point == point && self.serial != 0
    }
}

/// Where one polyobject is linked.
#[derive(Clone, Copy, Debug, Default, Hash)]
struct PolyobjectLinks {
    subsector: SubsectorId,
    cells: Cells,
}

/// Most are short, so a snapshot need not allocate for them.
type List<T> = SmallVec<[T; 3]>;

/// What is in each cell and each sector.
#[derive(Clone, Debug, Default, Hash)]
pub(super) struct LinkIndex {
    object_grid: Grid<ObjectId>,
    /// For each sector, the objects that touch it, in order of arrival.
    touching: Vec<List<ObjectId>>,
    polyobject_grid: Grid<PolyobjectId>,
    polyobjects: Vec<PolyobjectLinks>,
    /// For each subsector, whether a polyobject's centre has ever been in it.
    has_had_polyobject: Vec<bool>,
    links_made: u64,
}

impl LinkIndex {
    pub(super) fn new(level: &Level) -> Self {
        Self {
            touching: vec![List::new(); level.sectors.len()],
            polyobjects: vec![PolyobjectLinks::default(); level.polyobjects.len()],
            has_had_polyobject: vec![false; level.subsectors.len()],
            ..Self::default()
        }
    }

    /// Becomes a copy of `saved`, in the memory that it has.
    pub(super) fn restore(&mut self, saved: &Self) {
        let Self {
            object_grid,
            touching,
            polyobject_grid,
            polyobjects,
            has_had_polyobject,
            links_made,
        } = saved;
        self.links_made = *links_made;
        self.object_grid.restore(object_grid);
        self.touching.clone_from(touching);
        self.polyobject_grid.restore(polyobject_grid);
        self.polyobjects.clone_from(polyobjects);
        self.has_had_polyobject.clone_from(has_had_polyobject);
    }

    pub(super) fn bytes(&self) -> usize {
        self.object_grid.bytes()
            + self.polyobject_grid.bytes()
            + list_bytes(&self.touching)
            + self.has_had_polyobject.len()
    }
}

fn list_bytes<T>(lists: &[List<T>]) -> usize {
    let long = lists.iter().filter(|list| list.spilled());
    size_of_val(lists) + long.map(|list| list.capacity() * size_of::<T>()).sum::<usize>()
}

impl World {
    /// Puts an object at `point` with no collision test, keeping its stored floor and ceiling.
    pub fn place(&mut self, id: ObjectId, point: FixedVec2) {
        let object = &mut self[id];
        object.position.set_xy(point);
        let is_walking = object.player.is_some() && object.position.z <= object.floor;
        let from = object.sector();
        self.relink(id);
        if is_walking && self[id].sector() != from {
            self.note_step(id);
        }
    }

    /// A player who walks on to another sector's ground has taken a step, however small.
    fn note_step(&mut self, id: ObjectId) {
        let (level, object) = self.level_and(id);
        let footprint = Footprint::at(level, object.xy(), object.radius);
        let is_on_plane = match object.is_flipped() {
            true => object.top() >= footprint.ceiling(object.sector()),
            false => object.position.z <= footprint.floor(object.sector()),
        };
        if is_on_plane {
            object.status.insert(Status::JUST_STEPPED);
        }
    }

    /// What is under a point. It is quicker than asking the level, where it has been asked before.
    pub fn locate(&mut self, point: FixedVec2) -> (SubsectorId, SectorId) {
        let subsector = self.locator.subsector_at(&self.level, point);
        (subsector, self.level.subsectors[subsector].sector)
    }

    /// The sector under a point, which is quickest if that is where an object is linked.
    #[inline]
    pub fn sector_near(&mut self, id: ObjectId, point: FixedVec2) -> SectorId {
        let links = &self[id].links;
        if links.are_at(point) { links.sector } else { self.locate(point).1 }
    }

    /// Links an object afresh. This is needed after changing its radius or the flags
    /// [`ObjectFlags::NO_BLOCKMAP`] and [`ObjectFlags::NO_SECTOR`].
    pub fn relink(&mut self, id: ObjectId) {
        let Some(object) = self.get(id) else { return };
        let (point, bounds, flags) = (object.xy(), object.bounds(), object.flags);
        let radius = Some(object.radius).filter(|_| !flags.contains(ObjectFlags::NO_SECTOR));
        // The map's own lines never move, so an object that has not moved is in the same sectors.
        if !object.links.are_at(point) || object.links.radius != radius {
            let (subsector, sector) = self.locate(point);
            let found = radius.map(|_| self.sectors_touching(bounds, sector));
            let (touching, is_clear) = found.unwrap_or_default();
            self.set_touching(id, &touching);
            let links = &mut self[id].links;
            (links.subsector, links.sector) = (subsector, sector);
            (links.point, links.radius, links.is_clear) = (point, radius, is_clear);
        }
        let cells = match flags.contains(ObjectFlags::NO_BLOCKMAP) {
            true => Cells::NONE,
            false => Cells::linking(&self.level.blockmap, bounds),
        };
        self.set_cells(id, cells);
    }

    pub(super) fn unlink(&mut self, id: ObjectId) {
        self.set_touching(id, &[]);
        self.set_cells(id, Cells::NONE);
    }

    /// The object becomes the latest in each cell, even in one that it was in already.
    fn set_cells(&mut self, id: ObjectId, cells: Cells) {
        self.links.links_made += 1;
        let links = &mut self.objects.at_mut(id).links;
        links.serial = self.links.links_made;
        let old = std::mem::replace(&mut links.cells, cells);
        if old != Cells::NONE || cells != Cells::NONE {
            old.by_row().for_each(|cell| self.count_search(cell));
            self.links.object_grid.relink(&self.level.blockmap, id, old, cells);
        }
    }

    /// A sector that is still touched keeps its place in both lists.
    fn set_touching(&mut self, id: ObjectId, sectors: &[SectorId]) {
        let touching = &mut self.objects.at_mut(id).links.touching;
        if **touching == *sectors {
            return;
        }
        touching.retain(|sector| {
            let stays = sectors.contains(sector);
            if !stays {
                remove(&mut self.links.touching[sector.index()], id);
            }
            stays
        });
        for &sector in sectors {
            if !touching.contains(&sector) {
                touching.push(sector);
                self.links.touching[sector.index()].push(id);
            }
        }
    }

    /// Whether a line could run through an object's box at `point`. Most objects stand still in
    /// the open, and linking them has shown that none does.
    #[inline]
    pub fn may_cross_lines(&self, id: ObjectId, point: FixedVec2) -> bool {
        let Object { links, radius, .. } = &self[id];
        let has_polyobject = |cell| self.polyobjects_in(cell).next().is_some();
        !(links.is_clear && links.are_at(point) && links.radius == Some(*radius))
            || !self.level.polyobjects.is_empty()
                && self.cells_under(Bounds::square(point, *radius)).by_row().any(has_polyobject)
    }

    /// The sectors under a box, some perhaps twice. It also says whether the box is clear of lines,
    /// and of the cells that list a polyobject's.
    fn sectors_touching(&self, bounds: Bounds, centre: SectorId) -> (Touching, bool) {
        let (mut sectors, mut is_clear) = (Touching::new(), true);
        for cell in self.cells_under(bounds).by_column() {
            for &id in self.level.blockmap.lines_in(cell) {
                let line = &self.level.lines[id];
                if line.polyobject.is_some() {
                    is_clear = false;
                } else if self.level.box_crosses(bounds, id) {
                    is_clear = false;
                    sectors.push(line.front_sector);
                    sectors.extend(line.back_sector);
                }
            }
        }
        sectors.push(centre);
        (sectors, is_clear)
    }

    /// Links a polyobject afresh, which is needed whenever its vertices have moved.
    pub fn relink_polyobject(&mut self, id: PolyobjectId) {
        let (level, polyobject) = (&self.level, &self.level.polyobjects[id]);
        if polyobject.lines.is_empty() {
            return;
        }
        let corners = polyobject.vertices.iter().map(|&(id, _)| level.vertices[id].position);
        let cells = self.cells_under(Bounds::around(corners));
        let links = &mut self.links.polyobjects[id.index()];
        self.links.polyobject_grid.relink(&level.blockmap, id, links.cells, cells);
        let subsector = self.locator.subsector_at(level, polyobject.centre);
        *links = PolyobjectLinks { subsector, cells };
        self.links.has_had_polyobject[subsector.index()] = true;
    }

    /// The subsector under a polyobject's centre.
    pub fn polyobject_subsector(&self, id: PolyobjectId) -> SubsectorId {
        self.links.polyobjects[id.index()].subsector
    }

    /// The polyobjects whose centres are in a subsector.
    #[inline]
    pub fn polyobjects_centred_in(&self, id: SubsectorId) -> impl Iterator<Item = &Polyobject> {
        let may_have_any = self.links.has_had_polyobject[id.index()];
        let links = if may_have_any { &*self.links.polyobjects } else { &[] };
        links
            .iter()
            .zip(self.level.polyobjects.iter())
            .filter(move |it| it.0.subsector == id)
            .map(|it| it.1)
    }

    /// The cells that a polyobject is linked in.
    pub fn polyobject_cells(&self, id: PolyobjectId) -> Cells {
        self.links.polyobjects[id.index()].cells
    }

    /// The cells that a search of `bounds` visits.
    pub fn cells_under(&self, bounds: Bounds) -> Cells {
        Cells::under(&self.level.blockmap, bounds)
    }

    /// The objects whose boxes cover a cell, the latest linked first.
    pub fn objects_in(&self, cell: Cell) -> impl ExactSizeIterator<Item = ObjectId> + Clone {
        self.links.object_grid.list(&self.level.blockmap, cell).iter().rev().copied()
    }

    /// Where an object is linked now, for [`World::moved_link`].
    pub fn link_of(&self, id: ObjectId) -> (Cells, u64) {
        (self[id].links.cells, self[id].links.serial)
    }

    /// The cell to which an object's link in `cell` has gone, if it has been linked afresh since
    /// `before`. SRB2 uses an object's links again in reverse order.
    pub fn moved_link(&self, id: ObjectId, cell: Cell, before: (Cells, u64)) -> Option<Cell> {
        let links = &self.get(id).filter(|object| object.links.serial != before.1)?.links;
        let later = before.0.by_row().skip_while(|&other| other != cell).count().checked_sub(1)?;
        links.cells.by_row().nth(later)
    }

    /// The polyobjects whose boxes cover a cell, the latest linked first.
    pub fn polyobjects_in(&self, cell: Cell) -> impl Iterator<Item = PolyobjectId> + Clone {
        self.links.polyobject_grid.list(&self.level.blockmap, cell).iter().rev().copied()
    }

    /// The lines of a cell's polyobjects, and then its own.
    pub fn lines_in(&self, cell: Cell) -> impl Iterator<Item = LineId> {
        self.polyobjects_in(cell)
            .flat_map(|id| &self.level.polyobjects[id].lines)
            .chain(self.level.blockmap.lines_in(cell))
            .copied()
    }

    /// Those of them that run through a box. This is the busiest loop of a tic.
    pub fn lines_crossing(&self, cell: Cell, bounds: Bounds) -> SmallVec<[LineId; 8]> {
        let mut crossing = SmallVec::new();
        let mut test = |lines: &[LineId]| {
            for &line in lines {
                if self.level.box_crosses(bounds, line) {
                    crossing.push(line);
                }
            }
        };
        self.polyobjects_in(cell).for_each(|id| test(&self.level.polyobjects[id].lines));
        test(self.level.blockmap.lines_in(cell));
        crossing
    }

    /// The objects whose boxes touch a sector, the latest to arrive first.
    pub fn objects_touching(&self, sector: SectorId) -> impl Iterator<Item = ObjectId> + Clone {
        self.links.touching[sector.index()].iter().rev().copied()
    }

    /// The objects whose centres are in a sector, the latest linked first.
    #[doc(alias = "thinglist")]
    pub fn objects_centred_in(&self, sector: SectorId) -> impl Iterator<Item = ObjectId> + Clone {
        let centred = self.objects_touching(sector).filter(|&id| self[id].sector() == sector);
        let mut objects: SmallVec<[ObjectId; 16]> = centred.collect();
        objects.sort_unstable_by_key(|&id| self[id].links.serial);
        objects.into_iter().rev()
    }
}
