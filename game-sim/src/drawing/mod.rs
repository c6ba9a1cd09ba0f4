//! Flat drawing on SRB2's screen of 320 by 200 units, for scripts, the HUD and a pack's screens.
//!
//! ```no_run
//! # use engine_core::render::{Overlay, Size};
//! use game_sim::drawing::{Align, Canvas, Flags, Font, Style};
//!
//! # fn draw(game: &game_sim::Game, overlay: &mut Overlay) {
//! let mut canvas = Canvas::new(game, Size::new(1280, 800), overlay);
//! canvas.graphic([16, 10], "STTSCORE", Flags::SNAP_TOP | Flags::SNAP_LEFT);
//! canvas.text([160, 96], b"Hello", Style::new(Font::Normal).aligned(Align::Centre));
//! # }
//! ```

mod canvas;
mod centre_text;
mod dye;
mod fade;
mod flags;
mod numbers;
mod prompt;
mod settings;
mod status;
mod text;
mod title_card;
mod wipe;

pub use engine_core::graphics::Font;

pub(crate) use self::canvas::Placement;
pub use self::canvas::{BASE, Canvas};
pub use self::dye::{Dye, dye};
pub(crate) use self::dye::{Recolouring, text_colours};
pub use self::flags::Flags;
pub(crate) use self::settings::HudSettings;
pub(crate) use self::status::Status;
pub use self::status::{HudArt, hud_place};
pub use self::text::{Align, Style};
pub use self::title_card::TitleCard;
pub use self::wipe::FadeMask;
