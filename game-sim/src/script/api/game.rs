//! Maps, their headers, game types and clocks.

use engine_core::archive::MapName;
use engine_core::level::{LevelHeader, LevelType};
use engine_core::tick::TICS_PER_SECOND;

use super::prelude::*;
use crate::game::ALL_EMERALDS;
use crate::player::PlayerFlags;
use crate::script::convert::map_number;

parts! {
    /// A map's header, by the map's number.
    Header(u16) => HEADER;
}

impl Header {
    /// The map that is being played has a header even if no file gives it one.
    pub(super) fn find(cx: &Context, number: i32) -> Option<Self> {
        let number = number.try_into().ok()?;
        let is_current = cx.runtime.has_level() && map_number(&cx.level().name) == number;
        (is_current || cx.runtime.loading.borrow().headers.contains_key(&number))
            .then_some(Self(number))
    }
}

fn header<T>(cx: &Context, number: u16, read: impl FnOnce(&LevelHeader) -> T) -> T {
    read(cx.runtime.loading.borrow().headers.get(&number).unwrap_or(&LevelHeader::default()))
}

fn setting(cx: &Context, number: u16, key: &str) -> Option<String> {
    header(cx, number, |header| header.setting(key).map(str::to_owned))
}

fn number_setting(cx: &Context, number: u16, key: &str) -> i32 {
    setting(cx, number, key).and_then(|text| text.trim().parse().ok()).unwrap_or(0)
}

/// The keys that switch on `LF_` flags, with their bits.
const LEVEL_FLAGS: [(&str, i32); 9] = [
    ("scriptisfile", 1),
    ("speedmusic", 1 << 1),
    ("nossmusic", 1 << 2),
    ("noreload", 1 << 3),
    ("nozone", 1 << 4),
    ("savegame", 1 << 5),
    ("mixnightscountdown", 1 << 6),
    ("warningtitle", 1 << 7),
    ("notitlecard", 7 << 8),
];

const BONUS_TYPES: [(&str, i32); 6] =
    [("none", -1), ("normal", 0), ("boss", 1), ("erz3", 2), ("nights", 3), ("nightslink", 4)];

pub(super) static HEADER: Class = Class {
    name: "mapheader_t",
    fields: fields! { |cx, map: u16, key|
        "lvlttl" => header(cx, map, |header| header.title.clone());
        "subttl" => setting(cx, map, "subtitle").unwrap_or_default();
        "actnum" => header(cx, map, |header| header.act);
        "typeoflevel" => header(cx, map, |header| header.kind.bits());
        "nextlevel" => header(cx, map, |header| header.next_map.unwrap_or(map + 1));
        "skynum" => header(cx, map, |header| header.sky_number);
        "weather" => header(cx, map, |header| header.weather.number());
        "gravity" => header(cx, map, |header| header.gravity);
        "palette" => header(cx, map, |header| header.palette.unwrap_or(u16::MAX));
        "musname" => header(cx, map, |header| header.music(&map_name(map)));
        "keywords" => setting(cx, map, "keywords").unwrap_or_default();
        "forcecharacter" => setting(cx, map, "forcecharacter").unwrap_or_default();
        "startrings" => number_setting(cx, map, "startrings");
        "ssspheres" => number_setting(cx, map, "specialstagespheres");
        "muspostbossname" => setting(cx, map, "musicpostboss").unwrap_or_default();
        "muspostbosspos" => number_setting(cx, map, "musicpostbosspos");
        "muspostbossfadein" => number_setting(cx, map, "musicpostbossfadein");
        "countdown" => number_setting(cx, map, "countdown");
        "levelflags" => {
            let is_on = |text: String| text.starts_with(['1', 't', 'T', 'y', 'Y']);
            let set = LEVEL_FLAGS.iter().filter(|(key, _)| setting(cx, map, key).is_some_and(is_on));
            set.map(|(_, bits)| bits).sum::<i32>()
        };
        "bonustype" => {
            let text = setting(cx, map, "bonustype").unwrap_or_default();
            let named = BONUS_TYPES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text));
            named.map_or(text.parse().unwrap_or(0), |&(_, number)| number)
        };
        "[]" => setting(cx, map, &format!("lua.{}", cx.read::<String>(key)?));
    },
    ..Class::LASTING
};

fn map_name(number: u16) -> String {
    MapName::from_number(number).map_or_else(|| "MAP??".to_owned(), |name| name.to_string())
}

fn current(cx: &Context, map: Option<u16>) -> u16 {
    map.unwrap_or_else(|| map_number(&cx.level().name))
}

const SECOND: i32 = TICS_PER_SECOND as i32;

pub(super) const QUERIES: &[Binding] = functions! { |cx| Always;
    G_BuildMapName(map: Option<u16>) => map_name(current(cx, map));
    G_BuildMapTitle(map: Option<u16>) => header(cx, current(cx, map), |header| {
        let zone = if header.setting("nozone").is_some() { "" } else { " Zone" };
        let act = if header.act > 0 { format!(" {}", header.act) } else { String::new() };
        (!header.title.is_empty()).then(|| format!("{}{zone}{act}", header.title))
    });
    M_MapNumber(name: String) => name.parse().map_or(0, MapName::number);
    G_IsSpecialStage(map: Option<u16>) => {
        let map = current(cx, map);
        matches!(map, 50..=56 | 60..=66) && header(cx, map, |h| h.kind.contains(LevelType::NIGHTS))
    };
    All7Emeralds(emeralds: u8) => emeralds & ALL_EMERALDS == ALL_EMERALDS;
    G_EnoughPlayersFinished() => cx.players().iter().all(|player| player.is(PlayerFlags::FINISHED));

    G_TicsToHours(tics: i32) => tics / (3600 * SECOND);
    G_TicsToMinutes(tics: i32, full: bool) => tics / (60 * SECOND) % if full { i32::MAX } else { 60 };
    G_TicsToSeconds(tics: i32) => tics / SECOND % 60;
    G_TicsToCentiseconds(tics: i32) => tics % SECOND * 100 / SECOND;
    G_TicsToMilliseconds(tics: i32) => tics % SECOND * 1000 / SECOND;
    getTimeMicros() => (cx.runtime.tics.get() * 1_000_000 / u64::from(TICS_PER_SECOND)) as u32;

    // The one game type is single player.
    G_GametypeUsesLives() => true;
    G_CoopGametype() => true;
    G_PlatformGametype() => true;
    G_GametypeUsesCoopLives() => true;
    G_GametypeUsesCoopStarposts() => true;
    G_GametypeHasTeams() => false;
    G_GametypeHasSpectators() => false;
    G_RingSlingerGametype() => false;
    G_CompetitionGametype() => false;
    G_TagGametype() => false;
    IsPlayerAdmin(_player: PlayerId) => false;
};

pub(super) const CHANGES: &[Binding] = functions! { |cx| Changes;
    G_SetCustomExitVars(map: Option<u16>) => cx.next_map = map.filter(|&map| map != 0);
    G_ExitLevel(map: Option<u16>) => {
        cx.next_map = map.filter(|&map| map != 0).or(cx.next_map);
        cx.finished = true;
    };
};
