//! Converts the mixer's frames to a device's rate, by linear interpolation.

use super::mixer::RATE;
use super::voice::blend;

pub struct Resampler {
    /// The mixer's frames for each of the device's.
    step: f64,
    /// Frames that have been mixed and not yet passed, and how far into them the next output is.
    mixed: Vec<[f32; 2]>,
    position: f64,
}

impl Resampler {
    pub fn to(rate: u32) -> Self {
        Self { step: f64::from(RATE) / f64::from(rate), mixed: Vec::new(), position: 0.0 }
    }

    /// Fills `out`, and calls `mix` for as many frames as that takes.
    pub fn render(&mut self, out: &mut [[f32; 2]], mut mix: impl FnMut(&mut [[f32; 2]])) {
        let (kept, end) = (self.mixed.len(), self.position + out.len() as f64 * self.step);
        self.mixed.resize(end as usize + 2, [0.0; 2]);
        mix(&mut self.mixed[kept..]);
        for (number, frame) in out.iter_mut().enumerate() {
            let place = self.position + number as f64 * self.step;
            let before = place as usize;
            *frame = blend(self.mixed[before], self.mixed[before + 1], place.fract() as f32);
        }
        self.mixed.drain(..end as usize);
        self.position = end.fract();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ramp_stays_straight_at_any_rate_and_across_buffers() {
        for rate in [8_000, 44_100, RATE, 192_000] {
            let (mut resampler, mut ramp, mut heard) = (Resampler::to(rate), 0.., Vec::new());
            for length in [0, 1, 441, 7, 0, 512] {
                let mut out = vec![[0.0; 2]; length];
                resampler.render(&mut out, |it| it.fill_with(|| [ramp.next().unwrap() as f32; 2]));
                heard.extend(out);
            }
            let step = RATE as f32 / rate as f32;
            assert!((0..).zip(heard).all(|(n, [left, _])| (left - n as f32 * step).abs() < 0.01));
        }
    }
}
