//! The bursts of explosion rings and grenades.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectFlags, ObjectId, TypeId};

use crate::actions::Paraloop;
use crate::definitions::{sounds, states, types};
use crate::game::Rules;
use crate::{Game, audio, objects};

/// A burst has this many directions in each circle.
const DIRECTIONS: i32 = 16;

/// In units.
const DEBRIS_SPEED: i32 = 20;
const DEBRIS_TICS: i32 = 7;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_RingExplode", explode);
    rules.action("A_OldRingExplode", scatter_debris);
}

/// A ball of sparkles, which hurts through walls. The type's pain chance is its radius.
fn explode(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let (ring, source) = (&game[id], objects::target_of(game, id));
    let (position, radius) =
        (ring.position, Fixed::from_raw(game.type_of(id).pain_chance) * ring.scale);
    let circle = Paraloop {
        centre: ring.xy().extend(ring.top()),
        radius,
        count: DIRECTIONS,
        kind: types::NIGHTSPARKLE,
        state: states::NULL,
        tilt: Angle::ZERO,
        bursts: true,
    };
    audio::play_sound(game, sounds::PRLOOP, Some(id));
    (0..DIRECTIONS)
        .for_each(|step| Paraloop { tilt: Angle::DEG_22_5 * step, ..circle }.spawn(game));

    let victims = objects::thinkers(game).filter(|&(other, object)| {
        other != id
            && object.flags.contains(ObjectFlags::SHOOTABLE)
            && (object.position - position).approx_length() <= radius
    });
    for victim in Vec::from_iter(victims.map(|(victim, _)| victim)) {
        let Some(ring) = game.world.get_mut(id) else { return };
        ring.modes.insert(Modes::DEBRIS);
        let source = source.filter(|&source| game.world.contains(source));
        objects::damage_object(game, victim, Damage { source, ..Damage::by(id) });
    }
}

/// Throws objects of a type out in a level circle, in one that zigzags, and straight up and down.
fn scatter_debris(game: &mut Game, id: ObjectId, [kind, _]: [i32; 2]) {
    let (speed, owner) = (game[id].scaled(DEBRIS_SPEED), objects::target_of(game, id));
    let colour = objects::target_player(game, id).map(|player| game.body(player).look.colour);
    let outwards = |step| Some(FixedVec2::polar(Angle::DEG_22_5 * step, speed));
    let level = (0..DIRECTIONS).map(|step| (outwards(step), None));
    let zigzag = (0..DIRECTIONS).map(|step| (outwards(step), Some(speed * (step % 2 * 2 - 1))));
    for (across, up) in level.chain(zigzag).chain([(None, Some(speed)), (None, Some(-speed))]) {
        if game.world.contains(id)
            && let Some(piece) = objects::spawn_on(game, id, TypeId(kind as u32))
        {
            let piece = &mut game[piece];
            let own = piece.momentum;
            piece.momentum = across.unwrap_or(own.xy()).extend(up.unwrap_or(own.z));
            (piece.target, piece.fuse) = (owner, DEBRIS_TICS);
            piece.modes.insert(Modes::DEBRIS);
            piece.look.colour = colour.unwrap_or(piece.look.colour);
        }
    }
}
