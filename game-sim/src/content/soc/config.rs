//! The `MainCfg` block.

use engine_core::load::soc::{is_on, map_code, store_text};

use super::{Outcome, Soc, leading_number, unknown};
use crate::content::pack::{MainConfig, Timers};

const MAX_CUTSCENES: u8 = 128;

impl Soc<'_> {
    pub(super) fn set_config(&mut self, key: &str, value: &str) -> Outcome {
        let (mut config, word) =
            (self.definitions.pack.config.clone(), &value.to_ascii_uppercase());
        let outcome = match key {
            "gamedata" => game_data_name(word).map(|name| {
                config.game_data = Some(name);
                self.may_change_secrets = true;
            }),
            "customversion" => store_text(config.version.insert(String::new()), word, 31),
            "execcfg" => {
                self.console_scripts.push(word.to_owned());
                Ok(())
            }
            "resetdata" => {
                self.definitions.reset(leading_number(word));
                Ok(())
            }
            // The sizes in which the pictures exist are found by looking for them.
            "titlepicsscalesavailable" => Ok(()),
            _ => (self.set_map(&mut config, key, word))
                .or_else(|| self.set_timer(&mut config.timers, key, word))
                .or_else(|| self.set_option(&mut config, key, word))
                .or_else(|| self.set_title_pictures(&mut config.title, key, word))
                .ok_or_else(|| unknown(key)),
        };
        self.pack().config = config;
        outcome
    }

    fn set_map(&mut self, config: &mut MainConfig, key: &str, word: &str) -> Option<()> {
        let is_code = word.starts_with(|first: char| first.is_ascii_uppercase());
        let mut map = || if is_code { map_code(word) } else { self.expression(word) } as i16;
        let run = |first: i16, further| first..=first.wrapping_add(further);
        match key {
            "spstage_start" => config.marathon_map = *config.start_map.insert(map()),
            "spmarathon_start" => config.marathon_map = map(),
            // The eighth is a secret stage, which gives no emerald.
            "sstage_start" => config.special_stages = run(map(), 7),
            "smpstage_start" => config.shared_special_stages = run(map(), 6),
            "titlemap" => config.title_map = map(),
            "bootmap" => config.boot_map = map(),
            "tutorialmap" => config.tutorial_map = map(),
            _ => return None,
        }
        Some(())
    }

    fn set_timer(&mut self, timers: &mut Timers, key: &str, word: &str) -> Option<()> {
        let mut tics = || self.expression(word);
        match key {
            "invulntics" => timers.invincibility = tics() as u16,
            "sneakertics" => timers.speed_shoes = tics() as u16,
            "flashingtics" => timers.flashing = tics() as u16,
            "tailsflytics" => timers.flight = tics() as u16,
            "underwatertics" => timers.air = tics() as u16,
            "spacetimetics" => timers.space_air = tics() as u16,
            "extralifetics" => timers.extra_life = tics() as u16,
            "nightslinktics" => timers.link = tics() as u16,
            "gameovertics" => timers.game_over = tics(),
            "ammoremovaltics" => timers.ammo_removal = tics() as u8,
            _ => return None,
        }
        Some(())
    }

    fn set_option(&mut self, config: &mut MainConfig, key: &str, word: &str) -> Option<()> {
        let mut number = || self.expression(word);
        match key {
            "redteam" => config.team_colours[0] = number() as u16,
            "blueteam" => config.team_colours[1] = number() as u16,
            "redring" => config.team_ring_colours[0] = number() as u16,
            "bluering" => config.team_ring_colours[1] = number() as u16,
            "introtoplay" => config.intro = (number() as u8).min(MAX_CUTSCENES),
            "creditscutscene" => config.credits = (number() as u8).min(MAX_CUTSCENES),
            "numdemos" => config.demos = number() as u8,
            "demodelaytime" => config.demo_waits[0] = number() as u32,
            "demoidletime" => config.demo_waits[1] = number() as u32,
            "maxxtralife" => config.most_ring_lives = number() as u8,
            "startchar" => config.first_character = leading_number(word) as i16,
            "useblackrock" => config.shows_black_rock = is_on(word),
            "looptitle" => config.loops_title_music = is_on(word),
            "disablespeedadjust" => config.has_fixed_animations = is_on(word),
            "use1upsound" => config.has_life_sound = is_on(word),
            "usecontinues" => config.uses_continues = is_on(word),
            "shareemblems" => config.shares_emblems = is_on(word),
            _ => return None,
        }
        Some(())
    }
}

fn game_data_name(word: &str) -> Outcome<String> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-.".contains(letter);
    let is_good =
        |name: &&str| name.chars().all(is_plain) && !matches!(*name, "" | "GAMEDATA" | "MAIN");
    let name = word.strip_suffix(".DAT").filter(is_good).map(|name| format!("{name:.59}"));
    name.map(|name| name.to_ascii_lowercase()).ok_or_else(|| {
        format!("{word:?} is no name for a pack's own data: write one such as mypack.dat")
    })
}
