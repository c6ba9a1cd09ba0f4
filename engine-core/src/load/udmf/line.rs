//! The fields of vertices, lines and sides.

use super::field::{Block, Field};
use crate::graphics::BlendMode;
use crate::level::{Line, LineFlags, SectorId, Side, SideId, SidePart, Vertex, VertexId};
use crate::load::textures::SideNames;

const FLAGS: &[(&str, LineFlags)] = &[
    ("blocking", LineFlags::IMPASSABLE),
    ("blockmonsters", LineFlags::BLOCK_ENEMIES),
    ("twosided", LineFlags::TWO_SIDED),
    ("dontpegtop", LineFlags::UPPER_UNPEGGED),
    ("dontpegbottom", LineFlags::LOWER_UNPEGGED),
    ("skewtd", LineFlags::SKEW),
    ("noclimb", LineFlags::NO_CLIMB),
    ("noskew", LineFlags::NO_SKEW),
    ("midpeg", LineFlags::PEG_MIDDLE),
    ("midsolid", LineFlags::SOLID_MIDDLE),
    ("wrapmidtex", LineFlags::WRAP_MIDDLE),
    ("netonly", LineFlags::NET_ONLY),
    ("nonet", LineFlags::NO_NET),
    ("bouncy", LineFlags::BOUNCY),
    ("transfer", LineFlags::TRANSFER),
];

const BLEND_MODES: &[(&str, BlendMode)] = &[
    ("translucent", BlendMode::Translucent),
    ("add", BlendMode::Add),
    ("subtract", BlendMode::Subtract),
    ("reversesubtract", BlendMode::ReverseSubtract),
    ("modulate", BlendMode::Modulate),
    ("fog", BlendMode::Fog),
];

impl Block for Vertex {
    const REQUIRED: &[&str] = &["x", "y"];

    fn set(&mut self, field: &Field) {
        match field.key {
            b"x" => self.position.x = field.fixed(),
            b"y" => self.position.y = field.fixed(),
            b"zfloor" => self.floor_height = Some(field.fixed()),
            b"zceiling" => self.ceiling_height = Some(field.fixed()),
            _ => {}
        }
    }
}

impl Block for Line {
    const REQUIRED: &[&str] = &["v1", "v2", "sidefront"];

    fn set(&mut self, field: &Field) {
        match field.key {
            b"v1" => self.start = VertexId(field.int() as u32),
            b"v2" => self.end = VertexId(field.int() as u32),
            b"sidefront" => self.front = SideId(field.int() as u32),
            b"sideback" => self.back = u32::try_from(field.int()).ok().map(SideId),
            b"special" => self.special.number = field.short(),
            b"executordelay" => self.special.delay = field.int(),
            b"alpha" => self.alpha = field.fixed(),
            b"renderstyle" | b"blendmode" => {
                self.blend_mode = field.one_of(BLEND_MODES).unwrap_or_default();
            }
            _ => {
                field.set_tags(&mut self.tags);
                field.set_args(&mut self.special.args, &mut self.special.strings);
                field.set_flag(&mut self.flags, FLAGS);
            }
        }
    }
}

impl Block for (Side, SideNames) {
    const REQUIRED: &[&str] = &["sector"];

    fn set(&mut self, field: &Field) {
        let (side, SideNames([upper, middle, lower])) = self;
        match field.key {
            b"sector" => side.sector = SectorId(field.int() as u32),
            b"texturetop" => *upper = field.name(),
            b"texturemiddle" => *middle = field.name(),
            b"texturebottom" => *lower = field.name(),
            b"offsetx" => side.offset.x = field.units(),
            b"offsety" => side.offset.y = field.units(),
            b"repeatcnt" => side.repeats = field.short(),
            b"_lightmapscale" => side.lightmap_scale = field.fixed(),
            b"light" => side.light = field.short(),
            b"lightabsolute" => side.light_is_absolute = field.is_true(),
            [key @ .., b'_', b't', b'o', b'p'] => set_part(&mut side.upper, key, field),
            [key @ .., b'_', b'm', b'i', b'd'] => set_part(&mut side.middle, key, field),
            key => set_part(&mut side.lower, key.strip_suffix(b"_bottom").unwrap_or(b""), field),
        }
    }
}

fn set_part(part: &mut SidePart, key: &[u8], field: &Field) {
    match key {
        b"offsetx" => part.offset.x = field.units(),
        b"offsety" => part.offset.y = field.units(),
        b"light" => part.light = field.short(),
        b"lightabsolute" => part.light_is_absolute = field.is_true(),
        b"scalex" => part.scale.x = field.fixed(),
        b"scaley" => part.scale.y = field.fixed(),
        _ => {}
    }
}
