//! The kinds of damage (`DMG_`).

use engine_core::tick::DamageType;

/// No element.
pub const PLAIN: DamageType = DamageType(0);
/// Bad water.
pub const WATER: DamageType = DamageType(1);
/// Fire.
pub const FIRE: DamageType = DamageType(2);
/// Electricity.
pub const ELECTRIC: DamageType = DamageType(3);
/// Spikes.
pub const SPIKE: DamageType = DamageType(4);
/// The blast of an armageddon shield.
pub const NUKE: DamageType = DamageType(5);
/// Death with no particular cause.
pub const INSTANT_DEATH: DamageType = DamageType(128);
/// Out of air in water.
pub const DROWNED: DamageType = DamageType(129);
/// Out of air in space.
pub const SUFFOCATED: DamageType = DamageType(130);
/// A bottomless pit.
pub const PIT: DamageType = DamageType(131);
/// Too little room.
pub const CRUSHED: DamageType = DamageType(132);

/// A bit that lets a player's attack hurt players.
pub const CAN_HURT_SELF: u8 = 0x40;

/// Whether it kills through any protection.
pub fn is_fatal(kind: DamageType) -> bool {
    kind.0 >= INSTANT_DEATH.0
}
