//! The `Prompt` block. An empty line ends each page, and a second ends the prompt.

use std::rc::Rc;

use engine_core::load::soc::{SocLine, is_on, store_text};

use super::cutscenes::{set_picture, set_song};
use super::{Outcome, Raw, Soc, leading_number, within};
use crate::definitions::page::{AfterPictures, Alignment, Backdrop, HiddenHud, Page, PageStyle};

const MAX_PROMPTS: i32 = 290;
const MAX_PAGES: i32 = 128;
const LONGEST_NAME: usize = 32;

impl Soc<'_> {
    /// Pages past `NumPages` are dropped. Without that key, all are kept.
    pub(super) fn prompt(&mut self, name: &str) -> Outcome {
        let prompt = self.numbered("a prompt's number", name, 1..=MAX_PROMPTS)?;
        let mut count = None;
        self.parts(|soc, key, value| {
            match key {
                "numpages" => count = Some(leading_number(value)).filter(|&count| count > 0),
                "page" => {
                    let id =
                        (prompt, within("a page's number", leading_number(value), 1..=MAX_PAGES)?);
                    let mut page = soc.definitions.pages.get(&id).cloned().unwrap_or_default();
                    (page.style.backdrop, page.style.hidden_hud) = Default::default();
                    soc.fields_with_text(|soc, key, word, line| {
                        soc.set_page(&mut page, prompt, key, &word.to_ascii_uppercase(), line)
                    });
                    Rc::make_mut(&mut soc.definitions.pages).insert(id, page);
                }
                _ => return Err(format!("'{key:.40}' is not NumPages or Page")),
            }
            Ok(())
        });
        if let Some(count) = count {
            Rc::make_mut(&mut self.definitions.pages)
                .retain(|id, _| id.0 != prompt || id.1 <= count);
        }
        Ok(())
    }

    fn set_page(
        &mut self,
        page: &mut Page,
        prompt: i32,
        key: &str,
        word: &str,
        line: &SocLine,
    ) -> Outcome {
        let number = leading_number(word);
        let model = || {
            let model = self.definitions.pages.get(&(prompt, number));
            model.ok_or_else(|| format!("this prompt has no page {number} yet"))
        };
        match key {
            "metapage" => page.style = model()?.style.clone(),
            "picsmetapage" => page.slides = model()?.slides.clone(),
            "pagetext" => page.text = self.bytes_from(line).trim_ascii_end().to_vec(),
            "tag" => store_text(&mut page.name, word, LONGEST_NAME)?,
            "nexttag" if word.is_empty() => page.next_name = None,
            "nexttag" => store_text(page.next_name.insert(String::new()), word, LONGEST_NAME)?,
            "nextprompt" => page.next.0 = (number as u16).into(),
            "nextpage" => page.next.1 = (number as u8).into(),
            "timetonext" => page.tics = self.expression(word).max(0) as usize,
            "numberofpics" => page.slides.count = number as u8,
            "pictostart" => page.slides.first = number as u8,
            "pictoloop" => page.slides.loop_to = number as u8,
            "picmode" => {
                let choices = [AfterPictures::Stay, AfterPictures::Loop, AfterPictures::Vanish];
                page.slides.after = choices[choice(word, "L", "DH")];
            }
            _ if key.starts_with("pic") => set_picture(&mut page.slides.pictures, key, word)?,
            _ if key.starts_with("music") => set_song(&mut page.song, key, word)?,
            _ => self.set_style(&mut page.style, key, word)?,
        }
        Ok(())
    }

    fn set_style(&mut self, style: &mut PageStyle, key: &str, word: &str) -> Outcome {
        const PLACES: [Alignment; 3] = [Alignment::Start, Alignment::End, Alignment::Middle];

        let number = leading_number(word);
        match key {
            "name" => store_text(&mut style.speaker, &word.replace('_', " "), LONGEST_NAME)?,
            "icon" => store_text(&mut style.icon, word, 8)?,
            "iconalign" => style.is_icon_on_right = number != 0 || word.starts_with('R'),
            "iconflip" => style.is_icon_flipped = is_on(word),
            "lines" => style.lines = number as u8,
            "backcolor" => style.backdrop = backdrop(number),
            "align" => style.alignment[0] = PLACES[choice(word, "R", "CM")],
            "verticalalign" => style.alignment[1] = PLACES[choice(word, "B", "CM")],
            "textspeed" => style.letter_tics = self.expression(word) as u8,
            "textsfx" => style.letter_sound = Raw::from_raw(self.expression(word)),
            "hidehud" if word.starts_with("FO") => style.hidden_hud = HiddenHud::All,
            "hidehud" => {
                let choices = [HiddenHud::Nothing, HiddenHud::Covered, HiddenHud::All];
                style.hidden_hud = choices[choice(word, "TY", "A")];
            }
            _ => return Err(super::unknown(key)),
        }
        Ok(())
    }
}

/// 1 or 2 for that number or for a word with one of its initials, and otherwise 0.
fn choice(word: &str, first: &str, second: &str) -> usize {
    let is = |number, initials: &str| {
        leading_number(word) == number || word.starts_with(|letter| initials.contains(letter))
    };
    if is(1, first) { 1 } else { 2 * usize::from(is(2, second)) }
}

/// Any name of a colour counts as 0, which is white, as it does in SRB2.
fn backdrop(number: i32) -> Backdrop {
    match number {
        ..0 => Backdrop::Console,
        0..=18 => Backdrop::Tint(number as u8),
        256..512 => Backdrop::Solid(number as u8),
        _ => Backdrop::default(),
    }
}
