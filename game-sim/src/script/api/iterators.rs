//! The functions that have no name: those that `for` loops are given, and `#`.

use engine_core::level::{PolyobjectId, Tag};
use strum::VariantArray;

use super::io::file::next_line;
use super::prelude::*;
use crate::lua::{Host, Native};
use crate::script::handles::{exists, length};

#[derive(Clone, Copy, VariantArray)]
pub(super) enum Helper {
    Length,
    /// It is bound to a level's number, a count and a list of handles.
    NextInList,
    /// It is bound to a level's number and a count.
    NextThinker,
    /// These are bound to a sector, and return an iterator.
    ObjectsOfSector,
    FofsOfSector,
    PolyobjectsOfSubsector,
    /// It is bound to a file.
    NextLine,
    /// It is bound to a level's number, a count and a list of numbers.
    NextTag,
    /// These do for a script what `handle[key]` does by itself.
    Index,
    NewIndex,
}

impl Helper {
    pub fn native(self) -> Native {
        Native::Host(self as u32)
    }

    pub fn run(self, game: &mut Game) -> Result<Value> {
        match self {
            Self::Length => {
                let operand = game.scripts.lua.arguments().first().and_then(|it| it.as_handle());
                operand.map_or(Ok(Value::NIL), |handle| length(game, handle))
            }
            Self::NextInList => advance(game, |game, start| {
                let list = game.scripts.lua.upvalues()[2].as_table()?;
                let mut rest = (start + 1..).map_while(|count| {
                    Some((count, game.scripts.lua.heap[list].get(count.into()).as_handle()?))
                });
                rest.find(|&(_, item)| exists(game, item))
            }),
            // It reads the list as it goes, and so reaches objects that are spawned meanwhile.
            Self::NextThinker => advance(game, |game, start| {
                let mut rest = (start + 1..).zip(game.world.thinkers().get(start as usize..)?);
                let (count, id) = rest.find(|&(_, &id)| game.world.contains(id))?;
                Some((count, handle(game, ClassId::Mobj, id.key())))
            }),
            Self::NextTag => {
                let [_, passed, list] = [0, 1, 2].map(|place| game.scripts.lua.upvalues()[place]);
                let next = Value::from(read::<i32>(game, passed)? + 1);
                game.scripts.lua.upvalues()[1] = next;
                Ok(game.scripts.lua.heap[read::<TableId>(game, list)?].get(next))
            }
            Self::NextLine => {
                let file = bound(game)?;
                next_line(game, file)
            }
            Self::Index | Self::NewIndex => {
                let [owner, key, value] =
                    [0, 1, 2].map(|it| game.scripts.lua.arguments().get(it).copied().into());
                let Some(owner) = Value::as_handle(owner) else { return fail("userdata expected") };
                match self {
                    Self::Index => game.get(owner, key),
                    _ => game.set(owner, key, value).map(|()| Value::NIL),
                }
            }
            Self::PolyobjectsOfSubsector => {
                let (subsector, world) = (bound(game)?, &game.world);
                let ids = (0..world.level.polyobjects.len()).map(PolyobjectId::from_index);
                Ok(over(
                    ids.filter(|&id| world.polyobject_subsector(id) == subsector).collect(),
                    game,
                ))
            }
            Self::ObjectsOfSector => {
                let sector = bound(game)?;
                Ok(over(game.world.objects_centred_in(sector).collect(), game))
            }
            Self::FofsOfSector => {
                let sector = bound(game)?;
                Ok(over(game.world.level.fofs_in(sector).map(|(fof, _)| fof).collect(), game))
            }
        }
    }

    /// The helper as a function that works on one thing.
    pub fn bound_to(self, game: &mut Game, subject: impl IntoScript) -> Function {
        let subject = subject.into_script(game);
        Function(game.scripts.lua.heap.bind(self.native(), &[subject]))
    }
}

fn bound<T: FromScript>(game: &mut Game) -> Result<T> {
    let subject = game.scripts.lua.upvalues()[0];
    read(game, subject).or_else(|_| fail("that level has ended"))
}

/// Takes one step of an iterator. `next` gives an item, and how many have been passed with it.
fn advance(game: &mut Game, next: fn(&mut Game, i32) -> Option<(i32, Handle)>) -> Result<Value> {
    let [level, passed] = [0, 1].map(|place| game.scripts.lua.upvalues()[place]);
    if level != Value::from(game.scripts.levels as i32) {
        return fail("that level has ended");
    }
    let Some((passed, item)) = passed.as_number().and_then(|passed| next(game, passed)) else {
        return Ok(Value::NIL);
    };
    game.scripts.lua.upvalues()[1] = passed.into();
    Ok(item.into())
}

fn start(game: &mut Game, helper: Helper, list: Option<TableId>) -> Value {
    let state = [(game.scripts.levels as i32).into(), 0.into(), list.into()];
    game.scripts.lua.heap.bind(helper.native(), &state)
}

/// A function for `for`, which gives those of `items` that still exist, one by one.
pub(super) fn over<T: IntoScript>(items: Vec<T>, game: &mut Game) -> Value {
    let list = list_of(items, game);
    start(game, Helper::NextInList, Some(list))
}

/// The same for tags.
pub(super) fn over_tags(tags: Vec<Tag>, game: &mut Game) -> Function {
    let list = list_of(tags, game);
    Function(start(game, Helper::NextTag, Some(list)))
}

fn list_of<T: IntoScript>(items: Vec<T>, game: &mut Game) -> TableId {
    let list = game.scripts.lua.heap.new_hidden_table();
    for (place, item) in (1..).zip(items) {
        let item = item.into_script(game);
        game.scripts.lua.heap.set(list, place.into(), item);
    }
    list
}

/// The same for every object that thinks.
pub(super) fn over_thinkers(game: &mut Game) -> Value {
    start(game, Helper::NextThinker, None)
}
