//! Executors that change the object that set them off. Most reach a player's sidekick too.

use engine_core::math::{Angle, Fixed};
use engine_core::world::{Modes, ObjectId, PlayerId, StateId, Status};

use super::markers::Marker;
use super::special::{Parsed, Source, parsed};
use crate::definitions::{states, types};
use crate::game::Special;
use crate::state::Powers;
use crate::state::thinkers::executors::Cause;
use crate::{Game, camera, objects, physics, progress};

pub(super) fn parse(source: &Source) -> Parsed {
    let definitions = source.definitions;
    parsed(match source.number {
        425 if source.strings[0].is_none() => OnObject::State(states::NULL),
        425 => OnObject::State(source.named(0, &definitions.states, &["S_"])?),
        433 => OnObject::Flip {
            to: (!source.is_set(1)).then_some(!source.is_set(0)),
            at_once: source.is_set(2),
        },
        438 => OnObject::Scale(source.units(0).max(Fixed::ONE) / Fixed::from_int(100)),
        457 => OnObject::WatchFacing(FacingCheck {
            anchor: Marker { kind: types::ANGLEMAN, tag: source.tag(0) },
            tolerance: Angle::from_degrees(Fixed::from(source.args[1].saturating_abs().min(360))),
            tics: source.args[2].saturating_abs(),
            executor: source.args[3],
            persists: source.is_set(4),
        }),
        458 => OnObject::StopWatching,
        463 => OnObject::Dye(source.named(0, &definitions.colours, &["SKINCOLOR_"]).unwrap_or(0)),
        _ => return parse_for_player(source),
    })
}

fn parse_for_player(source: &Source) -> Parsed {
    let value = source.args[0];
    parsed(match source.number {
        422 => OnPlayer::CutAway {
            viewpoint: Marker { kind: types::ALTVIEWMAN, tag: source.tag(0) },
            tics: source.args[1],
            pitch: source.level.binary.then_some(source.args[2] as i16),
        },
        427 => OnPlayer::Score(value),
        432 => OnPlayer::SideView(!source.is_set(0)),
        434 => {
            let evaluate = |text: &Option<Box<str>>| {
                text.as_deref().map_or(Some(0), |text| source.definitions.evaluate(text))
            };
            let [power, value] = source.strings.each_ref().map(evaluate);
            let power = usize::try_from(power?).ok().filter(|&power| power < Powers::COUNT)?;
            OnPlayer::Power(power, value.unwrap_or(0) as u16)
        }
        437 => OnPlayer::Freeze(
            (value as u16).max(1) | if source.is_set(1) { Powers::MAY_JUMP } else { 0 },
        ),
        460 => {
            OnPlayer::Rings { count: (value as i16).into(), period: source.args[1].max(1) as u32 }
        }
        _ => return None,
    })
}

/// The object of the second character, if `id` is a player's and there is one.
pub(super) fn sidekick_of(game: &Game, id: ObjectId) -> Option<ObjectId> {
    game[id].player?;
    let sidekick = game.player_ids().find(|&player| game[player].is_sidekick());
    sidekick.map(|player| game[player].object)
}

#[derive(Debug)]
enum OnObject {
    State(StateId),
    /// Without a way to go, it toggles.
    Flip {
        to: Option<bool>,
        at_once: bool,
    },
    Scale(Fixed),
    Dye(u16),
    WatchFacing(FacingCheck),
    StopWatching,
}

/// Runs an executor once an object has faced away from an anchor for too long.
#[derive(Clone, Copy, Debug)]
struct FacingCheck {
    anchor: Marker,
    tolerance: Angle,
    tics: i32,
    executor: i32,
    persists: bool,
}

