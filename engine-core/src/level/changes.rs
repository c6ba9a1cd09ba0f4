//! What play has changed in a level. Most of a big one never changes, so a snapshot leaves that out.

use std::hash::{Hash, Hasher};

use super::tags::TagIndex;
use super::{
    Fof, Level, LightSwitches, Line, Polyobject, Sector, SectorId, Side, Skybox, Slope, Thing,
    Vertex,
};
use crate::graphics::{Colormap, TextureId};
use crate::table::Changes;

macro_rules! changeable {
    ($($table:ident: $entry:ty),+; $($field:ident: $kind:ty),+) => {
        /// How a level differs from the one that it was cloned from.
        #[derive(Clone, Debug)]
        pub(crate) struct LevelChanges {
            $($table: Changes<$entry>,)+
            $($field: $kind,)+
            /// It follows from the sectors' own tags.
            sector_tags: TagIndex<SectorId>,
        }

        impl LevelChanges {
            pub fn none(original: &Level) -> Self {
                Self {
                    $($table: Changes::none(&original.$table),)+
                    $($field: original.$field.clone(),)+
                    sector_tags: original.sector_tags.clone(),
                }
            }

            pub fn bytes(&self) -> usize {
                // A sector also has lists of its lines and FOFs.
                self.sectors.bytes() $(+ self.$table.bytes())+
            }
        }

        impl Level {
            pub(crate) fn changes(&self) -> LevelChanges {
                LevelChanges { $($table: self.$table.changes(),)+ ..LevelChanges::none(self) }
            }

            /// Becomes `original`, of which it is a clone, with `changes`.
            pub(crate) fn restore(&mut self, original: &Self, changes: &LevelChanges) {
                $(self.$table.restore(&original.$table, &changes.$table);)+
                $(self.$field.clone_from(&changes.$field);)+
                self.sector_tags.clone_from(&changes.sector_tags);
            }

            pub(crate) fn hash_changes(&self, original: &Self, state: &mut impl Hasher) {
                (&self.name, $(&self.$field),+).hash(state);
                $(self.$table.hash_changes(&original.$table, state);)+
            }
        }
    };
}

changeable! {
    vertices: Vertex, lines: Line, sides: Side, sectors: Sector, things: Thing,
    fofs: Fof, slopes: Slope, colormaps: Colormap, polyobjects: Polyobject;
    light_switches: LightSwitches, sky: TextureId, skybox: Option<Skybox>
}
