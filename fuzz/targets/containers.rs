//! Opens a WAD, ZWAD or PK3, or a bundle as a folder, and reads every lump and map.

#![no_main]

use std::io::{Cursor, Write};

use engine_core::archive::{File, Files, Section, write_wad};
use fuzz::bundle;
use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

/// `abababa`, after its length.
const PACKED: &[u8] = b"\x07\0\0\0\x01ab\x60\x01";

fn pk3(lumps: &[(&str, Vec<u8>)], options: SimpleFileOptions) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    writer.set_comment("A comment").unwrap();
    for (path, content) in lumps {
        writer.start_file(*path, options).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn seeds() -> Vec<Vec<u8>> {
    let names = ["MAP01", "TEXTMAP", "E1M1", "THINGS", "F_START", "MUD", "F_END", "LUA_A", "SOC_A"];
    let wad = write_wad(names.map(|name| (name, PACKED)));
    let zwad = [b"Z", &wad[1..]].concat();
    let tree = [
        ("Mod/Maps/MAPA0.wad", zwad.clone()),
        ("Mod\\Lua\\é.lua", PACKED[4..].to_vec()),
        ("./__MACOSX/._a", Vec::new()),
        ("Mod/Flats/", Vec::new()),
    ];
    let deflated = SimpleFileOptions::default();
    let stored = deflated.compression_method(CompressionMethod::Stored);
    let mut lzf = pk3(&[("A", PACKED[4..].to_vec())], stored);
    let directory = lzf.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    (lzf[8], lzf[directory + 10], lzf[directory + 24]) = (14, 14, PACKED[0]);
    let pk3s = [deflated, stored, stored.large_file(true)].map(|options| pk3(&tree, options));
    [&[wad, zwad, lzf, bundle::pack(&tree)][..], &pk3s].concat()
}

fn run(input: &[u8]) {
    let mut files = Files::new();
    match bundle::unpack(input) {
        Some(lumps) => files.add_folder("folder", lumps),
        None => drop(files.add_bytes("file", input).map_err(|error| error.to_string())),
    }
    for lump in files.iter().flat_map(File::lumps) {
        // `Lua/colormap.lua` must not stand in for `COLORMAP`, so it has no lump name.
        let is_nameless = matches!(lump.section(), Section::Lua | Section::Soc)
            && lump.name().bytes().any(|letter| letter.is_ascii_lowercase());
        assert!(is_nameless || files.find(lump.long_name()).is_some());
        assert!(lump.read().map_or(true, |bytes| bytes.len() as u64 == lump.size()));
    }
    for map in files.maps().into_iter().filter_map(|name| files.map(name).ok()) {
        drop([map.read("TEXTMAP"), map.read("THINGS")]);
    }
}

fuzz::target!(seeds, run);
