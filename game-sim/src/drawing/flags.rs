//! The options of a drawing call.

use bitflags::bitflags;
use engine_core::graphics::{Blend, BlendMode};

bitflags! {
    /// The options of a drawing call, which are SRB2's `V_` bits.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: i32 {
        /// A patch has one pixel for each texel, and is not centred.
        const UNSCALED = 1 << 8;
        /// Yellow text.
        const YELLOW = 2 << 12;
        /// Red text.
        const RED = 5 << 12;
        /// Half as solid as the HUD.
        const HUD_HALF = 10 << 16;
        /// As solid as the HUD, which fades in after the title card.
        const HUD = 11 << 16;
        /// Mirrors a patch.
        const FLIP = 1 << 23;
        /// Lets text have lower case.
        const LOWER_CASE = 1 << 23;
        /// Centres a name tag on its place.
        const CENTRE_TAG = 1 << 23;
        /// Keeps to the top of a screen that is taller than 320 by 200.
        const SNAP_TOP = 1 << 24;
        /// Keeps to its bottom.
        const SNAP_BOTTOM = 1 << 25;
        /// Keeps to the left of a screen that is wider.
        const SNAP_LEFT = 1 << 26;
        /// Keeps to its right.
        const SNAP_RIGHT = 1 << 27;
        /// Text in the middle of the screen fades as its time runs out.
        const FADE_OUT = 1 << 28;
        /// Lines of text are 8 units apart.
        const RETURN_8 = 1 << 29;
        /// The place is in pixels.
        const REAL_PIXELS = 1 << 30;
        const _ = !0;
    }
}

impl Flags {
    /// Lets this many tenths of the background through, from 0 to 10.
    pub fn clearness(tenths: u8) -> Self {
        // The numbers from 10 to 12 follow the HUD.
        Self::from_bits_retain(i32::from(if tenths < 10 { tenths } else { 15 }) << 16)
    }

    pub(super) fn at_least_as_clear(self, tenths: u8) -> Self {
        let clearness = Self::from_bits_retain(i32::from(self.field(16, 4).max(tenths)) << 16);
        (self - Self::from_bits_retain(15 << 16)) | clearness
    }

    /// One of the 16 colours of text, of which 0 is the font's own.
    pub fn text_colour(number: u8) -> Self {
        Self::from_bits_retain(i32::from(number % 16) << 12)
    }

    fn field(self, shift: u32, bits: u32) -> u8 {
        (self.bits() >> shift & ((1 << bits) - 1)) as u8
    }

    /// 0 for the usual size, and then `V_NOSCALEPATCH`, `V_SMALLSCALEPATCH` and `V_MEDSCALEPATCH`.
    pub(super) fn patch_size(self) -> u8 {
        self.field(8, 2)
    }

    /// 0 for the font's own, and then `V_6WIDTHSPACE`, `V_OLDSPACING` and `V_MONOSPACE`.
    pub(super) fn spacing(self) -> u8 {
        self.field(10, 2)
    }

    pub(crate) fn colour_number(self) -> u8 {
        self.field(12, 4)
    }

    /// `hud_opacity` is in tenths.
    pub(super) fn blend(self, hud_opacity: u8) -> Blend {
        let level = match self.field(16, 4) {
            10 => 10 - hud_opacity.div_ceil(2),
            11 => 10 - hud_opacity,
            12 => 10u8.saturating_sub(2 * hud_opacity),
            tenths => tenths.min(Blend::INVISIBLE),
        };
        Blend { mode: BlendMode::from_frame_number(self.field(20, 3)), level }
    }
}
