//! Teetering: a player who stands still at an edge flails.

use engine_core::level::{Fof, FofFlags, PolyobjectFlags};
use engine_core::math::{Bounds, Fixed, FixedVec2};
use engine_core::world::{Object, ObjectFlags, PlayerId, Slab, Status};

use super::abilities::wall::Climber;
use crate::definitions::states;
use crate::physics::STEP_HEIGHT;
use crate::state::Pose;
use crate::{Game, objects, physics};

/// How near to the edge the player's middle must be, in units.
const FOOTHOLD: i32 = 5;

const CORNERS: [(i32, i32); 4] = [(1, -1), (-1, -1), (1, 1), (-1, 1)];

#[doc(alias = "P_DoTeeter")]
pub(super) fn teeter(game: &mut Game, id: PlayerId) {
    let (player, body) = (&game[id], game.body(id));
    if !body.momentum.is_zero() {
        if player.pose == Pose::Edge {
            objects::set_player_state(game, id, states::PLAY_STND);
        }
    } else if player.pose == Pose::Idle
        && player.carrier.is_none()
        && !body.status.contains(Status::GOO)
        && is_at_edge(game, id)
    {
        objects::set_player_state(game, id, states::PLAY_EDGE);
    }
}

fn is_at_edge(game: &Game, id: PlayerId) -> bool {
    let body = game.body(id);
    let slope = physics::slope_under(game, game[id].object);
    let is_steep = slope.is_some_and(|slope| slope.gradient >= Fixed::HALF);
    let is_over_drop =
        over_polyobjects(game, body).unwrap_or_else(|| is_steep || over_level(game, body));
    is_over_drop && (body.is_flipped() || over_objects(game, id))
}

/// Whether a block that is not under the ground leaves the player over a drop.
fn misses(body: &Object, block: Slab, ground: Fixed) -> Option<bool> {
    let (Climber { feet, head, .. }, step) = (Climber::of(body), body.scaled(STEP_HEIGHT));
    let is_overhead = block.bottom > head && feet > ground + step;
    (block.top >= ground).then_some(block.top < feet - step || is_overhead)
}

/// The corners of the foothold are tried up to the first that has FOFs, which then decide.
fn over_level(game: &Game, body: &Object) -> bool {
    let (level, upright) = (&game.world.level, Climber::of(body));
    let bears = |fof: &Fof| {
        let is_firm = fof.flags.intersects(FofFlags::BLOCK_PLAYER | FofFlags::QUICKSAND);
        fof.exists() && (is_firm || level.is_lava(fof))
    };
    let mut is_over_drop = false;
    for (x, y) in CORNERS {
        let corner = body.xy() + FixedVec2::from_int(x, y) * body.scaled(FOOTHOLD);
        let sector = level.sector_at(corner);
        let plane = level.sectors[sector].plane(upright.planes()[0]);
        let ground = body.upwards(level.height_at(plane, corner));
        is_over_drop |= ground < own_ground(body) - body.scaled(STEP_HEIGHT);
        if !level.sectors[sector].fofs.is_empty() {
            let blocks = level.fofs_in(sector).filter(|(_, fof)| bears(fof));
            let verdicts =
                blocks.filter_map(|(_, fof)| misses(body, upright.block(level, fof), ground));
            return verdicts.reduce(|all, this| all && this).unwrap_or(is_over_drop);
        }
    }
    is_over_drop
}

fn own_ground(body: &Object) -> Fixed {
    if body.is_flipped() { -body.ceiling } else { body.floor }
}

fn over_polyobjects(game: &Game, body: &Object) -> Option<bool> {
    let (level, upright) = (&game.world.level, Climber::of(body));
    let cells = game.world.cells_under(body.bounds()).by_row();
    (cells.flat_map(|cell| game.world.polyobjects_in(cell)).map(|id| &level.polyobjects[id]))
        .filter(|it| it.flags.intersects(PolyobjectFlags::SOLID))
        .filter(|it| level.box_in_polyobject(body.bounds(), it))
        .filter_map(|it| misses(body, upright.upright(level.polyobject_slab(it)), own_ground(body)))
        .reduce(|all, this| all && this)
}

/// Solid objects under the player hold it steady, alone or by the area that they cover together.
fn over_objects(game: &Game, id: PlayerId) -> bool {
    let body = game.body(id);
    let is_under = |other: &&Object| {
        let (gap, reach) = (other.xy() - body.xy(), body.radius + other.radius);
        other.flags.contains(ObjectFlags::SOLID)
            && !other.flags.contains(ObjectFlags::NO_CLIP)
            && other.player.is_none()
            && gap.x.abs().max(gap.y.abs()) < reach
            && other.position.z <= body.top()
    };
    let cells = game.world.cells_under(body.bounds()).by_column();
    let near = cells.flat_map(|cell| game.world.objects_in(cell)).map(|other| &game[other]);
    let (mut covered, mut is_over_drop) = (Bounds::EMPTY, true);
    for other in near.filter(is_under) {
        if other.top() + body.scale != body.position.z {
            is_over_drop = other.top() < body.position.z - body.scaled(STEP_HEIGHT);
            continue;
        }
        let top = Bounds::square(other.xy(), other.radius - body.scaled(FOOTHOLD));
        covered = covered.including(top.min).including(top.max);
        if covered.including(body.xy()) == covered {
            return false;
        }
    }
    is_over_drop
}
