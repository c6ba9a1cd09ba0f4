//! The operators on any values, with their conversions and metamethods.

use std::borrow::Cow;

use super::call::call_for_one;
use super::error::{Error, Result, fail};
use super::heap::Event;
use super::strings::parse_number;
use super::syntax::{Arithmetic, Order, UnaryOp};
use super::value::{Handle, TableId, Value, Values, Variant};
use super::{Host, Lua};

/// How many tables `__index` or `__newindex` may lead through.
const MAX_HOPS: usize = 100;

/// A longer string is no number, so that reading one takes no time worth counting.
const LONGEST_NUMBER: usize = 256;

impl Lua {
    pub(super) fn metatable(&self, value: Value) -> Option<TableId> {
        match value.variant() {
            Variant::Table(table) => self.heap[table].metatable,
            Variant::String(_) => Some(self.string_metatable),
            Variant::Handle(handle) => *self.class_metatables.get(usize::from(handle.class))?,
            _ => None,
        }
    }

    /// The value as a handle, if no script can have changed what its fields do.
    #[inline]
    fn plain_handle(&self, value: Value) -> Option<Handle> {
        value.as_handle().filter(|handle| !self.exposed_classes[usize::from(handle.class)])
    }

    pub(super) fn metamethod(&self, value: Value, event: Event) -> Value {
        self.heap.event(self.metatable(value), event)
    }

    /// The first operand's handler for an event, or else the second's.
    fn either_metamethod(&self, operands: [Value; 2], event: Event) -> Option<Value> {
        operands.into_iter().map(|it| self.metamethod(it, event)).find(|it| !it.is_nil())
    }

    /// The handler that both operands have for a comparison.
    fn common_metamethod(&self, operands: [Value; 2], event: Event) -> Option<Value> {
        let [a, b] = operands.map(|operand| self.metamethod(operand, event));
        (a == b && !a.is_nil()).then_some(a)
    }

    /// A number, or a string that spells one.
    #[inline]
    pub fn to_number(&self, value: Value) -> Option<i32> {
        let is_short = |text: &&[u8]| text.len() <= LONGEST_NUMBER;
        value.as_number().or_else(|| parse_number(self.heap.bytes_of(value).filter(is_short)?, 10))
    }

    /// A string, or a number spelt out.
    pub fn text_of(&self, value: Value) -> Option<Cow<'_, [u8]>> {
        match value.variant() {
            Variant::String(id) => Some(self.heap.strings.bytes(id).into()),
            Variant::Number(number) => Some(number.to_string().into_bytes().into()),
            _ => None,
        }
    }

    /// Joins strings and numbers.
    pub(super) fn join(&mut self, parts: &[Value]) -> Result<Value> {
        let lengths = parts.iter().map(|&part| self.heap.bytes_of(part).map_or(11, <[u8]>::len));
        let length = lengths.sum();
        self.heap.allow_string(length)?;
        let mut joined = Vec::with_capacity(length);
        for text in parts.iter().filter_map(|&part| self.text_of(part)) {
            joined.extend_from_slice(&text);
        }
        Ok(self.heap.string(joined))
    }
}

/// `object[key]`.
#[inline]
pub fn get(host: &mut dyn Host, mut object: Value, key: Value) -> Result<Value> {
    for hop in 0..MAX_HOPS {
        let lua = host.lua();
        if let Some(handle) = lua.plain_handle(object) {
            return host.get(handle, key);
        }
        let own = object.as_table().map(|table| lua.heap.search(table).get(key));
        let handler = lua.metamethod(object, Event::Index);
        match own {
            Some(value) if !value.is_nil() || handler.is_nil() => return Ok(value),
            None if handler.is_nil() => {
                return Err(lua.type_error("index", object, (hop == 0).then_some(0)));
            }
            _ if handler.is_function() => return call_for_one(host, handler, &[object, key]),
            _ => object = handler,
        }
    }
    fail("loop in gettable")
}

