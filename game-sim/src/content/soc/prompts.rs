//! `Prompt` blocks. An empty line ends each page, and a second ends the prompt.

use std::rc::Rc;

use super::{Soc, leading_number};
use crate::definitions::page::Page;

impl Soc<'_> {
    pub(super) fn prompt(&mut self, prompt: i32) {
        while let Some(line) = self.reader.next().filter(|line| !line.text.trim().is_empty()) {
            if let Some((word, number)) = line.heading()
                && word.eq_ignore_ascii_case("page")
            {
                let page = self.page();
                Rc::make_mut(&mut self.definitions.pages)
                    .insert((prompt, leading_number(number)), page);
            }
        }
    }

    /// The keys for pictures, sounds and layout are passed over.
    fn page(&mut self) -> Page {
        let mut page = Page::default();
        while let Some(line) = self.reader.next().filter(|line| !line.text.trim().is_empty()) {
            let Some((key, value)) = line.field() else { continue };
            match key.to_ascii_lowercase().as_str() {
                "pagetext" => page.text = unescaped(self.text_from(line.number).trim()),
                "name" => page.speaker = value.to_owned(),
                "tag" => page.name = value.to_owned(),
                "nexttag" => page.next_name = Some(value.to_owned()),
                "nextprompt" => page.next.0 = leading_number(value),
                "nextpage" => page.next.1 = leading_number(value),
                "timetonext" => page.tics = leading_number(value).max(0) as usize,
                _ => {}
            }
        }
        page
    }

    /// Everything from a line's `=` to the next `#`, which may be some lines further on.
    pub(super) fn text_from(&mut self, number: usize) -> String {
        let mut text = String::new();
        for (place, line) in self.lines[number - 1..].iter().enumerate() {
            if place > 0 && !line.starts_with('#') {
                self.reader.next();
            }
            text += line;
            text.push('\n');
            if line.contains('#') {
                break;
            }
        }
        text.split('#').next().and_then(|text| text.split_once('=')).unwrap_or_default().1.into()
    }
}

/// `^0` to `^F` are colours, `^^` is `^`, and `\` with two hex digits is that byte.
fn unescaped(text: &str) -> Vec<u8> {
    let hex = |digit: &u8| char::from(*digit).to_digit(16).unwrap_or(0) as u8;
    let (mut rest, mut bytes) = (text.as_bytes(), Vec::new());
    loop {
        let byte;
        (byte, rest) = match rest {
            [] => return bytes,
            [b'^', b'^', rest @ ..] => (b'^', rest),
            [b'^', colour, rest @ ..] if colour.is_ascii_hexdigit() => (0x80 + hex(colour), rest),
            [b'\\', high, low, rest @ ..] if [high, low].into_iter().all(u8::is_ascii_hexdigit) => {
                (hex(high) << 4 | hex(low), rest)
            }
            [byte, rest @ ..] => (*byte, rest),
        };
        bytes.push(byte);
    }
}
