//! Putting a frame together: the view, and all that lies over it.

use std::fs;

use anyhow::Context;
use engine_core::render::{Frame, Overlay, RenderError, Renderer, Size};
use engine_core::tick::TICS_PER_SECOND;
use game_sim::script::HudScreen;

use super::time::Pace;
use super::{Screen, Shell, results};
use crate::game::PLAYER;
use crate::lighting::Subject;
use crate::play::hitboxes;
use crate::play::lamps::markers;
use crate::play::menu::Page;
use crate::play::ui::{Pen, ease, hud, screens};
use crate::terminal;

/// How long a notice stays, in seconds.
const NOTICE_TIME: f32 = 2.5;

impl Shell {
    /// Draws the game `fraction` of the way through the latest tic.
    pub fn draw(
        &mut self,
        renderer: &mut dyn Renderer,
        size: Size,
        fraction: f64,
        frame_rate: f64,
    ) -> Result<(), RenderError> {
        self.light(renderer);
        let fraction = match self.pace {
            Pace::Forwards if self.is_running() => fraction,
            Pace::Backwards(_) if self.session.timeline().now() > 0 => 1.0 - fraction,
            _ => 1.0,
        };
        let words = if self.console.is_open { self.vocabulary() } else { Vec::new() };
        let (is_in_level, is_clear) =
            (matches!(self.screen.it, Screen::Level), self.menus.is_empty());
        let has_hud = is_in_level && is_clear && self.settings.show_hud;
        let (title, time_status) = (self.session.title(), self.time_status());
        let level_age = self.session.game.level_tics() as f32 + fraction as f32;
        let has_hints = has_hud
            && !self.session.is_playing_back()
            && !self.settings.show_inspector
            && self.watcher.is_none();

        self.overlay.clear();
        let scripted = self.scripted_screens(has_hud, size);
        let (map, is_pitched) = (
            self.session.setup.map,
            renderer.takes_lighting() && !renderer.is_compiling() && self.lighting.is_lit(),
        );
        let (game, mut scene, mut view) = self.session.present(&self.controls, fraction);
        (view.size, view.fov) = (size, self.settings.fov);
        if is_in_level && self.settings.show_hitboxes {
            hitboxes::draw(&mut self.overlay, (game, fraction), (&scene, &view), is_pitched);
        }
        let pen = &mut Pen::new(&mut self.overlay, scene.colours(), &mut self.font, size);

        if is_in_level && is_clear && self.settings.show_lamps {
            markers::draw(pen, self.lamps.lamps(Subject::of(game, map)), &view, is_pitched);
        }
        if is_in_level && is_clear && self.settings.show_map {
            hud::map(pen, game, self.map_span);
        } else if is_in_level && is_clear && self.settings.show_inspector {
            self.inspector.draw(pen, &scene, &view);
        }
        if has_hud {
            hud::built_in(pen, game, &title, level_age);
        }
        if has_hud && self.problem.is_none() {
            self.console.draw_fresh(pen, pen.page.y - 42.0);
        }
        if has_hints {
            hud::hints(pen, &self.settings.bindings, self.devices.is_using_pad, self.time_played);
        }
        let (age, page) = (self.screen.age, self.menus.last().map(|menu| menu.it.page));
        let prompt = if self.devices.is_using_pad { "Press A" } else { "Press Enter" };
        match &self.screen.it {
            Screen::Title if page == Some(Page::Title) => screens::logo(pen, age),
            Screen::Title => {}
            Screen::Level if has_hud => screens::fade_in(pen, age),
            Screen::Level => {}
            Screen::Results if !hud::is_shown(game, "intermissiontally") => {
                screens::prompt(pen, prompt, age);
            }
            Screen::Results => {
                screens::summary(
                    pen,
                    [&title, "Cleared!"],
                    &results::of_last(game.results(), ease((age - 1.0) / 1.5)),
                    age,
                );
                screens::prompt(pen, prompt, age);
            }
            Screen::GameOver => screens::game_over(pen, age),
            Screen::Ending => {
                let words = ["The end", "Thank you for playing"];
                screens::summary(pen, words, &results::totals(game.results()), age);
                screens::prompt(pen, prompt, age);
            }
        }
        for quad in scripted.quads() {
            self.overlay.paint(quad.corner, quad.size, quad.ink, quad.blend);
        }
        let pen = &mut Pen::new(&mut self.overlay, scene.colours(), &mut self.font, size);
        if let Some(menu) = self.menus.last_mut() {
            menu.it.draw(pen, &self.settings, menu.age);
        }

        if self.settings.show_timings {
            self.timings.draw(pen, &format!("{} {frame_rate:.0} fps", self.settings.renderer));
        }
        let notice = self.notice.as_ref().filter(|notice| notice.age < NOTICE_TIME);
        let baking = self.lighting.progress().filter(|_| renderer.takes_lighting() && has_hud);
        let baking = baking.map(|done| format!("Baking light {:.0}%", 100.0 * done));
        let status = baking.as_deref().or(time_status.as_deref().filter(|_| has_hud));
        if let Some(text) = notice.map(|notice| notice.it.as_str()).or(status) {
            hud::notice(pen, pen.page.y - if has_hud { 33.0 } else { 20.0 }, text);
        }
        if let Some((heading, text)) = &self.problem {
            screens::problem(pen, heading, text);
        }
        if self.console.is_open {
            self.console.draw(pen, &words);
        }

        scene.overlay = self.overlay.quads();
        self.lighting.apply(&mut scene);
        renderer.draw(&scene, &view)?;
        terminal::warn(scene.assets.take_warnings());
        if std::mem::take(&mut self.wants_screenshot) {
            let outcome = save_screenshot(&renderer.read_frame()?);
            self.report(outcome);
        }
        Ok(())
    }

