//! SRB2's own console variables, and what the engine does when one changes.

use std::rc::Rc;
use std::sync::LazyLock;

use super::super::players::LOCAL;
use super::super::prelude::*;
use crate::content::pack::UnlockableKind;
use crate::game::Message;
use crate::state::{CentreButton, ControlStyle, LockTargets, PlayerFlags, Variable, VariableFlags};
use crate::{camera, player};

static VARIABLES: LazyLock<Vec<Variable>> = LazyLock::new(|| {
    let sections = include_str!("variables.txt").split("\n[").skip(1);
    sections.flat_map(|it| read_section(it).expect("the list is well formed")).collect()
});

fn read_section(section: &str) -> Option<Vec<Variable>> {
    let (kind, entries) = section.split_once(']')?;
    let lines = entries.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let entries = lines.flat_map(|line| line.split("; "));
    entries.map(|entry| Some(Variable { kind: kind.parse().ok()?, ..read_entry(entry)? })).collect()
}

fn read_entry(entry: &str) -> Option<Variable> {
    let (head, values) = entry.split_once(": ").unwrap_or((entry, ""));
    let mut words = head.splitn(3, ' ');
    let (name, flags) = (words.next()?.to_owned(), words.next()?.parse().ok()?);
    let default = words.next().unwrap_or_default();
    let flags = VariableFlags::from_bits_retain(flags);
    let mut variable = Variable { name, flags, default: default.to_owned(), ..Variable::default() };
    let values = values.split(',').filter_map(|value| value.split_once('='));
    let values = values.map(|(word, number)| Some((word.to_owned(), number.parse().ok()?)));
    variable.allow(values.collect::<Option<_>>()?).ok()?;
    variable.assign(default).then_some(variable)
}

/// Gives a game the variables. Those for the player's choices start as the game has them.
pub(in crate::script) fn install(game: &mut Game) {
    game.scripts.console.variables = Rc::new(VARIABLES.clone());
    let Some(player) = game.players().first() else { return };
    let has = |flag| i32::from(player.is(flag)).to_string();
    let flags = player.camera.style.flags();
    let in_style = |flag| i32::from(flags.contains(flag)).to_string();
    let skin = game.assets().skins().get(usize::from(player.skin)).map(|skin| skin.name.clone());
    let choices = [
        ("configanalog", in_style(PlayerFlags::ANALOG)),
        ("sessionanalog", in_style(PlayerFlags::ANALOG)),
        ("directionchar", in_style(PlayerFlags::FACES_MOVEMENT)),
        ("autobrake", has(PlayerFlags::AUTO_BRAKE)),
        ("skin", skin.unwrap_or_default()),
    ];
    choices.iter().for_each(|(name, text)| show(game, name, text));
    show_camera(game);
}

/// Makes a variable show what is so already.
fn show(game: &mut Game, name: &str, text: &str) {
    let console = &mut game.scripts.console;
    if let Some(place) = console.find(name) {
        Rc::make_mut(&mut console.variables)[place].assign(text);
    }
}

/// Which of the camera's two distances and heights is in use.
fn camera_style(game: &Game) -> usize {
    usize::from(game.players().first().is_some_and(|it| it.camera.style == ControlStyle::Automatic))
}

fn show_camera(game: &mut Game) {
    let (tuning, style) = (game.scripts.console.camera.clone(), camera_style(game));
    show(game, "cam_curdist", &format!("{:.6}", tuning.distance[style].to_f64()));
    show(game, "cam_curheight", &format!("{:.6}", tuning.height[style].to_f64()));
}

