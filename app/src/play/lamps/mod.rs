//! Placing and changing a map's lamps from the console. Each change is written to its sidecar.

pub mod markers;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use engine_core::archive::MapName;
use engine_core::level::Level;
use engine_core::lit2::{EntityBlock, EntityFile};
use engine_core::render::View;
use glam::{DVec2, Vec3};
use render_gl::lightmap::{Lights, PlacedLamp, Rig};

use super::inspector;
use crate::lighting::Subject;
use crate::lighting::sources::Found;
use crate::output::{Kind, Outputs};

pub const VERBS: [&str; 6] = ["add", "select", "move", "tint", "set", "delete"];
pub const HELP: &str = "lamp add [LIGHT] | select | move | tint R G B | set KEY VALUE | delete: edits the lamp at the crosshair";

/// A lamp is put this many units in front of the surface under the crosshair.
const CLEARANCE: f64 = 48.0;
/// The crosshair picks a lamp that is within this many degrees of it.
const AIM: f64 = 8.0;

#[derive(Default)]
pub struct LampEditor {
    /// The lamps of a map, once they have been asked for.
    known: Option<(MapName, Vec<PlacedLamp>)>,
    /// Where the lamp is that was last chosen or changed.
    selected: Option<Vec3>,
}

impl LampEditor {
    /// For when the map's lights may have changed.
    pub fn forget(&mut self) {
        self.known = None;
    }

    /// Lights that cannot be read have no lamps. Their fault is reported elsewhere.
    pub fn lamps(&mut self, subject: Subject) -> &[PlacedLamp] {
        self.known.take_if(|(map, _)| *map != subject.map);
        let read = || Some(Rig::new(&subject.lights().ok()?).ok()?.placed_lamps().collect());
        &self.known.get_or_insert_with(|| (subject.map, read().unwrap_or_default())).1
    }

    /// Carries out a `lamp` command in `level` as it is now, and says what it did.
    pub fn dispatch(
        &mut self,
        line: &str,
        subject: Subject,
        level: &Level,
        view: &View,
    ) -> anyhow::Result<String> {
        self.forget();
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (sidecar, rest) = (Sidecar::of(subject)?, rest.trim());
        let file =
            EntityFile::parse(&sidecar.text).with_context(|| sidecar.path.display().to_string())?;
        let spot = || {
            let point = inspector::point_before_surface(level, view, CLEARANCE);
            point.map(|it| it.round().as_vec3()).context("nothing is under the crosshair")
        };
        // A lamp in the next room is not changed by accident. It has to be selected first.
        let wall =
            inspector::point_before_surface(level, view, 0.0).map(|it| it.distance(view.eye));
        let in_sight = wall.map_or(f64::INFINITY, |distance| distance + CLEARANCE);
        let mut chosen = |reach| self.choose(subject, &file, view, reach);

        let (text, place, done) = match (verb.to_lowercase().as_str(), rest) {
            ("add", light) => {
                let (place, light) = (spot()?, if light.is_empty() { "300" } else { light });
                let fields = [("classname", "light"), ("origin", &spell(place)), ("light", light)];
                (file.with_entity(&fields), place, "added at")
            }
            ("select", "") => (sidecar.text.clone(), chosen(f64::INFINITY)?.1, "selected at"),
            ("move", "") => {
                (file.with_value(chosen(0.0)?.0, "origin", &spell(spot()?)), spot()?, "moved to")
            }
            ("tint", colour) if !colour.is_empty() => {
                let (index, place) = chosen(in_sight)?;
                (file.with_value(index, "_color", &colour.replace(',', " ")), place, "tinted at")
            }
            ("set", field) if field.contains(' ') => {
                let ((index, place), (key, value)) =
                    (chosen(in_sight)?, field.split_once(' ').unwrap_or_default());
                (file.with_value(index, key, value.trim().trim_matches('"')), place, "changed at")
            }
            ("delete", "") => chosen(in_sight)
                .map(|(index, place)| (file.without_entity(index), place, "deleted from"))?,
            _ => bail!(HELP),
        };
        sidecar.save(subject, &text)?;
        (self.selected, self.known) = (Some(place), None);
        Ok(format!("Lamp {done} {}, in {}", spell(place), sidecar.path.display()))
    }

