//! What an object does by its flags alone. Every other row starts from this one.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::Thing;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId, Status};

use super::PLAIN_MOVEMENT;
use super::attacks::touch_enemy;
use super::gadgets::{set_up_pushable, think_pushable};
use crate::definitions::types;
use crate::game::Behaviour;
use crate::{Game, objects, physics, progress};

pub(crate) const PLAIN: Behaviour = Behaviour {
    place: |_, kind, _| Some(kind),
    default_height: 0,
    floats_unless: None,
    float_height: 24,
    can_set_up: |_, _| true,
    set_up: |_, _, _| {},
    keeps_angle: false,
    set_up_by_flags,

    shadow: None,
    spawn: |_, _| {},
    find_gravity: |game, id| _ = physics::gravity(game, id),

    scenery_think: burn_scenery_fuse,
    pushable_think,
    boss_think: super::bosses::think,
    dead_think: |_, _| Continue(()),
    think,
    after_boss_think: super::bosses::after_think,
    fuse: expire,
    blinks_on_fuse: false,
    fades_on_fuse: false,
    rolls_downhill: false,
    is_crushable: false,

    touched_by: |_, _, _| Continue(()),
    touch_enemy,
    touch: pick_up,

    is_immune: |_, _, _| false,
    take_damage: |game, id, damage, _| objects::lose_health(game, id, damage),
    pain: |game, id| _ = objects::set_state(game, id, game.type_of(id).pain_state),
    reward: progress::score_kill,
    death: |_, _, _| {},
    enter_death_state: |game, id, _| _ = objects::set_state(game, id, game.type_of(id).death_state),
    explode: |_, _| {},

    movement: PLAIN_MOVEMENT,
};

/// The `pain_chance` that makes a spring a balloon.
const BALLOON: i32 = 3;

/// A `set_up` for a type whose thing's first argument turns on [`Modes::AMBUSH`].
pub(super) fn read_ambush(game: &mut Game, id: ObjectId, thing: &Thing) {
    if thing.args[0] != 0 {
        game[id].modes.insert(Modes::AMBUSH);
    }
}

fn set_up_by_flags(game: &mut Game, id: ObjectId, thing: &Thing) {
    let flags = game[id].flags;
    if flags.contains(ObjectFlags::BOSS) && thing.args[1] != 0 {
        game[id].modes.insert(Modes::BOSS_NO_TRAP);
    }
    if flags.contains(ObjectFlags::NIGHTS_ITEM) {
        set_up_nights_item(game, id, thing.args[0]);
    }
    if flags.contains(ObjectFlags::PUSHABLE) {
        set_up_pushable(game, id, thing);
    }
    if flags.contains(ObjectFlags::SPRING) && game.type_of(id).pain_chance == BALLOON {
        read_ambush(game, id, thing);
    }
    // A monitor with a speed may come back as a weak or a strong one, in games where it comes back.
    if flags.contains(ObjectFlags::MONITOR) && game.type_of(id).speed != 0 {
        game[id].modes |= match thing.args[1] {
            1 => Modes::AMBUSH,
            2 => Modes::STRONG_BOX,
            _ => Modes::empty(),
        };
    }
    if flags.contains(ObjectFlags::AMBIENT) && game[id].kind != types::AMBIENT {
        let (sound, period) = (game.type_of(id).see_sound, game.type_of(id).health);
        (game[id].threshold, game[id].health) = (sound.0 as i32, period);
    }
}

fn set_up_nights_item(game: &mut Game, id: ObjectId, options: i32) {
    let (is_for_bonus_time, is_revealed) = (options & 1 != 0, options & 2 != 0);
    let item = &mut game[id];
    if is_for_bonus_time {
        item.modes.insert(Modes::STRONG_BOX);
    }
    if is_revealed {
        item.flags = (item.flags | ObjectFlags::SPECIAL) - ObjectFlags::NIGHTS_ITEM;
    }
}

fn burn_scenery_fuse(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if !objects::burn_fuse(game, id) {
        return Continue(());
    }
    if !game.hook(|hooks, game| hooks.fuse(game, id)) {
        objects::remove_object(game, id);
    }
    Break(())
}

fn expire(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    objects::set_state(game, id, game.type_of(id).expiry_state);
    Continue(())
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    physics::check_water(game, id);
    douse(game, id)
}

fn pushable_think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    physics::check_water(game, id);
    think_pushable(game, id);
    douse(game, id)
}

/// Puts out a fire that is in water.
pub(super) fn douse(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let object = &game[id];
    if object.flags.contains(ObjectFlags::FIRE)
        && object.status.intersects(Status::UNDERWATER | Status::TOUCHING_WATER)
        && !object.status.contains(Status::LAVA)
    {
        objects::destroy(game, id);
        return Break(());
    }
    Continue(())
}

/// A pickup that a mod has defined acts through its death state, on its target.
fn pick_up(game: &mut Game, id: ObjectId, player: PlayerId) {
    if !game[player].is_sidekick() {
        game[id].target = Some(game[player].object);
        objects::collect(game, id, player);
    }
}
