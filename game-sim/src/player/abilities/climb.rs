//! Climbing a wall, and the ways of leaving it.

use engine_core::level::{FofFlags, FofId, SectorId};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Object, PlayerId};
use smallvec::SmallVec;

use super::curl_up;
use super::wall::{Climber, is_climbable};
use crate::definitions::states;
use crate::state::{Buttons, Player, PlayerFlags};
use crate::{Game, objects, physics, specials};

/// How fast a player is pressed into the wall, hops on to a ledge or drops off, in units per tic.
const PUSH: i32 = 4;
const LEDGE_HOP: Fixed = Fixed::from_int(2);

/// A ledge needs this much room over the climber's head, in units.
const LEDGE_HEADROOM: i32 = 8;

/// What is in front of a climber.
#[derive(Clone, Copy, Default, PartialEq)]
enum Grip {
    Wall,
    /// The top of a wall, to hop on to.
    Ledge,
    #[default]
    Nothing,
}

#[derive(Default)]
struct Hold {
    grip: Grip,
    /// The FOF that it holds.
    block: Option<FofId>,
    /// It is about to climb down past the wall's lower edge.
    is_at_lower_edge: bool,
    /// The speed at which the wall itself rises.
    wall_speed: Fixed,
    is_in_sky: bool,
}

/// The input that moves a climber by one unit a tic.
fn effort(player: &Player, is_in_water: bool) -> Fixed {
    match (player.is_super(), is_in_water) {
        (false, false) => Fixed::ratio(15, 2),
        (false, true) => Fixed::from_int(10),
        (true, false) => Fixed::from_int(5),
        (true, true) => Fixed::ratio(20, 3),
    }
}

fn steer_up(player: &Player, body: &mut Object, effort: Fixed) {
    if player.input.forward != 0 {
        body.set_rise(Fixed::from_int(player.input.forward.into()) / effort);
    }
}

pub(in crate::player) fn steer_on_wall(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    let effort = effort(player, body.is_underwater());
    steer_up(player, body, effort);
    body.launch(body.angle - Angle::DEG_90, body.scaled(player.input.side.into()) / effort);
}

pub(in crate::player) fn steer_on_wall_2d(player: &Player, body: &mut Object) {
    steer_up(player, body, effort(player, false));
    body.momentum.x = Fixed::ZERO;
}

#[doc(alias = "P_DoClimbing")]
pub(in crate::player) fn climb(game: &mut Game, id: PlayerId) {
    match game[id].climbing {
        0 => {}
        1 => hold_on(game, id),
        _ => {
            let body = game.body(id);
            physics::launch(game, game[id].object, body.angle, body.scaled(PUSH));
            game[id].climbing -= 1;
        }
    }
}

fn hold_on(game: &mut Game, id: PlayerId) {
    let hold = feel_wall(game, id);
    follow_wall(game, id, &hold);
    let (player, body) = game.parts(id);
    let drops = player.input.holds(Buttons::SPIN) && !player.is(PlayerFlags::NO_JUMPING);
    let (object, angle, push) = (player.object, body.angle, body.scaled(PUSH));
    if hold.grip == Grip::Ledge {
        body.add_rise(LEDGE_HOP);
        if player.input.forward != 0 {
            body.momentum.z = body.momentum.z * 2 / 3;
        }
        physics::thrust(game, object, angle, push);
    }
    if drops {
        game[object].set_rise(Fixed::from_int(PUSH));
        physics::thrust(game, object, angle, -push);
    }
    keep_view_on_wall(game, id);

    let (player, body) = game.parts(id);
    if drops || hold.is_in_sky || hold.grip != Grip::Wall {
        player.climbing = 0;
        curl_up(game, id);
    } else if player.stands(body) {
        objects::reset_player(game, id);
        objects::set_player_state(game, id, states::PLAY_STND);
    } else {
        let moves = player.input.steers() && !body.momentum.is_zero();
        objects::set_pose(game, id, if moves { states::PLAY_CLIMB } else { states::PLAY_CLING });
    }
}

/// A climber's controls cannot look further round than along the wall.
fn keep_view_on_wall(game: &mut Game, id: PlayerId) {
    let inwards = game.body(id).angle;
    let turn = game[id].camera.heading - inwards;
    if turn.abs() > Angle::DEG_90 && turn != Angle::DEG_180 {
        let limit = if turn < Angle::DEG_180 { Angle::DEG_90 } else { Angle::DEG_270 };
        objects::turn_controls(game, id, inwards + limit);
    }
}

