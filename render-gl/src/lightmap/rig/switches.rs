//! The styles that are given to lamps with a name.

use engine_core::level::Level;

use super::keys::{Keys, POSITIVE};
use crate::lightmap::BakeError;

/// Lights with a name take the styles from this one up.
const FIRST_STYLE: u8 = 32;
const MAX_SWITCHES: usize = 32;
const STARTS_OFF: u32 = 1;

#[derive(Clone, Debug)]
struct Switch {
    name: String,
    /// The style that its lamps follow while they are on.
    pattern: u8,
    starts_on: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Switches(Vec<Switch>);

impl Switches {
    /// The style to store a lamp's light in. `pattern` is the one that its keys ask for.
    pub fn style_for(&mut self, keys: &Keys, pattern: u8) -> Result<u8, BakeError> {
        let Some(name) = keys.text("targetname") else { return Ok(pattern) };
        let is_named = |switch: &&Switch| switch.name.eq_ignore_ascii_case(name);
        let known = self.0.iter().position(|it| is_named(&it) && it.pattern == pattern);
        let number = known.unwrap_or(self.0.len());
        if number == MAX_SWITCHES {
            let limit =
                format!("the {MAX_SWITCHES} pairs of a name and a style that lights may have");
            return Err(keys.fault(format!("{name:?} is one more than {limit}")));
        }
        if known.is_none() {
            let flags = keys.number("spawnflags", POSITIVE)?.unwrap_or(0.0) as u32;
            let starts_on =
                self.0.iter().find(is_named).map_or(flags & STARTS_OFF == 0, |it| it.starts_on);
            self.0.push(Switch { name: name.into(), pattern, starts_on });
        }
        Ok(FIRST_STYLE + number as u8)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The style whose pattern the lights of `style` follow at present, unless they are off.
    pub fn pattern_of(&self, level: &Level, style: u8) -> Option<u8> {
        match style.checked_sub(FIRST_STYLE).and_then(|number| self.0.get(usize::from(number))) {
            Some(it) => level.light_switches.is_on(&it.name, it.starts_on).then_some(it.pattern),
            None => Some(style),
        }
    }
}
