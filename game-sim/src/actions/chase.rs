//! Chasing a target on foot, and attacking it when it is in range.

use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectFlags, ObjectId};

use super::{choose_direction, target_player, turn_to_walk, walk_on};
use crate::definitions::{states, types};
use crate::game::Rules;
use crate::{Game, audio, objects};

/// How far beyond its prey's edge a close attack reaches, in units.
pub(crate) const MELEE_REACH: i32 = 44;

/// Within this many units an object always shoots; one with no close attack, within the second.
const SURE_SHOT_RANGE: i32 = 64;
const LONG_SURE_SHOT_RANGE: i32 = 192;

/// `A_Chase`'s options.
const NO_MELEE: i32 = 1;
const NO_MISSILE: i32 = 2;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_Chase", |game, id, [options, _]| {
        let strikes = |game: &Game, id| options & NO_MELEE == 0 && can_strike(game, id);
        chase(game, id, strikes, options & NO_MISSILE == 0);
    });
}

/// One turn of a chase. `strikes` says whether the target is in reach of a close attack.
pub(crate) fn chase(
    game: &mut Game,
    id: ObjectId,
    strikes: impl FnOnce(&Game, ObjectId) -> bool,
    shoots: bool,
) {
    cool_down(game, id);
    turn_to_walk(game, id);
    if keep_prey(game, id).is_none() || recover_from_attack(game, id) {
        return;
    }
    let kind = game.type_of(id);
    let (melee_state, sound) = (kind.melee_state, kind.attack_sound);
    if melee_state != states::NULL && strikes(game, id) {
        audio::play_sound(game, sound, Some(id));
        objects::set_state(game, id, melee_state);
    } else if !(shoots && try_missile_attack(game, id)) {
        walk_on(game, id);
    }
}

/// Counts down the reaction time, and in `threshold` the turns for which the target is kept.
pub(crate) fn cool_down(game: &mut Game, id: ObjectId) {
    let has_prey = objects::target_of(game, id).is_some_and(|prey| game[prey].is_alive());
    let count_down = |count: i32| if count == 0 { 0 } else { count.wrapping_sub(1) };
    let hunter = &mut game[id];
    hunter.reaction_time = count_down(hunter.reaction_time);
    hunter.threshold = if has_prey { count_down(hunter.threshold) } else { 0 };
}

/// An object's target, if that can still be hurt.
pub(crate) fn prey_of(game: &Game, id: ObjectId) -> Option<ObjectId> {
    objects::target_of(game, id).filter(|&prey| game[prey].flags.contains(ObjectFlags::SHOOTABLE))
}

/// [`prey_of`]. An object without prey spends its turn looking for more, or else goes back to its
/// first state, without the action.
pub(crate) fn keep_prey(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    let prey = prey_of(game, id);
    if prey.is_none() && !target_player(game, id, Fixed::ZERO, true) {
        objects::set_state_silently(game, id, game.type_of(id).spawn_state);
    }
    prey
}

/// An object that has just attacked takes a step before it does so again. Says whether it had.
pub(crate) fn recover_from_attack(game: &mut Game, id: ObjectId) -> bool {
    let has_attacked = game[id].modes.contains(Modes::JUST_ATTACKED);
    if has_attacked {
        game[id].modes.remove(Modes::JUST_ATTACKED);
        choose_direction(game, id);
    }
    has_attacked
}

/// At the end of a run of steps, may enter the missile state. Says whether it did.
fn try_missile_attack(game: &mut Game, id: ObjectId) -> bool {
    let state = game.type_of(id).missile_state;
    let attacks = state != states::NULL && game[id].move_count == 0 && decides_to_shoot(game, id);
    if attacks && objects::set_state(game, id, state) {
        game[id].modes.insert(Modes::JUST_ATTACKED);
    }
    attacks
}

/// Whether an object is near enough to hit its target.
#[doc(alias = "P_CheckMeleeRange")]
pub(crate) fn can_strike(game: &Game, id: ObjectId) -> bool {
    objects::target_of(game, id).is_some_and(|target| {
        let (hunter, prey) = (&game[id], &game[target]);
        (prey.xy() - hunter.xy()).approx_length() < hunter.scaled(MELEE_REACH) + prey.radius
            && hunter.is_level_with(prey)
            && game.world.can_see(id, target)
    })
}

/// Whether an object that is awake and sees its target shoots now. The nearer, the likelier.
#[doc(alias = "P_CheckMissileRange")]
pub(crate) fn decides_to_shoot(game: &mut Game, id: ObjectId) -> bool {
    let has_shot = |&prey: &ObjectId| game[id].reaction_time == 0 && game.world.can_see(id, prey);
    let Some(prey) = objects::target_of(game, id).filter(has_shot) else { return false };
    let has_melee = game.type_of(id).melee_state != states::NULL;
    let sure = game[id].scaled(if has_melee { SURE_SHOT_RANGE } else { LONG_SURE_SHOT_RANGE });
    let excess = ((game[prey].xy() - game[id].xy()).approx_length() - sure).to_int();
    // Out of 256.
    let reluctance = match game[id].kind {
        types::EGGMOBILE => (excess >> 1).min(160),
        _ => excess.min(200),
    };
    i32::from(game.world.random.byte()) >= reluctance
}
