//! The Lua state, and the one way in which the engine calls into it.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashSet;
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use engine_core::tally::Tally;
use mlua::{
    FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, LuaString, MultiValue, Result, StdLib,
    Table, Value,
};

use super::api::{
    self, actions::Actions, commands::Commands, console::Console, hud::Hud, input::Keys,
};
use super::context::{Context, fail};
use super::handles::{Class, Handles};
use super::hooks::HookTable;
use super::loader::Loading;
use super::loan::Loan;
use super::pattern::{Capture, Halt, Search};
use super::{Message, ScriptOptions, quick};
use crate::{Game, dialect};

/// How many steps Lua counts by itself between two reports.
const STEPS_PER_REPORT: u64 = 2000;

/// With this many bytes in use, even comparing two strings may be slow, so Lua reports more often.
const LARGE_HEAP: usize = 64 << 20;
const STEPS_PER_REPORT_ON_A_LARGE_HEAP: u64 = 50;

/// What a call of the engine counts as, since it takes longer than a pass of a loop.
const STEPS_PER_BINDING: u64 = 10;

/// Catches a loop of few but slow steps, such as searches of huge strings. No working script comes
/// near it, so runs stay repeatable.
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// How deep hooks and actions may call each other through the engine.
const MAX_NESTING: u32 = 48;

/// Warnings are remembered, and a script can make each one different.
const MOST_WARNINGS: usize = 10_000;

/// A script that goes on spawning into a full level has run away after this many tries in a tic.
const MOST_REFUSED_SPAWNS: u32 = 1000;

const TOO_MANY_SPAWNS: &str =
    "this does not seem to end: it spawns objects although the level is full";
const TOO_DEEP: &str = "stack overflow: hooks and actions set each other off without end";
const OUT_OF_MEMORY: &str = "not enough memory";

/// A function that a script has given to the engine.
pub(super) struct Callback {
    /// Its place in the support code's list.
    number: usize,
    /// The hook or action that it is for.
    pub purpose: String,
    pub file: String,
    pub line: usize,
    /// Shared by all the callbacks of one file.
    is_stopped: Rc<Cell<bool>>,
    has_failed: Cell<bool>,
    pub calls: Cell<u64>,
    /// Without that of the hooks that it set off.
    pub time: Cell<Duration>,
}

/// A call that ended in an error.
pub(super) struct Failure {
    /// The message and its traceback.
    report: String,
    /// How many steps the call had made.
    steps: u64,
}

impl From<String> for Failure {
    fn from(report: String) -> Self {
        Self { report, steps: 0 }
    }
}

/// The Lua state, which exists only if some file has a script.
pub(super) struct Machine {
    pub lua: Lua,
    /// The table that `support/bridge.lua` returns.
    pub bridge: Table,
    /// Every valid handle, by slot.
    pub handles: Table,
    run: Function,
}

pub(super) struct Runtime {
    pub options: ScriptOptions,
    pub this: Weak<Self>,
    pub loan: Loan,
    machine: OnceCell<Machine>,

    /// Every kind of handle.
    pub classes: &'static [&'static Class],
    pub handles: RefCell<Handles>,
    pub hooks: RefCell<HookTable>,
    pub actions: RefCell<Actions>,
    pub console: RefCell<Console>,
    pub commands: RefCell<Commands>,
    pub hud: RefCell<Hud>,
    pub keys: RefCell<Keys>,
    /// The music that scripts have laid over the level's, the latest first, and whether it loops.
    pub jingles: RefCell<Vec<(String, bool)>>,
    pub loading: RefCell<Loading>,
    pub callbacks: RefCell<Vec<Rc<Callback>>>,

    /// How many levels have started.
    pub levels: Cell<u32>,
    /// Set from a level's results until the next level.
    pub is_between_levels: Cell<bool>,
    /// Set while hooks run that must not change the simulation.
    pub is_watching: Cell<bool>,
    /// Set while the Lua state must not be used. See [`quick`].
    pub is_sealed: Cell<bool>,
    /// Tics since the game began, over all levels.
    pub tics: Cell<u64>,
    pub errors: Cell<u64>,
    pub nesting: Cell<u32>,
    /// The tic that the trace last gave a heading.
    pub traced_tic: Cell<Option<u64>>,
    steps: Cell<u64>,
    /// When the outermost call first reported its steps.
    busy_since: Cell<Option<Instant>>,
    /// The time taken by the calls inside the one being profiled.
    inner_time: Cell<Duration>,
    /// How many objects scripts have asked for in this tic, although the level is full.
    pub refused_spawns: Cell<u32>,
    pub warnings: RefCell<Tally>,
    /// The errors of functions that are not kept, so that each is reported once.
    reported: RefCell<HashSet<String>>,
}

