//! Maps, their headers, game types and clocks.

use engine_core::archive::MapName;
use engine_core::level::{LevelFlags, LevelHeader, LevelType};
use engine_core::tick::TICS_PER_SECOND;

use super::prelude::*;
use crate::game::ALL_EMERALDS;
use crate::script::convert::map_number;
use crate::state::PlayerFlags;

parts! {
    /// A map's header, by the map's number.
    Header(u16) => Header;
}

impl Header {
    /// The map that is being played has a header even if no file gives it one.
    pub(super) fn find(game: &Game, number: i32) -> Option<Self> {
        let number = number.try_into().ok()?;
        let is_current = game.scripts.has_level() && map_number(&game.world.level.name) == number;
        (is_current || game.content.headers.contains_key(&number)).then_some(Self(number))
    }
}

fn header<T>(game: &Game, number: u16, part: impl FnOnce(&LevelHeader) -> T) -> T {
    part(game.content.headers.get(&number).unwrap_or(&LevelHeader::default()))
}

fn setting(game: &Game, number: u16, key: &str) -> Option<String> {
    header(game, number, |header| header.setting(key).map(str::to_owned))
}

fn number_setting(game: &Game, number: u16, key: &str) -> i32 {
    setting(game, number, key).and_then(|text| text.trim().parse().ok()).unwrap_or(0)
}

const BONUS_TYPES: [(&str, i32); 6] =
    [("none", -1), ("normal", 0), ("boss", 1), ("erz3", 2), ("nights", 3), ("nightslink", 4)];

pub(super) static HEADER: Class = Class {
    name: "mapheader_t",
    fields: fields! { |game, map: u16, key|
        "lvlttl" => header(game, map, |header| header.title.clone());
        "subttl" => setting(game, map, "subtitle").unwrap_or_default();
        "actnum" => header(game, map, |header| header.act);
        "typeoflevel" => header(game, map, |header| header.kind.bits());
        "nextlevel" => header(game, map, |header| header.next_map.unwrap_or(map + 1));
        "skynum" => header(game, map, |header| header.sky_number);
        "weather" => header(game, map, |header| header.weather.number());
        "gravity" => header(game, map, |header| header.gravity);
        "palette" => header(game, map, |header| header.palette.unwrap_or(u16::MAX));
        "musname" => header(game, map, |header| header.music(&map_name(map)));
        "keywords" => setting(game, map, "keywords").unwrap_or_default();
        "forcecharacter" => setting(game, map, "forcecharacter").unwrap_or_default();
        "startrings" => number_setting(game, map, "startrings");
        "ssspheres" => number_setting(game, map, "specialstagespheres");
        "muspostbossname" => setting(game, map, "musicpostboss").unwrap_or_default();
        "muspostbosspos" => number_setting(game, map, "musicpostbosspos");
        "muspostbossfadein" => number_setting(game, map, "musicpostbossfadein");
        "countdown" => number_setting(game, map, "countdown");
        "levelflags" => header(game, map, |header| header.flags.bits());
        "bonustype" => {
            let text = setting(game, map, "bonustype").unwrap_or_default();
            let named = BONUS_TYPES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text));
            named.map_or(text.parse().unwrap_or(0), |&(_, number)| number)
        };
        "[]" => setting(game, map, &format!("lua.{}", read::<String>(game, key)?));
    },
    ..Class::LASTING
};

fn map_name(number: u16) -> String {
    MapName::from_number(number).map_or_else(|| "MAP??".to_owned(), |name| name.to_string())
}

fn current(game: &Game, map: Option<u16>) -> u16 {
    map.unwrap_or_else(|| map_number(&game.world.level.name))
}

const SECOND: i32 = TICS_PER_SECOND as i32;

pub(super) const QUERIES: &[Binding] = functions! { |game| Always;
    G_BuildMapName(map: Option<u16>) => map_name(current(game, map));
    G_BuildMapTitle(map: Option<u16>) => header(game, current(game, map), |header| {
        let zone = if header.flags.contains(LevelFlags::NO_ZONE) { "" } else { " Zone" };
        let act = if header.act > 0 { format!(" {}", header.act) } else { String::new() };
        (!header.title.is_empty()).then(|| format!("{}{zone}{act}", header.title))
    });
    M_MapNumber(name: String) => name.parse().map_or(0, MapName::number);
    G_IsSpecialStage(map: Option<u16>) => {
        let map = current(game, map);
        matches!(map, 50..=56 | 60..=66) && header(game, map, |h| h.kind.contains(LevelType::NIGHTS))
    };
    All7Emeralds(emeralds: u8) => emeralds & ALL_EMERALDS == ALL_EMERALDS;
    G_EnoughPlayersFinished() => game.players_in_game().all(|player| player.is(PlayerFlags::FINISHED));

    G_TicsToHours(tics: i32) => tics / (3600 * SECOND);
    G_TicsToMinutes(tics: i32, full: bool) => tics / (60 * SECOND) % if full { i32::MAX } else { 60 };
    G_TicsToSeconds(tics: i32) => tics / SECOND % 60;
    G_TicsToCentiseconds(tics: i32) => tics % SECOND * 100 / SECOND;
    G_TicsToMilliseconds(tics: i32) => tics % SECOND * 1000 / SECOND;
    getTimeMicros() => (game.campaign.tics * 1_000_000 / u64::from(TICS_PER_SECOND)) as u32;

    // The one game type is single player.
    G_GametypeUsesLives() => game.uses_lives();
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

pub(super) const CHANGES: &[Binding] = functions! { |game| Changes;
    G_SetCustomExitVars(map: Option<u16>, skipstats: Option<i32>) => set_exit(game, map, skipstats);
    G_ExitLevel(map: Option<u16>, skipstats: Option<i32>) => {
        if map.is_some() || skipstats.is_some() {
            set_exit(game, map, skipstats);
        }
        game.campaign.has_exited = true;
    };
};

fn set_exit(game: &mut Game, map: Option<u16>, skips_results: Option<i32>) {
    game.campaign.next_map = map.filter(|&map| map != 0);
    game.campaign.skips_results = skips_results.is_some_and(|skips| skips != 0);
}
