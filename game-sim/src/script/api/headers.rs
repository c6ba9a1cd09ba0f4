//! `mapheaderinfo`, and the headers in it.

use std::sync::LazyLock;

use engine_core::level::LevelHeader;
use engine_core::load::soc::{encode, leading_number};

use super::maps::map_name;
use super::prelude::*;

const MAX_MAPS: i32 = 1035;

/// What a header has in place of a name that it does not give.
const NO_NAME: &str = "#";

parts! {
    /// A map's header, by the map's number.
    Header(u16) => Header;
}

/// A map without a header has the defaults.
pub(super) fn header(game: &Game, map: u16) -> &LevelHeader {
    static DEFAULT: LazyLock<LevelHeader> = LazyLock::new(LevelHeader::default);
    game.pack().headers.get(&map).unwrap_or(&DEFAULT)
}

pub(super) fn text(text: &str) -> Bytes {
    Bytes(encode(text))
}

fn name(name: &Option<String>) -> Bytes {
    text(name.as_deref().unwrap_or(NO_NAME))
}

pub(super) static HEADERS: Class = Class {
    name: "mapheaderinfo",
    fields: fields! { |game, _unused: u8, index|
        "#" => MAX_MAPS;
        "[]" => {
            let number = read::<i32>(game, index).ok().and_then(|number| number.try_into().ok());
            number.filter(|map| game.pack().headers.contains_key(map)).map(Header)
        };
    },
    is_global: true,
    ..Class::LASTING
};

pub(super) static HEADER: Class = Class {
    name: "mapheader_t",
    fields: fields! { |game, map: u16, key|
        "lvlttl" => text(&header(game, map).title);
        "subttl" => text(&header(game, map).subtitle);
        "actnum" => header(game, map).act;
        "typeoflevel" => header(game, map).kind.bits();
        "nextlevel" => header(game, map).next_map.unwrap_or(map + 1) as i16;
        "marathonnext" => header(game, map).marathon_next as i16;
        "keywords" => text(&header(game, map).keywords);
        "musname" => text(&header(game, map).music(&map_name(map.into())));
        "mustrack" => header(game, map).songs.track;
        "muspos" => header(game, map).songs.position;
        "musinterfadeout" => header(game, map).songs.results_fade_out;
        "musintername" => text(&header(game, map).songs.results);
        "muspostbossname" => text(&header(game, map).songs.after_boss);
        "muspostbosstrack" => header(game, map).songs.after_boss_track;
        "muspostbosspos" => header(game, map).songs.after_boss_position;
        "muspostbossfadein" => header(game, map).songs.after_boss_fade_in;
        "musforcereset" => header(game, map).songs.restarts.map_or(-1, i32::from);
        "forcecharacter" => text(&header(game, map).forced_skin);
        "weather" => header(game, map).weather_number;
        "skynum" => header(game, map).sky_number as i16;
        "skybox_scalex" => header(game, map).skybox_scale[0];
        "skybox_scaley" => header(game, map).skybox_scale[1];
        "skybox_scalez" => header(game, map).skybox_scale[2];
        "interscreen" => name(&header(game, map).results_picture);
        "runsoc" => name(&header(game, map).soc);
        "scriptname" => name(&header(game, map).console_script);
        "precutscenenum" => header(game, map).cutscene_before;
        "cutscenenum" => header(game, map).cutscene_after;
        "countdown" => header(game, map).time_limit;
        "palette" => header(game, map).setting("palette").map_or(-1, leading_number) as u16;
        "numlaps" => header(game, map).laps;
        "unlockrequired" => i32::from(header(game, map).unlockable) - 1;
        "levelselect" => header(game, map).level_selects;
        "bonustype" => header(game, map).bonus_type;
        "ltzzpatch" => text(&header(game, map).title_card[0]);
        "ltzztext" => text(&header(game, map).title_card[1]);
        "ltactdiamond" => text(&header(game, map).title_card[2]);
        "maxbonuslives" => header(game, map).most_bonus_lives;
        "levelflags" => header(game, map).flags.bits();
        "menuflags" => header(game, map).menu_flags.bits();
        "selectheading" => text(&header(game, map).select_heading);
        "startrings" => header(game, map).starting_rings;
        "sstimer" => header(game, map).stage_seconds;
        "ssspheres" => header(game, map).stage_spheres;
        "gravity" => header(game, map).gravity;
        "[]" => {
            let (key, options) = (read::<String>(game, key)?, &header(game, map).script_options);
            options.iter().find(|option| option.0 == key).map(|option| text(&option.1))
        };
    },
    ..Class::LASTING
};