/// `object[key] = value`.
#[inline]
pub fn set(host: &mut dyn Host, mut object: Value, key: Value, value: Value) -> Result<()> {
    for hop in 0..MAX_HOPS {
        let lua = host.lua();
        if let Some(handle) = lua.plain_handle(object) {
            return host.set(handle, key, value);
        }
        let old = object.as_table().map(|table| lua.heap.search(table).get(key));
        let is_used = old.is_some_and(|old| !old.is_nil());
        let handler =
            lua.metamethod(object, if is_used { Event::UsedIndex } else { Event::NewIndex });
        match object.as_table() {
            Some(_) if key.is_nil() => return fail("table index is nil"),
            Some(table) if handler.is_nil() => {
                lua.heap.set(table, key, value);
                return Ok(());
            }
            // The key takes a node although it gets no value, which shows in the order of `pairs`.
            Some(table) => lua.heap.set(table, key, old.into()),
            None if handler.is_nil() => {
                return Err(lua.type_error("index", object, (hop == 0).then_some(0)));
            }
            None => {}
        }
        if handler.is_function() {
            return call_for_one(host, handler, &[object, key, value]).map(drop);
        }
        object = handler;
    }
    fail("loop in settable")
}

pub(super) fn arithmetic(
    host: &mut dyn Host,
    op: Arithmetic,
    operands: [Value; 2],
) -> Result<Value> {
    let lua = host.lua();
    let numbers = operands.map(|operand| lua.to_number(operand));
    if let [Some(a), Some(b)] = numbers {
        let verb = if op == Arithmetic::Divide { "divide" } else { "modulo" };
        return op
            .apply(a, b)
            .map_or_else(|| fail(format!("{verb} by zero error")), |it| Ok(it.into()));
    }
    let event = match op {
        Arithmetic::Add => Event::Add,
        Arithmetic::Subtract => Event::Sub,
        Arithmetic::Multiply => Event::Mul,
        Arithmetic::Divide => Event::Div,
        Arithmetic::Remainder => Event::Mod,
        Arithmetic::Power => Event::Pow,
        Arithmetic::And => Event::And,
        Arithmetic::Or => Event::Or,
        Arithmetic::Xor => Event::Xor,
        Arithmetic::ShiftLeft => Event::Shl,
        Arithmetic::ShiftRight => Event::Shr,
    };
    let culprit = usize::from(numbers[0].is_some());
    call_handler(host, event, operands, "perform arithmetic on", culprit)
}

/// Calls a metamethod. Without one, the operand with index `culprit` is to blame.
fn call_handler(
    host: &mut dyn Host,
    event: Event,
    operands: [Value; 2],
    action: &str,
    culprit: usize,
) -> Result<Value> {
    match host.lua().either_metamethod(operands, event) {
        Some(handler) => call_for_one(host, handler, &operands),
        None => Err(host.lua().type_error(action, operands[culprit], Some(culprit))),
    }
}

pub(super) fn unary(host: &mut dyn Host, op: UnaryOp, operand: Value) -> Result<Value> {
    let (event, apply): (_, fn(i32) -> i32) = match op {
        UnaryOp::Negate => (Event::Unm, i32::wrapping_neg),
        UnaryOp::Invert => (Event::Not, |number| !number),
        UnaryOp::Length => return length(host, operand),
    };
    match host.lua().to_number(operand) {
        Some(number) => Ok(apply(number).into()),
        None => call_handler(host, event, [operand; 2], "perform arithmetic on", 0),
    }
}

fn length(host: &mut dyn Host, operand: Value) -> Result<Value> {
    let lua = host.lua();
    match operand.variant() {
        Variant::String(id) => Ok((lua.heap.strings.bytes(id).len() as i32).into()),
        Variant::Table(table) if lua.metamethod(operand, Event::Len).is_nil() => {
            Ok(lua.heap[table].length().into())
        }
        _ => call_handler(host, Event::Len, [operand; 2], "get length of", 0),
    }
}

