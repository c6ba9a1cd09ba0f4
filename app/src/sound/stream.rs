//! Music that is synthesised as it plays. That is done on a thread of its own, so that neither the
//! device nor a frame ever waits for it.

use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::task::Poll;
use std::{thread, vec};

use anyhow::anyhow;
use engine_core::panics;

use super::voice::blend;

/// The frames that are handed over at a time, and how many such blocks are made in advance.
pub const BLOCK: usize = 1024;
const BLOCKS_AHEAD: usize = 16;

type Block = Vec<[f32; 2]>;

/// Where a synthesiser sends its frames, at the mixer's rate.
pub struct Sink(SyncSender<Block>);

impl Sink {
    /// Waits until the frames are needed, and says whether anyone still listens.
    pub fn send(&self, block: Block) -> bool {
        self.0.send(block).is_ok()
    }
}

pub struct Stream {
    blocks: Receiver<Block>,
    block: vec::IntoIter<[f32; 2]>,
    /// The frames on each side of the present moment, and how far it is from the first.
    around: [[f32; 2]; 2],
    along: f64,
}

impl Stream {
    /// Runs `synthesise` until it returns or fails.
    pub fn start(
        synthesise: impl FnOnce(&Sink) -> anyhow::Result<()> + Send + 'static,
        complain: impl FnOnce(anyhow::Error) + Send + 'static,
    ) -> Self {
        let (sender, blocks) = mpsc::sync_channel(BLOCKS_AHEAD);
        thread::spawn(move || {
            let sink = Sink(sender);
            // The libraries trust some of a file's tables, and panic if those are inconsistent.
            let outcome = panics::catch(|| synthesise(&sink));
            outcome.unwrap_or_else(|_| Err(anyhow!("it is damaged"))).unwrap_or_else(complain);
        });
        Self { blocks, block: Vec::new().into_iter(), around: [[0.0; 2]; 2], along: 1.0 }
    }

    /// There is none at the end. It is pending while the synthesiser is behind.
    pub fn next_frame(&mut self, speed: f64) -> Poll<Option<[f32; 2]>> {
        while self.along >= 1.0 {
            if let Some(frame) = self.block.next() {
                (self.around, self.along) = ([self.around[1], frame], self.along - 1.0);
                continue;
            }
            match self.receive() {
                Ok(block) => self.block = block.into_iter(),
                Err(TryRecvError::Empty) => return Poll::Pending,
                Err(TryRecvError::Disconnected) => return Poll::Ready(None),
            }
        }
        let frame = blend(self.around[0], self.around[1], self.along as f32);
        self.along += speed;
        Poll::Ready(Some(frame))
    }

    /// Tests mix faster than real time, so they wait.
    fn receive(&self) -> Result<Block, TryRecvError> {
        if cfg!(test) { Ok(self.blocks.recv()?) } else { self.blocks.try_recv() }
    }
}
