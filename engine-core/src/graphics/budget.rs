//! Bounds the memory and time that pictures take. A few bytes can describe millions of pixels.

use std::sync::atomic::{AtomicU64, Ordering};

/// The most pixels that are decoded, painted or generated for one set of files.
const PIXELS: u64 = 1 << 29;

/// The pixels that have been asked for so far.
#[derive(Debug, Default)]
pub(super) struct PixelBudget(AtomicU64);

#[derive(Debug, thiserror::Error)]
#[error("the pictures in use have more than {PIXELS} pixels between them, which is the limit")]
pub(super) struct Spent;

impl PixelBudget {
    pub fn spend(&self, pixels: usize) -> Result<(), Spent> {
        let pixels = pixels as u64;
        let before = self.0.fetch_add(pixels, Ordering::Relaxed);
        if before + pixels <= PIXELS { Ok(()) } else { Err(Spent) }
    }
}
