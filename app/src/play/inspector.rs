//! Finds and describes what is under the crosshair.

use engine_core::graphics::TextureId;
use engine_core::level::{
    Face, FofFlags, FofId, Level, Line, LineId, Plane, PlaneKind, SectorId, Side, Tags,
};
use engine_core::math::{Fixed, FixedVec2};
use engine_core::render::surfaces::Height;
use engine_core::render::{Camera, Scene, Surfaces, View};
use glam::{DVec2, DVec3, Vec2};

use super::ui::theme::{SKY, WHITE, YELLOW};
use super::ui::{Pen, hud};

/// No ray goes further than this, in map units.
const REACH: f64 = 100_000.0;

#[derive(Default)]
pub struct Inspector {
    /// For the light bands, as the renderers have them.
    surfaces: Surfaces,
}

/// The first surface along a ray.
#[derive(Debug, PartialEq)]
struct Hit {
    point: DVec3,
    /// The sector that the ray was in.
    sector: SectorId,
    surface: Surface,
    fof: Option<FofId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Surface {
    Plane(PlaneKind),
    Wall(LineId, Face, Tier),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tier {
    Upper,
    Middle,
    Lower,
}

impl Inspector {
    pub fn draw(&mut self, pen: &mut Pen, scene: &Scene, view: &View) {
        hud::crosshair(pen);
        let facts = self.describe(scene, view).into_iter().map(|(subject, text)| match subject {
            "" => (SKY, format!("{:9}{text}", "")),
            "eye" => (YELLOW, format!("{subject:9}{text}")),
            _ => (WHITE, format!("{subject:9}{text}")),
        });
        hud::panel(pen, pen.page - 8.0, Vec2::ONE, &Vec::from_iter(facts));
    }

    /// Lines of text, each with its subject. Those with none go on from the line before.
    fn describe(&mut self, scene: &Scene, view: &View) -> Vec<(&'static str, String)> {
        let spell = |point: DVec3| format!("{:.0},{:.0},{:.0}", point.x, point.y, point.z);
        let facing = view.angle.rem_euclid(360.0);
        let mut facts = vec![("eye", format!("{} angle {facing:.0}", spell(view.eye)))];
        let level = scene.level;
        let Some(Hit { point, sector: id, surface, fof }) = trace(level, view) else {
            return facts;
        };
        let (sector, fof) = (&level.sectors[id], fof.map(|fof| &level.fofs[fof]));
        let name =
            |texture: Option<TextureId>| texture.map_or("-", |id| scene.assets.texture_name(id));

        let (what, texture, side) = match (surface, fof) {
            (Surface::Plane(kind), _) => {
                let plane = level.sectors[fof.map_or(id, |fof| fof.control)].plane(kind);
                let names = if fof.is_some() { ["bottom", "top"] } else { ["floor", "ceiling"] };
                (names[usize::from(kind == PlaneKind::Ceiling)], Some(plane.texture), None)
            }
            (Surface::Wall(..), Some(fof)) => {
                let side = &level.sides[level.lines[fof.line].front];
                ("side", side.middle.texture, Some(side))
            }
            (Surface::Wall(line, face, tier), None) => {
                let line = &level.lines[line];
                let side = &level.sides[line.side(face).unwrap_or(line.front)];
                match tier {
                    Tier::Upper => ("upper", side.upper.texture, Some(side)),
                    Tier::Middle => ("middle", side.middle.texture, Some(side)),
                    Tier::Lower => ("lower", side.lower.texture, Some(side)),
                }
            }
        };
        facts.push((what, format!("{} at {}", name(texture), spell(point))));

        if let Surface::Wall(line, face, _) = surface {
            facts.push((
                "line",
                format!("{}, {}", line.0, words(face)) + &tags(&level.lines[line].tags),
            ));
            facts.extend(special(&level.lines[line]));
        }
        if let Some(fof) = fof {
            facts.push(("FOF", format!("line {}, control sector {}", fof.line.0, fof.control.0)));
            facts.extend(special(&level.lines[fof.line]));
        }
        let [floor, ceiling] =
            [&sector.floor, &sector.ceiling].map(|plane| height(level, plane, point));
        facts.push((
            "sector",
            format!("{}, {floor:.0} to {ceiling:.0}", id.0) + &tags(&sector.tags),
        ));
        let acting = &level.sectors[fof.map_or(id, |fof| fof.control)];
        let effects = acting.effects.iter_names().map(|(name, _)| name.to_lowercase());
        let damage = acting.damage.map(|damage| format!("damage: {}", words(damage)));
        let trigger =
            (acting.trigger_tag != 0).then(|| format!("triggers tag {}", acting.trigger_tag));
        facts.extend(effects.chain(damage).chain(trigger).map(|effect| ("", effect)));

        self.surfaces.update(scene, &Camera::new(view));
        let bands = self.surfaces.sector(id).lights.bands();
        // A floor is lit by the band over it.
        let (count, lit) = (bands.len(), point.z + 0.01 * (view.eye.z - point.z).signum());
        let above = bands.zip(1..).filter(|(band, _)| band.top.at(point.truncate()) > lit);
        if let Some((band, number)) = above.last() {
            let tint = band.colormap.map_or(String::new(), |id| format!(", colormap {}", id.0));
            facts.push(("light", format!("{}, band {number} of {count}{tint}", band.light)));
        }
        facts.push(("lightmap", lightmap_scale(side, acting.lightmap_scale)));
        facts
    }
}

/// The point that is up to `clearance` in front of the surface in the middle of a view.
pub fn point_before_surface(level: &Level, view: &View, clearance: f64) -> Option<DVec3> {
    let Hit { point, surface, .. } = trace(level, view)?;
    let back = view.eye - point;
    let outwards = if matches!(surface, Surface::Plane(_)) { back * DVec3::Z } else { back };
    Some(point + outwards.clamp_length_max(clearance))
}

fn words(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

fn tags(tags: &Tags) -> String {
    tags.iter().filter(|&tag| tag != 0).map(|tag| format!(", tag {tag}")).collect()
}

fn special(line: &Line) -> Option<(&'static str, String)> {
    let (number, args) = (line.special.number, &line.special.args);
    let used = args.iter().rposition(|&arg| arg != 0).map_or(0, |last| last + 1);
    (number != 0).then(|| ("", format!("special {number} {:?}", &args[..used])))
}

fn lightmap_scale(side: Option<&Side>, of_sector: Fixed) -> String {
    let choices =
        [(side.map_or(Fixed::ZERO, |side| side.lightmap_scale), "side"), (of_sector, "sector")];
    match choices.into_iter().find(|(scale, _)| !scale.is_zero()) {
        Some((scale, owner)) => format!("scale {}, set by the {owner}", scale.to_f64()),
        None => "the map's scale".to_owned(),
    }
}

fn height(level: &Level, plane: &Plane, point: DVec3) -> f64 {
    Height::of(plane, level).at(point.truncate())
}

/// Follows the middle of a view from sector to sector. Distances are measured along the ground.
fn trace(level: &Level, view: &View) -> Option<Hit> {
    let ray = DVec2::from_angle(view.angle.to_radians()).extend(view.pitch.to_radians().tan());
    let along = |distance: f64| view.eye + ray * distance;
    let start = FixedVec2::new(Fixed::from_f64(view.eye.x), Fixed::from_f64(view.eye.y));
    let (mut sector, mut near) = (level.sector_at(start), 0.0);

    for (far, crossed) in crossings(level, view.eye.truncate(), ray.truncate()) {
        if let Some(hit) = meet_planes(level, sector, [near, far].map(along)) {
            return Some(hit);
        }
        let (id, face) = crossed?;
        let (line, point) = (&level.lines[id], along(far));
        let wall =
            |tier, fof| Some(Hit { point, sector, surface: Surface::Wall(id, face, tier), fof });
        let is_within = |of: SectorId| {
            let [floor, ceiling] = PlaneKind::BOTH.map(|kind| level.sectors[of].plane(kind));
            (height(level, floor, point)..height(level, ceiling, point)).contains(&point.z)
        };
        near = far;
        if line.polyobject.is_some() {
            if line.back_sector.is_none_or(is_within) {
                return wall(Tier::Middle, None);
            }
            continue;
        }
        let Some(next) = line.sector(face.opposite()) else { return wall(Tier::Middle, None) };
        if !is_within(next) {
            let is_low = point.z < height(level, &level.sectors[next].floor, point);
            return wall(if is_low { Tier::Lower } else { Tier::Upper }, None);
        }
        let is_new = |control| level.fofs_in(sector).all(|(_, fof)| fof.control != control);
        let entered = level.fofs_in(next).find(|(_, fof)| {
            fof.flags.contains(FofFlags::EXISTS | FofFlags::RENDER_SIDES)
                && is_new(fof.control)
                && is_within(fof.control)
        });
        if let Some((fof, _)) = entered {
            return wall(Tier::Middle, Some(fof));
        }
        sector = next;
    }
    None
}

/// The lines that a ray crosses, nearest first, and then the end of its reach.
fn crossings(level: &Level, start: DVec2, ahead: DVec2) -> Vec<(f64, Option<(LineId, Face)>)> {
    let met = level.lines.entries().filter_map(|(id, line)| {
        let ends = level.line_ends(line).map(|end| end.to_f64() - start);
        let [first, second] = ends.map(|end| ahead.perp_dot(end));
        let distance = ends[0].lerp(ends[1], first / (first - second)).dot(ahead);
        let face = if first > 0.0 { Face::Front } else { Face::Back };
        ((first > 0.0) != (second > 0.0) && distance > 0.0).then_some((distance, Some((id, face))))
    });
    let mut crossings = Vec::from_iter(met.chain([(REACH, None)]));
    crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
    crossings
}

/// The first floor, ceiling or FOF's flat between two points of one sector.
fn meet_planes(level: &Level, sector: SectorId, [near, far]: [DVec3; 2]) -> Option<Hit> {
    let drawn = FofFlags::EXISTS | FofFlags::RENDER_PLANES;
    let fofs = level.fofs_in(sector).filter(|(_, fof)| fof.flags.contains(drawn));
    let owners = [(sector, None)].into_iter().chain(fofs.map(|(id, fof)| (fof.control, Some(id))));
    let planes = owners.flat_map(|(owner, fof)| PlaneKind::BOTH.map(|kind| (owner, fof, kind)));
    let hits = planes.filter_map(|(owner, fof, kind)| {
        let plane = level.sectors[owner].plane(kind);
        let [before, after] = [near, far].map(|point| point.z - height(level, plane, point));
        let point = near.lerp(far, before / (before - after));
        (before * after < 0.0).then_some(Hit { point, sector, surface: Surface::Plane(kind), fof })
    });
    hits.min_by(|a, b| a.point.distance(near).total_cmp(&b.point.distance(near)))
}

#[cfg(test)]
mod tests {
    use engine_core::load::MapBuilder;

    use super::*;

    #[test]
    fn the_crosshair_finds_a_wall_a_floor_and_a_fof_with_its_light_band() {
        let mut map = MapBuilder::room(512);
        map.solid_fof(MapBuilder::ROOM, 64..96);
        let (assets, level) = map.build();
        let seen = |z: f64, pitch: f64| {
            let view = View::new(DVec3::new(0.0, 10.0, z), 0.0).with_pitch(pitch);
            let facts = Inspector::default().describe(&Scene::new(&level, &assets), &view);
            String::from_iter(facts.iter().map(|(subject, text)| format!("{subject} {text}\n")))
        };

        for (text, clues) in [
            (seen(32.0, 0.0), ["middle ", ",10,32\n", ", front", "band 2 of 2"]),
            (seen(32.0, -45.0), ["floor ", "at 32,10,", "sector 0", "band 2 of 2"]),
            (seen(128.0, -45.0), ["top ", "at 32,10,96", "special 100", "band 1 of 2"]),
        ] {
            assert!(clues.iter().all(|clue| text.contains(clue)), "{text}");
        }
    }
}
