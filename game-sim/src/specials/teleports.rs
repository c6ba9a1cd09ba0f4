//! Executors that move or stop the object that set them off. A player's sidekick goes along.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectId, PlayerId};

use super::markers::Marker;
use super::objects::sidekick_of;
use super::special::{Parsed, Source, parsed};
use crate::definitions::{sounds, states, types};
use crate::game::Special;
use crate::state::Carrier;
use crate::state::thinkers::executors::Cause;
use crate::{Game, audio, camera, objects, physics};

/// How long a player is held still after a teleport.
const DAZE_TICS: i32 = 17;

/// The palette that a teleport flashes, and for how many tics.
const FLASH: (u16, u16) = (2, 10);

pub(super) fn parse(source: &Source) -> Parsed {
    match source.number {
        412 if source.has(1, 8) => {
            parsed(Shift(FixedVec2::new(source.units(2), source.units(3)).extend(source.units(4))))
        }
        412 => parsed(Teleporter {
            destination: Marker { kind: types::TELEPORTMAN, tag: source.tag(0) },
            is_silent: source.has(1, 1),
            keeps_angle: source.has(1, 2),
            keeps_speed: source.has(1, 4),
        }),
        426 => parsed(Halt { centres: source.is_set(0) }),
        _ => None,
    }
}

#[derive(Debug)]
struct Teleporter {
    destination: Marker,
    is_silent: bool,
    keeps_angle: bool,
    keeps_speed: bool,
}

impl Special for Teleporter {
    fn run(&self, game: &mut Game, cause: Cause) {
        let Some((id, destination)) = cause.object.zip(self.destination.find(game)) else { return };
        let teleport = Teleport {
            position: game[destination].position,
            angle: game[if self.keeps_angle { id } else { destination }].angle,
            flashes: !self.is_silent,
            keeps_speed: self.keeps_speed,
        };
        sidekick_of(game, id).into_iter().chain([id]).for_each(|id| teleport.send(game, id));
        if !self.is_silent {
            audio::play_sound(game, sounds::MIXUP, Some(destination));
        }
    }
}

pub(crate) struct Teleport {
    pub position: FixedVec3,
    pub angle: Angle,
    pub flashes: bool,
    pub keeps_speed: bool,
}

impl Teleport {
    #[doc(alias = "P_Teleport")]
    pub fn send(&self, game: &mut Game, id: ObjectId) {
        physics::set_origin(game, id, self.position);
        if self.keeps_speed {
            physics::launch(game, id, self.angle, game[id].momentum.xy().hypot());
        } else {
            game[id].momentum = FixedVec3::ZERO;
        }
        if let Some(player) = game[id].player {
            self.receive(game, player);
        }
        game[id].angle = self.angle;
        game[id].skip_interpolation();
    }

    fn receive(&self, game: &mut Game, id: PlayerId) {
        let body = game[id].object;
        if self.keeps_speed {
            let turn = self.angle - game[body].angle;
            game[id].draw_angle += turn;
        } else {
            drop_passenger(game, body);
            (game[id].speed, game[id].draw_angle) = (Fixed::ZERO, self.angle);
            stand_still(game, id, FixedVec2::ZERO);
            game[body].reaction_time = DAZE_TICS;
        }
        objects::turn_controls(game, id, self.angle);
        camera::reset_camera(game, id);
        if self.flashes {
            game[id].flash = FLASH;
        }
    }
}

fn drop_passenger(game: &mut Game, carrier: ObjectId) {
    for id in game.player_ids() {
        let (player, body) = game.parts(id);
        if player.is_carried_by(Carrier::Player) && body.tracer == Some(carrier) {
            (player.carrier, body.tracer) = (None, None);
        }
    }
}

fn stand_still(game: &mut Game, id: PlayerId, own_momentum: FixedVec2) {
    (game[id].conveyed, game[id].own_momentum) = (FixedVec2::ZERO, own_momentum);
    objects::reset_player(game, id);
    objects::set_player_state(game, id, states::PLAY_STND);
}

/// A move by an offset. The camera and the last tic's position go too, so that it cannot be seen.
#[derive(Debug)]
struct Shift(FixedVec3);

impl Special for Shift {
    fn run(&self, game: &mut Game, cause: Cause) {
        let Some(id) = cause.object else { return };
        for id in [id].into_iter().chain(sidekick_of(game, id)) {
            physics::teleport(game, id, game[id].position + self.0);
            game[id].previous.0 += self.0;
            if let Some(player) = game[id].player {
                let camera = &mut game[player].camera;
                camera.now.eye += self.0;
                camera.before.eye += self.0;
            }
        }
    }
}

#[derive(Debug)]
struct Halt {
    /// Whether the object goes to the middle of its sector, and down to its floor.
    centres: bool,
}

impl Special for Halt {
    fn run(&self, game: &mut Game, cause: Cause) {
        let Some(id) = cause.object else { return };
        if self.centres {
            game[id].position.z = game[id].floor;
            let centre = game.world.level.sectors[game[id].sector()].centre;
            game.world.place(id, centre);
        }
        halt(game, id);
        if let Some(sidekick) = sidekick_of(game, id) {
            if self.centres {
                physics::set_origin(game, sidekick, game[id].position);
            }
            halt(game, sidekick);
        }
    }
}

/// It is left with the least speed, so that it still checks its position.
fn halt(game: &mut Game, id: ObjectId) {
    let least = FixedVec2::new(Fixed::EPSILON, Fixed::EPSILON);
    (game[id].momentum, game[id].platform_speed) = (least.extend(Fixed::EPSILON), Fixed::ZERO);
    if let Some(player) = game[id].player {
        stand_still(game, player, least);
    }
}
