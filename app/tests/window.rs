//! Plays in the real window, on a virtual X display, with real key presses and screenshots.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use engine_core::render::{Comparison, Frame, Size};
use tempfile::TempDir;

const SIZE: &str = "400x250";
/// How long anything may take before it counts as never happening.
const PATIENCE: Duration = Duration::from_secs(90);
/// Rings and water move, so two pictures from one place match at least this well, in percent.
const SAME_PLACE: f64 = 96.0;
/// Pictures from different places match less well than this.
const ELSEWHERE: f64 = 70.0;

/// A process that ends with the test, however that ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Display {
    name: String,
    _server: Running,
    folder: TempDir,
}

impl Display {
    fn start() -> Option<Self> {
        if ["Xvfb", "xdotool"].iter().any(|tool| Command::new(tool).arg("-help").output().is_err())
        {
            assert!(env::var_os("CI").is_none(), "the window test needs Xvfb and xdotool");
            // Straight to the stream, because the test harness hides what a passing test prints.
            let notice = b"the window test was SKIPPED: it needs Xvfb and xdotool\n";
            std::io::Write::write_all(&mut std::io::stderr(), notice).unwrap();
            return None;
        }
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-screen", "0", "640x400x24", "-fbdir"]);
        let mut server = Running(server.arg(folder.path()).stdout(Stdio::piped()).spawn().unwrap());
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Some(Self { name: format!(":{}", number.trim()), _server: server, folder })
    }

    fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(line.split_whitespace()).current_dir(&self.folder);
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY");
        command
            .env("XDG_RUNTIME_DIR", self.folder.path())
            .env("OVERHANG_CACHE", self.folder.path());
        command
    }

    fn overhang(&self, line: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_overhang"), line)
    }

    fn xdotool(&self, line: &str) -> String {
        let output = self.command("xdotool", line).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// The id of the window, once its title names this renderer.
    fn window_of(&self, renderer: &str) -> String {
        let search = format!(r"search --onlyvisible --name Overhang.*\({renderer}\)");
        let mut window = String::new();
        wait_until(&format!("the title names {renderer}"), || {
            window = self.xdotool(&search);
            !window.is_empty()
        });
        window
    }

    /// The start of the level, as the program draws it when it has no display.
    fn expected(&self, size: &str) -> Frame {
        let mut command = self.overhang(&format!("--size {size}"));
        let output = command.env_remove("DISPLAY").env("TMPDIR", self.folder.path()).output();
        Frame::open(String::from_utf8(output.unwrap().stdout).unwrap().trim()).unwrap()
    }

    /// The top left of the screen, from the XWD file in which Xvfb keeps it.
    fn screenshot(&self, size: Size) -> Frame {
        const COLOUR_SIZE: usize = 12;
        let bytes = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let field = |number: usize| u32::from_be_bytes(bytes.as_chunks().0[number]) as usize;
        let (header_size, row_size, colours) = (field(0), field(12), field(19));
        let rows = &bytes[header_size + COLOUR_SIZE * colours..];
        Frame::from_fn(size, |x, y| {
            let pixel = &rows[y as usize * row_size + 4 * x as usize..];
            [pixel[2], pixel[1], pixel[0]]
        })
    }

    fn likeness(&self, picture: &Frame) -> f64 {
        Comparison::new(picture, &self.screenshot(picture.size())).percent()
    }

    /// Repeats some input until the view has left `start`, and then restarts the level.
    fn expect_movement(&self, start: &Frame, input: &str, release: &str) {
        wait_until(&format!("`{input}` moves the view"), || {
            self.xdotool(input);
            self.likeness(start) < ELSEWHERE
        });
        self.xdotool(&format!("{release} key r"));
        wait_until("a restart brings the view back", || self.likeness(start) > SAME_PLACE);
    }
}

fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn the_game_plays_in_both_renderers_and_swaps_between_them() {
    let Some(display) = Display::start() else { return };
    let start = display.expected(SIZE);
    let line = format!("--renderer soft --size {SIZE} --set show_hud=off --set max_fps=20");
    let mut game = Running(display.overhang(&line).spawn().unwrap());
    let window = display.window_of("soft");
    display.xdotool(&format!("windowmove {window} 0 0 windowfocus --sync {window}"));

    for next in ["hw", "soft"] {
        wait_until("the window shows the start", || display.likeness(&start) > SAME_PLACE);
        display.expect_movement(&start, "keydown w", "keyup w");
        display.expect_movement(&start, "mousemove_relative 60 0", "");
        display.xdotool("key Tab");
        assert_eq!(display.window_of(next), window);

        let larger = display.expected("600x300");
        display.xdotool(&format!("windowsize {window} 600 300"));
        wait_until("the picture follows the window", || display.likeness(&larger) > SAME_PLACE);
        display.xdotool(&format!("windowsize {window} {}", SIZE.replace('x', " ")));
    }

    display.xdotool("key Escape");
    wait_until("the game quits", || game.0.try_wait().unwrap().is_some());
    assert!(game.0.wait().unwrap().success());
}
