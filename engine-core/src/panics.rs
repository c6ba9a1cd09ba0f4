//! Treating another library's panic as an error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`. If it panics, the message is returned and is not printed.
///
/// It is for libraries that panic on things outside our control, such as a lost graphics device.
/// Whatever `work` was changing must be thrown away after an error.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    // The hook cannot be changed while unwinding, which may be when a destructor comes here.
    if !std::thread::panicking() {
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                if !IS_CATCHING.get() {
                    report(panic);
                }
            }));
        });
    }
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    outcome.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("it failed").to_owned()
    })
}

#[test]
fn a_panic_becomes_its_message() {
    assert_eq!(catch(|| 7), Ok(7));
    assert_eq!(catch::<()>(|| panic!("plain")), Err("plain".to_owned()));
    assert_eq!(catch::<()>(|| panic!("code {}", catch(|| 4).unwrap())), Err("code 4".to_owned()));
}
