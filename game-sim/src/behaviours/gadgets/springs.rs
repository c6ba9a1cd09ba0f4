//! Springs. A type holds its vertical speed as its mass, and its horizontal speed as its damage.

use engine_core::level::Thing;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{ObjectFlags, ObjectId, PlayerId, Status};

use super::{bumper, sprung_player};
use crate::behaviours::PLAIN;
use crate::behaviours::plain::read_ambush;
use crate::definitions::{colours, sounds, types};
use crate::game::{Behaviour, Rules};
use crate::physics::{Ledges, try_move};
use crate::state::{Ability, Carrier, SpinAbility, Strong};
use crate::{Game, audio, objects, player, progress};

/// What a move that strikes springs makes of their horizontal and vertical speeds.
const STRONG_FACTORS: (Fixed, Fixed) = (Fixed::ratio(4, 3), Fixed::ratio(6, 5));

/// The score for each of a bumper's first hits, and the state of the score's sprite that shows it.
const POINTS: (i32, i32) = (10, 11);

/// What a type's pain chance makes of a spring.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// It throws away from its centre.
    Bumper,
    Ordinary,
    /// The player leaves in a jump.
    Jump,
    /// It changes nothing but the speed.
    Balloon,
    /// The player leaves along the ground.
    Booster,
}

/// How a spring is about to throw an object. The speeds are for scale 1.
#[derive(Clone, Copy)]
pub(super) struct Launch {
    pub style: Style,
    pub horizontal: Fixed,
    /// Upwards in the level.
    pub vertical: Fixed,
}

pub(super) fn register(rules: &mut Rules) {
    const DIAGONAL: Behaviour = Behaviour { set_up: set_up_diagonal, keeps_angle: true, ..PLAIN };
    const HORIZONTAL: Behaviour = Behaviour { floats_unless: Some(0), float_height: 16, ..PLAIN };
    const BALLOON: Behaviour = Behaviour {
        spawn: |game, id| game[id].look.colour = colours::RED,
        set_up: set_up_balloon,
        ..PLAIN
    };
    rules.behaviour(&[types::YELLOWDIAG, types::REDDIAG, types::BLUEDIAG], &DIAGONAL);
    rules.behaviour(&[types::YELLOWHORIZ, types::REDHORIZ, types::BLUEHORIZ], &HORIZONTAL);
    rules.behaviour(&[types::BALLOON], &BALLOON);
}

fn set_up_diagonal(game: &mut Game, id: ObjectId, thing: &Thing) {
    let (floats, is_turned) = (thing.args[0] & 1 != 0, thing.args[0] & 2 != 0);
    game[id].angle = thing.facing() + if is_turned { Angle::DEG_22_5 } else { Angle::ZERO };
    if floats {
        game[id].flags.insert(ObjectFlags::NO_GRAVITY);
    }
}

/// In a binary map the angle is the colour.
fn set_up_balloon(game: &mut Game, id: ObjectId, thing: &Thing) {
    let colour = if game.world.level.binary && thing.angle > 0 {
        let count = game.definitions.colours.entries().len() as i32 - 1;
        Some((i32::from(thing.angle) - 1) % count + 1)
    } else {
        thing.strings[0].as_deref().and_then(|name| game.definitions.evaluate(name))
    };
    if let Some(colour) = colour {
        game[id].look.colour = colour as u16;
    }
    read_ambush(game, id, thing);
}

/// Returns whether the object's own move has been replaced.
pub(crate) fn launch_from_spring(game: &mut Game, spring: ObjectId, id: ObjectId) -> bool {
    let (object, kind) = (&game[id], game.type_of(spring));
    if object.status.contains(Status::SPRUNG)
        || object.is_spectator
        || object.health == 0
        || game[spring].health == 0
    {
        return false;
    }
    let style = match kind.pain_chance {
        -1 => Style::Bumper,
        1 => Style::Jump,
        2 => Style::Balloon,
        3 => Style::Booster,
        _ => Style::Ordinary,
    };
    let is_strong = style != Style::Booster
        && object.player.is_some_and(|it| game[it].powers.strong.contains(Strong::SPRING));
    let has_fired = match style {
        Style::Bumper => bumper::bump(game, spring, id, is_strong),
        _ => {
            Launch::of(game, spring, style, is_strong).is_some_and(|it| it.throw(game, spring, id))
        }
    };
    if has_fired {
        recoil(game, spring, id, is_strong);
    }
    has_fired && style != Style::Bumper
}

impl Launch {
    /// That of a spring that has any force.
    fn of(game: &Game, spring: ObjectId, style: Style, is_strong: bool) -> Option<Self> {
        let (across, up) = if is_strong { STRONG_FACTORS } else { (Fixed::ONE, Fixed::ONE) };
        let horizontal = Fixed::from_raw(game.type_of(spring).damage) * across;
        let vertical = game[spring].upwards(Fixed::from_raw(game.type_of(spring).mass)) * up;
        (!horizontal.is_zero() || !vertical.is_zero()).then_some(Self {
            style,
            horizontal,
            vertical,
        })
    }

