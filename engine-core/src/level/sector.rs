//! Sectors and their planes.

use bitflags::bitflags;

use super::{ColormapId, FofId, LineId, Portal, SectorId, SlopeId, Tag, Tags};
use crate::graphics::TextureId;
use crate::math::{Angle, Bounds, Fixed, FixedVec2};

/// One of a sector's two planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum PlaneKind {
    /// The lower plane.
    Floor,
    /// The upper plane.
    Ceiling,
}

impl PlaneKind {
    /// The floor, then the ceiling.
    pub const BOTH: [Self; 2] = [Self::Floor, Self::Ceiling];

    /// The other plane.
    pub fn opposite(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// A floor or a ceiling.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Plane {
    /// The stored height. A sloped plane keeps one but does not follow it.
    pub height: Fixed,
    /// The slope that replaces the height.
    pub slope: Option<SlopeId>,
    /// The flat.
    pub texture: TextureId,
    /// The flat's offset, in texels.
    pub offset: FixedVec2,
    /// Texels per map unit.
    pub scale: FixedVec2,
    /// The flat's rotation.
    pub rotation: Angle,
    /// Added to the sector's light.
    pub light: i16,
    /// Whether `light` replaces the sector's instead.
    pub light_is_absolute: bool,
    /// Another sector whose light this plane takes.
    pub light_source: Option<SectorId>,
    /// What it shows in place of its flat.
    pub portal: Option<Portal>,
    /// Whether any special in the map can move it.
    pub movable: bool,
}

impl Default for Plane {
    fn default() -> Self {
        Self {
            height: Fixed::ZERO,
            slope: None,
            texture: TextureId::default(),
            offset: FixedVec2::ZERO,
            scale: FixedVec2::from_int(1, 1),
            rotation: Angle::ZERO,
            light: 0,
            light_is_absolute: false,
            light_source: None,
            portal: None,
            movable: false,
        }
    }
}

bitflags! {
    /// When a sector's effects apply, and how it treats gravity, weather and the camera.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct SectorFlags: u32 {
        /// Touching the floor sets off the effects.
        const EFFECTS_ON_FLOOR = 1;
        /// Touching the ceiling does.
        const EFFECTS_ON_CEILING = 1 << 1;
        /// Overlapping the sector is enough; the object's centre may be outside it.
        const EFFECTS_ON_EDGE = 1 << 2;
        /// The head counts as well as the feet.
        const EFFECTS_ON_HEAD_BUMP = 1 << 3;
        /// The trigger tag runs only on touching a plane.
        const TRIGGER_ON_PLANE = 1 << 4;
        /// Any object here is tested against triggers.
        const TRIGGER_BY_OBJECTS = 1 << 5;
        /// Objects turn upside down where gravity points up.
        const GRAVITY_FLIP = 1 << 6;
        /// The picture shimmers.
        const HEAT_WAVE = 1 << 7;
        /// The camera passes through.
        const NO_CLIP_CAMERA = 1 << 8;
        /// Weather falls here only if the ceiling is not sky.
        const INVERT_PRECIPITATION = 1 << 9;
    }
}

bitflags! {
    /// What a sector does to a player, with SRB2's values.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct SectorEffects: u32 {
        /// Air runs out, as underwater.
        const OUTER_SPACE = 1;
        /// Steps may be twice as high.
        const DOUBLE_STEP_UP = 1 << 1;
        /// No step is taken at all.
        const NO_STEP_DOWN = 1 << 2;
        /// A pusher acts here.
        const WIND_OR_CURRENT = 1 << 3;
        /// A carrier acts here.
        const CONVEYOR = 1 << 4;
        /// Launches the player along a line.
        const SPEED_PAD = 1 << 5;
        /// Touches the sector's star post.
        const STAR_POST = 1 << 6;
        /// Finishes the level.
        const EXIT = 1 << 7;
        /// Ends a special stage.
        const SPECIAL_STAGE_PIT = 1 << 8;
        /// Sends a team's flag home.
        const RETURN_FLAG = 1 << 9;
        /// The red team's base.
        const RED_BASE = 1 << 10;
        /// The blue team's base.
        const BLUE_BASE = 1 << 11;
        /// Blows the player upwards.
        const FAN = 1 << 12;
        /// Turns the player super.
        const SUPER_TRANSFORM = 1 << 13;
        /// Keeps the player rolling.
        const FORCE_SPIN = 1 << 14;
        /// Enters a zoom tube at its start.
        const ZOOM_TUBE_START = 1 << 15;
        /// Enters a zoom tube at its end.
        const ZOOM_TUBE_END = 1 << 16;
        /// Counts a lap.
        const FINISH_LINE = 1 << 17;
        /// Hangs the player from a rope.
        const ROPE_HANG = 1 << 18;
        /// Jumping reverses gravity.
        const JUMP_FLIP = 1 << 19;
        /// The sector's gravity overrides the object's own flip.
        const GRAVITY_OVERRIDE = 1 << 20;
    }
}

/// How a sector hurts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Damage {
    /// On touch.
    Generic,
    /// On touch, while the air timer runs.
    Water,
    /// On touch, by fire.
    Fire,
    /// As fire, and a liquid that can be stood on.
    Lava,
    /// On touch, by electricity.
    Electric,
    /// On touch, by spikes.
    Spike,
    /// Kills on touch; the camera tilts to follow.
    DeathPitTilt,
    /// Kills on touch.
    DeathPit,
    /// Kills anywhere in the sector.
    Instakill,
    /// Takes a shield or spheres.
    SpecialStage,
}

