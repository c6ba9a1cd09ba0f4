//! Turning a game into a scene, at any moment between its last two tics.

mod eye;
mod hitboxes;
mod lights;
mod props;
mod race;
mod recolouring;
mod shadow_sprites;
mod sprite_list;
mod sprites;
mod title;

use engine_core::level::{FofFlags, SectorFlags};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::render::{Scene, ScreenEffects, View};
use engine_core::world::{Object, PlayerId};
use glam::DVec3;

use self::sprite_list::SceneSprites;
use crate::Game;
use crate::motion::{InterpolatedLevel, angle_between};

pub(crate) use self::eye::view_from;
pub use self::hitboxes::{Hitbox, hitboxes};
pub(crate) use self::lights::faults_in_fields;
pub(crate) use self::race::sphere_race;
pub use self::race::{RaceNotice, SphereRace};
pub(crate) use self::title::title_view;

/// Where a scene is seen from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Viewpoint {
    /// The camera that follows a player.
    Chase(PlayerId),
    /// A player's own eyes.
    FirstPerson(PlayerId),
    /// Anywhere, with the players in view and no screen effects.
    Free(View),
    /// Anywhere, with no players and no screen effects.
    Eye(View),
}

/// What is kept from frame to frame in order to draw a game. It only ever reads the game.
#[derive(Debug, Default)]
pub struct Stage {
    interpolated: InterpolatedLevel,
    sprites: SceneSprites,
}

impl Stage {
    /// The game as it looks this `fraction` of the way from the tic before last to the last.
    /// The view has the default size and field. The game must be in a level.
    pub fn present<'a>(
        &'a mut self,
        game: &'a Game,
        viewpoint: Viewpoint,
        fraction: f64,
    ) -> (Scene<'a>, View) {
        let fraction = fraction.clamp(0.0, 1.0);
        let viewpoint = eye::in_force(game, viewpoint);
        let view = view_from(game, viewpoint, fraction);
        self.interpolated.follow(&game.world.level, &game.scratch.motion, fraction);
        self.sprites.follow(game, viewpoint, view.eye, fraction);

        let mut scene = Scene::new(&self.interpolated.level, game.assets());
        (scene.time, scene.fraction) = match game.world.time.checked_sub(1) {
            Some(earlier) if fraction < 1.0 => (earlier, fraction),
            _ => (game.world.time, 0.0),
        };
        scene.set_sprites(&self.sprites.sprites);
        scene.weather = game.weather;
        if let Viewpoint::Chase(player) | Viewpoint::FirstPerson(player) = viewpoint {
            scene.effects = screen_effects(game, player, view.eye);
            scene.effects.flipped = eye::is_upside_down(game, viewpoint);
        }
        (scene, view)
    }
}

fn screen_effects(game: &Game, player: PlayerId, eye: DVec3) -> ScreenEffects {
    let level = &game.world.level;
    let (point, z) =
        (FixedVec2::new(Fixed::from_f64(eye.x), Fixed::from_f64(eye.y)), Fixed::from_f64(eye.z));
    let sector = level.sector_at(point);
    let shimmers = |sector| level.sectors[sector].flags.contains(SectorFlags::HEAT_WAVE);
    let around = level.fofs_in(sector).map(|(_, fof)| fof).filter(|fof| {
        let slab = level.fof_slab_at(fof, point);
        fof.exists() && (slab.bottom..slab.top).contains(&z)
    });

    let mut effects = ScreenEffects::default();
    effects.underwater = around.clone().any(|fof| {
        fof.flags.contains(FofFlags::SWIMMABLE) && !fof.flags.contains(FofFlags::BLOCK_PLAYER)
    });
    effects.heat_wave = around.map(|fof| fof.control).chain([sector]).any(shimmers);
    effects.roll = game[player].view.roll;
    let (palette, tics) = game[player].flash;
    effects.flash = if tics > 0 { palette as u8 } else { 0 };
    effects
}

fn pose_between(object: &Object, fraction: f64) -> (DVec3, Angle) {
    let (position, angle) = object.previous;
    (
        point_between(position, object.position, fraction),
        angle_between(angle, object.angle, fraction),
    )
}

fn point_between(from: FixedVec3, to: FixedVec3, fraction: f64) -> DVec3 {
    from.to_f64().lerp(to.to_f64(), fraction)
}
