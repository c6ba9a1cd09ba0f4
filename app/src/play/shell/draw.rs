//! Putting a frame together: the view, and all that lies over it.

use engine_core::render::{Frame, RenderError, Renderer, Size};
use engine_core::tick::TICS_PER_SECOND;
use game_sim::script::HudScreen;

use super::time::Pace;
use super::{Screen, Shell};
use crate::game::PLAYER;
use crate::lighting::Subject;
use crate::play::hitboxes;
use crate::play::lamps::markers;
use crate::play::movie::{Movie, save_screenshot};
use crate::play::ui::{Pen, hud, screens};
use crate::terminal;
use crate::variables::Settings;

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
        self.overlay.clear();
        match self.screen.it {
            _ if self.is_screen_hidden() => {}
            Screen::Title => self.draw_title(size),
            Screen::Level if self.menus.is_empty() => {
                let is_lit = renderer.takes_lighting() && !renderer.is_compiling();
                self.draw_tools(size, fraction, is_lit && self.lighting.is_lit());
                self.draw_hud(size, fraction);
            }
            Screen::Level => {}
            Screen::Results => self.draw_results(size),
            Screen::GameOver => self.draw_game_over(size),
            Screen::Ending => self.draw_ending(size),
            Screen::Cutscene(..) => self.draw_cutscene(size),
        }
        self.draw_wipe(size);
        let baking = self.lighting.progress().filter(|_| renderer.takes_lighting());
        self.draw_front(
            size,
            frame_rate,
            baking.map(|done| format!("Baking light {:.0}%", 100.0 * done)),
        );

        let (_, mut scene, mut view) = self.session.present(&self.controls, fraction);
        (view.size, view.fov) = (size, self.settings.fov);
        scene.overlay = self.overlay.quads();
        self.lighting.apply(&mut scene);
        renderer.draw(&scene, &view)?;
        terminal::warn(scene.assets.take_warnings());
        if std::mem::take(&mut self.wants_screenshot) {
            let outcome = save_screenshot(&renderer.read_frame()?);
            self.report(outcome);
        }
        if self.movie.as_ref().is_some_and(Movie::wants_frame) {
            let outcome = self.add_movie_frame(&renderer.read_frame()?);
            self.report(outcome);
        }
        Ok(())
    }

    /// A movie that cannot be written ends there.
    fn add_movie_frame(&mut self, frame: &Frame) -> anyhow::Result<()> {
        let Some(mut movie) = self.movie.take() else { return Ok(()) };
        movie.add(frame)?;
        if movie.is_full() {
            return movie.finish();
        }
        self.movie = Some(movie);
        Ok(())
    }

    /// Hitboxes, the lamps' markers, and the overhead map or the inspector.
    fn draw_tools(&mut self, size: Size, fraction: f64, is_pitched: bool) {
        let Settings { show_lamps, show_map, show_inspector, show_hitboxes, .. } = self.settings;
        if !(show_lamps || show_map || show_inspector || show_hitboxes) {
            return;
        }
        let map = self.session.setup.map;
        let (game, scene, mut view) = self.session.present(&self.controls, fraction);
        (view.size, view.fov) = (size, self.settings.fov);
        if show_hitboxes {
            hitboxes::draw(&mut self.overlay, (game, fraction), (&scene, &view), is_pitched);
        }
        let pen = &mut Pen::over(game, &mut self.overlay, &mut self.font, size);
        if show_lamps {
            markers::draw(pen, self.lamps.lamps(Subject::of(game, map)), &view, is_pitched);
        }
        if show_map {
            hud::map(pen, game, self.map_span);
        } else if show_inspector {
            self.inspector.draw(pen, &scene, &view);
        }
    }

    fn has_hud(&self) -> bool {
        matches!(self.screen.it, Screen::Level) && self.menus.is_empty() && self.settings.show_hud
    }

    /// Scripts draw over the game's own HUD. The overhead map stands for SRB2's scores.
    fn draw_hud(&mut self, size: Size, fraction: f64) {
        if !self.has_hud() {
            return;
        }
        let has_panel = self.problem_on_panel().is_some();
        let (game, title) = (&self.session.game, self.session.title());
        let pen = &mut Pen::over(game, &mut self.overlay, &mut self.font, size);
        hud::built_in(pen, game, &title, game.level_tics() as f32 + fraction as f32);
        if !has_panel {
            self.console.draw_fresh(pen, pen.page.y - 42.0);
        }
        if self.wipes.is_empty() {
            screens::fade_in(pen, self.screen.age);
        }
        let scores = self.settings.show_map.then_some(HudScreen::Scores);
        let screens = [Some(HudScreen::Game), scores, hud::title_card_screen(game)];
        let own_quads = self.overlay.quads().len();
        hud::scripted(
            &mut self.session.game,
            screens.into_iter().flatten(),
            size,
            &mut self.overlay,
        );
        if hud::has_room_for_hints(&self.overlay.quads()[own_quads..], size) {
            self.draw_hints(size);
        }
    }

    fn draw_hints(&mut self, size: Size) {
        let is_working = self.settings.show_inspector || self.watcher.is_some();
        if !is_working && !self.session.is_playing_back() {
            let pen = &mut Pen::over(&self.session.game, &mut self.overlay, &mut self.font, size);
            hud::hints(pen, &self.settings.bindings, self.devices.is_using_pad, self.time_played);
        }
    }

    /// The menu, notices and the console. Only in play does a problem get its whole panel.
    fn draw_front(&mut self, size: Size, frame_rate: f64, baking: Option<String>) {
        let words = if self.console.is_open { self.vocabulary() } else { Vec::new() };
        let (game, has_hud) = (&self.session.game, self.has_hud());
        let panel = self.problem_on_panel().cloned();
        let has_badge = !self.menus.is_empty()
            || !matches!(self.screen.it, Screen::Level | Screen::Cutscene(..));
        let status = baking.or_else(|| self.time_status()).filter(|_| has_hud);
        let pen = &mut Pen::over(game, &mut self.overlay, &mut self.font, size);
        match self.menus.last_mut() {
            Some(menu) => menu.it.draw(pen, game, &self.settings, menu.age),
            None => self.awards.draw(pen),
        }
        if self.settings.show_timings {
            self.timings.draw(pen, &format!("{} {frame_rate:.0} fps", self.settings.renderer));
        }
        let notice = self.notice.as_ref().filter(|notice| notice.age < NOTICE_TIME);
        if let Some(text) = notice.map(|notice| &notice.it).or(status.as_ref()) {
            hud::notice(pen, if self.menus.is_empty() { pen.page.y - 33.0 } else { 0.0 }, text);
        }
        match (panel, self.problem.as_ref().filter(|_| has_badge)) {
            (Some((heading, text)), _) => screens::problem(pen, heading, &text),
            (None, Some((heading, _))) => screens::problem_badge(pen, heading),
            (None, None) => {}
        }
        if self.console.is_open {
            self.console.draw(pen, &words);
        }
    }

    /// The first view, once it has settled, with no window.
    pub fn render_offscreen(mut self, size: Size) -> anyhow::Result<Frame> {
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
            let body = || self.session.game.body(PLAYER).position.to_f64();
            let eye = self.session.free_eye().unwrap_or_else(body);
            let outcome =
                self.lighting.follow(&self.session.game, self.session.setup.map, Some(eye));
            self.report(outcome);
        }
    }
}
