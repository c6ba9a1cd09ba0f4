//! The matches along a run, and the pictures of the worst.

use engine_core::render::{Comparison, Frame};
use serde::Serialize;

/// The percentage of positions that match at one tic.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Score {
    pub tic: u32,
    #[serde(rename = "match")]
    pub percent: f64,
}

/// It always has at least one score.
pub struct Scores {
    /// In order of tic.
    pub all: Vec<Score>,
    /// The lowest first, and of equals the earliest.
    pub lowest: Vec<(Score, [Frame; 2])>,
    most_kept: usize,
}

impl Scores {
    /// Begins with one pair of pictures, and will keep those of the `most_kept` lowest scores.
    pub fn new(tic: u32, frames: [Frame; 2], most_kept: usize) -> Self {
        let mut scores = Self { all: Vec::new(), lowest: Vec::new(), most_kept: most_kept.max(1) };
        scores.add(tic, frames);
        scores
    }

    pub fn add(&mut self, tic: u32, frames: [Frame; 2]) {
        let score = Score { tic, percent: Comparison::new(&frames[0], &frames[1]).percent() };
        self.all.push(score);
        let rank = self.lowest.partition_point(|(other, _)| other.percent <= score.percent);
        self.lowest.insert(rank, (score, frames));
        self.lowest.truncate(self.most_kept);
    }

    pub fn worst(&self) -> Score {
        self.lowest[0].0
    }

    pub fn mean(&self) -> f64 {
        self.all.iter().map(|score| score.percent).sum::<f64>() / self.all.len() as f64
    }
}
