//! Blocks that give up an item when hit from below.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{Fof, FofFlags, FofId, PlaneKind, SectorId};
use engine_core::math::Fixed;
use engine_core::tick::Blow;
use engine_core::world::{self, ObjectFlags, ObjectId};

use super::show_texture;
use crate::Game;
use crate::definitions::Role;
use crate::specials::planes::step::{Progress, Step};
use crate::specials::thinkers::until;
use crate::specials::{Claim, Thinker};

const HOP_HEIGHT: Fixed = Fixed::from_int(32);
const HOP_SPEED: Fixed = Fixed::from_int(4);
const ITEM_SPEED: Fixed = Fixed::from_int(6);

/// A Mario block that is a brick has the flag that makes water goo.
const BRICK: FofFlags = FofFlags::GOO;

impl Game {
    pub(super) fn start_mario_block(&mut self, fof: FofId) {
        if self.world.level.fofs[fof].flags & (FofFlags::MARIO | BRICK) == FofFlags::MARIO {
            self.specials.thinkers.start(&[], Face(fof));
        }
    }

    /// A player's object has hit a Mario block from below.
    pub(crate) fn bump_block(&mut self, id: FofId, player: ObjectId) {
        let Fof { control, target, flags, .. } = self.world.level.fofs[id];
        if flags.contains(BRICK) {
            return self.shatter(id);
        }
        let claims = Claim::both_planes(control);
        if claims.iter().any(|&claim| self.specials.thinkers.is_held(claim)) {
            return;
        }
        self.world.level.fofs[id].flags |=
            FofFlags::SOLID | FofFlags::RENDER_ALL | FofFlags::CUT_LEVEL;
        let Some(item) = self.item_in(control) else { return };
        let [bottom, top] = self.heights(control);
        self.specials.thinkers.start(&claims, Hop { control, home: bottom, up: true });

        world::teleport(self, item, self.world.level.sectors[target].centre.extend(top));
        self[item].momentum.z = ITEM_SPEED;
        let is_pickup = matches!(self.type_of(item).role, Role::Ring | Role::Token);
        match self[player].player {
            _ if self[item].flags.contains(ObjectFlags::MONITOR) => {
                self.damage(item, Blow::by(player));
            }
            Some(collector) if is_pickup => self.touch_special(collector, item),
            _ => {}
        }
    }

    /// The next object that a block's control sector holds.
    fn item_in(&self, control: SectorId) -> Option<ObjectId> {
        let is_item = |&id: &ObjectId| self[id].player.is_none() && self[id].is_alive();
        self.world.objects_touching(control).filter(is_item).last()
    }
}

/// Shows whether a block is full or empty.
#[derive(Debug)]
struct Face(FofId);

impl Thinker for Face {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let Fof { control, line, .. } = game.world.level.fofs[self.0];
        if game.specials.thinkers.is_held(Claim::Plane(control, PlaneKind::Floor)) {
            return Continue(());
        }
        let is_empty = game.item_in(control).is_none();
        let level = &mut game.world.level;
        show_texture(level, line, is_empty);
        if let Some(flats) = level.lines[line].back_sector.map(|id| &level.sectors[id]) {
            let flat = if is_empty { flats.floor.texture } else { flats.ceiling.texture };
            for plane in PlaneKind::BOTH {
                if level.sectors[control].plane(plane).texture != flat {
                    level.sectors[control].plane_mut(plane).texture = flat;
                }
            }
        }
        Continue(())
    }
}

#[derive(Debug)]
struct Hop {
    control: SectorId,
    home: Fixed,
    up: bool,
}

impl Thinker for Hop {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let step =
            Step::new(HOP_SPEED, if self.up { self.home + HOP_HEIGHT } else { self.home }, self.up);
        let progress = game.step_block(self.control, PlaneKind::Floor, step);
        if progress == Progress::Moving && game.height(self.control, PlaneKind::Floor) != step.goal
        {
            return Continue(());
        }
        until(!std::mem::take(&mut self.up))
    }
}
