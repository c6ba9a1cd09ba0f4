//! Benchmarks of a renderer that draws nothing, and notes what it is asked for.

use engine_core::render::{Counter, Frame, RenderError, Scene, View};
use serde_json::{Value, json};

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Call {
    Draw,
    Present,
    Count,
}

/// Each call, with the time of the scene.
#[derive(Default)]
struct Fake(Vec<(Call, u32)>);

impl Renderer for Fake {
    fn adapter(&self) -> String {
        "fake".into()
    }

    fn draw(&mut self, scene: &Scene, _: &View) -> Result<(), RenderError> {
        self.0.push((Call::Draw, scene.time));
        Ok(())
    }

    fn present(&mut self) -> Result<(), RenderError> {
        self.0.push((Call::Present, self.0.last().unwrap().1));
        Ok(())
    }

    fn read_frame(&mut self) -> Result<Frame, RenderError> {
        Err(RenderError::Backend("a benchmark reads no picture".into()))
    }

    fn count(&mut self, scene: &Scene, view: &View) -> Result<Vec<Counter>, RenderError> {
        self.0.push((Call::Count, scene.time));
        let counters = [("angle", view.angle), ("time", scene.time.into()), ("memory_bytes", 4e9)];
        Ok(counters.map(|(name, value)| Counter { name, value }).into())
    }
}

const REPLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/game/Replays/MAP01.replay");

/// The report as JSON and as text, and the renderer's calls.
fn bench(options: &[&str]) -> (Value, String, Vec<(Call, u32)>) {
    let Bench { view, frames, .. } = Bench::from_options(options).unwrap();
    let (first_tic, mut fake) = (view.tic.unwrap_or(0), Fake::default());
    let (report, _) =
        measure(&mut Viewer::new(view).unwrap(), &mut fake, first_tic, frames).unwrap();
    (json!(report), report.to_string(), fake.0)
}

#[test]
fn a_turn_reports_the_mean_of_each_counter() {
    let (report, text, calls) = bench(&["--angle", "10", "--frames", "4"]);

    assert_eq!(report["counters"], json!({ "angle": 145.0, "time": 0.0, "memory_bytes": 4e9 }));
    assert_eq!(report["counted_frames"], 4);
    let has_row = |row: [&str; 2]| text.lines().any(|line| line.split_whitespace().eq(row));
    assert!(has_row(["angle", "145.00"]) && has_row(["memory_bytes", "4000000000.00"]), "{text}");
    assert!(calls.is_sorted_by_key(|&(call, _)| call == Call::Count));
}

#[test]
fn a_timedemo_shows_each_tic_once_and_then_counts_frames_that_follow_the_tic_before() {
    let (report, _, calls) = bench(&["--replay", REPLAY, "--tic", "10", "--frames", "108"]);
    let timed = calls.iter().rposition(|&(call, _)| call == Call::Present).unwrap() + 1;
    let (timed, counted) = calls.split_at(timed);

    let shown = (11..=118).flat_map(|tic| [(Call::Draw, tic), (Call::Present, tic)]);
    assert!(timed.iter().copied().skip_while(|&(_, tic)| tic == 10).eq(shown), "{timed:?}");
    let sampled = (12..=117).step_by(3).flat_map(|tic| [(Call::Draw, tic - 1), (Call::Count, tic)]);
    assert_eq!(counted, Vec::from_iter(sampled));
    assert_eq!([&report["frames"], &report["counted_frames"]], [108, 36]);
    assert_eq!(report["counters"]["time"], 64.5);
}
