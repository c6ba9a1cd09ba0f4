//! How far off a camera wants to be, and on which side.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectId, PlayerId};

use super::heading::is_automatic;
use crate::definitions::{states, types};
use crate::state::{Buttons, CameraTuning, Carrier, ControlStyle, Life, PlayerFlags};
use crate::{Game, objects, physics};

const SIGN_SPEED: Fixed = Fixed::ratio(1, 12);

const SIDE_VIEW_DISTANCE: Fixed = Fixed::from_int(480);
const NIGHTS_DISTANCE: Fixed = Fixed::from_int(320);

/// The camera of analog control stands further off.
const ANALOG_FACTOR: Fixed = Fixed::ratio(6, 5);

/// Its height over a sign, in units.
const SIGN_HEIGHT: i32 = 128;

/// The line special whose sector gives the camera's distance and height in the sectors it tags.
const SCANNER_LINE: i16 = 5;

/// How the camera frames its subject in one tic.
pub(super) struct Framing {
    pub id: PlayerId,
    pub is_settling: bool,
    /// The sign that it shows instead of a player who has finished.
    pub sign: Option<ObjectId>,
    /// From the camera's place to its subject.
    pub angle: Angle,
    pub distance: Fixed,
    /// Over the player's eye.
    pub height: Fixed,
    pub speed: Fixed,
    /// Added to both its place and the point that it looks at.
    pub shift: FixedVec2,
}

fn sign_in_view(game: &Game, id: PlayerId) -> Option<ObjectId> {
    let target = objects::target_of(game, game[id].object).filter(|_| game[id].exiting != 0)?;
    let is_sign = game[target].kind == types::SIGN && game[target].thing.is_some();
    (is_sign && !objects::is_two_d(game, id)).then_some(target)
}

/// The camera watches a NiGHTS player fly off at the end.
pub(super) fn holds_still(game: &Game, id: PlayerId) -> bool {
    let transformation = states::PLAY_NIGHTS_TRANS1..=states::PLAY_NIGHTS_TRANS6;
    game.scripts.console.camera.is_still
        || game[id].exiting != 0
            && game[id].is_in_nights()
            && !transformation.contains(&game.body(id).state)
            && sign_in_view(game, id).is_none()
}

pub(super) fn is_side_view(game: &Game, id: PlayerId) -> bool {
    objects::is_two_d(game, id) || game[id].is_in_nights()
}

/// The distance, the height and the extra turn that the style or else the sector asks for.
fn settings(game: &Game, id: PlayerId) -> (Fixed, Fixed, Angle) {
    let (level, sector) = (&game.world.level, game.body(id).sector());
    let is_tagged = level.sectors[sector].tags.first != 0;
    if is_tagged && let Some(scanner) = physics::settings_line(game, sector, SCANNER_LINE) {
        let settings = &level.sectors[scanner.front_sector];
        return (settings.ceiling.height, settings.floor.height, (-scanner.delta).angle());
    }
    let tuning = &game.scripts.console.camera;
    let style = usize::from(game[id].camera.style == ControlStyle::Automatic);
    (tuning.distance[style], tuning.height[style], tuning.rotation)
}

/// Across the track: towards the axis, or away from one that is flown round from inside.
fn nights_angle(game: &Game, id: PlayerId) -> Angle {
    let (player, body) = (&game[id], game[id].object);
    let axes = player.nights.axes.map(|axis| axis.filter(|&axis| game.world.contains(axis)));
    match (axes, objects::target_of(game, body)) {
        ([Some(from), Some(to)], _) if player.is(PlayerFlags::TRANSFER_TO_CLOSEST) => {
            objects::angle_to(game, from, to) + Angle::DEG_90
        }
        (_, Some(it)) if game[it].modes.contains(Modes::AMBUSH) => {
            objects::angle_to(game, it, body)
        }
        (_, Some(axis)) => objects::angle_to(game, body, axis),
        (_, None) => Angle::ZERO,
    }
}

