//! The order of the passes in a frame. A pass with nothing to draw is left out.

use engine_core::render::Size;

use super::encode::{Encoder, Pass, PassSetup};
use super::layouts::PassInputs;
use super::programs::Program;
use super::shader::BLOCKED;
use crate::baked::DecalRanges;
use crate::geometry::Rect;
use crate::plan::{FrameDraws, OverlayDraws, OverlayRun, Strip, ViewDraws};
use crate::shadow::SILHOUETTE_ATLAS_SIDE;

/// The depth value of a pixel that nothing has been drawn on.
const EMPTY: f32 = 0.0;

pub fn frame(encoder: &mut Encoder, draws: &FrameDraws, wireframe: bool) {
    silhouettes(encoder);
    view(encoder, &draws.main, 0, Some(draws.void), wireframe);

    let OverlayDraws { record, painted, layered, strips } = &draws.overlay;
    let screen = on_picture(encoder, *record, Rect::of(draws.size));
    if draws.distorts {
        screen_effect(encoder, screen, Program::Distort);
    }
    if !painted.is_empty() {
        let mut pass = encoder.begin("overlay", screen);
        for OverlayRun { quads, is_plain } in painted {
            pass.quads(if *is_plain { Program::PlainOverlay } else { Program::Overlay }, quads);
        }
    }
    layers(encoder, strips, 0, |pass| pass.quads(Program::OverlayLayer, layered));
    if draws.flashes {
        screen_effect(encoder, screen, Program::Flash);
    }
}

/// Draws the cells of the shadow atlas that have a new picture.
fn silhouettes(encoder: &mut Encoder) {
    let atlas = encoder.data.baked.map(|baked| &baked.shadows.atlas);
    if let Some(atlas) = atlas.filter(|atlas| !atlas.redrawn.is_empty()) {
        let rect = Rect::of(Size::new(SILHOUETTE_ATLAS_SIDE, SILHOUETTE_ATLAS_SIDE));
        let setup =
            PassSetup { colour: Some((&atlas.texture, None)), ..on_picture(encoder, 0, rect) };
        let (cells, count) = (atlas.redrawn.buffer(), atlas.redrawn.len() as u32);
        encoder.begin("shadows", setup).instances(Program::Silhouette, cells, count);
    }
}

/// Draws a view that is seen through `nesting` portals, and those that are seen through it. The
/// main view first clears the picture to `void`.
fn view(
    encoder: &mut Encoder,
    draws: &ViewDraws,
    nesting: usize,
    void: Option<[u8; 4]>,
    wireframe: bool,
) {
    let (gpu, targets) = (encoder.data.gpu, encoder.targets);
    let (flat, depth) =
        (on_picture(encoder, draws.record, draws.rect), targets.depth(gpu, nesting));
    let tested = PassSetup { depth: Some((depth, None)), ..flat };
    let first = PassSetup {
        colour: Some((&targets.picture, void)),
        depth: Some((depth, void.map(|_| EMPTY))),
        ..flat
    };
    solids(encoder, draws, [first, tested], wireframe);

    for (primitives, inner) in &draws.portals {
        let setup = PassSetup {
            depth: Some((targets.depth(gpu, nesting + 1), Some(BLOCKED))),
            rect: inner.rect,
            inputs: Some((PassInputs::SolidDepth, nesting)),
            ..flat
        };
        encoder.begin("portals", setup).primitives(Program::OpenPortal, primitives);
        view(encoder, inner, nesting + 1, None, wireframe);
    }

    let ViewDraws { sprites, decals, .. } = draws;
    if !sprites.painted.is_empty() {
        encoder.begin("sprites", tested).quads(Program::PaintedSprite, &sprites.painted);
    }
    layers(encoder, &draws.strips, nesting, |pass| {
        pass.primitives(Program::LevelLayer, &draws.blended);
        pass.primitives(Program::LitLayer, &draws.blended_lit);
        pass.decals(Program::ShadowLayer, &decals.shadows[1]);
        pass.decals(Program::LightLayer, &decals.lights[1]);
        pass.quads(Program::SpriteLayer, &sprites.layered);
    });
    if decals.coronas + decals.shadow_lines > 0 {
        let setup = PassSetup { inputs: Some((PassInputs::SolidDepth, nesting)), ..flat };
        let mut pass = encoder.begin("lights", setup);
        pass.quads(Program::Corona, &(0..decals.coronas));
        pass.quads(Program::ShadowLine, &(0..decals.shadow_lines));
    }
}

