//! How a bot keeps up with its leader, copies its spins, and gives it a lift.

mod lift;
mod spin;

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Object, PlayerId, Status};

use super::keys::Keys;
use crate::state::{Ability, Buttons, Carrier, Input, Plan, Player, PlayerFlags};
use crate::{Game, objects};

/// Distances in units: at which it touches its leader, and lets go of a chain that that has left.
const TOUCHING: i32 = 24;
const LEFT_HANGING: i32 = 512;

/// How far over it the leader is, in units, when it follows a jump, jumps or dives to catch up,
/// counts as left behind, and stops walking under it.
const JUMP_GAP: i32 = 32;
const CATCH_UP_GAP: i32 = 64;
const LAGGING_GAP: i32 = 96;
const HOPELESS_GAP: i32 = 192;

/// Its lag when it tries jumping at an obstacle, and when it starts to hurry.
const STUCK_LAG: u8 = 20;
const FULL_LAG: u8 = 70;

/// The distances that it keeps from its leader, in units.
struct Leash {
    /// Nearer than this, it drops back.
    close: i32,
    /// Further than this, it runs.
    slack: i32,
    /// Further than this, it lags.
    far: i32,
}

const ON_LAND: Leash = Leash { close: 32, slack: 92, far: 1024 };
const IN_WATER: Leash = Leash { close: 0, slack: 16, far: 512 };

/// A bot making up its mind for one tic.
struct Bot<'a> {
    player: &'a Player,
    body: &'a Object,
    leader: &'a Player,
    goal: &'a Object,
    is_two_d: bool,
    leash: Leash,
    distance: Fixed,
    /// How far its leader is over it.
    gap: Fixed,

    plan: Plan,
    lag: u8,
    input: Input,
    keys: Keys,
}

/// Sets a bot's steering, and returns the keys to add to that.
#[doc(alias = "B_BuildTailsTiccmd")]
pub(super) fn follow(game: &mut Game, id: PlayerId, leader: PlayerId) -> Option<Keys> {
    if !game.body(leader).is_alive() {
        game[id].bot.plan = Plan::Wait;
        return None;
    }
    let mut bot = Bot::new(game, id, leader);
    let is_hanging = is_hanging(bot.player);
    let mut takes_off = false;
    if is_hanging {
        bot.hang_on();
    } else {
        bot.track_lag();
        takes_off = bot.accept_jump();
        bot.face();
        bot.give_lift();
        bot.copy_spin();
        bot.run();
        bot.jump();
    }
    let Bot { plan, lag, input, keys, .. } = bot;
    let player = &mut game[id];
    (player.bot.plan, player.bot.lag, player.input) = (plan, lag, input);
    if takes_off {
        player.flags.insert(PlayerFlags::CAN_CARRY);
    }
    (!is_hanging).then_some(keys)
}

fn is_hanging(player: &Player) -> bool {
    matches!(player.carrier, Some(Carrier::Chain | Carrier::Generic))
}

fn speed_of(body: &Object) -> Fixed {
    body.momentum.xy().approx_length()
}

impl<'a> Bot<'a> {
    fn new(game: &'a Game, id: PlayerId, leader: PlayerId) -> Self {
        let (player, body, goal) = (&game[id], game.body(id), game.body(leader));
        Self {
            player,
            body,
            leader: &game[leader],
            goal,
            is_two_d: objects::is_two_d(game, id),
            leash: if body.is_underwater() { IN_WATER } else { ON_LAND },
            distance: (goal.xy() - body.xy()).approx_length(),
            gap: body.upwards(goal.position.z - body.position.z),
            plan: if player.bot.plan == Plan::Wait { Plan::Follow } else { player.bot.plan },
            lag: player.bot.lag,
            input: player.input,
            keys: Keys::empty(),
        }
    }

    fn units(&self, units: i32) -> Fixed {
        self.body.scaled(units)
    }

    fn held(&self, button: Buttons) -> bool {
        self.player.session.last_buttons & button.bits() != 0
    }

    /// Presses jump, if it was up in the last tic.
    fn tap_jump(&mut self) {
        if !self.held(Buttons::JUMP) {
            self.keys.insert(Keys::JUMP);
        }
    }

    fn turn_to(&mut self, angle: Angle) {
        self.input.angle = angle >> 16 << 16;
    }

    fn bearing(&self) -> Angle {
        let offset = self.goal.xy() - self.body.xy();
        if offset.is_zero() { self.goal.angle } else { offset.angle() }
    }

