//! Getting a level's lightmap: from a file, from the cache, or by baking it in the background.

mod cache;
pub mod sources;

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use anyhow::{Context, anyhow};
use clap::Args;
use engine_core::archive::MapName;
use engine_core::lit2::Lit2;
use engine_core::render::Scene;
use game_sim::Game;
use render_gl::lightmap::{BakeError, Companion, Lightmap, Lights, Progress, Rig, Survey};
use render_gl::{BakedLighting, BakedSettings};

use self::sources::{Found, Sources};
use crate::terminal::{self, BadUsage};
use crate::variables::{Mode, Settings};

#[derive(Clone, Debug, Args)]
pub struct LightingOptions {
    /// How the GPU renderer lights the level [default: auto]
    #[arg(long, value_enum)]
    lighting: Option<Mode>,
    /// A lightmap to use in place of the map's own
    #[arg(long, value_name = "FILE")]
    lit2: Option<PathBuf>,
}

/// The baked lighting of whichever map is being played.
pub struct Lighting {
    /// Whether a lightmap that no longer fits its map is baked again.
    pub replaces_stale: bool,
    mode: Mode,
    settings: BakedSettings,
    /// The lightmap that the command line names, and the map that it is for: the first.
    named: Option<(PathBuf, Option<MapName>)>,
    /// The map that `state` belongs to.
    map: Option<MapName>,
    state: State,
}

enum State {
    Classic,
    Baking(JoinHandle<Result<Lightmap, BakeError>>, Arc<Progress>),
    Lit(BakedLighting, Arc<Lightmap>),
}

impl Lighting {
    /// The options overrule the settings.
    pub fn new(options: &LightingOptions, settings: &mut Settings) -> Result<Self, BadUsage> {
        if options.lighting == Some(Mode::Classic) && options.lit2.is_some() {
            return Err(BadUsage("--lit2 cannot be used with --lighting classic".into()));
        }
        let implied = options.lit2.is_some().then_some(Mode::Auto);
        settings.lighting = options.lighting.or(implied).unwrap_or(settings.lighting);
        Ok(Self {
            replaces_stale: false,
            mode: settings.lighting,
            settings: settings.baked,
            named: options.lit2.clone().map(|path| (path, None)),
            map: None,
            state: State::Classic,
        })
    }

    /// Whether the command line asked for baked lighting in so many words.
    pub fn is_demanded(&self) -> bool {
        self.mode == Mode::Baked || self.named.is_some()
    }

    /// Takes up any change to the settings.
    pub fn adjust(&mut self, settings: &Settings) {
        if std::mem::replace(&mut self.mode, settings.lighting) != self.mode {
            self.forget();
        }
        if std::mem::replace(&mut self.settings, settings.baked) != self.settings
            && let State::Lit(_, lightmap) = &self.state
        {
            self.state = self.lit(lightmap.clone());
        }
    }

    /// Drops the lightmap or stops the bake, for when the map may have changed.
    pub fn forget(&mut self) {
        if let State::Baking(_, progress) = std::mem::replace(&mut self.state, State::Classic) {
            progress.stop();
        }
        self.map = None;
    }

    /// Starts on `map` if it is new, and takes in a bake that has finished. Whatever is wrong with
    /// the map's own files is a warning, and leaves the level in its sector light.
    pub fn follow(&mut self, game: &Game, map: MapName) -> anyhow::Result<()> {
        if self.map != Some(map) && self.mode != Mode::Classic {
            self.forget();
            self.map = Some(map);
            let path = self
                .named
                .as_mut()
                .and_then(|(path, first)| (*first.get_or_insert(map) == map).then_some(path));
            let named = path.map(|path| Named::read(path)).transpose()?;
            self.state = self.start(game, map, named).unwrap_or_else(give_up);
        }
        if matches!(&self.state, State::Baking(thread, _) if thread.is_finished()) {
            self.wait();
        }
        Ok(())
    }

    /// Waits for a bake to finish.
    pub fn wait(&mut self) {
        self.state = match std::mem::replace(&mut self.state, State::Classic) {
            State::Baking(thread, _) => match thread.join() {
                Ok(baked) => {
                    baked.map_or_else(|error| give_up(error.into()), |lightmap| self.lit(lightmap))
                }
                Err(panic) => std::panic::resume_unwind(panic),
            },
            settled => settled,
        };
    }

    /// Whether there is a lightmap to draw with.
    pub fn is_lit(&self) -> bool {
        matches!(self.state, State::Lit(..))
    }

    /// The share of a bake that is done, while one is running.
    pub fn progress(&self) -> Option<f64> {
        if let State::Baking(_, progress) = &self.state { Some(progress.fraction()) } else { None }
    }

