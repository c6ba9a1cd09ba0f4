//! Executors that change the level as a whole, or what is in it.

pub(super) mod messages;
mod music;
mod properties;
pub(super) mod sky;
mod sound;

use engine_core::level::{PlaneKind, SectorId, Tag, Weather};
use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{ObjectId, StateId, TypeId};

use self::messages::{RunScript, ShowPrompt};
use self::music::ChangeMusic;
use self::properties::{Gravity, Retag, Retexture};
use self::sky::{set_sky, set_weather, switch_skybox};
use self::sound::Sound;
use super::markers::was_tagged;
use super::race::StartRace;
use super::special::{Parsed, Source, parsed, sectors_tagged};
use crate::definitions::{damage_types, types};
use crate::game::Special;
use crate::state::Quake;
use crate::state::thinkers::executors::Cause;
use crate::{Game, objects, progress};

pub(super) fn parse(source: &Source) -> Parsed {
    let (tag, kind) = (source.tag(0), || source.named(0, &source.definitions.types, &["MT_"]));
    match source.number {
        408 => parsed(Change::Flats { tag, planes: source.planes(1), from: source.control() }),
        409 | 410 => parsed(Retag::read(source)),
        413 => parsed(ChangeMusic::read(source)),
        414 => parsed(Sound::read(source)?),
        415 => parsed(RunScript(source.strings[0].clone()?)),
        423 => parsed(Seen {
            change: Change::Sky { number: source.args[0], is_shared: source.is_set(1) },
            by_all: source.is_set(1),
        }),
        424 => {
            let (weather, by_all) = (Weather::from_number(source.args[0]), source.is_set(1));
            parsed(Seen { change: Change::Weather { weather, is_shared: by_all }, by_all })
        }
        439 => parsed(Retexture::read(source)),
        440 => parsed(StartRace),
        442 => {
            let state = source.named(1, &source.definitions.states, &["S_"]);
            let state = if source.is_set(1) { None } else { Some(state?) };
            parsed(Change::States { tag, kind: kind()?, state })
        }
        444 => {
            let strength = if source.is_set(1) { source.units(1) } else { Fixed::from_int(8) };
            parsed(Change::Quake(Quake::new(source.args[0].max(0) as u32, strength)))
        }
        448 => {
            let [viewpoint, centre] = [0, 1]
                .map(|arg| (source.args[2] != 1 - arg as i32).then_some(source.args[arg] as usize));
            parsed(Seen { change: Change::Skybox { viewpoint, centre }, by_all: source.is_set(3) })
        }
        449 if (0..16).contains(&source.args[0]) => {
            parsed(Change::Boss { number: source.args[0], stops: source.is_set(1) })
        }
        459 => parsed(ShowPrompt::read(source)),
        461 => parsed(Spawn::read(source, kind()?)),
        462 => parsed(Change::StopClock),
        464 => parsed(Change::OpenCapsules { tag, ends_level: !source.is_set(1) }),
        466 => parsed(Change::Fail(!source.is_set(0))),
        469 => parsed(Gravity::read(source)),
        _ => None,
    }
}

#[derive(Debug)]
enum Change {
    Flats {
        tag: Tag,
        planes: &'static [PlaneKind],
        from: SectorId,
    },
    Sky {
        number: i32,
        is_shared: bool,
    },
    /// The numbers of the points to use, for those that change.
    Skybox {
        viewpoint: Option<usize>,
        centre: Option<usize>,
    },
    Weather {
        weather: Weather,
        is_shared: bool,
    },
    Boss {
        number: i32,
        stops: bool,
    },
    StopClock,
    Quake(Quake),
    /// Without a state, each object enters its next.
    States {
        tag: Tag,
        kind: TypeId,
        state: Option<StateId>,
    },
    OpenCapsules {
        tag: Tag,
        ends_level: bool,
    },
    Fail(bool),
}

