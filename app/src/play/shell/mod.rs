//! The title screen, menus and console: which screen shows, what is over it, and where input goes.

mod audio;
mod console;
mod dispatch;
mod draw;
mod flow;
mod input;
mod recovery;
mod results;
#[cfg(test)]
mod tests;
mod time;

use std::path::PathBuf;

use engine_core::render::{Overlay, Switch};
use engine_core::tick::TICS_PER_SECOND;

use self::input::Devices;
use self::recovery::RendererHealth;
use self::time::Pace;
use super::Play;
use super::console::Console;
use super::controls::Controls;
use super::inspector::Inspector;
use super::lamps::LampEditor;
use super::menu::Menu;
pub use super::menu::UiCommand;
use super::session::Session;
use super::ui::{Font, Timings};
use super::watch::Watcher;
use crate::game::Setup;
use crate::lighting::Lighting;
use crate::output::{Kind, Outputs};
use crate::sound::Sound;
use crate::variables::{Settings, SettingsFile};
use crate::{files, terminal};

/// The height of the overhead map at first, in map units.
const USUAL_MAP_SPAN: f64 = 4096.0;

enum Screen {
    Title,
    Level,
    Results,
    GameOver,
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

    paths: Vec<PathBuf>,
    /// How a new game starts.
    opening: Setup,
    session: Session,
    lighting: Lighting,
    watcher: Option<Watcher>,
    pace: Pace,

    screen: Aged<Screen>,
    /// The last is the one that shows.
    menus: Vec<Aged<Menu>>,
    console: Console,
    notice: Option<Aged<String>>,
    /// A heading and the details of something wrong with a file.
    problem: Option<(&'static str, String)>,
    /// Seconds spent in levels, which is how long the hints have shown.
    time_played: f32,
    map_span: f64,
    wants_screenshot: bool,

    controls: Controls,
    devices: Devices,
    sound: Option<Sound>,
    inspector: Inspector,
    lamps: LampEditor,
    font: Font,
    overlay: Overlay,
}

impl Shell {
    pub fn new(play: Play, settings_path: Option<PathBuf>) -> anyhow::Result<Self> {
        let console = Console::new();
        let stored = SettingsFile::new(settings_path);
        let (settings, damage) = stored.load();
        terminal::warn(&damage);
        let mut settings = settings.with(&play.content.assignments)?;
        settings.renderer = play.renderer.unwrap_or(settings.renderer);
        let mut lighting = Lighting::new(&play.lighting, &mut settings)?;
        lighting.replaces_stale = play.watch;
        let replay = play.start.open_replay()?;

        let paths = play.content.files.clone();
        let watcher = play.watch.then(|| Watcher::new(paths.clone()));
        let assets = files::open(&paths)?;
        let record =
            Outputs::beside(assets.files()).claim_any(play.record.as_deref(), Kind::Replay)?;
        let wanted = play.content.wanted_map(assets.files())?;
        let setup = match &replay {
            Some(replay) => replay.setup_for(wanted)?,
            None => play.start.setup(files::choose_map(&assets, wanted)?).with_controls(&settings),
        };
        let first_map = files::choose_map(&assets, None)?;
        let session = Session::new(assets, setup, &mut settings)?;

        let mut shell = Self {
            settings,
            timings: Timings::default(),
            switches: &[],
            has_new_switches: true,
            is_done: false,
            stored,
            health: RendererHealth::default(),
            paths,
            opening: Setup { map: first_map, warp: None, demo: None, ..session.setup.clone() },
            session,
            lighting,
            watcher,
            pace: Pace::default(),
            screen: Screen::Level.into(),
            menus: Vec::new(),
            console,
            notice: None,
            problem: damage.map(|damage| ("The settings are damaged", damage)),
            time_played: 0.0,
            map_span: USUAL_MAP_SPAN,
            wants_screenshot: false,
            controls: Controls::default(),
            devices: Devices::default(),
            sound: None,
            inspector: Inspector::default(),
            lamps: LampEditor::default(),
            font: Font::default(),
            overlay: Overlay::default(),
        };
        shell.session.align(&mut shell.controls);
        shell.report_faults();
        if !play.skips_title() {
            shell.show_title()?;
        } else if let Some(output) = record {
            shell.session.record(output);
        } else if let Some(replay) = replay {
            let difference = replay.compare_files(&shell.session.game);
            terminal::warn(&difference);
            shell.problem =
                difference.map(|text| ("The replay may go astray", text)).or(shell.problem);
            shell.session.play(replay);
        }
        Ok(shell)
    }

    /// Runs `tics` whole tics, in a frame that is `step` tics long.
    pub fn advance(&mut self, tics: u32, step: f64) {
        let seconds = step as f32 / TICS_PER_SECOND as f32;
        self.screen.age += seconds;
        self.menus.iter_mut().for_each(|menu| menu.age += seconds);
        self.notice.iter_mut().for_each(|notice| notice.age += seconds);
        self.steer_menu(seconds);
        self.follow_files();
        if self.is_running() {
            self.session.steer(step, &mut self.controls, &self.settings);
            self.time_played += if self.wants_mouse() { seconds } else { 0.0 };
        }
        for _ in 0..tics {
            let outcome = self.tick().and_then(|()| self.obey_scripts());
            self.release_wheel();
            self.report(outcome);
        }
        self.session.checkpoint();
        // A slider would otherwise write the file at every step.
        if self.menus.last().is_none_or(|menu| !menu.it.page.is_table()) {
            terminal::warn(self.stored.save().err().map(|error| format!("{error:#}")));
        }
        self.tend_sound();
        self.console.listen(self.watcher.is_some());
    }

    /// Whether the game's clock goes on.
    pub fn is_running(&self) -> bool {
        matches!(self.screen.it, Screen::Title) || self.wants_mouse()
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
            Screen::Level if !self.menus.is_empty() => format!("Overhang: {level}, paused"),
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
        let saved = self.session.stop_recording();
        self.session.quit();
        saved
    }

    /// No failure ends the program once its window is open.
    fn report(&mut self, outcome: anyhow::Result<()>) {
        if let Err(error) = outcome {
            terminal::note(format_args!("error: {error:#}"));
            self.problem = Some(("That did not work", format!("{error:#}")));
        }
    }

    fn report_faults(&mut self) {
        if !self.session.faults.is_empty() {
            self.problem = Some(("Not everything has loaded", self.session.faults.join("\n")));
        }
    }
}
