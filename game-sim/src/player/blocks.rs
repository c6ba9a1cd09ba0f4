//! FOFs that answer to a player: quicksand, and blocks that break, bounce, crumble or bob.

use engine_core::level::{Fof, FofFlags, FofId, Slope, Toughness};
use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Footprint, Object, ObjectId, PlayerId, Slab};
use smallvec::SmallVec;

use super::landing::land_player;
use crate::state::{Player, PlayerFlags, SkinFlags, Strong};
use crate::{Game, objects, specials};

/// The fastest that a bouncy block throws a player up or down, in units per tic.
const BOUNCE_LIMIT: i32 = 24;

/// Water is run on from no further above or below its surface than this, in units.
const SKIM_RANGE: i32 = 30;

type Blocks = SmallVec<[(FofId, Slab); 4]>;

impl Player {
    fn breaks(&self, toughness: Toughness) -> bool {
        let (spins, strong) = (self.is(PlayerFlags::SPINNING), self.powers.strong);
        let breaks_any =
            self.stats.has(SkinFlags::CAN_BUST_WALLS) || strong.intersects(Strong::BUST);
        let breaks_regular = breaks_any
            || spins && !self.is(PlayerFlags::JUMPED)
            || strong.contains(Strong::DASH)
            || self.is_super()
            || self.is(PlayerFlags::DRILLING);
        match toughness {
            Toughness::Touch => true,
            Toughness::Spin => {
                breaks_regular || self.jump_hurts() || spins && !self.is(PlayerFlags::CHARGING)
            }
            Toughness::Regular => breaks_regular,
            Toughness::Strong => breaks_any,
        }
    }

    /// A block as this player's move meets it. A move that breaks floors or ceilings reaches a tic
    /// further, and one that breaks only one of the two spares blocks on its other side.
    fn reach(&self, body: &Object, block: Slab) -> Option<Slab> {
        let strong = self.powers.strong;
        let (z, top, speed) = (body.position.z, body.top(), body.momentum.z);
        let is_spared = match (strong.contains(Strong::FLOOR), strong.contains(Strong::CEILING)) {
            (false, false) => return Some(block),
            (true, true) => false,
            (true, false) if body.is_flipped() => z > block.top,
            (true, false) => z < block.bottom,
            (false, true) if body.is_flipped() => top < block.bottom,
            (false, true) => top > block.top,
        };
        (!is_spared).then_some(Slab { bottom: block.bottom - speed, top: block.top - speed })
    }
}

/// What follows steering: blocks that break, bounce or swallow.
pub(super) fn meet_blocks(game: &mut Game, id: PlayerId) {
    bust_blocks(game, id);
    bounce_off_blocks(game, id);
    sink_in_quicksand(game, id);
}

#[doc(alias = "P_CanRunOnWater")]
pub(crate) fn runs_on_water(game: &Game, id: PlayerId, fof: &Fof) -> bool {
    let body = game.body(id);
    if !fof.flags.contains(FofFlags::SWIMMABLE) || !game[id].skims_water(body) {
        return false;
    }
    let water = game.world.level.fof_slab_at(fof, body.xy());
    let (depth, room) = if body.is_flipped() {
        (water.bottom - body.top(), water.bottom - body.floor)
    } else {
        (water.top - body.position.z, body.ceiling - water.top)
    };
    room >= body.height && depth.abs() < body.scaled(SKIM_RANGE)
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
    blocks_under(game, id, Footprint::for_effects(&game.world.level, &game[id]), wanted)
}

/// The same after a `step`. It is put there and back, which makes it the first that others meet.
fn blocks_ahead(
    game: &mut Game,
    id: ObjectId,
    step: FixedVec3,
    wanted: fn(&Fof) -> bool,
) -> Blocks {
    let home = game[id].position;
    objects::move_to(game, id, home + step);
    let footprint = Footprint::at(&game.world.level, game[id].xy(), game[id].radius);
    let blocks = blocks_under(game, id, footprint, wanted);
    objects::move_to(game, id, home);
    blocks
}

fn blocks_under(
    game: &Game,
    id: ObjectId,
    footprint: Footprint,
    wanted: impl Fn(&Fof) -> bool,
) -> Blocks {
    let fofs = game[id].touched_sectors().flat_map(|sector| game.world.level.fofs_in(sector));
    (fofs.filter(|(_, fof)| fof.exists() && wanted(fof)))
        .map(|(id, fof)| (id, footprint.fof(fof)))
        .collect()
}

/// The first block that an object's next move breaks, as `reach` says that it meets it.
fn block_to_bust(
    game: &mut Game,
    id: ObjectId,
    ahead: FixedVec2,
    reach: impl Fn(&Game, &Fof, Slab) -> Option<Slab>,
) -> Option<(FofId, Slab)> {
    if !game.census.has_bustable_blocks {
        return None;
    }
    let is_bustable = |fof: &Fof| fof.flags.contains(FofFlags::BUSTABLE);
    let near = blocks_ahead(game, id, ahead.extend(Fixed::ZERO), is_bustable);
    near.into_iter().find_map(|(number, slab)| {
        let fof = &game.world.level.fofs[number];
        reach(game, fof, slab).filter(|&slab| strikes(&game[id], fof, slab)).map(|it| (number, it))
    })
}

