//! The fields of a player, and of its input, powers and camera.

use super::prelude::*;
use super::skins::{BREAKS_WALLS, colour_number, skin_flags};
use crate::player::{Ability, Carrier, Life, Pose, Powers};

handles!(PlayerId => PLAYER);

parts! {
    /// A player's input.
    Command(PlayerId) => COMMAND;
    PowersOf(PlayerId) => POWERS;
    CameraOf(PlayerId) => CAMERA;
}

const LIVES: [Life; 3] = [Life::Alive, Life::Dead, Life::Reborn];

pub(super) static PLAYER: Class = Class {
    name: "player_t",
    unknown_fields: UnknownFields::CanBeAdded,
    inert: "bot ctfteam gotflag quittime jointime dashmode homing secondjump skidtime timeshit \
        weapondelay currentweapon ringweapons ammoremoval ammoremovaltimer ammoremovalweapon \
        thokitem spinitem revitem camerascale=65536 shieldscale=65536 viewrollangle \
        lastbuttons continues mare totalmarescore nightstime drillmeter bonustime=false \
        outofcoop=false",
    fields: fields! { |cx, id: PlayerId|
        "#" => id.0;
        "name" => format!("Player {}", id.0 + 1);
        "mo" => (!is_spectator(cx, id)).then_some(cx[id].object);
        "realmo" => cx[id].object;
        "cmd" => Command(id);
        "powers" => PowersOf(id);
        "pflags" = cx[id].flags;
        "spectator" => is_spectator(cx, id), |on: bool| {
            let body = cx[id].object;
            cx.world.get_mut(body).map(|body| body.is_spectator = on)
        };
        "playerstate" => cx[id].life as i32,
            |life: Value| cx[id].life = LIVES[within(cx, &life, LIVES.len())?];
        "panim" => cx[id].pose as i32, |pose: i32| cx[id].pose = Pose::from_number(pose);
        "skin" => cx[id].skin;
        "skincolor" => cx[id].colour, |colour: Value| cx[id].colour = colour_number(cx, &colour)?;

        "rings" => cx[id].rings, |count: i16| cx[id].rings = count.into();
        "spheres" => cx[id].spheres, |count: i16| cx[id].spheres = count.into();
        "lives" => cx[id].lives, |count: i8| cx[id].lives = count.into();
        "score" = cx[id].score;
        "scoreadd" = cx[id].kill_chain;
        "realtime" = cx[id].time;
        "exiting" = cx[id].exiting;
        "deadtimer" = cx[id].tics_dead;
        "losstime" = cx[id].loss_time;
        "starpostnum" => cx[id].checkpoint.map_or(0, |post| post.number);
        "starposttime" => cx[id].checkpoint.map_or(0, |post| post.time);
        "starpostangle" => cx[id].checkpoint.map_or(Angle::ZERO, |post| post.angle);
        "starpostscale" => cx[id].checkpoint.map_or(Fixed::ZERO, |_| Fixed::ONE);
        "starpostx" => cx[id].checkpoint.map_or(0, |post| post.position.x.to_int());
        "starposty" => cx[id].checkpoint.map_or(0, |post| post.position.y.to_int());
        "starpostz" => cx[id].checkpoint.map_or(0, |post| post.position.z.to_int());

        "speed" = cx[id].speed;
        "rmomx" = cx[id].own_momentum.x;
        "rmomy" = cx[id].own_momentum.y;
        "cmomx" = cx[id].conveyed.x;
        "cmomy" = cx[id].conveyed.y;
        "dashspeed" = cx[id].charge;
        "climbing" = cx[id].climbing;
        "lastlinehit" => cx[id].wall.map_or(-1, |line| line.0 as i32),
            |number: usize| cx[id].wall = cx.level().lines.id(number);
        "glidetime" = cx[id].tics_gliding;
        "fly1" = cx[id].lift;
        "aiming" = cx[id].input.pitch;
        "drawangle" => cx[id].draw_angle.or(cx.world.get(cx[id].object).map(|body| body.angle)),
            |angle: Angle| cx[id].draw_angle = Some(angle);
        "viewz" => cx.world.get(cx[id].object).map(|body| body.position.z + cx.eye_height(id));
        "followitem" => cx[id].follower_type.unwrap_or_default(),
            |kind: TypeId| cx[id].follower_type = Some(kind).filter(|kind| kind.0 != 0);
        "followmobj" = cx[id].follower;
        "awayviewmobj" => cx[id].cut_away.map(|(object, _)| object), |object: Option<ObjectId>| {
            let tics = cx[id].cut_away.map_or(1, |(_, tics)| tics);
            cx[id].cut_away = object.map(|object| (object, tics));
        };
        "awayviewtics" => cx[id].cut_away.map_or(0, |(_, tics)| tics), |tics: i32| {
            let object = cx[id].cut_away.map(|(object, _)| object).unwrap_or_default();
            cx[id].cut_away = (tics > 0).then_some((object, tics as u32));
        };
        "awayviewaiming" = cx[id].cut_away_pitch;
        "botleader capsule" => None::<ObjectId>;
        "flashpal" = cx[id].flash.0;
        "flashcount" = cx[id].flash.1;

        "normalspeed" = cx[id].stats.normal_speed;
        "runspeed" = cx[id].stats.run_speed;
        "actionspd" = cx[id].stats.action_speed;
        "mindash" = cx[id].stats.min_dash;
        "maxdash" = cx[id].stats.max_dash;
        "height" = cx[id].stats.height;
        "spinheight" = cx[id].stats.spin_height;
        "jumpfactor" = cx[id].stats.jump_factor;
        "thrustfactor" => cx[id].stats.thrust_factor, |n: u8| cx[id].stats.thrust_factor = n.into();
        "accelstart" => cx[id].stats.accel_start, |n: u8| cx[id].stats.accel_start = n.into();
        "acceleration" => cx[id].stats.acceleration, |n: u8| cx[id].stats.acceleration = n.into();
        "charability" => cx[id].stats.ability.number(), |number: i32| set_ability(cx, id, number);
        "charability2" => i32::from(cx[id].stats.spins), |n: i32| cx[id].stats.spins = n == 1;
        "charflags" => skin_flags(&cx[id].stats), |flags: i32| {
            cx[id].stats.breaks_walls = flags & BREAKS_WALLS != 0;
            cx[id].stats.unused_flags = flags & !BREAKS_WALLS;
        };
    },
    ..Class::LASTING
};

