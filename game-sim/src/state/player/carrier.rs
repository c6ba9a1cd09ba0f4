//! What can take hold of a player.

use std::hash::Hash;

/// What has hold of a player (`CR_`). The object that does so is the tracer of the player's object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Carrier {
    /// A handle, or any other object that it hangs from.
    Generic,
    /// Another player, who flies.
    Player,
    /// NiGHTS flight.
    Nights,
    /// The fall at the end of NiGHTS flight.
    NightsFall,
    /// Goop that holds it still.
    Goop,
    /// A zoom tube. The tracer is the next waypoint.
    Tube,
    /// A rope. The tracer is the next waypoint.
    Rope,
    /// The end of a chain.
    Chain,
    /// A minecart.
    Minecart,
    /// A rock that it rolls along.
    Rollout,
    /// A pterabyte.
    Pterabyte,
    /// A dust devil.
    DustDevil,
    /// The air from a fan, or from a sector that blows.
    Fan,
    /// One that only a script gives, by its number.
    Numbered(u16),
}

impl Carrier {
    /// In the order of their numbers, from 1.
    #[rustfmt::skip]
    const STOCK: [Self; 13] = [
        Self::Generic, Self::Player, Self::Nights, Self::NightsFall, Self::Goop, Self::Tube,
        Self::Rope, Self::Chain, Self::Minecart, Self::Rollout, Self::Pterabyte, Self::DustDevil,
        Self::Fan,
    ];

    pub(crate) fn from_number(number: u16) -> Option<Self> {
        let place = usize::from(number.checked_sub(1)?);
        Some(Self::STOCK.get(place).copied().unwrap_or(Self::Numbered(number)))
    }

    pub(crate) fn number(self) -> u16 {
        match self {
            Self::Numbered(number) => number,
            _ => Self::STOCK.iter().position(|&it| it == self).map_or(0, |place| place as u16 + 1),
        }
    }

    /// Whether it keeps its hold when the player is reset.
    pub(crate) fn outlasts_reset(self) -> bool {
        matches!(self, Self::Nights | Self::NightsFall | Self::Goop | Self::Minecart)
    }
}

/// What has been moving the ground or the air around a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Conveyance {
    /// Nothing.
    #[default]
    None,
    /// A polyobject, in this tic.
    Polyobject,
    /// Wind or a current.
    Pusher,
    /// A polyobject, in the tic before.
    PolyobjectLastTic,
    /// A conveyor belt.
    Belt,
}
