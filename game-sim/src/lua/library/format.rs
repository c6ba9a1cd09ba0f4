//! `string.format`. Its `%e`, `%f` and `%g` show a fixed-point number.

use super::one;
use super::strings::made;
use crate::lua::Lua;
use crate::lua::error::{Result, fail};
use crate::lua::value::Values;

/// What stands between a `%` and its letter.
struct Style<'a> {
    flags: &'a [u8],
    width: usize,
    precision: Option<usize>,
}

pub(super) fn format(lua: &mut Lua) -> Result<Values> {
    let template = lua.text_argument(0)?;
    let (mut rest, mut output, mut index) = (&template[..], Vec::new(), 0);
    while let Some(&byte) = rest.split_off_first() {
        if byte != b'%' || rest.starts_with(b"%") {
            rest = &rest[usize::from(byte == b'%')..];
            output.push(byte);
            continue;
        }
        index += 1;
        let style = Style::read(&mut rest)?;
        output.extend(match rest.split_off_first().copied().unwrap_or(b'?') {
            b's' => {
                let text = lua.text_argument(index)?;
                style.padded(
                    "",
                    &text[..style.precision.unwrap_or(usize::MAX).min(text.len())],
                    false,
                )
            }
            b'q' => quoted(&lua.text_argument(index)?),
            b'c' => style.padded("", &[lua.number_argument(index)? as u8], false),
            letter @ (b'd' | b'i' | b'u' | b'o' | b'x' | b'X') => {
                style.integer(letter, lua.number_argument(index)?)
            }
            letter @ (b'e' | b'E' | b'f' | b'g' | b'G') => {
                style.real(letter, f64::from(lua.number_argument(index)?) / 65536.0)
            }
            other => {
                return fail(format!("invalid option '%{}' to 'format'", other.escape_ascii()));
            }
        });
        lua.heap.allow_string(output.len())?;
    }
    lua.heap.count_bytes(template.len());
    one(made(lua, &output)?)
}

impl<'a> Style<'a> {
    fn read(rest: &mut &'a [u8]) -> Result<Self> {
        let mut take = |wanted: fn(&u8) -> bool, most: usize| {
            let count = rest.iter().take(most).take_while(|byte| wanted(byte)).count();
            rest.split_off(..count).unwrap_or_default()
        };
        let number = |digits: &[u8]| digits.iter().fold(0, |n, it| n * 10 + usize::from(it - b'0'));
        let flags = take(|byte| b"-+ #0".contains(byte), 5);
        let width = number(take(u8::is_ascii_digit, 2));
        let has_point = !take(|&byte| byte == b'.', 1).is_empty();
        let precision = has_point.then(|| number(take(u8::is_ascii_digit, 2)));
        if rest.first().is_some_and(u8::is_ascii_digit) {
            return fail("invalid format (width or precision too long)");
        }
        Ok(Self { flags, width, precision })
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        let signs = [(is_negative, "-"), (self.has(b'+'), "+"), (self.has(b' '), " ")];
        signs.into_iter().find(|(applies, _)| *applies).map_or("", |(_, sign)| sign)
    }

    /// Zeros go between the prefix and the body.
    fn padded(&self, prefix: &str, body: &[u8], may_have_zeros: bool) -> Vec<u8> {
        let (prefix, gap) =
            (prefix.as_bytes(), self.width.saturating_sub(prefix.len() + body.len()));
        if self.has(b'-') {
            [prefix, body, &b" ".repeat(gap)].concat()
        } else if self.has(b'0') && may_have_zeros {
            [prefix, &b"0".repeat(gap), body].concat()
        } else {
            [&b" ".repeat(gap), prefix, body].concat()
        }
    }

    fn integer(&self, letter: u8, number: i32) -> Vec<u8> {
        let (bits, least) = (number as u32, self.precision.unwrap_or(1));
        let marked = |mark| if self.has(b'#') && number != 0 { mark } else { "" };
        let (prefix, digits) = match letter {
            b'u' => ("", format!("{bits:0least$}")),
            b'o' => (marked("0"), format!("{bits:0least$o}")),
            b'x' => (marked("0x"), format!("{bits:0least$x}")),
            b'X' => (marked("0X"), format!("{bits:0least$X}")),
            _ => (self.sign(number < 0), format!("{:0least$}", number.unsigned_abs())),
        };
        let digits = if least == 0 && number == 0 { "" } else { &digits };
        self.padded(prefix, digits.as_bytes(), self.precision.is_none())
    }

    fn real(&self, letter: u8, number: f64) -> Vec<u8> {
        let (size, precision) = (number.abs(), self.precision.unwrap_or(6));
        let (mut digits, exponent) = match letter {
            b'f' => (format!("{size:.precision$}"), None),
            b'e' | b'E' => scientific(size, precision),
            _ => self.shortest(size, precision.max(1) - 1),
        };
        if self.has(b'#') && !digits.contains('.') {
            digits.push('.');
        }
        if let Some(exponent) = exponent {
            let mark = if letter.is_ascii_uppercase() { 'E' } else { 'e' };
            digits += &format!("{mark}{exponent:+03}");
        }
        self.padded(self.sign(number < 0.0), digits.as_bytes(), true)
    }

    /// `%g`: `decimals` more digits after the first, with an exponent only where it is needed.
    fn shortest(&self, size: f64, decimals: usize) -> (String, Option<i32>) {
        let (mut digits, mut exponent) = scientific(size, decimals);
        if let Some(power) = exponent.take_if(|power| (-4..=decimals as i32).contains(power)) {
            digits = format!("{size:.*}", (decimals as i32 - power) as usize);
        }
        if digits.contains('.') && !self.has(b'#') {
            digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
        }
        (digits, exponent)
    }
}

/// The digits, and the power of ten.
fn scientific(size: f64, decimals: usize) -> (String, Option<i32>) {
    let text = format!("{size:.decimals$e}");
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    (digits.to_owned(), exponent.parse().ok())
}

/// A string as a script would write it.
fn quoted(text: &[u8]) -> Vec<u8> {
    let mut literal = vec![b'"'];
    for &byte in text {
        match byte {
            b'"' | b'\\' | b'\n' => literal.extend([b'\\', byte]),
            b'\r' => literal.extend(b"\\r"),
            0 => literal.extend(b"\\000"),
            _ => literal.push(byte),
        }
    }
    literal.push(b'"');
    literal
}
