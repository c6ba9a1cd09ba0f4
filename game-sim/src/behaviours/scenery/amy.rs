//! Amy's cameo: she runs to the player for a hug, and is upset if she is shaken off too often.
//!
//! `custom_values[1]` is how content she is, in tics of hugging. `extra[0]` times her steps.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::Thing;
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectId, PlayerId, StateId, TypeId};

use crate::behaviours::{PLAIN, npc};
use crate::definitions::{Frame, sounds, states, types};
use crate::game::{Behaviour, Rules};
use crate::physics::Ledges;
use crate::state::{PlayerFlags, Pose};
use crate::{Game, actions, audio, objects, physics};

/// The places of skins in the list.
const OWN_SKIN: u8 = 3;
const BELOVED_SKINS: [u8; 2] = [0, 5];

const SECOND: i32 = 35;
const MAX_CONTENT: i32 = 5 * SECOND;
const UNHAPPY_BELOW: i32 = -2 * SECOND;

const ACCELERATION: Fixed = Fixed::ratio(3, 2);
const JUMP_SPEED: Fixed = Fixed::from_int(6);
/// In units per tic.
const TOP_SPEED: i32 = 30;

const HEART_TICS: i32 = 87;
/// In units.
const WIDEST_SPIRAL: i32 = 24;

const AMY: Behaviour = Behaviour {
    place,
    spawn: |game, id| npc::wear_skin(game, id, "amy"),
    set_up,
    scenery_think: think,
    ..PLAIN
};
const HEART: Behaviour = Behaviour { scenery_think: spiral, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::ROSY], &AMY);
    rules.behaviour(&[types::CDLHRT], &HEART);
}

fn place(game: &mut Game, kind: TypeId, _: &Thing) -> Option<TypeId> {
    game.players.first().is_none_or(|player| player.skin != OWN_SKIN).then_some(kind)
}

/// The thing's argument makes her a grey double.
fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    if thing.args[0] != 0 {
        npc::make_double(game, id);
    }
}

/// Amy and the player whom she wants, in one tic.
#[derive(Clone, Copy)]
struct Pair {
    id: ObjectId,
    player: PlayerId,
    body: ObjectId,
    distance: Fixed,
    is_love: bool,
    /// The player is on its feet, at her height.
    can_hug: bool,
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let player = choose_player(game, id);
    let state = come_down(game, id, player.is_some());
    match player {
        Some(player) => Pair::of(game, id, player).act(game, state),
        None if matches!(state, states::ROSY_IDLE | states::ROSY_JUMP | states::ROSY_FALL) => {}
        None => halt(game, id, states::ROSY_IDLE),
    }
    game.remains(id)
}

/// The nearest, though those whom she loves seem a third nearer.
fn choose_player(game: &Game, id: ObjectId) -> Option<PlayerId> {
    let distance = |player| (game[id].xy() - game.body(player).xy()).hypot();
    let seems =
        |player| if loves(game, player) { distance(player) * 2 / 3 } else { distance(player) };
    game.player_ids()
        .filter(|&player| game.body(player).health != 0 && !game[player].is_sidekick())
        .reduce(|best, next| if seems(next) < distance(best) { next } else { best })
}

fn loves(game: &Game, player: PlayerId) -> bool {
    BELOVED_SKINS.contains(&game[player].skin)
}

fn halt(game: &mut Game, id: ObjectId, state: StateId) {
    game[id].momentum.set_xy(FixedVec2::ZERO);
    objects::set_state(game, id, state);
}

/// Ends a jump or a fall, and returns the state to act on.
fn come_down(game: &mut Game, id: ObjectId, has_company: bool) -> StateId {
    let state = game[id].state;
    if matches!(state, states::ROSY_JUMP | states::ROSY_FALL | states::ROSY_PAIN)
        && game[id].is_grounded()
    {
        let gives_up = has_company && game[id].custom_values[1] < UNHAPPY_BELOW;
        let state = if gives_up { states::ROSY_UNHAPPY } else { states::ROSY_WALK };
        halt(game, id, state);
        return state;
    }
    if state == states::ROSY_JUMP && game[id].rise().is_negative() {
        objects::set_state(game, id, states::ROSY_FALL);
    }
    state
}

