//! Clocks and dates. They count tics from the start of 1970, so that every run reads the same.

use std::fmt::Write;

use chrono::format::StrftimeItems;
use chrono::{DateTime, Datelike, TimeDelta, Timelike, Utc};
use engine_core::tick::TICS_PER_SECOND;

use super::prelude::*;

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    clock() => seconds(game);
    time() => seconds(game);
    difftime(later: i32, earlier: i32) => later.wrapping_sub(earlier);
    date(format: Option<String>, time: Option<u32>) => {
        let date = DateTime::UNIX_EPOCH + TimeDelta::seconds(time.unwrap_or(seconds(game)).into());
        match format.as_deref().unwrap_or("%c").trim_start_matches('!') {
            "*t" => fields(date).into_script(game),
            format => written(date, format)?.into_script(game),
        }
    };
};

fn seconds(game: &Game) -> u32 {
    (game.campaign.tics / u64::from(TICS_PER_SECOND)) as u32
}

fn fields(date: DateTime<Utc>) -> Record<9> {
    let number = |number: u32| Value::from(number as i32);
    Record([
        ("sec", number(date.second())),
        ("min", number(date.minute())),
        ("hour", number(date.hour())),
        ("day", number(date.day())),
        ("month", number(date.month())),
        ("year", date.year().into()),
        ("wday", number(date.weekday().number_from_sunday())),
        ("yday", number(date.ordinal())),
        ("isdst", false.into()),
    ])
}

/// As in C, a code that means nothing is left as it is.
fn written(date: DateTime<Utc>, format: &str) -> Result<String> {
    let mut text = String::new();
    match write!(text, "{}", date.format_with_items(StrftimeItems::new_lenient(format))) {
        Ok(()) => Ok(text),
        Err(_) => fail(format!("'{format}' is not the format of a date")),
    }
}
