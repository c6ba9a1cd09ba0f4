//! Maces, chains and fire bars: rows of objects that turn or swing about a pivot.

use std::ops::ControlFlow;

use engine_core::level::Thing;
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectFlags, ObjectId, TypeId};

use super::thinkers::{Think, until};
use crate::definitions::Definitions;
use crate::definitions::types;
use crate::state::thinkers::maces::{Mace, MaceStyle, Seat};
use crate::{Game, audio, objects};

/// The most objects that one pivot holds.
const MOST_PIECES: usize = 1024;

/// A mace rests while every player is more than this far from its reach.
const WAKING_DISTANCE: Fixed = Fixed::from_int(4096);

/// The gap between the links of a type that gives none as its speed.
const USUAL_SPACING: Fixed = Fixed::from_int(24);

/// Each unit of speed turns a mace this many 8,192nds of a circle in a tic. It also makes a
/// swinging one rise this many degrees to each side.
const SPEED_FACTOR: i32 = 16;

fn degrees(amount: i32) -> Angle {
    Angle::from_degrees(Fixed::from_int(amount.rem_euclid(360)))
}

/// What one spoke is made of.
#[derive(Clone, Copy, Debug)]
struct Parts {
    link: Option<TypeId>,
    end: Option<TypeId>,
    /// How many spacings there are from each piece to the next.
    stride: i32,
}

impl Parts {
    /// A mixed pivot has a handle on each spoke that the others would leave out.
    fn of(
        pivot: TypeId,
        thing: &Thing,
        style: MaceStyle,
        is_left_out: bool,
        all: &Definitions,
    ) -> Self {
        let sized = |small, big| Some(if style.contains(MaceStyle::BIG) { big } else { small });
        let chain = sized(types::SMALLMACECHAIN, types::BIGMACECHAIN);
        let handle = sized(types::SMALLGRABCHAIN, types::BIGGRABCHAIN);
        let fire = sized(types::SMALLFIREBAR, types::BIGFIREBAR);
        let named = |arg: usize| all.object_type(thing.strings[arg].as_deref()?);
        let (link, end) = match pivot {
            types::CHAINMACEPOINT if is_left_out => (chain, handle),
            _ if is_left_out => (None, None),
            types::CHAINPOINT => (chain, handle),
            types::SPRINGBALLPOINT => {
                (Some(types::SMALLMACECHAIN), sized(types::YELLOWSPRINGBALL, types::REDSPRINGBALL))
            }
            types::FIREBARPOINT => (fire, fire),
            types::CUSTOMMACEPOINT => (named(1), named(0)),
            _ => (chain, sized(types::SMALLMACE, types::BIGMACE)),
        };
        match end != handle && style.contains(MaceStyle::ALL_ENDS) != (end == fire) {
            true => Self { link: end, end, stride: 2 },
            false => Self { link, end, stride: 1 },
        }
    }
}

/// The pieces that a thing asks for, and their seats at full scale. It stops one past the limit.
fn layout(
    pivot: TypeId,
    thing: &Thing,
    style: MaceStyle,
    all: &Definitions,
) -> Vec<(TypeId, Seat)> {
    let count = |arg: usize| thing.args[arg].unsigned_abs().min(MOST_PIECES as u32) as i32;
    let (length, spokes, width, left_out, gap) =
        (count(0), count(1) + 1, count(2), count(6), count(7));
    let spacing = |kind: TypeId| match all.types[kind].speed {
        ..=0 => USUAL_SPACING,
        speed => Fixed::from_raw(speed),
    };
    let parts = |spoke: i32| {
        let is_left_out = (spoke * left_out) % spokes + left_out >= spokes;
        Parts::of(pivot, thing, style, is_left_out, all)
    };

    let rows = (0..spokes).flat_map(|spoke| {
        let Parts { link, end, stride } = parts(spoke);
        let lead = degrees(360 * spoke / spokes);
        let seat = move |kind, out: i32, aside: i32| {
            let step = spacing(kind);
            (kind, Seat { lead, out: step * (out * stride), aside: step * (2 * aside) })
        };
        // A wide spoke is a bar of ends, which hangs from a chain at each side.
        let first =
            if spoke == 0 && style.contains(MaceStyle::LINK_AT_PIVOT) { 0 } else { gap + 1 };
        let sides = [-width, width].into_iter().take(if width == 0 { 1 } else { 2 });
        let ends = (-width..=width).filter_map(move |aside| Some(seat(end?, length, aside)));
        ends.chain(sides.flat_map(move |aside| {
            (first..length).filter_map(move |out| Some(seat(link?, out, aside)))
        }))
    });
    rows.take(MOST_PIECES + 1).collect()
}

