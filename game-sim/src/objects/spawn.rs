//! Making, resizing and removing objects.

use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Host, Modes, Object, ObjectFlags, ObjectId, PlayerId, Status, TypeId};

use crate::Game;
use crate::definitions::{Frame, Role, types};

/// The smallest scale that an object can have, about a hundredth.
const SMALLEST_SCALE: Fixed = Fixed::from_raw(655);

/// Spawning stops here, so that objects that breed cannot make a tic last for ever.
const MOST_OBJECTS: usize = 200_000;
/// Actions stop sooner in one blockmap cell, where each object is tested against every other.
const MOST_IN_A_CELL: usize = 512;

/// In tenths.
const GHOST_TRANSPARENCY: u32 = 5;

/// How high a new object is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Height {
    /// With its underside at this height.
    At(Fixed),
    /// Standing on its sector's floor.
    OnFloor,
    /// Hanging from its sector's ceiling.
    OnCeiling,
}

impl Game {
    /// Spawns an object, and returns it unless the level is full or it has been removed at once.
    pub fn spawn(&mut self, kind: TypeId, position: FixedVec3) -> Option<ObjectId> {
        self.spawn_at(kind, position.xy(), Height::At(position.z))
    }

    /// [`Game::spawn`], at a height that may depend on the sector.
    pub(crate) fn spawn_at(
        &mut self,
        kind: TypeId,
        point: FixedVec2,
        height: Height,
    ) -> Option<ObjectId> {
        if let Err(warning) = self.check_room().and_then(|()| self.check_crowd(point)) {
            self.report_over_budget(warning);
            return None;
        }
        let id = self.insert_object(kind, point, height, None);
        self.introduce(id)
    }

    /// Says why not, if no more objects can be spawned.
    pub(crate) fn check_room(&self) -> Result<(), String> {
        match self.world.object_count() {
            ..MOST_OBJECTS => Ok(()),
            _ => Err(format!("the level has {MOST_OBJECTS} objects, so no more can be spawned")),
        }
    }

    fn check_crowd(&self, point: FixedVec2) -> Result<(), String> {
        let crowd = || self.world.objects_in(self.world.level.blockmap.cell_at(point));
        if self.chain.is_running() && crowd().nth(MOST_IN_A_CELL - 1).is_some() {
            return Err(format!("actions can spawn no more where {MOST_IN_A_CELL} objects crowd"));
        }
        Ok(())
    }

    /// Colours the whole of an object, or with colour 0 gives it back its own.
    pub(crate) fn dye(&mut self, id: ObjectId, colour: u16) {
        let own = self[id].player.map_or(0, |player| self[player].colour);
        let look = &mut self[id].look;
        (look.colour, look.is_colourised) = (if colour == 0 { own } else { colour }, colour != 0);
    }

    /// Spawns an object at an offset from another, at its scale and the same way up.
    pub fn spawn_from(
        &mut self,
        parent: ObjectId,
        offset: FixedVec3,
        kind: TypeId,
    ) -> Option<ObjectId> {
        let offset = offset * self[parent].scale;
        let id = self.spawn(kind, self[parent].position + offset)?;
        self.set_scale(id, self[parent].scale);
        self[id].goal_scale = self[parent].goal_scale;
        if self[parent].is_flipped() {
            self[id].position.z = self[parent].top() - offset.z - self[id].height;
            self.turn_over(id);
        }
        self[id].skip_interpolation();
        Some(id)
    }

    /// Leaves a see-through copy of how an object looks now, for a few tics.
    pub(crate) fn spawn_ghost(&mut self, of: ObjectId) -> Option<ObjectId> {
        let id = self.spawn_from(of, FixedVec3::ZERO, types::GHOST)?;
        let (Object { position, angle, .. }, look) = (&self[of], &self[of].look);
        let (z, angle, mut look) = (position.z, *angle, look.clone());
        let frame = Frame::from_bits_retain(look.frame) - Frame::ANIMATE;
        look.frame = frame.with_field(Frame::TRANSPARENCY, GHOST_TRANSPARENCY).bits();
        (look.shadow_scale, look.priority) = (Fixed::ZERO, look.priority.saturating_sub(1));
        let (tics, height) = (self.type_of(id).damage, self[of].height);
        let ghost = &mut self[id];
        (ghost.look, ghost.angle, ghost.position.z, ghost.height) = (look, angle, z, height);
        (ghost.tics, ghost.fuse, ghost.target) = (-1, tics, Some(of));
        ghost.skip_interpolation();
        Some(id)
    }

