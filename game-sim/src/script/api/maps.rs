//! Maps' names and titles, and finding a map by them.

use engine_core::archive::MapName;
use engine_core::level::{LevelFlags, LevelHeader};
use engine_core::load::soc::{encode, map_code};

use super::headers::header;
use super::prelude::*;

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    G_BuildMapName(map: Option<i32>) => map_name(given_or_current(game, map)?);
    G_BuildMapTitle(map: Option<i32>) => {
        let number = given_or_current(game, map)?;
        let Some(map) = numbered(number) else { return fail(format!("there is no map number {number}")) };
        title(header(game, map.number())).map(Bytes)
    };
    M_MapNumber(name: String) => match name.len() {
        length @ (2 | 5) => name.get(length - 2..).map_or(0, map_code),
        _ => 0,
    };
    G_FindMap(query: Bytes) => {
        let matches = search(game, &query.0);
        let map = best(&matches);
        let list = Vec::from_iter(matches.iter().map(|it| it.to_table(game)));
        (map, title(header(game, map)).map(Bytes), sequence(game, list))
    };
    G_FindMapByNameOrCode(query: Bytes) => {
        let map = find_map(game, &query.0);
        let mut results = vec![map.into_script(game)];
        results.extend((map != 0).then(|| title(header(game, map)).map(Bytes).into_script(game)));
        results
    };
};

/// The map with a name, a code or a number, or else the one whose title fits best. It is 0 for none.
pub(super) fn find_map(game: &mut Game, query: &[u8]) -> u16 {
    let by_code = code(game, &String::from_utf8_lossy(query)).map(|it| existing(game, it));
    by_code.unwrap_or_else(|| best(&search(game, query)))
}

fn numbered(number: i32) -> Option<MapName> {
    MapName::from_number(number.try_into().ok()?)
}

pub(super) fn map_name(number: i32) -> String {
    numbered(number).map_or_else(|| format!("MAP{number:02}"), |name| name.to_string())
}

fn current(game: &Game) -> u16 {
    game.map_number().unwrap_or(1)
}

fn given_or_current(game: &Game, map: Option<i32>) -> Result<i32> {
    map.map_or_else(|| require(game, Access::Reads).map(|()| current(game).into()), Ok)
}

fn title(header: &LevelHeader) -> Option<Vec<u8>> {
    let zone = if header.flags.contains(LevelFlags::NO_ZONE) { "" } else { " Zone" };
    let act = if header.act > 0 { format!(" {}", header.act) } else { String::new() };
    (!header.title.is_empty()).then(|| encode(&format!("{}{zone}{act}", header.title)))
}

/// The number that a query stands for, if it is no title. `*` is this map, and `+` the next.
fn code(game: &Game, query: &str) -> Option<i32> {
    let lettered = |code| Some(map_code(code)).filter(|&number| number != 0);
    let named = match query.to_ascii_uppercase().strip_prefix("MAP").unwrap_or(query) {
        _ if query.is_empty() => Some(0),
        _ if query == "*" => Some(current(game).into()),
        _ if query == "+" => {
            Some(header(game, current(game)).next_map.unwrap_or(current(game) + 1).into())
        }
        code if code.len() == 2 => lettered(code),
        _ => None,
    };
    named.or_else(|| query.trim_start().parse().ok())
}

fn existing(game: &Game, number: i32) -> u16 {
    numbered(number)
        .filter(|map| game.assets().files().maps().contains(map))
        .map_or(0, MapName::number)
}

/// Where a query, or a word of one, is in a text, and its length.
type Span = (usize, usize);

/// How a map answers a query.
struct Match {
    map: u16,
    /// Whether its title has the whole query.
    is_whole: bool,
    in_title: Vec<Span>,
    /// Only a search for single words looks here.
    in_keywords: Vec<Span>,
}

impl Match {
    fn total(&self) -> usize {
        self.in_title.len() + self.in_keywords.len()
    }

    fn to_table(&self, game: &mut Game) -> Value {
        let mut spans = |spans: &[Span]| {
            let record = |&(place, length): &Span| {
                Record([("pos", (place as i32).into()), ("siz", (length as i32).into())])
                    .into_script(game)
            };
            let records = spans.iter().map(record).collect();
            sequence(game, records)
        };
        let (title, keywords) = (spans(&self.in_title), spans(&self.in_keywords));
        let [map, total] = [self.map.into(), self.total() as i32].map(Value::from);
        Record([("mapnum", map), ("matchd", title), ("keywhd", keywords), ("total", total)])
            .into_script(game)
    }
}

fn sequence(game: &mut Game, values: Vec<Value>) -> Value {
    let heap = &mut game.scripts.lua.heap;
    let table = heap.new_table();
    (1..).zip(values).for_each(|(place, value): (i32, _)| heap.set(table, place.into(), value));
    table.into()
}

fn find(text: &[u8], part: &[u8]) -> Option<Span> {
    let starts_at = |&place: &usize| text[place..][..part.len()].eq_ignore_ascii_case(part);
    (0..=text.len().checked_sub(part.len())?).find(starts_at).map(|place| (place, part.len()))
}

#[doc(alias = "G_FindMap")]
fn search(game: &mut Game, query: &[u8]) -> Vec<Match> {
    const MAX_WORDS: usize = 127;

    let words =
        Vec::from_iter(query.split(|&it| it == b' ').filter(|it| !it.is_empty()).take(MAX_WORDS));
    let spans = |text: &[u8]| words.iter().filter_map(|word| find(text, word)).collect();
    let answer = |(&map, header): (&u16, &LevelHeader)| {
        let title = title(header)?;
        Some(match find(&title, query) {
            Some(span) => {
                Match { map, is_whole: true, in_title: vec![span], in_keywords: Vec::new() }
            }
            None => Match {
                map,
                is_whole: false,
                in_title: spans(&title),
                in_keywords: spans(&encode(&header.keywords)),
            },
        })
    };
    let found = game.pack().headers.iter().filter_map(answer).filter(|it| it.total() > 0).collect();
    let steps = game.pack().headers.len() * (1 + words.len());
    game.scripts.lua.heap.steps += steps as u64;
    found
}

/// The first title that starts with the query, or else has it, or else has most of its words.
fn best(matches: &[Match]) -> u16 {
    let rank = |it: &&Match| (it.is_whole && it.in_title[0].0 == 0, it.is_whole, it.total());
    matches.iter().rev().max_by_key(rank).map_or(0, |it| it.map)
}
