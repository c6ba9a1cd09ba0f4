//! Executors that change the level's tags, textures, sky and the like, or spawn things in it.

use engine_core::level::{
    Face, Level, LineId, PlaneKind, SectorEffects, SectorFlags, SectorId, Skybox, Tag, Weather,
};
use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::tick::{Blow, Harm};
use engine_core::world::{ObjectId, PlayerId, StateId, TypeId};

use super::special::{Parsed, parsed};
use super::{Cause, Source, Special};
use crate::Game;
use crate::definitions::{SoundId, types};
use crate::game::Quake;

pub(super) fn parse(source: &Source) -> Parsed {
    let (tag, kind) = (source.tag(0), || source.named(0, &source.definitions.types, &["MT_"]));
    match source.number {
        408 => parsed(Change::Flats { tag, planes: source.planes(1), from: source.control() }),
        409 | 410 => parsed(Retag::read(source)),
        414 => parsed(Sound::read(source)?),
        423 => parsed(Change::Sky(source.args[0])),
        424 => parsed(Change::Weather(Weather::from_number(source.args[0]))),
        439 => parsed(Retexture::read(source)),
        442 => {
            let state = source.named(1, &source.definitions.states, &["S_"]);
            let state = if source.is_set(1) { None } else { Some(state?) };
            parsed(Change::States { tag, kind: kind()?, state })
        }
        444 => {
            let strength = if source.is_set(1) { source.units(1) } else { Fixed::from_int(8) };
            parsed(Change::Quake(Quake { tics: source.args[0].max(0) as u32, strength }))
        }
        448 => {
            let [viewpoint, centre] = [0, 1]
                .map(|arg| (source.args[2] != 1 - arg as i32).then_some(source.args[arg] as usize));
            parsed(Change::Skybox { viewpoint, centre })
        }
        461 => parsed(Spawn::read(source, kind()?)),
        464 => parsed(Change::OpenCapsules { tag, ends_level: !source.is_set(1) }),
        466 => parsed(Change::Fail(!source.is_set(0))),
        469 => parsed(Gravity::read(source)),
        _ => None,
    }
}

#[derive(Debug)]
enum Change {
    Flats {
        tag: Tag,
        planes: &'static [PlaneKind],
        from: SectorId,
    },
    Sky(i32),
    /// The numbers of the points to use, for those that change.
    Skybox {
        viewpoint: Option<usize>,
        centre: Option<usize>,
    },
    Weather(Weather),
    Quake(Quake),
    /// Without a state, each object enters its next.
    States {
        tag: Tag,
        kind: TypeId,
        state: Option<StateId>,
    },
    OpenCapsules {
        tag: Tag,
        ends_level: bool,
    },
    Fail(bool),
}

impl Special for Change {
    fn run(&self, game: &mut Game, cause: Cause) {
        match *self {
            Self::Flats { tag, planes, from } => {
                for (sector, &plane) in game
                    .sectors_tagged(tag)
                    .into_iter()
                    .flat_map(|id| planes.iter().map(move |plane| (id, plane)))
                {
                    let sectors = &mut game.world.level.sectors;
                    sectors[sector].plane_mut(plane).texture = sectors[from].plane(plane).texture;
                }
            }
            Self::Sky(number) => {
                game.world.level.sky = game.assets.wall_texture(&format!("SKY{number}"))
            }
            Self::Skybox { viewpoint, centre } => {
                switch_skybox(&mut game.world.level, viewpoint, centre)
            }
            Self::Weather(weather) => game.weather = weather,
            Self::Quake(quake) => game.quake = quake,
            Self::States { tag, kind, state } => set_states(game, tag, kind, state),
            Self::OpenCapsules { tag, ends_level } => {
                let is_capsule = |game: &Game, id: ObjectId| {
                    game[id].kind == types::EGGTRAP && game.was_tagged(id, tag)
                };
                for capsule in game.objects_where(is_capsule) {
                    game.kill(capsule, cause.object.map_or(Blow::of(Harm::PLAIN), Blow::by));
                }
                game.player_ids()
                    .filter(|_| ends_level)
                    .for_each(|player| game.finish_level(player));
            }
            Self::Fail(failed) => game.specials.stage_failed = failed,
        }
    }
}

