//! Drawing the screens between levels. A pack's art lies under what its scripts draw, and ours over.

use engine_core::render::Size;
use engine_core::tick::TICS_PER_SECOND;
use game_sim::Game;
use game_sim::drawing::Flags;
use game_sim::script::{self, HudScreen};
use glam::{Vec2, vec2};

use super::{Screen, Shell, results};
use crate::files;
use crate::play::menu::Page;
use crate::play::pack::{self, figure, title};
use crate::play::ui::theme::{GOLD, GREY};
use crate::play::ui::{Align, Pen, hud, screens};

/// How long a cutscene says how to skip it, in seconds.
const SKIP_HINT_TIME: f32 = 3.0;

/// The kind of fade that darkens as light does.
const DARKEN: u16 = 0xFF00;

impl Shell {
    /// Draws over the level, with a pen of its own.
    fn paint<T>(&mut self, size: Size, draw: impl FnOnce(&mut Pen, &Game) -> T) -> T {
        let game = &self.session.game;
        draw(&mut Pen::over(game, &mut self.overlay, &mut self.font, size), game)
    }

    /// Says whether a hook has drawn in the game's place.
    fn run_hooks(&mut self, screen: HudScreen, size: Size) -> bool {
        script::draw_screen(&mut self.session.game, screen, size, &mut self.overlay)
    }

    fn prompt(&self) -> &'static str {
        if self.devices.is_using_pad { "Press A" } else { "Press Enter" }
    }

    pub(super) fn draw_title(&mut self, size: Size) {
        let (age, is_pack, prompt) = (self.screen.age, self.campaign.is_pack, self.prompt());
        let (tics, page) =
            (age * TICS_PER_SECOND as f32, self.menus.last().map(|menu| menu.it.page));
        let is_in_front = matches!(page, None | Some(Page::Title));
        let path = self.menu_path;
        let has_pictures = is_pack
            && self.paint(size, |pen, game| {
                title::background(pen, game, path, tics);
                (is_in_front || path.blocks(game).any(|menu| menu.title.mode.is_some()))
                    && title::pictures(&mut pen.canvas(game), game, path, tics as u32)
            });
        let before = self.overlay.quads().len();
        self.run_hooks(HudScreen::Title, size);
        let is_bare = is_in_front && !has_pictures && self.overlay.quads().len() == before;
        self.paint(size, |pen, game| {
            match files::with_maps(game.assets().files())
                .filter(|file| is_pack && !file.is_fallback())
            {
                Some(file) if is_bare => {
                    screens::headline(pen, 72.0, &GOLD, &files::stem(file).replace('_', " "), age)
                }
                None if is_bare => screens::logo(pen, age),
                _ => {}
            }
            if page.is_none() {
                screens::corner_prompt(pen, prompt, age);
            } else if let Some(strength) = path.blocks(game).find_map(|menu| menu.fade) {
                pen.canvas(game).fade(DARKEN, strength % 32);
            }
            if let Some(version) = game.config().version.as_ref().filter(|_| is_in_front) {
                pen.print(pen.page - vec2(4.0, pen.cell().y + 2.0), Align::Right, GREY, version);
            }
        });
    }

    #[doc(alias = "Y_IntermissionDrawer")]
    pub(super) fn draw_results(&mut self, size: Size) {
        let (age, prompt) = (self.screen.age, self.prompt());
        let name = pack::level_name(&self.session.game, self.session.setup.map.number());
        let name = if self.campaign.is_pack { name } else { self.session.title() };
        self.paint(size, |pen, game| results_ground(pen, game, age));
        self.run_hooks(HudScreen::Intermission, size);
        self.paint(size, |pen, game| {
            let shown = |item: &str, text: String| {
                if hud::is_shown(game, item) { text } else { String::new() }
            };
            if let Some(level) =
                game.results().last().filter(|_| hud::is_shown(game, "intermissiontally"))
            {
                let heading = shown("intermissiontitletext", name);
                let line = shown("intermissionmessages", results::verdict(game, level));
                screens::summary(pen, [&heading, &line], &results::of_level(level, age), age);
                if level.emerald.is_some() && hud::is_shown(game, "intermissionemeralds") {
                    screens::emeralds(pen, game.emeralds, age);
                }
            }
            screens::prompt(pen, prompt, age);
        });
    }

    #[doc(alias = "F_ContinueDrawer")]
    pub(super) fn draw_game_over(&mut self, size: Size) {
        let (age, game) = (self.screen.age, &self.session.game);
        let waiting = figure::waiting(game, (age * TICS_PER_SECOND as f32) as u32)
            .filter(|_| game.can_continue());
        self.paint(size, |pen, game| screens::game_over(pen, game.continues(), age));
        if let Some(character) =
            waiting.filter(|&it| !self.run_hooks(HudScreen::Continue(it), size))
        {
            self.paint(size, |pen, game| figure::draw(&mut pen.canvas(game), game, character));
        }
    }

    #[doc(alias = "F_GameEvaluationDrawer")]
    pub(super) fn draw_ending(&mut self, size: Size) {
        let (age, prompt) = (self.screen.age, self.prompt());
        self.paint(size, |pen, game| {
            let has_stages = pack::find_map(game, *game.config().special_stages.start()).is_some();
            let line = match has_stages && game.emeralds.count_ones() < 7 {
                true => "Try again for all seven emeralds",
                false => "Thank you for playing",
            };
            screens::dusk(pen, age);
            screens::summary(pen, ["The end", line], &results::totals(game), age);
            if has_stages || game.emeralds != 0 {
                screens::emeralds(pen, game.emeralds, age);
            }
            screens::prompt(pen, prompt, age);
        });
    }

    pub(super) fn draw_cutscene(&mut self, size: Size) {
        let (game, Screen::Cutscene(playback, _)) = (&self.session.game, &self.screen.it) else {
            return;
        };
        let pen = &mut Pen::over(game, &mut self.overlay, &mut self.font, size);
        playback.draw(&mut pen.canvas(game), game);
        if self.screen.age < SKIP_HINT_TIME {
            let hint = if self.devices.is_using_pad { "Start skips" } else { "Esc skips" };
            pen.print(pen.page - vec2(4.0, pen.cell().y + 2.0), Align::Right, GREY, hint);
        }
    }
}

/// The header's picture, a special stage's tile, or else the level in half light.
fn results_ground(pen: &mut Pen, game: &Game, age: f32) {
    let own = game.world.level.header.results_picture.as_deref();
    let tile = game.assets().graphic("SPECTILE").filter(|_| game.is_special_stage());
    match (own.filter(|name| game.assets().graphic(name).is_some()), tile) {
        (Some(name), _) => {
            pen.dim(0);
            pen.canvas(game).graphic([0, 0], name, Flags::empty());
        }
        (None, Some(patch)) => title::tile(pen, game, patch, Vec2::ZERO),
        (None, None) if hud::is_shown(game, "intermissiontally") => screens::dusk(pen, age),
        (None, None) => {}
    }
}
