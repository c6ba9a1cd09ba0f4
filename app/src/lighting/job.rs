//! A bake in the background.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use glam::Vec3;
use render_gl::lightmap::{BakeError, Lightmap, Progress, Rig, Survey};

use super::cache;
use crate::terminal;

/// How long is spent on a draft before it is shown.
const DRAFT_TIME: Duration = Duration::from_millis(200);

/// Where a draft is to start from, and the light that it keeps elsewhere.
pub struct Draft {
    pub centre: Vec3,
    pub old: Option<Arc<Lightmap>>,
}

/// Dropping it stops the bake.
pub struct Job {
    thread: Option<JoinHandle<Result<Lightmap, BakeError>>>,
    progress: Arc<Progress>,
    drafts: Receiver<Lightmap>,
}

impl Job {
    pub fn start(
        survey: Arc<Survey>,
        rig: Rig,
        draft: Option<Draft>,
        entry: Option<cache::Entry>,
    ) -> anyhow::Result<Self> {
        // Frames use the global pool, and must not queue behind the bake.
        let pool = rayon::ThreadPoolBuilder::new().build()?;
        let (progress, (sender, drafts)) = (Arc::new(Progress::default()), mpsc::channel());
        let watched = progress.clone();
        let work = move || {
            if let Some(Draft { centre, old }) = draft {
                let _ = sender.send(Lightmap::draft(
                    survey.clone(),
                    rig.clone(),
                    old.as_deref(),
                    centre,
                    DRAFT_TIME,
                )?);
            }
            let (lightmap, warnings) = Lightmap::bake(survey, rig, &watched)?;
            terminal::warn(warnings);
            let unsaved = entry.and_then(|entry| entry.write(lightmap.lit2()).err());
            terminal::warn(
                unsaved.map(|error| format!("the lightmap cannot be cached: {error:#}")),
            );
            Ok(lightmap)
        };
        let thread =
            thread::Builder::new().name("bake".into()).spawn(move || pool.install(work))?;
        Ok(Self { thread: Some(thread), progress, drafts })
    }

    /// The share that is done.
    pub fn progress(&self) -> f64 {
        self.progress.fraction()
    }

    pub fn take_draft(&self) -> Option<Lightmap> {
        self.drafts.try_recv().ok()
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn wait(mut self) -> Result<Lightmap, BakeError> {
        let thread = self.thread.take().ok_or(BakeError::Stopped)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.stop();
    }
}