    /// Gives an object new flags, and links it as they say.
    pub(crate) fn set_flags(&mut self, id: ObjectId, flags: ObjectFlags) {
        let changed = std::mem::replace(&mut self[id].flags, flags) ^ flags;
        if changed.intersects(ObjectFlags::NO_BLOCKMAP | ObjectFlags::NO_SECTOR) {
            self.world.relink(id);
        }
    }

    /// Makes an object fall upwards.
    pub(crate) fn turn_over(&mut self, id: ObjectId) {
        self[id].status.insert(Status::FLIPPED);
        self[id].modes.insert(Modes::FLIP);
    }

    /// Stands a player's object on the floor without telling anyone.
    pub(crate) fn insert_body(&mut self, player: PlayerId, point: FixedVec2) -> ObjectId {
        self.insert_object(types::PLAYER, point, Height::OnFloor, Some(player))
    }

    /// Adds an object to the world without telling anyone.
    fn insert_object(
        &mut self,
        kind: TypeId,
        point: FixedVec2,
        height: Height,
        player: Option<PlayerId>,
    ) -> ObjectId {
        let template = &self.definitions.types[kind];
        let mut object = Object::new(kind, point.extend(Fixed::ZERO));
        (object.radius, object.height) = (template.radius, template.height);
        (object.flags, object.player) = (template.flags, player);
        object.health = if template.health == 0 { 1 } else { template.health };
        (object.reaction_time, object.look.priority) =
            (template.reaction_time, template.draw_priority);
        object.look.shadow_scale = shadow_scale(template.role, object.flags, player.is_some());
        let first_state = template.spawn_state;

        let id = self.world.insert(object);
        self.show_state(id, first_state);
        let object = &mut self[id];
        object.position.z = match height {
            Height::At(z) => z,
            Height::OnFloor => object.floor,
            Height::OnCeiling => object.ceiling - object.height,
        };
        object.status.set(Status::ON_GROUND, !matches!(height, Height::At(_)));
        object.skip_interpolation();
        id
    }

    /// Calls the spawn hook and the first state's action.
    pub(crate) fn introduce(&mut self, id: ObjectId) -> Option<ObjectId> {
        if !self.hook(|hooks, game| hooks.spawn(game, id)) && self.type_of(id).role == Role::Overlay
        {
            self.overlays.push(id);
        }
        if self.world.get(id)?.flags.contains(ObjectFlags::RUN_SPAWN_ACTION) {
            match &mut self.waiting_spawn_actions {
                Some(waiting) => waiting.push(id),
                None => self.run_state_action(id, self[id].state),
            }
        }
        self.world.contains(id).then_some(id)
    }

    pub(crate) fn run_waiting_spawn_actions(&mut self) {
        for id in self.waiting_spawn_actions.take().into_iter().flatten() {
            if let Some(object) = self.world.get(id) {
                self.run_state_action(id, object.state);
            }
        }
    }

    /// Removes an object, unless it is a player's or is gone already.
    pub fn remove_object(&mut self, id: ObjectId) {
        if self.world.get(id).is_none_or(|object| object.player.is_some())
            || self.being_removed.contains(&id)
        {
            return;
        }
        self.being_removed.push(id);
        self.hook(|hooks, game| hooks.removed(game, id));
        self.being_removed.pop();
        self.world.remove(id);
    }

    /// Gives an object a scale at once. Its feet stay where they are, whichever way up it is.
    pub(crate) fn set_scale(&mut self, id: ObjectId, scale: Fixed) {
        let (object, scale) = (&mut self[id], scale.max(SMALLEST_SCALE));
        let (old_scale, old_top) = (object.scale, object.top());
        if scale == old_scale {
            return;
        }
        object.scale = scale;
        object.radius = object.radius / old_scale * scale;
        object.height = object.height / old_scale * scale;
        if object.is_flipped() {
            object.position.z = old_top - object.height;
        }
        self.world.relink(id);
    }
}

/// Shadows mark what a player must judge the position of.
fn shadow_scale(role: Role, flags: ObjectFlags, is_player: bool) -> Fixed {
    match role {
        Role::Ring | Role::SpilledRing | Role::Sphere => Fixed::ONE * 2 / 3,
        Role::Token | Role::Emblem | Role::Emerald => Fixed::ONE,
        _ if is_player || flags.intersects(ObjectFlags::HOSTILE) => Fixed::ONE,
        _ => Fixed::ZERO,
    }
}