impl Special for Change {
    fn run(&self, game: &mut Game, cause: Cause) {
        match *self {
            Self::Flats { tag, planes, from } => {
                for (sector, &plane) in sectors_tagged(game, tag)
                    .into_iter()
                    .flat_map(|id| planes.iter().map(move |plane| (id, plane)))
                {
                    let sectors = &mut game.world.level.sectors;
                    sectors[sector].plane_mut(plane).texture = sectors[from].plane(plane).texture;
                }
            }
            Self::Sky { number, is_shared } => set_sky(game, number, is_shared),
            Self::Skybox { viewpoint, centre } => switch_skybox(game, viewpoint, centre),
            Self::Weather { weather, is_shared } => set_weather(game, weather, is_shared),
            Self::Boss { number, stops: true } => game.census.disabled_bosses |= 1 << number,
            Self::Boss { number, stops: false } => game.census.disabled_bosses &= !(1 << number),
            Self::StopClock => stop_clock(game),
            Self::Quake(quake) => game.quake = quake,
            Self::States { tag, kind, state } => set_states(game, tag, kind, state),
            Self::OpenCapsules { tag, ends_level } => open_capsules(game, tag, ends_level, cause),
            Self::Fail(failed) => game.specials.stage_failed = failed,
        }
    }
}

/// A change of view, which is only for the player who sets it off unless it is for all.
#[derive(Debug)]
struct Seen {
    change: Change,
    by_all: bool,
}

impl Special for Seen {
    fn run(&self, game: &mut Game, cause: Cause) {
        if self.by_all || cause.object.is_some_and(|id| game[id].player.is_some()) {
            self.change.run(game, cause);
        }
    }
}

fn open_capsules(game: &mut Game, tag: Tag, ends_level: bool, cause: Cause) {
    let is_capsule =
        |game: &Game, id: ObjectId| game[id].kind == types::EGGTRAP && was_tagged(game, id, tag);
    for capsule in game.objects_where(is_capsule) {
        objects::kill_object(
            game,
            capsule,
            Damage { source: cause.object, ..Damage::of(damage_types::PLAIN) },
        );
    }
    if ends_level {
        game.player_ids().for_each(|player| progress::start_exit(game, player, true));
    }
}

/// That is the end of a run against the clock.
fn stop_clock(game: &mut Game) {
    game.specials.is_clock_stopped = true;
    if game.is_record_attack() {
        game.player_ids().for_each(|player| progress::start_exit(game, player, true));
    }
}

fn set_states(game: &mut Game, tag: Tag, kind: TypeId, state: Option<StateId>) {
    let objects =
        game.world.level.tagged_sectors(tag).flat_map(|id| game.world.objects_centred_in(id));
    for id in Vec::from_iter(objects.filter(|&id| game[id].kind == kind)) {
        if game.world.contains(id) {
            objects::set_state(
                game,
                id,
                state.unwrap_or(game.definitions.states[game[id].state].next),
            );
        }
    }
}

#[derive(Debug)]
struct Spawn {
    kind: TypeId,
    angle: Angle,
    corner: [i32; 3],
    /// The far corner of a box, if it appears at a random place in one.
    far_corner: Option<[i32; 3]>,
}

impl Spawn {
    fn read(source: &Source, kind: TypeId) -> Self {
        let [x, y, z, _, _, far_x, far_y, far_z, ..] = source.args;
        let far_corner = source.is_set(4).then_some([far_x, far_y, far_z]);
        Self { kind, angle: Angle::from_degrees(source.units(3)), corner: [x, y, z], far_corner }
    }
}

impl Special for Spawn {
    fn run(&self, game: &mut Game, _: Cause) {
        let mut pick = |far: [i32; 3]| {
            [0, 1, 2].map(|axis| game.world.random.between(self.corner[axis], far[axis]))
        };
        let [x, y, z] = self.far_corner.map_or(self.corner, &mut pick);
        if let Some(id) = objects::spawn(game, self.kind, FixedVec3::from_int(x, y, z)) {
            game[id].angle = self.angle;
        }
    }
}
