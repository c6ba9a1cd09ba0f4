//! The `Cutscene` block. An empty line ends each scene, and a second ends the cutscene.

use engine_core::load::soc::{SocLine, encode, is_on, store_text};

use super::{Outcome, Soc, leading_number, unknown, within};
use crate::content::pack::{Picture, Scene, Song};

const MAX_CUTSCENES: i32 = 128;
const MAX_SCENES: i32 = 128;
const TRACK_BITS: u16 = 0xFFF;

impl Soc<'_> {
    /// A later block changes only what it names.
    pub(super) fn cutscene(&mut self, name: &str) -> Outcome {
        let number = self.numbered("a cutscene's number", name, 1..=MAX_CUTSCENES)? as u8;
        let mut cutscene = self.pack().cutscenes.remove(&number).unwrap_or_default();
        self.parts(|soc, key, value| {
            match key {
                "numscenes" => cutscene.count = leading_number(value).clamp(0, MAX_SCENES) as usize,
                "scene" => {
                    let place =
                        within("a scene's number", leading_number(value), 1..=MAX_SCENES)? as usize;
                    cutscene.defined.resize_with(cutscene.defined.len().max(place), Scene::default);
                    let scene = &mut cutscene.defined[place - 1];
                    soc.fields_with_text(|soc, key, word, line| {
                        soc.set_scene(scene, key, word, line)
                    });
                }
                _ => return Err(format!("'{key:.40}' is not NumScenes or Scene")),
            }
            Ok(())
        });
        let count = cutscene.defined.len().max(cutscene.count).max(1);
        cutscene.defined.resize_with(count, Scene::default);
        self.pack().cutscenes.insert(number, cutscene);
        Ok(())
    }

    fn set_scene(&mut self, scene: &mut Scene, key: &str, word: &str, line: &SocLine) -> Outcome {
        let number = leading_number(word);
        match key {
            "scenetext" => scene.text = self.bytes_from(line),
            "numberofpics" => scene.picture_count = number as u8,
            "textxpos" => scene.text_position[0] = number as u16,
            "textypos" => scene.text_position[1] = number as u16,
            "fadeinid" => scene.fades[0] = number as u8,
            "fadeoutid" => scene.fades[1] = number as u8,
            "fadecolor" => scene.fade_colour = number as u8,
            "musicpos" => scene.song.position = self.expression(word) as u32,
            _ if key.starts_with("pic") => set_picture(&mut scene.pictures, key, word)?,
            _ => set_song(&mut scene.song, key, word)?,
        }
        Ok(())
    }

    /// A text in which the characters up to 0xFF are bytes, as those from 0xA0 set its pace.
    pub(super) fn bytes_from(&mut self, line: &SocLine) -> Vec<u8> {
        let bytes = |letter: char| {
            u8::try_from(letter).map_or_else(|_| encode(&letter.to_string()), |it| vec![it])
        };
        self.text_from(line).chars().flat_map(bytes).collect()
    }
}

/// A key such as `pic2name`.
pub(super) fn set_picture(pictures: &mut [Picture; 8], key: &str, word: &str) -> Outcome {
    let rest = &key["pic".len()..];
    let place = within("a picture's number", leading_number(rest), 1..=pictures.len() as i32)?;
    let (picture, number) = (&mut pictures[place as usize - 1], leading_number(word) as u16);
    match rest.get(1..).unwrap_or_default() {
        "name" => store_text(&mut picture.name, &word.to_ascii_uppercase(), 8)?,
        "hires" => picture.is_high_resolution = is_on(word),
        "duration" => picture.tics = number,
        "xcoord" => picture.position[0] = number,
        "ycoord" => picture.position[1] = number,
        _ => return Err(unknown(key)),
    }
    Ok(())
}

pub(super) fn set_song(song: &mut Song, key: &str, word: &str) -> Outcome {
    match key {
        "music" => store_text(&mut song.name, &word.to_ascii_uppercase(), 6)?,
        "musictrack" => song.track = leading_number(word) as u16 & TRACK_BITS,
        "musicloop" => song.loops = is_on(word),
        _ => return Err(unknown(key)),
    }
    Ok(())
}
