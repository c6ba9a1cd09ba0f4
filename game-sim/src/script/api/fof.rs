//! The fields of a FOF.

use engine_core::graphics::BlendMode;
use engine_core::level::{Bustable, Fof, FofFlags, FofId, Plane, PlaneKind, SectorId, Toughness};

use super::prelude::*;
use super::sector::{flat_name, move_plane, set_flat};

/// A mode's `AST_` number. Those of the modes that frames have are 1 more than a frame's.
fn blend_style(mode: BlendMode) -> u8 {
    (1..=5)
        .find(|&number| {
            BlendMode::from_frame_number(number) == mode && mode != BlendMode::Translucent
        })
        .map_or(0, |it| it + 1)
}

/// The older `FF_` layout has the same low flags, then what breaks a FOF, then two more flags.
const OLD_LOW: u32 = (1 << 27) - 1;
const OLD_TOUGHNESS: [(Toughness, u32); 3] =
    [(Toughness::Touch, 1 << 27), (Toughness::Spin, 1 << 28), (Toughness::Strong, 1 << 29)];
const OLD_HIGH: u32 = FofFlags::RIPPLE.union(FofFlags::COLORMAP_ONLY).bits();

fn old_flags(fof: &Fof) -> u32 {
    let toughness = OLD_TOUGHNESS.iter().find(|row| row.0 == fof.bustable.toughness);
    let flags = fof.flags.bits();
    flags & OLD_LOW | toughness.map_or(0, |row| row.1) | (flags & OLD_HIGH) << OLD_TOUGHNESS.len()
}

fn set_old_flags(fof: &mut Fof, old: u32) {
    let kept = fof.flags.bits() & !(OLD_LOW | OLD_HIGH);
    let high = old >> OLD_TOUGHNESS.len() & OLD_HIGH;
    fof.flags = FofFlags::from_bits_retain(kept | old & OLD_LOW | high);
    let toughness = OLD_TOUGHNESS.iter().find(|row| old & row.1 != 0);
    fof.bustable.toughness = toughness.map_or(Toughness::Regular, |row| row.0);
}

pub(super) static FOF: Class = Class {
    name: "ffloor_t",
    fields: fields! { |game, id: FofId|
        "topheight" => game.world.level.sectors[control(game, id)].ceiling.height,
            |z: Fixed| move_plane(game, control(game, id), PlaneKind::Ceiling, z);
        "bottomheight" => game.world.level.sectors[control(game, id)].floor.height,
            |z: Fixed| move_plane(game, control(game, id), PlaneKind::Floor, z);
        "toppic" => flat_name(game, control(game, id), PlaneKind::Ceiling),
            |name: String| set_flat(game, control(game, id), PlaneKind::Ceiling, &name);
        "bottompic" => flat_name(game, control(game, id), PlaneKind::Floor),
            |name: String| set_flat(game, control(game, id), PlaneKind::Floor, &name);
        "toplightlevel" => game.world.level.sectors[control(game, id)].light, |light: i16| {
            let control = control(game, id);
            game.world.level.sectors[control].light = light;
        };
        "topxoffs" => plane(game, id, PlaneKind::Ceiling).offset.x, |new: _| plane_mut(game, id, PlaneKind::Ceiling).offset.x = new;
        "topyoffs" => plane(game, id, PlaneKind::Ceiling).offset.y, |new: _| plane_mut(game, id, PlaneKind::Ceiling).offset.y = new;
        "topxscale" => plane(game, id, PlaneKind::Ceiling).scale.x, |new: _| plane_mut(game, id, PlaneKind::Ceiling).scale.x = new;
        "topyscale" => plane(game, id, PlaneKind::Ceiling).scale.y, |new: _| plane_mut(game, id, PlaneKind::Ceiling).scale.y = new;
        "bottomxoffs" => plane(game, id, PlaneKind::Floor).offset.x, |new: _| plane_mut(game, id, PlaneKind::Floor).offset.x = new;
        "bottomyoffs" => plane(game, id, PlaneKind::Floor).offset.y, |new: _| plane_mut(game, id, PlaneKind::Floor).offset.y = new;
        "bottomxscale" => plane(game, id, PlaneKind::Floor).scale.x, |new: _| plane_mut(game, id, PlaneKind::Floor).scale.x = new;
        "bottomyscale" => plane(game, id, PlaneKind::Floor).scale.y, |new: _| plane_mut(game, id, PlaneKind::Floor).scale.y = new;
        "blend" => blend_style(game.world.level.fofs[id].blend_mode),
            |style: u8| game.world.level.fofs[id].blend_mode = BlendMode::from_frame_number(style.saturating_sub(1));
        "bustflags" => {
            let Bustable { by_pushables, trigger_tag, only_from_below, .. } = game.world.level.fofs[id].bustable;
            u8::from(by_pushables) | u8::from(trigger_tag.is_some()) << 1 | u8::from(only_from_below) << 2
        };
        "busttype" => game.world.level.fofs[id].bustable.toughness as i32;
        "busttag" => game.world.level.fofs[id].bustable.trigger_tag.unwrap_or(0);
        "sinkspeed" => game.world.level.fofs[id].sink_speed;
        "friction" => game.world.level.fofs[id].friction;
        "bouncestrength" => game.world.level.fofs[id].bounce.unwrap_or_default();
        "fofflags" = game.world.level.fofs[id].flags;
        "flags" => old_flags(&game.world.level.fofs[id]),
            |old: u32| set_old_flags(&mut game.world.level.fofs[id], old);
        "alpha" => game.world.level.fofs[id].alpha,
            |alpha: i32| game.world.level.fofs[id].alpha = alpha.clamp(0, 255) as u8;
        "t_slope" => game.world.level.sectors[control(game, id)].ceiling.slope;
        "b_slope" => game.world.level.sectors[control(game, id)].floor.slope;
        "master" => game.world.level.fofs[id].line;
        "sector" => control(game, id);
        "target" => game.world.level.fofs[id].target;
        "next" => neighbour(game, id, 1);
        "prev" => neighbour(game, id, -1);
    },
    ..Class::PLAIN
};

fn control(game: &Game, id: FofId) -> SectorId {
    game.world.level.fofs[id].control
}

fn plane(game: &Game, id: FofId, kind: PlaneKind) -> &Plane {
    game.world.level.sectors[control(game, id)].plane(kind)
}

fn plane_mut(game: &mut Game, id: FofId, kind: PlaneKind) -> &mut Plane {
    let control = control(game, id);
    game.world.level.sectors[control].plane_mut(kind)
}

fn neighbour(game: &Game, id: FofId, step: isize) -> Option<FofId> {
    let fofs = &game.world.level.sectors[game.world.level.fofs[id].target].fofs;
    fofs.get(fofs.iter().position(|&other| other == id)?.checked_add_signed(step)?).copied()
}