fn switch_skybox(level: &mut Level, viewpoint: Option<usize>, centre: Option<usize>) {
    let old = level.skybox;
    let viewpoint =
        viewpoint.map_or(old.map(|old| old.viewpoint), |n| *level.skybox_viewpoints.get(n)?);
    let centre = centre.map_or(old.and_then(|old| old.centre), |n| *level.skybox_centres.get(n)?);
    level.skybox = viewpoint.map(|viewpoint| Skybox { viewpoint, centre });
}

fn set_states(game: &mut Game, tag: Tag, kind: TypeId, state: Option<StateId>) {
    let objects =
        game.world.level.tagged_sectors(tag).flat_map(|id| game.world.objects_centred_in(id));
    for id in Vec::from_iter(objects.filter(|&id| game[id].kind == kind)) {
        if game.world.contains(id) {
            game.set_state(id, state.unwrap_or(game.definitions.states[game[id].state].next));
        }
    }
}

#[derive(Debug)]
enum TagChange {
    Add,
    Remove,
    MakeFirst,
    MakeTrigger,
}

#[derive(Debug)]
struct Retag {
    /// The sectors with a tag, or else just one.
    sectors: Result<Tag, SectorId>,
    tag: Tag,
    change: TagChange,
}

impl Retag {
    fn read(source: &Source) -> Self {
        let change = match source.args[2] {
            0 => TagChange::Add,
            1 => TagChange::Remove,
            3 => TagChange::MakeTrigger,
            _ => TagChange::MakeFirst,
        };
        let sectors = if source.number == 409 { Ok(source.tag(0)) } else { Err(source.control()) };
        Self { sectors, tag: source.tag(1), change }
    }
}

impl Special for Retag {
    fn run(&self, game: &mut Game, _: Cause) {
        for sector in self.sectors.map_or_else(|one| vec![one], |tag| game.sectors_tagged(tag)) {
            let level = &mut game.world.level;
            match self.change {
                TagChange::Add => level.retag_sector(sector, |tags| tags.add(self.tag)),
                TagChange::Remove => level.retag_sector(sector, |tags| tags.remove(self.tag)),
                TagChange::MakeFirst => level.retag_sector(sector, |tags| tags.first = self.tag),
                TagChange::MakeTrigger => level.sectors[sector].trigger_tag = self.tag,
            }
        }
    }
}

/// Gives other lines this one's textures.
#[derive(Debug)]
struct Retexture {
    from: LineId,
    tag: Tag,
    faces: Vec<Face>,
    leaves_gaps: bool,
    backs_take_back: bool,
}

impl Retexture {
    fn read(source: &Source) -> Self {
        let faces = Face::BOTH
            .into_iter()
            .filter(|face| face.opposite() as i32 != source.args[1])
            .collect();
        Self {
            from: source.id,
            tag: source.tag(0),
            faces,
            leaves_gaps: source.is_set(2),
            backs_take_back: source.is_set(3),
        }
    }
}

impl Special for Retexture {
    fn run(&self, game: &mut Game, _: Cause) {
        let level = &mut game.world.level;
        let own = &level.lines[self.from];
        let is_ordinary = |&id: &LineId| level.lines[id].special.number != own.special.number;
        let lines = Vec::from_iter(level.tagged_lines(self.tag).filter(is_ordinary));
        for &face in &self.faces {
            let from =
                &level.sides[own.side(face).filter(|_| self.backs_take_back).unwrap_or(own.front)];
            let textures = [from.upper, from.middle, from.lower].map(|part| part.texture);
            for side in lines.iter().filter_map(|&line| level.lines[line].side(face)) {
                let side = &mut level.sides[side];
                for (part, texture) in
                    [&mut side.upper, &mut side.middle, &mut side.lower].into_iter().zip(textures)
                {
                    if part.texture.is_some() || !self.leaves_gaps {
                        part.texture = texture;
                    }
                }
            }
        }
    }
}

