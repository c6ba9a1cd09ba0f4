//! Giving a player a body, at its start or at its star post.

use engine_core::level::{self, LevelType, Thing, ThingFlags};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectId, PlayerId, Status};

use super::follow::dismiss_follower;
use crate::content::skins::follow_item;
use crate::definitions::{states, types};
use crate::game::PLAYER_SLOTS;
use crate::state::{Checkpoint, Shield, Stats};
use crate::{Game, camera, objects, physics, progress};

/// Doom's corridors are built for a slower player than SRB2's, of about the same size.
const DOOM_TOP_SPEED: Fixed = Fixed::from_int(18);

/// Things of the types up to this one are starts, for one game type or another.
const LAST_START: u16 = 35;

/// The editor numbers of the starts for matches and for each team, with how many of each count.
const MULTIPLAYER_STARTS: [(u16, usize); 3] = [(33, 64), (34, 32), (35, 32)];

#[doc(alias = "G_SpawnPlayer")]
pub(crate) fn spawn_player(game: &mut Game, id: PlayerId) {
    let body = give_body(game, id);
    let checkpoint = game[id].checkpoint.filter(|post| post.time != 0);
    match checkpoint {
        Some(post) => move_to_star_post(game, body, post),
        None => move_to_start(game, id),
    }
    let angle = game[body].angle;
    objects::turn_controls(game, id, angle);
    let player = &mut game[id];
    (player.input.angle, player.draw_angle, player.previous_draw_angle) = (angle, angle, angle);
    physics::refresh_flip(game, body);
    game[body].skip_interpolation();
    camera::reset_camera(game, id);
    game.hook(|hooks, game| hooks.player_spawn(game, id));
    if let Some(post) = checkpoint {
        progress::light_star_posts(game, post.number);
    }
}

/// Starts a player's life, with a body at the origin.
#[doc(alias = "P_SpawnPlayer")]
pub(super) fn give_body(game: &mut Game, id: PlayerId) -> ObjectId {
    let skin = game.assets().skins().get(usize::from(game[id].skin)).cloned().unwrap_or_default();
    let (follower, is_doom) =
        (follow_item(&skin, &game.definitions), game.world.level.game == level::Game::Doom);
    let rings = game.world.level.header.starting_rings.into();
    let player = &mut game[id];
    if player.moves.dash_mode != 0 {
        (player.stats.normal_speed, player.stats.jump_factor) =
            (skin.normal_speed, skin.jump_factor);
    }
    if is_doom {
        player.stats.normal_speed = player.stats.normal_speed.min(DOOM_TOP_SPEED);
    }
    player.renew();
    (player.rings, player.follower_type) = (rings, follower);

    let body = objects::spawn_body(game, id);
    game[id].time = game.world.time;
    objects::set_scale_and_goal(game, body, game[body].goal_scale);
    let (player, object) = game.parts(id);
    (object.look.skin, object.look.colour) = (Some(player.skin), player.colour);
    (object.angle, object.health) = (Angle::ZERO, 1);
    (object.radius, object.height) =
        (skin.radius * object.scale, player.stats.height * object.scale);
    let is_nights = game.level_is(LevelType::NIGHTS);
    if is_nights && !game.is_special_stage() && game.world.time == 0 && id.0 == 0 {
        give_ideya(game, id);
    }
    progress::start_sphere_race(game, id);
    body
}

/// In a NiGHTS level the first player starts with an Ideya, which is an emerald with no health.
fn give_ideya(game: &mut Game, id: PlayerId) {
    if let Some(ideya) = progress::spawn_prize(game, id) {
        game[ideya].health = 0;
        game.parts(id).1.tracer = Some(ideya);
        objects::set_state(game, ideya, game.type_of(ideya).missile_state);
    }
}

/// The player's own start if that is free, or else the first player's, or else any.
#[doc(alias = "G_FindMapStart")]
fn find_start(game: &mut Game, id: PlayerId) -> Thing {
    let level = &game.world.level;
    let numbered = |number: usize| level.things.iter().rfind(|it| usize::from(it.kind) == number);
    let starts: Vec<Thing> = (1..=PLAYER_SLOTS).map_while(numbered).cloned().collect();
    let Some(first) = starts.first() else {
        let mut middle = Thing::default();
        middle.position = level.sectors.first().map_or(FixedVec2::ZERO, |sector| sector.centre);
        let any = level.things.iter().find(|thing| (1..=LAST_START).contains(&thing.kind));
        let last_resort = any.or(level.things.first()).cloned().unwrap_or(middle);
        return multiplayer_start(game, id).unwrap_or(last_resort);
    };
    let own = &starts[id.0 as usize % starts.len()];
    let is_free = physics::check_position(game, game[id].object, own.position);
    if is_free { own } else { first }.clone()
}

