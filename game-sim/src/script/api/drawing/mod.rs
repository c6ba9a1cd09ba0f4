//! The functions that a HUD hook draws with.

mod canvas;
mod text;

use engine_core::graphics::{Blend, BlendMode, PatchId, SpriteId};
use engine_core::render::{Ink, Recolour};
use engine_core::world::SpriteNumber;
use glam::{DVec2, IVec2};

use self::canvas::{BASE, Flags, Stamp};
use self::text::{Style, TEXT_COLOURS};
use super::prelude::*;
use super::skins::{colours, find_skin, lookup_skin};
use crate::content::skins::{Animation, FIRST_RECOLOURED, animation};
use crate::definitions::Registry;
use crate::game::Canvas;
use crate::specials;

handles!(PatchId => Patch);

pub(super) static PATCH: Class = Class {
    name: "patch_t",
    fields: fields! { |game, id: PatchId|
        "width" => game.assets().patch(id).width();
        "height" => game.assets().patch(id).height();
        "leftoffset" => game.assets().patch(id).origin()[0];
        "topoffset" => game.assets().patch(id).origin()[1];
    },
    ..Class::LASTING
};

parts! {
    /// A [`Dye`], packed.
    Colormap(u32) => Colormap;
}

pub(super) static COLORMAP: Class = Class { name: "colormap", ..Class::LASTING };

/// A way to change a patch's colours.
#[derive(Clone, Copy)]
enum Dye {
    /// Puts a skin colour in place of the 16 indices from this one.
    Range(u8),
    /// Makes everything a shade of a skin colour.
    Whole,
    /// Makes everything one shade of a skin colour.
    Flat,
    White,
    /// Tints everything with a text colour.
    Text,
}

impl Colormap {
    const DYES: [Dye; 4] = [Dye::Whole, Dye::Flat, Dye::White, Dye::Text];

    fn new(dye: Dye, colour: u16) -> Self {
        let number = match dye {
            Dye::Range(start) => start.into(),
            Dye::Whole => 256,
            Dye::Flat => 257,
            Dye::White => 258,
            Dye::Text => 259,
        };
        Self(number << 16 | u32::from(colour))
    }

    fn table(self, game: &Game) -> [u8; 256] {
        let (number, colour) = (self.0 >> 16, self.0 as u16);
        let dye =
            u8::try_from(number).map_or_else(|_| Self::DYES[number as usize - 256], Dye::Range);
        let (colours, ramp) = (colours(game), game.definitions.colours[colour].ramp);
        std::array::from_fn(|index| {
            let brightness = colours.palette(0)[index].map(u32::from).iter().sum::<u32>() / 3;
            let recoloured =
                |start| Recolour { start, ramp }.apply(index as u8, colours.palette(0));
            match dye {
                Dye::Range(_) | Dye::Whole | Dye::Flat if colour == 0 => index as u8,
                Dye::Range(start) => recoloured(Some(start)),
                Dye::Whole => recoloured(None),
                Dye::Flat => ramp[3],
                Dye::White => colours.nearest([255; 3]),
                Dye::Text => colours.nearest(
                    TEXT_COLOURS[usize::from(colour)]
                        .map(|c| (u32::from(c) * brightness / 255) as u8),
                ),
            }
        })
    }
}

/// `TC_` numbers.
const ALL_WHITE: i32 = -126;
const RAINBOW: i32 = -125;
const BLINK: i32 = -124;

fn dye_for(game: &Game, skin: Value) -> Result<Dye> {
    Ok(match skin.as_number() {
        Some(ALL_WHITE) => Dye::White,
        Some(RAINBOW) => Dye::Whole,
        Some(BLINK) => Dye::Flat,
        _ if skin.is_nil() => Dye::Range(FIRST_RECOLOURED),
        _ => Dye::Range(lookup_skin(game, skin)?.map_or(FIRST_RECOLOURED, |skin| {
            game.assets().skins()[usize::from(skin)].start_colour
        })),
    })
}

