//! How fast walls move, for a player who climbs them.

use engine_core::math::FixedVec2;

use crate::Game;
use crate::state::thinkers::Thinker;
use crate::state::thinkers::surfaces::ScrollTarget;

/// The speed of each scroller on a side, given by its number.
pub(crate) fn side_scrolls(game: &Game, side: i16) -> Vec<FixedVec2> {
    let speed = |thinker: &Thinker| match thinker {
        Thinker::Scroller(scroller) => match scroller.target {
            ScrollTarget::Side(own) if side != -1 && own.0 as i16 == side => {
                Some(scroller.drive.and_then(|drive| drive.momentum).unwrap_or(scroller.velocity))
            }
            _ => None,
        },
        _ => None,
    };
    game.specials
        .thinkers
        .sectors
        .iter()
        .filter_map(|entry| speed(entry.thinker.as_ref()?))
        .collect()
}
