//! A hoop: a ring of beads round a centre, filled with rings of invisible sensors.
//!
//! The beads and then the sensors form one chain. The centre has the hoop's pitch as its
//! `move_direction` and its yaw as its `move_count`, in degrees. Its extra values are the number of
//! beads, and the radius for each tic of their fuses.

use std::ops::ControlFlow::{self, Break};

use engine_core::level::{LevelType, ThingId};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Object, ObjectId, PlayerId, TypeId};

use crate::behaviours::PLAIN;
use crate::definitions::{sounds, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, audio, objects, progress};

const THING: u16 = 1713;
const MAX_BEADS: i32 = 1024;
/// The radius for each piece of a ring, in units.
const SPACING: i32 = 4;
/// A ring of sensors that has fewer than this is the innermost.
const FEWEST_SENSORS: i32 = 8;
/// The steps of a whole turn.
const STEPS: i32 = 8192;
/// The `threshold` of a centre whose hoop has been flown through.
const SPENT: i32 = 4242;
/// The beads close up as their fuses fall from the first figure, and spread as they rise to the second.
const CLOSING_TICS: i32 = 11;
const SPREADING_TICS: i32 = 32;
const DRILL_REWARD: i32 = 17;

const BEAD: Behaviour = Behaviour { scenery_think: collapse, ..PLAIN };
const SENSOR: Behaviour = Behaviour { touch: fly_through, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.thing(THING, spawn);
    rules.behaviour(&[types::HOOP], &BEAD);
    rules.behaviour(&[types::HOOPCOLLIDE], &SENSOR);
}

pub(super) fn is_spent(object: &Object) -> bool {
    object.kind == types::HOOPCENTER && object.threshold == SPENT
}

/// Where one of `count` pieces is, from the middle of a hoop.
fn offset(centre: &Object, [index, count]: [i32; 2], radius: Fixed) -> FixedVec3 {
    let [pitch, yaw] = [centre.move_direction, centre.move_count]
        .map(|it| Angle::from_degrees(Fixed::from_int(it)));
    let step = index.wrapping_mul(STEPS.checked_div(count).unwrap_or(0));
    let FixedVec2 { x, y: up } = FixedVec2::polar(Angle::from_step(step as u32), radius);
    let y = up * -pitch.sin();
    FixedVec3::new(x * yaw.cos() + y * -yaw.sin(), x * yaw.sin() + y * yaw.cos(), up * pitch.cos())
}

fn spawn_centred(game: &mut Game, kind: TypeId, middle: FixedVec3) -> Option<ObjectId> {
    let id = objects::spawn(game, kind, middle)?;
    let object = &mut game[id];
    object.position.z -= object.height / 2;
    Some(id)
}

#[doc(alias = "P_SpawnHoop")]
pub(super) fn spawn(game: &mut Game, thing_id: ThingId) {
    let thing = game.world.level.things[thing_id].clone();
    let height = [Fixed::from_int(thing.height.into()), Fixed::ZERO];
    let z = objects::height_in_sector(game, &thing, types::HOOP, height, false);
    let middle = thing.position.extend(z);
    let Some(centre) = spawn_centred(game, types::HOOPCENTER, middle) else { return };
    let radius = Fixed::from_int(thing.args[0]);
    let mut count = radius.to_int() / SPACING;
    if count > MAX_BEADS {
        return game
            .report_over_budget(format!("thing {thing_id} is a hoop of over {MAX_BEADS} beads"));
    }
    let hub = &mut game[centre];
    (hub.move_direction, hub.move_count) = (thing.pitch.into(), thing.angle.into());
    (hub.thing, hub.extra) = (Some(thing_id), [count, (radius / 12).raw()]);

    let mut last = None;
    let mut add_ring = |game: &mut Game, kind, count, radius| {
        for index in 0..count {
            let place = middle + offset(&game[centre], [index, count], radius);
            let Some(piece) = spawn_centred(game, kind, place) else { continue };
            if kind == types::HOOP {
                dress_bead(game, piece, centre, index);
            }
            last.replace(piece).inspect(|&previous| objects::join_chain(game, previous, piece));
        }
    };
    add_ring(game, types::HOOP, count, radius);
    loop {
        count = if count >= 32 { count - 16 } else { count / 2 };
        add_ring(game, types::HOOPCOLLIDE, count, Fixed::from_int(count * SPACING));
        if count < FEWEST_SENSORS {
            break;
        }
    }
}

fn dress_bead(game: &mut Game, bead: ObjectId, centre: ObjectId, index: i32) {
    if game.level_is(LevelType::CHRISTMAS) {
        objects::set_state(
            game,
            bead,
            objects::state_after(game.type_of(bead).see_state, index % 2),
        );
    }
    (game[bead].target, game[bead].fuse) = (Some(centre), 0);
}

fn fly_through(game: &mut Game, sensor: ObjectId, player: PlayerId) {
    let first =
        objects::follow_links(game, sensor, objects::previous_in_chain).last().unwrap_or(sensor);
    let rest = objects::follow_links(game, first, objects::next_in_chain);
    for (piece, index) in [first].into_iter().chain(rest).zip(0..) {
        if game[piece].kind != types::HOOP {
            objects::remove_object(game, piece);
        } else if let Some(centre) = objects::target_of(game, piece) {
            (game[piece].fuse, game[piece].move_direction) = (CLOSING_TICS, index);
            (game[piece].extra, game[centre].threshold) = (game[centre].extra, SPENT);
        }
    }
    progress::score_link(game, player);
    let flight = &mut game[player].nights;
    flight.drill_meter = flight.drill_meter.saturating_add(DRILL_REWARD);
    let chime = match flight.link {
        ..=5 => sounds::HOOP1,
        6..=10 => sounds::HOOP2,
        _ => sounds::HOOP3,
    };
    audio::play_sound(game, chime, Some(game[player].object));
}

/// A bead's `move_direction` is its place in the ring, and its `move_count` is set once it spreads.
#[doc(alias = "P_MoveHoop")]
fn collapse(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let bead = &game[id];
    if bead.fuse > 1
        && let Some(centre) = objects::target_of(game, id)
    {
        let radius = Fixed::from_raw(bead.extra[1]) * bead.fuse;
        let offset = offset(&game[centre], [bead.move_direction, bead.extra[0]], radius);
        let position =
            objects::middle(game, centre) + offset - FixedVec2::ZERO.extend(bead.height / 2);
        objects::move_to(game, id, position);
    }
    let bead = &mut game[id];
    if bead.fuse == 1 {
        bead.move_count = 1;
    }
    bead.fuse = bead.fuse.wrapping_add(if bead.move_count != 0 { 1 } else { -1 });
    if bead.move_count != 0 && bead.fuse > SPREADING_TICS {
        objects::remove_object(game, id);
    }
    Break(())
}
