//! What a menu, a key or the console can ask for.

use anyhow::{Context, anyhow};
use engine_core::archive::MapName;

use super::Shell;
use crate::game;
use crate::play::menu::Page;
use crate::variables::{Action, Bindings, Variable};

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Open(Page),
    /// Closes the menu that shows.
    Back,
    /// From a map, or from the first.
    NewGame(Option<MapName>),
    /// Leaves the results, the ending or the game-over screen.
    Proceed,
    Restart,
    Reload,
    Title,
    Quit,
    /// One of the program's own variables, and its new value.
    Set(&'static str, String),
    /// The same with its next word.
    Cycle(&'static str),
    ResetKeys,
    Warp([f64; 3]),
    NextCamera,
    Screenshot,
    ToggleConsole,
}

impl Order {
    /// What pressing a key does, unless its action is one that is held.
    pub fn of(action: Action) -> Option<Self> {
        Some(match action {
            Action::Camera => Self::NextCamera,
            Action::Map => Self::Cycle("show_map"),
            Action::Inspector => Self::Cycle("show_inspector"),
            Action::Timings => Self::Cycle("show_timings"),
            Action::Renderer => Self::Cycle("renderer"),
            Action::FullScreen => Self::Cycle("full_screen"),
            Action::Console => Self::ToggleConsole,
            Action::Restart => Self::Restart,
            Action::Reload => Self::Reload,
            Action::Screenshot => Self::Screenshot,
            _ => return None,
        })
    }
}

impl Shell {
    pub(super) fn obey(&mut self, order: Order) {
        let outcome = self.carry_out(order);
        self.report(outcome);
    }

    pub(super) fn carry_out(&mut self, order: Order) -> anyhow::Result<()> {
        match order {
            Order::Open(page) => self.open(page),
            Order::Back => _ = self.menus.pop(),
            Order::NewGame(map) => self.start_new_game(map)?,
            Order::Proceed => self.proceed()?,
            Order::Restart => self.enter(self.session.setup.map)?,
            Order::Reload => self.reload()?,
            Order::Title => self.show_title()?,
            Order::Quit => self.is_done = true,
            Order::Set(name, value) => self.set(variable(name)?, &value)?,
            Order::Cycle(name) => {
                self.set(variable(name)?, &variable(name)?.cycled(&self.settings, 1))?
            }
            Order::ResetKeys => {
                let usual = Bindings::default();
                let reset = |action| self.set(Variable::for_keys_of(action), &usual.spell(action));
                Action::all().try_for_each(reset)?;
            }
            Order::Warp(place) => {
                self.session.stop_tape()?;
                game::warp(&mut self.session.game, place);
            }
            Order::NextCamera => {
                let name = self.session.next_camera(&mut self.controls);
                self.announce(name);
            }
            Order::Screenshot => self.wants_screenshot = true,
            Order::ToggleConsole => {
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
        self.stored.remember(variable, value);
        Ok(())
    }
}

fn variable(name: &str) -> anyhow::Result<Variable> {
    Variable::named(name).with_context(|| format!("there is no variable called {name}"))
}
