//! What each key of a level header sets.

use super::Evaluate;
use crate::level::{LevelFlags, LevelHeader, LevelMusic, LevelType, MenuFlags, Weather};
use crate::load::soc::{is_on, leading_decimal, leading_number, map_code, store_text, unknown};
use crate::math::Fixed;

type Outcome = Result<(), String>;

const MAX_MARES: usize = 8;
const MAX_OPTIONS: usize = 128;
const MAX_UNLOCKABLES: i32 = 80;

/// `key` is in lower case, and `text` as it was written.
pub(super) fn set(header: &mut LevelHeader, key: &str, text: &str, evaluate: Evaluate) -> Outcome {
    let word = text.to_ascii_uppercase();
    match key {
        "levelname" => {
            _ = store_text(&mut header.select_heading, text, 21);
            store_text(&mut header.title, text, 21)
        }
        "subtitle" => store_text(&mut header.subtitle, text, 32),
        _ if key.starts_with("lua.") => add_option(header, &key["lua.".len()..], text),
        "typeoflevel" => set_level_type(&mut header.kind, &word, evaluate),
        "weather" => {
            let number = evaluate(&word);
            header.weather_number = number.unwrap_or(0) as u8;
            header.weather = Weather::from_number(header.weather_number.into());
            number.map(drop).ok_or_else(|| not_an_expression(&word))
        }
        "showtitlecardfor" => set_title_card_times(&mut header.flags, &word),
        _ => set_music(&mut header.songs, key, &word, evaluate)
            .or_else(|| set_name(header, key, &word))
            .or_else(|| set_ranged(header, key, &word))
            .or_else(|| set_number(header, key, &word).map(Ok))
            .or_else(|| set_list(header, key, &word).map(Ok))
            .or_else(|| set_switch(header, key, is_on(&word)).map(Ok))
            .unwrap_or_else(|| Err(unknown(key))),
    }
}

fn not_an_expression(word: &str) -> String {
    format!("'{word}' is not an expression over known constants, so it is 0")
}

fn add_option(header: &mut LevelHeader, name: &str, text: &str) -> Outcome {
    if !name.starts_with(|first: char| first.is_ascii_lowercase()) {
        return Err(format!("the name of the option '{name}' must start with a letter"));
    } else if header.script_options.len() == MAX_OPTIONS {
        return Err(format!("a header has at most {MAX_OPTIONS} options for scripts"));
    }
    let (mut key, mut value) = Default::default();
    let outcome = store_text(&mut key, name, 31).and(store_text(&mut value, text, 255));
    header.script_options.push((key, value));
    outcome
}

/// A number, or a list of names with only commas between them.
#[doc(hidden)]
pub fn set_level_type(kind: &mut LevelType, word: &str, evaluate: Evaluate) -> Outcome {
    *kind = LevelType::from_bits_retain(leading_number(word) as u32);
    if !kind.is_empty() {
        return Ok(());
    }
    let is_name = |name: &str| name.bytes().all(|it| it == b'_' || it.is_ascii_alphanumeric());
    let mut outcome = Ok(());
    for name in word.split(',').filter(|name| !name.is_empty()) {
        let added = || is_name(name).then(|| evaluate(&format!("TOL_{name}"))).flatten();
        match stock_level_type(name).or_else(|| Some(LevelType::from_bits_retain(added()? as u32)))
        {
            Some(named) => *kind |= named,
            None => outcome = Err(format!("{name:?} is no type of level")),
        }
    }
    outcome
}

fn stock_level_type(name: &str) -> Option<LevelType> {
    Some(match name {
        "SINGLEPLAYER" | "SOLO" | "SP" | "SINGLE" => LevelType::SINGLE_PLAYER,
        "CO-OP" | "COOP" => LevelType::COOP,
        "2D" => LevelType::TWO_D,
        "ERZ3" | "OLDBRAK" => LevelType::OLD_BRAK,
        "XMAS" | "CHRISTMAS" | "WINTER" => LevelType::CHRISTMAS,
        "COMPETITION" | "RACE" | "MATCH" | "TAG" | "CTF" | "MARIO" | "NIGHTS" => {
            LevelType::from_name(name)?
        }
        _ => return None,
    })
}