/// Moves with a wall that rises or scrolls, and sets off one that crumbles.
fn follow_wall(game: &mut Game, id: PlayerId, hold: &Hold) {
    let object = game[id].object;
    if hold.is_at_lower_edge {
        game[object].momentum.z = Fixed::ZERO;
    }
    if !hold.wall_speed.is_zero() {
        carry_up(game, id, hold.wall_speed);
    }
    let crumbles = |&fof: &FofId| game.world.level.fofs[fof].flags.contains(FofFlags::CRUMBLE);
    if let Some(fof) = hold.block.filter(crumbles) {
        specials::crumble_under(game, fof, object);
    }
    let Some(line) = game[id].wall else { return };
    let along = (-game.world.level.lines[line].delta).angle();
    for FixedVec2 { x, y } in specials::side_scrolls(game, game[id].moves.last_side_hit) {
        carry_up(game, id, y);
        let push = if game[id].input.side == 0 { physics::launch } else { physics::thrust };
        push(game, object, along, x);
    }
}

fn carry_up(game: &mut Game, id: PlayerId, speed: Fixed) {
    let (player, body) = game.parts(id);
    let own = if player.input.forward == 0 { Fixed::ZERO } else { body.momentum.z };
    body.momentum.z = own + speed;
}

fn feel_wall(game: &Game, id: PlayerId) -> Hold {
    let (level, climber) = (&game.world.level, Climber::of(game.body(id)));
    let hand = climber.hand(climber.body.angle);
    let sector = level.sector_at(hand);
    if !level.sector_contains(sector, hand) {
        return Hold { grip: Grip::Wall, ..Hold::default() };
    }
    let mut hold = feel_blocks(game, id, &climber, sector);
    feel_rock(game, id, &climber, sector, &mut hold);
    hold
}

/// Whether the next move passes a lower edge, with no other block just under it or higher up.
fn runs_out(game: &Game, climber: &Climber, edge: Fixed, others: &[FofId]) -> bool {
    let level = &game.world.level;
    let continues =
        |&fof: &FofId| climber.block(level, &level.fofs[fof]).top > edge - climber.ledge_height;
    edge <= climber.feet
        && climber.feet + climber.body.rise() <= edge
        && !others.iter().any(continues)
}

fn climbable_blocks(game: &Game, id: PlayerId, sector: SectorId) -> SmallVec<[FofId; 8]> {
    let fofs = game.world.level.fofs_in(sector);
    fofs.filter(|(_, fof)| is_climbable(fof, &game[id])).map(|(fof, _)| fof).collect()
}

/// The first block that gives a hold decides, or else the last one.
fn feel_blocks(game: &Game, id: PlayerId, climber: &Climber, sector: SectorId) -> Hold {
    let (level, blocks) = (&game.world.level, climbable_blocks(game, id, sector));
    let mut hold = Hold::default();
    for (place, &fof) in blocks.iter().enumerate() {
        let block = climber.block(level, &level.fofs[fof]);
        let mut others = blocks.clone();
        others.remove(place);
        hold.is_at_lower_edge |= runs_out(game, climber, block.bottom, &others);
        if block.top < climber.knees {
            hold.grip = Grip::Ledge;
        } else if block.bottom >= climber.head {
            hold.grip = Grip::Nothing;
        } else {
            let wall_speed = specials::block_speed(game, level.fofs[fof].control);
            return Hold { grip: Grip::Wall, block: Some(fof), wall_speed, ..hold };
        }
    }
    hold
}

/// The walls under the sector's floor and over its ceiling.
fn feel_rock(game: &Game, id: PlayerId, climber: &Climber, sector: SectorId, hold: &mut Hold) {
    let (level, body) = (&game.world.level, climber.body);
    let (gap, [ground, roof]) = (climber.gap(level, sector), climber.planes());
    let is_open_air = game.assets().is_sky(level.sectors[sector].ceiling.texture);
    hold.is_in_sky = is_open_air && level.ceiling_at(sector, body.xy()) < body.position.z;
    hold.is_at_lower_edge |= runs_out(game, climber, gap.top, &climbable_blocks(game, id, sector));

    let has_headroom = is_open_air || gap.top > climber.head + body.scaled(LEDGE_HEADROOM);
    if climber.knees < gap.bottom || climber.feet >= gap.top {
        let plane = if climber.knees < gap.bottom { ground } else { roof };
        hold.grip = Grip::Wall;
        hold.wall_speed += specials::plane_speed(game, sector, plane);
    } else if climber.knees > gap.top && !body.is_flipped() {
        hold.grip = Grip::Wall;
    } else if hold.grip != Grip::Wall && gap.bottom < climber.knees && has_headroom {
        hold.grip = Grip::Ledge;
    }
}
