//! The races with peers, as an SVG bar chart.

use std::fmt;

use crate::target::Target;

const WIDTH: f64 = 720.0;
/// Where the bars start, and the length of the longest.
const LEFT: f64 = 290.0;
const LONGEST: f64 = 370.0;
const ROW: f64 = 30.0;
const BAR: f64 = 18.0;
const MET: &str = "#2b7bba";
const MISSED: &str = "#e08a3c";

pub struct Chart<'a>(pub &'a [Target]);

impl fmt::Display for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let races = Vec::from_iter(self.0.iter().filter_map(|race| Some((race, race.speed_up()?))));
        let unit = LONGEST / races.iter().flat_map(|(_, times)| *times).fold(1.0, f64::max);
        let (peer, foot) = (LEFT + unit, ROW * (races.len() as f64 + 1.3));
        let height = foot + ROW;

        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}">"#
        )?;
        writeln!(f, r#"<rect width="{WIDTH}" height="{height}" fill="white"/>"#)?;
        writeln!(f, r#"<g font-family="sans-serif" font-size="13">"#)?;
        let title = "Times as fast as the peer. A black mark is the target.";
        writeln!(f, r#"<text x="{LEFT}" y="22">{title}</text>"#)?;
        for ((race, times), row) in races.into_iter().zip(1..) {
            write_bar(f, race, ROW * (f64::from(row) + 0.3), times, unit)?;
        }
        writeln!(f, r#"<path d="M{peer:.0} {ROW}V{foot}" stroke="gray" stroke-dasharray="3"/>"#)?;
        let y = foot + BAR;
        writeln!(f, r#"<text x="{peer:.0}" y="{y}" text-anchor="middle">the peer</text>"#)?;
        writeln!(f, "</g>\n</svg>")
    }
}

/// `unit` is the length of a bar that only equals the peer.
fn write_bar(
    f: &mut fmt::Formatter<'_>,
    race: &Target,
    top: f64,
    [ours, goal]: [f64; 2],
    unit: f64,
) -> fmt::Result {
    let (work, peer) = (&race.work, race.beside.as_ref().map_or("", |(name, _)| name));
    let colour = if race.is_met() == Some(true) { MET } else { MISSED };
    let (length, mark, end) = (ours * unit, LEFT + goal * unit, LEFT + ours.max(goal) * unit);
    let y = top + 14.0;
    writeln!(f, r#"<text x="{LEFT}" dx="-8" y="{y}" text-anchor="end">{work} ({peer})</text>"#)?;
    writeln!(f, r#"<path d="M{LEFT} {top}h{length:.0}v{BAR}H{LEFT}" fill="{colour}"/>"#)?;
    writeln!(f, r#"<path d="M{mark:.0} {top}m0 -3v{BAR}v6" stroke="black" stroke-width="2"/>"#)?;
    writeln!(f, r#"<text x="{end:.0}" dx="6" y="{y}">{ours:.2}×</text>"#)
}
