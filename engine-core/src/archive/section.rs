//! What a lump is for.

/// What a lump is for, as told by its folder, or in a WAD by its name or the markers around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Section {
    /// `Flats/`, or `F_START` to `F_END`.
    Flats,
    /// `Textures/`, or `TX_START` to `TX_END`: textures that are a single picture.
    Textures,
    /// `Patches/`, or `P_START` to `P_END`.
    Patches,
    /// `Sprites/`, or `S_START` to `S_END`.
    Sprites,
    /// `LongSprites/`.
    LongSprites,
    /// `SOC/`, the lumps `SOC_*`, `MAINCFG` and `OBJCTCFG`, or a lone `.soc` file.
    Soc,
    /// `Lua/`, the lumps `LUA_*`, or a lone `.lua` file.
    Lua,
    /// `Maps/`.
    Maps,
    /// Anything else.
    Other,
}
