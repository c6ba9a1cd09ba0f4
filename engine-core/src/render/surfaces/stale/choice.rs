//! Which of the stale things a picture needs.

use super::{Stale, bounds_of, seam_at};
use crate::level::{Face, Level, LineId};
use crate::render::outlook::MapBox;
use crate::render::surfaces::SectorSurfaces;
use crate::render::{Scene, SplatSurface, SpriteGroup};
use crate::table::Id;

/// How far, in map units, a drop of weather may reach out of its sector.
const OVERHANG: f64 = 16.0;

impl Stale {
    /// Chooses the polyobjects that may show, and the sectors that may show or that something
    /// which may show takes its heights or light from.
    pub fn choose_sectors(&mut self, scene: &Scene, may_show: impl Fn(MapBox) -> bool) {
        let Self { sectors, polyobjects, .. } = self;
        let level = scene.level;
        polyobjects.choose(|bounds| may_show(MapBox::around(bounds, 0.0)));
        for place in 0..polyobjects.due().len() {
            let id = polyobjects.due()[place];
            let polyobject = &level.polyobjects[id];
            polyobjects.places[id.index()] = bounds_of(level, polyobject);
            let sides = |&line: &LineId| Face::BOTH.map(|face| level.lines[line].sector(face));
            polyobject.lines.iter().flat_map(sides).flatten().for_each(|id| sectors.need(id));
            sectors.need(level.sector_at(polyobject.centre));
        }
        let is_any_stale = !sectors.is_empty();
        let may_matter = |&SpriteGroup { low, high, .. }: &SpriteGroup| {
            is_any_stale && may_show(MapBox::between(low.truncate(), high.truncate()))
        };
        for (index, sprite) in scene.sprites_where(may_matter) {
            let circle = scene.sprite_extent(index).circle;
            if sectors.has(sprite.sector) && may_show(MapBox::square(circle.centre, circle.radius))
            {
                sectors.need(sprite.sector);
            }
        }
        for splat in scene.splats {
            let sector = match splat.surface {
                SplatSurface::Wall(line, face) => level.lines[line].sector(face),
                SplatSurface::Floor(sector) => Some(sector),
            };
            sector.into_iter().for_each(|id| sectors.need(id));
        }
        self.horizons.iter().for_each(|&id| sectors.need(id));
        sectors.choose(|bounds| may_show(MapBox::around(bounds, OVERHANG)));
    }

    /// Chooses the lines that may show, once the chosen sectors' `surfaces` are up to date.
    pub fn choose_lines(
        &mut self,
        level: &Level,
        surfaces: &[SectorSurfaces],
        may_show: impl Fn(MapBox) -> bool,
    ) {
        for &sector in self.sectors.due() {
            let reshaped = std::mem::take(&mut self.reshaped[sector.index()]);
            for &id in &level.sectors[sector].lines {
                // Scrolling matters only where flats have begun or ceased to match.
                let differs = || self.seams[id.index()] != seam_at(&level.lines[id], surfaces);
                if !self.lines.has(id) && (reshaped || differs()) {
                    self.lines.add(id);
                }
            }
        }
        for &id in self.polyobjects.due().iter().flat_map(|&id| &level.polyobjects[id].lines) {
            self.lines.add(id);
            self.lines.need(id);
        }
        self.lines.choose(|bounds| may_show(MapBox::around(bounds, 0.0)));
        for &id in self.lines.due() {
            self.seams[id.index()] = seam_at(&level.lines[id], surfaces);
        }
    }
}
