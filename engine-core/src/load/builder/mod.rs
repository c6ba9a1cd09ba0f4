//! Maps made in code.

mod block;
mod geometry;

use std::ops::Range;

use glam::IVec2;

use self::block::Block;
pub use self::block::{Edit, Value};
use self::geometry::Wall;
use super::{LoadError, Loaded};
use crate::archive::{Files, MapName, write_wad};
use crate::graphics::Assets;
use crate::level::{Face, Level, LineId, SectorId, ThingId};

/// Writes a small UDMF map, for tests and benchmarks. It goes through the real loader, and the
/// ids that it hands out are those of the loaded level.
///
/// ```
/// use engine_core::load::MapBuilder;
///
/// let mut map = MapBuilder::room(1024);
/// let step = map.rectangle([128, -64], [256, 64]).floor(24).light(160).id();
/// map.solid_fof(step, 96..128);
/// map.thing(300, [64, 0]).set("height", 24);
///
/// let (_assets, level) = map.build();
/// assert_eq!(level.fofs_in(step).count(), 1);
/// ```
///
/// Its textures are named `FLOOR`, `CEILING`, `WALL` and `BLOCK`. Misuse is a bug in the caller,
/// so it panics.
#[derive(Clone, Debug, Default)]
pub struct MapBuilder {
    sectors: Vec<Block>,
    /// Each sector's corners, clockwise. Empty for a control sector.
    outlines: Vec<Vec<IVec2>>,
    walls: Vec<Wall>,
    things: Vec<Block>,
    vertex_fields: Vec<(IVec2, Block)>,
    control_count: i32,
}

impl MapBuilder {
    /// The sector that [`MapBuilder::room`] makes.
    pub const ROOM: SectorId = SectorId(0);
    /// The player's start that [`MapBuilder::room`] makes.
    pub const START: ThingId = ThingId(0);

    /// A square room around the origin, from height 0 to 512, with the player in the middle
    /// facing east.
    pub fn room(size: i32) -> Self {
        let mut map = Self::default();
        map.rectangle([-size / 2; 2], [size / 2; 2]);
        map.thing(1, [0, 0]);
        map
    }

