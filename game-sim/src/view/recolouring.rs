//! Which colours an object is drawn in.

use engine_core::graphics::RemapId;
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId};

use crate::Game;
use crate::definitions::{colours, sprites, states, types};
use crate::drawing::{Dye, Recolouring, dye};
use crate::state::SkinFlags;

/// The change to an object's colours, if there is one. It takes what it lacks from its `leader`,
/// which also decides how they are applied.
#[doc(alias = "R_GetTranslationForThing")]
pub(super) fn recolouring(game: &Game, id: ObjectId, leader: ObjectId) -> Option<RemapId> {
    let object = &game[leader];
    let colour = if game[id].look.colour == 0 { object.look.colour } else { game[id].look.colour };
    let translation = [id, leader].iter().find_map(|id| game.overrides.get(id)?.translation);
    if let Some(flash) = hit_flash(game, object) {
        Some(dye(game, flash, colour))
    } else if colour != 0 || translation.is_some() {
        Some(Recolouring { dye: usual_dye(game, object), colour, translation }.id(game))
    } else {
        (object.look.sprite == sprites::PLAY).then(|| dye(game, Dye::Default, colours::BLUE))
    }
}

/// An enemy that has been hit flashes on every other tic.
fn hit_flash(game: &Game, object: &Object) -> Option<Dye> {
    let flashes = object.modes.contains(Modes::FRET)
        && object.flags.intersects(ObjectFlags::HOSTILE)
        && !object.flags.contains(ObjectFlags::GRENADE_BOUNCE)
        && game.world.time % 2 == 1;
    flashes.then_some(match object.kind {
        kind if kind == types::CYBRAKDEMON || object.look.is_colourised => Dye::AllWhite,
        types::METALSONIC_BATTLE => Dye::MetalSonic,
        _ => Dye::Boss,
    })
}

/// Dash mode glows for two tics in every four.
fn usual_dye(game: &Game, object: &Object) -> Dye {
    let (look, glows) = (&object.look, game.world.time & 2 != 0);
    let dasher = object.player.map(|id| &game[id]).filter(|it| glows && it.is_in_dash_mode());
    match dasher {
        _ if glows
            && matches!(object.state, states::METALSONIC_DASH | states::METALSONIC_BOUNCE) =>
        {
            Dye::DashMode
        }
        _ if look.is_colourised => Dye::Rainbow,
        Some(player) if player.stats.has(SkinFlags::MACHINE) => Dye::DashMode,
        Some(_) => Dye::Rainbow,
        None => look.skin.filter(|_| look.sprite == sprites::PLAY).map_or(Dye::Default, Dye::Skin),
    }
}
