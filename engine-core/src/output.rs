//! Writing files so that a failure never damages what was there.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

/// Ends the name of every temporary file, so that one left by a killed run can be recognised.
const TEMPORARY_SUFFIX: &str = ".overhang-part";
/// Linux's own limit on a chain of symbolic links.
const MAX_LINKS: usize = 40;

/// Where output to a path ends up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// A plain file, which need not exist yet. Its path is absolute, with every link resolved.
    File(PathBuf),
    /// A pipe, a device, or an open descriptor such as `/dev/stdout`.
    Stream,
}

impl Target {
    /// Follows `path`, whose folder must exist.
    pub fn of(path: &Path) -> io::Result<Self> {
        match existing(path)? {
            Some(facts) if facts.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Some(facts) if !facts.is_file() => return Ok(Self::Stream),
            _ => {}
        }
        if path.to_string_lossy().ends_with(path::is_separator) {
            return Err(ErrorKind::IsADirectory.into());
        }
        // `canonicalize` alone would fail on a link to a file that is not there yet.
        let mut path = path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::NotFound)?;
            let folder = folder.canonicalize()?;
            if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
                return Ok(Self::Stream);
            }
            match fs::read_link(&path) {
                Ok(next) => path = folder.join(next),
                Err(_) => return Ok(Self::File(folder.join(name))),
            }
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }
}

/// A file that is being written.
///
/// A plain file changes only on [`commit`](Self::commit), all at once, and keeps its permissions.
/// A [stream](Target::Stream) gets the bytes as they come.
#[derive(Debug)]
pub struct OutputFile(Sink);

#[derive(Debug)]
enum Sink {
    Replacement { temporary: NamedTempFile, path: PathBuf },
    Stream(File),
}

impl OutputFile {
    /// Starts writing to `path`, or to where its symbolic links lead.
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self(match Target::of(path)? {
            Target::File(path) => Sink::Replacement { temporary: replacement_for(&path)?, path },
            Target::Stream => Sink::Stream(open_stream(path)?),
        }))
    }

    /// Makes `bytes` the whole content of `path`.
    pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(bytes)?;
        file.commit()
    }

    /// Puts the file in its place. Dropping it instead leaves the old one.
    pub fn commit(self) -> io::Result<()> {
        if let Sink::Replacement { mut temporary, path } = self.0 {
            temporary.as_file().sync_all()?;
            // On Windows `persist` cannot replace a file that is open, as `rename` can.
            fs::rename(temporary.path(), path)?;
            temporary.disable_cleanup(true);
        }
        Ok(())
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            Sink::Replacement { temporary, .. } => temporary.as_file_mut().write(bytes),
            Sink::Stream(stream) => stream.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn existing(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        facts => facts.map(Some),
    }
}

fn open_stream(path: &Path) -> io::Result<File> {
    let stream = Handle::from_file(File::options().append(true).open(path)?)?;
    // If standard output is a file, opening it again would give a second position in it.
    let mut standard = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    let shared = standard.find(|standard| *standard == stream);
    shared.unwrap_or(stream).as_file().try_clone()
}

/// A hidden file beside `path`, with the permissions that `path` is to have. It is locked for as
/// long as it is open.
fn replacement_for(path: &Path) -> io::Result<NamedTempFile> {
    let (folder, old) = (path.parent().ok_or(ErrorKind::NotFound)?, existing(path)?);
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    remove_abandoned(folder);
    loop {
        let temporary = (tempfile::Builder::new().prefix(".").suffix(TEMPORARY_SUFFIX))
            .make_in(folder, |path| File::create_new(path))?;
        // Where the file system has no locks, nothing counts as abandoned either.
        let _ = temporary.as_file().lock();
        // Another run may have removed it before the lock was taken.
        if temporary.path().exists() {
            old.iter().for_each(|old| copy_access(old, temporary.as_file()));
            return Ok(temporary);
        }
    }
}

/// As far as the file system and the user's rights allow.
fn copy_access(old: &Metadata, new: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    let _ = new.set_permissions(old.permissions());
}

/// Removes the temporary files that no running program has locked.
fn remove_abandoned(folder: &Path) {
    let is_temporary = |name: &OsStr| {
        name.to_str().is_some_and(|name| name.starts_with('.') && name.ends_with(TEMPORARY_SUFFIX))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_temporary(&entry.file_name())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn names_in(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap().flatten();
        let mut names = Vec::from_iter(entries.map(|it| it.file_name().into_string().unwrap()));
        names.sort();
        names
    }

    #[test]
    fn output_goes_through_links_even_to_a_file_that_is_not_there_yet() {
        let desk = tempfile::tempdir().unwrap();
        let path = |name| desk.path().join(name);
        fs::create_dir(path("far")).unwrap();
        symlink("far/second", path("first")).unwrap();
        symlink("../real", path("far/second")).unwrap();

        for content in ["made", "replaced"] {
            OutputFile::save(&path("first"), content.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(path("real")).unwrap(), content);
        }
        assert!(path("first").is_symlink() && path("far/second").is_symlink());
    }

    #[test]
    fn a_file_keeps_its_permissions_and_a_read_only_one_its_content() {
        let file = NamedTempFile::new().unwrap().into_temp_path();
        for (mode, content) in [(0o600, "600"), (0o754, "754"), (0o444, "754")] {
            fs::set_permissions(&file, PermissionsExt::from_mode(mode)).unwrap();
            let saved = OutputFile::save(&file, format!("{mode:o}").as_bytes());
            assert_eq!(saved.is_ok(), mode != 0o444);
            assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, mode);
            assert_eq!(fs::read_to_string(&file).unwrap(), content);
        }
    }

    #[test]
    fn only_abandoned_temporary_files_are_cleared_away() {
        let desk = tempfile::tempdir().unwrap();
        let unfinished = OutputFile::create(&desk.path().join("slow")).unwrap();
        for name in [".Ab12Cd.overhang-part", ".quick.backup"] {
            fs::write(desk.path().join(name), "old").unwrap();
        }

        OutputFile::save(&desk.path().join("quick"), b"new").unwrap();
        unfinished.commit().unwrap();

        assert_eq!(names_in(desk.path()), [".quick.backup", "quick", "slow"]);
    }

    #[test]
    fn a_file_that_is_dropped_leaves_the_old_one_and_nothing_else() {
        let desk = tempfile::tempdir().unwrap();
        let path = desk.path().join("file");
        fs::write(&path, "old").unwrap();

        OutputFile::create(&path).unwrap().write_all(b"new").unwrap();

        assert_eq!(fs::read_to_string(path).unwrap(), "old");
        assert_eq!(names_in(desk.path()), ["file"]);
    }
}
