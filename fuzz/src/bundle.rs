//! Several named lumps in one input. There are no offsets or lengths for a mutation to break.

/// A name, and the content that goes by it.
pub type Lump = (String, Vec<u8>);

const SEPARATOR: &[u8] = b"\n@@";

/// Each lump as the separator, its name, a line break and its content.
pub fn pack(lumps: &[(impl AsRef<str>, Vec<u8>)]) -> Vec<u8> {
    let parts =
        lumps.iter().map(|(name, bytes)| [SEPARATOR, name.as_ref().as_bytes(), b"\n", bytes]);
    parts.flatten().flatten().copied().collect()
}

/// The lumps of an input, or nothing if it does not begin as a bundle does.
pub fn unpack(input: &[u8]) -> Option<Vec<Lump>> {
    let (mut rest, mut lumps) = (input.strip_prefix(SEPARATOR)?, Vec::new());
    while !rest.is_empty() {
        let (lump, after) = split(rest, SEPARATOR);
        let (name, content) = split(lump, b"\n");
        lumps.push((String::from_utf8_lossy(name).into_owned(), content.to_vec()));
        rest = after;
    }
    Some(lumps)
}

fn split<'a>(bytes: &'a [u8], mark: &[u8]) -> (&'a [u8], &'a [u8]) {
    let found = bytes.windows(mark.len()).position(|window| window == mark);
    found.map_or((bytes, &[]), |at| (&bytes[..at], &bytes[at + mark.len()..]))
}
