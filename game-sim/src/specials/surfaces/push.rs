//! Wind and currents.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{FofId, Level, SectorEffects, SectorId};
use engine_core::math::{Angle, FixedVec3};
use engine_core::world::{Footprint, Object, ObjectFlags, ObjectId, PlayerId, Status, TypeId};
use smallvec::SmallVec;

use super::convey;
use crate::definitions::types;
use crate::game::Special;
use crate::specials::special::Source;
use crate::specials::thinkers::Think;
use crate::state::thinkers::executors::Cause;
use crate::state::thinkers::surfaces::Pusher;
use crate::state::{Carrier, PlayerFlags};
use crate::{Game, objects, physics};

pub(super) fn read(source: &Source) -> Vec<Pusher> {
    let sectors = source.level.tagged_or_front_sector(source.id, source.tag(0));
    let pusher = |sector| Pusher {
        sector,
        fof: None,
        force: source.vector(1, 7).extend(source.units(2) >> 7),
        is_current: source.is_set(3),
        slides: source.has(4, 1),
        is_exclusive: !source.has(4, 2),
    };
    sectors.into_iter().map(pusher).collect()
}

impl Special for Pusher {
    fn run(&self, game: &mut Game, _: Cause) {
        game.world.level.sectors[self.sector].effects |= SectorEffects::WIND_OR_CURRENT;
        game.specials.thinkers.start(&[], *self);
    }
}

impl Pusher {
    /// A copy that acts inside a FOF, if this is a pusher of the FOF's control sector.
    pub fn inside(&self, control: SectorId, fof: FofId) -> Option<Self> {
        (self.sector == control && self.fof.is_none()).then_some(Self { fof: Some(fof), ..*self })
    }

    /// An object that only skims the wind gets half of it.
    fn force_on(&self, level: &Level, object: &Object) -> Option<FixedVec3> {
        let (z, footprint) = (object.position.z, Footprint::for_effects(level, object));
        let (is_inside, skims) = match self.fof.map(|id| footprint.fof(&level.fofs[id])) {
            Some(slab) => {
                let middle = z + (object.height >> 1);
                match object.is_flipped() {
                    true if slab.bottom > object.top() || slab.top < middle => return None,
                    true => (middle > slab.bottom, z < slab.bottom),
                    false if slab.top < z || slab.bottom > middle => return None,
                    false => (middle < slab.top, object.top() > slab.top),
                }
            }
            None if z == footprint.floor(self.sector) => (false, true),
            None => (!(level.binary && self.is_current && self.force.z.is_zero()), false),
        };
        let FixedVec3 { x, y, z } = self.force;
        match (is_inside || skims && self.is_current, skims) {
            (true, _) => Some(self.force),
            (false, true) => Some(FixedVec3::new(x >> 1, y >> 1, z >> 1)),
            (false, false) => None,
        }
    }
}

const BUBBLES: [TypeId; 3] = [types::SMALLBUBBLE, types::MEDIUMBUBBLE, types::EXTRALARGEBUBBLE];
const TUMBLEWEEDS: [TypeId; 2] = [types::BIGTUMBLEWEED, types::LITTLETUMBLEWEED];

fn can_be_pushed(game: &Game, id: ObjectId) -> bool {
    let object = &game[id];
    let is_loose = !object.flags.intersects(ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP);
    let yields = match object.player {
        Some(player) => {
            let is_stunned = object.state == game.type_of(id).pain_state
                && (game.config().timers.recovered() + 1..=game.config().timers.flashing)
                    .contains(&game[player].powers.flashing);
            is_loose && !is_stunned && !game[player].is_carried_by(Carrier::Rope)
        }
        None if BUBBLES.contains(&object.kind) => true,
        None => {
            is_loose
                && (physics::counts_as_pushable(game, id) || TUMBLEWEEDS.contains(&object.kind))
        }
    };
    yields && !object.status.contains(Status::PUSHED)
}

/// The view turns an eighth of the way towards the flow each tic.
fn sweep_away(game: &mut Game, id: PlayerId, along: Angle) {
    let jump = game[id].flags & PlayerFlags::ANY_JUMP;
    objects::reset_player(game, id);
    let (player, body) = game.parts(id);
    player.flags |= jump | PlayerFlags::SLIDING;
    body.angle = along;
    let view = player.camera.heading;
    let turn = along - view;
    objects::turn_controls(
        game,
        id,
        if turn > Angle::DEG_180 { view - -turn / 8 } else { view + turn / 8 },
    );
}

impl Think for Pusher {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let level = &game.world.level;
        let place = self.fof.map_or(self.sector, |id| level.fofs[id].target);
        let mut pushes = SmallVec::<[_; 4]>::new();
        for id in game.world.objects_touching(place).filter(|&id| can_be_pushed(game, id)) {
            pushes.extend(self.force_on(level, &game[id]).map(|force| (id, force)));
        }
        for (id, force) in pushes {
            game[id].momentum += force;
            game[id].status.set(Status::PUSHED, self.is_exclusive);
            if let Some(player) = game[id].player {
                convey(&mut game[player], force.xy());
                if self.slides {
                    sweep_away(game, player, force.xy().angle());
                }
            } else if TUMBLEWEEDS.contains(&game[id].kind) {
                game[id].momentum.z += force.xy().approx_length() >> 2;
            }
        }
        Continue(())
    }
}