impl Runtime {
    pub fn new(options: ScriptOptions) -> Rc<Self> {
        Rc::new_cyclic(|this| Self {
            options,
            this: this.clone(),
            loan: Loan::default(),
            machine: OnceCell::new(),
            classes: api::CLASSES,
            handles: RefCell::default(),
            hooks: RefCell::default(),
            actions: RefCell::default(),
            console: RefCell::default(),
            commands: RefCell::default(),
            hud: RefCell::default(),
            keys: RefCell::default(),
            jingles: RefCell::default(),
            loading: RefCell::default(),
            callbacks: RefCell::default(),
            levels: Cell::default(),
            is_between_levels: Cell::default(),
            is_watching: Cell::default(),
            is_sealed: Cell::default(),
            tics: Cell::default(),
            errors: Cell::default(),
            nesting: Cell::default(),
            traced_tic: Cell::default(),
            steps: Cell::default(),
            busy_since: Cell::default(),
            inner_time: Cell::default(),
            refused_spawns: Cell::default(),
            warnings: Tally::new(MOST_WARNINGS).into(),
            reported: RefCell::default(),
        })
    }

    /// Makes the Lua state and gives it the API.
    pub fn start(&self, game: &mut Game) -> Result<()> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::BIT | StdLib::JIT;
        let unsafe_ones = StdLib::DEBUG | StdLib::FFI;
        // SAFETY: these are unsafe in the hands of a script. Only the support code can reach them.
        #[allow(unsafe_code, reason = "tracebacks need `debug`, and quick fields need `ffi`")]
        let lua = unsafe { Lua::unsafe_new_with(libraries | unsafe_ones, LuaOptions::new()) };
        let support = |source: &str| lua.load(source).set_name("=(engine)").into_function();
        let native = self.natives(&lua)?;
        let operators: Table = support(include_str!("support/operators.lua"))?.call(&native)?;
        let order: Table = support(include_str!("support/order.lua"))?.call(&operators)?;
        let errors: Table = support(include_str!("support/errors.lua"))?.call(&native)?;
        let modules = (&native, &operators, &order, &errors);
        let globals: Table = support(include_str!("support/library.lua"))?.call(modules)?;
        for part in [include_str!("support/maths.lua"), include_str!("support/strings.lua")] {
            support(part)?.call::<()>((&native, &operators, &globals))?;
        }
        let bridge: Table = support(include_str!("support/bridge.lua"))?
            .call((&native, &operators, &errors, globals))?;
        lua.set_memory_limit(lua.used_memory() + self.options.memory_limit)?;
        let (run, handles) = (bridge.raw_get("run")?, bridge.raw_get("handles")?);
        self.machine.get_or_init(|| Machine { lua, bridge, handles, run });
        api::install(&mut Context { game, runtime: self })
    }

    /// The functions that the support code is built on.
    fn natives(&self, lua: &Lua) -> Result<Table> {
        let native = lua.create_table()?;
        let this = self.this.clone();
        let spend = move |lua: &Lua, steps: u64| {
            this.upgrade().map_or(Ok(0), |this| this.spend(lua, steps))
        };
        native.set("spend", lua.create_function(spend)?)?;
        let this = self.this.clone();
        let print = move |_: &Lua, line: LuaString| {
            this.upgrade().inspect(|this| this.tell(Message::Printed(&line.as_bytes())));
            Ok(())
        };
        native.set("print", lua.create_function(print)?)?;
        let this = self.this.clone();
        let search = move |lua: &Lua, (text, pattern, from): (LuaString, LuaString, usize)| {
            let Some(this) = this.upgrade() else { return fail("the game has ended") };
            this.search(lua, &text.as_bytes(), &pattern.as_bytes(), from - 1)
        };
        native.set("search", lua.create_function(search)?)?;
        native.set("power", lua.create_function(|_, (a, b)| Ok(dialect::power(a, b)))?)?;
        let message = |_: &Lua, value: Value| Ok(value.as_error().map(root_cause));
        native.set("message", lua.create_function(message)?)?;
        native.set("SINES", api::maths::sines())?;
        native.set("VARIABLES", lua.create_table_from(api::globals::variable_numbers())?)?;
        native.set("get", self.function(lua, super::handles::get)?)?;
        native.set("set", self.function(lua, super::handles::set)?)?;
        native.set("global", self.function(lua, api::globals::read)?)?;
        native.set("set_global", self.function(lua, api::globals::write)?)?;
        quick::install(self, &native)?;
        Ok(native)
    }

    pub fn has_level(&self) -> bool {
        self.levels.get() > 0
    }

    pub fn machine(&self) -> &Machine {
        assert!(!self.is_sealed.get(), "a quick field has tried to use Lua");
        self.machine.get().expect("only scripts lead here, and they have started the machine")
    }

    /// Calls one of the bridge's functions, which run no script.
    pub fn bridge<R: FromLuaMulti>(&self, name: &str, arguments: impl IntoLuaMulti) -> Result<R> {
        self.machine().bridge.raw_get::<Function>(name)?.call(arguments)
    }

    /// A Lua function whose body gets the game.
    pub fn function<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        lua: &Lua,
        body: impl Fn(&mut Context, A) -> Result<R> + 'static,
    ) -> Result<Function> {
        let this = self.this.clone();
        lua.create_function(move |_, arguments| {
            let Some(runtime) = &this.upgrade() else { return fail("the game has ended") };
            runtime.steps.set(runtime.steps.get() + STEPS_PER_BINDING);
            let result =
                runtime.loan.borrow(|game| body(&mut Context { game, runtime }, arguments));
            result.unwrap_or_else(|| fail("the game cannot be used here"))
        })
    }

    /// Keeps a script's function, to be called for `purpose`.
    pub fn keep(&self, function: &Function, purpose: &str) -> Result<Rc<Callback>> {
        let (file, number) = (file_of(function), self.bridge("keep", function)?);
        let mut callbacks = self.callbacks.borrow_mut();
        let sibling = callbacks.iter().rev().find(|other| other.file == file);
        let callback = Rc::new(Callback {
            number,
            purpose: purpose.to_owned(),
            is_stopped: sibling.map(|sibling| sibling.is_stopped.clone()).unwrap_or_default(),
            file,
            line: function.info().line_defined.unwrap_or_default(),
            has_failed: Cell::default(),
            calls: Cell::default(),
            time: Cell::default(),
        });
        callbacks.push(callback.clone());
        Ok(callback)
    }

    /// The function that a callback was made from.
    pub fn kept(&self, callback: &Callback) -> Result<Value> {
        self.bridge("kept", callback.number)
    }

    /// Calls a callback and returns its first result, which is nil if it fails.
    pub fn call(
        &self,
        game: &mut Game,
        callback: &Callback,
        arguments: impl IntoLuaMulti,
    ) -> Value {
        if callback.is_stopped.get() {
            return Value::Nil;
        }
        let started = self.options.profile.then(|| (Instant::now(), self.inner_time.take()));
        let run = || self.machine().run.call((callback.number, arguments));
        let refused = self.refused_spawns.get();
        let mut outcome = self.guarded(game, run);
        // This also catches a script that hides the errors with `pcall`.
        if self.refused_spawns.get() > refused.max(MOST_REFUSED_SPAWNS) {
            self.refused_spawns.set(0);
            outcome = Err(format!("{}:{}: {TOO_MANY_SPAWNS}", callback.file, callback.line).into());
        }
        if let Some((started, earlier)) = started {
            let taken = started.elapsed();
            let inner = self.inner_time.replace(earlier + taken);
            callback.time.set(callback.time.get() + taken.saturating_sub(inner));
            callback.calls.set(callback.calls.get() + 1);
        }
        outcome.unwrap_or_else(|failure| {
            self.failed(&callback.file, &failure, !callback.has_failed.replace(true));
            Value::Nil
        })
    }

    /// Calls a function that has not been kept, as [`Runtime::call`] does.
    pub fn call_once(
        &self,
        game: &mut Game,
        function: &Function,
        arguments: impl IntoLuaMulti,
    ) -> Value {
        self.guarded(game, || self.machine().run.call((function, arguments))).unwrap_or_else(
            |failure| {
                let is_new = self.reported.borrow_mut().insert(failure.report.clone());
                self.failed(&file_of(function), &failure, is_new);
                Value::Nil
            },
        )
    }

    /// Runs something that returns a result and an error report, as the bridge's `run` does.
    pub fn guarded<T>(
        &self,
        game: &mut Game,
        run: impl FnOnce() -> Result<(T, Option<mlua::BString>)>,
    ) -> std::result::Result<T, Failure> {
        let nesting = self.nesting.get();
        if nesting >= MAX_NESTING {
            return Err(Failure::from(TOO_DEEP.to_owned()));
        }
        if nesting == 0 {
            self.steps.set(0);
            self.busy_since.set(None);
        }
        let steps_before = self.steps.get();
        self.nesting.set(nesting + 1);
        let outcome = self.loan.lend(game, run);
        self.nesting.set(nesting);
        let report = match outcome {
            Ok((result, None)) => return Ok(result),
            Ok((_, Some(report))) => report.to_string(),
            Err(error) => root_cause(&error),
        };
        Err(Failure { report, steps: self.steps.get().saturating_sub(steps_before) })
    }

    /// Reports an error. A file that has run away is never called again.
    pub fn failed(&self, file: &str, Failure { report, steps }: &Failure, is_new: bool) {
        self.errors.set(self.errors.get() + 1);
        // When calls inside each other run out of steps, the blame is with one that took most.
        let is_out_of_steps = self.steps.get() > self.options.step_limit;
        let headline = report.lines().next().unwrap_or_default();
        let has_run_away = is_out_of_steps && *steps > self.options.step_limit / 2
            || headline.contains("stack overflow")
            || headline.ends_with(TOO_MANY_SPAWNS)
            || headline.contains(OUT_OF_MEMORY);
        if has_run_away {
            let callbacks = self.callbacks.borrow();
            let stop = |callback: &Rc<Callback>| callback.is_stopped.replace(true);
            if callbacks.iter().find(|callback| callback.file == file).is_some_and(stop) {
                return;
            }
            self.steps.set(self.steps.get() - steps);
            self.tell(Message::Error(&format!("{report}\n  {file} has been stopped")));
            _ = self.machine().lua.gc_collect();
        } else if is_new && !is_out_of_steps {
            self.tell(Message::Error(report));
        }
    }

    /// Counts steps that Lua has made, and returns how many it may make before it reports again.
    fn spend(&self, lua: &Lua, steps: u64) -> Result<u64> {
        let limit = self.options.step_limit;
        let since = self.busy_since.get().unwrap_or_else(Instant::now);
        self.busy_since.set(Some(since));
        let steps = if since.elapsed() > TIME_LIMIT { limit } else { steps };
        self.steps.set(self.steps.get().saturating_add(steps));
        if self.steps.get() > limit {
            return fail(format!("this does not seem to end: it has taken {limit} steps"));
        }
        Ok(if lua.used_memory() > LARGE_HEAP {
            STEPS_PER_REPORT_ON_A_LARGE_HEAP
        } else {
            STEPS_PER_REPORT
        })
    }

    /// A pattern's first match as `string.find` gives it. The search counts towards the limit.
    fn search(&self, lua: &Lua, text: &[u8], pattern: &[u8], from: usize) -> Result<MultiValue> {
        let allowed = self.options.step_limit.saturating_sub(self.steps.get());
        let mut search = Search::new(text, allowed);
        let found = search.find(pattern, from);
        let left = if found == Err(Halt::OutOfSteps) { 0 } else { search.steps_left };
        self.spend(lua, allowed - left + STEPS_PER_BINDING)?;
        let span = match found {
            Ok(Some(span)) => span,
            Err(Halt::Malformed(fault)) => return fail(fault),
            _ => return Value::Nil.into_lua_multi(lua),
        };
        let number = |number: usize| Ok(Value::Integer(number as _));
        let captures = search.captures.into_iter().map(|capture| match capture {
            Capture::Text(range) => lua.create_string(&text[range]).map(Value::String),
            Capture::Open(place) | Capture::Position(place) => number(place + 1),
        });
        [number(span.start + 1), number(span.end)].into_iter().chain(captures).collect()
    }

    pub fn tell(&self, message: Message) {
        (self.options.listener)(message);
    }

    /// Counts a warning, and gives it if it is new and warnings are not being held.
    pub fn warn_once(&self, warning: String) {
        let is_new = self.warnings.borrow_mut().add(&warning);
        if is_new && !self.options.holds_warnings {
            self.tell(Message::Warning(&warning));
        }
    }
}

fn file_of(function: &Function) -> String {
    function.info().source.unwrap_or_default().trim_start_matches(['@', '=']).to_owned()
}

/// An error's own words, without the layers that passing through Lua has added.
pub(super) fn root_cause(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => root_cause(cause),
        mlua::Error::MemoryError(_) => OUT_OF_MEMORY.to_owned(),
        mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => {
            message.clone()
        }
        other => other.to_string(),
    }
}
