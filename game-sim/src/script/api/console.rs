//! Console variables and commands.

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Function, MultiValue, Table};

use super::players::LOCAL;
use super::prelude::*;
use crate::Game;
use crate::script::runtime::{Callback, Runtime, root_cause};
use crate::script::{Message, Scripts};

const CALL: i32 = 1 << 1;
const NO_INIT: i32 = 1 << 3;
const FLOAT: i32 = 1 << 4;

/// The most text that can wait to be run, in bytes.
const MAX_QUEUED: usize = 1 << 16;

/// SRB2's variables that scripts often read, with its defaults. They cannot be changed.
const FIXED_VARIABLES: [(&str, &str, i32); 14] = [
    ("fov", "90", 90 << 16),
    ("cam_dist", "192", 192 << 16),
    ("cam_height", "40", 40 << 16),
    ("cam_speed", "0.3", 19_660),
    ("chasecam", "On", 1),
    ("showhud", "Yes", 1),
    ("translucenthud", "10", 10),
    ("timerres", "Classic", 0),
    ("powerupdisplay", "First-person only", 1),
    ("renderer", "Software", 1),
    ("exitmove", "On", 1),
    ("cooplives", "Avoid Game Over", 2),
    ("friendlyfire", "Off", 0),
    ("itemfinder", "Off", 0),
];

#[derive(Default)]
pub(in crate::script) struct Console {
    variables: Vec<Variable>,
    commands: BTreeMap<String, Rc<Callback>>,
    /// Text to run at the start of the next tic.
    queued: String,
}

#[derive(Clone, Default)]
struct Variable {
    name: String,
    default: String,
    text: String,
    value: i32,
    flags: i32,
    range: Option<(i32, i32)>,
    /// Values with names. Without a range, there are no others.
    words: Vec<(String, i32)>,
    callback: Option<Rc<Callback>>,
    is_fixed: bool,
}

impl Variable {
    fn assign(&mut self, text: &str) -> Result<()> {
        let scale = if self.flags & FLOAT == 0 { 1.0 } else { 65536.0 };
        let number = text.trim().parse::<f64>().ok().map(|number| (number * scale) as i32);
        let word = self
            .words
            .iter()
            .find(|(word, value)| word.eq_ignore_ascii_case(text) || Some(*value) == number);
        (self.text, self.value) = match (word, number, self.range) {
            _ if self.is_fixed => {
                return fail(format!("changing '{}' is not supported", self.name));
            }
            (Some(word), ..) => word.clone(),
            (_, Some(number), Some((low, high))) if !(low..=high).contains(&number) => {
                let clamped = number.min(high).max(low);
                ((f64::from(clamped) / scale).to_string(), clamped)
            }
            (_, Some(number), Some(_)) => (text.to_owned(), number),
            (_, _, None) if self.words.is_empty() => (text.to_owned(), number.unwrap_or(0)),
            _ => return fail(format!("'{text}' is not a possible value of '{}'", self.name)),
        };
        Ok(())
    }

    /// Reads a `PossibleValue` table.
    fn allow(&mut self, cx: &Context, values: &Table) -> Result<()> {
        for pair in values.pairs::<Value, Value>() {
            let (word, value) = pair?;
            self.words.push((cx.read(&word)?, cx.read(&value)?));
        }
        self.words.sort();
        let mut take = |name| self.words.extract_if(.., |(word, _)| word == name).next();
        self.range = take("MIN").zip(take("MAX")).map(|(low, high)| (low.1, high.1));
        Ok(())
    }
}

parts! {
    VariableId(u32) => VARIABLE;
}

fn variable<T>(cx: &Context, id: u32, read: impl FnOnce(&Variable) -> T) -> T {
    read(&cx.runtime.console.borrow().variables[id as usize])
}

pub(super) static VARIABLE: Class = Class {
    name: "consvar_t",
    fields: fields! { |cx, id: u32|
        "name" => variable(cx, id, |it| it.name.clone());
        "value" => variable(cx, id, |it| it.value);
        "string" => variable(cx, id, |it| it.text.clone());
        "defaultvalue" => variable(cx, id, |it| it.default.clone());
        "flags" => variable(cx, id, |it| it.flags);
        "changed" => variable(cx, id, |it| it.text != it.default);
    },
    ..Class::LASTING
};

