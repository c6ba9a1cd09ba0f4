//! A pack's title screen: its background and its pictures.

mod layers;

use engine_core::graphics::{Assets, PatchId};
use engine_core::math::{Fixed, FixedVec2};
use game_sim::Game;
use game_sim::drawing::{BASE, Canvas, Flags};
use game_sim::pack::{Menu, TitleMode, TitlePictures};
use glam::{Vec2, vec2};

use self::layers::{EMBLEM, FLASH, Layer, WINGS};
use super::menus::MenuPath;
use crate::play::ui::Pen;
use crate::sound::Tune;

/// The indices of black and white in SRB2's palette.
pub const BLACK: u8 = 31;
pub const WHITE: u8 = 0;
/// The most frames that a series of pictures has.
const MAX_FRAMES: usize = 99;
/// A smaller background is no picture to tile a window with.
const LEAST_TILE: f32 = 8.0;

/// A setting of the lowest menu that has it, or else of `MainCfg`.
fn setting<T>(
    game: &Game,
    path: MenuPath,
    field: impl Fn(&TitlePictures) -> Option<T>,
) -> Option<T> {
    path.blocks(game).find_map(|menu| field(&menu.title)).or_else(|| field(&game.config().title))
}

pub fn tune(game: &Game, path: MenuPath) -> Tune {
    let decides = |menu: &&Menu| menu.music.is_some() || menu.is_silent || menu.keeps_music;
    let (menu, is_main) = (path.blocks(game).find(decides), path == MenuPath::default());
    match menu.and_then(|menu| Some((menu, menu.music.as_deref()?))) {
        Some((menu, name)) => {
            Tune { loops: menu.loops.unwrap_or(!is_main), track: menu.track, ..Tune::once(name) }
        }
        None if menu.is_some_and(|menu| menu.is_silent) => Tune::silence(),
        None if menu.is_some() && !is_main => tune(game, MenuPath::default()),
        None => {
            let lump = game.assets().files().iter().rfind(|file| file.find("O__TITLE").is_some());
            let is_built_in = lump.is_some_and(|file| file.is_fallback());
            Tune { loops: is_built_in || game.config().loops_title_music, ..Tune::once("_TITLE") }
        }
    }
}

/// The colour or the scrolling picture that covers the level, if there is one. `tics` is the age.
#[doc(alias = "F_SkyScroll")]
pub fn background(pen: &mut Pen, game: &Game, path: MenuPath, tics: f32) {
    let menu =
        path.blocks(game).find(|it| it.background_colour.is_some() || it.background.is_some());
    if let Some(colour) = menu.and_then(|menu| menu.background_colour) {
        return pen.canvas(game).fill([0, 0], BASE, colour, Flags::empty());
    }
    let is_shown = !game.is_title_map() || menu.is_some_and(|menu| menu.covers_title_map);
    let name = menu.and_then(|menu| menu.background.as_deref()).unwrap_or("TITLESKY");
    let speeds = [
        setting(game, path, |it| it.scroll_x).unwrap_or(20),
        setting(game, path, |it| it.scroll_y).unwrap_or(0),
    ];
    if let Some(patch) = game.assets().graphic(name).filter(|_| is_shown) {
        tile(pen, game, patch, Vec2::from(speeds.map(|it| it as f32)) * -tics / 16.0);
    }
}

/// Covers the screen with a picture, which has moved by `shift` of SRB2's pixels.
pub fn tile(pen: &mut Pen, game: &Game, patch: PatchId, shift: Vec2) {
    let picture = game.assets().patch(patch);
    let size =
        2.0 * vec2(picture.width().into(), picture.height().into()).max(Vec2::splat(LEAST_TILE));
    let start = (2.0 * shift).rem_euclid(size) - size;
    let counts = ((pen.page - start) / size).ceil().as_uvec2();
    for (column, row) in (0..counts.x).flat_map(|x| (0..counts.y).map(move |y| (x, y))) {
        pen.picture(start + size * vec2(column as f32, row as f32), size, patch);
    }
}

