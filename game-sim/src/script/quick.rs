//! A short way to an object's plain numbers, which is where real scripts spend their time.
//!
//! A call through Lua's C interface ends a compiled trace, and costs several times the work that
//! it does. The JIT compiler calls these two functions directly, through its FFI. Nothing that is
//! called in that way may use the Lua state, so the runtime is sealed meanwhile. Whatever they
//! refuse is tried again the long way, which raises the error.

use std::ffi::c_void;

use mlua::{LightUserData, Result, Table, Value};

use super::context::Context;
use super::handles;
use super::runtime::Runtime;

/// Gives the support code the two functions, and their first argument.
pub(super) fn install(runtime: &Runtime, native: &Table) -> Result<()> {
    native.set("runtime", LightUserData(std::ptr::from_ref(runtime).cast_mut().cast()))?;
    native.set("quick_get", LightUserData(get as *mut c_void))?;
    native.set("quick_set", LightUserData(set as *mut c_void))
}

#[inline]
fn sealed<T>(runtime: &Runtime, work: impl FnOnce(&mut Context) -> Result<T>) -> Option<T> {
    runtime.is_sealed.set(true);
    let result = runtime.loan.borrow(|game| work(&mut Context { game, runtime }).ok());
    runtime.is_sealed.set(false);
    result.flatten()
}

/// The field's value, or NaN.
extern "C" fn get(runtime: &Runtime, slot: u32, field: u32) -> f64 {
    match sealed(runtime, |cx| handles::get(cx, (slot as usize, field as usize, Value::Nil))) {
        Some(Value::Integer(number)) => number as f64,
        _ => f64::NAN,
    }
}

/// Says whether it has set the field.
extern "C" fn set(runtime: &Runtime, slot: u32, field: u32, number: i32) -> bool {
    let arguments = (slot as usize, field as usize, Value::Integer(number.into()), Value::Nil);
    sealed(runtime, |cx| handles::set(cx, arguments)).is_some()
}
