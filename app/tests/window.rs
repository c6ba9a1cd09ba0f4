//! Plays in the real window, on a virtual X display, with real key presses and screenshots.
//!
//! Nothing here is timed: each step waits for its effect on the title, the screen or the log.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use engine_core::load::MapBuilder;
use engine_core::render::{Comparison, Frame, Size};
use tempfile::TempDir;

/// How long anything may take before it counts as never happening.
const PATIENCE: Duration = Duration::from_secs(90);
/// The hero fidgets, so two pictures from one place match at least this well, in percent.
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

/// A display, and a folder that is the program's home.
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
        // With -r, a key that a busy machine is slow to release does not repeat.
        server.args(["-displayfd", "1", "-noreset", "-r", "-screen", "0", "640x400x24", "-fbdir"]);
        let mut server = Running(server.arg(folder.path()).stdout(Stdio::piped()).spawn().unwrap());
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Some(Self { name: format!(":{}", number.trim()), _server: server, folder })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(line.split_whitespace()).current_dir(&self.folder);
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY");
        for name in
            ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "OVERHANG_CACHE"]
        {
            command.env(name, self.folder.path());
        }
        command
    }

    fn overhang(&self, line: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_overhang"), line)
    }

    fn xdotool(&self, line: &str) -> String {
        let output = self.command("xdotool", line).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// The start of the level, as the program draws it when it has no display.
    fn expected(&self, options: &str) -> Frame {
        let mut command = self.overhang(&format!("--map 1 --set show_hud=off {options}"));
        let output = command.env_remove("DISPLAY").env("TMPDIR", self.folder.path()).output();
        Frame::open(String::from_utf8(output.unwrap().stdout).unwrap().trim()).unwrap()
    }

    /// The top left of the screen, from the XWD file in which Xvfb keeps it.
    fn screen(&self, size: Size) -> Frame {
        const COLOUR_SIZE: usize = 12;
        let bytes = fs::read(self.path("Xvfb_screen0")).unwrap();
        let field = |number: usize| u32::from_be_bytes(bytes.as_chunks().0[number]) as usize;
        let (header_size, row_size, colours) = (field(0), field(12), field(19));
        let rows = &bytes[header_size + COLOUR_SIZE * colours..];
        Frame::from_fn(size, |x, y| {
            let pixel = &rows[y as usize * row_size + 4 * x as usize..];
            [pixel[2], pixel[1], pixel[0]]
        })
    }

    fn likeness(&self, picture: &Frame) -> f64 {
        Comparison::new(picture, &self.screen(picture.size())).percent()
    }

    /// Opens the game's window in the top left corner, with the focus.
    fn play(&self, options: &str) -> Game<'_> {
        let quiet = "--set max_fps=15 --set sound_volume=0 --set music_volume=0";
        let mut command = self.overhang(&format!("--size 400x250 {quiet} {options}"));
        let log = fs::File::create(self.path("log")).unwrap();
        let process = Running(command.stderr(log).spawn().unwrap());
        let mut game = Game { display: self, process, window: String::new() };
        let mut window = String::new();
        game.wait_until("the window opens", || {
            window = self.xdotool(r"search --onlyvisible --name Overhang.*\(");
            !window.is_empty()
        });
        self.xdotool(&format!(
            "mousemove 639 399 windowmove {window} 0 0 windowfocus --sync {window}"
        ));
        game.window = window;
        game
    }
}

struct Game<'a> {
    display: &'a Display,
    process: Running,
    window: String,
}

impl Game<'_> {
    fn log(&self) -> String {
        fs::read_to_string(self.display.path("log")).unwrap()
    }

    fn wait_until(&self, what: &str, mut has_happened: impl FnMut() -> bool) {
        let start = Instant::now();
        while !has_happened() {
            assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}\n{}", self.log());
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// Sends input, and waits for a title that ends in this way.
    fn go(&self, input: &str, title: &str) {
        self.display.xdotool(input);
        let read = || self.display.xdotool(&format!("getwindowname {}", self.window));
        self.wait_until(&format!("`{input}` leads to {title}"), || read().ends_with(title));
    }

    fn expect_log(&self, words: &str) {
        self.wait_until(&format!("the log has {words:?}"), || self.log().contains(words));
    }

    fn expect_view(&self, what: &str, picture: &Frame) {
        self.wait_until(what, || self.display.likeness(picture) > SAME_PLACE);
    }

    /// Repeats some input until the view is no longer `picture`.
    fn expect_change(&self, input: &str, picture: &Frame) {
        self.wait_until(&format!("`{input}` changes the view"), || {
            self.display.xdotool(input);
            self.display.likeness(picture) < ELSEWHERE
        });
    }

    /// Types a line in the open console.
    fn enter(&self, line: &str) {
        self.display.command("xdotool", "type").arg(format!("{line}\r")).status().unwrap();
    }

    fn expect_exit(mut self) {
        let start = Instant::now();
        while self.process.0.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE, "the game did not quit\n{}", self.log());
            thread::sleep(Duration::from_millis(50));
        }
        assert!(self.process.0.wait().unwrap().success(), "{}", self.log());
    }
}

