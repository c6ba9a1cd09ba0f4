//! When each hook point is called, and what a listener can do from it.

use std::cell::RefCell;
use std::rc::Rc;

use engine_core::level::{LineId, ThingId};
use engine_core::math::FixedVec2;
use engine_core::tick::{Damage, Hooks};
use engine_core::world::{ObjectFlags, Status};

use super::*;

/// Is told each hook's line of the log and its first object, and gives the hook's result.
type Reaction = Box<dyn Fn(&mut Game, &str, ObjectId) -> Option<bool>>;

struct Recorder {
    log: RefCell<Vec<String>>,
    react: Reaction,
}

impl Recorder {
    fn note(&self, game: &mut Game, hook: &str, objects: &[ObjectId]) -> Option<bool> {
        let names = objects.iter().map(|&id| game.definitions.types.name(game[id].kind));
        let line = Vec::from_iter([hook].into_iter().chain(names)).join(" ");
        self.log.borrow_mut().push(line.clone());
        (self.react)(game, &line, objects.first().copied().unwrap_or_default())
    }

    fn skips(&self, game: &mut Game, hook: &str, objects: &[ObjectId]) -> bool {
        self.note(game, hook, objects) == Some(true)
    }

    /// The log since it was last taken, less the lines that start with any of `noise`.
    fn take(&self, noise: &[&str]) -> String {
        let mut log = self.log.take();
        log.retain(|line| !noise.iter().any(|start| line.starts_with(start)));
        log.join(", ")
    }
}

impl Hooks<Game> for Recorder {
    fn map_change(&self, game: &mut Game, _: &str) {
        self.note(game, "MapChange", &[]);
    }
    fn map_load(&self, game: &mut Game) {
        self.note(game, "MapLoad", &[]);
    }
    fn spawn(&self, game: &mut Game, object: ObjectId) -> bool {
        self.skips(game, "Spawn", &[object])
    }
    fn thing_spawn(&self, game: &mut Game, object: ObjectId, _: ThingId) -> bool {
        self.skips(game, "ThingSpawn", &[object])
    }
    fn player_spawn(&self, game: &mut Game, _: PlayerId) {
        self.note(game, "PlayerSpawn", &[]);
    }
    fn pre_think_frame(&self, game: &mut Game) {
        self.note(game, &format!("Frame pre {}", game.world.time), &[]);
    }
    fn spin_special(&self, game: &mut Game, _: PlayerId) -> bool {
        self.skips(game, "Spin", &[])
    }
    fn jump_spin_special(&self, game: &mut Game, _: PlayerId) -> bool {
        self.skips(game, "JumpSpin", &[])
    }
    fn jump_special(&self, game: &mut Game, _: PlayerId) -> bool {
        self.skips(game, "Jump", &[])
    }
    fn ability_special(&self, game: &mut Game, _: PlayerId) -> bool {
        self.skips(game, "Ability", &[])
    }
    fn player_think(&self, game: &mut Game, _: PlayerId) {
        self.note(game, "PlayerThink", &[]);
    }
    fn thinker(&self, game: &mut Game, object: ObjectId) -> bool {
        self.skips(game, "Thinker", &[object])
    }
    fn boss_thinker(&self, game: &mut Game, object: ObjectId) -> bool {
        self.skips(game, "Boss", &[object])
    }
    fn fuse(&self, game: &mut Game, object: ObjectId) -> bool {
        self.skips(game, "Fuse", &[object])
    }
    fn collide(&self, game: &mut Game, object: ObjectId, mover: ObjectId) -> Option<bool> {
        self.note(game, "Collide", &[object, mover])
    }
    fn move_collide(&self, game: &mut Game, mover: ObjectId, object: ObjectId) -> Option<bool> {
        self.note(game, "MoveCollide", &[mover, object])
    }
    fn line_collide(&self, game: &mut Game, mover: ObjectId, _: LineId) -> Option<bool> {
        self.note(game, "Line", &[mover])
    }
    fn move_blocked(
        &self,
        game: &mut Game,
        mover: ObjectId,
        _: Option<ObjectId>,
        _: Option<LineId>,
    ) -> bool {
        self.skips(game, "Blocked", &[mover])
    }
    fn touch_special(&self, game: &mut Game, special: ObjectId, _: ObjectId) -> bool {
        self.skips(game, "Touch", &[special])
    }
    fn should_damage(&self, game: &mut Game, victim: ObjectId, _: Damage) -> Option<bool> {
        self.note(game, "ShouldDamage", &[victim])
    }
    fn damage(&self, game: &mut Game, victim: ObjectId, _: Damage) -> bool {
        self.skips(game, "Damage", &[victim])
    }
    fn death(&self, game: &mut Game, victim: ObjectId, _: Damage) -> bool {
        self.skips(game, "Death", &[victim])
    }
    fn removed(&self, game: &mut Game, object: ObjectId) {
        self.note(game, "Removed", &[object]);
    }
    fn follow(&self, game: &mut Game, _: PlayerId, follower: ObjectId) -> bool {
        self.skips(game, "Follow", &[follower])
    }
    fn think_frame(&self, game: &mut Game) {
        self.note(game, &format!("Frame think {}", game.world.time), &[]);
    }
    fn post_think_frame(&self, game: &mut Game) {
        self.note(game, &format!("Frame post {}", game.world.time), &[]);
    }
}