/// Who sets off a sector's trigger tag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Triggerer {
    /// Any player.
    #[default]
    Player,
    /// All players at once.
    AllPlayers,
    /// A pushable, or any object in a sector that allows it.
    Object,
}

/// A height that hides the sprites and FOFs on its other side from the eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CullingPlane {
    /// The sector whose floor gives the height.
    pub control: SectorId,
    /// Whether it hides things only from an eye in a sector with the same control.
    pub grouped: bool,
}

/// A region of the map with one floor and one ceiling.
#[derive(Clone, Debug, Hash)]
#[non_exhaustive]
pub struct Sector {
    /// The lower plane.
    pub floor: Plane,
    /// The upper plane.
    pub ceiling: Plane,
    /// The light level: 0 is dark and 255 is bright. Maps hold values outside that range too.
    pub light: i16,
    /// The size of its luxels, where 1 is 16 units. Zero leaves it to the map.
    pub lightmap_scale: Fixed,
    /// The colormap that tints and fogs what is inside.
    pub colormap: Option<ColormapId>,
    /// Whether specials leave the colormap alone.
    pub colormap_protected: bool,
    /// The tags by which specials name it.
    pub tags: Tags,

    /// When its effects apply.
    pub flags: SectorFlags,
    /// What it does to a player.
    pub effects: SectorEffects,
    /// How it hurts.
    pub damage: Option<Damage>,
    /// The executor tag that it runs; 0 is none.
    pub trigger_tag: Tag,
    /// Who makes it run that tag.
    pub triggerer: Triggerer,
    /// A binary map's special, for the few effects that have no UDMF form.
    pub binary_special: u16,
    /// The share of its speed that a sliding object keeps each tic.
    pub friction: Fixed,
    /// The factor on the level's gravity.
    pub gravity: Fixed,
    /// A sector whose floor height, in thousandths, replaces that factor.
    pub gravity_source: Option<SectorId>,

    /// A sector whose heights are drawn in place of this one's.
    pub fake_planes: Option<SectorId>,
    /// A sector whose heights the camera collides with in place of this one's.
    pub camera_planes: Option<SectorId>,
    /// A height beyond which its sprites and FOFs are not drawn.
    pub culling: Option<CullingPlane>,

    /// Its lines, in index order.
    pub lines: Vec<LineId>,
    /// The box around its lines.
    pub bounds: Bounds,
    /// The middle of that box in whole units, which is also where its sounds come from.
    pub centre: FixedVec2,
    /// The FOFs that stand in it, in the order they were made.
    pub fofs: Vec<FofId>,
    /// The FOFs that it is the control sector of.
    pub controlled_fofs: Vec<FofId>,
}

impl Sector {
    /// The friction of ordinary ground.
    pub const DEFAULT_FRICTION: Fixed = Fixed::from_raw(0xE800);

    /// Becomes the same sector as it is in another copy of the level. That is quicker than a
    /// clone, since its lines and FOFs are fixed once a level has loaded.
    pub fn catch_up_with(&mut self, other: &Self) {
        *self = Self {
            floor: other.floor.clone(),
            ceiling: other.ceiling.clone(),
            tags: other.tags.clone(),
            lines: std::mem::take(&mut self.lines),
            fofs: std::mem::take(&mut self.fofs),
            controlled_fofs: std::mem::take(&mut self.controlled_fofs),
            ..*other
        };
    }

    /// One of the four 4-bit sections of `binary_special`, counted from 1.
    pub fn binary_section(&self, section: u16) -> u16 {
        self.binary_special >> (4 * (section - 1)) & 0xF
    }

    /// The floor or the ceiling.
    pub fn plane(&self, kind: PlaneKind) -> &Plane {
        match kind {
            PlaneKind::Floor => &self.floor,
            PlaneKind::Ceiling => &self.ceiling,
        }
    }

    /// The floor or the ceiling, to change.
    pub fn plane_mut(&mut self, kind: PlaneKind) -> &mut Plane {
        match kind {
            PlaneKind::Floor => &mut self.floor,
            PlaneKind::Ceiling => &mut self.ceiling,
        }
    }
}

impl Default for Sector {
    fn default() -> Self {
        Self {
            floor: Plane::default(),
            ceiling: Plane::default(),
            light: 255,
            lightmap_scale: Fixed::ZERO,
            colormap: None,
            colormap_protected: false,
            tags: Tags::default(),
            flags: SectorFlags::EFFECTS_ON_FLOOR,
            effects: SectorEffects::empty(),
            damage: None,
            trigger_tag: 0,
            triggerer: Triggerer::Player,
            binary_special: 0,
            friction: Self::DEFAULT_FRICTION,
            gravity: Fixed::ONE,
            gravity_source: None,
            fake_planes: None,
            camera_planes: None,
            culling: None,
            lines: Vec::new(),
            bounds: Bounds::EMPTY,
            centre: FixedVec2::ZERO,
            fofs: Vec::new(),
            controlled_fofs: Vec::new(),
        }
    }
}
