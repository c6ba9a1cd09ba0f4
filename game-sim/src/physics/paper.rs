//! Objects that collide as thin sheets, which run along their facing.

use engine_core::level::Face;
use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{Object, ObjectFlags};

/// A sheet, from above.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub centre: FixedVec2,
    /// From the centre to one end.
    pub half: FixedVec2,
}

impl Sheet {
    /// The object's sheet when it is at `centre`, if it collides as one.
    pub fn of(object: &Object, centre: FixedVec2) -> Option<Self> {
        (object.flags.contains(ObjectFlags::PAPER_COLLISION))
            .then(|| Self { centre, half: FixedVec2::polar(object.angle, object.radius) })
    }

    pub fn ends(self) -> [FixedVec2; 2] {
        [self.centre - self.half, self.centre + self.half]
    }

    /// Half the size of the box around it.
    pub fn extent(self) -> FixedVec2 {
        FixedVec2::new(self.half.x.abs(), self.half.y.abs())
    }

    fn is_near(self, point: FixedVec2, extent: FixedVec2) -> bool {
        let (offset, reach) = (point - self.centre, self.extent() + extent);
        offset.x.abs() < reach.x && offset.y.abs() < reach.y
    }

    fn separates(self, points: &[FixedVec2]) -> bool {
        let face = |point| Face::of_line(self.centre - self.half, self.half * 2, point);
        points.iter().any(|&point| face(point) != face(points[0]))
    }

    fn cuts_box(self, centre: FixedVec2, radius: Fixed) -> bool {
        let diagonals = [FixedVec2::new(radius, radius), FixedVec2::new(radius, -radius)];
        self.is_near(centre, diagonals[0])
            && diagonals.iter().any(|&half| self.separates(&[centre - half, centre + half]))
    }
}

/// Whether two objects whose boxes overlap still meet when sheets are taken as such.
pub(super) fn sheets_meet(mover: &Object, point: FixedVec2, other: &Object) -> bool {
    match (Sheet::of(mover, point), Sheet::of(other, other.xy())) {
        (None, None) => true,
        (Some(sheet), None) => sheet.cuts_box(other.xy(), other.radius),
        (None, Some(sheet)) => sheet.cuts_box(point, mover.radius),
        (Some(moving), Some(sheet)) => {
            let ([start, end], step) = (moving.ends(), mover.momentum.xy());
            sheet.is_near(point, moving.extent())
                && sheet.separates(&[start, end, start + step, end + step])
        }
    }
}
