use super::*;
use crate::level::{LevelFlags, LevelType, Weather};

fn header(text: &str, map: u16) -> (LevelHeader, Vec<String>) {
    let (mut files, mut warnings) = (Files::new(), Vec::new());
    files.add_bytes("levels.soc", text).unwrap();
    let mut all = read_all(&files, |_, warning| warnings.push(warning));
    (all.remove(&map).unwrap(), warnings)
}

#[test]
fn a_block_runs_past_comments_to_an_empty_line() {
    let text = "LEVEL g8\r\nLevelName = Old Mill# west\r\n# sky\r\nskynum = 4\r\n\r\nAct = 2";
    let (header, _) = header(text, 324);
    assert_eq!((header.title.as_str(), header.sky_number, header.act), ("Old Mill", 4, 0));
}

#[test]
fn a_later_block_starts_again_from_the_defaults() {
    let text = "Level 1\nSkyNum = 4\n\nLevel 01\nTypeOfLevel = Solo,2D\nNextLevel = A0\n";
    let (header, _) = header(text, 1);
    assert_eq!((header.sky_number, header.next_map), (1, Some(100)));
    assert_eq!(header.kind, LevelType::SINGLE_PLAYER | LevelType::TWO_D);
}

#[test]
fn a_switch_is_on_however_that_is_spelt() {
    for (value, is_on) in [("Yes", true), ("true", true), ("2", true), ("No", false), ("0", false)]
    {
        let (header, _) = header(&format!("Level 1\nNoTitleCard = {value}\n"), 1);
        assert_eq!(header.flags == LevelFlags::NO_TITLE_CARD, is_on, "{value}");
    }
}

#[test]
fn weather_is_a_number_or_a_constant() {
    let weather = |value| header(&format!("Level 1\nWeather = {value}"), 1).0.weather;
    assert_eq!(["2", "precip_Snow"].map(weather), [Weather::Snow; 2]);
}

#[test]
fn a_whole_number_drops_its_fraction() {
    let (header, warnings) = header("Level 1\nSkyboxScaleZ = 10.25\n", 1);
    assert_eq!((header.skybox_scale, warnings.len()), ([16, 16, 10], 0));
}

#[test]
fn a_bad_value_is_named_with_its_line() {
    let (_, warnings) = header("Level 1\nAct = 100\nTypeOfLevel = Solo, 2D", 1);
    assert!(warnings[0].ends_with("line 2: act is from 0 to 99, not 100"), "{warnings:?}");
    assert!(warnings[1].ends_with("line 3: \" 2D\" is no type of level"), "{warnings:?}");
}
