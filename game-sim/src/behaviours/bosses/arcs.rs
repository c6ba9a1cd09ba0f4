//! Throws and leaps that gravity brings down on a chosen spot.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectId, TypeId};

use super::parts::{beside, floor_under, lift_off, type_numbered};
use crate::actions::{call, halves, play_own, unsigned_halves};
use crate::definitions::types;
use crate::game::Rules;
use crate::{Game, objects, physics};

/// What `A_NapalmScatter` does when its arguments do not say.
const USUAL_COUNT: i32 = 8;
const USUAL_TICS: i32 = 16;

/// The entries of the sine table, which is as many as can fly different ways.
const DIRECTIONS: i32 = 8192;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_BrakLobShot", |game, id, args| _ = lob(game, id, args));
    rules.action("A_Boss5Jump", |game, id, args| _ = leap(game, id, args));
    rules.action("A_NapalmScatter", scatter);
}

/// A launch, as speeds over the ground and upwards.
struct Arc {
    forwards: Fixed,
    up: Fixed,
}

impl Arc {
    /// The slowest launch that would reach a spot, but no steeper than 45°.
    fn reaching(distance: Fixed, rise: Fixed, gravity: Fixed) -> Option<Self> {
        // In whole units, since the squares would not fit in fixed point.
        let square = |length: Fixed| length.to_int().wrapping_pow(2);
        let direct = Fixed::from_raw(square(distance).wrapping_add(square(rise))).sqrt() * 256;
        let solutions = [rise + direct, rise - direct].map(|length| gravity * length);
        let speed_squared = solutions.into_iter().filter(|it| !it.is_negative()).min()?;
        let (speed, pitch) = (speed_squared.sqrt(), pitch_of(speed_squared, gravity * distance));
        Some(Self { forwards: speed * pitch.cos(), up: speed * pitch.sin() })
    }

    fn along(self, heading: Angle) -> FixedVec3 {
        FixedVec2::polar(heading, self.forwards).extend(self.up)
    }
}

/// The angle of a gradient, to the precision of the arctangent table and no more than 45°.
fn pitch_of(rise: Fixed, run: Fixed) -> Angle {
    let (rise, run) = (rise.raw() as u32, run.raw() as u32);
    let steps = if run < 512 { u32::MAX } else { (rise << 3) / (run >> 8) };
    FixedVec2::new(Fixed::ONE, Fixed::from_raw((steps.min(2048) << 5) as i32)).angle()
}

fn gravity_around(game: &Game, id: ObjectId) -> Fixed {
    game.world.gravity * physics::gravity_factor(game, game[id].sector())
}

/// The second argument's low half is the height of the throw. Unless its high half is set, the shot
/// lands a third of the way to the target, to bounce the rest.
fn lob(game: &mut Game, id: ObjectId, args @ [kind, aim]: [i32; 2]) -> Option<()> {
    let (is_direct, height) = unsigned_halves(aim);
    let prey = objects::target_of(game, id)?;
    let (thrower, whole_way) = (&game[id], objects::distance_to(game, id, prey));
    let hand = thrower.position.z + Fixed::from_int(height) * thrower.scale;
    let (distance, ground) = if is_direct != 0 {
        (whole_way, game[prey].position.z)
    } else {
        let spot = beside(thrower, Angle::ZERO, whole_way / Fixed::from_int(3));
        let ground = floor_under(game, spot.extend(game[prey].position.z), game[prey].height);
        ((spot - thrower.xy()).approx_length(), ground)
    };
    let arc = Arc::reaching(distance, ground - hand, gravity_around(game, id))?;
    call(game, "A_FaceTarget", id, args).then_some(())?;
    let kind = type_numbered(game, kind).unwrap_or(types::CANNONBALL);
    let shot = objects::spawn(game, kind, game[id].xy().extend(hand))?;
    play_own(game, shot, |kind| kind.see_sound);
    let (heading, shot) = (game[id].angle, &mut game[shot]);
    (shot.target, shot.angle, shot.momentum) = (Some(id), heading, arc.along(heading));
    Some(())
}

/// Jumps to the tracer.
fn leap(game: &mut Game, id: ObjectId, args: [i32; 2]) -> Option<()> {
    let way = objects::offset_to(game, id, objects::tracer_of(game, id)?);
    let arc = Arc::reaching(way.xy().approx_length(), way.z, gravity_around(game, id))?;
    call(game, "A_FaceTracer", id, args);
    let jumper = &mut game[id];
    lift_off(jumper);
    jumper.momentum = arc.along(jumper.angle);
    Some(())
}

/// Throws a ring of shots. The arguments' halves are their count and type, and their tics in the
/// air and range.
fn scatter(game: &mut Game, id: ObjectId, [shots, flight]: [i32; 2]) {
    let (count, kind) = unsigned_halves(shots);
    let count = if count == 0 { USUAL_COUNT } else { (count & 0xFFFF).min(DIRECTIONS) };
    let kind = type_numbered(game, kind).unwrap_or(TypeId(0));
    let (tics, range) = halves(flight);
    let tics = Fixed::from_int(if tics > 0 { tics } else { USUAL_TICS });
    let range = Fixed::from_int(if range < 0 { i16::MAX.into() } else { range });
    let (forwards, up) = (range / tics, (gravity_around(game, id) * (tics - Fixed::ONE)) >> 1);
    for index in 0..count {
        let Some(shot) = objects::spawn(game, kind, game[id].position) else { continue };
        let heading = Angle::from_step((index * DIRECTIONS / count) as u32);
        let (owner, shot) = (game[id].target, &mut game[shot]);
        (shot.target, shot.angle) = (owner, heading);
        shot.momentum = Arc { forwards, up }.along(heading);
    }
}
