//! The size and place that a window opens with.

use std::sync::Arc;

use engine_core::render::Size;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use crate::backend::Backend;

/// The first size, before the display's scaling, where the screen has room for it.
pub const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 800);
/// The most of the screen that the first window takes, leaving room for its frame and a taskbar.
const SCREEN_SHARE: f64 = 0.85;

/// The first window, of the size that the user has asked for or else one that fits the screen.
pub fn first(events: &ActiveEventLoop, size: Option<Size>) -> WindowAttributes {
    // Wayland has no primary monitor.
    let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
    let size = match (size, monitor) {
        (Some(size), _) => LogicalSize::new(size.width(), size.height()),
        (None, Some(monitor)) => fitted(monitor.size().to_logical(monitor.scale_factor())),
        (None, None) => USUAL_SIZE,
    };
    Window::default_attributes().with_inner_size(size).with_title("Overhang")
}

/// The window for the next renderer. On Windows that is a new one after hw, since nothing else can
/// draw in a window to which a flip-model swap chain has presented.
pub fn window_after(
    backend: Backend,
    window: Arc<Window>,
    events: &ActiveEventLoop,
) -> anyhow::Result<Arc<Window>> {
    if !cfg!(windows) || backend == Backend::Soft {
        return Ok(window);
    }
    let fresh = events.create_window(replacing(&window))?;
    fresh.focus_window();
    // A kept device holds on to the window that it was opened for.
    window.set_visible(false);
    Ok(Arc::new(fresh))
}

/// A window that takes the place of `old`.
fn replacing(old: &Window) -> WindowAttributes {
    let mut attributes = Window::default_attributes()
        .with_title(old.title())
        .with_maximized(old.is_maximized())
        .with_fullscreen(old.fullscreen());
    // These give the size and place that the new window will go back to.
    old.set_fullscreen(None);
    old.set_maximized(false);
    attributes.position = old.outer_position().ok().map(Into::into);
    attributes.with_inner_size(old.inner_size())
}

fn fitted(screen: LogicalSize<f64>) -> LogicalSize<u32> {
    let usual = USUAL_SIZE.cast::<f64>();
    let room = SCREEN_SHARE * (screen.width / usual.width).min(screen.height / usual.height);
    // A monitor whose mode is unknown has no size.
    let scale = if room > 0.0 { room.min(1.0) } else { 1.0 };
    LogicalSize::new(usual.width * scale, usual.height * scale).cast()
}

#[cfg(test)]
mod tests {
    use winit::dpi::PhysicalSize;

    use super::*;

    #[test]
    fn the_first_window_fits_a_scaled_screen_and_keeps_its_shape() {
        let on = |width: u32, height, scale| {
            <[u32; 2]>::from(fitted(PhysicalSize::new(width, height).to_logical(scale)))
        };
        assert_eq!(on(1920, 1080, 1.0), [1280, 800]);
        assert_eq!(on(1920, 1080, 1.5), [979, 612]);
        assert_eq!(on(2560, 1600, 2.0), [1088, 680]);
        assert_eq!(on(800, 1280, 1.0), [680, 425]);
        assert_eq!(on(0, 0, 1.0), [1280, 800]);
    }
}
