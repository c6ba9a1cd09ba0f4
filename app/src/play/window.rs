//! The event loop: the window's events go to the shell, and the shell's frames to the window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use engine_core::render::{RenderError, Size, Stage};
use glam::{dvec2, vec2};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::ModifiersState;
use winit::window::{Window, WindowId};

use super::clock::Clock;
use super::display::Display;
use super::key_codes::{keyboard_key, mouse_key};
use super::pacing::HIDDEN_RATE;
use super::pad::Pads;
use super::placement;
use super::shell::Shell;
use crate::backend::{KeptDevice, NoAdapter};
use crate::variables::Key;
use crate::{signals, terminal};

/// How far a touchpad scrolls for one notch of a wheel, in pixels.
const NOTCH: f64 = 40.0;

/// Plays until the window is closed. If the user `insists` on hw, a machine without an adapter
/// is an error.
pub fn run(
    events: EventLoop<()>,
    mut shell: Shell,
    size: Option<Size>,
    insists: bool,
) -> anyhow::Result<()> {
    let proxy = events.create_proxy();
    signals::defer(move || _ = proxy.send_event(()))?;
    shell.turn_sound_on();
    let mut app = App {
        shell,
        size,
        insists,
        display: None,
        device: KeptDevice::default(),
        pads: Pads::open(),
        clock: Clock::new(Instant::now()),
        frame_ended: Instant::now(),
        has_focus: false,
        modifiers: ModifiersState::empty(),
        scrolled: 0.0,
        is_closed: false,
        outcome: Ok(()),
    };
    let ended = events.run_app(&mut app);
    app.close();
    app.outcome.and(ended.context("the connection to the display has failed"))
}

struct App {
    shell: Shell,
    /// The size that the user has asked for, before the display's scaling.
    size: Option<Size>,
    insists: bool,
    display: Option<Display>,
    device: KeptDevice,
    pads: Pads,
    clock: Clock,
    frame_ended: Instant,
    has_focus: bool,
    modifiers: ModifiersState,
    /// The part of a notch that the wheel has turned.
    scrolled: f64,
    is_closed: bool,
    outcome: anyhow::Result<()>,
}

impl App {
    fn open(&mut self, events: &ActiveEventLoop) -> anyhow::Result<()> {
        let window = events.create_window(placement::first(events, self.size))?;
        self.start_renderer(events, Arc::new(window))
    }

    /// Starts the renderer that the settings name, or else the other one.
    fn start_renderer(
        &mut self,
        events: &ActiveEventLoop,
        window: Arc<Window>,
    ) -> anyhow::Result<()> {
        let (shell, insists) = (&mut self.shell, std::mem::take(&mut self.insists));
        let mut display = match Display::new(window.clone(), &shell.settings, &mut self.device) {
            Ok(display) => display,
            Err(error) if insists && error.is::<NoAdapter>() => return Err(error),
            Err(error) => {
                let window = placement::window_after(shell.settings.renderer, window, events)?;
                shell.renderer_failed(error);
                Display::new(window, &shell.settings, &mut self.device)?
            }
        };
        // The other renderer may have a switch that this one lacks.
        terminal::warn(shell.settings.configure(&mut [&mut *display.renderer]).err());
        shell.switches = display.renderer.switches();
        self.display = Some(display);
        Ok(())
    }

    fn restart_renderer(&mut self, events: &ActiveEventLoop) -> anyhow::Result<()> {
        let Some(display) = self.display.take() else { return Ok(()) };
        let window = placement::window_after(display.backend, display.close(), events)?;
        self.start_renderer(events, window)
    }

    /// Saves what there is to save, the first time that it is called.
    fn close(&mut self) {
        if !std::mem::replace(&mut self.is_closed, true) {
            let saved = self.shell.close();
            self.outcome = std::mem::replace(&mut self.outcome, Ok(())).and(saved);
        }
    }

    fn frame(&mut self, events: &ActiveEventLoop) -> anyhow::Result<()> {
        let Some(display) = &self.display else { return Ok(()) };
        let start = Instant::now();
        let tics = self.clock.start_frame(start, display.frame_rate(&self.shell.settings));
        for (key, is_down) in self.pads.poll() {
            self.button(Some(key), is_down && self.has_focus);
        }
        self.shell.move_sticks(if self.has_focus {
            self.pads.sticks()
        } else {
            Default::default()
        });
        self.shell.advance(tics, self.clock.step());
        let game = Stage::since(start, "game", 0);

        if self.display.as_ref().is_some_and(|display| !display.suits(&self.shell.settings)) {
            self.shell.announce(format!("Renderer: {}", self.shell.settings.renderer));
            self.restart_renderer(events)?;
        }
        if let Err(error) = self.show(game) {
            self.device.release();
            self.shell.frame_failed(error)?;
            self.restart_renderer(events)?;
        }
        self.frame_ended = Instant::now();
        Ok(())
    }

