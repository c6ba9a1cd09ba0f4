//! The three flag words of an object, with the values that SRB2's scripts use.

use bitflags::bitflags;

bitflags! {
    /// What an object is (`MF_`). Its type gives the starting value.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ObjectFlags: u32 {
        /// Does something when a player touches it.
        const SPECIAL = 1;
        /// Blocks other solid objects.
        const SOLID = 1 << 1;
        /// Can be damaged.
        const SHOOTABLE = 1 << 2;
        /// Is in no sector's list, and so is not drawn.
        const NO_SECTOR = 1 << 3;
        /// Is not in the blockmap, so nothing runs into it.
        const NO_BLOCKMAP = 1 << 4;
        /// Is meant to collide as a thin sheet.
        const PAPER_COLLISION = 1 << 5;
        /// Players can push it.
        const PUSHABLE = 1 << 6;
        /// A boss.
        const BOSS = 1 << 7;
        /// Is placed hanging from the ceiling.
        const SPAWN_CEILING = 1 << 8;
        /// Does not fall.
        const NO_GRAVITY = 1 << 9;
        /// Plays a background sound.
        const AMBIENT = 1 << 10;
        /// Slides along walls.
        const SLIDE = 1 << 11;
        /// Passes through lines and objects.
        const NO_CLIP = 1 << 12;
        /// Flies up and down towards its target.
        const FLOAT = 1 << 13;
        /// The picture that rises from a monitor.
        const BOX_ICON = 1 << 14;
        /// Hurts what it hits, and explodes.
        const MISSILE = 1 << 15;
        /// Launches players.
        const SPRING = 1 << 16;
        /// Rebounds from walls.
        const BOUNCE = 1 << 17;
        /// Pops when attacked.
        const MONITOR = 1 << 18;
        /// Takes no turns.
        const NO_THINK = 1 << 19;
        /// Hurts by fire, and goes out in water.
        const FIRE = 1 << 20;
        /// Passes through floors and ceilings.
        const NO_CLIP_HEIGHT = 1 << 21;
        /// An enemy.
        const ENEMY = 1 << 22;
        /// Takes a shorter turn.
        const SCENERY = 1 << 23;
        /// Hurts on contact.
        const PAIN = 1 << 24;
        /// Stops dead at a wall.
        const STICKY = 1 << 25;
        /// A NiGHTS power-up.
        const NIGHTS_ITEM = 1 << 26;
        /// Passes through objects.
        const NO_CLIP_THING = 1 << 27;
        /// A missile that survives the floor, or a monitor that comes back.
        const GRENADE_BOUNCE = 1 << 28;
        /// Runs its first state's action.
        const RUN_SPAWN_ACTION = 1 << 29;

        /// An object with none of these is never met.
        const TANGIBLE = Self::SOLID.bits() | Self::SPECIAL.bits() | Self::PAIN.bits()
            | Self::SHOOTABLE.bits() | Self::SPRING.bits();
        /// An object with none of these does nothing to what it moves into, unless it is a player.
        const ACTS_ON_MEETING = Self::SPECIAL.bits() | Self::PAIN.bits() | Self::MISSILE.bits()
            | Self::PUSHABLE.bits();
        /// Enemies and bosses.
        const HOSTILE = Self::ENEMY.bits() | Self::BOSS.bits();
    }
}

bitflags! {
    /// Options that a map, an action or a script gives one object (`MF2_`).
    /// Bits without a name here are kept for scripts.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modes: u32 {
        /// Is part of a NiGHTS track.
        const AXIS = 1 << 0;
        /// Moves along x only.
        const TWO_D = 1 << 1;
        /// Does not come back once it is taken.
        const NO_RESPAWN = 1 << 2;
        /// Is not drawn.
        const HIDDEN = 1 << 3;
        /// A thrown ring of the automatic kind.
        const AUTOMATIC = 1 << 4;
        /// A thrown ring of the rail kind.
        const RAIL = 1 << 5;
        /// A thrown ring that bounces.
        const BOUNCING_RING = 1 << 6;
        /// A thrown ring that explodes.
        const EXPLOSION = 1 << 7;
        /// A thrown ring that scatters.
        const SCATTER = 1 << 8;
        /// A missile whose owner has died since.
        const BEYOND_THE_GRAVE = 1 << 9;
        /// A pushable that keeps sliding.
        const SLIDE_PUSH = 1 << 10;
        /// A pushable that moves along one axis at a time.
        const CLASSIC_PUSH = 1 << 11;
        /// Reverses whether a homing attack can aim at it.
        const INVERT_AIMABLE = 1 << 12;
        /// Is floating to a height at which it can move.
        const IN_FLOAT = 1 << 13;
        /// Is a piece of an explosion.
        const DEBRIS = 1 << 14;
        /// Is being drawn in by a NiGHTS loop.
        const NIGHTS_PULL = 1 << 15;
        /// Has just attacked.
        const JUST_ATTACKED = 1 << 16;
        /// Is firing.
        const FIRING = 1 << 17;
        /// Is firing its stronger attack.
        const SUPER_FIRE = 1 << 18;
        /// Is drawn nearly transparent.
        const SHADOW = 1 << 19;
        /// A monitor that comes back as a strong one. Other types use it as an option.
        const STRONG_BOX = 1 << 20;
        /// Falls upwards.
        const FLIP = 1 << 21;
        /// Is charging, without friction.
        const SKULL_FLY = 1 << 22;
        /// Is flashing after a hit, and immune.
        const FRET = 1 << 23;
        /// A boss whose defeat ends the level, with no capsule.
        const BOSS_NO_TRAP = 1 << 24;
        /// A boss that is fleeing.
        const BOSS_FLEE = 1 << 25;
        /// A boss whose defeat has taken effect.
        const BOSS_DEAD = 1 << 26;
        /// An option whose meaning depends on the type.
        const AMBUSH = 1 << 27;
        /// Is sorted and lit with its tracer.
        const LINK_DRAW = 1 << 28;
        /// Follows its target as a shield does.
        const SHIELD = 1 << 29;
        /// Is drawn flat on the floor.
        const SPLAT = 1 << 30;

        const _ = !0;
    }
}

bitflags! {
    /// What movement has found out about an object (`MFE_`).
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Status: u16 {
        /// Its stored floor is up to date and is not another object.
        const ON_GROUND = 1;
        /// It landed in this tic.
        const JUST_HIT_FLOOR = 1 << 1;
        /// Its head is above water that it is in.
        const TOUCHING_WATER = 1 << 2;
        /// Its middle is under water.
        const UNDERWATER = 1 << 3;
        /// It took a step up or down in this tic.
        const JUST_STEPPED = 1 << 4;
        /// It is upside down.
        const FLIPPED = 1 << 5;
        /// The water is goo.
        const GOO = 1 << 6;
        /// The water is lava.
        const LAVA = 1 << 7;
        /// A carrier or pusher has moved it in this tic, and others may not.
        const PUSHED = 1 << 8;
        /// A spring has fired at it in this tic.
        const SPRUNG = 1 << 9;
        /// It takes its platform's speed when it leaves the ground.
        const CARRIED_UP = 1 << 10;
        /// Whether it faces its tracer is being checked.
        const TRACER_ANGLE = 1 << 11;
        /// Its skin's super form is shown, whatever its player is.
        const FORCE_SUPER = 1 << 12;
        /// Its skin's ordinary form is shown, whatever its player is.
        const FORCE_NO_SUPER = 1 << 13;

        const _ = !0;
    }
}