    fn is_stalled(&self) -> bool {
        speed_of(self.body) < self.body.scale >> 1 && self.distance > self.units(ON_LAND.slack)
    }

    /// On a chain it swings with its leader, and lets go when that does.
    fn hang_on(&mut self) {
        let lets_go = if is_hanging(self.leader) {
            let turn = (self.body.angle - self.goal.angle).abs() >> 16 << 16;
            self.input.angle = if self.goal.angle < self.body.angle { -turn } else { turn };
            self.input.forward = self.leader.input.forward;
            self.leader.input.holds(Buttons::JUMP) && self.leader.is(PlayerFlags::JUMPED)
        } else {
            self.distance > self.units(LEFT_HANGING)
        };
        if lets_go {
            self.input.buttons.insert(Buttons::JUMP);
        }
    }

    fn track_lag(&mut self) {
        let is_behind = self.distance > self.units(self.leash.far)
            || self.gap > self.units(LAGGING_GAP)
            || self.is_stalled();
        self.lag = match self.plan {
            Plan::Spin => 0,
            _ if is_behind => (self.lag + 2).min(FULL_LAG),
            _ => self.lag.saturating_sub(1),
        };
        if self.lag == FULL_LAG {
            self.plan = Plan::CatchUp;
        } else if self.plan == Plan::CatchUp && !is_behind {
            self.plan = Plan::Follow;
        }
    }

    fn face(&mut self) {
        self.turn_to(match self.plan {
            _ if self.player.flags.intersects(PlayerFlags::ANY_SPIN) => self.goal.angle,
            Plan::Carry => self.leader.input.angle,
            _ => self.bearing(),
        });
    }

    fn run(&mut self) {
        let (Input { forward, side, .. }, close) =
            (self.leader.input, self.units(self.leash.close));
        if !matches!(self.plan, Plan::Follow | Plan::CatchUp) {
            return;
        }
        if self.plan == Plan::CatchUp || self.distance > self.units(self.leash.slack) {
            let is_east = self.goal.position.x > self.body.position.x;
            match self.is_two_d {
                true => self.input.side = if is_east { Input::FULL } else { -Input::FULL },
                false => self.input.forward = Input::FULL,
            }
        } else if self.distance > close && self.gap.abs() < self.units(HOPELESS_GAP) {
            let [x, y] = [forward, side].map(|part| Fixed::from_raw(part.into()));
            match self.is_two_d {
                true => self.input.side = side,
                false => self.input.forward = FixedVec2::new(x, y).hypot().raw() as i8,
            }
        } else if self.distance < close {
            self.turn_to(self.goal.angle);
            let slower = |part: i8| (i32::from(part) * 4 / 5) as i8;
            (self.input.forward, self.input.side) = (slower(forward), slower(side));
        }
    }

    fn jump(&mut self) {
        let (is_hurrying, flies) =
            (self.plan == Plan::CatchUp, self.player.stats.ability == Ability::Fly);
        let leader_jumps = self.leader.is(PlayerFlags::JUMPED);
        if !(is_hurrying || self.plan == Plan::Follow || self.plan == Plan::Spin && leader_jumps) {
            return;
        }
        if flies && self.player.is(PlayerFlags::THOKKED) {
            self.fly();
        }
        let presses = match (self.player.is(PlayerFlags::JUMPED), self.held(Buttons::JUMP)) {
            (false, false) => {
                leader_jumps && self.gap > self.units(JUMP_GAP)
                    || is_hurrying && self.gap > self.units(CATCH_UP_GAP)
                    || self.is_stalled() && self.lag > STUCK_LAG && self.player.carrier.is_none()
                    || self.player.is(PlayerFlags::SPINNING)
            }
            (false, true) => false,
            // A second press takes off, and a held one jumps higher.
            (true, false) => is_hurrying && flies,
            (true, true) => {
                self.body.rise().is_positive() && (is_hurrying || self.gap.is_positive())
            }
        };
        let has_landed = self.body.status.contains(Status::JUST_HIT_FLOOR);
        self.keys.set(Keys::JUMP, !has_landed && (presses || self.keys.contains(Keys::JUMP)));
    }

    fn fly(&mut self) {
        let urge = self.distance.raw().checked_div(self.body.scale.raw()).unwrap_or(0) >> 3;
        self.input.forward = urge.min(Input::FULL.into()) as i8;
        if self.gap < self.units(-CATCH_UP_GAP) {
            self.keys.insert(Keys::SPIN);
        } else if self.gap.is_positive() {
            self.tap_jump();
        }
    }
}