    pub fn apply<'a>(&'a self, scene: &mut Scene<'a>) {
        if let State::Lit(lighting, _) = &self.state {
            scene.lighting = Some(lighting);
        }
    }

    fn lit(&self, lightmap: impl Into<Arc<Lightmap>>) -> State {
        let lightmap = lightmap.into();
        State::Lit(BakedLighting::new(lightmap.clone(), self.settings), lightmap)
    }

    fn start(&self, game: &Game, map: MapName, named: Option<Named>) -> anyhow::Result<State> {
        let (level, assets) = (game.level_as_loaded(), game.assets());
        let sources = Sources { files: assets.files(), map };
        let lights = sources.lights(level)?;
        let stored = match named {
            Some(named) => Some(named),
            None => Named::find(sources)?,
        };
        let must_light = self.mode == Mode::Baked;
        if stored.is_none() && !must_light && !lights.are_wanted() {
            return Ok(State::Classic);
        }
        let survey = Arc::new(Survey::new(level, assets));
        match stored.map(|stored| stored.fit(&survey, &lights)) {
            Some(Ok(lightmap)) => return Ok(self.lit(lightmap)),
            Some(Err(error)) if must_light || self.replaces_stale => terminal::warn([error]),
            Some(Err(error)) => return Err(error),
            None => {}
        }
        let (rig, entry) = (Rig::new(&lights)?, cache::Entry::new(&survey, &lights));
        let cached = entry.as_ref().and_then(cache::Entry::read);
        match cached.and_then(|lit2| Lightmap::load(survey.clone(), rig.clone(), lit2).ok()) {
            Some(lightmap) => Ok(self.lit(lightmap)),
            None => bake_in_background(survey, rig, entry),
        }
    }
}

fn give_up(error: anyhow::Error) -> State {
    terminal::warn([format!("{error:#}; the level is drawn with its sector light")]);
    State::Classic
}

fn bake_in_background(
    survey: Arc<Survey>,
    rig: Rig,
    entry: Option<cache::Entry>,
) -> anyhow::Result<State> {
    // Frames use the global pool, and must not queue behind the bake.
    let pool = rayon::ThreadPoolBuilder::new().build()?;
    let progress = Arc::new(Progress::default());
    let watched = progress.clone();
    let thread = thread::Builder::new().name("bake".into()).spawn(move || {
        let (lightmap, warnings) = pool.install(|| Lightmap::bake(survey, rig, &progress))?;
        terminal::warn(warnings);
        let unsaved = entry.and_then(|entry| entry.write(lightmap.lit2()).err());
        terminal::warn(unsaved.map(|error| format!("the lightmap cannot be cached: {error:#}")));
        Ok(lightmap)
    })?;
    Ok(State::Baking(thread, watched))
}

/// A `.lit2` and its companion, as yet unchecked.
struct Named {
    lit2: Found,
    companion: Option<Found>,
}

impl Named {
    const CURE: &str = "run `overhang bake` again";

    fn read(path: &std::path::Path) -> anyhow::Result<Self> {
        let companion = Found::at(&path.with_extension(Companion::EXTENSION))?;
        Ok(Self { lit2: Found::read(path)?, companion })
    }

    fn find(sources: Sources) -> anyhow::Result<Option<Self>> {
        let Some(lit2) = sources.find("lit2")? else { return Ok(None) };
        Ok(Some(Self { lit2, companion: sources.find(Companion::EXTENSION)? }))
    }

    fn fit(&self, survey: &Arc<Survey>, own_lights: &Lights) -> anyhow::Result<Lightmap> {
        let (Found { name, bytes }, cure) = (&self.lit2, Self::CURE);
        let stale = |cause| anyhow!("{name} is stale: {cause}; {cure}");
        let lit2 = Lit2::from_bytes(bytes)
            .map_err(|cause| anyhow!("{name} is damaged: {cause}; {cure}"))?;
        let companion = self.companion();
        let lights = companion
            .as_ref()
            .map_or(Ok(own_lights), |companion| companion.check(survey, own_lights));
        let rig =
            Rig::new(lights.map_err(stale)?).with_context(|| format!("the lights of {name}"))?;
        Lightmap::load(survey.clone(), rig, lit2).map_err(stale)
    }

    /// The lightmap is still of use without it.
    fn companion(&self) -> Option<Companion> {
        let Found { name, bytes } = self.companion.as_ref()?;
        let fault = match Companion::parse(name, bytes) {
            Ok(companion) if companion.describes(&self.lit2.bytes) => return Some(companion),
            Ok(_) => format!("{name} was not written with {}", self.lit2.name),
            Err(error) => error.to_string(),
        };
        terminal::warn([format!("{fault}; it is ignored until you {}", Self::CURE)]);
        None
    }
}
