//! Walls, the sky and most sprites: in each column, one column of a picture in one light.

use std::ops::Range;

use engine_core::graphics::Picture;
use engine_core::render::TEXEL_BIAS;

use super::{Shader, sprite_light};
use crate::batch::ColumnRun;
use crate::canvas::Strip;
use crate::kernels::{Kernels, PaddedColumn, RunPixels, TextureColumn, blend, fill};
use crate::lit_cache::{LitCopies, UNLIT, copy_column, copy_texels};
use crate::surface::{BlendOp, Mapping, Texturing};

impl Shader<'_, '_> {
    pub(super) fn draw_sky(&mut self, strip: &mut Strip, runs: &[ColumnRun]) {
        let (frame, sky) = (self.frame, self.sky);
        let picture = frame.scene.assets.texture(sky.texture);
        let mut lit = frame.lit.find((sky.texture, None), picture);
        let mut columns = self.column_drawer(picture, lit.as_mut(), (BlendOp::Replace, false));
        let light = &frame.light_table(None)[0];
        let [across, down] = [picture.width(), picture.height()].map(|it| f64::from(it).recip());
        frame.kernels.columns(
            strip,
            runs,
            #[inline(always)]
            |strip, run| {
                let (u, v, step) = sky.column(run.screen_x(strip));
                let (u, v) = (f64::from(u) + 0.5, v + step * f64::from(run.rows.top) + TEXEL_BIAS);
                let column = TextureColumn::new(picture, u * across, v * down, step * down);
                columns.copy_or_draw(strip, run, column, (0, light))
            },
        );
        if let Some(lit) = lit {
            self.scratch.misses.add(lit);
        }
    }

    pub(super) fn draw_wall(
        &mut self,
        strip: &mut Strip,
        texturing: &Texturing,
        lit: Option<&mut LitCopies>,
        runs: &[ColumnRun],
    ) {
        let (frame, Mapping { picture, inverse_depth, u, v }) = (self.frame, texturing.mapping);
        let mut columns = self.column_drawer(picture, lit, (texturing.blend_op, texturing.masked));
        let mut recoloured = None;
        let sprite_light = sprite_light(frame.scene, texturing, &mut recoloured);
        frame.kernels.columns(
            strip,
            runs,
            #[inline(always)]
            |strip, run| {
                let x = run.screen_x(strip);
                let inverse_depth = inverse_depth.at(x, 0.0);
                let (depth, row) =
                    (inverse_depth.recip(), texturing.light.row(inverse_depth as f32));
                let (u, top, step) = (u.at(x, 0.0), v.at(x, run.rows.top.into()), v.per_y);
                let column = TextureColumn::new(picture, u * depth, top * depth, step * depth);
                let light = sprite_light.unwrap_or(&texturing.table[usize::from(row)]);
                columns.copy_or_draw(strip, run, column, (row, light))
            },
        );
    }

    fn column_drawer<'c, 'l>(
        &'c mut self,
        picture: &'c Picture,
        lit: Option<&'c mut LitCopies<'l>>,
        (blend_op, masked): (BlendOp<'c>, bool),
    ) -> ColumnDrawer<'c, 'l> {
        let scratch = &mut self.scratch.wall;
        (scratch.unlit.holds, scratch.lit.holds) = (None, None);
        let kernels = self.frame.kernels;
        ColumnDrawer { kernels, picture, lit, blend_op, masked, scratch, sampled: None }
    }
}

#[derive(Default)]
pub struct WallScratch {
    unlit: ColumnBuffer,
    lit: ColumnBuffer,
    /// For each pixel of a run: its texel, that texel lit, and its blend with the background.
    texels: Vec<u8>,
    colours: Vec<u8>,
    blended: Vec<u8>,
}

impl WallScratch {
    pub fn resize(&mut self, rows: usize) {
        for buffer in [&mut self.texels, &mut self.colours, &mut self.blended] {
            buffer.resize(rows, 0);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        2 * size_of::<PaddedColumn>() + 3 * self.texels.len()
    }
}

/// Draws columns of one picture, from its copies if it has them.
struct ColumnDrawer<'a, 'l> {
    kernels: Kernels,
    picture: &'a Picture,
    lit: Option<&'a mut LitCopies<'l>>,
    blend_op: BlendOp<'a>,
    masked: bool,
    scratch: &'a mut WallScratch,
    /// The column, length and light of the run that is in `scratch`. A near sprite repeats it.
    sampled: Option<(TextureColumn, usize, u8)>,
}

impl<'l> ColumnDrawer<'_, 'l> {
    /// Returns the lit copy that an opaque run is to be scaled from. Any other run is drawn here.
    /// `light` is a row of the light table, with its number.
    #[inline(always)]
    fn copy_or_draw(
        &mut self,
        strip: &mut Strip,
        run: &ColumnRun,
        column: TextureColumn,
        light: (u8, &[u8; 256]),
    ) -> Option<(TextureColumn, &'l PaddedColumn)> {
        let copy = self.lit.as_mut().and_then(|lit| lit.column(light.0, column.x));
        if copy.is_none() || self.masked || !matches!(self.blend_op, BlendOp::Replace) {
            self.draw_through_scratch(strip, run, column, light, copy);
            return None;
        }
        copy.map(|copy| (column, copy))
    }