#[test]
fn a_player_goes_from_the_title_through_play_pause_swap_console_and_reload_to_quitting() {
    let Some(display) = Display::start() else { return };
    let start = display.expected("--size 400x250");
    let game = display.play("--lighting classic --set show_hud=off");
    game.go("version", "Overhang (soft)");

    display.xdotool("key Return");
    game.expect_view("the first level starts", &start);
    game.expect_change("keydown w", &start);
    game.go("keyup w key Escape", "paused (soft)");
    game.go("key Down Down Return Right", "paused (hw)");
    display.xdotool("key Escape Up Return");
    game.expect_view("the menu restarts the level", &start);

    game.go("key grave", "Console (hw)");
    game.enter("mouse_s\t2.5");
    game.enter("reload");
    game.expect_log("Reloaded MAP01");
    let read = || fs::read_to_string(display.path("overhang/settings.cfg")).unwrap_or_default();
    game.wait_until("hw has drawn for long enough to be saved", || {
        read().contains("renderer = hw")
    });
    game.enter("quit");
    game.expect_exit();

    let saved = read();
    let changes = saved.lines().filter_map(|line| line.split('#').next()).map(str::trim);
    let changes = Vec::from_iter(changes.filter(|line| !line.is_empty()));
    assert_eq!(changes, ["version = 1", "renderer = hw", "mouse_sensitivity = 2.5"]);
}

#[test]
fn a_mapper_sees_each_save_in_both_renderers_at_any_size() {
    let Some(display) = Display::start() else { return };
    let save_room = |light: i32| {
        let mut map = MapBuilder::room(512);
        map.edit(MapBuilder::ROOM).set("lightlevel", light);
        fs::write(display.path("room.wad"), map.wad()).unwrap();
        display.expected("room.wad --size 400x250")
    };
    let mut view = save_room(255);
    let game = display.play("room.wad --watch --set show_hud=off");

    for (light, next) in [(120, "hw"), (255, "soft")] {
        game.expect_view("the window shows the room", &view);
        fs::write(display.path("room.wad"), "half a save").unwrap();
        game.wait_until("the error shows", || display.likeness(&view) < SAME_PLACE - 4.0);
        let before = std::mem::replace(&mut view, save_room(light));
        assert!(Comparison::new(&before, &view).percent() < ELSEWHERE);
        game.expect_view("the saved room shows", &view);

        game.expect_change("mousemove_relative 90 0", &view);
        display.xdotool("key F2");
        let larger = display.expected("room.wad --size 600x300");
        display.xdotool(&format!("windowsize {} 600 300", game.window));
        game.expect_view("the picture follows the window", &larger);

        game.go("key grave", &format!("Console ({})", if next == "hw" { "soft" } else { "hw" }));
        game.enter("resolution_scale 50");
        display.xdotool("key Escape");
        let half = display.expected("room.wad --size 300x150");
        let doubled = Frame::from_fn(larger.size(), |x, y| half.pixel(x / 2, y / 2));
        let is_blocky = |frame: Frame| frame.pixels().as_chunks().0.iter().all(|[a, b]| a == b);
        game.wait_until("half the pixels fill the window", || {
            display.likeness(&doubled) > SAME_PLACE && is_blocky(display.screen(larger.size()))
        });
        display.xdotool("key grave");
        game.enter("resolution_scale 100");
        let input = format!("windowsize {} 400 250 key Escape Tab", game.window);
        game.go(&input, &format!("MAP01 ({next})"));
    }

    game.expect_view("the window shows the room", &view);
    display.xdotool("key F12");
    game.expect_log("overhang-0001.png");
    let saved = Frame::open(display.path("Overhang/overhang-0001.png")).unwrap();
    assert_eq!(saved.size(), view.size());
    display.xdotool("key Escape Up Return");
    game.expect_exit();
}

#[test]
fn alt_enter_sets_full_screen_and_the_graphics_interface_changes_at_once() {
    let Some(display) = Display::start() else { return };
    fs::write(display.path("room.wad"), MapBuilder::room(512).wad()).unwrap();
    let game = display.play("room.wad --renderer hw --lighting classic");
    game.go("version", "(hw)");

    display.xdotool("key alt+Return");
    let read = || fs::read_to_string(display.path("overhang/settings.cfg")).unwrap_or_default();
    game.wait_until("full screen is saved", || read().contains("\nfull_screen = on"));

    game.go("key grave", "Console (hw)");
    game.enter("graphics_api metal");
    game.go("version", "Console (soft)");
    game.expect_log("The hw renderer failed");
    assert!(!read().contains("= metal"));
}

#[test]
fn a_renderer_that_cannot_draw_gives_way_and_a_signal_saves_the_recording() {
    let Some(display) = Display::start() else { return };
    fs::write(display.path("room.wad"), MapBuilder::room(512).wad()).unwrap();
    let mut game = display.play("room.wad --renderer hw --record a.replay");
    game.go("version", "(hw)");

    // No adapter has textures as wide as this.
    game.go(&format!("windowsize {} 32767 8", game.window), "(soft)");
    game.expect_log("The hw renderer failed, so soft is used: a picture of 32767x8");

    display.command("kill", &format!("-TERM {}", game.process.0.id())).status().unwrap();
    assert_eq!(game.process.0.wait().unwrap().signal(), Some(15));
    game.expect_log("The replay is saved");
    let played = display.overhang("run room.wad --replay a.replay").output().unwrap();
    assert!(played.status.success() && played.stderr.is_empty(), "{played:?}");
}
