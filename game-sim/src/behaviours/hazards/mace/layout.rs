//! Which pieces a pivot holds, and where each one sits.

use engine_core::level::Thing;
use engine_core::math::{Angle, Fixed};
use engine_core::world::TypeId;

use crate::definitions::{Definitions, types};

/// Any more spokes, links or width would be cut short anyway.
const LARGEST_COUNT: i32 = 1 << 12;

bitflags::bitflags! {
    /// A pivot's ninth argument.
    #[derive(Clone, Copy, Debug)]
    pub(super) struct Style: i32 {
        const BIG = 1;
        const SILENT = 1 << 1;
        /// A player who hangs from it can turn it.
        const STEERABLE = 1 << 2;
        const SWINGS = 1 << 3;
        /// The links are of the same type as the end. For a fire bar it means the opposite.
        const ALL_ENDS = 1 << 4;
        const LINK_AT_PIVOT = 1 << 5;
        const CLIPS = 1 << 6;
        const NEVER_RESTS = 1 << 7;
    }
}

impl Style {
    pub fn of(thing: &Thing) -> Self {
        Self::from_bits_truncate(thing.args[8])
    }
}

/// One object of a mace. Distances count the gaps between links.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub kind: TypeId,
    /// How far its spoke is behind, in steps of the sine table.
    pub lag: i32,
    /// Its distance along the spoke.
    pub out: i32,
    /// Its distance along the axle.
    pub aside: i32,
    pub is_end: bool,
    /// Whether it makes the spoke's sound.
    pub is_heard: bool,
}

/// A chain of links that leads to an end. A wide one has a bar of ends between two chains.
#[derive(Clone, Copy, Debug)]
struct Spoke {
    link: Option<TypeId>,
    end: Option<TypeId>,
    /// The end's place, counting pieces from the pivot.
    length: i32,
    /// The gaps from one link to the next.
    stride: i32,
    /// The gaps from one end to the next, along a bar.
    bar_stride: i32,
}

pub(super) struct Layout {
    spoke: Spoke,
    /// What takes the place of a spoke that is left out.
    substitute: Option<Spoke>,
    spoke_count: i32,
    /// One spoke in so many is left out; 0 is none.
    left_out_every: i32,
    /// How many links nearest the pivot are left out.
    gap: i32,
    half_width: i32,
    style: Style,
}

impl Layout {
    /// There is none if the thing asks for nothing.
    pub fn of(pivot: TypeId, thing: &Thing, all: &Definitions) -> Option<Self> {
        let style = Style::of(thing);
        let count = |arg: usize| thing.args[arg].clamp(-LARGEST_COUNT, LARGEST_COUNT);
        let (links, spoke_count, left_out) = (count(0).abs(), count(1) + 1, count(6));
        let (is_chain, is_mixed) = (pivot == types::CHAINPOINT, pivot == types::CHAINMACEPOINT);

        let (chain, end) = parts(pivot, thing, style, all);
        if chain.or(end).is_none() || spoke_count <= 0 || is_chain && links == 0 {
            return None;
        }
        let all_ends =
            !is_chain && style.contains(Style::ALL_ENDS) != (pivot == types::FIREBARPOINT);
        let spoke = Spoke {
            link: if all_ends { end } else { chain },
            end,
            length: links + i32::from(!is_chain),
            stride: if all_ends || chain.is_none() { 2 } else { 1 },
            bar_stride: if is_chain || end == chain { 1 } else { 2 },
        };
        let handle = parts(types::CHAINPOINT, thing, style, all).1;
        let substitute = Spoke { link: chain, end: handle, stride: 1, bar_stride: 1, ..spoke };
        Some(Self {
            spoke,
            substitute: is_mixed.then_some(substitute),
            spoke_count,
            left_out_every: match (1..spoke_count).contains(&left_out) {
                true => spoke_count / left_out,
                false => spoke_count * i32::from(is_mixed),
            },
            gap: count(7).min(links - 1).max(0),
            half_width: count(2).max(0),
            style,
        })
    }

