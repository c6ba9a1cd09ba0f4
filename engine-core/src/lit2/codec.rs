//! The bytes of `.lit2` and `.lit` files. Everything is little-endian, with no gaps.

use super::{Lit2, Luxel, MAX_EXTENT, MAX_SHIFT, Surface};

const MAGIC: &[u8] = b"QLIT";
const HEADER_BYTES: usize = 16;
/// The offset, extents, styles and shift, which lie in four separate arrays.
const SURFACE_BYTES: u64 = 13;
const POINT_BYTES: u64 = 6;
const NO_OFFSET: u32 = u32::MAX;

/// A lightmap file of either version.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LitFile {
    /// Version 1: a colour for each byte of a Quake map's own lightmap.
    Lit(Vec<[u8; 3]>),
    /// Version 2.
    Lit2(Lit2),
}

/// Why a file could not be read. The caller adds its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LitError {
    /// It is some other kind of file.
    #[error("it does not begin with `QLIT`, so it is not a lightmap")]
    NotLit,
    /// Its header is cut short.
    #[error("it ends within its header")]
    HeaderCut,
    /// It has this unknown version.
    #[error("it is version {0}, and only versions 1 and 2 are known")]
    Version(u32),
    /// It is a `.lit`, where a `.lit2` is needed.
    #[error("it is a version 1 `.lit`, which means nothing without its Quake map")]
    NeedsBsp,
    /// It is a `.lit` that is cut short.
    #[error("it ends within a colour")]
    ColourCut,
    /// Its length does not fit its header.
    #[error("its {surfaces} surfaces and {points} points need {needed} bytes, but it has {found}")]
    Size {
        /// The surfaces that the header counts.
        surfaces: u32,
        /// The points that the header counts.
        points: u32,
        /// The bytes that those take.
        needed: u64,
        /// The bytes that there are.
        found: u64,
    },
    /// A surface's luxels are too big.
    #[error("surface {surface} has shift {shift}, and the limit is {MAX_SHIFT}")]
    Shift {
        /// The surface's index in the file.
        surface: usize,
        /// The base 2 logarithm of their size.
        shift: u8,
    },
    /// A surface is empty or too big.
    #[error("surface {surface} is {width} by {height} luxels, and must be from 1 to {MAX_EXTENT}")]
    Extents {
        /// The surface's index in the file.
        surface: usize,
        /// The surface's width, in luxels.
        width: u16,
        /// The surface's height, in luxels.
        height: u16,
    },
    /// A surface's luxels lie outside the file.
    #[error("surface {surface} reaches point {end}, but there are {points}")]
    PastEnd {
        /// The surface's index in the file.
        surface: usize,
        /// The point where they end.
        end: usize,
        /// The points that there are.
        points: usize,
    },
    /// The Quake map is damaged, or of an unknown version.
    #[error("it is not a whole Quake map of version 29 or BSP2")]
    NotBsp,
}

impl LitFile {
    /// Reads and checks a whole file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LitError> {
        if !bytes.starts_with(MAGIC) {
            return Err(LitError::NotLit);
        }
        match word(bytes, 1).ok_or(LitError::HeaderCut)? {
            1 => match bytes[8..].as_chunks() {
                (colours, []) => Ok(Self::Lit(colours.to_vec())),
                _ => Err(LitError::ColourCut),
            },
            2 => read(bytes).map(Self::Lit2),
            version => Err(LitError::Version(version)),
        }
    }

    /// The whole file.
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Lit(colours) => [MAGIC, &1_u32.to_le_bytes(), colours.as_flattened()].concat(),
            Self::Lit2(lit2) => lit2.to_bytes(),
        }
    }
}

