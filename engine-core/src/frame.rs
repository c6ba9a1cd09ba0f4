//! Finished pictures.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::output::OutputFile;

/// The size of a picture in pixels, at least 1x1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// A size. Zero counts as one.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width: width.max(1), height: height.max(1) }
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        self.height
    }

    /// The number of pixels.
    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let length = |text: &str| text.parse().ok().filter(|&pixels: &u32| pixels > 0);
        text.split_once(['x', 'X'])
            .and_then(|(width, height)| Some(Self::new(length(width)?, length(height)?)))
            .ok_or("expected a width and a height above zero, such as 1280x800")
    }
}

/// A picture that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FrameError {
    path: PathBuf,
    cause: io::Error,
}

/// An RGB picture, stored row by row.
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    size: Size,
    pixels: Vec<[u8; 3]>,
}

impl Frame {
    /// The largest width or height that is read from a file.
    const MAX_SIDE: u32 = 16384;

    /// A picture whose pixel at each x, y comes from `pixel`.
    pub fn from_fn(size: Size, mut pixel: impl FnMut(u32, u32) -> [u8; 3]) -> Self {
        let mut pixels = Vec::with_capacity(size.area());
        for y in 0..size.height {
            pixels.extend((0..size.width).map(|x| pixel(x, y)));
        }
        Self { size, pixels }
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every pixel, from the top left.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// The pixel in column `x` of row `y`.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        self.pixels[y as usize * self.size.width as usize + x as usize]
    }

    /// Reads a PNG of any colour type.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FrameError> {
        let path = path.as_ref();
        File::open(path)
            .and_then(|file| Self::decode(BufReader::new(file)))
            .map_err(|cause| FrameError { path: path.into(), cause })
    }

    /// Writes a PNG. The file appears whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FrameError> {
        let path = path.as_ref();
        self.encode()
            .and_then(|png| OutputFile::save(path, &png))
            .map_err(|cause| FrameError { path: path.into(), cause })
    }

    pub(crate) fn decode(png: impl io::BufRead + io::Seek) -> io::Result<Self> {
        let mut decoder = png::Decoder::new(png);
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        if reader.info().width.max(reader.info().height) > Self::MAX_SIDE {
            return Err(io::Error::other(format!(
                "it is over {} pixels on a side",
                Self::MAX_SIDE
            )));
        }
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let info = reader.next_frame(&mut bytes)?;
        let pixels = bytes.chunks_exact(info.color_type.samples()).map(|samples| match *samples {
            [red, green, blue, ..] => [red, green, blue],
            _ => [samples[0]; 3],
        });
        Ok(Self { size: Size::new(info.width, info.height), pixels: pixels.collect() })
    }

    /// The bytes of a PNG, which names Overhang as its `Software`.
    pub fn encode(&self) -> io::Result<Vec<u8>> {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.add_text_chunk("Software".into(), "Overhang".into())?;
        encoder.write_header()?.write_image_data(self.pixels.as_flattened())?;
        Ok(png)
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frame({})", self.size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_frame_opens_unchanged() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("frame.png");
        let frame = Frame::from_fn(Size::new(7, 3), |x, y| [x as u8, y as u8, 200]);

        frame.save(&path).unwrap();

        assert_eq!(Frame::open(&path).unwrap(), frame);
    }

    #[test]
    fn a_size_needs_two_lengths_above_zero() {
        assert_eq!("640X400".parse(), Ok(Size::new(640, 400)));
        for bad in ["640", "0x400", "640x", "-1x4"] {
            assert!(bad.parse::<Size>().is_err(), "{bad}");
        }
    }
}
