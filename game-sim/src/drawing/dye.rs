//! The tables that give a picture a skin colour, a translation or a text colour.

use engine_core::graphics::{IDENTITY, Palette, Remap, RemapId, TranslationId};

use crate::Game;
use crate::content::skins::FIRST_RECOLOURED;
use crate::definitions::colours;

/// The cache is emptied when it has this many entries.
const MAX_KEPT: usize = 4096;

/// What the palette's first 16 greys become, for each text colour from magenta to rosy.
#[rustfmt::skip]
const TEXT_RAMPS: [[u8; 5]; 14] = [
    [177, 178, 180, 182, 184], [82, 73, 74, 66, 67], [96, 98, 100, 103, 105],
    [146, 147, 148, 149, 150], [32, 33, 34, 35, 37], [0; 5], [50, 52, 54, 56, 59],
    [129, 130, 131, 133, 135], [160, 161, 162, 163, 164], [120, 121, 122, 123, 124],
    [73, 188, 189, 190, 191], [144, 145, 146, 170, 171], [219, 221, 222, 224, 227],
    [200, 201, 202, 203, 204],
];
/// Which of those five each of the first 15 greys takes, and what the last one becomes.
const TEXT_SHADES: [usize; 15] = [0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4];
const TEXT_DARKEST: [u8; 14] = [185, 68, 107, 151, 39, 0, 60, 136, 165, 125, 94, 172, 229, 205];
const GREY_TEXT: u8 = 6;
const INVERTED_TEXT: u8 = 15;

/// How a skin colour is applied to a picture. Scripts know these as `TC_` numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dye {
    /// It replaces the 16 palette indices that this skin names.
    Skin(u8),
    /// It replaces the usual 16.
    Default,
    /// The same, and dark greys turn light, as in a boss that has been hit.
    Boss,
    /// Blues turn light.
    MetalSonic,
    /// Everything turns white.
    AllWhite,
    /// Everything takes the shade that is nearest to it in brightness.
    Rainbow,
    /// Everything takes one shade.
    Blink,
    /// The glow of a machine in dash mode.
    DashMode,
}

impl Dye {
    /// From `TC_BOSS`.
    const SPECIAL: [Self; 7] = [
        Self::Boss,
        Self::MetalSonic,
        Self::AllWhite,
        Self::Rainbow,
        Self::Blink,
        Self::DashMode,
        Self::Default,
    ];

    /// A skin's number, or a `TC_` number.
    pub(crate) fn from_number(number: i32) -> Option<Self> {
        let special = || Self::SPECIAL.get(usize::try_from(number.checked_add(128)?).ok()?);
        u8::try_from(number).ok().map(Self::Skin).or_else(|| special().copied())
    }

    fn number(self) -> i32 {
        match self {
            Self::Skin(skin) => skin.into(),
            _ => Self::SPECIAL.iter().take_while(|&&other| other != self).count() as i32 - 128,
        }
    }
}

/// The table that gives a picture a skin colour.
#[doc(alias = "R_GetTranslationColormap")]
pub fn dye(game: &Game, dye: Dye, colour: u16) -> RemapId {
    Recolouring { dye, colour, translation: None }.id(game)
}

/// A skin colour, which may be 0 for none, and then a translation.
#[derive(Clone, Copy)]
pub(crate) struct Recolouring {
    pub dye: Dye,
    pub colour: u16,
    pub translation: Option<TranslationId>,
}

impl Recolouring {
    pub fn id(self, game: &Game) -> RemapId {
        let (assets, mut known) = (game.assets(), game.scratch.recolourings.borrow_mut());
        if known.len() >= MAX_KEPT {
            known.clear();
        }
        let palette = (assets.identity(), game.world.level.header.palette);
        let key = (palette, self.dye.number(), self.ramp(game), self.translation);
        *known.entry(key).or_insert_with(|| assets.remap_id(&self.table(game)))
    }

    fn ramp(self, game: &Game) -> Option<[u8; 16]> {
        (self.colour != 0).then(|| game.definitions.colours[self.colour].ramp)
    }

