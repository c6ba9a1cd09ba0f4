//! Shapes and words, on a page that is at least 640 by 400 whatever the picture's size.

use engine_core::graphics::{Blend, BlendMode, Colours, PatchId, Picture, RemapId};
use engine_core::math::{Fixed, FixedVec2};
use engine_core::render::{Ink, Overlay, Size, Stamp};
use game_sim::Game;
use game_sim::drawing::Canvas;
use glam::{IVec2, UVec2, Vec2, vec2};

use super::font::{self, Font, Part, SLANT};
use super::theme::{BLACK, Finish, NIGHT, Rgb};

const PAGE: Vec2 = vec2(640.0, 400.0);
/// Text from a mod may be any length, and no screen has room for more.
const MAX_LETTERS: usize = 256;

/// Which part of some text is at the given place.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    fn share(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

pub struct Pen<'a> {
    overlay: &'a mut Overlay,
    colours: &'a Colours,
    font: &'a mut Font,
    size: Size,
    /// Pixels to the unit of the page.
    unit: f32,
    pub page: Vec2,
}

impl<'a> Pen<'a> {
    pub fn new(
        overlay: &'a mut Overlay,
        colours: &'a Colours,
        font: &'a mut Font,
        size: Size,
    ) -> Self {
        let pixels = UVec2::new(size.width(), size.height()).as_vec2();
        let unit = (pixels / PAGE).min_element();
        Self { overlay, colours, font, size, unit, page: pixels / unit }
    }

    /// A pen with the colours of a game's level.
    pub fn over(game: &'a Game, overlay: &'a mut Overlay, font: &'a mut Font, size: Size) -> Self {
        Self::new(overlay, game.assets().colours(game.world.level.header.palette), font, size)
    }

    /// SRB2's screen of 320 by 200, for a mod's own art and text.
    pub fn canvas<'b>(&'b mut self, game: &'b Game) -> Canvas<'b> {
        Canvas::new(game, self.size, self.overlay)
    }

    /// Stretches a picture over a rectangle.
    pub fn picture(&mut self, corner: Vec2, size: Vec2, patch: PatchId) {
        let (start, end) = (self.pixel(corner), self.pixel(corner + size));
        let size = (end - start).max(IVec2::ONE).as_uvec2();
        self.overlay.paint(start, size, Ink::Patch(patch), Blend::OPAQUE);
    }

    /// Draws a picture in a skin's colours, `zoom` times its own size.
    pub fn sprite(
        &mut self,
        corner: Vec2,
        zoom: f32,
        picture: &Picture,
        patch: PatchId,
        remap: RemapId,
    ) {
        let zoom = Fixed::from_f64((zoom * self.unit).into());
        let mut stamp = Stamp::new(patch, FixedVec2::new(zoom, zoom));
        stamp.remap = Some(remap);
        self.overlay.paint(
            self.pixel(corner),
            stamp.size(picture),
            Ink::Stamp(stamp),
            Blend::OPAQUE,
        );
    }

    pub fn fill(&mut self, corner: Vec2, size: Vec2, colour: Rgb) {
        self.tint(corner, size, colour, 0);
    }

    /// Fills a rectangle, and lets `clearness` tenths of the picture show through.
    pub fn tint(&mut self, corner: Vec2, size: Vec2, colour: Rgb, clearness: u8) {
        let (start, end) = (self.pixel(corner), self.pixel(corner + size));
        self.paint(start, (end - start).max(IVec2::ZERO).as_uvec2(), colour, clearness);
    }

    /// Darkens the whole picture.
    pub fn dim(&mut self, clearness: u8) {
        self.tint(Vec2::ZERO, self.page, BLACK, clearness);
    }

    /// A rectangle that leans about its middle row, as the letters do.
    pub fn ribbon(&mut self, corner: Vec2, size: Vec2, colour: Rgb, clearness: u8) {
        let (start, end) = (self.pixel(corner), self.pixel(corner + size));
        let (rows, width) = (SLANT.recip() as i32, (end.x - start.x).max(0));
        let lean = (end.y - start.y) / rows / 2;
        for (step, y) in (0..).zip((start.y..end.y).step_by(rows as usize)) {
            let size = IVec2::new(width, rows.min(end.y - y)).as_uvec2();
            self.paint(IVec2::new(start.x + lean - step, y), size, colour, clearness);
        }
    }

