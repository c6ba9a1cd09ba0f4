//! Loading the files again, when they are saved or when an add-on comes or goes.

use std::path::PathBuf;

use anyhow::bail;
use game_sim::SavedGame;
use render_gl::lightmap::Rig;

use super::{Screen, Shell, UiCommand};
use crate::game::Setup;
use crate::lighting::Subject;
use crate::play::library::Library;
use crate::play::menu::add_ons;
use crate::play::pack;
use crate::play::session::Loaded;
use crate::play::session::Session;
use crate::play::watch::Watcher;
use crate::{files, terminal};

const NOT_RELOADED: &str = "Not reloaded: the last good files are kept";

impl Shell {
    /// Takes up whatever has been saved. A change to the sidecar alone leaves the game as it is.
    pub(super) fn follow_files(&mut self) {
        let changes = self.watcher.iter().flat_map(Watcher::take_changes).collect::<Vec<_>>();
        if changes.is_empty() {
            return;
        }
        let sidecar =
            Subject::of(&self.session.game, self.session.setup.map).sources().beside("ent");
        let is_sidecar = |path| {
            sidecar.as_ref().is_some_and(|it| same_file::is_same_file(path, it).unwrap_or_default())
        };
        // Only a whole reload takes a fault's message off the screen.
        let had_fault = self.session.has_light_fault
            || self.problem.as_ref().is_some_and(|it| it.0 == NOT_RELOADED);
        if changes.iter().all(is_sidecar) && !had_fault && check_lights(&self.session).is_ok() {
            self.relight();
            terminal::note(format_args!("Reloaded {}'s lights", self.session.setup.map));
        } else {
            self.dispatch(UiCommand::Reload);
        }
    }

    pub(super) fn relight(&mut self) {
        self.lighting.reread_lights();
        self.lamps.forget();
    }

    /// Loads the files again. If they have become worse, the game goes on with the old ones.
    pub(super) fn reload(&mut self) -> anyhow::Result<()> {
        let known = self.session.faults.len();
        let checked = self.load_afresh().and_then(|fresh| match fresh.faults.len() > known {
            true => bail!("{}", fresh.faults.join("\n")),
            false => Ok(fresh),
        });
        match checked {
            Ok(fresh) => {
                self.take_over(fresh)?;
                terminal::note(format_args!("Reloaded {}", self.session.setup.map));
            }
            Err(error) => {
                terminal::note(format_args!("Not reloaded: {error:#}"));
                self.problem = Some((NOT_RELOADED, format!("{error:#}")));
            }
        }
        Ok(())
    }

    /// The present map, with all that has been earned on the way to it.
    fn load_afresh(&mut self) -> anyhow::Result<Session> {
        let (old, variables) = (&self.session, self.session.chosen_variables());
        let SavedGame { skin, bot, .. } = old.setup.saved_game.clone().unwrap_or_default();
        let saved_game = old.game.saved_game().map(|now| SavedGame { skin, bot, ..now });
        let progress = Some(old.game.progress.clone());
        let setup = Setup { warp: None, variables, progress, saved_game, ..old.setup.clone() };
        let loaded = Loaded::new(self.library.open()?, setup, &mut self.settings)?;
        let start = if old.game.is_title_map() { Session::title_map } else { Session::new };
        let mut fresh = start(loaded)?;
        if let Err(error) = check_lights(&fresh) {
            fresh.faults.push(format!("{error:#}"));
            fresh.has_light_fault = true;
        }
        Ok(fresh)
    }

    fn take_over(&mut self, mut fresh: Session) -> anyhow::Result<()> {
        self.session.stop_recording()?;
        if !fresh.game.is_title_map() {
            fresh.take_over(&self.session);
        }
        (self.session, self.problem) = (fresh, None);
        self.lighting.reread_level();
        self.lamps.forget();
        self.report_faults();
        match self.screen.it {
            Screen::Level => {}
            Screen::Title => self.start_backdrop()?,
            _ if self.campaign.is_live => self.enter(self.session.setup.map)?,
            _ => self.show_title()?,
        }
        self.refresh_menus();
        Ok(())
    }

    pub fn drop_file(&mut self, path: PathBuf) {
        self.dropped.push(path);
    }

    /// Files that are dropped together are loaded together. One that is loaded already moves last.
    pub(super) fn open_dropped_files(&mut self) {
        let mut library = self.library.clone();
        let Some(name) = self.dropped.last().map(|path| add_ons::name(path)) else { return };
        for path in self.dropped.drain(..) {
            library.find(&path).map(|place| library.add_ons.remove(place));
            library.add_ons.push(path);
        }
        let outcome = self.change_library(library, Self::play_dropped_files);
        let outcome = outcome.map(|()| self.announce(format!("Loaded {name}")));
        self.report(outcome);
    }

    /// A pack opens on its title, and other levels at once. Without levels the game goes on.
    fn play_dropped_files(&mut self) -> anyhow::Result<()> {
        let assets = self.library.open()?;
        let [old, new] = [self.session.game.assets(), &assets]
            .map(|assets| files::with_maps(assets.files()).map(|file| file.name()));
        if old != new && !pack::is_pack(assets.files()) {
            return self.start_new_game(None);
        } else if old == new && matches!(self.screen.it, Screen::Level) {
            let fresh = self.load_afresh()?;
            // Other game data has other emblems, and a file of its own.
            if fresh.game.config().game_data == self.session.game.config().game_data {
                return self.take_over(fresh);
            }
        }
        self.start_backdrop()?;
        self.show_opening()
    }

    pub(super) fn toggle_add_on(&mut self, path: PathBuf) -> anyhow::Result<()> {
        let (mut library, name) = (self.library.clone(), add_ons::name(&path));
        let unloaded = library.find(&path).map(|place| library.add_ons.remove(place));
        library.add_ons.extend(unloaded.is_none().then_some(path));
        self.change_library(library, Self::start_backdrop)?;
        self.announce(format!("{} {name}", if unloaded.is_some() { "Unloaded" } else { "Loaded" }));
        self.refresh_menus();
        Ok(())
    }

    /// If `start` fails with the new files, the old ones stay.
    fn change_library(
        &mut self,
        library: Library,
        start: fn(&mut Self) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let old =
            (std::mem::replace(&mut self.library, library), self.team.take(), self.problem.take());
        start(self).inspect_err(|_| (self.library, self.team, self.problem) = old)?;
        self.watcher = self.watcher.take().map(|_| Watcher::new(self.library.add_ons.clone()));
        self.lighting.forget();
        self.lamps.forget();
        self.report_faults();
        Ok(())
    }
}

fn check_lights(session: &Session) -> anyhow::Result<()> {
    Rig::new(&Subject::of(&session.game, session.setup.map).lights()?)?;
    Ok(())
}
