//! What is written over the view.

use engine_core::graphics::{Blend, BlendMode, Colours};
use engine_core::render::{Ink, Overlay, Size};
use engine_core::tick::TICS_PER_SECOND;
use glam::{IVec2, UVec2};

use super::timings::Timings;

const HINTS: [&str; 2] = [
    "WASD move  Mouse look  Space jump  Shift spin  C view",
    "Tab renderer  R restart  T timings  H hide  Esc quit",
];
pub const WHITE: [u8; 3] = [255, 255, 255];
pub const GOLD: [u8; 3] = [255, 255, 80];
const BLACK: [u8; 3] = [0, 0, 0];
const PANEL: Blend = Blend { mode: BlendMode::Translucent, level: 5 };

/// What the HUD has to say.
pub struct Hud<'a> {
    /// Scripts can hide these two.
    pub rings: Option<i32>,
    pub tics: Option<u32>,
    /// The renderer, the camera and the frame rate.
    pub status: &'a str,
    /// Large words in the middle.
    pub banner: Option<&'a str>,
    pub show_hints: bool,
    pub timings: Option<&'a Timings>,
}

impl Hud<'_> {
    pub fn draw(&self, overlay: &mut Overlay, size: Size, colours: &Colours) {
        let screen = UVec2::new(size.width(), size.height()).as_ivec2();
        let scale = (screen.x / 560).min(screen.y / 350).max(1);
        let margin = 8 * scale;
        let mut pen = Pen { overlay, colours };

        let seconds = self.tics.map(|tics| tics / TICS_PER_SECOND);
        let rings = self.rings.map(|rings| format!("RINGS {rings:>4}"));
        let time = seconds.map(|seconds| format!("TIME {:>2}:{:02}", seconds / 60, seconds % 60));
        let counters = [(GOLD, &rings), (WHITE, &time)].into_iter();
        let counters =
            Vec::from_iter(counters.filter_map(|(ink, text)| Some((ink, text.as_deref()?))));
        if !counters.is_empty() {
            pen.panel(IVec2::splat(margin), [0, 0], scale * 3 / 2, &counters);
        }
        pen.panel(IVec2::new(screen.x - margin, margin), [2, 0], scale, &[(WHITE, self.status)]);
        if let Some(timings) = self.timings {
            timings.draw(&mut pen, IVec2::new(screen.x - margin, 4 * margin), scale);
        }
        if let Some(banner) = self.banner {
            let widest = screen.x / (Overlay::GLYPH_SIZE as i32 * (banner.len() as i32 + 1));
            let scale = widest.clamp(1, 2 * scale);
            pen.panel(screen / IVec2::new(2, 5), [1, 1], scale, &[(GOLD, banner)]);
        }
        if self.show_hints {
            let bottom = IVec2::new(screen.x / 2, screen.y - margin);
            pen.panel(bottom, [1, 2], scale, &HINTS.map(|hint| (WHITE, hint)));
        }
    }
}

pub struct Pen<'a> {
    pub overlay: &'a mut Overlay,
    pub colours: &'a Colours,
}

impl Pen<'_> {
    /// Darkens a rectangle.
    pub fn shade(&mut self, corner: IVec2, size: IVec2) {
        let ink = Ink::Colour(self.colours.nearest(BLACK));
        self.overlay.paint(corner, size.as_uvec2(), ink, PANEL);
    }

    /// Centred lines of text on a dark panel. `anchor` says which of its points is `at`, in
    /// halves of its width and height.
    pub fn panel(&mut self, at: IVec2, anchor: [i32; 2], scale: i32, lines: &[([u8; 3], &str)]) {
        let letter = Overlay::GLYPH_SIZE as i32 * scale;
        let (padding, leading) = (letter / 2, letter * 3 / 2);
        let width = |text: &str| letter * text.chars().count() as i32;
        let widest = lines.iter().map(|(_, text)| width(text)).max().unwrap_or(0);
        let size = IVec2::new(widest + 2 * padding, leading * lines.len() as i32 + padding);
        let corner = at - size * IVec2::from(anchor) / 2;

        self.shade(corner, size);
        for (&(colour, text), row) in lines.iter().zip(0..) {
            let start = corner + IVec2::new((size.x - width(text)) / 2, padding + row * leading);
            self.overlay.text(start, scale as u32, self.colours.nearest(colour), text);
        }
    }
}
