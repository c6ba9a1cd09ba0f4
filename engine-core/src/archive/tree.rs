//! Containers whose lumps have paths: PK3s, folders and lone scripts.

use std::ffi::OsStr;
use std::io;
use std::path::Path;

use walkdir::WalkDir;

use super::container::{Container, DEFINITIONS, Entry, Source};
use super::limits::MAX_LUMPS;
use super::{ArchiveFault, Section, bombs, pk3};

/// The folders that a mod has at its top.
const FOLDERS: [(&str, Section); 14] = [
    ("Flats", Section::Flats),
    ("Textures", Section::Textures),
    ("Patches", Section::Patches),
    ("Sprites", Section::Sprites),
    ("LongSprites", Section::LongSprites),
    ("SOC", Section::Soc),
    ("Lua", Section::Lua),
    ("Maps", Section::Maps),
    ("Skins", Section::Other),
    ("Graphics", Section::Other),
    ("Sounds", Section::Other),
    ("Music", Section::Other),
    ("Lightmaps", Section::Other),
    ("Normals", Section::Other),
];

/// What desktops and zip tools leave behind, apart from hidden files.
const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

pub(super) fn pk3(name: &str, bytes: Vec<u8>) -> Result<Container, ArchiveFault> {
    let length = bytes.len();
    let entries = pk3::entries(bytes)?.into_iter();
    let leaves = entries.map(|(path, size, source)| Leaf::new(&path, size, source));
    let mut container = arrange(name, leaves.collect());
    bombs::limit_unpacked(&mut container.entries, length);
    Ok(container)
}

pub(super) fn folder(name: &str, root: &Path) -> Result<Container, ArchiveFault> {
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    let wanted = walk.filter_entry(|it| it.depth() == 0 || !is_left_out_of_folder(it.file_name()));
    let inside =
        |path: &Path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned();
    let (mut leaves, mut skipped) = (Vec::new(), Vec::new());
    for (count, found) in wanted.enumerate() {
        if count > MAX_LUMPS {
            return Err(ArchiveFault::TooManyLumps);
        }
        match found.and_then(|found| Ok((found.metadata()?, found.into_path()))) {
            Ok((facts, path)) if facts.is_file() => {
                leaves.push(Leaf::new(&inside(&path), facts.len(), Source::Disk(path)));
            }
            Ok(_) => {}
            Err(error) if error.depth() == 0 => return Err(io::Error::from(error).into()),
            // An editor's lock file is a hidden link that leads nowhere.
            Err(error) if error.path().and_then(Path::file_name).is_some_and(is_litter) => {}
            Err(error) => {
                let cause = error.io_error().map_or("it is a loop".to_owned(), ToString::to_string);
                skipped.push((error.path().map(inside).unwrap_or_default(), cause));
            }
        }
    }
    leaves.sort_by_cached_key(Leaf::rank);
    skipped.sort();
    let container = arrange(name, leaves);
    skipped.iter().for_each(|(path, cause)| container.warn(path, format_args!("skipped: {cause}")));
    Ok(container)
}

pub(super) fn in_memory<P: AsRef<str>, B: Into<Vec<u8>>>(
    name: &str,
    files: impl IntoIterator<Item = (P, B)>,
) -> Container {
    let leaves = files.into_iter().map(|(path, bytes)| Leaf::whole(path.as_ref(), bytes.into()));
    arrange(name, leaves.collect())
}

pub(super) fn lone_script(name: &str, bytes: Vec<u8>, section: Section) -> Container {
    let file_name = Path::new(name).file_name().unwrap_or_default().to_string_lossy();
    let entry = Entry { section, ..Leaf::whole(&file_name, bytes).into_entry() };
    Container::new(name, vec![entry])
}

/// A file of a tree, before the mod's top folder is known.
struct Leaf {
    path: String,
    size: u64,
    source: Source,
}

