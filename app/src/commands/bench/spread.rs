//! The summary of one time that was taken in every frame.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Spread {
    pub mean: f64,
    pub p50: f64,
    pub p99: f64,
}

impl Spread {
    /// There must be at least one sample. Percentiles are by nearest rank.
    pub fn of(mut samples: Vec<f64>) -> Self {
        samples.sort_by(f64::total_cmp);
        let percentile = |percent: usize| samples[(percent * samples.len()).div_ceil(100) - 1];
        let mean = samples.iter().sum::<f64>() / samples.len() as f64;
        Self { mean, p50: percentile(50), p99: percentile(99) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_samples_that_occurred() {
        let spread = Spread::of((1..=200).rev().map(f64::from).collect());
        assert_eq!(spread, Spread { mean: 100.5, p50: 100.0, p99: 198.0 });
        assert_eq!(Spread::of(vec![3.0]), Spread { mean: 3.0, p50: 3.0, p99: 3.0 });
    }
}