    /// A lamp's place in the file and in the level. One that is under the crosshair and within
    /// `reach` comes before the selected one.
    fn choose(
        &mut self,
        subject: Subject,
        file: &EntityFile,
        view: &View,
        reach: f64,
    ) -> anyhow::Result<(usize, Vec3)> {
        let (selected, lamps) = (self.selected, self.lamps(subject));
        let selected = lamps.iter().find(|it| Some(it.position) == selected);
        let lamp = under_crosshair(lamps, view, reach).or(selected);
        let PlacedLamp { position, place, .. } =
            lamp.context("no lamp is selected: aim at one, and use `lamp select`")?;
        let index =
            file.blocks().iter().rposition(|block| origin_of_lamp(block) == Some(*position));
        Ok((
            index.with_context(|| format!("{place}: change this lamp in the map editor"))?,
            *position,
        ))
    }
}

/// A map's `.ent` file, and where play looks for it first. One from a PK3 is copied there.
struct Sidecar {
    path: PathBuf,
    text: Vec<u8>,
}

impl Sidecar {
    fn of(subject: Subject) -> anyhow::Result<Self> {
        let path = subject
            .sources()
            .beside("ent")
            .context("the built-in level has no file to write beside")?;
        Ok(match Found::at(&path)? {
            Some(Found { name, bytes }) => Self { path: name.into(), text: bytes },
            None => Self {
                path,
                text: subject.sources().find("ent")?.map(|it| it.bytes).unwrap_or_default(),
            },
        })
    }

    /// Writes nothing that could not be baked.
    fn save(&self, subject: Subject, text: &[u8]) -> anyhow::Result<()> {
        if text == self.text {
            return Ok(());
        }
        let read = |text| {
            let mut lights = Lights::of_level(subject.level);
            lights.add_file(&self.path.display().to_string(), text).map(|()| lights)
        };
        let (before, after) = (read(&self.text)?, read(text)?);
        Rig::new(&after)?;
        let is_new = |warning: &&String| !before.warnings().contains(warning);
        let warning = after.warnings().iter().find(is_new).cloned().unwrap_or_default();
        ensure!(after.warnings().len() <= before.warnings().len(), warning);
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        Outputs::default().claim_implied(&self.path, Kind::Lights)?.save(text)
    }
}

/// The lamp that is nearest to the middle of a view, if any is near and within `reach`.
fn under_crosshair<'a>(lamps: &'a [PlacedLamp], view: &View, reach: f64) -> Option<&'a PlacedLamp> {
    let ahead = DVec2::from_angle(view.angle.to_radians()).extend(view.pitch.to_radians().tan());
    let near = lamps.iter().filter(|it| it.position.as_dvec3().distance(view.eye) < reach);
    let angles = near.map(|it| ((it.position.as_dvec3() - view.eye).angle_between(ahead), it));
    angles.filter(|it| it.0 <= AIM.to_radians()).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}

fn origin_of_lamp(EntityBlock { entity, .. }: &EntityBlock) -> Option<Vec3> {
    entity.get("classname").filter(|class| class.to_lowercase().starts_with("light"))?;
    let numbers = entity.get("origin")?.split_whitespace().map(|word| word.parse().ok());
    <[f32; 3]>::try_from(numbers.collect::<Option<Vec<_>>>()?).ok().map(Vec3::from)
}

fn spell(point: Vec3) -> String {
    // Adding zero gets rid of a minus zero.
    format!("{} {} {}", point.x + 0.0, point.y + 0.0, point.z + 0.0)
}
