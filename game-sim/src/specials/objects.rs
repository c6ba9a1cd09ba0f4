//! Executors that act on the object that set them off.

use engine_core::level::Tag;
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, ObjectId, PlayerId, StateId, Status, TypeId};

use super::special::{Parsed, Source, parsed};
use crate::definitions::states;
use crate::game::Special;
use crate::state::Powers;
use crate::state::thinkers::executors::Cause;
use crate::{Game, audio, camera, objects, physics, progress};

/// How long a player is held still after a teleport.
const DAZE_TICS: i32 = 17;

pub(super) fn parse(source: &Source) -> Parsed {
    let (definitions, value) = (source.definitions, source.args[0]);
    match source.number {
        412 if source.has(1, 8) => parsed(OnObject::Shift(
            FixedVec2::new(source.units(2), source.units(3)).extend(source.units(4)),
        )),
        412 => parsed(OnObject::Teleport(Teleport::read(source)?)),
        425 => parsed(OnObject::State(source.named(0, &definitions.states, &["S_"])?)),
        426 => parsed(OnObject::Halt { centres: source.is_set(0) }),
        432 => parsed(OnObject::SideView(!source.is_set(0))),
        433 => parsed(OnObject::Flip {
            to: (!source.is_set(1)).then_some(!source.is_set(0)),
            at_once: source.is_set(2),
        }),
        438 => parsed(OnObject::Scale(source.units(0).max(Fixed::ONE) / Fixed::from_int(100))),
        463 => parsed(OnObject::Dye(source.named(0, &definitions.colours, &["SKINCOLOR_"]))),
        422 => {
            let viewpoint =
                Marker { kind: definitions.types.find("ALTVIEWMAN")?, tag: source.tag(0) };
            parsed(OnPlayer::CutAway {
                viewpoint,
                tics: source.args[1].max(0) as u32,
                pitch: source.level.binary.then_some(source.args[2] as i16),
            })
        }
        427 => parsed(OnPlayer::Score(value)),
        434 => {
            let [power, value] =
                source.strings.each_ref().map(|text| definitions.evaluate(text.as_deref()?));
            let power = usize::try_from(power?).ok().filter(|&power| power < Powers::COUNT)?;
            parsed(OnPlayer::Power(power, value.unwrap_or(0) as u16))
        }
        437 => {
            let jumping = if source.is_set(1) { Powers::MAY_JUMP } else { 0 };
            parsed(OnPlayer::Freeze(value.max(1) as u16 | jumping))
        }
        460 => parsed(OnPlayer::Rings { count: value, period: source.args[1].max(1) as u32 }),
        _ => None,
    }
}

/// An object that marks a place.
#[derive(Clone, Copy, Debug)]
struct Marker {
    kind: TypeId,
    tag: Tag,
}

impl Marker {
    /// A binary thing has no tag, so it goes by the first sector that has.
    fn find(self, game: &Game) -> Option<ObjectId> {
        if game.world.level.binary {
            let sector = game.world.level.tagged_sectors(self.tag).next()?;
            return game.world.objects_centred_in(sector).find(|&id| game[id].kind == self.kind);
        }
        game.objects_where(|game, id| game[id].kind == self.kind && was_tagged(game, id, self.tag))
            .first()
            .copied()
    }
}

/// Whether an object was spawned from a thing with this tag.
pub(super) fn was_tagged(game: &Game, id: ObjectId, tag: Tag) -> bool {
    game[id].thing.is_some_and(|thing| game.world.level.things[thing].tags.matches(tag))
}

fn stand_still(game: &mut Game, player: PlayerId) {
    game[player].reset();
    (game[player].conveyed, game[player].own_momentum) = Default::default();
    objects::set_pose(game, player, states::PLAY_STND);
}

#[derive(Debug)]
struct Teleport {
    destination: Marker,
    is_silent: bool,
    keeps_angle: bool,
    keeps_speed: bool,
}

impl Teleport {
    fn read(source: &Source) -> Option<Self> {
        let destination =
            Marker { kind: source.definitions.types.find("TELEPORTMAN")?, tag: source.tag(0) };
        Some(Self {
            destination,
            is_silent: source.has(1, 1),
            keeps_angle: source.has(1, 2),
            keeps_speed: source.has(1, 4),
        })
    }

