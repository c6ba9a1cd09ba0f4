//! The window and the renderer that draws in it, kept as the settings ask.

use std::sync::Arc;

use engine_core::panics;
use engine_core::render::{Renderer, Size};
use winit::window::{CursorGrabMode, Fullscreen, Window};

use crate::backend::{Backend, KeptDevice};
use crate::variables::Settings;

/// The frame rate for a display that does not tell its own.
const USUAL_REFRESH_RATE: f64 = 60.0;
/// Frames a second while nothing can be seen, and with no other limit.
const HIDDEN_RATE: f64 = 10.0;
const TOP_RATE: f64 = 1000.0;

pub struct Display {
    pub renderer: Box<dyn Renderer>,
    pub backend: Backend,
    pub window: Arc<Window>,
    pub has_mouse: bool,
    pub is_covered: bool,
    refresh_rate: f64,
    is_full_screen: bool,
    title: String,
}

impl Display {
    pub fn new(
        window: Arc<Window>,
        backend: Backend,
        device: &mut KeptDevice,
    ) -> anyhow::Result<Self> {
        let renderer = backend.in_window(window.clone(), device)?;
        let mut display = Self {
            renderer,
            backend,
            is_full_screen: window.fullscreen().is_some(),
            window,
            has_mouse: false,
            is_covered: false,
            refresh_rate: USUAL_REFRESH_RATE,
            title: String::new(),
        };
        display.find_refresh_rate();
        Ok(display)
    }

    /// Ends the renderer, and gives back the window, which can have only one at a time.
    pub fn close(mut self) -> Arc<Window> {
        self.capture_mouse(false);
        // Letting go of a lost device can fail too.
        let _ = panics::catch(|| drop(self.renderer));
        self.window
    }

    /// Call it when the window may have moved to another monitor.
    pub fn find_refresh_rate(&mut self) {
        let millihertz = self.window.current_monitor().and_then(|it| it.refresh_rate_millihertz());
        let rate = millihertz.filter(|&rate| rate > 0).map(|rate| f64::from(rate) / 1000.0);
        self.refresh_rate = rate.unwrap_or(USUAL_REFRESH_RATE);
    }

    /// The window's size in real pixels, unless it is minimised or covered.
    pub fn size(&self) -> Option<Size> {
        let size = self.window.inner_size();
        let is_seen = size.width > 0 && size.height > 0 && !self.is_covered;
        is_seen.then(|| Size::new(size.width, size.height))
    }

    pub fn frame_rate(&self, settings: &Settings) -> f64 {
        let display = if settings.vsync { self.refresh_rate } else { TOP_RATE };
        let chosen = if settings.max_fps >= 1.0 { settings.max_fps } else { TOP_RATE };
        if self.is_covered { HIDDEN_RATE } else { chosen.min(display) }
    }

    pub fn set_title(&mut self, caption: &str) {
        let title = format!("{caption} ({})", self.backend);
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    pub fn fill_screen(&mut self, is_full: bool) {
        if std::mem::replace(&mut self.is_full_screen, is_full) != is_full {
            self.window.set_fullscreen(is_full.then_some(Fullscreen::Borderless(None)));
        }
    }

    pub fn capture_mouse(&mut self, capture: bool) {
        if capture == self.has_mouse {
            return;
        }
        // Each window system has only some of the ways to hold the pointer.
        let modes: &[_] = match capture {
            true => &[CursorGrabMode::Locked, CursorGrabMode::Confined],
            false => &[CursorGrabMode::None],
        };
        let has_worked = modes.iter().any(|&mode| self.window.set_cursor_grab(mode).is_ok());
        self.has_mouse = capture && has_worked;
        self.window.set_cursor_visible(!self.has_mouse);
    }
}
