//! Working out, before a view is drawn, how much room its see-through layers can need.

use engine_core::render::{RenderError, Ripple};
use glam::UVec2;

use crate::camera::Footprint;
use crate::geometry::Rect;
use crate::gpu::Gpu;

/// The bytes of a `Layer` in the shaders.
pub const LAYER_BYTES: usize = 20;
/// Of the rippling layers over one pixel, this many displace what is behind them.
pub const REFRACTIONS: u32 = 4;
/// Ripples read their background from up to this many rows away.
const RIPPLE_REACH: u32 = REFRACTIONS * (Ripple::SIZE / Ripple::DAMPING) as u32;

/// Some columns of a view, whose layers all fit in the pool at once.
pub struct Strip {
    /// The view's record for it.
    pub record: u32,
    pub rect: Rect,
}

/// The footprints of all that one view adds to its lists of layers.
#[derive(Default)]
pub struct LayerBudget {
    footprints: Vec<Footprint>,
    /// The pixels that ripples may read.
    refracted: Option<Rect>,
}

impl LayerBudget {
    pub fn clear(&mut self) {
        self.footprints.clear();
        self.refracted = None;
    }

    pub fn add(&mut self, footprint: Option<Footprint>, refracts: bool) {
        self.footprints.extend(footprint);
        if let Some(Footprint { rect, .. }) = footprint.filter(|_| refracts) {
            let reach = rect.grown(UVec2::Y * RIPPLE_REACH);
            self.refracted = Some(self.refracted.unwrap_or(Rect::EMPTY).union(reach));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.footprints.is_empty()
    }

    pub fn is_refracted(&self, rect: Rect) -> bool {
        self.refracted.is_some_and(|refracted| !refracted.intersection(rect).is_empty())
    }

    /// Cuts the part of `view` that has layers into strips whose lists fit in buffers of
    /// `room` bytes, each with the most layers that it can have. Ripples only move
    /// pixels up and down, so no strip needs another's.
    pub fn split(&self, view: Rect, room: usize) -> Result<Vec<(Rect, usize)>, RenderError> {
        let rects = self.footprints.iter().map(|footprint| footprint.rect).chain(self.refracted);
        let mut waiting = Vec::from_iter(rects.reduce(Rect::union).map(|it| it.intersection(view)));
        let mut strips = Vec::new();
        while let Some(rect) = waiting.pop() {
            let shares = self
                .footprints
                .iter()
                .map(|it| it.most_pixels.min(it.rect.intersection(rect).area()));
            let layers: usize = shares.sum();
            let bytes = ((layers + 1) * LAYER_BYTES).max((rect.area() + 1) * size_of::<u32>());
            if bytes <= room || rect.size().x == 1 {
                Gpu::check_room("see-through layers of one column", bytes, room)?;
                strips.extend((layers > 0).then_some((rect, layers)));
            } else {
                let middle = rect.min.x.midpoint(rect.max.x);
                waiting.push(Rect { min: rect.min.with_x(middle), ..rect });
                waiting.push(Rect { max: rect.max.with_x(middle), ..rect });
            }
        }
        Ok(strips)
    }
}