/// Acts on a variable's new value. The HUD and the controls read their own.
pub(super) fn apply(game: &mut Game, Variable { name, text, value, .. }: &Variable) {
    let (fixed, is_on, style) = (Fixed::from_raw(*value), *value != 0, camera_style(game));
    let console = &mut game.state.scripts.console;
    match name.as_str() {
        "cam_dist" => console.camera.distance[0] = fixed,
        "cam_height" => console.camera.height[0] = fixed,
        "cam_simpledist" => console.camera.distance[1] = fixed,
        "cam_simpleheight" => console.camera.height[1] = fixed,
        "cam_curdist" => console.camera.distance[style] = fixed,
        "cam_curheight" => console.camera.height[style] = fixed,
        "cam_speed" => console.camera.speed = fixed,
        "cam_still" => console.camera.is_still = is_on,
        "cam_rotate" => {
            console.camera.rotation = Angle::from_degrees(Fixed::from_int(value.rem_euclid(360)))
        }
        "cam_rotspeed" => console.camera.swing = Fixed::from_int(*value),
        "cam_shiftfacingchar" => console.camera.lean = fixed,
        "cam_adjust" => console.camera.follows_ground = is_on,
        "cam_orbit" => console.camera.orbits = is_on,
        "cam_turnfacingchar" => console.camera.turn_rates.running = fixed / 8,
        "cam_turnfacingability" => console.camera.turn_rates.gliding = fixed / 4,
        "cam_turnfacingspindash" => console.camera.turn_rates.charging = fixed / 4,
        "cam_turnfacinginput" => console.camera.turn_rates.sidestep = fixed,
        "cam_centertoggle" => {
            console.camera.lock.button = match value {
                0 => CentreButton::Hold,
                1 => CentreButton::Toggle,
                _ => CentreButton::StickyHold,
            }
        }
        "cam_lockaimassist" => {
            console.camera.lock.targets = LockTargets::from_bits_truncate(*value)
        }
        "cam_lockedinput" => console.camera.lock.strafing_turns = is_on,
        "ringslinger" => allow_throwing(game, is_on),
        "itemfinder" => console.has_emblem_radar = is_on,
        "friendlyfire" => console.has_friendly_fire = is_on,
        "gravity" => game.world.gravity = fixed,
        _ if game.players.is_empty() => {}
        "chasecam" => set_chasing(game, is_on),
        "color" => wear_colour(game, text),
        "skin" => wear_skin(game, text),
        _ => {}
    }
    if name.starts_with("cam_") {
        show_camera(game);
    }
}

/// It is a cheat, which needs `devmode` or Pandora's box.
fn allow_throwing(game: &mut Game, is_on: bool) {
    let has_box = game.pack().unlockables.iter().any(|(number, it)| {
        matches!(it.kind, UnlockableKind::Pandora) && game.progress.unlocked.contains(number)
    });
    if is_on && !has_box && !game.scripts.console.is_developing {
        game.log.tell(Message::Console("ringslinger needs 'devmode 1'"));
        return show(game, "ringslinger", "No");
    }
    game.campaign.has_cheated |= is_on;
    game.scripts.console.throws_rings = is_on;
}

/// The camera has stood still while it was off.
fn set_chasing(game: &mut Game, is_on: bool) {
    let was_off = std::mem::replace(&mut game[LOCAL].camera.is_first_person, !is_on);
    if was_off && is_on && game.world.contains(game[LOCAL].object) {
        camera::reset_camera(game, LOCAL);
    }
}

fn wear_colour(game: &mut Game, name: &str) {
    let Some(colour) = game.definitions.colour_called(name) else { return };
    let body = game[LOCAL].object;
    game[LOCAL].colour = colour;
    game.world.get_mut(body).into_iter().for_each(|body| body.look.colour = colour);
}

/// In a single-player game, that is a cheat.
fn wear_skin(game: &mut Game, name: &str) {
    let skins = game.assets().skins();
    let skin = skins.iter().position(|skin| skin.name.eq_ignore_ascii_case(name));
    if let Some(skin) = skin.filter(|_| game.scripts.console.is_developing) {
        player::change_skin(game, LOCAL, skin as u8);
    }
    let worn = game.assets().skins().get(usize::from(game[LOCAL].skin)).map(|it| it.name.clone());
    show(game, "skin", &worn.unwrap_or_default());
}
