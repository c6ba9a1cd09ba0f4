//! Questions about the pack that is being played, and what the player has opened in it.

use engine_core::archive::MapName;
use engine_core::level::{LevelType, MenuFlags};

use super::Game;
use crate::content::pack::{Character, Cutscene, MainConfig, Pack, Unlockable, UnlockableKind};

impl Game {
    /// What the files' SOC says about the game. Before the scripts are loaded it has only headers.
    pub fn pack(&self) -> &Pack {
        &self.definitions.pack
    }

    /// The pack's `MainCfg`.
    #[inline]
    pub fn config(&self) -> &MainConfig {
        &self.definitions.pack.config
    }

    pub(crate) fn config_mut(&mut self) -> &mut MainConfig {
        &mut std::rc::Rc::make_mut(&mut self.definitions.pack).config
    }

    /// Where a new game of the pack starts. One that counts on SRB2's own first level, which is
    /// not loaded, starts at its first.
    pub fn first_level(&self) -> Option<MapName> {
        let files = self.assets().files();
        let is_named = |map: &MapName| map.number() as i16 == self.config().start_map.unwrap_or(1);
        let is_level = |map: &MapName| {
            let header = self.pack().headers.get(&map.number());
            header.is_some_and(|it| {
                it.kind.contains(LevelType::SINGLE_PLAYER) && !it.title.is_empty()
            })
        };
        let maps = files.maps().into_iter();
        maps.clone().find(is_named).or(maps.clone().find(is_level)).or(files.default_map())
    }

    /// Whether the level is a special stage.
    #[doc(alias = "G_IsSpecialStage")]
    pub fn is_special_stage(&self) -> bool {
        self.map_number().is_some_and(|map| self.config().is_special_stage(map.into()))
    }

    /// Whether the level is only the backdrop of the title.
    #[doc(alias = "titlemapinaction")]
    pub fn is_title_map(&self) -> bool {
        self.campaign.is_title
    }

    /// The cutscene that follows the results of this level.
    pub fn cutscene_after(&self) -> Option<&Cutscene> {
        let is_due = !self.campaign.skips_cutscene && !self.specials.stage_failed;
        self.pack().cutscenes.get(&self.world.level.header.cutscene_after).filter(|_| is_due)
    }

    /// How many continues the player has, unless it can go on without them.
    #[doc(alias = "continuesInSession")]
    pub fn continues(&self) -> Option<i32> {
        let are_counted = self.config().uses_continues || !self.campaign.is_saved;
        are_counted.then(|| self.players.first().map_or(0, |it| it.records.continues.into()))
    }

    /// Whether the tic after a game over goes on with the game. Otherwise it begins a new one.
    pub fn can_continue(&self) -> bool {
        self.continues().is_none_or(|count| count > 0)
    }

    /// Whether a script has said that the game was cheated in, so that it should not be saved.
    #[doc(alias = "usedCheats")]
    pub fn has_cheated(&self) -> bool {
        self.campaign.has_cheated
    }

    /// Counts the game as cheated in, for one that takes over from such a game.
    pub fn mark_cheated(&mut self) {
        self.state.campaign.has_cheated = true;
    }

    /// The emblems that have been earned, extra ones included, and how many there are.
    #[doc(alias = "M_CountEmblems")]
    pub fn emblem_count(&self) -> (usize, usize) {
        let Pack { emblems, extra_emblems, .. } = self.pack();
        let own = emblems.keys().filter(|it| self.progress.emblems.contains(it)).count();
        let extra =
            extra_emblems.keys().filter(|it| self.progress.extra_emblems.contains(it)).count();
        (own + extra, emblems.len() + extra_emblems.len())
    }

    /// The unlockables that the player has, with their numbers.
    pub fn unlocked(&self) -> impl Iterator<Item = (u8, &Unlockable)> {
        let all = self.pack().unlockables.iter().map(|(&number, it)| (number, it));
        all.filter(|(number, _)| self.progress.unlocked.contains(number))
    }

    /// Whether a map waits for an unlockable.
    #[doc(alias = "M_MapLocked")]
    pub fn map_is_locked(&self, map: u16) -> bool {
        let needed = self.pack().headers.get(&map).map_or(0, |header| header.unlockable);
        needed != 0 && !self.progress.unlocked.contains(&needed)
    }

    /// Whether going straight to a map is no cheat: it is open, and has been reached or need not be.
    #[doc(alias = "M_CampaignWarpIsCheat")]
    pub fn map_is_reached(&self, map: u16) -> bool {
        let flags = self.pack().headers.get(&map).map_or(MenuFlags::empty(), |it| it.menu_flags);
        let is_free = flags.contains(MenuFlags::NO_VISIT_NEEDED)
            || map as i16 == self.config().start_map.unwrap_or(1);
        (is_free || self.progress.maps.contains_key(&map)) && !self.map_is_locked(map)
    }

    /// The entries of the character select whose skins exist and are open.
    pub fn characters(&self) -> impl Iterator<Item = &Character> {
        let is_open = |name: &str| self.skin_called(name).is_some_and(|it| self.skin_is_usable(it));
        let offered = self.pack().characters.values().filter(|it| it.is_enabled);
        offered.filter(move |it| is_open(&it.skin) && it.bot_skin.as_deref().is_none_or(is_open))
    }

    /// Whether a person may wear a skin: no unlockable holds it back, or the level asks for it.
    #[doc(alias = "R_SkinUsable")]
    pub fn skin_is_usable(&self, skin: u8) -> bool {
        let mut locks = self.skin_locks();
        let lock =
            locks.find(|(_, it)| self.skin_of_secret(&it.written, it.value.into()) == Some(skin));
        lock.is_none_or(|(number, _)| self.progress.unlocked.contains(number))
            || self.skin_called(&self.world.level.header.forced_skin) == Some(skin)
    }

    /// One bit for each unlockable that is a skin, which is set if the player has it.
    #[doc(alias = "R_GetSkinAvailabilities")]
    pub(crate) fn unlocked_skin_bits(&self) -> u32 {
        let locks = self.skin_locks().zip(0..u32::BITS);
        locks
            .map(|((number, _), bit)| u32::from(self.progress.unlocked.contains(number)) << bit)
            .sum()
    }

    fn skin_locks(&self) -> impl Iterator<Item = (&u8, &Unlockable)> {
        self.pack().unlockables.iter().filter(|(_, it)| it.kind == UnlockableKind::Skin)
    }

    pub(crate) fn skin_called(&self, name: &str) -> Option<u8> {
        let mut skins = self.assets().skins().iter();
        skins.position(|skin| skin.name.eq_ignore_ascii_case(name))?.try_into().ok()
    }

    /// The skin that an emblem or an unlockable names, or else numbers.
    pub(crate) fn skin_of_secret(&self, name: &str, number: i32) -> Option<u8> {
        let numbered =
            number.try_into().ok().filter(|&it: &u8| usize::from(it) < self.skin_count());
        self.skin_called(name).or(numbered)
    }
}
