//! The sound of rain, thunder, and the lightning that lights everything under the sky.

use engine_core::level::{SectorId, Weather};
use engine_core::world::PlayerId;

use crate::Game;
use crate::definitions::{SoundId, sounds};

/// The chances in each tic, out of the first figure.
const CHANCES: i32 = 8192;
const LIGHTNING: i32 = 70;
const FAR_THUNDER: i32 = 20;

/// How long the sound of rain is, in tics.
const RAIN_PERIOD: u32 = 80;

impl Game {
    pub(crate) fn run_weather(&mut self) {
        let (rains, thunders, strikes) = match self.weather {
            Weather::Rain => (true, false, false),
            Weather::Storm => (true, true, true),
            Weather::DryStorm => (false, true, true),
            Weather::StormWithoutLightning => (true, true, false),
            _ => return,
        };
        let is_outdoors = |player: PlayerId| self.is_under_sky(self.body(player).sector());
        if rains && self.world.time % RAIN_PERIOD == 1 && self.player_ids().any(is_outdoors) {
            self.play(sounds::RAININ, None);
        }
        let luck = if thunders { self.world.random.below(CHANCES) } else { CHANCES };
        if strikes && luck < LIGHTNING {
            for sector in self.world.level.sectors.ids() {
                if self.is_under_sky(sector) {
                    self.flash_light(sector);
                }
            }
            self.play(SoundId(sounds::LITNG1.0 + luck as u32 % 4), None);
        } else if luck < FAR_THUNDER {
            self.play(SoundId(sounds::ATHUN1.0 + luck as u32 % 2), None);
        }
    }

    fn is_under_sky(&self, sector: SectorId) -> bool {
        self.assets.is_sky(self.world.level.sectors[sector].ceiling.texture)
    }
}
