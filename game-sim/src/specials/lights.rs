//! Light that glows, flickers, strobes and fades. A sector has one effect at a time.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{PlaneKind, Sector, SectorId, Tag};
use engine_core::math::Fixed;

use super::special::{Parsed, Source, parsed, sectors_tagged};
use super::thinkers::{Think, until};
use crate::Game;
use crate::game::Special;
use crate::state::thinkers::executors::Cause;
use crate::state::thinkers::lights::{LightFade, Pattern, Pulse, Range};
use crate::state::thinkers::{Claim, Thinker};

pub(super) fn parse(source: &Source) -> Parsed {
    let args = source.args.map(|arg| arg as i16);
    let levels = Levels(args[2], (args[3] == 0).then_some(args[4]));
    let change = match source.number {
        602 | 417 => Change::Glow { levels, speed: args[1] / 4 },
        603 | 416 => Change::Flicker { levels, period: source.args[1] / 4 },
        604 | 418 => Change::Strobe {
            levels: Levels(args[3], (!source.has(4, 1)).then_some(args[5])),
            tics: [source.args[1], source.args[2]],
            in_step: source.has(4, 2),
        },
        420 => Change::Fade {
            goal: args[1],
            pace: args[2].into(),
            relative: source.has(3, 1),
            overrides: source.has(3, 2),
            pace_is_tics: source.has(3, 4),
        },
        402 => Change::Copy {
            from: source.control(),
            skipped: [1, 2, 4].map(|bit| source.has(1, bit)),
        },
        421 => Change::Stop,
        499 => {
            let on = [None, Some(true), Some(false)].get(args[0] as usize).copied().flatten();
            return parsed(Switch { name: source.strings[0].clone()?, on });
        }
        467 => {
            let plane = PlaneKind::BOTH.into_iter().find(|&plane| plane as i16 + 1 == args[2]);
            Change::Set { plane, light: args[1], relative: source.is_set(3) }
        }
        _ => return None,
    };
    parsed(Lighting { tag: source.tag(0), change })
}

/// Turns the baked lights that have a name on or off, or else toggles them.
#[derive(Debug)]
struct Switch {
    name: Box<str>,
    on: Option<bool>,
}

impl Special for Switch {
    fn run(&self, game: &mut Game, _: Cause) {
        let switches = &mut game.world.level.light_switches;
        match self.on {
            Some(on) => switches.set(&self.name, on),
            None => switches.toggle(&self.name),
        }
    }
}

/// The two levels of an effect. Without a second, each sector's own light is used.
#[derive(Clone, Copy, Debug)]
struct Levels(i16, Option<i16>);

impl Levels {
    fn range(self, own: i16) -> Range {
        let other = self.1.unwrap_or(own);
        Range { low: self.0.min(other).into(), high: self.0.max(other).into() }
    }
}

impl Range {
    /// Grown until it spans two levels or more, so that an effect has room to show.
    fn widened(mut self, span: i32) -> Self {
        while self.high - self.low < span {
            self.low -= i32::from(self.low > 0);
            self.high += i32::from(self.high < 255);
        }
        self
    }
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Glow {
        levels: Levels,
        speed: i16,
    },
    Flicker {
        levels: Levels,
        period: i32,
    },
    /// `tics` is how long it stays dark, and how long bright.
    Strobe {
        levels: Levels,
        tics: [i32; 2],
        in_step: bool,
    },
    Fade {
        goal: i16,
        pace: i32,
        relative: bool,
        overrides: bool,
        pace_is_tics: bool,
    },
    /// `skipped` is for the sector's light, the floor's and the ceiling's.
    Copy {
        from: SectorId,
        skipped: [bool; 3],
    },
    Set {
        plane: Option<PlaneKind>,
        light: i16,
        relative: bool,
    },
    Stop,
}

#[derive(Debug)]
struct Lighting {
    tag: Tag,
    change: Change,
}

impl Special for Lighting {
    fn run(&self, game: &mut Game, _: Cause) {
        self.change_all(game);
    }
}

impl Lighting {
    fn change_all(&self, game: &mut Game) {
        for sector in sectors_tagged(game, self.tag) {
            let claim = Claim::Light(sector);
            let gives_way =
                matches!(self.change, Change::Fade { overrides: false, pace_is_tics: true, .. });
            if !(gives_way
                && matches!(game.specials.thinkers.holder(claim), Some(Thinker::LightFade(_))))
            {
                game.specials.thinkers.stop(claim);
                self.change.apply(game, sector);
            }
        }
    }
}

