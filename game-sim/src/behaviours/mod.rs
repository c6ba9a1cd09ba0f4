//! What each kind of object does beyond its states' actions: one row each.

mod enemies;
mod fans;
mod fixtures;
mod hazards;
mod monitors;
mod overlay;
mod plain;
mod player;
mod prizes;
mod pushables;
mod rings;
mod scenery;
mod spikes;
mod water;

use strum::VariantArray;

use crate::definitions::BehaviourId;
use crate::game::Behaviour;

pub(crate) use self::overlay::move_overlays;

pub(crate) fn table() -> Vec<&'static Behaviour> {
    BehaviourId::VARIANTS.iter().copied().map(row).collect()
}

/// The row that a type names.
fn row(id: BehaviourId) -> &'static Behaviour {
    match id {
        // Other rules look for a sign or a pivot, which does nothing by itself.
        BehaviourId::Plain | BehaviourId::Sign | BehaviourId::Pivot => &plain::PLAIN,
        BehaviourId::Multiplayer => &Behaviour { is_placed: false, ..plain::PLAIN },
        BehaviourId::Player => &player::PLAYER,
        BehaviourId::Ring => &rings::RING,
        BehaviourId::SpilledRing => &rings::SPILLED_RING,
        BehaviourId::Sphere => &rings::SPHERE,
        BehaviourId::Token => &prizes::TOKEN,
        BehaviourId::Emblem => &prizes::EMBLEM,
        BehaviourId::Emerald => &prizes::EMERALD,
        BehaviourId::Fan => &fans::FAN,
        BehaviourId::Steam => &fans::STEAM,
        BehaviourId::Spike => &spikes::SPIKE,
        BehaviourId::SpikeBall => &spikes::SPIKE_BALL,
        BehaviourId::StarPost => &fixtures::STAR_POST,
        BehaviourId::Air => &water::AIR,
        BehaviourId::Bubble => &water::BUBBLE,
        BehaviourId::BubblePatch => &water::BUBBLE_PATCH,
        BehaviourId::Drop => &water::DROP,
        BehaviourId::FlameJet => &hazards::FLAME_JET,
        BehaviourId::Tumbleweed => &scenery::TUMBLEWEED,
        BehaviourId::Rock => &hazards::ROCK,
        BehaviourId::Handle => &fixtures::HANDLE,
        BehaviourId::SpringShell => &enemies::SPRING_SHELL,
        BehaviourId::Fish => &enemies::FISH,
        BehaviourId::Skim => &enemies::SKIM,
        BehaviourId::Buzz => &enemies::BUZZ,
        BehaviourId::Animal => &scenery::ANIMAL,
        BehaviourId::Ambient => &scenery::AMBIENT,
        BehaviourId::Overlay => &overlay::OVERLAY,
    }
}
