//! What the attack buttons throw: a fire flower's balls, and rings while `ringslinger` is on.

use engine_core::math::{Angle, Fixed};
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId, TypeId};

use crate::definitions::{sounds, types};
use crate::state::{Buttons, PlayerFlags};
use crate::{Game, audio, combat, objects, physics};

/// The third skin, which is Knuckles, waits two thirds as long between throws.
const QUICK_SKIN: u8 = 2;

const BOUNCE_TICS: i32 = 105;

/// A rail ring makes up to this many moves in the tic in which it is thrown.
const RAIL_STEPS: u32 = 256;

/// How far apart the middle ring of a scatter is from those above and below it, in units.
const SCATTER_GAP: i32 = 12;

#[derive(Clone, Copy)]
struct Weapon {
    missile: TypeId,
    modes: Modes,
    /// Tics until the next throw.
    delay: i32,
}

const fn weapon(missile: TypeId, modes: Modes, delay: i32) -> Weapon {
    Weapon { missile, modes, delay }
}

const FIREBALL: Weapon = weapon(types::FIREBALL, Modes::empty(), 35);
const PLAIN_RING: Weapon = weapon(types::REDRING, Modes::empty(), 8);

/// In the order of their ammunition. The first needs no panel, and costs no ring.
const WEAPON_RINGS: [Weapon; 7] = [
    weapon(types::THROWNINFINITY, Modes::empty(), 8),
    weapon(types::THROWNAUTOMATIC, Modes::AUTOMATIC, 2),
    weapon(types::THROWNBOUNCE, Modes::BOUNCING_RING, 8),
    weapon(types::THROWNSCATTER, Modes::SCATTER, 23),
    weapon(types::THROWNGRENADE, Modes::EXPLOSION, 11),
    weapon(types::THROWNEXPLOSION, Modes::EXPLOSION, 52),
    weapon(types::REDRING, Modes::RAIL.union(Modes::HIDDEN), 52),
];

#[doc(alias = "P_DoFiring")]
pub(super) fn answer_attack_buttons(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    if !player.input.buttons.intersects(Buttons::ATTACK | Buttons::FIRE_NORMAL) {
        return player.flags.remove(PlayerFlags::ATTACK_HELD);
    }
    if player.is(PlayerFlags::ATTACK_HELD) || player.weapons.delay != 0 || player.climbing != 0 {
        return;
    }
    if player.shield.has_fire_flower() {
        player.flags.insert(PlayerFlags::ATTACK_HELD);
        throw_fireball(game, id);
    } else if game.throws_rings() {
        game[id].flags.insert(PlayerFlags::ATTACK_HELD);
        pay_for_ring(game, id).into_iter().for_each(|ring| throw_ring(game, id, ring));
    }
}

fn throw_fireball(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    if let Some(ball) = throw(game, id, FIREBALL, [Angle::ZERO; 2]) {
        let speed = game[body].scaled(game.type_of(ball).speed >> 16) + game[id].speed;
        physics::launch(game, ball, game[body].angle, speed);
    }
    audio::play_sound(game, sounds::MARIO7, Some(body));
    wait_for(game, id, FIREBALL);
}

/// Takes the price of the chosen weapon, or else of a plain ring. Without a ring to pay with, a
/// weapon costs a second round.
#[doc(alias = "P_DrainWeaponAmmo")]
fn pay_for_ring(game: &mut Game, id: PlayerId) -> Option<Weapon> {
    let notice_tics = game.config().timers.ammo_removal;
    let player = &mut game[id];
    let slot = player.weapons.current as usize;
    let is_wanted = slot == 0 || !player.input.holds(Buttons::FIRE_NORMAL);
    let Some(ammo) = player.powers.ammo.get_mut(slot).filter(|ammo| is_wanted && **ammo > 0) else {
        return (player.rings > 0).then(|| {
            player.rings -= 1;
            PLAIN_RING
        });
    };
    let is_short = slot != 0 && player.rings < 1;
    let rounds = (*ammo).min(1 + u16::from(is_short));
    *ammo -= rounds;
    if is_short {
        let weapons = &mut player.weapons;
        (weapons.ammo_removed, weapons.ammo_removed_weapon) = (rounds, weapons.current);
        weapons.ammo_removed_tics = notice_tics.into();
    } else if slot != 0 {
        player.rings -= 1;
    }
    Some(WEAPON_RINGS[slot])
}

fn throw_ring(game: &mut Game, id: PlayerId, ring: Weapon) {
    wait_for(game, id, ring);
    let missile = throw(game, id, ring, [Angle::ZERO; 2]);
    match (ring.missile, missile) {
        (types::THROWNAUTOMATIC, _) => game[id].flags.remove(PlayerFlags::ATTACK_HELD),
        (types::THROWNBOUNCE, Some(it)) => game[it].fuse = BOUNCE_TICS,
        (types::THROWNGRENADE, Some(it)) => game[it].fuse = game.type_of(it).reaction_time,
        (types::THROWNSCATTER, _) => scatter(game, id, ring, missile),
        _ if ring.modes.contains(Modes::RAIL) => {
            audio::play_sound(game, sounds::RAIL1, Some(game[id].object));
            missile.into_iter().for_each(|it| run_rail(game, it));
        }
        _ => {}
    }
}

/// Four more rings go in a cross round the first.
fn scatter(game: &mut Game, id: PlayerId, ring: Weapon, first: Option<ObjectId>) {
    let body = game[id].object;
    let turn = first.map_or(Angle::ZERO, |it| objects::angle_to(game, body, it) - game[body].angle);
    let (one, two, gap) = (Angle::degrees(1), Angle::degrees(2), game[body].scaled(SCATTER_GAP));
    let z = game[body].position.z;
    // As in SRB2, the last is rounded as a step down from the one before.
    let sinks = gap - game[body].scaled(2 * SCATTER_GAP);
    for (aside, up, lift) in [
        (-two, Angle::ZERO, Fixed::ZERO),
        (two, Angle::ZERO, Fixed::ZERO),
        (Angle::ZERO, one, gap),
        (Angle::ZERO, one - two, sinks),
    ] {
        game[body].position.z = z + lift;
        throw(game, id, ring, [turn + aside, up]);
    }
    game[body].position.z = z;
}

/// It arrives at once, and leaves a line of sparks.
fn run_rail(game: &mut Game, id: ObjectId) {
    if !game[id].flags.contains(ObjectFlags::MISSILE) {
        return;
    }
    objects::set_flags(game, id, game[id].flags | ObjectFlags::NO_BLOCKMAP);
    for step in 0..RAIL_STEPS {
        if step % 2 == 1 {
            objects::spawn(game, types::SPARK, game[id].position);
        }
        if !game.world.contains(id) || combat::fly_one_step(game, id) {
            break;
        }
    }
    if game.world.contains(id) {
        audio::play_sound(game, sounds::RAIL2, Some(id));
    }
}

/// `turn` and `tilt` are from where the player aims.
fn throw(
    game: &mut Game,
    id: PlayerId,
    weapon: Weapon,
    [turn, tilt]: [Angle; 2],
) -> Option<ObjectId> {
    let body = game[id].object;
    let aim = (game[body].angle + turn, Some(game[id].input.pitch + tilt));
    combat::shoot_along(game, body, weapon.missile, aim, weapon.modes)
}

fn wait_for(game: &mut Game, id: PlayerId, Weapon { delay, .. }: Weapon) {
    game[id].weapons.delay = if game[id].skin == QUICK_SKIN { delay * 2 / 3 } else { delay };
}