impl FromScript for Flags {
    const IS_OPTIONAL: bool = true;

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        Ok(Self(read::<Option<i32>>(game, value)?.unwrap_or_default()))
    }
}

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Draws;
    patchExists(name: String) => game.assets().graphic(&name).is_some();
    cachePatch(name: String) => game.assets().graphic(&name).unwrap_or_else(|| {
        game.warn(format!("no file has the patch {name}, so a stand-in is drawn"));
        view_of(game, game.assets().sprite_or_stand_in("UNKN"), None, None).0
    });
    getSpritePatch(sprite: Value, frame: Option<u8>, rotation: Option<i32>) => {
        let name = name_in::<SpriteNumber>(game, &game.definitions.sprites, sprite)?;
        let found = game.assets().sprite(&name).map(|id| view_of(game, id, frame, rotation));
        found.unzip()
    };
    getSprite2Patch(skin: Value, sprite2: Value, super_frame_rotation: Vec<Value>) => {
        let skin = &game.assets().skins()[usize::from(find_skin(game, skin)?)];
        let name = name_in::<u8>(game, &game.definitions.animations, sprite2)?;
        let is_flag = |value: &Value| value.type_name() == "boolean";
        let is_super = read(game, super_frame_rotation.first().copied().filter(is_flag).into())?;
        let wanted = Animation { number: game.definitions.animations.find(&name).unwrap_or_default(), is_super };
        let mut numbers = super_frame_rotation.into_iter().skip_while(is_flag);
        let mut number = || read::<Option<i32>>(game, numbers.next().into());
        let (frame, rotation) = (number()?.map(|frame| frame as u8), number()?);
        animation(skin, &game.definitions, wanted).map(|id| view_of(game, id, frame, rotation)).unzip()
    };
    getColormap(skin: Value, color: Option<u16>) =>
        Colormap::new(dye_for(game, skin)?, color.unwrap_or_default());
    getStringColormap(flags: Flags) => Some(flags.text_colour() as u16)
        .filter(|&colour| colour != 0)
        .map(|colour| Colormap::new(Dye::Text, colour));

    draw(x: i32, y: i32, patch: PatchId, flags: Flags, colormap: Option<Colormap>) =>
        stamp(game, patch, (whole(x, y), DVec2::ONE), flags, colormap, None);
    drawScaled(
        x: Fixed, y: Fixed, scale: Fixed, patch: PatchId, flags: Flags, colormap: Option<Colormap>
    ) => stamp(game, patch, (exact(x, y), exact(scale, scale)), flags, colormap, None);
    drawStretched(
        x: Fixed, y: Fixed, across: Fixed, down: Fixed, patch: PatchId, flags: Flags,
        colormap: Option<Colormap>
    ) => stamp(game, patch, (exact(x, y), exact(across, down)), flags, colormap, None);
    drawCropped(
        x: Fixed, y: Fixed, across: Fixed, down: Fixed, patch: PatchId, flags: Flags,
        colormap: Option<Colormap>, left: Fixed, top: Fixed, width: Fixed, height: Fixed
    ) => {
        let crop = [exact(left, top), exact(left, top) + exact(width, height)].map(|p| p.as_ivec2());
        stamp(game, patch, (exact(x, y), exact(across, down)), flags, colormap, Some(crop))
    };
    drawFill(
        x: Option<i32>, y: Option<i32>, width: Option<i32>, height: Option<i32>, color: Option<i32>
    ) => {
        let size = whole(width.unwrap_or(BASE.x as i32), height.unwrap_or(BASE.y as i32));
        fill(game, whole(x.unwrap_or(0), y.unwrap_or(0)), size, Flags(color.unwrap_or(BLACK)))
    };
    fadeScreen(color: i32, strength: i32) => fade(game, color, strength);

    drawString(x: i32, y: i32, text: Bytes, flags: Option<i32>, align: Option<String>) =>
        write(game, [x, y], &text.0, flags.unwrap_or(Flags::FLIP), align.as_deref().unwrap_or("left"))?;
    drawNum(x: i32, y: i32, number: i32, flags: Flags) =>
        write(game, [x, y], number.to_string().as_bytes(), flags.0, "right")?;
    drawPaddedNum(x: i32, y: i32, number: i32, digits: Option<u8>, flags: Flags) => {
        let text = format!("{:01$}", number.unsigned_abs(), digits.unwrap_or(2).into());
        write(game, [x, y], text.as_bytes(), flags.0, "right")?
    };
    stringWidth(text: Bytes, _flags: Flags, font: Option<String>) =>
        style(font.as_deref().unwrap_or("normal"))?.width(&text.0) as i32;

    width() => canvas(game).size.width();
    height() => canvas(game).size.height();
    dupx() => factor(game);
    dupy() => factor(game);
    // Both renderers draw the same picture, and it is that of SRB2's software renderer.
    renderer() => "software";
    localTransFlag() => 0;
    userTransFlag() => 0;
    RandomFixed() => game.scripts.hud.random.fraction();
    RandomByte() => game.scripts.hud.random.byte();
    SignedRandom() => game.scripts.hud.random.signed();
    RandomKey(count: i32) => game.scripts.hud.random.below(count);
    RandomRange(a: i32, b: i32) => game.scripts.hud.random.between(a.min(b), a.max(b));
    RandomChance(chance: Fixed) => game.scripts.hud.random.chance(chance);
};

const BLACK: i32 = 31;

fn canvas(game: &mut Game) -> &mut Canvas {
    game.scratch.canvas.as_mut().expect("drawing functions require a canvas")
}

