//! The invisible object that a map places to keep a flicky in one part of the level.
//!
//! Its tracer is the flicky. It keeps its range in the first extra value, whether it is away with
//! a player in the second, and its own place in `friction`, `move_factor` and `water_top`.

use std::ops::ControlFlow;

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, TypeId};

use super::{FISH, SPECIES, release};
use crate::behaviours::PLAIN;
use crate::definitions::{colours, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, actions, objects, physics};

/// A home keeps its options among its flags. With none, its flicky circles it.
pub(super) const AIMLESS: ObjectFlags = ObjectFlags::SLIDE;
pub(super) const STATIONARY: ObjectFlags = ObjectFlags::GRENADE_BOUNCE;
pub(super) const HOPS: ObjectFlags = ObjectFlags::NO_CLIP_THING;

const DEFAULT_RANGE: Fixed = Fixed::from_int(384);
const HOP_SPEED: Fixed = Fixed::from_int(7);

/// A fuse that keeps a flicky circling, and is renewed long before it runs out.
const ENDLESS_FUSE: i32 = 1 << 16;

/// By a thing's argument, from 1. For 0, it is one of the first two.
const FISH_COLOURS: [u16; 15] = {
    use colours::*;
    [
        RED, CYAN, BLUE, VAPOR, PURPLE, BUBBLEGUM, NEON, BLACK, BEIGE, LAVENDER, RUBY, SALMON,
        SUNSET, ORANGE, YELLOW,
    ]
};

const HOME: Behaviour = Behaviour { scenery_think: bounce_flicky, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_FlickyCenter", keep_flicky);
    rules.behaviour(&SPECIES.map(|(_, flicky)| TypeId(flicky.0 + 1)), &HOME);
}

/// A flicky's target, if that is a home. Each home's type follows its flicky's.
pub(super) fn home_of(game: &Game, flicky: ObjectId) -> Option<&Object> {
    let target = &game[objects::target_of(game, flicky)?];
    let place = target.kind.0.checked_sub(types::FLICKY_01.0)?;
    (place % 2 == 1 && target.kind.0 < types::SEED.0).then_some(target)
}

/// What a home is told by its thing, or else by its action's arguments.
struct Settings {
    options: i32,
    range: Fixed,
    colour: u8,
    place: FixedVec3,
}

impl Settings {
    fn of(game: &Game, id: ObjectId, [which, range]: [i32; 2]) -> Self {
        let Some(thing) = objects::thing_of(game, id) else {
            let (range, place) = (Fixed::from_raw(range).abs(), game[id].position);
            return Self { options: which >> 20, range, colour: (which >> 16) as u8, place };
        };
        let [own_range, options, colour, ..] = thing.args;
        let range = match own_range {
            0 => range_or_default(range),
            _ => Fixed::from_int(own_range.wrapping_abs()),
        };
        let place = thing.position.extend(Fixed::from_int(thing.height.into()));
        Self { options, range, colour: colour as u8, place }
    }
}

fn range_or_default(range: i32) -> Fixed {
    if range == 0 { DEFAULT_RANGE } else { Fixed::from_raw(range).abs() }
}

fn keep_flicky(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    if objects::linked(game, id, true).is_none() {
        move_in(game, id, args);
    }
    if game.world.get(id).is_some_and(|home| !home.flags.intersects(AIMLESS | STATIONARY)) {
        if let Some(flicky) = objects::linked(game, id, true) {
            game[flicky].fuse = ENDLESS_FUSE;
        }
        if game[id].extra[0] == 0 {
            game[id].extra[0] = range_or_default(args[1]).raw();
        }
        follow_visitor(game, id);
    }
}

/// Reads the settings, and spawns the flicky.
fn move_in(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    let Settings { options, range, colour, place } = Settings::of(game, id, args);
    let kind = Some(TypeId(args[0] as u32 & 0xFFFF)).filter(|&kind| kind != types::NULL);
    let flicky = release(game, id, kind, Fixed::EPSILON, false, 0);
    let Some(home) = game.world.get_mut(id) else { return };
    for (bit, flag) in [AIMLESS, STATIONARY, HOPS].into_iter().enumerate() {
        home.flags.set(flag, options >> bit & 1 == 1);
    }
    (home.friction, home.move_factor, home.water_top) = (place.x, place.y, place.z);
    (home.extra, home.tracer) = ([range.raw(), 0], flicky);

    let (flags, Some(flicky)) = (home.flags, flicky) else { return };
    (game[flicky].target, game[flicky].fuse) = (Some(id), 0);
    if flags & (AIMLESS | STATIONARY) == AIMLESS {
        game[flicky].angle = Angle::degrees(2) * game.world.random.below(180);
    }
    if kind == Some(FISH) {
        let index = colour.checked_sub(1).unwrap_or_else(|| game.world.random.below(2) as u8);
        game[flicky].look.colour = FISH_COLOURS[usize::from(index).min(FISH_COLOURS.len() - 1)];
    }
}

/// Goes with a player who is in range, so that the flicky circles them, and returns afterwards.
fn follow_visitor(game: &mut Game, id: ObjectId) {
    let home = &game[id];
    let place = FixedVec3::new(home.friction, home.move_factor, home.water_top);
    let (range, was_away) = (Fixed::from_raw(home.extra[0]), home.extra[1] != 0);
    actions::target_player(game, id, range, true);
    let visitor = objects::target_of(game, id).map(|visitor| game[visitor].position);
    let visitor = visitor.filter(|at| (at.xy() - place.xy()).approx_length() < range);
    game[id].extra[1] = visitor.is_some().into();
    if let Some(position) = visitor.or(was_away.then_some(place)) {
        physics::set_origin(game, id, position);
    }
}

/// A stationary flicky is only scenery, so its home does its hopping.
fn bounce_flicky(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let hopper = objects::linked(game, id, true);
    if let Some(flicky) = hopper.filter(|_| game[id].flags.contains(STATIONARY | HOPS)) {
        let flicky = &mut game[flicky];
        match flicky.modes.contains(Modes::FLIP) {
            true if flicky.top() >= flicky.ceiling => flicky.momentum.z = -HOP_SPEED,
            false if flicky.position.z <= flicky.floor => flicky.momentum.z = HOP_SPEED,
            _ => {}
        }
    }
    ControlFlow::Continue(())
}
