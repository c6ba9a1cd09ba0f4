//! From a light level and a depth to a row of a light table.

use crate::level::ColormapId;

/// The light on a surface, before distance has its say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shade {
    /// The table row that the surface would have at an endless distance, from 0 to 62.
    /// A short distance takes rows off it, and the result is held within the table.
    pub darkness: u8,
    /// The level's light table to use, or none for the game's own.
    pub colormap: Option<ColormapId>,
}

impl Shade {
    /// The last row of a light table.
    pub const DARKEST_ROW: u8 = 31;

    /// `light` is a sector's light level. `contrast` is added after it is cut to 32 steps.
    pub fn new(light: i32, contrast: i32, colormap: Option<ColormapId>) -> Self {
        let steps = ((light >> 3) + contrast).clamp(0, 31);
        Self { darkness: 2 * (31 - steps as u8), colormap }
    }

    /// The row of the light table, where one over the depth is `inverse_depth`.
    #[inline]
    pub fn row(self, falloff: Falloff, inverse_depth: f32) -> u8 {
        self.darkness.saturating_sub(falloff.boost(inverse_depth)).min(Self::DARKEST_ROW)
    }
}

/// How much brighter a surface is for being near.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Falloff {
    /// Walls, sprites and slopes: one row brighter for each time the depth goes into `reach`.
    Smooth {
        /// The depth within which the surface gains its first row.
        reach: f32,
    },
    /// Level planes, whose depth counts in steps of 16 units.
    Stepped,
}

impl Falloff {
    /// The most rows that a smooth falloff takes off.
    pub const SMOOTH_LIMIT: f32 = 23.0;
    /// The units of depth in one step of a stepped falloff.
    pub const STEP_DEPTH: f32 = 16.0;
    /// The rows that a stepped falloff takes off in its first step. Step n has 1/n of them.
    pub const FIRST_STEP_BOOST: f32 = 80.0;

    pub(super) const WALL_REACH: f32 = 2560.0;
    pub(super) const WALL: Self = Self::Smooth { reach: Self::WALL_REACH };
    pub(super) const SLOPE: Self = Self::Smooth { reach: 51200.0 / 42.0 };

    /// The rows to take off, where one over the depth is `inverse_depth`.
    #[inline]
    pub(crate) fn boost(self, inverse_depth: f32) -> u8 {
        match self {
            Self::Smooth { reach } => (reach * inverse_depth).min(Self::SMOOTH_LIMIT) as u8,
            Self::Stepped => {
                let step = (1.0 / (inverse_depth * Self::STEP_DEPTH)) as u8;
                Self::FIRST_STEP_BOOST as u8 / step.saturating_add(1)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_darkens_with_depth_until_its_own_level() {
        let shade = Shade::new(160, 0, None);
        let rows = [10.0, 256.0, 1000.0, 9000.0].map(|depth| shade.row(Falloff::WALL, 1.0 / depth));
        assert_eq!(rows, [0, 12, 20, 22]);
    }

    #[test]
    fn a_bright_floor_never_fades() {
        assert_eq!(Shade::new(248, 0, None).row(Falloff::Stepped, 1e-6), 0);
    }

    #[test]
    fn light_outside_its_range_is_held_to_the_table() {
        assert_eq!(Shade::new(-40, -1, None).row(Falloff::WALL, 1.0), Shade::DARKEST_ROW);
        assert_eq!(Shade::new(999, 1, None).row(Falloff::WALL, 0.0), 0);
    }
}
