//! Blocks that fade in and out.

use std::ops::ControlFlow;

use engine_core::level::{Fof, FofFlags};

use crate::Game;
use crate::game::Special;
use crate::specials::special::Source;
use crate::specials::thinkers::{Think, until};
use crate::state::thinkers::Claim;
use crate::state::thinkers::blocks::{FofFade, FofFader, FofTags};
use crate::state::thinkers::executors::Cause;

const TANGIBLE: FofFlags = FofFlags::SOLID
    .union(FofFlags::SWIMMABLE)
    .union(FofFlags::QUICKSAND)
    .union(FofFlags::BUSTABLE)
    .union(FofFlags::MARIO);

/// The alpha that a FOF appears to have: one that is not drawn has none, whatever it stores.
pub(super) fn seen_alpha(fof: &Fof) -> u8 {
    if fof.flags.intersects(FofFlags::RENDER_ALL) { fof.alpha } else { 0 }
}

/// Has a FOF drawn as its alpha suggests, even if it began opaque or invisible.
pub(super) fn suit_flags_to_alpha(fof: &mut Fof) {
    let is_opaque = fof.alpha == 255;
    if !fof.spawn_flags.intersects(FofFlags::RENDER_ALL) {
        fof.flags.set(FofFlags::RENDER_ALL, fof.alpha > 0);
    }
    fof.flags.set(FofFlags::TRANSLUCENT, !is_opaque || fof.flags.contains(FofFlags::SPLAT));
    fof.flags.set(fof.spawn_flags & FofFlags::CUT_SOLIDS, is_opaque);
}

impl FofFade {
    pub fn read(source: &Source) -> Self {
        Self {
            fofs: FofTags::read(source),
            alpha: source.args[2],
            pace: source.args[3].clamp(0, i16::MAX.into()),
            relative: source.has(4, 1),
            overrides: source.has(4, 2),
            pace_is_tics: source.has(4, 4),
            changes_collision: !source.has(4, 8),
            is_ghost: source.has(4, 16),
            changes_translucency: !source.has(4, 32),
            changes_existence: !source.has(4, 64),
            changes_light: !source.has(4, 128),
            changes_colormap: !source.has(4, 256),
        }
    }
}

impl Special for FofFade {
    fn run(&self, game: &mut Game, _: Cause) {
        for fof in self.fofs.find(&game.world.level) {
            let from = i32::from(seen_alpha(&game.world.level.fofs[fof]));
            let to = self.alpha.saturating_add(if self.relative { from } else { 0 }).clamp(0, 255);
            let is_busy = game.state.specials.thinkers.is_held(Claim::Fade(fof));
            if from != to && (self.overrides || !is_busy) {
                let tics = match self.pace {
                    tics if self.pace_is_tics || tics == 0 => tics,
                    speed => (to - from).abs() / speed - 1,
                };
                let fader = FofFader { plan: *self, fof, from, to, tics: tics.max(1), age: 0 };
                game.state.specials.thinkers.replace(Claim::Fade(fof), fader);
            }
        }
    }
}

impl FofFader {
    /// A block that has faded down is left intangible, and is gone if nothing of it shows.
    pub fn set_flags(&self, fof: &mut Fof, is_over: bool) {
        if self.plan.changes_translucency {
            suit_flags_to_alpha(fof);
        }
        if self.plan.changes_existence && !fof.spawn_flags.contains(FofFlags::BUSTABLE) {
            fof.flags.set(FofFlags::EXISTS, !is_over || fof.alpha > 1);
        }
        if self.plan.changes_collision {
            let is_tangible = if is_over { self.to > self.from } else { !self.plan.is_ghost };
            fof.flags.set(fof.spawn_flags & TANGIBLE, is_tangible);
        }
    }

    /// Has a block cast as much of its light and colour as it shows of itself.
    fn fade_shade(&self, game: &mut Game) {
        let level = &mut game.state.world.level;
        let Fof { control, target, alpha, .. } = level.fofs[self.fof];
        let present = (level.sectors[control].light, level.sectors[control].colormap);
        let (light, colormap) = *game.state.specials.full_shades.entry(control).or_insert(present);
        let share = |full: i32| full * i32::from(alpha) / 255;
        if self.plan.changes_light {
            let around = i32::from(level.sectors[target].light);
            level.sectors[control].light = (around + share(i32::from(light) - around)) as i16;
        }
        if let Some(id) = colormap.filter(|_| self.plan.changes_colormap) {
            let mut faded = level.colormaps[id];
            faded.tint[3] = share(faded.tint[3].into()) as u8;
            level.sectors[control].colormap = level.colormap_id(faded);
        }
    }
}

impl Think for FofFader {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        self.age += 1;
        let fof = &mut game.state.world.level.fofs[self.fof];
        fof.alpha = (self.from + (self.to - self.from) * self.age / self.tics) as u8;
        self.set_flags(fof, self.age == self.tics);
        self.fade_shade(game);
        until(self.age == self.tics)
    }
}
