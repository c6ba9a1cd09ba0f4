//! Dropping what the other game types give a player: weapons, ammunition, emeralds and flags.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId, StateId, TypeId};

use crate::definitions::{states, types};
use crate::{Game, objects, physics};

const FUSE: i32 = 12 * TICS_PER_SECOND as i32;
const TOSS_DELAY: i32 = 2 * TICS_PER_SECOND as i32;

/// The number of the power that holds the emeralds.
pub(crate) const EMERALDS: usize = 21;

#[derive(Clone, Copy)]
struct Weapon {
    /// Its bit among the weapons that a player has.
    bit: i32,
    /// The number of the power that counts its ammunition.
    power: usize,
    panel: TypeId,
    ammunition: TypeId,
}

const fn weapon(number: usize, panel: TypeId, ammunition: TypeId) -> Weapon {
    Weapon { bit: 1 << number, power: INFINITY.power + 1 + number, panel, ammunition }
}

/// It has no panel.
const INFINITY: Weapon =
    Weapon { bit: 0, power: 14, panel: types::NULL, ammunition: types::INFINITYRING };

/// In the order in which they are dropped.
const WEAPONS: [Weapon; 7] = [
    weapon(1, types::BOUNCEPICKUP, types::BOUNCERING),
    weapon(5, types::RAILPICKUP, types::RAILRING),
    weapon(0, types::AUTOPICKUP, types::AUTOMATICRING),
    weapon(4, types::EXPLODEPICKUP, types::EXPLOSIONRING),
    weapon(2, types::SCATTERPICKUP, types::SCATTERRING),
    weapon(3, types::GRENADEPICKUP, types::GRENADERING),
    INFINITY,
];

/// Spawns an item that a player has lost, so far above its feet, or below its head if it is upside down.
fn lose(game: &mut Game, id: PlayerId, kind: TypeId, rise: Fixed) -> Option<ObjectId> {
    let (body, height) = (game.body(id), game.definitions.types[kind].height);
    let z = if body.is_flipped() { body.top() - rise - height } else { body.position.z + rise };
    let item = objects::spawn(game, kind, body.xy().extend(z))?;
    let owner = game[id].object;
    let object = &mut game[item];
    object.modes.insert(Modes::NO_RESPAWN);
    object.flags.remove(ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP_HEIGHT);
    (object.target, object.fuse) = (Some(owner), FUSE);
    Some(item)
}

/// In 2D it stays in the player's plane.
fn fling(game: &mut Game, id: PlayerId, item: ObjectId, angle: Angle, speed: i32) {
    let FixedVec2 { x, y } = FixedVec2::polar(angle, game.body(id).scaled(speed));
    let y = if objects::is_two_d(game, id) { Fixed::ZERO } else { y };
    (game[item].momentum.x, game[item].momentum.y) = (x, y);
}

/// Throws one of a fan of items, with a speed outwards and upwards. Every other one goes twice as high.
fn throw(
    game: &mut Game,
    id: PlayerId,
    kind: TypeId,
    place: i32,
    [speed, rise]: [i32; 2],
) -> Option<ObjectId> {
    let item = lose(game, id, kind, Fixed::ZERO)?;
    objects::set_scale_and_goal(game, item, game.body(id).scale);
    fling(game, id, item, game.body(id).angle + Angle::DEG_22_5 * place, speed);
    game[item].set_rise(Fixed::from_int(rise));
    game[item].momentum.z = game[item].momentum.z * (1 + place % 2);
    Some(item)
}

/// Drops a weapon's panel, with up to so much of its ammunition.
fn drop_panel(
    game: &mut Game,
    id: PlayerId,
    weapon: Weapon,
    place: i32,
    most: i32,
) -> Option<ObjectId> {
    let held = game[id].power(weapon.power);
    let count = i32::from(held).min(most) as u16;
    game[id].weapons.held &= !weapon.bit;
    game[id].set_power(weapon.power, held.wrapping_sub(count));
    let item = throw(game, id, weapon.panel, place, [3, 4])?;
    game[item].reaction_time = count.into();
    Some(item)
}

fn drop_ammunition(
    game: &mut Game,
    id: PlayerId,
    weapon: Weapon,
    place: i32,
    speed: i32,
) -> Option<ObjectId> {
    let item = throw(game, id, weapon.ammunition, place, [speed, 3])?;
    game[item].health = game[id].power(weapon.power).into();
    game[id].set_power(weapon.power, 0);
    Some(item)
}

