//! Guesses from a texture's name what it is made of.

use super::Surface;
use super::noise::Noise;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount)]
pub(super) enum Pattern {
    Grass,
    Grains,
    Rock,
    Bricks,
    Tiles,
    Planks,
    Panels,
    Liquid,
}

/// Key colours, from dark to light, close to one of the palette's ramps.
pub(super) type Ramp = &'static [u32];

pub(super) const LEAF: Ramp = &[0x16300F, 0x347024, 0x52B038, 0x70F04C];
const MOSS: Ramp = &[0x323E1E, 0x647844, 0x96AE6C, 0xC8E494];
pub(super) const EARTH: Ramp = &[0x332A14, 0x785030, 0xB47448, 0xEEA474];
const CLAY: Ramp = &[0x601800, 0xA03802, 0xDC5E02, 0xFF9838];
const KHAKI: Ramp = &[0x40341C, 0x6C5A42, 0x967E66, 0xC0A890];
const SAND: Ramp = &[0x988460, 0xB8AA78, 0xD0C282, 0xECDE82];
pub(super) const GREY: Ramp = &[0x202020, 0x606060, 0x989898, 0xD0D0D0];
const SLATE: Ramp = &[0x20224C, 0x424284, 0x7878BC, 0x9696D6];
const SNOW: Ramp = &[0x9696D6, 0xC6C6FF, 0xE8E8FF, 0xFFFFFF];
const ICE: Ramp = &[0x228CE2, 0x52CCFF, 0xA6F0FF, 0xFFFFFF];
const WATER: Ramp = &[0x16588E, 0x228CE2, 0x48BAFF, 0xA6F0FF];
const LAVA: Ramp = &[0x700202, 0xE00202, 0xFE7402, 0xFFFF54];
const SLIME: Ramp = &[0x340034, 0x760276, 0xC002C0, 0xFF8CFF];
const TEAL: Ramp = &[0x023838, 0x025E5E, 0x188A8A, 0x72D0C8];
const BLACK: Ramp = &[0x000000];

/// The first row with a word that is part of the name decides. Zones' initials come last.
const CLUES: [(&str, Pattern, &[Ramp]); 19] = [
    ("PIT BLACK VOID", Pattern::Grains, &[BLACK]),
    ("LAVA MAGMA FIRE LFALL", Pattern::Liquid, &[LAVA]),
    ("SLIM GOO CHEM ACID NUKAGE", Pattern::Liquid, &[SLIME]),
    ("WATER WATR WTR FALL SURF", Pattern::Liquid, &[WATER]),
    ("SNOW SNW XMAS XMS WHITE CLOUD", Pattern::Grains, &[SNOW]),
    ("ICE FROST GLASS", Pattern::Rock, &[ICE]),
    ("SAND SND BEACH", Pattern::Grains, &[SAND]),
    ("GRAS GRS LEAF LEAV VINE BUSH HEDGE MOSS PLANT GFZFLR02 FLOOR0_6", Pattern::Grass, &[LEAF]),
    ("WOOD WOD PLANK BRID LOG TREE BARK CRATE BOX FENC DOOR", Pattern::Planks, &[EARTH, KHAKI]),
    ("BRI BRK CAST", Pattern::Bricks, &[GREY, KHAKI, EARTH]),
    ("CHE CHK TILE TIL BLO", Pattern::Tiles, &[EARTH, KHAKI, GREY]),
    ("MET STEEL MEK PIPE TECH COMP GRAT RAIL", Pattern::Panels, &[GREY]),
    ("DIRT MUD SOIL", Pattern::Grains, &[EARTH, KHAKI]),
    ("ROC RCK STON CLIF CAVE", Pattern::Rock, &[EARTH, EARTH, KHAKI]),
    ("GFZ GHZ JNG", Pattern::Rock, &[EARTH]),
    ("THZ ERZ EGG", Pattern::Panels, &[GREY, GREY, GREY, SLATE, KHAKI]),
    ("DSZ DEEP", Pattern::Bricks, &[TEAL, KHAKI, MOSS]),
    ("CEZ", Pattern::Bricks, &[GREY, KHAKI]),
    ("ACZ RVZ", Pattern::Rock, &[CLAY, EARTH]),
];

pub(super) fn guess(name: &str, surface: Surface, noise: Noise) -> (Pattern, Ramp) {
    let clue = CLUES.iter().find(|(words, ..)| words.split(' ').any(|word| name.contains(word)));
    let (pattern, ramps) = match clue {
        Some(&(_, pattern, ramps)) => (pattern, ramps),
        None => {
            let patterns = match surface {
                Surface::Plane => [Pattern::Tiles, Pattern::Rock, Pattern::Grains],
                Surface::Wall | Surface::Middle => {
                    [Pattern::Bricks, Pattern::Rock, Pattern::Panels]
                }
            };
            (noise.branch(-1).pick(&patterns), &[GREY, GREY, KHAKI, KHAKI, EARTH, MOSS][..])
        }
    };
    // Names that start alike are usually of one set, and are seen together.
    let family = Noise::of_name(&name[..name.floor_char_boundary(5)]);
    (pattern, family.pick(ramps))
}
