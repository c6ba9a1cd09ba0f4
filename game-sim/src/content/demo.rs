//! SRB2's demos: how a run began, its input in each tic, and the path that the player took.

use engine_core::archive::MapName;
use engine_core::math::{Angle, Fixed};

use super::ghost::GhostTic;
use super::recording::{Kind, Read, Reader, RecordingError, SIGNATURE};

/// The byte that follows the last tic.
const END: u8 = 0x80;

/// A `.lmp` file, as record attack and SRB2's `-record` write it.
#[derive(Debug, Hash)]
#[non_exhaustive]
pub struct Demo {
    /// The map that it plays.
    pub map: MapName,
    /// The name of the player's skin.
    pub skin: String,
    /// The names of the add-ons that were loaded. Versions before 16 list none.
    pub files: Vec<String>,
    /// The names and values of the shared console variables that had been changed.
    pub variables: Vec<(String, String)>,
    pub(crate) version: u16,
    pub(crate) is_record_attack: bool,
    pub(crate) seed: u32,
    pub(crate) colour: String,
    pub(crate) character: Character,
    pub(crate) tics: Vec<DemoTic>,
}

/// The player's statistics and controls when the recording began.
#[derive(Debug, Hash)]
pub(crate) struct Character {
    /// In the air, and on the ground.
    pub abilities: [u8; 2],
    /// The ability's, the least and the most of a dash, the top, and that at which a run begins.
    pub speeds: [Fixed; 5],
    /// The thrust factor, the acceleration from rest, and the acceleration.
    pub thrust: [u8; 3],
    /// Standing, and spinning.
    pub heights: [Fixed; 2],
    /// The camera's, and the shield's.
    pub scales: [Fixed; 2],
    pub jump_factor: Fixed,
    pub follower: u32,
    /// The player's four lowest flags.
    pub controls: u8,
}

#[derive(Debug, Default, Hash)]
pub(crate) struct DemoTic {
    pub command: Command,
    pub ghost: Option<GhostTic>,
}

/// A tic's input. The angle is the facing itself, after any turn that the game gave the player.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Command {
    pub forward: i8,
    pub side: i8,
    pub angle: Angle,
    pub pitch: Angle,
    pub buttons: u16,
}

impl Demo {
    /// Whether bytes begin as SRB2's recordings do.
    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(SIGNATURE)
    }

    /// Reads any version that SRB2 2.2.15 plays.
    pub fn parse(bytes: &[u8]) -> Result<Self, RecordingError> {
        let mut reader = Reader::open(bytes, Kind::Demo)?;
        let (number, _map_checksum) = (reader.word()?, reader.take::<16>()?);
        let map = MapName::from_number(number).ok_or(RecordingError::Map(number))?;
        let [has_ghost, is_timed, is_nights, ..] = reader.switches()?;
        let files = reader.only_if(reader.version >= 16, file_names)?.unwrap_or_default();
        // The time, the score and the rings that the run ended with.
        match (is_timed, is_nights) {
            (true, false) => _ = reader.take::<10>()?,
            (false, true) => _ = reader.take::<8>()?,
            _ => {}
        }
        let (seed, _player_name) = (u32::from_le_bytes(reader.take()?), reader.take::<16>()?);
        Ok(Self {
            map,
            files,
            seed,
            version: reader.version,
            is_record_attack: is_timed != is_nights,
            skin: reader.padded_text::<16>()?,
            colour: match reader.version {
                ..13 => reader.padded_text::<16>()?,
                _ => reader.padded_text::<32>()?,
            },
            character: character(&mut reader)?,
            variables: variables(&mut reader)?,
            tics: tics(&mut reader, has_ghost)?,
        })
    }
}

fn file_names(reader: &mut Reader) -> Read<Vec<String>> {
    let name_and_checksum = |reader: &mut Reader| Ok((reader.text()?, reader.take::<16>()?).0);
    (0..reader.word()?).map(|_| name_and_checksum(reader)).collect()
}

fn character(reader: &mut Reader) -> Read<Character> {
    Ok(Character {
        abilities: reader.take()?,
        speeds: fractions_since(reader, 16)?,
        thrust: reader.take()?,
        heights: fractions_since(reader, 14)?,
        scales: fractions_since(reader, 16)?,
        jump_factor: reader.fixed()?,
        follower: u32::from_le_bytes(reader.take()?),
        controls: reader.byte()? & 0xF,
    })
}

/// Numbers that were whole, and had one byte each, before `version`.
fn fractions_since<const N: usize>(reader: &mut Reader, version: u16) -> Read<[Fixed; N]> {
    let mut numbers = [Fixed::ZERO; N];
    for number in &mut numbers {
        *number = match reader.version < version {
            true => Fixed::from_int(reader.byte()?.into()),
            false => reader.fixed()?,
        };
    }
    Ok(numbers)
}