    /// Every piece, in the order in which they are chained. Wide spokes alternate in direction.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let apart = Angle::from_degrees(Fixed::from_int(360) / self.spoke_count).step() as i32;
        let sides = [self.half_width, -self.half_width].into_iter().cycle();
        self.spokes().zip(sides).flat_map(move |((index, spoke), side)| {
            let (lag, is_heard) = ((index + 1) * apart, self.is_heard(index));
            let pieces = self.pieces_of(spoke, side).into_iter();
            pieces.map(move |piece| Piece { lag, is_heard: is_heard && piece.is_heard, ..piece })
        })
    }

    fn spokes(&self) -> impl Iterator<Item = (i32, Spoke)> {
        let mut last_stride = self.spoke.stride;
        (0..self.spoke_count).filter_map(move |index| {
            let spoke = match (self.spoke_count - 1 - index).checked_rem(self.left_out_every) {
                // It reaches about as far as the spoke before.
                Some(0) => {
                    Spoke { length: 1 + (self.spoke.length - 1) * last_stride, ..self.substitute? }
                }
                _ => self.spoke,
            };
            last_stride = spoke.stride;
            Some((index, spoke))
        })
    }

    /// The spokes of a swinging mace all pass at once, so only the last one or two are heard.
    fn is_heard(&self, index: i32) -> bool {
        let heard = if self.left_out_every > 1 { 2 } else { 1 };
        !self.style.contains(Style::SWINGS) || index >= self.spoke_count - heard
    }

    /// Out from the pivot at one side of the axle, across the bar, and back at the other side.
    fn pieces_of(&self, spoke: Spoke, side: i32) -> Vec<Piece> {
        let piece = |kind, place: i32, aside| {
            let out = place * spoke.stride;
            Piece { kind, lag: 0, out, aside, is_end: false, is_heard: false }
        };
        let end = |aside| Some(Piece { is_end: true, ..piece(spoke.end?, spoke.length, aside) });
        let has_hub = self.spoke.end.is_some() && self.style.contains(Style::LINK_AT_PIVOT);
        let chain = |aside, length| {
            let hub = spoke.link.filter(|_| has_hub).map(|link| piece(link, 0, aside));
            let link = move |place| Some(piece(spoke.link?, place, aside));
            hub.into_iter().chain((self.gap + 1..length).filter_map(link))
        };

        let mut pieces = Vec::from_iter(chain(side, spoke.length).chain(end(side)));
        if side == 0 {
            pieces.last_mut().into_iter().for_each(|last| last.is_heard = true);
            return pieces;
        }
        let middle = if self.spoke.bar_stride == 1 { 0 } else { self.half_width & 1 };
        let bar = (1..2 * self.half_width / spoke.bar_stride)
            .filter_map(|step| end(side - side.signum() * step * spoke.bar_stride));
        pieces.extend(bar.map(|piece| Piece { is_heard: piece.aside == middle, ..piece }));
        pieces.extend(end(-side));
        pieces.extend(chain(-side, spoke.length + i32::from(spoke.end.is_none())).rev());
        pieces
    }
}

/// The types of a pivot's links and ends.
fn parts(
    pivot: TypeId,
    thing: &Thing,
    style: Style,
    all: &Definitions,
) -> (Option<TypeId>, Option<TypeId>) {
    let sized = |small, big| Some(if style.contains(Style::BIG) { big } else { small });
    let named = |arg: usize| all.object_type(thing.strings[arg].as_deref()?);
    let chain = sized(types::SMALLMACECHAIN, types::BIGMACECHAIN);
    match pivot {
        types::CHAINPOINT => (chain, sized(types::SMALLGRABCHAIN, types::BIGGRABCHAIN)),
        types::SPRINGBALLPOINT => {
            (Some(types::SMALLMACECHAIN), sized(types::YELLOWSPRINGBALL, types::REDSPRINGBALL))
        }
        types::FIREBARPOINT => (None, sized(types::SMALLFIREBAR, types::BIGFIREBAR)),
        types::CUSTOMMACEPOINT => (named(1), named(0)),
        _ => (chain, sized(types::SMALLMACE, types::BIGMACE)),
    }
}
