//! The fields of a player, and of its input, powers and camera.

use super::console;
use super::mobj::Link;
use super::prelude::*;
use super::skin_colours::KnownColour;
use crate::camera;
use crate::game::Event;
use crate::state::{Ability, Checkpoint, Conveyance, Life, Pose, Powers, SkinFlags, SpinAbility};

handles!(PlayerId => Player);

parts! {
    /// A player's input.
    Command(PlayerId) => Command;
    PowersOf(PlayerId) => Powers;
    CameraOf(PlayerId) => Camera;
}

const WHILE_IN_GAME: Lifetime = Lifetime::While(|game, key| {
    game.players.get(key.number as usize).is_some_and(|player| player.is_in_game)
});

const CONVEYANCES: [Conveyance; 5] = {
    use Conveyance::*;
    [None, Polyobject, Pusher, PolyobjectLastTic, Belt]
};

const LIVES: [Life; 3] = [Life::Alive, Life::Dead, Life::Reborn];

pub(super) static PLAYER: Class = Class {
    name: "player_t",
    unknown_fields: UnknownFields::CanBeAdded,
    lifetime: WHILE_IN_GAME,
    fields: fields! { |game, id: PlayerId|
        "#" => id.0;
        "name" => name(game, id);
        "mo" => (!is_spectator(game, id)).then_some(game[id].object), |body: ObjectId| possess(game, id, body);
        "realmo" => game[id].object, |body: ObjectId| possess(game, id, body);
        "cmd" => Command(id);
        "powers" => PowersOf(id);
        "pflags" = game[id].flags;
        "spectator" => is_spectator(game, id), |on: bool| {
            let body = game[id].object;
            game.world.get_mut(body).map(|body| body.is_spectator = on)
        };
        "playerstate" => game[id].life as i32,
            |life: Value| game[id].life = LIVES[within(game, life, LIVES.len())?];
        "panim" => game[id].pose.number(), |pose: u8| game[id].pose = Pose::from_number(pose);
        "skin" => game[id].skin;
        "skincolor" => game[id].colour, |colour: KnownColour| game[id].colour = colour.0;

        "rings" => game[id].rings, |count: i16| game[id].rings = count.into();
        "spheres" => game[id].spheres, |count: i16| game[id].spheres = count.into();
        "lives" => game[id].lives, |count: i8| game[id].lives = count.into();
        "score" = game[id].score;
        "scoreadd" = game[id].kill_chain;
        "realtime" = game[id].time;
        "exiting" = game[id].exiting;
        "deadtimer" = game[id].tics_dead;
        "losstime" = game[id].loss_time;
        "starpostnum" => post(game, id).number, |new: _| post_mut(game, id).number = new;
        "starposttime" => post(game, id).time, |new: _| post_mut(game, id).time = new;
        "starpostangle" => post(game, id).angle, |new: _| post_mut(game, id).angle = new;
        "starpostscale" => post(game, id).scale, |new: _| post_mut(game, id).scale = new;
        "starpostx" => post(game, id).position.x.to_int(),
            |new: i16| post_mut(game, id).position.x = Fixed::from_int(new.into());
        "starposty" => post(game, id).position.y.to_int(),
            |new: i16| post_mut(game, id).position.y = Fixed::from_int(new.into());
        "starpostz" => post(game, id).position.z.to_int(),
            |new: i16| post_mut(game, id).position.z = Fixed::from_int(new.into());
        "xtralife" => game[id].ring_bonuses, |count: i8| game[id].ring_bonuses = count.into();
        "continues" = game[id].records.continues;
        "gotcontinue" = game[id].records.got_continue;
        "recordscore" = game[id].records.record_score;
        "numboxes" = game[id].records.monitors_broken;
        "totalring" = game[id].records.total_rings;
        "laps" = game[id].records.laps;
        "timeshit" = game[id].records.times_hit;

        "speed" = game[id].speed;
        "rmomx" = game[id].own_momentum.x;
        "rmomy" = game[id].own_momentum.y;
        "cmomx" = game[id].conveyed.x;
        "cmomy" = game[id].conveyed.y;
        "onconveyor" => game[id].conveyance as i32,
            |number: usize| game[id].conveyance = CONVEYANCES.get(number).copied().unwrap_or_default();
        "secondjump" = game[id].moves.second_jump;
        "homing" = game[id].moves.homing;
        "dashmode" = game[id].moves.dash_mode;
        "skidtime" = game[id].moves.skid_tics;
        "lastsidehit" = game[id].moves.last_side_hit;
        "dashspeed" = game[id].charge;
        "climbing" = game[id].climbing;
        "lastlinehit" => game[id].wall.map_or(-1, |line| line.0 as i32),
            |number: usize| game[id].wall = game.world.level.lines.id(number);
        "glidetime" = game[id].tics_gliding;
        "fly1" = game[id].lift;
        "aiming" => game[id].input.pitch, |pitch: Angle| {
            game[id].input.pitch = pitch;
            game.announce(Event::Aimed(id, pitch));
        };
        "drawangle" = game[id].draw_angle;
        "viewz" => game[id].view_z.or_else(|| {
            game.world.get(game[id].object).map(|body| body.position.z + camera::eye_height(game, id))
        }), |z: Fixed| game[id].view_z = Some(z);
        "viewheight" = game[id].view.height;
        "deltaviewheight" = game[id].view.height_change;
        "bob" = game[id].view.bob;
        "viewrollangle" = game[id].view.roll;
        "fovadd" = game[id].view.extra_fov;
        "followitem" => game[id].follower_type.unwrap_or_default(),
            |kind: TypeId| game[id].follower_type = Some(kind).filter(|kind| kind.0 != 0);
        "followmobj" => game[id].follower, |link: Link| game[id].follower = link.0;
        "awayviewmobj" => game[id].cut_away.object, |link: Link| cut_to(game, id, link.0);
        "awayviewtics" => game[id].cut_away.tics, |tics: _| cut_for(game, id, tics);
        "awayviewaiming" = game[id].cut_away.pitch;
        "flashpal" = game[id].flash.0;
        "flashcount" = game[id].flash.1;

        "normalspeed" = game[id].stats.normal_speed;
        "runspeed" = game[id].stats.run_speed;
        "actionspd" = game[id].stats.action_speed;
        "mindash" = game[id].stats.min_dash;
        "maxdash" = game[id].stats.max_dash;
        "height" = game[id].stats.height;
        "spinheight" = game[id].stats.spin_height;
        "jumpfactor" = game[id].stats.jump_factor;
        "thrustfactor" = game[id].stats.thrust_factor;
        "accelstart" = game[id].stats.accel_start;
        "acceleration" = game[id].stats.acceleration;
        "charability" => game[id].stats.ability.number(),
            |number: u8| game[id].stats.ability = Ability::from_number(number);
        "charability2" => game[id].stats.spin_ability.number(),
            |number: u8| game[id].stats.spin_ability = SpinAbility::from_number(number);
        "charflags" => game[id].stats.flags.bits(),
            |bits: u32| game[id].stats.flags = SkinFlags::from_bits_retain(bits);
        "camerascale" = game[id].stats.camera_scale;
        "shieldscale" = game[id].stats.shield_scale;
        "thokitem" => game[id].stats.thok_item.0, |kind: u32| game[id].stats.thok_item = TypeId(kind);
        "spinitem" => game[id].stats.spin_item.0, |kind: u32| game[id].stats.spin_item = TypeId(kind);
        "revitem" => game[id].stats.rev_item.0, |kind: u32| game[id].stats.rev_item = TypeId(kind);

        "angle_pos" = game[id].nights.angle[0];
        "old_angle_pos" = game[id].nights.angle[1];
        "oldscale" = game[id].nights.old_scale;
        "flyangle" = game[id].nights.fly_angle;
        "anotherflyangle" = game[id].nights.second_fly_angle;
        "bumpertime" = game[id].nights.bumper_tics;
        "drilltimer" = game[id].nights.drill_tics;
        "drillmeter" = game[id].nights.drill_meter;
        "drilldelay" = game[id].nights.drill_delay;
        "linkcount" = game[id].nights.link;
        "linktimer" = game[id].nights.link_tics;
        "maxlink" = game[id].nights.longest_link;
        "nightstime" = game[id].nights.tics_left;
        "bonustime" => game[id].nights.is_bonus_time,
            |on: Boolean| game[id].nights.is_bonus_time = on.0;
        "mare" = game[id].nights.mare.number;
        "marelap" = game[id].nights.mare.lap;
        "marebonuslap" = game[id].nights.mare.bonus_lap;
        "marescore" = game[id].nights.mare.score;
        "lastmare" = game[id].nights.last_mare.number;
        "lastmarelap" = game[id].nights.last_mare.lap;
        "lastmarebonuslap" = game[id].nights.last_mare.bonus_lap;
        "lastmarescore" = game[id].nights.last_mare.score;
        "totalmarelap" = game[id].nights.total.lap;
        "totalmarebonuslap" = game[id].nights.total.bonus_lap;
        "totalmarescore" = game[id].nights.total.score;
        "marebegunat" = game[id].nights.mare_began_at;
        "lapbegunat" = game[id].nights.lap_began_at;
        "startedtime" = game[id].nights.starting_tics;
        "lapstartedtime" = game[id].nights.lap_starting_tics;
        "finishedtime" = game[id].nights.finishing_tics;
        "lastmaretime" = game[id].nights.last_mare_tics;
        "finishedspheres" = game[id].nights.finishing_spheres;
        "finishedrings" = game[id].nights.finishing_rings;
        "textvar" = game[id].nights.text;
        "texttimer" = game[id].nights.text_tics;
        "axis1" => game[id].nights.axes[0], |link: Link| game[id].nights.axes[0] = link.0;
        "axis2" => game[id].nights.axes[1], |link: Link| game[id].nights.axes[1] = link.0;
        "capsule" => game[id].nights.capsule, |link: Link| game[id].nights.capsule = link.0;
        "drone" => game[id].nights.drone, |link: Link| game[id].nights.drone = link.0;

        "currentweapon" = game[id].weapons.current;
        "ringweapons" = game[id].weapons.held;
        "weapondelay" = game[id].weapons.delay;
        "tossdelay" = game[id].weapons.toss_delay;
        "ammoremoval" = game[id].weapons.ammo_removed;
        "ammoremovaltimer" = game[id].weapons.ammo_removed_tics;
        "ammoremovalweapon" = game[id].weapons.ammo_removed_weapon;
        "pity" = game[id].weapons.pity;
        "gotflag" = game[id].weapons.flags_held;

        "ctfteam" = game[id].session.team;
        "outofcoop" = game[id].session.is_out_of_coop;
        "bot" = game[id].session.bot;
        "botleader" = game[id].session.bot_leader;
        "blocked" = game[id].session.is_blocked;
        "lastbuttons" = game[id].session.last_buttons;
        "jointime" = game[id].session.tics_joined;
        "quittime" = game[id].session.tics_gone;
        "lastinputtime" = game[id].session.tics_idle;
        "availabilities" => game[id].session.unlocked_skins;
        "ping" => 0;
    },
    ..Class::LASTING
};

