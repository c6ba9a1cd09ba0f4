//! A target, and how it stands.

use std::fmt;

/// A bound on a figure.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// At least this many times as fast as a peer.
    Faster(f64),
    /// At most this many times what it is set beside.
    Within(f64),
    /// At most this much.
    AtMost(f64),
    /// The figure only explains another.
    None,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Milliseconds,
    Megabytes,
    Count,
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Milliseconds if value < 10.0 => format!("{value:.2} ms"),
            Self::Milliseconds => format!("{value:.0} ms"),
            Self::Megabytes => format!("{value:.0} MB"),
            Self::Count => format!("{value:.0}"),
        }
    }
}

pub struct Target {
    pub work: String,
    goal: Goal,
    unit: Unit,
    /// Our figure, unless it could not be measured.
    ours: Option<f64>,
    /// What it is set beside, and the figure of that.
    pub beside: Option<(String, f64)>,
}

impl Target {
    /// A target for a time in milliseconds.
    pub fn new(work: impl Into<String>, ours: impl Into<Option<f64>>, goal: Goal) -> Self {
        Self { work: work.into(), goal, unit: Unit::Milliseconds, ours: ours.into(), beside: None }
    }

    pub fn beside(self, what: impl Into<String>, figure: f64) -> Self {
        Self { beside: Some((what.into(), figure)), ..self }
    }

    pub fn in_unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    /// The number that the goal bounds.
    fn score(&self) -> Option<f64> {
        let (ours, other) = (self.ours?, self.beside.as_ref().map(|&(_, figure)| figure));
        match self.goal {
            Goal::Faster(_) => Some(other? / ours),
            Goal::Within(_) | Goal::None => Some(ours / other?),
            Goal::AtMost(_) => Some(ours),
        }
    }

    pub fn is_met(&self) -> Option<bool> {
        self.score().and_then(|score| match self.goal {
            Goal::Faster(least) => Some(score >= least),
            Goal::Within(most) | Goal::AtMost(most) => Some(score <= most),
            Goal::None => None,
        })
    }

    /// For a race with a peer, how many times as fast we are, and should be.
    pub fn speed_up(&self) -> Option<[f64; 2]> {
        let Goal::Faster(goal) = self.goal else { return None };
        Some([self.score()?, goal])
    }

    pub const HEADER: &str =
        "| work | Overhang | beside | ratio | target | |\n|---|--:|---|--:|---|---|";
}

/// A row of the table.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ours = self.ours.map(|ours| self.unit.show(ours));
        let beside = self.beside.as_ref();
        let beside = beside.map(|(what, figure)| format!("{what}, {}", self.unit.show(*figure)));
        let (words, goal) = match self.goal {
            Goal::Faster(least) => (" as fast", format!("at least {least}×")),
            Goal::Within(most) => ("", format!("at most {most}×")),
            Goal::AtMost(most) => ("", format!("at most {}", self.unit.show(most))),
            Goal::None => ("", String::new()),
        };
        let ratio = beside.as_ref().and(self.score()).map(|score| format!("{score:.2}×{words}"));
        let [ours, beside, ratio] = [ours, beside, ratio].map(Option::unwrap_or_default);
        let verdict = match self.is_met() {
            Some(true) => "met",
            Some(false) => "**missed**",
            None if self.goal == Goal::None => "",
            None => "unmeasured",
        };
        write!(f, "| {} | {ours} | {beside} | {ratio} | {goal} | {verdict} |", self.work)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_says_whether_its_target_is_met() {
        let rows = [
            Target::new("a", 1.0, Goal::Faster(2.0)).beside("peer", 3.0),
            Target::new("b", 3.0, Goal::Within(2.0)).beside("median", 1.0),
            Target::new("c", None, Goal::AtMost(1.0)),
        ];

        assert_eq!(
            rows.map(|row| row.to_string()),
            [
                "| a | 1.00 ms | peer, 3.00 ms | 3.00× as fast | at least 2× | met |",
                "| b | 3.00 ms | median, 1.00 ms | 3.00× | at most 2× | **missed** |",
                "| c |  |  |  | at most 1.00 ms | unmeasured |",
            ]
        );
    }
}
