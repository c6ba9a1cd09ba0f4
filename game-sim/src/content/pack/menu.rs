//! The look of the title and of menus.

/// Which pictures a title has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TitleMode {
    /// The winged emblem of SRB2 2.1: `TTWING`, `TTBANNER` and the rest.
    Old,
    /// The animated emblem of SRB2 2.2.
    Alacroix,
    /// The pack's own pictures.
    User,
}

/// A title's pictures. What a menu leaves out is the `MainCfg`'s, and what that leaves out has
/// the value named here.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct TitlePictures {
    /// Whether there are none. No.
    pub are_hidden: Option<bool>,
    /// Which they are. The old ones.
    pub mode: Option<TitleMode>,
    /// The lump of a user's picture, or what comes before the numbers of its frames, from 1.
    pub name: Option<String>,
    /// What their size is divided by. 1.
    pub scale: Option<u8>,
    /// Where they are, on a screen of 320 by 200. 0.
    pub x: Option<i16>,
    /// Likewise.
    pub y: Option<i16>,
    /// The frame that follows the last, from 0; if negative, the last stays. -1.
    pub loop_frame: Option<i16>,
    /// How long each frame lasts. 1.
    pub frame_tics: Option<u16>,
    /// How fast the background moves across, in sixteenths of a pixel a tic. 20.
    pub scroll_x: Option<i32>,
    /// How fast it moves up. 0.
    pub scroll_y: Option<i32>,
}

/// A `Menu` block. What it leaves out comes from the menu above it.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
#[doc(alias = "menupres_t")]
pub struct Menu {
    /// The picture that is tiled behind it.
    pub background: Option<String>,
    /// A palette index to fill the screen with instead.
    pub background_colour: Option<u8>,
    /// Whether the background is drawn even over a title map.
    pub covers_title_map: bool,
    /// The title's pictures.
    pub title: TitlePictures,
    /// How much what is behind it is darkened, from 0 to 31.
    pub fade: Option<u8>,
    /// The song that plays in the menu.
    pub music: Option<String>,
    /// Which of that file's tracks, from 0.
    pub track: u16,
    /// Whether that repeats. It does in every menu but the title's.
    pub loops: Option<bool>,
    /// Whether it stops the music.
    pub is_silent: bool,
    /// Whether it leaves the music as it is.
    pub keeps_music: bool,
    /// What happens on entering it.
    pub entry: MenuChange,
    /// What happens on leaving it.
    pub exit: MenuChange,
}

/// What happens on entering a menu, or on leaving it.
#[derive(Clone, Copy, Debug, Default, Hash)]
#[non_exhaustive]
pub struct MenuChange {
    /// The tag of the title map's executors that run; 0 is none.
    pub tag: i16,
    /// Whether the tags of the menus above it are left out.
    pub is_only_tag: bool,
    /// The number of a fade mask.
    pub wipe: Option<u8>,
}

impl Menu {
    /// The number of the title's menu (`MN_MAIN`).
    pub const MAIN: u8 = 1;
}
