//! Rings, coins and spheres, whether placed or spilled, and what stands for them in NiGHTS.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::LazyLock;

use engine_core::level::{Damage as SectorDamage, FofFlags, LevelType, Thing};
use engine_core::math::Fixed;
use engine_core::tick::Damage;
use engine_core::world::{Footprint, Modes, ObjectId, PlayerId, TypeId};

use super::attraction::follow_loop;
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{ActionId, Frame, colours, damage_types, types};
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, actions, objects, physics, progress};

pub(super) const SHADOW: Option<Fixed> = Some(Fixed::ratio(2, 3));

static CHASE_SHIELD: LazyLock<Option<ActionId>> =
    LazyLock::new(|| actions::stock("A_AttractChase"));

/// What all placed items share.
const PLACED: Behaviour = Behaviour {
    place: substitute,
    floats_unless: Some(0),
    shadow: SHADOW,
    think: hover,
    movement: Movement { comes_to_rest: true, ..PLAIN_MOVEMENT },
    ..PLAIN
};

/// What all spilled items share.
pub(super) const SPILLED: Behaviour = Behaviour {
    shadow: SHADOW,
    think: feel_pull,
    rolls_downhill: true,
    movement: Movement { comes_to_rest: true, rebound: Some(physics::rebound), ..PLAIN_MOVEMENT },
    ..PLAIN
};

const COIN: Behaviour =
    Behaviour { spawn: |game, _| game.census.count_rings(1), touch: touch_ring, ..PLACED };

const RING: Behaviour = Behaviour {
    think: |game, id| {
        melt(game, id)?;
        hover(game, id)
    },
    ..COIN
};

const TEAM_RING: Behaviour = Behaviour { spawn: paint_for_team, touch: touch_team_ring, ..RING };
const STAR: Behaviour = Behaviour { set_up: decorate_star, shadow: None, ..COIN };

const SPILLED_COIN: Behaviour = Behaviour { touch: touch_ring, ..SPILLED };

const SPILLED_RING: Behaviour = Behaviour {
    think: |game, id| {
        melt(game, id)?;
        feel_pull(game, id)
    },
    ..SPILLED_COIN
};

const SPHERE: Behaviour = Behaviour { touch: touch_sphere, dead_think: fade_sphere, ..PLACED };
const SPILLED_SPHERE: Behaviour = Behaviour { touch: touch_sphere, ..SPILLED };
const CHIP: Behaviour = Behaviour { touch: touch_sphere, shadow: None, ..PLACED };
const SPILLED_CHIP: Behaviour = Behaviour { shadow: None, ..SPILLED_SPHERE };
const BOMB: Behaviour = Behaviour { touch: touch_bomb, ..PLACED };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::RING], &RING);
    rules.behaviour(&[types::REDTEAMRING, types::BLUETEAMRING], &TEAM_RING);
    rules.behaviour(&[types::COIN], &COIN);
    rules.behaviour(&[types::NIGHTSSTAR], &STAR);
    rules.behaviour(&[types::BLUESPHERE], &SPHERE);
    rules.behaviour(&[types::NIGHTSCHIP], &CHIP);
    rules.behaviour(&[types::BOMBSPHERE], &BOMB);
    rules.behaviour(&[types::FLINGRING], &SPILLED_RING);
    rules.behaviour(&[types::FLINGCOIN], &SPILLED_COIN);
    rules.behaviour(&[types::FLINGBLUESPHERE], &SPILLED_SPHERE);
    rules.behaviour(&[types::FLINGNIGHTSCHIP], &SPILLED_CHIP);
}

/// NiGHTS has its own items, except in special stages, and a single player has no team.
fn substitute(game: &mut Game, kind: TypeId, _: &Thing) -> Option<TypeId> {
    let is_dream = game.level_is(LevelType::NIGHTS) && !game.is_special_stage();
    Some(match kind {
        types::RING | types::REDTEAMRING | types::BLUETEAMRING | types::COIN if is_dream => {
            types::NIGHTSSTAR
        }
        types::BLUESPHERE if is_dream => types::NIGHTSCHIP,
        types::REDTEAMRING | types::BLUETEAMRING => types::RING,
        _ => kind,
    })
}

fn paint_for_team(game: &mut Game, id: ObjectId) {
    game[id].look.colour =
        if game[id].kind == types::REDTEAMRING { colours::RED } else { colours::BLUE };
}