/// Joins from the right, as many strings and numbers at a time as there are.
pub(super) fn concat(host: &mut dyn Host, mut parts: Values) -> Result<Value> {
    let is_text = |part: &Value| part.as_string().is_some() || part.as_number().is_some();
    while let [.., left, right] = parts[..] {
        let lua = host.lua();
        let texts = parts.iter().rev().take_while(|part| is_text(part)).count();
        let first = parts.len() - texts.max(2);
        let joined = if texts >= 2 {
            lua.join(&parts[first..])?
        } else if let Some(handler) = lua.either_metamethod([left, right], Event::Concat) {
            call_for_one(host, handler, &[left, right])?
        } else {
            let culprit = first + usize::from(is_text(&left));
            return Err(lua.type_error("concatenate", parts[culprit], Some(culprit)));
        };
        parts.truncate(first);
        parts.push(joined);
    }
    Ok(parts[0])
}

pub(super) fn equal(host: &mut dyn Host, operands: [Value; 2]) -> Result<bool> {
    let are_tables = operands.iter().all(|operand| operand.as_table().is_some());
    match host.lua().common_metamethod(operands, Event::Eq) {
        Some(handler) if are_tables && operands[0] != operands[1] => {
            Ok(call_for_one(host, handler, &operands)?.is_true())
        }
        _ => Ok(operands[0] == operands[1]),
    }
}

pub(super) fn ordered(host: &mut dyn Host, order: Order, [a, b]: [Value; 2]) -> Result<bool> {
    let lua = host.lua();
    match (a.variant(), b.variant()) {
        (Variant::Number(a), Variant::Number(b)) => return Ok(order.admits(a.cmp(&b))),
        (Variant::String(a), Variant::String(b)) => {
            let (a, b) = (lua.heap.strings.bytes(a), lua.heap.strings.bytes(b));
            let (ordering, length) = (a.cmp(b), a.len().min(b.len()));
            lua.heap.count_bytes(length);
            return Ok(order.admits(ordering));
        }
        _ => {}
    }
    let is_reversed = matches!(order, Order::Greater | Order::GreaterOrEqual);
    let is_strict = matches!(order, Order::Less | Order::Greater);
    let [low, high] = if is_reversed { [b, a] } else { [a, b] };
    let is_alike = low.type_name() == high.type_name();
    let handler = |event| lua.common_metamethod([low, high], event).filter(|_| is_alike);
    match (handler(Event::Lt), handler(Event::Le)) {
        (Some(less), _) if is_strict => Ok(call_for_one(host, less, &[low, high])?.is_true()),
        (_, Some(at_most)) if !is_strict => {
            Ok(call_for_one(host, at_most, &[low, high])?.is_true())
        }
        (Some(less), None) => Ok(!call_for_one(host, less, &[high, low])?.is_true()),
        _ => Err(comparison_error(low.type_name(), high.type_name())),
    }
}

fn comparison_error(low: &str, high: &str) -> Error {
    Error::new(if low == high {
        format!("attempt to compare two {low} values")
    } else {
        format!("attempt to compare {low} with {high}")
    })
}

/// What `tostring` gives.
pub fn to_string(host: &mut dyn Host, value: Value) -> Result<Value> {
    let lua = host.lua();
    let handler = lua.metamethod(value, Event::ToString);
    let text = match value.variant() {
        _ if !handler.is_nil() => return call_for_one(host, handler, &[value]),
        Variant::String(_) => return Ok(value),
        Variant::Nil => "nil".to_owned(),
        Variant::Boolean(truth) => truth.to_string(),
        Variant::Number(number) => number.to_string(),
        _ => format!("{}: {:08x}", value.type_name(), value.identity()),
    };
    Ok(lua.heap.string(text))
}
