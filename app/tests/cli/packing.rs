//! Makes the files that tests feed to the program.

use std::fs;
use std::io::{Cursor, Write};

use engine_core::archive::write_wad;
use zip::ZipWriter;
use zip::write::FullFileOptions;

use super::Desk;

/// The paths and contents of a mod. A path that ends in `/` is a folder.
pub type Tree = Vec<(String, Vec<u8>)>;

pub fn tree<const N: usize>(files: [(&str, Vec<u8>); N]) -> Tree {
    files.map(|(path, content)| (path.to_owned(), content)).into()
}

pub fn pk3(tree: &Tree) -> Vec<u8> {
    pk3_with(tree, &FullFileOptions::default(), |_| {})
}

pub fn pk3_with(
    tree: &Tree,
    options: &FullFileOptions,
    finish: impl FnOnce(&mut ZipWriter<Cursor<Vec<u8>>>),
) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in tree {
        writer.start_file(path, options.clone()).unwrap();
        writer.write_all(content).unwrap();
    }
    finish(&mut writer);
    writer.finish().unwrap().into_inner()
}

/// A WAD with one UDMF map.
pub fn map_wad(text: impl AsRef<[u8]>) -> Vec<u8> {
    write_wad([("MAP01", &[][..]), ("TEXTMAP", text.as_ref()), ("ENDMAP", &[])])
}

/// 16-bit fields, as Doom's formats have them.
pub fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

/// A square patch of one colour, whose columns share one post.
pub fn patch(side: i32, colour: u8) -> Vec<u8> {
    let offsets = (8 + 4 * side).to_le_bytes().repeat(side as usize);
    let post = [&[0, 32, 0][..], &[colour; 32], &[0, 255]].concat();
    [words(&[side, side, 16, 32]), offsets, post].concat()
}

impl Desk {
    pub fn with_folder(self, name: &str, tree: &Tree) -> Self {
        for (path, content) in tree {
            let path = self.0.path().join(name).join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        self
    }
}
