//! The data files of an installed SRB2.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// In load order. Each has its present name, and then those of earlier versions.
const PARTS: [&[&str]; 6] = [
    &["srb2.pk3"],
    &["zones.pk3"],
    &["characters.pk3", "player.dta"],
    &["patch.pk3"],
    &["music.pk3", "music.dta"],
    &["patch_music.pk3"],
];

/// The data files in a folder, in load order. Only the first is needed.
pub fn data_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)
        .with_context(|| format!("cannot read SRB2's folder, {}", folder.display()))?;
    let mut paths = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
    paths.sort();
    let find = |name: &&str| paths.iter().rfind(|path| is_called(path, name)).cloned();
    let main = PARTS[0][0];
    ensure!(
        find(&main).is_some(),
        "{} has no {main}, so it is not SRB2's folder",
        folder.display()
    );
    Ok(PARTS.iter().filter_map(|names| names.iter().find_map(find)).collect())
}

/// Whether a file is a whole game, which SRB2's data has no place under.
pub fn is_base_game(path: &Path) -> bool {
    let mut start = [0; 4];
    is_called(path, PARTS[0][0])
        || path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *b"IWAD"
}

fn is_called(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loaded_from(names: &str) -> Result<String> {
        let folder = tempfile::tempdir().unwrap();
        names.split(' ').for_each(|name| fs::write(folder.path().join(name), "").unwrap());
        let files = data_files(folder.path())?;
        let names = files.iter().map(|path| path.file_name().unwrap().to_str().unwrap());
        Ok(Vec::from_iter(names).join(" "))
    }

    #[test]
    fn the_data_loads_in_order_and_a_new_name_wins_over_an_old_one() {
        assert_eq!(
            loaded_from("music.pk3 player.dta characters.pk3 zones.pk3 srb2.pk3 mod.pk3").unwrap(),
            "srb2.pk3 zones.pk3 characters.pk3 music.pk3"
        );
        assert_eq!(
            loaded_from("patch_music.pk3 music.dta patch.pk3 player.dta SRB2.PK3").unwrap(),
            "SRB2.PK3 player.dta patch.pk3 music.dta patch_music.pk3"
        );
    }

    #[test]
    fn a_folder_without_the_main_file_is_refused() {
        assert!(loaded_from("zones.pk3").unwrap_err().to_string().contains("has no srb2.pk3"));
    }
}
