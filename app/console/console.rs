//! The Windows archive's `overhang.com`.
//!
//! The archive's `overhang.exe` is marked as a window program, so that a double-click opens no
//! console. A terminal does not wait for such a program. It tries `.com` before `.exe`, and so runs
//! this one, which does the waiting and passes on the exit status.

use std::process::{self, Command};
use std::sync::Arc;
use std::{env, io};

fn main() -> io::Result<()> {
    // Ctrl-C reaches both programs, and the other one may have work to save.
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::default())?;
    let program = env::current_exe()?.with_file_name("overhang.exe");
    let status = Command::new(&program).args(env::args_os().skip(1)).status();
    let status = status.inspect_err(|_| eprintln!("error: cannot start {}", program.display()))?;
    process::exit(status.code().unwrap_or(1))
}