fn is_spectator(cx: &Context, id: PlayerId) -> bool {
    cx.world.get(cx[id].object).is_some_and(|body| body.is_spectator)
}

fn set_ability(cx: &mut Context, id: PlayerId, number: i32) {
    let ability = Ability::named(&number.to_string());
    if ability.is_none() {
        cx.runtime.warn_once(format!("ability {number} is not supported, so the player has none"));
    }
    cx[id].stats.ability = ability.unwrap_or_default();
}

pub(super) static COMMAND: Class = Class {
    name: "ticcmd_t",
    access: Access::Always,
    inert: "latency",
    fields: fields! { |cx, id: PlayerId|
        "forwardmove" => cx[id].input.forward, |new: i8| input(cx, id)?.forward = new;
        "sidemove" => cx[id].input.side, |new: i8| input(cx, id)?.side = new;
        "buttons" => cx[id].input.buttons, |new: crate::Buttons| input(cx, id)?.buttons = new;
        "angleturn" => cx[id].input.angle.signed() >> 16,
            |new: u32| input(cx, id)?.angle = Angle::from_raw(new << 16);
        "aiming" => cx[id].input.pitch.signed() >> 16,
            |new: u32| input(cx, id)?.pitch = Angle::from_raw(new << 16);
    },
    ..Class::LASTING
};

/// Input is the one thing that `PlayerCmd` may change.
fn input<'a>(cx: &'a mut Context, id: PlayerId) -> Result<&'a mut crate::Input> {
    if cx.runtime.hud.borrow().is_drawing {
        return fail("a HUD hook must not change the game");
    }
    Ok(&mut cx[id].input)
}

const CARRY: usize = 4;

pub(super) static POWERS: Class = Class {
    name: "player_t.powers",
    fields: fields! { |cx, id: PlayerId, index|
        "#" => Powers::COUNT;
        "[]" => match (within(cx, index, Powers::COUNT)?, cx[id].carrier) {
            (CARRY, Some(Carrier::Tube(_))) => 6,
            (CARRY, Some(Carrier::Rope(_))) => 7,
            (CARRY, Some(Carrier::Fan(_))) => 13,
            (number, _) => *cx[id].power(number),
        }, |value: u16| {
            let number = within(cx, index, Powers::COUNT)?;
            *cx[id].power(number) = value;
            cx[id].carrier.take_if(|_| number == CARRY && value == 0)
        };
    },
    ..Class::LASTING
};

pub(super) static CAMERA: Class = Class {
    name: "camera_t",
    // The camera never affects the simulation.
    access: Access::Always,
    inert: "chase=true momx momy momz radius=1310720 height=1048576",
    fields: fields! { |cx, id: PlayerId|
        "x" => cx[id].camera.now.eye.x;
        "y" => cx[id].camera.now.eye.y;
        "z" = cx[id].camera.now.eye.z;
        "angle" = cx[id].camera.now.angle;
        "aiming" = cx[id].camera.now.pitch;
        "subsector" => {
            cx.require(Access::Reads)?;
            cx.world.level.subsector_at(cx[id].camera.now.eye.xy())
        };
    },
    ..Class::LASTING
};
