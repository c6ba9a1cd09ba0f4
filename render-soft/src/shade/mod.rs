//! Colouring the runs of one surface: choosing the inner loops that suit it, and feeding them.

mod flat;
mod plane_rows;
mod ripple;
mod wall;

use engine_core::graphics::Picture;
use engine_core::render::{Recolour, Scene, Sky, Stencil, VOID};

use self::plane_rows::PlaneRowBuffer;
use self::ripple::{MAX_WAVE_HEIGHT, RippleCache};
use crate::batch::ColumnRun;
use crate::canvas::Strip;
use crate::debug;
use crate::frame_context::FrameContext;
use crate::kernels::{MAX_TEXELS_PER_PIXEL, PADDING, Sample};
use crate::lit_cache::CacheMisses;
use crate::surface::{BlendOp, Material, Texturing};

/// Working space for one surface at a time.
#[derive(Default)]
pub struct Scratch {
    samples: Vec<Sample>,
    texels: Vec<u8>,
    colours: Vec<u8>,
    buffer: Vec<u8>,
    plane_rows: PlaneRowBuffer,
    pub waves: RippleCache,
    pub misses: CacheMisses,
}

pub struct Shader<'a, 'b> {
    frame: &'a FrameContext<'a>,
    sky: Sky,
    sky_picture: &'a Picture,
    void: u8,
    /// Whether rows outside the view may hold another picture's pixels.
    in_portal: bool,
    scratch: &'b mut Scratch,
}

impl<'a, 'b> Shader<'a, 'b> {
    pub fn new(
        frame: &'a FrameContext,
        sky: Sky,
        in_portal: bool,
        scratch: &'b mut Scratch,
    ) -> Self {
        let length = frame.camera.size.height() as usize + PADDING.max(2 * MAX_WAVE_HEIGHT);
        scratch.samples.resize(length, 0);
        scratch.texels.resize(length, 0);
        scratch.colours.resize(length, 0);
        scratch.buffer.resize(MAX_TEXELS_PER_PIXEL * length, 0);
        scratch.plane_rows.resize(length);
        let (sky_picture, void) =
            (frame.scene.assets.texture(sky.texture), frame.colours.nearest(VOID));
        Self { frame, sky, sky_picture, void, in_portal, scratch }
    }

    pub fn draw(&mut self, strip: &mut Strip, material: &Material, runs: &[ColumnRun]) {
        if self.frame.switches.replaces_colours() {
            return runs.iter().for_each(|run| debug::draw(self.frame, strip, material, run));
        }
        match material {
            Material::Outside | Material::Portal(_) => {}
            Material::Void => runs.iter().for_each(|run| run.pixels(strip).fill(self.void)),
            Material::Sky => self.draw_sky(strip, runs),
            Material::Textured(texturing) => {
                let key = texturing.lit_key.filter(|_| !matches!(texturing.blend_op, BlendOp::Fog));
                let mut lit =
                    key.and_then(|key| self.frame.lit.find(key, texturing.mapping.picture));
                if texturing.mapping.is_upright() {
                    self.draw_wall(strip, texturing, lit.as_mut(), runs);
                } else if texturing.is_level() {
                    self.draw_level(strip, texturing, lit.as_mut(), runs);
                } else {
                    self.draw_sloped(strip, texturing, runs);
                }
                if let Some(lit) = lit {
                    self.scratch.misses.add(lit);
                }
            }
        }
    }
}

/// A row of the light table, with any change of colours worked in. `space` holds a changed one.
#[inline]
fn light_row<'a>(
    scene: &Scene,
    texturing: &Texturing<'a>,
    row: u8,
    space: &'a mut Option<[u8; 256]>,
) -> &'a [u8; 256] {
    let light = &texturing.table[usize::from(row)];
    match texturing.stencil {
        None | Some(Stencil::Picture(_, None)) => light,
        Some(Stencil::Picture(_, Some(recolour @ Recolour { start: None, .. }))) => {
            let palette = scene.colours().palette(0);
            let lit = |index: usize| light[usize::from(recolour.apply(index as u8, palette))];
            space.insert(std::array::from_fn(lit))
        }
        Some(&Stencil::Picture(_, Some(Recolour { start: Some(start), ramp }))) => {
            let changed = space.insert(*light);
            for (entry, colour) in changed[start.into()..].iter_mut().zip(ramp) {
                *entry = light[usize::from(colour)];
            }
            changed
        }
        Some(&(Stencil::Silhouette(_, colour) | Stencil::Solid(colour))) => {
            space.insert([light[usize::from(colour)]; 256])
        }
    }
}
