//! Scripted input, and the trace of the player that it leads to, as CSV.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use engine_core::math::Angle;
use engine_core::output::OutputFile;
use engine_core::world::PlayerId;
use game_sim::{Buttons, Game, Input};
use serde::{Deserialize, Serialize};

use crate::output::Destination;

/// Input that changes at given tics.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// In order of tic.
    changes: Vec<(u32, Input)>,
}

const COLUMNS: [&str; 5] = ["tic", "forward", "side", "angle", "buttons"];

/// By SRB2's `BT_` names.
const BUTTONS: [(&str, Buttons); 12] = [
    ("jump", Buttons::JUMP),
    ("spin", Buttons::SPIN),
    ("attack", Buttons::ATTACK),
    ("firenormal", Buttons::FIRE_NORMAL),
    ("tossflag", Buttons::TOSS_FLAG),
    ("custom1", Buttons::CUSTOM1),
    ("custom2", Buttons::CUSTOM2),
    ("custom3", Buttons::CUSTOM3),
    ("weaponnext", Buttons::NEXT_WEAPON),
    ("weaponprev", Buttons::PREVIOUS_WEAPON),
    ("camleft", Buttons::CAMERA_LEFT),
    ("camright", Buttons::CAMERA_RIGHT),
];

fn button(name: &str) -> Option<Buttons> {
    let name = name.strip_prefix("bt_").unwrap_or(name);
    let slot = name.strip_prefix("weapon").and_then(|number| number.parse().ok());
    let named = BUTTONS.iter().find(|button| button.0 == name).map(|button| button.1);
    named.or(slot.filter(|slot| (1..=10).contains(slot)).map(Buttons::from_bits_retain))
}

/// One row's tic and input, from its cells in the order of [`COLUMNS`].
fn change([tic, forward, side, angle, buttons]: [&str; 5]) -> Result<(u32, Input)> {
    let full = i64::from(Input::FULL);
    let tic = whole_number("tic", tic, 0..=u32::MAX.into())? as u32;
    let forward = whole_number("forward", forward, -full..=full)? as i8;
    let side = whole_number("side", side, -full..=full)? as i8;
    let angle = whole_number("angle", angle, 0..=u16::MAX.into())? as u32;
    let mut input = Input { forward, side, ..Input::facing(Angle::from_raw(angle << 16)) };
    for name in buttons.split('+').map(str::trim).filter(|name| !name.is_empty()) {
        let Some(button) = button(&name.to_ascii_lowercase()) else {
            let names = BUTTONS.map(|(name, _)| name).join(", ");
            bail!(
                "there is no button called {name:?}; the buttons are {names} and weapon1 to weapon10"
            );
        };
        let has_weapon = |buttons: Buttons| buttons.intersects(Buttons::WEAPON_SLOT);
        ensure!(
            !(has_weapon(button) && has_weapon(input.buttons)),
            "a row can have only one weapon"
        );
        input.buttons |= button;
    }
    Ok((tic, input))
}

/// Spreadsheets and data frames write 50 as `50.0` or `50,00`.
fn whole_number(column: &str, cell: &str, range: RangeInclusive<i64>) -> Result<i64> {
    let in_range = |digits: &str| digits.parse().ok().filter(|number| range.contains(number));
    let (whole, fraction) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    let number = in_range(whole).filter(|_| fraction.bytes().all(|digit| digit == b'0'));
    let grouped = in_range(&format!("{whole}{fraction}")).filter(|_| fraction.len() == 3);
    match (number, grouped) {
        (Some(number), Some(grouped)) if number != grouped => {
            bail!("{column} is {cell:?}, which could be {number} or {grouped}; write only digits")
        }
        (Some(number), _) => Ok(number),
        (None, _) => {
            let (least, most) = range.into_inner();
            bail!("{column} is {cell:?}; expected a whole number from {least} to {most}")
        }
    }
}

