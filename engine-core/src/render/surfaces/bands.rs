//! Light lists: the shadows that FOFs cast down through a sector.

use super::Height;
use crate::graphics::ColormapFlags;
use crate::level::{ColormapId, FofFlags, Level, SectorId};

/// A layer of a sector with its own light. It lasts down to the top of the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Band {
    /// Where it starts.
    pub top: Height,
    /// The light level, from 0 to 255.
    pub light: i16,
    /// The colormap that tints and fogs what is inside.
    pub colormap: Option<ColormapId>,
    /// The flags of the FOF that casts it; empty for the first band.
    pub caster: FofFlags,
}

impl Band {
    /// Whether its colormap keeps translucent surfaces from being full bright.
    pub(super) fn is_foggy(&self, level: &Level) -> bool {
        self.colormap.is_some_and(|id| level.colormaps[id].flags.contains(ColormapFlags::FOG))
    }
}

/// A sector's bands, from the top down. The first is the sector's own and has no top.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LightList {
    /// Each band, with the height of its top at the sector's centre.
    bands: Vec<(f64, Band)>,
}

impl LightList {
    /// Far above any level, yet safe to compute with.
    const NO_TOP: f64 = 1e9;

    /// Lists the bands of `sector`, whose own light is `light`.
    pub(super) fn rebuild(&mut self, level: &Level, sector: SectorId, light: i16) {
        let (centre, colormap) = (level.sectors[sector].centre, level.sectors[sector].colormap);
        let own =
            Band { top: Height::level(Self::NO_TOP), light, colormap, caster: FofFlags::empty() };
        self.bands.clear();
        self.bands.push((Self::NO_TOP, own));

        let cuts = FofFlags::CUT_LEVEL | FofFlags::CUT_SPRITES;
        for (_, fof) in level.fofs_in(sector).filter(|(_, fof)| fof.exists()) {
            let caster = fof.flags;
            if caster.contains(FofFlags::NO_SHADE) && !caster.intersects(cuts) {
                continue;
            }
            let control = &level.sectors[fof.control];
            if caster.contains(FofFlags::DOUBLE_SHADOW) {
                // The shadow ends here, so nothing is taken from the band above.
                let caster = caster - FofFlags::COLORMAP_ONLY - FofFlags::NO_SHADE;
                let band = Band { top: Height::of(&control.floor, level), caster, ..own };
                self.insert(level.height_at(&control.floor, centre).to_f64(), band);
            }
            let top = Height::of(&control.ceiling, level);
            let band = Band { top, light: control.light, colormap: control.colormap, caster };
            self.insert(level.height_at(&control.ceiling, centre).to_f64(), band);
        }
        self.inherit();
    }

    /// Keeps the list in falling order. Of bands at one height, the first to come stays.
    fn insert(&mut self, height: f64, band: Band) {
        if let Err(place) = self.bands.binary_search_by(|(other, _)| height.total_cmp(other)) {
            self.bands.insert(place, (height, band));
        }
    }

    /// Passes light down through the FOFs that cast none of their own.
    fn inherit(&mut self) {
        for index in 1..self.bands.len() {
            let above = self.bands[index - 1].1;
            let band = &mut self.bands[index].1;
            if band.caster.intersects(FofFlags::NO_SHADE | FofFlags::COLORMAP_ONLY) {
                band.light = above.light;
            }
            if band.caster.contains(FofFlags::NO_SHADE) {
                band.colormap = above.colormap;
            }
        }
    }

    /// The band that a point of a sector is in.
    #[doc(alias = "P_GetSectorLightNumAt")]
    pub fn band_at(level: &Level, sector: SectorId, point: glam::DVec3) -> Band {
        let mut list = Self::default();
        list.rebuild(level, sector, level.sectors[sector].light);
        let above = list.bands().skip(1).take_while(|band| band.top.at(point.truncate()) > point.z);
        list.bands[above.count()].1
    }

    /// Every band, from the top down.
    pub fn bands(&self) -> impl ExactSizeIterator<Item = &Band> + Clone {
        self.bands.iter().map(|(_, band)| band)
    }

    /// The band that lights a surface facing up, whose height at the sector's centre is `z`.
    pub(in crate::render) fn over(&self, z: f64) -> &Band {
        &self.bands[self.bands.partition_point(|&(top, _)| top > z).saturating_sub(1)].1
    }

    /// The band that lights a surface facing down.
    pub(super) fn under(&self, z: f64) -> &Band {
        &self.bands[self.bands.partition_point(|&(top, _)| top >= z).saturating_sub(1)].1
    }
}