    #[inline(never)]
    fn draw_through_scratch(
        &mut self,
        strip: &mut Strip,
        run: &ColumnRun,
        column: TextureColumn,
        light: (u8, &[u8; 256]),
        copy: Option<&PaddedColumn>,
    ) {
        if let BlendOp::Fog = self.blend_op {
            return self.kernels.translate(run.blocks(strip), light.1);
        }
        let key = (column, run.rows.rows().len(), light.0);
        if self.sampled.replace(key) != Some(key) {
            self.sample(column, key.1, light, copy);
        }
        let WallScratch { texels, colours, blended, .. } = &mut *self.scratch;
        let holes = self.masked.then_some(&texels[..]);
        match self.blend_op {
            BlendOp::Blend(table) if self.masked => {
                let pixels = run.pixels(strip);
                for ((blended, &colour), &behind) in blended.iter_mut().zip(&*colours).zip(&*pixels)
                {
                    *blended = blend(table, colour, behind);
                }
                self.kernels.copy(run.blocks(strip), blended, holes);
            }
            BlendOp::Blend(table) => {
                fill(run.pixels(strip), colours, |colour, behind| blend(table, colour, behind));
            }
            _ => self.kernels.copy(run.blocks(strip), colours, holes),
        }
    }

    /// Leaves the colours of a run in the scratch memory, and its texels too if it is masked.
    #[inline(always)]
    fn sample(
        &mut self,
        column: TextureColumn,
        length: usize,
        (row, light): (u8, &[u8; 256]),
        copy: Option<&PaddedColumn>,
    ) {
        let (kernels, picture) = (self.kernels, self.picture);
        let WallScratch { unlit, lit, texels, colours, .. } = &mut *self.scratch;
        let rows = column.rows(length);
        if self.masked {
            let copy = self.lit.as_mut().and_then(|lit| lit.column(UNLIT, column.x));
            let copy = copy.unwrap_or_else(|| unlit.load(picture, column.x, &rows, (UNLIT, None)));
            kernels.column(RunPixels::new(texels, length), column, copy);
        }
        // With no copy, either each texel is lit or each pixel, whichever there are fewer of.
        let copy = match copy {
            None if rows.len() < length => {
                Some(lit.load(picture, column.x, &rows, (row, Some(light))))
            }
            copy => copy,
        };
        match copy {
            Some(copy) => kernels.column(RunPixels::new(colours, length), column, copy),
            None => {
                let copy = unlit.load(picture, column.x, &rows, (UNLIT, None));
                kernels.column(RunPixels::new(colours, length), column, copy);
                kernels.translate(RunPixels::new(colours, length), light);
            }
        }
    }
}

/// A copy of one column of a picture. Neighbouring screen columns often show the same one.
struct ColumnBuffer {
    bytes: Box<PaddedColumn>,
    /// Which column it is, the row of the light table, and the rows that have been copied.
    holds: Option<(u16, u8, Range<usize>)>,
}

impl Default for ColumnBuffer {
    fn default() -> Self {
        Self { bytes: bytemuck::zeroed_box(), holds: None }
    }
}

impl ColumnBuffer {
    /// Column `x`, of which at least `rows` are right. `light` is a row of the light table, with
    /// its number.
    #[inline]
    fn load(
        &mut self,
        picture: &Picture,
        x: u16,
        rows: &Range<usize>,
        (number, light): (u8, Option<&[u8; 256]>),
    ) -> &PaddedColumn {
        let has_them = self.holds.as_ref().is_some_and(|held| {
            (held.0, held.1) == (x, number) && held.2.start <= rows.start && rows.end <= held.2.end
        });
        if !has_them {
            let texels = picture.column(x);
            // A row more at each end often serves the next screen column too.
            let rows = rows.start.saturating_sub(1)..texels.len().min(rows.end + 1);
            if rows.len() == texels.len() {
                copy_column(&mut *self.bytes, texels, light);
            } else {
                copy_texels(&mut self.bytes[rows.clone()], &texels[rows.clone()], light);
            }
            self.holds = Some((x, number, rows));
        }
        &self.bytes
    }
}
