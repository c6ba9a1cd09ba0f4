//! Executors that change a sector's colormap, at once or by fading.

use std::array;
use std::ops::ControlFlow;

use engine_core::graphics::Colormap;
use engine_core::level::{ColormapId, Level, LineId, SectorId, Tag};

use super::special::{Parsed, Source, parsed, sectors_tagged};
use super::thinkers::{Think, until};
use crate::Game;
use crate::game::Special;
use crate::state::thinkers::Claim;
use crate::state::thinkers::executors::Cause;
use crate::state::thinkers::lights::ColormapFade;

pub(super) fn parse(source: &Source) -> Parsed {
    match source.number {
        447 => parsed(Recolour::read(source, 2, 0)),
        455 => parsed(Recolour::read(source, 3, source.args[2])),
        456 => parsed(StopFade(source.tag(0))),
        _ => None,
    }
}

/// The numbers of a colormap: the tint's RGBA, the fade's, and the fade's first and last rows.
type Channels = [u8; 10];

fn channels(colormap: &Colormap) -> Channels {
    let ([r, g, b, a], [fr, fg, fb, fa]) = (colormap.tint, colormap.fade);
    [r, g, b, a, fr, fg, fb, fa, colormap.fade_start, colormap.fade_end]
}

fn with_channels(
    mut colormap: Colormap,
    [r, g, b, a, fr, fg, fb, fa, start, end]: Channels,
) -> Colormap {
    (colormap.tint, colormap.fade) = ([r, g, b, a], [fr, fg, fb, fa]);
    (colormap.fade_start, colormap.fade_end) = (start.min(30), end.clamp(1, 31));
    colormap
}

fn recipe(level: &Level, id: Option<ColormapId>) -> Colormap {
    id.map(|id| level.colormaps[id]).unwrap_or_default()
}

fn give(level: &mut Level, sector: SectorId, colormap: Colormap) {
    level.sectors[sector].colormap = level.colormap_id(colormap);
}

#[derive(Debug)]
struct Recolour {
    line: LineId,
    tag: Tag,
    /// If it is added to the present colormap: which channels are subtracted instead.
    relative: Option<[bool; 10]>,
    keeps_flags: bool,
    /// Whether a sector with no tint starts from black, and not from the new colour unseen.
    from_black: bool,
    overrides: bool,
    tics: i32,
}

impl Recolour {
    fn read(source: &Source, options: usize, tics: i32) -> Self {
        Self {
            line: source.id,
            tag: source.tag(0),
            relative: source
                .has(options, 1)
                .then(|| array::from_fn(|n| source.has(options, 2 << n))),
            keeps_flags: source.has(options, 1 << 11),
            from_black: source.has(options, 1 << 12),
            overrides: source.number == 447 || source.has(options, 1 << 13),
            tics: tics.min(i16::MAX.into()),
        }
    }

    fn goal(&self, present: Colormap, offered: Colormap) -> Colormap {
        let Some(subtracted) = self.relative else { return offered };
        let (base, change) = (channels(&present), channels(&offered));
        let sum = array::from_fn(|n| match subtracted[n] {
            true => base[n].saturating_sub(change[n]),
            false => base[n].saturating_add(change[n]),
        });
        with_channels(if self.keeps_flags { present } else { offered }, sum)
    }
}

impl Special for Recolour {
    fn run(&self, game: &mut Game, _: Cause) {
        let Some(offered) = game.world.level.colormap_offered_by(self.line, 1) else { return };
        for sector in sectors_tagged(game, self.tag) {
            let (level, thinkers) =
                (&mut game.state.world.level, &mut game.state.specials.thinkers);
            let claim = Claim::Colormap(sector);
            if level.sectors[sector].colormap_protected
                || thinkers.is_held(claim) && !self.overrides
            {
                continue;
            }
            thinkers.stop(claim);
            let mut from = recipe(level, level.sectors[sector].colormap);
            let to = self.goal(from, recipe(level, offered));
            if from.tint == [0; 4] && !self.from_black {
                from.tint[..3].copy_from_slice(&to.tint[..3]);
            }
            match self.tics {
                ..=0 => give(level, sector, to),
                tics => thinkers.start(&[claim], ColormapFade { sector, from, to, tics, age: 0 }),
            }
        }
    }
}

#[derive(Debug)]
struct StopFade(Tag);

impl Special for StopFade {
    fn run(&self, game: &mut Game, _: Cause) {
        for sector in sectors_tagged(game, self.0) {
            game.state.specials.thinkers.stop(Claim::Colormap(sector));
        }
    }
}

impl Think for ColormapFade {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        self.age += 1;
        let [from, to] = [self.from, self.to].map(|end| channels(&end).map(i32::from));
        let mix = array::from_fn(|n| (from[n] + (to[n] - from[n]) * self.age / self.tics) as u8);
        let nearer = if 2 * self.age > self.tics { self.to } else { self.from };
        give(&mut game.state.world.level, self.sector, with_channels(nearer, mix));
        until(self.age == self.tics)
    }
}
