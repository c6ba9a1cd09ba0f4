//! Puts each piece of a mace in its place.
//!
//! Scripts and the player's movement read and write these fields, so they are SRB2's. Angles are
//! steps of the sine table unless a unit is given.
//!
//! | field            | pivot                | piece                       |
//! |------------------|----------------------|-----------------------------|
//! | `move_direction` | how far it has gone  |                             |
//! | `last_look`      | speed                |                             |
//! | `threshold`      | pitch of the axle    | phase                       |
//! | `move_factor`    | pinch, in degrees    | gaps along the axle         |
//! | `move_count`     | its first speed      | gaps along the spoke        |
//! | `friction`       |                      | roll about the axle         |

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, Object, ObjectId};

use crate::definitions::types;
use crate::{Game, actions, objects};

/// Of a pivot: it swings to and fro, and does not go round.
pub(super) const SWINGS: Modes = Modes::STRONG_BOX;
/// Of a piece: it makes its spoke's sound.
pub(super) const HEARD: Modes = Modes::BOSS_NO_TRAP;

/// Pieces in a row that have one phase and one roll.
#[derive(Clone, Copy)]
struct Spoke {
    phase_and_roll: (i32, Fixed),
    gap: Fixed,
    /// From one link to the next.
    step: FixedVec3,
}

/// Moves the pieces to where they are at `turn`. Sounds mark what has passed since `last_turn`.
#[doc(alias = "P_MaceRotate")]
pub(crate) fn swing_mace(game: &mut Game, pivot: ObjectId, turn: i32, last_turn: i32) {
    let (mut current, mut axle, mut owes_sound) = (None::<Spoke>, None, false);
    for id in objects::follow_links(game, pivot, objects::next_in_chain) {
        let (centre, piece) = (&game[pivot], &game[id]);
        if !piece.is_alive() {
            continue;
        }
        let phase_and_roll = (piece.threshold, piece.friction);
        current.take_if(|spoke| spoke.phase_and_roll != phase_and_roll);
        let spoke = *current.get_or_insert_with(|| {
            owes_sound |= passes_mark(centre, piece, turn, last_turn);
            let gap = link_gap(game, id) * centre.scale;
            Spoke { phase_and_roll, gap, step: link_step(centre, piece, gap, turn) }
        });

        let mut offset = spoke.step * piece.move_count;
        if !piece.move_factor.is_zero() {
            let sideways = || orient(centre, FixedVec3::new(Fixed::ZERO, spoke.gap, Fixed::ZERO));
            offset += *axle.get_or_insert_with(sideways) * piece.move_factor.raw();
        }
        let (place, is_heard) = (centre.position + offset, piece.modes.contains(HEARD));
        hang(game, id, place);
        if is_heard && std::mem::take(&mut owes_sound) {
            actions::play_own(game, id, |kind| kind.active_sound);
        }
    }
}

fn link_gap(game: &Game, piece: ObjectId) -> Fixed {
    Fixed::from_raw(match game.type_of(piece).speed {
        0 => game.definitions.types[types::SMALLMACECHAIN].speed,
        speed => speed,
    })
}

fn steps(count: i32) -> Angle {
    Angle::from_step(count as u32)
}

/// How far a swinging spoke is from hanging straight down, in degrees.
fn deflection(pivot: &Object, piece: &Object, turn: i32) -> Fixed {
    (steps(turn) + steps(piece.threshold)).cos() * Fixed::from_int(pivot.last_look)
}

/// Whether a spoke has just swung through its lowest point, or has just begun to go under.
fn passes_mark(pivot: &Object, piece: &Object, turn: i32, last_turn: i32) -> bool {
    let phase = |turn| steps(turn) + steps(piece.threshold);
    if pivot.modes.contains(SWINGS) {
        return phase(last_turn).cos().is_positive()
            != deflection(pivot, piece, turn).is_positive();
    }
    let is_under = |turn| phase(turn) + steps(piece.friction.raw()) >= Angle::DEG_180;
    is_under(turn) && !is_under(last_turn)
}

fn link_step(pivot: &Object, piece: &Object, gap: Fixed, turn: i32) -> FixedVec3 {
    let pinch = Angle::from_degrees(Fixed::from_int(pivot.move_factor.raw()));
    let (cone, roll) = (FixedVec2::polar(pinch, gap), steps(piece.friction.raw()));
    let (forward, up) = if pivot.modes.contains(SWINGS) {
        let angle = Angle::from_degrees(deflection(pivot, piece, turn)) + roll;
        (-cone.x * angle.sin(), -cone.x * angle.cos())
    } else {
        let angle = steps(turn) + steps(piece.threshold) + roll;
        (cone.x * angle.cos(), cone.x * angle.sin())
    };
    orient(pivot, FixedVec3::new(forward, -cone.y, up))
}

/// From the wheel's frame, whose axle is y, to the level's.
fn orient(pivot: &Object, vector: FixedVec3) -> FixedVec3 {
    // This rounds as a matrix does, which `FixedVec2::rotated` does not.
    let turned = |a: Fixed, b: Fixed, angle: Angle| {
        (a * angle.cos() + b * -angle.sin(), a * angle.sin() + b * angle.cos())
    };
    let (y, z) = turned(vector.y, vector.z, steps(pivot.threshold));
    let (x, y) = turned(vector.x, y, pivot.angle);
    FixedVec3::new(x, y, z)
}

/// Centres a piece's picture on a point. That of a link is in the lower half of its box.
fn hang(game: &mut Game, id: ObjectId, place: FixedVec3) {
    let piece = &mut game[id];
    let is_link = matches!(
        piece.kind,
        types::SMALLMACECHAIN | types::BIGMACECHAIN | types::SMALLGRABCHAIN | types::BIGGRABCHAIN
    );
    piece.position.z = place.z - piece.upwards(piece.height) / if is_link { 4 } else { 2 };
    piece.momentum = FixedVec3::ZERO;
    game.world.place(id, place.xy());
}
