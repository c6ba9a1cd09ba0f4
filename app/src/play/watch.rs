//! Noticing that the user's files have been saved.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use engine_core::archive;
use walkdir::{DirEntry, WalkDir};

/// The least time between two looks. A change counts once two in a row agree, so that a file is
/// not read while it is being written.
const INTERVAL: Duration = Duration::from_millis(100);

/// What may lie beside a WAD or a PK3 to light it.
const SIDECARS: [&str; 2] = ["ent", "lit2"];

type Snapshot = Vec<(PathBuf, u64, Option<SystemTime>)>;

/// It polls, which works alike on every file system and however an editor replaces a file.
pub struct Watcher {
    changes: Receiver<Vec<PathBuf>>,
    /// The thread ends when this is dropped.
    _is_wanted: Arc<()>,
}

impl Watcher {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let ((sender, changes), is_wanted) = (mpsc::channel(), Arc::new(()));
        let (mut loaded, watcher) = (snapshot(&paths), Arc::downgrade(&is_wanted));
        thread::spawn(move || {
            let (mut last, mut pause) = (loaded.clone(), INTERVAL);
            while Weak::strong_count(&watcher) > 0 {
                thread::sleep(pause);
                let start = Instant::now();
                let now = snapshot(&paths);
                pause = INTERVAL.max(2 * start.elapsed());
                if now == last && now != loaded {
                    let [before, after] = [&loaded, &now].map(HashSet::<_>::from_iter);
                    let changed = before.symmetric_difference(&after).map(|it| it.0.clone());
                    let _ = sender.send(changed.collect());
                    loaded.clone_from(&now);
                }
                last = now;
            }
        });
        Self { changes, _is_wanted: is_wanted }
    }

    /// The files that have been saved, added or removed since the last call.
    pub fn take_changes(&self) -> Vec<PathBuf> {
        self.changes.try_iter().flatten().collect()
    }
}

fn snapshot(paths: &[PathBuf]) -> Snapshot {
    let inside = paths.iter().flat_map(|path| {
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        walk.filter_entry(|entry| entry.depth() == 0 || !is_ignored(entry)).flatten()
    });
    let found = inside.chain(paths.iter().filter(|path| !path.is_dir()).flat_map(|p| sidecars(p)));
    let facts = |entry: DirEntry| {
        let facts = entry.metadata().ok().filter(|facts| facts.is_file())?;
        Some((entry.into_path(), facts.len(), facts.modified().ok()))
    };
    found.filter_map(facts).collect()
}

/// Editors' scratch files, and our own recordings.
fn is_ignored(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    archive::is_left_out_of_folder(name) || name.to_string_lossy().ends_with(".replay")
}

fn sidecars(path: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase() + ".";
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    let neighbours = WalkDir::new(folder).max_depth(1).follow_links(true).sort_by_file_name();
    neighbours.into_iter().flatten().filter(move |entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        name.starts_with(&stem)
            && name.rsplit('.').next().is_some_and(|end| SIDECARS.contains(&end))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mods_files_and_sidecars_count_and_litter_does_not() {
        let desk = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(desk.path().join("mod/Lua")).unwrap();
        let paths = ["mod", "map.wad"].map(|name| desk.path().join(name));
        let counts = |name: &&str| {
            let before = snapshot(&paths);
            std::fs::write(desk.path().join(name), "x").unwrap();
            snapshot(&paths) != before
        };

        assert!(["mod/Lua/a.lua", "map.wad", "MAP.ent", "map.MAP02.lit2"].iter().all(counts));
        let litter = ["mod/Lua/.a.lua.swp", "mod/Lua/a.lua~", "mod/a.replay", "map.dbs", "b.ent"];
        assert!(!litter.iter().any(counts));
    }
}
