//! Timed frames in the Trace Event format, which Perfetto opens.

use std::collections::BTreeSet;
use std::time::Duration;

use engine_core::render::{Lane, Stage};
use serde_json::json;

/// Later frames are left out, so that the file stays quick to open.
const MAX_FRAMES: usize = 1000;

#[derive(Default)]
pub struct TraceEvents {
    /// A step comes before those that it contains.
    steps: Vec<Stage>,
    frames: usize,
}

impl TraceEvents {
    pub fn add_frame<'a>(&mut self, steps: impl IntoIterator<Item = &'a Stage>) {
        self.frames += 1;
        if self.frames <= MAX_FRAMES {
            self.steps.extend(steps);
        }
    }

    pub fn to_json(&self) -> String {
        let lanes = BTreeSet::from_iter(self.steps.iter().map(|step| step.lane));
        let track = |lane| lanes.range(..=lane).count();
        let origin = self.steps.iter().map(|step| step.start).min();
        let microseconds = |time: Duration| time.as_nanos() as f64 / 1000.0;

        let titles = lanes.iter().map(|&lane| {
            let name = match lane {
                Lane::Thread(number) => format!("thread {number}"),
                Lane::Adapter => "GPU".to_owned(),
            };
            json!({
                "ph": "M", "name": "thread_name", "pid": 1, "tid": track(lane),
                "args": { "name": name },
            })
        });
        let slices = self.steps.iter().map(|&Stage { name, lane, start, time }| {
            json!({
                "ph": "X", "name": name, "pid": 1, "tid": track(lane),
                "ts": microseconds(start - origin.unwrap_or(start)), "dur": microseconds(time),
            })
        });

        format!("{}\n", json!({ "traceEvents": Vec::from_iter(titles.chain(slices)) }))
    }
}