    /// Adds a sector between two opposite corners, as [`MapBuilder::polygon`] does.
    pub fn rectangle(&mut self, [x0, y0]: [i32; 2], [x1, y1]: [i32; 2]) -> Edit<'_, SectorId> {
        self.polygon(&[[x0, y0], [x0, y1], [x1, y1], [x1, y0]])
    }

    /// Adds a sector inside another, beside others or on its own. It may share parts of their
    /// edges, but not cross them. Its new lines face into it.
    pub fn polygon(&mut self, corners: &[[i32; 2]]) -> Edit<'_, SectorId> {
        let sector = self.new_sector();
        self.enclose(sector, corners.iter().copied().map(IVec2::from).collect());
        self.edit(sector)
    }

    /// Adds a control sector, away from the rest of the map, with room for eight specials.
    pub fn control(&mut self) -> Edit<'_, SectorId> {
        let sector = self.new_sector();
        self.enclose_control(sector);
        self.edit(sector)
    }

    /// Puts a special on a sector's first line that has none. A control sector's lines point
    /// east, south-east, south and so on, which is also the order in which an executor runs them.
    pub fn special(&mut self, sector: SectorId, number: i32, args: &[i32]) -> Edit<'_, LineId> {
        let is_free = |wall: &Wall| wall.sectors[0] == Some(sector) && !wall.fields.has("special");
        let index = self.walls.iter().position(is_free).expect("the sector has a free line");
        self.edit(LineId(index as u32)).special(number, args)
    }

    /// Adds a FOF of any type to `target`. `args` are those after the tag. Gives the control sector.
    pub fn fof(
        &mut self,
        target: SectorId,
        heights: Range<i32>,
        number: i32,
        args: &[i32],
    ) -> Edit<'_, SectorId> {
        let args = [&[self.tag_of(target)], args].concat();
        let control = self.control().heights(heights).flats("BLOCK").walls("BLOCK").id();
        self.special(control, number, &args);
        self.edit(control)
    }

    /// Adds an opaque, solid FOF. Gives the control sector.
    pub fn solid_fof(&mut self, target: SectorId, heights: Range<i32>) -> Edit<'_, SectorId> {
        self.fof(target, heights, 100, &[255])
    }

    /// Adds half-transparent water. Gives the control sector.
    pub fn water(&mut self, target: SectorId, heights: Range<i32>) -> Edit<'_, SectorId> {
        self.fof(target, heights, 120, &[128])
    }

    /// Adds a square polyobject that spawns at `centre`. Gives its first line.
    pub fn polyobject(
        &mut self,
        number: i32,
        centre: [i32; 2],
        radius: i32,
        heights: Range<i32>,
    ) -> Edit<'_, LineId> {
        let anchor = self.free_ground(radius * 2);
        let square = |reach: i32| [(anchor - reach).into(), (anchor + reach).into()];
        let ([outer_min, outer_max], [min, max]) = (square(radius * 2), square(radius));
        self.rectangle(outer_min, outer_max).heights(-4096..4096);
        let first = self.walls.len();
        self.rectangle(min, max).heights(heights).flats("BLOCK");
        for wall in &mut self.walls[first..] {
            wall.turn_round();
            wall.sides.iter_mut().for_each(|side| side.set("texturemiddle", "BLOCK".into()));
            wall.fields.set("wrapmidtex", true.into());
        }
        self.thing(760, anchor.into()).tag(number);
        self.thing(761, centre).tag(number);
        self.edit(LineId(first as u32)).special(20, &[number])
    }

    /// Adds a thing by its editor number.
    pub fn thing(&mut self, kind: i32, position: [i32; 2]) -> Edit<'_, ThingId> {
        let id = ThingId(self.things.len() as u32);
        self.things.push(Block::default());
        self.edit(id).set("type", kind).at(position)
    }

    /// Changes a sector, line or thing that is already there.
    pub fn edit<I>(&mut self, id: I) -> Edit<'_, I> {
        Edit { map: self, id }
    }

    /// The line that passes through `point`.
    pub fn line_at(&mut self, point: [i32; 2]) -> Edit<'_, LineId> {
        let index = self.walls.iter().position(|wall| wall.passes_through(point.into()));
        self.edit(LineId(index.expect("a line passes through the point") as u32))
    }

    /// Sets a UDMF field of the vertex at `point`, such as `zfloor`.
    pub fn set_vertex(&mut self, point: [i32; 2], key: &str, value: impl Into<Value>) {
        let mut fields = Block::default();
        fields.set(key, value.into());
        self.vertex_fields.push((point.into(), fields));
    }

    /// A tag that names this sector and no other, to use as an argument.
    pub fn tag_of(&mut self, sector: SectorId) -> i32 {
        const FIRST_OWN_TAG: i32 = 10_000;

        let tag = FIRST_OWN_TAG + sector.0 as i32;
        self.edit(sector).set("moreids", tag.to_string().as_str());
        tag
    }

    /// A WAD that holds the map as `MAP01`.
    pub fn wad(&self) -> Vec<u8> {
        write_wad([("MAP01", ""), ("TEXTMAP", &self.text()), ("ENDMAP", "")])
    }

    /// Loads the map on top of `files`, which may supply its textures.
    pub fn load(&self, mut files: Files) -> Result<(Assets, Loaded), LoadError> {
        files.add_bytes("built.wad", self.wad())?;
        let mut assets = Assets::new(files).expect("the files' graphics are sound");
        let loaded = super::level(&mut assets, MapName::from_number(1).expect("1 is a map"))?;
        Ok((assets, loaded))
    }

    /// Loads the map by itself, with stand-ins for its textures.
    pub fn build(&self) -> (Assets, Level) {
        let (assets, loaded) = self.load(Files::new()).expect("the map is sound");
        (assets, loaded.level)
    }

    /// The map as UDMF.
    pub fn text(&self) -> String {
        let mut text = String::from("namespace = \"srb2\";\n");
        self.write_walls(&mut text);
        self.sectors.iter().for_each(|sector| sector.write(&mut text, "sector"));
        self.things.iter().for_each(|thing| thing.write(&mut text, "thing"));
        text
    }

    fn new_sector(&mut self) -> SectorId {
        let id = SectorId(self.sectors.len() as u32);
        self.sectors.push(Block::default());
        self.outlines.push(Vec::new());
        self.edit(id).heights(0..512).set("texturefloor", "FLOOR").set("textureceiling", "CEILING");
        id
    }

    fn side_mut(&mut self, line: LineId, face: Face) -> &mut Block {
        &mut self.walls[line.0 as usize].sides[face as usize]
    }
}
