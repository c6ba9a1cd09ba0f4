//! The notation in which the API is declared.
//!
//! ```text
//! functions! { |game| Changes;
//!     P_Thrust(mobj: ObjectId, angle: Angle, speed: Fixed) => game[mobj].thrust(angle, speed);
//! }
//! fields! { |game, id: ObjectId|
//!     "x" => game[id].position.x;                                  // read only
//!     "momx" = game[id].momentum.x;                                // read and written in place
//!     "scale" => game[id].scale, |new: Fixed| objects::set_scale(game, id, new);
//! }
//! ```

use super::convert::{FromScript, IntoResults, IntoScript};
use super::handles::Key;
use crate::Game;
use crate::lua::{Result, Value, Values, fail};

/// When something may be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Access {
    Always,
    /// While a file loads.
    Loads,
    /// In a level.
    Reads,
    /// In a level, and not from a hook that only watches.
    Changes,
    /// Not from a hook that only watches.
    Defines,
    /// From a HUD hook.
    Draws,
}

#[inline]
pub(super) fn require(game: &Game, access: Access) -> Result<()> {
    match access {
        Access::Loads if game.scratch.calls.loading.is_none() => {
            fail("this can only be done while a file loads, and not from a hook")
        }
        Access::Reads | Access::Changes if !game.scripts.has_level() => {
            fail("this can only be used in a level")
        }
        Access::Changes | Access::Defines if game.scratch.calls.are_local => {
            fail("a HUD or input hook must not change the game")
        }
        Access::Draws if game.scratch.canvas.is_none() => {
            fail("this can only be done from a HUD hook")
        }
        _ => Ok(()),
    }
}

/// A function that scripts can call.
pub(super) struct Binding {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    /// The Lua types of its results.
    pub results: fn() -> Vec<String>,
    pub access: Access,
    pub run: fn(&mut Game) -> Result<Values>,
}

pub(super) struct Parameter {
    pub name: &'static str,
    pub is_optional: bool,
    pub lua_type: fn() -> String,
}

/// The Lua types of what a binding's body gives, as the compiler has inferred them.
pub(super) fn results_of<T: IntoResults>(_body: fn(&mut Game) -> Result<T>) -> Vec<String> {
    T::lua_types()
}

/// The same for a field.
pub(super) fn type_of<T: IntoScript>(_get: fn(&mut Game, Key, Value) -> Result<T>) -> String {
    T::lua_type()
}

impl Binding {
    #[inline]
    pub fn call(&self, game: &mut Game) -> Result<Values> {
        let results = require(game, self.access).and_then(|()| (self.run)(game));
        results.map_err(|error| error.reworded(|message| format!("{}: {message}", self.name)))
    }
}

/// Reads the argument at `place`, and moves that on.
#[inline]
pub(super) fn argument<T: FromScript>(game: &mut Game, place: &mut usize, name: &str) -> Result<T> {
    *place += 1;
    T::from_arguments(game, *place - 1)
        .map_err(|error| error.reworded(|message| format!("bad argument '{name}' ({message})")))
}

/// A list of [`Binding`]s with one [`Access`].
macro_rules! functions {
    (|$game:ident| $access:ident;
        $($name:tt($($parameter:ident: $kind:ty),*) => $body:expr;)+
    ) => {&[$({
        fn body($game: &mut Game) -> Result<impl IntoResults + use<>> {
            let mut _place = 0;
            $(let $parameter: $kind = argument($game, &mut _place, stringify!($parameter))?;)*
            _ = &$game;
            let results = $body;
            Ok(results)
        }
        Binding {
            name: name_of!($name),
            parameters: &[$(Parameter {
                name: stringify!($parameter),
                is_optional: <$kind>::IS_OPTIONAL,
                lua_type: <$kind as FromScript>::lua_type,
            }),*],
            results: || results_of(body),
            access: Access::$access,
            run: |game| body(game).map(|results| results.into_results(game)),
        }
    }),+]};
}

macro_rules! name_of {
    ($name:ident) => {
        stringify!($name)
    };
    ($name:literal) => {
        $name
    };
}

/// A list of [`Field`](super::handles::Field)s. A third name binds the index of `[]`.
macro_rules! fields {
    (|$game:ident, $id:ident: $class:ty| $($fields:tt)+) => {
        fields!(|$game, $id: $class, _index| $($fields)+)
    };
    (|$game:ident, $id:ident: $class:ty, $index:ident| $(
        $names:literal $(= $place:expr)? $(=> $get:expr $(, |$new:ident: $kind:ty| $set:expr)?)?;
    )+) => {&[$({
        fn get($game: &mut Game, key: Key, $index: Value) -> Result<impl IntoScript + use<>> {
            let $id = <$class>::from_key(key);
            _ = (&$game, $id, $index);
            let value = $($place)? $($get)?;
            Ok(value)
        }
        Field {
            names: $names,
            lua_type: || type_of(get),
            get: |game, key, index| get(game, key, index).map(|value| value.into_script(game)),
            set: fields!(@set |$game, $id: $class, $index|
                $(|new: _| $place = new)? $($(|$new: $kind| $set)?)?),
        }
    }),+]};
    (@set |$game:ident, $id:ident: $class:ty, $index:ident|) => {
        None
    };
    (@set |$game:ident, $id:ident: $class:ty, $index:ident| |$new:ident: $kind:ty| $set:expr) => {
        Some(|$game, key, $index, value| {
            let ($id, $new): (_, $kind) = (<$class>::from_key(key), read($game, value)?);
            _ = ($id, $index);
            let _ = $set;
            Ok(())
        })
    };
}

/// Makes ids pass to and from scripts as handles of a class.
macro_rules! handles {
    ($($id:ty => $class:ident),+ $(,)?) => {$(
        impl FromScript for $id {
            fn lua_type() -> String {
                ClassId::$class.class().name.into()
            }

            #[inline]
            fn from_script(value: Value, game: &Game) -> Result<Self> {
                key_of(game, ClassId::$class, value).map(Self::from_key)
            }
        }

        impl IntoScript for $id {
            fn lua_type() -> String {
                ClassId::$class.class().name.into()
            }

            #[inline]
            fn into_script(self, game: &mut Game) -> Value {
                handle(game, ClassId::$class, self.key()).into()
            }
        }
    )+};
}

/// Declares ids for things that scripts see as handles of their own, though the engine does not.
macro_rules! parts {
    ($($(#[$doc:meta])* $name:ident($whole:ty) => $class:ident;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(in crate::script) struct $name(pub $whole);

        impl Keyed for $name {
            fn key(self) -> Key {
                self.0.key()
            }

            fn from_key(key: Key) -> Self {
                Self(Keyed::from_key(key))
            }
        }

        handles!($name => $class);
    )+};
}

pub(super) use {fields, functions, handles, name_of, parts};
