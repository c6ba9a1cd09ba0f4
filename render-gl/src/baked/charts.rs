//! A lightmap as shaders read it: charts that say which tile a point is in, tiles that say where
//! their luxels are, and the luxels, just as the lit2 has them.

use bytemuck::{Pod, Zeroable};
use engine_core::level::{Face, Level};
use engine_core::render::RenderError;
use engine_core::render::surfaces::Facing;
use glam::{DAffine2, DAffine3, DMat3, DVec2, DVec4, Vec2, Vec4};

use super::ribbon::Ribbon;
use crate::gpu::Gpu;
use crate::lightmap::Lightmap;
use crate::lightmap::layout::TILE_CELLS;
use crate::lightmap::survey::{self, Chart, Owner, Placement};
use crate::memory::Mirror;
use crate::moment::Moment;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ChartRecord {
    /// The products of these with a point are its coordinates, in luxels from the first.
    s: Vec4,
    t: Vec4,
    /// Where the product with this is negative, the next chart takes over.
    foot: Vec4,
    /// The coordinates of the last luxel.
    size: Vec2,
    /// Its tiles, in rows of this many, start here.
    columns: u32,
    first_tile: u32,
    /// How bright its sector light was when it was baked.
    brightness: f32,
    padding: [u32; 3],
}

/// A tile that is left out is all zeros.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TileRecord {
    address: u32,
    styles: [u8; 4],
    /// Where its first luxel is within its cell, and then its width and height.
    rectangle: [u8; 4],
}

pub struct Charts {
    pub charts: Mirror<ChartRecord>,
    pub tiles: Mirror<TileRecord>,
    pub luxels: Ribbon,
    first_tiles: Vec<u32>,
}

impl Charts {
    pub fn new(gpu: &Gpu, lightmap: &Lightmap) -> Self {
        let (lit2, layout) = (lightmap.lit2(), &lightmap.layout);
        let mut luxels = Ribbon::new(gpu, "luxels");
        luxels.append(
            lit2.points().iter().map(|point| [point.rgb, point.lux].map(|[x, y, z]| [x, y, z, 0])),
        );

        let (mut records, mut first_tiles) = (Vec::new(), Vec::new());
        for grid in &layout.grids {
            let (first, cells) = (records.len(), grid.cells());
            first_tiles.push(first as u32);
            records.resize(first + cells.element_product() as usize, TileRecord::zeroed());
            for (tile, surface) in
                grid.tiles.clone().map(|index| (layout.tiles[index], lit2.surfaces()[index]))
            {
                let inset = tile.first - grid.origin - tile.cell.as_ivec2() * TILE_CELLS;
                records[first + (tile.cell.y * cells.x + tile.cell.x) as usize] = TileRecord {
                    address: surface.offset.unwrap_or(0),
                    styles: if surface.offset.is_some() { surface.styles } else { [u8::MAX; 4] },
                    rectangle: [
                        inset.x as u8,
                        inset.y as u8,
                        tile.extents.x as u8,
                        tile.extents.y as u8,
                    ],
                };
            }
        }
        let mut tiles = Mirror::new(gpu, "tiles");
        tiles.write(0, &records);
        let mut charts = Self { charts: Mirror::new(gpu, "charts"), tiles, luxels, first_tiles };
        (0..layout.grids.len()).for_each(|index| charts.place(lightmap, index, DAffine3::IDENTITY));
        charts
    }

    /// Moves the charts of whatever has moved. Flats that only rise and fall need nothing, since
    /// their coordinates do not depend on height.
    pub fn update(&mut self, Moment { scene, surfaces, lightmap, .. }: Moment) {
        let (level, changes, survey) = (scene.level, surfaces.changes(), &lightmap.survey);
        let sides = changes.lines.iter().flat_map(|&line| Face::BOTH.map(|face| (line, face)));
        let walls = sides.flat_map(|(line, face)| {
            surfaces
                .side(line, face)
                .walls
                .iter()
                .map(move |wall| Owner::Wall(line, face, wall.part))
        });
        let flats = changes
            .polyobjects
            .iter()
            .flat_map(|&id| [Facing::Up, Facing::Down].map(|facing| Owner::Polyobject(id, facing)));
        for owner in walls.chain(flats) {
            let Some(&first) = survey.first_charts.get(&owner) else { continue };
            for (index, chart) in
                (first..).zip(&survey.charts[first..]).take_while(|(_, chart)| chart.owner == owner)
            {
                self.place(lightmap, index, way_back(level, chart));
            }
        }
    }

    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), RenderError> {
        self.charts.upload(gpu)?;
        self.tiles.upload(gpu)?;
        self.luxels.upload(gpu)
    }

    /// `way_back` takes a point of the chart to where it was baked.
    fn place(&mut self, lightmap: &Lightmap, index: usize, way_back: DAffine3) {
        let (chart, grid) = (&lightmap.survey.charts[index], &lightmap.layout.grids[index]);
        let [s, t] = [chart.axes.s, chart.axes.t].map(|axis| {
            let axis = axis.as_dvec3();
            (way_back.matrix3.transpose() * axis).extend(axis.dot(way_back.translation))
        });
        let in_luxels = |field: DVec4, first: i32| {
            (field / f64::from(grid.spacing()) - DVec4::W * f64::from(first)).as_vec4()
        };
        let foot = match chart.placement {
            Placement::Wall { foot: Some(line), .. } => {
                let line = line.as_dvec3();
                (s * line.x + t * line.y + DVec4::W * line.z).as_vec4()
            }
            _ => Vec4::W,
        };
        let record = ChartRecord {
            s: in_luxels(s, grid.origin.x),
            t: in_luxels(t, grid.origin.y),
            foot,
            size: grid.size.as_vec2(),
            columns: grid.cells().x,
            first_tile: self.first_tiles[index],
            brightness: chart.brightness,
            padding: [0; 3],
        };
        self.charts.write(index, &[record]);
    }
}

/// Undoes all that has moved a chart's owner since the level began.
fn way_back(level: &Level, chart: &Chart) -> DAffine3 {
    let rigid = |from: DVec2, to: DVec2, radians: f64, rise: f64| {
        let plan =
            DAffine2::from_angle_translation(radians, to) * DAffine2::from_translation(-from);
        DAffine3::from_mat3_translation(
            DMat3::from_mat2(plan.matrix2),
            plan.translation.extend(rise),
        )
    };
    match (chart.owner, chart.placement) {
        (Owner::Wall(line, face, part), Placement::Wall { left, anchor, .. }) => {
            let mut ends = level.line_ends(&level.lines[line]).map(|end| end.to_f64());
            if face == Face::Back {
                ends.reverse();
            }
            let moves = level.lines[line].polyobject.is_some() && ends[0] != ends[1];
            let radians = if moves {
                (ends[1] - ends[0]).angle_to(chart.axes.s.truncate().as_dvec2())
            } else {
                0.0
            };
            rigid(ends[0], left, radians, anchor - survey::anchor(level, line, face, part))
        }
        (Owner::Polyobject(id, _), Placement::Polyobject { centre, radians }) => {
            let now = &level.polyobjects[id];
            rigid(now.centre.to_f64(), centre, radians - now.angle.to_radians(), 0.0)
        }
        _ => DAffine3::IDENTITY,
    }
}
