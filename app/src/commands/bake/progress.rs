//! Showing how far a bake has got.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use render_gl::lightmap::Progress;

use crate::terminal;

const STEPS: f64 = 1000.0;
const REFRESH: Duration = Duration::from_millis(100);
/// Where there is no terminal for a bar, a line is printed this often.
const LINE_INTERVAL: Duration = Duration::from_secs(1);

/// Does `work`, and shows its progress under `title` on standard error.
pub fn shown<T>(title: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let style = ProgressStyle::with_template("baking {msg} {wide_bar} {percent}%, {eta} left");
    let bar = ProgressBar::new(STEPS as u64).with_style(style.expect("the template is sound"));
    bar.set_message(title.to_owned());
    let (progress, (working, finished)) = (&Progress::default(), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut last_line = Instant::now();
            while finished.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((STEPS * progress.fraction()) as u64);
                if bar.is_hidden() && last_line.elapsed() >= LINE_INTERVAL {
                    terminal::note(format_args!(
                        "baking {title}: {:.0}%",
                        100.0 * progress.fraction()
                    ));
                    last_line = Instant::now();
                }
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(progress)
    })
}