/// A free start for a match, or else for a team, in a map that has none for a single player.
#[doc(alias = "G_FindMatchStart", alias = "G_FindCTFStart")]
fn multiplayer_start(game: &mut Game, id: PlayerId) -> Option<Thing> {
    let [for_match, red, blue] = MULTIPLAYER_STARTS.map(|(kind, most)| {
        let starts = game.world.level.things.iter().filter(|thing| thing.kind == kind);
        Vec::from_iter(starts.take(most).cloned())
    });
    let pick = |game: &mut Game, starts: &[Thing], tries: usize| {
        (0..tries).take_while(|_| !starts.is_empty()).find_map(|_| {
            let start = &starts[game.world.random.below(starts.len() as i32) as usize];
            physics::check_position(game, game[id].object, start.position).then(|| start.clone())
        })
    };
    pick(game, &for_match, MULTIPLAYER_STARTS[0].1).or_else(|| {
        let is_red = !red.is_empty() && (blue.is_empty() || game.world.random.chance(Fixed::HALF));
        pick(game, if is_red { &red } else { &blue }, PLAYER_SLOTS)
    })
}

#[doc(alias = "P_MovePlayerToSpawn")]
fn move_to_start(game: &mut Game, id: PlayerId) {
    let (start, body) = (find_start(game, id), game[id].object);
    let (is_flipped, falls) = (start.flags.contains(ThingFlags::FLIP), start.args[0] != 0);
    if is_flipped {
        objects::turn_over(game, body);
    }
    if falls {
        objects::set_state(game, body, states::PLAY_FALL);
    }
    place(game, body, start.position);

    let height = game.definitions.types[types::PLAYER].height;
    let object = &mut game[body];
    let (offset, highest) = (Fixed::from_int(start.height.into()), object.ceiling - height);
    let z = if is_flipped == falls { object.floor + offset } else { highest - offset };
    object.position.z = if z < object.floor { object.floor } else { z.min(highest) };
    object.angle = Angle::from_degrees(Fixed::from_int(start.angle.into()));
    let is_grounded =
        if is_flipped { object.top() == object.ceiling } else { object.position.z == object.floor };
    if is_grounded {
        object.status.insert(Status::ON_GROUND);
    }
}

#[doc(alias = "P_MovePlayerToStarpost")]
fn move_to_star_post(game: &mut Game, body: ObjectId, post: Checkpoint) {
    let z = post.position.z;
    place(game, body, post.position.xy());
    objects::set_scale_and_goal(game, body, post.scale.abs());
    let object = &mut game[body];
    let is_grounded = if post.scale.is_negative() {
        object.modes.insert(Modes::FLIP);
        object.position.z = z.min(object.ceiling) - object.height;
        z >= object.ceiling
    } else {
        object.position.z = z.max(object.floor);
        z <= object.floor
    };
    if is_grounded {
        object.status.insert(Status::ON_GROUND);
    }
    object.angle = post.angle;
}

/// Moves a body to a point, between the planes of the sector there.
fn place(game: &mut Game, body: ObjectId, point: FixedVec2) {
    game.world.place(body, point);
    let (level, object) = game.world.level_and(body);
    object.floor = level.floor_at(object.sector(), point);
    object.ceiling = level.ceiling_at(object.sector(), point);
}

/// Gives a player one of the assets' skins, with its statistics, its colour and its follower.
#[doc(alias = "SetPlayerSkinByNum")]
pub(crate) fn change_skin(game: &mut Game, id: PlayerId, number: u8) {
    let (skin, definitions) = (&game.assets().skins()[usize::from(number)], &game.definitions);
    let (stats, follower) = (Stats::of(skin, definitions), follow_item(skin, definitions));
    let colour = definitions.colour(&skin.preferred_colour).unwrap_or(game[id].colour);
    let (player, radius) = (&mut game[id], stats.radius);
    (player.skin, player.stats, player.colour) = (number, stats, colour);
    player.follower_type = follower;
    if player.shield.outer() == Shield::PINK && player.throws_hearts() {
        player.shield = player.shield.inner();
    }
    dismiss_follower(game, id);
    let body = game[id].object;
    if let Some(object) = game.world.get_mut(body) {
        (object.look.skin, object.look.colour) = (Some(number), colour);
        object.radius = radius * object.scale;
        objects::set_state(game, body, game[body].state);
    }
}
