//! Actions that fire missiles.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, ObjectFlags, ObjectId, TypeId};

use super::{call, halves, play_own, scaled_units, unsigned_halves};
use crate::definitions::types;
use crate::game::Rules;
use crate::{Game, combat, objects};

/// How high a shot starts before its argument is added, in units.
const MUZZLE_HEIGHT: i32 = 48;

/// A volley of more shots than this goes round more than once.
const MAX_SHOTS_A_TURN: i32 = 90;

/// `A_MultiShotDist` fires only with a player this near.
const VOLLEY_RANGE: Fixed = Fixed::from_int(1600);

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_FireShot", |game, id, args| fire(game, id, args, Modes::empty()));
    rules.action("A_SuperFireShot", |game, id, args| fire(game, id, args, Modes::SUPER_FIRE));
    rules.action("A_LobShot", lob);
    rules.action("A_SplitShot", fire_to_both_sides);
    rules.action("A_MultiShot", fire_all_round);
    rules.action("A_MultiShotDist", |game, id, args| {
        let distance = |player| (game.body(player).xy() - game[id].xy()).approx_length();
        if game.player_ids().any(|player| distance(player) < VOLLEY_RANGE) {
            call(game, "A_MultiShot", id, args);
        }
    });
    rules.action("A_MissileSplit", |game, id, [kind, degrees]| {
        combat::split_missile(game, id, TypeId(kind as u32), muzzle(game, id, 0), degrees);
    });
}

/// Turns to the target, and returns it if both are still there.
pub(crate) fn take_aim(game: &mut Game, id: ObjectId, args: [i32; 2]) -> Option<ObjectId> {
    objects::target_of(game, id)?;
    call(game, "A_FaceTarget", id, args).then(|| objects::target_of(game, id))?
}

/// The point some units from an object's feet, whichever way up it is.
pub(crate) fn muzzle(game: &Game, id: ObjectId, height: i32) -> FixedVec3 {
    let (shooter, height) = (&game[id], scaled_units(game, id, height));
    let z = if shooter.is_flipped() { shooter.top() - height } else { shooter.position.z + height };
    shooter.xy().extend(z)
}

/// All but bosses wait two seconds for each point of their type's reaction time.
pub(crate) fn reload(game: &mut Game, id: ObjectId) {
    if game.world.get(id).is_some_and(|shooter| !shooter.flags.contains(ObjectFlags::BOSS)) {
        let wait = game.type_of(id).reaction_time;
        game[id].reaction_time = wait.wrapping_mul(2 * TICS_PER_SECOND as i32);
    }
}

fn fire(game: &mut Game, id: ObjectId, args @ [kind, height]: [i32; 2], modes: Modes) {
    let Some(prey) = take_aim(game, id, args) else { return };
    let from = muzzle(game, id, height.wrapping_add(MUZZLE_HEIGHT));
    if let Some(shot) = combat::shoot(game, id, TypeId(kind as u32), from, game[prey].position) {
        game[shot].modes.insert(modes);
    }
    reload(game, id);
}

/// Throws in an arc. The second argument's halves are the height, and the tics in the air.
fn lob(game: &mut Game, id: ObjectId, args @ [kind, arc]: [i32; 2]) {
    let Some(prey) = take_aim(game, id, args) else { return };
    let (kind, (height, tics)) = (TypeId(kind as u32), unsigned_halves(arc));
    let (thrower, goal, tics) = (&game[id], game[prey].xy(), tics.max(1));
    let scale = if thrower.kind == types::BLACKEGGMAN { thrower.scale / 2 } else { thrower.scale };
    let (mut from, angle) = (muzzle(game, id, height), thrower.angle);
    if thrower.is_flipped() {
        from.z -= game.definitions.types[kind].height * scale;
    }
    let Some(shot) = objects::spawn(game, kind, from) else { return };
    objects::set_scale_and_goal(game, shot, scale);
    let speed = (goal - game[shot].xy()).approx_length() / tics;
    let climb = game.world.gravity * tics / 2 * scale;
    let missile = &mut game[shot];
    (missile.target, missile.angle) = (Some(id), angle);
    missile.momentum = FixedVec2::polar(angle, speed).extend(climb);
    play_own(game, shot, |kind| kind.see_sound);
    reload(game, id);
}

/// Aims some units to each side of the target. The second argument's halves are the height and
/// the type.
fn fire_to_both_sides(game: &mut Game, id: ObjectId, args @ [spread, shot]: [i32; 2]) {
    let Some(prey) = take_aim(game, id, args) else { return };
    let (height, kind) = unsigned_halves(shot);
    let from = muzzle(game, id, height);
    let left = FixedVec2::polar(game[id].angle + Angle::DEG_90, scaled_units(game, id, spread));
    for side in [left, -left] {
        let Some(prey) = game.world.get(id).and(game.world.get(prey)) else { return };
        let to = prey.position + side.extend(Fixed::ZERO);
        combat::shoot(game, id, TypeId(kind as u32), from, to);
    }
}

/// The first argument's halves are the type and the count. The first shot goes a random way, and
/// one more than the count is fired, so at scale 1 the last follows it.
fn fire_all_round(game: &mut Game, id: ObjectId, args @ [volley, height]: [i32; 2]) {
    if objects::target_of(game, id).is_some() && !call(game, "A_FaceTarget", id, args) {
        return;
    }
    let (kind, count) = (TypeId(u32::from(halves(volley).0 as u16)), unsigned_halves(volley).1);
    let per_turn = game[id].scaled(count.min(MAX_SHOTS_A_TURN));
    let from = muzzle(game, id, height.wrapping_add(MUZZLE_HEIGHT));
    let [x, y] = [(); 2].map(|()| game.world.random.signed() / 3);
    let first = FixedVec2::new(game[id].scaled(x), game[id].scaled(y));
    for index in (0..=count).filter(|_| count > 0) {
        let turn = Angle::from_scaled_degrees(Fixed::from_int(index) * 360, per_turn);
        combat::shoot(game, id, kind, from, from + first.rotated(turn).extend(Fixed::ZERO));
        if !game.world.contains(id) {
            return;
        }
    }
    reload(game, id);
}
