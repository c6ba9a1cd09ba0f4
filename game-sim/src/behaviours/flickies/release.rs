//! Setting a flicky free, of a kind that the level's header lists.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{ObjectId, TypeId};
use smallvec::SmallVec;

use super::{SPECIES, leap_speed};
use crate::actions::{self, unsigned_halves};
use crate::definitions::types;
use crate::game::Rules;
use crate::{Game, objects};

/// What a level has if its header does not say.
const DEMO: [TypeId; 5] =
    [types::FLICKY_02, types::FLICKY_01, types::FLICKY_12, types::FLICKY_11, types::FLICKY_03];
/// How many of the species `ALL` means.
const ORDINARY: usize = 16;
const LONGEST_LIST: usize = 64;

const DEFAULT_RISE: Fixed = Fixed::from_int(8);
const LIFE_TICS: (i32, i32) = (595, 700);

/// The options in the high half of `A_FlickySpawn`'s first argument.
const SCREAMS: i32 = 1;
const IN_FRONT: i32 = 2;
const BEHIND: i32 = 4;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_FlickySpawn", spawn_flicky);
}

fn spawn_flicky(game: &mut Game, id: ObjectId, args @ [which, rise]: [i32; 2]) {
    let (options, kind) = unsigned_halves(which);
    if options & SCREAMS != 0 && !actions::call(game, "A_Scream", id, args) {
        return;
    }
    let forwards = if options & IN_FRONT != 0 { 1 } else { -i32::from(options & BEHIND != 0) };
    let rise = if rise == 0 { DEFAULT_RISE } else { Fixed::from_raw(rise) };
    release(game, id, (kind != 0).then_some(TypeId(kind as u32)), rise, true, forwards);
}

/// Spawns a flicky from an object, some of its own radii forwards. Without a type it is one of
/// the level's. If it `looks`, it takes a player as its target.
#[doc(alias = "P_InternalFlickySpawn")]
pub(crate) fn release(
    game: &mut Game,
    from: ObjectId,
    kind: Option<TypeId>,
    rise: Fixed,
    looks: bool,
    forwards: i32,
) -> Option<ObjectId> {
    let kind = kind.or_else(|| random_species(game))?;
    let (angle, height) = (game[from].angle, game[from].height);
    let rise = leap_speed(rise, game[from].is_underwater());
    let offset = FixedVec2::polar(angle, game.definitions.types[kind].radius * forwards);
    let id = objects::spawn_from(game, from, offset.extend(Fixed::ZERO), kind)?;

    let random = &mut game.world.random;
    let way_round = if random.chance(Fixed::HALF) { -1 } else { 1 };
    let fuse = random.between(LIFE_TICS.0, LIFE_TICS.1);
    let flicky = &mut game[id];
    if kind == types::SEED {
        flicky.position.z += flicky.upwards(height - flicky.height) / 2;
    }
    flicky.set_rise(rise);
    (flicky.angle, flicky.move_direction, flicky.fuse) = (angle, way_round, fuse);
    flicky.threshold = 0;
    if looks {
        actions::target_player(game, id, Fixed::ZERO, true);
    }
    Some(id)
}

fn random_species(game: &mut Game) -> Option<TypeId> {
    let list = species_of_level(game);
    (!list.is_empty()).then(|| list[game.world.random.below(list.len() as i32) as usize])
}

fn species_of_level(game: &Game) -> SmallVec<[TypeId; ORDINARY]> {
    let named = |name: &str| match name {
        "SEED" => Some(types::SEED),
        _ if name.starts_with("MT_") => game.definitions.object_type(name),
        _ => SPECIES.iter().find(|species| species.0 == name).map(|species| species.1),
    };
    match game.world.level.header.animals.as_deref() {
        None | Some("DEMO") => DEMO.into_iter().collect(),
        Some("ALL") => SPECIES[..ORDINARY].iter().map(|species| species.1).collect(),
        Some(names) => names.split(',').filter_map(named).take(LONGEST_LIST).collect(),
    }
}
