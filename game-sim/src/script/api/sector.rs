//! The fields of a sector.

use engine_core::level::{
    Damage as SectorDamage, PlaneKind, SectorFlags, SectorId, Tag, Triggerer,
};

use super::colormaps::ColormapOf;
use super::iterators::Helper;
use super::level::{LinesOf, OneOfThree};
use super::prelude::*;
use super::tags::TagsOf;
use crate::physics;
use crate::state::thinkers::planes::Squeeze;

/// By their `TO_` numbers.
const TRIGGERERS: [Triggerer; 3] = [Triggerer::Player, Triggerer::AllPlayers, Triggerer::Object];

/// By their `SD_` numbers, from 1.
const DAMAGES: [SectorDamage; 10] = {
    use SectorDamage::*;
    [Generic, Water, Fire, Lava, Electric, Spike, DeathPitTilt, DeathPit, Instakill, SpecialStage]
};

pub(super) static SECTOR: Class = Class {
    name: "sector_t",
    fields: fields! { |game, id: SectorId|
        "#" => id.0;
        "floorheight" => game.world.level.sectors[id].floor.height,
            |z: Fixed| move_plane(game, id, PlaneKind::Floor, z);
        "ceilingheight" => game.world.level.sectors[id].ceiling.height,
            |z: Fixed| move_plane(game, id, PlaneKind::Ceiling, z);
        "floorpic" => flat_name(game, id, PlaneKind::Floor),
            |name: String| set_flat(game, id, PlaneKind::Floor, &name);
        "ceilingpic" => flat_name(game, id, PlaneKind::Ceiling),
            |name: String| set_flat(game, id, PlaneKind::Ceiling, &name);
        "floorxoffset" = game.world.level.sectors[id].floor.offset.x;
        "flooryoffset" = game.world.level.sectors[id].floor.offset.y;
        "floorangle" = game.world.level.sectors[id].floor.rotation;
        "floorxscale" = game.world.level.sectors[id].floor.scale.x;
        "flooryscale" = game.world.level.sectors[id].floor.scale.y;
        "floorlightlevel" = game.world.level.sectors[id].floor.light;
        "floorlightabsolute" => game.world.level.sectors[id].floor.light_is_absolute,
            |on: Boolean| game.world.level.sectors[id].floor.light_is_absolute = on.0;
        "floorlightsec" => game.world.level.sectors[id].floor.light_source.map_or(-1, |source| source.0 as i32),
            |number: usize| game.world.level.sectors[id].floor.light_source = game.world.level.sectors.id(number);
        "ceilingxoffset" = game.world.level.sectors[id].ceiling.offset.x;
        "ceilingyoffset" = game.world.level.sectors[id].ceiling.offset.y;
        "ceilingangle" = game.world.level.sectors[id].ceiling.rotation;
        "ceilingxscale" = game.world.level.sectors[id].ceiling.scale.x;
        "ceilingyscale" = game.world.level.sectors[id].ceiling.scale.y;
        "ceilinglightlevel" = game.world.level.sectors[id].ceiling.light;
        "ceilinglightabsolute" => game.world.level.sectors[id].ceiling.light_is_absolute,
            |on: Boolean| game.world.level.sectors[id].ceiling.light_is_absolute = on.0;
        "ceilinglightsec" => game.world.level.sectors[id].ceiling.light_source.map_or(-1, |source| source.0 as i32),
            |number: usize| game.world.level.sectors[id].ceiling.light_source = game.world.level.sectors.id(number);
        "colormap" => game.world.level.sectors[id].colormap.map(|_| ColormapOf(id));
        "lightlevel" = game.world.level.sectors[id].light;
        "special" = game.world.level.sectors[id].binary_special;
        "flags" => game.world.level.sectors[id].flags, |flags: SectorFlags| {
            game.world.level.sectors[id].flags = flags;
            game.census.has_reversed_gravity |= flags.contains(SectorFlags::GRAVITY_FLIP);
        };
        "specialflags" = game.world.level.sectors[id].effects;
        "damagetype" => {
            let damage = game.world.level.sectors[id].damage;
            DAMAGES.iter().position(|&known| Some(known) == damage).map_or(0, |index| index + 1)
        }, |number: usize| {
            game.world.level.sectors[id].damage = DAMAGES.get(number.wrapping_sub(1)).copied();
        };
        "triggertag" = game.world.level.sectors[id].trigger_tag;
        "triggerer" => game.world.level.sectors[id].triggerer as i32,
            |number: Value| game.world.level.sectors[id].triggerer = TRIGGERERS[within(game, number, TRIGGERERS.len())?];
        "friction" => game.world.level.sectors[id].friction;
        "gravity" = game.world.level.sectors[id].gravity;
        "tag" => game.world.level.sectors[id].tags.first,
            |tag: Tag| game.world.level.set_first_tag(id, tag);
        "taglist" => TagsOf(OneOfThree(0, id.0));
        "lines" => LinesOf(id);
        "heightsec" => game.world.level.sectors[id].fake_planes;
        "camsec" => game.world.level.sectors[id].camera_planes;
        "f_slope" => game.world.level.sectors[id].floor.slope;
        "c_slope" => game.world.level.sectors[id].ceiling.slope;
        "thinglist" => Helper::ObjectsOfSector.bound_to(game, id);
        "ffloors" => Helper::FofsOfSector.bound_to(game, id);
    },
    ..Class::PLAIN
};

/// A move of a FOF that something blocks is taken back.
pub(super) fn move_plane(game: &mut Game, id: SectorId, kind: PlaneKind, height: Fixed) {
    let plane = game.world.level.sectors[id].plane_mut(kind);
    let before = std::mem::replace(&mut plane.height, height);
    physics::keeping_mover(game, |game| {
        let is_blocked = !physics::refit_sector(game, id, Squeeze::Hurts);
        if is_blocked && !game.world.level.sectors[id].controlled_fofs.is_empty() {
            game.world.level.sectors[id].plane_mut(kind).height = before;
            physics::refit_sector(game, id, Squeeze::Hurts);
        }
    });
}

pub(super) fn flat_name(game: &Game, id: SectorId, kind: PlaneKind) -> String {
    game.assets()
        .texture_name(game.world.level.sectors[id].plane(kind).texture)
        .to_ascii_uppercase()
}

pub(super) fn set_flat(game: &mut Game, id: SectorId, kind: PlaneKind, name: &str) {
    game.world.level.sectors[id].plane_mut(kind).texture = game.assets_mut().flat(name);
}
