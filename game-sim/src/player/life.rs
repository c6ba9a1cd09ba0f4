//! Spawning and dying.

use engine_core::level::{self, Thing, ThingFlags};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::DamageType;
use engine_core::world::{Modes, ObjectFlags, PlayerId};

use crate::definitions::{damage_types, sounds, states};
use crate::state::{Buttons, Life, Shield, Stats};
use crate::{Game, audio, camera, objects, progress};

/// Tics from death to respawning, with and without a press of jump.
const SHORTEST_DEATH: u32 = 35;
const LONGEST_DEATH: u32 = 70;

/// How fast a body is thrown up, and the gravity on it.
const DEATH_LEAP: Fixed = Fixed::from_int(14);
const CORPSE_GRAVITY: Fixed = Fixed::from_raw(43_690);

/// Doom's corridors are built for a slower player than SRB2's, of about the same size.
const DOOM_TOP_SPEED: Fixed = Fixed::from_int(18);

#[doc(alias = "P_SpawnPlayer")]
pub(crate) fn spawn_player(game: &mut Game, id: PlayerId) {
    let (position, angle, flipped) = match game[id].checkpoint.filter(|it| it.number != 0) {
        Some(post) => (post.position, post.angle, post.scale.is_negative()),
        None => start_of(game, id),
    };
    let body_id = objects::insert_body(game, id, position.xy());
    game[id].renew(body_id, angle);
    if game.world.level.game == level::Game::Doom {
        game[id].stats.normal_speed = game[id].stats.normal_speed.min(DOOM_TOP_SPEED);
    }

    let (player, body) = game.parts(id);
    (body.radius, body.height) = (player.stats.radius, player.stats.height);
    (body.look.skin, body.look.colour) = (Some(player.skin), player.colour);
    body.position.z = position.z.min(body.ceiling - body.height).max(body.floor);
    game.world.relink(body_id);
    if flipped {
        objects::turn_over(game, body_id);
    }
    objects::turn_player(game, id, angle);
    game[body_id].skip_interpolation();
    camera::reset_camera(game, id);
    progress::light_star_posts(game, game[id].checkpoint.map_or(0, |checkpoint| checkpoint.number));
    objects::finish_spawn(game, body_id);
    game.hook(|hooks, game| hooks.player_spawn(game, id));
}

/// The player's own start, or else any player's, or else the middle of the first sector.
fn start_of(game: &Game, id: PlayerId) -> (FixedVec3, Angle, bool) {
    let level = &game.world.level;
    let last = |kind: u32| level.things.iter().rfind(|thing| u32::from(thing.kind) == kind);
    let any = || level.things.iter().find(|thing| (1..=35).contains(&thing.kind));
    let mut fallback = Thing::default();
    fallback.position = level.sectors.first().map_or(FixedVec2::ZERO, |sector| sector.centre);
    let start = last(id.0 + 1).or_else(|| last(1)).or_else(any).unwrap_or(&fallback);

    let (point, height) = (start.position, Fixed::from_int(start.height.into()));
    let (sector, flipped) = (level.sector_at(point), start.flags.contains(ThingFlags::FLIP));
    let z = if start.flags.contains(ThingFlags::ABSOLUTE_HEIGHT) {
        height
    } else if flipped != (start.args[0] != 0) {
        level.ceiling_at(sector, point) - height - game[id].stats.height
    } else {
        level.floor_at(sector, point) + height
    };
    (point.extend(z), Angle::from_degrees(Fixed::from_int(start.angle.into())), flipped)
}

pub(crate) fn kill_player(game: &mut Game, id: PlayerId, damage_type: DamageType) {
    let drowned = matches!(damage_type, damage_types::DROWNED | damage_types::SUFFOCATED);
    let (player, body) = game.parts(id);
    player.reset();
    (player.life, player.shield) = (Life::Dead, Shield::NONE);
    player.lives -= 1;
    body.momentum = FixedVec3::ZERO;
    body.set_rise(if drowned { Fixed::ZERO } else { DEATH_LEAP });
    body.modes.remove(Modes::HIDDEN);
    body.flags.remove(ObjectFlags::SOLID);
    body.flags |= ObjectFlags::NO_BLOCKMAP
        | ObjectFlags::NO_CLIP
        | ObjectFlags::NO_CLIP_HEIGHT
        | ObjectFlags::NO_GRAVITY;

    let body = player.object;
    game.world.relink(body);
    objects::set_state(game, body, if drowned { states::PLAY_DRWN } else { states::PLAY_DEAD });
    audio::play_sound(game, if drowned { sounds::DROWN } else { sounds::ALTDI1 }, Some(body));
}

pub(super) fn drop_corpse(game: &mut Game, id: PlayerId) {
    let (_, body) = game.parts(id);
    let pull = if body.state == states::PLAY_DRWN { Fixed::HALF } else { CORPSE_GRAVITY };
    body.momentum.z -= body.upwards(pull * body.scale);
    body.position.z += body.momentum.z;
}

pub(super) fn wait_to_respawn(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    player.tics_dead += 1;
    let wait = if player.input.holds(Buttons::JUMP) { SHORTEST_DEATH } else { LONGEST_DEATH };
    if player.tics_dead > wait {
        player.life = Life::Reborn;
    }
}

/// Gives a player one of the assets' skins, and its statistics.
pub(crate) fn change_skin(game: &mut Game, id: PlayerId, skin: u8) {
    (game[id].skin, game[id].stats) =
        (skin, Stats::of(&game.assets().skins()[usize::from(skin)], &game.definitions));
    let body = game[id].object;
    if let Some(body) = game.world.get_mut(body) {
        body.look.skin = Some(skin);
    }
}
pub(crate) fn death_think(_: &mut Game, _: PlayerId) {}
pub(crate) fn corpse_think(_: &mut Game, _: PlayerId) {}
