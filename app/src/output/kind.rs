//! The kinds of file that commands write, and telling them from other files.

/// How many of a file's first bytes tell its kind.
pub const HEAD_LENGTH: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Picture,
    Lightmap,
    /// The `.lights` file beside a lightmap.
    Companion,
    /// A `.ent` file.
    Lights,
    Replay,
    /// The player's path, as CSV.
    Trace,
    /// Frame times, for Perfetto.
    Timeline,
}

/// The first bytes of the other files that lie near a mod.
const SIGNATURES: [(&[u8], &str); 13] = [
    (b"IWAD", "a WAD"),
    (b"PWAD", "a WAD"),
    (b"ZWAD", "a WAD"),
    (b"SDLL", "a WAD"),
    (b"PK", "a PK3 or ZIP"),
    (b"QLIT\x01", "a version 1 .lit"),
    (b"\xFF\xD8\xFF", "a JPEG"),
    (b"GIF8", "a GIF"),
    (b"OggS", "a sound"),
    (b"RIFF", "a sound or picture"),
    (b"{", "a .ent or JSON file"),
    (b"[", "a JSON file"),
    (b"\xFF\xFE", "a text file"),
];

impl Kind {
    /// Those that their first bytes are enough to name.
    const ALL: [Self; 6] =
        [Self::Picture, Self::Lightmap, Self::Companion, Self::Replay, Self::Trace, Self::Timeline];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Picture => "png",
            Self::Lightmap => "lit2",
            Self::Companion => render_gl::lightmap::Companion::EXTENSION,
            Self::Lights => "ent",
            Self::Replay => "replay",
            Self::Trace => "csv",
            Self::Timeline => "json",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Picture => "a PNG",
            Self::Lightmap => "a lightmap",
            Self::Companion => "a lightmap's companion",
            Self::Lights => "a .ent file",
            Self::Replay => "a replay",
            Self::Trace => "a trace of the player",
            Self::Timeline => "a trace of frame times",
        }
    }

    /// Whether a file that begins with `head` is of this kind, even if it was saved again.
    pub fn matches(self, head: &[u8]) -> bool {
        let text = String::from_utf8_lossy(head).to_lowercase();
        match self {
            Self::Picture => head.starts_with(b"\x89PNG"),
            Self::Lightmap => head.starts_with(b"QLIT\x02"),
            Self::Companion => text.contains("\"overhang_lightmap\""),
            Self::Lights => ["{", "/"].iter().any(|it| {
                text.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']).starts_with(it)
            }),
            Self::Replay => text.contains("\"overhang replay\""),
            Self::Trace => {
                let words = text.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty());
                words.take(crate::trace::Row::COLUMNS.len()).eq(crate::trace::Row::COLUMNS)
            }
            Self::Timeline => text.contains("\"traceevents\""),
        }
    }
}

/// What a file that begins with `head` is, if that can be told.
pub fn describe(head: &[u8]) -> Option<&'static str> {
    let own = Kind::ALL.into_iter().find(|kind| kind.matches(head)).map(Kind::description);
    let start = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).trim_ascii_start();
    let known = SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature));
    // A lone word or phrase is what a script puts in a placeholder.
    let has_structure = start.trim_ascii_end().iter().any(|byte| b",;\t\n".contains(byte));
    let is_text = !head.contains(&0) && has_structure;
    own.or(known.map(|&(_, name)| name)).or(is_text.then_some("a table or other text"))
}

/// Whether a PNG that begins with `head` was drawn by this program.
pub fn is_own_picture(head: &[u8]) -> bool {
    String::from_utf8_lossy(head).contains("tEXtSoftware\0Overhang")
}