    fn send(&self, game: &mut Game, id: ObjectId) {
        let Some(destination) = self.destination.find(game) else { return };
        let angle = game[if self.keeps_angle { id } else { destination }].angle;
        physics::teleport(game, id, game[destination].position);
        let object = &mut game[id];
        object.angle = angle;
        if self.keeps_speed {
            object.launch(angle, object.momentum.xy().length());
        } else {
            object.momentum = FixedVec3::ZERO;
        }
        object.skip_interpolation();
        if let Some(player) = object.player {
            if !self.keeps_speed {
                game[id].reaction_time = DAZE_TICS;
                stand_still(game, player);
            }
            objects::turn_player(game, player, angle);
            camera::reset_camera(game, player);
        }
        if let Some(sound) = game.definitions.sounds.find("mixup").filter(|_| !self.is_silent) {
            audio::play_sound(game, sound, Some(destination));
        }
    }
}

#[derive(Debug)]
enum OnObject {
    Teleport(Teleport),
    Shift(FixedVec3),
    State(StateId),
    Halt {
        centres: bool,
    },
    SideView(bool),
    /// Without a way to go, it toggles.
    Flip {
        to: Option<bool>,
        at_once: bool,
    },
    Scale(Fixed),
    Dye(Option<u16>),
}

impl Special for OnObject {
    fn run(&self, game: &mut Game, cause: Cause) {
        let Some(id) = cause.object else { return };
        let player = game[id].player;
        match *self {
            Self::Teleport(ref teleport) => teleport.send(game, id),
            Self::Shift(offset) => shift(game, id, offset),
            Self::State(state) if player.is_none() => drop(objects::set_state(game, id, state)),
            Self::State(_) => {}
            Self::Halt { centres } => halt(game, id, centres),
            Self::SideView(on) => game[id].modes.set(Modes::TWO_D, on),
            Self::Flip { to, at_once } => {
                let is_flipped = to.unwrap_or(!game[id].modes.contains(Modes::FLIP));
                game[id].modes.set(Modes::FLIP, is_flipped);
                if at_once {
                    game[id].status.set(Status::FLIPPED, is_flipped);
                }
            }
            Self::Scale(scale) => game[id].goal_scale = scale,
            Self::Dye(colour) => objects::dye(game, id, colour.unwrap_or(0)),
        }
    }
}

/// The camera and the last tic's position go along too, so that the move cannot be seen.
fn shift(game: &mut Game, id: ObjectId, offset: FixedVec3) {
    let (before, angle) = game[id].previous;
    physics::teleport(game, id, game[id].position + offset);
    game[id].previous = (before + offset, angle);
    if let Some(player) = game[id].player {
        let camera = &mut game[player].camera;
        camera.now.eye += offset;
        camera.before.eye += offset;
    }
}

fn halt(game: &mut Game, id: ObjectId, centres: bool) {
    if centres {
        let (level, sector) = (&game.world.level, game[id].sector());
        let centre = level.sectors[sector].centre;
        physics::teleport(game, id, centre.extend(level.floor_at(sector, centre)));
    }
    game[id].momentum = FixedVec3::new(Fixed::EPSILON, Fixed::EPSILON, Fixed::EPSILON);
    game[id].platform_speed = Fixed::ZERO;
    if let Some(player) = game[id].player {
        stand_still(game, player);
    }
}

#[derive(Debug)]
enum OnPlayer {
    CutAway {
        viewpoint: Marker,
        tics: u32,
        /// A binary thing has no pitch, so the line gives it one, in degrees.
        pitch: Option<i16>,
    },
    Score(i32),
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
        let Some(player) = cause.object.and_then(|id| game[id].player) else { return };
        match *self {
            Self::CutAway { viewpoint, tics, pitch } => {
                let Some(camera) = viewpoint.find(game) else { return };
                let view = &mut game[player].cut_away;
                (view.object, view.tics) = (Some(camera), (tics as i32).saturating_add(1));
                let own = game[camera].thing.map(|thing| game.world.level.things[thing].pitch);
                let degrees = pitch.or(own).unwrap_or(0);
                game[player].cut_away.pitch = Angle::from_degrees(Fixed::from_int(degrees.into()));
            }
            Self::Score(points) => progress::give_score(game, player, points),
            Self::Rings { count, period } if game.world.time.is_multiple_of(period) => {
                progress::give_rings(game, player, count)
            }
            Self::Rings { .. } => {}
            Self::Power(power, tics) => game[player].set_power(power, tics),
            Self::Freeze(timer) => game[player].powers.no_control = timer,
        }
    }
}
