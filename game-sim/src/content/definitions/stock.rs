//! Reads the built-in definitions in `stock/`.
//!
//! A line at the margin defines an object type as `NAME key=value...`. `like=OTHER` starts from
//! an earlier type. The spawn state is `NAME` or `NAME1` unless stated. A number that ends in `u`
//! is in map units, and `HIGH:LOW` packs two into one. `light=` has the colour, the reach and the
//! height over the middle of the light that it carries. `glow=` is the same for a fixture, whose
//! light only the automatic rig adds.
//!
//! An indented line defines a run of consecutive states as `FIRST SPRITE FRAMES TICS option...`,
//! with one state for each letter of `FRAMES`. After the last comes the first (`loop`), another
//! state (`then=`) or the object's removal.

use engine_core::graphics::frame_number;
use engine_core::math::Fixed;
use engine_core::render::Glow;
use engine_core::world::{ObjectFlags, StateId};

use super::ids::SoundId;
use super::names::stock_names;
use super::object_type::ObjectType;
use super::state::{Frame, State};
use super::{Action, Colour, Definitions};
use crate::content::support::{self, Kind, Status};
use crate::definitions::sprites;

const SUBJECTS: [&str; 15] = [
    include_str!("stock/player.txt"),
    include_str!("stock/enemies.txt"),
    include_str!("stock/bosses.txt"),
    include_str!("stock/pickups.txt"),
    include_str!("stock/gadgets.txt"),
    include_str!("stock/hazards.txt"),
    include_str!("stock/maces.txt"),
    include_str!("stock/monitors.txt"),
    include_str!("stock/weapons.txt"),
    include_str!("stock/scenery.txt"),
    include_str!("stock/animals.txt"),
    include_str!("stock/effects.txt"),
    include_str!("stock/markers.txt"),
    include_str!("stock/mario.txt"),
    include_str!("stock/nights.txt"),
];

fn read_stock() -> Definitions {
    let mut stock = Definitions::default();
    for (place, name) in (0..).zip(support::names(Kind::Action, Status::Supported)) {
        let id = stock.actions.add(&name["A_".len()..].to_ascii_uppercase());
        stock.actions[id] = Some(Action::BuiltIn(place));
    }
    stock.read_names();
    stock.read_colours().expect("the stock colours are well formed");
    stock.read_sounds().expect("the stock sounds are well formed");
    for subject in SUBJECTS {
        for entry in entries(subject) {
            let mut words = entry.split_whitespace().filter(|&word| word != "\\");
            let read = if entry.starts_with(' ') {
                stock.read_states(&mut words)
            } else {
                stock.read_type(&mut words)
            };
            assert!(read.is_some(), "malformed stock definition: {entry}");
        }
    }
    stock
}

