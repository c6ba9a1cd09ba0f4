//! The console's cheats.

use engine_core::level::Weather;
use engine_core::tick::{Damage, DamageType};
use engine_core::world::{Modes, Object};

use super::super::console::{self, VariableId};
use super::super::players::LOCAL;
use super::super::prelude::*;
use super::{Command, tell};
use crate::game::ALL_EMERALDS;
use crate::specials::{set_sky, set_weather};
use crate::state::{Ability, Checkpoint, PlayerFlags, SpinAbility, VariableFlags};
use crate::{objects, physics, player, progress};

pub(super) const COMMANDS: &[Command] = &[
    ("devmode", |game, words| {
        let flags = game.definitions.evaluate(words.first()?)?;
        cheat(game, |game| game.scripts.console.is_developing = flags != 0)
    }),
    ("cheats", cheats),
    ("savecheckpoint", |game, _| with_devmode(game, save_checkpoint)),
    ("jumptoaxis", |game, words| {
        let (number, mare) = (number(words, 0)?, game.players().first()?.nights.mare.number);
        with_devmode(game, |game, body| {
            let is_meant = |axis: &Object| (axis.health, axis.threshold) == (number, mare.into());
            game[body].target = player::nights::nearest_axis(game, game[body].xy(), is_meant);
        })
    }),
    ("god", |game, _| toggle(game, PlayerFlags::GOD_MODE)),
    ("noclip", |game, _| toggle(game, PlayerFlags::NO_CLIP)),
    ("notarget", |game, _| toggle(game, PlayerFlags::INVISIBLE)),
    ("getallemeralds", |game, _| cheat(game, |game| game.emeralds = ALL_EMERALDS)),
    ("resetemeralds", |game, _| cheat(game, |game| game.emeralds = 0)),
    ("setrings", |game, words| {
        let more = number(words, 0)?.saturating_sub(game.players().first()?.rings);
        cheat(game, |game| progress::give_rings(game, LOCAL, more))
    }),
    ("setlives", |game, words| {
        let count = number(words, 0)?;
        cheat(game, |game| {
            game[LOCAL].lives =
                if count == -1 { progress::INFINITE_LIVES } else { count.clamp(1, 99) }
        })
    }),
    ("setcontinues", |game, words| {
        let count = number(words, 0)?.clamp(0, 99);
        cheat(game, |game| game[LOCAL].records.continues = count as _)
    }),
    ("exitlevel", |game, _| with_devmode(game, |game, _| game.campaign.has_exited = true)),
    ("scale", |game, words| {
        let scale = Fixed::from_f64(words.first()?.parse::<f64>().ok()?.clamp(0.01, 100.0));
        with_devmode(game, |game, body| game[body].goal_scale = scale)
    }),
    ("gravflip", |game, _| with_devmode(game, |game, body| game[body].modes.toggle(Modes::FLIP))),
    ("toggletwod", |game, _| {
        with_devmode(game, |game, body| game[body].modes.toggle(Modes::TWO_D))
    }),
    ("hurtme", |game, words| {
        let damage = Damage {
            inflictor: None,
            source: None,
            amount: number(words, 0)?,
            kind: DamageType(0),
        };
        with_devmode(game, |game, body| _ = objects::damage_object(game, body, damage))
    }),
    ("charability", |game, words| {
        let (is_second, ability) = (number(words, 0)? == 2, number(words, 1)? as u8);
        with_devmode(game, |game, _| match is_second {
            true => game[LOCAL].stats.spin_ability = SpinAbility::from_number(ability),
            false => game[LOCAL].stats.ability = Ability::from_number(ability),
        })
    }),
    ("charspeed", set_speed),
    ("teleport", |game, words| teleport(game, words, false)),
    ("rteleport", |game, words| teleport(game, words, true)),
    ("skynum", |game, words| {
        let sky = number(words, 0)?;
        with_devmode(game, |game, _| set_sky(game, sky, false))
    }),
    ("weather", |game, words| {
        let weather = Weather::from_number(number(words, 0)?);
        with_devmode(game, |game, _| set_weather(game, weather, false))
    }),
];

