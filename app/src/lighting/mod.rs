//! Getting a level's lightmap: from a file, from the cache, or by baking it in the background.

mod cache;
mod job;
pub mod sources;
mod stored;

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use engine_core::archive::MapName;
use engine_core::graphics::Assets;
use engine_core::level::Level;
use engine_core::render::{Prop, Scene};
use game_sim::Game;
use game_sim::definitions::Definitions;
use glam::DVec3;
use render_gl::lightmap::{Lightmap, Lights, Rig, Survey};
use render_gl::{BakedLighting, BakedSettings};

use self::job::{Draft, Job};
use self::sources::Sources;
use self::stored::Stored;
use crate::terminal::{self, BadUsage};
use crate::variables::{LightingMode, Settings};

#[derive(Clone, Debug, Args)]
pub struct LightingOptions {
    /// How the GPU renderer lights the level [default: auto]
    #[arg(long, value_enum)]
    lighting: Option<LightingMode>,
    /// A lightmap to use in place of the map's own
    #[arg(long, value_name = "FILE")]
    lit2: Option<PathBuf>,
}

/// A level as it was loaded, and all else that its light depends on.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub map: MapName,
    pub level: &'a Level,
    assets: &'a Assets,
    definitions: &'a Definitions,
}

impl<'a> Subject<'a> {
    /// `level` was loaded with the assets of `game`.
    pub fn new(game: &'a Game, map: MapName, level: &'a Level) -> Self {
        Self { map, level, assets: game.assets(), definitions: &game.definitions }
    }

    /// The level that `game` is in.
    pub fn of(game: &'a Game, map: MapName) -> Self {
        Self::new(game, map, game.level_as_loaded())
    }

    pub fn sources(self) -> Sources<'a> {
        Sources { files: self.assets.files(), map: self.map }
    }

    /// The map's own lights: its things, and then its sidecar.
    pub fn lights(self) -> anyhow::Result<Lights> {
        let mut lights = Lights::of_level(self.level);
        if let Some(sidecar) = self.sources().find("ent")? {
            lights.add_file(&sidecar.name, &sidecar.bytes)?;
        }
        Ok(lights)
    }

    pub fn survey(self) -> Survey {
        Survey::with_props(self.level, self.assets, &self.props())
    }

    /// Fails if the map's lights or its lightmap cannot be used. What is only odd is a warning.
    pub fn check(self, warnings: &mut Vec<String>) -> anyhow::Result<()> {
        let lights = self.lights()?;
        warnings.extend_from_slice(lights.warnings());
        let rig = Rig::new(&lights)?;
        if lights.are_wanted() {
            warnings.extend(Lightmap::check(&self.survey(), rig)?);
        }
        Stored::find(self.sources())?
            .map(|it| it.fit(self, &lights, warnings))
            .transpose()
            .map(drop)
    }

    fn props(self) -> Vec<Prop> {
        self.definitions.props(self.level, self.assets)
    }
}

/// The baked lighting of whichever map is being played.
pub struct Lighting {
    /// Whether a lightmap that no longer fits its map is baked again.
    pub replaces_stale: bool,
    mode: LightingMode,
    settings: BakedSettings,
    /// The lightmap that the command line names, and the map that it is for: the first.
    named: Option<(PathBuf, Option<MapName>)>,
    /// The map that the rest belongs to.
    map: Option<MapName>,
    /// Whether its files are to be read again.
    is_outdated: bool,
    shown: Option<(BakedLighting, Arc<Lightmap>)>,
    job: Option<Job>,
    /// What the last bake was of, which serves again for as long as only the lights change.
    baked: Option<(Arc<Survey>, Lights)>,
}

impl Lighting {
    /// The options overrule the settings.
    pub fn new(options: &LightingOptions, settings: &mut Settings) -> Result<Self, BadUsage> {
        if options.lighting == Some(LightingMode::Classic) && options.lit2.is_some() {
            return Err(BadUsage("--lit2 cannot be used with --lighting classic".into()));
        }
        let implied = options.lit2.is_some().then_some(LightingMode::Auto);
        settings.lighting = options.lighting.or(implied).unwrap_or(settings.lighting);
        Ok(Self {
            replaces_stale: false,
            mode: settings.lighting,
            settings: settings.baked,
            named: options.lit2.clone().map(|path| (path, None)),
            map: None,
            is_outdated: false,
            shown: None,
            job: None,
            baked: None,
        })
    }

    /// Whether the command line asked for baked lighting in so many words.
    pub fn is_demanded(&self) -> bool {
        self.mode == LightingMode::Baked || self.named.is_some()
    }

    /// Takes up any change to the settings.
    pub fn adjust(&mut self, settings: &Settings) {
        if std::mem::replace(&mut self.mode, settings.lighting) != self.mode {
            self.forget();
        }
        if std::mem::replace(&mut self.settings, settings.baked) != self.settings
            && let Some((_, lightmap)) = self.shown.take()
        {
            self.show(lightmap);
        }
    }

    /// Drops the lightmap and stops any bake, for when this may be another map altogether.
    pub fn forget(&mut self) {
        (self.map, self.shown, self.job, self.baked) = (None, None, None, None);
    }

