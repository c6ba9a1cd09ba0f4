//! What a player leaves behind as it moves.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId, Status, TypeId};

use super::sound;
use crate::definitions::{sounds, types};
use crate::state::PlayerFlags;
use crate::{Game, audio, objects};

/// A player who runs through the surface of water throws up spray once in this many tics.
const SPRAY_PERIOD: u32 = 5;

/// Leaves the player's thok item.
#[doc(alias = "P_SpawnThokMobj")]
pub(crate) fn leave_thok_trail(game: &mut Game, id: PlayerId) {
    leave_trail(game, id, game[id].stats.thok_item);
}

/// Leaves an object of the player's colour, size and facing where the player is.
#[doc(alias = "P_SpawnSpinMobj")]
pub(crate) fn leave_trail(game: &mut Game, id: PlayerId, kind: TypeId) {
    let body = game[id].object;
    if game[id].colour == 0 || game[body].is_spectator || kind == types::NULL {
        return;
    }
    let trail = match kind {
        types::GHOST => objects::spawn_ghost(game, body),
        _ => spawn_ball(game, id, kind),
    };
    if let Some(trail) = trail {
        game[trail].target = Some(body);
    }
}

fn spawn_ball(game: &mut Game, id: PlayerId, kind: TypeId) -> Option<ObjectId> {
    let position = game.body(id).xy().extend(ball_height(game, id, kind));
    let ball = objects::spawn(game, kind, position)?;
    let body = game.body(id);
    let (colour, skin) = (body.look.colour, body.look.skin);
    (game[ball].look.colour, game[ball].look.skin) = (colour, skin);
    game[ball].angle = game[id].draw_angle;
    match_player(game, id, ball);
    if kind == types::THOK {
        objects::make_trail_ball(&mut game[ball]);
    }
    Some(ball)
}

/// A curled player's sprite is drawn a little lower than its box, and so is the ball.
fn ball_height(game: &Game, id: PlayerId, kind: TypeId) -> Fixed {
    let (body, kind) = (game.body(id), &game.definitions.types[kind]);
    let drop = (objects::standing_height(game, id) - body.height) / Fixed::from_int(3);
    let (height, sinks) =
        (kind.height * body.scale, kind.flags.contains(ObjectFlags::NO_CLIP_HEIGHT));
    match (body.is_flipped(), sinks) {
        (false, true) => body.position.z - drop,
        (false, false) => (body.position.z - drop).max(body.floor),
        (true, true) => body.top() + drop - height,
        (true, false) => (body.top() + drop).min(body.ceiling) - height,
    }
}

/// Gives an object the player's scale and way up.
fn match_player(game: &mut Game, id: PlayerId, object: ObjectId) {
    if game.body(id).is_flipped() {
        game[object].modes.insert(Modes::FLIP);
        game[object].status.insert(Status::FLIPPED);
    }
    objects::set_scale_and_goal(game, object, game.body(id).scale);
}

/// The spray and the sloshing of a player at the surface of water.
pub(super) fn stir_water(game: &mut Game, id: PlayerId, run_speed: Fixed) {
    let (player, body, time) = (&game[id], game.body(id), game.world.time);
    let surface = if body.is_flipped() { body.water_bottom } else { body.water_top };
    if time.is_multiple_of(SPRAY_PERIOD)
        && (body.position.z..=body.top()).contains(&surface)
        && (player.speed > run_speed || player.is(PlayerFlags::CHARGING))
        && body.momentum.z.is_zero()
        && player.climbing == 0
        && !player.is(PlayerFlags::SLIDING)
    {
        throw_spray(game, id, surface);
    }
    let body = game.body(id);
    if body.status.contains(Status::TOUCHING_WATER)
        && !body.is_underwater()
        && game.world.random.chance(Fixed::HALF)
        && time.is_multiple_of(TICS_PER_SECOND)
    {
        sound(game, id, sounds::FLOUSH);
    }
}

fn throw_spray(game: &mut Game, id: PlayerId, surface: Fixed) {
    let body = game.body(id);
    let is_lava = body.status.contains(Status::LAVA);
    let (kind, splash) =
        if is_lava { (types::LAVASPLISH, sounds::SPLASH) } else { (types::SPLISH, sounds::WSLAP) };
    let splash = if body.status.contains(Status::GOO) { sounds::GHIT } else { splash };
    let height = game.definitions.types[kind].height * body.scale;
    let z = if body.is_flipped() { surface - height } else { surface };
    let heels = body.xy() - FixedVec2::polar(body.angle, body.radius);
    if let Some(spray) = objects::spawn(game, kind, heels.extend(z)) {
        audio::play_sound(game, splash, Some(spray));
        match_player(game, id, spray);
    }
}