fn name(game: &Game, id: PlayerId) -> String {
    let (player, console) = (&game[id], &game.scripts.console);
    let usual = match console.find("name").filter(|_| id.0 == 0) {
        Some(place) => Some(console.variables[place].text.as_str()),
        None => game.assets().skins().get(usize::from(player.skin)).map(|it| it.real_name.as_str()),
    };
    player.session.name.as_deref().or(usual).unwrap_or_default().to_owned()
}

/// Gives a player another object, and leaves its last as an ordinary one. Another player's is not taken.
fn possess(game: &mut Game, id: PlayerId, body: ObjectId) {
    if game[body].player.is_none() {
        let old = std::mem::replace(&mut game[id].object, body);
        game.world.get_mut(old).into_iter().for_each(|old| old.player = None);
        game[body].player = Some(id);
    }
}

/// The chase camera starts afresh whenever the view leaves it or comes back.
fn reset_view(game: &mut Game, id: PlayerId) {
    if id.0 == 0 && game.world.contains(game[id].object) {
        camera::reset_camera(game, id);
    }
}

fn cut_to(game: &mut Game, id: PlayerId, object: Option<ObjectId>) {
    let view = &mut game[id].cut_away;
    if std::mem::replace(&mut view.object, object) != object && view.tics != 0 {
        view.tics = if object.is_some() { view.tics } else { 0 };
        reset_view(game, id);
    }
}

