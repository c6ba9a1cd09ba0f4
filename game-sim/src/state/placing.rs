//! What the `objectplace` mode remembers.

use engine_core::world::{Look, ObjectFlags, TypeId};

use super::Buttons;

#[derive(Clone, Hash)]
pub(crate) struct Placing {
    /// What the cursor shows.
    pub kind: TypeId,
    /// Those of the player's object before it became the cursor.
    pub flags: ObjectFlags,
    pub look: Look,
    /// The buttons of the last tic.
    pub held: Buttons,
}
