//! Spawning the things that a map places.

use std::collections::{BTreeSet, HashMap};

use engine_core::level::{self, Level, Thing, ThingFlags, ThingId};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Host, Modes, ObjectFlags, ObjectId, TypeId};

use super::Height;
use super::patterns::is_pattern;
use crate::Game;
use crate::definitions::{Definitions, ObjectType, Role, types};

/// The thing that becomes an ordinary ring outside team games, and its twin.
const TEAM_RINGS: [u16; 2] = [308, 309];

/// A sixteenth of a turn.
const HALF_OCTANT: Angle = Angle::from_raw(1 << 28);

/// Whether a thing only marks a place: a start, a slope's vertex, an editor's camera or a light.
fn is_marker(number: u16) -> bool {
    matches!(number, 0..=35 | 750 | 3328 | 9876 | 9881 | 9890)
}

impl Definitions {
    /// The editor numbers of a level's things that do not do all they should, with what is missing.
    pub fn unsupported_things(&self, level: &Level) -> Vec<(u16, String)> {
        if level.game != level::Game::Srb2 {
            return Vec::new();
        }
        let numbers = BTreeSet::from_iter(level.things.iter().map(|thing| thing.kind));
        let objects = numbers.into_iter().filter(|&kind| !is_marker(kind) && !is_pattern(kind));
        objects
            .filter_map(|number| {
                let Some(kind) = self.type_of_thing(number) else {
                    return Some((number, "no object type has this number".to_owned()));
                };
                let (name, missing) = (self.types.name(kind), self.missing_behaviour(kind));
                (!missing.is_empty())
                    .then(|| (number, format!("MT_{name} lacks {}", missing.join(", "))))
            })
            .collect()
    }
}

impl Game {
    pub(crate) fn spawn_things(&mut self) {
        if self.world.level.game != level::Game::Srb2 {
            return;
        }
        let mut kinds = HashMap::from(TEAM_RINGS.map(|number| (number, Some(types::RING))));
        for id in self.world.level.things.ids() {
            let number = self.world.level.things[id].kind;
            if is_pattern(number) {
                self.spawn_pattern(id);
            } else if !is_marker(number)
                && let Some(kind) =
                    *kinds.entry(number).or_insert_with(|| self.definitions.type_of_thing(number))
                && self.definitions.types[kind].role != Role::Multiplayer
            {
                let thing = &self.world.level.things[id];
                let lift = lift(&self.definitions.types[kind], thing);
                let height = self.thing_height(thing, kind, lift);
                self.spawn_thing(id, kind, thing.position, height);
            }
        }
    }

    /// Where a thing puts an object, `lift` further from its floor or ceiling than it says.
    pub(super) fn thing_height(&self, thing: &Thing, kind: TypeId, lift: Fixed) -> Height {
        let (level, kind) = (&self.world.level, &self.definitions.types[kind]);
        let hangs = thing.flags.contains(ThingFlags::FLIP)
            != kind.flags.contains(ObjectFlags::SPAWN_CEILING);
        let (height, lift) = (Fixed::from_int(thing.height.into()), lift * thing.scale);
        let sector = level.sector_at(thing.position);
        if thing.flags.contains(ThingFlags::ABSOLUTE_HEIGHT) {
            Height::At(if hangs {
                height - lift - kind.height * thing.scale
            } else {
                height + lift
            })
        } else if (height + lift).is_zero() {
            if hangs { Height::OnCeiling } else { Height::OnFloor }
        } else if hangs {
            let top = level.ceiling_at(sector, thing.position) - height - lift;
            Height::At(top - kind.height * thing.scale)
        } else {
            Height::At(level.floor_at(sector, thing.position) + height + lift)
        }
    }

