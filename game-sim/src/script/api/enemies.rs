//! The tests by which particular enemies decide to attack.

use super::prelude::*;
use crate::behaviours::{can_mine, can_stab, is_over_prey};

pub(super) const QUERIES: &[Binding] = functions! { |game| Reads;
    P_JetbCheckMeleeRange(mobj: ObjectId) => is_over_prey(game, mobj);
    P_FaceStabCheckMeleeRange(mobj: ObjectId) => can_stab(game, mobj);
    P_SkimCheckMeleeRange(mobj: ObjectId) => can_mine(game, mobj);
};
