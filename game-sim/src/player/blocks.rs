//! FOFs that answer to a player: quicksand, and blocks that break, bounce, crumble or bob.

use engine_core::level::{Fof, FofFlags, FofId, Toughness};
use engine_core::math::Fixed;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Footprint, Object, ObjectId, PlayerId, Slab};
use smallvec::SmallVec;

use super::body::land_player;
use crate::definitions::states;
use crate::state::{Player, PlayerFlags};
use crate::{Game, objects, specials};

/// The fastest that a bouncy block throws a player up or down, in units per tic.
const BOUNCE_LIMIT: Fixed = Fixed::from_int(24);

type Blocks = SmallVec<[(FofId, Slab); 4]>;

impl Player {
    fn breaks(&self, toughness: Toughness) -> bool {
        let (jumped, spins) = (self.is(PlayerFlags::JUMPED), self.is(PlayerFlags::SPINNING));
        self.stats.has(crate::state::SkinFlags::CAN_BUST_WALLS)
            || match toughness {
                Toughness::Touch => true,
                Toughness::Spin => jumped || spins,
                Toughness::Regular => spins && !jumped,
                Toughness::Strong => false,
            }
    }
}

/// Whether an object's next move takes it into a bustable block from a side that breaks it.
fn strikes(object: &Object, fof: &Fof, slab: Slab) -> bool {
    let (z, top, speed) = (object.position.z, object.top(), object.momentum.z);
    match fof.bustable.toughness {
        _ if fof.bustable.only_from_below => (top..=top + speed).contains(&slab.bottom),
        Toughness::Touch => z + speed <= slab.top && top + speed >= slab.bottom,
        Toughness::Spin => z + speed <= slab.top && top >= slab.bottom,
        Toughness::Regular | Toughness::Strong => z < slab.top && top >= slab.bottom,
    }
}

/// The FOFs that pass a test, in the sectors that an object touches.
fn blocks_around(game: &Game, id: ObjectId, wanted: impl Fn(&Fof) -> bool) -> Blocks {
    let (level, object) = (&game.world.level, &game[id]);
    let footprint = Footprint::for_effects(level, object);
    let fofs = object.touched_sectors().flat_map(|sector| level.fofs_in(sector));
    (fofs.filter(|(_, fof)| fof.exists() && wanted(fof)))
        .map(|(id, fof)| (id, footprint.fof(fof)))
        .collect()
}

/// The same for where its horizontal momentum is about to take it.
fn blocks_ahead(game: &Game, id: ObjectId, wanted: impl Fn(&Fof) -> bool) -> Blocks {
    let (level, object) = (&game.world.level, &game[id]);
    let ahead = object.xy() + object.momentum.xy();
    let footprint = Footprint::at(level, ahead, object.radius);
    let sectors = game.world.sectors_under(ahead, object.radius);
    let fofs = sectors.flat_map(|sector| level.fofs_in(sector));
    (fofs.filter(|(_, fof)| fof.exists() && wanted(fof)))
        .map(|(id, fof)| (id, footprint.fof(fof)))
        .collect()
}

fn block_to_bust(game: &Game, id: ObjectId, able: impl Fn(&Fof) -> bool) -> Option<(FofId, Slab)> {
    blocks_ahead(game, id, |fof| fof.flags.contains(FofFlags::BUSTABLE) && able(fof))
        .into_iter()
        .find(|&(fof, slab)| strikes(&game[id], &game.world.level.fofs[fof], slab))
}

pub(super) fn bust_blocks(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    let found = block_to_bust(game, body, |fof| game[id].breaks(fof.bustable.toughness));
    let Some((fof, slab)) = found else { return };
    let toughness = game.world.level.fofs[fof].bustable.toughness;
    let Object { position, momentum, .. } = &mut game[body];
    if position.z >= slab.top && matches!(toughness, Toughness::Touch | Toughness::Spin) {
        momentum.z = momentum.z >> 1;
    } else if toughness == Toughness::Touch {
        (momentum.x, momentum.y) = (momentum.x >> 1, momentum.y >> 1);
    }
    bust(game, fof, body);
}

pub(crate) fn bust_with_pushable(game: &mut Game, id: ObjectId) {
    if let Some((fof, _)) = block_to_bust(game, id, |fof| fof.bustable.by_pushables) {
        bust(game, fof, id);
    }
}

fn bust(game: &mut Game, id: FofId, breaker: ObjectId) {
    let fof = &game.world.level.fofs[id];
    let (tag, sector) = (fof.bustable.trigger_tag, fof.target);
    specials::shatter(game, id);
    if let Some(tag) = tag {
        specials::run_executor(game, tag, Some(breaker), Some(sector));
    }
}

