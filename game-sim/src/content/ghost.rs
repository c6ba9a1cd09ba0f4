//! Ghosts: where a recorded runner is and how he looks. SRB2's recordings of Metal Sonic's races
//! hold only that, and its demos have it beside their input.

use engine_core::math::{Angle, Fixed, FixedVec3};

use super::definitions::Frame;
use super::recording::{Kind, Read, Reader, RecordingError};

/// The bytes that open a tic, and that end a run in which he dies. Any other ends it too.
const ALIVE: u8 = 0x69;
const DEAD: u8 = 0x44;

/// The options of a frame that had another bit before version 15.
const OLD_FRAME_BITS: [(u32, Frame); 6] = [
    (1 << 21, Frame::FLIP_Y),
    (1 << 22, Frame::FLIP_X),
    (1 << 23, Frame::PAPER),
    (1 << 24, Frame::ANIMATE),
    (1 << 25, Frame::RANDOM_START),
    (1 << 26, Frame::IN_STEP),
];

#[derive(Debug, Hash)]
pub(crate) struct Ghost {
    pub tics: Vec<GhostTic>,
    pub dies: bool,
}

/// What is optional stays as it was.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct GhostTic {
    /// Without one, he moves by his momentum.
    pub position: Option<FixedVec3>,
    pub momentum: FixedVec3,
    pub angle: Option<Angle>,
    pub frame: u32,
    pub animation: u16,
    pub turns_over: bool,
    pub scale: Option<Fixed>,
    pub trail: Option<Trail>,
    pub sprite: Option<u16>,
    pub height: Option<Fixed>,
    pub follower: Option<Follower>,
}

/// Which of his skin's items he leaves behind.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum Trail {
    Thok,
    Spin,
    Rev,
}

/// The object that follows him, which is his jet's flame.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Follower {
    pub new: Option<NewFollower>,
    /// Without one, it has his.
    pub scale: Option<Fixed>,
    pub offset: FixedVec3,
    pub animation: u16,
    pub sprite: u16,
    pub frame: u32,
    pub colour: u16,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct NewFollower {
    pub height: Fixed,
    pub skin: Option<u8>,
    pub is_linked: bool,
    pub is_colourised: bool,
}

impl Ghost {
    pub fn parse(bytes: &[u8]) -> Result<Self, RecordingError> {
        let (mut reader, mut tics) = (Reader::open(bytes, Kind::Race)?, Vec::new());
        loop {
            match reader.byte()? {
                ALIVE => tics.push(reader.ghost_tic(tics.last().unwrap_or(&GhostTic::default()))?),
                end => return Ok(Self { tics, dies: end == DEAD }),
            }
        }
    }
}

