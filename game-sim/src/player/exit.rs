//! The count from reaching the goal to the end of the level.

use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::PlayerId;

use crate::state::{Player, PlayerFlags};
use crate::{Game, progress};

/// The exit timer runs while it is below the first figure, and the level ends at the second.
const EXIT_TICS: u32 = 3 * TICS_PER_SECOND;
const EXIT_END: u32 = 2;

pub(super) fn count_down_exit(game: &mut Game, id: PlayerId) {
    if (EXIT_END..EXIT_TICS).contains(&game[id].exiting) {
        game[id].exiting -= 1;
    }
    let is_awaited = |player: &Player| !player.is_bot() && player.lives > 0;
    let all = |game: &Game, test: fn(&Player) -> bool| {
        game.players_in_game().filter(|player| is_awaited(player)).all(test)
    };
    if game[id].exiting == EXIT_END {
        if all(game, |player| (1..=EXIT_END + 1).contains(&player.exiting)) {
            game.campaign.has_exited = true;
        } else {
            game[id].exiting += 1;
        }
    }
    if game[id].is(PlayerFlags::FINISHED)
        && all(game, |it| it.is(PlayerFlags::FINISHED) || it.exiting > 0)
    {
        progress::start_exit(game, id, false);
    }
}
