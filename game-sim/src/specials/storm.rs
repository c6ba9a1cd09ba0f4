//! The sound of rain, thunder, and the lightning that lights everything under the sky.

use engine_core::level::{SectorId, Weather};
use engine_core::world::{PlayerId, Random};

use super::lights::flash_light;
use crate::definitions::SoundId;
use crate::definitions::sounds;
use crate::{Game, audio};

/// The chances in each draw, out of the first figure.
const CHANCES: i32 = 8192;
const LIGHTNING: i32 = 70;
const FAR_THUNDER: i32 = 20;

/// How long the sound of rain is, in tics.
const RAIN_PERIOD: u32 = 80;

#[doc(alias = "P_PrecipitationEffects")]
pub(crate) fn run_weather(game: &mut Game) {
    let luck = draw_luck(game);
    let (rains, thunders, strikes) = match game.weather {
        Weather::Rain => (true, false, false),
        Weather::Storm => (true, true, true),
        Weather::DryStorm => (false, true, true),
        Weather::StormWithoutLightning => (true, true, false),
        _ => return,
    };
    let is_outdoors = |player: PlayerId| is_under_sky(game, game.body(player).sector());
    if rains && game.world.time % RAIN_PERIOD == 1 && game.player_ids().any(is_outdoors) {
        audio::play_sound(game, sounds::RAININ, None);
    }
    if strikes && luck < LIGHTNING {
        for sector in game.world.level.sectors.ids() {
            if is_under_sky(game, sector) {
                flash_light(game, sector);
            }
        }
        audio::play_sound(game, SoundId(sounds::LITNG1.0 + luck as u32 % 4), None);
    } else if thunders && luck < FAR_THUNDER {
        audio::play_sound(game, SoundId(sounds::ATHUN1.0 + luck as u32 % 2), None);
    }
}

/// There is a draw on every other tic. A storm that is one player's own has its own numbers.
fn draw_luck(game: &mut Game) -> i32 {
    match game.specials.shared_weather {
        _ if game.world.time % 2 == 1 => CHANCES,
        Weather::Storm | Weather::DryStorm => game.world.random.below(CHANCES),
        _ => Random::new(game.world.time.wrapping_mul(0x9E37_79B9)).below(CHANCES),
    }
}

fn is_under_sky(game: &Game, sector: SectorId) -> bool {
    game.assets().is_sky(game.world.level.sectors[sector].ceiling.texture)
}
