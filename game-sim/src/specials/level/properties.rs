//! Executors that change the tags, textures and gravity of sectors and lines.

use engine_core::level::{Face, LineId, SectorEffects, SectorFlags, SectorId, Tag};
use engine_core::load::soc::leading_decimal;
use engine_core::math::Fixed;

use crate::Game;
use crate::game::Special;
use crate::specials::special::{Source, sectors_tagged};
use crate::state::thinkers::executors::Cause;

#[derive(Debug)]
enum TagChange {
    Add,
    Remove,
    MakeFirst,
    MakeTrigger,
}

#[derive(Debug)]
pub(super) struct Retag {
    sectors: Tag,
    /// The one sector to change, in place of those.
    only: Option<SectorId>,
    tag: Tag,
    change: TagChange,
}

impl Retag {
    pub fn read(source: &Source) -> Self {
        let change = match source.args[2] {
            0 => TagChange::Add,
            1 => TagChange::Remove,
            3 => TagChange::MakeTrigger,
            _ => TagChange::MakeFirst,
        };
        let only = (source.number == 410).then_some(source.control());
        Self { sectors: source.tag(0), only, tag: source.tag(1), change }
    }
}

impl Special for Retag {
    fn run(&self, game: &mut Game, _: Cause) {
        for sector in self.only.map_or_else(|| sectors_tagged(game, self.sectors), |one| vec![one])
        {
            let level = &mut game.world.level;
            match self.change {
                TagChange::Add => level.retag_sector(sector, |tags| tags.add(self.tag)),
                TagChange::Remove => level.retag_sector(sector, |tags| tags.remove(self.tag)),
                TagChange::MakeFirst => level.set_first_tag(sector, self.tag),
                TagChange::MakeTrigger => level.sectors[sector].trigger_tag = self.tag,
            }
        }
    }
}

/// Gives other lines this one's textures.
#[derive(Debug)]
pub(super) struct Retexture {
    from: LineId,
    tag: Tag,
    faces: Vec<Face>,
    leaves_gaps: bool,
    backs_take_back: bool,
}

impl Retexture {
    pub fn read(source: &Source) -> Self {
        let faces = Face::BOTH
            .into_iter()
            .filter(|face| face.opposite() as i32 != source.args[1])
            .collect();
        Self {
            from: source.id,
            tag: source.tag(0),
            faces,
            leaves_gaps: source.is_set(2),
            backs_take_back: source.is_set(3),
        }
    }
}

impl Special for Retexture {
    fn run(&self, game: &mut Game, _: Cause) {
        let level = &mut game.world.level;
        let own = &level.lines[self.from];
        let is_ordinary = |&id: &LineId| level.lines[id].special.number != own.special.number;
        let lines = Vec::from_iter(level.tagged_lines(self.tag).filter(is_ordinary));
        for &face in &self.faces {
            let from =
                &level.sides[own.side(face).filter(|_| self.backs_take_back).unwrap_or(own.front)];
            let textures = [from.upper, from.middle, from.lower].map(|part| part.texture);
            for side in lines.iter().filter_map(|&line| level.lines[line].side(face)) {
                let side = &mut level.sides[side];
                for (part, texture) in
                    [&mut side.upper, &mut side.middle, &mut side.lower].into_iter().zip(textures)
                {
                    if part.texture.is_some() || !self.leaves_gaps {
                        part.texture = texture;
                    }
                }
            }
        }
    }
}

#[derive(Debug)]
pub(super) struct Gravity {
    tag: Tag,
    factor: Option<Fixed>,
    multiplies: bool,
    flips: Option<bool>,
    overrides: bool,
}

impl Gravity {
    pub fn read(source: &Source) -> Self {
        let factor = source.strings[0].as_deref().map(|text| leading_decimal(text) as f32);
        Self {
            tag: source.tag(0),
            factor: factor.map(|factor| Fixed::from_f64(factor.into())),
            multiplies: source.is_set(1),
            flips: source.is_set(2).then_some(source.args[2] == 1),
            overrides: source.is_set(3),
        }
    }
}

impl Special for Gravity {
    fn run(&self, game: &mut Game, _: Cause) {
        for sector in sectors_tagged(game, self.tag) {
            let sector = &mut game.world.level.sectors[sector];
            if let Some(factor) = self.factor {
                sector.gravity = if self.multiplies { sector.gravity * factor } else { factor };
            }
            if let Some(flips) = self.flips {
                sector.flags.set(SectorFlags::GRAVITY_FLIP, flips);
            }
            if self.overrides {
                sector.effects |= SectorEffects::GRAVITY_OVERRIDE;
            }
        }
    }
}
