//! What scripts' console commands ask of the program.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};
use game_sim::script::Request;

use super::{Shell, UiCommand};
use crate::play::menu::Page;
use crate::play::movie::Movie;

/// Scripts must not fill the disk. In one launch they can save this many screenshots, and a movie
/// counts as many.
const MAX_CAPTURES: usize = 500;
const MOVIE_COST: usize = 100;

impl Shell {
    pub(super) fn run_script_requests(&mut self) -> anyhow::Result<()> {
        // A level that is only being looked round has no say.
        let has_say =
            self.campaign.is_live || self.session.game.is_title_map() || self.console.is_open;
        let requests = self.session.take_requests();
        requests.into_iter().filter(|_| has_say).try_for_each(|request| {
            self.script_captures += match request {
                Request::Screenshot => 1,
                Request::StartMovie if self.movie.is_none() => MOVIE_COST,
                _ => return self.handle_request(request),
            };
            ensure!(self.script_captures <= MAX_CAPTURES, "scripts have saved too many pictures");
            self.handle_request(request)
        })
    }

    pub(super) fn handle_request(&mut self, request: Request) -> anyhow::Result<()> {
        match request {
            Request::Quit => self.run_ui_command(UiCommand::Quit)?,
            Request::Title => self.run_ui_command(UiCommand::Title)?,
            Request::Pause => self.open(Page::Pause),
            Request::Manual => self.open(Page::Controls),
            Request::Screenshot => self.run_ui_command(UiCommand::Screenshot)?,
            Request::Map(map) if !self.campaign.is_live => self.start_new_game(Some(map))?,
            Request::Map(map) => self.enter(map)?,
            Request::Intro => self.show_intro()?,
            Request::StartMovie if self.movie.is_none() => self.movie = Some(Movie::start()?),
            Request::StopMovie => self.stop_movie()?,
            Request::StopRecording => self.session.stop_recording()?,
            Request::RestartSound if self.sound.take().is_some() => self.turn_sound_on(),
            Request::VideoReport => {
                let (renderer, scale) = (self.settings.renderer, self.settings.resolution_scale);
                self.console.say(&format!("{renderer} draws at {scale}% of the window's size"));
            }
            Request::AddOn(name) => match self.find_add_on(&name)? {
                path if self.library.find(&path).is_none() => self.dropped.push(path),
                _ => self.console.say(&format!("{name} is loaded already")),
            },
            _ => {}
        }
        Ok(())
    }

    pub(super) fn stop_movie(&mut self) -> anyhow::Result<()> {
        self.movie.take().map_or(Ok(()), Movie::finish)
    }

    /// A script can name only what is in the add-ons folder, or right beside a file that is loaded.
    fn find_add_on(&self, name: &str) -> anyhow::Result<PathBuf> {
        let is_inside = Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
        ensure!(
            is_inside && !name.is_empty(),
            "addfile takes a name in the add-ons folder, not {name}"
        );
        let beside =
            self.library.add_ons.iter().filter_map(|file| file.parent()).map(PathBuf::from);
        let beside = beside.filter(|_| Path::new(name).components().count() == 1);
        let mut places = [self.add_ons_folder()].into_iter().chain(beside).map(|it| it.join(name));
        places
            .find(|path| path.exists())
            .with_context(|| format!("there is no add-on called {name}"))
    }
}
