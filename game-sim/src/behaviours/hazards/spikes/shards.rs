//! Breaking a spike. It becomes four shards: two of its root, and two of its point.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{ObjectFlags, ObjectId, StateId};

use crate::definitions::{Frame, states, types};
use crate::game::CollisionResult::{self, Pass};
use crate::state::Strong;
use crate::{Game, actions, audio, objects, physics};

/// Spikes this near to one that is smashed break too, in units.
const CLUMP_RADIUS: i32 = 56;

/// How far each shard starts to the side, in units.
const SPREAD: i32 = 8;

/// A pair of shards, which fly apart. The numbers are units.
#[derive(Clone, Copy)]
struct Half {
    state: StateId,
    is_point: bool,
    speed: i32,
}

/// A hammer, Metal Sonic's dash and the racing Metal Sonic break spikes, even retracted ones.
pub(super) fn be_smashed(game: &mut Game, id: ObjectId, by: ObjectId) -> Option<CollisionResult> {
    let is_strong = |player| game.players[player as usize].powers.strong.contains(Strong::SPIKE);
    if game[by].kind != types::METALSONIC_RACE && !game[by].player.is_some_and(|it| is_strong(it.0))
    {
        return None;
    }
    if game[by].is_level_with(&game[id]) {
        smash_clump(game, id, by);
    }
    Some(Pass)
}

fn smash_clump(game: &mut Game, id: ObjectId, by: ObjectId) {
    if game[id].flags.contains(ObjectFlags::SOLID) {
        audio::play_sound(game, game.type_of(id).death_sound, Some(by));
    }
    for other in Vec::from_iter(game.world.objects_centred_in(game[id].sector())) {
        let (spike, Some(neighbour)) = (&game[id], game.world.get(other)) else { continue };
        if neighbour.kind == spike.kind
            && neighbour.is_alive()
            && neighbour.flags.contains(ObjectFlags::SOLID)
            && (spike.position - neighbour.position).approx_length() < spike.scaled(CLUMP_RADIUS)
        {
            objects::kill_object(game, other, Damage::by(by));
        }
    }
}

/// The shards fly to the left and right of whatever broke it.
pub(super) fn shatter_upright(game: &mut Game, id: ObjectId, damage: Damage) {
    let facing = damage.inflictor.map_or(Angle::ZERO, |by| game[by].angle);
    for half in halves(game, id) {
        let (lift, rise) = if half.is_point { (12, 7) } else { (0, 6) };
        let up = |units| game[id].upwards(game[id].scaled(units));
        let (offset, rise) = (FixedVec2::ZERO.extend(up(lift)), up(rise));
        split(game, id, half, facing, offset, |game, shard, heading| {
            (game[shard].angle, game[shard].momentum.z) = (heading, rise);
        });
    }
}

pub(super) fn shatter_on_wall(game: &mut Game, id: ObjectId, _: Damage) {
    let halves = halves(game, id);
    if let Some(base) = objects::tracer_of(game, id).filter(|_| game.world.contains(id)) {
        objects::remove_object(game, base);
    }
    let facing = game[id].angle;
    let forward = FixedVec2::polar(facing, game[id].scaled(7)).extend(Fixed::ZERO);
    for half in halves {
        let mut is_upside_down = game.world.random.chance(Fixed::HALF);
        let offset = if half.is_point { forward } else { -forward };
        split(game, id, half, facing, offset, |game, shard, _| {
            let rise = game.world.random.between(5, 7);
            game[shard].momentum.z = game[id].upwards(game[id].scaled(rise));
            game[shard].angle = facing;
            if is_upside_down {
                game[shard].look.frame |= Frame::FLIP_Y.bits();
            }
            is_upside_down = !is_upside_down;
        });
    }
}

/// Plays the sound of breaking, and lists the halves that the type has states for. With no death
/// state the spike just goes.
fn halves(game: &mut Game, id: ObjectId) -> impl Iterator<Item = Half> + use<> {
    let kind = game.type_of(id);
    let root = Half { state: kind.expiry_state, is_point: false, speed: 4 };
    let point = Half { state: kind.death_state, is_point: true, speed: 2 };
    let breaks = point.state != states::NULL;
    match breaks {
        true => actions::play_own(game, id, |kind| kind.death_sound),
        false => objects::remove_object(game, id),
    }
    [root, point].into_iter().filter(move |half| breaks && half.state != states::NULL)
}

/// Throws a shard to the right and one to the left. The last of all is the spike itself.
fn split(
    game: &mut Game,
    id: ObjectId,
    half: Half,
    facing: Angle,
    offset: FixedVec3,
    mut finish: impl FnMut(&mut Game, ObjectId, Angle),
) {
    let (left, speed) = (facing + Angle::DEG_90, game[id].scaled(half.speed));
    let aside = FixedVec2::polar(left, game[id].scaled(SPREAD)).extend(Fixed::ZERO);
    for (heading, aside) in [(left + Angle::DEG_180, -aside), (left, aside)] {
        let is_last = half.is_point && heading == left;
        let shard = if is_last { Some(id) } else { objects::spawn_on(game, id, game[id].kind) };
        let Some(shard) = shard.filter(|&shard| objects::set_state(game, shard, half.state)) else {
            continue;
        };
        game[shard].health = 0;
        objects::set_flags(game, shard, ObjectFlags::NO_CLIP);
        objects::move_to(game, shard, game[shard].position + offset + aside);
        physics::launch(game, shard, heading, speed);
        finish(game, shard, heading);
    }
}

pub(super) fn vanish_on_landing(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let spike = &game[id];
    if spike.health == 0 && (spike.position.z <= spike.floor || spike.top() >= spike.ceiling) {
        objects::remove_object(game, id);
        return Break(());
    }
    Continue(())
}
