//! The results, and their place in the manual.

use std::path::Path;
use std::{fmt, fs, thread};

use anyhow::{Context, Result};
use engine_core::output::OutputFile;
use engine_core::render::Renderer;
use render_gl::HardwareRenderer;

use crate::chart::Chart;
use crate::clock;
use crate::growth::Growth;
use crate::peer::Peer;
use crate::target::Target;

/// The lines of the page between which the results stand.
const START: &str = "<!-- The peers program writes from here. -->";
const END: &str = "<!-- It stops here. -->";

#[derive(Default)]
pub struct Report {
    pub targets: Vec<Target>,
    pub growth: Vec<Growth>,
    pub machine: String,
}

/// The tables, in Markdown.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_table(f, Target::HEADER, &self.targets)?;
        write_table(f, Growth::HEADER, &self.growth)?;
        f.write_str(&self.machine)
    }
}

fn write_table(f: &mut fmt::Formatter, header: &str, rows: &[impl fmt::Display]) -> fmt::Result {
    if rows.is_empty() {
        return Ok(());
    }
    writeln!(f, "{header}")?;
    rows.iter().try_for_each(|row| writeln!(f, "{row}"))?;
    writeln!(f)
}

impl Report {
    pub fn write_page(&self) -> Result<()> {
        let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/performance.md");
        let text = fs::read_to_string(&page).context("cannot read docs/performance.md")?;
        let (before, rest) = text.split_once(START).with_context(|| format!("no {START}"))?;
        let (_, after) = rest.split_once(END).with_context(|| format!("no {END}"))?;
        save(&page.with_extension("svg"), Chart(&self.targets))?;
        save(&page, format_args!("{before}{START}\n\n{self}\n\n{END}{after}"))
    }
}

fn save(path: &Path, text: impl fmt::Display) -> Result<()> {
    Ok(OutputFile::save(path, text.to_string().as_bytes())?)
}

/// A sentence on what the figures were measured with.
pub fn machine(peer: &Peer) -> Result<String> {
    let processors = fs::read_to_string("/proc/cpuinfo")?;
    let name =
        processors.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let name = name.map_or("an unnamed processor", |(_, name)| name);
    let (threads, soft) = (thread::available_parallelism()?, clock::soft(1)?.0.adapter());
    let hw = HardwareRenderer::offscreen().map_or("nothing".into(), |hw| hw.adapter());
    let scale = peer.scale().map(|scale| format!(" Recorded times are scaled by {scale:.2}."));
    Ok(format!(
        "Measured on {threads} threads of {name}. soft ran on {soft}, and hw on {hw}.{}",
        scale.unwrap_or_default()
    ))
}