pub(super) const DECLARING: &[Binding] = functions! { |cx| Loads;
    CV_RegisterVar(fields: Table) => register(cx, &fields)?;
    COM_AddCommand(name: String, callback: Function, _flags: Value) => {
        let callback = cx.runtime.keep(&callback, &format!("command {name}"))?;
        cx.runtime.console.borrow_mut().commands.insert(name.to_ascii_lowercase(), callback);
    };
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |cx| Always;
    CV_FindVar(name: String) => find(cx, &name);
    CV_Set(variable: VariableId, value: String) => set(cx, variable, &value, true)?;
    CV_StealthSet(variable: VariableId, value: String) => set(cx, variable, &value, false)?;
    CV_AddValue(id: VariableId, step: i32) => {
        let value = variable(cx, id.0, |it| it.value.saturating_add(step));
        set(cx, id, &value.to_string(), true)?
    };
    COM_BufInsertText(_player: Value, text: String) => queue(cx, &text)?;
    COM_BufAddText(_player: Value, text: String) => queue(cx, &text)?;
    CONS_Printf(_player: Value, lines: Vec<String>) =>
        lines.iter().for_each(|line| cx.runtime.tell(Message::Console(line)));
    chatprint(text: String) => cx.runtime.tell(Message::Console(&text));
    chatprintf(_player: Value, text: String) => cx.runtime.tell(Message::Console(&text));
};

pub(super) fn install(cx: &Context, globals: &Table) -> Result<()> {
    let lists = [
        ("CV_OnOff", [("Off", 0), ("On", 1)]),
        ("CV_YesNo", [("No", 0), ("Yes", 1)]),
        ("CV_TrueFalse", [("False", 0), ("True", 1)]),
        ("CV_Unsigned", [("MIN", 0), ("MAX", 999_999_999)]),
        ("CV_Natural", [("MIN", 1), ("MAX", 999_999_999)]),
    ];
    for (name, values) in lists {
        globals.raw_set(name, cx.lua().create_table_from(values)?)?;
    }
    cx.runtime.console.borrow_mut().variables.extend(FIXED_VARIABLES.map(|(name, text, value)| {
        let (name, text) = (name.to_owned(), text.to_owned());
        Variable { name, default: text.clone(), text, value, is_fixed: true, ..Variable::default() }
    }));
    Ok(())
}

fn find(cx: &Context, name: &str) -> Option<VariableId> {
    let variables = &cx.runtime.console.borrow().variables;
    let index = variables.iter().position(|variable| variable.name.eq_ignore_ascii_case(name));
    index.map(|index| VariableId(index as u32))
}

fn register(cx: &mut Context, fields: &Table) -> Result<VariableId> {
    let field = |name: &str, place: i32| match fields.raw_get(name)? {
        Value::Nil => fields.raw_get(place),
        value => Ok(value),
    };
    let mut new = Variable {
        name: cx.read(&field("name", 1)?)?,
        default: cx.read(&field("defaultvalue", 2)?)?,
        flags: cx.read::<Option<i32>>(&field("flags", 3)?)?.unwrap_or_default(),
        ..Variable::default()
    };
    if find(cx, &new.name).is_some() {
        return fail(format!("there is already a variable called '{}'", new.name));
    }
    if let Value::Table(values) = field("PossibleValue", 4)? {
        new.allow(cx, &values)?;
    }
    if let Some(function) = field("func", 5)?.as_function().filter(|_| new.flags & CALL != 0) {
        new.callback = Some(cx.runtime.keep(function, &format!("variable {}", new.name))?);
    }
    new.assign(&new.default.clone())?;
    let calls_at_once = new.flags & NO_INIT == 0;
    let id = VariableId(cx.runtime.console.borrow().variables.len() as u32);
    cx.runtime.console.borrow_mut().variables.push(new);
    if calls_at_once {
        announce(cx, id)?;
    }
    Ok(id)
}

fn set(cx: &mut Context, id: VariableId, text: &str, is_announced: bool) -> Result<()> {
    let before = variable(cx, id.0, |it| it.text.clone());
    cx.runtime.console.borrow_mut().variables[id.0 as usize].assign(text)?;
    if is_announced && variable(cx, id.0, |it| it.text != before) {
        announce(cx, id)
    } else {
        Ok(())
    }
}

