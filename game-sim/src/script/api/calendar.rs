//! Clocks and dates. They count tics from the start of 1970, so that every run reads the same.

use engine_core::tick::TICS_PER_SECOND;

use super::prelude::*;

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    clock() => seconds(game);
    time() => seconds(game);
    difftime(later: i32, earlier: i32) => later.wrapping_sub(earlier);
    date(format: Option<String>, time: Option<u32>) => {
        let parts = parts_of(time.unwrap_or(seconds(game)));
        match format.as_deref().unwrap_or("%c").trim_start_matches('!') {
            "*t" => Record(parts.map(|part| (part.0, Value::from(part.2 as i32)))).into_script(game),
            format => written(format, &parts)?.into_script(game),
        }
    };
};

fn seconds(game: &Game) -> u32 {
    (game.campaign.tics / u64::from(TICS_PER_SECOND)) as u32
}

/// A part of a date: its key in a table, its letter in a format, and its value.
type Part = (&'static str, char, u32);

fn parts_of(time: u32) -> [Part; 8] {
    let days = time / 86_400;
    let february = |year: u32| 28 + u32::from(year.is_multiple_of(4) && year != 2100);
    let (mut year, mut day_of_year) = (1970, days);
    while day_of_year >= 337 + february(year) {
        (year, day_of_year) = (year + 1, day_of_year - 337 - february(year));
    }
    let lengths = [31, february(year), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let (mut month, mut day) = (0, day_of_year);
    while day >= lengths[month] {
        (month, day) = (month + 1, day - lengths[month]);
    }
    [
        ("year", 'Y', year),
        ("month", 'm', month as u32 + 1),
        ("day", 'd', day + 1),
        ("hour", 'H', time / 3600 % 24),
        ("min", 'M', time / 60 % 60),
        ("sec", 'S', time % 60),
        ("yday", 'j', day_of_year + 1),
        ("wday", '\0', (days + 4) % 7 + 1),
    ]
}

fn written(format: &str, parts: &[Part]) -> Result<String> {
    let format = format.replace("%c", "%x %X").replace("%x", "%Y-%m-%d").replace("%X", "%H:%M:%S");
    let (mut letters, mut text) = (format.chars(), String::new());
    while let Some(letter) = letters.next() {
        let code = if letter == '%' { letters.next().filter(|&code| code != '%') } else { None };
        match code.map(|code| (code, parts.iter().find(|part| part.1 == code))) {
            None => text.push(letter),
            Some((_, Some((_, _, value)))) => text += &format!("{value:02}"),
            Some((code, None)) => return fail(format!("%{code} is not supported")),
        }
    }
    Ok(text)
}
