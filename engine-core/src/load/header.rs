//! Level headers: the `Level` blocks of SOC.

use std::collections::BTreeMap;

use super::error::Warnings;
use super::soc::SocReader;
use crate::archive::{Files, MapName, Section};
use crate::level::{LevelFlags, LevelHeader, LevelType, Weather};
use crate::math::Fixed;
use crate::text::without_bom;

/// The last header that the files give a map, or the defaults.
pub(super) fn find(files: &Files, map: MapName, warnings: &mut Warnings) -> LevelHeader {
    let mut header = LevelHeader::default();
    for lump in files.section(Section::Soc) {
        // The game reports one that cannot be read, when it loads the scripts.
        let Ok(bytes) = lump.read() else { continue };
        let text = String::from_utf8_lossy(without_bom(&bytes));
        read(&mut header, &text, map, |problem| warnings.add(format_args!("{lump}, {problem}")));
    }
    header
}

/// The header of every map that has one, by the map's number. Faults are left for its loading.
pub fn headers(files: &Files) -> BTreeMap<u16, LevelHeader> {
    let mut headers = BTreeMap::new();
    for bytes in files.section(Section::Soc).filter_map(|lump| lump.read().ok()) {
        let text = String::from_utf8_lossy(without_bom(&bytes));
        let mut reader = SocReader::new(&text);
        while let Some(map) = next_block(&mut reader) {
            headers.insert(map.number(), read_block(&mut reader, drop));
        }
    }
    headers
}

fn read(header: &mut LevelHeader, text: &str, map: MapName, mut warn: impl FnMut(String)) {
    let mut reader = SocReader::new(text);
    while let Some(named) = next_block(&mut reader) {
        if named == map {
            *header = read_block(&mut reader, &mut warn);
        }
    }
}

/// Goes on to the next `Level` heading.
fn next_block(reader: &mut SocReader) -> Option<MapName> {
    reader.find_map(|line| {
        line.heading().filter(|(kind, _)| kind.eq_ignore_ascii_case("level"))?.1.parse().ok()
    })
}

fn read_block(reader: &mut SocReader, mut warn: impl FnMut(String)) -> LevelHeader {
    let mut header = LevelHeader::default();
    for (line, (key, value)) in reader.body().map_while(|line| Some((line, line.field()?))) {
        if set(&mut header, &key.to_ascii_lowercase(), value).is_none() {
            warn(format!("line {}: {value:?} is not a value for {key}", line.number));
        }
    }
    header
}

/// Fails if the value does not suit the key.
fn set(header: &mut LevelHeader, key: &str, value: &str) -> Option<()> {
    match key {
        "levelname" => header.title = value.to_owned(),
        "act" => header.act = value.parse().ok().filter(|&act| act < 100)?,
        "typeoflevel" => header.kind = level_type(value),
        "skynum" => header.sky_number = value.parse().ok()?,
        "skyboxscale" => header.skybox_scale = [value.parse().ok()?; 3],
        "skyboxscalex" => header.skybox_scale[0] = value.parse().ok()?,
        "skyboxscaley" => header.skybox_scale[1] = value.parse().ok()?,
        "skyboxscalez" => header.skybox_scale[2] = value.parse().ok()?,
        "palette" => header.palette = value.parse::<u16>().ok()?.checked_sub(1),
        "gravity" => header.gravity = Fixed::from_f64(value.parse::<f32>().ok()?.into()),
        "weather" => header.weather = weather(value)?,
        "nextlevel" => header.next_map = Some(next_map(value)?),
        "levelflags" => header.flags = LevelFlags::from_bits_retain(value.parse().ok()?),
        _ => match switch(key) {
            Some(flag) => header.flags.set(flag, is_on(value)),
            None => header.other_settings.push((key.to_owned(), value.to_owned())),
        },
    }
    Some(())
}

/// The switch whose name is `key` with underscores.
fn switch(key: &str) -> Option<LevelFlags> {
    let is_named = |name: &str| name.replace('_', "").eq_ignore_ascii_case(key);
    LevelFlags::all().iter_names().find(|(name, _)| is_named(name)).map(|(_, flag)| flag)
}

