//! Level headers: the `Level` blocks of SOC.
//!
//! A game reads them along with the rest of its SOC. Without a game they are found here, where
//! only the few constants that a picture needs are known.

mod keys;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

#[doc(hidden)]
pub use self::keys::set_level_type;

use super::error::Warnings;
use super::soc::{self, SocReader};
use crate::archive::{Files, MapName, Section};
use crate::level::LevelHeader;

/// Gives the value of an expression over constants, if it has one.
pub type Evaluate<'a> = &'a dyn Fn(&str) -> Option<i32>;

/// The last header that the files give a map, or the defaults.
pub(super) fn find(files: &Files, map: MapName, warnings: &mut Warnings) -> LevelHeader {
    let mut all = read_all(files, |number, fault| {
        if number == map.number() {
            warnings.add(format_args!("{fault}"));
        }
    });
    all.remove(&map.number()).unwrap_or_default()
}

/// The header of every map that has one, by the map's number. Faults are left for its loading.
pub fn headers(files: &Files) -> BTreeMap<u16, LevelHeader> {
    read_all(files, |_, _| {})
}

fn read_all(files: &Files, mut warn: impl FnMut(u16, String)) -> BTreeMap<u16, LevelHeader> {
    let mut headers = BTreeMap::new();
    for lump in files.section(Section::Soc) {
        // The game reports one that cannot be read, when it loads the scripts.
        let text = soc::decode(&lump.read().unwrap_or_default());
        let mut reader = SocReader::new(&text);
        while let Some(line) = reader.next() {
            let (kind, Some(name)) = line.heading() else { continue };
            if let Some(map) = header_number(&name).filter(|_| kind == "LEVEL") {
                let mut warn = |line, fault| warn(map, format!("{lump}, line {line}: {fault}"));
                headers.insert(map, read_header(&mut reader, &plain_number, &mut warn));
            }
        }
    }
    headers
}

/// The map that a `Level` heading names.
#[doc(hidden)]
pub fn header_number(name: &str) -> Option<u16> {
    MapName::from_number(soc::map_number(name).try_into().ok()?).map(MapName::number)
}

/// Reads the lines after a `Level` heading, and reports each fault with its line.
#[doc(hidden)]
pub fn read_header(
    reader: &mut SocReader,
    evaluate: Evaluate,
    warn: &mut dyn FnMut(usize, String),
) -> LevelHeader {
    let mut header = LevelHeader::default();
    while let Some(line) = reader.next_in_block() {
        let Some((key, value)) = line.assignment() else {
            if !line.uncommented().trim().is_empty() {
                warn(line.number, "this line ends its block: write it as 'Key = value'".into());
            }
            break;
        };
        let key = key.to_ascii_lowercase();
        if let Err(fault) = keys::set(&mut header, &key, value, evaluate) {
            warn(line.number, fault);
        }
        header.other_settings.push((key, value.to_owned()));
    }
    header
}

/// A number or a kind of weather. Any other constant is taken to be 0, as a mod may have made it.
fn plain_number(text: &str) -> Option<i32> {
    const WEATHER: [&str; 7] =
        ["NONE", "STORM", "SNOW", "RAIN", "BLANK", "STORM_NORAIN", "STORM_NOSTRIKES"];

    let kind = WEATHER.iter().position(|&kind| text.trim().strip_prefix("PRECIP_") == Some(kind));
    Some(kind.map_or(soc::leading_number(text), |number| number as i32))
}
