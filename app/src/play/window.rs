//! The window: its events, its mouse capture and the renderer that draws in it.

use std::sync::Arc;
use std::time::Instant;

use engine_core::render::{Renderer, Size, Stage};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{CursorGrabMode, Window, WindowId};

use super::clock::Clock;
use super::session::Session;
use crate::backend::Backend;
use crate::terminal;

/// The frame rate for a display that does not tell its own.
const USUAL_REFRESH_RATE: f64 = 60.0;

/// Plays until the window is closed.
pub fn run(
    events: EventLoop<()>,
    session: Session,
    backend: Backend,
    size: Size,
) -> anyhow::Result<()> {
    let mut app = App { session, backend, size, screen: None, outcome: Ok(()) };
    events.run_app(&mut app)?;
    app.session.quit();
    app.outcome
}

struct App {
    session: Session,
    backend: Backend,
    /// The size that the window opens with.
    size: Size,
    screen: Option<Screen>,
    outcome: anyhow::Result<()>,
}

/// What exists only while the window does.
struct Screen {
    renderer: Box<dyn Renderer>,
    window: Arc<Window>,
    clock: Clock,
    refresh_rate: f64,
    has_mouse: bool,
    title: String,
}

impl Screen {
    fn new(window: Arc<Window>, backend: Backend) -> anyhow::Result<Self> {
        let renderer = backend.start(Some(window.clone()), None)?;
        let millihertz = window.current_monitor().and_then(|m| m.refresh_rate_millihertz());
        let refresh_rate = millihertz.filter(|&rate| rate > 0).map(|rate| f64::from(rate) / 1000.0);
        Ok(Self {
            renderer,
            window,
            clock: Clock::new(Instant::now()),
            refresh_rate: refresh_rate.unwrap_or(USUAL_REFRESH_RATE),
            has_mouse: false,
            title: String::new(),
        })
    }

    fn capture_mouse(&mut self, capture: bool) {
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

impl App {
    fn open(&mut self, events: &ActiveEventLoop) -> anyhow::Result<()> {
        let size = LogicalSize::new(self.size.width(), self.size.height());
        let window = events.create_window(Window::default_attributes().with_inner_size(size))?;
        self.install(Screen::new(Arc::new(window), self.backend)?);
        Ok(())
    }

    fn install(&mut self, mut screen: Screen) {
        // The other renderer may have a switch that this one lacks.
        terminal::warn(self.session.settings.configure(&mut [&mut *screen.renderer]).err());
        self.screen = Some(screen);
    }

    /// Changes to the other renderer, or stays with this one if that cannot start.
    fn swap_renderer(&mut self) -> anyhow::Result<()> {
        let Some(Screen { renderer, window, has_mouse, .. }) = self.screen.take() else {
            return Ok(());
        };
        // A window can have only one surface at a time.
        drop(renderer);
        let screen = match Screen::new(window.clone(), self.backend.other()) {
            Ok(screen) => {
                self.backend = self.backend.other();
                screen
            }
            Err(error) => {
                terminal::warn([format!("{error:#}")]);
                self.session
                    .announce(format!("The {} renderer cannot start", self.backend.other()));
                Screen::new(window, self.backend)?
            }
        };
        self.install(Screen { has_mouse, ..screen });
        Ok(())
    }

    fn redraw(&mut self) -> anyhow::Result<()> {
        let Some(Screen { renderer, window, clock, refresh_rate, title, .. }) = &mut self.screen
        else {
            return Ok(());
        };
        let max_fps = self.session.settings.max_fps.unwrap_or(*refresh_rate);
        let start = Instant::now();
        let tics = clock.start_frame(start, max_fps);
        self.session.steer(clock.step());
        for _ in 0..tics {
            self.session.tick()?;
        }
        let game = Stage::since(start, "game", 0);
        let new_title = format!("Overhang: {} ({})", self.session.title(), self.backend);
        if new_title != *title {
            window.set_title(&new_title);
            *title = new_title;
        }
        let size = window.inner_size();
        // A minimised window has no size.
        if size.width > 0 && size.height > 0 {
            let status = format!("{} {:3.0} fps", self.backend, clock.frames_per_second());
            let size = Size::new(size.width, size.height);
            let baking =
                self.session.light(&**renderer)?.progress().filter(|_| renderer.takes_lighting());
            let status = baking.map_or(status, |done| format!("baking light {:.0}%", 100.0 * done));
            self.session.draw(&mut **renderer, size, clock.fraction(), &status)?;
            window.pre_present_notify();
            let drawn = Instant::now();
            renderer.present()?;
            let present = Stage::since(drawn, "present", 0);
            let stages = [&game].into_iter().chain(renderer.stages()).chain([&present]);
            self.session.timings.record(start.elapsed(), stages);
        }
        Ok(())
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> anyhow::Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => self.redraw()?,
            WindowEvent::Focused(has_focus) => {
                screen.capture_mouse(has_focus);
                self.session.controls.release_all();
            }
            WindowEvent::MouseInput { .. } => screen.capture_mouse(true),
            // Synthetic presses are keys that were down already, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.handle_key(events, &event)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn handle_key(&mut self, events: &ActiveEventLoop, event: &KeyEvent) -> anyhow::Result<()> {
        let PhysicalKey::Code(key) = event.physical_key else { return Ok(()) };
        let is_swallowed = self.session.offer_key(key, event.state.is_pressed(), event.repeat);
        // No script may trap the player in the game, or leave a key stuck.
        if is_swallowed && event.state.is_pressed() && key != KeyCode::Escape {
            return Ok(());
        }
        self.session.controls.set_key(key, event.state.is_pressed());
        match key {
            _ if event.repeat || !event.state.is_pressed() => {}
            KeyCode::Escape => events.exit(),
            KeyCode::Tab => self.swap_renderer()?,
            KeyCode::KeyC => self.session.next_camera(),
            KeyCode::KeyH => self.session.toggle_hints(),
            KeyCode::KeyR => self.session.restart()?,
            KeyCode::KeyT => self.session.settings.show_timings ^= true,
            _ => {}
        }
        Ok(())
    }

    fn exit_on_error(&mut self, events: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            let outcome = self.open(events);
            self.exit_on_error(events, outcome);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = self.handle(events, event);
        self.exit_on_error(events, outcome);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event
            && self.screen.as_ref().is_some_and(|screen| screen.has_mouse)
        {
            self.session.controls.move_mouse(delta.into(), &self.session.settings);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(Screen { window, clock, .. }) = &self.screen else { return };
        if Instant::now() >= clock.next_frame() {
            window.request_redraw();
            events.set_control_flow(ControlFlow::Wait);
        } else {
            events.set_control_flow(ControlFlow::WaitUntil(clock.next_frame()));
        }
    }

    /// The surface has to go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}
