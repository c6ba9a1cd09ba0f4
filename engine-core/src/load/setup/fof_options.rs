//! The bits of the FOF specials' option arguments.

/// Which faces are drawn.
pub(in crate::load) mod look {
    pub const NO_PLANES: i32 = 1;
    pub const NO_SIDES: i32 = 2;
    pub const INSIDES: i32 = 4;
    pub const ONLY_INSIDES: i32 = 8;
    pub const NO_SHADE: i32 = 16;
    pub const SPLAT: i32 = 32;
}

/// What passes through.
pub(in crate::load) mod touch {
    pub const OPEN_TOP: i32 = 1;
    pub const OPEN_BOTTOM: i32 = 2;
    pub const PLAYERS_PASS: i32 = 4;
    pub const OTHERS_PASS: i32 = 8;
    /// The player's camera can get inside.
    pub const ENTERABLE: i32 = OPEN_TOP | OPEN_BOTTOM | PLAYERS_PASS;
}

pub(in crate::load) mod water {
    pub const NO_SIDES: i32 = 1;
    pub const DOUBLE_SHADOW: i32 = 2;
    pub const COLORMAP_ONLY: i32 = 4;
    pub const NO_RIPPLE: i32 = 8;
    pub const GOO: i32 = 16;
    pub const SPLAT: i32 = 32;
}

pub(in crate::load) mod crumble {
    pub const NO_SHADE: i32 = 1;
    pub const NO_RETURN: i32 = 2;
    pub const AIR_BOB: i32 = 4;
    pub const FLOATS: i32 = 8;
    pub const SPLAT: i32 = 16;
}

pub(in crate::load) mod bust {
    pub const BY_PUSHABLES: i32 = 1;
    pub const RUNS_TAG: i32 = 2;
    pub const FROM_BELOW: i32 = 4;
    pub const SPLAT: i32 = 8;
}