/// The lines that every tic has.
const ROUTINE: [&str; 3] = ["Frame", "PlayerThink", "Thinker"];

fn watch(
    map: &MapBuilder,
    react: impl Fn(&mut Game, &str, ObjectId) -> Option<bool> + 'static,
) -> (Play, Rc<Recorder>) {
    let recorder = Rc::new(Recorder { log: RefCell::default(), react: Box::new(react) });
    let play = Play::with(map, &Options::default(), |game| game.set_hooks(recorder.clone()));
    (play, recorder)
}

/// A room in which the player stands in the middle of one blockmap cell, with the log cleared.
fn watch_room(
    react: impl Fn(&mut Game, &str, ObjectId) -> Option<bool> + 'static,
) -> (Play, Rc<Recorder>) {
    let mut map = MapBuilder::room(1024);
    map.edit(MapBuilder::START).at([64, 64]);
    let (play, recorder) = watch(&map, react);
    recorder.take(&[]);
    (play, recorder)
}

/// Adds a type that is a box 32 units each way, with no behaviour.
fn define(play: &mut Play, name: &str, flags: ObjectFlags) {
    let idle = play.definitions.states.find("INVISIBLE").unwrap();
    let id = play.definitions.types.add(name);
    let kind = &mut play.definitions.types[id];
    (kind.radius, kind.height) = (Fixed::from(16), Fixed::from(32));
    (kind.flags, kind.spawn_state) = (flags, idle);
}

#[test]
fn a_level_starts_with_things_then_the_player_then_two_tics_off_the_clock() {
    let mut map = MapBuilder::room(1024);
    map.thing(300, [300, 0]);
    let (mut play, recorder) = watch(&map, |_, _, _| None);
    let tic = |after| {
        format!(
            "Frame pre 0, PlayerThink, Thinker RING, Thinker PLAYER, Frame think 0, Frame post {after}"
        )
    };
    let spawning = "MapChange, Spawn RING, ThingSpawn RING, Spawn PLAYER, PlayerSpawn";
    assert_eq!(recorder.take(&[]), format!("{spawning}, {0}, {0}, MapLoad", tic(0)));

    play.hold(IDLE, 1);
    assert_eq!(recorder.take(&[]), tic(1));
}

