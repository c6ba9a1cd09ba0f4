//! A third renderer, written against `engine-core` alone. It draws a level's walls as a blueprint.
//!
//! ```sh
//! cargo run -p engine-core --example third_renderer -- blueprint.png
//! ```

use anyhow::Context;
use engine_core::glam::{DVec2, DVec3};
use engine_core::level::Face;
use engine_core::load::MapBuilder;
use engine_core::render::surfaces::Edge;
use engine_core::render::{Camera, Frame, RenderError, Renderer, Scene, Size, Surfaces, View};

const PAPER: [u8; 3] = [16, 48, 112];
const INK: [u8; 3] = [224, 240, 255];
/// A line is drawn as dots this many map units apart.
const DOT_SPACING: f64 = 0.25;

struct Blueprint {
    /// The level's walls and flats, with pegging, FOFs and light already worked out.
    surfaces: Surfaces,
    size: Size,
    inked: Vec<bool>,
}

impl Blueprint {
    fn new() -> Self {
        Self { surfaces: Surfaces::default(), size: Size::new(1, 1), inked: vec![false] }
    }
}

impl Renderer for Blueprint {
    fn adapter(&self) -> String {
        "pen and paper".into()
    }

    fn draw(&mut self, scene: &Scene, view: &View) -> Result<(), RenderError> {
        let camera = Camera::new(view);
        self.surfaces.update(scene, &camera);
        (self.size, self.inked) = (view.size, vec![false; view.size.area()]);

        let sides = scene.level.lines.ids().flat_map(|line| Face::BOTH.map(|face| (line, face)));
        for side in sides.map(|(line, face)| self.surfaces.side(line, face)) {
            let corner =
                |edge: Edge, along| side.ends[0].lerp(side.ends[1], along).extend(edge.at(along));
            for shape in side.walls.iter().map(|wall| wall.shape) {
                let [top, bottom] =
                    [shape.top, shape.bottom].map(|edge| shape.span.map(|end| corner(edge, end)));
                for line in [top, bottom, [top[0], bottom[0]], [top[1], bottom[1]]] {
                    pixels_of(line, &camera).for_each(|pixel| self.inked[pixel] = true);
                }
            }
        }
        Ok(())
    }

    fn present(&mut self) -> Result<(), RenderError> {
        Ok(())
    }

    fn read_frame(&mut self) -> Result<Frame, RenderError> {
        let is_inked = |x, y| self.inked[(y * self.size.width() + x) as usize];
        Ok(Frame::from_fn(self.size, |x, y| if is_inked(x, y) { INK } else { PAPER }))
    }
}

/// The pixels that a line in the level crosses, numbered row by row.
fn pixels_of([start, end]: [DVec3; 2], camera: &Camera) -> impl Iterator<Item = usize> {
    let size = DVec2::new(camera.size.width().into(), camera.size.height().into());
    let dots = (start.distance(end) / DOT_SPACING).ceil();
    (0..dots as u32)
        .map(move |dot| start.lerp(end, f64::from(dot) / dots))
        .filter(|point| camera.relative(point.truncate()).y > 1.0)
        .map(|point| camera.project(point).floor())
        .filter(move |pixel| pixel.cmpge(DVec2::ZERO).all() && pixel.cmplt(size).all())
        .map(move |pixel| (pixel.y * size.x + pixel.x) as usize)
}

fn main() -> anyhow::Result<()> {
    let output = std::env::args_os().nth(1).context("usage: third_renderer OUT.png")?;

    let mut map = MapBuilder::room(1024);
    for step in 0..4 {
        let (x, y) = (100 * step, 150 - 100 * step);
        let under = map.rectangle([x, y - 40], [x + 80, y + 40]).id();
        map.solid_fof(under, 48 * step..48 * step + 32);
    }
    let (assets, level) = map.build();

    // Whatever takes a `dyn Renderer` takes this one too.
    let renderer: &mut dyn Renderer = &mut Blueprint::new();
    let view = View::new(DVec3::new(-400.0, -100.0, 160.0), 10.0);
    Ok(renderer.capture(&Scene::new(&level, &assets), &view)?.save(output)?)
}
