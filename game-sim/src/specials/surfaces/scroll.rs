//! Scrolling textures, and conveyor belts.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{
    Face, Level, LineId, PlaneKind, Sector, SectorEffects, SectorFlags, SectorId, Tag,
};
use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{Footprint, Object, ObjectFlags, ObjectId, Status};
use smallvec::SmallVec;

use super::convey;
use crate::Game;
use crate::game::Special;
use crate::specials::special::Source;
use crate::specials::thinkers::Think;
use crate::state::thinkers::Thinker;
use crate::state::thinkers::executors::Cause;
use crate::state::thinkers::surfaces::{ScrollDrive, ScrollTarget, Scroller};

/// The share of a belt's speed that it adds each tic. Friction takes the same away, so what is
/// carried keeps pace with the texture.
pub(crate) const CARRY_RATIO: Fixed = Fixed::from_raw(6144);

impl ScrollDrive {
    fn read(source: &Source, mode: i32) -> Option<Self> {
        let (control, momentum) = (source.control(), (mode == 1).then_some(FixedVec2::ZERO));
        (mode != 0).then(|| Self { control, seen: Self::reading(source.level, control), momentum })
    }

    fn reading(level: &Level, control: SectorId) -> Fixed {
        level.sectors[control].floor.height + level.sectors[control].ceiling.height
    }

    fn apply(&mut self, level: &Level, velocity: FixedVec2) -> FixedVec2 {
        let change = Self::reading(level, self.control) - self.seen;
        self.seen += change;
        let Some(momentum) = &mut self.momentum else { return velocity * change };
        *momentum += velocity * change;
        *momentum
    }
}

/// The sides of a line that an argument picks: the front (0), the back (1) or both.
fn sides(level: &Level, line: LineId, choice: i32) -> impl Iterator<Item = ScrollTarget> {
    let faces = Face::BOTH.into_iter().filter(move |face| face.opposite() as i32 != choice);
    faces.filter_map(move |face| level.lines[line].side(face)).map(ScrollTarget::Side)
}

pub(super) fn own_sides(source: &Source) -> Vec<Scroller> {
    let velocity = FixedVec2::new(-source.units(1), source.units(2));
    let sides = sides(source.level, source.id, source.args[0]);
    sides.map(|target| Scroller { target, velocity, drive: None }).collect()
}

pub(super) fn tagged_sides(source: &Source) -> Vec<Scroller> {
    let velocity = FixedVec2::new(source.eighths(2) >> 2, source.eighths(3) >> 2);
    let drive = ScrollDrive::read(source, source.args[4]);
    let lines = source.level.tagged_lines(source.tag(0)).filter(|&line| line != source.id);
    let sides = lines.flat_map(|line| sides(source.level, line, source.args[1]));
    sides.map(|target| Scroller { target, velocity, drive }).collect()
}

pub(super) fn planes(source: &Source) -> Vec<Scroller> {
    const ONLY_SCROLLS: i32 = 1;
    const ONLY_CARRIES: i32 = 2;

    let (speed, drive) = (source.vector(3, 5), ScrollDrive::read(source, source.args[4] & 3));
    let is_exclusive = !source.has(4, 4);
    let mut scrollers = Vec::new();
    for sector in source.level.tagged_or_front_sector(source.id, source.tag(0)) {
        for &plane in source.planes(1) {
            if source.args[2] != ONLY_CARRIES {
                let velocity = FixedVec2::new(-speed.x, speed.y);
                scrollers.push(Scroller {
                    target: ScrollTarget::Flat(sector, plane),
                    velocity,
                    drive,
                });
            }
            if source.args[2] != ONLY_SCROLLS {
                let target = ScrollTarget::Belt { sector, plane, is_exclusive };
                scrollers.push(Scroller { target, velocity: speed * CARRY_RATIO, drive });
            }
        }
    }
    scrollers
}