#[test]
fn a_follower_is_spawned_and_moved_after_every_object() {
    let (mut play, recorder) = watch_room(|_, _, _| None);
    play.player().follower_type = play.definitions.types.find("THOK");
    play.hold(IDLE, 1);
    assert_eq!(
        recorder.take(&["Frame pre", "Frame post"]),
        "PlayerThink, Thinker PLAYER, Spawn THOK, Follow THOK, Frame think 0"
    );
}

#[test]
fn the_buttons_call_their_hooks_before_player_think() {
    let (mut play, recorder) = watch_room(|_, _, _| None);
    for (input, hooks) in [
        (JUMP, "Jump, "),
        (JUMP, "Jump, "),
        (IDLE, ""),
        (JUMP, "Jump, Ability, "),
        (SPIN, "Spin, JumpSpin, "),
    ] {
        play.hold(input, 1);
        assert_eq!(recorder.take(&["Frame", "Thinker"]), format!("{hooks}PlayerThink"));
    }
}

#[test]
fn an_object_spawned_in_a_tic_thinks_in_it_and_a_removed_one_does_not() {
    let (mut play, recorder) = watch_room(|game, line, id| {
        if line == "Thinker RING" {
            let coin = *game.world.thinkers().last().unwrap();
            game.remove_object(coin);
            let token = game.definitions.types.find("TOKEN").unwrap();
            game.spawn_from(id, FixedVec3::from_int(100, 0, 0), token);
        }
        None
    });
    play.add("RING", [300, 300, 0]);
    play.add("COIN", [300, 300, 0]);
    recorder.take(&[]);
    play.hold(IDLE, 1);
    assert_eq!(
        recorder.take(&["Frame", "Player", "Thinker PLAYER"]),
        "Thinker RING, Removed COIN, Spawn TOKEN, Thinker TOKEN"
    );
}

#[test]
fn a_turn_goes_thinker_boss_fuse_lines_blocked() {
    let (mut play, recorder) = watch_room(|_, line, _| (line == "Fuse BOX").then_some(true));
    define(&mut play, "BOX", ObjectFlags::BOSS);
    let id = play.add("BOX", [490, 64, 0]);
    (play[id].fuse, play[id].momentum.x) = (1, Fixed::from(10));
    play[id].status.insert(Status::ON_GROUND);
    play.hold(IDLE, 1);
    assert_eq!(
        recorder.take(&["Spawn", "Frame", "Player", "Thinker PLAYER"]),
        "Thinker BOX, Boss BOX, Fuse BOX, Line BOX, Blocked BOX"
    );
}

#[test]
fn the_number_of_checks_depends_on_how_an_object_moves() {
    let checks = |z, speed: [i32; 2], on_ground| {
        let (mut play, recorder) = watch_room(|_, _, _| None);
        define(&mut play, "POST", ObjectFlags::SHOOTABLE | ObjectFlags::NO_THINK);
        define(&mut play, "BOX", ObjectFlags::empty());
        play.add("POST", [320, 320, 0]);
        let id = play.add("BOX", [300, 320, z]);
        play[id].momentum = FixedVec3::from_int(speed[0], 0, speed[1]);
        play[id].status.set(Status::ON_GROUND, on_ground);
        play.hold(IDLE, 1);
        recorder.take(&[]).matches("MoveCollide").count()
    };
    assert_eq!(checks(0, [0, 0], true), 0, "at rest");
    assert_eq!(checks(0, [0, 0], false), 2, "at rest, without the flag");
    assert_eq!(checks(100, [0, 0], false), 1, "in the air");
    assert_eq!(checks(1, [0, -4], false), 2, "landing");
    assert_eq!(checks(0, [40, 0], true), 3, "three strides on the floor");
    assert_eq!(checks(100, [40, 0], false), 4, "three strides in the air");
}

#[test]
fn a_pair_is_met_once_in_each_cell_that_it_shares() {
    let (mut play, recorder) = watch_room(|_, _, _| None);
    define(&mut play, "POST", ObjectFlags::SHOOTABLE | ObjectFlags::NO_THINK);
    play.put_hero([128, 128, 0]);
    play.add("POST", [128, 128, 400]);
    play.hold(IDLE, 1);
    assert_eq!(recorder.take(&[]).matches("MoveCollide").count(), 4);
}