/// Draws the title's pictures at the age of `tics`, and says whether the pack has any or wants none.
#[doc(alias = "F_TitleScreenDrawer")]
pub fn pictures(canvas: &mut Canvas, game: &Game, path: MenuPath, tics: u32) -> bool {
    let scale = setting(game, path, |it| it.scale).unwrap_or(1);
    match setting(game, path, |it| it.mode) {
        _ if setting(game, path, |it| it.are_hidden) == Some(true) => true,
        Some(TitleMode::Alacroix) => emblem(canvas, game.assets(), tics),
        Some(TitleMode::User) => own_pictures(canvas, game, path, scale, tics),
        _ => wings(canvas, game.assets(), scale, tics),
    }
}

fn wings(canvas: &mut Canvas, assets: &Assets, scale: u8, tics: u32) -> bool {
    for layer in shown(WINGS, tics) {
        let name = layer.name.replace('?', &(layer.frame(tics) + 1).to_string());
        draw(canvas, layer.place, scale, assets.graphic(&name));
    }
    WINGS.iter().any(|layer| assets.graphic(layer.name).is_some())
}

/// It comes in up to six sizes. The best is the largest that the window can show whole.
fn emblem(canvas: &mut Canvas, assets: &Assets, tics: u32) -> bool {
    let zoom = canvas.unit().min(6) as u8;
    let has = |scale: &u8| frame(assets, &format!("T{scale}{}", EMBLEM[0].name), 0).is_some();
    let Some(scale) = (1..=zoom).rev().chain(zoom..=6).find(has) else { return false };
    match tics.checked_sub(FLASH) {
        None => canvas.fill([0, 0], BASE, BLACK, Flags::empty()),
        Some(since @ ..14) => canvas.fade(WHITE.into(), (14 - since).min(9) as u8),
        Some(_) => {}
    }
    for layer in shown(EMBLEM, tics) {
        let patch = frame(assets, &format!("T{scale}{}", layer.name), layer.frame(tics));
        draw(canvas, layer.place, scale, patch);
    }
    true
}

fn own_pictures(canvas: &mut Canvas, game: &Game, path: MenuPath, scale: u8, tics: u32) -> bool {
    let (assets, name) =
        (game.assets(), setting(game, path, |it| it.name.clone()).unwrap_or_default());
    let count = (0..MAX_FRAMES).take_while(|&it| frame(assets, &name, it).is_some()).count();
    let step =
        (tics / u32::from(setting(game, path, |it| it.frame_tics).unwrap_or(1).max(1))) as usize;
    let again = setting(game, path, |it| it.loop_frame).and_then(|it| usize::try_from(it).ok());
    let number = match again.filter(|&again| again < count && step >= count) {
        Some(again) => again + (step - count) % (count - again),
        None => step.min(count.saturating_sub(1)),
    };
    let place = [setting(game, path, |it| it.x), setting(game, path, |it| it.y)];
    draw(canvas, place.map(|it| it.unwrap_or(0).into()), scale, frame(assets, &name, number));
    count > 0
}

fn shown(layers: &[Layer], tics: u32) -> impl Iterator<Item = &Layer> {
    layers.iter().filter(move |layer| layer.shown.contains(&tics))
}

/// A series is one lump with its very name, or else lumps that add two digits to it.
fn frame(assets: &Assets, series: &str, number: usize) -> Option<PatchId> {
    match assets.graphic(series) {
        Some(only) => (number == 0).then_some(only),
        None if series.len() <= 6 => assets.graphic(&format!("{series}{:02}", number + 1)),
        None => None,
    }
}

fn draw(canvas: &mut Canvas, [x, y]: [i32; 2], divisor: u8, patch: Option<PatchId>) {
    let (place, scale) =
        (FixedVec2::new(x.into(), y.into()), Fixed::ONE / i32::from(divisor.max(1)));
    patch.into_iter().for_each(|patch| canvas.patch(place, scale, patch, Flags::empty(), None));
}
