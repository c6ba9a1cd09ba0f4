//! The title screen, menus and console: which screen shows, what is over it, and where input goes.

mod audio;
mod awards;
mod console;
mod dispatch;
mod draw;
mod flow;
mod games;
mod input;
mod launch;
mod menus;
mod recovery;
mod reload;
mod requests;
mod results;
mod screens;
#[cfg(test)]
mod tests;
mod time;
mod wipes;

use std::collections::VecDeque;
use std::path::PathBuf;

use engine_core::render::{Overlay, Switch};
use engine_core::tick::TICS_PER_SECOND;

use self::awards::Awards;
use self::games::Campaign;
use self::input::Devices;
use self::recovery::RendererHealth;
use self::time::Pace;
use self::wipes::Wipe;
use super::console::Console;
use super::controls::Controls;
use super::inspector::Inspector;
use super::lamps::LampEditor;
use super::library::Library;
pub use super::menu::UiCommand;
use super::menu::{Menu, Team};
use super::movie::Movie;
use super::pack::cutscene::Playback;
use super::pack::menus::MenuPath;
use super::session::Session;
use super::ui::{Font, Timings};
use super::watch::Watcher;
use crate::game::Setup;
use crate::lighting::Lighting;
use crate::sound::Sound;
use crate::terminal;
use crate::variables::{Settings, SettingsFile};

const LOAD_FAULTS: &str = "Not everything has loaded";

enum Screen {
    Title,
    Level,
    Results,
    GameOver,
    Ending,
    Cutscene(Box<Playback>, Sequel),
}

/// What follows a cutscene.
#[derive(Clone, Copy)]
enum Sequel {
    Title,
    /// The level that has been entered.
    Level,
    /// Wherever the level that has been finished leads.
    Destination,
    Ending,
}

/// Something, and how many seconds it has been there.
struct Aged<T> {
    it: T,
    age: f32,
}

impl<T> From<T> for Aged<T> {
    fn from(it: T) -> Self {
        Self { it, age: 0.0 }
    }
}

pub struct Shell {
    pub settings: Settings,
    pub timings: Timings,
    /// The switches of the renderer in use.
    pub switches: &'static [Switch],
    /// Whether they have changed since the renderer was told.
    pub has_new_switches: bool,
    pub is_done: bool,
    stored: SettingsFile,
    health: RendererHealth,

    /// Where saves and add-ons are kept.
    data_folder: Option<PathBuf>,
    library: Library,
    /// The folder that the add-ons menu shows.
    browsed: PathBuf,
    /// The files that have been dropped on the window since the last frame.
    dropped: Vec<PathBuf>,
    campaign: Campaign,
    /// The latest choice in the character select.
    team: Option<Team>,
    /// How a new game starts.
    opening: Setup,
    session: Session,
    lighting: Lighting,
    watcher: Option<Watcher>,
    pace: Pace,

    screen: Aged<Screen>,
    /// The last is the one that shows.
    menus: Vec<Aged<Menu>>,
    /// The menu whose background and music the title has.
    menu_path: MenuPath,
    /// The first is the one that shows.
    wipes: VecDeque<Wipe>,
    console: Console,
    notice: Option<Aged<String>>,
    awards: Awards,
    /// A heading and the details of something wrong with a file.
    problem: Option<(&'static str, String)>,
    /// Seconds spent in levels, which is how long the hints have shown.
    time_played: f32,
    map_span: f64,
    wants_screenshot: bool,
    movie: Option<Movie>,
    /// How much scripts have asked to have saved, in screenshots.
    script_captures: usize,

    controls: Controls,
    devices: Devices,
    sound: Option<Sound>,
    inspector: Inspector,
    lamps: LampEditor,
    font: Font,
    overlay: Overlay,
}

impl Shell {
    /// Runs `tics` whole tics, in a frame that is `step` tics long.
    pub fn advance(&mut self, tics: u32, step: f64) {
        let seconds = step as f32 / TICS_PER_SECOND as f32;
        self.screen.age += seconds;
        self.menus.iter_mut().for_each(|menu| menu.age += seconds);
        self.notice.iter_mut().for_each(|notice| notice.age += seconds);
        self.steer_menu(seconds);
        self.awards.advance(seconds);
        self.follow_files();
        self.open_dropped_files();
        self.follow_menus();
        self.movie.iter_mut().for_each(|movie| movie.tics += tics);
        if self.is_running() {
            self.session.steer(step, &mut self.controls, &self.settings);
            self.time_played += if self.wants_mouse() { seconds } else { 0.0 };
        }
        for _ in 0..tics {
            let outcome = self.tick().and_then(|()| self.run_script_requests());
            self.release_wheel();
            self.report(outcome);
        }
        self.session.checkpoint();
        // A slider would otherwise write the file at every step.
        if self.menus.last().is_none_or(|menu| !menu.it.page.has_options()) {
            terminal::warn(self.stored.save().err().map(|error| format!("{error:#}")));
        }
        self.sound_tally(seconds);
        self.tend_sound();
        self.console.listen(self.watcher.is_some());
    }

    /// Whether the game's clock goes on.
    pub fn is_running(&self) -> bool {
        self.wipes.is_empty() && (matches!(self.screen.it, Screen::Title) || self.wants_mouse())
    }

    /// Whether input goes to the game.
    pub fn wants_mouse(&self) -> bool {
        matches!(self.screen.it, Screen::Level) && self.menus.is_empty() && !self.console.is_open
    }

    /// What is on the screen, for the window's title.
    pub fn caption(&self) -> String {
        let level = self.session.title();
        match self.screen.it {
            _ if self.console.is_open => "Overhang: Console".to_owned(),
            Screen::Title => "Overhang".to_owned(),
            Screen::Cutscene(..) => "Overhang: Cutscene".to_owned(),
            Screen::Level if !self.menus.is_empty() => format!("Overhang: {level}, paused"),
            Screen::Results => format!("Overhang: {level}, results"),
            _ => format!("Overhang: {level}"),
        }
    }

    /// Shows a few words for a moment.
    pub fn announce(&mut self, words: impl Into<String>) {
        self.notice = Some(words.into().into());
    }

    /// Saves what there is to save.
    pub fn close(&mut self) -> anyhow::Result<()> {
        terminal::warn(self.stored.save().err().map(|error| format!("{error:#}")));
        self.save_progress();
        let saved = self.session.stop_recording().and(self.stop_movie());
        self.session.quit();
        saved
    }

    /// No failure ends the program once its window is open.
    fn report(&mut self, outcome: anyhow::Result<()>) {
        if let Err(error) = outcome {
            terminal::note(format_args!("error: {error:#}"));
            self.problem = Some(("That did not work", format!("{error:#}")));
            self.explain_problem();
        }
    }

    /// A problem shows in full only during play. Faults in a pack are for its author, and its
    /// player finds them in the menus.
    fn problem_on_panel(&self) -> Option<&(&'static str, String)> {
        let is_playing = matches!(self.screen.it, Screen::Level) && self.menus.is_empty();
        let is_for_author = self.campaign.is_pack && self.watcher.is_none();
        self.problem.as_ref().filter(|it| is_playing && !(is_for_author && it.0 == LOAD_FAULTS))
    }

    fn report_faults(&mut self) {
        if !self.session.faults.is_empty() {
            self.problem = Some((LOAD_FAULTS, self.session.faults.join("\n")));
        }
    }
}
