//! Playing a cutscene: each scene's pictures in turn, while its text is typed.

use std::collections::VecDeque;

use engine_core::archive::Files;
use engine_core::math::{Fixed, FixedVec2};
use engine_core::tick::TICS_PER_SECOND;
use game_sim::drawing::{BASE, Canvas, FadeMask, Flags, Font, Style};
use game_sim::pack::{Cutscene, Picture, Scene};
use game_sim::{Game, Typewriter};

use super::title::BLACK;
use crate::sound::Tune;

const TYPING_PACE: u8 = 8;
const TYPING_DELAY: u32 = TICS_PER_SECOND / 2;
/// A scene stays for this many tics after its text is typed, unless its pictures end sooner.
const READING_TIME: u32 = 5 * TICS_PER_SECOND;
const SHORTEST_SCENE: u32 = 3;

/// What the screen shows at one moment.
#[derive(Default)]
struct Still {
    /// Its palette index, if it is not black.
    ground: Option<u8>,
    picture: Picture,
    text: Vec<u8>,
    text_position: [u16; 2],
}

/// One still giving way to what follows it. Time stands while it does.
struct Fade {
    from: Still,
    /// The colour that it goes to, if not straight to the next scene.
    colour: Option<u8>,
    mask: FadeMask,
    age: u32,
}

/// How far a scene has got.
#[derive(Default)]
struct Place {
    scene: usize,
    age: u32,
    typewriter: Typewriter,
    /// The tics since its text was complete.
    read_for: Option<u32>,
}

pub struct Playback {
    cutscene: Cutscene,
    place: Place,
    fades: VecDeque<Fade>,
    tune: Tune,
}

impl Playback {
    #[doc(alias = "F_StartCustomCutscene")]
    pub fn new(cutscene: &Cutscene) -> Self {
        let (place, fades, tune) = Default::default();
        let mut playback = Self { cutscene: cutscene.clone(), place, fades, tune };
        playback.begin(0);
        playback
    }

    pub fn is_over(&self) -> bool {
        self.scene().is_none() && self.fades.is_empty()
    }

    pub fn tune(&self) -> Tune {
        self.tune.clone()
    }

    #[doc(alias = "F_CutsceneTicker")]
    pub fn tick(&mut self, files: &Files) {
        if let Some(fade) = self.fades.front_mut() {
            fade.age += 1;
            self.fades.pop_front_if(|fade| fade.age >= fade.mask.tics());
            return;
        }
        let (place, scenes) = (&mut self.place, self.cutscene.scenes());
        let Some(scene) = scenes.get(place.scene) else { return };
        place.age += 1;
        place.read_for = match place.read_for {
            None => (!place.typewriter.tick(&scene.text, false)).then_some(0),
            Some(tics) => Some(tics + 1),
        };
        let is_spent = picture_at(scene, place.age).1 || place.read_for >= Some(READING_TIME);
        if is_spent && place.age >= SHORTEST_SCENE {
            self.next_scene(files);
        }
    }

    /// Completes the text, or goes on to the next scene if it is complete.
    pub fn hurry(&mut self, files: &Files) {
        let Some(text) = self.scene().map(|scene| scene.text.clone()) else { return };
        let typewriter = &mut self.place.typewriter;
        let before = typewriter.typed(&text).trim_ascii().len();
        while typewriter.tick(&text, true) {}
        if typewriter.typed(&text).trim_ascii().len() == before {
            self.next_scene(files);
        }
        self.fades.clear();
    }

    #[doc(alias = "F_CutsceneDrawer")]
    pub fn draw(&self, canvas: &mut Canvas, game: &Game) {
        let Some(fade) = self.fades.front() else { return self.still().draw(canvas, game) };
        let next = fade.colour.map_or_else(|| self.still(), Still::plain);
        fade.from.draw(canvas, game);
        canvas.cross_fade(fade.mask, fade.age, |canvas| next.draw(canvas, game));
    }

    fn scene(&self) -> Option<&Scene> {
        self.cutscene.scenes().get(self.place.scene)
    }

    fn still(&self) -> Still {
        self.scene().map_or_else(Still::default, |scene| Still {
            ground: None,
            picture: picture_at(scene, self.place.age).0.clone(),
            text: self.place.typewriter.typed(&scene.text),
            text_position: scene.text_position,
        })
    }

    /// A scene with a colour fades to that first.
    fn next_scene(&mut self, files: &Files) {
        let fade = |from, colour, mask| {
            Some(Fade { from, colour, mask: FadeMask::find(files, mask)?, age: 0 })
        };
        let mut from = self.still();
        if let Some(&Scene { fade_colour: colour @ 1.., fades: [mask, _], .. }) = self.scene() {
            self.fades.extend(fade(from, Some(colour), mask));
            from = Still::plain(colour);
        }
        self.begin(self.place.scene + 1);
        self.fades.extend(self.scene().and_then(|scene| fade(from, None, scene.fades[1])));
    }

    fn begin(&mut self, scene: usize) {
        let typewriter = Typewriter::new(TYPING_PACE, TYPING_DELAY);
        self.place = Place { scene, typewriter, ..Place::default() };
        if let Some(song) = self.scene().map(|scene| &scene.song).filter(|it| !it.name.is_empty()) {
            let (loops, track, position) = (song.loops, song.track, song.position);
            self.tune = Tune { loops, track, position, ..Tune::once(&song.name) };
        }
    }
}

/// The picture that shows at an age, and whether the last one's time is up. One of no time stays.
fn picture_at(scene: &Scene, age: u32) -> (&Picture, bool) {
    let [first, others @ ..] = &scene.pictures;
    let (mut shown, mut end) = (first, u32::from(first.tics));
    for next in others.iter().take_while(|picture| !picture.name.is_empty()) {
        if shown.tics == 0 || age < end {
            break;
        }
        (shown, end) = (next, end + u32::from(next.tics));
    }
    (shown, shown.tics > 0 && age >= end)
}

impl Still {
    fn plain(colour: u8) -> Self {
        Self { ground: Some(colour), ..Self::default() }
    }

    fn draw(&self, canvas: &mut Canvas, game: &Game) {
        let flags = Flags::empty();
        canvas.fill([0, 0], BASE, self.ground.unwrap_or(BLACK), flags);
        if let Some(patch) = game.assets().graphic(&self.picture.name) {
            let [x, y] = self.picture.position.map(|it| Fixed::from(i32::from(it as i16)));
            let scale = if self.picture.is_high_resolution { Fixed::HALF } else { Fixed::ONE };
            canvas.patch(FixedVec2::new(x, y), scale, patch, flags, None);
        }
        let style = Style::new(Font::Normal);
        canvas.text(self.text_position.map(i32::from), &self.text, style);
    }
}
