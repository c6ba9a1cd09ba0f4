//! The interpreter, in two halves.
//!
//! `fast` borrows the registers, and runs instructions for as long as they need nothing but the
//! heap. It hands the first that may call something, or fail, to `slow`, which holds no borrow. So
//! the host can run scripts from anywhere inside a script's own call.

mod fast;
mod slow;

use super::Host;
use super::error::Result;

/// Runs until only `depth` calls are in progress.
pub(super) fn run(host: &mut dyn Host, depth: usize) -> Result<()> {
    loop {
        let lua = host.lua();
        if lua.stack.frames.len() == depth {
            return Ok(());
        }
        let op = fast::run(lua);
        slow::execute(host, op)?;
    }
}
