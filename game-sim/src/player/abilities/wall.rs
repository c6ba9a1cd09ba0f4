//! Catching hold of a wall at the end of a glide, and following it round corners.

use engine_core::level::{Face, Fof, FofFlags, Level, LineFlags, LineId, PlaneKind, SectorId};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Object, PlayerId, Slab};

use crate::definitions::sounds;
use crate::player::{earthquake, sectors, sound};
use crate::state::{Ability, Player, PlayerFlags, SkinFlags};
use crate::{Game, physics};

/// Tics for which a player who has caught a wall is pressed against it.
const GRAB_TICS: u8 = 4;

/// How hard it is pressed in as it catches the wall, in units per tic.
const GRAB_SPEED: i32 = 5;

/// How far beyond the player's box the wall is felt for, in units.
const REACH: i32 = 8;

/// A wall whose top is less than this above the feet gives no hold, in units.
const LEDGE_HEIGHT: i32 = 16;

/// A climber's heights and those in front of it, measured away from its own ground, so that the
/// same rules hold upside down.
pub(in crate::player) struct Climber<'a> {
    pub body: &'a Object,
    pub feet: Fixed,
    pub head: Fixed,
    /// A wall must reach this high to give a hold.
    pub knees: Fixed,
    pub ledge_height: Fixed,
}

impl<'a> Climber<'a> {
    pub fn of(body: &'a Object) -> Self {
        let feet = if body.is_flipped() { -body.top() } else { body.position.z };
        let ledge_height = body.scaled(LEDGE_HEIGHT);
        Self { body, feet, head: feet + body.height, knees: feet + ledge_height, ledge_height }
    }

    pub fn upright(&self, slab: Slab) -> Slab {
        if self.body.is_flipped() { Slab { bottom: -slab.top, top: -slab.bottom } } else { slab }
    }

    pub fn block(&self, level: &Level, fof: &Fof) -> Slab {
        self.upright(level.fof_slab_at(fof, self.body.xy()))
    }

    /// The open space of a sector.
    pub fn gap(&self, level: &Level, sector: SectorId) -> Slab {
        let point = self.body.xy();
        self.upright(Slab {
            bottom: level.floor_at(sector, point),
            top: level.ceiling_at(sector, point),
        })
    }

    /// The planes that are its ground and its roof.
    pub fn planes(&self) -> [PlaneKind; 2] {
        let ground = if self.body.is_flipped() { PlaneKind::Ceiling } else { PlaneKind::Floor };
        [ground, ground.opposite()]
    }

    /// The point that it feels for when it faces `angle`.
    pub fn hand(&self, angle: Angle) -> FixedVec2 {
        self.body.xy() + FixedVec2::polar(angle, self.body.radius + self.body.scaled(REACH))
    }
}

fn is_solid(fof: &Fof) -> bool {
    fof.flags.contains(FofFlags::EXISTS | FofFlags::BLOCK_PLAYER)
}

/// A player who would break a block cannot climb it.
pub(super) fn is_climbable(fof: &Fof, player: &Player) -> bool {
    is_solid(fof)
        && !(fof.flags.contains(FofFlags::BUSTABLE) && player.stats.has(SkinFlags::CAN_BUST_WALLS))
}

/// A player runs into a line. The result says that it is on a wall, and so does not slide.
pub(crate) fn meet_wall(game: &mut Game, id: PlayerId, line: LineId) -> bool {
    sectors::touch_polyobject(game, id, line);
    let (player, level) = (&game[id], &game.world.level);
    let face = level.face_towards(line, game.body(id).xy());
    if player.stats.ability == Ability::Glide
        && (player.is(PlayerFlags::GLIDING) || player.climbing > 0)
    {
        try_to_grab(game, id, line, face);
    } else {
        note_wall(game, id, line, face);
    }
    game[id].climbing > 0
}

fn note_wall(game: &mut Game, id: PlayerId, line: LineId, face: Face) {
    let side = game.world.level.lines[line].side(face);
    game[id].moves.last_side_hit = side.map_or(-1, |side| side.0 as i16);
    game[id].wall = Some(line);
}

