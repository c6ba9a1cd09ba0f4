//! Games that are mixed into memory, and listened to.

mod synthesis;

use engine_core::archive::Files;
use engine_core::load::MapBuilder;
use engine_core::math::FixedVec3;
use engine_core::world::ObjectId;
use game_sim::Options;
use glam::DVec3;

use super::clip::Clip;
use super::effects::CHANNELS;
use super::mixer::RATE;
use super::voice::{Source, Voice};
use super::*;

pub fn doom_sound(rate: u16, samples: &[u8]) -> Vec<u8> {
    [&[3, 0], &rate.to_le_bytes()[..], &(samples.len() as u32).to_le_bytes(), samples].concat()
}

/// A second of one level, in 128ths.
fn steady(level: u8) -> Vec<u8> {
    doom_sound(1000, &[128 + level; 1000])
}

/// A game in an empty room, heard from its middle while facing east.
struct Studio {
    game: Game,
    sound: Sound,
}

impl Studio {
    fn with(lumps: impl IntoIterator<Item = (&'static str, Vec<u8>)>) -> Self {
        let mut files = Files::new();
        files.add_folder("mod", lumps);
        let (assets, loaded) = MapBuilder::room(8192).load(files).unwrap();
        let mut game = Game::new(assets, &Options::default()).unwrap();
        game.start_level(loaded.level);
        let mut studio = Self { game, sound: Sound::in_memory() };
        studio.after(|_| {});
        studio
    }

    fn with_pop() -> Self {
        Self::with([("Sounds/DSPOP", steady(64))])
    }

    /// Runs a tic that ends with `act`, and gives the levels 20 ms later, in 128ths.
    fn after(&mut self, act: impl FnOnce(&mut Game)) -> [i32; 2] {
        self.game.tick(&[]);
        act(&mut self.game);
        self.sound.follow(&self.game, Listener { position: DVec3::ZERO, angle: 0.0 });
        self.sound.cache.wait();
        self.listen(0.02)
    }

    fn listen(&mut self, seconds: f64) -> [i32; 2] {
        let mut frames = vec![[0.0; 2]; (seconds * f64::from(RATE)) as usize];
        self.sound.mixer.lock().render(&mut frames);
        frames[frames.len() - 1].map(|sample| (sample * 128.0).round() as i32)
    }

    fn marker(&mut self, [x, y, z]: [i32; 3]) -> ObjectId {
        let kind = self.game.definitions.types.find("TELEPORTMAN").unwrap();
        self.game.spawn(kind, FixedVec3::from_int(x, y, z)).unwrap()
    }

    fn pop(&mut self, from: Option<ObjectId>) -> [i32; 2] {
        self.after(|game| game.play(game.definitions.sounds.find("pop").unwrap(), from))
    }

    fn define_pop(&mut self, edit: impl FnOnce(&mut game_sim::definitions::Sound)) {
        let pop = self.game.definitions.sounds.find("pop").unwrap();
        edit(&mut self.game.definitions.sounds[pop]);
    }
}

fn pop_at(place: [i32; 3], flags: i32) -> [i32; 2] {
    let mut studio = Studio::with_pop();
    studio.define_pop(|pop| pop.flags = flags);
    let marker = studio.marker(place);
    studio.pop(Some(marker))
}

#[test]
fn a_sound_fades_between_160_and_1536_units() {
    let levels = [0, 160, 848, 1536, 3000].map(|x| pop_at([x, 0, 0], 0)[0]);
    assert_eq!(levels, [64, 64, 32, 0, 0]);
    let twice_as_far = 64;
    assert_eq!(pop_at([1696, 0, 0], twice_as_far), [32, 32]);
}

#[test]
fn a_sound_to_one_side_is_quieter_in_the_other_ear() {
    let levels = [[0, 100, 0], [0, -100, 0], [-100, 0, 0]].map(|place| pop_at(place, 0));
    assert_eq!(levels, [[64, 16], [16, 64], [64, 64]]);
}

#[test]
fn a_sound_follows_its_object_and_outlives_it() {
    let mut studio = Studio::with_pop();
    let marker = studio.marker([0, 100, 0]);
    assert_eq!(studio.pop(Some(marker)), [64, 16]);
    let moved = studio.after(|game| game.teleport(marker, FixedVec3::from_int(0, -848, 0)));
    assert_eq!(moved, [8, 32]);
    assert_eq!(studio.after(|game| game.world.remove(marker)), [8, 32]);
    assert_eq!(studio.listen(1.0), [0, 0]);
}

#[test]
fn an_origin_restarts_its_sound_unless_that_is_forbidden() {
    for (flags, level) in [(0, 64), (32, 0), (2, 0)] {
        let mut studio = Studio::with_pop();
        studio.define_pop(|pop| pop.flags = flags);
        let marker = Some(studio.marker([0; 3]));
        studio.pop(marker);
        studio.listen(0.6);
        assert_eq!(studio.pop(marker), [64, 64]);
        assert_eq!(studio.listen(0.6), [level; 2]);
    }
}

#[test]
fn channels_are_limited_and_the_sum_stays_in_range() {
    for (is_singular, channels) in [(false, CHANNELS), (true, 1)] {
        let mut studio = Studio::with([("Sounds/DSPOP", doom_sound(1000, &[255; 2000]))]);
        studio.define_pop(|pop| pop.is_singular = is_singular);
        for _ in 0..CHANNELS + 5 {
            let marker = studio.marker([0; 3]);
            assert!((96..=128).contains(&studio.pop(Some(marker))[0]));
        }
        assert_eq!(studio.sound.mixer.lock().channels.len(), channels);
    }
}

#[test]
fn a_pause_holds_the_game_but_not_the_menu() {
    let mut studio = Studio::with([("Sounds/DSPOP", steady(64)), ("Sounds/DSMENU1", steady(8))]);
    studio.pop(None);
    studio.sound.set_paused(true);
    studio.sound.play(&studio.game, "menu1");
    assert_eq!(studio.listen(0.5), [8, 8]);
    assert_eq!(studio.listen(2.0), [0, 0]);
    studio.sound.set_paused(false);
    studio.sound.set_volumes(0.5, 1.0);
    assert_eq!(studio.listen(0.5), [16, 16]);
}

#[test]
fn music_loops_and_gives_way_to_a_screens() {
    let mut studio = Studio::with([("Music/O_MAP01M", steady(40)), ("Music/O__TITLE", steady(10))]);
    assert_eq!(studio.listen(3.5), [40, 40]);
    studio.sound.show(&studio.game, Some(Tune::looping("_title")));
    assert_eq!(studio.listen(1.5), [10, 10]);
    studio.sound.show(&studio.game, None);
    assert_eq!(studio.after(|_| {}), [40, 40]);
    assert_eq!(studio.after(|game| game.music.name.clear()), [0, 0]);
}

#[test]
fn a_change_of_volume_is_spread_over_its_tic() {
    let mut studio = Studio::with([("Music/O_MAP01M", steady(70))]);
    // 20 ms are seven tenths of a tic.
    assert_eq!(studio.after(|game| game.music.volume = 0), [21, 21]);
    assert_eq!(studio.listen(0.01), [0, 0]);
}

#[test]
fn a_loop_goes_back_to_its_loop_point() {
    let clip =
        Clip { frames: vec![[1 << 12; 2], [2 << 12; 2], [3 << 12; 2]], rate: RATE, loop_start: 1 };
    let (mut voice, mut mixer) =
        (Voice::new(Source::Clip(Arc::new(clip.into())), [1.0; 2]), Mixer::<()>::new());
    voice.loops = true;
    mixer.replace_music(Layer::Game, Some(voice));
    let mut frames = [[0.0; 2]; 7];
    mixer.render(&mut frames);
    assert_eq!(frames.map(|[left, _]| (left * 8.0).round() as i32), [1, 2, 3, 2, 3, 2, 3]);
}

#[test]
fn musicdef_sets_the_loop_point_of_a_levels_music() {
    let tune = doom_sound(1000, &[[128 + 10; 500], [128 + 30; 500]].concat());
    let definition = b"Lump MAP01M\nLoopMS = 500\n".to_vec();
    let mut studio = Studio::with([("Music/O_MAP01M", tune), ("MUSICDEF", definition)]);
    assert_eq!([0.2, 0.5, 0.5].map(|seconds| studio.listen(seconds)[0]), [10, 30, 30]);
}

#[test]
fn what_cannot_be_played_is_mentioned_once() {
    let mut studio = Studio::with([("Music/D_MAP01M", b"MThd".to_vec())]);
    assert_eq!([studio.pop(None), studio.pop(None)], [[0; 2]; 2]);
    let warnings = studio.sound.take_warnings();
    let [midi, .., missing] = &warnings[..] else { panic!("{warnings:?}") };
    assert!(midi.contains("sound_font") && missing.contains("DSPOP"));
}

#[test]
fn the_built_in_sounds_decode_without_clipping_and_cover_the_stock_objects() {
    let game = Game::new(crate::files::open(&[]).unwrap(), &Options::default()).unwrap();
    let files = game.assets().files();
    let lumps = files.iter().flat_map(|file| file.lumps());
    for lump in lumps.filter(|lump| lump.path().ends_with(".ogg")) {
        let clip = Clip::decode(&lump.read().unwrap(), None).unwrap();
        let peak = clip.frames.as_flattened().iter().map(|sample| sample.unsigned_abs()).max();
        assert!((2000..32_000).contains(&peak.unwrap()), "{lump} peaks at {peak:?}");
    }
    let kinds = game.definitions.types.entries().iter();
    let used = kinds.flat_map(|kind| {
        [kind.see_sound, kind.attack_sound, kind.pain_sound, kind.death_sound, kind.active_sound]
    });
    let names = used.filter(|sound| sound.0 != 0).map(|sound| game.definitions.sounds.name(sound));
    let missing = Vec::from_iter(names.filter(|name| files.find(&format!("DS{name}")).is_none()));
    assert_eq!(missing, [""; 0]);
}
