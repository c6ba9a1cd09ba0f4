//! Paints a texture's patches into one picture.

use std::array;

use super::definition::{Definition, Layer};
use crate::archive::{Lump, Section};
use crate::graphics::decode::Damage;
use crate::graphics::patches::DecodeContext;
use crate::graphics::stand_in::{self, Surface};
use crate::graphics::{Blend, BlendMode, Colours, HOLE, Picture};

/// Above this alpha a styled patch counts as opaque.
const NEARLY_OPAQUE: u8 = 231;
/// Below this alpha a translucent patch does not show.
const NEARLY_CLEAR: u8 = 23;

pub(super) fn compose(definition: &Definition, context: DecodeContext) -> Result<Picture, Damage> {
    let [width, height] = definition.size;
    let (width, height) = context.decoder().size(width, height)?;
    let patches = definition.layers.iter().map(|layer| patch(layer, context));
    let patches = patches.collect::<Result<Vec<_>, _>>()?;
    context.budget.spend(patches.iter().flatten().map(|patch| patch.pixels().len()).sum())?;

    // What is absent may have been the ground that the rest is painted on.
    let mut pixels = match patches.iter().position(Option::is_none) {
        None => vec![HOLE; usize::from(width) * usize::from(height)],
        Some(absent) => {
            let (name, size) = (&definition.layers[absent].patch, Some([width, height]));
            stand_in::texture(name, Surface::Wall, size, context.colours).pixels().to_vec()
        }
    };
    for (layer, patch) in definition.layers.iter().zip(patches) {
        if let Some(patch) = patch {
            paint(&mut pixels, height.into(), layer, patch, context.colours);
        }
    }
    Ok(Picture::from_columns(width, height, pixels))
}

fn patch<'a>(layer: &Layer, context: DecodeContext<'a>) -> Result<Option<&'a Picture>, Damage> {
    let rank = |lump: &Lump| match lump.section() {
        _ if context.is_doom => 0,
        Section::Patches => 0,
        Section::Textures => 1,
        _ => 2,
    };
    let namesakes = || context.files.iter().rev().flat_map(|file| file.named(&layer.patch));
    context.budget.spend(namesakes().count())?;
    let Some(lump) = namesakes().filter(|lump| lump.section() != Section::Flats).min_by_key(rank)
    else {
        context.warnings.missing(&layer.patch);
        return Ok(None);
    };
    Ok(context.patch(lump.id()))
}

fn paint(pixels: &mut [u8], height: usize, layer: &Layer, patch: &Picture, colours: &Colours) {
    // Where the patch's `length` columns or rows land on one axis, of `room` in the texture.
    let placed = |axis: usize, length: u16, room: usize| {
        (0..length).filter_map(move |from| {
            let offset = if layer.flip[axis] { length - 1 - from } else { from };
            let to = usize::try_from(layer.position[axis] + i32::from(offset)).ok()?;
            (to < room).then_some((from, to))
        })
    };
    for (from_x, to_x) in placed(0, patch.width(), pixels.len() / height) {
        let (source, target) = (patch.column(from_x), &mut pixels[to_x * height..]);
        for (from_y, to_y) in placed(1, patch.height(), height) {
            target[to_y] = match (source[usize::from(from_y)], layer.style) {
                (HOLE, _) => continue,
                (front, None) => front,
                (front, Some((mode, alpha))) => mix(front, target[to_y], mode, alpha, colours),
            };
        }
    }
}

fn mix(front: u8, behind: u8, mode: BlendMode, alpha: u8, colours: &Colours) -> u8 {
    if behind == HOLE && alpha <= NEARLY_OPAQUE {
        return HOLE;
    }
    let channels = |formula: fn(i32, i32, i32) -> i32| {
        let [f, b] = [front, behind].map(|index| colours.palette(0)[usize::from(index)]);
        let fine = |i: usize| formula(f[i].into(), b[i].into(), alpha.into());
        colours.nearest(array::from_fn(|i| (fine(i) / 256).clamp(0, 255) as u8))
    };
    match mode {
        BlendMode::Add => channels(|front, behind, alpha| 256 * behind + front * alpha),
        BlendMode::Subtract => channels(|front, behind, alpha| 256 * behind - front * alpha),
        BlendMode::ReverseSubtract => channels(|front, behind, alpha| front * alpha - 256 * behind),
        BlendMode::Modulate => channels(|front, behind, _| front * behind),
        _ if alpha < NEARLY_CLEAR => behind,
        _ if alpha > NEARLY_OPAQUE => front,
        _ => {
            // The level counts opacity here, so the two pixels swap roles.
            let level = ((8 * u32::from(alpha) + 31) / 232 + 1) as u8;
            colours.blend_table(Blend { mode, level })[usize::from(behind)][usize::from(front)]
        }
    }
}
