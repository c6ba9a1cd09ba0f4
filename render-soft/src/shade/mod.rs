//! Colouring the runs of one surface: choosing the inner loops that suit it, and feeding them.

mod plane;
mod ripple;
mod samples;
mod slope;
mod wall;

use engine_core::render::{Scene, Sky, Stencil, VOID};

use self::plane::PlaneScratch;
use self::ripple::RippleCache;
pub use self::samples::draw_lit;
use self::wall::WallScratch;
use crate::batch::ColumnRun;
use crate::canvas::Strip;
use crate::counts::Counts;
use crate::debug;
use crate::frame_context::FrameContext;
use crate::kernels::{BLOCK, Sample};
use crate::lit_cache::CacheMisses;
use crate::surface::{BlendOp, Material, Texturing};

/// A thread's working memory for shading.
#[derive(Default)]
pub struct Scratch {
    samples: Vec<Sample>,
    wall: WallScratch,
    plane: PlaneScratch,
    pub ripples: RippleCache,
    pub misses: CacheMisses,
    pub counts: Counts,
}

impl Scratch {
    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.samples[..]) + self.wall.memory_bytes() + self.plane.memory_bytes()
    }
}

pub struct Shader<'a, 'b> {
    frame: &'a FrameContext<'a>,
    sky: Sky,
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
        let rows = frame.camera.size.height() as usize + BLOCK;
        scratch.samples.resize(rows, 0);
        scratch.wall.resize(rows);
        Self { frame, sky, in_portal, scratch }
    }

    pub fn draw(&mut self, strip: &mut Strip, material: &Material, runs: &[ColumnRun]) {
        let switches = self.frame.switches;
        if switches.inspects_runs() {
            if switches.counts {
                self.scratch.counts.add(material, runs);
            }
            if switches.replaces_colours() {
                return runs.iter().for_each(|run| debug::draw(self.frame, strip, material, run));
            }
        }
        match material {
            Material::Outside | Material::Portal(_) => {}
            Material::Void => {
                let void = self.frame.colours.nearest(VOID);
                runs.iter().for_each(|run| run.pixels(strip).fill(void));
            }
            Material::Sky => self.draw_sky(strip, runs),
            Material::Textured(texturing) => {
                let key = texturing.lit_key.filter(|_| !matches!(texturing.blend_op, BlendOp::Fog));
                let mut lit =
                    key.and_then(|key| self.frame.lit.find(key, texturing.mapping.picture));
                if texturing.mapping.is_upright() {
                    self.draw_wall(strip, texturing, lit.as_mut(), runs);
                } else if texturing.is_level() {
                    self.draw_plane(strip, texturing, lit.as_mut(), runs);
                } else {
                    self.draw_slope(strip, texturing, lit.as_mut(), runs);
                }
                if let Some(lit) = lit {
                    self.scratch.misses.add(lit);
                }
            }
        }
    }
}

/// A sprite's one row of the light table, with any recolouring applied. `space` holds a changed
/// row.
#[inline]
fn sprite_light<'a>(
    scene: &Scene,
    texturing: &Texturing<'a>,
    space: &'a mut Option<[u8; 256]>,
) -> Option<&'a [u8; 256]> {
    let cutout = texturing.cutout?;
    let light = &texturing.table[usize::from(cutout.light_row)];
    Some(match &cutout.stencil {
        Stencil::Picture(_, None) => light,
        &Stencil::Picture(_, Some(remap)) => {
            space.insert(scene.assets.remap(remap).map(|index| light[usize::from(index)]))
        }
        &(Stencil::Silhouette(_, colour) | Stencil::Solid(colour)) => {
            space.insert([light[usize::from(colour)]; 256])
        }
    })
}
