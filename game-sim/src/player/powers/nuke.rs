//! The armageddon shield's blast.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{ObjectFlags, ObjectId, PlayerId};

use crate::definitions::{damage_types, sounds, types};
use crate::{Game, audio, objects};

const BLAST_RANGE: Fixed = Fixed::from_int(1536);

/// The palette that the blast shows, and for how many tics.
const BLAST_FLASH: (u16, u16) = (4, 10);

const SPARKS: i32 = 16;
const SPARK_SPEED: Fixed = Fixed::from_int(60);

const EXPOSED: ObjectFlags = ObjectFlags::SPECIAL.union(ObjectFlags::SHOOTABLE);

/// What anything but a boss takes.
const OVERKILL: i32 = 1000;

#[doc(alias = "P_BlackOw")]
pub(crate) fn detonate_shield(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    audio::play_sound(game, sounds::BKPOOF, Some(body));
    for other in game.player_ids() {
        if (game[body].xy() - game.body(other).xy()).approx_length() < BLAST_RANGE {
            game[other].flash = BLAST_FLASH;
        }
    }
    nuke_enemies(game, body, Some(body), BLAST_RANGE);
    game[id].shield = game[id].shield.inner();
}

/// Destroys all within `range` that can be shot, but for monitors and players. A boss takes a hit.
#[doc(alias = "P_NukeEnemies")]
pub(crate) fn nuke_enemies(
    game: &mut Game,
    inflictor: ObjectId,
    source: Option<ObjectId>,
    range: Fixed,
) {
    let centre = game[inflictor].position;
    for index in 0..SPARKS {
        if let Some(spark) = objects::spawn(game, types::SUPERSPARK, centre) {
            // The sparks go clockwise from north.
            let FixedVec2 { x, y } = FixedVec2::polar(Angle::DEG_22_5 * index, SPARK_SPEED);
            game[spark].momentum.set_xy(FixedVec2::new(y, x));
        }
    }

    let is_reached = |game: &Game, id: ObjectId| {
        let (victim, offset) = (&game[id], centre - game[id].position);
        is_within(offset, range)
            && victim.kind != types::PLAYER
            && !victim.flags.intersects(ObjectFlags::MONITOR | ObjectFlags::NO_THINK)
    };
    let blast = Damage { inflictor: Some(inflictor), source, amount: 1, kind: damage_types::NUKE };
    for victim in game.objects_where(is_reached) {
        if game.world.contains(victim) && game.world.contains(inflictor) {
            nuke(game, victim, blast);
        }
    }
}

/// Each axis is tested first, as the length of a long offset overflows.
fn is_within(offset: FixedVec3, range: Fixed) -> bool {
    [offset.x, offset.y, offset.z].iter().all(|part| part.abs() <= range)
        && offset.approx_length() <= range
}

fn nuke(game: &mut Game, victim: ObjectId, blast: Damage) {
    match (game[victim].kind, objects::tracer_of(game, victim)) {
        // The blast reaches a Minus under the ground, and an Egg Guard behind its shield.
        (types::MINUS, _) if !game[victim].flags.intersects(EXPOSED) => {
            game[victim].flags = (game[victim].flags - ObjectFlags::NO_CLIP_THING) | EXPOSED;
        }
        (types::EGGGUARD, Some(shield)) => {
            objects::kill_object(game, shield, blast);
            objects::kill_object(game, victim, blast);
        }
        _ => {}
    }
    let Some(flags) = game.world.get(victim).map(|victim| victim.flags) else { return };
    if flags.contains(ObjectFlags::SHOOTABLE) {
        let amount = if flags.contains(ObjectFlags::BOSS) { 1 } else { OVERKILL };
        objects::damage_object(game, victim, Damage { amount, ..blast });
    }
}
