//! A game whose scripts are loaded, and which has no level yet.

use std::rc::Rc;

use engine_core::graphics::Assets;
use game_sim::Game;
use game_sim::script::{Message, ScriptOptions};

use crate::game::Setup;
use crate::scripts::{self, Lines};
use crate::variables::Settings;

pub struct Loaded {
    pub game: Game,
    /// Its map and its progress can still be changed, now that the pack's settings are known.
    pub setup: Setup,
    /// The scripts' variables that the command line has set.
    pub given: Vec<(String, String)>,
    /// The errors of its scripts, which are collected for as long as this is kept.
    pub errors: Lines,
}

impl Loaded {
    pub fn new(assets: Assets, mut setup: Setup, settings: &mut Settings) -> anyhow::Result<Self> {
        let mut game = Game::new(assets, &setup.options())?;
        let errors = Lines::default();
        let while_loading = Rc::downgrade(&errors);
        game.load_scripts(setup.storage.serve(ScriptOptions::new(move |message| {
            if let (Message::Error(text), Some(errors)) = (message, while_loading.upgrade()) {
                errors.borrow_mut().push(text.to_owned());
            }
            scripts::show(message);
        })));
        let given = settings.offer_to_scripts(&mut game)?;
        setup.variables =
            [setup.storage.values_for(&game), setup.variables, given.clone()].concat();
        Ok(Self { game, setup, given, errors })
    }
}
