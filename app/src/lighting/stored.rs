//! A lightmap that comes with a map, and whether it still fits.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use engine_core::lit2::Lit2;
use render_gl::lightmap::{Companion, Lightmap, Lights, Rig, Survey};

use super::Subject;
use super::sources::{Found, Sources};

const CURE: &str = "run `overhang bake` again";

/// A `.lit2` and its companion, as yet unchecked.
pub struct Stored {
    lit2: Found,
    companion: Option<Found>,
}

impl Stored {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let companion = Found::at(&path.with_extension(Companion::EXTENSION))?;
        Ok(Self { lit2: Found::read(path)?, companion })
    }

    pub fn find(sources: Sources) -> anyhow::Result<Option<Self>> {
        let Some(lit2) = sources.find("lit2")? else { return Ok(None) };
        Ok(Some(Self { lit2, companion: sources.find(Companion::EXTENSION)? }))
    }

    /// The lightmap is still of use without its companion, so a fault in that is only a warning.
    pub fn fit(
        &self,
        subject: Subject,
        own_lights: &Lights,
        warnings: &mut Vec<String>,
    ) -> anyhow::Result<Lightmap> {
        let (Found { name, bytes }, Subject { level, assets, .. }) = (&self.lit2, subject);
        let stale = |cause| anyhow!("{name} is stale: {cause}; {CURE}");
        let lit2 = Lit2::from_bytes(bytes)
            .map_err(|cause| anyhow!("{name} is damaged: {cause}; {CURE}"))?;
        let rig =
            |lights: &Lights| Rig::new(lights).with_context(|| format!("the lights of {name}"));

        let companion = self.companion.as_ref().map(|it| Companion::parse(&it.name, &it.bytes));
        let companion = companion.transpose().unwrap_or_else(|fault| {
            warnings.push(format!("{fault}; it is ignored until you {CURE}"));
            None
        });
        if let Some(companion) = companion {
            ensure!(
                companion.describes(bytes),
                "{name} is damaged, or was not written with its companion; {CURE}"
            );
            let survey = Arc::new(companion.survey(level, assets, &subject.props()));
            warnings.extend(companion.has_other_scenery(&survey).then(|| {
                format!(
                    "{name} was baked with other textures, opacity, sky or scenery; {CURE} to follow them"
                )
            }));
            let rig = rig(companion.check(&survey, own_lights).map_err(stale)?)?;
            return Lightmap::load(survey, rig, lit2).map_err(stale);
        }
        // Nothing says which version of the survey it was baked from.
        let rig = rig(&own_lights.clone().restated_for(&lit2))?;
        Lightmap::load(Arc::new(subject.survey()), rig.clone(), lit2.clone()).or_else(|cause| {
            Lightmap::load(Arc::new(Survey::of_version_1(level, assets)), rig, lit2)
                .map_err(|_| stale(cause))
        })
    }
}