impl Script {
    /// Reads rows of `tic,forward,side,angle,buttons`. Each holds until the next.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(&std::fs::read(path)?);
        read().with_context(|| path.display().to_string())
    }

    pub(crate) fn parse(bytes: &[u8]) -> Result<Self> {
        let text = String::from_utf8_lossy(bytes);
        // Where numbers have a decimal comma, spreadsheets put semicolons between values.
        let delimiter = text.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let mut csv = (csv::ReaderBuilder::new().delimiter(delimiter))
            .trim(csv::Trim::All)
            .flexible(true)
            .from_reader(text.as_bytes());
        let names = csv.headers()?.clone();
        let places =
            COLUMNS.map(|column| names.iter().position(|name| name.eq_ignore_ascii_case(column)));
        ensure!(!places.contains(&None), "line 1: expected the columns {}", COLUMNS.join(","));
        let count = |column| names.iter().filter(|name| name.eq_ignore_ascii_case(column)).count();
        if let Some(column) = COLUMNS.into_iter().find(|column| count(column) > 1) {
            bail!("line 1: two columns are called {column}");
        }

        let mut changes: Vec<(u32, Input)> = Vec::new();
        for record in csv.records() {
            let record = record?;
            if record.iter().all(str::is_empty) {
                continue;
            }
            let line = record.position().map_or(0, csv::Position::line);
            ensure!(record.len() <= names.len(), "line {line}: more values than columns");
            let cells = places.map(|place| place.and_then(|at| record.get(at)).unwrap_or_default());
            let (tic, input) = change(cells).with_context(|| format!("line {line}"))?;
            let follows = changes.last().is_none_or(|&(last, _)| last < tic);
            ensure!(follows, "line {line}: tic {tic} is not after the row before");
            changes.push((tic, input));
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

    fn of(game: &Game, tic: u32) -> Self {
        let (player, body) = (&game[PlayerId(0)], game.body(PlayerId(0)));
        let [[x, y, z], [momx, momy, momz]] =
            [body.position, body.momentum].map(|v| [v.x.raw(), v.y.raw(), v.z.raw()]);
        Self { tic, x, y, z, momx, momy, momz, rings: player.rings }
    }
}

/// Writes a trace. A failure waits for the end, so that it does not cost the run's other results.
pub(crate) struct TraceWriter {
    csv: csv::Result<csv::Writer<OutputFile>>,
    destination: Destination,
}

impl TraceWriter {
    pub fn new(destination: Destination) -> Result<Self> {
        let file = destination.create()?;
        let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(file);
        Ok(Self { csv: csv.write_record(Row::COLUMNS).map(|()| csv), destination })
    }

    pub fn add(&mut self, game: &Game, tic: u32) {
        if let Ok(Err(error)) = self.csv.as_mut().map(|csv| csv.serialize(Row::of(game, tic))) {
            self.csv = Err(error);
        }
    }

    pub fn finish(self) -> Result<()> {
        let commit = || anyhow::Ok(self.csv?.into_inner().map_err(|it| it.into_error())?.commit()?);
        commit().with_context(|| self.destination.failure())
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
    fn a_whole_number_may_have_a_fraction_of_zeros() {
        let first =
            |rows: &str| read(&format!("tic;forward;side;angle;buttons\n{rows}")).unwrap().at(1);
        for row in ["1.0;50.0;-7.0;16384.0;", "1,00;+50,000;-7,0;16384,000;"] {
            assert_eq!(first(row), first("1;50;-7;16384;"));
        }
    }

    #[test]
    fn a_bad_row_is_named_by_its_line() {
        for (row, cause) in [
            ("1,0,0,0,", "line 3: tic 1 is not after"),
            ("2,51,0,0,", "line 3: forward is \"51\"; expected a whole number from -50 to 50"),
            ("2,0,0,0,fire", "line 3: there is no button"),
            ("2,0,0,0,weapon1+weapon2", "line 3: a row can have only one weapon"),
            ("2,0,0,0,jump,spin", "line 3: more values"),
            ("2,0,x,0,", "line 3: side is \"x\""),
            ("2,0,0", "line 3: angle is \"\""),
            ("2,0.5,0,0,", "line 3: forward is \"0.5\""),
            ("2.000,0,0,0,", "line 3: tic is \"2.000\", which could be 2 or 2000"),
        ] {
            let error = read(&format!("tic,forward,side,angle,buttons\n1,0,0,0,\n{row}\n"));
            let message = format!("{:#}", error.unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }
}
