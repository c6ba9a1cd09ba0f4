//! The `objectplace` mode, in which the level stands still and the player flies about as a cursor
//! that adds things to the map.

use engine_core::level::{Thing, ThingFlags};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::table::Id;
use engine_core::world::{ObjectFlags, PlayerId, TypeId};

use crate::definitions::{State, states, types};
use crate::game::Message;
use crate::state::{Buttons, Input, Placing};
use crate::{Game, camera, objects, physics};

/// It is for the first player alone.
const PLAYER: PlayerId = PlayerId(0);

const CURSOR: ObjectFlags =
    ObjectFlags::NO_CLIP.union(ObjectFlags::NO_GRAVITY).union(ObjectFlags::NO_BLOCKMAP);

/// Starts the mode if it is off, and chooses a type. The player must have an object.
pub(crate) fn start_placing(game: &mut Game, kind: Option<TypeId>) {
    if game.placing.is_none() {
        let body = game.body(PLAYER);
        let (flags, look) = (body.flags, body.look.clone());
        game.placing = Some(Placing { kind: types::RING, flags, look, held: Buttons::all() });
        objects::set_flags(game, game[PLAYER].object, CURSOR);
    }
    if let Some(kind) = kind.or(game.placing.as_ref().map(|placing| placing.kind)) {
        choose(game, kind);
    }
}

pub(crate) fn stop_placing(game: &mut Game) {
    let (placing, body) = (game.placing.take(), game[PLAYER].object);
    if let Some(Placing { flags, look, .. }) = placing.filter(|_| game.world.contains(body)) {
        game[body].look = look;
        objects::set_flags(game, body, flags);
    }
}

/// Runs in place of a tic of the level.
#[doc(alias = "OP_ObjectplaceMovement")]
pub(crate) fn run_placing(game: &mut Game) {
    if !game.world.contains(game[PLAYER].object) {
        return stop_placing(game);
    }
    let input = game[PLAYER].input;
    let Some(placing) = &mut game.placing else { return };
    let (kind, pressed) = (placing.kind, input.buttons - placing.held);
    placing.held = input.buttons;
    for id in game.objects_where(|_, _| true) {
        game[id].skip_interpolation();
    }
    fly(game, input);
    camera::move_camera(game, PLAYER);
    if pressed.intersects(Buttons::NEXT_WEAPON | Buttons::PREVIOUS_WEAPON) {
        choose(game, neighbour(game, kind, pressed.contains(Buttons::NEXT_WEAPON)));
    } else if pressed.contains(Buttons::ATTACK) {
        place(game, kind);
    }
}

fn setting(game: &Game, name: &str) -> i32 {
    game.scripts.console.value(name).unwrap_or_default()
}

fn fly(game: &mut Game, input: Input) {
    let (id, angle) = (game[PLAYER].object, input.heading());
    let speed = game[id].scaled(setting(game, "op_speed"));
    let along =
        |angle, push: i8| FixedVec2::polar(angle, speed * i32::from(push) / i32::from(Input::FULL));
    let step = along(angle, input.forward) + along(angle - Angle::DEG_90, input.side);
    let rise = i32::from(input.holds(Buttons::JUMP)) - i32::from(input.holds(Buttons::SPIN));
    let (from, before) = (game[id].position, game[id].previous);
    physics::set_origin(game, id, from + step.extend(speed * rise));

    let (player, body) = game.parts(PLAYER);
    (body.previous, body.angle, player.draw_angle) = (before, angle, angle);
    body.position.z = body.position.z.min(body.ceiling - body.height).max(body.floor);
}

/// The first state of a type that has a picture.
fn picture(game: &Game, kind: TypeId) -> Option<&State> {
    let (all, it) = (&game.definitions.states, &game.definitions.types[kind]);
    let states = [it.spawn_state, it.see_state].map(|state| &all[state]);
    states.into_iter().find(|state| state.sprite != all[states::NULL].sprite)
}

/// The next type that a map can place and that can be seen, or the one before.
fn neighbour(game: &Game, kind: TypeId, is_next: bool) -> TypeId {
    let count = game.definitions.types.named_count();
    let step = if is_next { 1 } else { count - 1 };
    let mut round = (1..count).map(|n| TypeId::from_index((kind.index() + n * step) % count));
    let is_offered = |&kind: &TypeId| {
        let it = &game.definitions.types[kind];
        it.thing.is_some()
            && !it.flags.contains(ObjectFlags::NO_SECTOR)
            && picture(game, kind).is_some()
    };
    round.find(is_offered).unwrap_or(kind)
}

fn choose(game: &mut Game, kind: TypeId) {
    game.placing.iter_mut().for_each(|placing| placing.kind = kind);
    if let Some((sprite, frame)) = picture(game, kind).map(|it| (it.sprite, it.frame.bits())) {
        let look = &mut game.parts(PLAYER).1.look;
        (look.sprite, look.frame, look.colour) = (sprite, frame, 0);
    }
    let (name, number) = (game.definitions.types.name(kind), game.definitions.types[kind].thing);
    game.log.tell(Message::Console(&format!("MT_{name}, thing {}", number.unwrap_or_default())));
}

/// `op_mapthingnum` overrules the type that is shown.
fn place(game: &mut Game, shown: TypeId) {
    let number = match setting(game, "op_mapthingnum") {
        0 => game.definitions.types[shown].thing.unwrap_or_default(),
        number => number as u16,
    };
    let kind = game.definitions.type_of_thing(number).unwrap_or(shown);
    let (level, body, it) = (&game.world.level, game.body(PLAYER), &game.definitions.types[kind]);
    let FixedVec3 { x, y, z } = body.position;
    let point = FixedVec2::from_int(x.to_int(), y.to_int());
    let flags = ThingFlags::from_bits_truncate(setting(game, "op_flags") as u16);
    let height =
        match flags.contains(ThingFlags::FLIP) != it.flags.contains(ObjectFlags::SPAWN_CEILING) {
            true => (level.ceiling_at(level.sector_at(point), point) - z - it.height * body.scale)
                .max(Fixed::ZERO),
            false => z - level.floor_at(level.sector_at(point), point),
        };
    let mut thing = Thing::default();
    (thing.kind, thing.position, thing.flags, thing.scale) = (number, point, flags, body.scale);
    (thing.height, thing.angle) = (height.to_int() as i16, body.angle.to_degrees() as i16);
    // It is to be where the cursor is, even if its type would float.
    game.behaviour_of(kind).floats_unless.into_iter().for_each(|arg| thing.args[arg] = 1);

    let report = format!("Thing {number} is at {}, {}, {}", x.to_int(), y.to_int(), thing.height);
    objects::add_thing(game, thing);
    game.log.tell(Message::Console(&report));
}