impl Special for Scroller {
    fn run(&self, game: &mut Game, _: Cause) {
        if let ScrollTarget::Belt { sector, plane, .. } = self.target {
            let sector = &mut game.world.level.sectors[sector];
            sector.effects |= SectorEffects::CONVEYOR;
            // A FOF's underside is its control sector's floor, but counts as a ceiling.
            if !sector.controlled_fofs.is_empty() {
                sector.flags |= match plane {
                    PlaneKind::Floor => SectorFlags::EFFECTS_ON_CEILING,
                    PlaneKind::Ceiling => SectorFlags::EFFECTS_ON_FLOOR,
                };
            }
        }
        game.state.specials.thinkers.start(&[], *self);
    }
}

impl Think for Scroller {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let level = &mut game.state.world.level;
        let step =
            self.drive.as_mut().map_or(self.velocity, |drive| drive.apply(level, self.velocity));
        match self.target {
            ScrollTarget::Belt { sector, plane, is_exclusive } => {
                for id in riders(game, sector, plane) {
                    carry(game, id, step, is_exclusive);
                }
            }
            _ if step.is_zero() => {}
            ScrollTarget::Side(side) => level.sides[side].offset += step,
            ScrollTarget::Flat(sector, plane) => {
                level.sectors[sector].plane_mut(plane).offset += step
            }
        }
        Continue(())
    }
}

/// What is against a plane: in the sector itself, or else on the FOFs that it controls.
fn riders(game: &Game, sector: SectorId, plane: PlaneKind) -> SmallVec<[ObjectId; 8]> {
    let level = &game.world.level;
    let loose_in = |place| {
        let anchored = ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP;
        game.world.objects_touching(place).filter(move |&id| !game[id].flags.intersects(anchored))
    };
    let footprint = |object: &Object| Footprint::for_effects(level, object);
    let fofs = &level.sectors[sector].controlled_fofs;
    if fofs.is_empty() {
        let is_against = |object: &Object| match plane {
            PlaneKind::Floor => object.position.z <= footprint(object).floor(sector),
            PlaneKind::Ceiling => object.top() >= footprint(object).ceiling(sector),
        };
        return loose_in(sector).filter(|&id| is_against(&game[id])).collect();
    }
    let fofs = fofs.iter().map(|&id| &level.fofs[id]).filter(|fof| fof.exists());
    fofs.flat_map(|fof| {
        loose_in(fof.target).filter(move |&id| match plane {
            PlaneKind::Floor => game[id].top() == footprint(&game[id]).fof(fof).bottom,
            PlaneKind::Ceiling => game[id].position.z == footprint(&game[id]).fof(fof).top,
        })
    })
    .collect()
}

fn carry(game: &mut Game, id: ObjectId, step: FixedVec2, is_exclusive: bool) {
    if game[id].status.contains(Status::PUSHED) {
        return;
    }
    let mut friction = game[id].friction;
    if let Some(player) = game[id].player {
        let player = &mut game[player];
        convey(player, if step.is_zero() { -player.conveyed } else { step });
        if player.is_coasting() {
            friction = Sector::DEFAULT_FRICTION * 549 / Fixed::from_int(500);
        }
    }
    // The push makes up for the friction that the object really has.
    let push = match friction {
        Sector::DEFAULT_FRICTION | Fixed::ZERO => step,
        _ => FixedVec2::new(step.x / CARRY_RATIO, step.y / CARRY_RATIO) * (Fixed::ONE - friction),
    };
    game[id].momentum += push.extend(Fixed::ZERO);
    game[id].status.set(Status::PUSHED, is_exclusive);
}

/// Gives every scroller on the tagged sectors a new velocity.
#[derive(Debug)]
pub(super) struct Redirect {
    pub tag: Tag,
    pub velocity: FixedVec2,
}

impl Special for Redirect {
    fn run(&self, game: &mut Game, _: Cause) {
        for thinker in game.state.specials.thinkers.all() {
            let Thinker::Scroller(scroller) = thinker else { continue };
            if let ScrollTarget::Flat(sector, _) | ScrollTarget::Belt { sector, .. } =
                scroller.target
                && game.state.world.level.sectors[sector].tags.contains(self.tag)
            {
                scroller.velocity = self.velocity;
            }
        }
    }
}
