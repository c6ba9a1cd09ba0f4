//! Colouring one run: choosing the inner loops that suit it, and feeding them.

use engine_core::graphics::Picture;
use engine_core::render::{Recolour, Scene, Sky, Stencil, TEXEL_BIAS, VOID};

use crate::clip::Span;
use crate::coverage::Run;
use crate::debug;
use crate::draw::{
    BLOCK, Extras, Perspective, SLACK, SMALL_PICTURE, Sample, Stretch, composite, fill,
    in_light_of, in_light_of_small, light_row_of, texel_of,
};
use crate::job::Job;
use crate::levels::Levels;
use crate::paint::{Light, Look, Mapping, Mix, PaintId, Texturing};
use crate::waves::{HIGHEST_WAVE, Waves};

const UNLIT: [u8; 256] = {
    let (mut table, mut index) = ([0; 256], 0);
    while index < 256 {
        table[index] = index as u8;
        index += 1;
    }
    table
};

/// Working space for one run at a time.
#[derive(Default)]
pub struct Brush {
    samples: Vec<Sample>,
    texels: Vec<u8>,
    spare: Vec<u8>,
    levels: Levels,
    pub waves: Waves,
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
        brush.spare.resize(length, 0);
        brush.levels.reset(job.camera.size.height() as usize);
        let (sky_picture, void) =
            (job.scene.assets.texture(sky.texture), job.colours.nearest(VOID));
        Self { job, sky, sky_picture, void, in_portal, brush }
    }

    /// Colours a run of `column`, which is column `x` of the screen. `look` is its paint's.
    #[inline]
    pub fn draw(&mut self, column: &mut [u8], x: f64, Run { rows, paint }: Run, look: &Look) {
        if self.job.switches.replaces_colours() {
            return debug::draw(self.job, column, x, rows, look);
        }
        match look {
            Look::Outside | Look::Portal(_) => {}
            Look::Void => column[rows.rows()].fill(self.void),
            Look::Sky => self.draw_sky(&mut column[rows.rows()], x, rows.top),
            Look::Textured(texturing) if texturing.mapping.is_upright() => {
                self.draw_upright(&mut column[rows.rows()], x, rows.top, texturing);
            }
            Look::Textured(texturing) => self.draw_tilted(column, x, rows, (paint, texturing)),
        }
    }

    fn draw_sky(&mut self, pixels: &mut [u8], x: f64, top: i32) {
        let (picture, (u, v, step)) = (self.sky_picture, self.sky.column(x));
        let u = (f64::from(u) + 0.5) / f64::from(picture.width());
        let [v, step] = [v + step * f64::from(top) + TEXEL_BIAS, step]
            .map(|texels| texels / f64::from(picture.height()));
        let light = &self.job.light_table(None)[0];
        self.job.loops.column(
            pixels,
            &Stretch::new(picture, u, v, step),
            light,
            &mut self.brush.spare,
        );
    }

    /// Walls and most sprites: one column of the picture, stretched, in one light.
    #[inline]
    fn draw_upright(&mut self, pixels: &mut [u8], x: f64, top: i32, texturing: &Texturing) {
        let Mapping { picture, nearness, u, v } = &texturing.mapping;
        let nearness = nearness.at(x, 0.0);
        let depth = nearness.recip();
        let stretch = Stretch::new(
            picture,
            u.at(x, 0.0) * depth,
            v.at(x, top.into()) * depth,
            v.per_y * depth,
        );
        let mut recoloured = None;
        let light = light_row(
            self.job.scene,
            texturing,
            texturing.light.row(nearness as f32),
            &mut recoloured,
        );

        let (loops, Brush { texels, spare, .. }) = (self.job.loops, &mut *self.brush);
        let texels = &mut texels[..pixels.len()];
        match (texturing.mix, texturing.masked) {
            (Mix::Replace, false) => loops.column(pixels, &stretch, light, spare),
            style @ (Mix::Blend(_), false) => {
                loops.column(texels, &stretch, light, spare);
                composite(pixels, texels, style, |texel| texel, |_, lit| lit);
            }
            style => {
                loops.column(texels, &stretch, &UNLIT, spare);
                composite(
                    pixels,
                    texels,
                    style,
                    |texel| texel,
                    |_, texel| light[usize::from(texel)],
                );
            }
        }
    }

    /// Flats, and sprites that lie or roll: each pixel has its own texel column and depth.
    fn draw_tilted(
        &mut self,
        column: &mut [u8],
        x: f64,
        rows: Span,
        (paint, texturing): (PaintId, &Texturing),
    ) {
        let (job, Brush { samples, spare, waves, levels, .. }) = (self.job, &mut *self.brush);
        let &Texturing { ref mapping, table, light, masked, mix, ref sway, .. } = texturing;
        let (count, texels) = (rows.rows().len(), mapping.picture.pixels());
        let samples = &mut samples[..count.next_multiple_of(BLOCK)];
        let swell = sway
            .map(|sway| waves.at(sway.clearance, rows.top, &job.camera, job.scene.smooth_time()));
        let waves = swell.map(|swell| swell.heights);

        // Light changes one way along a run, so if its ends agree then all of it does.
        let [first, last] = if texturing.is_level() {
            let (track, measured) = levels.follow(job.loops, (paint, texturing), x, rows);
            job.loops.track(samples, track, measured, waves);
            [0, count - 1].map(|row| light_row_of(measured.lights[row]))
        } else {
            let sway = sway.map_or([0.0; 2], |sway| sway.direction);
            let perspective = Perspective::new(mapping, x, rows.top, sway);
            let [first, last] = [0, count - 1].map(|row| light.row(perspective.nearness_at(row)));
            let fade = match light {
                Light::Fading(shade, falloff) if first != last => Some((shade, falloff)),
                _ => None,
            };
            job.loops.locate(samples, perspective, Extras { waves, fade });
            [first, last]
        };

        let swell = swell.filter(|_| matches!(mix, Mix::Blend(_)) && !masked);
        if let Some(swell) = swell {
            let readable = if self.in_portal { rows } else { Span::new(0, column.len() as i32) };
            swell.refract(column, rows, readable, spare);
        }
        let light_last = swell.is_some() && sway.is_some_and(|sway| sway.level);
        let run = TiltedRun { pixels: &mut column[rows.rows()], style: (mix, masked), light_last };

        if first != last && texels.len() <= SMALL_PICTURE {
            run.draw(samples, texels, move |sample, colour| {
                in_light_of_small(sample, table, colour)
            });
        } else if first != last {
            run.draw(samples, texels, move |sample, colour| in_light_of(sample, table, colour));
        } else {
            let mut recoloured = None;
            let light = light_row(job.scene, texturing, first, &mut recoloured);
            run.draw(samples, texels, move |_, colour| light[usize::from(colour)]);
        }
    }
}

struct TiltedRun<'a> {
    pixels: &'a mut [u8],
    style: (Mix<'a>, bool),
    /// On level, rippling water SRB2 lights the blend instead of the texel.
    light_last: bool,
}

impl TiltedRun<'_> {
    #[inline(never)]
    fn draw(self, samples: &[Sample], texels: &[u8], light: impl Fn(Sample, u8) -> u8) {
        if texels.len().is_power_of_two() {
            // The mask both drops the light and stands in for a bounds check.
            let mask = texels.len() - 1;
            let texels = &texels[..=mask];
            self.draw_with(samples, |sample| texels[sample as usize & mask], light);
        } else {
            self.draw_with(samples, |sample| texel_of(sample, texels), light);
        }
    }

    #[inline(always)]
    fn draw_with(
        self,
        samples: &[Sample],
        texel: impl Fn(Sample) -> u8,
        light: impl Fn(Sample, u8) -> u8,
    ) {
        match self.style {
            (Mix::Blend(table), _) if self.light_last => {
                fill(self.pixels, samples, |sample, behind| {
                    light(sample, table[usize::from(texel(sample))][usize::from(behind)])
                })
            }
            style => composite(self.pixels, samples, style, texel, light),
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
