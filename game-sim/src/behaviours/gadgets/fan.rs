//! The fan, which blows players and pushables upwards. Its health is its reach, in units.

use engine_core::level::Thing;
use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{states, types};
use crate::game::{Behaviour, CollisionResult, Movement, Rules};
use crate::state::{Carrier, PlayerFlags};
use crate::{Game, objects};

const FAN: Behaviour = Behaviour {
    set_up,
    movement: Movement { hit: Some(hit), be_hit: Some(be_hit), collide, ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::FAN], &FAN);
    rules.action("A_FanBubbleSpawn", make_bubble);
}

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    let [reach, options, ..] = thing.args;
    let (is_invisible, always_bubbles) = (options & 1 != 0, options & 2 != 0);
    if is_invisible {
        objects::set_flags(game, id, game[id].flags | ObjectFlags::NO_SECTOR);
    }
    if always_bubbles {
        game[id].modes.insert(Modes::AMBUSH);
    }
    let sector = &game.world.level.sectors[game[id].sector()];
    let usual = (sector.ceiling.height - sector.floor.height) * Fixed::ratio(3, 4);
    game[id].health = if reach == 0 { usual.to_int() } else { reach };
}

fn hit(game: &mut Game, fan: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    if game[other].player.is_some() || game[other].flags.contains(ObjectFlags::PUSHABLE) {
        blow(game, fan, other);
    }
    None
}

fn be_hit(game: &mut Game, fan: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    game[other].flags.contains(ObjectFlags::PUSHABLE).then(|| {
        blow(game, fan, other);
        CollisionResult::Pass
    })
}

fn collide(game: &mut Game, fan: ObjectId, player: PlayerId) -> Option<CollisionResult> {
    blow(game, fan, game[player].object);
    None
}

#[doc(alias = "P_DoFan")]
fn blow(game: &mut Game, fan_id: ObjectId, id: ObjectId) {
    let (fan, object) = (&game[fan_id], &game[id]);
    let (is_behind, distance) = match fan.is_flipped() {
        true => (object.position.z > fan.top(), fan.top() - object.top()),
        false => (object.top() < fan.position.z, object.position.z - fan.position.z),
    };
    let player = object.player;
    if is_behind || player.is_some() && object.state == game.type_of(id).pain_state {
        return;
    }
    let strength = Fixed::from_raw(game.type_of(fan_id).mass);
    let (speed, top_speed) = (fan.upwards(object.momentum.z), strength * fan.scale);
    let faster = fan.upwards(top_speed.min(speed + strength / 4 * fan.scale));
    let holds_on =
        player.is_some_and(|it| game[it].climbing != 0 || game[it].is(PlayerFlags::GLIDING));
    let is_lifted = distance <= Fixed::from(fan.health) && speed < top_speed && !holds_on;
    game[id].slope = None;
    if !is_lifted {
        return;
    }
    game[id].momentum.z = faster;
    if let Some(player) =
        player.filter(|&it| game[it].powers.flight == 0 && game[it].carrier.is_none())
    {
        objects::reset_player(game, player);
        objects::set_player_state(game, player, states::PLAY_FALL);
        (game[id].tracer, game[player].carrier) = (Some(fan_id), Some(Carrier::Fan));
    }
}

/// Under water it lets a bubble go now and then, if a player is within `range` units.
fn make_bubble(game: &mut Game, id: ObjectId, [range, _]: [i32; 2]) {
    let fan = &game[id];
    let is_near = |player| (fan.xy() - game.body(player).xy()).approx_length() < Fixed::from(range);
    if !fan.is_underwater() || !fan.modes.contains(Modes::AMBUSH) && !game.player_ids().any(is_near)
    {
        return;
    }
    let (position, scale) = (fan.xy().extend(fan.position.z + fan.height * 4 / 5), fan.scale);
    let kind = match game.world.random.byte() {
        draw if draw % 8 == 7 => types::SMALLBUBBLE,
        0xF0.. => types::MEDIUMBUBBLE,
        _ => return,
    };
    objects::spawn_scaled(game, kind, position, scale);
}
