//! The camera of a title map.

use engine_core::math::Angle;
use engine_core::render::View;
use glam::DVec3;

use super::pose_between;
use crate::definitions::types;
use crate::{Game, objects};

/// The editor numbers of the first player's start, and of a match's.
const STARTS: [u16; 2] = [1, 33];

/// The scrolling speed of a title that names none, and the speed that turns a degree a tic.
const USUAL_SPEED: i32 = 20;
const SPEED_OF_A_DEGREE: f64 = 64.0;

/// It looks from the viewpoint that an executor has chosen, or else from the first. With none, it
/// turns on the spot at the player's start.
pub(crate) fn title_view(game: &Game, fraction: f64) -> View {
    let chosen = game.specials.title_camera.filter(|(eye, _)| game.world.contains(*eye));
    let first = || objects::of_type(game, types::ALTVIEWMAN).next().map(|eye| (eye, Angle::ZERO));
    if let Some((eye, pitch)) = chosen.or_else(first) {
        let (position, angle) = pose_between(&game[eye], fraction);
        let pitch = (pitch + Angle::DEG_180).to_degrees() - 180.0;
        return View::new(position, angle.to_degrees()).with_pitch(pitch);
    }
    let level = &game.world.level;
    let start = STARTS.iter().find_map(|&kind| level.things.iter().find(|it| it.kind == kind));
    let (eye, facing) = start.map_or((DVec3::ZERO, 0.0), |start| {
        let floor = level.sectors[level.sector_at(start.position)].floor.height;
        let [x, y] = [start.position.x, start.position.y].map(|it| it.to_f64());
        (DVec3::new(x, y, floor.to_f64() + f64::from(start.height)), f64::from(start.angle))
    });
    let speed = f64::from(game.config().title.scroll_x.unwrap_or(USUAL_SPEED)) / SPEED_OF_A_DEGREE;
    View::new(
        eye,
        (facing + speed * (f64::from(game.campaign.level_tics) + fraction)).rem_euclid(360.0),
    )
}
