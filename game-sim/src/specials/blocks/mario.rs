//! Blocks that give up an item when hit from below.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{Fof, FofFlags, FofId, PlaneKind, SectorId};
use engine_core::math::Fixed;
use engine_core::tick::Damage;
use engine_core::world::{ObjectFlags, ObjectId};

use super::shatter::shatter;
use super::show_texture;
use crate::definitions::types;
use crate::specials::planes::step::Progress;
use crate::specials::planes::{plane_height, plane_heights, step_block};
use crate::specials::thinkers::{Think, until};
use crate::state::thinkers::Claim;
use crate::state::thinkers::blocks::{MarioFace, MarioHop};
use crate::state::thinkers::planes::Step;
use crate::{Game, objects, physics};

const HOP_HEIGHT: Fixed = Fixed::from_int(32);
const HOP_SPEED: Fixed = Fixed::from_int(4);
const ITEM_SPEED: Fixed = Fixed::from_int(6);

/// A Mario block that is a brick has the flag that makes water goo.
const BRICK: FofFlags = FofFlags::GOO;

pub(super) fn start_mario_block(game: &mut Game, fof: FofId) {
    if game.world.level.fofs[fof].flags & (FofFlags::MARIO | BRICK) == FofFlags::MARIO {
        game.specials.thinkers.start(&[], MarioFace(fof));
    }
}

/// A player's object has hit a Mario block from below.
pub(crate) fn bump_block(game: &mut Game, id: FofId, player: ObjectId) {
    let Fof { control, target, flags, .. } = game.world.level.fofs[id];
    if flags.contains(BRICK) {
        return shatter(game, id);
    }
    let claims = Claim::both_planes(control);
    if claims.iter().any(|&claim| game.specials.thinkers.is_held(claim)) {
        return;
    }
    game.world.level.fofs[id].flags |= FofFlags::SOLID | FofFlags::RENDER_ALL | FofFlags::CUT_LEVEL;
    let Some(item) = item_in(game, control) else { return };
    let [bottom, top] = plane_heights(game, control);
    game.specials.thinkers.start(&claims, MarioHop { control, home: bottom, up: true });

    physics::teleport(game, item, game.world.level.sectors[target].centre.extend(top));
    game[item].momentum.z = ITEM_SPEED;
    let is_pickup = matches!(game[item].kind, types::RING | types::COIN | types::TOKEN);
    match game[player].player {
        _ if game[item].flags.contains(ObjectFlags::MONITOR) => {
            objects::damage_object(game, item, Damage::by(player));
        }
        Some(collector) if is_pickup => objects::touch_special(game, item, game[collector].object),
        _ => {}
    }
}

/// The next object that a block's control sector holds.
fn item_in(game: &Game, control: SectorId) -> Option<ObjectId> {
    let is_item = |&id: &ObjectId| game[id].player.is_none() && game[id].is_alive();
    game.world.objects_touching(control).filter(is_item).last()
}

impl Think for MarioFace {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let Fof { control, line, .. } = game.world.level.fofs[self.0];
        if game.specials.thinkers.is_held(Claim::Plane(control, PlaneKind::Floor)) {
            return Continue(());
        }
        let is_empty = item_in(game, control).is_none();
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

impl Think for MarioHop {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let step =
            Step::new(HOP_SPEED, if self.up { self.home + HOP_HEIGHT } else { self.home }, self.up);
        let progress = step_block(game, self.control, PlaneKind::Floor, step);
        if progress == Progress::Moving
            && plane_height(game, self.control, PlaneKind::Floor) != step.goal
        {
            return Continue(());
        }
        until(!std::mem::take(&mut self.up))
    }
}
