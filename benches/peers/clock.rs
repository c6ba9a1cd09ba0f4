//! Timing frames, and summing timings up.

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::Result;
use cpu_time::ThreadTime;
use render_soft::SoftRenderer;

/// What a timing counts.
#[derive(Clone, Copy)]
pub enum Clock {
    /// The processor time of this thread, which other programs disturb less.
    Thread,
    /// Real time, for work that is shared out.
    Wall,
}

impl Clock {
    /// The milliseconds that `work` takes.
    pub fn time(self, work: impl FnOnce() -> Result<()>) -> Result<f64> {
        let (thread, wall) = (ThreadTime::now(), Instant::now());
        work()?;
        let time = match self {
            Self::Thread => thread.elapsed(),
            Self::Wall => wall.elapsed(),
        };
        Ok(1000.0 * time.as_secs_f64())
    }
}

/// A software renderer, and the clock that suits its number of threads.
pub fn soft(threads: usize) -> Result<(SoftRenderer, Clock)> {
    let clock = if threads == 1 { Clock::Thread } else { Clock::Wall };
    Ok((SoftRenderer::new(NonZeroUsize::new(threads))?, clock))
}

/// The milliseconds of each frame of one turn, from least to most.
pub struct Turn(Vec<f64>);

impl Turn {
    /// Times `turns` turns after one to warm up, and keeps the fastest. `frame` times one frame.
    pub fn fastest(
        turns: usize,
        frames: usize,
        mut frame: impl FnMut(usize) -> Result<f64>,
    ) -> Result<Self> {
        let mut turn = || (0..frames).map(&mut frame).collect::<Result<_>>().map(Self);
        turn()?;
        let mut fastest = turn()?;
        for _ in 1..turns {
            fastest = std::cmp::min_by(fastest, turn()?, |a, b| a.mean().total_cmp(&b.mean()));
        }
        fastest.0.sort_by(f64::total_cmp);
        Ok(fastest)
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    pub fn percentile(&self, percent: usize) -> f64 {
        self.0[self.0.len() * percent / 100]
    }
}

/// The least of `count` timings.
pub fn least(count: usize, mut time: impl FnMut() -> Result<f64>) -> Result<f64> {
    (0..count).try_fold(f64::INFINITY, |least, _| Ok(least.min(time()?)))
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let logs = Vec::from_iter(values.into_iter().map(f64::ln));
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_warm_up_turn_never_counts() {
        let mut times = [1.0, 1.0, 9.0, 9.0, 6.0, 2.0, 3.0, 7.0].into_iter();

        let turn = Turn::fastest(3, 2, |_| Ok(times.next().unwrap())).unwrap();

        assert_eq!((turn.mean(), turn.percentile(0), turn.percentile(99)), (4.0, 2.0, 6.0));
    }
}
