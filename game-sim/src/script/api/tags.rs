//! Tags: those of one sector, line or thing, and all that have one.

use std::collections::BTreeSet;

use engine_core::level::{LineId, SectorId, Tag, Tags, ThingId};

use super::iterators::over_tags;
use super::level::OneOfThree;
use super::prelude::*;

parts! {
    /// The tags of a sector, a line or a thing.
    TagsOf(OneOfThree) => Tags;
    TaggedSectors(u16) => TaggedSectors;
    TaggedLines(u16) => TaggedLines;
    TaggedThings(u16) => TaggedThings;
}

pub(super) static TAGS: Class = Class {
    name: "taglist",
    fields: fields! { |game, which: OneOfThree, index|
        "#" => tags(game, which).iter().count();
        "[]" => read::<usize>(game, index).ok().and_then(|place| tags(game, which).iter().nth(place.wrapping_sub(1)));
    },
    methods: FUNCTIONS,
    ..Class::PLAIN
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Reads;
    has(list: TagsOf, tag: Tag) => tags(game, list.0).contains(tag);
    find(list: TagsOf, tag: Tag) => tags(game, list.0).contains(tag);
    shares(list: TagsOf, other: TagsOf) => tags(game, list.0).iter().any(|tag| tags(game, other.0).contains(tag));
    iterate(list: TagsOf) => over_tags(tags(game, list.0).iter().collect(), game);
    add(list: TagsOf, tag: Tag) => retag(game, list, |tags| tags.add(tag))?;
    remove(list: TagsOf, tag: Tag) => remove(game, list, tag)?;
};

fn tags(game: &Game, OneOfThree(kind, index): OneOfThree) -> &Tags {
    match kind {
        0 => &game.world.level.sectors[SectorId(index)].tags,
        1 => &game.world.level.lines[LineId(index)].tags,
        _ => &game.world.level.things[ThingId(index)].tags,
    }
}

fn retag(game: &mut Game, list: TagsOf, change: impl FnOnce(&mut Tags)) -> Result<TagsOf> {
    require(game, Access::Changes)?;
    let OneOfThree(0, sector) = list.0 else { return fail("only a sector's tags can be changed") };
    game.world.level.retag_sector(SectorId(sector), change);
    Ok(list)
}

/// A sector that loses its only tag has the tag 0, as if that had been set.
fn remove(game: &mut Game, list: TagsOf, tag: Tag) -> Result<TagsOf> {
    require(game, Access::Changes)?;
    if let OneOfThree(0, sector) = list.0
        && tags(game, list.0).iter().eq([tag])
    {
        game.world.level.set_first_tag(SectorId(sector), 0);
        return Ok(list);
    }
    retag(game, list, |tags| tags.remove(tag))
}

pub(super) static ALL_TAGS: Class = Class {
    name: "tags",
    is_global: true,
    fields: fields! { |game, _unused: u8|
        "#" => tags_in_use(game).len();
    },
    methods: functions! { |game| Reads;
        // As with the other lists, it can be given to `for` as it is, or called first.
        iterate(state: Vec<Value>) => match state[..] {
            [] => game.scripts.lua.callee(),
            [.., previous] => {
                let next = read::<Option<u16>>(game, previous)?.map_or(0, |tag| u32::from(tag) + 1);
                tags_in_use(game).into_iter().find(|&tag| u32::from(tag) >= next).into_script(game)
            }
        };
    },
    ..Class::LASTING
};

fn tags_in_use(game: &mut Game) -> BTreeSet<u16> {
    let level = &game.state.world.level;
    let sectors = level.sectors.iter().map(|it| &it.tags);
    let all = sectors
        .chain(level.lines.iter().map(|it| &it.tags))
        .chain(level.things.iter().map(|it| &it.tags));
    game.state.scripts.lua.heap.steps += level.lines.len() as u64;
    all.flat_map(Tags::iter).filter(|&tag| tag != -1).map(|tag| tag as u16).collect()
}

/// What `sectors.tagged` and its like give: a list from 1, which is also a function for `for`.
macro_rules! tagged_lists {
    ($($list:ident $name:literal: $handle:ident, $id:ty = $tagged:ident;)+) => {$(
        pub(super) static $list: Class = Class {
            name: $name,
            fields: fields! { |game, tag: u16, index|
                "#" => game.world.level.$tagged(tag as Tag).count();
                "[]" => game.world.level.$tagged(tag as Tag).nth(read::<usize>(game, index)?.wrapping_sub(1));
            },
            methods: functions! { |game| Reads;
                "()"(list: $handle, _state: Value, previous: Option<$id>) =>
                    game.world.level.$tagged(list.0 as Tag).find(|&id| Some(id) > previous);
            },
            ..Class::PLAIN
        };
    )+};
}

tagged_lists! {
    SECTORS "sectors.tagged": TaggedSectors, SectorId = tagged_sectors;
    LINES "lines.tagged": TaggedLines, LineId = tagged_lines;
    THINGS "mapthings.tagged": TaggedThings, ThingId = tagged_things;
}