pub(super) fn bounce_off_blocks(game: &mut Game, id: PlayerId) {
    let body = game.body(id);
    let next_z = body.position.z + body.momentum.z;
    let hit = (blocks_ahead(game, game[id].object, |fof| fof.bounce.is_some()).into_iter())
        .find(|(_, slab)| next_z <= slab.top && next_z + body.height >= slab.bottom);
    let Some((fof, slab)) = hit else { return };
    let strength = game.world.level.fofs[fof].bounce.unwrap_or_default();

    let (player, body) = game.parts(id);
    if slab.overlaps(body) {
        body.momentum.set_xy(-(body.momentum.xy() * strength));
    } else {
        let rebound = -(body.momentum.z * strength);
        if rebound.abs() < strength * 2 {
            return;
        }
        body.momentum.z = rebound.clamp(-BOUNCE_LIMIT, BOUNCE_LIMIT);
    }
    if player.is(PlayerFlags::SPINNING) {
        player.flags.remove(PlayerFlags::SPINNING);
        player.flags.insert(PlayerFlags::JUMPED | PlayerFlags::THOKKED);
        objects::set_pose(game, id, states::PLAY_JUMP);
    }
}

/// The quicksand in the sector under a player's centre, measured there.
fn quicksand(game: &Game, id: PlayerId) -> Blocks {
    let (level, body) = (&game.world.level, game.body(id));
    (level.fofs_in(body.sector()))
        .filter(|(_, fof)| fof.flags.contains(FofFlags::EXISTS | FofFlags::QUICKSAND))
        .map(|(id, fof)| (id, level.fof_slab_at(fof, body.xy())))
        .collect()
}

pub(crate) fn is_in_quicksand(game: &Game, id: PlayerId) -> bool {
    let (z, height) = (game.body(id).position.z, game.body(id).height);
    quicksand(game, id).iter().any(|(_, sand)| z <= sand.top && z + height / 2 >= sand.bottom)
}

pub(super) fn sink_in_quicksand(game: &mut Game, id: PlayerId) {
    if game.body(id).rise().is_positive() {
        return;
    }
    for (fof, sand) in quicksand(game, id) {
        let (level, body) = (&game.world.level, game.body(id));
        if sand.top < body.position.z || sand.bottom >= body.top() {
            continue;
        }
        let Fof { sink_speed, friction, .. } = level.fofs[fof];
        let sink = sink_speed / Fixed::from_int(TICS_PER_SECOND as i32);
        let z = if body.is_flipped() {
            let ceiling = level.ceiling_at(body.sector(), body.xy());
            (body.position.z + sink).min(ceiling - body.height)
        } else {
            (body.position.z - sink).max(level.floor_at(body.sector(), body.xy()))
        };
        game.parts(id).1.position.z = z;
        if game.body(id).momentum.z.is_zero() {
            land_player(game, id, false);
        }
        let momentum = &mut game.parts(id).1.momentum;
        momentum.set_xy(momentum.xy() * friction);
    }
}

/// Starts the crumbling and floating blocks under a player.
pub(super) fn weigh_on_blocks(game: &mut Game, id: PlayerId) {
    let body_id = game[id].object;
    let gives_way = |fof: &Fof| fof.flags.intersects(FofFlags::CRUMBLE | FofFlags::FLOAT_BOB);
    for (fof, slab) in blocks_around(game, body_id, gives_way) {
        let (body, flags) = (&game[body_id], game.world.level.fofs[fof].flags);
        let gap =
            if body.is_flipped() { slab.bottom - body.top() } else { body.position.z - slab.top };
        let comes_down = body.rise().is_negative() && gap.abs() <= body.momentum.z.abs();
        if flags.contains(FofFlags::CRUMBLE) && gap.is_zero() {
            specials::crumble_under(game, fof, body_id);
        }
        let is_water = |fof: &Fof| fof.flags.contains(FofFlags::SWIMMABLE);
        if flags.contains(FofFlags::FLOAT_BOB)
            && comes_down
            && !blocks_around(game, body_id, is_water).is_empty()
        {
            specials::bob_under(game, fof, body_id);
        }
    }
}

pub(super) fn bump_blocks_above(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    for (fof, slab) in blocks_around(game, body, |fof| fof.flags.contains(FofFlags::MARIO)) {
        if slab.bottom == game[body].ceiling && !game[body].is_flipped() {
            specials::bump_block(game, fof, body);
        }
    }
}
