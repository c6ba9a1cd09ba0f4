//! How often the frame timer fires, given what else keeps frames in step with the display.

use crate::variables::Settings;

/// The frame rate for a display that does not tell its own.
const USUAL_REFRESH_RATE: f64 = 60.0;
/// Frames a second while nothing can be seen, and with no other limit.
pub const HIDDEN_RATE: f64 = 10.0;
const TOP_RATE: f64 = 1000.0;
/// A timer at exactly the display's rate drifts against it, and now and then misses a refresh.
const HEADROOM: f64 = 1.05;

/// What waits for the display when vsync is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pacer {
    /// Nothing but the timer, since soft's pixels are copied to the window at once.
    Timer,
    /// hw's swap chain. The timer is kept for drivers that do not wait.
    SwapChain,
    /// Wayland's frame callbacks, which need no refresh rate.
    Compositor,
}

impl Pacer {
    /// The timer's rate on a display that reports `millihertz`.
    pub fn frame_rate(self, millihertz: Option<u32>, settings: &Settings) -> f64 {
        let display = match self {
            Self::Timer if settings.vsync => refresh_rate(millihertz),
            Self::SwapChain if settings.vsync => refresh_rate(millihertz) * HEADROOM,
            _ => TOP_RATE,
        };
        if settings.max_fps >= 1.0 { settings.max_fps.min(display) } else { display }
    }
}

/// Windows rounds down, and so gives 59 Hz for 59.94 and 143 for 143.86. Such a mode is 1000/1001
/// of a round rate.
fn refresh_rate(millihertz: Option<u32>) -> f64 {
    let Some(millihertz @ 1..) = millihertz else { return USUAL_REFRESH_RATE };
    let is_round = |hertz: u32| hertz.is_multiple_of(5) || hertz.is_multiple_of(6);
    let hertz = millihertz / 1000;
    if millihertz.is_multiple_of(1000) && !is_round(hertz) && is_round(hertz + 1) {
        f64::from(hertz + 1) / 1.001
    } else {
        f64::from(millihertz) / 1000.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_that_was_rounded_down_is_restored() {
        let rates = [(59_000, 59.94), (143_000, 143.86), (164_000, 164.84), (59_951, 59.95)];
        let whole = [50, 60, 72, 75, 85, 90, 100, 120, 144, 165, 240, 360];
        for (reported, real) in rates.into_iter().chain(whole.map(|it| (it * 1000, it.into()))) {
            assert!((refresh_rate(Some(reported)) - real).abs() < 0.01, "{reported}");
        }
        assert_eq!([None, Some(0)].map(refresh_rate), [USUAL_REFRESH_RATE; 2]);
    }

    #[test]
    fn the_timer_holds_back_only_what_nothing_else_paces() {
        let mut settings = Settings::default();
        assert_eq!(Pacer::Timer.frame_rate(Some(75_000), &settings), 75.0);
        assert!(Pacer::SwapChain.frame_rate(Some(75_000), &settings) > 76.0);
        assert_eq!(Pacer::Compositor.frame_rate(None, &settings), TOP_RATE);

        settings.vsync = false;
        assert_eq!(Pacer::Timer.frame_rate(Some(75_000), &settings), TOP_RATE);
        (settings.vsync, settings.max_fps) = (true, 30.0);
        assert_eq!(Pacer::Compositor.frame_rate(None, &settings), 30.0);
    }
}
