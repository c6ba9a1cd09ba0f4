//! The stock entries that the rules refer to by name.

engine_core::ids! {
    /// An action (`A_`).
    ActionId;
    /// A sound (`sfx_`). Sound 0 is silence.
    SoundId;
    /// A function that a script has given to the engine.
    CallbackId;
}

/// Declares a module with a constant for each stock name of a kind, without its prefix. One that
/// would start with a digit starts with `_`.
macro_rules! stock_ids {
    ($($module:ident: $kind:literal,)+) => {$(
        #[expect(dead_code, reason = "every name has a constant, whether a rule needs it or not")]
        pub(crate) mod $module {
            include!(concat!(env!("OUT_DIR"), "/", $kind));
        }
    )+};
}

stock_ids! {
    types: "objects",
    states: "states",
    sprites: "sprites",
    animations: "animations",
    sounds: "sounds",
    colours: "colours",
}
