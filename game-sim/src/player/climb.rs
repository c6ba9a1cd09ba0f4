//! Climbing walls.

use engine_core::level::{Face, FofFlags, LineFlags, LineId};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{PlayerId, Slab};

use crate::definitions::{sounds, states};
use crate::state::{Buttons, PlayerFlags};
use crate::{Game, audio, objects, specials};

/// Tics for which a player who has caught a wall is pressed against it.
const GRAB_TICS: u8 = 4;

/// How far beyond the player's box the wall is felt for, in units.
const REACH: i32 = 8;

/// A wall whose top is less than this above the feet is hopped on to, in units.
const LEDGE_HEIGHT: i32 = 16;

/// What is in front of a climber.
#[derive(PartialEq)]
enum Grip {
    Wall,
    Ledge,
    Nothing,
}

/// Lets a gliding player catch a wall that it meets head on. A climber keeps hold of any.
pub(crate) fn grab_wall(game: &mut Game, id: PlayerId, line_id: LineId) -> bool {
    let (level, body) = (&game.world.level, game.body(id));
    let line = &level.lines[line_id];
    let inwards = match level.face_towards(line_id, body.xy()) {
        Face::Front => line.delta.angle() + Angle::DEG_90,
        Face::Back => line.delta.angle() - Angle::DEG_90,
    };
    let error = body.angle - inwards;
    if !game[id].is(PlayerFlags::GLIDING)
        || line.flags.contains(LineFlags::NO_CLIMB)
        || error.min(-error) > Angle::DEG_45
    {
        return false;
    }
    objects::turn_player(game, id, inwards);
    let (player, body) = game.parts(id);
    player.reset();
    (player.climbing, player.wall) = (GRAB_TICS + 1, Some(line_id));
    body.momentum = Default::default();
    objects::set_pose(game, id, states::PLAY_CLING);
    true
}

pub(super) fn climb(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if player.climbing == 0 {
        return;
    }
    if player.climbing > 1 {
        player.climbing -= 1;
        return body.launch(body.angle, body.scaled(4));
    }
    if player.input.holds(Buttons::SPIN) {
        body.set_rise(Fixed::from_int(4));
        body.launch(body.angle, body.scaled(-4));
        return let_go_of_wall(game, id);
    }

    let input = player.input;
    let effort = Fixed::from_f64(if body.is_underwater() { 10.0 } else { 7.5 });
    let [up, across] = [input.forward, input.side].map(|n| Fixed::from_int(n.into()) / effort);
    body.set_rise(up);
    body.launch(body.angle - Angle::DEG_90, across * body.scale);
    let reached_ground = body.is_grounded() && up.is_negative();
    match feel_wall(game, id) {
        Grip::Wall if !reached_ground => {
            let state = if input.steers() { states::PLAY_CLIMB } else { states::PLAY_CLING };
            return objects::set_pose(game, id, state);
        }
        Grip::Ledge => {
            let (_, body) = game.parts(id);
            let hop = up + Fixed::from_int(2);
            body.set_rise(if input.forward > 0 { hop * 2 / 3 } else { hop });
            body.launch(body.angle, body.scaled(4));
        }
        _ => {}
    }
    let_go_of_wall(game, id);
}

pub(super) fn leap_from_wall(game: &mut Game, id: PlayerId) {
    objects::turn_player(game, id, game.body(id).angle + Angle::DEG_180);
    let (_, body) = game.parts(id);
    body.launch(body.angle, body.scaled(6));
    body.set_rise(Fixed::from_f64(3.75));
    let_go_of_wall(game, id);
    audio::play_sound(game, sounds::JUMP, Some(game[id].object));
}

fn let_go_of_wall(game: &mut Game, id: PlayerId) {
    game[id].climbing = 0;
    game[id].flags.insert(PlayerFlags::JUMPED);
    objects::set_pose(game, id, states::PLAY_JUMP);
}

fn feel_wall(game: &mut Game, id: PlayerId) -> Grip {
    let (level, body) = (&game.world.level, game.body(id));
    let ahead = body.xy() + FixedVec2::polar(body.angle, body.radius + body.scaled(REACH));
    let sector = level.sector_at(ahead);
    if !level.sector_contains(sector, ahead) {
        return Grip::Wall;
    }
    let rock = [
        (None, Slab { bottom: Fixed::MIN, top: level.floor_at(sector, ahead) }),
        (None, Slab { bottom: level.ceiling_at(sector, ahead), top: Fixed::MAX }),
    ];
    let fofs = level.fofs_in(sector).filter(|(_, fof)| level.fof_blocks(fof, body));
    let blocks = fofs.map(|(id, fof)| (Some(id), level.fof_slab_at(fof, ahead)));
    let held = rock.into_iter().chain(blocks).filter(|(_, slab)| slab.overlaps(body));

    let (mut grip, mut crumbling) = (Grip::Nothing, None);
    for (fof, slab) in held {
        let ends_at_feet = if body.is_flipped() {
            slab.bottom > body.top() - body.scaled(LEDGE_HEIGHT)
        } else {
            slab.top < body.position.z + body.scaled(LEDGE_HEIGHT)
        };
        grip = if ends_at_feet && grip != Grip::Wall { Grip::Ledge } else { Grip::Wall };
        crumbling = fof.filter(|&id| level.fofs[id].flags.contains(FofFlags::CRUMBLE));
    }
    if let Some(fof) = crumbling {
        specials::crumble_under(game, fof, game[id].object);
    }
    grip
}
