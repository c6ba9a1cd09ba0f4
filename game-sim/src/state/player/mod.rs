//! A player: all that is not in its object.

pub(crate) mod bot;
pub(crate) mod camera;
pub(crate) mod carrier;
pub(crate) mod flags;
pub(crate) mod input;
pub(crate) mod life;
pub(crate) mod modes;
pub(crate) mod moves;
pub(crate) mod pose;
pub(crate) mod powers;
pub(crate) mod stats;

use std::hash::Hash;

use engine_core::graphics::Assets;
use engine_core::level::LineId;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{ObjectId, TypeId};

use self::bot::BotMemory;
use self::camera::Camera;
use self::carrier::{Carrier, Conveyance};
use self::flags::PlayerFlags;
use self::input::Input;
use self::life::{Checkpoint, Life};
use self::modes::{CutAway, Nights, Records, Session, ViewMotion, Weapons};
use self::moves::Moves;
use self::pose::Pose;
use self::powers::{Powers, Shield};
use self::stats::Stats;
use crate::content::skins::follow_item;
use crate::definitions::Definitions;

const STARTING_LIVES: i32 = 3;

/// One player. Where the player is and how fast it moves are in its object.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
#[doc(alias = "player_t")]
pub struct Player {
    /// Whether anyone is in this slot.
    pub is_in_game: bool,
    /// The object that it controls.
    pub object: ObjectId,
    /// This tic's input.
    pub input: Input,
    /// How it runs and jumps, from its skin.
    pub stats: Stats,
    /// Its skin's place among the assets' skins.
    pub skin: u8,
    /// The player's skin colour.
    pub colour: u16,

    /// What it is doing.
    pub flags: PlayerFlags,
    /// The class of its animation, which is all that movement knows of it.
    pub pose: Pose,
    /// Whether it is alive.
    pub life: Life,
    /// The player's powers, most of which count down in tics.
    pub powers: Powers,
    /// The shield that the player has.
    pub shield: Shield,
    /// What has hold of it.
    pub carrier: Option<Carrier>,

    /// The part of its momentum that it owes to conveyors, wind and polyobjects.
    pub(crate) conveyed: FixedVec2,
    /// Which of those is at work.
    pub(crate) conveyance: Conveyance,
    /// The rest of its momentum, as it was before this tic's thrust.
    pub(crate) own_momentum: FixedVec2,
    /// Whether it stood on something when it was last steered.
    pub(crate) on_ground: bool,
    /// The rough length of its own momentum.
    pub speed: Fixed,
    /// The speed that its spin dash has built up.
    pub charge: Fixed,

    /// Rings held.
    pub rings: i32,
    /// Blue spheres held.
    pub spheres: i32,
    /// Special stage tokens found.
    pub tokens: u32,
    /// Lives left, this one included.
    pub lives: i32,
    /// Points.
    pub score: u32,
    /// Tics spent in the level, up to the exit.
    pub time: u32,
    /// The last star post touched.
    pub checkpoint: Option<Checkpoint>,
    /// Tics until the level ends, once it has reached an exit.
    pub exiting: u32,

    /// The chase camera.
    pub camera: Camera,
    /// The type of an object that follows it about.
    pub follower_type: Option<TypeId>,
    /// That object.
    pub(crate) follower: Option<ObjectId>,

    /// Enemies beaten since it last stood on the ground.
    pub(crate) kill_chain: u32,
    /// Grows with each loss of rings, and makes the next spill fly further.
    pub(crate) loss_time: i32,
    /// Extra lives that rings have given since it spawned.
    pub(crate) ring_bonuses: i32,
    pub(crate) tics_dead: u32,
    /// Tics of lift left from the last flap.
    pub(crate) lift: u8,
    pub(crate) tics_gliding: i32,
    /// While it is on a wall: 1, plus the tics for which it is still pressed in.
    pub(crate) climbing: u8,
    /// The wall that it last caught hold of.
    pub(crate) wall: Option<LineId>,
    /// The shield orbs that have had their turn, and move to it when the tic ends.
    pub(crate) orbs_to_move: Vec<ObjectId>,
    pub(crate) bot: BotMemory,
    /// The way that it is drawn facing, which some attacks go by too.
    pub(crate) draw_angle: Angle,
    /// The same when this tic began, for drawing between tics.
    pub(crate) previous_draw_angle: Angle,
    /// Where the game has turned its controls in this tic.
    pub(crate) turned_to: Option<Angle>,
    /// The height of its eye, if a script has set that in this tic.
    pub(crate) view_z: Option<Fixed>,
    /// A palette that is shown in place of the usual one, and for how many more tics.
    pub(crate) flash: (u16, u16),
    pub(crate) cut_away: CutAway,
    pub(crate) view: ViewMotion,
    pub(crate) moves: Moves,
    pub(crate) records: Records,
    pub(crate) nights: Nights,
    pub(crate) weapons: Weapons,
    pub(crate) session: Session,
}

impl Player {
    pub(crate) fn new(assets: &Assets, stock: &Definitions, skin: usize, auto_brake: bool) -> Self {
        let fallback = Default::default();
        let look = assets.skins().get(skin).unwrap_or(&fallback);
        Self {
            is_in_game: true,
            stats: Stats::of(look, stock),
            follower_type: follow_item(look, stock),
            skin: skin as u8,
            colour: stock.colour(&look.preferred_colour).unwrap_or_default(),
            flags: if auto_brake { PlayerFlags::AUTO_BRAKE } else { PlayerFlags::empty() },
            lives: STARTING_LIVES,
            records: Records { continues: 1, ..Records::default() },
            ..Self::default()
        }
    }

    /// Whether it has all of `flags`.
    pub fn is(&self, flags: PlayerFlags) -> bool {
        self.flags.contains(flags)
    }

    /// The way that it is drawn facing at a `fraction` of the last tic.
    pub(crate) fn draw_angle_between(&self, fraction: f64) -> Angle {
        let turn = f64::from((self.draw_angle - self.previous_draw_angle).signed()) * fraction;
        self.previous_draw_angle + Angle::from_raw(turn as i32 as u32)
    }

    /// Whether the variable `chasecam` is off.
    pub fn is_in_first_person(&self) -> bool {
        self.camera.is_first_person
    }

    /// Whether it is being shown the view from another object.
    pub fn is_watching_cut_away(&self) -> bool {
        self.cut_away.eye().is_some()
    }
}