#[doc(alias = "PTR_GlideClimbTraverse")]
fn try_to_grab(game: &mut Game, id: PlayerId, line_id: LineId, face: Face) {
    let (level, player, body) = (&game.world.level, &game[id], game.body(id));
    let line = &level.lines[line_id];
    let (surface, surface_face) = transferred_line(game, id, line_id, face)
        .map_or((line_id, face), |control_line| (control_line, Face::Front));
    let along = line.delta.angle() + if face == Face::Back { Angle::DEG_180 } else { Angle::ZERO };
    let inwards = along + Angle::DEG_90;
    let is_facing = match player.climbing {
        0 => (body.angle - inwards).abs() < Angle::DEG_45,
        1 => (body.angle - along).abs() < Angle::DEG_90 + Angle::DEG_45,
        _ => false,
    };
    if is_facing
        && !level.lines[surface].flags.contains(LineFlags::NO_CLIMB)
        && level.lines[surface].special.number != physics::HORIZON_LINE
        && (line.back_sector.is_none() || gives_hold(game, body, inwards))
    {
        grab(game, id, inwards);
        note_wall(game, id, surface, surface_face);
        physics::thrust(game, game[id].object, inwards, game.body(id).scaled(GRAB_SPEED));
    }
}

/// The line of a FOF's control sector that stands for a line, if the FOF that is met has those.
fn transferred_line(game: &Game, id: PlayerId, line: LineId, face: Face) -> Option<LineId> {
    let (level, body) = (&game.world.level, game.body(id));
    let beyond =
        level.lines[line].sector(face.opposite()).unwrap_or(level.lines[line].front_sector);
    let (_, fof) = level.fofs_in(beyond).find(|(_, fof)| {
        is_climbable(fof, &game[id]) && level.fof_slab_at(fof, body.xy()).touches(body)
    })?;
    let first = |sector: SectorId| level.sectors[sector].lines.first().map(|line| line.0);
    let number = first(fof.control)?.wrapping_add(line.0.wrapping_sub(first(beyond)?));
    let transfers = level.lines[fof.line].flags.contains(LineFlags::TRANSFER);
    level.lines.id(number as usize).filter(|_| transfers)
}

/// Whether there is anything to hold across a two-sided line. A wall of sky is nothing.
#[doc(alias = "P_IsClimbingValid")]
fn gives_hold(game: &Game, body: &Object, inwards: Angle) -> bool {
    let (level, climber) = (&game.world.level, Climber::of(body));
    let sector = level.sector_at(climber.hand(inwards));
    let (gap, [_, roof]) = (climber.gap(level, sector), climber.planes());
    let is_sky = game.assets().is_sky(level.sectors[sector].plane(roof).texture);
    let holds_block = level.fofs_in(sector).any(|(_, fof)| {
        let block = climber.block(level, fof);
        is_solid(fof) && block.bottom <= climber.head && block.top >= climber.knees
    });
    let holds_rock =
        climber.knees < gap.bottom || climber.feet.max(climber.feet - body.rise()) >= gap.top;
    sector != body.sector() && !(is_sky && gap.top < climber.head) && (holds_block || holds_rock)
}

fn grab(game: &mut Game, id: PlayerId, inwards: Angle) {
    game.parts(id).1.angle = inwards;
    if game[id].climbing == 0 {
        sound(game, id, sounds::S3K4A);
        game[id].climbing = GRAB_TICS + 1;
        if game[id].is_super() {
            earthquake::thump(game, id);
        }
        game.parts(id).1.momentum = FixedVec3::ZERO;
    }
    let player = &mut game[id];
    player.flags -=
        PlayerFlags::GLIDING | PlayerFlags::SPINNING | PlayerFlags::ANY_JUMP | PlayerFlags::THOKKED;
    (player.tics_gliding, player.moves.second_jump) = (0, 0);
}
