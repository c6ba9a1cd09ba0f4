//! Game types, clocks, leaving a level, and what a saved game holds for scripts.

use engine_core::level::LevelType;
use engine_core::tick::TICS_PER_SECOND;

use super::prelude::*;
use crate::content::pack::GameType;
use crate::game::{ALL_EMERALDS, PLAYER_SLOTS};
use crate::state::{GamePhase, Life, Player, PlayerFlags};

parts! {
    Banks(u8) => Banks;
}

const SECOND: u32 = TICS_PER_SECOND;

pub(super) const QUERIES: &[Binding] = functions! { |game| Always;
    All7Emeralds(emeralds: u8) => emeralds & ALL_EMERALDS == ALL_EMERALDS;
    G_TicsToHours(tics: u32) => tics / (3600 * SECOND);
    G_TicsToMinutes(tics: u32, full: bool) => tics / (60 * SECOND) % if full { u32::MAX } else { 60 };
    G_TicsToSeconds(tics: u32) => tics / SECOND % 60;
    G_TicsToCentiseconds(tics: u32) => tics % SECOND * 100 / SECOND;
    G_TicsToMilliseconds(tics: u32) => tics % SECOND * 1000 / SECOND;
    getTimeMicros() => (game.campaign.tics * 1_000_000 / u64::from(TICS_PER_SECOND)) as u32;
    IsPlayerAdmin(_player: PlayerId) => false;
    G_SetUsedCheats(silent: bool) => {
        if !std::mem::replace(&mut game.campaign.has_cheated, true) && !silent {
            game.log.tell(crate::game::Message::Console("This game's progress will not be saved."));
        }
    };
};

pub(super) const RULES: &[Binding] = functions! { |game| Reads;
    G_IsSpecialStage(map: Option<i32>) =>
        map.map_or(game.is_special_stage(), |map| game.config().is_special_stage(map));
    G_EnoughPlayersFinished() => have_all_finished(game);

    // The one game type is single player.
    G_GametypeUsesLives() => game.uses_lives();
    G_CoopGametype() => true;
    G_PlatformGametype() => true;
    G_GametypeUsesCoopLives() => true;
    G_GametypeUsesCoopStarposts() => true;
    G_GametypeHasTeams() => false;
    G_GametypeHasSpectators() => false;
    G_RingSlingerGametype() => game.throws_rings();
    G_CompetitionGametype() => false;
    G_TagGametype() => false;
};

pub(super) const CHANGES: &[Binding] = functions! { |game| Changes;
    G_SetCustomExitVars(map: Option<u16>, skipstats: Option<u8>, gametype: Option<i32>) =>
        set_exit(game, map, skipstats, gametype);
    G_DoReborn(player: Value) => {
        let slot = within(game, player, PLAYER_SLOTS)?;
        if let Some(player) = game.players.get_mut(slot).filter(|player| player.is_in_game) {
            player.life = Life::Reborn;
        }
    };
};

pub(super) const LEAVING: &[Binding] = functions! { |game| Defines;
    G_ExitLevel(map: Option<u16>, skipstats: Option<u8>, gametype: Option<i32>) => {
        if !game.scripts.lua.arguments().is_empty() {
            require(game, Access::Changes)?;
            set_exit(game, map, skipstats, gametype);
        }
        game.campaign.has_exited |= game.scripts.has_level() && !game.is_title_map();
    };
};

pub(super) const DECLARING: &[Binding] = functions! { |game| Loads;
    G_AddGametype(fields: TableId) => {
        let kind = game_type(game, fields)?;
        game.definitions.add_game_type(kind).or_else(fail)?
    };
    reserveLuabanks() => match std::mem::replace(&mut game.campaign.has_reserved_banks, true) {
        false => Banks(0),
        true => return fail("another script has reserved them, and only one can"),
    };
};

pub(super) static BANKS: Class = Class {
    name: "luabanks[]",
    fields: fields! { |game, _unused: u8, index|
        "#" => game.campaign.banks.len();
        "[]" => game.campaign.banks[bank(game, index)?], |new: i32| {
            let bank = bank(game, index)?;
            game.campaign.banks[bank] = new;
        };
    },
    ..Class::LASTING
};

fn bank(game: &Game, index: Value) -> Result<usize> {
    within(game, index, game.campaign.banks.len())
}

fn have_all_finished(game: &Game) -> bool {
    let counts = |player: &&Player| !player.is_bot() && player.lives > 0;
    let done = |player: &Player| player.is(PlayerFlags::FINISHED) || player.exiting != 0;
    let mut racers = game.players_in_game().filter(counts).peekable();
    racers.peek().is_some() && racers.all(done)
}

/// With 1 the results are skipped, and with more the cutscene too.
fn set_exit(game: &mut Game, map: Option<u16>, skips: Option<u8>, game_type: Option<i32>) {
    if game_type > Some(0) {
        game.report_gap("a change to a netgame's game type");
    }
    let campaign = &mut game.campaign;
    if campaign.phase != GamePhase::Results {
        campaign.next_map = map.filter(|&map| map != 0);
        (campaign.skips_results, campaign.skips_cutscene) = (skips > Some(0), skips > Some(1));
    }
}

/// The fields of a game type, in the order in which a table can have them by position.
#[rustfmt::skip]
const GAME_TYPE_FIELDS: [&str; 11] = [
    "name", "identifier", "rules", "typeoflevel", "rankingtype", "intermissiontype",
    "defaultpointlimit", "defaulttimelimit", "description", "headerleftcolor", "headerrightcolor",
];

fn game_type(game: &Game, table: TableId) -> Result<GameType> {
    let mut kind = GameType::default();
    (kind.name, kind.description) = ("Unnamed gametype".into(), "???".into());
    for (key, value) in game.scripts.lua.heap[table].entries() {
        let name = match read::<usize>(game, key) {
            Ok(place) => GAME_TYPE_FIELDS.get(place.wrapping_sub(1)).map(|&name| name.to_owned()),
            Err(_) => read::<String>(game, key).ok(),
        };
        let name = name.unwrap_or_default().to_ascii_lowercase();
        let outcome = set_game_type_field(game, &mut kind, &name, value);
        outcome
            .map_err(|error| error.reworded(|fault| format!("bad value for '{name}' ({fault})")))?;
    }
    Ok(kind)
}

fn set_game_type_field(game: &Game, kind: &mut GameType, name: &str, value: Value) -> Result<()> {
    match name {
        "name" => kind.name = read(game, value)?,
        "identifier" => kind.identifier = Some(read(game, value)?),
        "description" => kind.description = read(game, value)?,
        "rules" => kind.rules = read(game, value)?,
        "typeoflevel" => kind.level_type = LevelType::from_bits_retain(read(game, value)?),
        "rankingtype" => kind.rankings = Some(read(game, value)?).filter(|&it| it != -1),
        "intermissiontype" => kind.intermission = read(game, value)?,
        "defaultpointlimit" => kind.point_limit = read(game, value)?,
        "defaulttimelimit" => kind.time_limit = read(game, value)?,
        "headerleftcolor" => kind.heading_colours[0] = read(game, value)?,
        "headerrightcolor" => kind.heading_colours[1] = read(game, value)?,
        "headercolor" => kind.heading_colours = [read(game, value)?; 2],
        _ => {}
    }
    Ok(())
}
