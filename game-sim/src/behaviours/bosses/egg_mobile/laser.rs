//! The Egg Zapper's laser. While it fires, the boss's target is a spot that runs along the ground
//! after the real prey, and the beam is drawn afresh to that spot every tic.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, Status, TypeId};

use crate::actions::{call, play_own, unsigned_halves};
use crate::behaviours::bosses::parts::{LEFT, RIGHT, above_feet, beside, floor_under, speed_of};
use crate::definitions::{colours, states, types};
use crate::game::Rules;
use crate::physics::Ledges;
use crate::{Game, audio, combat, objects, physics};

/// The low half of `A_Boss1Laser`'s second argument.
const LEFT_POD: i32 = 0;
const RIGHT_POD: i32 = 1;
const ALL_GUNS: i32 = 2;
const NOSE: i32 = 3;

const MAX_SEGMENTS: u32 = 256;

/// They run along the beam, four segments to each.
#[rustfmt::skip]
const COLOURS: [u16; 10] = [
    colours::SUPERRED3, colours::SUPERRED4, colours::SUPERRED5, colours::FLAME, colours::RED,
    colours::RED, colours::FLAME, colours::SUPERRED5, colours::SUPERRED4, colours::SUPERRED3,
];

const SEGMENT_FLAGS: ObjectFlags = ObjectFlags::NO_CLIP
    .union(ObjectFlags::NO_CLIP_HEIGHT)
    .union(ObjectFlags::NO_GRAVITY)
    .union(ObjectFlags::SCENERY);

const STEAM_PUFFS: usize = 2;
const STEAM_SIZE: i32 = 3;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_Boss1Laser", fire);
    rules.action("A_FocusTarget", pursue);
}

pub(super) fn is_sweeping(game: &Game, id: ObjectId) -> bool {
    objects::target_of(game, id)
        .is_some_and(|spot| game[spot].kind == types::EGGMOBILE_TARGET && game[spot].health != 0)
}

/// A velocity along a heading, tilted by an angle from straight up.
fn velocity(heading: Angle, tilt: Angle, speed: Fixed) -> FixedVec3 {
    (FixedVec2::polar(heading, speed) * tilt.sin()).extend(speed * tilt.cos())
}

fn fire(game: &mut Game, id: ObjectId, [kind, options]: [i32; 2]) {
    let Some(prey) = objects::target_of(game, id) else { return };
    let (flags, gun) = unsigned_halves(options);
    let tics_left = time_burst(game, id, flags & 1 != 0);
    if gun == ALL_GUNS {
        for gun in [NOSE, LEFT_POD, RIGHT_POD] {
            call(game, "A_Boss1Laser", id, [kind, gun]);
        }
        return;
    }
    let kind = TypeId(kind as u32);
    let muzzle = muzzle(&game[id], gun, game.definitions.types[kind].height);
    let mut goal = prey;
    if !game[id].modes.contains(Modes::FIRING) && tics_left > 1 {
        audio::play_sound(game, game.definitions.types[kind].see_sound, Some(id));
        goal = start_sweep(game, id, prey, muzzle.xy(), tics_left).unwrap_or(prey);
    }
    let Some(tip) = aim_tip(game, id, kind, muzzle, goal) else { return };
    let end = draw_beam(game, id, tip, tics_left);
    if tics_left % 2 == 1 {
        scorch(game, id, end);
    }
    game[id].modes.set(Modes::FIRING, tics_left > 1);
}

/// The tics that the burst has left: those of a long state, or else a count in `extra[1]`.
fn time_burst(game: &mut Game, id: ObjectId, counts_down: bool) -> u32 {
    let is_long_state = game.definitions.states[game[id].state].tics > 1;
    let boss = &mut game[id];
    if !is_long_state && counts_down && boss.extra[1] > 1 {
        boss.extra[1] -= 1;
    }
    (if is_long_state { boss.tics } else { boss.extra[1] }) as u32
}

fn muzzle(boss: &Object, gun: i32, beam_height: Fixed) -> FixedVec3 {
    let (pod, middle) =
        (above_feet(boss, boss.scaled(56), beam_height), boss.position.z + boss.height / 2);
    match gun {
        LEFT_POD => beside(boss, LEFT, boss.scaled(44)).extend(pod),
        RIGHT_POD => beside(boss, RIGHT, boss.scaled(44)).extend(pod),
        NOSE => beside(boss, Angle::ZERO, boss.scaled(42)).extend(middle),
        _ => boss.xy().extend(middle),
    }
}

/// Returns the spot, which starts just ahead of the boss and below it.
fn start_sweep(
    game: &mut Game,
    id: ObjectId,
    prey: ObjectId,
    muzzle: FixedVec2,
    tics: u32,
) -> Option<ObjectId> {
    let heading = (game[prey].xy() - muzzle).angle();
    let boss = &mut game[id];
    boss.angle = heading;
    let start =
        (muzzle + FixedVec2::polar(heading, boss.radius)).extend(boss.position.z - boss.height / 2);
    let spot = objects::spawn(game, types::EGGMOBILE_TARGET, start)?;
    (game[spot].angle, game[spot].fuse) = (heading, tics.wrapping_add(1) as i32);
    (game[spot].target, game[id].target) = (Some(prey), Some(spot));
    Some(spot)
}

