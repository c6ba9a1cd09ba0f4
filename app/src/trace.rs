//! Scripted input, and the trace of the player that it leads to, as CSV.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use engine_core::math::Angle;
use engine_core::world::PlayerId;
use game_sim::{Buttons, Game, Input};
use serde::{Deserialize, Serialize};

/// Input that changes at given tics.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// In order of tic.
    changes: Vec<(u32, Input)>,
}

#[derive(Deserialize)]
struct Change {
    tic: u32,
    forward: i32,
    side: i32,
    angle: u16,
    #[serde(default)]
    buttons: String,
}

impl Change {
    fn input(&self) -> Result<Input> {
        let axis = |name: &str, value: i32| {
            let full = i32::from(Input::FULL);
            ensure!((-full..=full).contains(&value), "{name} is {value}; the limit is ±{full}");
            Ok(value as i8)
        };
        let mut input = Input::facing(Angle::from_raw(u32::from(self.angle) << 16));
        (input.forward, input.side) = (axis("forward", self.forward)?, axis("side", self.side)?);
        for name in self.buttons.split('+').map(str::trim).filter(|name| !name.is_empty()) {
            let Some(button) = Buttons::from_name(&name.to_ascii_uppercase()) else {
                bail!("there is no button called {name:?}; the buttons are jump and spin");
            };
            input.buttons |= button;
        }
        Ok(input)
    }
}

impl Script {
    /// Reads rows of `tic,forward,side,angle,buttons`. Each holds until the next.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(&std::fs::read(path)?);
        read().with_context(|| path.display().to_string())
    }

    pub(crate) fn parse(text: &[u8]) -> Result<Self> {
        // Where numbers have a decimal comma, spreadsheets put semicolons between values.
        let delimiter = text.iter().copied().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let mut csv = (csv::ReaderBuilder::new().delimiter(delimiter))
            .trim(csv::Trim::All)
            .flexible(true)
            .from_reader(text);
        let names = csv::StringRecord::from_iter(csv.headers()?.iter().map(str::to_lowercase));
        let columns = ["tic", "forward", "side", "angle", "buttons"];
        let has_all = columns.iter().all(|column| names.iter().any(|name| name == *column));
        ensure!(has_all, "line 1: expected the columns {}", columns.join(","));

        let mut changes: Vec<(u32, Input)> = Vec::new();
        for record in csv.records() {
            let mut record = record?;
            if record.iter().all(str::is_empty) {
                continue;
            }
            let line = record.position().map_or(0, csv::Position::line);
            ensure!(record.len() <= names.len(), "line {line}: more values than columns");
            (record.len()..names.len()).for_each(|_| record.push_field(""));
            let change: Change = record.deserialize(Some(&names))?;
            let follows = changes.last().is_none_or(|&(last, _)| last < change.tic);
            ensure!(follows, "line {line}: tic {} is not after the row before", change.tic);
            changes.push((change.tic, change.input().with_context(|| format!("line {line}"))?));
        }
        Ok(Self { changes })
    }

    /// The input for a tic, counted from 1, unless that is before the first row.
    pub(crate) fn at(&self, tic: u32) -> Option<Input> {
        let begun = self.changes.partition_point(|&(start, _)| start <= tic);
        self.changes[..begun].last().map(|&(_, input)| input)
    }

    /// Runs one tic, and gives the row of the trace that it ends with.
    pub fn play(&self, game: &mut Game, tic: u32) -> Row {
        game.tick(self.at(tic).as_slice());
        Row::of(game, tic)
    }
}

/// The player when a tic has ended. Positions and momenta are raw 16.16 numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    tic: u32,
    x: i32,
    y: i32,
    z: i32,
    momx: i32,
    momy: i32,
    momz: i32,
    rings: i32,
}

impl Row {
    /// The first line of a trace.
    pub(crate) const COLUMNS: [&str; 8] = ["tic", "x", "y", "z", "momx", "momy", "momz", "rings"];

    pub(crate) fn of(game: &Game, tic: u32) -> Self {
        let (player, body) = (&game[PlayerId(0)], game.body(PlayerId(0)));
        let [[x, y, z], [momx, momy, momz]] =
            [body.position, body.momentum].map(|v| [v.x.raw(), v.y.raw(), v.z.raw()]);
        Self { tic, x, y, z, momx, momy, momz, rings: player.rings }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Script> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, text)?;
        Script::read(file.path())
    }

    #[test]
    fn a_row_holds_until_the_next_however_the_file_was_saved() {
        let text = "\u{feff}Tic, forward,side,angle,buttons\r\n3,50,0,16384,Jump+spin\r\n,,,,\r\n5,0,0,0\r\n";
        let script = read(text).unwrap();

        assert_eq!(script.at(2), None);
        let held = script.at(4).unwrap();
        assert_eq!((held.forward, held.angle), (50, Angle::DEG_90));
        assert_eq!(held.buttons, Buttons::JUMP | Buttons::SPIN);
        assert_eq!(script.at(900), Some(Input::default()));
    }

    #[test]
    fn a_bad_row_is_named_by_its_line() {
        for (row, cause) in [
            ("1,0,0,0,", "line 3: tic 1 is not after"),
            ("2,51,0,0,", "line 3: forward is 51"),
            ("2,0,0,0,fire", "line 3: there is no button"),
            ("2,0,0,0,jump,spin", "line 3: more values"),
            ("2,x,0,0,", "line: 3"),
        ] {
            let error = read(&format!("tic,forward,side,angle,buttons\n1,0,0,0,\n{row}\n"));
            let message = format!("{:#}", error.unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }
}
