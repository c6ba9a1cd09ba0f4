//! The globals that are not stored in `_G`: variables, actions and constants.

use engine_core::level::{LevelType, ThingId};

use super::actions;
use super::input::Mouse;
use super::player::CameraOf;
use super::players::LOCAL;
use super::prelude::*;
use crate::game::SINGLE_PLAYER_RULES;
use crate::script::convert::map_number;
use crate::script::handles::{Member, member};
use crate::state::GamePhase;

pub(crate) static GLOBALS: Class = Class { fields: VARIABLES, ..Class::LASTING };

const VARIABLES: &[Field] = fields! { |game, _unused: u8|
    "leveltime" => game.world.time;
    "gamemap" => map_number(&game.world.level.name);
    "maptol" => game.world.level.header.kind.bits();
    "gamestate" => game_state(game);
    "gametyperules" => SINGLE_PLAYER_RULES;
    "udmf" => !game.world.level.binary;
    "mariomode" => game.world.level.header.kind.contains(LevelType::MARIO);
    "twodlevel" => game.world.level.header.kind.contains(LevelType::TWO_D);
    "consoleplayer server" => local_player(game);
    "displayplayer" => local_player(game).map(|_| crate::script::display_player(game)),
        |player: PlayerId| game.scripts.display_player = player;
    "secondarydisplayplayer" => None::<PlayerId>;
    "camera2" => None::<CameraOf>;
    "stagefailed" => game.specials.stage_failed, |on: Boolean| game.specials.stage_failed = on.0;
    "camera" => (!game.players.is_empty()).then_some(CameraOf(LOCAL));
    "mouse" => Mouse(0);
    "mouse2" => Mouse(1);
    "stoppedclock" => game.specials.is_clock_stopped,
        |on: Boolean| game.specials.is_clock_stopped = on.0;
    "sstimer" => game.census.stage_tics;
    "curWeather" => game.weather.number();
    "globalweather" => game.specials.shared_weather.number();
    "levelskynum" => game.specials.skies[0].unwrap_or(game.world.level.header.sky_number.into());
    "globallevelskynum" => game.specials.skies[1].unwrap_or(game.world.level.header.sky_number.into());
    "timelimit" => game.scripts.console.value("timelimit");
    "pointlimit" => game.scripts.console.value("pointlimit");
    "redscore" = game.scripts.teams.scores[0];
    "bluescore" = game.scripts.teams.scores[1];
    "redflag" => game.scripts.teams.flags[0];
    "blueflag" => game.scripts.teams.flags[1];
    // Only a game of capture the flag spawns the flags.
    "rflagpoint bflagpoint" => None::<ThingId>;
    "devparm metalrecording tutorialmode" => false;
    "gravity" = game.world.gravity;
    "emeralds" = game.emeralds;
    "token" => game.players().first().map_or(0, |player| player.tokens),
        |count: u32| game.players.iter_mut().for_each(|player| player.tokens = count);
    "mapmusname" => game.music_stack.level.name.clone(),
        |name: String| super::music::name_level_music(game, name)?;
    "modeattacking" => game.is_record_attack();
    "mapmusflags" = game.music_stack.level.flags;
    "mapmusposition" => game.music_stack.level.position;
    "VERSIONSTRING" => "v2.2.15";
    "isserver" => true;
    "netgame multiplayer splitscreen ultimatemode paused menuactive chatactive" => false;
    "isdedicatedserver circuitmap" => false;
    "gametype marathonmode" => 0;

    "modifiedgame" => game.config().game_data.is_none();
    "usedCheats" => game.has_cheated();
    "gamecomplete" => game.campaign.is_complete;
    "titlemapinaction" => game.is_title_map();
    "titlemap" => game.config().title_map;
    "bootmap" => game.config().boot_map;
    "tutorialmap" => game.config().tutorial_map;
    "spstage_start" => game.config().start_map.unwrap_or(1);
    "spmarathon_start" => game.config().marathon_map;
    "sstage_start" => *game.config().special_stages.start();
    "sstage_end" => *game.config().special_stages.end();
    "smpstage_start" => *game.config().shared_special_stages.start();
    "smpstage_end" => *game.config().shared_special_stages.end();
    "invulntics" => game.config().timers.invincibility;
    "sneakertics" => game.config().timers.speed_shoes;
    "flashingtics" => game.config().timers.flashing;
    "tailsflytics" => game.config().timers.flight;
    "underwatertics" => game.config().timers.air;
    "spacetimetics" => game.config().timers.space_air;
    "extralifetics" => game.config().timers.extra_life;
    "nightslinktics" => game.config().timers.link;
    "gameovertics" => game.config().timers.game_over;
    "ammoremovaltics" => game.config().timers.ammo_removal;
    "maxXtraLife" => game.config().most_ring_lives;
    "use1upSound" => u8::from(game.config().has_life_sound);
    "useContinues" => u8::from(game.config().uses_continues);
    "shareEmblems" => u8::from(game.config().shares_emblems);
    "skincolor_redteam" => game.config().team_colours[0], |new: _| game.config_mut().team_colours[0] = new;
    "skincolor_blueteam" => game.config().team_colours[1], |new: _| game.config_mut().team_colours[1] = new;
    "skincolor_redring" => game.config().team_ring_colours[0],
        |new: _| game.config_mut().team_ring_colours[0] = new;
    "skincolor_bluering" => game.config().team_ring_colours[1],
        |new: _| game.config_mut().team_ring_colours[1] = new;
};