    /// Says that the map's lights may have changed. The old light shows until there is new.
    pub fn reread_lights(&mut self) {
        self.is_outdated = true;
    }

    /// The same, for when the level may have changed too.
    pub fn reread_level(&mut self) {
        (self.is_outdated, self.job, self.baked) = (true, None, None);
    }

    /// Starts on `map` if it is new or outdated, and takes in what a bake has ready. With an `eye`,
    /// a bake first makes a draft of what is near that. Whatever is wrong with the map's own files
    /// is a warning, and leaves the level in its sector light.
    pub fn follow(&mut self, game: &Game, map: MapName, eye: Option<DVec3>) -> anyhow::Result<()> {
        if self.map != Some(map) {
            self.forget();
            (self.map, self.is_outdated) = (Some(map), true);
        }
        if std::mem::take(&mut self.is_outdated) && self.mode != LightingMode::Classic {
            let path = self
                .named
                .as_mut()
                .and_then(|(path, first)| (*first.get_or_insert(map) == map).then_some(path));
            let named = path.map(|path| Stored::read(path)).transpose()?;
            self.start(Subject::of(game, map), named, eye)
                .unwrap_or_else(|error| self.give_up(error));
        }
        if self.job.as_ref().is_some_and(Job::is_finished) {
            self.wait();
        } else if let Some(draft) = self.job.as_ref().and_then(Job::take_draft) {
            self.show(Arc::new(draft));
        }
        Ok(())
    }

    /// Waits for a bake to finish.
    pub fn wait(&mut self) {
        match self.job.take().map(Job::wait) {
            Some(Ok(lightmap)) => self.show(Arc::new(lightmap)),
            Some(Err(error)) => self.give_up(error.into()),
            None => {}
        }
    }

    /// Whether there is a lightmap to draw with.
    pub fn is_lit(&self) -> bool {
        self.shown.is_some()
    }

    /// The share of a bake that is done, while one is running.
    pub fn progress(&self) -> Option<f64> {
        self.job.as_ref().map(Job::progress)
    }

    pub fn apply<'a>(&'a self, scene: &mut Scene<'a>) {
        if let Some((lighting, _)) = &self.shown {
            scene.lighting = Some(lighting);
        }
    }

    fn show(&mut self, lightmap: Arc<Lightmap>) {
        self.shown = Some((BakedLighting::new(lightmap.clone(), self.settings), lightmap));
    }

    /// Ends any bake, and shows a lightmap that needs none, or else sector light.
    fn settle(&mut self, lightmap: Option<Lightmap>) {
        (self.shown, self.job, self.baked) = (None, None, None);
        lightmap.into_iter().for_each(|lightmap| self.show(Arc::new(lightmap)));
    }

    fn give_up(&mut self, error: anyhow::Error) {
        terminal::warn([format!("{error:#}; the level is drawn with its sector light")]);
        self.settle(None);
    }

    fn start(
        &mut self,
        subject: Subject,
        named: Option<Stored>,
        eye: Option<DVec3>,
    ) -> anyhow::Result<()> {
        let lights = subject.lights()?;
        if self.baked.as_ref().is_some_and(|(_, known)| known.checksum() == lights.checksum()) {
            return Ok(());
        }
        terminal::warn(lights.warnings());
        let must_light = self.mode == LightingMode::Baked;
        // What has been found stale is so for any other lights too.
        let stored = match named {
            _ if self.baked.is_some() => None,
            Some(named) => Some(named),
            None => Stored::find(subject.sources())?,
        };
        let mut warnings = Vec::new();
        let fitted = stored.map(|stored| stored.fit(subject, &lights, &mut warnings));
        terminal::warn(warnings);
        match fitted {
            Some(Ok(lightmap)) => self.settle(Some(lightmap)),
            Some(Err(error)) if must_light || self.replaces_stale => {
                terminal::warn([error]);
                self.bake(subject, lights, eye)?;
            }
            Some(Err(error)) => return Err(error),
            None if must_light || lights.are_wanted() => self.bake(subject, lights, eye)?,
            None => self.settle(None),
        }
        Ok(())
    }

    fn bake(&mut self, subject: Subject, lights: Lights, eye: Option<DVec3>) -> anyhow::Result<()> {
        let (rig, old_survey) = (Rig::new(&lights)?, self.baked.take().map(|(survey, _)| survey));
        self.job = None;
        let survey = old_survey.unwrap_or_else(|| Arc::new(subject.survey()));
        let entry = cache::Entry::new(&survey, &rig, &lights);
        let cached = entry.as_ref().and_then(cache::Entry::read);
        match cached.and_then(|lit2| Lightmap::load(survey.clone(), rig.clone(), lit2).ok()) {
            Some(lightmap) => self.show(Arc::new(lightmap)),
            None => {
                let old = self.shown.as_ref().map(|(_, lightmap)| lightmap.clone());
                let draft = eye.map(|eye| Draft { centre: eye.as_vec3(), old });
                self.job = Some(Job::start(survey.clone(), rig, draft, entry)?);
            }
        }
        self.baked = Some((survey, lights));
        Ok(())
    }
}
