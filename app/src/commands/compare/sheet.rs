//! The picture that shows a comparison: both sides and their difference.

use engine_core::render::{Comparison, Frame, Overlay, Size};

pub fn draw([first_name, second_name]: [String; 2], [first, second]: &[Frame; 2]) -> Frame {
    let comparison = Comparison::new(first, second);
    let verdict = format!("difference: {:.2}% match", comparison.percent());
    side_by_side(&[(first_name, first), (second_name, second), (verdict, &comparison.difference())])
}

/// Pictures of one size side by side, each under its caption.
fn side_by_side(panels: &[(String, &Frame)]) -> Frame {
    const PAPER: [u8; 3] = [24; 3];
    const INK: [u8; 3] = [240; 3];

    let size = panels[0].1.size();
    let scale = (size.width() / 400).max(1);
    let letter = Overlay::GLYPH_SIZE * scale;
    let (margin, pitch) = (letter / 2, size.width() + letter / 2);
    let top = letter + 2 * margin;
    let is_ink = |caption: &str, x: u32, y: u32| {
        let rows = Overlay::glyph(caption.chars().nth((x / letter) as usize)?);
        let row = rows.get((y.checked_sub(margin)? / scale) as usize)?;
        Some(row >> (x % letter / scale) & 1 == 1)
    };
    let whole = Size::new(pitch * panels.len() as u32 - margin, top + size.height());
    Frame::from_fn(whole, |x, y| {
        let ((caption, frame), x) = (&panels[(x / pitch) as usize], x % pitch);
        match y.checked_sub(top) {
            Some(y) if x < size.width() => frame.pixel(x, y),
            None if is_ink(caption, x, y) == Some(true) => INK,
            _ => PAPER,
        }
    })
}
