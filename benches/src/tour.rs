//! A game, and the views of it that a benchmark draws.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use engine_core::archive::MapName;
use engine_core::load::MapBuilder;
use engine_core::render::{Renderer, Scene, Size, View};
use engine_core::world::PlayerId;
use game_sim::{Game, Options, Stage, Viewpoint};
use render_gl::lightmap::{Lightmap, Lights, Progress, Rig, Survey};
use render_gl::{BakedLighting, BakedSettings};

/// The size of a view, unless its scene says otherwise.
pub fn full_hd() -> Size {
    Size::new(1920, 1080)
}

/// The one player of a benchmark's game.
pub const PLAYER: PlayerId = PlayerId(0);

/// Starts a game as the program does. With no files it is the built-in one.
pub fn start(files: &[PathBuf], map: Option<MapName>) -> Result<Game> {
    let assets = app::files::open(files)?;
    let map = app::files::choose_map(&assets, map)?;
    let (game, _) = Game::start(assets, map, &Options::default())?;
    game.assets().decode_used_textures();
    Ok(game)
}

/// Starts a game on a generated map, with the built-in hero and sprites.
pub fn start_built(map: &MapBuilder) -> Result<Game> {
    let file = tempfile::Builder::new().suffix(".wad").tempfile()?;
    std::fs::write(&file, map.wad())?;
    start(&[file.path().to_owned()], None)
}

/// A full turn on the spot, in equal steps.
pub fn turn(start: View, frames: u32) -> Vec<View> {
    let step = |frame| {
        let mut view = start;
        view.angle += 360.0 * f64::from(frame) / f64::from(frames);
        view
    };
    (0..frames).map(step).collect()
}

/// A game and some views of it.
pub struct Tour {
    /// What a report calls it.
    pub name: String,
    /// The game, which stands still unless the benchmark ticks it.
    pub game: Game,
    /// The views, which a benchmark draws in turn.
    pub views: Vec<View>,
    stage: Stage,
    lighting: Option<BakedLighting>,
}

impl Tour {
    /// The frames of a turn, unless its scene says otherwise.
    pub const FRAMES: u32 = 32;

    /// A tour of these views.
    pub fn new(name: impl Into<String>, game: Game, views: Vec<View>) -> Self {
        Self { name: name.into(), game, views, stage: Stage::default(), lighting: None }
    }

    /// A turn where the player starts.
    pub fn around_start(name: impl Into<String>, game: Game) -> Self {
        let view = game.view(Viewpoint::FirstPerson(PLAYER), 1.0);
        Self::new(name, game, turn(view.with_size(full_hd()), Self::FRAMES))
    }

    /// A turn at the start of the built-in level.
    pub fn built_in() -> Result<Self> {
        Ok(Self::around_start("built-in", start(&[], None)?))
    }

    /// The same tour at another size.
    #[must_use]
    pub fn at_size(mut self, size: Size) -> Self {
        self.views.iter_mut().for_each(|view| view.size = size);
        self
    }

    /// The same tour with every object but the player removed.
    #[must_use]
    pub fn without_things(mut self) -> Self {
        let things = self.game.world.objects().filter(|(_, object)| object.player.is_none());
        for id in Vec::from_iter(things.map(|(id, _)| id)) {
            self.game.world.remove(id);
        }
        self
    }

    /// The same tour in baked lighting, from the map's own lights or else the automatic rig.
    pub fn baked(mut self) -> Result<Self> {
        let level = self.game.level_as_loaded();
        let props = self.game.definitions.props(level, self.game.assets());
        let survey = Arc::new(Survey::with_props(level, self.game.assets(), &props));
        let rig = Rig::new(&Lights::of_level(level))?;
        let (lightmap, _) = Lightmap::bake(survey, rig, &Progress::default())?;
        self.lighting = Some(BakedLighting::new(Arc::new(lightmap), BakedSettings::default()));
        Ok(self)
    }

    /// Runs a tic, and moves the views to where the player's eye then is.
    pub fn tick(&mut self) {
        self.game.tick(&[]);
        let eye = self.game.view(Viewpoint::FirstPerson(PLAYER), 1.0).eye;
        self.views.iter_mut().for_each(|view| view.eye = eye);
    }

    /// Turns the game into a scene. Frames past the last view start the tour again.
    pub fn scene(&mut self, frame: usize) -> (Scene<'_>, View) {
        let viewpoint = Viewpoint::Eye(self.views[frame % self.views.len()]);
        let (mut scene, view) = self.stage.present(&self.game, viewpoint, 1.0);
        scene.lighting = self.lighting.as_ref().map(|lighting| lighting as _);
        (scene, view)
    }

    /// Makes a scene and hands it to `renderer`, as a frame in play does.
    pub fn submit(&mut self, renderer: &mut dyn Renderer, frame: usize) -> Result<()> {
        let (scene, view) = self.scene(frame);
        Ok(renderer.draw(&scene, &view)?)
    }

    /// The same, and waits for the picture.
    pub fn draw(&mut self, renderer: &mut dyn Renderer, frame: usize) -> Result<()> {
        self.submit(renderer, frame)?;
        Ok(renderer.finish()?)
    }

    /// Draws every view once.
    pub fn draw_all(&mut self, renderer: &mut dyn Renderer) -> Result<()> {
        (0..self.views.len()).try_for_each(|frame| self.draw(renderer, frame))
    }
}
