//! The steps of a picture, behind the `Renderer` trait.

use std::num::NonZeroUsize;
use std::time::Instant;

use engine_core::render::{
    Camera, Counter, Frame, RenderError, Renderer, Scene, SharedWindow, Size, Stage, Switch, View,
};

use crate::canvas::Canvas;
use crate::counts::Counts;
use crate::debug;
use crate::frame_context::LevelCache;
use crate::kernels::{BLOCK, WindowPalette};
use crate::pass::Worker;
use crate::present::{Output, Scaler};
use crate::screen::{self, Distortion};
use crate::switches::{SWITCHES, Switches};
use crate::worker_pool::WorkerPool;

/// Rows that a thread converts at a time.
const BAND_HEIGHT: usize = 4 * BLOCK;

/// Draws on the processor, in palette colours, as SRB2's software renderer does.
pub struct SoftRenderer {
    pool: WorkerPool<Worker>,
    cache: LevelCache,
    canvas: Canvas,
    /// The view before screen effects, when there are any.
    undistorted: Canvas,
    distortion: Distortion,
    palette: [[u8; 3]; 256],
    window_palette: WindowPalette,
    output: Output,
    scaler: Scaler,
    switches: Switches,
    stages: Vec<Stage>,
}

impl SoftRenderer {
    /// A renderer that draws to memory, on `threads` threads or else on one for each core.
    pub fn new(threads: Option<NonZeroUsize>) -> Result<Self, RenderError> {
        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Ok(Self {
            pool: WorkerPool::new(threads.unwrap_or_else(cores))?,
            cache: LevelCache::default(),
            canvas: Canvas::default(),
            undistorted: Canvas::default(),
            distortion: Distortion::default(),
            palette: [[0; 3]; 256],
            window_palette: WindowPalette::default(),
            output: Output::Memory(Vec::new()),
            scaler: Scaler::default(),
            switches: Switches::default(),
            stages: Vec::new(),
        })
    }

    /// The same, presenting to `window`.
    pub fn in_window(
        window: SharedWindow,
        threads: Option<NonZeroUsize>,
    ) -> Result<Self, RenderError> {
        Ok(Self { output: Output::window(window)?, ..Self::new(threads)? })
    }

    fn finish_screen(&mut self, scene: &Scene) {
        if scene.effects.distorts() {
            std::mem::swap(&mut self.canvas, &mut self.undistorted);
            self.canvas.resize(self.undistorted.size());
            self.distortion.plan(scene, self.canvas.size());
            self.pool.for_each(self.canvas.strips(), |_, _, mut strip| {
                self.distortion.apply(&self.undistorted, &mut strip);
            });
        }
        self.canvas.strips().for_each(|mut strip| screen::draw_overlay(scene, &mut strip));
        self.palette = *scene.colours().palette(scene.effects.flash.into());
    }

    fn memory_bytes(&self) -> usize {
        let pictures = self.canvas.memory_bytes() + self.undistorted.memory_bytes();
        let window = self.window_palette.memory_bytes() + self.output.memory_bytes();
        let workers: usize = self.pool.workers.iter().map(Worker::memory_bytes).sum();
        pictures + window + self.scaler.memory_bytes() + workers + self.cache.memory_bytes()
    }

    fn require_frame(&self) -> Result<(), RenderError> {
        if self.canvas.is_empty() {
            return Err(RenderError::Backend("nothing has been drawn yet".into()));
        }
        Ok(())
    }
}

impl Renderer for SoftRenderer {
    fn adapter(&self) -> String {
        format!("CPU ({})", self.switches.kernels().name())
    }

    fn threads(&self) -> usize {
        self.pool.workers.len()
    }

    fn draw(&mut self, scene: &Scene, view: &View) -> Result<(), RenderError> {
        let start = Instant::now();
        let frame =
            self.cache.frame(scene, Camera::new(&scene.effects.widened(view)), self.switches);
        self.canvas.resize(view.size);
        self.pool.workers.iter_mut().for_each(Worker::start_frame);
        self.stages.clear();
        self.stages.push(Stage::since(start, "prepare", 0));

        self.pool.for_each(self.canvas.strips(), |worker, thread, mut strip| {
            debug::start_strip(&frame, &mut strip);
            worker.draw(&frame, thread, &mut strip);
            debug::finish_strip(&frame, &mut strip, thread);
        });

        let start = Instant::now();
        self.cache.fill(scene, self.pool.workers.iter_mut().map(Worker::misses));
        self.stages.push(Stage::since(start, "copies", 0));

        let start = Instant::now();
        self.finish_screen(scene);
        self.stages.extend(self.pool.workers.iter().flat_map(|worker| &worker.stages));
        self.stages.push(Stage::since(start, "screen", 0));
        Ok(())
    }

    fn fit_window(&mut self, size: Size, _vsync: bool) {
        self.scaler.window = Some(size);
    }

    fn present(&mut self) -> Result<(), RenderError> {
        self.require_frame()?;
        let (size, kernels) = (self.canvas.size(), self.switches.kernels());
        self.window_palette.set(&self.palette);
        self.scaler.show(&mut self.output, size, |pixels| {
            let bands = pixels.chunks_mut(size.width() as usize * BAND_HEIGHT).enumerate();
            self.pool.for_each(bands, |_, _, (band, rows)| {
                kernels.convert(rows, band * BAND_HEIGHT, &self.canvas, &self.window_palette);
            });
        })
    }

    fn read_frame(&mut self) -> Result<Frame, RenderError> {
        self.require_frame()?;
        let index = |x: u32, y: u32| usize::from(self.canvas.column(x as usize)[y as usize]);
        Ok(Frame::from_fn(self.canvas.size(), |x, y| self.palette[index(x, y)]))
    }

    fn stages(&self) -> &[Stage] {
        &self.stages
    }

    fn count(&mut self, scene: &Scene, view: &View) -> Result<Vec<Counter>, RenderError> {
        self.switches.counts = true;
        let outcome = self.draw(scene, view);
        self.switches.counts = false;
        let counts = self.pool.workers.iter_mut().map(Worker::take_counts);
        let counts = counts.fold(Counts::default(), Counts::merge);
        outcome.map(|()| counts.counters(view.size, self.memory_bytes()))
    }

    fn switches(&self) -> &'static [Switch] {
        SWITCHES
    }

    fn set_switch(&mut self, name: &str, on: bool) {
        self.switches.set(name, on);
    }
}
