//! The `color` library.

use engine_core::graphics::Colours;

use super::prelude::*;

pub(super) fn colours(game: &Game) -> &Colours {
    game.assets().colours(game.world.level.header.palette)
}

/// A colour as a script gives it: three or four channels, one packed number, or HTML's hex digits.
#[derive(Clone, Copy)]
pub(super) struct Rgba {
    pub rgb: [u8; 3],
    pub alpha: Option<u8>,
}

impl Rgba {
    fn unpacked(number: u32) -> Self {
        match number.to_be_bytes() {
            [0, rgb @ ..] => Self { rgb, alpha: None },
            [rgb @ .., alpha] => Self { rgb, alpha: Some(alpha) },
        }
    }

    fn from_hex(text: &str) -> Result<Self> {
        let digits = text
            .strip_prefix('#')
            .unwrap_or(text)
            .chars()
            .map(|it| it.to_digit(16).map(|it| it as u8));
        let pair = |digits: &[u8], place: usize| digits[2 * place] << 4 | digits[2 * place + 1];
        match digits.collect::<Option<Vec<_>>>().as_deref() {
            Some(&[r, g, b]) => Ok(Self { rgb: [r, g, b].map(|digit| digit * 0x11), alpha: None }),
            Some(digits) if matches!(digits.len(), 6 | 8) => Ok(Self {
                rgb: [0, 1, 2].map(|place| pair(digits, place)),
                alpha: (digits.len() == 8).then(|| pair(digits, 3)),
            }),
            _ => fail(format!("'{text}' is no HTML colour")),
        }
    }

    fn channels(self) -> Vec<u8> {
        self.rgb.into_iter().chain(self.alpha).collect()
    }
}

fn channel(game: &Game, value: Value) -> Result<u8> {
    within(game, value, 256).map(|it| it as u8)
}

impl FromScript for Rgba {
    fn lua_type() -> String {
        "string|integer...".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        match value.as_string() {
            Some(_) => Self::from_hex(&read::<String>(game, value)?),
            None => read(game, value).map(Self::unpacked),
        }
    }

    fn from_arguments(game: &mut Game, place: usize) -> Result<Self> {
        let arguments = Vec::<Value>::from_arguments(game, place)?;
        let at = |place| Value::from(arguments.get(place).copied());
        if arguments.len() == 1 || at(0).as_string().is_some() {
            return read(game, at(0));
        }
        let [r, g, b] = [0, 1, 2].map(|place| channel(game, at(place)));
        let alpha = (!at(3).is_nil()).then(|| channel(game, at(3))).transpose()?;
        Ok(Self { rgb: [r?, g?, b?], alpha })
    }
}

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    paletteToRgb(index: u8) => <(u8, u8, u8)>::from(colours(game).palette(0)[usize::from(index)]);
    rgbToPalette(color: Rgba) => colours(game).nearest(color.rgb);
    hexToRgb(text: String) => Rgba::from_hex(&text)?.channels();
    rgbToHex(color: Rgba) => color.channels().iter().fold("#".to_owned(), |hex, it| format!("{hex}{it:02X}"));
    packRgb(color: Rgba) => u32::from_be_bytes([0, color.rgb[0], color.rgb[1], color.rgb[2]]);
    packRgba(color: Rgba) => u32::from_be_bytes([color.rgb[0], color.rgb[1], color.rgb[2], color.alpha.unwrap_or(255)]);
    unpackRgb(packed: u32) => Rgba::unpacked(packed).channels();
    rgbToHsl(color: Rgba) => <(u8, u8, u8)>::from(to_hsl(color.rgb.map(share)).map(byte));
    hslToRgb(hue: Value, saturation: Value, lightness: Value) => {
        let [h, s, l] = [hue, saturation, lightness].map(|value| channel(game, value));
        let (h, s, l) = (h?, s?, l?);
        <(u8, u8, u8)>::from(if s == 0 { [l; 3] } else { from_hsl([h, s, l].map(share)).map(byte) })
    };
};

fn share(byte: u8) -> Fixed {
    Fixed::from_int(byte.into()) / Fixed::from_int(255)
}

/// Any fraction rounds away from zero.
fn byte(share: Fixed) -> u8 {
    super::maths::away_from_zero(share * 255).to_int() as u8
}

/// SRB2's hue is wrong where green is the brightest, and scripts are used to that.
fn to_hsl([r, g, b]: [Fixed; 3]) -> [Fixed; 3] {
    let (low, high) = (r.min(g).min(b), r.max(g).max(b));
    let (lightness, spread) = ((low + high) / 2, high - low);
    if spread.is_zero() {
        return [Fixed::ZERO, Fixed::ZERO, lightness];
    }
    let widest = if lightness > Fixed::HALF { Fixed::ONE * 2 - high - low } else { high + low };
    let (lean, sixths) = match (r > g && r > b, g > b) {
        (true, _) => (g - b, if g < b { 6 } else { 0 }),
        (false, is_green) => (r - g, if is_green { 2 } else { 4 }),
    };
    [(lean / spread + Fixed::from_int(sixths)) / Fixed::from_int(6), spread / widest, lightness]
}

/// Each channel rises, stays, falls and rests as the hue goes round, a third of a turn after the last.
fn from_hsl([hue, saturation, lightness]: [Fixed; 3]) -> [Fixed; 3] {
    const THIRD: Fixed = Fixed::ratio(1, 3);
    let gain = lightness * saturation;
    let high = lightness + if lightness < Fixed::HALF { gain } else { saturation - gain };
    let low = lightness * 2 - high;
    [hue + THIRD, hue, hue - THIRD].map(|turn| {
        let turn =
            turn + Fixed::ONE * (i32::from(turn.is_negative()) - i32::from(turn > Fixed::ONE));
        match turn {
            _ if turn < Fixed::ratio(1, 6) => low + (high - low) * 6 * turn,
            _ if turn < Fixed::HALF => high,
            _ if turn < Fixed::ratio(2, 3) => low + (high - low) * (Fixed::ratio(2, 3) - turn) * 6,
            _ => low,
        }
    })
}
