//! Changing the sky, the skybox and the weather.

use engine_core::level::{Skybox, SkyboxPoint, Weather};
use engine_core::world::ObjectId;

use crate::Game;

#[doc(alias = "P_SetupLevelSky")]
pub(crate) fn set_sky(game: &mut Game, number: i32, is_shared: bool) {
    game.world.level.sky = game.assets_mut().wall_texture(&format!("SKY{number}"));
    game.specials.skies[..=usize::from(is_shared)].fill(Some(number));
}

#[doc(alias = "P_SwitchWeather")]
pub(crate) fn set_weather(game: &mut Game, weather: Weather, is_shared: bool) {
    game.weather = weather;
    if is_shared {
        game.specials.shared_weather = weather;
    }
}

/// Takes the skybox's viewpoint or its centre from those that the map has numbered.
pub(super) fn switch_skybox(game: &mut Game, viewpoint: Option<usize>, centre: Option<usize>) {
    for (object, number) in game.specials.skybox_objects.iter_mut().zip([viewpoint, centre]) {
        object.take_if(|_| number.is_some());
    }
    let level = &mut game.world.level;
    let old = level.skybox;
    let viewpoint =
        viewpoint.map_or(old.map(|old| old.viewpoint), |n| *level.skybox_viewpoints.get(n)?);
    let centre = centre.map_or(old.and_then(|old| old.centre), |n| *level.skybox_centres.get(n)?);
    level.skybox = viewpoint.map(|viewpoint| Skybox { viewpoint, centre });
}

/// Makes an object the skybox's viewpoint or its centre, or takes that away.
#[doc(alias = "P_SetSkyboxMobj")]
pub(crate) fn set_skybox_object(game: &mut Game, object: Option<ObjectId>, is_centre: bool) {
    game.specials.skybox_objects[usize::from(is_centre)] = object;
    match (object, &mut game.world.level.skybox) {
        (None, Some(skybox)) if is_centre => skybox.centre = None,
        (None, skybox) => *skybox = None,
        _ => follow_skybox_objects(game),
    }
}

/// Moves the skybox with those objects.
pub(crate) fn follow_skybox_objects(game: &mut Game) {
    let [viewpoint, centre] = game.specials.skybox_objects.map(|id| game.world.get(id?));
    let viewpoint = viewpoint.map(|it| SkyboxPoint::new(it.position, it.angle));
    let (centre, old) = (centre.map(|it| it.xy()), game.world.level.skybox);
    let centre = centre.or(old.and_then(|old| old.centre));
    let viewpoint = viewpoint.or(old.map(|old| old.viewpoint));
    game.world.level.skybox = viewpoint.map(|viewpoint| Skybox { viewpoint, centre });
}