pub(super) fn start_maces(game: &mut Game) {
    for pivot in game.objects_where(|game, id| {
        matches!(
            game[id].kind,
            types::MACEPOINT
                | types::CHAINMACEPOINT
                | types::SPRINGBALLPOINT
                | types::CHAINPOINT
                | types::FIREBARPOINT
                | types::CUSTOMMACEPOINT
        )
    }) {
        if let Some(thing) = game.world.get(pivot).and_then(|pivot| pivot.thing) {
            let mace = Mace::build(game, pivot, &game.world.level.things[thing].clone());
            game.specials.thinkers.start(&[], mace);
        }
    }
}

impl Mace {
    fn build(game: &mut Game, pivot: ObjectId, thing: &Thing) -> Self {
        let style = MaceStyle::from_bits_truncate(thing.args[8]);
        let mut layout = layout(game[pivot].kind, thing, style, &game.definitions);
        if layout.len() > MOST_PIECES {
            layout.truncate(MOST_PIECES);
            game.report_over_budget(format!("a mace gets only its first {MOST_PIECES} pieces"));
        }
        let mut mace = Self {
            pivot,
            pieces: Vec::new(),
            style,
            speed: (thing.args[3] as i16 as i32).abs() * SPEED_FACTOR,
            phase: degrees(thing.args[4]),
            pinch: degrees(thing.args[5]),
            pitch: degrees(thing.pitch.into()),
            roll: degrees(thing.roll.into()),
            reach: layout.iter().map(|(_, seat)| seat.out).max().unwrap_or_default(),
        };
        for (kind, seat) in layout {
            if let Some(id) = objects::spawn_from(game, pivot, FixedVec3::ZERO, kind) {
                let flags = &mut game[id].flags;
                flags.insert(ObjectFlags::NO_GRAVITY);
                let no_clip = ObjectFlags::NO_CLIP | ObjectFlags::NO_CLIP_HEIGHT;
                flags.set(no_clip, !style.contains(MaceStyle::STOPS_AT_PLANES));
                mace.pieces.push((id, seat));
            }
        }
        mace.arrange(game);
        mace.pieces.iter().for_each(|&(id, _)| game[id].skip_interpolation());
        mace
    }

    /// How far through its cycle the first spoke is. It goes by the clock, so a rest is not seen.
    fn cycle(&self, time: u32) -> Angle {
        self.phase + Angle::from_step(time.wrapping_mul(self.speed as u32) % 8192)
    }

    /// A seat's offset from the pivot, which faces `yaw`.
    fn offset(&self, seat: Seat, cycle: Angle, yaw: Angle) -> FixedVec3 {
        let mut turn = cycle + seat.lead;
        if self.style.contains(MaceStyle::SWINGS) {
            let swing = Angle::from_degrees(turn.cos() * self.speed.min(i16::MAX.into()));
            turn = -Angle::DEG_90 - swing;
        }
        let cone = FixedVec2::polar(-self.pinch, seat.out);
        let wheel = FixedVec2::polar(turn + self.roll, cone.x);
        let tilted = FixedVec2::new(cone.y + seat.aside, wheel.y).rotated(self.pitch);
        FixedVec2::new(wheel.x, tilted.x).rotated(yaw).extend(tilted.y)
    }

    fn arrange(&self, game: &mut Game) {
        let pivot = &game[self.pivot];
        let (centre, yaw, scale) = (pivot.position, pivot.angle, pivot.scale);
        let cycle = self.cycle(game.world.time);
        for &(id, seat) in &self.pieces {
            let place = centre + self.offset(seat, cycle, yaw) * scale;
            if let Some(piece) = game.world.get_mut(id) {
                piece.position.z = place.z - piece.height / 2;
                game.world.place(id, place.xy());
            }
        }
    }

    fn is_awake(&self, game: &Game) -> bool {
        let pivot = &game[self.pivot];
        let is_near = |player| {
            let distance = (game.body(player).xy() - pivot.xy()).approx_length();
            distance - self.reach * pivot.scale < WAKING_DISTANCE
        };
        self.style.contains(MaceStyle::NEVER_RESTS) || game.player_ids().any(is_near)
    }

    /// The first end is heard once in each half of the cycle.
    fn whoosh(&self, game: &mut Game) {
        let side = |time| self.cycle(time).cos().is_positive();
        let passes = side(game.world.time) != side(game.world.time.wrapping_sub(1));
        if let Some(&(end, _)) = self.pieces.first()
            && passes
            && !self.style.contains(MaceStyle::SILENT)
            && game.world.contains(end)
        {
            audio::play_sound(game, game.type_of(end).active_sound, Some(end));
        }
    }
}

impl Think for Mace {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let has_pivot = game.world.contains(self.pivot);
        if has_pivot && self.is_awake(game) {
            self.arrange(game);
            self.whoosh(game);
        }
        until(!has_pivot)
    }
}