fn variables(reader: &mut Reader) -> Read<Vec<(String, String)>> {
    let variable = |reader: &mut Reader| {
        // The oldest version has only a checksum of the name, which then matches no variable.
        let name =
            if reader.version < 13 { format!("#{}", reader.word()?) } else { reader.text()? };
        let (value, _is_silent) = (reader.text()?, reader.byte()?);
        Ok((name, value))
    };
    (0..reader.word()?).map(|_| variable(reader)).collect()
}

fn tics(reader: &mut Reader, has_ghost: bool) -> Read<Vec<DemoTic>> {
    let (mut tics, start) = (Vec::<DemoTic>::new(), GhostTic::default());
    while reader.peek()? != END {
        if tics.len() == RecordingError::MAX_TICS {
            return Err(RecordingError::TooLong);
        }
        let last = tics.last();
        let last_ghost = last.and_then(|tic| tic.ghost.as_ref()).unwrap_or(&start);
        let command = command(reader, last.map(|tic| tic.command).unwrap_or_default())?;
        // A script may have quit the game in the middle of the last tic.
        let has_ghost = has_ghost && reader.rest != [END];
        tics.push(DemoTic {
            command,
            ghost: reader.only_if(has_ghost, |it| it.ghost_tic(last_ghost))?,
        });
    }
    Ok(tics)
}

/// Only what has changed is stored.
fn command(reader: &mut Reader, last: Command) -> Read<Command> {
    /// SRB2 does not play these back.
    const CAMERA_BUTTONS: u16 = 0x300;
    let [has_forward, has_side, has_angle, has_buttons, has_pitch, has_latency, ..] =
        reader.switches()?;
    let step = |reader: &mut Reader| reader.take().map(i8::from_le_bytes);
    let angle = |reader: &mut Reader| Ok(Angle::from_raw(u32::from(reader.word()?) << 16));
    let command = Command {
        forward: reader.only_if(has_forward, step)?.unwrap_or(last.forward),
        side: reader.only_if(has_side, step)?.unwrap_or(last.side),
        angle: reader.only_if(has_angle, angle)?.unwrap_or(last.angle),
        buttons: reader.only_if(has_buttons, Reader::word)?.unwrap_or(last.buttons)
            & !CAMERA_BUTTONS,
        pitch: reader.only_if(has_pitch, angle)?.unwrap_or(last.pitch),
    };
    reader.only_if(has_latency, Reader::byte)?;
    Ok(command)
}

#[cfg(test)]
pub(crate) mod tests {
    use proptest::prelude::*;

    use super::*;

    /// A record attack on MAP01 with a top speed of 20, which ends after `tics`.
    pub(crate) fn demo(version: u8, tics: &[u8]) -> Vec<u8> {
        let since = |first: u8, wholes: &[u8]| match version < first {
            true => wholes.to_vec(),
            false => wholes.iter().flat_map(|&whole| [0, 0, whole, 0]).collect(),
        };
        let files = [&b"\x01\0hill.pk3\0"[..], &[0; 16]].concat();
        let variable: &[u8] = if version < 13 { b"\x07\0" } else { b"pace\0" };
        let start = [SIGNATURE, &[202, 15, version, 0], &[0; 16], b"PLAY\x01\0", &[0; 16], &[3]];
        let header: [&[u8]; 15] = [
            if version < 16 { &[] } else { &files },
            &[0; 10],
            &[9, 0, 0, 0],
            &[0; 16],
            b"sonic\0\0\0\0\0\0\0\0\0\0\0",
            &[0; 32][..if version < 13 { 16 } else { 32 }],
            &[1, 1],
            &since(16, &[60, 15, 70, 20, 28]),
            &[5, 96, 40],
            &since(14, &[48, 32]),
            &since(16, &[1, 1]),
            &[0, 0, 1, 0, 0, 0, 0, 0, 0x18],
            &[1, 0],
            variable,
            b"4\0\0",
        ];
        [&start.concat(), &header.concat(), tics, &[END]].concat()
    }

    #[test]
    fn every_version_gives_the_same_run() {
        for version in 12..=17 {
            // Forwards and facing north with jump held; then only the side changes.
            let demo =
                Demo::parse(&demo(version, &[0x0D, 50, 0, 0x40, 0, 9, 0, 2, 0xFF, 0])).unwrap();
            let Command { forward, side, angle, buttons, .. } = demo.tics[1].command;
            assert_eq!((forward, side, angle, buttons), (50, -1, Angle::DEG_90, 0x800));
            assert_eq!((&*demo.skin, demo.seed, demo.is_record_attack), ("sonic", 9, true));
            assert_eq!(
                (demo.character.speeds[3], demo.character.controls),
                (Fixed::from_int(20), 8)
            );
            assert_eq!(
                (demo.files.len(), &*demo.variables[0].1),
                (usize::from(version >= 16), "4")
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_tics_give_a_demo_or_are_cut_short(version in 12..=17_u8, tics: Vec<u8>) {
            let error = Demo::parse(&demo(version, &tics)).err();
            prop_assert!(error.is_none_or(|error| error == RecordingError::CutShort));
        }
    }
}