fn jump(game: &mut Game, id: ObjectId) {
    halt(game, id, states::ROSY_JUMP);
    let amy = &mut game[id];
    amy.position.z += amy.upwards(Fixed::EPSILON);
    amy.set_rise(JUMP_SPEED);
    audio::play_sound(game, sounds::CDFM02, Some(id));
}

impl Pair {
    fn of(game: &Game, id: ObjectId, player: PlayerId) -> Self {
        let (amy, body) = (&game[id], game.body(player));
        let can_hug = body.is_grounded()
            && body.position.z == amy.position.z
            && matches!(game[player].pose, Pose::Idle | Pose::Walk | Pose::Run);
        let (distance, is_love) = ((amy.xy() - body.xy()).hypot(), loves(game, player));
        Self { id, player, body: game[player].object, distance, is_love, can_hug }
    }

    fn act(self, game: &mut Game, state: StateId) {
        game[self.id].target = Some(self.body);
        match state {
            states::ROSY_IDLE => jump(game, self.id),
            states::ROSY_WALK => self.approach(game),
            states::ROSY_STND => self.wait(game),
            states::ROSY_HUG if self.can_hug => self.keep_hugging(game),
            states::ROSY_HUG => self.be_shaken_off(game),
            _ => {}
        }
    }

    fn content(self, game: &mut Game) -> &mut i32 {
        &mut game[self.id].custom_values[1]
    }

    fn reach(self, game: &Game) -> Fixed {
        game[self.id].radius + game[self.body].radius
    }

    /// She tries the whole way first, and jumps on the spot if it is blocked.
    fn approach(self, game: &mut Game) {
        let (id, start) = (self.id, game[self.id].position);
        let heading = objects::angle_to(game, id, self.body);
        let is_clear = physics::try_move(game, id, game[self.body].xy(), Ledges::Avoid);
        if !game.world.contains(id) {
            return;
        }
        objects::move_to(game, id, start);
        if !is_clear {
            return jump(game, id);
        }
        physics::thrust(game, id, heading, ACCELERATION);
        let speed = game[id].momentum.xy().hypot();
        take_step(game, id, speed);
        if self.distance < self.reach(game) { self.arrive(game) } else { self.brake(game, speed) }
    }

    /// She slows as she nears the player.
    fn brake(self, game: &mut Game, speed: Fixed) {
        let amy = &mut game[self.id];
        let limit = (self.distance / 3).min(amy.scaled(TOP_SPEED));
        if speed > limit && limit > amy.scale {
            amy.momentum.set_xy(amy.momentum.xy() * (limit / speed));
        }
        if amy.momentum.x.abs().max(amy.momentum.y.abs()) > amy.scale {
            amy.angle = amy.momentum.xy().angle();
        }
    }

    fn arrive(self, game: &mut Game) {
        let conveyed = game[self.player].conveyed;
        game[self.id].momentum.set_xy(conveyed);
        let wants_hug = *self.content(game) <= SECOND || game[self.player].exiting != 0;
        if wants_hug && self.can_hug {
            self.hug(game);
        } else {
            objects::set_state(game, self.id, states::ROSY_STND);
        }
    }

    fn wait(self, game: &mut Game) {
        if self.distance > self.reach(game) + (game[self.id].scale + game[self.body].scale) * 3 {
            objects::set_state(game, self.id, states::ROSY_WALK);
        } else if self.can_hug {
            let is_exiting = game[self.player].exiting != 0;
            *self.content(game) = self.content(game).wrapping_sub(i32::from(!is_exiting));
            if is_exiting || *self.content(game) < SECOND {
                self.hug(game);
            }
            self.show_love(game, 16);
        }
    }

