//! The orb that shows a shield, and how it keeps up with its wearer.
//!
//! An orb's `threshold` is the kind of shield that it stands for, and its `move_count` is the
//! number of spare hits that a force shield's orb shows.

use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId, Status, TypeId};

use crate::definitions::{ObjectType, colours, states, types};
use crate::state::Shield;
use crate::{Game, objects, physics};

/// Marks an orb that is hidden because its wearer's shields have no size.
const SIZELESS: Modes = Modes::JUST_ATTACKED;

fn orb_type(shield: Shield) -> Option<TypeId> {
    Some(match shield.kind() {
        Shield::FORCE => types::FORCE_ORB,
        Shield::WHIRLWIND => types::WHIRLWIND_ORB,
        Shield::ATTRACTION => types::ATTRACT_ORB,
        Shield::ELEMENTAL => types::ELEMENTAL_ORB,
        Shield::ARMAGEDDON => types::ARMAGEDDON_ORB,
        Shield::PITY | Shield::PINK => types::PITY_ORB,
        Shield::FLAME => types::FLAMEAURA_ORB,
        Shield::BUBBLE => types::BUBBLEWRAP_ORB,
        Shield::THUNDER => types::THUNDERCOIN_ORB,
        _ => return None,
    })
}

/// Gives a player a new orb for its shield, in place of any of the same type.
#[doc(alias = "P_SpawnShieldOrb")]
pub(crate) fn spawn_shield_orb(game: &mut Game, id: PlayerId) {
    if game.hook(|hooks, game| hooks.shield_spawn(game, id)) {
        return;
    }
    let (shield, body) = (game[id].shield, game[id].object);
    let Some(kind) = orb_type(shield) else { return };
    objects::for_each_of_type(game, kind, |game, old| {
        if game[old].target == Some(body) {
            objects::remove_object(game, old);
        }
    });

    let Some(orb) = objects::spawn(game, kind, game[body].position) else { return };
    let (is_pink, own_colour) = (shield.outer() == Shield::PINK, game.type_of(orb).pain_chance);
    let object = &mut game[orb];
    object.modes.insert(Modes::SHIELD);
    (object.target, object.threshold) = (Some(body), shield.kind().0.into());
    object.look.colour = if is_pink { colours::PINK } else { own_colour as u16 };
    object.look.is_colourised |= is_pink;
    objects::hide_from(game, orb, body);
    add_layers(game, orb, body);
    if shield.is_force() && game.world.contains(orb) {
        game[orb].move_count = shield.spare_hits().into();
        if shield.spare_hits() == 0 {
            show_strength(game, orb);
        }
    }
}

/// An orb's see, melee and missile states are overlays. The first is its tracer.
fn add_layers(game: &mut Game, orb: ObjectId, body: ObjectId) -> Option<()> {
    let ObjectType { see_state, melee_state, missile_state, .. } = *game.type_of(orb);
    for (index, state) in [see_state, melee_state, missile_state].into_iter().enumerate() {
        let position = game.world.get(orb)?.position;
        if state != states::NULL
            && let Some(layer) = objects::spawn(game, types::OVERLAY, position)
        {
            game[layer].target = Some(orb);
            objects::hide_from(game, layer, body);
            objects::set_state(game, layer, state);
            if index == 0 {
                game.world.get_mut(orb)?.tracer = Some(layer);
            }
        }
    }
    Some(())
}

/// A force shield with no spare hit shows its pain state, or else fades.
fn show_strength(game: &mut Game, orb: ObjectId) {
    let ObjectType { pain_state, spawn_state, .. } = *game.type_of(orb);
    let is_weak = game[orb].move_count < 1;
    if pain_state == states::NULL {
        game[orb].modes.set(Modes::SHADOW, is_weak);
    } else {
        objects::set_state(game, orb, if is_weak { pain_state } else { spawn_state });
    }
}

/// The player whose shield an orb shows. An orb that shows none is removed.
fn wearer_or_remove(game: &mut Game, orb: ObjectId) -> Option<PlayerId> {
    let shown = Shield(game[orb].threshold as u16);
    let body = objects::target_of(game, orb).map(|body| &game[body]).filter(|it| it.is_alive());
    let wearer = body.and_then(|body| body.player).filter(|&id| {
        let (player, worn) = (&game[id], game[id].shield.outer());
        let is_outshone = player.is_super() || player.powers.invincibility > 1;
        let is_worn = if shown.is_force() { worn.is_force() } else { worn == shown };
        is_worn && worn != Shield::NONE && !is_outshone
    });
    if wearer.is_none() {
        objects::remove_object(game, orb);
    }
    wearer
}

/// Has an orb moved at the end of the tic, and says whether it is still there.
#[doc(alias = "P_AddShield")]
pub(crate) fn queue_shield(game: &mut Game, orb: ObjectId) -> bool {
    wearer_or_remove(game, orb).inspect(|&id| game[id].orbs_to_move.push(orb)).is_some()
}

#[doc(alias = "P_RunShields")]
pub(crate) fn move_shields(game: &mut Game) {
    for id in game.player_ids() {
        let mut orbs = std::mem::take(&mut game[id].orbs_to_move);
        for orb in orbs.drain(..) {
            if game.world.contains(orb) {
                follow_wearer(game, orb);
            }
        }
        game[id].orbs_to_move = orbs;
    }
}

#[doc(alias = "P_ShieldLook")]
fn follow_wearer(game: &mut Game, orb: ObjectId) {
    let Some(id) = wearer_or_remove(game, orb) else { return };
    let spare_hits = game[id].shield.spare_hits().into();
    if Shield(game[orb].threshold as u16).is_force()
        && std::mem::replace(&mut game[orb].move_count, spare_hits) != spare_hits
    {
        show_strength(game, orb);
        if !game.world.contains(orb) {
            return;
        }
    }
    let is_flipped = game.body(id).is_flipped();
    game[orb].flags.insert(ObjectFlags::NO_CLIP_HEIGHT);
    game[orb].status.set(Status::FLIPPED, is_flipped);
    fit_size(game, orb, id);

    // It sinks a little when its wearer curls up, so as to stay round the middle.
    let body = game.body(id);
    let lift = body.scaled(2) - (objects::standing_height(game, id) - body.height) / 3;
    let z = if is_flipped { body.top() - game[orb].height - lift } else { body.position.z + lift };
    let point = body.xy();
    objects::move_to(game, orb, point.extend(z));
    physics::check_position(game, orb, point);
}

fn fit_size(game: &mut Game, orb: ObjectId, id: PlayerId) {
    let own_scale = game.body(id).scale;
    let scale = own_scale * game[id].stats.shield_scale;
    let is_sizeless = scale <= Fixed::ZERO;
    objects::set_scale_and_goal(game, orb, if is_sizeless { own_scale } else { scale });
    if is_sizeless || game[orb].modes.contains(SIZELESS) {
        game[orb].modes.set(Modes::HIDDEN | SIZELESS, is_sizeless);
    }
}
