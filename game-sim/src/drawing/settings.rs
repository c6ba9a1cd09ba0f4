//! SRB2's console variables about the HUD.

use crate::Game;

/// How the time is shown (`timerres`).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clock {
    Seconds,
    Hundredths,
    /// With hundredths, and the rings' number under them.
    Aligned,
    Tics,
}

#[derive(Clone, Copy)]
pub(crate) struct HudSettings {
    pub is_shown: bool,
    /// In tenths.
    pub opacity: u8,
    pub clock: Clock,
    /// Whether shields and powers have icons, in a view from behind and from the eyes.
    pub has_icons: [bool; 2],
    pub shows_input: bool,
    pub input_is_stick: bool,
}

impl HudSettings {
    pub fn of(game: &Game) -> Self {
        let value = |name, usual| game.scripts.console.value(name).unwrap_or(usual);
        let clocks = [Clock::Seconds, Clock::Hundredths, Clock::Aligned, Clock::Tics];
        Self {
            is_shown: value("showhud", 1) != 0,
            opacity: value("translucenthud", 10).clamp(0, 10) as u8,
            clock: clocks[value("timerres", 0).clamp(0, 3) as usize],
            has_icons: [2, 1].map(|least| value("powerupdisplay", 1) >= least),
            shows_input: value("showinput", 0) != 0,
            input_is_stick: value("showinputjoy", 0) != 0,
        }
    }
}
