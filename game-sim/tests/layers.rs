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

/// A file's text without its comments and tests.
fn code_of(file: &Path) -> String {
    let source = fs::read_to_string(file).unwrap_or_default();
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    String::from_iter(code.lines().filter(|line| !line.trim_start().starts_with("//")))
}

/// The first name of each path that starts with `root`.
fn imports(code: &str, root: &str) -> Vec<String> {
    let ends_name = |it: char| it != '_' && !it.is_alphanumeric();
    let mut names = Vec::new();
    for rest in code.split(root).skip(1) {
        let (mut depth, mut is_first) = (0, true);
        for token in rest.split_inclusive(ends_name) {
            let name = token.trim_end_matches(|it| ends_name(it) && it != '*');
            if is_first && !name.is_empty() {
                names.push(name.to_owned());
                is_first = false;
            }
            depth += i32::from(token.ends_with('{')) - i32::from(token.ends_with('}'));
            is_first |= depth == 1 && token.ends_with(',');
            if depth <= 0 || !rest.starts_with('{') {
                break;
            }
        }
    }
    names
}

#[test]
fn imports_are_found_past_nested_lists() {
    let code = "use crate::{game::{Event, Origin}, script}; crate::view::go(a, b); use crate::*;";
    assert_eq!(imports(code, "crate::"), ["game", "script", "view", "*"]);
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
    // These need no import.
    let interface = code_of(&root.join("interface.rs"));
    let methods =
        Vec::from_iter(interface.split("pub fn ").skip(1).flat_map(|it| it.split('(').next()));
    let mut upwards = Vec::new();
    for (place, layer) in layers.iter().enumerate() {
        let files = [root.join(layer), root.join(format!("{layer}.rs"))].map(sources).concat();
        for file in files
            .iter()
            .filter(|it| !it.strip_prefix(&root).unwrap().to_string_lossy().contains("tests"))
        {
            let (code, path) = (code_of(file), file.strip_prefix(&root).unwrap());
            let depth = path.components().count() - usize::from(path.ends_with("mod.rs"));
            let mut names = imports(&code, "crate::");
            // In an inline module, the same path stops short of the crate's root.
            let by_parents = imports(&code, &"super::".repeat(depth));
            names.extend(by_parents.into_iter().filter(|name| layers.contains(name)));
            let calls = |method: &&str| code.contains(&format!("game.{method}("));
            names.extend(methods.iter().copied().find(calls).map(|_| "interface".into()));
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
