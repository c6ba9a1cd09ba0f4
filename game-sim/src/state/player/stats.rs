//! How a character runs and jumps.

use std::hash::Hash;

use bitflags::bitflags;
use engine_core::graphics::Skin;
use engine_core::load::soc::leading_decimal;
use engine_core::math::Fixed;
use engine_core::world::TypeId;

use crate::content::skins::{setting, switches};
use crate::definitions::{Definitions, types};

/// Defines an enum whose variants have SRB2's numbers, in order from 0.
macro_rules! numbered {
    ($(#[$doc:meta])* enum $name:ident { $($(#[$about:meta])* $variant:ident,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$about])* $variant,)+
            /// Any other number, which only a script gives a meaning.
            Custom(u8),
        }

        impl $name {
            const STOCK: &[Self] = &[$(Self::$variant),+];

            pub(crate) fn from_number(number: u8) -> Self {
                Self::STOCK.get(usize::from(number)).copied().unwrap_or(Self::Custom(number))
            }

            pub(crate) fn number(self) -> u8 {
                match self {
                    Self::Custom(number) => number,
                    _ => Self::STOCK.iter().take_while(|&&stock| stock != self).count() as u8,
                }
            }
        }
    };
}
pub(super) use numbered;

numbered! {
    /// What pressing jump in mid-air does (`CA_`).
    enum Ability {
        /// Nothing.
        #[default]
        None,
        /// A dash through the air.
        Thok,
        /// Flight, for a time.
        Fly,
        /// Gliding, and climbing walls.
        Glide,
        /// A dash at the nearest enemy, spring or monitor.
        HomingThok,
        /// Flight, under water only.
        Swim,
        /// A second jump.
        DoubleJump,
        /// Hovering while jump is held.
        Float,
        /// Falling slowly while jump is held.
        SlowFall,
        /// Pushing enemies away, or with spin pulling them in.
        Telekinesis,
        /// Reversing the vertical speed.
        FallSwitch,
        /// Nothing, but the faster the run, the higher the jump.
        JumpBoost,
        /// A drilling arc through the air.
        AirDrill,
        /// A second jump and a dash at once.
        JumpThok,
        /// Bouncing off the ground while jump is held.
        Bounce,
        /// A hammer swung all round.
        TwinSpin,
    }
}

numbered! {
    /// What pressing spin on the ground does (`CA2_`).
    enum SpinAbility {
        /// Nothing.
        #[default]
        None,
        /// Rolling, or from rest a spin dash.
        SpinDash,
        /// A shot at the nearest enemy.
        Gunslinger,
        /// A hop and a blow with a hammer.
        Melee,
    }
}

bitflags! {
    /// A skin's options (`SF_`), with SRB2's values.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct SkinFlags: u32 {
        /// Has a super form.
        const SUPER = 1 << 0;
        /// Does not curl up to jump while super.
        const NO_SUPER_SPIN = 1 << 1;
        /// Raises no dust while charging a spin dash.
        const NO_SPIN_DASH_DUST = 1 << 2;
        /// Its sprites are drawn at another scale.
        const HI_RES = 1 << 3;
        /// Never skids.
        const NO_SKID = 1 << 4;
        /// Its animations do not quicken with its speed.
        const NO_SPEED_ADJUST = 1 << 5;
        /// Runs on water.
        const RUN_ON_WATER = 1 << 6;
        /// Does not curl up to jump.
        const NO_JUMP_SPIN = 1 << 7;
        /// Its jump hurts nothing.
        const NO_JUMP_DAMAGE = 1 << 8;
        /// Hurts what it lands on.
        const STOMP_DAMAGE = 1 << 9;
        /// Is a robot.
        const MACHINE = 1 << 10;
        /// Gains top speed by running on.
        const DASH_MODE = 1 << 11;
        /// Its waiting animation is faster.
        const FAST_WAIT = 1 << 12;
        /// Its teetering animation is faster.
        const FAST_EDGE = 1 << 13;
        /// Can use its ability again before it lands.
        const MULTI_ABILITY = 1 << 14;
        /// Its sprite is not turned in NiGHTS flight.
        const NO_NIGHTS_ROTATION = 1 << 15;
        /// Does not look super in NiGHTS flight.
        const NO_NIGHTS_SUPER = 1 << 16;
        /// Keeps its usual sprites while super.
        const NO_SUPER_SPRITES = 1 << 17;
        /// Jumps no higher while super.
        const NO_SUPER_JUMP_BOOST = 1 << 18;
        /// Breaks any bustable block that it touches.
        const CAN_BUST_WALLS = 1 << 19;
        /// Cannot use a shield's move.
        const NO_SHIELD_ABILITY = 1 << 20;

        const _ = !0;
    }
}

