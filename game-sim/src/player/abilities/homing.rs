//! Picking something to attack, and flying at it.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId};

use crate::combat::{feet_gap, home_in, is_aimable, is_exposed};
use crate::definitions::{states, types};
use crate::player::trail;
use crate::state::{Ability, PlayerFlags};
use crate::{Game, combat, objects, physics};

/// How far off prey is found, in units. A bullet reaches twice as far.
const RANGE: i32 = 512;

/// A homing attack cannot rise further than this, in units.
const HIGHEST_PREY: i32 = 24;

const HOMING_TICS: u8 = 105;

/// Speeds, in units per tic.
const REBOUND: Fixed = Fixed::from_int(10);
const WATER_REBOUND: Fixed = Fixed::ratio(457, 72);

/// What an attack may be aimed at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    /// Springs and monitors count, as well as enemies.
    pub takes_items: bool,
    /// It reaches further, in a narrow cone that includes what is above. Monitors always count.
    pub is_bullet: bool,
}

impl Aim {
    pub const HOMING: Self = Self { takes_items: true, is_bullet: false };
    pub const SHIELD: Self = Self { takes_items: false, is_bullet: false };
    pub const BULLET: Self = Self { takes_items: false, is_bullet: true };

    fn accepts(self, prey: &Object) -> bool {
        let is_item = prey.flags.contains(ObjectFlags::SPRING)
            || prey.flags.contains(ObjectFlags::MONITOR) && !self.is_bullet;
        is_aimable(prey)
            && is_exposed(prey)
            && (self.takes_items || !is_item)
            && (self.is_bullet || prey.kind != types::DETON)
            && prey.kind != types::PLAYER
    }

    /// How far off the prey is, if it is within reach.
    fn distance(self, body: &Object, prey: &Object) -> Option<Fixed> {
        let (range, spread) =
            if self.is_bullet { (2 * RANGE, Angle::degrees(30)) } else { (RANGE, Angle::DEG_90) };
        let drop = (body.position.z + body.height / 2) - (prey.position.z + prey.height / 2);
        let side_view = FixedVec2::new((body.xy() - prey.xy()).length(), drop);
        let is_level = if self.is_bullet {
            side_view.angle().abs() <= spread
        } else {
            body.upwards(feet_gap(body, prey)) <= body.scaled(HIGHEST_PREY)
        };
        let front = body.xy() + FixedVec2::polar(body.angle, body.radius);
        let is_ahead = ((prey.xy() - front).angle() - body.angle).abs() <= spread;
        Some(side_view.length()).filter(|&it| is_level && is_ahead && it <= body.scaled(range))
    }
}

/// The nearest thing in sight that a player can attack. Of equals it is the newest.
#[doc(alias = "P_LookForEnemies")]
pub(crate) fn nearest_enemy(game: &Game, id: PlayerId, aim: Aim) -> Option<ObjectId> {
    let (own, body, is_two_d) = (game[id].object, game.body(id), objects::is_two_d(game, id));
    let mut nearest: Option<(ObjectId, Fixed)> = None;
    for &other in game.world.thinkers() {
        let Some(prey) = game.world.get(other).filter(|it| aim.accepts(it)) else { continue };
        let is_in_plane = !is_two_d || (body.position.y - prey.position.y).abs() <= body.radius;
        if let Some(distance) = aim.distance(body, prey)
            && is_in_plane
            && other != own
            && nearest.is_none_or(|(_, least)| distance <= least)
            && game.world.can_see(own, other)
        {
            nearest = Some((other, distance));
        }
    }
    nearest.map(|(prey, _)| prey)
}

/// What a homing thok would go for in this tic, and the arrow over it.
#[derive(Clone, Copy, Default)]
pub(in crate::player) struct LockOn {
    pub prey: Option<ObjectId>,
    pub marker: Option<ObjectId>,
}

pub(in crate::player) fn lock_on(game: &mut Game, id: PlayerId) -> LockOn {
    let player = &game[id];
    let is_ready = player.stats.ability == Ability::HomingThok
        && player.moves.homing == 0
        && player.is(PlayerFlags::JUMPED)
        && player.has_ability_left();
    let prey = is_ready.then(|| nearest_enemy(game, id, Aim::HOMING)).flatten();
    LockOn { prey, marker: prey.and_then(|prey| combat::spawn_lock_on(game, id, prey)) }
}

/// Without prey the player uncurls, and falls.
pub(super) fn start(game: &mut Game, id: PlayerId, prey: Option<ObjectId>) {
    let goal = prey.and_then(|prey| game.world.get(prey)).map(Object::xy);
    let state = if goal.is_some() { states::PLAY_ROLL } else { states::PLAY_FALL };
    let (_, body) = game.parts(id);
    (body.target, body.tracer) = (prey, prey);
    objects::set_player_state(game, id, state);
    let height = objects::standing_height(game, id);
    let (player, body) = game.parts(id);
    player.flags.remove(PlayerFlags::NO_JUMP_DAMAGE);
    if let Some(goal) = goal {
        (body.angle, player.moves.homing) = ((goal - body.xy()).angle(), HOMING_TICS);
    } else {
        player.flags.remove(PlayerFlags::JUMPED);
        body.height = height;
    }
}

/// Carries a homing thok on until its prey is beaten.
pub(in crate::player) fn pursue(game: &mut Game, id: PlayerId) {
    let homes = game[id].stats.ability == Ability::HomingThok;
    if let Some(prey) = game.body(id).tracer.filter(|_| homes && game[id].moves.homing > 0) {
        trail::leave_thok_trail(game, id);
        if !home_in(game, game[id].object, prey) {
            rebound(game, id, prey);
        }
    }
    if !homes || !game[id].is(PlayerFlags::JUMPED) {
        game[id].moves.homing = 0;
    }
}

/// Springs up from beaten prey, ready to attack again unless that was a boss.
fn rebound(game: &mut Game, id: PlayerId, prey: ObjectId) {
    let prey = game.world.get(prey);
    let is_hurt = prey.is_some_and(|prey| prey.modes.contains(Modes::FRET));
    let is_boss = prey.is_some_and(|prey| prey.flags.contains(ObjectFlags::BOSS));
    let (player, body) = game.parts(id);
    body.set_rise(if body.is_underwater() { WATER_REBOUND } else { REBOUND });
    body.momentum.set_xy(FixedVec2::ZERO);
    player.moves.homing = 0;
    if !is_boss {
        player.flags.remove(PlayerFlags::THOKKED);
    }
    if is_hurt {
        let (object, angle, recoil) = (player.object, body.angle, -(player.speed >> 3));
        physics::launch(game, object, angle, recoil);
    }
    objects::set_player_state(game, id, states::PLAY_SPRING);
    game[id].flags.insert(PlayerFlags::NO_JUMP_DAMAGE);
}
