//! Blocks that break into pieces.

use engine_core::level::{Fof, FofFlags, FofId, Level};
use engine_core::math::{Angle, Bounds, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Slab, TypeId};

use crate::definitions::types;
use crate::specials::special::{Source, play_in};
use crate::{Game, objects, physics};

/// The special of a line that has a control sector's tag, and chooses its debris.
const DEBRIS_LINE: i16 = 14;
/// Keeps a huge block from stalling the game.
const MAX_PIECES: usize = 2048;
const MAX_COLUMNS: usize = 1 << 16;

struct Debris {
    kind: TypeId,
    /// The distance between pieces.
    spacing: Fixed,
    /// Tics that a piece lasts; 0 is for ever.
    life: i32,
    flies_outward: bool,
}

/// Breaks a FOF in every sector that it stands in.
pub(crate) fn shatter(game: &mut Game, fof: FofId) {
    let level = &game.world.level;
    for part in level.sectors[level.fofs[fof].control].controlled_fofs.clone() {
        shatter_part(game, part);
    }
}

/// Breaks a FOF in one sector.
#[doc(alias = "EV_CrumbleChain")]
pub(crate) fn shatter_part(game: &mut Game, id: FofId) {
    let fof = game.world.level.fofs[id].clone();
    let debris = debris_of(game, &fof);
    play_in(game, Some(game.definitions.types[debris.kind].active_sound), fof.target);
    scatter(game, &fof, &debris);
    game.world.level.fofs[id].flags.remove(FofFlags::EXISTS);

    for id in Vec::from_iter(game.world.objects_touching(fof.target)) {
        let (level, object) = game.world.level_and(id);
        let gap = level.gap_at(object.xy(), Slab { bottom: object.position.z, top: object.top() });
        (object.floor, object.ceiling) = (gap.bottom, gap.top);
    }
}

fn debris_of(game: &Game, fof: &Fof) -> Debris {
    let (level, life) = (&game.world.level, 3 * TICS_PER_SECOND as i32);
    let usual =
        Debris { kind: types::ROCKCRUMBLE1, spacing: Fixed::from(32), life, flies_outward: false };
    let tag = level.sectors[fof.control].tags.first;
    let Some(line) = level.tagged_specials(tag, DEBRIS_LINE).next().filter(|_| tag != 0) else {
        return usual;
    };
    let source = Source::new(level, &game.definitions, line);
    Debris {
        kind: source.named(0, &game.definitions.types, &["MT_"]).unwrap_or(usual.kind),
        spacing: Some(source.units(0)).filter(|it| it.is_positive()).unwrap_or(usual.spacing),
        life: if source.is_set(1) { source.args[1].max(0) } else { usual.life },
        flies_outward: source.is_set(2),
    }
}

/// Pieces that fly outward go faster the further out, and the higher up, they start.
fn scatter(game: &mut Game, fof: &Fof, debris: &Debris) {
    let (level, half) = (&game.world.level, debris.spacing >> 1);
    let sector = &level.sectors[fof.target];
    let starts = sector.lines.iter().map(|&line| level.line_ends(&level.lines[line])[0]);
    let (centre, mut area) = (sector.centre, Bounds::around(starts));
    (area.min.x, area.max.y) = (area.min.x + half, area.max.y - half);
    let width = (area.max.x - area.min.x + area.max.y - area.min.y) >> 3;
    let height = (level.fof_top(fof).height - half - level.fof_bottom(fof).height) >> 2;

    let pieces = pieces(level, fof, area, debris.spacing);
    if pieces.len() == MAX_PIECES {
        game.warn(format!("a FOF breaks into no more than {MAX_PIECES} pieces"));
    }
    for (position, bottom) in pieces {
        let Some(piece) = objects::spawn(game, debris.kind, position) else { continue };
        let turn = Angle::degrees(10) * game.world.random.below(36);
        game[piece].angle += turn;
        game[piece].fuse = debris.life;
        if debris.flies_outward {
            let outward = position.xy() - centre;
            physics::launch(game, piece, outward.angle(), outward.approx_length() / width);
            game[piece].set_rise((position.z - bottom) / height);
        }
    }
}

/// The points of a grid that are inside a FOF, from the north-west and the top, each with the
/// height of the FOF's bottom under it.
fn pieces(level: &Level, fof: &Fof, area: Bounds, spacing: Fixed) -> Vec<(FixedVec3, Fixed)> {
    let step = spacing.raw() as usize;
    let up = |from: Fixed, to: Fixed| (from.raw()..to.raw()).step_by(step).map(Fixed::from_raw);
    let down = move |from: Fixed, to: Fixed| up(-from, -to).map(|value| -value);
    let grid = up(area.min.x, area.max.x)
        .flat_map(|x| down(area.max.y, area.min.y).map(move |y| FixedVec2::new(x, y)));
    let columns = grid.take(MAX_COLUMNS).filter(|&point| level.sector_at(point) == fof.target);
    let points = columns.flat_map(|point| {
        let Slab { bottom, top } = level.fof_slab_at(fof, point);
        down(top - (spacing >> 1), bottom).map(move |z| (point.extend(z), bottom))
    });
    points.take(MAX_PIECES).collect()
}
