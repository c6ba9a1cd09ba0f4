//! The blocks of a SOC text: a heading, then lines up to an empty one.

/// A line of text without its comment.
#[derive(Clone, Copy, Debug)]
pub struct SocLine<'a> {
    /// Its number, from 1.
    pub number: usize,
    /// What comes before any `#`.
    pub text: &'a str,
}

impl<'a> SocLine<'a> {
    /// The two halves of `Key = value`.
    pub fn field(self) -> Option<(&'a str, &'a str)> {
        self.text.split_once('=').map(|(key, value)| (key.trim(), value.trim()))
    }

    /// The first word and the rest, such as `Level` and `G8`.
    pub fn heading(self) -> Option<(&'a str, &'a str)> {
        let (kind, rest) = self.text.trim().split_once(char::is_whitespace)?;
        Some((kind, rest.trim()))
    }
}

/// Goes through a text. The caller knows the kinds of block, and takes the body of those it wants.
pub struct SocReader<'a>(std::iter::Enumerate<std::str::Lines<'a>>);

impl<'a> SocReader<'a> {
    /// Starts at the first line.
    pub fn new(text: &'a str) -> Self {
        Self(text.lines().enumerate())
    }

    /// The rest of the present block.
    pub fn body(&mut self) -> impl Iterator<Item = SocLine<'a>> {
        self.take_while(|line| !line.text.is_empty())
    }
}

impl<'a> Iterator for SocReader<'a> {
    type Item = SocLine<'a>;

    /// A line that is all comment is passed over, so it does not end a block.
    fn next(&mut self) -> Option<SocLine<'a>> {
        let (index, line) = self.0.find(|(_, line)| !line.starts_with('#'))?;
        let text = line.split_once('#').map_or(line, |(text, _)| text);
        Some(SocLine { number: index + 1, text })
    }
}
