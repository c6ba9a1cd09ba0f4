//! A player's object, as the rules of other objects need it.

use engine_core::level::LevelType;
use engine_core::math::{Angle, Fixed};
use engine_core::world::{Modes, PlayerId, StateId};

use super::states::set_state;
use crate::Game;
use crate::game::Event;

/// Turns a player, and tells the app to turn its input too.
pub(crate) fn turn_player(game: &mut Game, id: PlayerId, angle: Angle) {
    let (player, body) = game.parts(id);
    (body.angle, player.input.angle) = (angle, angle);
    game.announce(Event::Turned(id, angle));
}

/// Whether a player is seen from the side and moves along x only.
pub(crate) fn is_two_d(game: &Game, id: PlayerId) -> bool {
    game.world.level.header.kind.contains(LevelType::TWO_D)
        || game.body(id).modes.contains(Modes::TWO_D)
}

/// A player's height when not curled up.
pub(crate) fn standing_height(game: &Game, id: PlayerId) -> Fixed {
    game[id].stats.height * game.body(id).scale
}

/// Puts a player's object in a state, unless it is in it already or is dead.
pub(crate) fn set_pose(game: &mut Game, player: PlayerId, state: StateId) {
    if game.body(player).state != state && game.body(player).is_alive() {
        set_state(game, game[player].object, state);
    }
}
