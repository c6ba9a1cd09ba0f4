//! How a flier looks, and what it leaves behind it.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{PlayerId, Status};

use crate::content::skins;
use crate::definitions::{sounds, states, types};
use crate::state::{Player, PlayerFlags, SkinFlags};
use crate::{Game, audio, objects};

/// How far to each side the trail's sparkles are, in units.
const TRAIL_SPREAD: i32 = 16;
/// A flier that is faster than this splashes the water, once in so many tics.
const SKIMMING_SPEED: i32 = 9000;
const SKIMMING_PERIOD: u32 = 5;
/// A flier that crosses angle 0 of its circle is within this of it on both sides.
const SEAM: Angle = Angle::degrees(10);

/// A flier with a super form runs through its colours.
pub(super) fn shimmer(game: &mut Game, id: PlayerId) {
    let (player, body) = (&game[id], game.body(id));
    let skin = body.look.skin.and_then(|skin| game.assets().skins().get(usize::from(skin)));
    if let Some(skin) = skin.filter(|_| player.is_fullbright(body.state)) {
        let has_begun = player.nights.tics_left != player.nights.starting_tics;
        let shade = if has_begun { (game.world.time / 2 % 9).abs_diff(4) } else { 4 };
        let first = skins::super_colour(skin, &game.definitions);
        game.parts(id).1.look.colour = first.wrapping_add(shade as u16);
    }
}

/// Sparkles, and a marker that closes a loop when it is met again. A marker's fuse is its date.
pub(super) fn leave_trail(game: &mut Game, id: PlayerId) {
    let (body, time) = (game[id].object, game.world.time);
    if time % 2 == 1 {
        leave_sparkle(game, id, Angle::DEG_90);
        leave_sparkle(game, id, Angle::DEG_270);
    }
    let middle = objects::middle(game, body);
    if let Some(marker) = objects::spawn(game, types::NIGHTSLOOPHELPER, middle) {
        (game[marker].fuse, game[marker].target) = (time as i32, Some(body));
        game[body].fuse = time as i32;
        objects::set_scale(game, marker, game[body].scale);
    }
}

fn leave_sparkle(game: &mut Game, id: PlayerId, side: Angle) {
    let (body, kind) = (game.body(id), &game.definitions.types[types::NIGHTSPARKLE]);
    let (scale, larger) = (body.scale, kind.see_state);
    let drop = if body.is_flipped() { kind.height * scale } else { Fixed::ZERO };
    let offset = FixedVec2::polar(body.angle + side, body.scaled(TRAIL_SPREAD)).extend(-drop);
    let position = objects::middle(game, game[id].object) + offset;
    let Some(sparkle) = objects::spawn_scaled(game, types::NIGHTSPARKLE, position, scale) else {
        return;
    };
    game[sparkle].target = Some(game[id].object);
    if game[id].powers.super_loop != 0 {
        objects::set_state(game, sparkle, larger);
    }
}

pub(super) fn skim_water(game: &mut Game, id: PlayerId) {
    let (body, height) = (game.body(id), objects::standing_height(game, id));
    let (surface, low) = match body.is_flipped() {
        true => (body.water_bottom, body.top() - height),
        false => (body.water_top, body.position.z),
    };
    let is_fast = game[id].speed.raw() > SKIMMING_SPEED;
    let is_due = game.world.time.is_multiple_of(SKIMMING_PERIOD);
    if !(is_fast && is_due && (low..=low + height).contains(&surface)) {
        return;
    }
    let (kind, sound) = match [Status::LAVA, Status::GOO].map(|it| body.status.contains(it)) {
        [true, _] => (types::LAVASPLISH, sounds::SPLASH),
        [_, true] => (types::SPLISH, sounds::GHIT),
        _ => (types::SPLISH, sounds::WSLAP),
    };
    let (scale, is_flipped) = (body.scale, body.is_flipped());
    let drop = if is_flipped { game.definitions.types[kind].height * scale } else { Fixed::ZERO };
    if let Some(splash) = objects::spawn(game, kind, body.xy().extend(surface - drop)) {
        audio::play_sound(game, sound, Some(splash));
        if is_flipped {
            objects::turn_over(game, splash);
        }
        objects::set_scale_and_goal(game, splash, scale);
    }
}

/// Turns the flier to where it is going.
pub(super) fn pose(game: &mut Game, id: PlayerId, is_still: bool, is_inverted: bool) {
    let (player, body) = game.parts(id);
    if !body.momentum.xy().is_zero() {
        body.angle = body.momentum.xy().angle();
        player.draw_angle = body.angle;
    }
    let along = body.momentum.xy().length();
    let along = if faces_back(player, is_inverted) { -along } else { along };
    let course = FixedVec2::new(along, body.momentum.z).angle().step() * 360 / 8192;
    player.nights.second_fly_angle = if is_still { 0 } else { course as i32 };

    let state = match is_still {
        true if body.is_grounded() => states::PLAY_NIGHTS_STAND,
        true => states::PLAY_NIGHTS_FLOAT,
        false if player.is(PlayerFlags::DRILLING) => states::PLAY_NIGHTS_DRILL,
        false => states::PLAY_NIGHTS_FLY,
    };
    // The picture is mirrored on the way back, so it turns from the other side. Straight up or
    // down, that goes by the side that the camera sees.
    let heading = player.nights.fly_angle % 360;
    let is_mirrored = match heading {
        90 | 270 => (body.xy() - player.camera.now.eye.xy()).angle() - body.angle >= Angle::DEG_180,
        _ => (91..270).contains(&heading),
    };
    let degrees = if is_mirrored { heading + 180 } else { heading };
    let is_level = is_still || player.stats.has(SkinFlags::NO_NIGHTS_ROTATION);
    let roll = if is_level { Fixed::ZERO } else { body.upwards(Fixed::from_int(degrees)) };
    objects::set_pose(game, id, state);
    game.parts(id).1.look.roll = Angle::from_degrees(roll);
    objects::turn_controls(game, id, game.body(id).angle);
}

/// Whether the flier's course is measured from behind, which goes by its way round the circle.
fn faces_back(player: &Player, is_inverted: bool) -> bool {
    let [now, before] = player.nights.angle;
    let crosses = |from: Angle, to: Angle| from > -SEAM && to < SEAM;
    is_inverted && crosses(before, now) || is_inverted != crosses(now, before) || now > before
}
