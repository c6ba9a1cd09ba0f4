//! Spawning, scoring, star posts, death and the exit.

use engine_core::level::{self, Thing, ThingFlags};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::Harm;
use engine_core::world::{Host, Modes, ObjectFlags, ObjectId, PlayerId};

use super::Stats;
use super::{Buttons, PlayerFlags, Shield};
use crate::Game;
use crate::definitions::{Role, sounds, states};

/// Tics from death to respawning, with and without a press of jump.
const SHORTEST_DEATH: u32 = 35;
const LONGEST_DEATH: u32 = 70;

/// How fast a body is thrown up, and the gravity on it.
const DEATH_LEAP: Fixed = Fixed::from_int(14);
const CORPSE_GRAVITY: Fixed = Fixed::from_raw(43_690);

/// The exit timer starts at the first figure, and the level ends at the second.
const EXIT_TICS: u32 = 100;
const EXIT_END: u32 = 2;

const RINGS_PER_LIFE: i32 = 100;
const POINTS_PER_LIFE: u32 = 50_000;
const MOST_RING_BONUSES: i32 = 2;
const MOST_RINGS: i32 = 9999;
const MOST_LIVES: i32 = 99;

/// Doom's corridors are built for a slower player than SRB2's, of about the same size.
const DOOM_TOP_SPEED: Fixed = Fixed::from_int(18);

/// Whether a player is alive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Life {
    /// Alive.
    #[default]
    Alive,
    /// Dead, and falling out of view.
    Dead,
    /// About to respawn, at the start of the next tic.
    Reborn,
}

/// Where a player respawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The star post's number, from 1.
    pub number: i32,
    /// The place.
    pub position: FixedVec3,
    /// The facing.
    pub angle: Angle,
    /// The level's clock when the post was touched.
    pub time: u32,
    flipped: bool,
}

impl Game {
    pub(crate) fn spawn_player(&mut self, id: PlayerId) {
        let (position, angle, flipped) = match self[id].checkpoint {
            Some(checkpoint) => (checkpoint.position, checkpoint.angle, checkpoint.flipped),
            None => self.start_of(id),
        };
        let body_id = self.insert_body(id, position.xy());
        self[id].renew(body_id, angle);
        if self.world.level.game == level::Game::Doom {
            self[id].stats.normal_speed = self[id].stats.normal_speed.min(DOOM_TOP_SPEED);
        }

        let (player, body) = self.parts(id);
        (body.radius, body.height) = (player.stats.radius, player.stats.height);
        (body.look.skin, body.look.colour) = (Some(player.skin), player.colour);
        body.position.z = position.z.min(body.ceiling - body.height).max(body.floor);
        self.world.relink(body_id);
        if flipped {
            self.turn_over(body_id);
        }
        self.turn_player(id, angle);
        self.strike_pose(id, self[body_id].state);
        self[body_id].skip_interpolation();
        self.reset_camera(id);
        self.light_star_posts(self[id].checkpoint.map_or(0, |checkpoint| checkpoint.number));
        self.introduce(body_id);
        self.hook(|hooks, game| hooks.player_spawn(game, id));
    }

