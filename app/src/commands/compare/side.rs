//! The two things that are compared: each is a renderer or a PNG.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use engine_core::render::{Frame, RenderError, Renderer, Scene, Size, View};

use crate::backend::Offscreen;

/// One side, as the command line names it.
#[derive(Clone, Debug, PartialEq)]
pub enum Side {
    Renderer(Offscreen),
    Png(PathBuf),
}

impl Side {
    /// Parses `A,B`. A file's name may have commas of its own.
    pub fn pair(text: &str) -> Result<[Self; 2], &'static str> {
        let mut splits = text.match_indices(',').map(|(at, _)| (&text[..at], &text[at + 1..]));
        splits
            .find_map(|(first, second)| Some([Self::parse(first)?, Self::parse(second)?]))
            .ok_or("expected A,B, where each is soft, hw, hw:vulkan, hw:gl or a .png file")
    }

    fn parse(text: &str) -> Option<Self> {
        let is_png = Path::new(text).extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        let renderer = Offscreen::from_str(text, false).ok().map(Self::Renderer);
        renderer.or_else(|| is_png.then(|| Self::Png(text.into())))
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::Png(path) = self { Some(path) } else { None }
    }

    pub fn open(&self) -> Result<Source> {
        Ok(match self {
            Self::Renderer(renderer) => Source::Renderer(renderer.start()?),
            Self::Png(path) => Source::Png(path.clone(), Frame::open(path)?),
        })
    }
}

/// Its caption on a sheet, where a file's folders would not fit.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Renderer(renderer) => renderer.fmt(f),
            Self::Png(path) => path.file_name().unwrap_or_default().display().fmt(f),
        }
    }
}

/// Where one side's pictures come from.
pub enum Source {
    Renderer(Box<dyn Renderer>),
    Png(PathBuf, Frame),
}

impl Source {
    pub fn renderer(&mut self) -> Option<&mut dyn Renderer> {
        if let Self::Renderer(renderer) = self { Some(&mut **renderer) } else { None }
    }

    pub fn capture(&mut self, scene: &Scene, view: &View) -> Result<Frame, RenderError> {
        match self {
            Self::Renderer(renderer) => renderer.capture(scene, view),
            Self::Png(_, frame) => Ok(frame.clone()),
        }
    }
}

/// The size that `--size` and the PNGs agree on, if any of them gives one.
pub fn common_size(asked: Option<Size>, sources: &[Source]) -> Result<Option<Size>> {
    let mut first = asked.map(|size| ("--size".to_owned(), size));
    for source in sources {
        let Source::Png(path, frame) = source else { continue };
        let (name, size) = (path.display(), frame.size());
        let (other, wanted) = first.get_or_insert_with(|| (name.to_string(), size));
        ensure!(size == *wanted, "{name} is {size}, but {other} is {wanted}");
    }
    Ok(first.map(|(_, size)| size))
}