impl Leaf {
    fn new(path: &str, size: u64, source: Source) -> Self {
        let path = path.replace('\\', "/");
        let path = path.trim_start_matches("./").trim_start_matches('/').to_owned();
        Self { path, size, source }
    }

    fn whole(path: &str, bytes: Vec<u8>) -> Self {
        Self::new(path, bytes.len() as u64, Source::whole(bytes))
    }

    /// Its place in a folder, which has no order of its own: by path in any letter case, but with
    /// what opens a skin ahead of the sprites beside it.
    fn rank(&self) -> (String, String) {
        let path = self.path.to_ascii_uppercase();
        let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let opens_skin = ["S_SKIN", "P_SKIN", "S_SUPER"].iter().any(|name| file.starts_with(name));
        (if opens_skin { format!("{folder}\0{file}") } else { path }, self.path.clone())
    }

    fn top_folder(&self) -> Option<&str> {
        Some(self.path.split_once('/')?.0)
    }

    fn is_in_known_folder(&self) -> bool {
        self.path.rsplit('/').skip(1).any(|folder| section_of(folder).is_some())
    }

    /// Whether it shows that the mod begins here, and not in some folder beside it.
    fn marks_top(&self) -> bool {
        let is_definition = DEFINITIONS.iter().any(|name| self.path.starts_with(name));
        self.top_folder().is_none() && (is_definition || self.path.eq_ignore_ascii_case("init.lua"))
    }

    fn into_entry(self) -> Entry {
        let section = self.top_folder().and_then(section_of).unwrap_or(Section::Other);
        let start = self.path.rfind('/').map_or(0, |slash| slash + 1);
        let end = self.path[start..].rfind('.').map_or(self.path.len(), |dot| start + dot);
        Entry { path: self.path, stem: start..end, section, size: self.size, source: self.source }
    }
}

fn arrange(name: &str, mut leaves: Vec<Leaf>) -> Container {
    /// How many folders deep a mod may be wrapped.
    const MAX_WRAPPERS: usize = 4;

    leaves.retain(|leaf| !leaf.path.ends_with('/') && !leaf.path.split('/').any(is_litter));
    for _ in 0..MAX_WRAPPERS {
        let Some(wrapper) = wrapper(&leaves).map(str::to_owned) else { break };
        for leaf in &mut leaves {
            if leaf.top_folder().is_some_and(|folder| folder.eq_ignore_ascii_case(&wrapper)) {
                leaf.path.drain(..=wrapper.len());
            }
        }
    }
    Container::new(name, leaves.into_iter().map(Leaf::into_entry).collect())
}

/// The folder that holds the mod, if someone zipped that and not its content: the only one with
/// a mod's folders in it, or else the only one of all.
fn wrapper(leaves: &[Leaf]) -> Option<&str> {
    let only_folder = |counts: fn(&&Leaf) -> bool| {
        let mut folders = leaves.iter().filter(counts).filter_map(Leaf::top_folder);
        folders.next().filter(|first| folders.all(|other| other.eq_ignore_ascii_case(first)))
    };
    let folder = only_folder(|leaf| leaf.is_in_known_folder()).or_else(|| only_folder(|_| true));
    folder.filter(|folder| section_of(folder).is_none() && !leaves.iter().any(Leaf::marks_top))
}

fn section_of(folder: &str) -> Option<Section> {
    FOLDERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(folder)).map(|&(_, section)| section)
}

/// Whether a folder's file is no part of the mod: litter, or an editor's backup of another file.
pub fn is_left_out_of_folder(name: &OsStr) -> bool {
    let text = name.to_string_lossy().to_ascii_lowercase();
    let is_autosave = text.starts_with('#') && text.ends_with('#');
    is_litter(name) || is_autosave || text.ends_with('~') || text.ends_with(".bak")
}

fn is_litter(name: impl AsRef<OsStr>) -> bool {
    let name = name.as_ref();
    name.as_encoded_bytes().starts_with(b".")
        || LITTER.iter().any(|it| name.eq_ignore_ascii_case(it))
}
