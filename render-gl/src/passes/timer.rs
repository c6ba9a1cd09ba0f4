//! The frames that are in flight, and how long each of their passes took.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use engine_core::render::{Lane, RenderError, Stage};
use wgpu::BufferUsages;

use crate::gpu::{Gpu, failure};

/// The processor prepares one frame while the adapter draws the one before.
const FRAMES_IN_FLIGHT: usize = 2;
/// Passes after this many in a frame are not timed.
const TIMED_PASSES: usize = 256;
/// The bytes of a pass's start and end.
const PASS_BYTES: usize = 2 * wgpu::QUERY_SIZE as usize;

pub struct Timer {
    /// From the oldest.
    in_flight: VecDeque<FrameInFlight>,
    spare: Vec<Timestamps>,
    /// Those of the last frame that is known to be done.
    pub stages: Vec<Stage>,
}

struct FrameInFlight {
    submission: Option<wgpu::SubmissionIndex>,
    submitted: Instant,
    timestamps: Option<Timestamps>,
}

/// The queries of one frame.
pub struct Timestamps {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readback: wgpu::Buffer,
    /// The stage that each pass counts towards.
    names: Vec<&'static str>,
}

impl Timer {
    pub fn new() -> Self {
        Self { in_flight: VecDeque::new(), spare: Vec::new(), stages: Vec::new() }
    }

    /// Waits until another frame may be submitted, and gives it queries if the adapter has any.
    pub fn begin_frame(&mut self, gpu: &Gpu) -> Result<Option<Timestamps>, RenderError> {
        self.wait_until(gpu, FRAMES_IN_FLIGHT - 1)?;
        let can_time = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        Ok(can_time.then(|| self.spare.pop().unwrap_or_else(|| Timestamps::new(gpu))))
    }

    pub fn submit(
        &mut self,
        gpu: &Gpu,
        mut encoder: wgpu::CommandEncoder,
        timestamps: Option<Timestamps>,
    ) {
        if let Some(Timestamps { queries, resolved, readback, names }) = &timestamps {
            encoder.resolve_query_set(queries, 0..2 * names.len() as u32, resolved, 0);
            encoder.copy_buffer_to_buffer(
                resolved,
                0,
                readback,
                0,
                (names.len() * PASS_BYTES) as u64,
            );
            // If mapping fails, so does asking for the mapped range.
            encoder.map_buffer_on_submit(readback, wgpu::MapMode::Read, .., |_| ());
        }
        // The adapter may be done before the call returns, so the clock is read first.
        let submitted = Instant::now();
        let submission = gpu.submit(encoder);
        self.in_flight.push_back(FrameInFlight { submission, submitted, timestamps });
    }

    #[cfg(test)]
    pub fn frames_in_flight(&self) -> usize {
        self.in_flight.len()
    }

    /// Waits until no more than this many frames are in flight.
    pub fn wait_until(&mut self, gpu: &Gpu, frames: usize) -> Result<(), RenderError> {
        let done = self.in_flight.len().saturating_sub(frames);
        for FrameInFlight { submission, submitted, timestamps } in self.in_flight.drain(..done) {
            gpu.wait_for(submission)?;
            if let Some(mut timestamps) = timestamps {
                timestamps.read(gpu, submitted, &mut self.stages)?;
                self.spare.push(timestamps);
            }
        }
        Ok(())
    }
}

impl Timestamps {
    fn new(gpu: &Gpu) -> Self {
        let buffer = |usage| gpu.buffer("timestamps", TIMED_PASSES * PASS_BYTES, usage);
        Self {
            queries: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("timestamps"),
                ty: wgpu::QueryType::Timestamp,
                count: 2 * TIMED_PASSES as u32,
            }),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readback: buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST),
            names: Vec::new(),
        }
    }

    /// The queries for a pass that counts towards the stage `name`.
    pub fn time(&mut self, name: &'static str) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let start =
            Some(2 * self.names.len() as u32).filter(|_| self.names.len() < TIMED_PASSES)?;
        self.names.push(name);
        Some(wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(start),
            end_of_pass_write_index: Some(start + 1),
        })
    }

    fn read(
        &mut self,
        gpu: &Gpu,
        submitted: Instant,
        stages: &mut Vec<Stage>,
    ) -> Result<(), RenderError> {
        let nanoseconds_per_tick = f64::from(gpu.queue.get_timestamp_period());
        let between = |start: u64, end: u64| {
            Duration::from_nanos((end.saturating_sub(start) as f64 * nanoseconds_per_tick) as u64)
        };
        let (bytes, mut first) = (self.readback.get_mapped_range(..).map_err(failure)?, None);
        stages.clear();
        for (name, times) in self.names.drain(..).zip(bytes.chunks_exact(PASS_BYTES)) {
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(times);
            let time = between(start, end);
            let start = submitted + between(*first.get_or_insert(start), start);
            stages.push(Stage { name, lane: Lane::Adapter, start, time });
        }
        drop(bytes);
        self.readback.unmap();
        Ok(())
    }
}