fn announce(cx: &mut Context, id: VariableId) -> Result<()> {
    if let Some(callback) = variable(cx, id.0, |it| it.callback.clone()) {
        let handle = id.into_script(cx)?;
        cx.runtime.call(cx.game, &callback, handle);
    }
    Ok(())
}

pub(in crate::script) fn set_by_name(
    runtime: &Runtime,
    game: &mut Game,
    name: &str,
    text: &str,
) -> std::result::Result<bool, String> {
    let cx = &mut Context { game, runtime };
    let Some(id) = find(cx, name) else { return Ok(false) };
    set(cx, id, text, true).map(|()| true).map_err(|error| root_cause(&error))
}

/// A console variable that a script has registered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScriptVariable {
    /// Its name.
    pub name: String,
    /// Its present value.
    pub value: String,
    /// Its first value.
    pub default: String,
    /// The values that have names.
    pub words: Vec<String>,
}

impl Scripts {
    /// The console variables that scripts have registered.
    pub fn variables(&self) -> Vec<ScriptVariable> {
        let describe = |it: &Variable| ScriptVariable {
            name: it.name.clone(),
            value: it.text.clone(),
            default: it.default.clone(),
            words: it.words.iter().map(|(word, _)| word.clone()).collect(),
        };
        self.0.console.borrow().variables.iter().filter(|it| !it.is_fixed).map(describe).collect()
    }

    /// The names of the console commands that scripts have added, in lower case.
    pub fn commands(&self) -> Vec<String> {
        self.0.console.borrow().commands.keys().cloned().collect()
    }

    /// Runs a line that the player has typed.
    pub fn run_command(&self, game: &mut Game, line: &str) -> std::result::Result<(), String> {
        let cx = &mut Context { game, runtime: &self.0 };
        for (name, arguments) in split(line).iter().filter_map(|words| words.split_first()) {
            run(cx, name, arguments).map_err(|error| root_cause(&error))?;
        }
        Ok(())
    }
}

fn queue(cx: &Context, text: &str) -> Result<()> {
    let queued = &mut cx.runtime.console.borrow_mut().queued;
    if queued.len() + text.len() > MAX_QUEUED {
        return fail(format!("more than {MAX_QUEUED} bytes of commands are waiting"));
    }
    *queued += &format!("{text}\n");
    Ok(())
}

pub(in crate::script) fn run_queued(cx: &mut Context) {
    let text = std::mem::take(&mut cx.runtime.console.borrow_mut().queued);
    for words in split(&text) {
        if let [name, arguments @ ..] = &words[..]
            && let Err(error) = run(cx, name, arguments)
        {
            cx.runtime.warn_once(root_cause(&error));
        }
    }
}

fn run(cx: &mut Context, name: &str, words: &[String]) -> Result<()> {
    let command = cx.runtime.console.borrow().commands.get(&name.to_ascii_lowercase()).cloned();
    match (command, find(cx, name), words.first()) {
        (Some(command), ..) => {
            let words = words.iter().take(MAX_WORDS).map(|word| word.as_str().into_script(cx));
            let arguments = [LOCAL.into_script(cx)].into_iter().chain(words);
            let arguments: MultiValue = arguments.collect::<Result<_>>()?;
            cx.runtime.call(cx.game, &command, arguments);
        }
        (_, Some(id), Some(value)) => set(cx, id, value, true)?,
        (_, Some(id), None) => {
            let line = variable(cx, id.0, |it| format!("{} is {}", it.name, it.text));
            cx.runtime.tell(Message::Console(&line));
        }
        _ => return fail(format!("the console command '{name}' is not supported")),
    }
    Ok(())
}

/// The most arguments that a command is given.
const MAX_WORDS: usize = 80;

/// The words of each command. Quotes keep blanks and semicolons inside a word.
fn split(text: &str) -> Vec<Vec<String>> {
    let (mut commands, mut words) = (Vec::new(), Vec::new());
    for (place, part) in text.split('"').enumerate() {
        if place % 2 == 1 {
            words.push(part.to_owned());
            continue;
        }
        for (place, piece) in part.split([';', '\n']).enumerate() {
            if place > 0 {
                commands.push(std::mem::take(&mut words));
            }
            words.extend(piece.split_whitespace().map(str::to_owned));
        }
    }
    commands.push(words);
    commands
}
