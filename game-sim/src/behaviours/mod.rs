//! What each kind of object does: its own actions, and its row of the table of behaviours.

mod attacks;
mod bosses;
mod effects;
mod enemies;
mod flickies;
mod gadgets;
mod hazards;
mod items;
mod mario;
mod nights;
mod npc;
mod plain;
mod plain_movement;
mod player;
mod player_items;
mod powers;
mod scenery;
mod weapons;

use std::sync::LazyLock;

use self::plain::PLAIN;
use self::plain_movement::PLAIN_MOVEMENT;
use crate::actions;
use crate::game::Rules;

pub(crate) use self::bosses::find_player as find_player_for_boss;
pub(crate) use self::effects::move_overlays;
pub(crate) use self::enemies::{can_mine, can_stab, is_over_prey};
pub(crate) use self::hazards::swing_mace;
pub(crate) use self::items::{Radar, raise_icon, respawn_monitor, sound_radar};
pub(crate) use self::weapons::{MAX_AMMO, is_weapon_pickup};

pub(crate) fn rules() -> &'static Rules {
    static RULES: LazyLock<Rules> = LazyLock::new(|| {
        let mut rules = Rules::new(&PLAIN, &player::PLAYER);
        actions::register(&mut rules);
        bosses::register(&mut rules);
        effects::register(&mut rules);
        enemies::register(&mut rules);
        flickies::register(&mut rules);
        gadgets::register(&mut rules);
        hazards::register(&mut rules);
        items::register(&mut rules);
        mario::register(&mut rules);
        nights::register(&mut rules);
        crate::player::nights::register(&mut rules);
        player_items::register(&mut rules);
        powers::register(&mut rules);
        scenery::register(&mut rules);
        weapons::register(&mut rules);
        rules
    });
    &RULES
}

#[test]
fn every_action_has_its_function() {
    assert_eq!(rules().actions_without_functions(), [""; 0]);
}
