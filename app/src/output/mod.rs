//! The files that a command writes. None may replace an input, or a file of another kind.

mod kind;

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use engine_core::archive::{Files, Lump, Section};
use engine_core::output::{OutputFile, Target};
use engine_core::render::Frame;

pub use self::kind::Kind;
use crate::terminal;

/// The longest chain of symbolic links that is looked along.
const MAX_LINKS: usize = 40;

/// What a command reads, and what it has chosen to write so far.
#[derive(Default)]
pub struct Outputs<'a> {
    files: Option<&'a Files>,
    inputs: Vec<&'a Path>,
    claimed: Vec<PathBuf>,
}

impl<'a> Outputs<'a> {
    /// For a command that has loaded these files.
    pub fn beside(files: &'a Files) -> Self {
        let own = files.iter().filter(|file| !file.is_fallback());
        let inputs = own.map(|file| Path::new(file.name())).collect();
        Self { files: Some(files), inputs, claimed: Vec::new() }
    }

    /// Adds another file that the command reads.
    pub fn reading(mut self, path: Option<&'a Path>) -> Self {
        self.inputs.extend(path);
        self
    }

    /// Checks that `path` can be written and that nothing would be lost. Call it before the work.
    pub fn claim(&mut self, path: &Path, kind: Kind) -> Result<Destination> {
        let is_stream = self.check(path, kind).with_context(|| cannot_write(path))?;
        if is_stream && is_standard_output(path) {
            terminal::give_up_standard_output();
        }
        Ok(Destination { path: path.to_owned(), is_stream })
    }

    /// [`Outputs::claim`], for an output that the user may not have asked for.
    pub fn claim_any(&mut self, path: Option<&Path>, kind: Kind) -> Result<Option<Destination>> {
        path.map(|path| self.claim(path, kind)).transpose()
    }

    /// [`Outputs::claim`], for a path that the user did not name. A mod may have put a symbolic
    /// link there, so a link must lead to a file that is already of this kind.
    pub fn claim_implied(&mut self, path: &Path, kind: Kind) -> Result<Destination> {
        if path.is_symlink() && !(path.is_file() && kind.matches(&head_of(path)?)) {
            bail!("{}: it is a link, and not to {}", cannot_write(path), kind.description());
        }
        self.claim(path, kind)
    }

    /// Says whether the output is a stream.
    fn check(&mut self, path: &Path, kind: Kind) -> Result<bool> {
        let Target::File(target) = Target::of(path)? else { return Ok(true) };
        ensure!(!self.claimed.contains(&target), "another output of this command goes there");
        let head = head_of(&target)?;
        ensure!(!self.is_input(&target, kind, &head), "it is one of this command's inputs");
        if !head.is_empty() && !kind.matches(&head) {
            // A damaged file of the right kind has only its name to show for it.
            let extension = target.extension().unwrap_or_default();
            let is_named_right = extension.eq_ignore_ascii_case(kind.extension());
            let found = kind::describe(&head).or((!is_named_right).then_some("another file"));
            if let Some(found) = found {
                let wanted = kind.description();
                bail!("{wanted} would replace {found}; choose another name, or delete it first");
            }
        }
        drop(OutputFile::create(&target)?);
        self.claimed.push(target);
        Ok(false)
    }

    fn is_input(&self, target: &Path, kind: Kind, head: &[u8]) -> bool {
        let Some(length) = target.metadata().ok().map(|facts| facts.len()) else { return false };
        // Comparing opens both files, which must not happen to a pipe.
        let is_target = |path: &Path| {
            path.is_file() && same_file::is_same_file(path, target).unwrap_or_default()
        };
        // A loaded folder may also hold earlier outputs, which are there to be replaced.
        let is_content = |lump: &Lump| {
            lump.section() != Section::Other
                || kind == Kind::Picture && kind.matches(head) && !kind::is_own_picture(head)
        };
        let lumps = self.files.into_iter().flat_map(Files::iter).flat_map(|file| file.lumps());
        let content = lumps.filter(|lump| lump.size() == length).filter(is_content);
        self.inputs.iter().copied().chain(content.filter_map(Lump::path_on_disk)).any(is_target)
    }
}

/// A path that has been [claimed](Outputs::claim).
#[derive(Clone, Debug)]
pub struct Destination {
    path: PathBuf,
    is_stream: bool,
}

impl Destination {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a pipe or a device, which can be written only once.
    pub fn is_stream(&self) -> bool {
        self.is_stream
    }

    /// The start of an error message.
    pub fn failure(&self) -> String {
        cannot_write(&self.path)
    }

    pub fn create(&self) -> Result<OutputFile> {
        OutputFile::create(&self.path).with_context(|| self.failure())
    }

    pub fn save(&self, bytes: &[u8]) -> Result<()> {
        save(&self.path, bytes)
    }

    pub fn save_picture(&self, frame: &Frame) -> Result<()> {
        self.save(&frame.encode()?)
    }
}

/// Writes one of the program's own files, such as the settings.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    OutputFile::save(path, bytes).with_context(|| cannot_write(path))
}

/// Keeps other launches from saving such a file until it is dropped. The lock is the file called
/// `name` beside it, and their folder is made if it is missing.
pub fn lock(path: &Path, name: &str) -> Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let path = path.with_file_name(name);
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    // On a file system with no locks, it is better to save than not.
    let _ = file.lock();
    Ok(file)
}

/// It goes by the name alone, since opening a pipe to compare it would wait for the other end.
fn is_standard_output(path: &Path) -> bool {
    let mut links =
        iter::successors(Some(path.to_owned()), |link| link.read_link().ok()).take(MAX_LINKS);
    links.any(|link| {
        ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&&*link)
    })
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// The first bytes of a file, or none if it does not exist.
fn head_of(path: &Path) -> Result<Vec<u8>> {
    let mut head = Vec::new();
    match File::open(path).and_then(|file| file.take(kind::HEAD_LENGTH).read_to_end(&mut head)) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
        _ => Ok(head),
    }
}
