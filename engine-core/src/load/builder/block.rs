//! The UDMF fields of a map that is being built.

use std::collections::BTreeMap;
use std::ops::Range;

use super::MapBuilder;
use crate::level::{Face, LineId, SectorId, ThingId};

/// The value of a UDMF field: a number, a boolean or text.
#[derive(Clone, Debug)]
pub struct Value(String);

macro_rules! values {
    ($($source:ty),+) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self(format!("{value:?}"))
            }
        }
    )+};
}
values!(i32, f64, bool, &str);

#[derive(Clone, Debug, Default)]
pub(super) struct Block(BTreeMap<String, Value>);

impl Block {
    pub fn set(&mut self, key: &str, value: Value) {
        self.0.insert(key.to_owned(), value);
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// These fields, and any of `defaults` that they lack.
    pub fn or<'a>(mut self, defaults: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        for (key, value) in defaults {
            self.0.entry(key.to_owned()).or_insert(value);
        }
        self
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, Value)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.clone()))
    }

    pub fn write(&self, text: &mut String, kind: &str) {
        text.extend([kind, " {"]);
        self.0.iter().for_each(|(key, value)| text.extend([" ", key, " = ", &value.0, ";"]));
        text.push_str(" }\n");
    }
}

/// A sector, line or thing of a [`MapBuilder`], open for changes.
#[derive(Debug)]
pub struct Edit<'a, I> {
    pub(super) map: &'a mut MapBuilder,
    pub(super) id: I,
}

/// The methods that all three share.
macro_rules! edits {
    ($($id:ty: |$map:ident, $index:ident| $block:expr;)+) => {$(
        impl Edit<'_, $id> {
            /// Its id in the loaded level.
            pub fn id(self) -> $id {
                self.id
            }

            /// Sets any UDMF field.
            pub fn set(self, key: &str, value: impl Into<Value>) -> Self {
                let ($map, $index) = (&mut *self.map, self.id.0 as usize);
                $block.set(key, value.into());
                self
            }

            /// Sets its first tag.
            pub fn tag(self, tag: i32) -> Self {
                self.set("id", tag)
            }
        }
    )+};
}
edits! {
    SectorId: |map, index| map.sectors[index];
    LineId: |map, index| map.walls[index].fields;
    ThingId: |map, index| map.things[index];
}

impl Edit<'_, SectorId> {
    /// Sets the floor's height.
    pub fn floor(self, height: i32) -> Self {
        self.set("heightfloor", height)
    }

    /// Sets the ceiling's height.
    pub fn ceiling(self, height: i32) -> Self {
        self.set("heightceiling", height)
    }

    /// Sets both heights.
    pub fn heights(self, heights: Range<i32>) -> Self {
        self.floor(heights.start).ceiling(heights.end)
    }

    /// Sets the light level.
    pub fn light(self, level: i32) -> Self {
        self.set("lightlevel", level)
    }

    /// Sets both flats.
    pub fn flats(self, name: &str) -> Self {
        self.set("texturefloor", name).set("textureceiling", name)
    }

    /// Opens the ceiling to the sky.
    pub fn sky(self) -> Self {
        self.set("textureceiling", "F_SKY1")
    }

    /// Sets the texture of its solid walls, and of the steps up to and down from it.
    pub fn walls(self, name: &str) -> Self {
        for wall in self.map.walls.iter_mut().filter(|wall| wall.sectors.contains(&Some(self.id))) {
            wall.texture = Some(name.into());
        }
        self
    }

    /// Slopes the floor: it is at `height` over the origin, and gains `rise` per unit east and north.
    pub fn floor_slope(self, height: f64, rise: [f64; 2]) -> Self {
        self.slope("floor", height, rise)
    }

    /// Slopes the ceiling likewise.
    pub fn ceiling_slope(self, height: f64, rise: [f64; 2]) -> Self {
        self.slope("ceiling", height, rise)
    }

    fn slope(self, plane: &str, height: f64, [east, north]: [f64; 2]) -> Self {
        let terms = [('a', -east), ('b', -north), ('c', 1.0), ('d', -height)];
        terms
            .into_iter()
            .fold(self, |edit, (term, value)| edit.set(&format!("{plane}plane_{term}"), value))
    }
}

impl Edit<'_, LineId> {
    /// Sets its special and first arguments.
    pub fn special(self, number: i32, args: &[i32]) -> Self {
        let edit = self.set("special", number);
        args.iter().enumerate().fold(edit, |edit, (n, &arg)| edit.set(&format!("arg{n}"), arg))
    }

    /// Sets any UDMF field of one side.
    pub fn set_side(self, face: Face, key: &str, value: impl Into<Value>) -> Self {
        self.map.side_mut(self.id, face).set(key, value.into());
        self
    }

    /// Sets the middle texture of both sides.
    pub fn middle(self, name: &str) -> Self {
        self.set_side(Face::Front, "texturemiddle", name).set_side(
            Face::Back,
            "texturemiddle",
            name,
        )
    }

    /// Gives a control line a back sector, for the specials that read one.
    pub fn back(self, sector: SectorId) -> Self {
        self.map.walls[self.id.0 as usize].sectors[1] = Some(sector);
        self
    }
}

impl Edit<'_, ThingId> {
    /// Moves it.
    pub fn at(self, [x, y]: [i32; 2]) -> Self {
        self.set("x", x).set("y", y)
    }

    /// Sets its height above the floor.
    pub fn height(self, height: i32) -> Self {
        self.set("height", height)
    }

    /// Sets its facing, in degrees.
    pub fn angle(self, degrees: i32) -> Self {
        self.set("angle", degrees)
    }

    /// Sets its first arguments.
    pub fn args(self, args: &[i32]) -> Self {
        args.iter().enumerate().fold(self, |edit, (n, &arg)| edit.set(&format!("arg{n}"), arg))
    }
}