    /// The width of some display capitals.
    pub fn measure(&mut self, height: f32, text: &str) -> f32 {
        let height = self.letter_height(height);
        let advances = capitals(text).map(|letter| self.font.letter(letter, height).advance);
        advances.sum::<i32>() as f32 / self.unit
    }

    /// The greatest height up to `height` at which some capitals fit in `width`.
    pub fn fit(&mut self, height: f32, width: f32, text: &str) -> f32 {
        height * (width / self.measure(height, text).max(width))
    }

    /// Writes display capitals, with their top at `at`.
    pub fn write(&mut self, at: Vec2, align: Align, height: f32, finish: &Finish, text: &str) {
        let width = self.measure(height, text);
        let (start, height) =
            (self.pixel(at - Vec2::X * width * align.share()), self.letter_height(height));
        let (outline, face) =
            (self.colours.nearest(NIGHT), finish.map(|rgb| self.colours.nearest(rgb)));
        // Every outline goes first, since each reaches under its neighbours.
        for is_face in [false, true] {
            let mut corner = start;
            for letter in capitals(text) {
                let letter = self.font.letter(letter, height);
                for block in &letter.blocks {
                    let colour = match block.value {
                        Part::Outline if !is_face => outline,
                        Part::Face(band) if is_face => face[band],
                        _ => continue,
                    };
                    let ink = Ink::Colour(colour);
                    self.overlay.paint(corner + block.corner, block.size, ink, Blend::OPAQUE);
                }
                corner.x += letter.advance;
            }
        }
    }

    /// The width of a letter of the small font, and the height of a line.
    pub fn cell(&self) -> Vec2 {
        vec2(8.0, 10.0) * self.zoom() as f32 / self.unit
    }

    /// Writes in the small font, with a shadow.
    pub fn print(&mut self, at: Vec2, align: Align, colour: Rgb, text: &str) {
        let text = String::from_iter(text.chars().filter(|c| !c.is_control()).take(MAX_LETTERS));
        let width = self.cell().x * text.chars().count() as f32;
        let (corner, zoom) = (self.pixel(at - Vec2::X * width * align.share()), self.zoom());
        self.overlay.text(corner + zoom as i32, zoom, self.colours.nearest(NIGHT), &text);
        self.overlay.text(corner, zoom, self.colours.nearest(colour), &text);
    }

    /// Breaks text into lines of the small font that fit in `width`, between words if it can.
    pub fn wrap(&self, text: &str, width: f32) -> Vec<String> {
        let columns = ((width / self.cell().x) as usize).max(1);
        let mut lines = Vec::new();
        for line in text.split('\n') {
            let letters = Vec::from_iter(line.replace('\t', "  ").chars());
            let mut rest = &letters[..];
            while rest.len() > columns {
                let blank = rest[..columns].iter().rposition(|&letter| letter == ' ');
                let (line, after) = rest.split_at(blank.map_or(columns, |blank| blank + 1));
                lines.push(String::from_iter(line));
                rest = after;
            }
            lines.push(String::from_iter(rest));
        }
        lines
    }

    /// The size of a picture whose pixels are those of the small font.
    pub fn mosaic_size(&self) -> Size {
        let cells = (self.page * self.unit / self.zoom() as f32).ceil();
        Size::new(cells.x as u32, cells.y as u32)
    }

    /// Paints such a picture.
    pub fn mosaic(&mut self, cell: impl Fn(u32, u32) -> Option<Rgb>) {
        let (size, zoom) = (self.mosaic_size(), self.zoom());
        for block in font::blocks(UVec2::new(size.width(), size.height()), cell) {
            self.paint(block.corner * zoom as i32, block.size * zoom, block.value, 0);
        }
    }

    fn zoom(&self) -> u32 {
        (self.unit as u32).max(1)
    }

    fn letter_height(&self, height: f32) -> u32 {
        ((height * self.unit).round() as u32).max(6)
    }

    fn pixel(&self, point: Vec2) -> IVec2 {
        (point * self.unit).round().as_ivec2()
    }

    fn paint(&mut self, corner: IVec2, size: UVec2, colour: Rgb, clearness: u8) {
        if clearness < Blend::INVISIBLE && size.min_element() > 0 {
            let blend = Blend { mode: BlendMode::Translucent, level: clearness };
            self.overlay.paint(corner, size, Ink::Colour(self.colours.nearest(colour)), blend);
        }
    }
}

fn capitals(text: &str) -> impl Iterator<Item = char> {
    let visible = text.chars().filter(|letter| !letter.is_control());
    visible.flat_map(char::to_uppercase).take(MAX_LETTERS)
}
