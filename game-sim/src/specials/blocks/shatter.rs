//! Blocks that break into pieces.

use engine_core::level::{Fof, FofFlags, FofId, Level};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::TypeId;

use crate::specials::special::{Source, play_in};
use crate::{Game, objects};

/// The special of a line that has a control sector's tag, and chooses its debris.
const DEBRIS_LINE: i16 = 14;
/// Keeps a huge block from stalling the game.
const MOST_PIECES: usize = 2048;
const MOST_COLUMNS: usize = 1 << 16;

struct Debris {
    kind: Option<TypeId>,
    /// Whole units between pieces.
    spacing: i32,
    /// Tics that a piece lasts; 0 is for ever.
    life: i32,
    flies_outward: bool,
}

/// Breaks a FOF in every sector that it stands in.
pub(crate) fn shatter(game: &mut Game, fof: FofId) {
    let level = &game.world.level;
    for part in Vec::from_iter(level.fofs_made_by(level.fofs[fof].line)) {
        shatter_part(game, part);
    }
}

pub(super) fn shatter_part(game: &mut Game, id: FofId) {
    let fof = game.world.level.fofs[id].clone();
    if !fof.exists() {
        return;
    }
    game.world.level.fofs[id].flags.remove(FofFlags::EXISTS);
    play_in(game, game.definitions.sounds.find("crumbl"), fof.target);

    let Debris { kind: Some(kind), spacing, life, flies_outward } = debris_of(game, &fof) else {
        return;
    };
    let sector = &game.world.level.sectors[fof.target];
    let (centre, size) = (sector.centre, sector.bounds.max - sector.bounds.min);
    let pieces = pieces(&game.world.level, &fof, spacing);
    if pieces.len() == MOST_PIECES {
        game.warn(format!("a FOF breaks into no more than {MOST_PIECES} pieces"));
    }
    for position in pieces {
        let Some(piece) = objects::spawn(game, kind, position) else { continue };
        let tens_of_degrees = game.world.random.below(36);
        let piece = &mut game[piece];
        piece.angle += Angle::from_degrees(Fixed::from_int(10 * tens_of_degrees));
        piece.fuse = life;
        if flies_outward {
            let outward = position.xy() - centre;
            piece.launch(outward.angle(), outward.approx_length() / ((size.x + size.y) >> 3));
        }
    }
}

fn debris_of(game: &Game, fof: &Fof) -> Debris {
    let (level, types) = (&game.world.level, &game.definitions.types);
    let life = 3 * TICS_PER_SECOND as i32;
    let usual =
        Debris { kind: types.find("ROCKCRUMBLE1"), spacing: 32, life, flies_outward: false };
    let tag = level.sectors[fof.control].tags.first;
    let Some(line) = level.tagged_specials(tag, DEBRIS_LINE).next().filter(|_| tag != 0) else {
        return usual;
    };
    let source = Source::new(level, &game.definitions, line);
    Debris {
        kind: source.named(0, types, &["MT_"]).or(usual.kind),
        spacing: if source.args[0] > 0 { source.args[0] } else { usual.spacing },
        life: if source.is_set(1) { source.args[1].max(0) } else { usual.life },
        flies_outward: source.is_set(2),
    }
}

/// The points of a grid that are inside a FOF, each column from the top down.
fn pieces(level: &Level, fof: &Fof, spacing: i32) -> Vec<FixedVec3> {
    let bounds = level.sectors[fof.target].bounds;
    let across = |min: Fixed, max: Fixed| {
        (min.to_int() + spacing / 2..max.to_int()).step_by(spacing as usize)
    };
    let grid = across(bounds.min.x, bounds.max.x)
        .flat_map(|x| across(bounds.min.y, bounds.max.y).map(move |y| FixedVec2::from_int(x, y)));
    let columns = grid.take(MOST_COLUMNS).filter(|&point| level.sector_at(point) == fof.target);
    let points = columns.flat_map(|point| {
        let slab = level.fof_slab_at(fof, point);
        let heights = (slab.bottom.to_int() + 1..=slab.top.to_int() - spacing / 2).rev();
        heights.step_by(spacing as usize).map(move |z| point.extend(Fixed::from_int(z)))
    });
    points.take(MOST_PIECES).collect()
}
