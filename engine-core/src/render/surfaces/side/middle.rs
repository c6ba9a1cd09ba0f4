//! The textures that hang in the openings of two-sided lines, which polyobjects are made of too.

use super::{Builder, Lighting, Room, WallStyle};
use crate::graphics::{Blend, BlendMode};
use crate::level::{Face, Game, LineFlags, PolyobjectFlags};
use crate::math::Fixed;
use crate::render::surfaces::{Edge, Trapezoid, WallPart};

impl<'a> Builder<'a> {
    /// `open_below` and `open_above` say where sky goes on across the line.
    pub(super) fn middle(&mut self, back: &Room, open_below: bool, open_above: bool) {
        let skewed = !self.has(LineFlags::NO_SKEW);
        let Some((wall_style, stack)) = self.hang(back, self.line_blend(), skewed) else { return };

        // Between sectors that look the same the texture is not cut, and shows through the plane.
        let (level, front) = (self.scene.level, &self.front);
        let has_fofs = |room: &Room| !level.sectors[room.id].fofs.is_empty();
        let fofs_differ = front.id != back.id && (has_fofs(front) || has_fofs(back));
        let cut_below = self.out.floor_stops || (fofs_differ && !open_below);
        let cut_above = self.out.ceiling_stops || (fofs_differ && !open_above);
        let floor = if cut_below { front.floor } else { stack.bottom };
        let ceiling = if cut_above { front.ceiling } else { stack.top };
        self.add(&wall_style, stack.over(floor).flat_map(|piece| piece.under(ceiling)));
    }

    /// `beyond` is the sector across the line from this face.
    pub(super) fn polyobject(&mut self, beyond: &Room, face: Face) {
        let Some(id) = self.line.polyobject else { return };
        let polyobject = &self.scene.level.polyobjects[id];
        let hidden = face == Face::Back && polyobject.flags.contains(PolyobjectFlags::ONE_SIDED);
        if hidden || !polyobject.flags.contains(PolyobjectFlags::RENDER_SIDES) {
            return;
        }
        let blend = match polyobject.translucency {
            0 => self.line_blend(),
            level => Blend { mode: BlendMode::Translucent, level },
        };
        if let Some((wall_style, stack)) = self.hang(beyond, blend, false) {
            self.add(&wall_style, [stack]);
        }
    }

    /// The middle texture, and the outline of the whole stack of its copies.
    fn hang(&self, back: &Room, blend: Blend, skewed: bool) -> Option<(WallStyle<'a>, Trapezoid)> {
        let (front, part) = (&self.front, &self.side.middle);
        let texture = part.texture.filter(|_| blend.level < Blend::INVISIBLE)?;
        let (offset, scale) =
            (self.side.offset.to_f64() + part.offset.to_f64(), part.scale.to_f64());
        let texture_height = self.texture_size(texture).y;
        let stack_height = self.copies(back, texture_height) * texture_height / scale.y.abs();

        let stands = match self.scene.level.game {
            Game::Srb2 => self.has(LineFlags::PEG_MIDDLE),
            Game::Doom => self.has(LineFlags::LOWER_UNPEGGED),
        };
        let top = if stands {
            let floor = front.floor_anchor(skewed).zip(back.floor_anchor(skewed), f64::max);
            floor.map(|z| z + stack_height)
        } else {
            front.ceiling_anchor(skewed).zip(back.ceiling_anchor(skewed), f64::min)
        };
        let top: Edge = top.map(|z| z + offset.y / scale.y.abs());
        let stack = Trapezoid::between(top.map(|z| z - stack_height), top)
            .filter(|_| stack_height.is_finite())?;

        let is_fog = blend.mode == BlendMode::Fog;
        let lighting = Lighting::Hanging {
            lights: &front.surfaces.lights,
            glows: !is_fog && (!blend.is_opaque() || self.line.alpha < Fixed::ONE),
            contrast: !is_fog || !self.scene.level.sectors[front.id].fofs.is_empty(),
        };
        let mapping = self.mapping(offset.with_y(0.0), scale, top);
        Some((WallStyle { part: WallPart::Middle, texture, mapping, blend, lighting }, stack))
    }

    fn copies(&self, back: &Room, texture_height: f64) -> f64 {
        let (here, there) = (self.front.surfaces, back.surfaces);
        if self.side.repeats != 0 {
            1.0 + f64::from(self.side.repeats)
        } else if self.has(LineFlags::WRAP_MIDDLE) {
            let opening = here.stored_ceiling.min(there.stored_ceiling)
                - here.stored_floor.max(there.stored_floor);
            (opening / texture_height).ceil()
        } else {
            1.0
        }
    }

    fn line_blend(&self) -> Blend {
        let (alpha, mode) = (self.line.alpha.clamp(Fixed::ZERO, Fixed::ONE), self.line.blend_mode);
        let tenths = (((Fixed::ONE - alpha) * 10 + Fixed::HALF - Fixed::EPSILON).to_int()) as u8;
        let level = match mode {
            _ if alpha.is_zero() => Blend::INVISIBLE,
            BlendMode::Translucent if alpha < Fixed::ONE => tenths.clamp(1, 9),
            _ => tenths.min(9),
        };
        Blend { mode, level }
    }
}