fn cut_for(game: &mut Game, id: PlayerId, tics: i32) {
    let player = &mut game[id];
    if tics != 0 {
        player.cut_away.object.get_or_insert(player.object);
    }
    if (player.cut_away.tics == 0) != (tics == 0) {
        reset_view(game, id);
    }
    game[id].cut_away.tics = tics as _;
}

fn is_spectator(game: &Game, id: PlayerId) -> bool {
    game.world.get(game[id].object).is_some_and(|body| body.is_spectator)
}

fn post(game: &Game, id: PlayerId) -> Checkpoint {
    game[id].checkpoint.unwrap_or_default()
}

fn post_mut(game: &mut Game, id: PlayerId) -> &mut Checkpoint {
    game[id].checkpoint.get_or_insert_default()
}

pub(super) static COMMAND: Class = Class {
    name: "ticcmd_t",
    access: Access::Always,
    fields: fields! { |game, id: PlayerId|
        "forwardmove" => game[id].input.forward, |new: i8| input(game, id)?.forward = new;
        "sidemove" => game[id].input.side, |new: i8| input(game, id)?.side = new;
        "buttons" => game[id].input.buttons, |new: crate::Buttons| input(game, id)?.buttons = new;
        "angleturn" => game[id].input.angle.signed() >> 16,
            |new: u32| input(game, id)?.angle = Angle::from_raw(new << 16);
        "aiming" => game[id].input.pitch.signed() >> 16,
            |new: u32| input(game, id)?.pitch = Angle::from_raw(new << 16);
        "latency" => 0;
    },
    ..Class::LASTING
};

