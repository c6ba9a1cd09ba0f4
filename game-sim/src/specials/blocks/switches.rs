//! Executors that change FOFs at a stroke.

use engine_core::level::{FofFlags, FofId};

use super::crumbling::{Crumble, crumble};
use super::fading::{self};
use super::shatter::shatter_part;
use crate::Game;
use crate::game::Special;
use crate::specials::special::Source;
use crate::state::thinkers::blocks::FofTags;
use crate::state::thinkers::executors::Cause;
use crate::state::thinkers::{Claim, Thinker};

#[derive(Clone, Copy, Debug)]
enum Change {
    Shatter,
    Exist(bool),
    Crumble { returns: bool, flipped_by_flag: bool },
    Alpha { alpha: i32, relative: bool, keeps_flags: bool },
    StopFade { finishes: bool },
}

#[derive(Debug)]
pub(super) struct Switch(FofTags, Change);

impl Switch {
    pub fn read(source: &Source) -> Self {
        let change = match source.number {
            436 => Change::Shatter,
            445 => Change::Exist(source.is_set(2)),
            446 => {
                Change::Crumble { returns: !source.has(2, 1), flipped_by_flag: source.has(2, 2) }
            }
            452 => Change::Alpha {
                alpha: source.args[2],
                relative: source.has(3, 1),
                keeps_flags: source.has(3, 2),
            },
            _ => Change::StopFade { finishes: !source.is_set(2) },
        };
        Self(FofTags::read(source), change)
    }
}

impl Special for Switch {
    fn run(&self, game: &mut Game, cause: Cause) {
        self.0.find(&game.world.level).into_iter().for_each(|fof| self.1.apply(game, fof, cause));
    }
}

impl Change {
    fn apply(self, game: &mut Game, id: FofId, cause: Cause) {
        let fof = &mut game.state.world.level.fofs[id];
        match self {
            Self::Shatter => shatter_part(game, id),
            Self::Exist(exists) => fof.flags.set(FofFlags::EXISTS, exists),
            Self::Crumble { returns, flipped_by_flag } => {
                let returns =
                    returns != (flipped_by_flag && fof.flags.contains(FofFlags::NO_RETURN));
                let body = cause.object.map(|id| &game[id]).filter(|it| it.player.is_some());
                let (falls_up, usual) = (
                    body.is_some_and(|body| body.is_flipped()),
                    Crumble::of(&game.world.level.fofs[id]),
                );
                crumble(game, id, Crumble { falls_up, returns, ..usual });
            }
            Self::Alpha { alpha, relative, keeps_flags } => {
                let base = if relative { fading::seen_alpha(fof) } else { 0 };
                fof.alpha = alpha.saturating_add(base.into()).clamp(0, 255) as u8;
                if !keeps_flags {
                    fading::suit_flags_to_alpha(fof);
                }
            }
            Self::StopFade { finishes } => {
                let fader = match game.state.specials.thinkers.holder(Claim::Fade(id)) {
                    Some(Thinker::FofFader(fader)) => Some(fader),
                    _ => None,
                };
                if let Some(fader) = fader.filter(|_| finishes) {
                    fader.set_flags(fof, true);
                }
                game.state.specials.thinkers.stop(Claim::Fade(id));
            }
        }
    }
}
