//! Cutscenes: pictures, text and music.

/// One of the pictures that a scene or a prompt's page shows in turn.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Picture {
    /// Its lump; nothing is drawn if this is empty.
    pub name: String,
    /// Whether it is drawn at half size.
    pub is_high_resolution: bool,
    /// How long it is shown.
    pub tics: u16,
    /// Its top left corner, on a screen of 320 by 200.
    pub position: [u16; 2],
}

/// The music that a scene or a page starts.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Song {
    /// Its name. If this is empty, the music goes on as it was.
    pub name: String,
    /// Which of that file's tracks.
    pub track: u16,
    /// Where it starts, in milliseconds.
    pub position: u32,
    /// Whether it repeats.
    pub loops: bool,
}

/// One part of a cutscene.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Scene {
    /// Each is shown until its time is up, and the next follows if it has a name.
    pub pictures: [Picture; 8],
    /// How many of them the scene says that it has.
    pub picture_count: u8,
    /// The text, as bytes. 0x80 to 0x8F change the colour, 0xA0 to 0xAF set the tics for each
    /// letter, and 0xB0 and above pause.
    pub text: Vec<u8>,
    /// Where it starts, on a screen of 320 by 200.
    pub text_position: [u16; 2],
    /// The music.
    pub song: Song,
    /// The fade masks with which it comes and goes.
    pub fades: [u8; 2],
    /// The palette index that it fades through; with 0, it fades straight from the last scene.
    pub fade_colour: u8,
}

/// Scenes that play one after another.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Cutscene {
    pub(crate) defined: Vec<Scene>,
    pub(crate) count: usize,
}

impl Cutscene {
    /// Its scenes, in order. There is at least one.
    pub fn scenes(&self) -> &[Scene] {
        &self.defined[..self.count.max(1).min(self.defined.len())]
    }
}
