//! How alike two pictures are.

use super::{Frame, Size};

/// The greatest RGB distance at which two colours count as the same.
const TOLERANCE: i32 = 12;

/// Where two pictures of one size agree.
///
/// A position matches when each picture has, within one pixel of it, a colour close to the
/// other's. So rounding at edges and between texels is forgiven, and wrong light is not.
///
/// ```
/// use engine_core::render::{Comparison, Frame, Size};
///
/// let edge_at = |edge| Frame::from_fn(Size::new(8, 8), |x, _| [if x < edge { 0 } else { 255 }; 3]);
/// assert_eq!(Comparison::new(&edge_at(3), &edge_at(4)).percent(), 100.0);
/// assert_eq!(Comparison::new(&edge_at(3), &edge_at(5)).percent(), 75.0);
/// ```
#[derive(Debug)]
pub struct Comparison<'a> {
    first: &'a Frame,
    matches: Vec<bool>,
}

impl<'a> Comparison<'a> {
    /// Compares two pictures.
    ///
    /// # Panics
    ///
    /// If their sizes differ.
    pub fn new(first: &'a Frame, second: &Frame) -> Self {
        let size = first.size();
        assert_eq!(size, second.size(), "only pictures of one size can be compared");
        let matches = (0..size.height())
            .flat_map(|y| (0..size.width()).map(move |x| (x, y)))
            .map(|(x, y)| {
                let (a, b) = (first.pixel(x, y), second.pixel(x, y));
                close(a, b) || (has_nearby(second, x, y, a) && has_nearby(first, x, y, b))
            })
            .collect();
        Self { first, matches }
    }

    /// The share of positions that match, from 0 to 100.
    pub fn percent(&self) -> f64 {
        100.0 * self.matches.iter().filter(|&&same| same).count() as f64 / self.matches.len() as f64
    }

    /// The first picture in grey, with the positions that do not match in red.
    pub fn difference(&self) -> Frame {
        let size: Size = self.first.size();
        Frame::from_fn(size, |x, y| {
            if self.matches[y as usize * size.width() as usize + x as usize] {
                [(self.first.pixel(x, y).map(u32::from).iter().sum::<u32>() / 3) as u8; 3]
            } else {
                [255, 0, 0]
            }
        })
    }
}

fn has_nearby(frame: &Frame, x: u32, y: u32, colour: [u8; 3]) -> bool {
    let around = |at: u32, length: u32| at.saturating_sub(1)..length.min(at + 2);
    around(y, frame.size().height())
        .any(|y| around(x, frame.size().width()).any(|x| close(frame.pixel(x, y), colour)))
}

fn close(a: [u8; 3], b: [u8; 3]) -> bool {
    let squares = (0..3).map(|channel| (i32::from(a[channel]) - i32::from(b[channel])).pow(2));
    squares.sum::<i32>() <= TOLERANCE.pow(2)
}