/// The tip is the missile that does the harm. It moves by its own radius at each step.
fn aim_tip(
    game: &mut Game,
    id: ObjectId,
    kind: TypeId,
    muzzle: FixedVec3,
    goal: ObjectId,
) -> Option<ObjectId> {
    let way = game[goal].position - muzzle;
    let rise = way.z - (game.definitions.types[kind].height >> 1);
    let (heading, tilt) = (game[id].angle, FixedVec2::new(rise, way.xy().length()).angle());
    let tip = objects::spawn(game, kind, muzzle)?;
    let missile = &mut game[tip];
    (missile.target, missile.angle) = (Some(id), heading);
    missile.momentum = velocity(heading, tilt, missile.radius);
    Some(tip)
}

/// Flies the tip until it stops, leaving a segment at each step. Returns where the beam ends.
fn draw_beam(game: &mut Game, id: ObjectId, tip: ObjectId, tics_left: u32) -> FixedVec3 {
    let mut last = game[tip].position;
    for index in 0..MAX_SEGMENTS {
        let Object { kind, position, angle, .. } = game[tip];
        let Some(segment) = objects::spawn(game, kind, position) else { continue };
        let phase = tics_left.wrapping_mul(3).wrapping_add(index) as u8 / 4;
        game[segment].angle = angle;
        game[segment].look.colour = COLOURS[usize::from(phase) % COLOURS.len()];
        objects::set_flags(game, segment, SEGMENT_FLAGS);
        if tics_left % 2 == 1 {
            flash(game, id, segment);
        }
        if tics_left == 1 {
            objects::spawn_ghost(game, segment);
        }
        last = position;
        if combat::fly_one_step(game, tip) {
            break;
        }
    }
    (last.xy() + game[tip].momentum.xy()).extend(last.z)
}

/// A flashing segment shows its missile state, with its melee state as a glow.
fn flash(game: &mut Game, id: ObjectId, segment: ObjectId) {
    let (bright, glow) = (game.type_of(segment).missile_state, game.type_of(segment).melee_state);
    if bright == states::NULL {
        return;
    }
    objects::set_state(game, segment, bright);
    if glow != states::NULL
        && let Some(particle) = objects::spawn_on(game, segment, types::PARTICLE)
    {
        game[particle].modes.insert(Modes::LINK_DRAW);
        game[particle].tracer = Some(id);
        objects::set_state(game, particle, glow);
    }
}

/// A beam that ends on the floor leaves a fire, or in water raises steam.
fn scorch(game: &mut Game, id: ObjectId, end: FixedVec3) {
    let height = game.definitions.types[types::EGGMOBILE_FIRE].height;
    let floor = floor_under(game, end, height);
    if end.z - floor >= height >> 1 {
        return;
    }
    let (place, scale) = (end.xy().extend(floor), game[id].scale);
    let Some(fire) = objects::spawn_scaled(game, types::EGGMOBILE_FIRE, place, scale) else {
        return;
    };
    (game[fire].angle, game[fire].target) = (game[id].angle, Some(id));
    physics::check_water(game, fire);
    if game[fire].status.intersects(Status::UNDERWATER | Status::TOUCHING_WATER) {
        (0..STEAM_PUFFS).for_each(|_| raise_steam(game, fire));
    } else if has_room(game, fire) {
        play_own(game, fire, |kind| kind.see_sound);
    } else {
        objects::remove_object(game, fire);
    }
}

/// Whether a fire, which is a sheet, has level ground under both its ends.
fn has_room(game: &mut Game, fire: ObjectId) -> bool {
    let reach = FixedVec2::polar(game[fire].angle, game[fire].radius);
    let steps = [reach, -reach - reach, reach];
    steps
        .into_iter()
        .all(|step| physics::try_move(game, fire, game[fire].xy() + step, Ledges::Avoid))
}

fn raise_steam(game: &mut Game, fire: ObjectId) {
    let z = game[fire].water_top - game.definitions.types[types::DUST].height * STEAM_SIZE;
    let Some(steam) = objects::spawn(game, types::DUST, game[fire].xy().extend(z)) else { return };
    objects::set_scale(game, steam, game[fire].scaled(STEAM_SIZE));
    let random = &mut game.world.random;
    let (rise, drift) = (Fixed::ONE + random.fraction() * 2, random.fraction() * 2);
    let heading = Angle::from_degrees(Fixed::from_int(random.below(360)));
    game[steam].set_rise(rise);
    physics::launch(game, steam, heading, drift);
    audio::play_sound(game, game.type_of(fire).pain_sound, Some(steam));
}

/// Accelerates (0) or moves (1) after the target. The second argument's bits let it steer on the
/// map (1) and in height (2).
fn pursue(game: &mut Game, id: ObjectId, [manner, steering]: [i32; 2]) {
    let Some(prey) = objects::target_of(game, id) else { return };
    let speed = speed_of(game, id) * game[id].scale;
    let goal = game[prey].xy().extend(game[prey].position.z + (game[prey].height >> 1));
    let spot = &mut game[id];
    let way = goal - spot.position;
    let distance = way.xy().length();
    let heading = if steering & 1 != 0 { way.xy().angle() } else { spot.angle };
    let tilt =
        if steering & 2 != 0 { FixedVec2::new(way.z, distance).angle() } else { Angle::DEG_90 };
    let push = velocity(heading, tilt, speed);
    match manner {
        0 => spot.momentum += push - (spot.momentum >> 4),
        1 if steering == 0 || distance > speed => spot.momentum = push,
        1 => {
            (spot.momentum, spot.position.z) = (FixedVec3::ZERO, goal.z);
            physics::try_move(game, id, goal.xy(), Ledges::Cross);
        }
        _ => {}
    }
}
