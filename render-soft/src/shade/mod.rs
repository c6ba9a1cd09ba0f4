//! Colouring the strokes of one surface: choosing the inner loops that suit it, and feeding them.

mod level;
mod tilted;
mod upright;
mod waves;

use engine_core::graphics::Picture;
use engine_core::render::{Recolour, Scene, Sky, Stencil, VOID};

use self::level::LevelRows;
use self::waves::{HIGHEST_WAVE, Waves};
use crate::batch::Stroke;
use crate::canvas::Strip;
use crate::debug;
use crate::draw::{MOST_TEXELS_A_PIXEL, SLACK, Sample};
use crate::job::Job;
use crate::lit::Wishes;
use crate::paint::{Look, Mix, Texturing};

/// Working space for one surface at a time.
#[derive(Default)]
pub struct Brush {
    samples: Vec<Sample>,
    texels: Vec<u8>,
    colours: Vec<u8>,
    spare: Vec<u8>,
    level_rows: LevelRows,
    pub waves: Waves,
    pub wishes: Wishes,
}

pub struct Shader<'a, 'b> {
    job: &'a Job<'a>,
    sky: Sky,
    sky_picture: &'a Picture,
    void: u8,
    /// Whether rows outside the view may hold another picture's pixels.
    in_portal: bool,
    brush: &'b mut Brush,
}

impl<'a, 'b> Shader<'a, 'b> {
    pub fn new(job: &'a Job, sky: Sky, in_portal: bool, brush: &'b mut Brush) -> Self {
        let length = job.camera.size.height() as usize + SLACK.max(2 * HIGHEST_WAVE);
        brush.samples.resize(length, 0);
        brush.texels.resize(length, 0);
        brush.colours.resize(length, 0);
        brush.spare.resize(MOST_TEXELS_A_PIXEL * length, 0);
        brush.level_rows.resize(length);
        let (sky_picture, void) =
            (job.scene.assets.texture(sky.texture), job.colours.nearest(VOID));
        Self { job, sky, sky_picture, void, in_portal, brush }
    }

    pub fn draw(&mut self, strip: &mut Strip, look: &Look, strokes: &[Stroke]) {
        if self.job.switches.replaces_colours() {
            return strokes.iter().for_each(|stroke| debug::draw(self.job, strip, look, stroke));
        }
        match look {
            Look::Outside | Look::Portal(_) => {}
            Look::Void => strokes.iter().for_each(|stroke| stroke.pixels(strip).fill(self.void)),
            Look::Sky => self.draw_sky(strip, strokes),
            Look::Textured(texturing) => {
                let key = texturing.lit_key.filter(|_| !matches!(texturing.mix, Mix::Fog));
                let mut lit = key.and_then(|key| self.job.lit.find(key, texturing.mapping.picture));
                if texturing.mapping.is_upright() {
                    self.draw_upright(strip, texturing, lit.as_mut(), strokes);
                } else if texturing.is_level() {
                    self.draw_level(strip, texturing, lit.as_mut(), strokes);
                } else {
                    self.draw_sloped(strip, texturing, strokes);
                }
                if let Some(lit) = lit {
                    self.brush.wishes.add(lit);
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
