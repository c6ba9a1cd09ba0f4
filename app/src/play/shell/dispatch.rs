//! Doing what a menu, a key or the console has asked for.

use anyhow::{Context, anyhow, ensure};

use super::{Sequel, Shell};
use crate::play::menu::UiCommand;
use crate::replay::Command;
use crate::variables::{Action, Bindings, Variable};

impl Shell {
    pub(super) fn dispatch(&mut self, command: UiCommand) {
        if let Some(command) = self.wipe_before(command) {
            let outcome = self.run_ui_command(command);
            self.report(outcome);
        }
    }

    pub(super) fn run_ui_command(&mut self, command: UiCommand) -> anyhow::Result<()> {
        let needs_player = matches!(command, UiCommand::Restart | UiCommand::Warp(_));
        ensure!(!needs_player || !self.session.game.is_title_map(), "no game is being played");
        match command {
            UiCommand::Open(page) => self.open(page),
            UiCommand::Back => self.go_back(),
            UiCommand::NewGame(map) => self.start_new_game(map)?,
            UiCommand::ChooseCharacter(map) => self.choose_character(map)?,
            UiCommand::PlayAs(team, map) => self.play_as(team, map)?,
            UiCommand::Continue(number) => self.continue_game(number)?,
            UiCommand::Credits => self.show_credits(Sequel::Title)?,
            UiCommand::Browse(folder) => self.browse(folder),
            UiCommand::ToggleAddOn(path) => self.toggle_add_on(path)?,
            UiCommand::DismissProblem => self.dismiss_problem(),
            UiCommand::Proceed => self.proceed()?,
            UiCommand::Skip => self.skip()?,
            UiCommand::Restart => self.enter(self.session.setup.map)?,
            UiCommand::Reload => self.reload()?,
            UiCommand::Title => self.show_title()?,
            UiCommand::Quit => self.is_done = true,
            UiCommand::Set(name, value) => self.set(variable(name)?, &value)?,
            UiCommand::Cycle(name) => {
                self.set(variable(name)?, &variable(name)?.cycled(&self.settings, 1))?
            }
            UiCommand::ResetKeys => {
                let usual = Bindings::default();
                let reset = |action| self.set(Variable::for_keys_of(action), &usual.spell(action));
                Action::all().try_for_each(reset)?;
            }
            UiCommand::Warp(place) => _ = self.session.perform(Command::Warp(place))?,
            UiCommand::Time(command) => self.move_in_time(command)?,
            UiCommand::NextCamera => {
                let name = self.session.next_camera(&mut self.controls);
                self.announce(name);
            }
            UiCommand::Screenshot => self.wants_screenshot = true,
            UiCommand::ToggleConsole => {
                self.release_keys();
                self.console.is_open ^= true;
            }
        }
        Ok(())
    }

    /// Changes a variable now and for later launches.
    pub fn set(&mut self, variable: Variable, value: &str) -> anyhow::Result<()> {
        variable
            .set(&mut self.settings, value)
            .map_err(|cause| anyhow!("{}: {cause}", variable.name))?;
        self.save_when_safe(variable, value);
        if variable.name.starts_with("camera_") && self.is_in_live_game() {
            self.session.place_camera(&self.settings)?;
        }
        Ok(())
    }
}

fn variable(name: &str) -> anyhow::Result<Variable> {
    Variable::named(name).with_context(|| format!("there is no variable called {name}"))
}
