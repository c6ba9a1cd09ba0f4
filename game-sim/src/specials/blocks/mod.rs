//! FOFs that move, break, blink or fade.

pub(super) mod crumbling;
mod fading;
mod flashing;
pub(super) mod floating;
pub(super) mod mario;
mod rising;
pub(super) mod shatter;
mod switches;
mod thwomp;

use engine_core::level::{FofId, Level, LineId};
use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::Slab;

use self::floating::start_floating;
use self::mario::start_mario_block;
use self::switches::Switch;
use super::run_special;
use super::special::{Parsed, Source, parsed};
use super::surfaces::lend_friction_and_pushers;
use crate::Game;
use crate::game::Special;
use crate::state::thinkers::blocks::{Blinker, FofFade, FofTags, Laser, Riser, Thwomp};
use crate::state::thinkers::executors::Cause;

pub(super) fn parse(source: &Source) -> Parsed {
    const AIR_BOB_WHEN_CRUMBLING: i32 = 4;

    let own = source.id;
    match source.number {
        64 => parsed(Blinker::read(source)),
        70 => for_tagged(source, |line| Riser::towards_height(source, line)),
        71 => {
            for_tagged(source, |line| Riser::air_bob(source, line, source.units(1), source.args[2]))
        }
        72 => for_tagged(source, |line| Thwomp::read(source, line)),
        73 => for_tagged(source, |line| Laser { line, spares_bosses: source.is_set(1) }),
        150 => parsed(Riser::air_bob(source, own, source.units(1), source.args[2])),
        170 if source.has(4, AIR_BOB_WHEN_CRUMBLING) => {
            parsed(Riser::air_bob(source, own, Fixed::from_int(16), 0))
        }
        190 => parsed(Riser::between_neighbours(source)),
        251 => parsed(Thwomp::read(source, own)),
        258 => parsed(Laser { line: own, spares_bosses: source.has(3, 1) }),
        436 | 445 | 446 | 452 | 454 => parsed(Switch::read(source)),
        453 => parsed(FofFade::read(source)),
        _ => None,
    }
}

/// One special for each of the FOF lines that the first argument tags.
fn for_tagged<S: Special + 'static>(source: &Source, read: impl Fn(LineId) -> S) -> Parsed {
    let lines = source.level.tagged_lines(source.tag(0));
    parsed(Vec::from_iter(lines.filter(|&id| source.level.lines[id].special.is_fof()).map(read)))
}

impl<S: Special> Special for Vec<S> {
    fn run(&self, game: &mut Game, cause: Cause) {
        self.iter().for_each(|special| special.run(game, cause));
    }
}

/// Starts whatever the FOFs of a control line do by themselves.
pub(super) fn start_block(game: &mut Game, line: LineId) {
    let fofs = Vec::from_iter(game.world.level.fofs_made_by(line));
    fofs.iter().for_each(|&fof| lend_friction_and_pushers(game, fof));
    if let Some(&first) = fofs.first() {
        start_floating(game, first);
        start_mario_block(game, first);
    }
    run_special(game, line, Cause::default());
}

impl FofTags {
    fn read(source: &Source) -> Self {
        Self { targets: source.tag(0), controls: source.tag(1) }
    }

    /// The search gives up at a sector with no FOFs, or if the first sector has no match.
    fn find(self, level: &Level) -> Vec<FofId> {
        let mut found = Vec::new();
        for sector in level.tagged_sectors(self.targets) {
            let fofs = level.fofs_in(sector);
            let matches =
                fofs.filter(|(_, fof)| level.sectors[fof.control].tags.contains(self.controls));
            found.extend(matches.map(|(id, _)| id));
            if found.is_empty() || level.sectors[sector].fofs.is_empty() {
                break;
            }
        }
        found
    }
}

/// What a block would come to rest on at `point`: the floor, or a solid FOF that it is over.
pub(super) fn ground_under(level: &Level, point: FixedVec2, [bottom, top]: [Fixed; 2]) -> Fixed {
    level.gap_at(point, Slab { bottom, top }).bottom
}

/// Makes a control line's FOFs wear its upper texture, or its lower.
pub(super) fn show_texture(level: &mut Level, line: LineId, upper: bool) {
    let id = level.lines[line].front;
    let side = &level.sides[id];
    let texture = if upper { side.upper.texture } else { side.lower.texture };
    if side.middle.texture != texture {
        level.sides[id].middle.texture = texture;
    }
}
