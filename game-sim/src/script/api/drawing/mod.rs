//! The functions that a HUD hook draws with.

mod colormaps;
mod patches;
mod sprite_info;
mod text;

use engine_core::graphics::PatchId;
use glam::IVec2;

use self::colormaps::Colormap;
use super::prelude::*;
use crate::drawing::{BASE, Canvas, Flags, HudSettings, Placement};
use crate::game::Drawing;

pub(super) use self::colormaps::{COLORMAP, TranslationName};
pub(super) use self::patches::PATCH;
pub(super) use self::sprite_info::{PIVOT, PIVOTS, SPRITE_INFO, SPRITE_INFOS};

/// The functions of the table that hooks are given.
pub(super) const ALL: &[&[Binding]] =
    &[patches::FUNCTIONS, colormaps::FUNCTIONS, PICTURES, text::FUNCTIONS, SCREEN, CHANCE];

const BLACK: i32 = 31;

impl FromScript for Flags {
    const IS_OPTIONAL: bool = true;

    fn lua_type() -> String {
        "integer".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        Ok(Self::from_bits_retain(read::<Option<i32>>(game, value)?.unwrap_or_default()))
    }
}

/// A scale or a part of a crop.
struct NotNegative(Fixed);

impl FromScript for NotNegative {
    fn lua_type() -> String {
        <Fixed as FromScript>::lua_type()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        let number: Fixed = read(game, value)?;
        if number.is_negative() { fail("it must not be negative") } else { Ok(Self(number)) }
    }
}

const PICTURES: &[Binding] = functions! { |game| Draws;
    draw(x: i32, y: i32, patch: PatchId, flags: Flags, colormap: Option<Colormap>) => {
        let how = placement([Fixed::ONE * x, Fixed::ONE * y], [Fixed::ONE; 2], flags, colormap);
        paint(game, |canvas| canvas.place_patch(patch, &how))
    };
    drawScaled(
        x: Fixed, y: Fixed, scale: NotNegative, patch: PatchId, flags: Flags,
        colormap: Option<Colormap>
    ) => paint(game, |canvas| {
        canvas.place_patch(patch, &placement([x, y], [scale.0; 2], flags, colormap));
    });
    drawStretched(
        x: Fixed, y: Fixed, across: NotNegative, down: NotNegative, patch: PatchId, flags: Flags,
        colormap: Option<Colormap>
    ) => paint(game, |canvas| {
        canvas.place_patch(patch, &placement([x, y], [across.0, down.0], flags, colormap));
    });
    drawCropped(
        x: Fixed, y: Fixed, across: NotNegative, down: NotNegative, patch: PatchId, flags: Flags,
        colormap: Option<Colormap>, left: NotNegative, top: NotNegative, width: NotNegative,
        height: NotNegative
    ) => {
        let crop = Some([FixedVec2::new(left.0, top.0), FixedVec2::new(width.0, height.0)]);
        let how = Placement { crop, ..placement([x, y], [across.0, down.0], flags, colormap) };
        paint(game, |canvas| canvas.place_patch(patch, &how))
    };
    drawFill(
        x: Option<i32>, y: Option<i32>, width: Option<i32>, height: Option<i32>, color: Option<i32>
    ) => {
        let corner = [x, y].map(Option::unwrap_or_default);
        let size = [width.unwrap_or(BASE[0]), height.unwrap_or(BASE[1])];
        let color = color.unwrap_or(BLACK);
        paint(game, |canvas| canvas.fill(corner, size, color as u8, Flags::from_bits_retain(color)))
    };
    fadeScreen(color: u16, strength: u8) => match Canvas::full_fade(color) {
        most if strength > most => return fail(format!("{strength} is out of range (0 to {most})")),
        _ => paint(game, |canvas| canvas.fade(color, strength)),
    };
};

const SCREEN: &[Binding] = functions! { |game| Draws;
    width() => drawing(game).size.width();
    height() => drawing(game).size.height();
    dupx() => units(game);
    dupy() => units(game);
    // Both renderers follow the rules of SRB2's software renderer.
    renderer() => "software";
    localTransFlag() => i32::from(10 - drawing(game).hud_opacity) << 16;
    userTransFlag() => i32::from(10 - HudSettings::of(game).opacity) << 16;
};

const CHANCE: &[Binding] = functions! { |game| Draws;
    RandomFixed() => game.scripts.hud.random.fraction();
    RandomByte() => game.scripts.hud.random.byte();
    SignedRandom() => game.scripts.hud.random.signed();
    RandomKey(count: i32) => game.scripts.hud.random.below(count);
    RandomRange(a: i32, b: i32) => game.scripts.hud.random.between(a.min(b), a.max(b));
    RandomChance(chance: Fixed) => game.scripts.hud.random.chance(chance);
};

fn drawing(game: &mut Game) -> &mut Drawing {
    game.scratch.canvas.as_mut().expect("drawing functions require a canvas")
}

/// Draws on the picture that the HUD hooks are making.
pub(super) fn paint<R>(game: &mut Game, draw: impl FnOnce(&mut Canvas) -> R) -> R {
    let mut overlay = std::mem::take(&mut drawing(game).overlay);
    let Drawing { size, hud_opacity, painted, .. } = *drawing(game);
    let mut canvas = Canvas::new(game, size, &mut overlay);
    (canvas.hud_opacity, canvas.painted) = (hud_opacity, painted);
    let (result, painted) = (draw(&mut canvas), canvas.painted);
    *drawing(game) = Drawing { size, overlay, hud_opacity, painted };
    result
}

fn placement(
    [x, y]: [Fixed; 2],
    [across, down]: [Fixed; 2],
    flags: Flags,
    colormap: Option<Colormap>,
) -> Placement {
    let (place, scale) = (FixedVec2::new(x, y), FixedVec2::new(across, down));
    Placement { place, scale, flags, remap: colormap.map(Colormap::id), crop: None }
}

/// The pixels in a unit, and how many there would be if that did not have to be whole.
fn units(game: &mut Game) -> (i32, Fixed) {
    let size = drawing(game).size;
    let ratios = IVec2::new(size.width() as i32, size.height() as i32) * Fixed::ONE.raw();
    let exact = Fixed::from_raw((ratios / IVec2::from(BASE)).min_element());
    (paint(game, |canvas| canvas.unit()), exact)
}
