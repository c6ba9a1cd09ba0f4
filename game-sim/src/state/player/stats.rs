//! How a character runs and jumps.

use std::hash::Hash;

use engine_core::graphics::Skin;
use engine_core::math::Fixed;

/// What pressing jump in mid-air does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ability {
    /// Nothing. Skins with an ability that the engine lacks get this too.
    #[default]
    None,
    /// A dash through the air.
    Thok,
    /// Flight, for a time.
    Fly,
    /// Gliding, and climbing walls.
    Glide,
    /// A second jump.
    DoubleJump,
    /// One that the engine lacks, by its `CA_` number.
    Unsupported(u8),
}

impl Ability {
    /// SRB2's number for it (`CA_`).
    pub(crate) fn number(self) -> u8 {
        match self {
            Self::None => 0,
            Self::Thok => 1,
            Self::Fly => 2,
            Self::Glide => 3,
            Self::DoubleJump => 6,
            Self::Unsupported(number) => number,
        }
    }

    pub(crate) fn from_number(number: u8) -> Self {
        Self::named(&number.to_string()).unwrap_or(Self::Unsupported(number))
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_uppercase().as_str() {
            "CA_NONE" | "0" => Self::None,
            "CA_THOK" | "1" => Self::Thok,
            "CA_FLY" | "2" => Self::Fly,
            "CA_GLIDEANDCLIMB" | "3" => Self::Glide,
            "CA_DOUBLEJUMP" | "6" => Self::DoubleJump,
            _ => return None,
        })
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
    pub thrust_factor: i32,
    /// The acceleration from rest.
    pub accel_start: i32,
    /// The acceleration gained with speed.
    pub acceleration: i32,
    /// Multiplies the speed of a jump.
    pub jump_factor: Fixed,
    /// The jump ability.
    pub ability: Ability,
    /// What the spin button does (`CA2_`).
    pub spin_ability: u8,
    /// Its `SF_` options.
    pub flags: u32,
    /// The factor on the camera's distance.
    pub camera_scale: Fixed,
    /// The factor on a shield's size.
    pub shield_scale: Fixed,
    /// The types of what it leaves behind in a thok, a roll and a spin dash.
    pub trails: [u32; 3],
}

impl Stats {
    /// `SF_CANBUSTWALLS`, the one flag that the engine acts on.
    const BREAKS_WALLS: u32 = 1 << 19;

    /// Whether it can roll and spin dash.
    pub fn spins(&self) -> bool {
        self.spin_ability == 1
    }

    /// Whether it breaks any bustable block that it touches.
    pub fn breaks_walls(&self) -> bool {
        self.flags & Self::BREAKS_WALLS != 0
    }

    /// The statistics that a skin gives.
    pub(crate) fn of(skin: &Skin) -> Self {
        let sets_flag = |(key, value): &(String, String)| {
            key == "canbustwalls" && value.starts_with(['1', 't', 'T', 'y', 'Y'])
        };
        let breaks_walls = skin.flags.to_ascii_uppercase().contains("SF_CANBUSTWALLS")
            || skin.other_settings.iter().any(sets_flag);
        Self {
            normal_speed: skin.normal_speed,
            run_speed: skin.run_speed,
            action_speed: skin.action_speed,
            min_dash: skin.min_dash,
            max_dash: skin.max_dash,
            radius: skin.radius,
            height: skin.height,
            spin_height: skin.spin_height,
            thrust_factor: skin.thrust_factor,
            accel_start: skin.accel_start,
            acceleration: skin.acceleration,
            jump_factor: skin.jump_factor,
            ability: Ability::named(&skin.ability).unwrap_or_default(),
            spin_ability: (spin_ability(skin) == Some(true)).into(),
            flags: if breaks_walls { Self::BREAKS_WALLS } else { 0 },
            camera_scale: skin.camera_scale,
            shield_scale: Fixed::ONE,
            trails: [0; 3],
        }
    }
}

/// Whether a skin has the spin dash, or `None` if it has something that the engine lacks.
fn spin_ability(skin: &Skin) -> Option<bool> {
    match skin.ability2.to_ascii_uppercase().as_str() {
        "CA2_NONE" | "CA_NONE" | "0" => Some(false),
        "CA2_SPINDASH" | "1" => Some(true),
        _ => None,
    }
}

/// A warning for each of a skin's abilities that the engine lacks.
pub(crate) fn unsupported_abilities(skin: &Skin) -> impl Iterator<Item = String> {
    let jump = Ability::named(&skin.ability).is_none().then_some(&skin.ability);
    let spin = spin_ability(skin).is_none().then_some(&skin.ability2);
    (jump.into_iter().chain(spin))
        .map(|ability| format!("skin {}: the ability {ability} is not supported", skin.name))
}