#[doc(alias = "P_CheckBustableBlocks")]
fn bust_blocks(game: &mut Game, id: PlayerId) {
    let (player, object) = (&game[id], game[id].object);
    let spares_walls = player.powers.strong.intersects(Strong::BUST)
        && !player.powers.strong.contains(Strong::WALL)
        && !player.stats.has(SkinFlags::CAN_BUST_WALLS);
    let ahead = if spares_walls { FixedVec2::ZERO } else { game[object].momentum.xy() };
    let found = block_to_bust(game, object, ahead, |game, fof, slab| {
        game[id].reach(&game[object], slab).filter(|_| game[id].breaks(fof.bustable.toughness))
    });
    let Some((fof, slab)) = found else { return };
    let toughness = game.world.level.fofs[fof].bustable.toughness;
    let Object { position, momentum, .. } = &mut game[object];
    if position.z >= slab.top && matches!(toughness, Toughness::Touch | Toughness::Spin) {
        momentum.z = momentum.z >> 1;
    } else if toughness == Toughness::Touch {
        momentum.set_xy(momentum.xy() >> 1);
    }
    bust(game, fof, object);
}

pub(crate) fn bust_with_pushable(game: &mut Game, id: ObjectId) {
    let reach = |_: &Game, fof: &Fof, slab| fof.bustable.by_pushables.then_some(slab);
    if let Some((fof, _)) = block_to_bust(game, id, game[id].momentum.xy(), reach) {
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

#[doc(alias = "P_CheckBouncySectors")]
fn bounce_off_blocks(game: &mut Game, id: PlayerId) {
    if !game.census.has_bouncy_blocks {
        return;
    }
    let near =
        blocks_ahead(game, game[id].object, game.body(id).momentum, |it| it.bounce.is_some());
    let (level, body) = (&game.world.level, game.body(id));
    let next_z = body.position.z + body.momentum.z;
    let hit = (near.into_iter())
        .find(|(_, slab)| next_z <= slab.top && next_z + body.height >= slab.bottom);
    let Some((fof, slab)) = hit else { return };
    let fof = &level.fofs[fof];
    let strength = fof.bounce.unwrap_or_default();
    if Footprint::at(level, body.xy(), body.radius).fof(fof).overlaps(body) {
        let momentum = &mut game.parts(id).1.momentum;
        return momentum.set_xy(-(momentum.xy() * strength));
    }
    let is_above = (body.position.z - slab.top).abs() < (body.top() - slab.bottom).abs();
    let plane = if is_above { level.fof_top(fof) } else { level.fof_bottom(fof) };
    let slope = plane.slope.map(|slope| &level.slopes[slope]);
    if let Some(momentum) = rebound(body, strength, slope) {
        let (player, body) = game.parts(id);
        body.momentum = momentum;
        if player.is(PlayerFlags::SPINNING) {
            player.flags.insert(PlayerFlags::THOKKED);
        }
    }
}

/// The momentum after a bounce from a block's top or bottom, unless the bounce has died down.
fn rebound(body: &Object, strength: Fixed, slope: Option<&Slope>) -> Option<FixedVec3> {
    let incoming = body.momentum.xy().extend(body.momentum.z * 2);
    let incoming = slope.map_or(incoming, |slope| slope.untilt(incoming));
    let speed = -(incoming.z * strength) / 2;
    let outgoing = incoming.xy().extend(speed.limited(body.scaled(BOUNCE_LIMIT)));
    (speed.abs() >= strength * 2).then(|| slope.map_or(outgoing, |slope| slope.tilt(outgoing)))
}

/// The quicksand in the sector under an object's centre, measured there.
fn quicksand(game: &Game, id: ObjectId) -> Blocks {
    let (level, body) = (&game.world.level, &game[id]);
    (level.fofs_in(body.sector()))
        .filter(|(_, fof)| fof.flags.contains(FofFlags::EXISTS | FofFlags::QUICKSAND))
        .map(|(id, fof)| (id, level.fof_slab_at(fof, body.xy())))
        .collect()
}

#[doc(alias = "P_InQuicksand")]
pub(crate) fn is_in_quicksand(game: &Game, id: ObjectId) -> bool {
    let half = game[id].height / 2;
    let z = game[id].position.z + if game[id].is_flipped() { half } else { Fixed::ZERO };
    quicksand(game, id).iter().any(|(_, sand)| z <= sand.top && z + half >= sand.bottom)
}

#[doc(alias = "P_CheckQuicksand")]
fn sink_in_quicksand(game: &mut Game, id: PlayerId) {
    if game.body(id).rise().is_positive() {
        return;
    }
    for (fof, sand) in quicksand(game, game[id].object) {
        let (level, body) = (&game.world.level, game.body(id));
        if sand.top < body.position.z || sand.bottom >= body.top() {
            continue;
        }
        let Fof { sink_speed, friction, .. } = level.fofs[fof];
        let sink = sink_speed / Fixed::from_int(TICS_PER_SECOND as i32);
        let footprint = Footprint::at(level, body.xy(), body.radius);
        let z = if body.is_flipped() {
            (body.position.z + sink).min(footprint.ceiling(body.sector()) - body.height)
        } else {
            (body.position.z - sink).max(footprint.floor(body.sector()))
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
