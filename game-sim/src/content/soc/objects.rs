//! The `Object`, `State`, `Sound` and `Sprite2` blocks.

use engine_core::load::soc::store_text;
use engine_core::world::{StateId, TypeId};

use super::{MAX_SOUNDS, MAX_SPRITES, MAX_STATES, MAX_TYPES, TYPE_FIELDS};
use super::{Outcome, Soc, leading_number, slot, unknown};
use crate::definitions::{ActionId, Definitions, Frame, Sound, SoundId, sprites, states};

impl Soc<'_> {
    pub(super) fn object_type(&mut self, name: &str) -> Outcome {
        let id = self.subject(|all| match slot(&all.types, "MT_", name, MAX_TYPES)? {
            TypeId(0) => Err("MT_NULL cannot be changed".to_owned()),
            id => Ok(id),
        })?;
        self.fields(|soc, key, value| {
            let name = if key == "mapthingnum" { "doomednum" } else { key };
            let field =
                TYPE_FIELDS.iter().find(|it| it.name == name).ok_or_else(|| unknown(key))?;
            let number =
                if name == "doomednum" { leading_number(value) } else { soc.expression(value) };
            (field.set)(soc.definitions.types.slot(id), number);
            Ok(())
        });
        Ok(())
    }

    /// As in SRB2, a block whose name is unknown changes `S_NULL`.
    pub(super) fn state(&mut self, name: &str) -> Outcome {
        let id = match leading_number(name) {
            0 => self.state_named(name),
            _ => self.subject(|all| slot(&all.states, "S_", name, MAX_STATES))?,
        };
        self.fields(|soc, key, value| soc.set_state(id, key, value));
        Ok(())
    }

    fn set_state(&mut self, id: StateId, key: &str, value: &str) -> Outcome {
        let mut state = self.definitions.states[id].clone();
        match key {
            "spritename" | "spritenumber" => {
                let sprite = slot(&self.definitions.sprites, "SPR_", value, MAX_SPRITES);
                state.sprite = sprite.map_err(|fault| self.warn(fault)).unwrap_or(sprites::NULL);
            }
            "spriteframe" | "spritesubnumber" => {
                state.frame = Frame::from_bits_retain(self.expression(value) as u32);
            }
            "duration" => state.tics = self.expression(value),
            "var1" => state.args[0] = self.expression(value),
            "var2" => state.args[1] = self.expression(value),
            "next" => state.next = self.state_named(value),
            "action" => state.action = self.action(value)?,
            _ => return Err(unknown(key)),
        }
        *self.definitions.states.slot(id) = state;
        Ok(())
    }

    fn state_named(&mut self, name: &str) -> StateId {
        let state = slot(&self.definitions.states, "S_", name, MAX_STATES);
        state
            .map_err(|fault| self.warn(format!("{fault}, so S_NULL is taken")))
            .unwrap_or(states::NULL)
    }

    fn action(&mut self, name: &str) -> Outcome<Option<ActionId>> {
        if name == "NONE" {
            return Ok(None);
        }
        let bare = name.strip_prefix("A_").filter(|name| !name.is_empty());
        let found = bare.and_then(|name| self.definitions.actions.find(name));
        let action = found.ok_or_else(|| format!("there is no action {name}"))?;
        if self.definitions.actions[action].is_none() {
            self.warn(format!("the action {name} is not supported"));
        }
        Ok(Some(action))
    }

    pub(super) fn sound(&mut self, name: &str) -> Outcome {
        let prefix = if name.starts_with("DS") { "DS" } else { "SFX_" };
        let id = self.subject(|all| match slot(&all.sounds, prefix, name, MAX_SOUNDS)? {
            SoundId(0) => Err("sfx_None cannot be changed".to_owned()),
            id => Ok(id),
        })?;
        self.assignments(|soc, key, value| {
            let sound = soc.definitions.sounds.slot(id);
            match key {
                "singular" => sound.is_singular = leading_number(value) != 0,
                "priority" => sound.priority = leading_number(value),
                "flags" => sound.flags = leading_number(value),
                "caption" | "description" => {
                    store_text(&mut sound.caption, value, Sound::LONGEST_CAPTION)?
                }
                _ => return Err(unknown(key)),
            }
            Ok(())
        });
        Ok(())
    }

    pub(super) fn animation(&mut self, name: &str) -> Outcome {
        let id = self.subject(|all| {
            animation_named(all, name).and_then(|id| all.added_animation(id.into()))
        })?;
        self.fields(|soc, key, value| match key {
            "default" => soc.set_animation_default(id, value),
            _ => Err(unknown(key)),
        });
        Ok(())
    }

    /// Sets what a skin shows when it lacks an animation that a mod has added.
    pub(super) fn set_animation_default(&mut self, id: u8, value: &str) -> Outcome {
        self.definitions.added_animation(id.into())?;
        let stand_in = self.expression(value);
        self.definitions.set_animation_default(id.into(), stand_in)
    }
}

/// Only the first four characters of a name count.
pub(super) fn animation_named(all: &Definitions, name: &str) -> Outcome<u8> {
    match name.starts_with(|first: char| first.is_ascii_digit()) {
        true => super::existing(&all.animations, "SPR2_", name),
        false => (all.animation(name.strip_prefix("SPR2_").unwrap_or(name)))
            .ok_or_else(|| format!("there is no animation {name:.40}")),
    }
}
