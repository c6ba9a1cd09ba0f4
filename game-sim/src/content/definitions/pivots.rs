//! The points that sprites roll about, as SOC and scripts give them.

use std::collections::BTreeMap;
use std::rc::Rc;

use engine_core::graphics::SpriteFrame;

/// A set of frames.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum PivotOwner {
    Sprite(u32),
    /// A skin's name, and the number of one of its animations.
    Animation(String, u8),
}

#[derive(Clone, Default, Hash)]
#[doc(alias = "spriteinfo")]
pub(crate) struct Pivots(Rc<BTreeMap<PivotOwner, BTreeMap<u8, [i32; 2]>>>);

impl Pivots {
    /// A frame's pivot: the one given here, or else its art's. Once any frame of a sprite has one,
    /// the rest roll about their top left.
    pub fn get(
        &self,
        owner: &PivotOwner,
        frame: u8,
        art: Option<&SpriteFrame>,
    ) -> Option<[i32; 2]> {
        let of_art = art.and_then(SpriteFrame::pivot).map(|pivot| pivot.map(i32::from));
        let Some(frames) = self.0.get(owner) else { return of_art };
        Some(frames.get(&frame).copied().or(of_art).unwrap_or_default())
    }

    pub fn set(&mut self, owner: PivotOwner, frame: u8, pivot: [i32; 2]) {
        Rc::make_mut(&mut self.0).entry(owner).or_default().insert(frame, pivot);
    }
}
