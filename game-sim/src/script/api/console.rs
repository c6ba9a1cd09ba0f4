//! Console variables.

use std::rc::Rc;

use mlua::Table;

use super::commands::{self, LocalInput};
use super::prelude::*;
use crate::Game;
use crate::script::runtime::{Callback, Runtime, root_cause};
use crate::script::{Message, Scripts};

const CALL: i32 = 1 << 1;
const NO_INIT: i32 = 1 << 3;
const FLOAT: i32 = 1 << 4;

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
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |cx| Always;
    CV_FindVar(name: String) => find(cx, &name);
    CV_Set(variable: VariableId, value: String) => set(cx, variable, &value, true)?;
    CV_StealthSet(variable: VariableId, value: String) => set(cx, variable, &value, false)?;
    CV_AddValue(id: VariableId, step: i32) => {
        let value = variable(cx, id.0, |it| it.value.saturating_add(step));
        set(cx, id, &value.to_string(), true)?
    };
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

pub(super) fn find(cx: &Context, name: &str) -> Option<VariableId> {
    let variables = &cx.runtime.console.borrow().variables;
    let index = variables.iter().position(|variable| variable.name.eq_ignore_ascii_case(name));
    index.map(|index| VariableId(index as u32))
}

fn register(cx: &mut Context, fields: &Table) -> Result<VariableId> {
    let field = |name, place| named_or_placed(fields, name, place);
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

pub(super) fn set(cx: &mut Context, id: VariableId, text: &str, is_announced: bool) -> Result<()> {
    let before = variable(cx, id.0, |it| it.text.clone());
    cx.runtime.console.borrow_mut().variables[id.0 as usize].assign(text)?;
    let (name, value) = variable(cx, id.0, |it| (it.name.clone(), it.text.clone()));
    if value == before {
        return Ok(());
    }
    if cx.runtime.is_watching.get() {
        commands::note_local(cx.runtime, LocalInput::Variable { name, value, is_announced })?;
    }
    if is_announced { announce(cx, id) } else { Ok(()) }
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
    let Some(id) = find(cx, name) else {
        if name == "unlocked" {
            let numbers = text.split(',').map(|number| number.trim().parse());
            let numbers = numbers.collect::<std::result::Result<_, _>>();
            cx.unlocked = numbers.map_err(|_| "write the unlockables' numbers as 1,3,4")?;
        }
        return Ok(name == "unlocked");
    };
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
}

/// Does what typing a variable's name does, with a value or without.
pub(super) fn set_or_show(cx: &mut Context, id: VariableId, value: Option<&String>) -> Result<()> {
    if let Some(value) = value {
        return set(cx, id, value, true);
    }
    let line = variable(cx, id.0, |it| format!("{} is {}", it.name, it.text));
    cx.runtime.tell(Message::Console(&line));
    Ok(())
}