impl Change {
    fn apply(self, game: &mut Game, sector: SectorId) {
        let own = game.world.level.sectors[sector].light;
        match self {
            Self::Glow { levels, speed } => {
                let range = levels.range(own).widened(2);
                let half = (range.high - range.low) / 2;
                let step = if speed < 1 { half } else { half.min(speed.into()) };
                pulse(game, sector, range, Pattern::Glow { step });
            }
            Self::Flicker { levels, period } => {
                pulse(
                    game,
                    sector,
                    levels.range(own).widened(1),
                    Pattern::Flicker { period, wait: period },
                );
            }
            Self::Strobe { levels, tics, in_step } => {
                let Range { low, high } = levels.range(own);
                let wait = if in_step { 1 } else { 1 + i32::from(game.world.random.byte() & 7) };
                let range = Range { low: if low == high { low.min(0) } else { low }, high };
                pulse(game, sector, range, Pattern::Strobe { tics, wait });
            }
            Self::Fade { goal, pace, relative, pace_is_tics, .. } => {
                let goal = if relative { own.saturating_add(goal).clamp(0, 255) } else { goal };
                LightFade::start(game, sector, goal, pace, pace_is_tics);
            }
            Self::Copy { from, skipped } => {
                let from = game.world.level.sectors[from].clone();
                copy(&from, &mut game.world.level.sectors[sector], skipped);
            }
            Self::Set { plane, light, relative } => {
                let sector = &mut game.world.level.sectors[sector];
                let new = |old: i16| if relative { old.saturating_add(light) } else { light };
                match plane.map(|plane| sector.plane_mut(plane)) {
                    Some(plane) => plane.light = new(plane.light),
                    None => sector.light = new(own).clamp(0, 255),
                }
            }
            Self::Stop => {}
        }
    }
}

fn copy(from: &Sector, to: &mut Sector, [skips_sector, skips_planes @ ..]: [bool; 3]) {
    if !skips_sector {
        to.light = from.light;
    }
    for plane in PlaneKind::BOTH.into_iter().filter(|&plane| !skips_planes[plane as usize]) {
        let (from, to) = (from.plane(plane), to.plane_mut(plane));
        (to.light, to.light_is_absolute) = (from.light, from.light_is_absolute);
        to.light_source = from.light_source;
    }
}

fn pulse(game: &mut Game, sector: SectorId, range: Range, pattern: Pattern) {
    let light = &mut game.world.level.sectors[sector].light;
    *light = i32::from(*light).clamp(range.low, range.high) as i16;
    game.specials.thinkers.start(&[Claim::Light(sector)], Pulse { sector, range, pattern });
}

/// Counts down to exactly zero, so a wait that starts at zero never ends.
fn runs_out(wait: &mut i32) -> bool {
    *wait = wait.wrapping_sub(1);
    *wait == 0
}

impl Think for Pulse {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let (Range { low, high }, light) =
            (self.range, i32::from(game.world.level.sectors[self.sector].light));
        let next = match &mut self.pattern {
            Pattern::Glow { step } => {
                let turns = if *step > 0 { light + *step >= high } else { light + *step <= low };
                *step *= if turns { -1 } else { 1 };
                (!turns).then_some(light + *step)
            }
            Pattern::Flicker { period, wait } => runs_out(wait).then(|| {
                let dip = 16 * i32::from(game.world.random.byte() & 3);
                *wait = *period;
                if light - dip < low { low } else { high - dip }
            }),
            Pattern::Strobe { tics, wait } => runs_out(wait).then(|| {
                *wait = tics[usize::from(light == low)];
                if light == low { high } else { low }
            }),
        };
        if let Some(next) = next {
            game.world.level.sectors[self.sector].light = next as i16;
        }
        Continue(())
    }
}

/// Lights a sector fully and lets it fade back, unless its light is busy.
pub(crate) fn flash_light(game: &mut Game, sector: SectorId) {
    const FADE_PER_TIC: i32 = 4;
    if !game.specials.thinkers.is_held(Claim::Light(sector)) {
        let own = std::mem::replace(&mut game.world.level.sectors[sector].light, 255);
        LightFade::start(game, sector, own, FADE_PER_TIC, false);
    }
}

/// Fades the light of the sectors with a tag: by `pace` a tic, or over that many tics.
#[doc(alias = "P_FadeLight")]
pub(crate) fn fade_tagged_lights(
    game: &mut Game,
    tag: Tag,
    goal: i16,
    pace: i32,
    [pace_is_tics, overrides, relative]: [bool; 3],
) {
    Lighting { tag, change: Change::Fade { goal, pace, relative, overrides, pace_is_tics } }
        .change_all(game);
}

impl LightFade {
    fn start(game: &mut Game, sector: SectorId, goal: i16, pace: i32, pace_is_tics: bool) {
        let own = &mut game.world.level.sectors[sector].light;
        if *own == goal || pace_is_tics && pace == 0 {
            *own = goal;
            return;
        }
        let light = Fixed::from_int((*own).into());
        let change = Fixed::from_int(goal.into()) - light;
        let tics_left =
            if pace_is_tics { pace } else { (change / Fixed::from_int(pace)).to_int() }.abs();
        let fade =
            Self { sector, light, step: change / Fixed::from_int(tics_left), goal, tics_left };
        game.specials.thinkers.start(&[Claim::Light(sector)], fade);
    }
}

impl Think for LightFade {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        self.tics_left -= 1;
        self.light += self.step;
        let is_over = self.tics_left <= 0;
        game.world.level.sectors[self.sector].light =
            if is_over { self.goal } else { self.light.to_int() as i16 };
        until(is_over)
    }
}