    pub(super) fn spawn_thing(
        &mut self,
        thing_id: ThingId,
        kind: TypeId,
        point: FixedVec2,
        height: Height,
    ) -> Option<ObjectId> {
        let id = self.spawn_at(kind, point, height)?;
        let thing = self.world.level.things[thing_id].clone();
        self.set_scale(id, self[id].scale * thing.scale);
        let object = &mut self[id];
        (object.thing, object.goal_scale) = (Some(thing_id), object.scale);
        object.look.scale = thing.sprite_scale;
        if height == Height::OnCeiling {
            object.position.z = object.ceiling - object.height;
        }

        let handled = self.hook(|hooks, game| hooks.thing_spawn(game, id, thing_id));
        self.world.get_mut(id)?.angle = Angle::from_degrees(Fixed::from_int(thing.angle.into()));
        self.thing_objects.insert(thing_id, id);
        if thing.flags.contains(ThingFlags::FLIP) {
            self.turn_over(id);
        }
        if !handled {
            self.read_arguments(id, &thing);
        }
        self.world.get_mut(id)?.skip_interpolation();
        Some(id)
    }

    fn read_arguments(&mut self, id: ObjectId, thing: &Thing) {
        let [first, second, third, ..] = thing.args;
        let kind = self.type_of(id).clone();
        let object = &mut self[id];
        match kind.role {
            Role::Fan => {
                let room = (object.ceiling - object.floor) * 3 / 4;
                object.health = if first == 0 { room.to_int() } else { first };
                object.modes.set(Modes::HIDDEN, second & 1 != 0);
            }
            Role::StarPost => {
                object.health = first.saturating_add(1);
                object.modes.set(Modes::AMBUSH, second != 0);
            }
            Role::Spike => self.set_up_spike(id, thing),
            Role::FlameJet => {
                object.extra = [first, second];
                object.move_count = third;
                object.tics = second.max(1);
            }
            Role::Ambient => {
                let sound =
                    thing.strings[0].as_deref().and_then(|name| self.definitions.sound(name));
                self[id].extra = [sound.unwrap_or_default().0 as i32, first];
            }
            Role::Fish => object.threshold = first,
            // A buzz that stays put, or a patch that bubbles with no player near.
            Role::Buzz | Role::BubblePatch => object.modes.set(Modes::AMBUSH, first != 0),
            _ if kind.flags.contains(ObjectFlags::PUSHABLE) => match first {
                1 => {
                    object.modes.insert(Modes::SLIDE_PUSH);
                    object.flags.insert(ObjectFlags::BOUNCE);
                }
                2 => object.flags.remove(ObjectFlags::PUSHABLE),
                3 => object.modes.insert(Modes::CLASSIC_PUSH),
                _ => {}
            },
            _ if kind.flags.contains(ObjectFlags::SPRING) && kind.mass != 0 && kind.damage != 0 => {
                if first & 1 != 0 {
                    object.flags.insert(ObjectFlags::NO_GRAVITY);
                }
                if first & 2 != 0 {
                    object.angle += HALF_OCTANT;
                }
            }

            _ => {}
        }
    }

    fn set_up_spike(&mut self, id: ObjectId, thing: &Thing) {
        const STARTS_IN: i32 = 1;
        const INTANGIBLE: i32 = 2;
        let [period, delay, options, ..] = thing.args;
        let spike = &mut self[id];
        if period != 0 {
            spike.flags.remove(ObjectFlags::SCENERY);
            spike.fuse = if delay == 0 { period } else { delay };
            spike.threshold = period;
        }
        if options & INTANGIBLE == 0 {
            spike.flags.remove(ObjectFlags::NO_BLOCKMAP | ObjectFlags::NO_CLIP_HEIGHT);
            spike.flags.insert(ObjectFlags::SOLID);
            self.world.relink(id);
        }
        if options & STARTS_IN != 0 {
            self.set_state(id, self.type_of(id).melee_state);
        }
    }
}

/// How far some types float above where the editor puts them.
fn lift(kind: &ObjectType, thing: &Thing) -> Fixed {
    let is_side_spring =
        kind.flags.contains(ObjectFlags::SPRING) && kind.mass == 0 && kind.height > Fixed::ONE;
    let (units, unless) = match kind.role {
        Role::Ring | Role::Sphere | Role::Token | Role::SpikeBall => (24, thing.args[0]),
        Role::Emblem => (24, thing.args[1]),
        _ if is_side_spring => (16, thing.args[0]),
        _ => (0, 0),
    };
    Fixed::from_int(if unless == 0 { units } else { 0 })
}