fn set_title_card_times(flags: &mut LevelFlags, word: &str) -> Outcome {
    let mut outcome = Ok(());
    flags.insert(LevelFlags::NO_TITLE_CARD);
    for name in word.split(',').filter(|name| !name.is_empty()) {
        match name {
            "FIRST" => flags.remove(LevelFlags::NO_FIRST_CARD),
            "RESPAWN" => flags.remove(LevelFlags::NO_RESPAWN_CARD),
            "RECORDATTACK" => flags.remove(LevelFlags::NO_RECORD_CARD),
            "ALL" => flags.remove(LevelFlags::NO_TITLE_CARD),
            "NONE" => {}
            _ => {
                outcome = Err(format!("{name:?} is not First, Respawn, RecordAttack, All or None"))
            }
        }
    }
    outcome
}

fn set_music(songs: &mut LevelMusic, key: &str, word: &str, evaluate: Evaluate) -> Option<Outcome> {
    let time = |place: &mut u32| {
        let number = evaluate(word);
        *place = number.unwrap_or(0) as u32;
        Some(number.map(drop).ok_or_else(|| not_an_expression(word)))
    };
    let track = (leading_number(word) as u16).wrapping_sub(1);
    match key {
        "music" if word == "NONE" => songs.name = Some(String::new()),
        "music" => return Some(store_text(songs.name.insert(String::new()), word, 6)),
        "musicslot" => return Some(Err("MusicSlot is ignored: write Music = NAME".into())),
        "musictrack" => songs.track = track,
        "musicpos" => return time(&mut songs.position),
        "musicinter" => return Some(store_text(&mut songs.results, word, 6)),
        "musicinterfadeout" => return time(&mut songs.results_fade_out),
        "musicpostboss" => return Some(store_text(&mut songs.after_boss, word, 6)),
        "musicpostbosstrack" => songs.after_boss_track = track,
        "musicpostbosspos" => return time(&mut songs.after_boss_position),
        "musicpostbossfadein" => return time(&mut songs.after_boss_fade_in),
        "forceresetmusic" if word == "OFF" || word.starts_with(['F', 'N']) => {
            songs.restarts = Some(false)
        }
        "forceresetmusic" => {
            songs.restarts = (word == "ON" || word.starts_with(['T', 'Y'])).then_some(true)
        }
        _ => return None,
    }
    Some(Ok(()))
}

fn set_name(header: &mut LevelHeader, key: &str, word: &str) -> Option<Outcome> {
    let [zigzag, zigzag_text, act_diamond] = &mut header.title_card;
    Some(match key {
        "selectheading" => store_text(&mut header.select_heading, word, 21),
        "keywords" => store_text(&mut header.keywords, word, 32),
        "forcecharacter" => store_text(&mut header.forced_skin, &word.to_ascii_lowercase(), 16),
        "scriptname" => store_text(header.console_script.insert(String::new()), word, 32),
        "runsoc" => store_text(header.soc.insert(String::new()), word, 32),
        "interscreen" => store_text(header.results_picture.insert(String::new()), word, 8),
        "titlecardzigzag" => store_text(zigzag, word, 8),
        "titlecardzigzagtext" => store_text(zigzag_text, word, 8),
        "titlecardactdiamond" => store_text(act_diamond, word, 8),
        _ => return None,
    })
}

/// The numbers that are left as they were if the new one is out of range.
fn set_ranged(header: &mut LevelHeader, key: &str, word: &str) -> Option<Outcome> {
    const BONUS_TYPES: [&str; 6] = ["NONE", "NORMAL", "BOSS", "ERZ3", "NIGHTS", "NIGHTSLINK"];

    let within = |number: i32, least: i32, most: i32| match (least..=most).contains(&number) {
        true => Ok(number),
        false => Err(format!("{key} is from {least} to {most}, not {number}")),
    };
    let number = leading_number(word);
    Some(match key {
        "act" => within(number, 0, 99).map(|act| header.act = act as u8),
        "unlockable" => within(number, 0, MAX_UNLOCKABLES).map(|it| header.unlockable = it as u8),
        "bonustype" => {
            let named = BONUS_TYPES.iter().position(|&name| name == word);
            let number = named.map_or(number, |place| place as i32 - 1);
            within(number, -1, 4).map(|kind| header.bonus_type = kind as i8)
        }
        _ => return None,
    })
}

