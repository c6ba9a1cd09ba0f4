//! The hooks `MusicChange` and `ShouldJingleContinue`.

use engine_core::tick::MusicRequest;
use engine_core::world::PlayerId;

use super::calls;
use super::convert::{IntoResults, IntoScript, read};
use crate::Game;
use crate::content::hooks::Hook;
use crate::lua::{self, Value};

/// Lets each function edit a request in turn, and says whether any of them refuses it.
pub(super) fn edit_request(game: &mut Game, request: &mut MusicRequest) -> bool {
    let (table, old_name) = (game.scripts.hooks.clone(), game.music.name.clone());
    let mut is_refused = false;
    for &callback in table.callbacks(Hook::MusicChange, None)[0] {
        let MusicRequest { name, flags, loops, position, fade_out, fade_in } = &*request;
        let mut arguments = (old_name.as_str(), name.as_str(), *flags, *loops).into_results(game);
        arguments.extend([position, fade_out, fade_in].map(|time| time.into_script(game)));
        let results = calls::call_by(game, callback, |game, it| lua::call(game, it, &arguments));
        is_refused |= results.is_some_and(|results| apply_results(game, &results, request));
    }
    is_refused
}

/// The results are the arguments after the old name. One that is of another type changes nothing.
fn apply_results(game: &Game, results: &[Value], request: &mut MusicRequest) -> bool {
    let [name, flags, loops, position, fade_out, fade_in] =
        std::array::from_fn(|place| results.get(place).copied().unwrap_or(Value::NIL));
    let is_boolean = |value: Value| value.type_name() == "boolean";
    *request = MusicRequest {
        name: match read::<String>(game, name) {
            Ok(name) => MusicRequest::new(&name, true).name,
            Err(_) => std::mem::take(&mut request.name),
        },
        flags: read(game, flags).unwrap_or(request.flags),
        loops: if is_boolean(loops) { loops.is_true() } else { request.loops },
        position: read(game, position).unwrap_or(request.position),
        fade_out: read(game, fade_out).unwrap_or(request.fade_out),
        fade_in: read(game, fade_in).unwrap_or(request.fade_in),
    };
    is_boolean(name) && name.is_true()
}

/// Whether any function for every jingle, or for this one, wants it to go on.
pub(super) fn wants_jingle(game: &mut Game, player: PlayerId, name: &str) -> bool {
    let table = game.scripts.hooks.clone();
    let lists = [table.jingles.get(""), table.jingles.get(name).filter(|_| !name.is_empty())];
    lists.into_iter().flatten().flatten().fold(false, |is_wanted, &callback| {
        let arguments = (player, name).into_results(game);
        calls::call(game, callback, &arguments).is_true() || is_wanted
    })
}
