//! FOFs that answer to a player: quicksand, and blocks that break, bounce, crumble or bob.

use engine_core::level::{Fof, FofFlags, FofId, Toughness};
use engine_core::math::Fixed;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Footprint, Object, ObjectId, PlayerId, Slab};
use smallvec::SmallVec;

use super::{Player, PlayerFlags};
use crate::Game;
use crate::definitions::states;

/// The fastest that a bouncy block throws a player up or down, in units per tic.
const BOUNCE_LIMIT: Fixed = Fixed::from_int(24);

type Blocks = SmallVec<[(FofId, Slab); 4]>;

impl Player {
    fn breaks(&self, toughness: Toughness) -> bool {
        let (jumped, spins) = (self.is(PlayerFlags::JUMPED), self.is(PlayerFlags::SPINNING));
        self.stats.breaks_walls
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

impl Game {
    /// The FOFs that pass a test, in the sectors that an object touches.
    fn blocks_around(&self, id: ObjectId, wanted: impl Fn(&Fof) -> bool) -> Blocks {
        let (level, object) = (&self.world.level, &self[id]);
        let footprint = Footprint::for_effects(level, object);
        let fofs = object.touched_sectors().flat_map(|sector| level.fofs_in(sector));
        (fofs.filter(|(_, fof)| fof.exists() && wanted(fof)))
            .map(|(id, fof)| (id, footprint.fof(fof)))
            .collect()
    }

    /// The same for where its horizontal momentum is about to take it.
    fn blocks_ahead(&self, id: ObjectId, wanted: impl Fn(&Fof) -> bool) -> Blocks {
        let (level, object) = (&self.world.level, &self[id]);
        let ahead = object.xy() + object.momentum.xy();
        let footprint = Footprint::at(level, ahead, object.radius);
        let sectors = self.world.sectors_under(ahead, object.radius);
        let fofs = sectors.flat_map(|sector| level.fofs_in(sector));
        (fofs.filter(|(_, fof)| fof.exists() && wanted(fof)))
            .map(|(id, fof)| (id, footprint.fof(fof)))
            .collect()
    }

    fn block_to_bust(&self, id: ObjectId, able: impl Fn(&Fof) -> bool) -> Option<(FofId, Slab)> {
        self.blocks_ahead(id, |fof| fof.flags.contains(FofFlags::BUSTABLE) && able(fof))
            .into_iter()
            .find(|&(fof, slab)| strikes(&self[id], &self.world.level.fofs[fof], slab))
    }

    pub(super) fn bust_blocks(&mut self, id: PlayerId) {
        let body = self[id].object;
        let found = self.block_to_bust(body, |fof| self[id].breaks(fof.bustable.toughness));
        let Some((fof, slab)) = found else { return };
        let toughness = self.world.level.fofs[fof].bustable.toughness;
        let Object { position, momentum, .. } = &mut self[body];
        if position.z >= slab.top && matches!(toughness, Toughness::Touch | Toughness::Spin) {
            momentum.z = momentum.z >> 1;
        } else if toughness == Toughness::Touch {
            (momentum.x, momentum.y) = (momentum.x >> 1, momentum.y >> 1);
        }
        self.bust(fof, body);
    }

    pub(crate) fn bust_with_pushable(&mut self, id: ObjectId) {
        if let Some((fof, _)) = self.block_to_bust(id, |fof| fof.bustable.by_pushables) {
            self.bust(fof, id);
        }
    }

    fn bust(&mut self, id: FofId, breaker: ObjectId) {
        let fof = &self.world.level.fofs[id];
        let (tag, sector) = (fof.bustable.trigger_tag, fof.target);
        self.shatter(id);
        if let Some(tag) = tag {
            self.run_executor(tag, Some(breaker), Some(sector));
        }
    }

    pub(super) fn bounce_off_blocks(&mut self, id: PlayerId) {
        let body = self.body(id);
        let next_z = body.position.z + body.momentum.z;
        let hit = (self.blocks_ahead(self[id].object, |fof| fof.bounce.is_some()).into_iter())
            .find(|(_, slab)| next_z <= slab.top && next_z + body.height >= slab.bottom);
        let Some((fof, slab)) = hit else { return };
        let strength = self.world.level.fofs[fof].bounce.unwrap_or_default();

        let (player, body) = self.parts(id);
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
            self.set_pose(id, states::PLAY_JUMP);
        }
    }

    /// The quicksand in the sector under a player's centre, measured there.
    fn quicksand(&self, id: PlayerId) -> Blocks {
        let (level, body) = (&self.world.level, self.body(id));
        (level.fofs_in(body.sector()))
            .filter(|(_, fof)| fof.flags.contains(FofFlags::EXISTS | FofFlags::QUICKSAND))
            .map(|(id, fof)| (id, level.fof_slab_at(fof, body.xy())))
            .collect()
    }

    pub(crate) fn is_in_quicksand(&self, id: PlayerId) -> bool {
        let (z, height) = (self.body(id).position.z, self.body(id).height);
        self.quicksand(id).iter().any(|(_, sand)| z <= sand.top && z + height / 2 >= sand.bottom)
    }

    pub(super) fn sink_in_quicksand(&mut self, id: PlayerId) {
        if self.body(id).rise().is_positive() {
            return;
        }
        for (fof, sand) in self.quicksand(id) {
            let (level, body) = (&self.world.level, self.body(id));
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
            self.parts(id).1.position.z = z;
            if self.body(id).momentum.z.is_zero() {
                self.land_player(id, false);
            }
            let momentum = &mut self.parts(id).1.momentum;
            momentum.set_xy(momentum.xy() * friction);
        }
    }

    /// Starts the crumbling and floating blocks under a player.
    pub(super) fn weigh_on_blocks(&mut self, id: PlayerId) {
        let body_id = self[id].object;
        let gives_way = |fof: &Fof| fof.flags.intersects(FofFlags::CRUMBLE | FofFlags::FLOAT_BOB);
        for (fof, slab) in self.blocks_around(body_id, gives_way) {
            let (body, flags) = (&self[body_id], self.world.level.fofs[fof].flags);
            let gap = if body.is_flipped() {
                slab.bottom - body.top()
            } else {
                body.position.z - slab.top
            };
            let comes_down = body.rise().is_negative() && gap.abs() <= body.momentum.z.abs();
            if flags.contains(FofFlags::CRUMBLE) && gap.is_zero() {
                self.crumble_under(fof, body_id);
            }
            let is_water = |fof: &Fof| fof.flags.contains(FofFlags::SWIMMABLE);
            if flags.contains(FofFlags::FLOAT_BOB)
                && comes_down
                && !self.blocks_around(body_id, is_water).is_empty()
            {
                self.bob_under(fof, body_id);
            }
        }
    }

    pub(super) fn bump_blocks_above(&mut self, id: PlayerId) {
        let body = self[id].object;
        for (fof, slab) in self.blocks_around(body, |fof| fof.flags.contains(FofFlags::MARIO)) {
            if slab.bottom == self[body].ceiling && !self[body].is_flipped() {
                self.bump_block(fof, body);
            }
        }
    }
}
