//! The globals that are not stored in `_G`: variables, actions and constants.

use engine_core::level::LevelType;
use engine_core::tick::TICS_PER_SECOND;

use super::actions;
use super::player::CameraOf;
use super::players::LOCAL;
use super::prelude::*;
use crate::actions::POWER_TICS;
use crate::game::SINGLE_PLAYER_RULES;
use crate::script::convert::map_number;

pub(in crate::script) const VARIABLES: &[Field] = fields! { |cx, _unused: u8|
    "leveltime" => cx.world.time;
    "gamemap" => map_number(&cx.world.level.name);
    "maptol" => cx.world.level.header.kind.bits();
    "gamestate" => if cx.runtime.is_between_levels.get() { 2 } else { i32::from(cx.runtime.has_level()) };
    "gametyperules" => SINGLE_PLAYER_RULES;
    "udmf" => !cx.world.level.binary;
    "mariomode" => cx.world.level.header.kind.contains(LevelType::MARIO);
    "twodlevel" => cx.world.level.header.kind.contains(LevelType::TWO_D);
    "consoleplayer server" => local_player(cx);
    "displayplayer" => local_player(cx), |player: PlayerId| if player != LOCAL {
        return fail("showing another player's view is not supported");
    };
    "secondarydisplayplayer camera2" => None::<PlayerId>;
    "stagefailed" = cx.specials.stage_failed;
    "camera" => local_player(cx).map(CameraOf);
    "gravity" = cx.world.gravity;
    "emeralds" = cx.emeralds;
    "token" => cx.players().first().map_or(0, |player| player.tokens),
        |count: u32| cx.players.iter_mut().for_each(|player| player.tokens = count);
    "mapmusname" => cx.music.name.as_str(), |name: String| cx.music.name = name;
    "VERSIONSTRING" => "v2.2.15";
    "isserver modifiedgame" => true;
    "netgame multiplayer splitscreen modeattacking ultimatemode paused menuactive chatactive" => false;
    "isdedicatedserver circuitmap titlemapinaction usedCheats" => false;
    "gametype timelimit pointlimit marathonmode titlemap mapmusflags" => 0;
    "sneakertics invulntics" => POWER_TICS;
    "ammoremovaltics" => 2 * TICS_PER_SECOND;
    "sstage_start" => 50;
    "sstage_end" => 56;
    "smpstage_start" => 60;
    "smpstage_end" => 66;
};

fn local_player(cx: &Context) -> Option<PlayerId> {
    (cx.runtime.has_level() && !cx.players().is_empty()).then_some(LOCAL)
}

/// The variables' places in [`VARIABLES`], by name.
pub(in crate::script) fn variable_numbers() -> impl Iterator<Item = (&'static str, usize)> {
    Field::numbers(VARIABLES)
}

/// The value of a variable, given its number, or of any other name. Then, whether it is constant.
pub(in crate::script) fn read(cx: &mut Context, name: Value) -> Result<(Value, bool)> {
    if let Value::Integer(number) = name {
        return Ok(((VARIABLES[number as usize].get)(cx, Key::Index(0), &Value::Nil)?, false));
    }
    let name: String = cx.read(&name)?;
    match actions::find(cx, &name) {
        Some(action) => Ok((action.into_script(cx)?, false)),
        None => Ok((constant(cx, &name)?.into_script(cx)?, true)),
    }
}

/// A misspelt type, state or colour is an error, and not nil.
pub(super) fn constant(cx: &Context, name: &str) -> Result<Option<i32>> {
    let must_exist = ["MT_", "S_", "SKINCOLOR_"].iter().any(|prefix| name.starts_with(prefix));
    match cx.definitions.constant(name) {
        None if must_exist => fail(format!("'{name}' does not exist: has freeslot made it?")),
        found => Ok(found),
    }
}

pub(in crate::script) fn write(cx: &mut Context, (name, value): (Value, Value)) -> Result<()> {
    let name: String = cx.read(&name)?;
    let variable = variable_numbers().find(|&(known, _)| known == name);
    let action = name.strip_prefix("A_").filter(|name| !name.is_empty());
    match (variable.map(|(_, number)| VARIABLES[number].set), action, &value) {
        (Some(Some(set)), ..) => {
            cx.require(Access::Defines)?;
            set(cx, Key::Index(0), &Value::Nil, &value)
        }
        (Some(None), ..) => fail(format!("'{name}' cannot be set")),
        (_, Some(action), Value::Function(function)) => {
            actions::define(cx, action, function).map(drop)
        }
        _ => {
            fail(format!("there is no global '{name}': declare it 'local', or use rawset(_G, ...)"))
        }
    }
}