impl SkinFlags {
    /// A skin's `flags`, changed by the keys that each name one flag.
    pub(crate) fn of(skin: &Skin, definitions: &Definitions) -> Self {
        let value =
            |text: &str| definitions.evaluate(text).map(|bits| Self::from_bits_retain(bits as u32));
        let mut flags = value(&skin.flags).unwrap_or_default();
        for (key, is_on) in switches(skin) {
            flags.set(value(&format!("SF_{key}")).unwrap_or_default(), is_on);
        }
        flags
    }
}

/// A player's own copy of its skin's statistics, which scripts may change.
/// The fields that [`Skin`] also has mean the same here.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// The top running speed.
    pub normal_speed: Fixed,
    /// The speed from which the running animation plays.
    pub run_speed: Fixed,
    /// The strength of the jump ability.
    pub action_speed: Fixed,
    /// The speed of a spin dash that was not charged.
    pub min_dash: Fixed,
    /// The speed of a fully charged spin dash.
    pub max_dash: Fixed,
    /// Half the width.
    pub radius: Fixed,
    /// The height when standing.
    pub height: Fixed,
    /// The height when curled up.
    pub spin_height: Fixed,
    /// Multiplies all acceleration.
    pub thrust_factor: u8,
    /// The acceleration from rest.
    pub accel_start: u8,
    /// The acceleration gained with speed.
    pub acceleration: u8,
    /// Multiplies the speed of a jump.
    pub jump_factor: Fixed,
    /// The jump ability.
    pub ability: Ability,
    /// What the spin button does.
    pub spin_ability: SpinAbility,
    /// The skin's `SF_` flags.
    pub flags: SkinFlags,
    /// The factor on the camera's distance.
    pub camera_scale: Fixed,
    /// The factor on a shield's size.
    pub shield_scale: Fixed,
    /// What it leaves behind in a thok; type 0 is nothing.
    pub thok_item: TypeId,
    /// What it leaves behind in a fast roll.
    pub spin_item: TypeId,
    /// What it leaves while charging a spin dash, or else shoots or throws with its spin ability.
    pub rev_item: TypeId,
}

impl Stats {
    /// Whether it has all of `flags`.
    pub fn has(&self, flags: SkinFlags) -> bool {
        self.flags.contains(flags)
    }

    /// Whether it can roll and spin dash.
    pub fn spins(&self) -> bool {
        self.spin_ability == SpinAbility::SpinDash
    }

    /// The statistics that a skin gives.
    pub(crate) fn of(skin: &Skin, definitions: &Definitions) -> Self {
        let number = |text: &str| definitions.evaluate(text).unwrap_or(0) as u8;
        // The player's type holds the items of a skin that names none.
        let stock = &definitions.types[types::PLAYER];
        let item = |key, stock: i32| {
            let named = setting(skin, key).map(|text| definitions.evaluate(text).unwrap_or(0));
            TypeId(named.filter(|&kind| kind >= 0).unwrap_or(stock) as u32)
        };
        let shield_scale = setting(skin, "shieldscale").map(leading_decimal);
        Self {
            normal_speed: skin.normal_speed,
            run_speed: skin.run_speed,
            action_speed: skin.action_speed,
            min_dash: skin.min_dash,
            max_dash: skin.max_dash,
            radius: skin.radius,
            height: skin.height,
            spin_height: skin.spin_height,
            thrust_factor: skin.thrust_factor as u8,
            accel_start: skin.accel_start as u8,
            acceleration: skin.acceleration as u8,
            jump_factor: skin.jump_factor,
            ability: Ability::from_number(number(&skin.ability)),
            spin_ability: SpinAbility::from_number(number(&skin.ability2)),
            flags: SkinFlags::of(skin, definitions),
            camera_scale: skin.camera_scale,
            shield_scale: shield_scale.map_or(Fixed::ONE, Fixed::from_f64),
            thok_item: item("thokitem", stock.pain_chance),
            spin_item: item("spinitem", stock.damage),
            rev_item: item("revitem", stock.raise_state.0 as i32),
        }
    }
}
