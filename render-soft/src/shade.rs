//! Colouring one run: choosing the inner loops that suit it, and feeding them.

use engine_core::graphics::{HOLE, LightTable, Picture};
use engine_core::render::{Gradient, Ripple, Sky, Stencil, TEXEL_BIAS, VOID};

use crate::clip::Span;
use crate::debug;
use crate::draw::{BLOCK, Perspective, Stretch};
use crate::job::Job;
use crate::paint::{Light, Look, Mix, Texturing};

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
    /// For each row: where its texel is in the picture, its light row, and the texel itself.
    places: Vec<u32>,
    light_rows: Vec<u32>,
    texels: Vec<u8>,
    spare: Vec<u8>,
    /// The heights of water met in this picture, and for each the wave in every screen row.
    wave_heights: Vec<f64>,
    waves: Vec<f32>,
}

impl Brush {
    pub fn forget_waves(&mut self) {
        self.wave_heights.clear();
        self.waves.clear();
    }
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
        let length = job.camera.size.height() as usize + 2 * BLOCK;
        brush.places.resize(length, 0);
        brush.light_rows.resize(length, 0);
        brush.texels.resize(length, 0);
        brush.spare.resize(length, 0);
        let (sky_picture, void) =
            (job.scene.assets.texture(sky.texture), job.colours.nearest(VOID));
        Self { job, sky, sky_picture, void, in_portal, brush }
    }

    /// Colours `rows` of `column`, which is column `x` of the screen.
    #[inline]
    pub fn draw(&mut self, column: &mut [u8], x: f64, rows: Span, look: &Look) {
        if self.job.switches.replaces_colours() {
            return debug::draw(self.job, column, x, rows, look);
        }
        match look {
            Look::Outside | Look::Portal(_) => {}
            Look::Void => column[rows.rows()].fill(self.void),
            Look::Sky => self.draw_sky(&mut column[rows.rows()], x, rows.top),
            Look::Textured(texturing) if texturing.is_upright() => {
                self.draw_upright(&mut column[rows.rows()], x, rows.top, texturing);
            }
            Look::Textured(texturing) => self.draw_tilted(column, x, rows, texturing),
        }
    }

    fn draw_sky(&mut self, pixels: &mut [u8], x: f64, top: i32) {
        let (u, v, step) = self.sky.column(x);
        let stretch =
            Stretch::new(self.sky_picture, u.into(), v + step * f64::from(top) + TEXEL_BIAS, step);
        self.job.loops.column(
            pixels,
            &stretch,
            &self.job.light_table(None)[0],
            &mut self.brush.spare,
        );
    }

    /// Walls and most sprites: one column of the picture, stretched, in one light.
    #[inline]
    fn draw_upright(&mut self, pixels: &mut [u8], x: f64, top: i32, texturing: &Texturing) {
        let nearness = texturing.nearness.at(x, 0.0);
        let depth = nearness.recip();
        let [u, v] =
            [texturing.u, texturing.v].map(|texel| texel.at(x, top.into()) * depth + TEXEL_BIAS);
        let stretch = Stretch::new(texturing.picture, u, v, texturing.v.per_y * depth);
        let light = &texturing.table[usize::from(texturing.light.row(nearness as f32))];

        let (loops, Brush { texels, spare, .. }) = (self.job.loops, &mut *self.brush);
        if is_plain(texturing) {
            return loops.column(pixels, &stretch, light, spare);
        }
        let texels = &mut texels[..pixels.len()];
        loops.column(texels, &stretch, &UNLIT, spare);
        composite(pixels, texels, texturing, |_| light);
    }

    /// Flats, and sprites that lie or roll: each pixel has its own texel column and depth.
    fn draw_tilted(&mut self, column: &mut [u8], x: f64, rows: Span, texturing: &Texturing) {
        let waves = texturing.sway.map(|sway| self.waves_at(sway.clearance) + rows.top as usize);
        let (loops, Brush { places, light_rows, texels, spare, waves: all_waves, .. }) =
            (self.job.loops, &mut *self.brush);
        let (count, waves) = (rows.rows().len(), waves.map(|start| &all_waves[start..]));
        let blocks = count.next_multiple_of(BLOCK);

        let down = |value: Gradient| [value.at(x, rows.top.into()), value.per_y];
        let biased = |texel: Gradient| down(texel + texturing.nearness * TEXEL_BIAS);
        let sway = texturing.sway.map_or([0.0; 2], |sway| sway.direction.into());
        let perspective = Perspective::new(
            texturing.picture,
            down(texturing.nearness),
            biased(texturing.u),
            biased(texturing.v),
            sway,
        );
        loops.locate(&mut places[..blocks], &perspective, waves);

        // Light changes one way along a run, so if its ends agree then all of it does.
        let [first, last] =
            [0, count - 1].map(|row| texturing.light.row(perspective.nearness_at(row)));
        let light_rows = match texturing.light {
            Light::Fading(shade, falloff) if first != last => {
                loops.light_rows(&mut light_rows[..blocks], &perspective, shade, falloff);
                Some(&light_rows[..count])
            }
            _ => None,
        };
        let (table, picture, places) =
            (texturing.table, texturing.picture.pixels(), &places[..count]);
        let one_row = &table[usize::from(first)];
        if is_plain(texturing) {
            let pixels = column[rows.rows()].iter_mut().zip(places);
            return match light_rows {
                None => pixels.for_each(|(pixel, &place)| {
                    *pixel = one_row[usize::from(picture[place as usize])]
                }),
                Some(light_rows) => pixels.zip(light_rows).for_each(|((pixel, &place), &row)| {
                    *pixel = table_row(table, row)[usize::from(picture[place as usize])];
                }),
            };
        }

        let texels = &mut texels[..count];
        texels.iter_mut().zip(places).for_each(|(texel, &place)| *texel = picture[place as usize]);
        let light = |row: usize| light_rows.map_or(one_row, |rows| table_row(table, rows[row]));
        if let (Some(waves), Mix::Blend(blend), false) = (waves, texturing.mix, texturing.masked) {
            let readable = if self.in_portal { rows } else { Span::new(0, column.len() as i32) };
            refract(column, rows, readable, waves, spare);
            if texturing.nearness.per_x == 0.0 {
                // On level water SRB2 lights the blend, not the texel.
                for (row, (pixel, &texel)) in
                    column[rows.rows()].iter_mut().zip(&*texels).enumerate()
                {
                    *pixel =
                        light(row)[usize::from(blend[usize::from(texel)][usize::from(*pixel)])];
                }
                return;
            }
        }
        composite(&mut column[rows.rows()], texels, texturing, light);
    }

    /// Where the waves start for water that the eye is `clearance` above.
    fn waves_at(&mut self, clearance: f64) -> usize {
        let (camera, brush) = (self.job.camera.for_flats(), &mut *self.brush);
        let length = camera.size.height() as usize + BLOCK;
        let index =
            brush.wave_heights.iter().position(|&known| known == clearance).unwrap_or_else(|| {
                brush.waves.extend((0..length).map(|row| {
                    let depth = (clearance * camera.focal).abs()
                        / (row as f64 - camera.centre.y).abs().max(0.5);
                    Ripple::wave(self.job.scene.smooth_time(), depth) as f32
                }));
                brush.wave_heights.push(clearance);
                brush.wave_heights.len() - 1
            });
        index * length
    }
}