#[derive(Debug)]
struct Gravity {
    tag: Tag,
    factor: Option<Fixed>,
    multiplies: bool,
    flips: Option<bool>,
    overrides: bool,
}

impl Gravity {
    fn read(source: &Source) -> Self {
        let factor = source.strings[0].as_deref().and_then(|text| text.trim().parse::<f32>().ok());
        Self {
            tag: source.tag(0),
            factor: factor.map(|factor| Fixed::from_f64(factor.into())),
            multiplies: source.is_set(1),
            flips: source.is_set(2).then_some(source.args[2] == 1),
            overrides: source.is_set(3),
        }
    }
}

impl Special for Gravity {
    fn run(&self, game: &mut Game, _: Cause) {
        for sector in game.sectors_tagged(self.tag) {
            let sector = &mut game.world.level.sectors[sector];
            if let Some(factor) = self.factor {
                sector.gravity = if self.multiplies { sector.gravity * factor } else { factor };
            }
            if let Some(flips) = self.flips {
                sector.flags.set(SectorFlags::GRAVITY_FLIP, flips);
            }
            if self.overrides {
                sector.effects |= SectorEffects::GRAVITY_OVERRIDE;
            }
        }
    }
}

#[derive(Debug)]
struct Spawn {
    kind: TypeId,
    angle: Angle,
    corner: [i32; 3],
    /// The far corner of a box, if it appears at a random place in one.
    far_corner: Option<[i32; 3]>,
}

impl Spawn {
    fn read(source: &Source, kind: TypeId) -> Self {
        let [x, y, z, _, _, far_x, far_y, far_z, ..] = source.args;
        let far_corner = source.is_set(4).then_some([far_x, far_y, far_z]);
        Self { kind, angle: Angle::from_degrees(source.units(3)), corner: [x, y, z], far_corner }
    }
}

impl Special for Spawn {
    fn run(&self, game: &mut Game, _: Cause) {
        let mut pick = |far: [i32; 3]| {
            [0, 1, 2].map(|axis| game.world.random.between(self.corner[axis], far[axis]))
        };
        let [x, y, z] = self.far_corner.map_or(self.corner, &mut pick);
        if let Some(id) = game.spawn(self.kind, FixedVec3::from_int(x, y, z)) {
            game[id].angle = self.angle;
        }
    }
}

#[derive(Debug)]
enum Origin {
    Object,
    CallingSector,
    Everywhere,
    Sectors(Tag),
}

#[derive(Debug)]
struct Sound {
    sound: SoundId,
    origin: Origin,
    /// It plays only if a player is in a sector or a FOF with this tag.
    audience: Option<Tag>,
}

impl Sound {
    fn read(source: &Source) -> Option<Self> {
        let origin = match source.args[0] {
            0 => Origin::Object,
            1 => Origin::CallingSector,
            3 => Origin::Sectors(source.tag(2)),
            _ => Origin::Everywhere,
        };
        Some(Self {
            sound: source.sound()?,
            origin,
            audience: (source.args[1] == 2).then_some(source.tag(2)),
        })
    }
}

impl Special for Sound {
    fn run(&self, game: &mut Game, cause: Cause) {
        let is_in = |player: PlayerId, tag| {
            !game.contacts(game[player].object, |sector| sector.tags.contains(tag)).is_empty()
        };
        if self.audience.is_some_and(|tag| !game.player_ids().any(|player| is_in(player, tag))) {
            return;
        }
        let sectors = match self.origin {
            Origin::CallingSector if cause.sector.is_some() => Vec::from_iter(cause.sector),
            Origin::Object | Origin::CallingSector => return game.play(self.sound, cause.object),
            Origin::Everywhere => return game.play(self.sound, None),
            Origin::Sectors(tag) => game.sectors_tagged(tag),
        };
        sectors.into_iter().for_each(|sector| game.play_in(Some(self.sound), sector));
    }
}
