//! The race against Metal Sonic, whom a recording drives.

use std::rc::Rc;

use engine_core::math::{Fixed, FixedVec2};
use engine_core::tick::Damage;
use engine_core::world::{
    Look, Modes, Object, ObjectFlags, ObjectId, SpriteNumber, Status, TypeId,
};

use crate::content::ghost::{Follower, Ghost, GhostTic, NewFollower, Trail};
use crate::content::skins::Animation;
use crate::definitions::{State, damage_types, types};
use crate::game::Special;
use crate::state::thinkers::executors::Cause;
use crate::state::{Race, Stats};
use crate::{Game, objects, physics};

const TRAIL_TICS: i32 = 8;

#[derive(Debug)]
pub(super) struct StartRace;

impl Special for StartRace {
    #[doc(alias = "G_DoPlayMetal")]
    fn run(&self, game: &mut Game, _: Cause) {
        let racer = objects::of_type(game, types::METALSONIC_RACE).next();
        let Some(racer) = racer.filter(|_| game.specials.race.is_none()) else { return };
        match load_ghost(game) {
            Ok(ghost) => {
                let (ghost, position) = (Rc::new(ghost), game[racer].position);
                game.specials.race = Some(Race { racer, ghost, tic: 0, position });
            }
            Err(cause) => game.warn(format!("Metal Sonic does not race: {cause}")),
        }
    }
}

fn load_ghost(game: &Game) -> Result<Ghost, String> {
    let name = format!("{}MS", game.world.level.name);
    let lump = game.assets().files().find(&name).ok_or(format!("no file has the lump {name}"))?;
    let bytes = lump.read().map_err(|error| error.to_string())?;
    Ghost::parse(&bytes).map_err(|error| format!("{lump}: {error}"))
}

/// In his own turn he has moved by his momentum, and met what is in his way. This puts him where
/// the recording has him.
#[doc(alias = "G_ReadMetalTic")]
pub(crate) fn run_race(game: &mut Game) {
    let race = game.specials.race.take();
    let is_running = |race: &Race| game.world.get(race.racer).is_some_and(|it| it.health != 0);
    let Some(mut race) = race.filter(is_running) else { return };
    let (id, ghost) = (race.racer, race.ghost.clone());
    let Some(tic) = ghost.tics.get(race.tic) else {
        if ghost.dies {
            dismiss_follower(game, id);
            objects::kill_object(game, id, Damage::of(damage_types::PLAIN));
        }
        return;
    };
    race.tic += 1;
    race.position = tic.position.unwrap_or(race.position + tic.momentum);
    let position = game.specials.race.insert(race).position;
    if tic.position.is_some() {
        physics::teleport(game, id, position);
    }
    objects::move_to(game, id, position);
    pose(game, id, tic);
    match &tic.follower {
        Some(follower) => pose_follower(game, id, follower),
        None => dismiss_follower(game, id),
    }
}

fn pose(game: &mut Game, id: ObjectId, tic: &GhostTic) {
    let racer = &mut game[id];
    (racer.momentum, racer.angle) = (tic.momentum, tic.angle.unwrap_or(racer.angle));
    show(&mut racer.look, tic.sprite, tic.animation, tic.frame);
    if tic.turns_over {
        racer.status.toggle(Status::FLIPPED);
        racer.modes.toggle(Modes::FLIP);
    }
    tic.scale.inspect(|&scale| resize(game, id, scale));
    tic.trail.inspect(|&trail| _ = leave_trail(game, id, trail));
    tic.height.inspect(|&height| game[id].height = height * game[id].scale);
}

fn show(look: &mut Look, sprite: Option<u16>, animation: u16, frame: u32) {
    look.sprite = sprite.map_or(look.sprite, |number| SpriteNumber(number.into()));
    let Animation { number, is_super } = Animation::from_bits(animation);
    (look.animation, look.is_super, look.frame) = (number, is_super, frame);
}

fn resize(game: &mut Game, id: ObjectId, scale: Fixed) {
    game[id].goal_scale = scale;
    if game[id].scale != scale {
        objects::set_scale(game, id, scale);
    }
}

/// What he leaves only looks like his skin's item, and does nothing.
fn leave_trail(game: &mut Game, id: ObjectId, trail: Trail) -> Option<()> {
    let skin = game.assets().skins().get(usize::from(game[id].look.skin?))?;
    let stats = Stats::of(skin, &game.definitions);
    let item = match trail {
        Trail::Thok => stats.thok_item,
        Trail::Spin => stats.spin_item,
        Trail::Rev => stats.rev_item,
    };
    let image = match item {
        types::NULL => None,
        types::GHOST => objects::spawn_ghost(game, id),
        _ => spawn_ball(game, id, item),
    }?;
    let inert = ObjectFlags::NO_BLOCKMAP
        | ObjectFlags::NO_CLIP
        | ObjectFlags::NO_CLIP_HEIGHT
        | ObjectFlags::NO_GRAVITY;
    objects::set_flags(game, image, inert);
    let image = &mut game[image];
    (image.floor, image.ceiling, image.target) = (image.position.z, image.top(), Some(id));
    if image.fuse == 0 {
        image.fuse = TRAIL_TICS;
    }
    Some(())
}

fn spawn_ball(game: &mut Game, id: ObjectId, item: TypeId) -> Option<ObjectId> {
    let Object { angle, scale, height, look: Look { colour, skin, .. }, .. } = game[id];
    let drop = (game.type_of(id).height * scale - height) / Fixed::from_int(3);
    let ball = objects::spawn_from(game, id, FixedVec2::ZERO.extend(-drop), types::THOK)?;
    let State { sprite, frame, .. } =
        game.definitions.states[game.definitions.types[item].spawn_state];
    let look = &mut game[ball].look;
    (look.sprite, look.frame, look.colour, look.skin) = (sprite, frame.bits(), colour, skin);
    if item == types::THOK {
        objects::make_trail_ball(&mut game[ball]);
    }
    (game[ball].angle, game[ball].tics) = (angle, -1);
    Some(ball)
}

/// He and his follower are each other's tracers.
fn pose_follower(game: &mut Game, id: ObjectId, recorded: &Follower) {
    recorded.new.as_ref().inspect(|new| replace_follower(game, id, new));
    let Some(follower) = objects::tracer_of(game, id) else { return };
    let Object { position, angle, goal_scale, status, modes, .. } = game[id];
    resize(game, follower, recorded.scale.unwrap_or(goal_scale));
    objects::move_to(game, follower, position + recorded.offset);
    let follower = &mut game[follower];
    show(&mut follower.look, Some(recorded.sprite), recorded.animation, recorded.frame);
    (follower.angle, follower.look.colour) = (angle, recorded.colour);
    follower.status.set(Status::FLIPPED, status.contains(Status::FLIPPED));
    follower.modes.set(Modes::FLIP, modes.contains(Modes::FLIP));
}

fn replace_follower(game: &mut Game, id: ObjectId, new: &NewFollower) {
    dismiss_follower(game, id);
    game[id].tracer = objects::spawn_on(game, id, types::GHOST);
    let Some(follower) = game[id].tracer else { return };
    let follower = &mut game[follower];
    (follower.tracer, follower.tics, follower.height) = (Some(id), -1, new.height * follower.scale);
    (follower.look.skin, follower.look.is_colourised) = (new.skin, new.is_colourised);
    follower.modes.set(Modes::LINK_DRAW, new.is_linked);
}

fn dismiss_follower(game: &mut Game, id: ObjectId) {
    if let Some(follower) = game[id].tracer.take() {
        objects::remove_object(game, follower);
    }
}
