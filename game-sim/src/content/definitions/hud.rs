//! Where the parts of the HUD are, which SOC and scripts can change.

use strum::{EnumCount, VariantArray};

const TOP_LEFT: i32 = 1 << 24 | 1 << 26;
const BOTTOM_LEFT: i32 = 1 << 25 | 1 << 26;
const BOTTOM_RIGHT: i32 = 1 << 25 | 1 << 27;

/// A part of the HUD that has a place, in the order of SRB2's `HUD_` numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
#[non_exhaustive]
pub enum HudItem {
    /// The face, the name and the lives.
    Lives,
    /// The buttons that are held, in a time attack.
    Input,
    /// The word for rings.
    Rings,
    /// Their number.
    RingCount,
    /// The same, when the clock shows hundredths.
    WideRingCount,
    /// The word for the score.
    Score,
    /// The score's digits.
    ScoreCount,
    /// The word for the time.
    Time,
    /// The timer's minutes.
    Minutes,
    /// The colon after them.
    Colon,
    /// The timer's seconds.
    Seconds,
    /// The point after them.
    Point,
    /// The timer's hundredths of a second.
    Hundredths,
    /// SRB2 draws nothing here.
    StageRings,
    /// Nor here.
    GetRings,
    /// Nor here.
    GetRingsCount,
    /// Nor here.
    TimeLeft,
    /// Nor here.
    TimeLeftCount,
    /// Nor here.
    TimeUp,
    /// The middle of an emerald hunt's three radars.
    Radars,
    /// The rightmost icon of a shield or a power.
    Powers,
}

impl HudItem {
    /// Its x, y and `V_` flags, until a mod changes them.
    pub fn usual_place(self) -> [i32; 3] {
        #[rustfmt::skip]
        const PLACES: [[i32; 3]; HudItem::COUNT] = [
            [16, 176, BOTTOM_LEFT], [16, 152, BOTTOM_LEFT],
            [16, 42, TOP_LEFT], [96, 42, TOP_LEFT], [120, 42, TOP_LEFT],
            [16, 10, TOP_LEFT], [120, 10, TOP_LEFT],
            [16, 26, TOP_LEFT], [72, 26, TOP_LEFT], [72, 26, TOP_LEFT],
            [96, 26, TOP_LEFT], [96, 26, TOP_LEFT], [120, 26, TOP_LEFT],
            [0, 56, TOP_LEFT], [110, 93, 0], [160, 93, 0], [124, 160, 0], [168, 176, 0],
            [130, 93, 0], [152, 168, 0], [288, 176, BOTTOM_RIGHT],
        ];
        PLACES[self as usize]
    }
}

/// The x, y and flags of each [`HudItem`].
#[derive(Clone, Hash)]
#[doc(alias = "hudinfo")]
pub(crate) struct HudLayout(pub [[i32; 3]; HudItem::COUNT]);

impl Default for HudLayout {
    fn default() -> Self {
        Self(std::array::from_fn(|number| HudItem::VARIANTS[number].usual_place()))
    }
}
