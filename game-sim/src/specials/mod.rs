//! A level's moving parts: everything that its line specials set going.
//!
//! Each special is read once into a `Special`. Some run as the level starts, and the others
//! when an executor reaches them. One that takes time leaves a `Thinker` to do the work.

mod binary_things;
mod blocks;
mod colormaps;
mod executors;
mod level;
mod lights;
mod markers;
mod objects;
mod planes;
mod polyobjects;
mod prompt;
mod race;
mod special;
mod storm;
mod support;
mod surfaces;
mod teleports;
mod thinkers;
mod wall_speeds;
mod waypoints;

use std::rc::Rc;

use engine_core::level::{Damage, Level, LineFlags, LineId, SectorFlags};
use engine_core::tick::ThinkerList;

use self::blocks::start_block;
use self::executors::{arm_trigger, fire_load_triggers};
use self::special::{Parsed, Source};
use self::thinkers::run_thinker_list;
use crate::Game;
use crate::state::Trigger;
use crate::state::thinkers::executors::Cause;

pub(crate) use self::binary_things::complete_binary_things;
pub(crate) use self::blocks::crumbling::{Crumble, crumble, crumble_under};
pub(crate) use self::blocks::floating::bob_under;
pub(crate) use self::blocks::mario::bump_block;
pub(crate) use self::blocks::shatter::{shatter, shatter_part};
pub(crate) use self::executors::by_objects::trigger_by_object;
pub(crate) use self::executors::nights::{FlightEvent, run_flight_triggers};
pub(crate) use self::executors::run_executor;
pub(crate) use self::level::messages::{run_console_script, run_level_script};
pub(crate) use self::level::sky::{follow_skybox_objects, set_sky, set_skybox_object, set_weather};
pub(crate) use self::lights::{fade_tagged_lights, flash_light};
pub(crate) use self::planes::fixtures::{
    collapse_bridge, open_capsule, raise_capsule, raise_ceiling_to_highest,
};
pub(crate) use self::planes::step::{block_speed, plane_speed};
pub(crate) use self::planes::{ceilings_around, floors_around};
pub(crate) use self::polyobjects::contact::{slide_polyobject, spin_polyobject};
pub(crate) use self::polyobjects::polyobject_is_moving;
pub(crate) use self::prompt::{page, read_prompt, show_prompt};
pub(crate) use self::race::run_race;
pub(crate) use self::storm::run_weather;
pub(crate) use self::support::{acts_on, unsupported_specials};
pub(crate) use self::wall_speeds::side_scrolls;
pub(crate) use self::waypoints::*;

const FAMILIES: [fn(&Source) -> Parsed; 10] = [
    planes::parse,
    blocks::parse,
    polyobjects::parse,
    surfaces::parse,
    lights::parse,
    colormaps::parse,
    objects::parse,
    teleports::parse,
    level::parse,
    executors::parse,
];

/// Starts the specials, once the things have spawned and before any player has.
///
/// Thinkers run in the order in which they start, so this order is part of the game.
#[doc(alias = "P_SpawnSpecials")]
pub(crate) fn start_specials(game: &mut Game) {
    game.specials.shared_weather = game.world.level.header.weather;
    widen_spikes(&mut game.world.level);
    let lines = &game.world.level.lines;
    let lines = Vec::from_iter(lines.ids().filter(|&id| lines[id].special.number != 0));
    lines.iter().for_each(|&line| read_special(game, line));

    start_lines(game, &lines, |number| (500..=510).contains(&number));
    surfaces::start_friction(game);
    start_lines(game, &lines, |number| number == 541);
    for &id in &lines {
        let line = &game.world.level.lines[id];
        match line.special.number {
            _ if line.flags.contains(LineFlags::NET_ONLY) => use_up(game, id),
            50..=99 | 602..=604 => run_special(game, id, Cause::default()),
            100..=299 => start_block(game, id),
            300..=399 => arm_trigger(game, id),
            _ => {}
        }
    }
    start_lines(game, &lines, |number| (30..=32).contains(&number));
    fire_load_triggers(game, &lines);
}

/// Spikes hurt whatever touches their sector's edge.
fn widen_spikes(level: &mut Level) {
    for id in level.sectors.ids() {
        if level.sectors[id].damage == Some(Damage::Spike) {
            level.sectors[id].flags.insert(SectorFlags::EFFECTS_ON_EDGE);
        }
    }
}

/// Runs one list of thinkers for a tic.
pub(crate) fn run_specials(game: &mut Game, list: ThinkerList) {
    match list {
        ThinkerList::Slopes => game.world.level.refresh_dynamic_slopes(),
        ThinkerList::Polyobjects => {
            game.specials.executors.fired_this_tic = 0;
            run_thinker_list(game, list);
        }
        ThinkerList::Sectors => {
            game.specials.moving_planes.clear();
            run_thinker_list(game, list);
        }
    }
}

fn start_lines(game: &mut Game, lines: &[LineId], wanted: impl Fn(i16) -> bool) {
    for &line in lines {
        if wanted(game.world.level.lines[line].special.number) {
            run_special(game, line, Cause::default());
        }
    }
}

/// Reads a line's special, or reads it again after its arguments have changed.
fn read_special(game: &mut Game, line: LineId) {
    let source = Source::new(&game.world.level, &game.definitions, line);
    let (trigger, special) = (Trigger::read(&source), FAMILIES.iter().find_map(|it| it(&source)));
    if let Some(trigger) = trigger {
        Rc::make_mut(&mut game.specials.executors.triggers).insert(line, trigger.into());
    }
    if let Some(special) = special {
        Rc::make_mut(&mut game.content.specials).insert(line, special);
    }
}

fn run_special(game: &mut Game, line: LineId, cause: Cause) {
    let is_live = game.world.level.lines[line].special.number != 0;
    if let Some(special) = game.content.specials.get(&line).filter(|_| is_live).cloned() {
        special.run(game, cause);
    }
}

/// Takes a line's special away.
fn use_up(game: &mut Game, line: LineId) {
    game.world.level.lines[line].special.number = 0;
}
