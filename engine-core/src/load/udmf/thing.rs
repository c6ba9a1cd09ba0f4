//! The fields of things.

use super::field::{Block, Field};
use crate::level::{Thing, ThingFlags};
use crate::math::FixedVec2;

impl Block for Thing {
    fn set(&mut self, field: &Field) {
        match field.key {
            b"x" => self.position.x = field.units(),
            b"y" => self.position.y = field.units(),
            b"height" => self.height = field.short(),
            b"angle" => self.angle = field.short(),
            b"pitch" => self.pitch = field.short(),
            b"roll" => self.roll = field.short(),
            b"type" => self.kind = field.int() as u16,
            b"mobjscale" => self.scale = field.fixed(),
            b"scale" => self.sprite_scale = FixedVec2::new(field.fixed(), field.fixed()),
            b"scalex" => self.sprite_scale.x = field.fixed(),
            b"scaley" => self.sprite_scale.y = field.fixed(),
            b"flip" => self.flags.set(ThingFlags::FLIP, field.is_true()),
            b"absolutez" => self.flags.set(ThingFlags::ABSOLUTE_HEIGHT, field.is_true()),
            key if is_light_key(key) => {
                self.fields.set(&String::from_utf8_lossy(key), &field.text());
            }
            _ => {
                field.set_tags(&mut self.tags);
                field.set_args(&mut self.args, &mut self.strings);
            }
        }
    }
}

fn is_light_key(key: &[u8]) -> bool {
    const PLAIN: [&str; 9] = [
        "classname",
        "light",
        "wait",
        "delay",
        "style",
        "targetname",
        "target",
        "mangle",
        "spawnflags",
    ];
    key.starts_with(b"_") || PLAIN.iter().any(|name| key == name.as_bytes())
}