/// A word that starts as "true" or "yes" does, or any number but 0.
fn is_on(value: &str) -> bool {
    value.starts_with(['t', 'T', 'y', 'Y']) || value.parse().is_ok_and(|number: i32| number != 0)
}

/// A number, or a list of names. Mods make up names of their own, which are skipped.
fn level_type(value: &str) -> LevelType {
    let named = |name: &str| match name.trim().to_ascii_lowercase().as_str() {
        "singleplayer" | "solo" | "sp" | "single" => LevelType::SINGLE_PLAYER,
        "co-op" | "coop" => LevelType::COOP,
        "competition" => LevelType::COMPETITION,
        "race" => LevelType::RACE,
        "match" => LevelType::MATCH,
        "tag" => LevelType::TAG,
        "ctf" => LevelType::CTF,
        "2d" => LevelType::TWO_D,
        "mario" => LevelType::MARIO,
        "nights" => LevelType::NIGHTS,
        "erz3" | "oldbrak" => LevelType::OLD_BRAK,
        "xmas" | "christmas" | "winter" => LevelType::CHRISTMAS,
        _ => LevelType::empty(),
    };
    value
        .parse()
        .map_or_else(|_| value.split(',').map(named).collect(), LevelType::from_bits_retain)
}

/// A number, or the constant that stands for it.
fn weather(value: &str) -> Option<Weather> {
    const KINDS: [&str; 7] =
        ["NONE", "STORM", "SNOW", "RAIN", "BLANK", "STORM_NORAIN", "STORM_NOSTRIKES"];

    let named = |kind: &&str| value.eq_ignore_ascii_case(&format!("PRECIP_{kind}"));
    let number = KINDS.iter().position(named).map(|number| number as i32);
    number.or_else(|| value.parse().ok()).map(Weather::from_number)
}

fn next_map(value: &str) -> Option<u16> {
    let screens = ["title", "evaluation", "credits", "ending"].into_iter().zip(1100..);
    let screen = screens.into_iter().find(|(name, _)| value.eq_ignore_ascii_case(name));
    let by_name = || value.parse().ok().map(MapName::number);
    screen.map(|(_, number)| number).or_else(by_name).or_else(|| value.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn header(text: &str, map: &str) -> (LevelHeader, Vec<String>) {
        let (mut header, mut warnings) = (LevelHeader::default(), Vec::new());
        read(&mut header, text, map.parse().unwrap(), |warning| warnings.push(warning));
        (header, warnings)
    }

    #[test]
    fn a_block_runs_past_comments_to_an_empty_line() {
        let text = "LEVEL g8\r\nLevelName = Old Mill # west\r\n# sky\r\nskynum = 4\r\n\r\nAct = 2";
        let (header, _) = header(text, "MAPG8");
        assert_eq!((header.title.as_str(), header.sky_number, header.act), ("Old Mill", 4, 0));
    }

    #[test]
    fn a_later_block_starts_again_from_the_defaults() {
        let text = "Level 1\nSkyNum = 4\n\nLevel 01\nTypeOfLevel = Solo, 2D\nNextLevel = A0\n";
        let (header, _) = header(text, "MAP01");
        assert_eq!((header.sky_number, header.next_map), (1, Some(100)));
        assert_eq!(header.kind, LevelType::SINGLE_PLAYER | LevelType::TWO_D);
    }

    #[test]
    fn a_switch_is_on_however_that_is_spelt() {
        for (value, is_on) in
            [("Yes", true), ("true", true), ("2", true), ("No", false), ("0", false)]
        {
            let (header, _) = header(&format!("Level 1\nNoTitleCard = {value}\n"), "MAP01");
            assert_eq!(header.flags == LevelFlags::NO_TITLE_CARD, is_on, "{value}");
        }
    }

    #[test]
    fn weather_is_a_number_or_a_constant() {
        assert_eq!(["2", "precip_Snow"].map(weather), [Some(Weather::Snow); 2]);
    }

    #[test]
    fn a_bad_value_is_named_with_its_line() {
        let (_, warnings) = header("Level 1\nGravity = low\n", "MAP01");
        assert_eq!(warnings, ["line 2: \"low\" is not a value for Gravity"]);
    }
}
