//! Both renderers follow a game back to a snapshot.

use engine_core::archive::Files;
use engine_core::load::MapBuilder;
use engine_core::math::Fixed;
use engine_core::render::Renderer;
use game_sim::{Game, Options, Stage, Viewpoint};
use render_gl::HardwareRenderer;
use render_soft::SoftRenderer;

use crate::studio::view;

#[test]
fn a_restored_game_looks_as_it_did_and_its_level_is_not_uploaded_again() {
    let mut map = MapBuilder::room(4096);
    let step = map.rectangle([150, -100], [250, 100]).floor(16).id();
    for x in 0..200 {
        map.rectangle([300 + 8 * x, 200], [304 + 8 * x, 240]).floor(40);
    }
    let (assets, loaded) = map.load(Files::new()).unwrap();
    let mut game = Game::new(assets, &Options::default()).unwrap();
    game.start_level(loaded.level);
    let (snapshot, eye) = (game.snapshot(), Viewpoint::Eye(view([0, 0, 64], 0.0)));

    let renderers: [Box<dyn Renderer>; 2] = [
        Box::new(SoftRenderer::new(None).unwrap()),
        Box::new(HardwareRenderer::offscreen().unwrap()),
    ];
    for mut renderer in renderers {
        let mut stage = Stage::default();
        let mut draw = |game: &Game| {
            let (scene, view) = stage.present(game, eye, 1.0);
            let counters = renderer.count(&scene, &view).unwrap();
            let uploaded = counters.iter().find(|it| it.name == "uploaded_bytes");
            (renderer.capture(&scene, &view).unwrap(), uploaded.map_or(0.0, |it| it.value))
        };
        let (before, whole_level) = draw(&game);
        game.world.level.sectors[step].floor.height = Fixed::from(48);
        game.tick(&[]);
        assert_ne!(draw(&game).0, before);

        game.restore(&snapshot);
        let (after, uploaded) = draw(&game);
        assert_eq!(after, before);
        assert!(uploaded <= whole_level / 20.0, "{uploaded} of {whole_level} bytes");
    }
}
