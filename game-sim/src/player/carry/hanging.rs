//! Hanging from a handle, or from the end of a chain.

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::{Object, ObjectFlags, ObjectId, PlayerId};

use super::let_go;
use crate::definitions::{states, types};
use crate::state::PlayerFlags;
use crate::{Game, objects, physics};

/// How much a ridden missile climbs or dives in a tic of steering.
const MISSILE_CLIMB: Fixed = Fixed::ratio(1, 4);

/// A chain whose pivot has this flag is turned by the player who hangs from it.
const STEERABLE: ObjectFlags = ObjectFlags::SLIDE;

pub(super) fn hang_from_handle(game: &mut Game, id: PlayerId, handle: ObjectId) {
    let (body, item) = (game.body(id), &game[handle]);
    let z = match body.is_flipped() {
        true => item.top() - body.height / Fixed::from_int(3),
        false => item.position.z - body.height / Fixed::ratio(3, 2),
    };
    objects::move_to(game, game[id].object, item.xy().extend(z));
    game.parts(id).1.momentum = FixedVec3::ZERO;
    objects::set_pose(game, id, states::PLAY_RIDE);
    if game[handle].kind == types::BLACKEGGMAN_MISSILE {
        steer_missile(game, id, handle);
    }
}

fn steer_missile(game: &mut Game, id: PlayerId, missile: ObjectId) {
    let (angle, climb) = (game.body(id).angle, game[id].input.forward.signum());
    let (scale, speed) = (game[missile].scale, Fixed::from_raw(game.type_of(missile).speed));
    game[missile].momentum.z += MISSILE_CLIMB * scale * i32::from(climb);
    game[missile].angle = angle;
    physics::launch(game, missile, angle, speed * scale);
    let is_spent = !game.world.get(missile).is_some_and(Object::is_alive);
    if is_spent || game.body(id).position.z <= game.body(id).floor {
        let_go(game, id);
    }
}

/// The player has twice the chain's speed, which it keeps when it lets go.
pub(super) fn swing_on_chain(game: &mut Game, id: PlayerId, link: ObjectId) {
    let Some(pivot) = objects::tracer_of(game, link) else { return };
    let (body, height) = (game[id].object, objects::spin_height(game, id));
    let goal = game[link].xy().extend(game[link].position.z + game[link].height / 2 - height);
    (game[body].height, game[body].momentum) = (height, (goal - game[body].position) * 2);
    physics::teleport(game, body, goal);

    let player = &mut game[id];
    if player.powers.flashing != 0 {
        return;
    }
    player.flags.insert(PlayerFlags::JUMPED);
    player.flags.remove(PlayerFlags::NO_JUMP_DAMAGE | PlayerFlags::THOKKED);
    player.moves.second_jump = 0;
    let turn = Angle::from_step(1) * i32::from(player.input.side);
    if game.world.get(pivot).is_some_and(|pivot| pivot.flags.contains(STEERABLE))
        && !objects::is_two_d(game, id)
    {
        game[pivot].angle += turn;
        objects::turn_player(game, id, game[body].angle + turn);
    }
}