    fn hug(self, game: &mut Game) {
        objects::set_state(game, self.id, states::ROSY_HUG);
        audio::play_sound(game, sounds::CDPCM6, Some(self.id));
        objects::face(game, self.id, self.body);
        let momentum = game[self.id].momentum.xy();
        game[self.body].momentum.set_xy(momentum);
        self.hold_still(game);
    }

    fn keep_hugging(self, game: &mut Game) {
        if *self.content(game) < MAX_CONTENT {
            *self.content(game) += 1;
        }
        self.hold_still(game);
        self.show_love(game, 8);
    }

    fn hold_still(self, game: &mut Game) {
        if game[self.player].pose != Pose::Idle {
            objects::set_player_state(game, self.player, states::PLAY_STND);
        }
        game[self.player].flags.insert(PlayerFlags::NO_STEERING);
    }

    fn be_shaken_off(self, game: &mut Game) {
        let enough = if self.is_love { MAX_CONTENT } else { 0 };
        if *self.content(game) < enough {
            objects::set_state(game, self.id, states::ROSY_PAIN);
            audio::play_sound(game, sounds::CDPCM7, Some(self.id));
        } else {
            objects::set_state(game, self.id, states::ROSY_JUMP);
        }
        actions::call(game, "A_DoNPCPain", self.id, [0; 2]);
        *self.content(game) = self.content(game).wrapping_sub(SECOND);
    }

    /// Gives off a heart every so many tics. Its `extra` is the point that it circles.
    fn show_love(self, game: &mut Game, period: u32) {
        let (above, scale) = (FixedVec2::ZERO.extend(game[self.id].height), game[self.id].scale);
        if self.is_love
            && game.world.time.is_multiple_of(period)
            && let Some(new) = objects::spawn_from(game, self.id, above, types::CDLHRT)
        {
            objects::set_scale_and_goal(game, new, (scale * 5) >> 4);
            let (centre, heart) = (game[self.id].xy(), &mut game[new]);
            (heart.fuse, heart.momentum.z, heart.target) = (HEART_TICS, scale, Some(self.id));
            heart.extra = [centre.x.raw(), centre.y.raw()];
        }
    }
}

/// Her frames come quicker as she runs faster.
fn take_step(game: &mut Game, id: ObjectId, speed: Fixed) {
    game[id].extra[0] = game[id].extra[0].wrapping_sub(1);
    if game[id].extra[0] <= 0 {
        objects::set_state(game, id, states::ROSY_WALK);
        let exceeds = |units| i32::from(speed > game[id].scaled(units));
        game[id].extra[0] = 4 - exceeds(6) - exceeds(12);
    }
}

/// A heart rises in a widening spiral, whose radius is `custom_values[1]`.
fn spiral(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let heart = &mut game[id];
    if heart.custom_values[1] < WIDEST_SPIRAL {
        heart.custom_values[1] += 1;
    }
    let angle = Angle::from_raw(heart.move_direction as u32) + Angle::degrees(10);
    heart.move_direction = angle.signed();
    let [x, y] = heart.extra.map(Fixed::from_raw);
    let offset = FixedVec2::polar(angle, heart.scaled(heart.custom_values[1]));
    let place = FixedVec3::new(x + offset.x, y + offset.y, heart.position.z);
    objects::move_to(game, id, place);
    fade(game, id)
}

fn fade(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let heart = &mut game[id];
    if heart.fuse <= 0 {
        if heart.fuse == 0 && !game.hook(|hooks, game| hooks.fuse(game, id)) {
            objects::remove_object(game, id);
        }
        return Break(());
    }
    if heart.fuse <= 5 {
        let (frame, tenths) = (Frame::from_bits_retain(heart.look.frame), 10 - 2 * heart.fuse);
        heart.look.frame = frame.with_field(Frame::TRANSPARENCY, tenths as u32).bits();
    }
    heart.fuse -= 1;
    Continue(())
}