    /// The player's own start, or else any player's, or else the middle of the first sector.
    fn start_of(&self, id: PlayerId) -> (FixedVec3, Angle, bool) {
        let level = &self.world.level;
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
            level.ceiling_at(sector, point) - height - self[id].stats.height
        } else {
            level.floor_at(sector, point) + height
        };
        (point.extend(z), Angle::from_degrees(Fixed::from_int(start.angle.into())), flipped)
    }

    /// Adds rings, or takes them away. The first two hundreds each give a life.
    pub fn give_rings(&mut self, id: PlayerId, count: i32) {
        let player = &mut self[id];
        player.rings = player.rings.saturating_add(count).clamp(0, MOST_RINGS);
        let due = (player.rings / RINGS_PER_LIFE).min(MOST_RING_BONUSES) - player.ring_bonuses;
        if due > 0 {
            player.ring_bonuses += due;
            self.give_lives(id, due);
        }
    }

    /// Adds lives, or takes them away down to one.
    pub(crate) fn give_lives(&mut self, id: PlayerId, count: i32) {
        self[id].lives = self[id].lives.saturating_add(count).clamp(1, MOST_LIVES);
        if count > 0 {
            self.play(sounds::ONEUP, None);
        }
    }

    /// Adds points. Every fifty thousand give a life.
    pub fn give_score(&mut self, id: PlayerId, points: i32) {
        let before = self[id].score;
        self[id].score = before.saturating_add_signed(points);
        let due = (self[id].score / POINTS_PER_LIFE).saturating_sub(before / POINTS_PER_LIFE);
        if due > 0 {
            self.give_lives(id, due as i32);
        }
    }

    /// A star post's health is its number.
    pub(crate) fn touch_star_post(&mut self, id: PlayerId, post_id: ObjectId) {
        let post = &self[post_id];
        if self[id].checkpoint.is_some_and(|last| last.number >= post.health) {
            return;
        }
        let point = if post.modes.contains(Modes::AMBUSH) { post.xy() } else { self.body(id).xy() };
        let number = post.health;
        self[id].checkpoint = Some(Checkpoint {
            number,
            position: FixedVec3::from_int(
                point.x.to_int(),
                point.y.to_int(),
                post.position.z.to_int(),
            ),
            angle: post.angle,
            time: self.world.time,
            flipped: post.modes.contains(Modes::FLIP),
        });
        self.light_star_posts(number);
        self.play(self.type_of(post_id).pain_sound, Some(post_id));
        self.set_state(post_id, self.type_of(post_id).pain_state);
    }

    fn light_star_posts(&mut self, up_to: i32) {
        let passed = self.objects_where(|game, id| {
            game.type_of(id).role == Role::StarPost && game[id].health <= up_to
        });
        passed.into_iter().for_each(|post| _ = self.set_state(post, self.type_of(post).see_state));
    }

    pub(crate) fn kill_player(&mut self, id: PlayerId, harm: Harm) {
        let drowned = matches!(harm, Harm::DROWNED | Harm::SUFFOCATED);
        let (player, body) = self.parts(id);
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
        self.world.relink(body);
        self.set_state(body, if drowned { states::PLAY_DRWN } else { states::PLAY_DEAD });
        self.play(if drowned { sounds::DROWN } else { sounds::ALTDI1 }, Some(body));
    }

    pub(super) fn drop_corpse(&mut self, id: PlayerId) {
        let (_, body) = self.parts(id);
        let pull = if body.state == states::PLAY_DRWN { Fixed::HALF } else { CORPSE_GRAVITY };
        body.momentum.z -= body.upwards(pull * body.scale);
        body.position.z += body.momentum.z;
    }

    pub(super) fn wait_to_respawn(&mut self, id: PlayerId) {
        let player = &mut self[id];
        player.tics_dead += 1;
        let wait = if player.input.holds(Buttons::JUMP) { SHORTEST_DEATH } else { LONGEST_DEATH };
        if player.tics_dead > wait {
            player.life = Life::Reborn;
        }
    }

    /// Marks a player as having reached the goal, and throws up the signs.
    pub(crate) fn finish_level(&mut self, id: PlayerId) {
        if self[id].is(PlayerFlags::FINISHED) {
            return;
        }
        self[id].flags.insert(PlayerFlags::FINISHED);
        for sign in self.objects_where(|game, id| game.type_of(id).role == Role::Sign) {
            if !self.world.contains(sign) {
                continue;
            }
            self[sign].target = Some(self[id].object);
            self[sign].set_rise(Fixed::from_int(12));
            self.play(self.type_of(sign).see_sound, Some(sign));
            self.set_state(sign, self.type_of(sign).pain_state);
        }
    }

    /// Takes control away, and starts the count to the end of the level.
    pub(crate) fn start_exit(&mut self, id: PlayerId) {
        if self[id].exiting == 0 {
            self[id].exiting = EXIT_TICS;
        }
    }

    /// Gives a player one of the assets' skins, and its statistics.
    pub(crate) fn change_skin(&mut self, id: PlayerId, skin: u8) {
        (self[id].skin, self[id].stats) =
            (skin, Stats::of(&self.assets.skins()[usize::from(skin)]));
        if let Some(body) = self.world.get_mut(self.players[id.0 as usize].object) {
            body.look.skin = Some(skin);
        }
    }

    /// The exit timer starts once every player has finished.
    pub(super) fn count_down_exit(&mut self, id: PlayerId) {
        match self[id].exiting {
            0 if self.players.iter().all(|player| player.is(PlayerFlags::FINISHED)) => {
                self[id].exiting = EXIT_TICS;
            }
            0 => {}
            1..=EXIT_END => self.finished = true,
            _ => self[id].exiting -= 1,
        }
    }
}
