//! What an object does by its flags alone. Every other row starts from this one.

use std::ops::ControlFlow;
use std::ops::ControlFlow::Continue;

use engine_core::level::Thing;
use engine_core::math::{Angle, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use super::PLAIN_MOVEMENT;
use super::gadgets::{set_up_pushable, think_pushable};
use super::items::raise_icon;
use crate::definitions::ObjectType;
use crate::definitions::{damage_types, states};
use crate::game::Behaviour;
use crate::{Game, audio, objects, physics, progress};

/// A sixteenth of a turn.
const HALF_OCTANT: Angle = Angle::from_raw(1 << 28);

pub(crate) const PLAIN: Behaviour = Behaviour {
    spawn: |_, _| {},
    set_up,
    think,
    enter_state: |_, _, _| {},
    touch: pick_up,
    touch_enemy,
    after_move: die_if_crushed,
    fuse: |game, id| _ = objects::set_state(game, id, game.type_of(id).expiry_state),
    pain,
    death,
    shadow: None,
    floats_unless: None,
    is_placed: true,
    movement: PLAIN_MOVEMENT,
};

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    let ObjectType { flags, mass, damage, .. } = *game.type_of(id);
    if flags.contains(ObjectFlags::PUSHABLE) {
        set_up_pushable(game, id, thing);
    } else if flags.contains(ObjectFlags::SPRING) && mass != 0 && damage != 0 {
        let (options, spring) = (thing.args[0], &mut game[id]);
        if options & 1 != 0 {
            spring.flags.insert(ObjectFlags::NO_GRAVITY);
        }
        if options & 2 != 0 {
            spring.angle += HALF_OCTANT;
        }
    }
}

pub(super) fn read_ambush(game: &mut Game, id: ObjectId, thing: &Thing) {
    game[id].modes.set(Modes::AMBUSH, thing.args[0] != 0);
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].flags.contains(ObjectFlags::BOX_ICON) {
        raise_icon(game, id);
    } else if !game[id].flags.contains(ObjectFlags::SCENERY) {
        physics::check_water(game, id);
        recover_from_hit(game, id);
        if game[id].flags.contains(ObjectFlags::PUSHABLE) {
            think_pushable(game, id);
        }
    }
    Continue(())
}

/// An enemy gets over a hit as it returns to its first state.
fn recover_from_hit(game: &mut Game, id: ObjectId) {
    if game[id].tics == 1
        && game[id].flags.contains(ObjectFlags::ENEMY)
        && game.definitions.states[game[id].state].next == game.type_of(id).spawn_state
    {
        game[id].modes.remove(Modes::FRET);
    }
}

/// Ends an object that has given a player what it held.
pub(super) fn pick_up(game: &mut Game, id: ObjectId, player: PlayerId) {
    let body = game[player].object;
    audio::play_sound(game, game.type_of(id).death_sound, Some(body));
    objects::kill_object(game, id, Damage { inflictor: None, ..Damage::by(body) });
}

fn touch_enemy(game: &mut Game, id: ObjectId, player: PlayerId) {
    let body_id = game[player].object;
    if !objects::can_damage(game, player, id) {
        objects::damage_object(game, body_id, Damage::by(id));
        return;
    }
    let is_tough = game.type_of(id).health > 1;
    let body = &mut game[body_id];
    if body.rise().is_negative() {
        body.momentum.z = -body.momentum.z;
    }
    if is_tough {
        body.momentum.set_xy(-body.momentum.xy());
    }
    objects::damage_object(game, id, Damage::by(body_id));
}

fn die_if_crushed(game: &mut Game, id: ObjectId) {
    let object = &game[id];
    if object.flags.contains(ObjectFlags::ENEMY | ObjectFlags::SHOOTABLE)
        && object.is_alive()
        && !object.flags.contains(ObjectFlags::NO_CLIP_HEIGHT)
        && object.ceiling <= object.floor
    {
        objects::kill_object(game, id, Damage::of(damage_types::CRUSHED));
    }
}

fn pain(game: &mut Game, id: ObjectId, damage: Damage) {
    let victim = &mut game[id];
    if victim.flags.intersects(ObjectFlags::HOSTILE) && victim.health > 1 {
        victim.modes.insert(Modes::FRET);
    }
    victim.health = if damage_types::is_fatal(damage.kind) {
        0
    } else {
        victim.health.saturating_sub(damage.amount)
    };
    if !victim.is_alive() {
        return objects::kill_object(game, id, damage);
    }
    victim.target = damage.source.or(victim.target);
    let pain = game.type_of(id).pain_state;
    if pain != states::NULL {
        objects::set_state(game, id, pain);
    }
}

fn death(game: &mut Game, id: ObjectId, damage: Damage) {
    let killer = damage.source.and_then(|source| game.world.get(source)?.player);
    let victim = &mut game[id];
    victim.fuse = 0;
    victim.modes.remove(Modes::HIDDEN | Modes::FRET);
    if victim.flags.contains(ObjectFlags::MONITOR) {
        victim.target = damage.source;
    } else {
        victim.momentum = FixedVec3::ZERO;
        victim.flags |=
            ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP | ObjectFlags::NO_CLIP_HEIGHT;
        victim.look.shadow_scale = Default::default();
    }
    if let Some(killer) = killer.filter(|_| game[id].flags.contains(ObjectFlags::ENEMY)) {
        progress::score_kill(game, killer, id);
    }
    objects::set_state(game, id, game.type_of(id).death_state);
}