    /// What scripts draw over the game's own screens. The overhead map stands for SRB2's scores.
    fn scripted_screens(&mut self, has_hud: bool, size: Size) -> Overlay {
        let screens = [
            has_hud.then_some(HudScreen::Game),
            matches!(self.screen.it, Screen::Title).then_some(HudScreen::Title),
            matches!(self.screen.it, Screen::Results).then_some(HudScreen::Intermission),
            (has_hud && self.settings.show_map).then_some(HudScreen::Scores),
            hud::title_card_screen(&self.session.game).filter(|_| has_hud),
        ];
        let (mut overlay, game) = (Overlay::default(), &mut self.session.game);
        hud::scripted(game, screens.into_iter().flatten(), size, &mut overlay);
        overlay
    }

    /// The first view, once it has settled, with no window.
    pub fn photograph(mut self, size: Size) -> anyhow::Result<Frame> {
        let mut renderer = self.settings.renderer.offscreen(None)?;
        self.settings.configure(&mut [&mut *renderer])?;
        (0..2 * TICS_PER_SECOND).for_each(|_| self.advance(1, 1.0));
        self.light(&*renderer);
        self.lighting.wait();
        self.draw(&mut *renderer, size, 1.0, 0.0)?;
        self.close()?;
        Ok(renderer.read_frame()?)
    }

    /// Keeps the lighting up with the map and the settings, if `renderer` has a use for it.
    fn light(&mut self, renderer: &dyn Renderer) {
        if renderer.takes_lighting() {
            self.lighting.adjust(&self.settings);
            let eye = self.session.game.body(PLAYER).position.to_f64();
            let eye = self.session.free_eye().unwrap_or(eye);
            let outcome =
                self.lighting.follow(&self.session.game, self.session.setup.map, Some(eye));
            self.report(outcome);
        }
    }
}

/// Screenshots are numbered, so that nothing from a mod is in their names.
fn save_screenshot(frame: &Frame) -> anyhow::Result<()> {
    let folder = dirs::picture_dir().or_else(dirs::home_dir).unwrap_or_default().join("Overhang");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut paths = (1..u32::MAX).map(|number| folder.join(format!("overhang-{number:04}.png")));
    let path = paths.find(|path| !path.exists()).context("no name is left")?;
    frame.save(&path)?;
    terminal::note(format_args!("Saved {}", path.display()));
    Ok(())
}