impl Lit2 {
    /// Reads and checks a whole file of version 2.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LitError> {
        match LitFile::from_bytes(bytes)? {
            LitFile::Lit(_) => Err(LitError::NeedsBsp),
            LitFile::Lit2(lit2) => Ok(lit2),
        }
    }

    /// The whole file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { surfaces, points } = self;
        let header = [2, surfaces.len() as u32, points.len() as u32];
        let offsets = surfaces.iter().map(|surface| surface.offset.unwrap_or(NO_OFFSET));
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.into_iter().chain(offsets).flat_map(u32::to_le_bytes));
        bytes
            .extend(surfaces.iter().flat_map(|surface| surface.extents).flat_map(u16::to_le_bytes));
        bytes.extend(surfaces.iter().flat_map(|surface| surface.styles));
        bytes.extend(surfaces.iter().map(|surface| surface.shift));
        bytes.extend(points.iter().flat_map(|point| point.rgb));
        bytes.extend(points.iter().flat_map(|point| point.lux));
        bytes
    }
}

fn read(bytes: &[u8]) -> Result<Lit2, LitError> {
    let (surfaces, points) = word(bytes, 2).zip(word(bytes, 3)).ok_or(LitError::HeaderCut)?;
    let needed =
        HEADER_BYTES as u64 + SURFACE_BYTES * u64::from(surfaces) + POINT_BYTES * u64::from(points);
    if needed != bytes.len() as u64 {
        return Err(LitError::Size { surfaces, points, needed, found: bytes.len() as u64 });
    }
    let (count, points) = (surfaces as usize, points as usize);
    let mut rest = &bytes[HEADER_BYTES..];
    let [offsets, extents, styles] = [(); 3].map(|()| take::<4>(&mut rest, count));
    let shifts = take::<1>(&mut rest, count);
    let [rgb, lux] = [(); 2].map(|()| take::<3>(&mut rest, points));

    let surface = |index: usize| {
        let size = u32::from_le_bytes(extents[index]);
        let surface = Surface {
            offset: Some(u32::from_le_bytes(offsets[index])).filter(|&first| first != NO_OFFSET),
            extents: [size as u16, (size >> 16) as u16],
            styles: styles[index],
            shift: shifts[index][0],
        };
        check(index, &surface, points).map(|()| surface)
    };
    Ok(Lit2 {
        surfaces: (0..count).map(surface).collect::<Result<_, _>>()?,
        points: rgb.iter().zip(lux).map(|(&rgb, &lux)| Luxel { rgb, lux }).collect(),
    })
}

fn check(index: usize, surface: &Surface, points: usize) -> Result<(), LitError> {
    let Surface { offset, extents: [width, height], shift, .. } = *surface;
    let end = surface.slots().last().map_or(offset.unwrap_or(0) as usize, |(_, slot)| slot.end);
    if shift > MAX_SHIFT {
        Err(LitError::Shift { surface: index, shift })
    } else if width.max(height) > MAX_EXTENT || (offset.is_some() && width.min(height) == 0) {
        Err(LitError::Extents { surface: index, width, height })
    } else if end > points {
        Err(LitError::PastEnd { surface: index, end, points })
    } else {
        Ok(())
    }
}

/// The number of faces in a Quake map, which is how many surfaces its `.lit2` must have.
pub fn bsp_face_count(bytes: &[u8]) -> Result<usize, LitError> {
    /// After the version, the header has an offset and a length for each lump.
    const FACES: usize = 1 + 2 * 7;

    let face_bytes = match bytes.first_chunk() {
        Some([29, 0, 0, 0]) => 20,
        Some(b"BSP2" | b"2PSB") => 28,
        _ => return Err(LitError::NotBsp),
    };
    let (start, length) = word(bytes, FACES).zip(word(bytes, FACES + 1)).ok_or(LitError::NotBsp)?;
    let fits = u64::from(start) + u64::from(length) <= bytes.len() as u64;
    let is_whole = fits && length.is_multiple_of(face_bytes);
    is_whole.then_some((length / face_bytes) as usize).ok_or(LitError::NotBsp)
}

fn word(bytes: &[u8], index: usize) -> Option<u32> {
    bytes.as_chunks().0.get(index).copied().map(u32::from_le_bytes)
}

fn take<'a, const N: usize>(bytes: &mut &'a [u8], count: usize) -> &'a [[u8; N]] {
    let (taken, rest) = bytes.split_at(N * count);
    *bytes = rest;
    taken.as_chunks().0
}