    fn show(&mut self, game: Stage) -> Result<(), RenderError> {
        let (Some(display), shell) = (&mut self.display, &mut self.shell) else { return Ok(()) };
        display.fill_screen(shell.settings.full_screen);
        display.capture_mouse(self.has_focus && shell.grabs_mouse());
        display.set_title(&shell.caption());
        let Some(size) = display.size() else { return Ok(()) };

        let renderer = &mut *display.renderer;
        if std::mem::take(&mut shell.has_new_switches) {
            let is_on = |name| shell.settings.is_switched_on(name);
            shell
                .switches
                .iter()
                .for_each(|switch| renderer.set_switch(switch.name, is_on(switch.name)));
        }
        let scaled = |side: u32| (f64::from(side) * shell.settings.resolution_scale / 100.0) as u32;
        let picture = Size::new(scaled(size.width()), scaled(size.height()));
        renderer.fit_window(size, shell.settings.vsync);
        shell.draw(renderer, picture, self.clock.fraction(), self.clock.frames_per_second())?;
        if shell.settings.vsync {
            display.window.pre_present_notify();
        }
        let drawn = Instant::now();
        renderer.present()?;
        let present = Stage::since(drawn, "present", 0);
        let stages = [&game].into_iter().chain(renderer.stages()).chain([&present]);
        shell.timings.record(game.start.elapsed(), stages);
        // The trial of a renderer starts once it draws with all its shaders.
        shell.frame_shown(if renderer.is_compiling() {
            Duration::ZERO
        } else {
            self.clock.interval()
        });
        Ok(())
    }

    fn button(&mut self, key: Option<Key>, is_down: bool) {
        match key {
            Some(key) if !is_down => self.shell.release(key),
            _ => self.shell.press(key, "", false),
        }
    }

    fn keyboard(&mut self, event: &KeyEvent) {
        let (shell, key) = (&mut self.shell, keyboard_key(event.physical_key));
        if !event.state.is_pressed() {
            return key.into_iter().for_each(|key| shell.release(key));
        }
        let is_enter = key.is_some_and(|key| matches!(key.name(), "enter" | "numpadenter"));
        let was_typing = shell.is_typing();
        if !(is_enter && self.modifiers.alt_key()) {
            shell.press(key, event.text.as_deref().unwrap_or_default(), event.repeat);
        } else if !event.repeat {
            shell.toggle_full_screen();
        }
        // The console's key is a dead key in many layouts, and would accent the first letter.
        if !(was_typing && shell.is_typing()) {
            self.display.iter().for_each(|display| display.window.reset_dead_keys());
        }
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> anyhow::Result<()> {
        let Some(display) = &mut self.display else { return Ok(()) };
        match event {
            WindowEvent::CloseRequested => self.shell.is_done = true,
            WindowEvent::RedrawRequested => self.frame(events)?,
            WindowEvent::Occluded(is_covered) => display.is_covered = is_covered,
            WindowEvent::DroppedFile(path) => self.shell.drop_file(path),
            WindowEvent::Moved(_) => display.find_refresh_rate(),
            WindowEvent::Resized(_) => {
                display.find_refresh_rate();
                // The next frame captures the pointer again, inside the new bounds.
                display.capture_mouse(false);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(true) => self.has_focus = true,
            WindowEvent::Focused(false) if self.has_focus => {
                self.has_focus = false;
                display.capture_mouse(false);
                self.shell.lose_focus();
            }
            WindowEvent::CursorMoved { position, .. } if !display.has_mouse => {
                self.shell.locate_pointer(dvec2(position.x, position.y));
                let size = display.window.inner_size().cast::<f32>();
                self.shell.move_pointer(vec2(
                    position.x as f32 / size.width,
                    position.y as f32 / size.height,
                ));
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.button(mouse_key(button), state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled += match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / NOTCH,
                };
                self.shell.scroll(self.scrolled as isize);
                self.scrolled = self.scrolled.fract();
            }
            // Synthetic presses are keys that were down already, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.keyboard(&event),
            _ => {}
        }
        Ok(())
    }

    fn settle(&mut self, events: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        if outcome.is_err() {
            (self.outcome, self.shell.is_done) = (outcome, true);
        }
        if self.shell.is_done || signals::is_interrupted() {
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.display.is_none() {
            let outcome = self.open(events);
            self.settle(events, outcome);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // A window that has been replaced still reports that it has lost the focus.
        if self.display.as_ref().is_some_and(|display| display.window.id() == id) {
            let outcome = self.handle(events, event);
            self.settle(events, outcome);
        }
    }

    /// A signal has come.
    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        events.exit();
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event
            && self.display.as_ref().is_some_and(|display| display.has_mouse)
        {
            self.shell.move_mouse(delta.into());
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(display) = &self.display else { return };
        let (now, due) = (Instant::now(), self.clock.next_frame());
        // Wayland withholds the redraw until the last frame is shown, which may be never: the
        // window may be hidden, or hw may have had nothing to present to.
        let overdue = due.max(self.frame_ended) + Duration::from_secs_f64(1.0 / HIDDEN_RATE);
        if now < due {
            events.set_control_flow(ControlFlow::WaitUntil(due));
        } else if now < overdue {
            display.window.request_redraw();
            events.set_control_flow(ControlFlow::WaitUntil(overdue));
        } else {
            let outcome = self.frame(events);
            self.settle(events, outcome);
        }
    }

    /// After Cmd+Q on macOS the process ends as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close();
        // The surface has to go before the connection to the display does.
        self.display.take().map(Display::close);
        self.device.release();
    }
}