fn number(words: &[String], place: usize) -> Option<i32> {
    words.get(place)?.parse().ok()
}

/// The game's progress is not saved from then on.
fn cheat(game: &mut Game, run: impl FnOnce(&mut Game)) -> Option<()> {
    game.players().first()?;
    game.campaign.has_cheated = true;
    run(game);
    Some(())
}

/// `on` marks the game as cheated in, and `off` resets the variables that are cheats.
fn cheats(game: &mut Game, words: &[String]) -> Option<()> {
    let variables = game.scripts.console.variables.clone();
    let mut changed = (0..).zip(variables.iter()).filter(|(_, it)| {
        it.flags.contains(VariableFlags::CHEAT) && !it.text.eq_ignore_ascii_case(&it.default)
    });
    match words.first().map(|word| word.to_ascii_lowercase()).as_deref() {
        Some("on") => cheat(game, |_| ()),
        Some("off") => changed
            .try_for_each(|(id, it)| console::set(game, VariableId(id), &it.default, true).ok()),
        _ => {
            let verdict = if game.campaign.has_cheated {
                "is not saved, after a cheat"
            } else {
                "has had no cheat"
            };
            tell(game, &format!("This game {verdict}"));
            changed.try_for_each(|(_, it)| tell(game, &format!("{} is {}", it.name, it.text)))
        }
    }
}

fn save_checkpoint(game: &mut Game, body: ObjectId) {
    let (player, body) = (&game[LOCAL], &game[body]);
    let (z, scale) = match body.modes.contains(Modes::FLIP) {
        true => (body.floor + body.height, -body.goal_scale),
        false => (body.floor, body.goal_scale),
    };
    game[LOCAL].checkpoint = Some(Checkpoint {
        number: player.checkpoint.map_or(0, |it| it.number),
        position: FixedVec3::from_int(
            body.position.x.to_int(),
            body.position.y.to_int(),
            z.to_int(),
        ),
        angle: body.angle,
        time: player.time,
        scale,
    });
}

fn toggle(game: &mut Game, flag: PlayerFlags) -> Option<()> {
    cheat(game, |game| game[LOCAL].flags.toggle(flag))
}

/// `run` is given the player's object.
fn with_devmode(game: &mut Game, run: impl FnOnce(&mut Game, ObjectId)) -> Option<()> {
    let body = game.players().first()?.object;
    if !game.scripts.console.is_developing || !game.world.contains(body) {
        return tell(game, "That needs a level, and 'devmode 1'");
    }
    cheat(game, |game| run(game, body))
}

fn set_speed(game: &mut Game, words: &[String]) -> Option<()> {
    let (mut stats, value) = (game.players().first()?.stats.clone(), number(words, 1)?);
    match words[0].to_ascii_lowercase().as_str() {
        "normalspeed" => stats.normal_speed = Fixed::from_int(value),
        "runspeed" => stats.run_speed = Fixed::from_int(value),
        "actionspd" => stats.action_speed = Fixed::from_int(value),
        "thrustfactor" => stats.thrust_factor = value as u8,
        "accelstart" => stats.accel_start = value as u8,
        "acceleration" => stats.acceleration = value as u8,
        _ => return None,
    }
    with_devmode(game, |game, _| game[LOCAL].stats = stats)
}

/// Takes `-x`, `-y` and `-z`, each before a number of units.
fn teleport(game: &mut Game, words: &[String], is_relative: bool) -> Option<()> {
    let given = ["-x", "-y", "-z"].map(|name| {
        number(words, words.iter().position(|word| word == name)? + 1).map(Fixed::from_int)
    });
    given.iter().flatten().next()?;
    with_devmode(game, |game, body| {
        let FixedVec3 { x, y, z } = game[body].position;
        let [x, y, z] = [(x, given[0]), (y, given[1]), (z, given[2])].map(|(now, given)| {
            given.map_or(now, |given| if is_relative { now + given } else { given })
        });
        physics::keeping_mover(game, |game| {
            physics::set_origin(game, body, FixedVec3::new(x, y, z))
        });
    })
}
