//! Choosing among the weapon rings that a player holds.

use engine_core::world::PlayerId;

use crate::definitions::sounds;
use crate::state::{Buttons, Player, PlayerFlags};
use crate::{Game, audio};

/// The plain ring, and six that need a panel and ammunition.
const WEAPON_COUNT: i32 = 7;

fn can_throw(player: &Player, weapon: i32) -> bool {
    !(1..WEAPON_COUNT).contains(&weapon)
        || player.weapons.held >> (weapon - 1) & 1 == 1 && player.powers.ammo[weapon as usize] > 0
}

/// The first weapon that can be thrown, going round from `start` by `step`.
fn first_usable(player: &Player, start: i32, step: i32) -> i32 {
    let mut round =
        (0..WEAPON_COUNT).map(|n| start.wrapping_add(n * step).rem_euclid(WEAPON_COUNT));
    round.find(|&weapon| can_throw(player, weapon)).unwrap_or(0)
}

pub(super) fn choose_weapon(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    let (input, before) = (player.input, player.weapons.current);
    let slot = i32::from((input.buttons & Buttons::WEAPON_SLOT).bits());
    let turn = i32::from(input.holds(Buttons::NEXT_WEAPON))
        - i32::from(input.holds(Buttons::PREVIOUS_WEAPON));
    let picked = (1..=WEAPON_COUNT).contains(&slot) && can_throw(player, slot - 1);
    let is_pressed = !player.is(PlayerFlags::WEAPON_HELD) && (picked || turn != 0);
    if is_pressed {
        player.flags.insert(PlayerFlags::WEAPON_HELD);
        player.weapons.current =
            if picked { slot - 1 } else { first_usable(player, before.wrapping_add(turn), turn) };
    } else if slot == 0 && turn == 0 {
        player.flags.remove(PlayerFlags::WEAPON_HELD);
    }
    if !can_throw(player, player.weapons.current) {
        player.weapons.current = first_usable(player, player.weapons.current, 1);
    }
    if is_pressed && player.weapons.current != before {
        audio::play_sound(game, sounds::WEPCHG, None);
    }
}
