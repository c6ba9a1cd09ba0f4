//! The fields of sectors.

use super::field::{Block, Field};
use crate::graphics::{Colormap, ColormapFlags};
use crate::level::{
    Damage, Level, Plane, PlaneKind, Sector, SectorEffects, SectorFlags, Slope, SlopeFlags,
    Triggerer,
};
use crate::load::colormap_alpha;
use crate::load::error::Warnings;
use crate::load::textures::{Name, Textures};
use crate::math::{Angle, Fixed, FixedVec2};

const FLAGS: &[(&str, SectorFlags)] = &[
    ("flipspecial_ceiling", SectorFlags::EFFECTS_ON_CEILING),
    ("triggerspecial_touch", SectorFlags::EFFECTS_ON_EDGE),
    ("triggerspecial_headbump", SectorFlags::EFFECTS_ON_HEAD_BUMP),
    ("triggerline_plane", SectorFlags::TRIGGER_ON_PLANE),
    ("triggerline_mobj", SectorFlags::TRIGGER_BY_OBJECTS),
    ("invertprecip", SectorFlags::INVERT_PRECIPITATION),
    ("gravityflip", SectorFlags::GRAVITY_FLIP),
    ("heatwave", SectorFlags::HEAT_WAVE),
    ("noclipcamera", SectorFlags::NO_CLIP_CAMERA),
];

const EFFECTS: &[(&str, SectorEffects)] = &[
    ("outerspace", SectorEffects::OUTER_SPACE),
    ("doublestepup", SectorEffects::DOUBLE_STEP_UP),
    ("nostepdown", SectorEffects::NO_STEP_DOWN),
    ("speedpad", SectorEffects::SPEED_PAD),
    ("starpostactivator", SectorEffects::STAR_POST),
    ("exit", SectorEffects::EXIT),
    ("specialstagepit", SectorEffects::SPECIAL_STAGE_PIT),
    ("returnflag", SectorEffects::RETURN_FLAG),
    ("redteambase", SectorEffects::RED_BASE),
    ("blueteambase", SectorEffects::BLUE_BASE),
    ("fan", SectorEffects::FAN),
    ("supertransform", SectorEffects::SUPER_TRANSFORM),
    ("forcespin", SectorEffects::FORCE_SPIN),
    ("zoomtubestart", SectorEffects::ZOOM_TUBE_START),
    ("zoomtubeend", SectorEffects::ZOOM_TUBE_END),
    ("finishline", SectorEffects::FINISH_LINE),
    ("ropehang", SectorEffects::ROPE_HANG),
    ("jumpflip", SectorEffects::JUMP_FLIP),
    ("gravityoverride", SectorEffects::GRAVITY_OVERRIDE),
];

const DAMAGE: &[(&str, Option<Damage>)] = &[
    ("None", None),
    ("Generic", Some(Damage::Generic)),
    ("Water", Some(Damage::Water)),
    ("Fire", Some(Damage::Fire)),
    ("Lava", Some(Damage::Lava)),
    ("Electric", Some(Damage::Electric)),
    ("Spike", Some(Damage::Spike)),
    ("DeathPitTilt", Some(Damage::DeathPitTilt)),
    ("DeathPitNoTilt", Some(Damage::DeathPit)),
    ("Instakill", Some(Damage::Instakill)),
    ("SpecialStage", Some(Damage::SpecialStage)),
];

const TRIGGERERS: &[(&str, Triggerer)] = &[
    ("Player", Triggerer::Player),
    ("AllPlayers", Triggerer::AllPlayers),
    ("Mobj", Triggerer::Object),
];

/// A sector, and the fields that make sense only once they have all been read.
#[derive(Default)]
pub(super) struct SectorDraft {
    sector: Sector,
    planes: [PlaneDraft; 2],
    colormap: Option<Colormap>,
    colormap_lump: Option<Name>,
}

#[derive(Default)]
struct PlaneDraft {
    flat: Option<Name>,
    equation: [Option<f64>; 4],
    slope_flags: SlopeFlags,
}

impl Block for SectorDraft {
    fn set(&mut self, field: &Field) {
        let sector = &mut self.sector;
        match field.key {
            b"lightlevel" => sector.light = field.short(),
            b"_lightmapscale" => sector.lightmap_scale = field.fixed(),
            b"triggertag" => sector.trigger_tag = field.short(),
            b"triggerer" => sector.triggerer = field.one_of(TRIGGERERS).unwrap_or_default(),
            b"damagetype" => sector.damage = field.one_of(DAMAGE).flatten(),
            b"friction" => sector.friction = field.fixed(),
            b"gravity" => sector.gravity = field.fixed(),
            b"colormap" => self.colormap_lump = Some(field.name()),
            b"colormapprotected" => sector.colormap_protected = field.is_true(),
            b"flipspecial_nofloor" => {
                sector.flags.set(SectorFlags::EFFECTS_ON_FLOOR, !field.is_true());
            }
            _ => {
                field.set_tags(&mut sector.tags);
                field.set_flag(&mut sector.flags, FLAGS);
                field.set_flag(&mut sector.effects, EFFECTS);
                self.set_colormap(field);
                self.set_plane(PlaneKind::Floor, b"floor", field);
                self.set_plane(PlaneKind::Ceiling, b"ceiling", field);
            }
        }
    }
}