/// The number of one of SRB2's `GS_` constants.
fn game_state(game: &Game) -> i32 {
    const NULL: i32 = 0;
    const LEVEL: i32 = 1;
    const INTERMISSION: i32 = 2;
    const TITLE_SCREEN: i32 = 4;
    const WAITING_PLAYERS: i32 = 13;
    match game.campaign.phase {
        _ if game.is_title_map() => TITLE_SCREEN,
        GamePhase::Results => INTERMISSION,
        _ if game.scripts.has_level() => LEVEL,
        _ if game.scripts.has_players => WAITING_PLAYERS,
        _ => NULL,
    }
}

fn local_player(game: &Game) -> Option<PlayerId> {
    (game.scripts.has_players && game.players().first().is_some_and(|player| player.is_in_game))
        .then_some(LOCAL)
}

/// The value of a global that is not in `_G`.
#[inline]
pub(in crate::script) fn read_global(
    game: &mut Game,
    globals: Handle,
    name: Value,
) -> Result<Value> {
    match member(game, globals, name) {
        Member::Field(variable) => (variable.get)(game, Key::default(), Value::NIL),
        _ if name.as_string().is_some() => action_or_constant(game, name),
        _ => Ok(Value::NIL),
    }
}

fn action_or_constant(game: &mut Game, key: Value) -> Result<Value> {
    let name: String = read(game, key)?;
    if let Some(action) = actions::find(game, &name) {
        return Ok(action.into_script(game));
    }
    let Some(value) = constant(game, &name)? else { return Ok(Value::NIL) };
    // As in SRB2, `rawget` finds it from now on, which is how mods tell that a free slot is taken.
    let lua = &mut game.scripts.lua;
    lua.heap.set(lua.globals, key, value.into());
    Ok(value.into())
}

/// A misspelt type, state or colour is an error, and not nil.
pub(super) fn constant(game: &Game, name: &str) -> Result<Option<i32>> {
    let must_exist = ["MT_", "S_", "SKINCOLOR_"].iter().any(|prefix| name.starts_with(prefix));
    match game.definitions.constant(name) {
        None if must_exist => fail(format!("'{name}' does not exist: has freeslot made it?")),
        found => Ok(found),
    }
}

pub(in crate::script) fn write_global(
    game: &mut Game,
    globals: Handle,
    key: Value,
    value: Value,
) -> Result<()> {
    let name: String = read(game, key)?;
    let action = name.strip_prefix("A_").filter(|name| !name.is_empty() && value.is_function());
    match (member(game, globals, key), action) {
        (Member::Field(Field { set: Some(set), .. }), _) => {
            require(game, Access::Defines)?;
            set(game, Key::default(), Value::NIL, value)
        }
        (Member::Field(_), _) => fail(format!("'{name}' cannot be set")),
        (_, Some(action)) => {
            require(game, Access::Defines).map(|()| _ = actions::define(game, action, value))
        }
        _ => {
            fail(format!("there is no global '{name}': declare it 'local', or use rawset(_G, ...)"))
        }
    }
}
