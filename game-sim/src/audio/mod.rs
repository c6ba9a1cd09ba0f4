//! Starting sounds and music, and what their lumps say. The app plays them, and nothing comes back.

mod jingles;
mod length;
mod level_music;
mod loop_point;
mod lumps;
mod music;
mod musicdef;
mod sounds;

pub use self::loop_point::loop_point_in;
pub use self::lumps::music_lump;
pub use self::musicdef::{MusicDef, MusicDefs};
pub use crate::content::sound_format::Format;

pub(crate) use self::jingles::{
    Resume, end_countdown, play_jingle, play_jingle_music, play_power_jingle, restore_music,
    restore_music_by, start_countdown,
};
pub(crate) use self::level_music::{
    forget_level_music, play_game_over_music, play_level_music, play_post_boss_music,
    play_results_music, start_level_music, tunes,
};
pub(crate) use self::lumps::{has_music, music_facts};
pub(crate) use self::music::{
    advance_music, change_music, fade_music, music_loop_point, music_position, seek_music,
    set_loop_point, set_music_speed, set_music_volume, stop_music,
};
pub(crate) use self::sounds::{
    forget_old_sounds, in_level_style, is_sounding, origin_of, play_from, play_sound, stop_sound,
};
pub(crate) use crate::state::Jingle;
