//! `Light` blocks, and the `Sprite` blocks that give a sprite one of them.

use engine_core::world::SpriteNumber;

use super::{Outcome, Soc, leading_number, unknown};

/// The numbers that a light may have.
const NUMBERS: std::ops::RangeInclusive<i32> = 1..=60;

impl Soc<'_> {
    pub(super) fn light(&mut self, number: i32) -> Outcome {
        let number = self.subject(|_| light_number(number))?;
        self.definitions.lights.entry(number).or_default();
        self.fields(|soc, key, value| {
            let light = soc.definitions.lights.entry(number).or_default();
            let length = || value.split(' ').next()?.parse().ok().filter(|it: &f64| it.is_finite());
            let length = || length().ok_or_else(|| format!("'{value}' is not a number"));
            match key {
                "type" => light.kind = leading_number(value),
                "offsetx" => light.offset.x = length()?,
                "offsety" => light.offset.y = length()?,
                "coronacolor" => light.corona_colour = colour(value)?,
                "coronaradius" => light.corona_radius = length()?,
                "dynamiccolor" => light.colour = colour(value)?,
                "dynamicradius" => light.radius = length()?,
                _ => return Err(unknown(key)),
            }
            Ok(())
        });
        Ok(())
    }

    pub(super) fn set_sprite_light(&mut self, sprite: SpriteNumber, value: &str) -> Outcome {
        let number = Some(leading_number(value)).filter(|&number| number != 0);
        let number = number.map(light_number).transpose()?;
        self.definitions.sprite_lights.insert(sprite.0, number);
        self.lights_used.extend(number.map(|number| (self.line, number)));
        Ok(())
    }

    /// Call it at the end of the text, since a light may come after its sprite.
    pub(super) fn warn_of_missing_lights(&mut self) {
        for (line, number) in std::mem::take(&mut self.lights_used) {
            if !self.definitions.lights.contains_key(&number) {
                let fault =
                    format!("no block defines light {number}; built-in lights are not supported");
                (self.report)(line, fault);
            }
        }
    }
}

fn light_number(number: i32) -> Outcome<u8> {
    let fault = || format!("a light's number is from 1 to {}, not {number}", NUMBERS.end());
    NUMBERS.contains(&number).then_some(number as u8).ok_or_else(fault)
}

/// A number whose lowest byte is red, and whose next two are green and blue.
fn colour(value: &str) -> Outcome<[u8; 3]> {
    let word = value.split(' ').next().unwrap_or_default().to_ascii_lowercase();
    let number = word.strip_prefix("0x").map_or(word.parse(), |hex| i64::from_str_radix(hex, 16));
    let [red, green, blue, ..] =
        number.map_err(|_| format!("'{value}' is not a colour"))?.to_le_bytes();
    Ok([red, green, blue])
}