impl Special for OnObject {
    fn run(&self, game: &mut Game, cause: Cause) {
        let Some(id) = cause.object else { return };
        let both = [id].into_iter().chain(sidekick_of(game, id));
        match *self {
            Self::State(state) if game[id].player.is_none() => {
                _ = objects::set_state(game, id, state)
            }
            Self::Flip { to, at_once } => {
                let is_flipped = to.unwrap_or(!game[id].modes.contains(Modes::FLIP));
                both.for_each(|id| game[id].modes.set(Modes::FLIP, is_flipped));
                if at_once {
                    game[id].status.insert(Status::FLIPPED);
                }
            }
            Self::Scale(scale) => both.for_each(|id| game[id].goal_scale = scale),
            Self::Dye(colour) => {
                if let Some(player) = game[id].player {
                    game[player].powers.dye = colour;
                }
                objects::dye(game, id, colour);
            }
            Self::WatchFacing(check) => check.start(game, id),
            Self::StopWatching if game[id].status.contains(Status::TRACER_ANGLE) => {
                let object = &mut game[id];
                object.status.remove(Status::TRACER_ANGLE);
                (object.tracer, object.last_look, object.extra, object.custom_values) =
                    Default::default();
            }
            Self::State(_) | Self::StopWatching => {}
        }
    }
}

impl FacingCheck {
    fn start(self, game: &mut Game, id: ObjectId) {
        let Some(anchor) = self.anchor.find(game) else { return };
        let object = &mut game[id];
        object.status.insert(Status::TRACER_ANGLE);
        (object.tracer, object.last_look) = (Some(anchor), self.persists.into());
        object.extra = [self.tolerance.signed(), self.executor];
        object.custom_values = [self.tics; 2];
    }
}

#[derive(Debug)]
enum OnPlayer {
    CutAway {
        viewpoint: Marker,
        tics: i32,
        /// A binary thing has no pitch, so the line gives it one, in degrees.
        pitch: Option<i16>,
    },
    Score(i32),
    SideView(bool),
    /// Given only on every `period`th tic of the level.
    Rings {
        count: i32,
        period: u32,
    },
    /// A power by its `pw_` number, and its value.
    Power(usize, u16),
    Freeze(u16),
}

impl Special for OnPlayer {
    fn run(&self, game: &mut Game, cause: Cause) {
        if let (&Self::CutAway { viewpoint, pitch, .. }, true) = (self, game.is_title_map()) {
            game.specials.title_camera =
                find_view(game, viewpoint, pitch).or(game.specials.title_camera);
        }
        let Some((id, player)) = cause.object.and_then(|id| Some((id, game[id].player?))) else {
            return;
        };
        let sidekick = sidekick_of(game, id);
        let both = [player].into_iter().chain(sidekick.and_then(|id| game[id].player));
        match *self {
            Self::CutAway { viewpoint, tics, pitch } => {
                cut_away(game, player, viewpoint, tics, pitch)
            }
            Self::Score(points) => progress::give_score(game, player, points),
            Self::SideView(on) => {
                game[id].modes.set(Modes::TWO_D, on);
                if let Some(bot) =
                    sidekick.filter(|&it| game[it].modes.contains(Modes::TWO_D) != on)
                {
                    game[bot].modes.set(Modes::TWO_D, on);
                    physics::set_origin(game, bot, game[id].position);
                }
            }
            Self::Rings { count, period } if game.world.time.is_multiple_of(period) => {
                progress::give_rings(game, player, count)
            }
            Self::Rings { .. } => {}
            Self::Power(power, value) => {
                both.for_each(|player| (game.content.tables.set_power)(game, player, power, value))
            }
            Self::Freeze(timer) => both.for_each(|player| game[player].powers.no_control = timer),
        }
    }
}

fn find_view(game: &Game, viewpoint: Marker, pitch: Option<i16>) -> Option<(ObjectId, Angle)> {
    let eye = viewpoint.find(game)?;
    Some((eye, Angle::degrees(pitch.unwrap_or(objects::thing_of(game, eye)?.pitch).into())))
}

fn cut_away(game: &mut Game, id: PlayerId, viewpoint: Marker, tics: i32, pitch: Option<i16>) {
    let Some((eye, pitch)) = find_view(game, viewpoint, pitch) else { return };
    if game[id].cut_away.eye() != Some(eye) {
        camera::reset_camera(game, id);
    }
    let view = &mut game[id].cut_away;
    (view.object, view.tics, view.pitch) = (Some(eye), tics, pitch);
}
