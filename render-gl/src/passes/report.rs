//! What the adapter tells of a frame: how long each pass took, and whether the layers fitted.

use std::time::{Duration, Instant};

use engine_core::render::{Lane, RenderError, Stage};
use wgpu::BufferUsages;

use super::targets::LAYER_COUNT_BYTES;
use crate::gpu::Gpu;

/// Passes after this many in a frame are not timed.
const TIMED_PASSES: usize = 256;
const TIMESTAMP_BYTES: u64 = 2 * wgpu::QUERY_SIZE as u64;

pub struct Report {
    /// The timestamps, and the buffer that they are resolved into.
    clock: Option<(wgpu::QuerySet, wgpu::Buffer)>,
    /// The layer count, then the timestamps.
    readback: wgpu::Buffer,
    timed: Vec<&'static str>,
    /// When the frame that is being drawn was submitted.
    awaited: Option<Instant>,
    pub stages: Vec<Stage>,
    pub draw_calls: u32,
}

impl Report {
    pub fn new(gpu: &Gpu) -> Self {
        let bytes = TIMED_PASSES * TIMESTAMP_BYTES as usize;
        let clock = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let queries = gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("timestamps"),
                ty: wgpu::QueryType::Timestamp,
                count: 2 * TIMED_PASSES as u32,
            });
            let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
            (queries, gpu.buffer("timestamps", bytes, usage))
        });
        let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        let readback = gpu.buffer("report", LAYER_COUNT_BYTES as usize + bytes, usage);
        Self {
            clock,
            readback,
            timed: Vec::new(),
            awaited: None,
            stages: Vec::new(),
            draw_calls: 0,
        }
    }

    /// The queries for the start and end of a pass that counts towards the stage `name`.
    pub fn time(&mut self, name: &'static str) -> Option<(&wgpu::QuerySet, u32, u32)> {
        let (queries, _) = self.clock.as_ref().filter(|_| self.timed.len() < TIMED_PASSES)?;
        let start = 2 * self.timed.len() as u32;
        self.timed.push(name);
        Some((queries, start, start + 1))
    }

    /// Ends a frame by copying out its figures.
    pub fn request(&mut self, encoder: &mut wgpu::CommandEncoder, layer_count: &wgpu::Buffer) {
        encoder.copy_buffer_to_buffer(layer_count, 0, &self.readback, 0, LAYER_COUNT_BYTES);
        if let Some((queries, resolved)) = &self.clock {
            let passes = self.timed.len() as u32;
            encoder.resolve_query_set(queries, 0..2 * passes, resolved, 0);
            let bytes = u64::from(passes) * TIMESTAMP_BYTES;
            encoder.copy_buffer_to_buffer(resolved, 0, &self.readback, LAYER_COUNT_BYTES, bytes);
        }
        self.awaited = Some(Instant::now());
    }

    /// Waits for the last frame, if that has not been done. If it had no room for all its
    /// layers, returns how many it wanted.
    pub fn receive(&mut self, gpu: &Gpu) -> Result<Option<usize>, RenderError> {
        let Some(submitted) = self.awaited.take() else { return Ok(None) };
        let nanoseconds_per_tick = f64::from(gpu.queue.get_timestamp_period());
        let between = |start: u64, end: u64| {
            Duration::from_nanos((end.saturating_sub(start) as f64 * nanoseconds_per_tick) as u64)
        };
        let timed = self.timed.drain(..);
        gpu.read(&self.readback, |bytes| {
            let (count, times) = bytes.split_at(LAYER_COUNT_BYTES as usize);
            self.stages.clear();
            let mut first = None;
            for (name, times) in timed.zip(times.chunks_exact(TIMESTAMP_BYTES as usize)) {
                let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(times);
                let time = between(start, end);
                let start = submitted + between(*first.get_or_insert(start), start);
                self.stages.push(Stage { name, lane: Lane::Adapter, start, time });
            }
            let [_, wanted]: [u32; 2] = bytemuck::pod_read_unaligned(count);
            (wanted > 0).then_some(wanted as usize)
        })
    }
}
