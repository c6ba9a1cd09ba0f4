//! Each of the crate's modules uses only those that `lib.rs` lists above it.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => {
            Vec::from_iter(Some(path).filter(|it| it.extension().is_some_and(|it| it == "rs")))
        }
    }
}

/// The first name of each path that starts with `crate::`, outside comments and tests.
fn imports(source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = String::from_iter(code.lines().filter(|line| !line.trim_start().starts_with("//")));
    let first_name = |path: &str| {
        path.trim_start()
            .split(|it: char| it != '_' && !it.is_alphanumeric())
            .next()
            .unwrap()
            .to_owned()
    };
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(first_name).filter(|name| !name.is_empty()).collect()
}

#[test]
fn no_module_uses_one_that_is_built_on_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(root.join("lib.rs")).unwrap();
    let declared = |line: &'_ str| Some(line.split_once("mod ")?.1.strip_suffix(';')?.to_owned());
    let layers = Vec::from_iter(lib.lines().filter_map(declared));
    // A name that the crate exports belongs to the module that it comes from.
    let layer_of = |name: &str| {
        let names_it =
            |line: &&str| line.split(|it: char| !it.is_alphanumeric()).any(|it| it == name);
        let export = lib.lines().filter_map(|line| line.strip_prefix("pub use ")).find(names_it);
        let module = export.map_or(name, |path| path.split("::").next().unwrap());
        layers.iter().position(|layer| layer == module).unwrap_or_else(|| panic!("what is {name}?"))
    };
    let mut upwards = Vec::new();
    for (place, layer) in layers.iter().enumerate() {
        let files = [root.join(layer), root.join(format!("{layer}.rs"))].map(sources).concat();
        for file in files
            .iter()
            .filter(|it| !it.strip_prefix(&root).unwrap().to_string_lossy().contains("tests"))
        {
            let names = imports(&fs::read_to_string(file).unwrap_or_default());
            let later = names.into_iter().filter(|name| layer_of(name) > place);
            upwards.extend(later.map(|name| format!("{} uses {name}", file.display())));
        }
    }
    assert!(layers.len() > 10 && upwards.is_empty(), "{upwards:#?}");
}

/// Such a method could be called from below with no import to show for it.
#[test]
fn no_module_gives_the_crate_a_method_on_another_modules_type() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for layer in fs::read_dir(root).unwrap().map(|entry| entry.unwrap().path()) {
        let text =
            String::from_iter(sources(layer).iter().map(|it| fs::read_to_string(it).unwrap()));
        for (name, body) in text.split("\nimpl ").skip(1).filter_map(|it| it.split_once(" {\n")) {
            let is_own = ["struct", "enum"]
                .iter()
                .any(|kind| text.contains(&format!("{kind} {}", name.split('<').next().unwrap())));
            let methods = body.split("\n}\n").next().unwrap();
            assert!(is_own || !methods.contains("pub(crate) fn"), "impl {name}");
        }
    }
}
