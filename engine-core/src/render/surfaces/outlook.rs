//! The parts of the map that a picture can show, seen from above.

use glam::DVec2;

use crate::level::{Level, Portal};
use crate::render::Camera;

/// Columns added on each side, against rounding.
const SPARE_COLUMNS: f64 = 2.0;

/// The wedges of the map in front of a camera and of its skybox's.
pub(super) struct Outlook([Option<Camera>; 2]);

impl Outlook {
    /// Whether some portal of `level` looks out from a place that an outlook knows nothing of.
    pub fn is_too_narrow_for(level: &Level) -> bool {
        let planes = level.sectors.iter().flat_map(|sector| [&sector.floor, &sector.ceiling]);
        let lines = level.lines.iter().map(|line| line.portal);
        let mut portals = planes.map(|plane| plane.portal).chain(lines).flatten();
        portals.any(|portal| !matches!(portal, Portal::Skybox | Portal::Horizon(_)))
    }

    pub fn new(level: &Level, camera: &Camera) -> Self {
        Self([Some(*camera), camera.through(Portal::Skybox, level)])
    }

    /// Whether the line between two points may cross a column of the picture.
    pub fn may_show(&self, ends: [DVec2; 2]) -> bool {
        self.0.iter().flatten().any(|camera| {
            let left = camera.centre.x + SPARE_COLUMNS;
            let right = f64::from(camera.size.width()) - camera.centre.x + SPARE_COLUMNS;
            let seen = ends.map(|end| camera.relative(end));
            seen.iter().any(|end| end.y >= 0.0)
                && seen.iter().any(|end| end.x * camera.focal >= -left * end.y)
                && seen.iter().any(|end| end.x * camera.focal <= right * end.y)
        })
    }
}
