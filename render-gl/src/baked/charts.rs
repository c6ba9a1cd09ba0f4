//! A lightmap's charts as shaders read them, which follow whatever moves.

use bytemuck::{Pod, Zeroable};
use engine_core::level::{Face, Level};
use engine_core::render::Surfaces;
use engine_core::render::surfaces::Facing;
use glam::{DAffine2, DAffine3, DMat3, DVec2, DVec4, Vec2, Vec3, Vec4};

use super::STEADY_STYLE;
use crate::buffer::SyncedBuffer;
use crate::gpu::Gpu;
use crate::lightmap::Lightmap;
use crate::lightmap::survey::{self, Chart, Owner, Placement};
use crate::mesh::Mesh;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ChartRecord {
    /// The products of these with a point are its coordinates, in luxels from the first.
    s: Vec4,
    t: Vec4,
    /// The coordinates of the last luxel.
    size: Vec2,
    /// The cosine and sine of the angle by which it has turned since it was baked.
    turn: Vec2,
    /// Its tiles, in rows of this many, start here.
    columns: u32,
    first_tile: u32,
    /// How bright its sector light was when it was baked.
    brightness: f32,
    /// Its mean steady light, which it has wherever it is drawn far past its edge.
    mean: [u8; 4],
}

pub struct Charts {
    /// One for the surfaces that have no chart, and then each of the lightmap's.
    pub records: SyncedBuffer<ChartRecord>,
}

impl Charts {
    pub fn new(gpu: &Gpu, lightmap: &Lightmap, first_tiles: &[u32]) -> Self {
        let none = ChartRecord {
            size: Vec2::ONE,
            brightness: 1.0,
            mean: [128; 4],
            ..ChartRecord::zeroed()
        };
        let mut charts = Self { records: SyncedBuffer::storage(gpu, "charts") };
        charts.records.push(none);
        for (index, (grid, &first_tile)) in
            lightmap.layout.grids.iter().zip(first_tiles).enumerate()
        {
            let (size, columns) = (grid.size.as_vec2(), grid.cells().x);
            let brightness = lightmap.survey.charts[index].brightness;
            charts.records.push(ChartRecord { size, columns, first_tile, brightness, ..none });
            charts.place(lightmap, index, DAffine3::IDENTITY);
        }
        charts.relight(lightmap);
        charts
    }

    /// Takes up a lightmap with the same layout as the last.
    pub fn relight(&mut self, lightmap: &Lightmap) {
        /// A prime, so that the luxels read do not fall in step with a tile's rows.
        const STRIDE: usize = 7;

        let lit2 = lightmap.lit2();
        for (number, grid) in (1..).zip(&lightmap.layout.grids) {
            let slots = lit2.surfaces()[grid.tiles.clone()].iter().flat_map(|it| it.slots());
            let steady = slots
                .filter(|slot| slot.0 == 0)
                .flat_map(|slot| lit2.points()[slot.1].iter().step_by(STRIDE));
            let sum: Vec4 = steady.map(|it| Vec3::from(it.rgb.map(f32::from)).extend(1.0)).sum();
            let mean = (sum * STEADY_STYLE / sum.w.max(1.0) + 0.5).as_u8vec4().into();
            self.records.write(number as usize, &[ChartRecord { mean, ..self.records[number] }]);
        }
    }

    /// Moves the charts of whatever has moved. Flats that only rise and fall need nothing, since
    /// their coordinates do not depend on height.
    pub fn update(&mut self, level: &Level, surfaces: &Surfaces, mesh: &Mesh, lightmap: &Lightmap) {
        let (changes, survey) = (surfaces.changes(), &lightmap.survey);
        let walls = mesh.built_sides.iter().flat_map(|&(line, face)| {
            let walls = surfaces.side(line, face).walls.chunk_by(|a, b| a.part == b.part);
            walls.map(move |same| Owner::Wall(line, face, same[0].part))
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
                self.place(lightmap, index, to_baked(level, chart));
            }
        }
    }

    /// `to_baked` takes a point of the chart to where it was baked.
    fn place(&mut self, lightmap: &Lightmap, index: usize, to_baked: DAffine3) {
        let (chart, grid) = (&lightmap.survey.charts[index], &lightmap.layout.grids[index]);
        let [s, t] = [chart.axes.s, chart.axes.t].map(|axis| {
            let axis = axis.as_dvec3();
            (to_baked.matrix3.transpose() * axis).extend(axis.dot(to_baked.translation))
        });
        let in_luxels = |field: DVec4, first: i32| {
            (field / f64::from(grid.spacing()) - DVec4::W * f64::from(first)).as_vec4()
        };
        let record = ChartRecord {
            s: in_luxels(s, grid.origin.x),
            t: in_luxels(t, grid.origin.y),
            turn: to_baked.matrix3.row(0).truncate().as_vec2(),
            ..self.records[index as u32 + 1]
        };
        self.records.write(index + 1, &[record]);
    }
}

/// Undoes all that has moved a chart's owner since the level began.
fn to_baked(level: &Level, chart: &Chart) -> DAffine3 {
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
