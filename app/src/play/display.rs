//! The window and the renderer that draws in it, kept as the settings ask.

use std::sync::Arc;

use engine_core::panics;
use engine_core::render::{Renderer, Size};
use winit::dpi::PhysicalPosition;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{CursorGrabMode, Fullscreen, Window};

use super::pacing::{HIDDEN_RATE, Pacer};
use crate::backend::{Backend, GraphicsApi, KeptDevice};
use crate::variables::Settings;

pub struct Display {
    pub renderer: Box<dyn Renderer>,
    pub backend: Backend,
    pub window: Arc<Window>,
    pub has_mouse: bool,
    pub is_covered: bool,
    api: GraphicsApi,
    pacer: Pacer,
    refresh_millihertz: Option<u32>,
    is_full_screen: bool,
    title: String,
}

impl Display {
    pub fn new(
        window: Arc<Window>,
        settings: &Settings,
        device: &mut KeptDevice,
    ) -> anyhow::Result<Self> {
        let (backend, api) = (settings.renderer, settings.graphics_api);
        let pacer = match (window.display_handle()?.as_raw(), backend) {
            (RawDisplayHandle::Wayland(_), _) => Pacer::Compositor,
            (_, Backend::Hw) => Pacer::SwapChain,
            (_, Backend::Soft) => Pacer::Timer,
        };
        let mut display = Self {
            renderer: backend.in_window(window.clone(), api, device)?,
            backend,
            is_full_screen: window.fullscreen().is_some(),
            window,
            has_mouse: false,
            is_covered: false,
            api,
            pacer,
            refresh_millihertz: None,
            title: String::new(),
        };
        display.find_refresh_rate();
        Ok(display)
    }

    /// Whether its renderer is the one that the settings name.
    pub fn suits(&self, settings: &Settings) -> bool {
        let has_api = self.backend == Backend::Soft || self.api == settings.graphics_api;
        self.backend == settings.renderer && has_api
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
        let monitor = self.window.current_monitor();
        self.refresh_millihertz = monitor.and_then(|it| it.refresh_rate_millihertz());
    }

    /// The window's size in real pixels, unless it is minimised or covered.
    pub fn size(&self) -> Option<Size> {
        let size = self.window.inner_size();
        let is_seen = size.width > 0 && size.height > 0 && !self.is_covered;
        is_seen.then(|| Size::new(size.width, size.height))
    }

    pub fn frame_rate(&self, settings: &Settings) -> f64 {
        let seen = self.pacer.frame_rate(self.refresh_millihertz, settings);
        if self.is_covered { HIDDEN_RATE } else { seen }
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
        if capture {
            // Windows and macOS lock the pointer where it is, even over another program.
            let size = self.window.inner_size();
            let centre = PhysicalPosition::new(size.width / 2, size.height / 2);
            let _ = self.window.set_cursor_position(centre);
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
