//! Console variables.

use std::rc::Rc;

use super::prelude::*;
use crate::game::Message;
use crate::script::calls;
use crate::state::{LocalInput, Variable};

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
    fn allow(&mut self, game: &Game, values: TableId) -> Result<()> {
        for (word, value) in game.scripts.lua.heap[values].entries() {
            self.words.push((read(game, word)?, read(game, value)?));
        }
        self.words.sort();
        let mut take = |name| self.words.extract_if(.., |(word, _)| word == name).next();
        self.range = take("MIN").zip(take("MAX")).map(|(low, high)| (low.1, high.1));
        Ok(())
    }
}

parts! {
    VariableId(u32) => Variable;
}

fn variable<T>(game: &Game, id: u32, part: impl FnOnce(&Variable) -> T) -> T {
    part(&game.scripts.console.variables[id as usize])
}

pub(super) static VARIABLE: Class = Class {
    name: "consvar_t",
    fields: fields! { |game, id: u32|
        "name" => variable(game, id, |it| it.name.clone());
        "value" => variable(game, id, |it| it.value);
        "string" => variable(game, id, |it| it.text.clone());
        "defaultvalue" => variable(game, id, |it| it.default.clone());
        "flags" => variable(game, id, |it| it.flags);
        "changed" => variable(game, id, |it| it.text != it.default);
    },
    ..Class::LASTING
};

pub(super) const DECLARING: &[Binding] = functions! { |game| Loads;
    CV_RegisterVar(fields: TableId) => register(game, fields)?;
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    CV_FindVar(name: String) => find(game, &name);
    CV_Set(variable: VariableId, value: String) => set(game, variable, &value, true)?;
    CV_StealthSet(variable: VariableId, value: String) => set(game, variable, &value, false)?;
    CV_AddValue(id: VariableId, step: i32) => {
        let value = variable(game, id.0, |it| it.value.saturating_add(step));
        set(game, id, &value.to_string(), true)?
    };
    CONS_Printf(_player: Value, lines: Vec<String>) =>
        lines.iter().for_each(|line| game.log.tell(Message::Console(line)));
    chatprint(text: String) => game.log.tell(Message::Console(&text));
    chatprintf(_player: Value, text: String) => game.log.tell(Message::Console(&text));
};

pub(super) fn install(game: &mut Game) {
    let lists = [
        ("CV_OnOff", [("Off", 0), ("On", 1)]),
        ("CV_YesNo", [("No", 0), ("Yes", 1)]),
        ("CV_TrueFalse", [("False", 0), ("True", 1)]),
        ("CV_Unsigned", [("MIN", 0), ("MAX", 999_999_999)]),
        ("CV_Natural", [("MIN", 1), ("MAX", 999_999_999)]),
    ];
    for (name, values) in lists {
        let values =
            Record(values.map(|(word, value): (_, i32)| (word, value.into()))).into_script(game);
        let lua = &mut game.scripts.lua;
        lua.heap.set_field(lua.globals, name, values);
    }
    Rc::make_mut(&mut game.scripts.console.variables).extend(FIXED_VARIABLES.map(
        |(name, text, value)| {
            let (name, text) = (name.to_owned(), text.to_owned());
            Variable {
                name,
                default: text.clone(),
                text,
                value,
                is_fixed: true,
                ..Variable::default()
            }
        },
    ));
}

pub(super) fn find(game: &Game, name: &str) -> Option<VariableId> {
    let variables = &game.scripts.console.variables;
    let index = variables.iter().position(|variable| variable.name.eq_ignore_ascii_case(name));
    index.map(|index| VariableId(index as u32))
}

fn register(game: &mut Game, fields: TableId) -> Result<VariableId> {
    let [name, default, flags, values, function] =
        [("name", 1), ("defaultvalue", 2), ("flags", 3), ("PossibleValue", 4), ("func", 5)]
            .map(|(name, place)| named_or_placed(game, fields, name, place));
    let mut new = Variable {
        name: read(game, name)?,
        default: read(game, default)?,
        flags: read::<Option<i32>>(game, flags)?.unwrap_or_default(),
        ..Variable::default()
    };
    if find(game, &new.name).is_some() {
        return fail(format!("there is already a variable called '{}'", new.name));
    }
    if let Some(values) = values.as_table() {
        new.allow(game, values)?;
    }
    if function.is_function() && new.flags & CALL != 0 {
        new.callback = Some(calls::keep(game, function, &format!("variable {}", new.name)));
    }
    new.assign(&new.default.clone())?;
    let calls_at_once = new.flags & NO_INIT == 0;
    let id = VariableId(game.scripts.console.variables.len() as u32);
    Rc::make_mut(&mut game.scripts.console.variables).push(new);
    if calls_at_once {
        announce(game, id);
    }
    Ok(id)
}

pub(super) fn set(game: &mut Game, id: VariableId, text: &str, is_announced: bool) -> Result<()> {
    let before = variable(game, id.0, |it| it.text.clone());
    Rc::make_mut(&mut game.scripts.console.variables)[id.0 as usize].assign(text)?;
    let (name, value) = variable(game, id.0, |it| (it.name.clone(), it.text.clone()));
    if value == before {
        return Ok(());
    }
    if game.scratch.calls.are_local {
        let input = LocalInput::Variable { name, value, is_announced };
        game.scripts.console.note_local(input).or_else(fail)?;
    }
    if is_announced {
        announce(game, id);
    }
    Ok(())
}

fn announce(game: &mut Game, id: VariableId) {
    if let Some(callback) = variable(game, id.0, |it| it.callback) {
        let handle = id.into_script(game);
        calls::call(game, callback, &[handle]);
    }
}

/// Sets `unlocked` or a console variable that a script has registered, and says whether the name
/// is either.
pub fn set_variable(game: &mut Game, name: &str, text: &str) -> std::result::Result<bool, String> {
    let Some(id) = find(game, name) else {
        if name == "unlocked" {
            let numbers = text.split(',').map(|number| number.trim().parse());
            let numbers = numbers.collect::<std::result::Result<_, _>>();
            game.progress.unlocked =
                numbers.map_err(|_| "write the unlockables' numbers as 1,3,4")?;
        }
        return Ok(name == "unlocked");
    };
    set(game, id, text, true).map(|()| true).map_err(|error| game.scripts.lua.report(&error))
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

/// The console variables that scripts have registered.
pub fn variables(game: &Game) -> Vec<ScriptVariable> {
    let describe = |it: &Variable| ScriptVariable {
        name: it.name.clone(),
        value: it.text.clone(),
        default: it.default.clone(),
        words: it.words.iter().map(|(word, _)| word.clone()).collect(),
    };
    game.scripts.console.variables.iter().filter(|it| !it.is_fixed).map(describe).collect()
}

/// Does what typing a variable's name does, with a value or without.
pub(super) fn set_or_show(game: &mut Game, id: VariableId, value: Option<&String>) -> Result<()> {
    if let Some(value) = value {
        return set(game, id, value, true);
    }
    let line = variable(game, id.0, |it| format!("{} is {}", it.name, it.text));
    game.log.tell(Message::Console(&line));
    Ok(())
}