/// Whether lit texels can go straight to the screen.
#[inline]
fn is_plain(texturing: &Texturing) -> bool {
    !texturing.masked && matches!(texturing.mix, Mix::Replace) && texturing.stencil.is_none()
}

#[inline]
fn table_row(table: &LightTable, row: u32) -> &[u8; 256] {
    &table[row as usize % table.len()]
}

/// Replaces each of `rows` by the row that its wave shows, from among `readable`.
fn refract(column: &mut [u8], rows: Span, readable: Span, waves: &[f32], spare: &mut [u8]) {
    /// More than any wave, so that truncating rounds down.
    const LIFT: i32 = 64;
    let seen = &mut spare[..rows.rows().len()];
    for ((seen, row), wave) in seen.iter_mut().zip(rows.top..).zip(waves) {
        let source = row + (wave + LIFT as f32) as i32 - LIFT;
        *seen = column[source.max(readable.top).min(readable.bottom - 1) as usize];
    }
    column[rows.rows()].copy_from_slice(seen);
}

/// Recolours, lights and mixes `texels` into `pixels`.
#[inline]
fn composite<'t>(
    pixels: &mut [u8],
    texels: &mut [u8],
    texturing: &Texturing,
    light: impl Fn(usize) -> &'t [u8; 256],
) {
    match texturing.stencil {
        Some(Stencil::Picture(_, Some(recolour))) => {
            texels.iter_mut().for_each(|texel| *texel = recolour.apply(*texel))
        }
        Some(&(Stencil::Silhouette(_, colour) | Stencil::Solid(colour))) => {
            texels.iter_mut().for_each(|texel| *texel = if *texel == HOLE { HOLE } else { colour });
        }
        _ => {}
    }
    let masked = texturing.masked;
    match texturing.mix {
        Mix::Replace => mix_each(pixels, texels, masked, |row, texel, _| light(row)[texel]),
        Mix::Blend(blend) => mix_each(pixels, texels, masked, |row, texel, behind| {
            blend[usize::from(light(row)[texel])][behind]
        }),
        Mix::Fog => mix_each(pixels, texels, false, |row, _, behind| light(row)[behind]),
    }
}

/// `mix` is given a pixel's place in the run, its texel and its background.
#[inline]
fn mix_each(
    pixels: &mut [u8],
    texels: &[u8],
    masked: bool,
    mix: impl Fn(usize, usize, usize) -> u8,
) {
    for (row, (pixel, &texel)) in pixels.iter_mut().zip(texels).enumerate() {
        if !(masked && texel == HOLE) {
            *pixel = mix(row, texel.into(), (*pixel).into());
        }
    }
}
