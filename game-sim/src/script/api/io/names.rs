//! Which names a script may give a file.

const EXTENSIONS: [&str; 7] = ["bmp", "cfg", "csv", "dat", "png", "sav2", "txt"];
const LONGEST_NAME: usize = 200;
const MAX_FOLDERS: usize = 8;

/// Windows takes these for devices, with any extension and in any folder.
fn is_device(part: &str) -> bool {
    let stem = part.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let is_port = |prefix| {
        stem.strip_prefix(prefix).is_some_and(|number: &str| {
            number.chars().count() == 1 && number.chars().all(char::is_numeric)
        })
    };
    ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&&*stem)
        || is_port("com")
        || is_port("lpt")
}

/// The name as a relative path that stays inside its folder on every system, or else what is wrong with it.
pub(super) fn checked(name: &str) -> Result<String, String> {
    let parts = Vec::from_iter(name.split('/').filter(|part| !part.is_empty()));
    let extension = name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
    let fault = if name.contains('\\') {
        "write / between folders".to_owned()
    } else if name.starts_with('/')
        || name.contains(':')
        || name.contains("..")
        || name.contains("./")
    {
        "it could lead out of the scripts' folder".to_owned()
    } else if !EXTENSIONS.contains(&&*extension) {
        format!("it must end in .{}", EXTENSIONS.join(", ."))
    } else if name.len() > LONGEST_NAME || parts.len() > MAX_FOLDERS + 1 {
        format!("a name has at most {LONGEST_NAME} bytes and {MAX_FOLDERS} folders")
    } else if name.contains(char::is_control)
        || name.contains(['<', '>', '"', '|', '?', '*'])
        || parts.iter().any(|part| is_device(part) || part.ends_with(' '))
    {
        "not every system can have a file of that name".to_owned()
    } else {
        return Ok(parts.join("/"));
    };
    Err(format!("access to '{name:.LONGEST_NAME$}' is denied: {fault}"))
}

#[cfg(test)]
mod tests {
    use std::path::{Component, Path};

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn names_are_those_that_srb2_allows_less_devices() {
        assert_eq!(checked("client//My Mod/save.DAT").unwrap(), "client/My Mod/save.DAT");
        for name in [
            "../a.txt",
            "/a.txt",
            "C:a.txt",
            "a\\b.txt",
            "a.lua",
            "a.txt/",
            "a/NUL.txt",
            "com1.dat",
            "why?.txt",
            "a\0.txt",
        ] {
            assert!(checked(name).is_err(), "{name}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn no_name_leads_out(start in r"[a./\\: ]{0,8}") {
            if let Ok(name) = checked(&format!("{start}.txt")) {
                prop_assert!(Path::new(&name).components().all(|part| matches!(part, Component::Normal(_))));
            }
        }
    }
}