#[doc(alias = "P_PlayerWeaponPanelBurst")]
pub(crate) fn spill_panels(game: &mut Game, id: PlayerId) {
    let held = game[id].weapons.held;
    for (place, weapon) in (0..).zip(WEAPONS.into_iter().filter(|it| held & it.bit != 0)) {
        drop_panel(game, id, weapon, place, game.definitions.types[weapon.panel].reaction_time);
    }
}

#[doc(alias = "P_PlayerWeaponAmmoBurst")]
pub(crate) fn spill_ammunition(game: &mut Game, id: PlayerId) {
    let mut weapons = WEAPONS;
    weapons[2..].rotate_right(1);
    let loaded = Vec::from_iter(weapons.into_iter().filter(|it| game[id].power(it.power) != 0));
    (0..).zip(loaded).for_each(|(place, weapon)| _ = drop_ammunition(game, id, weapon, place, 2));
}

/// Drops each weapon's panel or, where the player has none, its ammunition.
#[doc(alias = "P_PlayerWeaponPanelOrAmmoBurst")]
pub(crate) fn spill_weapons(game: &mut Game, id: PlayerId) {
    for (place, weapon) in (0..).zip(WEAPONS) {
        let item = match game[id].weapons.held & weapon.bit {
            0 if game[id].power(weapon.power) == 0 => None,
            0 => drop_ammunition(game, id, weapon, place, 3),
            _ => drop_panel(game, id, weapon, place, 0),
        };
        if let Some(item) = item.filter(|_| game.body(id).is_flipped()) {
            game[item].modes.insert(Modes::FLIP);
        }
    }
}

/// Drops the emeralds all round, or tosses them ahead.
#[doc(alias = "P_PlayerEmeraldBurst")]
pub(crate) fn spill_emeralds(game: &mut Game, id: PlayerId, tosses: bool) {
    let held = game[id].power(EMERALDS);
    let stones = Vec::from_iter((0..7).filter(|stone| held >> stone & 1 == 1));
    game[id].set_power(EMERALDS, held & !0x7F);
    for (place, &stone) in (0..).zip(&stones) {
        let body = game.body(id);
        let (rise, angle, speed) = match tosses {
            true => (body.height, body.angle, 8),
            false => {
                (body.height / 2, Angle::from_raw((255 / stones.len() as u32 * place) << 24), 4)
            }
        };
        if tosses {
            game[id].weapons.toss_delay = TOSS_DELAY;
        }
        let Some(item) = lose(game, id, types::FLINGEMERALD, rise) else { continue };
        (game[item].health, game[item].threshold) = (1, 1 << stone);
        game[item].modes.insert(Modes::SLIDE_PUSH);
        if objects::set_state(game, item, StateId(states::CEMG1.0 + stone)) {
            fling(game, id, item, angle, speed);
            game[item].set_rise(Fixed::from_int(3));
            turn_like_owner(game, id, item);
        }
    }
}

fn turn_like_owner(game: &mut Game, id: PlayerId, item: ObjectId) {
    if game.body(id).is_flipped() {
        game[item].momentum.z = -game[item].momentum.z;
        game[item].modes.insert(Modes::FLIP);
    }
}

/// Drops a team's flag, the red one if the player has both, or tosses it ahead.
#[doc(alias = "P_PlayerFlagBurst")]
pub(crate) fn drop_flag(game: &mut Game, id: PlayerId, tosses: bool) {
    let Some(team) = (0..2).find(|team| game[id].weapons.flags_held >> team & 1 == 1) else {
        return;
    };
    let kind = [types::REDFLAG, types::BLUEFLAG][team];
    let Some(flag) = objects::spawn(game, kind, game.body(id).position) else { return };
    let body = game.body(id).clone();
    if tosses {
        physics::launch(game, flag, body.angle, body.scaled(6));
        game[id].weapons.toss_delay = TOSS_DELAY;
    } else {
        let angle = Angle::from_raw((game.world.random.byte() as u32) << 24);
        fling(game, id, flag, angle, 6);
    }
    if body.is_flipped() {
        game[flag].position.z = body.top() - game[flag].height;
    }
    let seconds = game.scripts.console.value("flagtime").unwrap_or(30);
    let owner = game[id].object;
    let object = &mut game[flag];
    (object.momentum.z, object.fuse, object.target) =
        (body.scaled(8), seconds * TICS_PER_SECOND as i32, Some(owner));
    turn_like_owner(game, id, flag);
    (game[id].weapons.flags_held, game.scripts.teams.flags[team]) = (0, Some(flag));
}
