//! How a hit throws a player back.

use engine_core::math::{Angle, Fixed};
use engine_core::tick::Damage;
use engine_core::world::{Modes, Object, ObjectId, PlayerId};

use crate::definitions::{states, types};
use crate::state::{Carrier, PlayerFlags, Strong};
use crate::{Game, objects, physics};

/// The upward speed of a knock-back, in air and in water.
const RECOIL: Fixed = Fixed::ratio(69, 10);
const WATER_RECOIL: Fixed = Fixed::ratio(10511, 2600);

/// How hard each kind of thrown ring knocks a player back, in units per tic.
struct Forces {
    exploding_rail: i32,
    explosion: i32,
    rail: i32,
}

const PAIN_FORCES: Forces = Forces { exploding_rail: 38, explosion: 30, rail: 45 };
const STUN_FORCES: Forces = Forces { exploding_rail: 28, explosion: 20, rail: 16 };
const USUAL_FORCE: i32 = 4;
const POINT_BLANK_FORCE: i32 = 128;

pub(super) fn object(game: &Game, id: Option<ObjectId>) -> Option<&Object> {
    game.world.get(id?)
}

/// Throws a player back from the inflictor, or from where it was going.
#[doc(alias = "P_DoPlayerPain")]
pub(crate) fn knock_back(
    game: &mut Game,
    id: PlayerId,
    source: Option<ObjectId>,
    inflictor: Option<ObjectId>,
) {
    let (player, body) = game.parts(id);
    body.tracer.take_if(|_| player.is_carried_by(Carrier::Rope));
    player.powers.strong = Strong::empty();
    objects::reset_player(game, id);
    objects::set_player_state(game, id, game.type_of(game[id].object).pain_state);
    hop(game, id);

    let (body, inflictor) = (game.body(id), object(game, inflictor));
    let came_from = |object: &Object| object.xy() - object.momentum.xy();
    let away = match inflictor {
        Some(spike) if spike.kind == types::WALLSPIKE => spike.angle,
        Some(inflictor) => (came_from(body) - came_from(inflictor)).angle(),
        None if body.momentum.xy().is_zero() => game[id].draw_angle,
        None => (-body.momentum.xy()).angle(),
    };
    let force = force_on(body, inflictor, object(game, source), &PAIN_FORCES);
    if game[id].is(PlayerFlags::FACES_MOVEMENT) {
        game[id].draw_angle = away + Angle::DEG_180;
    }
    physics::launch(game, game[id].object, away, force);
    game[id].powers.flashing = game.config().timers.flashing;
    game[id].records.times_hit = game[id].records.times_hit.saturating_add(1);
}

/// Throws back a player who cannot be hurt.
#[doc(alias = "P_SuperDamage")]
pub(super) fn stun(game: &mut Game, id: PlayerId, damage: Damage) {
    hop(game, id);
    let (body, inflictor) = (game.body(id), object(game, damage.inflictor));
    let away = inflictor.map_or(body.angle, |inflictor| (body.xy() - inflictor.xy()).angle());
    let force = force_on(body, inflictor, object(game, damage.source), &STUN_FORCES);
    physics::launch(game, game[id].object, away, force);
    objects::set_player_state(game, id, states::PLAY_STUN);
    objects::reset_player(game, id);
    game[id].records.times_hit = game[id].records.times_hit.saturating_add(1);
}

fn hop(game: &mut Game, id: PlayerId) {
    let (_, body) = game.parts(id);
    body.position.z += body.upwards(Fixed::EPSILON);
    body.set_rise(if body.is_underwater() { WATER_RECOIL } else { RECOIL });
}

fn force_on(
    body: &Object,
    inflictor: Option<&Object>,
    source: Option<&Object>,
    forces: &Forces,
) -> Fixed {
    let Some(inflictor) = inflictor else { return body.scaled(USUAL_FORCE) };
    let is = |kind: Modes| inflictor.modes.contains(kind);
    if let Some(source) = source.filter(|_| is(Modes::SCATTER)) {
        let fading = (source.position - body.position).approx_length() / 4;
        return (inflictor.scaled(POINT_BLANK_FORCE) - fading).max(inflictor.scaled(USUAL_FORCE));
    }
    inflictor.scaled(match (is(Modes::EXPLOSION), is(Modes::RAIL)) {
        (true, true) => forces.exploding_rail,
        (true, false) => forces.explosion,
        (false, true) => forces.rail,
        (false, false) => USUAL_FORCE,
    })
}
