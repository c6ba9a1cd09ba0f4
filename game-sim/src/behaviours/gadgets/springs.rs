//! Springs.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{ObjectId, PlayerId, Status};

use crate::definitions::{ObjectType, states};
use crate::physics::{Ledges, try_move};
use crate::state::PlayerFlags;
use crate::{Game, objects};

/// Launches an object by the speeds that the spring's type holds.
pub(crate) fn launch_from_spring(game: &mut Game, spring: ObjectId, id: ObjectId) -> bool {
    if game[id].status.contains(Status::SPRUNG) {
        return false;
    }
    let ObjectType { mass, damage, raise_state, .. } = *game.type_of(spring);
    let scale = (game[id].scale * game[spring].scale).sqrt();
    let vertical = game[spring].upwards(Fixed::from_raw(mass)) * scale;
    let (horizontal, angle) = (Fixed::from_raw(damage) * scale, game[spring].angle);
    game[id].status.insert(Status::SPRUNG);
    game[id].slope = None;
    place_on_spring(game, id, spring, vertical, horizontal);

    let object = &mut game[id];
    object.slope = None;
    if !vertical.is_zero() {
        object.momentum.z = vertical;
    }
    if !horizontal.is_zero() {
        object.launch(angle, horizontal);
    }
    if let Some(player) = object.player {
        if !horizontal.is_zero() {
            objects::turn_player(game, player, angle);
        }
        pose_for_spring(game, player, vertical);
    }
    if raise_state != states::NULL && game[spring].state < raise_state {
        objects::set_state(game, spring, raise_state);
    }
    true
}

/// Lines an object up with a spring, so that every launch from it follows the same path.
fn place_on_spring(
    game: &mut Game,
    id: ObjectId,
    spring: ObjectId,
    vertical: Fixed,
    across: Fixed,
) {
    if !across.is_zero() {
        let mut goal = game[spring].xy();
        if vertical.is_zero() {
            let reach = game[id].radius + game[spring].radius + Fixed::EPSILON;
            let FixedVec2 { x, y } = FixedVec2::polar(game[spring].angle, reach * 2);
            goal += FixedVec2::new(x.min(reach).max(-reach), y.min(reach).max(-reach));
        }
        game[id].momentum.set_xy(FixedVec2::ZERO);
        try_move(game, id, goal, Ledges::Cross);
    }
    if vertical.is_positive() {
        game[id].position.z = game[spring].top() + Fixed::EPSILON;
    } else if vertical.is_negative() {
        game[id].position.z = game[spring].position.z - game[id].height - Fixed::EPSILON;
    }
}

fn pose_for_spring(game: &mut Game, id: PlayerId, vertical: Fixed) {
    const KEPT: PlayerFlags =
        PlayerFlags::JUMPED.union(PlayerFlags::RISING_JUMP).union(PlayerFlags::SPINNING);
    let (player, body) = game.parts(id);
    let (before, had_charge) = (player.flags & KEPT, !player.charge.is_zero());
    player.reset();
    player.flags.remove(PlayerFlags::BRAKE_ARMED);

    let state = if !vertical.is_zero() {
        if body.upwards(vertical).is_positive() { states::PLAY_SPRING } else { states::PLAY_FALL }
    } else if before.intersects(PlayerFlags::JUMPED | PlayerFlags::SPINNING) {
        player.flags |= before;
        if !had_charge {
            return;
        }
        states::PLAY_ROLL
    } else if body.is_grounded() {
        states::PLAY_WALK
    } else if body.momentum.z.is_positive() {
        states::PLAY_SPRING
    } else {
        states::PLAY_FALL
    };
    objects::set_pose(game, id, state);
}