#[test]
fn a_touch_leads_through_the_damage_hooks() {
    let (mut play, recorder) = watch_room(|_, _, _| None);
    define(&mut play, "FOE", ObjectFlags::SPECIAL | ObjectFlags::ENEMY | ObjectFlags::NO_THINK);
    play.add("FOE", [64, 64, 0]);
    play.hold(IDLE, 1);
    assert_eq!(
        recorder.take(&ROUTINE),
        "Spawn FOE, Collide FOE PLAYER, MoveCollide PLAYER FOE, Touch FOE, \
         ShouldDamage PLAYER, Damage PLAYER, Death PLAYER"
    );
}

#[test]
fn an_answer_from_collide_settles_the_meeting() {
    let (mut play, recorder) =
        watch_room(|_, line, _| line.starts_with("Collide").then_some(false));
    play.add("RING", [64, 64, 0]);
    play.hold(IDLE, 1);
    assert_eq!(recorder.take(&ROUTINE), "Spawn RING, Collide RING PLAYER");
    assert_eq!(play[HERO].rings, 0);
}

#[test]
fn a_line_hook_can_open_a_wall() {
    let (mut play, _) = watch_room(|_, line, _| line.starts_with("Line").then_some(false));
    play.hold(RUN, 50);
    assert!(play.place()[0] > 512);
}

#[test]
fn a_mover_that_is_removed_in_a_check_is_not_reported_blocked() {
    let (mut play, recorder) = watch_room(|game, line, id| {
        (line == "MoveCollide BOX PLAYER").then(|| {
            game.remove_object(id);
            true
        })
    });
    define(&mut play, "BOX", ObjectFlags::empty());
    let id = play.add("BOX", [30, 64, 0]);
    play[id].momentum.x = Fixed::from(30);
    play.hold(IDLE, 1);
    assert_eq!(
        recorder.take(&ROUTINE),
        "Spawn BOX, Collide PLAYER BOX, MoveCollide BOX PLAYER, Removed BOX"
    );
}

#[test]
fn any_hook_may_spawn_move_hurt_or_remove_anything() {
    let depth = std::cell::Cell::new(0);
    let mut map = MapBuilder::room(512);
    map.rectangle([100, -100], [200, 100]).floor(20);
    let (mut play, recorder) = watch(&map, move |game, _, subject| {
        let thinkers = game.world.thinkers().len() as i32;
        if depth.get() > 2 || thinkers == 0 {
            return None;
        }
        let [pick, deed, kind] = [thinkers * 2, 24, 6].map(|count| game.world.random.below(count));
        let id = game.world.thinkers().get(pick as usize).copied().unwrap_or(subject);
        game.world.get(id)?;
        let point = FixedVec2::from_int(game.world.random.signed(), game.world.random.signed());
        let kinds = ["RING", "BLUECRAWLA", "YELLOWDIAG", "GARGOYLE", "RING_BOX", "ROCKET"];
        let kind = game.definitions.types.find(kinds[kind as usize]).unwrap();

        depth.set(depth.get() + 1);
        match deed {
            0 if thinkers < 40 => _ = game.spawn(kind, point.extend(Fixed::from(30))),
            1 => _ = game.try_move(id, point),
            2 => game.teleport(id, point.extend(Fixed::from(20))),
            3 if game[id].player.is_none() => _ = game.damage(id, Damage::by(id)),
            4 if pick % 3 == 0 => game.remove_object(id),
            _ => {}
        }
        depth.set(depth.get() - 1);
        None
    });

    play.hold(RUN, 2000);
    assert!(recorder.take(&[]).matches("Removed").count() > 100);
    for (id, object) in play.world.objects() {
        assert!(play.world.objects_touching(object.sector()).any(|other| other == id));
    }
}
