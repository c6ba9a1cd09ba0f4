//! SRB2 itself, timed by a script that it runs.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use benches::Tour;
use engine_core::render::View;

use crate::process::{self, map_files};

const SCRIPT: &str = include_str!("srb2.lua");
const STOPWATCH: &str = include_str!("stopwatch.lua");
/// One frame for each tic, with no interpolation, and no clearing of the screen first.
const SETTINGS: [&str; 4] = ["+fpscap", "35", "+homremoval", "0"];

/// SRB2's least milliseconds for each view of `tour`, over some `runs` of `frames` each.
/// It is started as `LAUNCHER HOME ARGS...`, and has the base data already.
pub fn least_times(launcher: &Path, tour: &Tour, runs: usize, frames: usize) -> Result<Vec<f64>> {
    let home = tempfile::tempdir()?;
    let script = home.path().join("views.lua");
    let views = Vec::from_iter(tour.views.iter().map(as_lua)).join(", ");
    let plan = format!("local PLAN = {{runs = {runs}, frames = {frames}, views = {{{views}}}}}");
    fs::write(&script, format!("{plan}\n{SCRIPT}"))?;

    let size = tour.views[0].size;
    let files: Vec<_> = map_files(tour).skip(1).map(path::absolute).collect::<Result<_, _>>()?;
    let mut command = Command::new(launcher);
    command.arg(home.path()).arg("-file").args(files).arg(script);
    command.args(["-width", &size.width().to_string(), "-height", &size.height().to_string()]);
    command.args(["-warp", &tour.game.world.level.name]).args(SETTINGS);
    read_times(&process::output(&mut command)?, &tour.views)
        .with_context(|| format!("SRB2 was not timed on {}", tour.name))
}

/// SRB2's milliseconds in some scripts and in `tics` of MAP01. Its start and its drawing are left out.
pub fn script_time(launcher: &Path, files: &[PathBuf], tics: u32) -> Result<f64> {
    let home = tempfile::tempdir()?;
    let [first, second] = ["first", "second"].map(|name| home.path().join(format!("{name}.lua")));
    // It refuses a file with the same bytes as another.
    fs::write(&first, format!("local TICS = {tics}\n{STOPWATCH}"))?;
    fs::write(&second, format!("local TICS = {tics}\n\n{STOPWATCH}"))?;
    let files: Vec<_> = files.iter().map(path::absolute).collect::<Result<_, _>>()?;
    let mut command = Command::new(launcher);
    command
        .arg(home.path())
        .arg("-file")
        .arg(first)
        .args(files)
        .arg(second)
        .args(["-warp", "MAP01"]);
    let printed = process::output(&mut command)?;
    let time = printed.lines().find_map(|line| line.strip_prefix("@TIME ")?.parse::<f64>().ok());
    Ok(time.with_context(|| format!("SRB2 was not timed, and printed:\n{printed}"))? / 1000.0)
}

/// A view as a Lua table of fixed-point numbers.
fn as_lua(view: &View) -> String {
    let [x, y, z] = view.eye.to_array();
    let [x, y, z, angle, pitch] =
        [x, y, z, view.angle, view.pitch].map(|value| (value * 65536.0).round());
    format!("{{x = {x}, y = {y}, z = {z}, angle = {angle}, pitch = {pitch}}}")
}

fn read_times(printed: &str, views: &[View]) -> Result<Vec<f64>> {
    let mut least = vec![f64::INFINITY; views.len()];
    for line in printed.lines() {
        let words = Vec::from_iter(line.split_whitespace());
        let ["@VIEW", number, microseconds, size] = words[..] else { continue };
        let number: usize = number.parse()?;
        let wanted = views.get(number).context("it drew an unknown view")?.size;
        ensure!(size == wanted.to_string(), "it drew at {size}, not {wanted}");
        least[number] = least[number].min(microseconds.parse::<f64>()? / 1000.0);
    }
    ensure!(least.iter().all(|ms| ms.is_finite()), "it left out a view, and printed:\n{printed}");
    Ok(least)
}

#[cfg(test)]
mod tests {
    use engine_core::render::Size;
    use glam::DVec3;

    use super::*;

    #[test]
    fn each_view_gets_its_least_time_and_all_must_be_drawn_at_their_size() {
        let views = [View::new(DVec3::ZERO, 0.0).with_size(Size::new(640, 400)); 2];
        let printed = "Loading\n@VIEW 0 900 640x400\n@VIEW 1 2500 640x400\n@VIEW 0 1500 640x400";

        assert_eq!(read_times(printed, &views).unwrap(), [0.9, 2.5]);
        assert!(read_times("@VIEW 0 900 640x400", &views).is_err());
        assert!(read_times(&printed.replace("640x400", "320x200"), &views).is_err());
    }
}
