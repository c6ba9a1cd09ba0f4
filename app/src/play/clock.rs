//! Turns real time into tics and frames.

use std::time::{Duration, Instant};

use engine_core::tick::TICS_PER_SECOND;

/// The most tics run for one frame. After a longer stall the game slows and does not leap ahead.
const MAX_CATCH_UP: f64 = 10.0;

pub struct Clock {
    last_frame: Instant,
    next_frame: Instant,
    /// Time that has passed and not been simulated, in tics.
    owed: f64,
    /// The time since the frame before, in tics.
    step: f64,
    /// The same in real time, which has no limit.
    interval: Duration,
    /// The recent mean time between frames, in seconds.
    frame_time: f64,
}

impl Clock {
    pub fn new(now: Instant) -> Self {
        Self {
            last_frame: now,
            next_frame: now,
            owed: 0.0,
            step: 0.0,
            interval: Duration::ZERO,
            frame_time: 1.0 / 60.0,
        }
    }

    /// Starts a frame, and returns the number of tics to run before it is drawn.
    pub fn start_frame(&mut self, now: Instant, max_fps: f64) -> u32 {
        self.interval = now - self.last_frame;
        let seconds = self.interval.as_secs_f64();
        self.last_frame = now;
        self.next_frame = now.max(self.next_frame + Duration::from_secs_f64(1.0 / max_fps));
        self.frame_time += 0.1 * (seconds - self.frame_time);

        self.step = (seconds * f64::from(TICS_PER_SECOND)).min(MAX_CATCH_UP);
        let owed = self.owed + self.step;
        self.owed = owed.fract();
        owed as u32
    }

    /// How far the frame is into the next tic, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.owed
    }

    /// The time since the frame before, in tics.
    pub fn step(&self) -> f64 {
        self.step
    }

    pub fn interval(&self) -> Duration {
        self.interval
    }

    pub fn next_frame(&self) -> Instant {
        self.next_frame
    }

    pub fn frames_per_second(&self) -> f64 {
        1.0 / self.frame_time
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_is_35_tics_at_any_frame_rate_but_a_stall_is_dropped() {
        for step in [2, 17, 101] {
            let start = Instant::now();
            let mut clock = Clock::new(start);
            let mut frame = |ms| clock.start_frame(start + Duration::from_millis(ms), 60.0);

            assert_eq!((0..=1020).step_by(step).map(&mut frame).sum::<u32>(), 35);
            assert_eq!(frame(60_000), 10);
        }
    }
}
