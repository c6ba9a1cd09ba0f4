//! The `Menu` and `Wipes` blocks, and the title's pictures.

use engine_core::load::soc::{is_on, store_text};

use super::{Outcome, Soc, leading_number, unknown, within};
use crate::content::pack::{Menu, TitleMode, TitlePictures};

/// The screens that have a wipe to black before them, and a final one.
#[rustfmt::skip]
const SCREENS: [&str; 10] = [
    "level", "intermission", "specinter", "multinter", "continuing", "titlescreen", "timeattack",
    "credits", "evaluation", "gameend",
];

impl Soc<'_> {
    pub(super) fn set_wipe(&mut self, key: &str, value: &str) -> Outcome {
        let mask = within("a wipe's mask", leading_number(value), -1..=99)?.try_into().ok();
        let can_be_left_out = match key.split_once('_').unwrap_or_default() {
            ("credits", "intermediate") | ("speclevel", "towhite") | ("level", "toblack") => false,
            (screen, moment @ ("toblack" | "final")) if SCREENS.contains(&screen) => {
                moment != "final"
            }
            _ => return Err(unknown(key)),
        };
        if mask.is_none() && !can_be_left_out {
            return Err(format!("the wipe {key} cannot be left out"));
        }
        self.pack().wipes.insert(key.to_owned(), mask);
        Ok(())
    }

    pub(super) fn menu(&mut self, name: &str) -> Outcome {
        let number = self.subject(|all| {
            let constant =
                |name: &str| all.constant(&format!("MN_{}", name.trim_start_matches("MN_")));
            let number =
                Some(leading_number(name)).filter(|&it| it != 0).or_else(|| constant(name));
            let number = number.ok_or_else(|| format!("there is no menu {name:.40}"))?;
            within("a menu's number", number, 1..=constant("SPECIAL").unwrap_or(0))
        })? as u8;
        let mut menu = self.pack().menus.remove(&number).unwrap_or_default();
        self.assignments(|soc, key, value| {
            soc.set_menu(&mut menu, key, &value.to_ascii_uppercase())
        });
        self.pack().menus.insert(number, menu);
        Ok(())
    }

    fn set_menu(&mut self, menu: &mut Menu, key: &str, word: &str) -> Outcome {
        match key {
            "backgroundname" => store_text(menu.background.insert(String::new()), word, 8)?,
            "backgroundcolor" => menu.background_colour = self.expression(word).try_into().ok(),
            "hidebackground" => menu.covers_title_map = !is_on(word),
            "fadestrength" => menu.fade = self.expression(word).wrapping_sub(1).try_into().ok(),
            "music" => store_text(menu.music.insert(String::new()), word, 6)?,
            "musictrack" => menu.track = (leading_number(word) as u16).wrapping_sub(1),
            "musicloop" => menu.loops = Some(is_on(word)),
            "nomusic" => menu.is_silent = is_on(word),
            "ignoremusic" => menu.keeps_music = is_on(word),
            "entertag" => menu.entry.tag = self.expression(word) as i16,
            "exittag" => menu.exit.tag = self.expression(word) as i16,
            "noenterbubble" => menu.entry.is_only_tag = is_on(word),
            "noexitbubble" => menu.exit.is_only_tag = is_on(word),
            "enterwipe" => menu.entry.wipe = self.expression(word).try_into().ok(),
            "exitwipe" => menu.exit.wipe = self.expression(word).try_into().ok(),
            _ => self.set_title_pictures(&mut menu.title, key, word).ok_or_else(|| unknown(key))?,
        }
        Ok(())
    }

    pub(super) fn set_title_pictures(
        &mut self,
        title: &mut TitlePictures,
        key: &str,
        word: &str,
    ) -> Option<()> {
        match key {
            "hidetitlepics" | "hidepics" | "titlepicshide" => title.are_hidden = Some(is_on(word)),
            "titlepicsmode" => {
                title.mode = Some(match word {
                    "USER" => TitleMode::User,
                    "ALACROIX" => TitleMode::Alacroix,
                    "HIDE" | "HIDDEN" | "NONE" => {
                        (title.name, title.are_hidden) = (None, Some(true));
                        TitleMode::User
                    }
                    _ => TitleMode::Old,
                })
            }
            "titlepicsname" => store_text(title.name.insert(String::new()), word, 8)
                .unwrap_or_else(|it| self.warn(it)),
            "titlepicsscale" => title.scale = Some((self.expression(word) as u8).clamp(1, 8)),
            "titlepicsx" => title.x = Some(self.expression(word) as i16),
            "titlepicsy" => title.y = Some(self.expression(word) as i16),
            "titlepicsloop" => title.loop_frame = Some(self.expression(word) as i16),
            "titlepicstics" => title.frame_tics = Some(self.expression(word) as u16),
            "titlescrollspeed" | "titlescrollxspeed" | "scrollspeed" | "scrollxspeed" => {
                title.scroll_x = Some(self.expression(word))
            }
            "titlescrollyspeed" | "scrollyspeed" => title.scroll_y = Some(self.expression(word)),
            _ => return None,
        }
        Some(())
    }
}
