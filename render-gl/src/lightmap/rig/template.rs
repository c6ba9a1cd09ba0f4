//! Lamps that are copied over every surface with a texture, or onto every thing of a type.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3A};

use super::Lamp;
use super::keys::{ANY, Keys};
use crate::lightmap::BakeError;
use crate::lightmap::survey::{Chart, Survey};

/// Copies on a surface are this many units apart.
const SPACING: f32 = 128.0;
/// They are spread further if one template would have more than about this many.
const MAX_COPIES: f32 = 65536.0;

#[derive(Clone, Debug)]
pub struct Template {
    pub lamp: Lamp,
    pub target: Target,
    /// Where it was written.
    pub place: String,
}

#[derive(Clone, Debug)]
pub enum Target {
    Surface(SurfaceCopies),
    /// An editor number, and how far the lamp is from the thing.
    Thing(u16, Vec3A),
}

#[derive(Clone, Debug)]
pub struct SurfaceCopies {
    /// In upper case.
    pub texture: String,
    /// How far each is in front of its surface.
    offset: f32,
    /// Whether each is a spot that points away from the surface.
    are_spots: bool,
    /// Whether each is as bright as the share of its square that the surface covers.
    go_by_area: bool,
}

impl Target {
    pub fn read(keys: &Keys) -> Result<Option<Self>, BakeError> {
        if let Some(texture) = keys.text("_surface") {
            return Ok(Some(Self::Surface(SurfaceCopies {
                texture: texture.to_ascii_uppercase(),
                offset: keys.non_zero("_surface_offset", ANY)?.unwrap_or(2.0),
                are_spots: keys.switch("_surface_spotlight")?.unwrap_or(false),
                go_by_area: keys.switch("_surface_area")?.unwrap_or(false),
            })));
        }
        let (kind, offset) = (keys.number("_thing", 1.0..=65535.0)?, keys.point("_thing_offset")?);
        Ok(kind.map(|kind| Self::Thing(kind as u16, offset.unwrap_or(Vec3A::Z * 32.0))))
    }
}

impl Template {
    pub fn copies(&self, survey: &Survey) -> Vec<Lamp> {
        match &self.target {
            Target::Surface(copies) => copies.over(survey, self.lamp),
            Target::Thing(kind, offset) => {
                let places = survey.things.places.get(kind).into_iter().flatten();
                places.map(|place| Lamp { position: place + offset, ..self.lamp }).collect()
            }
        }
    }
}

impl SurfaceCopies {
    pub fn covers(&self, survey: &Survey, chart: &Chart) -> bool {
        survey.materials[&chart.texture].names.contains(&self.texture)
    }

    fn over(&self, survey: &Survey, lamp: Lamp) -> Vec<Lamp> {
        let charts =
            Vec::from_iter(survey.charts.iter().filter(|chart| self.covers(survey, chart)));
        let area: f32 = charts.iter().map(|chart| chart.area()).sum();
        let spacing = SPACING.max((area / MAX_COPIES).sqrt());
        let copies = charts.into_iter().flat_map(|chart| {
            squares(chart, spacing).map(move |Square { area, middle, .. }| {
                let (normal, mut lamp) = (chart.axes.normal, lamp);
                (lamp.position, lamp.surface) =
                    (chart.axes.point(middle) + normal * self.offset, Some(chart.texture));
                lamp.axis = if self.are_spots { Some(normal) } else { lamp.axis };
                lamp.goes_by_area = self.go_by_area;
                lamp.dimmed(if self.go_by_area { area / (SPACING * SPACING) } else { 1.0 })
            })
        });
        copies.collect()
    }
}

/// The part of a chart that is in one square of a grid.
#[derive(Default)]
struct Square {
    area: f32,
    /// The middle of its largest piece, and the area of that.
    middle: Vec2,
    largest: f32,
}

fn squares(chart: &Chart, spacing: f32) -> impl Iterator<Item = Square> {
    let mut squares = BTreeMap::<[i32; 2], Square>::new();
    for (row, strip) in chart.polygons.iter().flat_map(|polygon| polygon.strips(1, spacing)) {
        for (column, piece) in strip.strips(0, spacing) {
            let (square, area) = (squares.entry([row, column]).or_default(), piece.area());
            square.area += area;
            if area > square.largest {
                (square.middle, square.largest) = (piece.centre(), area);
            }
        }
    }
    squares.into_values().filter(|square| square.largest > 0.0)
}
