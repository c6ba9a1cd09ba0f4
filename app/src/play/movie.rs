//! Saving the window as pictures and movies, in a folder of the user's pictures.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::PathBuf;

use anyhow::Context;
use engine_core::render::{Frame, Size};
use engine_core::tick::TICS_PER_SECOND;

use crate::terminal;

/// A movie is a whole fraction of the window's size, and no wider than this.
const WIDEST: u32 = 640;
/// A movie that nobody stops ends after this many tics.
const LONGEST: u32 = 120 * TICS_PER_SECOND;
/// How coarsely a picture of over 256 colours is sampled for its palette, from 1 to 30.
const COARSENESS: i32 = 30;

/// Files are numbered, so that nothing from a mod is in their names.
fn free_path(extension: &str) -> anyhow::Result<PathBuf> {
    let folder = dirs::picture_dir().or_else(dirs::home_dir).unwrap_or_default().join("Overhang");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut paths =
        (1..u32::MAX).map(|number| folder.join(format!("overhang-{number:04}.{extension}")));
    paths.find(|path| !path.exists()).context("no name is left")
}

pub fn save_screenshot(frame: &Frame) -> anyhow::Result<()> {
    let path = free_path("png")?;
    frame.save(&path)?;
    terminal::note(format_args!("Saved {}", path.display()));
    Ok(())
}

/// An animated GIF, with at most a frame for each tic.
pub struct Movie {
    path: PathBuf,
    /// It starts with the first frame, whose size all the others get.
    encoder: Option<(gif::Encoder<BufWriter<File>>, Size)>,
    /// The tics that have passed, and those that the frames so far cover.
    pub tics: u32,
    tics_recorded: u32,
}

impl Movie {
    pub fn start() -> anyhow::Result<Self> {
        free_path("gif").map(Self::at)
    }

    fn at(path: PathBuf) -> Self {
        Self { path, encoder: None, tics: 0, tics_recorded: 0 }
    }

    pub fn wants_frame(&self) -> bool {
        self.tics > self.tics_recorded
    }

    pub fn is_full(&self) -> bool {
        self.tics >= LONGEST
    }

    pub fn add(&mut self, frame: &Frame) -> anyhow::Result<()> {
        let whole = frame.size();
        let (encoder, size) = match &mut self.encoder {
            Some(started) => started,
            None => {
                let step = whole.width().div_ceil(WIDEST);
                let [width, height] = [whole.width(), whole.height()].map(|it| it.div_ceil(step));
                let file = File::create_new(&self.path)
                    .with_context(|| format!("cannot make {}", self.path.display()))?;
                let mut encoder =
                    gif::Encoder::new(BufWriter::new(file), width as u16, height as u16, &[])?;
                encoder.set_repeat(gif::Repeat::Infinite)?;
                self.encoder.insert((encoder, Size::new(width, height)))
            }
        };
        let (width, height) = (size.width(), size.height());
        let small = Frame::from_fn(*size, |x, y| {
            frame.pixel(x * whole.width() / width, y * whole.height() / height)
        });
        let mut picture = gif::Frame::from_rgb_speed(
            width as u16,
            height as u16,
            small.pixels().as_flattened(),
            COARSENESS,
        );
        let hundredths = |tics| tics * 100 / TICS_PER_SECOND;
        picture.delay = (hundredths(self.tics) - hundredths(self.tics_recorded)) as u16;
        self.tics_recorded = self.tics;
        Ok(encoder.write_frame(&picture)?)
    }

    pub fn finish(self) -> anyhow::Result<()> {
        if let Some((encoder, _)) = self.encoder {
            encoder.into_inner()?.into_inner()?;
            terminal::note(format_args!("Saved {}", self.path.display()));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_film_keeps_its_first_size_and_the_time_of_its_tics() {
        let folder = tempfile::tempdir().unwrap();
        let mut movie = Movie::at(folder.path().join("a.gif"));
        for (tics, width, grey) in [(1, 1280, 10), (7, 300, 200)] {
            movie.tics = tics;
            movie.add(&Frame::from_fn(Size::new(width, 800), |_, _| [grey; 3])).unwrap();
        }
        movie.finish().unwrap();

        let movie = gif::Decoder::new(File::open(folder.path().join("a.gif")).unwrap()).unwrap();
        let frames = movie.into_iter().map(|it| it.unwrap());
        let frames = frames.map(|it| (it.width, it.height, it.delay, it.palette.unwrap()[0]));
        assert_eq!(Vec::from_iter(frames), [(640, 400, 2, 10), (640, 400, 18, 200)]);
    }
}