/// Input is the one thing that `PlayerCmd` may change.
fn input(game: &mut Game, id: PlayerId) -> Result<&mut crate::Input> {
    if game.scratch.canvas.is_some() {
        return fail("a HUD hook must not change the game");
    }
    Ok(&mut game[id].input)
}

pub(super) static POWERS: Class = Class {
    name: "player_t.powers",
    fields: fields! { |game, id: PlayerId, index|
        "#" => Powers::COUNT;
        "[]" => game[id].power(within(game, index, Powers::COUNT)?), |value: u16| {
            let number = within(game, index, Powers::COUNT)?;
            game[id].set_power(number, value)
        };
    },
    ..Class::LASTING
};

pub(super) static CAMERA: Class = Class {
    name: "camera_t",
    // The camera affects only how its player is drawn.
    access: Access::Always,
    fields: fields! { |game, id: PlayerId|
        "chase" => !game[id].camera.is_first_person, |on: Boolean| {
            if let Some(variable) = console::find(game, "chasecam") {
                console::set(game, variable, if on.0 { "On" } else { "Off" }, true)?;
            }
        };
        // SRB2 sets it for the one frame after the camera has been reset.
        "reset" => game[id].camera.before == game[id].camera.now;
        "momx" = game[id].camera.momentum.x;
        "momy" = game[id].camera.momentum.y;
        "momz" = game[id].camera.momentum.z;
        "radius" = game[id].camera.radius;
        "height" = game[id].camera.height;
        "floorz" = game[id].camera.floor;
        "ceilingz" = game[id].camera.ceiling;
        "x" => game[id].camera.now.eye.x;
        "y" => game[id].camera.now.eye.y;
        "z" = game[id].camera.now.eye.z;
        "angle" = game[id].camera.now.angle;
        "aiming" = game[id].camera.now.pitch;
        "subsector" => {
            require(game, Access::Reads)?;
            game.world.level.subsector_at(game[id].camera.now.eye.xy())
        };
    },
    ..Class::LASTING
};
