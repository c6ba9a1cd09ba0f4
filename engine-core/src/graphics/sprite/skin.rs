//! Playable characters, as an `S_SKIN` lump describes them.

use std::cell::Cell;
use std::collections::HashMap;

use crate::archive::Lump;
use crate::graphics::warnings::Warnings;
use crate::graphics::{AssetError, SpriteId};
use crate::math::Fixed;
use crate::text::{leading_number, without_bom};

/// A playable character: its statistics and its animations. The default has no animations.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skin {
    /// The name that commands and scripts use, in lower case.
    pub name: String,
    /// The name that players see.
    pub real_name: String,
    /// The name beside its lives.
    pub hud_name: String,
    /// The name of its super form.
    pub super_name: String,
    /// The top running speed, in units per tic.
    pub normal_speed: Fixed,
    /// The speed from which the running animation plays.
    pub run_speed: Fixed,
    /// The strength of the jump ability.
    pub action_speed: Fixed,
    /// The speed of a spin dash that was not charged.
    pub min_dash: Fixed,
    /// The speed of a fully charged spin dash.
    pub max_dash: Fixed,
    /// Half the width of the collision box.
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
    /// Multiplies the size of the sprites.
    pub sprite_scale: Fixed,
    /// Multiplies the chase camera's distance.
    pub camera_scale: Fixed,
    /// The first of the 16 palette indices that the player's colour replaces.
    pub start_colour: u8,
    /// The name of the colour that it starts with, such as `Green`.
    pub preferred_colour: String,
    /// The jump ability, as a SOC expression such as `CA_THOK`.
    pub ability: String,
    /// The spin ability, as a SOC expression such as `CA2_SPINDASH`.
    pub ability2: String,
    /// The `SF_` flags, as a SOC expression.
    pub flags: String,
    /// Every other line in order, as its lower-case key and its value: single flags, object
    /// types, further colours and sounds.
    pub other_settings: Vec<(String, String)>,
    /// Sprites by name and by whether they are of the super form.
    pub(super) animations: HashMap<(String, bool), SpriteId>,
}

impl Default for Skin {
    fn default() -> Self {
        Self {
            name: "skin".to_owned(),
            real_name: "Someone".to_owned(),
            hud_name: "???".to_owned(),
            super_name: "Someone super".to_owned(),
            normal_speed: Fixed::from_int(36),
            run_speed: Fixed::from_int(28),
            action_speed: Fixed::from_int(30),
            min_dash: Fixed::from_int(15),
            max_dash: Fixed::from_int(70),
            radius: Fixed::from_int(16),
            height: Fixed::from_int(48),
            // Two thirds is rounded down first, which leaves this just under 32.
            spin_height: Fixed::from_raw(48 * (2 * Fixed::ONE.raw() / 3)),
            thrust_factor: 5,
            accel_start: 96,
            acceleration: 40,
            jump_factor: Fixed::ONE,
            sprite_scale: Fixed::ONE,
            camera_scale: Fixed::ONE,
            start_colour: 96,
            preferred_colour: "Green".to_owned(),
            ability: "CA_NONE".to_owned(),
            ability2: "CA2_SPINDASH".to_owned(),
            flags: "0".to_owned(),
            other_settings: Vec::new(),
            animations: HashMap::new(),
        }
    }
}

/// The names that one lump gives.
#[derive(Default)]
struct Names {
    name: Option<String>,
    real: Option<String>,
    hud: Option<String>,
    super_form: Option<String>,
}

impl Names {
    /// Returns false if the key is not a name's.
    fn set(&mut self, key: &str, value: &str) -> bool {
        let (name, value) = match key {
            "name" => (&mut self.name, value.to_ascii_lowercase()),
            "realname" => (&mut self.real, value.replace('_', " ")),
            "hudname" => (&mut self.hud, value.replace('_', " ")),
            "supername" => (&mut self.super_form, value.replace('_', " ")),
            _ => return false,
        };
        *name = Some(value);
        true
    }

