//! Starting sounds and music. The app plays them, and nothing comes back.

mod jingles;
mod length;
mod music;
mod sounds;

pub(crate) use self::jingles::{Jingle, has_music, play_jingle, restore_music};
pub(crate) use self::music::change_music;
pub(crate) use self::sounds::{
    forget_old_sounds, is_sounding, milliseconds_of, origin_of, play_from, play_sound, stop_sound,
};
