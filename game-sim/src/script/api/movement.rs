//! Functions that move objects, and that ask what would stop them.

use engine_core::level::{FofId, LineId, SectorId};

use super::players::Spawned;
use super::prelude::*;
use crate::physics::{self, Ledges, keeping_mover};

pub(super) const QUERIES: &[Binding] = functions! { |game| Reads;
    P_CheckSolidLava(_mobj: Value, fof: FofId) => game.world.level.is_lava(&game.world.level.fofs[fof]);
    P_CheckSkyHit(mobj: ObjectId, line: LineId) => physics::is_sky_wall(game, mobj, line);
    P_InsideANonSolidFFloor(mobj: ObjectId, fof: FofId) =>
        physics::is_inside(game, mobj, &game.world.level.fofs[fof]);
    P_MobjTouchingSectorSpecial(mobj: ObjectId, section: u32, number: u16) =>
        with_binary_special(game, mobj, section, number);
    P_PlayerTouchingSectorSpecial(player: Spawned, section: u32, number: u16) =>
        with_binary_special(game, game[player.0].object, section, number);
    P_ThingOnSpecial3DFloor(mobj: ObjectId) => {
        let (level, found) = (&game.world.level, physics::contacts(game, mobj, |it| it.binary_special != 0));
        let mut controls = level.fofs_in(game[mobj].sector()).map(|(_, fof)| fof.control);
        controls.find(|&control| found.iter().any(|contact| contact.sector == control))
    };
};

pub(super) const CHANGES: &[Binding] = functions! { |game| Changes;
    P_ThrustEvenIn2D(mobj: ObjectId, angle: Angle, speed: Fixed) => game[mobj].thrust(angle, speed);
    P_InstaThrustEvenIn2D(mobj: ObjectId, angle: Angle, speed: Fixed) =>
        game[mobj].launch(angle, speed);
    P_GetMobjGravity(mobj: ObjectId) => physics::gravity(game, mobj);
    P_ButteredSlope(mobj: ObjectId) => physics::pull_downhill(game, mobj);
    P_MoveOrigin(mobj: ObjectId, x: Fixed, y: Fixed, z: Fixed) => {
        keeping_mover(game, |game| physics::teleport(game, mobj, FixedVec3::new(x, y, z)));
        (true, mobj)
    };
    P_SetOrigin(mobj: ObjectId, x: Fixed, y: Fixed, z: Fixed) =>
        place(game, mobj, FixedVec3::new(x, y, z));
    P_TeleportMove(mobj: ObjectId, x: Fixed, y: Fixed, z: Fixed) =>
        place(game, mobj, FixedVec3::new(x, y, z));
    P_CheckPosition(mobj: ObjectId, x: Fixed, y: Fixed) =>
        (keeping_mover(game, |game| physics::check_position(game, mobj, FixedVec2::new(x, y))), mobj);
    P_TryMove(mobj: ObjectId, x: Fixed, y: Fixed, dropoff: bool) => {
        let (goal, ledges) = (FixedVec2::new(x, y), if dropoff { Ledges::Cross } else { Ledges::Avoid });
        (keeping_mover(game, |game| physics::try_move(game, mobj, goal, ledges)), mobj)
    };
    P_LineIsBlocking(mobj: ObjectId, line: LineId) => physics::is_blocking(game, mobj, line);
    P_XYMovement(mobj: ObjectId) => keeping_mover(game, |game| physics::xy_movement(game, mobj));
    P_RingXYMovement(mobj: ObjectId) =>
        keeping_mover(game, |game| physics::ring_xy_movement(game, mobj));
    P_SceneryXYMovement(mobj: ObjectId) =>
        keeping_mover(game, |game| physics::scenery_xy_movement(game, mobj));
    P_ZMovement(mobj: ObjectId) =>
        then_check(game, mobj, |game| physics::z_movement(game, mobj).is_continue());
    P_RingZMovement(mobj: ObjectId) =>
        then_check(game, mobj, |game| physics::ring_z_movement(game, mobj));
    P_SceneryZMovement(mobj: ObjectId) =>
        then_check(game, mobj, |game| physics::scenery_z_movement(game, mobj).is_continue());
    P_SlideMove(mobj: ObjectId) => physics::slide(game, mobj);
    P_BounceMove(mobj: ObjectId) => physics::bounce(game, mobj);
    P_DoSpring(spring: ObjectId, mobj: ObjectId) => physics::fire_spring(game, spring, mobj);
};

fn place(game: &mut Game, id: ObjectId, position: FixedVec3) -> (bool, ObjectId) {
    keeping_mover(game, |game| physics::set_origin(game, id, position));
    (true, id)
}

/// A vertical move ends with a check of the new position.
pub(super) fn then_check<R>(game: &mut Game, id: ObjectId, run: impl FnOnce(&mut Game) -> R) -> R {
    keeping_mover(game, |game| {
        let result = run(game);
        physics::check_in_place(game, id);
        result
    })
}

/// The first sector that reaches an object, and has this number in a quarter of its binary special.
fn with_binary_special(game: &Game, id: ObjectId, section: u32, number: u16) -> Option<SectorId> {
    let shift = section.checked_sub(1).filter(|&place| place < 4)? * 4;
    let found = physics::contacts(game, id, |sector| sector.binary_special >> shift & 15 == number);
    found.first().map(|contact| contact.sector)
}