/// The lines that say something, each with the lines that a backslash joins to it.
fn entries(text: &'static str) -> impl Iterator<Item = &'static str> {
    let mut previous = ' ';
    text.split(move |next| std::mem::replace(&mut previous, next) != '\\' && next == '\n')
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn glow(value: &str, is_automatic: bool) -> Option<Glow> {
    let [colour, reach, rise] = Vec::from_iter(value.split(',')).try_into().ok()?;
    let [_, red, green, blue] = u32::from_str_radix(colour, 16).ok()?.to_be_bytes();
    let mut glow = Glow::new([red, green, blue], reach.parse().ok()?);
    (glow.offset.y, glow.is_automatic) = (rise.parse().ok()?, is_automatic);
    Some(glow)
}

type Words<'a> = &'a mut dyn Iterator<Item = &'static str>;

impl Definitions {
    /// The built-in definitions.
    pub fn stock() -> Self {
        read_stock()
    }

    fn read_names(&mut self) {
        stock_names("objects").for_each(|name| _ = self.types.add(&name));
        stock_names("states").for_each(|name| _ = self.states.add(&name));
        stock_names("sprites").for_each(|name| _ = self.sprites.add(&name));
        stock_names("animations").for_each(|name| _ = self.animations.add(&name));
        stock_names("sounds").for_each(|name| _ = self.sounds.add(&name));
    }

    fn read_colours(&mut self) -> Option<()> {
        let lines = || entries(include_str!("stock/colours.txt")).map(str::split_whitespace);
        self.colours.add("NONE");
        for mut words in lines() {
            self.colours.add(words.next()?);
        }
        for (mut words, id) in lines().zip(1..) {
            let (opposite, shade) = words.nth(1)?.split_once('/')?;
            self.colours[id] = Colour {
                ramp: u128::from_str_radix(words.next()?, 16).ok()?.to_be_bytes(),
                opposite: self.colours.find(opposite)?,
                opposite_shade: shade.parse().ok()?,
                chat_colour: words.next()?.parse::<u16>().ok()? << 12,
                is_hidden: self.colours.name(id).starts_with("SUPER"),
                ..Colour::default()
            };
        }
        Some(())
    }

    fn read_sounds(&mut self) -> Option<()> {
        const USUAL_PRIORITY: i32 = 64;
        for number in 1..self.sounds.named_count() as u32 {
            self.sounds[SoundId(number)].priority = USUAL_PRIORITY;
        }
        for entry in entries(include_str!("stock/sounds.txt")) {
            let (settings, names) = entry.split_once(':')?;
            for (place, name) in (0..).zip(names.split_whitespace().filter(|&word| word != "\\")) {
                let id = self.sounds.find(name)?;
                let sound = &mut self.sounds[id];
                match Vec::from_iter(settings.split(' '))[..] {
                    [priority, flags, ref single @ ..] => {
                        (sound.priority, sound.flags) =
                            (priority.parse().ok()?, flags.parse().ok()?);
                        sound.is_singular = !single.is_empty();
                    }
                    _ => sound.skin_sound = Some(place),
                }
            }
        }
        Some(())
    }

    fn read_type(&mut self, words: Words) -> Option<()> {
        let name = words.next()?;
        let mut words = words.peekable();
        let mut kind = match words.next_if(|word| word.starts_with("like=")) {
            Some(like) => self.types[self.types.find(like.split_once('=')?.1)?].clone(),
            None => ObjectType { health: 1000, reaction_time: 8, mass: 100, ..Default::default() },
        };
        let own_state = self.states.find(name).or_else(|| self.states.find(&format!("{name}1")));
        kind.spawn_state = own_state.unwrap_or(kind.spawn_state);
        kind.thing = None;
        for word in words {
            let (key, value) = word.split_once('=')?;
            self.set_field(&mut kind, key, value)?;
        }
        let id = self.types.find(name)?;
        self.types[id] = kind;
        Some(())
    }

    fn set_field(&self, kind: &mut ObjectType, key: &str, value: &'static str) -> Option<()> {
        let number = self.number(value);
        let state = self.states.find(value).or(number.map(|number| StateId(number as u32)));
        let sound = self.sounds.find(value).or(number.map(|number| SoundId(number as u32)));
        let length = |units: &str| units.parse().ok().map(Fixed::from_f64);
        match key {
            "thing" => kind.thing = Some(value.parse().ok()?),
            "size" => {
                let (radius, height) = value.split_once('x')?;
                (kind.radius, kind.height) = (length(radius)?, length(height)?);
            }
            "flags" => {
                let names = value.split(',').filter(|&name| name != "none");
                let flags = names.map(|name| ObjectFlags::from_name(&name.to_ascii_uppercase()));
                kind.flags = flags.collect::<Option<_>>()?;
            }
            "glow" | "light" => kind.glow = Some(glow(value, key == "glow")?),
            "health" => kind.health = number?,
            "reaction" => kind.reaction_time = number?,
            "pain_chance" => kind.pain_chance = number?,
            "speed" => kind.speed = number?,
            "mass" => kind.mass = number?,
            "damage" => kind.damage = number?,
            "priority" => kind.draw_priority = number?,
            "spawn" => kind.spawn_state = state?,
            "see" => kind.see_state = state?,
            "pain" => kind.pain_state = state?,
            "melee" => kind.melee_state = state?,
            "missile" => kind.missile_state = state?,
            "death" => kind.death_state = state?,
            "expiry" => kind.expiry_state = state?,
            "raise" => kind.raise_state = state?,
            "see_sound" => kind.see_sound = sound?,
            "attack_sound" => kind.attack_sound = sound?,
            "pain_sound" => kind.pain_sound = sound?,
            "death_sound" => kind.death_sound = sound?,
            "active_sound" => kind.active_sound = sound?,
            _ => return None,
        }
        Some(())
    }

    fn read_states(&mut self, words: Words) -> Option<()> {
        let first = self.states.find(words.next()?)?;
        let mut shared = State { sprite: self.sprites.find(words.next()?)?, ..State::default() };
        let frames: Vec<u8> = match words.next()? {
            animation if shared.sprite == sprites::PLAY => vec![self.animations.find(animation)?],
            letters => letters.bytes().map(frame_number).collect::<Option<_>>()?,
        };
        let times = words.next()?.split(',').cycle();
        for word in words {
            self.set_option(&mut shared, first, word)?;
        }

        let last = first.0 + frames.len() as u32 - 1;
        for ((frame, tics), number) in frames.into_iter().zip(times).zip(first.0..) {
            self.states[StateId(number)] = State {
                frame: shared.frame.with_field(Frame::NUMBER, frame.into()),
                tics: if tics == "ever" { -1 } else { tics.parse().ok()? },
                next: if number == last { shared.next } else { StateId(number + 1) },
                ..shared
            };
        }
        Some(())
    }

    fn set_option(&mut self, state: &mut State, first: StateId, word: &str) -> Option<()> {
        let (key, value) = word.split_once('=').unwrap_or((word, ""));
        match key {
            "loop" => state.next = first,
            "then" => state.next = self.states.find(value)?,
            "do" => state.action = Some(self.actions.find(value)?),
            "clear" => {
                let percent: u32 = value.parse().ok()?;
                state.frame = state.frame.with_field(Frame::TRANSPARENCY, percent / 10);
            }
            "with" | "animate" => {
                state.frame.set(Frame::ANIMATE, key == "animate");
                for (arg, text) in state.args.iter_mut().zip(value.split(',')) {
                    *arg = self.number(text)?;
                }
            }
            _ => state.frame |= Frame::from_name(&key.to_ascii_uppercase())?,
        }
        Some(())
    }

    /// A plain number, one in map units, that of a name with its prefix, or two of those packed.
    fn number(&self, text: &str) -> Option<i32> {
        if let Some((high, low)) = text.split_once(':') {
            Some(self.number(high)? << 16 | self.number(low)?)
        } else if let Some(name) = text.strip_prefix("MT_") {
            self.types.find(name).map(|id| id.0 as i32)
        } else if let Some(name) = text.strip_prefix("S_") {
            self.states.find(name).map(|id| id.0 as i32)
        } else if let Some(name) = text.strip_prefix("sfx_") {
            self.sounds.find(name).map(|id| id.0 as i32)
        } else if let Some(units) = text.strip_suffix('u') {
            units.parse().ok().map(|units| Fixed::from_f64(units).raw())
        } else {
            text.parse().ok()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_free_numbers_are_the_references() {
        let mut stock = Definitions::stock();
        assert_eq!(stock.types.add("MINE").0, 660);
        assert_eq!(stock.states.add("MINE").0, 2654);
        assert_eq!(stock.sprites.add("MINE").0, 401);
        assert_eq!(stock.sounds.add("mine").0, 736);
        assert_eq!(stock.colours.add("MINE"), 158);
    }
}