    /// Those that are left out follow from the rest. A patch's `name` only says whose it is.
    fn apply(self, skin: &mut Skin, is_new: bool) {
        let Self { name, real, hud, super_form } = self;
        let plain = name.as_ref().filter(|_| is_new).map(|name| name.replace('_', " "));
        let super_form =
            super_form.or(real.as_ref().or(plain.as_ref()).map(|name| format!("Super {name}")));
        let capitals = plain.as_deref().map(str::to_ascii_uppercase);
        for (field, value) in [
            (&mut skin.name, name),
            (&mut skin.real_name, real.clone().or(hud.clone()).or(plain)),
            (&mut skin.hud_name, hud.or(real).or(capitals)),
            (&mut skin.super_name, super_form),
        ] {
            *field = value.unwrap_or(std::mem::take(field));
        }
    }
}

impl Skin {
    /// The sprite of an animation such as `STND` or `RUN_`.
    pub fn animation(&self, name: &str) -> Option<SpriteId> {
        self.animations.get(&(name.to_ascii_uppercase(), false)).copied()
    }

    /// The sprite of an animation of the super form.
    pub fn super_animation(&self, name: &str) -> Option<SpriteId> {
        self.animations.get(&(name.to_ascii_uppercase(), true)).copied()
    }

    /// Applies the `key = value` lines of an `S_SKIN` or `P_SKIN` lump.
    pub(super) fn read(&mut self, lump: Lump, warnings: &Warnings) -> Result<(), AssetError> {
        let bytes = lump.read()?;
        let mut names = Names::default();
        for (text, line) in String::from_utf8_lossy(without_bom(&bytes)).lines().zip(1..) {
            let text = text.split('#').next().and_then(|text| text.split("//").next());
            let mut words =
                text.unwrap_or_default().split([' ', '\t', '=']).filter(|w| !w.is_empty());
            let Some(key) = words.next() else { continue };
            let value = words.next().unwrap_or_default();
            let lower_key = key.to_ascii_lowercase();
            if !names.set(&lower_key, value) && !self.set(&lower_key, value) {
                warnings.add(format!("{lump}, line {line}: {key} is 0, as {value:?} is no number"));
            }
        }
        names.apply(self, lump.is_definition("S_SKIN"));
        Ok(())
    }

    /// Returns false if a number was needed and `value` is not one. It is then 0, as in SRB2.
    fn set(&mut self, key: &str, value: &str) -> bool {
        // Like SRB2, this stops at the end of the number: real skins have values like `28<<16`.
        let parsed = leading_number(value).ok_or(());
        let is_understood = Cell::new(true);
        let number = || *parsed.as_ref().inspect_err(|_| is_understood.set(false)).unwrap_or(&0.0);
        let integer = || number() as i32;
        let units = || Fixed::from_raw(integer().wrapping_mul(Fixed::ONE.raw()));
        let factor = || Fixed::from_f64(number());
        match key {
            "normalspeed" => self.normal_speed = units(),
            "runspeed" => self.run_speed = units(),
            "actionspd" => self.action_speed = units(),
            "mindash" => self.min_dash = units(),
            "maxdash" => self.max_dash = units(),
            "radius" => self.radius = units(),
            "height" => self.height = units(),
            "spinheight" => self.spin_height = units(),
            "thrustfactor" => self.thrust_factor = integer(),
            "accelstart" => self.accel_start = integer(),
            "acceleration" => self.acceleration = integer(),
            "jumpfactor" => self.jump_factor = factor(),
            "highresscale" => self.sprite_scale = factor(),
            "camerascale" => self.camera_scale = factor(),
            "startcolor" => self.start_colour = integer() as u8,
            "prefcolor" => self.preferred_colour = value.to_owned(),
            "ability" => self.ability = value.to_owned(),
            "ability2" => self.ability2 = value.to_owned(),
            "flags" => self.flags = value.to_owned(),
            _ => self.other_settings.push((key.to_owned(), value.to_owned())),
        }
        is_understood.get()
    }
}
