//! Polyobjects that appear, vanish and fade.

use std::ops::ControlFlow;

use engine_core::graphics::Blend;
use engine_core::level::{Level, PolyobjectFlags as Flags, PolyobjectId};

use super::Job;
use crate::Game;
use crate::specials::special::Source;
use crate::specials::thinkers::{Think, until};
use crate::state::thinkers::Claim;
use crate::state::thinkers::polyobjects::{PolyobjectFade, PolyobjectFader};

const INVISIBLE: i32 = Blend::INVISIBLE as i32;

/// Turns some flags off, or back on if the polyobject began with them.
fn switch(level: &mut Level, id: PolyobjectId, flags: Flags, on: bool) {
    let polyobject = &mut level.polyobjects[id];
    polyobject.flags.set(flags & polyobject.spawn_flags, on);
}

#[derive(Debug)]
pub(super) struct Show {
    visible: Option<bool>,
    solid: Option<bool>,
}

impl Show {
    pub fn read(source: &Source) -> Self {
        let [visible, solid] =
            [1, 2].map(|arg| source.is_set(arg).then_some(source.args[arg] == 1));
        Self { visible, solid }
    }
}

impl Job for Show {
    fn start(&self, game: &mut Game, id: PolyobjectId) {
        let level = &mut game.world.level;
        if let Some(visible) = self.visible {
            switch(level, id, Flags::RENDER_ALL, visible);
            level.polyobjects[id].flags.set(Flags::NO_EFFECTS, !visible);
        }
        if let Some(solid) = self.solid {
            level.polyobjects[id].flags.set(Flags::SOLID, solid);
        }
    }
}

impl PolyobjectFade {
    pub fn read(source: &Source) -> Self {
        let is_gradual = source.number == 492;
        Self {
            goal: source.args[1].clamp(-INVISIBLE, INVISIBLE),
            relative: if is_gradual { source.has(3, 1) } else { source.is_set(2) },
            pace: is_gradual.then_some(source.args[2].clamp(1, i16::MAX.into())),
            pace_is_tics: source.has(3, 4),
            changes_collision: !source.has(3, 8),
            is_ghost: source.has(3, 16),
        }
    }
}

impl Job for PolyobjectFade {
    fn start(&self, game: &mut Game, polyobject: PolyobjectId) {
        let from = i32::from(game.world.level.polyobjects[polyobject].translucency);
        let to = (self.goal + if self.relative { from } else { 0 }).clamp(0, INVISIBLE);
        let Some(pace) = self.pace.filter(|_| from != to) else {
            game.world.level.polyobjects[polyobject].translucency = to as u8;
            return;
        };
        let tics = if self.pace_is_tics {
            pace
        } else {
            (256 * (to - from).abs() / INVISIBLE / pace).max(1)
        };
        let fader = PolyobjectFader { plan: *self, polyobject, from, to, tics, age: 0 };
        game.specials.thinkers.start(&[Claim::Polyobject(polyobject)], fader);
    }
}

impl Think for PolyobjectFader {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        self.age += 1;
        let (level, id, is_over) = (&mut game.world.level, self.polyobject, self.age == self.tics);
        let translucency = self.from + (self.to - self.from) * self.age / self.tics;
        level.polyobjects[id].translucency = translucency as u8;
        switch(level, id, Flags::RENDER_ALL, translucency < INVISIBLE);
        if self.plan.changes_collision {
            let is_solid = if is_over { self.to < self.from } else { !self.plan.is_ghost };
            switch(level, id, Flags::SOLID, is_solid);
            level.polyobjects[id].flags.set(Flags::NO_EFFECTS, !is_solid);
        }
        until(is_over)
    }
}