impl SectorDraft {
    /// Takes in a key that has the plane's `word` somewhere in it.
    fn set_plane(&mut self, kind: PlaneKind, word: &[u8], field: &Field) {
        let Some(at) = field.key.windows(word.len()).position(|part| part == word) else { return };
        let (plane, draft) = (self.sector.plane_mut(kind), &mut self.planes[kind as usize]);
        match (&field.key[..at], &field.key[at + word.len()..]) {
            (b"height", b"") => plane.height = field.units(),
            (b"texture", b"") => draft.flat = Some(field.name()),
            (b"light", b"") => plane.light = field.short(),
            (b"light", b"absolute") => plane.light_is_absolute = field.is_true(),
            (b"xpanning", b"") => plane.offset.x = field.fixed(),
            (b"ypanning", b"") => plane.offset.y = field.fixed(),
            (b"xscale", b"") => plane.scale.x = field.fixed(),
            (b"yscale", b"") => plane.scale.y = field.fixed(),
            (b"rotation", b"") => plane.rotation = Angle::from_degrees(field.fixed()),
            (b"nophysics_", b"") => draft.slope_flags.set(SlopeFlags::NO_PHYSICS, field.is_true()),
            (b"", b"plane_a") => draft.equation[0] = Some(field.float()),
            (b"", b"plane_b") => draft.equation[1] = Some(field.float()),
            (b"", b"plane_c") => draft.equation[2] = Some(field.float()),
            (b"", b"plane_d") => draft.equation[3] = Some(field.float()),
            _ => {}
        }
    }

    /// Any one of a colormap's keys makes one, at full strength unless told otherwise.
    fn set_colormap(&mut self, field: &Field) {
        let fresh = Colormap { tint: [0, 0, 0, 255], ..Colormap::default() };
        let mut colormap = self.colormap.unwrap_or(fresh);
        match field.key {
            b"lightcolor" => colormap.tint[..3].copy_from_slice(&field.int().to_be_bytes()[1..]),
            b"fadecolor" => colormap.fade[..3].copy_from_slice(&field.int().to_be_bytes()[1..]),
            b"lightalpha" => colormap.tint[3] = colormap_alpha(field.int()),
            b"fadealpha" => colormap.fade[3] = colormap_alpha(field.int()),
            b"fadestart" => colormap.fade_start = field.int() as u8,
            b"fadeend" => colormap.fade_end = field.int() as u8,
            b"colormapfog" if field.is_true() => colormap.flags |= ColormapFlags::FOG,
            b"colormapfadesprites" if field.is_true() => {
                colormap.flags |= ColormapFlags::FADE_SPRITES
            }
            _ => return,
        }
        self.colormap = Some(colormap);
    }

    pub fn finish(
        mut self,
        level: &mut Level,
        textures: &mut Textures,
        warnings: &mut Warnings,
    ) -> Sector {
        match self.colormap_lump.map(|name| textures.colormap(name)) {
            Some(Ok(table)) => {
                self.colormap =
                    Some(Colormap { flags: self.colormap.unwrap_or_default().flags, ..table })
            }
            Some(Err(cause)) => {
                warnings.add(format_args!("sector {}'s colormap: {cause}", level.sectors.len()))
            }
            None => {}
        }
        self.sector.colormap = self.colormap.and_then(|colormap| level.colormap_id(colormap));
        let first_sector = level.sectors.first();
        let mut first_flat = first_sector.map(|sector| sector.floor.texture);
        for (kind, draft) in PlaneKind::BOTH.into_iter().zip(self.planes) {
            let plane = self.sector.plane_mut(kind);
            let flat = draft.flat.map(|name| textures.flat(name));
            plane.texture = flat.or(first_flat).unwrap_or_else(|| textures.flat(Name::NONE));
            first_flat.get_or_insert(plane.texture);
            rotate_offset(plane);
            if let [Some(a), Some(b), Some(c), Some(d)] = draft.equation {
                let slope =
                    Slope { flags: draft.slope_flags, ..Slope::from_equation([a, b, c, d]) };
                plane.slope = Some(level.slopes.push(slope));
            }
        }
        self.sector
    }
}

/// UDMF pans a flat before turning it, but a plane's offset applies after.
fn rotate_offset(plane: &mut Plane) {
    const LARGEST_FLAT: Fixed = Fixed::from_int(2048);

    if plane.rotation != Angle::ZERO {
        let (FixedVec2 { x, y }, sin, cos) =
            (plane.offset, plane.rotation.sin(), plane.rotation.cos());
        let wrapped = |length: Fixed| Fixed::from_raw(length.raw() % LARGEST_FLAT.raw());
        plane.offset = FixedVec2::new(
            wrapped(x * cos) - wrapped(y * sin),
            wrapped(x * sin) + wrapped(y * cos),
        );
    }
}
