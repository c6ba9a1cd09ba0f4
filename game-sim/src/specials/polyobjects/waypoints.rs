//! Polyobjects that follow a sequence of waypoints.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::PolyobjectId;
use engine_core::math::{Fixed, FixedVec3};

use super::Job;
use super::contact::slide_polyobject;
use crate::specials::planes::{plane_heights, set_heights};
use crate::specials::special::Source;
use crate::specials::thinkers::Think;
use crate::specials::waypoints::waypoints;
use crate::state::thinkers::Claim;
use crate::state::thinkers::planes::Squeeze;
use crate::state::thinkers::polyobjects::{Ending, Tour, WaypointMover};
use crate::{Game, physics};

/// Ends a tic's travel along waypoints that are all in one place.
const MAX_WAYPOINTS_PER_TIC: usize = 512;

impl Tour {
    pub fn read(source: &Source) -> Self {
        let ending = match source.args[3] {
            1 => Ending::GoToFirst,
            2 => Ending::ComeBack,
            _ => Ending::Stop,
        };
        Self {
            speed: source.eighths(1),
            sequence: source.args[2],
            ending,
            backwards: source.has(4, 1),
            repeats: source.has(4, 2),
        }
    }
}

impl Job for Tour {
    fn start(&self, game: &mut Game, polyobject: PolyobjectId) {
        let mut route = waypoints(game, self.sequence);
        if self.backwards {
            route.reverse();
        }
        let level = &game.world.level;
        let children =
            level.polyobjects.entries().filter(|(_, other)| other.parent == Some(polyobject));
        let party = [polyobject].into_iter().chain(children.map(|(id, _)| id)).collect();
        if !route.is_empty() {
            let tourist = WaypointMover { plan: *self, party, route, next: 0 };
            game.specials.thinkers.start(&[Claim::Polyobject(polyobject)], tourist);
        }
    }
}

impl WaypointMover {
    fn position(&self, game: &Game) -> FixedVec3 {
        let polyobject = &game.world.level.polyobjects[self.party[0]];
        let [bottom, top] = plane_heights(game, polyobject.inner_sector);
        polyobject.centre.extend((bottom + top) / 2)
    }

    fn advance(&self, game: &mut Game, step: FixedVec3) {
        for &id in &self.party {
            slide_polyobject(game, id, step.xy(), Fixed::ONE);
            let polyobject = &game.world.level.polyobjects[id];
            let squeeze = if polyobject.crushes { Squeeze::Hurts } else { Squeeze::Harmless };
            let inner = polyobject.inner_sector;
            set_heights(game, inner, plane_heights(game, inner).map(|height| height + step.z));
            physics::refit_sector(game, inner, squeeze);
        }
    }

    /// Breaks if there is no waypoint left to head for.
    fn take_next(&mut self) -> ControlFlow<()> {
        self.next += 1;
        if self.next < self.route.len() {
            return Continue(());
        }
        match self.plan.ending {
            Ending::GoToFirst if self.plan.repeats => self.next = 0,
            Ending::GoToFirst => (self.route, self.next) = (vec![self.route[0]], 0),
            Ending::ComeBack if self.route.len() > 1 => {
                self.route.reverse();
                self.next = 1;
            }
            _ => return Break(()),
        }
        if !self.plan.repeats {
            self.plan.ending = Ending::Stop;
        }
        Continue(())
    }
}

impl Think for WaypointMover {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let mut speed = self.plan.speed;
        for _ in 0..MAX_WAYPOINTS_PER_TIC {
            let Some(waypoint) =
                game.world.get(self.route[self.next]).filter(|_| speed.is_positive())
            else {
                break;
            };
            let way = waypoint.position - self.position(game);
            let distance = way.approx_length().max(Fixed::EPSILON);
            if speed < distance {
                self.advance(
                    game,
                    FixedVec3::new(way.x / distance, way.y / distance, way.z / distance) * speed,
                );
                break;
            }
            self.advance(game, way);
            self.take_next()?;
            speed -= distance;
        }
        Continue(())
    }
}