impl Reader<'_> {
    pub fn ghost_tic(&mut self, last: &GhostTic) -> Read<GhostTic> {
        let [
            has_position,
            has_speed,
            has_rise,
            has_angle,
            has_frame,
            has_animation,
            has_more,
            is_followed,
        ] = self.switches()?;
        let mut tic = GhostTic { momentum: last.momentum, ..GhostTic::default() };
        tic.position = self.only_if(has_position, |it| it.vector(Self::fixed))?;
        if has_speed && !has_position {
            (tic.momentum.x, tic.momentum.y) = (self.length(8)?, self.length(8)?);
        }
        if has_rise && !has_position {
            tic.momentum.z = self.length(8)?;
        }
        tic.angle =
            self.only_if(has_angle, |it| Ok(Angle::from_raw(u32::from(it.byte()?) << 24)))?;
        tic.frame = self.only_if(has_frame, Self::frame)?.unwrap_or(last.frame);
        tic.animation = self.only_if(has_animation, Self::animation)?.unwrap_or(last.animation);
        if has_more {
            self.rare_changes(&mut tic)?;
        }
        tic.follower = self.only_if(is_followed, Self::follower)?;
        Ok(tic)
    }

    fn rare_changes(&mut self, tic: &mut GhostTic) -> Read<()> {
        let [thoks, spins, has_colour, turns_over, has_scale, has_hits, has_sprite, has_height] =
            self.switches()?;
        tic.turns_over = turns_over;
        tic.trail = match (thoks, spins) {
            (true, true) => Some(Trail::Rev),
            (true, false) => Some(Trail::Thok),
            (false, _) => spins.then_some(Trail::Spin),
        };
        self.only_if(has_colour, |it| it.word_since(13))?;
        tic.scale = self.only_if(has_scale, Self::fixed)?;
        // Each object that was hit: its type, health, position and angle.
        for _ in 0..self.only_if(has_hits, Self::word)?.unwrap_or(0) {
            self.take::<22>()?;
        }
        tic.sprite = self.only_if(has_sprite, Self::word)?;
        tic.height = self.only_if(has_height, |it| it.length(16))?;
        Ok(())
    }

    fn follower(&mut self) -> Read<Follower> {
        let [is_new, has_skin, is_linked, is_colourised, has_scale, ..] = self.switches()?;
        Ok(Follower {
            new: self.only_if(is_new, |it| {
                let height = Fixed::from_int(i16::from_le_bytes(it.take()?).into());
                let skin = it.only_if(has_skin, Self::byte)?;
                Ok(NewFollower { height, skin, is_linked, is_colourised })
            })?,
            scale: self.only_if(has_scale, Self::fixed)?,
            offset: self.vector(|it| it.length(8))?,
            animation: self.only_if(has_skin, Self::animation)?.unwrap_or(0),
            sprite: self.word()?,
            frame: self.frame()?,
            colour: self.word_since(13)?,
        })
    }

    fn animation(&mut self) -> Read<u16> {
        self.word_since(17)
    }

    /// Before version 14 it had two bytes, and `lost_bits` fewer bits of fraction.
    fn length(&mut self, lost_bits: u32) -> Read<Fixed> {
        match self.version {
            ..14 => Ok(Fixed::from_raw(i32::from(i16::from_le_bytes(self.take()?)) << lost_bits)),
            _ => self.fixed(),
        }
    }

    fn vector(&mut self, read: impl Fn(&mut Self) -> Read<Fixed>) -> Read<FixedVec3> {
        Ok(FixedVec3::new(read(self)?, read(self)?, read(self)?))
    }

    fn frame(&mut self) -> Read<u32> {
        let stored = match self.kind {
            Kind::Race => u32::from_le_bytes(self.take()?),
            Kind::Demo => self.byte()?.into(),
        };
        let moved = OLD_FRAME_BITS.iter().filter(|(bit, _)| self.version < 15 && stored & bit != 0);
        let (old, new) = moved.fold((0, 0), |(old, new), row| (old | row.0, new | row.1.bits()));
        Ok(stored & !old | new)
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::content::recording::SIGNATURE;

    pub(crate) fn recording(version: u8, body: &[u8]) -> Vec<u8> {
        [SIGNATURE, &[202, 15, version, 0], &[0; 16], b"METL", body].concat()
    }

    #[test]
    fn an_old_recording_has_short_speeds_and_other_frame_bits() {
        let body = [ALIVE, 0x12, 0, 2, 0, 255, 3, 0, 0x80, 0, ALIVE, 0, DEAD];
        let ghost = Ghost::parse(&recording(12, &body)).unwrap();

        assert!(ghost.dies);
        assert_eq!(ghost.tics[1].momentum, FixedVec3::from_int(2, -1, 0));
        assert_eq!(ghost.tics[1].frame, 3 | Frame::PAPER.bits());
    }

    #[test]
    fn a_bad_recording_is_refused_with_its_cause() {
        let error = |bytes: &[u8]| Ghost::parse(bytes).unwrap_err();
        assert_eq!(error(b"PWAD"), RecordingError::NotARace);
        assert_eq!(error(&recording(18, &[DEAD])), RecordingError::Version(18));
        assert_eq!(error(&recording(17, &[ALIVE, 1, 0])), RecordingError::CutShort);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_bytes_give_a_run_or_are_cut_short(version in 12..=17_u8, rest: Vec<u8>) {
            let parsed = Ghost::parse(&recording(version, &[&[ALIVE], &*rest].concat()));
            prop_assert!(parsed.map_or_else(|it| it == RecordingError::CutShort, |it| !it.tics.is_empty()));
        }
    }
}