fn decorate_star(game: &mut Game, id: ObjectId, _: &Thing) {
    if game.level_is(LevelType::CHRISTMAS) {
        objects::set_state(game, id, game.type_of(id).see_state);
    }
}

/// The whole turn of a placed item, which has no gravity and no fuse.
#[doc(alias = "P_RingThinker")]
fn hover(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if !game[id].momentum.xy().is_zero() {
        physics::ring_xy_movement(game, id);
        game.remains(id)?;
    }
    if !game[id].momentum.z.is_zero() {
        physics::ring_z_movement(game, id);
        physics::check_in_place(game, id);
        game.remains(id)?;
    }
    objects::advance_state(game, id);
    game.remains(id)?;
    feel_pull(game, id)?;
    Break(())
}

fn feel_pull(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].modes.contains(Modes::NIGHTS_PULL) {
        follow_loop(game, id);
    } else if game[id].kind != types::BOMBSPHERE {
        actions::call_stock(game, *CHASE_SHIELD, id, [0; 2]);
    }
    Continue(())
}

/// Burns a ring that touches a liquid FOF of fire or lava.
#[doc(alias = "P_KillRingsInLava")]
fn melt(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let (level, ring) = (&game.world.level, &game[id]);
    let is_burnt =
        ring.touched_sectors().flat_map(|sector| level.fofs_in(sector)).any(|(_, fof)| {
            fof.flags.contains(FofFlags::EXISTS | FofFlags::SWIMMABLE)
                && matches!(
                    level.sectors[fof.control].damage,
                    Some(SectorDamage::Fire | SectorDamage::Lava)
                )
                && Footprint::at(level, ring.xy(), ring.radius).fof(fof).touches(ring)
        });
    if is_burnt {
        objects::kill_object(game, id, Damage::of(damage_types::FIRE));
    }
    game.remains(id)
}

/// Stops an item, if a player can take it. One that a loop pulls in is always taken.
fn catch(game: &mut Game, id: ObjectId, player: PlayerId) -> bool {
    let is_caught =
        objects::can_pick_up(game, player, false) || game[id].modes.contains(Modes::NIGHTS_PULL);
    if is_caught {
        game[id].momentum = Default::default();
    }
    is_caught
}

fn touch_ring(game: &mut Game, id: ObjectId, player: PlayerId) {
    if !catch(game, id, player) {
        return;
    }
    progress::give_rings(game, player, 1);
    if game.level_is(LevelType::NIGHTS)
        && !matches!(game[id].kind, types::FLINGRING | types::FLINGCOIN)
    {
        progress::score_link(game, player);
    }
    objects::collect(game, id, player);
}

fn touch_team_ring(game: &mut Game, id: ObjectId, player: PlayerId) {
    if game[player].session.team == if game[id].kind == types::REDTEAMRING { 1 } else { 2 } {
        touch_ring(game, id, player);
    }
}

fn touch_sphere(game: &mut Game, id: ObjectId, player: PlayerId) {
    if !catch(game, id, player) {
        return;
    }
    progress::give_spheres(game, player, 1);
    if matches!(game[id].kind, types::BLUESPHERE | types::FLINGBLUESPHERE) {
        swell(game, id, if game[player].is_in_nights() { 4 } else { 2 });
    }
    if game.level_is(LevelType::NIGHTS) {
        progress::score_link(game, player);
    }
    objects::collect(game, id, player);
}

/// A sphere grows for as long as its death state lasts.
fn swell(game: &mut Game, id: ObjectId, factor: i32) {
    let tics = game.definitions.states[game.type_of(id).death_state].tics;
    let sphere = &mut game[id];
    sphere.goal_scale = sphere.scale * factor;
    sphere.scale_speed = match tics {
        1.. => sphere.goal_scale / sphere.scale / Fixed::from_int(tics),
        _ => Fixed::ratio(4, 5),
    };
}

fn fade_sphere(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let tenths = match game[id].tics {
        tics @ 0..24 => 9 - tics as u32 / 4,
        _ => 6,
    };
    game[id].look.frame = Frame::empty().with_field(Frame::TRANSPARENCY, tenths).bits();
    Continue(())
}

fn touch_bomb(game: &mut Game, id: ObjectId, player: PlayerId) {
    if catch(game, id, player) {
        objects::damage_object(game, game[player].object, Damage::by(id));
        objects::collect(game, id, player);
    }
}
