//! Doing what a menu, a key or the console has asked for.

use anyhow::{Context, anyhow};

use super::Shell;
use crate::game;
use crate::play::menu::Order;
use crate::variables::{Action, Bindings, Variable};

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
        self.save_when_safe(variable, value);
        Ok(())
    }
}

fn variable(name: &str) -> anyhow::Result<Variable> {
    Variable::named(name).with_context(|| format!("there is no variable called {name}"))
}