fn whole(x: i32, y: i32) -> DVec2 {
    IVec2::new(x, y).as_dvec2()
}

fn exact(x: Fixed, y: Fixed) -> DVec2 {
    FixedVec2::new(x, y).to_f64()
}

fn factor(game: &mut Game) -> (i32, Fixed) {
    let canvas = canvas(game);
    (canvas.factor() as i32, Fixed::from_f64((canvas.extent() / BASE).min_element()))
}

/// A name, given either that or its number.
fn name_in<I: Id>(game: &Game, names: &Registry<I, ()>, which: Value) -> Result<String> {
    match which.as_string() {
        Some(_) => read(game, which),
        _ => Ok(names.name(I::from_index(read(game, which)?)).to_owned()),
    }
}

/// A frame as seen from one of its eight rotations, which count from 1.
fn view_of(
    game: &Game,
    sprite: SpriteId,
    frame: Option<u8>,
    rotation: Option<i32>,
) -> (PatchId, bool) {
    let turn = Angle::from_raw((rotation.unwrap_or(1).max(1) as u32 - 1) << 29);
    game.assets().sprite_frame(sprite, frame.unwrap_or(0)).seen_from(Angle::DEG_180 + turn)
}

fn stamp(
    game: &mut Game,
    patch: PatchId,
    (place, scale): (DVec2, DVec2),
    flags: Flags,
    colormap: Option<Colormap>,
    crop: Option<[IVec2; 2]>,
) {
    let stamp = Stamp { place, scale, flags, crop, colours: colormap.map(|map| map.table(game)) };
    let picture = game.content.assets.patch(patch);
    game.scratch.canvas.iter_mut().for_each(|canvas| canvas.patch(patch, picture, &stamp));
}

/// The colour is in the low byte of the flags. The whole small screen stands for the real one.
fn fill(game: &mut Game, place: DVec2, size: DVec2, flags: Flags) {
    let canvas = canvas(game);
    let (from, size) = if flags.has(Flags::REAL_PIXELS) {
        (place, size)
    } else if (place, size) == (DVec2::ZERO, BASE) {
        (place, canvas.extent())
    } else {
        (canvas.locate(place, flags), size * canvas.factor())
    };
    canvas.paint(from, from + size, Ink::Colour(flags.0 as u8), flags.blend());
}

/// A palette index has a strength out of 10. Any higher colour darkens, with one out of 32.
fn fade(game: &mut Game, colour: i32, strength: i32) {
    let (colour, tenths) = match u8::try_from(colour) {
        Ok(index) => (index, strength.clamp(0, 10)),
        Err(_) => (colours(game).nearest([0; 3]), strength.clamp(0, 32) * 10 / 32),
    };
    let canvas = canvas(game);
    let blend = Blend { mode: BlendMode::Translucent, level: 10 - tenths as u8 };
    canvas.paint(DVec2::ZERO, canvas.extent(), Ink::Colour(colour), blend);
}

fn style(words: &str) -> Result<Style> {
    Style::parse(words).map_or_else(|| fail(format!("'{words}' is no font or alignment")), Ok)
}

fn write(game: &mut Game, [x, y]: [i32; 2], text: &[u8], flags: i32, align: &str) -> Result<()> {
    let style = style(align)?;
    let place = whole(x, y) / if style.is_fixed { f64::from(Fixed::ONE.raw()) } else { 1.0 };
    let colours = game.content.assets.colours(game.world.level.header.palette);
    game.scratch
        .canvas
        .iter_mut()
        .for_each(|it| it.text(colours, place, text, Flags(flags), &style));
    Ok(())
}

/// Draws the page of a text prompt in a dark band at the foot of the screen.
pub(super) fn prompt(game: &mut Game) {
    const LETTERS_PER_LINE: usize = 38;
    const LINE_HEIGHT: i32 = 12;
    const YELLOW: i32 = 2 << 12;
    const SEE_THROUGH: i32 = 3 << 16;

    let Some(page) = specials::page(game).cloned() else { return };
    let text = text::wrapped(&page.text, LETTERS_PER_LINE);
    let lines = text.split(|&byte| byte == b'\n').count().clamp(4, 15) as i32 + 1;
    let top = BASE.y as i32 - lines * LINE_HEIGHT - 4;
    fill(
        game,
        whole(0, top),
        BASE - whole(0, top),
        Flags(BLACK | SEE_THROUGH | Flags::SNAP_BOTTOM),
    );
    for (line, text, colour) in [(0, page.speaker.as_bytes(), YELLOW), (1, &text, 0)] {
        let (place, flags) = ([8, top + 4 + line * LINE_HEIGHT], Flags::SNAP_BOTTOM | Flags::FLIP);
        _ = write(game, place, text, flags | colour, "left");
    }
}
