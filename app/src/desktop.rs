//! Starting from a desktop, where no terminal shows what is printed.
//!
//! Only Windows needs this. The archive's program has no console of its own there: see
//! `app/console`.

#[cfg(not(windows))]
pub use self::elsewhere::*;
#[cfg(windows)]
pub use self::windows::*;

#[cfg(windows)]
mod windows {
    use std::os::windows::io::AsRawHandle;
    use std::{io, panic, thread};

    use winsafe::co::MB;
    use winsafe::prelude::Handle;
    use winsafe::{AttachConsole, HWND, PidParent};

    /// Prints to the terminal that started the program, if one did.
    pub fn join_terminal() {
        // It fails when there is no terminal, and when the program has a console already.
        let _ = AttachConsole(PidParent::Parent);
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            print(panic);
            if thread::current().name() == Some("main") {
                alert(&format!("Overhang has a bug, and must close.\n\n{panic}"));
            }
        }));
    }

    /// Shows a fatal error in a message box, unless it could be printed.
    pub fn alert(text: &str) {
        if io::stderr().as_raw_handle().is_null() {
            let _ = HWND::NULL.MessageBox(text, "Overhang", MB::ICONERROR | MB::SETFOREGROUND);
        }
    }
}

#[cfg(not(windows))]
mod elsewhere {
    pub fn join_terminal() {}

    pub fn alert(_: &str) {}
}