fn set_number(header: &mut LevelHeader, key: &str, word: &str) -> Option<()> {
    let number = leading_number(word);
    match key {
        "nextlevel" => header.next_map = Some(destination(word)),
        "marathonnext" => header.marathon_next = destination(word),
        "skynum" => header.sky_number = number as u16,
        "skyboxscale" => header.skybox_scale = [number as i16; 3],
        "skyboxscalex" => header.skybox_scale[0] = number as i16,
        "skyboxscaley" => header.skybox_scale[1] = number as i16,
        "skyboxscalez" => header.skybox_scale[2] = number as i16,
        "palette" => header.palette = (number as u16).checked_sub(1).filter(|&it| it < 10_000),
        "gravity" => header.gravity = Fixed::from_f64((leading_decimal(word) as f32).into()),
        "precutscenenum" => header.cutscene_before = number as u8,
        "cutscenenum" => header.cutscene_after = number as u8,
        "countdown" => header.time_limit = number as i16,
        "numlaps" => header.laps = number as u8,
        "levelselect" => header.level_selects = number as u8,
        "maxbonuslives" => header.most_bonus_lives = number as i8,
        "levelflags" => header.flags = LevelFlags::from_bits_retain(number as u16),
        "menuflags" => header.menu_flags = MenuFlags::from_bits_retain(number as u8),
        "startrings" => header.starting_rings = number as u16,
        "specialstagetime" => header.stage_seconds = number,
        "specialstagespheres" => header.stage_spheres = number,
        _ => return None,
    }
    Some(())
}

/// A map, or from 1100 one of the screens that end a game.
fn destination(word: &str) -> u16 {
    let screens = ["TITLE", "EVALUATION", "CREDITS", "ENDING"];
    let screen = screens.iter().position(|&name| name == word).map(|place| 1100 + place as i32);
    let is_code = word.len() == 2 && word.starts_with(|first: char| first.is_ascii_uppercase());
    screen.unwrap_or_else(|| if is_code { map_code(word) } else { leading_number(word) }) as u16
}

fn set_list(header: &mut LevelHeader, key: &str, word: &str) -> Option<()> {
    let mut numbers = word.split(',').map(leading_number);
    if matches!(key, "flickylist" | "animallist") {
        header.animals = Some(word.to_owned());
    } else if key.starts_with("nightstime") {
        header.mare_seconds = std::array::from_fn(|_| numbers.next().unwrap_or(0));
    } else {
        let mare = usize::from(leading_number(key.strip_prefix("grades")?) as u8);
        let index = mare.checked_sub(1).filter(|&index| index < MAX_MARES)?;
        header.grades.resize(header.grades.len().max(mare), [0; 6]);
        header.grades[index] = std::array::from_fn(|_| numbers.next().unwrap_or(-1) as u32);
    }
    Some(())
}

fn set_switch(header: &mut LevelHeader, key: &str, is_on: bool) -> Option<()> {
    let (flags, menu) = (&mut header.flags, &mut header.menu_flags);
    match key {
        "scriptisfile" => flags.set(LevelFlags::SCRIPT_IS_FILE, is_on),
        "speedmusic" => flags.set(LevelFlags::SPEED_MUSIC, is_on),
        "nossmusic" => flags.set(LevelFlags::NO_SS_MUSIC, is_on),
        "noreload" => flags.set(LevelFlags::NO_RELOAD, is_on),
        "nozone" => flags.set(LevelFlags::NO_ZONE, is_on),
        "savegame" => flags.set(LevelFlags::SAVE_GAME, is_on),
        "mixnightscountdown" => flags.set(LevelFlags::MIX_NIGHTS_COUNTDOWN, is_on),
        "warningtitle" => flags.set(LevelFlags::WARNING_TITLE, is_on),
        "notitlecard" => flags.set(LevelFlags::NO_TITLE_CARD, is_on),
        "hidden" => menu.set(MenuFlags::HIDDEN, is_on),
        "hideinstats" => menu.set(MenuFlags::HIDDEN_IN_STATISTICS, is_on),
        "recordattack" | "timeattack" => menu.set(MenuFlags::RECORD_ATTACK, is_on),
        "nightsattack" if is_on => menu.insert(MenuFlags::NIGHTS_ATTACK),
        // In SRB2 this turns off every menu flag but its own.
        "nightsattack" => *menu &= MenuFlags::NIGHTS_ATTACK,
        "novisitneeded" => menu.set(MenuFlags::NO_VISIT_NEEDED, is_on),
        "wideicon" => menu.set(MenuFlags::WIDE_ICON, is_on),
        _ => return None,
    }
    Some(())
}
