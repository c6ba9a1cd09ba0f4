//! The little train that crosses a skybox, and the dust and steam of the one that is ridden.

use std::ops::ControlFlow::Continue;

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::{ObjectFlags, ObjectId, SpriteNumber, StateId};

use crate::behaviours::PLAIN;
use crate::definitions::{Frame, sprites, states, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, objects, physics};

const SPEED: Fixed = Fixed::from_int(7);
const JOURNEY_TICS: i32 = 560;
const FUNNEL: FixedVec3 = FixedVec3::from_int(-20, 0, 30);

const TICS_PER_CLOUD: u32 = 5;
const FULL_CLOUD_SCALE: Fixed = Fixed::from_int(64);

/// A faint particle that swells.
struct Cloud {
    state: StateId,
    last_frame: i32,
    tics: i32,
    first_scale: i32,
    /// The tics that it takes for its scale to grow by 1.
    growth_tics: i32,
}

const DUST: Cloud =
    Cloud { state: states::TRAINDUST, last_frame: 8, tics: 140, first_scale: 6, growth_tics: 24 };
const STEAM: Cloud =
    Cloud { state: states::TRAINSTEAM, last_frame: 1, tics: 280, first_scale: 16, growth_tics: 8 };

const DUST_SPAWNER: Behaviour = Behaviour {
    think: |game, id| {
        raise_dust(game, id);
        Continue(())
    },
    ..PLAIN
};
const STEAM_SPAWNER: Behaviour = Behaviour {
    think: |game, id| {
        blow_steam(game, id);
        Continue(())
    },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_TrainCameo", send_engine);
    rules.action("A_TrainCameo2", |game, id, size| send_car(game, id, size, sprites::TRAI));
    rules.behaviour(&[types::TRAINDUSTSPAWNER], &DUST_SPAWNER);
    rules.behaviour(&[types::TRAINSTEAMSPAWNER], &STEAM_SPAWNER);
}

fn send_engine(game: &mut Game, id: ObjectId, size: [i32; 2]) {
    send_car(game, id, size, sprites::TRAE);
    if let Some(funnel) = send_panel(game, id, FUNNEL, Angle::DEG_90, (sprites::TRAE, 0)) {
        objects::set_state(game, funnel, states::TRAINPUFFMAKER);
    }
}

/// A car is two sides, a middle and two ends. They are laid out along x, however it faces.
fn send_car(game: &mut Game, id: ObjectId, [across, along]: [i32; 2], sprite: SpriteNumber) {
    let (side, end) = (FixedVec3::from_int(0, across, 0), FixedVec3::from_int(along, 0, 0));
    for (offset, turn, frame) in [
        (side, Angle::ZERO, 0),
        (-side, Angle::ZERO, 0),
        (FixedVec3::ZERO, Angle::ZERO, 1),
        (end, Angle::DEG_90, 2),
        (-end, Angle::DEG_90, 2),
    ] {
        send_panel(game, id, offset, turn, (sprite, frame));
    }
}

fn send_panel(
    game: &mut Game,
    id: ObjectId,
    offset: FixedVec3,
    turn: Angle,
    (sprite, frame): (SpriteNumber, u32),
) -> Option<ObjectId> {
    let new = objects::spawn(game, types::TRAINSEG, game[id].position + offset)?;
    let (heading, panel) = (game[id].angle, &mut game[new]);
    (panel.look.sprite, panel.look.frame) = (sprite, frame | Frame::PAPER.bits());
    (panel.angle, panel.fuse) = (heading + turn, JOURNEY_TICS);
    physics::thrust(game, new, heading, SPEED);
    Some(new)
}

fn raise_dust(game: &mut Game, id: ObjectId) {
    if game.world.time.is_multiple_of(TICS_PER_CLOUD)
        && let Some(dust) = DUST.spawn(game, game[id].position)
    {
        game[dust].angle = game[id].angle;
        // It stays out of the blockmap, as nothing relinks it.
        game[dust].flags = ObjectFlags::SCENERY;
    }
}

fn blow_steam(game: &mut Game, id: ObjectId) {
    if !game.world.time.is_multiple_of(TICS_PER_CLOUD) {
        return;
    }
    let [y, x] = [(); 2].map(|()| game.world.random.signed());
    if let Some(steam) = STEAM.spawn(game, game[id].position + FixedVec3::from_int(x, y, 0) / 2) {
        game[steam].momentum = FixedVec3::from_int(0, -64, 2);
        game[steam].momentum.x = Fixed::from_raw(game.world.random.signed() * 32);
    }
}

impl Cloud {
    fn spawn(&self, game: &mut Game, place: FixedVec3) -> Option<ObjectId> {
        let id = objects::spawn(game, types::PARTICLE, place)?;
        objects::set_state(game, id, self.state);
        objects::set_scale(game, id, Fixed::from_int(self.first_scale));
        let frame = game.world.random.between(0, self.last_frame) as u32;
        let cloud = &mut game[id];
        cloud.look.frame = Frame::from_bits_retain(frame).with_field(Frame::TRANSPARENCY, 9).bits();
        (cloud.goal_scale, cloud.scale_speed) = (FULL_CLOUD_SCALE, Fixed::ONE / self.growth_tics);
        cloud.tics = self.tics;
        Some(id)
    }
}