    fn table(self, game: &Game) -> Remap {
        let assets = game.assets();
        match self.translation.and_then(|id| assets.translations().get(id.0 as usize)) {
            Some(translation) if self.colour == 0 => *translation.table(),
            Some(translation) => translation.after(self.dyed(game), assets.colours(None)),
            None => self.dyed(game),
        }
    }

    fn dyed(self, game: &Game) -> Remap {
        let (assets, ramp) = (game.assets(), self.ramp(game));
        let built_in = |id: TranslationId| *assets.translations()[id.0 as usize].table();
        match (self.dye, ramp) {
            (Dye::AllWhite, _) => built_in(TranslationId::ALL_WHITE),
            (Dye::DashMode, _) => built_in(TranslationId::DASH_MODE),
            (Dye::MetalSonic, _) => light_blues(game),
            (Dye::Boss, _) => {
                let mut table = ramp.map_or(IDENTITY, |ramp| with_ramp(FIRST_RECOLOURED, ramp));
                (0..16).for_each(|light| table[31 - light] = light as u8);
                table
            }
            (_, None) => IDENTITY,
            (Dye::Rainbow, Some(ramp)) => {
                colourised(assets.colours(game.world.level.header.palette).palette(0), ramp)
            }
            (Dye::Blink, Some(ramp)) => [ramp[3]; 256],
            (Dye::Default, Some(ramp)) => with_ramp(FIRST_RECOLOURED, ramp),
            (Dye::Skin(skin), Some(ramp)) => {
                let skin = assets.skins().get(usize::from(skin));
                with_ramp(skin.map_or(FIRST_RECOLOURED, |skin| skin.start_colour), ramp)
            }
        }
    }
}

fn with_ramp(first: u8, ramp: [u8; 16]) -> Remap {
    IDENTITY.map(|index| {
        let shade = index.checked_sub(first).and_then(|shade| ramp.get(usize::from(shade)));
        *shade.unwrap_or(&index)
    })
}

/// Pure white and pure black stay as they are.
#[doc(alias = "R_RainbowColormap")]
fn colourised(palette: &Palette, ramp: [u8; 16]) -> Remap {
    let brightness = palette.map(|colour| {
        let [red, green, blue] = colour.map(u32::from);
        (1063 * red / 5000 + 3576 * green / 5000 + 361 * blue / 5000) / 3
    });
    IDENTITY.map(|index| {
        let gap = |shade: &u8| brightness[usize::from(*shade)].abs_diff(brightness[index as usize]);
        ramp.into_iter().min_by_key(gap).filter(|_| !matches!(index, 0 | 31)).unwrap_or(index)
    })
}

/// The dark half of blue becomes the light half, and the skin colour is a cobalt changed so.
fn light_blues(game: &Game) -> Remap {
    const DARKEST_BLUES: [usize; 3] = [159, 253, 254];
    let [blue, cobalt] =
        [colours::BLUE, colours::COBALT].map(|id| game.definitions.colours[id].ramp);
    let mut table = IDENTITY;
    for (&dark, &light) in blue[7..=12].iter().rev().zip(&blue) {
        table[usize::from(dark)] = light;
    }
    DARKEST_BLUES.into_iter().for_each(|index| table[index] = 0);
    for (index, shade) in (usize::from(FIRST_RECOLOURED)..).zip(cobalt) {
        table[index] = table[usize::from(shade)];
    }
    table
}

/// The table of a text colour from 1 to 15.
#[doc(alias = "V_GetStringColormap")]
pub(crate) fn text_colours(game: &Game, number: u8) -> Option<RemapId> {
    let row = usize::from(number.checked_sub(1)?);
    let table = IDENTITY.map(|index| match (number, index) {
        (INVERTED_TEXT, 0..32) => 31 - index,
        (INVERTED_TEXT.., _) | (_, 16..) => index,
        (GREY_TEXT, _) => index + 8,
        (_, 15) => TEXT_DARKEST[row],
        _ => TEXT_RAMPS[row][TEXT_SHADES[usize::from(index)]],
    });
    Some(game.assets().remap_id(&table))
}