impl Framing {
    pub fn new(game: &mut Game, id: PlayerId, is_settling: bool) -> Self {
        let (distance, height, turn) = settings(game, id);
        let (sign, scale) = (sign_in_view(game, id), game.body(id).scale);
        let (distance, height) = (distance * scale, height * scale);
        let (angle, speed, shift) =
            (Angle::ZERO, game.scripts.console.camera.speed, FixedVec2::ZERO);
        let mut framing = Self { id, is_settling, sign, angle, distance, height, speed, shift };
        framing.angle = framing.choose_angle(game, turn);
        framing.lean(game);
        framing.stand_off(game);
        framing
    }

    fn choose_angle(&self, game: &Game, turn: Angle) -> Angle {
        let (player, camera) = (&game[self.id], &game[self.id].camera);
        let sign = self.sign.and_then(|sign| objects::thing_of(game, sign));
        match sign {
            _ if objects::is_two_d(game, self.id) => Angle::DEG_90,
            _ if self.is_settling || player.life == Life::Dead => camera.now.angle,
            _ if player.is_in_nights() => nights_angle(game, self.id),
            Some(sign) => sign.facing() + Angle::DEG_180 + turn,
            None if player.steers_by_camera() => {
                let holds = |button| i32::from(player.input.holds(button));
                let swing = holds(Buttons::CAMERA_LEFT) - holds(Buttons::CAMERA_RIGHT);
                let towards = (game.body(self.id).xy() - camera.now.eye.xy()).angle();
                towards + Angle::from_degrees(game.scripts.console.camera.swing) * swing
            }
            None => camera.heading + turn,
        }
    }

    /// Eases towards the side that the player faces, to show more of what is ahead.
    fn lean(&mut self, game: &mut Game) {
        if !is_automatic(game, self.id) || self.sign.is_some() {
            return;
        }
        let CameraTuning { speed, lean: full_lean, .. } = game.scripts.console.camera;
        let (player, body) = game.parts(self.id);
        let (mut wanted, mut lag) = ((body.angle - self.angle).sin() * full_lean, speed >> 3);
        if player.is_in_nights() {
            let level_share = (Angle::degrees(1) * player.nights.fly_angle).cos().abs();
            wanted = wanted * (level_share * player.speed.raw() / 6000).min(Fixed::ONE);
            lag = speed >> 2;
        } else if player.camera.lock.is_on {
            (wanted, lag) = (Fixed::ZERO, speed);
        }
        let lean = &mut player.camera.lean;
        *lean = wanted + (*lean - wanted) * (Fixed::ONE - lag);
        let FixedVec2 { x, y } = FixedVec2::polar(self.angle, *lean * self.distance);
        self.shift = FixedVec2::new(-y, x);
    }

    /// Fits the distance and the height to what the player is doing.
    fn stand_off(&mut self, game: &Game) {
        let (player, body) = (&game[self.id], game.body(self.id));
        let own_scale =
            if is_side_view(game, self.id) { Fixed::ONE } else { player.stats.camera_scale };
        self.height = self.height * own_scale;
        if body.is_flipped() {
            self.height += player.camera.height;
        }
        if is_side_view(game, self.id) {
            let is_two_d = objects::is_two_d(game, self.id);
            self.distance = if is_two_d { SIDE_VIEW_DISTANCE } else { NIGHTS_DISTANCE };
            return;
        }
        if self.sign.is_some() {
            (self.height, self.speed) = (body.scaled(SIGN_HEIGHT), SIGN_SPEED);
            self.distance = self.distance * 2;
            return;
        }
        if player.steers_by_camera() {
            (self.distance, self.height) =
                (self.distance * ANALOG_FACTOR, self.height * ANALOG_FACTOR);
        }
        let is_hanging =
            matches!(player.carrier, Some(Carrier::Rope | Carrier::Generic | Carrier::Chain));
        if is_hanging || player.climbing != 0 || player.exiting != 0 || player.life == Life::Dead {
            self.distance = self.distance * 2;
        }
        self.distance = self.distance * own_scale;
    }
}
