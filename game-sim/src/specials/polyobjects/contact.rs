//! Moving a polyobject among objects: it pushes those in its way, and carries those on top.

use engine_core::level::{Level, LineId, Polyobject, PolyobjectFlags, PolyobjectId};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::tick::{Blow, Harm};
use engine_core::world::{self, Object, ObjectFlags, ObjectId, PlayerId, Slab};

use crate::Game;
use crate::player::Conveyance;
use crate::specials::surfaces::CARRY_RATIO;

/// The share of a step that a rolling player gains, in place of what friction would take.
const ROLLING_GRIP: Fixed = Fixed::from_raw(5184);

/// Whose facing turns with a polyobject that they ride.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turns {
    pub players: bool,
    pub others: bool,
}

impl Turns {
    pub fn from_options(options: i32) -> Self {
        Self { players: options & 2 != 0, others: options & 1 == 0 }
    }
}

fn slab(level: &Level, polyobject: &Polyobject) -> Slab {
    let inner = &level.sectors[polyobject.inner_sector];
    Slab { bottom: inner.floor.height, top: inner.ceiling.height }
}

fn is_loose(object: &Object) -> bool {
    !object.flags.intersects(ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP)
}

pub(super) fn stands_on(level: &Level, object: &Object, polyobject: &Polyobject) -> bool {
    let slab = slab(level, polyobject);
    let is_level = if object.is_flipped() {
        object.top() == slab.bottom
    } else {
        object.position.z == slab.top
    };
    is_level && level.box_in_polyobject(object.bounds(), polyobject)
}

impl Game {
    /// Says whether it moved. `thrust` is how hard it pushes.
    pub(super) fn slide_polyobject(
        &mut self,
        id: PolyobjectId,
        step: FixedVec2,
        thrust: Fixed,
    ) -> bool {
        self.world.level.move_polyobject(id, step);
        if !self.clear_the_way(id, thrust) {
            self.world.level.move_polyobject(id, -step);
            return false;
        }
        self.riders(id).into_iter().for_each(|rider| self.carry_rider(rider, step));
        self.world.relink_polyobject(id);
        true
    }

    /// Says whether it turned.
    pub(super) fn spin_polyobject(
        &mut self,
        id: PolyobjectId,
        turn: Angle,
        thrust: Fixed,
        turns: Turns,
    ) -> bool {
        let Polyobject { pivot, angle, .. } = self.world.level.polyobjects[id];
        self.world.level.turn_polyobject(id, turn);
        if !self.clear_the_way(id, thrust) {
            self.world.level.turn_polyobject(id, -turn);
            return false;
        }
        // The outline turns in whole steps of the sine table, so its riders do too.
        let seen_turn = Angle::from_step((angle + turn).step().wrapping_sub(angle.step()));
        for rider in self.riders(id) {
            let offset = self[rider].xy() - pivot;
            self.carry_rider(rider, offset.rotated(seen_turn) - offset);
            match self[rider].player {
                Some(player) if turns.players => self.turn_player(player, self[rider].angle + turn),
                None if turns.others => self[rider].angle += turn,
                _ => {}
            }
        }
        self.world.relink_polyobject(id);
        true
    }

    /// Pushes objects off each line. Fails if the polyobject gives way to one of them.
    fn clear_the_way(&mut self, id: PolyobjectId, thrust: Fixed) -> bool {
        let polyobject = &self.world.level.polyobjects[id];
        let (flags, crushes, slab) =
            (polyobject.flags, polyobject.crushes, slab(&self.world.level, polyobject));
        let lines =
            if flags.intersects(PolyobjectFlags::SOLID) { polyobject.lines.len() } else { 0 };
        let mut is_clear = true;
        for index in 0..lines {
            let line = self.world.level.polyobjects[id].lines[index];
            for cell in self.world.cells_under(self.world.level.lines[line].bounds).by_row() {
                let is_in_the_way = |&id: &ObjectId| {
                    is_loose(&self[id])
                        && slab.overlaps(&self[id])
                        && self.world.level.box_crosses(self[id].bounds(), line)
                };
                for object in Vec::from_iter(self.world.objects_in(cell).filter(is_in_the_way)) {
                    if flags.contains(PolyobjectFlags::STOPPED_BY_PUSHABLES)
                        && self[object].flags.contains(ObjectFlags::PUSHABLE)
                    {
                        is_clear = false;
                    } else {
                        self.push_off(object, line, thrust, crushes);
                    }
                }
            }
        }
        is_clear
    }

    fn push_off(&mut self, id: ObjectId, line: LineId, thrust: Fixed, crushes: bool) {
        let level = &self.world.level;
        let outward = level.lines[line].delta.angle() - Angle::DEG_90;
        let push = FixedVec2::polar(outward, thrust);
        let clear = level.foot_on_line(line, self[id].xy())
            + FixedVec2::polar(outward, self[id].radius)
            + push;
        self[id].thrust(outward, thrust);
        self.world.place(id, clear);
        if crushes
            && self[id].flags.contains(ObjectFlags::SHOOTABLE)
            && !world::check_position(self, id, clear + push)
        {
            self.damage(id, Blow::of(Harm::CRUSHED));
        }
    }

    fn riders(&self, id: PolyobjectId) -> Vec<ObjectId> {
        let (level, polyobject) = (&self.world.level, &self.world.level.polyobjects[id]);
        let mut riders = Vec::new();
        if polyobject.flags.intersects(PolyobjectFlags::SOLID) {
            for object in self
                .world
                .polyobject_cells(id)
                .by_row()
                .flat_map(|cell| self.world.objects_in(cell))
            {
                if is_loose(&self[object])
                    && stands_on(level, &self[object], polyobject)
                    && !riders.contains(&object)
                {
                    riders.push(object);
                }
            }
        }
        riders
    }

    fn carry_rider(&mut self, id: ObjectId, step: FixedVec2) {
        match self.world.get(id).map(|object| object.player) {
            Some(Some(player)) => self.carry_player(player, step),
            Some(None) => drop(world::try_move_by(self, id, step)),
            None => {}
        }
    }

    /// A player is carried by momentum, so that jumping off keeps the polyobject's speed.
    fn carry_player(&mut self, id: PlayerId, step: FixedVec2) {
        let (player, body) = self.parts(id);
        let kept = step * (Fixed::ONE - CARRY_RATIO);
        let (change, conveyed) = match player.conveyance {
            Conveyance::Polyobject => (kept, player.conveyed + kept),
            Conveyance::PolyobjectLastTic => (kept - player.conveyed, kept),
            _ => (FixedVec2::ZERO, kept),
        };
        let grip = step * (Fixed::ONE - body.friction);
        let grip = if player.is_coasting() { grip * ROLLING_GRIP } else { grip };
        body.momentum += (change + grip).extend(Fixed::ZERO);
        (player.conveyed, player.conveyance) = (conveyed, Conveyance::Polyobject);
    }
}