    /// Says whether it could. A player in NiGHTS flight is not thrown.
    fn throw(self, game: &mut Game, spring: ObjectId, id: ObjectId) -> bool {
        game[id].slope = None;
        if game[id].player.is_some_and(|player| game[player].is_carried_by(Carrier::Nights)) {
            return false;
        }
        game[id].status.insert(Status::SPRUNG);
        while_disarmed(game, spring, |game| self.take_hold(game, spring, id));
        self.set_speed(game, spring, id);
        self.turn_passenger(game, spring, id);
        game[id].slope = None;
        true
    }

    fn take_hold(self, game: &mut Game, spring: ObjectId, id: ObjectId) {
        if self.style == Style::Balloon {
            return;
        }
        if let Some(player) = game[id].player {
            sprung_player::suspend_brake(game, player, spring, self);
        }
        line_up(game, id, spring, self);
    }

    /// The object keeps any part of its momentum for which the spring has no speed.
    fn set_speed(self, game: &mut Game, spring: ObjectId, id: ObjectId) {
        let (scale, angle) = ((game[id].scale * game[spring].scale).sqrt(), game[spring].angle);
        if !self.horizontal.is_zero() {
            game[id].launch(angle, self.horizontal * scale);
        }
        if !self.vertical.is_zero() {
            game[id].momentum.z = self.vertical * scale;
        }
    }

    fn turn_passenger(self, game: &mut Game, spring: ObjectId, id: ObjectId) {
        match (game[id].player, rider_of(game, id)) {
            (Some(player), _) => sprung_player::send_off(game, player, spring, self),
            (None, Some(rider)) if !self.horizontal.is_zero() => {
                objects::turn_controls(game, rider, game[spring].angle);
            }
            (None, _) => {}
        }
    }
}

/// Moving an object that is on a spring must not fire the spring again.
fn while_disarmed(game: &mut Game, spring: ObjectId, run: impl FnOnce(&mut Game)) {
    let triggers = ObjectFlags::SPRING | ObjectFlags::SPECIAL;
    let own = game.type_of(spring).flags & triggers;
    game[spring].flags.remove(triggers);
    run(game);
    game[spring].flags.insert(own);
}

fn rider_of(game: &Game, id: ObjectId) -> Option<PlayerId> {
    let body = &game[objects::tracer_of(game, id)?];
    body.player.filter(|&player| game[player].carrier.is_some() && body.tracer == Some(id))
}

/// Lines an object up with a spring, so that every launch from it follows the same path.
fn line_up(game: &mut Game, id: ObjectId, spring: ObjectId, launch: Launch) {
    let is_homing = game[id].player.is_some_and(|player| game[player].moves.homing != 0);
    if is_homing || !launch.horizontal.is_zero() && !launch.vertical.is_zero() {
        halt_at(game, id, game[spring].xy());
    }
    if !launch.vertical.is_zero() {
        return place_against(game, id, spring, launch.vertical.is_positive());
    }
    let reach = game[id].radius + game[spring].radius + Fixed::EPSILON;
    let front = FixedVec2::polar(game[spring].angle, reach * 2).limited(reach);
    halt_at(game, id, game[spring].xy() + front);
    if launch.style == Style::Booster {
        let drop = if game[spring].is_flipped() { game[id].height } else { Fixed::ZERO };
        (game[id].position.z, game[id].momentum.z) = (game[spring].position.z - drop, Fixed::ZERO);
    }
}

fn halt_at(game: &mut Game, id: ObjectId, point: FixedVec2) {
    game[id].momentum.set_xy(FixedVec2::ZERO);
    try_move(game, id, point, Ledges::Cross);
}

/// Puts an object just over a spring, or just under it.
pub(super) fn place_against(game: &mut Game, id: ObjectId, spring: ObjectId, is_over: bool) {
    game[id].position.z = match is_over {
        true => game[spring].top() + Fixed::EPSILON,
        false => game[spring].position.z - game[id].height - Fixed::EPSILON,
    };
}

/// Shows the spring firing, unless it still is. One with a reaction time scores that many times.
fn recoil(game: &mut Game, spring: ObjectId, id: ObjectId, is_strong: bool) {
    let kind = game.type_of(spring);
    let (firing, is_enemy) = (kind.raise_state, kind.flags.contains(ObjectFlags::ENEMY));
    if game[spring].state >= firing {
        return;
    }
    objects::set_state(game, spring, firing);
    let Some(player) = game[id].player else { return };
    if game[spring].reaction_time != 0 && !is_enemy {
        score(game, spring, player);
    }
    if is_strong {
        let stats = &game[player].stats;
        if stats.ability == Ability::TwinSpin {
            player::twin_spin_burst(game, player, stats.thok_item);
        } else if stats.spin_ability == SpinAbility::Melee {
            player::twin_spin_burst(game, player, stats.rev_item);
        }
        audio::play_sound(game, sounds::SPRONG, Some(id));
    }
}

fn score(game: &mut Game, spring: ObjectId, player: PlayerId) {
    let (points, sprite) = POINTS;
    let middle = game[spring].xy().extend(game[spring].position.z + game[spring].height / 2);
    if !game[player].is_carried_by(Carrier::Nights)
        && let Some(sign) = objects::spawn(game, types::SCORE, middle)
    {
        objects::set_state(
            game,
            sign,
            objects::state_after(game.type_of(sign).spawn_state, sprite),
        );
    }
    progress::give_score(game, player, points);
    game[spring].reaction_time = game[spring].reaction_time.wrapping_sub(1);
}