/// Draws the level, its decals and the opaque sprites. Decals get passes of their own, so that
/// they can be timed apart.
fn solids(
    encoder: &mut Encoder,
    draws: &ViewDraws,
    [first, later]: [PassSetup; 2],
    wireframe: bool,
) {
    let stage = if encoder.data.baked.is_some() { "baked" } else { "solids" };
    let mut pass = encoder.begin(stage, first);
    pass.primitives(Program::Opaque, &draws.opaque);
    pass.primitives(Program::Styled, &draws.styled);
    pass.primitives(Program::Masked, &draws.masked);
    pass.primitives(Program::Blank, &draws.blank);
    pass.primitives(Program::Sky, &draws.sky);

    let DecalRanges { shadows: [shadows, _], lights: [lights, _], .. } = &draws.decals;
    if !(shadows.is_empty() && lights.is_empty()) {
        drop(pass);
        let kinds = [("shadows", Program::Shadow, shadows), ("lights", Program::Light, lights)];
        for (stage, program, vertices) in kinds.into_iter().filter(|kind| !kind.2.is_empty()) {
            encoder.begin(stage, later).decals(program, vertices);
        }
        if draws.sprites.solid.is_empty() && !wireframe {
            return;
        }
        pass = encoder.begin("sprites", later);
    }
    pass.quads(Program::Sprite, &draws.sprites.solid);
    if wireframe {
        pass.primitives(Program::Wireframe, &draws.all);
    }
}

/// For each strip, fills the lists with what `draw` draws, sorts them, and applies them.
fn layers(encoder: &mut Encoder, strips: &[Strip], nesting: usize, draw: impl Fn(&mut Pass)) {
    for &Strip { record, rect } in strips {
        let (mask, setup) =
            (encoder.targets.layer_mask(encoder.data.gpu), on_picture(encoder, record, rect));
        let masked = PassSetup { depth: Some((mask, None)), ..setup };
        let lists =
            PassSetup { colour: None, inputs: Some((PassInputs::Lists, nesting)), ..masked };
        let head_bytes = (rect.area() + 1) * size_of::<u32>();

        encoder.copy_backdrop(rect);
        encoder.commands.clear_buffer(&encoder.targets.heads, 0, Some(head_bytes as u64));
        draw(&mut encoder.begin("layers", PassSetup { depth: Some((mask, Some(EMPTY))), ..lists }));
        encoder.begin("sort", lists).whole_screen(Program::Sort);
        let resolve = PassSetup { inputs: Some((PassInputs::SortedLists, nesting)), ..masked };
        encoder.begin("resolve", resolve).whole_screen(Program::Resolve);
    }
}

fn screen_effect(encoder: &mut Encoder, screen: PassSetup, program: Program) {
    encoder.copy_backdrop(screen.rect);
    let setup = PassSetup { inputs: Some((PassInputs::Backdrop, 0)), ..screen };
    encoder.begin("effects", setup).whole_screen(program);
}

/// A pass that draws over part of the picture, with no depth test.
fn on_picture<'a>(encoder: &Encoder<'a>, view: u32, rect: Rect) -> PassSetup<'a> {
    PassSetup {
        colour: Some((&encoder.targets.picture, None)),
        depth: None,
        rect,
        view,
        inputs: None,
    }
}
