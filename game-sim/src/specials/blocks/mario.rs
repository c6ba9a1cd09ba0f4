//! Blocks that give up an item when hit from below.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{Fof, FofFlags, FofId, PlaneKind, SectorId};
use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{ObjectFlags, ObjectId, TypeId};

use super::shatter::shatter_part;
use super::show_texture;
use crate::definitions::{sounds, types};
use crate::specials::planes::{plane_height, plane_heights, set_heights, step_plane};
use crate::specials::thinkers::{Think, until};
use crate::state::thinkers::Claim;
use crate::state::thinkers::blocks::{MarioFace, MarioHop};
use crate::state::thinkers::planes::Step;
use crate::{Game, audio, objects};

const HOP_HEIGHT: Fixed = Fixed::from_int(32);
const HOP_SPEED: Fixed = Fixed::from_int(4);
/// In units per tic. What is collected at once has half of it.
const ITEM_SPEED: i32 = 6;

/// What may stray into a control sector, and is no item.
#[rustfmt::skip]
const EFFECTS: [TypeId; 39] = {
    use types::*;
    [
        NULL, UNKNOWN, TAILSOVERLAY, THOK, GHOST, OVERLAY, EMERALDSPAWN, ELEMENTAL_ORB, ATTRACT_ORB,
        FORCE_ORB, ARMAGEDDON_ORB, WHIRLWIND_ORB, PITY_ORB, FLAMEAURA_ORB, BUBBLEWRAP_ORB,
        THUNDERCOIN_ORB, IVSP, SUPERSPARK, BOXSPARKLE, RAIN, SNOWFLAKE, SPLISH, LAVASPLISH, SMOKE,
        SMALLBUBBLE, MEDIUMBUBBLE, TFOG, SEED, PARTICLE, SCORE, DROWNNUMBERS, GOTEMERALD, LOCKON,
        TAG, GOTFLAG, HOOP, HOOPCOLLIDE, NIGHTSCORE, NAMECHECK,
    ]
};

/// A Mario block that is a brick has the flag that makes water goo.
const BRICK: FofFlags = FofFlags::GOO;

pub(super) fn start_mario_block(game: &mut Game, fof: FofId) {
    if game.world.level.fofs[fof].flags & (FofFlags::MARIO | BRICK) == FofFlags::MARIO {
        game.specials.thinkers.start(&[], MarioFace(fof));
    }
}

/// A player's object has hit a Mario block from below.
#[doc(alias = "EV_MarioBlock")]
pub(crate) fn bump_block(game: &mut Game, id: FofId, body: ObjectId) {
    let Fof { control, target, flags, .. } = game.world.level.fofs[id];
    if flags.contains(BRICK) {
        return shatter_part(game, id);
    }
    let claims = Claim::both_planes(control);
    if claims.iter().any(|&claim| game.specials.thinkers.is_held(claim)) {
        return;
    }
    if !flags.intersects(FofFlags::SOLID) {
        game.world.level.fofs[id].flags |=
            FofFlags::SOLID | FofFlags::RENDER_ALL | FofFlags::CUT_LEVEL;
    }
    let Some(item) = item_in(game, control) else {
        return audio::play_sound(game, sounds::MARIO1, Some(body));
    };
    let home = plane_heights(game, control);
    game.specials.thinkers.start(&claims, MarioHop { control, home, up: true });
    give_up(game, item, game.world.level.sectors[target].centre.extend(home[1]), body);
}

/// Throws an item from the top of a block. A monitor breaks there, and its shell goes back in.
fn give_up(game: &mut Game, item: ObjectId, top: FixedVec3, body: ObjectId) {
    let (store, flags) = (game[item].position, game[item].flags);
    put(game, item, top);
    game[item].momentum.z = game[item].scaled(ITEM_SPEED);
    if flags.contains(ObjectFlags::SHOOTABLE) {
        objects::damage_object(game, item, Damage::by(body));
    } else if matches!(game[item].kind, types::RING | types::COIN | types::TOKEN) {
        game[item].momentum.z = game[item].scaled(ITEM_SPEED / 2);
        objects::touch_special(game, item, body);
        audio::play_sound(game, sounds::MARIO1, Some(body));
    } else {
        audio::play_sound(game, sounds::MARIO9, Some(body));
    }
    if flags.contains(ObjectFlags::MONITOR) {
        put(game, item, store);
        game[item].momentum.set_xy(FixedVec2::new(Fixed::EPSILON, Fixed::EPSILON));
    }
}

fn put(game: &mut Game, id: ObjectId, position: FixedVec3) {
    game[id].position.z = position.z;
    game.world.place(id, position.xy());
    game[id].skip_interpolation();
}

/// The next object that a block's control sector holds: roughly, the furthest to the south-west.
fn item_in(game: &Game, control: SectorId) -> Option<ObjectId> {
    let is_item = |&id: &ObjectId| {
        let is_shell = (game.type_of(id).flags - game[id].flags).contains(ObjectFlags::MONITOR);
        game[id].health != 0 && !is_shell && !EFFECTS.contains(&game[id].kind)
    };
    game.world.objects_touching(control).filter(is_item).reduce(|best, id| {
        let offset = game[id].xy() - game[best].xy();
        if offset.x.is_negative() || offset.y.is_negative() { id } else { best }
    })
}

impl Think for MarioFace {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let Fof { control, line, .. } = game.world.level.fofs[self.0];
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
        for plane in [PlaneKind::Ceiling, PlaneKind::Floor] {
            let beyond = if self.up { HOP_HEIGHT } else { -HOP_HEIGHT };
            let goal = plane_height(game, self.control, plane) + beyond;
            step_plane(game, self.control, plane, Step::new(HOP_SPEED, goal, self.up));
        }
        let risen = plane_height(game, self.control, PlaneKind::Ceiling) - self.home[1];
        self.up &= risen < HOP_HEIGHT;
        if !risen.is_positive() {
            set_heights(game, self.control, self.home);
        }
        until(!risen.is_positive())
    }
}
