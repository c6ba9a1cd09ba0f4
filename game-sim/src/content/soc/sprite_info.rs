//! The `SpriteInfo` and `Sprite2Info` blocks: the points that frames roll about.
//!
//! Their lines may be indented. An empty line ends a frame, and a second one ends the block, as
//! does any line that is not the block's.

use engine_core::graphics::frame_number;
use engine_core::load::soc::SocLine;
use engine_core::world::SpriteNumber;

use super::objects::animation_named;
use super::{Outcome, Soc, existing, leading_number};
use crate::definitions::PivotOwner;

const KEYS: [&str; 4] = ["frame", "skin", "default", "lighttype"];
const FRAME_KEYS: [&str; 3] = ["xpivot", "ypivot", "rotaxis"];

#[derive(Clone, Copy)]
enum Subject {
    Sprite(SpriteNumber),
    Animation(u8),
}

impl Soc<'_> {
    pub(super) fn sprite_info(&mut self, name: &str) -> Outcome {
        let sprite = self.subject(|all| existing(&all.sprites, "SPR_", name))?;
        self.pivots(Subject::Sprite(sprite), vec![PivotOwner::Sprite(sprite.0)]);
        Ok(())
    }

    pub(super) fn animation_info(&mut self, name: &str) -> Outcome {
        let animation = self.subject(|all| animation_named(all, name))?;
        self.pivots(Subject::Animation(animation), Vec::new());
        Ok(())
    }

    fn pivots(&mut self, subject: Subject, mut owners: Vec<PivotOwner>) {
        while let Some((key, value)) = self.next_of(&KEYS) {
            let outcome = match (key.as_str(), subject) {
                ("frame", _) => self.frame_pivot(&value, &owners),
                ("lighttype", Subject::Sprite(sprite)) => self.set_sprite_light(sprite, &value),
                ("skin", Subject::Animation(number)) => {
                    owners.push(PivotOwner::Animation(value.to_ascii_lowercase(), number));
                    Ok(())
                }
                ("default", Subject::Animation(number)) => {
                    let stand_in = self.expression(&value);
                    self.definitions.set_animation_default(number.into(), stand_in)
                }
                _ => Err(format!("'{key}' is not a field of this block")),
            };
            outcome.unwrap_or_else(|fault| self.warn(fault));
        }
    }

    fn frame_pivot(&mut self, letter: &str, owners: &[PivotOwner]) -> Outcome {
        let mut pivot = [0; 2];
        while let Some((key, value)) = self.next_of(&FRAME_KEYS) {
            match key.as_str() {
                "xpivot" => pivot[0] = leading_number(&value),
                "ypivot" => pivot[1] = leading_number(&value),
                _ => self.warn("RotAxis no longer does anything".to_owned()),
            }
        }
        let frame = letter.bytes().next().and_then(frame_number);
        let frame = frame.ok_or_else(|| format!("there is no frame '{letter:.40}'"))?;
        owners.iter().for_each(|owner| self.definitions.pivots.set(owner.clone(), frame, pivot));
        owners.first().map(drop).ok_or_else(|| "a Skin must come before the first Frame".to_owned())
    }

    /// Takes the next line if it has one of these keys. An empty one is taken too.
    fn next_of(&mut self, keys: &[&str]) -> Option<(String, String)> {
        let (before, line) = (self.reader.clone(), self.next_line()?);
        let field = key_and_value(&line).filter(|(key, _)| keys.contains(&key.as_str()));
        if field.is_none() {
            self.reader = before;
        }
        field
    }
}

/// `Key = value` or `Key value`.
fn key_and_value(line: &SocLine) -> Option<(String, String)> {
    let (key, value) = line.assignment().or_else(|| line.uncommented().trim().split_once(' '))?;
    Some((key.trim_start().to_ascii_lowercase(), value.to_owned()))
}
