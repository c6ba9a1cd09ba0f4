//! MIDI, played on the instruments of the user's SoundFont.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, anyhow};
use rustysynth::{MidiFile, MidiFileSequencer, SoundFont, Synthesizer, SynthesizerSettings};

use super::Tune;
use super::mixer::RATE;
use super::stream::{BLOCK, Sink};

/// Notes die away within this many seconds.
const RELEASE: f64 = 1.5;

/// A SoundFont, which is read when it is first needed.
pub struct Instruments {
    pub path: PathBuf,
    font: OnceLock<Result<Arc<SoundFont>, String>>,
}

impl Instruments {
    pub fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), font: OnceLock::new() }
    }

    fn synthesiser(&self) -> anyhow::Result<Synthesizer> {
        let read = || anyhow::Ok(SoundFont::new(&mut BufReader::new(File::open(&self.path)?))?);
        let font = self.font.get_or_init(|| read().map(Arc::new).map_err(|it| it.to_string()));
        let path = self.path.display();
        let font =
            font.as_ref().map_err(|it| anyhow!("the SoundFont {path} cannot be read: {it}"))?;
        Ok(Synthesizer::new(font, &SynthesizerSettings::new(RATE as i32))?)
    }
}

/// A file loops whole.
pub fn play(
    bytes: &[u8],
    tune: &Tune,
    instruments: &Instruments,
    sink: &Sink,
) -> anyhow::Result<()> {
    // A RIFF has the standard file inside it.
    let header = bytes.windows(4).position(|mark| mark == b"MThd").unwrap_or(0);
    let file = Arc::new(MidiFile::new(&mut &bytes[header..]).context("it is damaged MIDI")?);
    let mut sequencer = MidiFileSequencer::new(instruments.synthesiser()?);
    sequencer.play(&file, tune.loops);

    let (start, length) = (f64::from(tune.position) / 1000.0, file.get_length());
    skip_to(&mut sequencer, if tune.loops { start % length } else { start.min(length + RELEASE) });
    while (tune.loops || sequencer.get_position() < length + RELEASE)
        && sink.send(render(&mut sequencer, BLOCK))
    {}
    Ok(())
}

/// Rushes through the earlier events, which set up the instruments, and lets their notes die unheard.
fn skip_to(sequencer: &mut MidiFileSequencer, seconds: f64) {
    let step = sequencer.get_synthesizer().get_block_size();
    let frames = |seconds: f64| (seconds * f64::from(RATE)) as usize;
    if seconds > RELEASE {
        sequencer.set_speed(frames(seconds - RELEASE) as f64 / step as f64);
        render(sequencer, step);
        sequencer.set_speed(1.0);
    }
    render(sequencer, frames(seconds).min(frames(RELEASE)));
}

fn render(sequencer: &mut MidiFileSequencer, frames: usize) -> Vec<[f32; 2]> {
    let (mut left, mut right) = (vec![0.0; frames], vec![0.0; frames]);
    sequencer.render(&mut left, &mut right);
    left.into_iter().zip(right).map(<[f32; 2]>::from).collect()
}
