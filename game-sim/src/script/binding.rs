//! The notation in which the API is declared.
//!
//! ```text
//! functions! { |cx| Changes;
//!     P_Thrust(mobj: ObjectId, angle: Angle, speed: Fixed) => cx[mobj].thrust(angle, speed);
//! }
//! fields! { |cx, id: ObjectId|
//!     "x" => cx[id].position.x;                                  // read only
//!     "momx" = cx[id].momentum.x;                                // read and written in place
//!     "scale" => cx[id].scale, |new: Fixed| cx.set_scale(id, new);
//! }
//! ```

use std::cell::RefCell;

use mlua::{Function, Lua, MultiValue, Result, Value};

use super::context::{Context, fail};
use super::convert::{FromScript, IntoResults, IntoScript};
use super::runtime::{Runtime, root_cause};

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

impl Context<'_> {
    pub fn lua(&self) -> &Lua {
        &self.runtime.machine().lua
    }

    #[inline]
    pub fn require(&self, access: Access) -> Result<()> {
        let runtime = self.runtime;
        match access {
            Access::Loads if runtime.loading.borrow().file.is_none() => {
                fail("this can only be done while a file loads, and not from a hook")
            }
            Access::Reads | Access::Changes if !runtime.has_level() => {
                fail("this can only be used in a level")
            }
            Access::Changes | Access::Defines if runtime.is_watching.get() => {
                fail("a HUD or input hook must not change the game")
            }
            Access::Draws if !runtime.hud.borrow().is_drawing => {
                fail("this can only be done from a HUD hook")
            }
            _ => Ok(()),
        }
    }

    pub fn read<T: FromScript>(&self, value: &Value) -> Result<T> {
        T::from_script(value, self)
    }

    /// A function that ignores its arguments.
    pub fn closure<R: IntoResults>(
        &self,
        body: impl Fn(&mut Context) -> Result<R> + 'static,
    ) -> Result<Value> {
        type Erased = dyn Fn(&mut Context) -> Result<MultiValue>;
        let body: Box<Erased> = Box::new(move |cx| body(cx)?.into_results(cx));
        self.runtime.function(self.lua(), move |cx, ()| body(cx)).map(Value::Function)
    }

    /// Such a function that works only until this level ends.
    pub fn level_closure<R: IntoResults>(
        &self,
        body: impl Fn(&mut Context) -> Result<R> + 'static,
    ) -> Result<Value> {
        let level = self.runtime.levels.get();
        self.closure(move |cx| {
            if cx.runtime.levels.get() == level { body(cx) } else { fail("that level has ended") }
        })
    }

    /// A function for `for`, which gives those of `items` that still exist, one by one.
    pub fn iterator<T: IntoScript + 'static>(
        &self,
        items: impl Iterator<Item = T>,
    ) -> Result<Value> {
        let items = RefCell::new(Vec::from_iter(items).into_iter());
        self.level_closure(move |cx| {
            let mut items = items.borrow_mut();
            let mut values = items.by_ref().map(|item| item.into_script(cx));
            values.find(|value| !matches!(value, Ok(Value::Nil))).transpose()
        })
    }
}

/// A function that scripts can call.
pub(super) struct Binding {
    pub name: &'static str,
    /// Each one's name, and whether it can be left out.
    pub parameters: &'static [(&'static str, bool)],
    pub access: Access,
    pub run: fn(&mut Context, MultiValue) -> Result<MultiValue>,
}

impl Binding {
    pub fn function(&'static self, runtime: &Runtime) -> Result<Function> {
        runtime.function(&runtime.machine().lua, |cx, arguments| {
            let results = cx.require(self.access).and_then(|()| (self.run)(cx, arguments));
            results.or_else(|error| fail(format!("{}: {}", self.name, root_cause(&error))))
        })
    }
}

pub(super) fn argument<T: FromScript>(
    cx: &Context,
    rest: &mut MultiValue,
    name: &str,
) -> Result<T> {
    T::from_arguments(rest, cx)
        .or_else(|error| fail(format!("bad argument '{name}' ({})", root_cause(&error))))
}

/// A list of [`Binding`]s with one [`Access`].
macro_rules! functions {
    (|$cx:ident| $access:ident;
        $($name:tt($($parameter:ident: $kind:ty),*) => $body:expr;)+
    ) => {&[$(Binding {
        name: name_of!($name),
        parameters: &[$((stringify!($parameter), <$kind>::IS_OPTIONAL)),*],
        access: Access::$access,
        run: |$cx, mut _arguments| {
            $(let $parameter: $kind = argument($cx, &mut _arguments, stringify!($parameter))?;)*
            let results = $body;
            results.into_results($cx)
        },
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
    (|$cx:ident, $id:ident: $class:ty| $($fields:tt)+) => {
        fields!(|$cx, $id: $class, _index| $($fields)+)
    };
    (|$cx:ident, $id:ident: $class:ty, $index:ident| $(
        $names:literal $(= $place:expr)? $(=> $get:expr $(, |$new:ident: $kind:ty| $set:expr)?)?;
    )+) => {&[$(Field {
        names: $names,
        get: |$cx, key, $index| {
            let $id = <$class>::from_key(key);
            _ = ($id, $index);
            let value = $($place)? $($get)?;
            value.into_script($cx)
        },
        set: fields!(@set |$cx, $id: $class, $index|
            $(|new: _| $place = new)? $($(|$new: $kind| $set)?)?),
    }),+]};
    (@set |$cx:ident, $id:ident: $class:ty, $index:ident|) => {
        None
    };
    (@set |$cx:ident, $id:ident: $class:ty, $index:ident| |$new:ident: $kind:ty| $set:expr) => {
        Some(|$cx, key, $index, value| {
            let ($id, $new): (_, $kind) = (<$class>::from_key(key), $cx.read(value)?);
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
            fn from_script(value: &Value, cx: &Context) -> Result<Self> {
                cx.runtime.key_of(&$class, value).map(Self::from_key)
            }
        }

        impl IntoScript for $id {
            fn into_script(self, cx: &Context) -> Result<Value> {
                cx.runtime.handle(&$class, self.key())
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
