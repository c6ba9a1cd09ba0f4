//! `overhang lit2`.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use clap::Args;
use engine_core::lit2::{self, LitFile, NO_STYLE};
use serde::Serialize;

use crate::lighting::sources::Found;
use crate::output::{Kind, Outputs};
use crate::terminal;
use crate::variables::{Assignment, Settings};

/// Describes a .lit2 or .lit file
#[derive(Debug, Args)]
pub struct Describe {
    /// The lightmap
    file: PathBuf,
    /// Checks that it has a surface for each face of this Quake map
    #[arg(long, value_name = "FILE.bsp")]
    bsp: Option<PathBuf>,
    /// Draws every luxel: colours on the left, directions on the right
    #[arg(long, value_name = "OUT.png")]
    atlas: Option<PathBuf>,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
    /// Sets a console variable; `overhang --help` lists them
    #[arg(long = "set", value_name = "NAME=VALUE")]
    assignments: Vec<Assignment>,
}

#[derive(Default, Serialize)]
struct Report {
    version: u32,
    numsurfs: usize,
    numpoints: usize,
    rgb_sum: [u64; 3],
    lux_sum: [u64; 3],
    surfaces: Vec<Surface>,
}

#[derive(Serialize)]
struct Surface {
    /// The greatest `u32` if it is unlit, as in the file.
    offset: u32,
    extents: [u16; 2],
    styles: [u8; 4],
    shift: u8,
}

impl Describe {
    pub fn run(self) -> anyhow::Result<()> {
        Settings::new(&self.assignments)?;
        let Found { name, bytes } = Found::read(&self.file)?;
        let file = LitFile::from_bytes(&bytes).with_context(|| name.clone())?;
        let report = Report::new(&file)?;
        if let Some(bsp) = self.bsp.as_deref().map(Found::read).transpose()? {
            let (faces, surfaces) =
                (lit2::bsp_face_count(&bsp.bytes).context(bsp.name.clone())?, report.numsurfs);
            let has_surfaces = report.version != 1;
            terminal::warn(
                (!has_surfaces).then_some("a version 1 file has no surface count to check"),
            );
            ensure!(
                !has_surfaces || faces == surfaces,
                "{name} has {surfaces} surfaces, but {} has {faces} faces",
                bsp.name
            );
        }
        if let Some(path) = &self.atlas {
            let mut outputs =
                Outputs::default().reading(Some(&self.file)).reading(self.bsp.as_deref());
            let atlas = file.atlas().context("its surfaces share too many points to be drawn")?;
            outputs.claim(path, Kind::Picture)?.save_picture(&atlas)?;
        }
        Ok(terminal::print(if self.json {
            serde_json::to_string(&report)?
        } else {
            report.to_string()
        })?)
    }
}

impl Report {
    fn new(file: &LitFile) -> anyhow::Result<Self> {
        Ok(match file {
            LitFile::Lit(colours) => Self {
                version: 1,
                numpoints: colours.len(),
                rgb_sum: sum(colours.iter().copied()),
                ..Self::default()
            },
            LitFile::Lit2(lit2) => Self {
                version: 2,
                numsurfs: lit2.surfaces().len(),
                numpoints: lit2.points().len(),
                rgb_sum: sum(lit2.points().iter().map(|point| point.rgb)),
                lux_sum: sum(lit2.points().iter().map(|point| point.lux)),
                surfaces: Vec::from_iter(lit2.surfaces().iter().map(
                    |&lit2::Surface { offset, extents, styles, shift }| Surface {
                        offset: offset.unwrap_or(u32::MAX),
                        extents,
                        styles,
                        shift,
                    },
                )),
            },
            _ => bail!("this version cannot be described"),
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.rgb_sum.map(|sum| sum / self.numpoints.max(1) as u64);
        write!(
            f,
            "version {}: {} points, with a mean colour of {red} {green} {blue}",
            self.version, self.numpoints
        )?;
        if self.version == 1 {
            return Ok(());
        }
        let lit = || self.surfaces.iter().filter(|surface| surface.offset != u32::MAX);
        write!(f, "\n{} surfaces, of which {} are lit", self.numsurfs, lit().count())?;
        for (shift, count) in tally(lit().map(|surface| surface.shift)) {
            write!(f, "\n  {count:>7} with luxels of {} units", 1 << shift)?;
        }
        let styles = lit().flat_map(|surface| surface.styles).filter(|&style| style != NO_STYLE);
        tally(styles)
            .iter()
            .try_for_each(|(style, count)| write!(f, "\n  {count:>7} with style {style}"))
    }
}

fn tally(values: impl Iterator<Item = u8>) -> BTreeMap<u8, usize> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts
}

fn sum(colours: impl Iterator<Item = [u8; 3]>) -> [u64; 3] {
    colours.fold([0; 3], |sum, colour| [0, 1, 2].map(|part| sum[part] + u64::from(colour[part])))
}
